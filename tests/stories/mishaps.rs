//! Whatever befalls the disk, the database or the gateway, the ledger is whole, the error is clear, and it recovers.

use crate::support::{
    App, Cli, cluster::Cluster, on_each_database, optional, pugs, raid::*, sample, sample_path, stored::*,
};

/// With a night to close, and little patience.
fn ready_to_close(url: &str) -> App {
    let app = App::builder().database(url).build();
    // A daily backup that was slow to start would pass for what a failed backup left behind.
    app.cli().write(".env", "RAIDBOOK_DATABASE_WAIT=5\nRAIDBOOK_DAILY_BACKUPS=0");
    app.restart();
    let app = app.with_setup();
    app.officer().upload(Sheet::new("s1").reserve("Ann", &[TSUNAMI]).file());
    app
}

fn assert_recovers(app: &App) {
    app.raider("Ann").run("/pb list").assert_has("Nobody has a bonus");
    app.officer().run("/night close").assert_has("1 reserve earned");
    app.channel("loot").wait_for(1).assert_has("Ann 10");
    assert_eq!(app.cli().json(&["pb"]).len(), 1);
}

#[test]
fn a_full_disk_is_named_and_costs_nothing_once_there_is_room() {
    on_a_small_disk(|disk| {
        let app = ready_to_close(&format!("sqlite://{}", disk.join("raidbook.db").display()));
        let (log, filler) = (app.cli().json(&["log"]), disk.join("filler"));
        assert!(std::fs::write(&filler, vec![1; 5 << 20]).is_err());

        app.officer().upload(sample("Gargul.lua")).assert_has("My disk is full").assert_has("nothing was changed");
        app.officer().upload(pugs::file("PugRoster.lua")).assert_has("My disk is full");
        app.officer().run("/night close").assert_has("My disk is full");
        app.wait_for_output("disk is full. Free some space");
        app.raider("Ann").run("/pb me").assert_has("Tsunami Talisman");
        for args in [&["import", &sample_path("Gargul.lua")][..], &["backup"]] {
            let said = app.cli().run(args).refused().stderr;
            assert!(said.contains("disk is full"), "{said}");
        }
        assert_eq!(std::fs::read_dir(disk.join("backups")).unwrap().count(), 0, "half a backup is left");
        let new = Cli::new().database(&format!("sqlite://{}", disk.join("new.db").display()));
        let said = new.run(&["pb"]).refused().stderr;
        assert!(said.contains("disk is full"), "{said}");

        std::fs::remove_file(filler).unwrap();
        assert_eq!(app.cli().json(&["log"]), log);
        assert_recovers(&app);
        app.cli().run(&["backup"]).ok();
        new.run(&["pb"]).ok();
    });
}

#[test]
fn a_locked_database_is_named_and_can_still_be_read() {
    on_each_database(|url| {
        let app = ready_to_close(url);
        locked(url, || {
            std::thread::scope(|scope| {
                let said = scope.spawn(|| app.cli().run(&["close"]).refused().stderr);
                app.officer().run("/night close").assert_has("locked my database").assert_has("nothing was changed");
                assert!(said.join().unwrap().contains("locked by another program"));
            });
            assert_eq!(app.cli().json(&["nights"])[0]["closed"], false);
            app.raider("Ann").run("/slots").assert_lacks("went wrong");
        });
        assert_recovers(&app);
    });
}

#[test]
fn a_restarted_postgresql_is_named_while_it_is_down_and_then_used_again() {
    let Some(cluster) = Cluster::create() else {
        return optional::skip("the story of a restarted PostgreSQL", "its programs are not in /usr/lib/postgresql");
    };
    let app = ready_to_close(&cluster.url());
    assert!(cluster.stop());
    app.officer().run("/night close").assert_has("My database does not answer");
    app.wait_for_output("the database does not answer");
    assert!(app.cli().run(&["close"]).refused().stderr.contains("Check that it is running"));
    cluster.start();
    assert_recovers(&app);

    // A restart that nobody notices fails nobody's command.
    assert!(cluster.stop());
    cluster.start();
    app.raider("Ann").run("/pb me").assert_has("+10 Tsunami Talisman");
}

#[test]
fn digests_go_on_without_the_gateway_and_a_new_session_carries_on_where_a_lost_one_ended() {
    let app = App::set_up();
    let upload = app.officer().upload(sample("Gargul.lua"));
    app.drop_gateway();
    upload.press("Close night").assert_has("earned");
    app.channel("loot").wait_for(1);

    app.arrange("general", |state, _| {
        state.drop_gateway();
        state.end_session();
    });
    app.cli().run(&["close", "2026-09-03"]).ok();
    app.channel("loot").wait_for(2);
    app.raider("Isquith").run("/pb me").assert_has("Warp-Spring Coil");
    assert!(!app.stderr().contains("has removed the bot"));
}
