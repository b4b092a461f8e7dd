//! Weekly raids, what the schedule wakes for, and what is forgotten.

use crate::support::{Cli, on_each_database, raid_life::*, stored::*};

/// Has the schedule look at the raids, as any change does, and returns the starts of those to come.
fn starts_at(cli: &Cli, now: &str) -> String {
    let cli = cli.now(now);
    cli.json(&["nights"]);
    cli.does("setup --digest-time off");
    cli.fields("raid list", &["starts_at"])
}

#[test]
fn the_next_card_appears_once_even_after_weeks_with_no_bot_and_old_raids_are_forgotten() {
    on_each_database(|url| {
        let (app, card) = bot_with_card(url, "weekly:true");
        app.admin().run("/setup schedule time:off");
        app.raider("Ann").run("/raid remind on:true");
        app.cli().does("reserve Bob 30627");
        skip_to(&app, url, "2026-09-07T19:00:00Z");
        let cards = || app.channel("loot").messages();
        for now in [NEXT_DAY, "2026-09-08T13:00:00Z"] {
            skip_to(&app, url, now);
            assert_eq!(cards().len(), 2);
        }
        card.latest().assert_has("This raid is over").assert_lacks("every week");
        cards()[1].assert_has("Mon 14 Sep").assert_has("Nobody has signed up yet");
        assert_eq!(sql(url, "SELECT post FROM outbox").len(), 3);

        // The clocks have gone back meanwhile, and the raid is still at 16:00.
        skip_to(&app, url, "2026-11-04T12:00:00Z");
        assert_eq!(app.cli().fields("raid list", &["starts_at"]), "2026-11-09T21:00:00Z");
        assert_eq!((cards().len(), cards()[1].buttons().len()), (3, 0));
        assert_eq!((sql(url, "SELECT id FROM raids").len(), sql(url, "SELECT post FROM outbox").len()), (2, 2));
        card.press("Coming").assert_private().assert_has("no longer announced");
    });
}

#[test]
fn a_cancel_or_a_move_is_for_one_week_and_a_close_brings_the_next_card_early() {
    let cli = announce(Cli::new(), "--weekly --lock 60");
    cli.does("raid move --when Tuesday_18:00");
    assert_eq!(starts_at(&cli, NEXT_DAY), "2026-09-08T22:00:00Z");
    let evening = cli.now("2026-09-09T01:00:00Z");
    evening.does("close 2026-09-08");
    assert_eq!(evening.fields("raid list", &["locks_at", "sign_ups"]), "2026-09-14T19:00:00Z 0");
    evening.does("reopen 2026-09-08 --yes");
    evening.does("close 2026-09-08");
    evening.does("raid cancel");
    assert_eq!(evening.raid_states(), "2026-09-14 cancelled");
    assert_eq!(starts_at(&cli, "2026-09-15T12:00:00Z"), "2026-09-21T20:00:00Z");
    cli.now("2026-09-15T12:00:00Z").does("raid edit --no-weekly");
    assert_eq!(starts_at(&cli, "2026-09-22T12:00:00Z"), "");
}

#[test]
fn a_series_takes_over_a_raid_that_was_announced_for_its_next_week() {
    let cli = announce(Cli::new(), "--weekly");
    cli.does("raid create --raids ssc --when 2026-09-14_16:00");
    assert_eq!(starts_at(&cli, NEXT_DAY), "2026-09-14T20:00:00Z");
    assert_eq!(starts_at(&cli, "2026-09-15T12:00:00Z"), "2026-09-21T20:00:00Z");
}

#[test]
fn a_series_stops_after_four_empty_weeks_and_then_leaves_nothing_behind() {
    let database = Sqlite::new();
    let cli = announce(database.cli(), "--weekly");
    for (today, next) in [("09-08", "09-14"), ("09-15", "09-21"), ("09-22", "09-28"), ("09-29", "10-05")] {
        assert_eq!(starts_at(&cli, &format!("2026-{today}T12:00:00Z")), format!("2026-{next}T20:00:00Z"));
    }
    assert_eq!(starts_at(&cli, "2026-10-06T12:00:00Z"), "");
    starts_at(&cli, "2026-10-22T12:00:00Z");
    let left = "SELECT id FROM raids UNION ALL SELECT 'due' FROM servers WHERE due_at IS NOT NULL";
    assert!(sql(&database.url(), left).is_empty());
}

#[test]
fn the_schedule_wakes_only_to_remind_lock_end_and_forget() {
    let database = Sqlite::new();
    let cli = announce(database.cli(), "--lock 30");
    starts_at(&cli, MORNING);
    let due = || {
        sql(&database.url(), "SELECT strftime('%Y-%m-%dT%H:%M:%SZ', due_at, 'unixepoch') FROM servers WHERE due_at > 0")
    };
    let mut wakes = Vec::new();
    while let Some(next) = due().pop().filter(|_| wakes.len() < 10) {
        starts_at(&cli, &next);
        wakes.push(next);
    }
    assert_eq!(wakes, ["2026-09-07T17:30:00Z", "2026-09-07T19:30:00Z", "2026-09-08T10:00:00Z", "2026-09-22T20:00:00Z"]);
}

#[test]
fn a_member_cannot_add_rows_or_changes_by_repeating_anything() {
    let database = Sqlite::new();
    let (app, card) = bot_with_card(&database.url(), "");
    let ann = app.raider("Ann");
    ann.run("/reserve item:30627 character:Ann");
    let stored = || {
        let counts = ["journal", "raids", "outbox", "destinations", "claims", "replies"];
        counts.map(|table| sql(&database.url(), &format!("SELECT '' FROM {table}")).len())
    };
    let round = || {
        for answer in ["Out", "Late", "Coming"] {
            let reply = ann.press(&card, answer);
            if reply.buttons().contains(&"Yes, do it") {
                reply.press("Yes, do it");
            }
        }
        ann.run("/reserve item:30106");
        ann.run("/reserve item:30106 withdraw:true");
        ann.press(&card, "Remind me").press("Stop reminders");
        stored()
    };
    assert_eq!([round(), round()], [stored(); 2]);
    app.officer().run("/raid lock");
    let [changes, ..] = stored();
    assert_eq!([round(), round()], [stored(); 2]);
    assert_eq!(stored()[0], changes + 1, "signing out is the only change that a member can make to a sheet");
}
