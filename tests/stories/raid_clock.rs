//! An announced raid on the command line, where no bot runs to lock it on time.

use crate::{
    support::{
        Cli,
        raid::{Save, TSUNAMI},
        raid_life::*,
    },
    watcher::alone_at,
};

/// Bob wins the talisman. The awards carry the raid's id, as they do once its string was pasted.
fn loot(id: &str) -> String {
    Save::new(id).award(TSUNAMI, "Bob").text()
}

#[test]
fn a_script_plays_a_whole_raid() {
    let cli = Cli::new().now(MORNING);
    cli.run(&["setup", "--timezone", "America/New_York"]).ok();
    assert_says(&cli.refuses("reserve Ann 30627"), "No raid is announced");
    cli.does("raid create --raids ssc,tk --when 2026-09-07_16:00 --limit 2");
    for pick in ["Ann tsunami", "Ann tsunami", "Bob tsunami", "Bob netherbane", "Cat tsunami", "Dan 30106"] {
        cli.does(&format!("reserve {pick}"));
    }
    assert_says(&cli.refuses("reserve Ann netherbane"), "The limit is 2 reserves");
    cli.does("reserve Cat tsunami --no");
    assert_eq!(cli.fields("odds tsunami", &["player", "bonus", "rolls"]), "Ann 0 2, Bob 0 1");
    // The better of two rolls beats one roll in 66.665% of all cases, with half of the ties.
    assert!((cli.json(&["odds", "tsunami"])[0]["chance"].as_f64().unwrap() - 0.66665).abs() < 1e-9);
    assert_eq!(reserves_in(&cli.does("raid lock")), "ann 30627, ann 30627, bob 29924, bob 30627, dan 30106");

    let (id, cli) = (cli.fields("raid list", &["id"]), cli.now(NEXT_DAY));
    cli.run(&["import", &cli.write("Gargul.lua", loot(&id))]).ok();
    assert!(cli.json(&["review"]).is_empty());
    cli.does("close 2026-09-07 --absent Dan");
    assert_eq!(cli.bonuses(), "Ann 30627 10", "Dan was absent, and nothing shows that Tempest Keep was run");
}

#[test]
fn a_look_into_the_future_locks_nothing() {
    let cli = announce(Cli::new(), "");
    cli.now("2099-01-01T00:00:00Z").json(&["pb"]);
    cli.now("2099-01-01T00:00:00Z").does("pb");
    assert_eq!(cli.raid_states(), "2026-09-07 open");
}

#[test]
fn whichever_command_comes_first_after_the_lock_time_finds_the_sheet() {
    let after_the_start = || announce(Cli::new(), "").now(STARTED);
    let cli = after_the_start();
    assert_eq!(reserves_in(&cli.does("raid string")), "ann 30627, bob 30627");
    let cli = after_the_start();
    assert_says(&cli.refuses("reserve Cat 30627"), "The reserves are locked");
    assert_eq!(after_the_start().sheet_nights(), "2026-09-07");
    assert_eq!(reserves_in(&after_the_start().does("sheet string")), "ann 30627, bob 30627");
    assert_eq!(after_the_start().now(NEXT_DAY).fields("odds 30627", &["player", "rolls"]), "Ann 1, Bob 1");

    let cli = after_the_start().now(NEXT_DAY);
    cli.does("close 2026-09-07");
    assert_eq!(cli.bonuses(), "Ann 30627 10, Bob 30627 10");
}

#[test]
fn an_import_weeks_later_finds_its_raid_and_asks_nothing() {
    let cli = announce(Cli::new(), "");
    let (id, cli) = (cli.fields("raid list", &["id"]), cli.now("2026-10-07T12:00:00Z"));
    cli.run(&["import", &cli.write("Gargul.lua", loot(&id))]).ok();
    cli.does("close 2026-09-07");
    assert_eq!((cli.bonuses().as_str(), cli.json(&["review"]).len()), ("Ann 30627 10", 0));
    assert_eq!(reserves_in(&cli.does(&format!("raid string --raid {id}"))), "ann 30627, bob 30627");
}

#[test]
fn a_watcher_that_posts_at_once_counts_a_raid_that_nothing_had_locked() {
    // Loot that came before the lock time leaves nothing for the last run to import.
    for is_sent_early in [false, true] {
        let (app, pc) = alone_at(MORNING);
        pc.start(&["raid", "create", "--raids", "ssc", "--when", "2026-09-07 17:00"], &[]).ends(0);
        for name in ["Ann", "Bob"] {
            pc.start(&["reserve", name, "30627"], &[]).ends(0);
        }
        pc.reload("Gargul.lua", loot(""));
        if is_sent_early {
            pc.set_clock(STARTED);
            pc.watch(&["--once"], &[]).ends(0);
        }
        pc.set_clock("2026-09-07T23:00:00Z");
        pc.watch(&["--once", "--post-immediately"], &[]).ends(0);
        app.channel("loot").wait_for(1).assert_has("Earned +10").assert_has("Ann");

        app.channel("loot").messages()[0].delete();
        pc.start(&["digest", "--post"], &[]).ends(0);
        app.channel("loot").wait_for(1).assert_has("Earned +10").assert_has("Ann");
    }
}

#[test]
fn next_weeks_raid_is_announced_by_whichever_command_comes_first() {
    for is_locked in [false, true] {
        let next_day = || {
            let cli = announce(Cli::new(), "--weekly");
            is_locked.then(|| cli.does("raid lock"));
            cli.now(NEXT_DAY)
        };
        assert_says(&next_day().does("reserve Cat 30627"), "Mon 14 Sep");
        assert_eq!(next_day().raid_states(), "2026-09-14 open");
    }
}

#[test]
fn a_close_first_locks_a_raid_that_began_early_or_was_unlocked() {
    let cli = announce(Cli::new(), "");
    cli.does("raid move --when 22:00");
    let cli = cli.now(STARTED);
    assert_says(&cli.run(&["import", &cli.write("Gargul.lua", loot(""))]).ok().stdout, "its raid is not locked");
    assert_says(&cli.does("close"), "since it was still open");
    assert_eq!(cli.bonuses(), "Ann 30627 10");
    assert_says(&cli.refuses("reserve Cat 30627"), "The reserves are locked");

    let cli = announce(Cli::new(), "").now(STARTED);
    cli.does("raid unlock");
    cli.does("reserve Cat 30627");
    cli.does("close");
    assert_eq!(cli.bonuses(), "Ann 30627 10, Bob 30627 10, Cat 30627 10");
}
