//! Whether a sheet is hidden. Its organiser's word stands, and a format that cannot carry that word is
//! taken as hidden until an officer says otherwise.

use super::{placing::Placed, sheet_nights::DAYS_AHEAD, sheets::is_remake};
use crate::game::{DAY, SheetId};

/// `shown` is what the team's officers said of such sheets, oldest first. The last answer holds for those
/// that have none of their own.
pub(crate) fn hide(sheets: &mut [Placed], shown: &[(SheetId, bool)]) {
    let by_default = shown.last().is_some_and(|(_, shown)| *shown);
    let hidden_on_site: Vec<_> =
        sheets.iter().filter(|sheet| sheet.organiser_hid == Some(true)).map(|sheet| sheet.versions.clone()).collect();
    for sheet in sheets {
        // A CSV of a sheet that its organiser hid is that sheet, whatever the team usually does.
        let is_copy_of_a_hidden_one = || {
            hidden_on_site.iter().any(|other| {
                (other.arrived().0 - sheet.versions.arrived().0).abs() <= DAYS_AHEAD * DAY
                    && is_remake(other.in_force(), sheet.versions.in_force())
            })
        };
        let said = shown.iter().rfind(|(id, _)| sheet.answers_to(id)).map(|(_, shown)| !shown);
        sheet.hidden = sheet.organiser_hid.or(said).unwrap_or_else(|| !by_default || is_copy_of_a_hidden_one());
    }
}
