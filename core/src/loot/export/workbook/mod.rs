//! One team's ledger as a spreadsheet, apart from how any program stores one.
//!
//! It holds only what any raider may see, and nothing that changes with the time of day.

mod lookup;
mod raids;
mod slots;
mod tab;
mod tables;

pub use lookup::SOURCE;
pub use tab::{Cell, Column, Dropdown, Purpose, Row, Style, Tab};

use crate::{
    game::TeamId,
    loot::{Asker, Book, View},
};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Workbook {
    /// The team's name, on a server with several.
    pub team: Option<String>,
    /// The lookups first, and the tab that feeds them last.
    pub tabs: Vec<Tab>,
}

impl Book {
    /// `None` if the team has been deleted.
    pub fn workbook(&self, team: TeamId, asker: &Asker) -> Option<Workbook> {
        self.views(asker).find(|view| view.ledger.team == team).map(View::workbook)
    }
}

impl View<'_> {
    fn workbook(self) -> Workbook {
        let (raids, note) = (self.raid_catalogs(), self.workbook_note());
        let lookups = [self.bonus_lookup(), self.loot_lookup(), self.slot_lookup(), raids::lookup(&raids)];
        let (mut tabs, source) = lookup::tabs(lookups, &note);
        tabs.extend([self.bonus_tab(&note), self.loot_tab(&note), self.slot_tab(&note)]);
        tabs.extend(raids.iter().map(|raid| raid.tab(&note)));
        tabs.extend(self.archived_loot_tabs());
        tabs.push(source);
        Workbook { team: self.team_name().map(str::to_owned), tabs }
    }

    /// `TBC phase 2 · Includes loot up to Mon 7 Sep 2026`
    fn workbook_note(self) -> String {
        let last = self.ledger.last_raid();
        let loot = last.map_or("No loot yet".to_owned(), |night| format!("Includes loot up to {}", night.long()));
        let phase = self.ledger.stage(self.asker.now).0.phase.map(|phase| phase.to_string());
        let parts = self.team_name().map(str::to_owned).into_iter().chain(phase).chain([loot]);
        parts.collect::<Vec<_>>().join(" · ")
    }
}
