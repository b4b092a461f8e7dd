//! A roll-off with the bonus that applied to each roll, by the same rules as in the addon.

use super::{Ledger, Loot, TeamSheet};
use crate::{
    game::ItemId,
    records::{Roll, Standing},
    rules::{
        resolve::names::roller,
        tally::{Kind, Player},
    },
};
use foldhash::{HashMap, HashSet};
use std::cell::LazyCell;

/// The game's highest roll. A higher amount already has a bonus in it.
const HIGHEST: u32 = 100;
/// A raid makes fewer rolls than this. Beyond it no new round is looked for, so that the cost stays linear.
const LONGEST_ROUND: usize = 200;
/// With more reserves than this on a night, judging a roll-off is quicker than seeing whether anyone had a bonus.
const MOST_RESERVES_SEARCHED: usize = 500;

/// One roll, with the bonus that applied to it and the round that it belongs to.
pub(crate) struct JudgedRoll<'a> {
    pub player: Player,
    pub roll: &'a Roll,
    pub bonus: u32,
    pub is_off_spec: bool,
    /// The roll is among the main-spec rolls that its player's reserves entitle them to.
    is_entitled: bool,
    /// The roll's round, from 0. A tie-break, or a new roll-off for another copy, begins a new round.
    pub round: usize,
}

impl JudgedRoll<'_> {
    pub fn total(&self) -> u32 {
        self.roll.amount.saturating_add(self.bonus)
    }
}

