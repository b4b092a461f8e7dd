//! What was erased, unshared or revoked stays so, whatever older copy is loaded or restored.

use crate::support::{Access, App, File, Message, on_each_database, pugs::*, raid::*, stored::*};

/// Ann and Bob share, and they and Cat have claims.
fn with_members(app: App) -> App {
    let app = app.with_setup();
    app.officer()
        .upload(Sheet::new("s1").reserve("One", &[BELT]).reserve("Two", &[BELT]).reserve("Three", &[BELT]).file());
    app.raider("Ann").share(file("PugRoster.lua"));
    app.raider("Bob").share(file("VoidPug.lua"));
    for (member, character) in [("Ann", "One"), ("Bob", "Two"), ("Cat", "Three")] {
        app.raider(member).run(&format!("/pb claim character:{character}"));
    }
    app
}

fn withdraw(app: &App) {
    app.raider("Ann").run("/privacy").press("Erase").press("Erase it all");
    app.raider("Bob").run("/privacy").press("Keep private");
    app.officer().run("/roster claim member:@Cat character:Three remove:true");
    app.officer().run("/pug erase name:Korrgath-Illidan").press("Erase for good");
}

#[track_caller]
fn assert_still_withdrawn(app: &App) {
    app.raider("Ann").run("/privacy").assert_has("I hold nothing of yours");
    app.raider("Cat").run("/privacy").assert_has("I hold nothing of yours");
    app.raider("Bob").run("/privacy").assert_has("Private").assert_has("VoidPug").assert_has("Your claim to Two");
    app.raider("Bob").run("/lockouts all:true").assert_has("Voidspire").assert_lacks("Korrgath");
    app.admin().run("/pugs").assert_has("Nothing yet");
    app.admin().run("/lockouts").assert_has("Nothing yet");
}

fn load(app: &App, export: &File) -> Message {
    app.admin().run_with("/data load", [export.clone()]).press("Load it").assert_has("Loaded").clone()
}

fn lose(app: &App, database: &Sqlite) {
    app.stop();
    for ending in ["", "-wal", "-shm"] {
        let _ = std::fs::remove_file(format!("{}{ending}", database.path().display()));
    }
}

#[test]
fn a_load_brings_back_nothing_that_was_withdrawn_even_after_the_server_was_erased() {
    on_each_database(|url| {
        let app = with_members(App::builder().database(url).now(CHRISTMAS).start());
        let old = app.admin().run("/data export").files().remove(0);
        withdraw(&app);
        load(&app, &old);
        assert_still_withdrawn(&app);
        app.admin().run("/data erase").press("Erase everything");
        load(&app, &old);
        assert_still_withdrawn(&app);

        // What a member gives afterwards is in later exports like anything else.
        app.raider("Ann").share(file("PugRoster.lua"));
        let new = app.admin().run("/data export").files().remove(0);
        app.admin().run("/data erase").press("Erase everything");
        load(&app, &new);
        app.admin().run("/pugs").assert_has("Tovrik");
    });
}

#[test]
#[cfg(unix)]
fn a_restore_brings_back_nothing_that_was_withdrawn_even_if_the_database_was_lost() {
    let database = Sqlite::new();
    let app = with_members(App::builder().database(&database.url()).now(CHRISTMAS).start());
    app.admin().run("/setup relay channel:#relay");
    for member in ["Ann", "Bob", "Dan", "Eve", "Fay"] {
        app.raider(member).run("/relay code");
        app.raider(member).run("/lockout remind on:true");
    }
    let shown = app.admin().run("/pugs");
    database.cli().run(&["backup"]).ok();
    let backup = database.backup("manual");
    withdraw(&app);
    app.raider("Dan").run("/relay revoke");
    app.raider("Dan").run("/lockout remind on:false");
    app.raider("Eve").run("/relay code");

    for is_lost in [false, true] {
        if is_lost {
            lose(&app, &database);
        }
        database.cli().now(CHRISTMAS).run(&["restore", &backup, "--yes"]).ok();
        if is_lost {
            app.restart();
        }
        assert_still_withdrawn(&app);
        shown.press("Next").assert_has("too old");
        assert_eq!(sql(&database.url(), "SELECT name FROM relay_codes ORDER BY name"), ["Bob", "Fay"]);
        app.raider("Dan").run("/privacy").assert_lacks("reminded");
        app.raider("Fay").run("/privacy").assert_has("reminded");
    }
    app.stop();
    assert!(!String::from_utf8_lossy(&std::fs::read(database.path()).unwrap()).contains("Kicks everything"));
}

