//! From a night's closes and sheets to the reserves that the tally judges.

use super::{RaidNight, TeamSheet};
use crate::{
    game::{
        ItemId,
        catalog::{self, Raid},
    },
    journal::Close,
    records::Attendance,
    rules::tally::{Player, Reserved, SheetScope, attendance::RollCall},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// The raids that one close covers on one sheet.
pub(crate) fn covered_raids(close: &Close, sheet: &TeamSheet, night: &RaidNight) -> BTreeSet<Raid> {
    if !close.raids.is_empty() {
        return close.raids.iter().filter_map(|name| Raid::named(name)).collect();
    }
    let visited: BTreeSet<Raid> = sheet.raids.intersection(&night.raids).copied().collect();
    // With no award or kill in any known raid, nothing says which were run.
    if night.raids.is_empty() && !night.is_called_off { sheet.raids.clone() } else { visited }
}

pub(crate) fn covers(close: &Close, raids: &BTreeSet<Raid>, sheet: &TeamSheet, item: ItemId) -> bool {
    let unfiltered = close.raids.is_empty();
    match catalog::drops_in(item, raids) {
        Some(drops) => drops || (unfiltered && sheet.raids.is_empty()),
        None => unfiltered,
    }
}

/// A night's reserves, once for each player and item, however many sheets and closes the night has.
/// `scopes` holds the scope of each of `sheets`.
pub(crate) fn reserves(
    night: &RaidNight,
    call: &RollCall,
    sheets: &[TeamSheet],
    scopes: &[Arc<SheetScope>],
) -> Vec<Reserved> {
    let mut all: BTreeMap<(Player, ItemId), Reserved> = BTreeMap::new();
    for (sheet, scope) in night.sheets.iter().map(|&place| (&sheets[place], &scopes[place])) {
        let closes = night.closes.iter().zip(&call.closes);
        let closes = Vec::from_iter(closes.map(|(close, words)| (close, covered_raids(close, sheet, night), words)));
        for (player, item) in sheet.reserves.keys() {
            let covering = || closes.iter().filter(|(close, raids, _)| covers(close, raids, sheet, *item));
            let mark = call.mark(player, covering().map(|(.., words)| *words));
            let reserved = Reserved {
                player: player.clone(),
                item: *item,
                covered: covering().next().is_some(),
                absent: mark.is_some_and(|mark| mark.attendance == Attendance::Absent),
                sheet: scope.clone(),
            };
            // If two of the night's sheets have the reserve, a covered one wins, and then that of the newer sheet.
            let priority = |reserved: &Reserved| (reserved.covered, reserved.sheet.nights.first().copied());
            let key = (player.clone(), *item);
            if all.get(&key).is_none_or(|other| priority(other) < priority(&reserved)) {
                all.insert(key, reserved);
            }
        }
    }
    all.into_values().collect()
}
