//! An announced raid follows the journal when an officer undoes something, and loses no pick by it.

use crate::support::{Cli, raid_life::*, stored::*};

const BOTH: &str = "Ann [30627], Bob [30627]";
const ALL_THREE: &str = "Ann [30627], Bob [30627], Cat [30627]";

fn locked() -> Cli {
    let cli = announce(Cli::new(), "");
    cli.does("raid lock");
    cli
}

#[track_caller]
fn assert_raid(cli: &Cli, state: &str, picks: &str) {
    assert_eq!((cli.fields("raid list", &["state"]).as_str(), cli.picks().as_str()), (state, picks));
}

#[test]
fn undoing_a_lock_opens_the_raid_and_undoing_that_locks_it_unless_picks_have_changed() {
    let cli = locked();
    assert_says(&cli.undo_last(), "is open, with its sign-ups");
    assert_raid(&cli, "open", BOTH);
    assert_eq!(cli.sheet_nights(), "");
    assert_says(&cli.undo_last(), "is locked");
    assert_raid(&cli, "locked", BOTH);

    cli.undo_last();
    cli.does("reserve Cat 30627");
    cli.undo_last();
    assert_raid(&cli, "open", ALL_THREE);
    assert_eq!(reserves_in(&cli.now(STARTED).does("raid string")), "ann 30627, bob 30627, cat 30627");
}

#[test]
fn undoing_a_second_lock_or_a_cancel_keeps_the_picks_that_were_made_after_the_unlock() {
    for last in ["raid lock", "raid cancel"] {
        let cli = locked();
        cli.does("raid unlock");
        cli.does("reserve Cat 30627");
        cli.does(last);
        cli.undo_last();
        assert_raid(&cli, "open", ALL_THREE);
    }
}

#[test]
fn a_change_after_the_lock_can_be_undone_and_redone() {
    let cli = locked();
    for (change, picks) in [
        ("reserve Cat 30627 --yes", ALL_THREE),
        ("raid signup Ann out --yes", "Ann [], Bob [30627], Cat [30627]"),
        ("raid hard 30627 --yes", "Ann [], Bob [], Cat []"),
    ] {
        let before = cli.picks();
        cli.does(change);
        cli.undo_last();
        assert_raid(&cli, "locked", &before);
        cli.undo_last();
        assert_raid(&cli, "locked", picks);
    }
}

#[test]
fn a_locked_raids_cancellation_can_be_undone_and_redone() {
    let cli = locked();
    cli.does("raid cancel");
    cli.undo_last();
    assert_raid(&cli, "locked", BOTH);
    cli.undo_last();
    assert_raid(&cli, "cancelled", BOTH);
}

#[test]
fn a_late_joiners_version_still_counts_if_only_the_first_is_undone() {
    let cli = locked();
    let lock = cli.last_change();
    cli.does("reserve Cat 30627 --yes");
    cli.does("team create Alts");
    cli.does(&format!("undo {lock} --yes"));
    assert_raid(&cli, "locked", ALL_THREE);
    assert_eq!(cli.fields("nights --team Main", &["night"]), "2026-09-07");
}

#[test]
fn the_clock_does_not_write_again_a_lock_that_was_undone_after_the_start() {
    let cli = locked().now(STARTED);
    cli.undo_last();
    assert_eq!(cli.now(NEXT_DAY).sheet_nights(), "");
    cli.now(NEXT_DAY).does("raid lock --raid 2026-09-07");
    assert_eq!(cli.now(NEXT_DAY).sheet_nights(), "2026-09-07");
}

#[test]
fn a_deleted_teams_raid_waits_and_locks_once_the_team_is_back() {
    let database = Sqlite::new();
    let cli = announce(database.cli(), "");
    cli.does("team create Alts");
    cli.does("raid create --raids tk --when 2026-09-07_15:00 --team Alts");
    cli.does("reserve Cat 29924 --team Alts");
    cli.does("team delete --team Alts --yes");
    let deletion = cli.last_change();
    assert_eq!(cli.fields("raid list", &["team"]), "Main");
    let due = || sql(&database.url(), "SELECT datetime(due_at, 'unixepoch') FROM servers");
    assert_eq!(due(), ["2026-09-07 18:00:00"], "the other team's reminders come first");

    let cli = cli.now(NEXT_DAY);
    cli.does("close 2026-09-07");
    assert!(due()[0].as_str() > "2026-09-09", "the schedule would spin");
    cli.does(&format!("undo {deletion} --yes"));
    cli.does("close 2026-09-07 --team Alts");
    assert_eq!(cli.fields("pb --team Alts", &["player", "bonus"]), "Cat 10");
}
