//! The workbook as an xlsx file, read back as a viewer that does not calculate would show it.

use crate::support::{App, Cli, optional, raid::*, sample_path};
use calamine::{Reader, Xlsx};
use std::io::{Cursor, Write, read_to_string};

fn titles(bytes: &[u8]) -> Vec<String> {
    Xlsx::new(Cursor::new(bytes)).unwrap().sheet_names()
}

/// The rows that show anything, as `Ann | Tsunami Talisman | 10`.
fn rows(bytes: &[u8], tab: &str) -> Vec<String> {
    let range = Xlsx::new(Cursor::new(bytes)).unwrap().worksheet_range(tab).unwrap();
    let shown = |row: &[calamine::Data]| {
        row.iter().map(ToString::to_string).filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" | ")
    };
    range.rows().map(shown).filter(|row| !row.is_empty()).collect()
}

fn saved(cli: &Cli) -> Vec<u8> {
    let path = cli.write("Raidbook.xlsx", "");
    cli.run(&["spreadsheet", "--output", &path]).ok();
    std::fs::read(path).unwrap()
}

fn four_nights() -> Cli {
    let cli = Cli::new().now("2026-09-09T16:00:00Z");
    cli.run(&["setup", "--timezone", "America/New_York"]).ok();
    for (save, night) in
        [(".after-night1", "08-27"), (".after-night2", "08-31"), (".after-night3", "09-03"), ("", "09-07")]
    {
        cli.run(&["import", &sample_path(&format!("Gargul{save}.lua"))]).ok();
        cli.run(&["close", &format!("2026-{night}")]).ok();
    }
    cli
}

#[test]
fn the_tabs_agree_with_the_commands_and_the_lookups_hold_their_first_answer() {
    let cli = four_nights();
    let file = saved(&cli);
    assert_eq!(
        titles(&file)[4..],
        ["PB", "Phase loot", "Locked slots", "Attendance", "Serpentshrine Cavern", "Tempest Keep", "Raidbook lookups"]
    );
    for (tab, command) in [("PB", "pb"), ("Phase loot", "loot"), ("Locked slots", "slots")] {
        let (rows, wanted) = (rows(&file, tab), cli.json(&[command]));
        assert_eq!(
            (rows[0].as_str(), rows.len() - 2),
            ("TBC phase 2 · Includes loot up to Mon 7 Sep 2026", wanted.len())
        );
        for row in wanted {
            let player = row["player"].as_str().unwrap_or("(disenchanted)");
            let item = row.get("bonus").map_or(String::new(), |bonus| format!(" | {bonus} | "));
            let item = format!("{}{item}", row["item"].as_str().unwrap());
            assert!(rows.iter().any(|shown| shown.starts_with(player) && shown.contains(&item)), "{tab}: {row}");
        }
    }
    cli.run(&["close", "2026-09-03", "--absent", "Fenwyrd", "--bench", "Gorrim"]).ok();
    let attendance = rows(&saved(&cli), "Attendance");
    assert_eq!(attendance.len() - 2, cli.json(&["attendance"]).len());
    for row in [
        "Player | Percent | Present | Late | Bench | Absent | Alts | 2026-09-07 | 2026-09-03 | 2026-08-31 | 2026-08-27",
        "Gorrim | 100 | 3 | 0 | 1 | 0 | Present | Bench | Present | Present",
        "Fenwyrd | 75 | 3 | 0 | 0 | 1 | Present | Absent | Present | Present",
    ] {
        assert!(attendance.contains(&row.to_owned()), "{attendance:?}");
    }
    let loot = cli.json(&["loot"]);
    for boss in cli.json(&["kills", "show"]) {
        let drops = loot.iter().filter(|award| award["boss"] == boss["boss"] && award["repeat"] == false).count();
        let wanted = format!("{} | {} | {drops}", boss["boss"].as_str().unwrap(), boss["kills"]);
        assert!(rows(&file, boss["raid"].as_str().unwrap()).contains(&wanted), "{wanted}");
    }
    let aldwyck: Vec<String> = rows(&file, "PB").into_iter().filter(|row| row.starts_with("Aldwyck")).collect();
    assert_eq!((aldwyck.len(), &rows(&file, "PB lookup")[3..]), (4, &aldwyck[..]));
    let slots = rows(&file, "Slot lookup");
    for row in ["Aldwyck | Head | open", "Aldwyck | Off hand | LOCKED | Twinblade of the Phoenix"] {
        assert!(slots.contains(&row.to_owned()), "{slots:?}");
    }
}

#[test]
fn the_loot_tab_tells_of_a_trade() {
    let cli = four_nights();
    let loot = cli.json(&["loot", "--player", "Aldwyck"]);
    let award = loot.last().unwrap()["id"].as_str().unwrap();
    assert!(cli.run(&["award", "reassign", award, "Isquith"]).refused().stdout.contains("Isquith --trade both --yes"));
    cli.run(&["award", "reassign", award, "Isquith", "--trade", "both", "--reason", "=1+1", "--yes"]).ok();
    let rows = rows(&saved(&cli), "Phase loot");
    let note = " | traded from Aldwyck (both bonuses reset): “=1+1”";
    assert!(rows.iter().any(|row| row.starts_with("Isquith") && row.ends_with(note)), "{rows:?}");
}

#[test]
fn a_workbook_opens_another_ledger_to_the_point() {
    let (old, new) = (four_nights(), Cli::new());
    new.stdin(saved(&old)).run(&["import", "-", "--yes"]).ok();
    assert_eq!(new.json(&["pb"]), old.json(&["pb"]));
}

