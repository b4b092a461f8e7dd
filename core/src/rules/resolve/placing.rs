//! Which reserves count on a given night? A sheet can be edited, sent again or used for weeks, so each night takes the
//! version that stood at the time. A closed night keeps the version that it was closed with.

use super::{
    rivals::{Rivalry, SetAside},
    sheet_nights::{DAYS_AHEAD, Evidence, SheetNights, by_night},
    sheets::{Compared, Version, Versions},
};
use crate::{
    game::{DAY, Night, SheetId},
    journal::is_made_up,
    records::Sheet,
};
use borsh::{BorshDeserialize, BorshSerialize};
use foldhash::HashMap;
use std::{collections::BTreeSet, sync::Arc};

/// How many of a night's different sheets another is compared with. A night has one for each raid.
const MOST_COMPARED: usize = 200;

/// A sheet, and the nights on which one version of it is in force. With no nights, the sheet is pending
/// unless it is unused.
#[derive(BorshSerialize, BorshDeserialize)]
pub(crate) struct Placed {
    pub id: SheetId,
    /// Other sheets that are versions of this one on these nights, such as a CSV, which has no id.
    pub absorbed: Vec<SheetId>,
    /// The versions that count on these nights, taken from this sheet or from an absorbed sheet that is newer.
    pub versions: Versions,
    pub nights: BTreeSet<Night>,
    /// Every night of the sheet, those of its other versions included.
    pub all_nights: BTreeSet<Night>,
    /// Whether the organiser hid the sheet on the site. `None` if it came in no format that can say.
    pub organiser_hid: Option<bool>,
    /// Whether the reserves are hidden from raiders, by the organiser's word or else by the team's.
    pub hidden: bool,
    /// The sheet waits for no night: an officer said that no raid used it, or it is set aside.
    pub is_unused: bool,
    /// Present if this is a site's sheet for a night on which a raid's own sheet counts instead.
    pub rivalry: Option<Rivalry>,
    /// The nights on which the sheet may have stood otherwise than in any version that was sent.
    pub unproven: BTreeSet<Night>,
    /// Closed nights, each with a version that would have counted had it come before the close.
    pub too_late: Vec<(Night, Version)>,
}

impl Placed {
    pub fn in_force(&self) -> &Arc<Sheet> {
        self.versions.in_force()
    }

    pub fn answers_to(&self, id: &SheetId) -> bool {
        self.id == *id || self.absorbed.contains(id)
    }

    /// Whether a raid that was locked in Discord wrote this sheet.
    pub fn is_of_a_raid(&self) -> bool {
        self.versions.is_of_a_raid()
    }

    /// Whether this is a rival of a raid's sheet, or the sheet of a raid that was cancelled or overruled. It is kept so
    /// that it can be named, and says nothing about the team.
    pub fn is_set_aside(&self) -> bool {
        self.rivalry.is_some() || (self.is_of_a_raid() && self.nights.is_empty())
    }

    pub(super) fn new(members: &[&SheetNights], versions: Versions) -> Self {
        Self {
            id: members[0].id.clone(),
            absorbed: members[1..].iter().map(|sheet| sheet.id.clone()).collect(),
            versions,
            nights: BTreeSet::new(),
            all_nights: BTreeSet::new(),
            organiser_hid: members.iter().filter_map(|sheet| sheet.versions.organiser_hid()).max(),
            hidden: true,
            is_unused: false,
            rivalry: None,
            unproven: BTreeSet::new(),
            too_late: Vec::new(),
        }
    }
}

