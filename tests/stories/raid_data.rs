//! Sign-ups and picks in a server's export, and as a member's own data.

use crate::support::{App, Cli, on_each_database, raid_life::*, stored::*};
use flate2::read::GzDecoder;
use serde_json::{Value, json};

fn export(cli: &Cli, name: &str) -> String {
    let path = cli.write(name, "");
    std::fs::remove_file(&path).unwrap();
    cli.run(&["data", "export", "--output", &path]).ok();
    path
}

fn load(cli: &Cli, path: &str) -> String {
    cli.run(&["data", "load", path, "--yes"]).ok().stdout
}

/// Ann's id, as the stored raid has it.
fn anns_id(url: &str) -> String {
    let raid: Value = serde_json::from_str(&sql(url, "SELECT body FROM raids")[0]).unwrap();
    raid["sign_ups"][0]["member"].as_str().unwrap().to_owned()
}

fn sign_up_and_ask(app: &App) {
    for name in ["Ann", "Bob"] {
        app.raider(name).run(&format!("/reserve item:30627 character:{name}"));
        app.raider(name).run("/raid remind on:true");
    }
}

fn erase_ann(app: &App) {
    app.raider("Ann").run("/privacy").press("Erase").assert_has("raid sign-up").press("Erase it all");
}

#[test]
fn an_export_carries_picks_to_another_server_but_not_those_of_a_member_who_erased_since() {
    on_each_database(|url| {
        let (app, _) = bot_with_card(url, "weekly:true");
        sign_up_and_ask(&app);
        let file = export(&app.cli(), "server.json.gz");
        let other = app.guild("Other");
        other.admin().run("/setup digest channel:#loot");
        assert_says(&load(&other.cli(), &file), "1 announced raid");
        load(&other.cli(), &file);
        let card = other.channel("loot").wait_for(1).assert_has("2 coming, 2 have reserved").clone();
        other.raider("Ann").press(&card, "Reserve").assert_has("Ann is coming").assert_has("Tsunami Talisman");

        erase_ann(&app);
        app.admin().run("/data erase").assert_has("1 announced raid").press("Erase everything");
        assert_eq!(sql(url, "SELECT id FROM raids").len(), 1, "only the other server's is left");
        load(&app.cli(), &file);
        assert_eq!(app.cli().picks(), "Bob [30627]");
        assert_eq!(other.cli().picks(), "Ann [30627], Bob [30627]");
    });
}

#[test]
fn an_older_export_loses_no_later_pick_and_undoing_its_load_locks_the_raid_again() {
    let cli = announce(Cli::new(), "");
    let older = export(&cli, "older.json.gz");
    cli.does("reserve Cat 30627");
    cli.does("raid lock");
    load(&cli, &older);
    assert_eq!(cli.raid_states(), "2026-09-07 open");
    cli.does("data undo --yes");
    assert_eq!(cli.raid_states(), "2026-09-07 locked");
    assert_eq!(reserves_in(&cli.does("raid string")), "ann 30627, bob 30627, cat 30627");
}

#[test]
fn an_old_export_does_not_start_a_weekly_series_a_second_time() {
    let cli = announce(Cli::new(), "--weekly");
    let older = export(&cli, "older.json.gz");
    cli.now(NEXT_DAY).does("close 2026-09-07");
    let cli = cli.now("2026-09-30T12:00:00Z");
    cli.does("raid list");
    cli.does("raid move --when Tuesday");
    load(&cli, &older);
    cli.json(&["nights"]);
    assert_eq!(cli.raid_states(), "2026-10-06 open");
}

#[test]
fn undoing_a_load_cancels_the_raids_that_it_brought() {
    let foreign = announce(Cli::new(), "--weekly");
    let cli = Cli::new().now(MORNING);
    cli.does("setup --timezone Europe/Paris");
    cli.does("raid create --raids tk --when 2026-09-20_20:00");
    load(&cli, &export(&foreign, "foreign.json.gz"));
    assert_eq!(cli.raid_states(), "2026-09-07 open, 2026-09-20 open");
    assert_says(&cli.does("data undo --yes"), "I cancelled the 1 announced raid");
    let cli = cli.now(NEXT_DAY);
    cli.does("setup --digest-time off");
    assert_eq!((cli.raid_states().as_str(), cli.sheet_nights().as_str()), ("2026-09-20 open", ""));
}

