//! A raid that is locked in Discord writes its own sheet, which says exactly when the raid is and who reserved what. So
//! nothing about it is guessed, and what Gargul had loaded proves nothing: a looter may have pasted an old string.

use super::{
    sheet_nights::{Evidence, SheetNights},
    sheets::{Version, Versions, fit, plain_reserves, raids_of},
};
use crate::{
    game::{ItemId, Night, SheetId},
    records::Sheet,
};
use foldhash::HashMap;
use std::{cell::OnceCell, collections::BTreeSet};

impl Evidence<'_> {
    /// The night of the newest version, and any night that was closed before the raid was moved or cancelled.
    pub(super) fn nights_of_a_raid(&self, versions: &Versions) -> BTreeSet<Night> {
        let mut nights: BTreeSet<Night> = versions.iter().filter_map(|version| self.night_of_raid(version)).collect();
        nights.retain(|night| {
            let closed_with = self.written_before_the_close(versions, *night);
            closed_with.into_iter().chain([versions.chosen()]).any(|one| self.night_of_raid(one) == Some(*night))
        });
        nights
    }

    /// The version of a raid's sheet that counts on a night, and a newer one that came after the night's close.
    pub(super) fn raid_version_on(&self, night: Night, sheet: &SheetNights) -> Option<(Versions, Option<Version>)> {
        let said = |version: &Version| self.decisions.rulings.uses(version.fact, night, self.calendar);
        let is_named = self.said(sheet.id, night) == Some(true);
        let is_for_it = |version: &&Version| self.night_of_raid(version).is_some_and(|own| is_named || own == night);
        let newest = sheet.versions.chosen();
        let closed_with = self.written_before_the_close(sheet.versions, night).filter(is_for_it).unwrap_or(newest);
        let wanted = sheet.versions.iter().filter(|version| said(version) == Some(true));
        let counted = wanted.chain([closed_with]).max_by_key(|version| version.time()).filter(is_for_it)?;
        let too_late = Some(newest).filter(|one| one.fact != counted.fact && said(one).is_none()).filter(is_for_it);
        Some((sheet.versions.only(|version| version.fact == counted.fact)?, too_late.cloned()))
    }

    /// A version with no reservers has no night, since its raid is cancelled or has nothing to earn.
    fn night_of_raid(&self, version: &Version) -> Option<Night> {
        let starts_at = version.sheet.raid_starts_at.filter(|_| !version.sheet.reservers.is_empty())?;
        Some(self.calendar.night_of(starts_at))
    }

    /// The newest version at the night's first close, leaving aside closes that name only other raids. A close made in
    /// game reaches the journal later, so there its own time counts.
    fn written_before_the_close<'v>(&self, versions: &'v Versions, night: Night) -> Option<&'v Version> {
        self.closes.get(&night)?.iter().find_map(|(order, named)| {
            let in_game = self.decisions.closed_in_game.get(order);
            let is_earlier = |one: &&Version| one.order < *order && in_game.is_none_or(|at| one.time() <= *at);
            let then = versions.iter().filter(is_earlier).max_by_key(|version| version.time())?;
            fit(&raids_of(&then.sheet), named).then_some(then)
        })
    }
}

/// Finds the versions of raids' sheets that another sheet repeats, as Gargul's copy of LootReserve's reserves does.
pub(crate) struct Originals<'a> {
    raids: Vec<(&'a SheetId, &'a Versions)>,
    by_reserves: OnceCell<HashMap<PlainReserves, Vec<Original<'a>>>>,
}

type PlainReserves = BTreeSet<(String, ItemId)>;
type Original<'a> = (&'a SheetId, &'a Version);

impl<'a> Originals<'a> {
    pub fn among(sheets: impl IntoIterator<Item = (&'a SheetId, &'a Versions)>) -> Self {
        let raids = sheets.into_iter().filter(|(_, versions)| versions.is_of_a_raid()).collect();
        Self { raids, by_reserves: OnceCell::new() }
    }

    /// The versions with the very same reserves as this sheet, oldest first.
    pub fn of(&self, sheet: &Sheet) -> &[Original<'a>] {
        if self.raids.is_empty() || sheet.reservers.is_empty() {
            return &[];
        }
        let by_reserves = self.by_reserves.get_or_init(|| {
            let each = self.raids.iter().flat_map(|&(id, versions)| versions.iter().map(move |version| (id, version)));
            let mut all: Vec<Original> = each.collect();
            all.sort_by_key(|(_, version)| version.order);
            let mut by_reserves: HashMap<_, Vec<Original>> = HashMap::default();
            all.into_iter().for_each(|one| by_reserves.entry(plain_reserves(&one.1.sheet)).or_default().push(one));
            by_reserves
        });
        by_reserves.get(&plain_reserves(sheet)).map_or(&[], Vec::as_slice)
    }
}
