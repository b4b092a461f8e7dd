use super::*;
use crate::{
    game::ItemId,
    records::{AwardTime, FileFormat},
};

fn days(csv: &str) -> Vec<String> {
    let dates = loot_file(csv).awards.into_iter().map(|(award, _)| match award.at {
        AwardTime::Day(day) => day.to_string(),
        AwardTime::Exactly(at) => panic!("{at:?} has a time"),
    });
    dates.collect()
}

fn dated(august_27: &str, september_3: &str) -> String {
    THATS_MY_BIS.replace("2026-08-27", august_27).replace("2026-09-03", september_3)
}

#[test]
fn the_json_export_gives_the_same_awards_rolls_and_owners_as_the_save() {
    let (export, save) = (loot_file(EXPORT), loot_file(SAVE));
    assert_eq!(export.awards, save.awards);
    assert_eq!((export.origin.owners, export.origin.saved_at), (save.origin.owners, save.origin.saved_at));
    assert_eq!((export.origin.format, export.sheet), (FileFormat::GargulJson, None));
}

#[test]
fn json_copied_out_of_the_game_loses_its_bars_and_nothing_else() {
    let mut copied = EXPORT.replace("||de||", "|de|").replace("|h|r", "");
    for item in [30627, 30099, 30107] {
        copied = copied.replace(&format!("|cffa335ee|Hitem:{item}::::::::70::::::::::|h"), "");
    }
    assert_eq!(loot_file(copied), loot_file(EXPORT));
}

#[test]
fn a_checksum_that_became_a_json_number_is_not_trusted() {
    let read = loot_file(EXPORT.replace("\"35405678482275069146\"", "35405678482275069146"));
    assert_eq!(read.awards.len(), 2);
    assert!(read.skipped_rows[0].ends_with("its id is not text, so it may have been rounded."));
}

#[test]
fn thats_my_bis_rows_have_a_day_and_the_saves_ids() {
    let read = loot_file(THATS_MY_BIS);
    assert_eq!((read.origin.format, read.origin.saved_at), (FileFormat::ThatsMyBis, None));
    assert_eq!(days(THATS_MY_BIS), ["2026-09-03", "2026-08-27", "2026-08-27"]);
    let rows: Vec<_> =
        read.awards.iter().map(|(award, _)| (award.winner.clone(), award.item, award.off_spec)).collect();
    let expected = [
        (Some(name("Eloìse")), ItemId(30107), true),
        (Some(name("Corwyth")), ItemId(30627), false),
        (None, ItemId(30099), false),
    ];
    assert_eq!(rows, expected);
    let ids = |read: LootFile| read.awards.into_iter().map(|(award, _)| award.id).collect::<Vec<_>>();
    assert_eq!(ids(read), ids(loot_file(SAVE)));
}

#[test]
fn thats_my_bis_with_realms_keeps_them() {
    let read = loot_file(THATS_MY_BIS.replace("Corwyth", "Corwyth-SilverPine"));
    assert_eq!(read.awards[1].0.winner, Some(name("Corwyth-SilverPine")));
}

#[test]
fn a_column_of_dates_settles_its_own_order() {
    for (august_27, september_3) in [
        ("8/27/2026", "9/3/2026"),
        ("27/08/2026", "03/09/2026"),
        ("27/08/26 19:58", "03/09/26 0:00"),
        ("27.08.2026", "03.09.2026"),
        ("2026/08/27", "2026/9/3"),
        ("27-Aug-26", "3-Sep-26"),
        ("\"August 27, 2026\"", "\"Thursday, September 3, 2026\""),
        ("2026-08-27T23:30:00-04:00", "2026-09-03T00:00:00"),
        ("46261", "46268.5"),
        ("20260827", "20260903"),
    ] {
        assert_eq!(days(&dated(august_27, september_3)), days(THATS_MY_BIS), "{august_27}");
    }
}

#[test]
fn dates_that_could_go_either_way_are_refused() {
    let ambiguous = ReadError::AmbiguousDate { line: 4, date: "9/3/2026".into() };
    assert_eq!(refusal(dated("8/8/2026", "9/3/2026")), ambiguous);
}

#[test]
fn an_id_in_scientific_notation_refuses_the_whole_file() {
    let csv = THATS_MY_BIS.replace("35405678482275069146", "3.54E+19");
    assert_eq!(refusal(csv), ReadError::RoundedIds { line: 2, id: "3.54E+19".into() });
}

#[test]
fn an_id_kept_as_text_by_a_spreadsheet_is_the_same_id() {
    for kept in ["'35405678482275069146", "\"=\"\"35405678482275069146\"\"\""] {
        assert_eq!(loot_file(THATS_MY_BIS.replace("35405678482275069146", kept)), loot_file(THATS_MY_BIS));
    }
}

#[test]
fn an_export_cut_off_in_its_last_row_is_refused() {
    let whole = THATS_MY_BIS.trim_end();
    assert_eq!(loot_file(whole), loot_file(THATS_MY_BIS));
    for lost in 1..=30 {
        assert_eq!(refusal(&whole.as_bytes()[..whole.len() - lost]), ReadError::ExportCutOff, "{lost}");
    }
    assert_eq!(refusal(&EXPORT[..200]), ReadError::ExportCutOff);
}

#[test]
fn a_row_of_totals_is_reported_and_not_taken_for_a_cut() {
    let read = loot_file(format!("{THATS_MY_BIS}Total,,90833,1,"));
    assert_eq!(read.awards.len(), 3);
    assert_eq!(read.skipped_rows, ["Line 5 was left out: its date is missing or impossible."]);
}

#[test]
fn a_repeated_row_is_one_award_and_a_conflicting_one_is_reported() {
    let row = "2026-08-27,Corwyth,30627,0,35405678482275069146\n";
    assert_eq!(loot_file(format!("{THATS_MY_BIS}{row}")), loot_file(THATS_MY_BIS));
    let read = loot_file(format!("{THATS_MY_BIS}{}", row.replace("Corwyth", "Ashveil")));
    assert_eq!(read.awards, loot_file(THATS_MY_BIS).awards);
    assert_eq!(
        read.skipped_rows,
        ["A second row for award 35405678482275069146 was left out: it differs from the first."]
    );
}

#[test]
fn an_export_with_no_usable_row_says_what_was_wrong_with_the_first() {
    let first = "Line 2 was left out: its date is missing or impossible.".into();
    assert_eq!(refusal(dated("soon", "1970-01-01")), ReadError::NoUsableRows { first });
    assert_eq!(refusal("[]"), ReadError::NoRows);
    assert_eq!(refusal("dateTime,character,itemID,offspec,id\n"), ReadError::NoRows);
}
