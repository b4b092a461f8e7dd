//! Pending sheets, which do not say what night they are for, and the nights to propose for them.

use super::{Ledger, RaidNight, TeamSheet};
use crate::{
    game::{BatchId, Moment, Night},
    journal::is_made_up,
    rules::{
        resolve::{
            sheet_nights::{DAYS_AHEAD, DAYS_LATE},
            sheets::{likeness, same_reserves},
        },
        tally::Player,
    },
};
use foldhash::{HashMap, HashSet};
use std::{cell::OnceCell, collections::BTreeSet};

impl Ledger {
    /// The sheets with no night, oldest first, except those that a later arrival has replaced: a CSV pasted before the
    /// raid is the same sheet that Gargul's file brings afterwards.
    pub fn pending(&self) -> Vec<&TeamSheet> {
        self.pending_among(&Sheetless::new(self))
    }

    /// Each pending sheet with the past nights that it may be for, the likelier first: a night that lacks such a sheet,
    /// and a night just before the upload that has a version of it.
    pub fn pending_with_past_nights(&self) -> Vec<(&TeamSheet, Vec<Night>)> {
        let sheetless = Sheetless::new(self);
        let past = |sheet| sheetless.night_like(sheet).into_iter().chain(self.night_of_a_version(sheet)).collect();
        self.pending_among(&sheetless).into_iter().map(|sheet| (sheet, past(sheet))).collect()
    }

    fn pending_among(&self, sheetless: &Sheetless) -> Vec<&TeamSheet> {
        let undated = || self.sheets.iter().filter(|sheet| sheet.placed.nights.is_empty());
        // Only a sheet with no id can be replaced, and only by a sheet of the week after its upload.
        let uploads: BTreeSet<Night> =
            undated().filter(|sheet| is_made_up(&sheet.placed.id)).map(|sheet| self.uploaded_on(sheet)).collect();
        let is_near = |sheet: &&TeamSheet| {
            sheet
                .placed
                .nights
                .last()
                .is_none_or(|night| uploads.range(night.plus(-DAYS_AHEAD)..=*night).next().is_some())
        };
        let of_sites = self.sheets.iter().filter(|sheet| !sheet.placed.is_of_a_raid() && !sheet.placed.is_set_aside());
        let near: Vec<Arrival> = of_sites.filter(is_near).map(|sheet| Arrival::new(self, sheet)).collect();
        let mut listing: HashMap<&str, Vec<usize>> = HashMap::default();
        for (place, arrival) in near.iter().enumerate() {
            arrival.names.iter().for_each(|name| listing.entry(name).or_default().push(place));
        }
        let is_replaced = |pending: &Arrival| {
            let mut shared = vec![0; near.len()];
            pending.names.iter().flat_map(|name| &listing[name.as_str()]).for_each(|&place| shared[place] += 1);
            let mut with_most_names = near.iter().zip(shared).filter(|(_, shared)| shared * 2 > pending.names.len());
            with_most_names.any(|(later, _)| later.replaces(pending, sheetless))
        };
        let waiting = near.iter().filter(|one| one.sheet.placed.nights.is_empty() && !one.sheet.placed.is_unused);
        let mut pending: Vec<&Arrival> =
            waiting.filter(|one| !is_made_up(&one.sheet.placed.id) || !is_replaced(one)).collect();
        pending.sort_by_key(|one| one.batch);
        pending.into_iter().map(|one| one.sheet).collect()
    }

    /// The pending sheets that a night with no sheet takes: the likeliest for each raid that it ran or, if its loot
    /// shows no raid, the likeliest of all. A night never takes another raid's sheet.
    pub fn pending_for(&self, night: Night) -> Vec<&TeamSheet> {
        if self.has_sheet(night) {
            return Vec::new();
        }
        let mut pending = self.pending();
        pending
            .sort_by_key(|sheet| (!self.changed_after(sheet, night), self.uploaded_on(sheet) <= night.plus(DAYS_LATE)));
        let mut wanted = self.nights.get(&night).map(|night| night.raids.clone()).unwrap_or_default();
        let mut taken = Vec::new();
        for sheet in pending.iter().rev() {
            if !wanted.is_disjoint(&sheet.raids) {
                wanted = &wanted - &sheet.raids;
                taken.push(*sheet);
            }
        }
        let may_fit = |sheet: &&TeamSheet| wanted.is_empty() || sheet.raids.is_empty();
        if taken.is_empty() { pending.into_iter().rfind(may_fit).into_iter().collect() } else { taken }
    }

    /// A night just before a pending sheet's upload that has a version of it.
    fn night_of_a_version(&self, sheet: &TeamSheet) -> Option<Night> {
        let uploaded_on = self.uploaded_on(sheet);
        let just_past = self.nights.range(uploaded_on.plus(-DAYS_LATE)..=uploaded_on).map(|(date, _)| *date);
        let is_its_edit = |other: &TeamSheet| other.placed.id == sheet.placed.id;
        just_past.rev().find(|date| {
            self.sheets_of(*date)
                .filter(|other| !other.placed.is_of_a_raid())
                .any(|other| is_its_edit(other) || (!self.changed_after(sheet, *date) && is_alike(sheet, other)))
        })
    }

