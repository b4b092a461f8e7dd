//! The figures that the sample files, and players' real files, are known to give.

use crate::support::{Cli, optional, sample_path};
use serde_json::Value;
use std::collections::BTreeSet;

const SAVES: [&str; 4] =
    ["Gargul.after-night1.lua", "Gargul.after-night2.lua", "Gargul.after-night3.lua", "Gargul.lua"];
const NIGHTS: [&str; 4] = ["2026-08-27", "2026-08-31", "2026-09-03", "2026-09-07"];

fn in_new_york() -> Cli {
    let cli = Cli::new().now("2026-09-09T00:00:00Z");
    cli.run(&["setup", "--timezone", "America/New_York"]).ok();
    cli
}

fn import(cli: &Cli, samples: &[&str]) -> String {
    let paths: Vec<String> = samples.iter().map(|name| sample_path(name)).collect();
    cli.run(&[&["import"], &paths.iter().map(String::as_str).collect::<Vec<_>>()[..]].concat()).ok().stdout
}

fn close_all(cli: &Cli) {
    for night in NIGHTS {
        cli.run(&["close", night]).ok();
    }
}

#[track_caller]
fn assert_bonuses(cli: &Cli, expected_csv: &str) {
    let expected: BTreeSet<Vec<String>> =
        csv::Reader::from_path(expected_csv).unwrap().deserialize().map(Result::unwrap).collect();
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let rows = cli.json(&["pb"]);
    let found: BTreeSet<Vec<String>> =
        rows.iter().map(|row| ["player", "item_id", "item", "bonus"].map(|field| text(&row[field])).into()).collect();
    assert_eq!((rows.len(), &found), (expected.len(), &expected));
}

fn kinds(cli: &Cli) -> [usize; 4] {
    let loot = cli.json(&["loot"]);
    ["sr", "ms", "os", "de"].map(|kind| loot.iter().filter(|row| row["kind"] == kind).count())
}

#[test]
fn the_four_saves_give_the_same_figures_in_every_order() {
    let orders = (0..256).map(|code| [0, 2, 4, 6].map(|shift| SAVES[code >> shift & 3]));
    let orders: Vec<_> = orders.filter(|order| BTreeSet::from(*order).len() == 4).collect();
    assert_eq!(orders.len(), 24);
    let mut ledgers = Vec::new();
    for order in orders {
        let cli = in_new_york();
        for save in order {
            import(&cli, &[save]);
        }
        close_all(&cli);
        assert_bonuses(&cli, &sample_path("expected-bonuses.csv"));
        ledgers.push((cli.json(&["loot"]), cli.json(&["slots"])));
    }
    ledgers.dedup();
    assert_eq!(ledgers.iter().map(|(loot, slots)| (loot.len(), slots.len())).collect::<Vec<_>>(), [(65, 48)]);
}

#[test]
fn each_save_holds_the_kinds_that_it_is_said_to() {
    // Gargul's flags, as the samples' README counts them, agree with the sheets on these files.
    for (save, counts) in SAVES.into_iter().zip([[5, 8, 5, 1], [12, 11, 7, 3], [20, 18, 8, 6], [25, 23, 9, 8]]) {
        let cli = in_new_york();
        import(&cli, &[save]);
        assert_eq!(kinds(&cli), counts, "{save}");
    }
}

#[test]
fn every_award_has_its_night_and_boss() {
    let cli = in_new_york();
    import(&cli, &SAVES);
    let events: Vec<Vec<String>> = csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .from_path(sample_path("events.tsv"))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect();
    for row in cli.json(&["loot"]) {
        let event = events.iter().find(|event| row["id"] == event[3]).unwrap();
        assert_eq!(
            (row["night"].as_str(), row["boss"].as_str()),
            (Some(NIGHTS[event[0].parse::<usize>().unwrap() - 1]), Some(event[4].as_str())),
            "{row}"
        );
    }
}

#[test]
fn either_export_with_the_four_sheets_gives_the_same_bonuses() {
    let sheets = ["softres-night1-ssc.txt", "softres-night2-tk.txt", "softres-night3-ssc.txt", "softres-night4-tk.txt"];
    for export in ["export.json", "export-tmb.csv"] {
        let cli = in_new_york();
        assert!(import(&cli, &[export]).contains("No bonus can be earned yet"));
        import(&cli, &sheets);
        close_all(&cli);
        assert_bonuses(&cli, &sample_path("expected-bonuses.csv"));
        assert!(import(&cli, &["Gargul.lua"]).contains("Awards: 0 new, 65 known"), "{export}");
        assert_eq!(kinds(&cli), [25, 23, 9, 8]);
    }
}

/// Players' own files cannot be kept in the project, so these run only where a folder is named.
#[test]
fn real_files_give_their_known_figures() {
    let Some(folder) = optional::variable("RAIDBOOK_TEST_REAL_FILES", "the story of players' real files") else {
        return;
    };
    let cli = Cli::new();
    cli.run(&["import", &format!("{folder}/Gargul-2026-zulgurub.lua")]).ok();
    cli.run(&["close", "2026-01-05"]).ok();
    assert_bonuses(&cli, &format!("{folder}/expected-bonuses-zulgurub.csv"));
    let loot = cli.json(&["loot"]);
    assert_eq!((loot.len(), kinds(&cli)[2], loot.iter().filter(|row| row["repeat"] == true).count()), (30, 3, 5));

    let cli = Cli::new();
    cli.run(&["import", &format!("{folder}/Gargul-2022-tbc.lua")]).ok();
    let loot = cli.json(&["loot"]);
    assert_eq!((loot.len(), &kinds(&cli)[2..]), (387, &[108, 15][..]));
    assert!(loot.iter().all(|row| row["boss"].is_string()), "every item is in the catalog");
}