/// Places a team's sheets. Those that are set aside come first, then others with no night, then the rest by first
/// night, then edits not yet used.
pub(crate) fn place<'a>(
    trusted: impl Iterator<Item = (&'a SheetId, &'a Versions)>,
    evidence: &Evidence<'a>,
) -> Vec<Placed> {
    let mut sheets = evidence.serve(trusted);
    sheets.sort_by_key(|sheet| (is_made_up(sheet.id), sheet.versions.iter().map(|version| version.order).min()));
    let SetAside { rivals: mut all, copies, lost } = evidence.set_aside(&mut sheets);
    let pending = |sheet: &SheetNights| Placed {
        is_unused: sheet.versions.is_of_a_raid()
            || evidence.decisions.rulings.unused.contains(&sheet.versions.chosen().fact),
        ..Placed::new(&[sheet], sheet.versions.clone())
    };
    all.extend(sheets.iter().filter(|sheet| sheet.nights.is_empty() && !lost.contains_key(sheet.id)).map(pending));
    all.sort_by_key(|placed| !placed.is_set_aside());

    let mut last_of: HashMap<Vec<&SheetId>, usize> = HashMap::default();
    for (night, places) in by_night(&sheets) {
        for members in evidence.groups(night, places.iter().map(|&place| &sheets[place]).collect()) {
            let Some((versions, too_late)) = evidence.versions_on(night, &members) else { continue };
            let is_unproven = evidence.is_unproven(night, &members, versions.chosen());
            let place = last_of.entry(members.iter().map(|sheet| sheet.id).collect()).or_insert(all.len());
            match all.get_mut(*place).filter(|last| last.in_force().reservers == versions.in_force().reservers) {
                Some(last) => last.versions = versions,
                None => {
                    *place = all.len();
                    let all_nights = members.iter().flat_map(|sheet| &sheet.nights).copied().collect();
                    all.push(Placed { all_nights, ..Placed::new(&members, versions) });
                }
            }
            let placed = &mut all[*place];
            placed.nights.insert(night);
            placed.unproven.extend(is_unproven.then_some(night));
            placed.too_late.extend(too_late.map(|version| (night, version)));
        }
    }

    for placed in &mut all {
        placed.absorbed.extend(copies.get(&placed.id).into_iter().flatten().copied().cloned());
    }

    let is_edited = |sheet: &&SheetNights| {
        let last = sheet.nights.last().max(lost.get(sheet.id).and_then(BTreeSet::last));
        !sheet.versions.is_of_a_raid() && last.is_some_and(|last| evidence.is_edited_after(sheet, *last))
    };
    all.extend(sheets.iter().filter(is_edited).map(pending).filter(|edit| !edit.is_unused));
    all
}

