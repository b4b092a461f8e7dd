//! The bonuses, attendance and locks that follow from what really happened. Nothing here uses the product's rules.

use super::world::{Bonuses, Decree, Player, RAIDERS, Raid, World, ZUL_AMAN, bare, characters_of, person_of};
use crate::{
    game::{DAY, Moment, WEEK},
    records::{Absence, Attendance, Preset, Rule, SlotLocks, Standing},
};
use chrono::NaiveDate;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

/// The team's rules on one night.
#[derive(Default)]
pub struct Terms {
    increment: i64,
    cap: Option<i64>,
    once_a_lockout: bool,
    /// A date on which the three-day raid was reset.
    reset: Option<NaiveDate>,
    only_if_dropped: bool,
    forfeit: bool,
    absence: Option<Absence>,
    earning_limit: Option<usize>,
    slots: SlotLocks,
    excluded: BTreeSet<u32>,
    by_person: bool,
    standings: BTreeMap<Player, Standing>,
}

impl Terms {
    fn standard() -> Self {
        Self { increment: 10, ..Self::default() }
    }

    fn after(mut self, decree: Decree) -> Self {
        match decree {
            Decree::Rule(Rule::Increment(points)) => self.increment = points.into(),
            Decree::Rule(Rule::Cap(cap)) => self.cap = cap.map(i64::from),
            Decree::Rule(Rule::OncePerLockout(day)) => self.once_a_lockout = day.is_some(),
            Decree::Rule(Rule::OnlyIfDropped(on)) => self.only_if_dropped = on,
            Decree::Rule(Rule::Forfeit(on)) => self.forfeit = on,
            Decree::Rule(Rule::Absence(absence)) => self.absence = absence,
            Decree::Rule(Rule::EarningLimit(most)) => self.earning_limit = most.map(|most| most as usize),
            Decree::Rule(Rule::Slots(slots)) => self.slots = slots,
            Decree::Rule(Rule::Exclude { item, on: true }) => _ = self.excluded.insert(item.0),
            Decree::Rule(Rule::Exclude { item, on: false }) => _ = self.excluded.remove(&item.0),
            Decree::Rule(Rule::Person(on)) => self.by_person = on,
            Decree::Rule(Rule::ShortLockout { began, .. }) => self.reset = began.map(|night| night.0),
            Decree::Rule(Rule::ReserveLimit(_)) => {}
            Decree::Standing(player, standing) => _ = self.standings.insert(player, standing),
            Decree::Preset(preset) => {
                let Self { excluded, by_person, standings, reset, .. } = self;
                let kept = Self { excluded, by_person, standings, reset, ..Self::standard() };
                return match preset {
                    Preset::Standard => kept,
                    Preset::Capped => Self { increment: 5, cap: Some(25), ..kept },
                    Preset::Strict => Self { forfeit: true, absence: Some(Absence { nights: 2, lose: None }), ..kept },
                };
            }
        }
        self
    }

    fn holder(&self, character: Player) -> Player {
        if self.by_person { person_of(character) } else { character }
    }

    fn is_eligible(&self, character: Player) -> bool {
        matches!(self.standings.get(character), None | Some(Standing::Eligible | Standing::Friend))
    }

    pub fn is_a_pug(&self, character: Player) -> bool {
        self.standings.get(character) == Some(&Standing::Pug)
    }

    fn locks(&self, is_reserved: bool) -> bool {
        self.slots == SlotLocks::All || (self.slots == SlotLocks::Reserves && is_reserved)
    }
}

