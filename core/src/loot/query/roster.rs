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

impl View<'_> {
    /// Whoever was added or on a sheet by that night, unless they were removed since.
    pub fn roster(self, night: Night, but_for: Option<&SheetId>) -> BTreeSet<Player> {
        let mut last_listed: BTreeMap<Player, Night> = BTreeMap::new();
        for sheet in self.ledger.sheets.iter().filter(|sheet| Some(&sheet.placed.id) != but_for) {
            let Some(listed) = sheet.placed.nights.range(..=night).next_back() else { continue };
            for (player, _) in sheet.reserves.keys() {
                last_listed.entry(player.clone()).and_modify(|last| *last = *listed.max(last)).or_insert(*listed);
            }
        }
        let mut roster: BTreeSet<Player> = last_listed.keys().cloned().collect();
        for (name, at, on_roster) in &self.decided().members {
            let (player, made_on) = (self.ledger.names.player(name), self.ledger.calendar.night_of(*at));
            if *on_roster && made_on <= night {
                roster.insert(player);
            } else if made_on <= night
                && !self.ledger.names.is_merged(name)
                && self.ledger.tally.bonuses_of(&player).next().is_none()
                && last_listed.get(&player).is_none_or(|listed| *listed <= made_on)
            {
                roster.remove(&player);
            }
        }
        roster
    }

    /// An officer's word, or else the last sheet's.
    pub fn class_of(self, player: &Player) -> Option<Class> {
        let is_them = |name| self.ledger.names.player(name) == *player;
        let said = self.decided().classes.iter().rfind(|(name, _)| is_them(name)).and_then(|(_, class)| *class);
        let sheets = self
            .ledger
            .sheets
            .iter()
            .rev()
            .filter(|sheet| sheet.reserves.keys().any(|(reserver, _)| reserver == player));
        said.or_else(|| {
            sheets
                .flat_map(|sheet| &sheet.placed.versions.in_force().reservers)
                .find(|reserver| is_them(&reserver.name))?
                .class
        })
    }

    /// With those on sheets still to come.
    pub fn members(self) -> Vec<Player> {
        let last = self.ledger.nights.last_key_value().map_or(self.tonight(), |(night, _)| self.tonight().max(*night));
        let pending =
            self.ledger.pending().into_iter().flat_map(|sheet| sheet.reserves.keys()).map(|(player, _)| player.clone());
        let mut members = Vec::from_iter(&self.roster(last, None) | &pending.collect());
        members.sort_by(|a, b| a.alphabetical().cmp(&b.alphabetical()));
        members
    }

    pub(super) fn roster_report(self) -> Report {
        let members = self.members();
        let mut report = self.report(format!("Roster: {}", count(members.len(), "player")), Tone::Plain);
        let line = |player: &Player| {
            let class = self.class_of(player).map(|class| format!(" · {}", class.label()));
            let standing = Some(self.ledger.standing_on(player, self.tonight().plus(1)))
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
            self.decided().tracked.iter().map(|(name, tracked)| (name.bare_key(), (name, *tracked))).collect();
        report.section(
            "Never tracked",
            tracked.into_values().filter(|(_, tracked)| !tracked).map(|(name, _)| say![name.to_string()]),
        );
        report
    }

    pub(super) fn roster_rows(self) -> Vec<Value> {
        let row = |player: Player| json!({ "class": self.class_of(&player), "standing": self.ledger.standing_on(&player, self.tonight().plus(1)), "player": player });
        self.members().into_iter().map(row).collect()
    }

    pub(super) fn teams_report(self) -> Report {
        let mut report = Report::new("Teams", Tone::Plain);
        let line = |view: View| {
            say![format!(
                "{}: {}, {}",
                view.ledger.name,
                count(view.members().len(), "player"),
                count(view.ledger.nights.len(), "night")
            )]
        };
        report.summary.extend(self.book.views(self.asker).map(line));
        report
    }

    pub(super) fn team_rows(self) -> Vec<Value> {
        self.book.views(self.asker).map(|view| json!({ "team": view.ledger.name, "players": view.members().len(), "nights": view.ledger.nights.len() })).collect()
    }
}
