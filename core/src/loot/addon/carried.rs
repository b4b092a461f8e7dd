//! What the tally carries from the nights before a checkpoint into those after it.

use super::wire::night_number;
use crate::{
    game::{ItemId, Night},
    loot::View,
    rules::{
        ledger::Allowance,
        tally::{Cause, Counter, Player},
    },
};
use serde::Serialize;
use std::collections::BTreeMap;

const LOCKOUT_NIGHTS: i64 = 7;

/// `rules/Carried.lua` reads and writes the same rows.
#[derive(Serialize)]
pub(super) struct Carried {
    /// Each bonus's player, item and points, and the night on which it last grew if that was within a lockout.
    balances: Vec<(Player, ItemId, u32, Option<i32>)>,
    /// Each bonus's player and item, and how many nights of its raid in a row they have missed.
    missed: Vec<(Player, ItemId, u32)>,
    /// A raid and a night, with the characters whose last sheet of that raid was then, and their reserves that are
    /// still open. The raid is empty text for a sheet of no known raid.
    latest: Vec<(&'static str, i32, OpenReserves)>,
}

type OpenReserves = BTreeMap<Player, Vec<ItemId>>;

impl Carried {
    pub fn before(view: View, from: Night) -> Self {
        let ledger = view.ledger;
        let season = ledger.season(view.decisions(), &mut Allowance::unlimited()).unwrap_or_default();
        let Counter { tally, missed, mut latest, .. } =
            Counter::new(&ledger.rules, &ledger.register, &season).count(&ledger.calendar, Some(from), usize::MAX);
        // A removal of the last night before the checkpoint is not among the facts that follow it.
        for (_, player) in season.removals.iter().filter(|(night, _)| *night == from) {
            latest.0.remove(player);
        }

        let mut balances: BTreeMap<(&Player, ItemId), (u32, Option<i32>)> = BTreeMap::new();
        for step in &tally.steps {
            let (points, grew) = balances.entry((&step.player, step.item)).or_default();
            *points = step.after;
            if step.cause == Cause::Earned && step.night >= from.plus(-LOCKOUT_NIGHTS) {
                *grew = Some(night_number(step.night));
            }
        }
        balances.retain(|_, balance| *balance != (0, None));

        let mut by_sheet: BTreeMap<_, OpenReserves> = BTreeMap::new();
        for (character, venues) in latest.0 {
            for (venue, (night, items)) in venues {
                let raid = venue.map(|raid| raid.name()).unwrap_or_default();
                by_sheet.entry((raid, night_number(night))).or_default().insert(character.clone(), items);
            }
        }
        Self {
            balances: (balances.into_iter())
                .map(|((player, item), (points, grew))| (player.clone(), item, points, grew))
                .collect(),
            missed: (BTreeMap::from_iter(missed).into_iter())
                .map(|((player, item), nights)| (player, item, nights))
                .collect(),
            latest: by_sheet.into_iter().map(|((raid, night), reserves)| (raid, night, reserves)).collect(),
        }
    }
}
