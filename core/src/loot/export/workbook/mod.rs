//! One team's ledger as a spreadsheet, apart from how any program stores one.
//!
//! It holds only what any raider may see, and nothing that changes with the time of day.

mod attendance;
mod lookup;
mod raids;
mod slots;
mod tab;
mod tables;

pub use lookup::LOOKUP_DATA_TAB;
pub use tab::{Cell, Column, Dropdown, Row, Style, Tab, TabKind};

use crate::{
    game::TeamId,
    loot::{Asker, Book, View},
};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Workbook {
    /// The team's name, on a server with several.
    pub team: Option<String>,
    /// The tabs in order: the lookups first, and the tab that feeds them last.
    pub tabs: Vec<Tab>,
}

impl Book {
    /// A team's workbook. `None` if the team has been deleted.
    pub fn workbook(&self, team: TeamId, asker: &Asker) -> Option<Workbook> {
        self.try_view(team, asker).map(team_workbook)
    }
}

fn team_workbook(view: View) -> Workbook {
    let (raids, note) = (raids::raid_catalogs(view), workbook_note(view));
    let lookups =
        [tables::bonus_lookup(view), tables::loot_lookup(view), slots::slot_lookup(view), raids::lookup(&raids)];
    let (mut tabs, lookup_data) = lookup::tabs(lookups, &note);
    tabs.extend([tables::bonus_tab(view, &note), tables::loot_tab(view, &note), slots::slot_tab(view, &note)]);
    tabs.push(attendance::tab(view, &note));
    tabs.extend(raids.iter().map(|raid| raid.tab(&note)));
    tabs.extend(tables::archived_loot_tabs(view));
    tabs.push(lookup_data);
    Workbook { team: view.team_name().map(str::to_owned), tabs }
}

/// `TBC phase 2 · Includes loot up to Mon 7 Sep 2026`
fn workbook_note(view: View) -> String {
    let last = view.ledger.last_raid();
    let loot = last.map_or("No loot yet".to_owned(), |night| format!("Includes loot up to {}", night.long()));
    let phase = view.stage().phase.map(|phase| phase.to_string());
    let parts = view.team_name().map(str::to_owned).into_iter().chain(phase).chain([loot]);
    parts.collect::<Vec<_>>().join(" · ")
}
