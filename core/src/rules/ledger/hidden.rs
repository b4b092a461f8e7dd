//! A hidden sheet's reserves stay hidden, raid by raid, until a close counts them.

use super::{
    Ledger, TeamSheet,
    closing::{covered_raids, covers},
};
use crate::game::{
    ItemId,
    catalog::{self, Raid},
};
use std::collections::BTreeSet;

impl Ledger {
    /// Whether raiders may not know who reserved this item on this sheet, or that nobody did.
    pub fn hides(&self, sheet: &TeamSheet, item: ItemId) -> bool {
        if !sheet.placed.hidden {
            return false;
        }
        let nights = || sheet.placed.nights.iter().filter_map(|night| self.nights.get(night));
        let closes = || nights().flat_map(|night| night.closes.iter().map(move |close| (close, night)));
        let is_counted = closes().any(|(close, night)| covers(close, &covered_raids(close, sheet, night), sheet, item));
        let Some(open) = nights().next_back().filter(|night| is_counted && !night.is_closed()) else {
            return !is_counted;
        };
        // A sheet's next night is for the raids that are left or, if none are, for all of them again.
        let counted: BTreeSet<Raid> = closes().flat_map(|(close, night)| covered_raids(close, sheet, night)).collect();
        let to_run =
            [&open.raids, &(&sheet.raids - &counted), &sheet.raids].into_iter().find(|of| !of.is_empty()).cloned();
        to_run.is_none_or(|raids| catalog::drops_in(item, &raids) != Some(false))
    }

    pub fn hides_any(&self, sheet: &TeamSheet) -> bool {
        sheet.placed.hidden && sheet.reserves.keys().any(|(_, item)| self.hides(sheet, *item))
    }
}