/// An officer's spreadsheet, which is filled in night by night.
#[derive(Default)]
struct Spreadsheet<'a> {
    bonuses: BTreeMap<(Player, u32), i64>,
    /// The start of the raid in which each bonus last grew.
    grew: BTreeMap<(Player, u32), i64>,
    won_on_sheet: BTreeSet<(&'a str, Player, u32)>,
    /// Each person's latest reserves in each raid, less what they have won since.
    latest: BTreeMap<(Player, &'a str), Vec<(Player, u32)>>,
    /// How many nights of each raid in a row each person has missed.
    missed: BTreeMap<(Player, &'a str), u32>,
}

impl<'a> Spreadsheet<'a> {
    fn begin_night(&mut self, terms: &Terms) {
        for column in [&mut self.bonuses, &mut self.grew] {
            for ((character, item), value) in std::mem::take(column) {
                let joint = column.entry((terms.holder(character), item)).or_insert(value);
                *joint = value.max(*joint);
            }
        }
    }

    fn play(&mut self, world: &'a World, raid: &'a Raid) {
        let (terms, sheet) = (world.terms_at(raid.start), &world.sheets[raid.sheet.unwrap()]);
        self.begin_night(&terms);
        for (character, item) in raid.drops.iter().flat_map(|drop| drop.spenders().map(|one| (one, drop.item))) {
            let won = (terms.holder(character), item);
            self.bonuses.remove(&won);
            self.won_on_sheet.insert((&sheet.id, character, item));
            self.latest.values_mut().for_each(|own| own.retain(|&(one, item)| (terms.holder(one), item) != won));
        }
        if !raid.earns() {
            return;
        }
        for person in RAIDERS.iter().map(|raider| raider.name) {
            let entries = sheet.entries.iter().filter(|entry| person_of(entry.player) == person);
            let mut reserves =
                Vec::from_iter(entries.flat_map(|entry| entry.items.iter().map(|item| (entry.player, *item))));
            reserves.retain(|(_, item)| raid.planned.items.contains(item));
            let is_open = |&(character, item): &(Player, u32)| {
                let mut sharers = characters_of(person).filter(|one| terms.holder(one) == terms.holder(character));
                !sharers.any(|one| self.won_on_sheet.contains(&(&sheet.id, one, item)))
            };
            let (seat, key) = (world.seat(raid, person), (person, raid.planned.slug));
            if !reserves.is_empty() {
                self.latest.insert(key, reserves.iter().copied().filter(is_open).collect());
            }
            if !terms.is_eligible(person) {
                self.missed.remove(&key);
            } else if matches!(seat, None | Some(Attendance::Absent)) {
                self.miss(&terms, raid, person);
            } else {
                self.missed.remove(&key);
                let earns = !reserves.is_empty() || seat == Some(Attendance::Bench);
                let lost = self.latest.get(&key).filter(|_| earns).cloned().unwrap_or_default();
                for holder in characters_of(person) {
                    let own = |all: &[(Player, u32)]| -> BTreeSet<u32> {
                        all.iter().filter(|(one, _)| terms.holder(one) == holder).map(|(_, item)| *item).collect()
                    };
                    self.earn(world, &terms, raid, holder, own(&lost));
                    let reserved = own(&reserves);
                    if terms.forfeit && !reserved.is_empty() {
                        let given_up = raid.planned.items.iter().filter(|item| !reserved.contains(item));
                        given_up.for_each(|item| _ = self.bonuses.remove(&(holder, *item)));
                    }
                }
            }
        }
    }

    fn earn(&mut self, world: &World, terms: &Terms, raid: &Raid, holder: Player, lost: BTreeSet<u32>) {
        let bonus = |item| self.bonuses.get(&(holder, item)).copied().unwrap_or(0);
        let mut ranked = Vec::from_iter(lost.difference(&terms.excluded).map(|item| (Reverse(bonus(*item)), *item)));
        ranked.sort();
        for (Reverse(before), item) in ranked.into_iter().take(terms.earning_limit.unwrap_or(usize::MAX)) {
            let after = (before + terms.increment).min(terms.cap.unwrap_or(i64::MAX));
            let is_withheld = (terms.only_if_dropped && raid.drops_on_record().all(|drop| drop.item != item))
                || self
                    .grew
                    .get(&(holder, item))
                    .is_some_and(|then| terms.once_a_lockout && world.is_saved(terms, Moment(*then), raid));
            if after > before && !is_withheld {
                self.bonuses.insert((holder, item), after);
                self.grew.insert((holder, item), raid.start.0);
            }
        }
    }

    fn miss(&mut self, terms: &Terms, raid: &'a Raid, person: Player) {
        let in_a_row = self.missed.entry((person, raid.planned.slug)).or_default();
        let Some(Absence { nights, lose }) = terms.absence else { return *in_a_row = 0 };
        *in_a_row += 1;
        if in_a_row.is_multiple_of(nights) {
            self.bonuses.retain(|(holder, item), bonus| {
                if person_of(holder) == person && raid.planned.items.contains(item) {
                    *bonus -= lose.map_or(*bonus, i64::from);
                }
                *bonus > 0
            });
        }
    }
}

impl World {
    pub fn terms_at(&self, at: Moment) -> Terms {
        let begun = self.decrees.iter().filter(|(from, _)| *from <= at);
        begun.fold(Terms::standard(), |terms, (_, decree)| terms.after(*decree))
    }

    fn ours(&self, before: usize) -> impl Iterator<Item = &Raid> {
        self.raids[..before].iter().filter(|raid| raid.ours)
    }

    /// Whether a raid is in the same lockout as one that started earlier. Weeks run from the team's first raid.
    fn is_saved(&self, terms: &Terms, earlier: Moment, raid: &Raid) -> bool {
        let first = self.ours(self.raids.len()).next().map_or(0, |first| first.start.0);
        match terms.reset {
            _ if raid.planned != ZUL_AMAN => (earlier.0 - first) / WEEK == (raid.start.0 - first) / WEEK,
            Some(reset) => {
                let lockout = |at| (self.bot_date_at(at) - reset).num_days().div_euclid(3);
                lockout(earlier) == lockout(raid.start)
            }
            None => raid.start < earlier.plus(3 * DAY),
        }
    }

    fn spreadsheet(&self, before: usize) -> Spreadsheet<'_> {
        let mut spreadsheet = Spreadsheet::default();
        self.ours(before).for_each(|raid| spreadsheet.play(self, raid));
        spreadsheet
    }

    pub fn bonuses(&self) -> Bonuses {
        let bonuses = self.spreadsheet(self.raids.len()).bonuses;
        bonuses.into_iter().map(|((holder, item), bonus)| ((bare(holder), item), bonus)).collect()
    }

    /// What each character adds to a roll in this raid.
    pub fn bonuses_in(&self, raid: usize) -> Bonuses {
        let (mut spreadsheet, terms) = (self.spreadsheet(raid), self.terms_at(self.raids[raid].start));
        spreadsheet.begin_night(&terms);
        let mut bonuses = Bonuses::new();
        for ((holder, item), bonus) in spreadsheet.bonuses.into_iter().filter(|((one, _), _)| terms.is_eligible(one)) {
            let sharers = characters_of(person_of(holder)).filter(|one| terms.holder(one) == holder);
            bonuses.extend(sharers.map(|one| ((bare(one), item), bonus)));
        }
        bonuses
    }

    pub fn is_listed(&self, raid: &Raid, person: Player) -> bool {
        raid.sheet.is_some_and(|sheet| self.sheets[sheet].entries.iter().any(|one| person_of(one.player) == person))
    }

    /// A person's attendance by the officer's word, the sheet or the loot, if any of them tells.
    fn seat(&self, raid: &Raid, person: Player) -> Option<Attendance> {
        let said = characters_of(person).find_map(|one| raid.words.get(one).copied());
        said.or((self.is_listed(raid, person) || raid.has_in_its_loot(person)).then_some(Attendance::Present))
    }

    /// Everybody's attendance in a raid that ran as planned. `closed` holds the raids that were closed with a sheet.
    pub fn attendance(&self, index: usize, closed: &BTreeSet<usize>) -> BTreeMap<String, Attendance> {
        let raid = &self.raids[index];
        let is_for_it = |other: &&Raid| self.sheets[other.sheet.unwrap()].instances.contains(&raid.planned);
        let earlier = Vec::from_iter(closed.range(..index).map(|other| &self.raids[*other]).filter(is_for_it));
        let is_expected = |person| {
            earlier.iter().any(|other| self.is_listed(other, person)) && !self.terms_at(raid.start).is_a_pug(person)
        };
        let seat = |person| self.seat(raid, person).or(is_expected(person).then_some(Attendance::Absent));
        RAIDERS.iter().filter_map(|raider| Some((bare(raider.name), seat(raider.name)?))).collect()
    }

    /// The winners and items of a raid that lock a slot at the season's end.
    pub fn locks(&self, raid: &Raid) -> BTreeSet<(String, u32)> {
        let terms = [raid.start, Moment(i64::MAX)].map(|at| self.terms_at(at));
        let entries = &self.sheets[raid.sheet.unwrap()].entries;
        let locks = |&(owner, item): &(Player, u32)| {
            let is_reserved = entries.iter().any(|entry| entry.player == owner && entry.items.contains(&item));
            terms.iter().all(|terms| terms.locks(is_reserved))
        };
        let wins = raid.drops.iter().filter(|drop| !drop.off_spec).filter_map(|drop| Some((drop.owner?, drop.item)));
        wins.filter(locks).map(|(owner, item)| (bare(owner), item)).collect()
    }
}
