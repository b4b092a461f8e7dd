//! The direct message before a raid locks.

use crate::support::{Access, App, Fault, on_each_database, raid_life::*, stored::*};

/// The raids of these stories lock at 20:00 UTC.
const REMINDER_TIME: &str = "2026-09-07T18:00:00Z";

fn ask(app: &App, names: &[&str]) {
    for name in names {
        app.raider(name).run("/raid remind on:true").assert_private().assert_has("Reminders are on");
    }
}

/// A name for each message that its member has had.
fn reminded<'a>(app: &App, names: &[&'a str]) -> Vec<&'a str> {
    names.iter().flat_map(|name| vec![*name; app.raider(name).inbox().messages().len()]).collect()
}

#[test]
fn only_those_who_asked_and_have_not_answered_are_reminded_and_only_once() {
    on_each_database(|url| {
        let (app, card) = bot_with_card(url, "");
        let all = ["Idle", "Coming", "Reserved", "Out", "Stopped", "Closed", "Silent"];
        ask(&app, &all[..6]);
        app.raider("Coming").run("/raid signup answer:Coming character:Coming");
        app.raider("Reserved").run("/reserve item:30627 character:Reserved");
        app.raider("Out").run("/raid signup answer:Out character:Out");
        app.raider("Silent").run("/raid signup answer:Maybe character:Silent");
        app.raider("Stopped").press(&card, "Remind me").press("Stop reminders").assert_has("Reminders are off");
        app.raider("Closed").inbox().set_access(Access::ReadOnly);
        skip_to(&app, url, "2026-09-07T17:55:00Z");
        assert!(reminded(&app, &all).is_empty());

        skip_to(&app, url, REMINDER_TIME);
        assert_eq!(reminded(&app, &all), ["Idle", "Coming"]);
        app.raider("Idle").inbox().wait_for(1).assert_snapshot("reminder");
        app.raider("Closed").run("/privacy").assert_lacks("reminded");
        assert_eq!(app.channel("loot").messages().len(), 1, "a closed inbox is not the officers' business");

        app.raider("Idle").run("/raid remind on:false");
        ask(&app, &["Idle"]);
        app.officer().run("/raid move when:16:30");
        app.officer().run("/raid lock").press("Unlock");
        skip_to(&app, url, "2026-09-07T19:00:00Z");
        assert_eq!(reminded(&app, &all), ["Idle", "Coming"]);
    });
}

#[test]
fn nobody_is_reminded_of_a_raid_that_is_locked_cancelled_or_under_way() {
    let database = Sqlite::new();
    let (app, _) = bot_with_card(&database.url(), "");
    ask(&app, &["Ann"]);
    app.officer().run("/raid lock");
    app.officer().run("/raid create raids:tk when:2026-09-07 16:00").press("Cancel it");
    app.officer().run("/raid create raids:kara when:2026-09-07 16:20");
    skip_to(&app, &database.url(), REMINDER_TIME);
    // The bot is down for the whole of the last raid's two hours.
    skip_to(&app, &database.url(), STARTED);
    app.officer().run("/raid unlock raid:kara").assert_has("Reserves lock");
    app.wait_until_all_is_sent();
    assert!(reminded(&app, &["Ann"]).is_empty());
}

#[test]
#[cfg(unix)]
fn a_reminder_that_was_queued_while_the_bot_was_down_is_not_sent_after_the_lock() {
    on_each_database(|url| {
        let (app, _) = bot_with_card(url, "");
        ask(&app, &["Ann"]);
        app.stop();
        app.cli().now(REMINDER_TIME).does("raid edit --note Flasks");
        assert_eq!(sql(url, "SELECT post FROM outbox WHERE target LIKE 'member:%'").len(), 1);
        skip_to(&app, url, STARTED);
        assert!(reminded(&app, &["Ann"]).is_empty());
    });
}

#[test]
fn a_reminder_that_discord_kept_failing_is_dropped_at_the_lock() {
    on_each_database(|url| {
        let (app, _) = bot_with_card(url, "");
        app.raider("Ann").inbox().fail_next(100, Fault::Status(500));
        ask(&app, &["Ann"]);
        app.officer().run("/raid move when:9:00am");
        app.wait_for_output("inbox failed, and is tried again");
        app.officer().run("/raid lock");
        assert!(sql(url, "SELECT post FROM outbox WHERE target LIKE 'member:%'").is_empty());
    });
}

#[test]
fn a_member_is_reminded_only_of_their_own_teams_raid() {
    let database = Sqlite::new();
    let (app, _) = bot_with_card(&database.url(), "");
    app.officer().run("/team create name:Alts");
    app.officer().run("/raid create raids:tk when:2026-09-08 16:00 team:Alts");
    app.raider("Ann").run("/raid signup answer:Coming character:Ann team:Main");
    app.raider("Bob").run("/raid signup answer:Coming character:Bob team:Alts");
    ask(&app, &["Ann", "Bob"]);
    skip_to(&app, &database.url(), REMINDER_TIME);
    assert_eq!(reminded(&app, &["Ann", "Bob"]), ["Ann"]);
}
