//! What officers change about an announced raid, before and after its lock.

use crate::support::{Cli, raid_life::*};

#[test]
fn new_terms_withdraw_picks_only_after_a_question() {
    let cli = announce(Cli::new(), "");
    cli.does("reserve Ann 30106");
    cli.does("reserve Bob 30627");
    assert_says(&cli.refuses("raid edit --no-doubles"), "Bob: Tsunami Talisman");
    assert_eq!(cli.picks(), "Ann [30627,30106], Bob [30627,30627]");
    cli.does("raid edit --limit 1 --yes");
    assert_eq!(cli.picks(), "Ann [30627], Bob [30627]");

    cli.does("raid lock");
    assert_says(&cli.refuses("raid hard 30627 --for Cat"), "These would be withdrawn");
    assert_says(&cli.does("raid hard 30627 --for Cat --yes"), "Withdrawn, so tell these players");
    assert_eq!((cli.picks().as_str(), cli.sheet_nights().as_str()), ("Ann [], Bob []", ""));
    assert_says(&cli.refuses("reserve Ann 30627 --yes"), "hard-reserved");
    cli.undo_last();
    assert_eq!(reserves_in(&cli.does("raid string")), "ann 30627, bob 30627");
}

#[test]
fn a_moved_raid_takes_its_picks_and_its_sheet_along() {
    let cli = announce(Cli::new(), "--lock 60");
    cli.does("raid move --when 18:00");
    assert_eq!(cli.fields("raid list", &["starts_at", "locks_at"]), "2026-09-07T22:00:00Z 2026-09-07T21:00:00Z");
    cli.does("raid lock");
    cli.does("raid move --when Tuesday");
    assert_eq!((cli.raid_states().as_str(), cli.sheet_nights().as_str()), ("2026-09-08 locked", "2026-09-08"));
    cli.undo_last();
    assert_eq!((cli.raid_states().as_str(), cli.sheet_nights().as_str()), ("2026-09-07 locked", "2026-09-07"));

    // The sheet of the earlier lock must not stay behind, where it would earn.
    cli.does("raid unlock");
    cli.does("raid move --when Wednesday");
    assert_eq!((cli.raid_states().as_str(), cli.sheet_nights().as_str()), ("2026-09-09 open", "2026-09-09"));
    cli.does("reserve Cat 30627");
    let cli = cli.now("2026-09-10T12:00:00Z");
    cli.does("close 2026-09-09");
    assert_eq!(cli.bonuses(), "Ann 30627 10, Bob 30627 10, Cat 30627 10");
}

#[test]
fn no_change_makes_two_raids_that_cannot_be_told_apart() {
    let cli = announce(Cli::new(), "");
    let first = cli.fields("raid list", &["id"]);
    cli.does("raid create --raids ssc --when 2026-09-08_16:00");
    assert_says(&cli.refuses("raid move --when Tuesday --raid 2026-09-07"), "announced already");
    cli.does(&format!("raid cancel --raid {first}"));
    cli.does("raid move --when 2026-09-07 --raid 2026-09-08");
    assert_says(&cli.refuses(&format!("raid unlock --raid {first}")), "announced already");
}

#[test]
fn a_cancelled_raid_earns_nothing_and_comes_back_with_its_picks() {
    let cli = announce(Cli::new(), "");
    cli.does("raid lock");
    cli.does("raid cancel");
    assert_eq!((cli.raid_states().as_str(), cli.sheet_nights().as_str()), ("2026-09-07 cancelled", ""));
    assert_says(&cli.refuses("reserve Cat 30627 --yes"), "is cancelled");
    cli.does("raid unlock");
    assert_eq!((cli.raid_states().as_str(), cli.picks().as_str()), ("2026-09-07 open", "Ann [30627], Bob [30627]"));
    let cli = cli.now(NEXT_DAY);
    cli.does("close 2026-09-07");
    assert_eq!(cli.bonuses(), "Ann 30627 10, Bob 30627 10");
}

#[test]
fn an_unlocked_raid_locks_again_at_its_start_or_else_in_half_an_hour() {
    let cli = announce(Cli::new(), "--lock 120").now("2026-09-07T19:00:00Z");
    cli.does("raid unlock");
    assert_eq!(cli.fields("raid list", &["state", "locks_at"]), "open 2026-09-07T20:00:00Z");
    cli.does("reserve Cat 30627");
    let cli = cli.now(STARTED);
    cli.does("raid unlock");
    assert_says(&cli.fields("raid list", &["state", "locks_at"]), "open 2026-09-07T21:00");
    cli.does("reserve Ann 30627 --no");
    assert_eq!(reserves_in(&cli.now("2026-09-07T21:05:00Z").does("raid string")), "bob 30627, cat 30627");
}

#[test]
fn a_time_zone_that_is_set_late_moves_no_raid_and_says_so() {
    let cli = Cli::new().now(MORNING);
    assert_says(&cli.does("raid create --raids ssc --when 2026-09-07_20:00"), "read as UTC");
    let reply = cli.run(&["setup", "--timezone", "America/New_York"]).ok().stdout;
    assert_says(&reply, "has not moved, so it starts at 16:00. If you meant 20:00 there");
    assert_eq!(cli.fields("raid list", &["starts_at"]), "2026-09-07T20:00:00Z");
    cli.does("raid move --when 20:00");
    assert_eq!(cli.fields("raid list", &["night", "locks_at"]), "2026-09-07 2026-09-08T00:00:00Z");
}