impl Ledger {
    /// An award's rolls in the order they were made. `counts` says which sheets' reserves may be revealed.
    pub fn judged_rolls<'a>(&self, loot: &'a Loot, counts: impl Fn(&TeamSheet) -> bool) -> Vec<JudgedRoll<'a>> {
        let mut all: Vec<JudgedRoll> = Vec::new();
        let (mut made, mut start, mut round) = (HashMap::<Player, usize>::default(), 0, 0);
        let roller = roller(&loot.award, &loot.rolls);
        for roll in loot.rolls.iter() {
            let player = self.names.player(&roller(roll));
            let reserved = |item| {
                let sheets = self.sheets_of(loot.night).filter(|sheet| counts(sheet));
                Some((item, sheets.filter_map(|sheet| sheet.reserves.get(&(player.clone(), item))).copied().max()?))
            };
            let (item, reserves) = reserved(loot.item).or_else(|| reserved(loot.reserve?)).unwrap_or((loot.item, 0));
            let is_off_spec = roll.bracket.as_deref().is_some_and(|bracket| bracket.eq_ignore_ascii_case("OS"));
            let is_extra = !is_off_spec && made.get(&player).is_some_and(|made| *made >= reserves.max(1));
            if is_extra && self.is_decided_again(loot, &mut all[start..], &player, roll) {
                (start, round) = (all.len(), round + 1);
                made.clear();
            }
            let made = made.entry(player.clone()).or_default();
            let is_entitled = !is_off_spec && *made < reserves;
            *made += usize::from(!is_off_spec);
            let is_due = is_entitled && roll.amount <= HIGHEST && self.standing_on(&player, loot.night).earns();
            let due = if is_due { self.bonus_before(loot, &player, item) } else { 0 };
            let bonus = roll.bonus.filter(|_| reserves > 0).unwrap_or(due);
            all.push(JudgedRoll { player, roll, bonus, is_off_spec, is_entitled, round });
        }
        self.hold_behind_a_pug(loot, &mut all[start..]);
        all
    }

    /// A character's bonus just before an award, which is what counted in its roll.
    fn bonus_before(&self, loot: &Loot, character: &Player, item: ItemId) -> u32 {
        self.tally.bonus_before(self.bonuses_on(loot.night).holder(character), item, loot.at)
    }

    /// Whether a player's further roll opens a new round: they are tied for the lead, or the looter has
    /// let time pass and started again. Otherwise it is an extra roll, which counts for nothing.
    fn is_decided_again(&self, loot: &Loot, round: &mut [JudgedRoll], player: &Player, roll: &Roll) -> bool {
        const PAUSE: i64 = 60;
        if round.len() > LONGEST_ROUND {
            return false;
        }
        let is_held = self.is_led_by_a_pug(loot, round);
        let total = |judged: &JudgedRoll| if is_held { judged.roll.amount } else { judged.total() };
        let best = round.iter().filter(|judged| !judged.is_off_spec).map(total).max();
        let leaders = || round.iter().filter(|judged| !judged.is_off_spec && Some(total(judged)) == best);
        let is_tied =
            leaders().any(|judged| judged.player == *player) && leaders().any(|judged| judged.player != *player);
        let last = round.iter().filter_map(|judged| judged.roll.at).max();
        let is_new = is_tied || last.zip(roll.at).is_some_and(|(last, at)| at >= last.plus(PAUSE));
        if is_new {
            self.hold_behind_a_pug(loot, round);
        }
        is_new
    }

    /// The pug rule: a pug who ties or beats the guild's best plain roll keeps everyone's bonus from counting.
    fn is_led_by_a_pug(&self, loot: &Loot, round: &[JudgedRoll]) -> bool {
        let is_pug = |judged: &JudgedRoll| self.standing_on(&judged.player, loot.night) == Standing::Pug;
        round
            .iter()
            .filter(|judged| judged.is_entitled)
            .map(|judged| (judged.roll.amount, is_pug(judged)))
            .max()
            .is_some_and(|(_, is_pug)| is_pug)
    }

    fn hold_behind_a_pug(&self, loot: &Loot, round: &mut [JudgedRoll]) {
        if self.is_led_by_a_pug(loot, round) {
            round.iter_mut().filter(|judged| judged.roll.bonus.is_none()).for_each(|judged| judged.bonus = 0);
        }
    }

    /// The winner's roll and a reserver's that beat it, if bonuses had a part in that. A player who won a copy that
    /// night has lost nothing, and an edited award was somebody's decision, so neither is reported.
    pub fn outrolled<'a>(&self, loot: &'a Loot) -> Option<(JudgedRoll<'a>, JudgedRoll<'a>)> {
        let winner = loot.winner.as_ref()?;
        let is_rolled_for = matches!(loot.kind, Kind::SoftReserve | Kind::MainSpec | Kind::OffSpec);
        let reserves = || self.sheets_of(loot.night).flat_map(|sheet| sheet.reserves.keys());
        let has_a_bonus =
            |(player, item): &(Player, _)| loot.is_of(*item) && self.bonus_before(loot, player, *item) > 0;
        let may_have_a_bonus = || {
            self.sheets_of(loot.night).map(|sheet| sheet.reserves.len()).sum::<usize>() > MOST_RESERVES_SEARCHED
                || reserves().any(has_a_bonus)
        };
        if !is_rolled_for || loot.repeat || loot.was.is_some() || loot.rolls.len() < 2 || !may_have_a_bonus() {
            return None;
        }
        let mut all = self.judged_rolls(loot, |_| true);
        let last_round = all.last()?.round;
        all.retain(|judged| judged.round == last_round);
        let (own, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|judged| judged.player == *winner);
        let won = own.into_iter().max_by_key(|judged| (judged.is_entitled, judged.total()))?;
        let has_beaten_it = |judged: &JudgedRoll| judged.is_entitled && judged.total() > won.total();
        if !others.iter().any(has_beaten_it) {
            return None;
        }
        let mut copies = self.drops_of(loot.night, loot.item)?;
        copies.retain(|other| other.item == loot.item);
        if went_lower(loot, &copies, &others, won.total()) {
            return None;
        }
        let winners: HashSet<&Player> = copies.iter().filter_map(|other| other.winner.as_ref()).collect();
        let losers = others.into_iter().filter(|judged| has_beaten_it(judged) && !winners.contains(&judged.player));
        let best = losers.max_by_key(JudgedRoll::total)?;
        (best.bonus > 0 || won.bonus > 0).then_some((won, best))
    }
}

/// Whether another copy of this roll-off went to one of the `others` with less than `total`. If several copies dropped,
/// only the award to the lowest winner is questioned.
fn went_lower(loot: &Loot, copies: &[&Loot], others: &[JudgedRoll], total: u32) -> bool {
    let mut best: HashMap<&Player, u32> = HashMap::default();
    for judged in others {
        let best = best.entry(&judged.player).or_default();
        *best = judged.total().max(*best);
    }
    let rolls: LazyCell<HashSet<_>, _> =
        LazyCell::new(|| loot.rolls.iter().map(|roll| (&roll.player, roll.amount)).collect());
    copies.iter().any(|other| {
        other.was.is_none()
            && other.winner.as_ref().and_then(|winner| best.get(winner)).is_some_and(|best| *best < total)
            && other.rolls.len() > 1
            && other.rolls.iter().take(LONGEST_ROUND).all(|roll| rolls.contains(&(&roll.player, roll.amount)))
    })
}
