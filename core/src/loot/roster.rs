//! Who is on a team's roster, and what class each player is.

use super::View;
use crate::{
    game::{Night, SheetId},
    records::Class,
    rules::tally::Player,
};
use std::collections::{BTreeMap, BTreeSet};

/// The roster on a night: whoever was added or on a sheet by then, unless they were removed since.
pub(super) fn roster_on(view: View, night: Night, but_for: Option<&SheetId>) -> BTreeSet<Player> {
    let mut last_listed: BTreeMap<Player, Night> = BTreeMap::new();
    for sheet in view.ledger.sheets.iter().filter(|sheet| Some(&sheet.placed.id) != but_for) {
        let Some(listed) = sheet.placed.nights.range(..=night).next_back() else { continue };
        for (player, _) in sheet.reserves.keys() {
            last_listed.entry(player.clone()).and_modify(|last| *last = *listed.max(last)).or_insert(*listed);
        }
    }
    let mut roster: BTreeSet<Player> = last_listed.keys().cloned().collect();
    for (name, at, on_roster) in &view.decisions().members {
        let (player, made_on) = (view.ledger.names.player(name), view.ledger.calendar.night_of(*at));
        if *on_roster && made_on <= night {
            roster.insert(player);
        } else if made_on <= night
            && !view.ledger.names.is_merged(name)
            && view.ledger.tally.bonuses_of(&player).next().is_none()
            && last_listed.get(&player).is_none_or(|listed| *listed <= made_on)
        {
            roster.remove(&player);
        }
    }
    roster
}

/// A player's class, as an officer set it or else as their last sheet has it.
pub(super) fn class_of(view: View, player: &Player) -> Option<Class> {
    let is_them = |name| view.ledger.names.player(name) == *player;
    let said = view.decisions().classes.iter().rfind(|(name, _)| is_them(name)).and_then(|(_, class)| *class);
    let sheets =
        view.ledger.sheets.iter().rev().filter(|sheet| sheet.reserves.keys().any(|(reserver, _)| reserver == player));
    said.or_else(|| {
        sheets.flat_map(|sheet| &sheet.placed.in_force().reservers).find(|reserver| is_them(&reserver.name))?.class
    })
}

/// The roster in alphabetical order, including the players on sheets that are still to come.
pub(super) fn members(view: View) -> Vec<Player> {
    let last = view.ledger.nights.last_key_value().map_or(view.tonight(), |(night, _)| view.tonight().max(*night));
    let pending =
        view.ledger.pending().into_iter().flat_map(|sheet| sheet.reserves.keys()).map(|(player, _)| player.clone());
    let mut members = Vec::from_iter(&roster_on(view, last, None) | &pending.collect());
    members.sort_by(|a, b| a.alphabetical().cmp(&b.alphabetical()));
    members
}
