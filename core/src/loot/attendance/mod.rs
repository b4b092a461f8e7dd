//! Attendance as a phase's table, and the menus with which an officer puts it right.

mod pickers;

pub(super) use pickers::{add_pickers, picker, tick_offer};

use super::View;
use crate::{
    game::{Night, catalog::Raid},
    records::Attendance,
    report::{Line, say, strong},
    rules::tally::{Player, attendance::Mark},
    text::listed,
};
use std::{cmp::Reverse, collections::BTreeMap};

/// A table's players times its nights. An absence takes no entry in the ledger, so its limit does not bound this.
const MOST_MARKS: usize = 4_000_000;

/// One person's closed nights of a phase.
pub(super) struct Record<'a> {
    pub person: &'a Player,
    pub nights: Vec<(Night, Mark)>,
}

impl Record<'_> {
    pub fn count(&self, attendance: Attendance) -> usize {
        self.nights.iter().filter(|(_, mark)| mark.attendance == attendance).count()
    }

    /// The nights on which the person was in the raid, late or not.
    pub fn present(&self) -> usize {
        self.count(Attendance::Present) + self.count(Attendance::Late)
    }

    /// The share of their nights on which they came, the bench included. Only every night makes 100.
    pub fn percent(&self) -> usize {
        (self.nights.len() - self.count(Attendance::Absent)) * 100 / self.nights.len().max(1)
    }
}

/// This phase's closed nights, except those that were only in raids which are not active. If they would make too large
/// a table, the earliest are left out.
pub(super) fn phase_nights(view: View<'_>) -> impl Iterator<Item = Night> {
    let stage = view.stage();
    let nights = view.ledger.register.nights.iter().filter(|(night, _)| Some(**night) >= stage.since());
    let is_active = move |night: &Night| {
        let known = &view.ledger.nights[night];
        let raids = if known.raids.is_empty() { &known.reserved_raids } else { &known.raids };
        stage.raids.is_empty() || raids.is_empty() || !raids.is_disjoint(&stage.raids)
    };
    let nights = Vec::from_iter(nights.map(|(night, _)| *night).filter(is_active));
    let too_early = nights.len().saturating_sub(MOST_MARKS / view.ledger.register.regulars().count().max(1));
    nights.into_iter().skip(too_early)
}

/// Everybody's record of this phase, those who came most first.
pub(super) fn records(view: View<'_>) -> Vec<Record<'_>> {
    let mut all: BTreeMap<&Player, Vec<(Night, Mark)>> = BTreeMap::new();
    for (night, person, mark) in view.ledger.attendance_on(phase_nights(view)) {
        all.entry(person).or_default().push((night, mark));
    }
    let mut all = Vec::from_iter(all.into_iter().map(|(person, nights)| Record { person, nights }));
    all.sort_by_cached_key(|record| {
        let came = record.nights.len() - record.count(Attendance::Absent);
        (Reverse((came, record.percent())), record.person.alphabetical().0)
    });
    all
}

/// A closed night's people in alphabetical order.
pub(super) fn roll(view: View<'_>, night: Night) -> Vec<(&Player, Mark)> {
    let mut roll = Vec::from_iter(view.ledger.attendance_on([night]).map(|(_, person, mark)| (person, mark)));
    roll.sort_by_cached_key(|(person, _)| person.alphabetical().0);
    roll
}

/// `Absent from Karazhan only: Ann and Bo`, for each raid that somebody who came that night sat out.
pub(super) fn part_lines(view: View, night: Night, roll: &[(&Player, Mark)]) -> Vec<Line> {
    let mut parts: BTreeMap<_, Vec<&Player>> = BTreeMap::new();
    for (person, _) in roll {
        view.ledger
            .raids_sat_out(person, night)
            .into_iter()
            .for_each(|part| parts.entry(part).or_default().push(person));
    }
    let line = |((raid, attendance), people): ((Raid, Attendance), Vec<&Player>)| {
        let how = if attendance == Attendance::Bench { "On the bench for" } else { "Absent from" };
        say![strong(format!("{how} {} only", raid.name())), ": ", listed(people, "and"), "."]
    };
    parts.into_iter().map(line).collect()
}

/// `Bench: Ann and Bo`, or `None` if nobody was.
fn named_line(roll: &[(&Player, Mark)], attendance: Attendance) -> Option<Line> {
    let names = Vec::from_iter(roll.iter().filter(|(_, mark)| mark.attendance == attendance).map(|(person, _)| person));
    (!names.is_empty()).then(|| say![strong(attendance.label()), ": ", listed(names, "and"), "."])
}