#[test]
fn any_raider_can_download_it_and_it_shows_no_hidden_reserve() {
    let app = App::set_up();
    let empty = app.raider("Ann").run("/spreadsheet get").assert_private().files().remove(0);
    assert_eq!((empty.name.as_str(), rows(&empty.bytes, "Raid lookup")[3].as_str()), ("Raidbook.xlsx", "None"));
    app.officer().upload(Sheet::new("s1").reserve("Ann", &[TSUNAMI]).with("hidden", true).file());
    let file = app.officer().run("/spreadsheet get share:true").files().remove(0);
    assert!(rows(&file.bytes, "Serpentshrine Cavern").contains(&"Tsunami Talisman | 0".to_owned()));
    assert_eq!(rows(&file.bytes, "PB").len(), 2);
}

/// Each has a bonus on one item: the first 1, the second 2, and so on.
fn with_players(names: &[&str]) -> Cli {
    let cli = Cli::new();
    let rows: String = (1..).zip(names).map(|(points, name)| format!("{name},30627,{points}\n")).collect();
    cli.stdin(format!("Player,Item,Bonus\n{rows}")).run(&["import", "-", "--yes"]).ok();
    cli
}

#[test]
fn a_players_text_stays_text() {
    for name in ["#N/A", "=1+1", "1e5", "Infinity"] {
        let mut workbook = Xlsx::new(Cursor::new(saved(&with_players(&[name])))).unwrap();
        for (tab, at) in [("PB", (2, 0)), ("PB lookup", (1, 1)), ("PB lookup", (3, 0)), ("Raidbook lookups", (0, 0))] {
            let cell = workbook.worksheet_range(tab).unwrap()[at].clone();
            assert!(
                matches!(&cell, calamine::Data::String(text) if text.trim().eq_ignore_ascii_case(name)),
                "{cell:?}"
            );
            assert!(workbook.worksheet_formula(tab).unwrap().used_cells().all(|(.., formula)| !formula.contains(name)));
        }
    }
}

/// The workbook with each lookup's pick typed over and no stored result, as LibreOffice works it out.
fn recalculated(office: &str, file: &[u8], picks: [&str; 4]) -> Vec<u8> {
    let mut saved = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    let mut changed = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..saved.len() {
        let entry = saved.by_index(index).unwrap();
        let name = entry.name().unwrap().into_owned();
        let mut xml = read_to_string(entry).unwrap();
        if let Some((_, pick)) = (1..).zip(picks).find(|(tab, _)| name == format!("xl/worksheets/sheet{tab}.xml")) {
            let (before, rest) = xml.split_once("<c r=\"B2\"").unwrap();
            let after = rest.split_once("</c>").unwrap().1;
            let picked = format!("{before}<c r=\"B2\" t=\"inlineStr\"><is><t>{pick}</t></is></c>{after}");
            let pieces = picked.split_inclusive("</f>");
            xml = pieces
                .map(|piece| if piece.starts_with("<v>") { piece.split_once("</v>").unwrap().1 } else { piece })
                .collect();
        }
        changed.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        changed.write_all(xml.as_bytes()).unwrap();
    }
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join("picked.xlsx"), changed.finish().unwrap().into_inner()).unwrap();
    let profile = format!("-env:UserInstallation=file://{}", folder.path().join("profile").display());
    let arguments = [&profile, "--headless", "--convert-to", "xlsx", "--outdir", "out", "picked.xlsx"];
    assert!(std::process::Command::new(office).args(arguments).current_dir(&folder).output().unwrap().status.success());
    std::fs::read(folder.path().join("out/picked.xlsx")).unwrap()
}

#[test]
fn libreoffice_answers_another_pick() {
    let Some(office) = optional::variable("RAIDBOOK_TEST_SOFFICE", "the workbook's lookups in LibreOffice") else {
        return;
    };
    let file = saved(&four_nights());
    let picked = recalculated(&office, &file, ["Tsunami Talisman", "ødrun", "Trinket", "Lady Vashj"]);
    for (lookup, table, pick) in [("PB lookup", "PB", "Tsunami Talisman"), ("Loot lookup", "Phase loot", "Ødrun")] {
        let (mut shown, mut wanted) = (rows(&picked, lookup).split_off(3), rows(&file, table));
        wanted.retain(|row| row.contains(pick));
        shown.sort();
        wanted.sort();
        assert!(shown == wanted && shown.len() > 1, "{shown:?}");
    }
    for (lookup, answers, part) in [("Slot lookup", 25, " | Trinket | "), ("Raid lookup", 10, "Lady Vashj | ")] {
        let shown = rows(&picked, lookup).split_off(3);
        assert!(shown.len() >= answers && shown.iter().all(|row| row.contains(part)), "{shown:?}");
    }
    let odd = recalculated(
        &office,
        &saved(&with_players(&["=1+1", "*", "Eloise", "Eloìse"])),
        ["*", "Eloise", "Eloìse", "Nobody"],
    );
    assert_eq!(rows(&odd, "PB lookup")[3..], ["* | Tsunami Talisman | 2 | Serpentshrine Cavern | 30627"]);
    assert_eq!(
        [3, 18].map(|row| rows(&odd, "Slot lookup")[row].clone()),
        ["Eloìse | Head | open", "Eloìse | Relic | open"]
    );
    assert_eq!([&rows(&odd, "Loot lookup")[3..], &rows(&odd, "Raid lookup")[3..]], [["None"], ["Pick again"]]);
}
