//! An admin exports a server's shared data, loads it elsewhere, and erases it.

use crate::support::{
    App, Cli, File, on_each_database,
    pugs::{self, CHRISTMAS, SECRETS},
    raid::*,
    sample, sample_path,
    stored::*,
};
use flate2::read::GzDecoder;
use serde_json::{Value, json};
use std::io::Read;

const QUERIES: [&[&str]; 6] = [&["pb", "--all"], &["loot"], &["slots"], &["log"], &["pugs"], &["lockouts", "--all"]];

fn answers(cli: &Cli) -> Vec<Vec<Value>> {
    QUERIES.iter().map(|query| cli.now(CHRISTMAS).json(query)).collect()
}

fn text_of(export: &File) -> String {
    let mut text = String::new();
    GzDecoder::new(&export.bytes[..]).read_to_string(&mut text).unwrap();
    text
}

fn export(app: &App) -> File {
    app.admin().run("/data export").assert_private().files().remove(0)
}

#[test]
fn an_export_gives_the_same_answers_in_another_server_and_another_database() {
    on_each_database(|url| {
        let app = App::builder().database(url).now(CHRISTMAS).start().with_setup();
        app.officer().upload(sample("Gargul.lua"));
        app.officer().run("/night close date:2026-09-07");
        app.officer().share(pugs::file("PugRoster.lua"));
        app.officer().upload(pugs::file("VoidPug.lua"));
        app.officer().run("/pug tier name:Tovrik tier:Avoid");
        app.officer().run("/pug tag name:Tovrik tag:steady");
        app.officer().run("/pug erase name:Pyrelle").press("Erase for good");
        app.officer().run("/lockout edit lockout:dreamrift stars:2");
        app.raider("Someone").run("/pb claim character:Ødrun");
        let (file, wanted) = (export(&app), answers(&app.cli()));
        assert!(wanted.iter().all(|rows| !rows.is_empty()));

        let other = app.guild("Other");
        other.admin().run("/setup digest channel:#loot");
        other.officer().run_with("/data load", [file.clone()]).assert_has("Manage Server");
        let preview = other.admin().run_with("/data load", [file.clone()]);
        preview.assert_snapshot("load_preview");
        other.raider("Someone").press(&preview, "Load it").assert_has("Manage Server");
        assert!(other.cli().json(&["loot"]).is_empty());
        preview.press("Load it").assert_snapshot("load");
        preview.press("Load it").assert_has("too old");
        assert_eq!(answers(&other.cli()), wanted);
        other.raider("Someone").run("/pb me").assert_has("Ødrun");
        other.admin().upload(sample("Gargul.lua")).assert_has("Nothing new");
        other.admin().upload(pugs::file("PugRoster.lua"));
        other.admin().run("/pugs").assert_has("Korrgath").assert_lacks("Pyrelle");

        let cli = Cli::new();
        let path = cli.write("export", &file.bytes);
        assert!(cli.run(&["data", "load", &path]).refused().stderr.contains("--yes"));
        cli.run(&["data", "load", &path, "--yes"]).ok();
        assert_eq!(answers(&cli), wanted);
        let again = cli.write("again", "");
        cli.run(&["data", "export", "--output", &again]).ok();
        let body = |file: &File| text_of(file).split_once("\"journal\"").unwrap().1.to_owned();
        assert!(body(&File::new("", std::fs::read(again).unwrap())) == body(&file));
    });
}

