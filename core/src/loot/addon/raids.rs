//! What the addon is told of raids that were locked in Discord, so that it can give Gargul their sheets.

use crate::{
    game::{HOUR, Night, SheetId},
    loot::{View, export::import_string::import_section_of},
    records::Sheet,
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
            let locked = || versions.all().filter(|sheet| sheet.signed_up.is_some());
            let is_recent = locked().any(|sheet| sheet.raid_starts_at >= Some(start));
            locked().max_by_key(|sheet| sheet.updated_at).filter(|_| is_recent).map(|sheet| (id, sheet))
        },
    )
}

/// The Gargul string of a raid that has reserves and is not over. A raid that is days away has one too, since the
/// watcher writes its file only when the journal changes.
pub(super) fn gargul_string(view: View, sheet: &TeamSheet) -> Option<String> {
    let (version, calendar) = (sheet.placed.in_force(), &view.ledger.calendar);
    let starts = version.raid_starts_at.filter(|_| !version.reservers.is_empty())?;
    // Closing a night after its first raid does not end a second raid, in which nothing has dropped yet.
    let was_closed =
        view.ledger.nights.get(&calendar.night_of(starts)).is_some_and(|night| {
            night.is_closed() && (night.raids.is_empty() || !night.raids.is_disjoint(&sheet.raids))
        });
    if was_closed || calendar.night_of(starts.plus(LONGEST_RAID)) < view.tonight() {
        return None;
    }
    Some(import_section_of(view, &sheet.placed.id)?.to_copy?.text)
}
