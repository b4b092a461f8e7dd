//! The phase's attendance: each person's totals, and a column for each of the latest nights.

use super::{Cell, Column, Tab, tables::PLAYER};
use crate::{
    game::Night,
    loot::{
        View,
        attendance::{Record, phase_nights, records},
    },
    records::Attendance,
    text::listed,
};

/// About half a year of raids. The totals count the earlier nights too.
const NIGHTS_SHOWN: usize = 50;
const TOTALS: [Column; 7] = [
    PLAYER,
    Column::number("Percent"),
    Column::number("Present"),
    Column::number("Late"),
    Column::number("Bench"),
    Column::number("Absent"),
    Column::text("Alts", 16),
];

pub(super) fn tab(view: View, note: &str) -> Tab {
    let nights = Vec::from_iter(phase_nights(view));
    let nights = Vec::from_iter(nights.into_iter().rev().take(NIGHTS_SHOWN));
    let cells = |record: Record| {
        let [late, bench, absent] =
            [Attendance::Late, Attendance::Bench, Attendance::Absent].map(|of| record.count(of));
        let alts = listed(view.ledger.rules.people.characters(record.person).skip(1), "and");
        let on = |night: &Night| {
            let place = record.nights.binary_search_by_key(night, |(night, _)| *night);
            place.map_or(Cell::Empty, |place| record.nights[place].1.attendance.label().into())
        };
        let totals = [record.percent(), record.present(), late, bench, absent].map(Cell::count);
        [record.person.to_string().into()]
            .into_iter()
            .chain(totals)
            .chain([alts.into()])
            .chain(nights.iter().map(on))
            .collect()
    };
    let dated = nights.iter().map(|night| Column { heading: night.to_string().into(), width: 14, is_number: false });
    let columns = Vec::from_iter(TOTALS.into_iter().chain(dated));
    let note = format!("{note} · Present includes late, and the percent includes the bench");
    Tab::table("Attendance", &note, &columns, records(view).into_iter().map(cells))
}