#[test]
fn an_export_holds_nothing_private_and_no_way_into_the_server() {
    let app = pugs::shared();
    let officer = app.officer();
    let webhook = app.webhook("allies");
    app.admin().run(&format!("/setup digest webhook:{webhook}"));
    officer.run("/pug note name:Tovrik text:Hush one");
    officer.run("/pug template name:Mine text:Hush two");
    officer.run("/lockout edit lockout:dreamrift note:Hush three");
    officer.run("/lockout contact lockout:dreamrift battletag:Hushfour#1234");
    officer.run("/pug tag name:Hollowpine tag:hushfive");
    app.raider("Hushsix").upload(pugs::file("VoidPug.lua")).assert_has("Private");
    let bob = app.raider("Bob");
    bob.upload(pugs::file("PugRoster.lua")).press("Share with the server");
    bob.run("/pug tier name:Tovrik tier:Avoid");

    let held =
        [&officer, &app.raider("Hushsix")].map(|member| member.run("/privacy").press("Export").files().remove(0));
    let held = held[0].text().to_owned() + held[1].text();
    let text = text_of(&export(&app));
    assert!(text.contains("Korrgath"));
    let hushed = ["Hush one", "Hush two", "Hush three", "Hushfour", "hushfive", "Hushsix"];
    for secret in SECRETS.iter().chain(&hushed).filter(|secret| **secret != "friends list.") {
        assert!(held.contains(secret) && !text.contains(secret), "{secret}");
    }
    assert!(!text.contains(webhook.rsplit('/').next().unwrap()) && !text.contains("webhook"));

    let file: Value = serde_json::from_str(&text).unwrap();
    let parts = file["pugs"].as_array().unwrap();
    for part in parts.iter().filter(|part| part["kind"] == "saves") {
        let saves: Value = serde_json::from_str(part["text"].as_str().unwrap()).unwrap();
        let is_bare = |save: &Value| save["private"].is_null() && save["templates"] == json!({});
        assert!(saves["data"].as_array().unwrap().iter().all(is_bare));
    }
    let named = parts.iter().find(|part| part["text"].as_str().unwrap().contains(r#""name":"Bob""#)).unwrap();
    let bobs: Vec<_> = parts.iter().filter(|part| part["member"] == named["member"]).collect();
    assert!(bobs.len() == 2 && bobs.iter().all(|part| !part.to_string().contains("Avoid")), "his tiers are his own");
}

#[test]
fn a_load_replaces_only_the_loot_asks_again_if_that_has_changed_and_posts_nothing_new() {
    let app = App::set_up();
    app.officer().upload(Sheet::new("s1").reserve("Ann", &[TSUNAMI]).file());
    app.officer().upload(Save::new("s1").award(BELT, "Ann").file()).press("Close night");
    app.officer().upload(pugs::file("PugRoster.lua"));
    app.channel("loot").wait_for(1);
    let file = app.admin().run("/data export").assert_snapshot("export").files().remove(0);

    let other = app.guild("Other");
    other.admin().run("/setup digest channel:#loot");
    other.admin().run_with("/data load", [file.clone()]).press("Load it");

    let preview = app.admin().run_with("/data load", [file]);
    preview.assert_has("It replaces this server's loot");
    app.officer().run("/bonus set player:Ann item:30627 points:70");
    app.channel("loot").wait_until(|digest| digest.plain().contains("Ann 70"));
    preview.press("Load it").assert_has("Something else changed").press("Load it").assert_has("Loaded");
    app.raider("Ann").run("/pb me").assert_has("+10 Tsunami");
    app.channel("loot").wait_until(|digest| digest.plain().contains("Ann 10"));
    assert!(app.officer().run("/privacy").press("Export").files()[0].text().contains("Kicks everything"));
    assert!(other.channel("loot").messages().iter().all(|message| !message.plain().contains("Ann 10")));
}

#[test]
fn what_a_load_replaces_can_be_had_back_even_after_a_second_load() {
    on_each_database(|url| {
        let app = App::builder().database(url).start();
        let awards = || app.cli().json(&["loot"]).len();
        let [small, other] = ["Gargul.after-night1.lua", "Gargul.after-night2.lua"].map(|save| {
            let elsewhere = app.guild(save);
            elsewhere.admin().upload(sample(save));
            elsewhere.admin().run("/data export").files().remove(0)
        });
        app.admin().run("/data undo").assert_has("none to undo");
        app.admin().upload(sample("Gargul.lua"));
        let log = app.cli().json(&["log"]);
        let loaded = app.admin().run_with("/data load", [small]).assert_has("/data undo").press("Load it");
        let few = awards();
        assert!(few < 20);
        app.officer().press(&loaded, "Undo the load").assert_has("Manage Server");
        loaded.press("Undo the load").assert_has("Nothing has changed").press("Bring it back").assert_has("undone");
        assert_eq!((awards(), app.cli().json(&["log"])), (65, log));

        app.cli().run(&["data", "undo", "--yes"]).ok();
        assert_eq!(awards(), few);
        app.admin().run_with("/data load", [other]).press("Load it");
        let preview = app.cli().run(&["data", "undo"]).refused().stdout;
        assert!(preview.contains("raidbook data undo 3"), "{preview}");
        app.cli().run(&["data", "undo", "3", "--yes"]).ok();
        assert_eq!(awards(), 65);
    });
}

#[test]
fn a_load_that_only_adds_to_the_log_can_be_undone_too() {
    let app = App::set_up();
    let other = app.guild("Other");
    let load = |export| app.admin().run_with("/data load", [export]).press("Load it");
    let [first, both] = ["Gargul.after-night1.lua", "Gargul.after-night2.lua"].map(|save| {
        other.admin().upload(sample(save));
        other.admin().run("/data export").files().remove(0)
    });
    load(first);
    load(both).press("Undo the load").press("Bring it back");
    assert_eq!(app.cli().json(&["log"]).len(), 1);
    assert!(app.cli().run(&["data", "undo", "99"]).refused().stderr.contains("Leave the number out"));
}

#[test]
fn a_bad_export_is_refused_by_its_cause() {
    let app = App::set_up();
    app.officer().upload(sample("Gargul.lua"));
    app.officer().run("/night close");
    let file = export(&app);
    let text = text_of(&file);
    let mut gap: Value = serde_json::from_str(&text).unwrap();
    gap["journal"].as_array_mut().unwrap().remove(0);
    let mut flipped = file.bytes.to_vec();
    flipped[file.bytes.len() / 2] ^= 1;
    let log = app.cli().json(&["log"]);
    for (bytes, cause) in [
        (file.bytes[..file.bytes.len() - 9].to_vec(), "damaged or cut short"),
        (flipped, "damaged or cut short"),
        (text.as_bytes()[..text.len() / 2].to_vec(), "damaged or cut short"),
        (text.replace("Isquith", "Isquitt").into(), "damaged or cut short"),
        (gap.to_string().into(), "damaged or cut short"),
        (text.replacen("\"version\":1", "\"version\":2", 1).into(), "later Raidbook"),
        (br#"{"format":"raidbook-member","version":1}"#.into(), "not a server's export"),
        (sample("Gargul.lua").bytes.to_vec(), "not a server's export"),
    ] {
        app.admin().run_with("/data load", [File::new("x", bytes)]).assert_has(cause).assert_has("Nothing was changed");
    }
    app.admin().run_with("/data load", [file.claiming_size(11 << 20)]).assert_has("too large to go through Discord");
    assert_eq!(app.cli().json(&["log"]), log);
    let unpacked = File::new("unpacked.json", format!("\u{feff}{text}\r\n"));
    app.admin().run_with("/data load", [unpacked]).press("Load it").assert_has("Loaded");
    assert_eq!(app.cli().json(&["log"]), log);
}

#[test]
fn erasing_asks_first_spares_other_servers_and_leaves_no_stale_answer() {
    on_each_database(|url| {
        let app = App::builder().database(url).start();
        let other = app.guild("Other");
        other.admin().upload(sample("Gargul.lua"));
        app.admin().upload(Sheet::new("s1").reserve("Ann", &[TSUNAMI]).file());
        let preview = app.admin().run("/data erase");
        preview.assert_snapshot("erase_preview");
        assert_eq!(preview.press("Export first").files().len(), 1);
        app.admin().run("/night close");
        let again = preview.press("Erase everything");
        again.assert_has("Something else changed");
        app.raider("Ann").run("/pb list").assert_has("Ann");

        // Another process erases it, and then writes as often as the bot had.
        assert!(app.cli().run(&["data", "erase"]).refused().stderr.contains("--yes"));
        app.cli().run(&["data", "erase", "--yes"]).ok();
        app.cli().stdin(Sheet::new("s1").reserve("Bob", &[TSUNAMI]).string()).run(&["import", "-"]).ok();
        app.cli().run(&["close"]).ok();
        app.raider("Ann").run("/pb list").assert_has("Bob").assert_lacks("Ann");
        again.press("Erase everything").assert_has("too old");

        app.admin().run("/data erase").press("Erase everything").assert_has("Erased");
        app.raider("Ann").run("/pb list").assert_has("Nobody has a bonus");
        app.admin().run("/data export").assert_has("Nothing to export");
        assert_eq!(other.cli().json(&["loot"]).len(), 65);
    });
}

#[test]
fn what_is_erased_is_not_left_in_the_file() {
    let database = Sqlite::new();
    let app = database.app();
    app.officer().upload(sample("Gargul.lua"));
    app.officer().upload(pugs::file("PugRoster.lua"));
    let holds = |words: &str| {
        let files = ["raidbook.db", "raidbook.db-wal"].map(|name| std::fs::read(database.folder.path().join(name)));
        files.into_iter().flatten().any(|bytes| String::from_utf8_lossy(&bytes).contains(words))
    };
    assert!(holds("Isquith") && holds("Kicks everything"));
    app.admin().run("/data erase").press("Erase everything").assert_has("Erased");
    assert!(!holds("Isquith") && !holds("Kicks everything"));
}

/// The tables come from the schema, so this fails if a migration adds one that erasing forgets.
#[test]
fn erasing_covers_every_table() {
    let database = Sqlite::new();
    let (url, cli) = (database.url(), database.cli());
    cli.run(&["import", &sample_path("Gargul.lua")]).ok();
    let tables = sql(&url, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> '_sqlx_migrations'");
    let key = |table: &str| if table == "servers" { "id" } else { "server" };
    for table in &tables {
        let columns = sql(&url, &format!("SELECT name FROM pragma_table_info('{table}')"));
        assert!(columns.iter().any(|column| column == key(table)), "whose are the rows of {table}?");
        for server in ["7", "8"] {
            sql(&url, &format!("INSERT INTO {table} VALUES ({})", vec![server; columns.len()].join(", ")));
        }
    }
    cli.run(&["data", "erase", "--server", "7", "--yes"]).ok();
    for table in &tables {
        let left = sql(&url, &format!("SELECT CAST({0} AS TEXT) FROM {table} WHERE {0} > 0 ORDER BY 1", key(table)));
        // That the bot is in the server stays true, and goes when it is removed.
        assert_eq!(left, if table == "memberships" { vec!["7", "8"] } else { vec!["8"] }, "{table}");
    }
}