impl Evidence<'_> {
    /// Groups a night's sheets, putting together those that are versions of one another. Two raids that were locked
    /// in Discord are two raids, however alike their reserves.
    pub(super) fn groups<'r, 's>(
        &self,
        night: Night,
        mut sheets: Vec<&'r SheetNights<'s>>,
    ) -> Vec<Vec<&'r SheetNights<'s>>> {
        if sheets.len() == 1 {
            return vec![sheets];
        }
        let raids: Vec<_> = sheets.extract_if(.., |sheet| sheet.versions.is_of_a_raid()).map(|own| vec![own]).collect();
        // The sheets that the night was closed with lead, so that each late one joins one of them.
        sheets.sort_by_cached_key(|sheet| self.is_late(sheet, night));
        let as_they_stood = Vec::from_iter(sheets.iter().map(|sheet| self.as_it_stood(sheet, night)));
        let mut groups: Vec<(Compared, bool, Vec<&SheetNights>)> = Vec::new();
        for (sheet, then) in sheets.into_iter().zip(&as_they_stood) {
            let (one, is_late) = (Compared::new(then), self.is_late(sheet, night));
            let shared = |first: &Compared, first_is_late: bool| {
                let alike = (is_made_up(sheet.id) || one.is_remake(first)).then(|| one.likeness(first));
                // A second sheet for a raid that is already closed would add to its reserves.
                let is_rival = is_late != first_is_late && !one.raids().is_disjoint(first.raids());
                alike.flatten().or(is_rival.then_some(0))
            };
            match groups
                .iter_mut()
                .take(MOST_COMPARED)
                .filter_map(|(first, is_late, group)| Some((shared(first, *is_late)?, group)))
                .max_by_key(|(shared, _)| *shared)
            {
                Some((_, group)) => group.push(sheet),
                None => groups.push((one, is_late, vec![sheet])),
            }
        }
        raids.into_iter().chain(groups.into_iter().map(|(.., group)| group)).collect()
    }

    /// The version of a sheet that this night would use. A reused sheet may since have been edited for another raid.
    pub(super) fn as_it_stood(&self, sheet: &SheetNights, night: Night) -> Arc<Sheet> {
        let was_edited = sheet.versions.iter().nth(1).is_some();
        let then = was_edited.then(|| self.versions_on(night, &[sheet])).flatten();
        then.as_ref().map_or(sheet.versions, |(versions, _)| versions).in_force().clone()
    }

    /// The versions that count on a night, and a newer version that is left out because it came after the close.
    pub(super) fn versions_on(&self, night: Night, members: &[&SheetNights]) -> Option<(Versions, Option<Version>)> {
        if let Some(raid) = members.iter().find(|sheet| sheet.versions.is_of_a_raid()) {
            return self.raid_version_on(night, raid);
        }
        let end = self.calendar.span(night).end;
        let said = |version: &Version| self.decisions.rulings.uses(version.fact, night, self.calendar);
        // A CSV has one version, so to name its night is to ask for that version.
        let is_wanted = |sheet: &SheetNights, version: &Version| {
            said(version).unwrap_or_else(|| version.sheet.id.is_none() && self.said(sheet.id, night) == Some(true))
        };
        let latest_where = |counts: &dyn Fn(&SheetNights, &Version) -> bool| {
            let each: Vec<Versions> =
                members.iter().filter_map(|sheet| sheet.versions.only(|version| counts(sheet, version))).collect();
            Versions::latest_of(&Vec::from_iter(&each)).cloned()
        };
        let all = || members.iter().flat_map(|sheet| sheet.versions.iter().map(move |version| (*sheet, version)));
        let is_timely = |sheet: &SheetNights, version: &Version| is_wanted(sheet, version) || version.time() <= end;
        let is_late = |version: &Version| self.came_after_the_close(version, night);

        let Some((_, first)) =
            all().filter(|(sheet, one)| is_timely(sheet, one)).min_by_key(|(_, one)| (is_late(one), one.order))
        else {
            let (_, earliest) = all().min_by_key(|(_, version)| (is_late(version), version.time(), version.order))?;
            // Of edits that were all made soon after the raid, the last is the officer's correction.
            let is_as_good = |version: &Version| !is_late(version) && version.time() <= end.plus(DAY);
            return Some((latest_where(&|_, version| version.fact == earliest.fact || is_as_good(version))?, None));
        };
        // A night that was closed with no sheet takes the first that comes.
        let is_in_time = |version: &Version| !is_late(version) || (is_late(first) && version.batch == first.batch);
        let counted = latest_where(&|sheet, one| is_wanted(sheet, one) || (one.time() <= end && is_in_time(one)))?;
        let newer = all().any(|(_, version)| !is_in_time(version)).then(|| latest_where(&is_timely)).flatten();
        let newer = newer.map(|versions| versions.chosen().clone());
        let too_late = newer.filter(|version| version.fact != counted.chosen().fact && said(version).is_none());
        Some((counted, too_late))
    }

    /// Whether the sheet may have stood otherwise on this night than in `version`. Gargul stamps awards with a sheet's
    /// id, but a reused sheet keeps its id through every edit.
    fn is_unproven(&self, night: Night, members: &[&SheetNights], version: &Version) -> bool {
        if version.sheet.id.is_none() || members.iter().any(|sheet| self.said(sheet.id, night) == Some(true)) {
            return false;
        }
        let (span, sheet) = (self.calendar.span(night), &version.sheet);
        // An edit on the day after is taken for a correction, unless it may have been made for that day's raid.
        let serves_the_next = || members.iter().any(|sheet| sheet.nights.contains(&night.plus(1)));
        let is_later = version.changed_at().or(sheet.imported_at) > Some(span.end.plus(DAY))
            || (version.changed_at() > Some(span.end) && serves_the_next());
        // A string that is sent long after a raid may have been lying in a chat ever since.
        let sent_at = Some(version.arrived).filter(|at| !sheet.from_gargul && *at <= span.end);
        let seen_at = [sheet.updated_at, sheet.imported_at, sent_at].into_iter().flatten().max();
        let earlier =
            members.iter().filter_map(|sheet| sheet.nights.range(..=night.plus(-DAYS_AHEAD)).next_back()).max();
        let is_reused = earlier.is_some_and(|earlier| {
            let since = Some(self.calendar.span(*earlier).end);
            sheet.updated_at <= since && (seen_at <= since || seen_at < Some(span.start.plus(-2 * DAY)))
        });
        is_later
            || is_reused
            || (sent_at.or(sheet.imported_at).is_some() && seen_at < Some(span.end.plus(-DAYS_AHEAD * DAY - DAY)))
    }
}
