//! What the addon is told of raids that were locked in Discord, so that it can give Gargul their sheets.

use crate::{
    game::{HOUR, Night, SheetId},
    loot::{View, export::import_section_for},
    records::Sheet,
    request::LootAddon,
    rules::{ledger::TeamSheet, resolve::decisions::Trust},
};
use std::sync::Arc;

/// How long after its start a raid may still be running. `game/RaidSheet.lua` has the same limit.
const LONGEST_RAID: i64 = 8 * HOUR;

/// The last version of each of the team's raids from this night on, including those that were cancelled.
pub(super) fn last_versions(view: View<'_>, from: Night) -> impl Iterator<Item = (&SheetId, &Arc<Sheet>)> {
    let start = view.ledger.calendar.span(from).start;
    let sheets = view.book.routed.sheets.iter();
    sheets.filter(move |(id, _)| view.book.decisions.trust(id) == Trust::Team(view.ledger.team)).filter_map(
        move |(id, versions)| {
            let is_recent = || versions.all().any(|sheet| sheet.raid_starts_at >= Some(start));
            (versions.is_of_a_raid() && is_recent()).then(|| (id, versions.in_force()))
        },
    )
}

/// The Gargul string of a raid that has reserves and is not over. A raid that is days away has one too, since the
/// watcher writes its file only when the journal changes.
pub(super) fn gargul_string(view: View, sheet: &TeamSheet) -> Option<String> {
    let (version, calendar) = (sheet.placed.in_force(), &view.ledger.calendar);
    let starts = version.raid_starts_at.filter(|_| !version.reservers.is_empty())?;
    let was_closed = view.ledger.is_closed_for(starts, &sheet.raids);
    if was_closed || calendar.night_of(starts.plus(LONGEST_RAID)) < view.tonight() {
        return None;
    }
    Some(import_section_for(view, &sheet.placed.id, LootAddon::Gargul)?.to_copy?.text)
}