    /// The nights to offer for a pending sheet, beginning with the `past` nights that it may be for.
    pub fn proposed_nights(&self, sheet: &TeamSheet, past: &[Night], now: Moment) -> Vec<Night> {
        let mut nights = past.to_vec();
        let has_a_raid = |night: &Night| {
            self.sheets_of(*night).any(|other| other.placed.is_of_a_raid() && may_share_a_raid(sheet, other))
        };
        let next = (0..).map(|days| self.tonight(now).plus(days)).find(|night| !has_a_raid(night));
        nights.extend(next.filter(|night| !nights.contains(night)));
        // An edit may also be a correction to the sheet's last night.
        let edited = self.nights_of(&sheet.placed.id).last().copied();
        nights.extend(edited.filter(|night| !nights.contains(night)));
        nights
    }

    pub fn uploaded_on(&self, sheet: &TeamSheet) -> Night {
        self.calendar.night_of(sheet.placed.versions.arrived())
    }

    fn changed_after(&self, sheet: &TeamSheet, night: Night) -> bool {
        sheet.placed.versions.chosen().changed_at() > Some(self.calendar.span(night).end)
    }
}

/// A sheet that may replace another or be replaced, with what is compared worked out once.
struct Arrival<'a> {
    sheet: &'a TeamSheet,
    batch: BatchId,
    uploaded_on: Night,
    names: HashSet<String>,
    sheetless_night: OnceCell<Option<Night>>,
}

impl<'a> Arrival<'a> {
    fn new(ledger: &Ledger, sheet: &'a TeamSheet) -> Self {
        Self {
            sheet,
            batch: sheet.placed.versions.arrival(),
            uploaded_on: ledger.uploaded_on(sheet),
            names: sheet.placed.in_force().reservers.iter().map(|reserver| reserver.name.plain()).collect(),
            sheetless_night: OnceCell::new(),
        }
    }

    fn replaces(&self, pending: &Self, sheetless: &Sheetless) -> bool {
        let night_like = |one: &Self| *one.sheetless_night.get_or_init(|| sheetless.night_like(one.sheet));
        let sent = pending.uploaded_on;
        let is_for_the_same_night = || match self.sheet.placed.nights.last() {
            Some(night) => {
                (sent..=sent.plus(DAYS_AHEAD)).contains(night)
                    && (night_like(pending).is_none_or(|other| other.plus(7) < sent)
                        || same_reserves(pending.sheet.placed.in_force(), self.sheet.placed.in_force()))
            }
            None => self.uploaded_on == sent && night_like(self) == night_like(pending),
        };
        self.batch > pending.batch
            && may_share_a_raid(self.sheet, pending.sheet)
            && is_for_the_same_night()
            && is_alike(pending.sheet, self.sheet)
    }
}

/// The nights that have no sheet, each with its winners once they are needed.
struct Sheetless<'a> {
    ledger: &'a Ledger,
    nights: Vec<(Night, &'a RaidNight, OnceCell<HashSet<String>>)>,
}

impl<'a> Sheetless<'a> {
    fn new(ledger: &'a Ledger) -> Self {
        let nights = ledger.nights.iter().filter(|(_, night)| night.sheets.is_empty());
        Self { ledger, nights: nights.map(|(date, night)| (*date, night, OnceCell::new())).collect() }
    }

    /// The last night that ran this sheet's raid, and at least half of whose winners are on this sheet.
    fn night_like(&self, sheet: &TeamSheet) -> Option<Night> {
        let plain = |player: &Player| player.alphabetical().0;
        let names: HashSet<String> = sheet.reserves.keys().map(|(player, _)| plain(player)).collect();
        let fitting = self.nights.iter().rfind(|(date, night, winners)| {
            let of_loot =
                || self.ledger.loot_of(*date).iter().filter_map(|loot| loot.winner.as_ref()).map(plain).collect();
            let has_half = |winners: &HashSet<String>| winners.intersection(&names).count() * 2 >= winners.len();
            !night.raids.is_disjoint(&sheet.raids)
                && has_half(winners.get_or_init(of_loot))
                && !self.ledger.changed_after(sheet, *date)
        });
        fitting.map(|(date, ..)| *date)
    }
}

/// Whether two sheets can be alike at all. Unlike their likeness, this reads none of their reserves.
fn may_share_a_raid(sheet: &TeamSheet, other: &TeamSheet) -> bool {
    sheet.raids.is_empty() || other.raids.is_empty() || !sheet.raids.is_disjoint(&other.raids)
}

fn is_alike(sheet: &TeamSheet, other: &TeamSheet) -> bool {
    likeness(sheet.placed.in_force(), other.placed.in_force()).is_some()
}
