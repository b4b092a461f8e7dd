//! What guilds bring with them: their own tables, other tools' values, and their own names for items.

use crate::support::{App, Cli, File, cases::*};

/// The morning of the cases' raid, which is on Thursday 5 November.
const BEFORE_THE_RAID: &str = "2026-11-05T10:00:00Z";
const AFTER_THE_RAID: &str = "2026-11-06T10:00:00Z";

#[test]
fn a_hard_reserve_is_shown_and_a_soft_reserve_on_it_is_flagged() {
    let cli = Cli::new().now(BEFORE_THE_RAID);
    let reply = output(&cli, &["import", &case("hard-reserve-hidden/sheet.txt")]);
    assert_has(&reply, &["Hard reserves of sheet Qx7Lm2Pa\n  Serpent-Coil Braid for Rook"]);
    assert_has(&output(&cli, &["sheet", "check"]), &["cannot be won\n  Orrin: Serpent-Coil Braid, kept for Rook"]);
    assert_eq!(cli.json(&["sheet", "check"]).len(), 1);
    assert_has(&output(&cli, &["pb", "item", "30720"]), &["Hard-reserved for Rook."]);
}

#[test]
fn a_sheet_with_another_limit_gets_one_line_and_the_command_that_sets_it() {
    let cli = Cli::new().now(BEFORE_THE_RAID);
    let reply = output(&cli, &["import", &case("limit-flags-everyone/sheet.txt")]);
    assert_has(
        &reply,
        &["found 1 thing", "Everyone has 1 reserve, and the limit here is 2.", "raidbook rules limit 1 "],
    );
    output(&cli, &["rules", "limit", "1"]);
    assert!(cli.json(&["sheet", "check"]).is_empty());
}

#[test]
fn a_name_from_an_uploaded_link_finds_its_item() {
    let cli = Cli::new().now(AFTER_THE_RAID);
    output(&cli, &["import", &case("localised-item-names/Gargul.lua")]);
    assert_has(
        &open_balances(&cli, "localised-item-names/balances.csv"),
        &["“Talisman des Tsunamis” is Tsunami Talisman."],
    );
    assert_eq!(bonuses(&cli), ["Pell 30627 30"]);
    assert_eq!(cli.json(&["pb", "item", "Talisman des Tsunamis"])[0]["item_id"], 30627);
}

#[test]
fn autocomplete_knows_nicknames_and_translations() {
    let app = App::set_up();
    for (typed, label) in
        [("dst", "Dragonspine Trophy"), ("Drachenwirbeltr", "Dragonspine Trophy · Drachenwirbeltrophäe")]
    {
        assert_eq!(app.officer().suggest(&format!("/pb item item:{typed}"))[0], (label.to_owned(), "28830".to_owned()));
    }
}

#[test]
fn loot_reserves_roll_bonus_can_be_opened_and_a_member_without_reserves_is_no_fault() {
    let cli = Cli::new().now(BEFORE_THE_RAID);
    let reply = output(&cli, &["import", &case("lootreserve-rollbonus-dropped/reserves.csv"), "--night", "2026-11-05"]);
    assert!(!reply.contains("left out"), "{reply}");
    let (_, offered) = reply.split_once("raidbook bonus opening ").expect(&reply);
    assert!(bonuses(&cli).is_empty());
    output(&cli, &["bonus", "opening", offered.split(' ').next().unwrap(), "--yes"]);
    assert_eq!(bonuses(&cli), ["Orrin 30627 30", "Pell 30107 10"]);
}

#[test]
fn every_doubtful_line_comes_in_one_reply_with_matches_from_the_tables_own_game() {
    let cli = Cli::new().now(AFTER_THE_RAID);
    let reply =
        cli.run(&["import", &case("one-bad-line-at-a-time/balances.csv"), "--night", "2026-11-01"]).refused().stderr;
    let lines: Vec<&str> = reply.lines().map(str::trim).filter(|line| line.starts_with("Line")).collect();
    assert_eq!(lines.len(), 3, "{reply}");
    assert_has(lines[0], &["Line 3: “T5 helm” could be Helm of the Vanquished Champion", "Defender", "Hero"]);
    assert_has(lines[1], &["Line 4:", "Did you mean Belt of One-Hundred Deaths"]);
    assert_has(lines[2], &["Line 5:", "Did you mean Lightfathom Scepter"]);

    let table = std::fs::read_to_string(case("one-bad-line-at-a-time/balances.csv")).unwrap();
    let corrected = table.replace("T5 helm", "30244").replace("100", "One-Hundred").replace("Septer", "Scepter");
    assert_has(&output(&cli.stdin(corrected), &["import", "-", "--yes"]), &["“DST” is Dragonspine Trophy."]);
    assert_eq!(bonuses(&cli), ["Orrin 28830 30", "Pell 30244 10", "Rook 30106 20", "Sedge 30108 40", "Tansy 30627 10"]);
}

