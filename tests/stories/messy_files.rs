//! Files as real raids leave them. Each gives the right bonuses, or a question whose answer does.

use crate::support::{Cli, cases::*};

const AFTER_THE_RAID: &str = "2026-11-06T01:00:00Z";

/// Imports each file of a case by itself, and returns the last reply.
#[track_caller]
fn import(cli: &Cli, folder: &str, files: &[&str]) -> String {
    let replies: Vec<String> =
        files.iter().map(|file| output(cli, &["import", &case(&format!("{folder}/{file}"))])).collect();
    replies.last().unwrap().clone()
}

#[track_caller]
fn raided(folder: &str, files: &[&str]) -> Cli {
    let cli = Cli::new().now(AFTER_THE_RAID);
    import(&cli, folder, files);
    cli
}

#[track_caller]
fn closed(folder: &str, files: &[&str]) -> Cli {
    let cli = raided(folder, files);
    output(&cli, &["close", "2026-11-05", "--yes"]);
    cli
}

/// Each as "30627 Orrin sr".
fn awards(cli: &Cli) -> Vec<String> {
    let line = |row: &serde_json::Value| {
        format!("{} {} {}", row["item_id"], row["player"].as_str().unwrap(), row["kind"].as_str().unwrap())
    };
    let mut lines: Vec<String> = cli.json(&["loot"]).iter().map(line).collect();
    lines.sort();
    lines
}

fn asked(cli: &Cli) -> Vec<String> {
    cli.json(&["review"]).iter().map(|row| row["kind"].as_str().unwrap().to_owned()).collect()
}