#[test]
fn an_export_with_a_raid_that_no_command_could_make_is_refused() {
    let source = announce(Cli::new(), "");
    let file = std::fs::File::open(export(&source, "server.json.gz")).unwrap();
    let whole: Value = serde_json::from_reader(GzDecoder::new(file)).unwrap();
    let cli = Cli::new().now(MORNING);
    for (field, value) in [
        ("/id", json!("raid%")),
        ("/raids", json!([])),
        ("/raids/0", json!("Nowhere")),
        ("/starts_at", json!(i64::MAX)),
        ("/locks_at", json!(2_000_000_000)),
        ("/lock_minutes", json!(u32::MAX)),
        ("/state", json!("ajar")),
        ("/sign_ups/1/character", json!("Ann")),
        ("/sign_ups/1/character", json!("")),
        ("/sign_ups/0/picks", json!([30627, 30627, 30627])),
    ] {
        let mut edited = whole.clone();
        *edited["raids"][0].pointer_mut(field).unwrap() = value;
        let refusal = cli.run(&["data", "load", &cli.write("edited.json", edited.to_string()), "--yes"]);
        assert!(refusal.stderr.contains("damaged"), "{field}: {}", refusal.stdout);
    }
    load(&cli, &cli.write("edited.json", whole.to_string()));
    assert_eq!(cli.picks(), "Ann [30627], Bob [30627]");
}

#[test]
#[cfg(unix)]
fn a_member_sees_exports_and_erases_their_sign_ups_and_no_backup_brings_them_back() {
    let database = Sqlite::new();
    let (app, card) = bot_with_card(&database.url(), "");
    sign_up_and_ask(&app);
    let id = anns_id(&database.url());
    // Ann has not reserved for this one, which is soon enough for her to be reminded.
    app.officer().run("/raid create raids:tk when:2026-09-07 09:00");
    app.raider("Ann").inbox().wait_for(1);
    let listed = app.raider("Ann").run("/privacy");
    listed.assert_has("1 raid sign-up").assert_has("reminded before a raid locks");
    let own: Value = serde_json::from_str(listed.press("Export").files()[0].text()).unwrap();
    assert_eq!((&own["sign_ups"][0]["item_ids"], &own["raid_reminders"]), (&json!([30627]), &json!(true)));
    assert_eq!(own["sign_ups"].as_array().unwrap().len(), 1);
    app.wait_until_all_is_sent();
    database.cli().now(MORNING).run(&["backup"]).ok();

    erase_ann(&app);
    app.raider("Bob").run("/raid remind on:false");
    for is_restored in [false, true] {
        if is_restored {
            database.cli().now(MORNING).run(&["restore", &database.backup("manual"), "--yes"]).ok();
            app.restart();
        }
        app.wait_until_all_is_sent();
        card.latest().assert_has("1 coming").assert_lacks("Ann");
        app.raider("Ann").run("/privacy").assert_has("I hold nothing of yours");
        app.raider("Bob").run("/privacy").assert_has("1 raid sign-up").assert_lacks("reminded");
        app.stop();
        let stored = String::from_utf8_lossy(&std::fs::read(database.path()).unwrap()).into_owned();
        assert!(
            stored.contains("\"Bob\"") && !stored.contains(&id) && !stored.contains("\"Ann\""),
            "restored: {is_restored}"
        );
    }
}

#[test]
fn erasing_after_the_lock_leaves_the_sheet_but_not_whose_it_was() {
    on_each_database(|url| {
        let (app, _) = bot_with_card(url, "");
        sign_up_and_ask(&app);
        let id = anns_id(url);
        app.officer().run("/raid lock");
        let changes = app.cli().last_change();
        erase_ann(&app);
        app.raider("Ann").run("/privacy").assert_has("I hold nothing of yours");
        assert!(!sql(url, "SELECT body FROM raids")[0].contains(&id));
        assert_eq!(reserves_in(&app.cli().does("raid string")), "ann 30627, bob 30627");
        assert_eq!(app.cli().last_change(), changes);
    });
}
