//! Pending sheets, which do not say what night they are for, and the nights to propose for them.

use super::{Ledger, TeamSheet};
use crate::{
    game::{Moment, Night},
    journal::is_made_up,
    rules::{
        resolve::{
            sheet_nights::DAYS_AHEAD,
            sheets::{likeness, same_reserves},
        },
        tally::Player,
    },
};
use std::collections::BTreeSet;

/// How long after a raid its sheet is usually sent.
const DAYS_LATE: i64 = 2;

impl Ledger {
    /// The sheets with no night, oldest first, except those that a later arrival has replaced: a CSV pasted before the
    /// raid is the same sheet that Gargul's file brings afterwards.
    pub fn pending(&self) -> Vec<&TeamSheet> {
        let order = |sheet: &TeamSheet| sheet.placed.versions.arrival();
        let replaces = |later: &TeamSheet, pending: &TeamSheet| {
            let is_for_the_same_night = match later.placed.nights.last() {
                Some(night) => {
                    (self.uploaded_on(pending)..=self.uploaded_on(pending).plus(DAYS_AHEAD)).contains(night)
                        && (same_reserves(pending.placed.in_force(), later.placed.in_force())
                            || self
                                .sheetless_night_like(pending)
                                .is_none_or(|other| other.plus(7) < self.uploaded_on(pending)))
                }
                None => {
                    self.uploaded_on(later) == self.uploaded_on(pending)
                        && self.sheetless_night_like(later) == self.sheetless_night_like(pending)
                }
            };
            order(later) > order(pending)
                && is_made_up(&pending.placed.id)
                && is_alike(pending, later)
                && is_for_the_same_night
        };
        let undated = self.sheets.iter().filter(|sheet| sheet.placed.nights.is_empty() && !sheet.placed.is_unused);
        let mut pending: Vec<&TeamSheet> =
            undated.filter(|sheet| !self.sheets.iter().any(|later| replaces(later, sheet))).collect();
        pending.sort_by_key(|sheet| order(sheet));
        pending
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

    /// The past nights that a pending sheet may be for, the likelier first: a night that lacks such a sheet, and a
    /// night just before the upload that has a version of it.
    pub fn past_nights_for(&self, sheet: &TeamSheet) -> Vec<Night> {
        let uploaded_on = self.uploaded_on(sheet);
        let just_past = self.nights.range(uploaded_on.plus(-DAYS_LATE)..=uploaded_on).map(|(date, _)| *date);
        let is_its_edit = |other: &TeamSheet| other.placed.id == sheet.placed.id;
        let has_a_version = just_past.rev().find(|date| {
            self.sheets_of(*date)
                .any(|other| is_its_edit(other) || (!self.changed_after(sheet, *date) && is_alike(sheet, other)))
        });
        self.sheetless_night_like(sheet).into_iter().chain(has_a_version).collect()
    }

    pub fn proposed_nights(&self, sheet: &TeamSheet, now: Moment) -> Vec<Night> {
        let mut nights = self.past_nights_for(sheet);
        if !nights.contains(&self.tonight(now)) {
            nights.push(self.tonight(now));
        }
        // An edit may also be a correction to the sheet's last night.
        let edited = self.nights_of(&sheet.placed.id).last().copied();
        nights.extend(edited.filter(|night| !nights.contains(night)));
        nights
    }

    /// The last night with no sheet that ran this sheet's raid, and at least half of whose winners are on this sheet.
    fn sheetless_night_like(&self, sheet: &TeamSheet) -> Option<Night> {
        let plain = |player: &Player| player.alphabetical().0;
        let names: BTreeSet<String> = sheet.reserves.keys().map(|(player, _)| plain(player)).collect();
        let fits = |date: &Night| {
            let winners: BTreeSet<String> =
                self.loot_of(*date).iter().filter_map(|loot| loot.winner.as_ref()).map(plain).collect();
            !self.changed_after(sheet, *date) && winners.intersection(&names).count() * 2 >= winners.len()
        };
        let sheetless =
            self.nights.iter().filter(|(_, night)| night.sheets.is_empty() && !night.raids.is_disjoint(&sheet.raids));
        sheetless.map(|(date, _)| *date).rfind(fits)
    }

    pub fn uploaded_on(&self, sheet: &TeamSheet) -> Night {
        self.calendar.night_of(sheet.placed.versions.arrived())
    }

    fn changed_after(&self, sheet: &TeamSheet, night: Night) -> bool {
        sheet.placed.versions.chosen().changed_at() > Some(self.calendar.span(night).end)
    }
}

fn is_alike(sheet: &TeamSheet, other: &TeamSheet) -> bool {
    likeness(sheet.placed.in_force(), other.placed.in_force()).is_some()
}
