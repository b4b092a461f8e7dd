//! Who is on a team, and the server's teams.

use crate::{
    game::{Night, SheetId},
    loot::View,
    records::{Class, Standing},
    report::{Command, Report, Tone, say},
    rules::tally::Player,
    text::count,
};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// Whoever was added or on a sheet by that night, unless they were removed since.
pub(crate) fn roster_on(view: View, night: Night, but_for: Option<&SheetId>) -> BTreeSet<Player> {
    let mut last_listed: BTreeMap<Player, Night> = BTreeMap::new();
    for sheet in view.ledger.sheets.iter().filter(|sheet| Some(&sheet.placed.id) != but_for) {
        let Some(listed) = sheet.placed.nights.range(..=night).next_back() else { continue };
        for (player, _) in sheet.reserves.keys() {
            last_listed.entry(player.clone()).and_modify(|last| *last = *listed.max(last)).or_insert(*listed);
        }
    }
    let mut roster: BTreeSet<Player> = last_listed.keys().cloned().collect();
    for (name, at, on_roster) in &view.decided().members {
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

/// An officer's word, or else the last sheet's.
pub(crate) fn class_of(view: View, player: &Player) -> Option<Class> {
    let is_them = |name| view.ledger.names.player(name) == *player;
    let said = view.decided().classes.iter().rfind(|(name, _)| is_them(name)).and_then(|(_, class)| *class);
    let sheets =
        view.ledger.sheets.iter().rev().filter(|sheet| sheet.reserves.keys().any(|(reserver, _)| reserver == player));
    said.or_else(|| {
        sheets
            .flat_map(|sheet| &sheet.placed.versions.in_force().reservers)
            .find(|reserver| is_them(&reserver.name))?
            .class
    })
}

/// With those on sheets still to come.
pub(crate) fn members(view: View) -> Vec<Player> {
    let last = view.ledger.nights.last_key_value().map_or(view.tonight(), |(night, _)| view.tonight().max(*night));
    let pending =
        view.ledger.pending().into_iter().flat_map(|sheet| sheet.reserves.keys()).map(|(player, _)| player.clone());
    let mut members = Vec::from_iter(&roster_on(view, last, None) | &pending.collect());
    members.sort_by(|a, b| a.alphabetical().cmp(&b.alphabetical()));
    members
}

pub(super) fn roster_report(view: View) -> Report {
    let members = members(view);
    let mut report = view.report(format!("Roster: {}", count(members.len(), "player")), Tone::Plain);
    let line = |player: &Player| {
        let class = class_of(view, player).map(|class| format!(" · {}", class.label()));
        let standing = Some(view.ledger.standing_on(player, view.tonight().plus(1)))
            .filter(|standing| *standing != Standing::Eligible);
        say![player.to_string(), class, standing.map(|standing| format!(" · {}", standing.label()))]
    };
    report.section("", members.iter().map(line));
    report.summary.extend(
        members
            .is_empty()
            .then(|| say!["The first reserve sheet that you send with ", Command::Upload, " becomes the roster."]),
    );
    let tracked: BTreeMap<_, _> =
        view.decided().tracked.iter().map(|(name, tracked)| (name.bare_key(), (name, *tracked))).collect();
    report.section(
        "Never tracked",
        tracked.into_values().filter(|(_, tracked)| !tracked).map(|(name, _)| say![name.to_string()]),
    );
    report
}

pub(super) fn roster_rows(view: View) -> Vec<Value> {
    let row = |player: Player| json!({ "class": class_of(view, &player), "standing": view.ledger.standing_on(&player, view.tonight().plus(1)), "player": player });
    members(view).into_iter().map(row).collect()
}

pub(super) fn teams_report(view: View) -> Report {
    let mut report = Report::new("Teams", Tone::Plain);
    let line = |team_view: View| {
        say![format!(
            "{}: {}, {}",
            team_view.ledger.name,
            count(members(team_view).len(), "player"),
            count(team_view.ledger.nights.len(), "night")
        )]
    };
    report.summary.extend(view.book.views(view.asker).map(line));
    report
}

pub(super) fn team_rows(view: View) -> Vec<Value> {
    view.book.views(view.asker).map(|team_view| json!({ "team": team_view.ledger.name, "players": members(team_view).len(), "nights": team_view.ledger.nights.len() })).collect()
}