fn nights(cli: &Cli) -> Vec<String> {
    cli.json(&["nights"]).iter().map(|row| row["night"].as_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn answer(cli: &Cli, kind: &str, word: &str) {
    let rows = cli.json(&["review"]);
    let row = rows.iter().find(|row| row["kind"] == kind).unwrap_or_else(|| panic!("no {kind} in {rows:?}"));
    output(cli, &["answer", row["id"].as_str().unwrap(), word, "--yes"]);
    assert!(!asked(cli).contains(&kind.to_owned()));
}

#[test]
fn a_raid_that_runs_past_six_in_the_morning_is_one_night() {
    let cli = Cli::new().now("2026-11-08T16:00:00Z");
    output(&cli, &["setup", "--timezone", "America/Los_Angeles"]);
    import(&cli, "raid-across-six", &["Gargul.lua"]);
    assert_eq!((nights(&cli), asked(&cli).len()), (vec!["2026-11-06".to_owned()], 0));
    output(&cli, &["close", "2026-11-06", "--yes"]);
    assert!(bonuses(&cli).contains(&"Orrin 28453 10".to_owned()));
}

#[test]
fn time_zones_follow_the_rules_of_late_2026() {
    let cli = Cli::new().now("2026-12-01T20:00:00Z");
    assert_has(&output(&cli, &["setup", "--timezone", "America/Vancouver"]), &["It is 13:00"]);
    assert_has(&output(&cli, &["setup", "--timezone", "America/Edmonton"]), &["It is 14:00"]);
}

#[test]
fn an_award_dated_ten_years_ahead_is_asked_about_and_spoils_nothing_else() {
    let cli = raided("future-award", &["first.lua", "second.lua"]);
    assert_eq!(awards(&cli), ["30099 Rook sr", "30627 Rook ms"]);
    assert_has(&output(&cli, &["close", "latest"]), &["Closed Thu 5 Nov 2026", "It is dated Tue 1 Jan 2036"]);
    answer(&cli, "clock", "2026-11-05");
    assert_eq!((awards(&cli).len(), nights(&cli)), (3, vec!["2026-11-05".to_owned()]));
}

#[test]
fn a_save_whose_login_lies_ahead_does_not_outrank_the_next() {
    let cli = Cli::new().now(AFTER_THE_RAID);
    assert_has(&import(&cli, "future-login", &["first.lua"]), &["clock was ahead"]);
    import(&cli, "future-login", &["second.lua"]);
    assert_eq!(awards(&cli), ["30099 Rook sr", "30110 Pell sr", "30627 Orrin sr"]);
}

#[test]
fn a_loot_reserve_sheet_keeps_its_night_though_each_login_dates_it_anew() {
    let cli = Cli::new().now("2026-11-08T12:00:00Z");
    import(&cli, "lootreserve-sheet-redated", &["friday.lua", "saturday.lua"]);
    output(&cli, &["close", "2026-11-05", "--yes"]);
    assert_eq!(bonuses(&cli), ["Orrin 30099 10", "Pell 30110 10", "Pell 30627 10"]);
    assert_eq!((nights(&cli), asked(&cli).len()), (vec!["2026-11-05".to_owned()], 0));
}

#[test]
fn a_strangers_pug_with_two_guildmates_in_it_is_held_aside() {
    let cli = Cli::new().now("2026-11-09T01:00:00Z");
    assert_has(&import(&cli, "strangers-pug-posted", &["Gargul.lua"]), &["6 held aside", "was Sun 8 Nov your raid?"]);
    assert_eq!((nights(&cli), awards(&cli).len()), (vec!["2026-11-05".to_owned()], 1));
    answer(&cli, "whose_loot", "ours");
    assert_eq!(awards(&cli).len(), 7);
}

#[test]
fn an_edit_in_a_second_officers_save_is_put_to_the_officers() {
    let cli = Cli::new().now(AFTER_THE_RAID);
    assert_has(&import(&cli, "assistant-edit-ignored", &["looter.lua", "assistant.lua"]), &["Orrin or Pell?"]);
    answer(&cli, "winner", "pell");
    assert_eq!(awards(&cli), ["30099 Rook sr", "30627 Pell sr"]);
    import(&cli, "assistant-edit-ignored", &["looter.lua"]);
    assert_eq!((awards(&cli)[1].as_str(), asked(&cli).len()), ("30627 Pell sr", 0));
}

#[test]
fn a_corrected_export_is_never_just_known() {
    for (folder, files, winner) in [
        ("corrected-json-export-ignored", ["before.json", "after.json"], "Pell"),
        ("corrected-tmb-export-ignored", ["before.csv", "after.csv"], "Orrin"),
    ] {
        let cli = Cli::new().now("2026-11-05T23:00:00Z");
        import(&cli, folder, &files[..1]);
        let cli = cli.now("2026-11-06T10:00:00Z");
        assert_has(&import(&cli, folder, &files[1..]), &["1 in doubt", "Who got Tsunami Talisman", "Orrin", "Pell"]);
        answer(&cli, "winner", &winner.to_lowercase());
        assert_eq!(awards(&cli), [format!("30627 {winner} ms")]);
    }
}

#[test]
fn one_drop_that_was_awarded_twice_is_caught() {
    let cli = closed("re-award-counted-twice", &["sheet.txt", "export.json"]);
    assert_has(&output(&cli, &["night", "audit", "2026-11-05"]), &["Likely a duplicate", "one drop, awarded twice?"]);
    answer(&cli, "twice", "one-drop");
    assert!(bonuses(&cli).contains(&"Orrin 30627 10".to_owned()));
    assert_eq!(cli.json(&["slots"]).iter().map(|row| &row["player"]).collect::<Vec<_>>(), ["Pell"]);

    output(&cli, &["undo", "--yes"]);
    answer(&cli, "twice", "two-drops");
    assert_eq!(awards(&cli), ["30627 Orrin sr", "30627 Pell sr"]);
}

#[test]
fn the_heroic_copy_is_a_win_of_the_reserve() {
    let cli = closed("heroic-twin", &["Gargul.lua"]);
    assert_eq!(awards(&cli), ["50363 Orrin sr"]);
    assert_eq!(cli.json(&["loot"])[0]["reserve_item_id"], 50362);
    assert_eq!(bonuses(&cli), ["Orrin 50359 10", "Pell 50359 10", "Pell 50362 10"]);
    assert_has(&output(&cli, &["pb", "player", "Pell"]), &["it went to Orrin"]);
}

#[test]
fn a_sunmote_or_thunderforged_item_is_a_win_of_the_reserve() {
    let cli = Cli::new().now("2026-11-13T01:00:00Z");
    import(&cli, "linked-ids", &["sunwell.lua", "mists.lua"]);
    for night in ["2026-11-05", "2026-11-12"] {
        output(&cli, &["close", night, "--yes"]);
    }
    assert_eq!(awards(&cli), ["34180 Orrin sr", "95997 Pell sr"]);
    assert_eq!(bonuses(&cli), ["Orrin 34427 10", "Orrin 94512 10", "Pell 34381 10", "Pell 34427 10"]);
}

#[test]
fn a_misspelt_reserve_does_not_earn_beside_its_owners_win() {
    let cli = closed("sr-flag-name-mismatch", &["sheet.txt", "export.json"]);
    assert_eq!(awards(&cli), ["30627 Thornwick sr"]);
    let own: Vec<String> = bonuses(&cli).into_iter().filter(|line| line.starts_with("Thorn")).collect();
    assert_eq!(own, ["Thornwick 30110 10"]);
    assert_has(&output(&cli, &["review"]), &["I took Thornik to be Thornwick"]);
}

#[test]
fn a_first_name_on_a_sheet_finds_a_character_who_has_a_surname() {
    let cli = closed("forever-first-names", &["sheet.txt", "export.json"]);
    assert!(cli.json(&["loot"]).iter().map(|row| &row["kind"]).eq(["sr"; 3].iter()));
    assert_eq!(bonuses(&cli), ["Orrin Vale 17069 10", "Pell Underbough 17069 10", "Quill Farrow 17069 10"]);
}

#[test]
fn garguls_name_repair_gives_nothing_to_a_stranger() {
    let cli = raided("name-repair-steals", &["week1.txt"]);
    output(&cli, &["close", "2026-10-29"]);
    assert_has(&import(&cli, "name-repair-steals", &["Gargul.lua"]), &["Is Kohka Shkia?"]);
    output(&cli, &["close", "2026-11-05"]);
    let theirs = || bonuses(&cli).into_iter().filter(|line| line.contains('k') && !line.starts_with("Rook"));
    assert!(theirs().eq(["Kohka 30099 20", "Kohka 30627 20"]));
    answer(&cli, "name", "someone-else");
    assert!(theirs().eq(["Kohka 30099 20", "Kohka 30627 20"]));
}

#[test]
fn a_bonus_that_another_addon_put_into_a_roll_is_shown_once() {
    let cli = Cli::new().now(AFTER_THE_RAID);
    open_balances(&cli, "pitypoints-bonus-twice/balances.csv");
    import(&cli, "pitypoints-bonus-twice", &["Gargul.lua"]);
    assert_has(&output(&cli, &["loot"]), &["Orrin 95+20\n"]);
}

#[test]
fn a_win_with_the_lower_total_is_pointed_out_and_changes_only_on_an_answer() {
    let cli = Cli::new().now(AFTER_THE_RAID);
    open_balances(&cli, "wrong-winner/balances.csv");
    let said = ["Orrin had 70+60 = 130 against Pell's 75+30 = 105", "Reassign to Orrin", "Let it stand"];
    assert_has(&import(&cli, "wrong-winner", &["Gargul.lua"]), &said);
    assert_has(&output(&cli, &["review"]), &said);
    assert_eq!(awards(&cli), ["30627 Pell sr"]);
    answer(&cli, "roll", "stands");
    assert_eq!(bonuses(&cli), ["Orrin 30627 60"]);

    output(&cli, &["undo", "--yes"]);
    answer(&cli, "roll", "reassign");
    assert_eq!(bonuses(&cli), ["Pell 30627 30"]);
    assert_has(&output(&cli, &["loot"]), &["→ Orrin (SR), reassigned from Pell"]);
}
