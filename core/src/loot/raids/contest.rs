//! Who rolls for each item of a raid, and with what odds.

use super::{Announced, announced::SignUp, characters::player_of, panel::shows_rivals};
use crate::{
    game::{ItemId, Night},
    loot::View,
    records::Standing,
    rules::{
        odds::{Roller, chances},
        tally::Player,
    },
};
use std::collections::BTreeMap;

/// Each reserver of an item, with how many times they reserved it.
pub(crate) type Reservers = BTreeMap<Player, usize>;

pub(crate) struct Contender {
    pub player: Player,
    /// The bonus that counts in the roll.
    pub bonus: u32,
    pub rolls: usize,
    pub is_pug: bool,
    pub chance: f64,
}

/// The reservers who will roll.
pub(crate) fn reservers(view: View, raid: &Announced) -> BTreeMap<ItemId, Reservers> {
    reservers_among(view, raid.sign_ups.iter().filter(|made| !made.is_benched()))
}

pub(super) fn reservers_among<'a>(
    view: View,
    sign_ups: impl Iterator<Item = &'a SignUp>,
) -> BTreeMap<ItemId, Reservers> {
    let mut by_item: BTreeMap<ItemId, Reservers> = BTreeMap::new();
    for sign_up in sign_ups {
        let player = player_of(view, &sign_up.character);
        for item in sign_up.reserves() {
            *by_item.entry(*item).or_default().entry(player.clone()).or_default() += 1;
        }
    }
    by_item
}

/// One item's reservers, the bench included. `None` if the asker may not see them.
pub(super) fn visible_reservers(view: View, raid: &Announced, item: ItemId) -> Option<Reservers> {
    shows_rivals(view, raid).then(|| reservers_among(view, raid.sign_ups.iter()).remove(&item).unwrap_or_default())
}

impl Announced {
    /// The night whose bonuses the raid's odds go by: its own or, once it is over, the next.
    pub(super) fn odds_night(&self, view: View) -> Night {
        if self.is_over(view) { view.coming_night() } else { self.night(&view.ledger.calendar) }
    }
}

/// An item's reservers with their odds on a night, the likeliest first.
pub(crate) fn contest(view: View, night: Night, item: ItemId, reservers: &Reservers) -> Vec<Contender> {
    let roller = |(player, &rolls): (&Player, &usize)| {
        let standing = view.ledger.standing_on(player, night);
        let bonus = if standing.earns() { view.ledger.bonuses_on(night).during(player, item) } else { 0 };
        Roller { bonus, rolls, is_pug: standing == Standing::Pug }
    };
    let rollers = Vec::from_iter(reservers.iter().map(roller));
    let contender = |((player, &Roller { bonus, rolls, is_pug }), chance): ((&Player, &Roller), f64)| Contender {
        player: player.clone(),
        bonus,
        rolls,
        is_pug,
        chance,
    };
    let mut all = Vec::from_iter(reservers.keys().zip(&rollers).zip(chances(&rollers)).map(contender));
    all.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    all
}

impl Contender {
    /// `Isquith +20 ×2`
    pub fn label(&self) -> String {
        let bonus = if self.is_pug { "(pug)".to_owned() } else { format!("+{}", self.bonus) };
        format!("{} {bonus}{}", self.player, times(self.rolls))
    }

    /// The chance as `47.3%`. Rounding never makes it look certain or hopeless.
    pub fn percent(&self) -> String {
        /// The sums' own error is far below this, and any real chance in a raid of doubles far above zero.
        const EXACT: f64 = 1e-12;
        match format!("{:.1}", self.chance * 100.0).as_str() {
            "0.0" if self.chance > 0.0 => "under 0.1%".to_owned(),
            "100.0" if self.chance < 1.0 - EXACT => "over 99.9%".to_owned(),
            shown => format!("{}%", shown.strip_suffix(".0").unwrap_or(shown)),
        }
    }
}

/// ` ×2` for a double reserve, and nothing for a single one.
pub(super) fn times(rolls: usize) -> String {
    if rolls > 1 { format!(" ×{rolls}") } else { String::new() }
}