#[test]
fn a_long_list_of_doubtful_lines_has_pages() {
    let app = App::set_up();
    let rows: String = (1..=45).map(|row| format!("Ann,30627,{row}\n")).collect();
    let reply = app.officer().upload(File::new("bonuses.csv", format!("Player,Item,Bonus\n{rows}Bob,30627,lots\n")));
    reply.assert_has("Line 3: Ann is listed with both 1 and 2").press("Next").assert_has("Line 47 was left out");
}

#[test]
fn of_two_values_on_a_double_reserve_the_higher_is_opened() {
    let cli = Cli::new().now(BEFORE_THE_RAID);
    let reply = output(&cli, &["import", &case("raidres-unequal-double/sheet.txt"), "--night", "2026-11-05"]);
    assert_has(&reply, &["SR+ values or bonus rolls, on 2 reserves", "raidbook bonus opening AB12CD"]);
    let opened = output(&cli, &["bonus", "opening", "AB12CD", "--yes"]);
    assert_has(&opened, &["Pell has both 20 and 40 on Cauterizing Band, so the higher one counts."]);
    assert_eq!(bonuses(&cli), ["Orrin 17063 30", "Pell 19140 40"]);
    let again = output(&cli, &["import", &case("raidres-unequal-double/sheet.txt")]);
    assert!(again.contains("They match the bonuses that I have.") && !again.contains("bonus opening"), "{again}");
}

#[test]
fn a_button_brings_in_a_sheets_own_values() {
    let app = App::set_up();
    let reply = app.officer().run_with("/upload night:tonight", [attachment("raidres-unequal-double/sheet.txt")]);
    reply.press("Bring in the SR+ values").assert_has("Nothing has changed yet").press("Yes, do it");
    assert_eq!(bonuses(&app.cli()), ["Orrin 17063 30", "Pell 19140 40"]);
}

#[test]
fn each_random_suffix_keeps_its_name() {
    let cli = Cli::new().now(AFTER_THE_RAID);
    output(&cli, &["import", &case("random-suffix-name/export.json")]);
    output(&cli, &["close", "2026-11-05", "--yes"]);
    for command in [&["loot"][..], &["digest"], &["night", "audit", "2026-11-05"]] {
        assert_has(
            &output(&cli, command),
            &["Plain Longbow of the Bear → Pell", "Plain Longbow of the Monkey → Quill"],
        );
    }
    for command in [&["loot"][..], &["night", "audit", "2026-11-05"]] {
        let names: Vec<_> = cli.json(command).iter().map(|row| row["item"].clone()).collect();
        assert_eq!(names, ["Plain Longbow of the Bear", "Plain Longbow of the Monkey"]);
    }
}

#[test]
fn a_known_export_that_cannot_be_read_is_called_by_its_name() {
    for (file, name) in
        [("custom.txt", "Gargul's custom export"), ("tmb-site.csv", "the That's My BIS site's own export")]
    {
        let reply = Cli::new().run(&["import", &case(&format!("refusal-names-wrong-thing/{file}"))]).refused().stderr;
        assert_has(&reply, &[name, "Upload Gargul.lua instead, or choose the JSON format"]);
        assert!(!reply.contains("Player, Item and Bonus"), "{reply}");
    }
}

#[test]
fn softres_bonus_rolls_are_named_and_open_on_each_of_their_players_reserves() {
    let cli = Cli::new().now(BEFORE_THE_RAID);
    let reply = output(&cli, &["import", &case("softres-bonusrolls-dropped/sheet.txt")]);
    assert_has(&reply, &["bonus rolls, on 2 reserves. They do not count until", "raidbook bonus opening Qx7Lm2Pa"]);
    output(&cli, &["bonus", "opening", "Qx7Lm2Pa", "--yes"]);
    assert_eq!(bonuses(&cli), ["Orrin 30110 30", "Orrin 30627 30"]);
    let string = cli.json(&["sheet", "string"])[0]["string"].as_str().unwrap().to_owned();
    let sheet = raidbook_core::read::read(string.as_bytes()).unwrap().loot_files.remove(0).sheet.unwrap();
    assert_eq!(sheet.reservers[0].note, "PB +30");
}

#[test]
fn the_usual_headings_of_an_sr_plus_table_open_balances() {
    for file in ["a.csv", "b.csv", "c.csv"] {
        let cli = Cli::new().now(AFTER_THE_RAID);
        open_balances(&cli, &format!("sr-plus-header/{file}"));
        assert_eq!(bonuses(&cli), ["Orrin 30627 30"], "{file}");
    }
}

#[test]
fn a_table_from_russian_excel_keeps_its_names() {
    let cli = Cli::new().now(AFTER_THE_RAID);
    open_balances(&cli, "windows-1251-names/balances.csv");
    assert_eq!(bonuses(&cli), ["Ежевика 30627 30", "Мойра 30099 10"]);
}