#[test]
fn a_restore_undoes_the_hosts_own_erasure_of_a_server_but_not_its_admins() {
    let database = Sqlite::new();
    let app = database.app();
    let other = app.guild("Other");
    for guild in [&*app, &other] {
        guild.admin().upload(Sheet::new("s1").reserve("Ann", &[BELT]).file());
    }
    database.cli().run(&["backup"]).ok();
    app.admin().run("/data erase").press("Erase everything");
    other.cli().run(&["data", "erase", "--yes"]).ok();
    let restored = database.cli().run(&["restore", &database.backup("manual"), "--yes"]).ok().stdout;
    assert!(restored.contains("stays so"), "{restored}");
    assert_eq!([&*app, &other].map(|guild| guild.cli().json(&["log"]).len()), [0, 1]);
}

#[test]
#[cfg(unix)]
fn a_database_that_is_begun_afresh_loads_nothing_withdrawn_and_restores_all_that_is_new() {
    let database = Sqlite::new();
    let app = with_members(App::builder().database(&database.url()).now(CHRISTMAS).start());
    let old = app.admin().run("/data export").files().remove(0);
    withdraw(&app);
    app.admin().run("/data erase").press("Erase everything");
    lose(&app, &database);
    app.restart();
    load(&app, &old).assert_has("1 claim to").assert_has("lockouts of 1 member");
    assert_still_withdrawn(&app);

    app.raider("Ann").upload(file("PugRoster.lua"));
    let log = app.cli().json(&["log"]);
    database.cli().run(&["backup"]).ok();
    database.cli().run(&["restore", &database.backup("manual"), "--yes"]).ok();
    app.raider("Ann").run("/privacy").assert_has("12 keys");
    assert_eq!(app.cli().json(&["log"]), log);
}

#[test]
fn a_post_that_has_waited_for_weeks_loses_what_was_withdrawn_meanwhile() {
    let app = App::set_up();
    let that_night =
        File::new("PugRoster.lua", file("PugRoster.lua").text().replace("1797996646", &RAID_TIME.to_string()));
    for name in ["loot", "keys"] {
        app.admin().run(&format!("/setup digest channel:#{name} what:Keys and lockouts"));
        app.channel(name).set_access(Access::ReadOnly);
    }
    app.raider("Ann").share(that_night.clone());
    app.raider("Bob").share(that_night);
    app.officer().upload(Save::new("s1").award(BELT, "Cat").file());
    app.officer().run("/night close");
    app.restart_at("2026-09-08T12:00:00Z");
    app.raider("Bob").run("/pb claim character:Cat");

    app.restart_at("2026-09-28T12:00:00Z");
    app.raider("Ann").run("/privacy").press("Erase").press("Erase it all");
    // Every attempt must have been refused before the channels open, or the post would not be one that waited.
    app.wait_until_all_is_sent();
    for name in ["loot", "keys"] {
        app.channel(name).set_access(Access::Open);
        app.admin().run(&format!("/setup digest channel:#{name} what:Keys and lockouts"));
        let post = app.channel(name).wait_until(|post| post.plain().contains("Keys: 1 of 1 timed"));
        post.assert_has("Bob").assert_lacks("Ann");
    }
}

#[test]
fn a_relay_code_alone_is_something_to_erase() {
    let app = App::set_up();
    app.admin().run("/setup relay channel:#relay");
    let ann = app.raider("Ann");
    ann.run("/relay code");
    ann.run("/privacy").assert_has("relay code").press("Erase").press("Erase it all");
    ann.run("/privacy").assert_has("I hold nothing of yours");
}
