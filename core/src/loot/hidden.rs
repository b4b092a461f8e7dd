//! Which reserves only officers may see, and how an answer says so.

use super::{Book, View};
use crate::{
    game::{ItemId, SheetId},
    journal::sheet_id,
    records::{Contents, FileFormat, LootFile},
    report::{Line, say},
    rules::{
        ledger::TeamSheet,
        tally::{Cause, Step},
    },
};
use std::sync::Arc;

pub(super) fn may_show(view: View, sheet: &TeamSheet, item: ItemId) -> bool {
    view.asker.sees_hidden || !view.ledger.hides(sheet, item)
}

pub(super) fn may_show_all(view: View, sheet: &TeamSheet) -> bool {
    view.asker.sees_hidden || !view.ledger.hides_any(sheet)
}

/// A raid still to be closed earns nothing, and saying so would name its hidden reserves.
pub(super) fn may_show_step(view: View, step: &Step) -> bool {
    step.cause != Cause::NotRun || view.ledger.sheets_of(step.night).all(|sheet| may_show(view, sheet, step.item))
}

/// What a raider is told in place of a sheet's reserves.
pub(crate) fn why_hidden(sheet: &TeamSheet) -> Line {
    let or_shown = sheet.placed.organiser_hid.is_none().then_some(", or an officer shows the sheet");
    say!["The sheet's reserves are hidden until their raid is closed", or_shown, "."]
}

/// The sheets in an upload, remembered so that the bot can ask afterwards whether any of them is hidden.
pub struct SheetsSent {
    /// Each sheet's id, and whether the sheet is hidden if no team counts it.
    sheets: Vec<(SheetId, bool)>,
    /// A save of Raidbook_Persistence holds all of its teams' sheets.
    may_hold_any: bool,
}

impl SheetsSent {
    pub fn of<'a>(files: impl Iterator<Item = &'a Contents>) -> Self {
        let loot_files: Vec<&LootFile> = files.flat_map(|contents| &contents.loot_files).collect();
        let sent = |loot_file: &&LootFile| {
            let sheet = Arc::new(loot_file.sheet.clone()?);
            let cannot_say = sheet.id.is_none() || loot_file.origin.format == FileFormat::RaidresString;
            Some((sheet_id(&sheet), sheet.hidden || cannot_say))
        };
        Self {
            sheets: loot_files.iter().filter_map(sent).collect(),
            may_hold_any: loot_files.iter().any(|loot_file| !loot_file.addon_teams.is_empty()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sheets.is_empty() && !self.may_hold_any
    }
}

impl Book {
    /// Whether somebody who downloads the uploaded file would learn reserves that are still hidden.
    pub fn hides_any_of(&self, sent: &SheetsSent) -> bool {
        let parts = || self.ledgers.iter().flat_map(|ledger| ledger.sheets.iter().map(move |sheet| (ledger, sheet)));
        let is_hidden = |(id, if_unknown): &(SheetId, bool)| {
            let own = parts().filter(|(_, sheet)| sheet.placed.answers_to(id));
            own.map(|(ledger, sheet)| ledger.hides_any(sheet)).max().unwrap_or(*if_unknown)
        };
        sent.sheets.iter().any(is_hidden)
            || (sent.may_hold_any && parts().any(|(ledger, sheet)| ledger.hides_any(sheet)))
    }
}
