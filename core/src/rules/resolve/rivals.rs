//! What becomes of a site's sheet on a night that has a raid's own sheet for the same instance? With the same reserves
//! it is only a copy. With others it is a rival, which counts for nothing unless an officer says that it does.

use super::{
    placing::Placed,
    raid_sheets::Originals,
    sheet_nights::{DAYS_AHEAD, DAYS_LATE, Evidence, SheetNights, by_night},
    sheets::{fit, raids_of},
};
use crate::{
    game::{Night, SheetId},
    journal::is_made_up,
};
use borsh::{BorshDeserialize, BorshSerialize};
use std::collections::{BTreeMap, BTreeSet};

/// Why a site's sheet does not count on a night that it is for.
#[derive(BorshSerialize, BorshDeserialize)]
pub(crate) struct Rivalry {
    pub night: Night,
    /// The raids' sheets that count in its place.
    pub against: Vec<SheetId>,
    /// An officer has said that only those count.
    pub is_settled: bool,
}

#[derive(Default)]
pub(super) struct SetAside<'a> {
    pub rivals: Vec<Placed>,
    /// The copies of each raid's sheet.
    pub copies: BTreeMap<&'a SheetId, BTreeSet<&'a SheetId>>,
    /// The sheets that are set aside, each with the nights that it would have served. A copy may have none.
    pub lost: BTreeMap<&'a SheetId, BTreeSet<Night>>,
}

impl<'a> Evidence<'a> {
    /// Takes away the nights of copies and rivals.
    pub(super) fn set_aside(&self, sheets: &mut [SheetNights<'a>]) -> SetAside<'a> {
        let mut aside = SetAside::default();
        if !sheets.iter().any(|sheet| sheet.versions.is_of_a_raid()) {
            return aside;
        }
        self.bring_undated_to_raids(sheets);
        let originals = Originals::among(sheets.iter().map(|sheet| (sheet.id, sheet.versions)));
        for (night, places) in by_night(sheets) {
            let (raids, sites): (Vec<_>, Vec<_>) =
                places.iter().map(|&place| &sheets[place]).partition(|sheet| sheet.versions.is_of_a_raid());
            let mut others = Vec::new();
            for sheet in sites {
                if let Some(raid) = self.original_on(night, sheet, &raids, &originals) {
                    aside.copies.entry(raid).or_default().insert(sheet.id);
                    aside.lost.entry(sheet.id).or_default().insert(night);
                } else if !raids.is_empty() {
                    others.push(sheet);
                }
            }
            for members in self.groups(night, others) {
                let Some(rival) = self.rival(night, &members, &raids) else { continue };
                members.iter().for_each(|sheet| _ = aside.lost.entry(sheet.id).or_default().insert(night));
                aside.rivals.push(rival);
            }
        }
        for sheet in sheets.iter().filter(|sheet| sheet.nights.is_empty() && is_made_up(sheet.id)) {
            let own = sheet.versions.chosen();
            if let Some((raid, _)) = originals.of(&own.sheet).iter().rfind(|(_, version)| version.order < own.order) {
                aside.copies.entry(raid).or_default().insert(sheet.id);
                aside.lost.entry(sheet.id).or_default();
            }
        }
        for sheet in sheets {
            aside.lost.get(sheet.id).into_iter().flatten().for_each(|night| _ = sheet.nights.remove(night));
        }
        aside
    }

    /// The raid whose sheet this one only repeats. LootReserve hands Gargul its last reserves at every login, so a sheet
    /// with no id is also a copy on later nights, unless an officer names that night for it.
    fn original_on(
        &self,
        night: Night,
        sheet: &SheetNights,
        raids: &[&SheetNights],
        originals: &Originals<'a>,
    ) -> Option<&'a SheetId> {
        let may_be_stale = is_made_up(sheet.id) && self.said(sheet.id, night) != Some(true);
        if raids.is_empty() && !may_be_stale {
            return None;
        }
        let same = originals.of(&self.as_it_stood(sheet, night));
        let of_tonight = same.iter().find(|(id, _)| raids.iter().any(|raid| raid.id == *id));
        let (order, end) = (sheet.versions.chosen().order, self.calendar.span(night).end);
        let earlier = || same.iter().rfind(|(_, one)| may_be_stale && one.order < order && one.time() <= end);
        of_tonight.or_else(earlier).map(|(id, _)| *id)
    }

    /// `members` are versions of one site's sheet, so one answer covers them all.
    fn rival(&self, night: Night, members: &[&SheetNights], raids: &[&SheetNights]) -> Option<Placed> {
        let (versions, _) = self.versions_on(night, members)?;
        let reserved = raids_of(versions.in_force());
        let against = raids.iter().filter(|raid| fit(&reserved, &self.raids_on(raid, night)));
        let against: Vec<SheetId> = against.map(|raid| raid.id.clone()).collect();
        let counts = members.iter().filter_map(|sheet| self.counts_beside_a_raid(sheet, night)).max();
        (!against.is_empty() && counts != Some(true)).then(|| Placed {
            rivalry: Some(Rivalry { night, against, is_settled: counts.is_some() }),
            is_unused: true,
            ..Placed::new(members, versions)
        })
    }

    fn counts_beside_a_raid(&self, sheet: &SheetNights, night: Night) -> Option<bool> {
        self.decisions.rulings.counts_beside_a_raid(sheet.id, night, self.calendar)
    }

    /// A sheet with no date that was sent around a raid in its instance may be meant for that raid, so it is brought to
    /// that night, to be found a copy or a rival there. A nearer night that lacks a sheet is the likelier one.
    fn bring_undated_to_raids(&self, sheets: &mut [SheetNights]) {
        let dated = by_night(sheets);
        let likely_night = |sheet: &SheetNights| {
            let (latest, last) = (sheet.versions.chosen(), sheet.nights.last().copied());
            if latest.sheet.raid_starts_at.is_some_and(|at| Some(self.calendar.night_of(at)) > last) {
                return None;
            }
            let sent_on = self.calendar.night_of(latest.arrived);
            let fitting = |night: Night| {
                let all = dated.get(&night).into_iter().flatten().map(|&other| &sheets[other]);
                all.filter(move |other| other.is_for(&sheet.raids))
            };
            let has_a_raid = |night: Night| fitting(night).any(|other| other.versions.is_of_a_raid());
            let may_be_meant = |night: &Night| {
                Some(*night) > last
                    && self.said(sheet.id, *night) != Some(false)
                    && latest.changed_at() <= Some(self.calendar.span(*night).end)
                    && (has_a_raid(*night) || (self.ran(sheet, *night) && fitting(*night).next().is_none()))
            };
            let near = (-DAYS_LATE..=DAYS_AHEAD).map(|days| sent_on.plus(days)).filter(may_be_meant);
            let is_unasked = |night| self.counts_beside_a_raid(sheet, night).is_none();
            let night = near.min_by_key(|night| (is_unasked(*night), (night.0 - sent_on.0).abs(), *night < sent_on))?;
            // Where a site's sheet is allowed to count, a guess could count too, as a version of that sheet.
            let is_allowed = |other| self.counts_beside_a_raid(other, night) == Some(true);
            (has_a_raid(night) && !fitting(night).any(is_allowed)).then_some(night)
        };
        let guess = |sheet| self.is_undated(sheet).then(|| likely_night(sheet)).flatten();
        let guesses: Vec<Option<Night>> = sheets.iter().map(guess).collect();
        sheets.iter_mut().zip(guesses).for_each(|(sheet, night)| sheet.nights.extend(night));
    }
}
