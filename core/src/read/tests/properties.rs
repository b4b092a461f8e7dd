use super::*;
use crate::read::looks_like_data;
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

const FILES: [&str; 7] = [SAVE, EXPORT, THATS_MY_BIS, SHEET_STRING, SHEET_JSON, SOFTRES_CSV, RAIDRES_CSV];

#[test]
fn every_truncation_of_a_save_is_refused() {
    let save = SAVE.trim_end().as_bytes();
    let opening = SAVE.find('{').unwrap();
    for length in 0..save.len() {
        let error = refusal(&save[..length]);
        assert!(length < opening || error == ReadError::SaveCutOff, "{length}: {error:?}");
    }
}

#[test]
fn the_games_layouts_all_read_alike() {
    let tabbed = SAVE.replace("\r\n", "\n\t").replace("},\n", "}, -- [1]\n");
    assert_eq!(loot_file(tabbed), loot_file(SAVE));
}

fn in_windows_1252(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1252.encode(text).0.into_owned()
}

fn encodings(text: &str) -> [Vec<u8>; 5] {
    let marked = format!("\u{feff}{text}");
    [
        text.into(),
        in_windows_1252(text),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
    ]
}

#[test]
fn encoding_never_changes_what_a_file_says() {
    for file in FILES {
        // The game writes a save in UTF-8, so only a byte-order mark makes it anything else.
        for bytes in encodings(file).into_iter().filter(|bytes| file != SAVE || *bytes != *in_windows_1252(SAVE)) {
            assert_eq!(loot_file(bytes), loot_file(file));
        }
    }
}

#[test]
fn a_name_that_a_wrong_encoding_destroyed_is_reported_and_makes_no_player() {
    let read = loot_file(in_windows_1252(SAVE));
    assert!(read.skipped_rows.iter().any(|row| row.contains("names no winner")), "{:?}", read.skipped_rows);
    let mut winners = read.awards.iter().filter_map(|(award, _)| award.winner.as_ref());
    assert!(winners.all(|winner| winner.as_str().is_ascii()));
}

/// The same table with its rows and columns turned round, as a spreadsheet might save it.
fn resaved(table: &str, delimiter: u8, quote_all: bool, turn: usize) -> String {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(table.as_bytes());
    let mut rows: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
    rows[0].iter_mut().for_each(|cell| *cell = cell.to_uppercase());
    let count = rows.len() - 1;
    rows[1..].rotate_left(turn % count);
    let style = if quote_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).quote_style(style).from_writer(Vec::new());
    for mut row in rows {
        let width = row.len();
        row.rotate_left(turn % width);
        writer.write_record(&row).unwrap();
        writer.write_record(vec![""; width]).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn how_a_spreadsheet_saves_a_table_never_changes_what_it_says(
        table in select(&[SOFTRES_CSV, RAIDRES_CSV, THATS_MY_BIS][..]),
        delimiter in select(&b",;\t"[..]),
        quote_all: bool,
        turn in 0..20usize,
        title in select(&["", "sep=;\n", "\n\n", "[Guild] \"Tuesday, week 3\n,,,\n"][..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        encoding in 0..5usize,
    ) {
        let text = format!("{title}{}", resaved(table, delimiter, quote_all, turn)).replace('\n', line_end);
        prop_assert_eq!(loot_file(&encodings(&text)[encoding]), loot_file(table));
    }

    #[test]
    fn no_damage_to_a_file_causes_a_panic(
        file in select(&FILES[..]),
        zip: bool,
        edits in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), select(&b"\"\n,:{}[]0-"[..])]), 0..6),
        cut: Option<Index>,
    ) {
        let mut bytes = if zip { zipped(&[("file", file.as_bytes())]) } else { file.into() };
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        looks_like_data(&String::from_utf8_lossy(&bytes));
        if let Ok(contents) = read(&bytes) {
            prop_assert!(!contents.loot_files.is_empty());
        }
    }

    #[test]
    fn no_cell_causes_a_panic(cells in prop::collection::vec("[-0-9:/.,eE+ aupmgé３\"]{0,24}", 5)) {
        for header in ["dateTime;character;itemID;offspec;id", "Date;Item;ItemId;Name;Plus", ""] {
            let _ = read(format!("{header}\n{}", cells.join(";")).as_bytes());
        }
    }
}
