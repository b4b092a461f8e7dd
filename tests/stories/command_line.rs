//! The forms that scripts rely on.

use crate::support::{Cli, raid::*, sample_path};
use serde_json::json;

fn after_night_one() -> Cli {
    let cli = Cli::new().now("2026-08-28T12:00:00Z");
    cli.run(&["import", &sample_path("Gargul.after-night1.lua")]).ok();
    cli.run(&["close", "2026-08-27"]).ok();
    cli
}

#[test]
fn the_demo_plays_four_nights_and_a_raid_week_and_leaves_the_real_database_alone() {
    let cli = Cli::new();
    let mut demo = cli.run(&["demo"]);
    // The raid's id depends on the second in which it was announced.
    let id = demo.stdout.split_once("--raid ").unwrap().1.split(' ').next().unwrap();
    demo.stdout = demo.stdout.replace(id, "<id>");
    demo.assert_snapshot("demo");
    assert!(cli.json(&["log"]).is_empty());
}

#[test]
fn a_raid_night_can_be_run_and_read_in_a_terminal() {
    let cli = Cli::new().now("2026-09-08T05:00:00Z");
    cli.write("sheet.txt", Sheet::new("s1").reserve("Ann", &[TSUNAMI, BELT]).reserve("Bob", &[BELT]).string());
    cli.write("Gargul.lua", Save::new("s1").award(BELT, "Bob").award(NETHERBANE, "Ann").text());
    cli.run(&["setup", "--timezone", "America/New_York"]).assert_snapshot("setup");
    cli.run(&["import", "sheet.txt", "Gargul.lua"]).assert_snapshot("import");
    cli.run(&["close"]).assert_snapshot("close");
    // Some hours later, so that the time since the upload does not hang on how long the commands took.
    for command in ["digest", "pb", "slots", "loot", "log", "rules"] {
        cli.now("2026-09-08T08:00:00Z").run(&[command]).assert_snapshot(command);
    }
}

#[test]
fn json_rows_have_their_promised_fields() {
    let cli = after_night_one();
    let has = |query: &[&str], wanted: serde_json::Value| {
        let rows = cli.json(query);
        assert!(
            rows.iter().any(|row| wanted
                .as_object()
                .unwrap()
                .iter()
                .all(|(field, value)| row.get(field) == Some(value))),
            "{wanted} in {rows:?}"
        );
    };
    has(&["pb"], json!({ "player": "Isquith", "item_id": 30627, "item": "Tsunami Talisman", "bonus": 10 }));
    has(
        &["slots"],
        json!({ "player": "Ødrun", "slot": "hands", "item_id": 30239, "item": "Gloves of the Vanquished Champion" }),
    );
    has(
        &["loot"],
        json!({
            "id": "22051741436464819600", "at": "2026-08-28T00:27:37Z", "night": "2026-08-27", "player": null, "item_id": 30058,
            "item": "Mallet of the Tides", "kind": "de", "raid": "Serpentshrine Cavern", "boss": "The Lurker Below",
        }),
    );
    has(
        &["digest", "2026-08-27"],
        json!({ "player": "Isquith", "item_id": 30627, "cause": "earned", "before": 0, "after": 10 }),
    );
}

#[test]
fn warnings_go_to_standard_error_and_leave_the_json_clean() {
    let output = after_night_one().run(&["--json", "pb"]).ok();
    assert!(output.stdout.starts_with('[') && output.stderr.contains("dated in UTC"));
}

#[test]
fn a_refusal_exits_with_one_and_wrong_usage_with_two() {
    let cli = after_night_one();
    for (words, status, message) in [
        (&["close", "2026-13-45"][..], 1, "can't read"),
        (&["setup", "--timezone", "Mars/Olympus"], 1, "time zone"),
        (&["pb", "--team", "Nobody"], 1, "Did you mean Main?"),
        (&["import"], 2, "required"),
        (&["dance"], 2, "unrecognized"),
        (&["close", "--later"], 2, "unexpected"),
    ] {
        let output = cli.run(words);
        assert_eq!((output.status, output.stdout.as_str()), (Some(status), ""), "{words:?}");
        assert!(output.stderr.contains(message), "{}", output.stderr);
    }
    assert!(cli.database("mysql://x").run(&["pb"]).refused().stderr.contains("sqlite://PATH"));
}

#[test]
fn a_sweeping_change_is_only_previewed_without_yes() {
    let cli = after_night_one();
    cli.now("2026-08-28T15:00:00Z").run(&["undo"]).assert_snapshot("undo_preview");
    assert_eq!(cli.json(&["pb"]).len(), 44);
    cli.run(&["undo", "--yes"]).ok();
    assert!(cli.json(&["pb"]).is_empty());
}

#[test]
fn a_doubt_stays_open_with_the_command_that_settles_it() {
    let cli = after_night_one().now("2026-09-08T05:00:00Z");
    let reply = cli.run(&["import", &cli.write("pug.lua", Save::new("pug").award(BELT, "Xan").text())]).ok().stdout;
    let offer = reply.lines().find(|line| line.contains("# Count")).unwrap();
    let words: Vec<&str> = offer.split('#').next().unwrap().split_whitespace().skip(1).collect();
    assert_eq!((cli.json(&["loot"]).len(), cli.json(&["review"]).len()), (19, 1));
    cli.run(&words).ok();
    assert_eq!((cli.json(&["loot"]).len(), &cli.json(&["review"])[0]["kind"]), (20, &"no_sheet".into()));
}

#[test]
fn settings_are_read_from_a_dot_env_file() {
    let cli = Cli::new();
    cli.write(".env", "DISCORD_TOKEN=abc\r\nDISCORD_API_URL=nonsense\r\n");
    assert!(cli.run(&["run"]).refused().stderr.contains("DISCORD_API_URL must be an origin"));
}
