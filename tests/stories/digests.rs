//! The digest: once in each channel, kept true, and delivered through trouble.

use crate::support::{Access, App, Fault, raid::*};
use std::time::Duration;

pub const MORNING_AFTER: &str = "2026-09-08T10:00:00Z";

pub fn sheet() -> Sheet {
    Sheet::new("s1").reserve("Ann", &[TSUNAMI]).reserve("Bob", &[TSUNAMI, NETHERBANE])
}

pub fn loot() -> Save {
    Save::new("s1").award(BELT, "Ann")
}

/// The loot of a team that takes no reserves, whose digest waits for no sheet.
pub fn plain_loot() -> Save {
    Save::new("").award(BELT, "Ann")
}

pub fn after_a_raid() -> App {
    let app = App::set_up();
    app.officer().upload(sheet().file());
    app.officer().upload(loot().file());
    app
}

#[test]
fn it_appears_once_in_each_channel_and_a_later_upload_edits_it() {
    let app = after_a_raid();
    app.admin().run("/setup digest channel:#announcements");
    app.officer().run("/night close date:7 Sep");
    for channel in ["loot", "announcements"] {
        app.channel(channel).wait_for(1).assert_has("Tsunami Talisman: Ann 10, Bob 10");
    }
    app.officer().run("/night close date:2026-09-07").assert_has("closed already");
    app.restart();
    app.officer().upload(loot().award(TSUNAMI, "Bob").file());
    for channel in ["loot", "announcements"] {
        let digest = app.channel(channel).wait_until(|digest| digest.plain().contains("Bob: Tsunami Talisman"));
        digest.assert_lacks("Bob 10");
        assert_eq!((app.channel(channel).messages().len(), digest.edits()), (1, 1));
    }
}

#[test]
fn a_night_closes_by_itself_at_the_digest_time_even_after_downtime() {
    let app = after_a_raid();
    app.officer().run("/night list").assert_snapshot("night_list");
    app.restart_at("2026-09-08T09:58:00Z");
    app.officer().run("/night list").assert_has("sheet s1, open");
    app.restart_at("2026-09-09T12:00:00Z");
    app.channel("loot").wait_for(1).assert_has("Raid digest: Mon 7 Sep 2026");
    app.officer().run("/log").assert_has("Closed Mon 7 Sep 2026 at the digest time");
}

#[test]
fn the_command_line_never_closes_a_night_by_itself() {
    let app = App::builder().build();
    let cli = app.cli();
    cli.run(&["import", &cli.write("sheet", sheet().string()), &cli.write("save", loot().text())]).ok();
    cli.now(MORNING_AFTER).run(&["setup", "--timezone", "UTC"]).ok();
    assert_eq!(cli.now(MORNING_AFTER).json(&["nights"])[0]["closed"], false);
}

#[test]
fn a_sheet_without_loot_reminds_the_officers_once() {
    let app = App::set_up();
    app.admin().run("/setup officers role:@officers channel:#officers");
    app.officer().upload(sheet().file());
    app.restart_at(MORNING_AFTER);
    app.channel("officers").wait_for(1).assert_snapshot("reminder");
    app.officer().run("/bonus increment points:15");
    app.officer().upload(loot().file()).press("Close night");
    app.channel("loot").wait_for(1).assert_has("Raid digest");
    assert_eq!(app.channel("officers").messages().len(), 1);
}

#[cfg(unix)]
#[test]
fn a_reminder_that_fell_due_while_the_bot_was_down_outlasts_a_change_to_pugs() {
    let app = App::set_up();
    app.admin().run("/setup officers role:@officers channel:#officers");
    app.officer().upload(sheet().file());
    app.stop();
    app.cli().now(MORNING_AFTER).stdin(crate::support::pugs::file("PugRoster.lua").bytes).run(&["import", "-"]).ok();
    app.restart_at(MORNING_AFTER);
    app.channel("officers").wait_for(1).assert_has("No loot yet");
}

#[test]
fn a_split_nights_digest_waits_for_its_last_close() {
    let app = after_a_raid();
    app.officer().run("/night close raids:ssc").assert_has("The digest waits until Tempest Keep is closed too");
    app.officer().run("/night close raids:tk");
    let digest = app.channel("loot").wait_for(1);
    assert_eq!(digest.assert_has("Netherbane: Bob 10").edits(), 0);
}

#[test]
fn reopening_withdraws_it_and_closing_again_brings_it_back_in_place() {
    let app = after_a_raid();
    app.officer().run("/night close");
    let channel = app.channel("loot");
    channel.wait_for(1);
    app.officer().run("/night reopen date:2026-09-07").assert_has("Ann: Tsunami Talisman 10 → 0").press("Yes, do it");
    channel.wait_until(|digest| digest.plain().contains("withdrawn")).assert_snapshot("withdrawn");
    app.officer().run("/night close absent:bob");
    channel.wait_until(|digest| digest.plain().contains("Absent: Bob"));
    assert_eq!(channel.messages().len(), 1);
}

#[test]
fn it_arrives_once_through_errors_rate_limits_and_lost_replies() {
    let app = after_a_raid();
    let faults =
        [("a", Fault::Status(500)), ("b", Fault::RateLimited(Duration::from_millis(300))), ("c", Fault::LostReply)];
    for (channel, fault) in faults {
        app.admin().run(&format!("/setup digest channel:#{channel}"));
        app.channel(channel).fail_next(2, fault);
    }
    app.officer().run("/night close");
    // A correction that lands between two tries must not be lost with the repeated nonce.
    app.channel("c").wait_for(1);
    app.officer().run("/bonus set player:Ann item:tsunami points:50");
    for channel in ["a", "b", "c"].map(|name| app.channel(name)) {
        channel.wait_until(|digest| digest.plain().contains("Ann 50 (corrected)"));
        assert_eq!(channel.messages().len(), 1);
    }
}

#[test]
fn a_lost_permission_stops_the_retries_until_an_admin_mends_it() {
    let app = after_a_raid();
    app.channel("loot").set_access(Access::ReadOnly);
    app.officer().run("/night close");
    app.wait_for_output("was turned down");
    app.channel("loot").set_access(Access::Open);
    app.admin().run("/setup status").assert_snapshot("setup_status_with_a_refused_post");
    app.admin().run("/setup digest channel:#loot").assert_lacks("could not post");
    app.channel("loot").wait_until(|digest| digest.plain().contains("Raid digest"));
}

#[test]
fn a_deleted_channel_is_switched_off_and_does_not_hold_up_the_others() {
    let app = after_a_raid();
    app.admin().run("/setup digest channel:#old");
    app.channel("old").set_access(Access::Deleted);
    app.officer().run("/night close");
    app.channel("loot").wait_for(1);
    app.wait_for_output("is gone or closed, and gets no more posts");
    assert_eq!(app.admin().run("/setup status").assert_has("All set").text().matches("<#").count(), 1);
}

#[test]
fn a_digest_that_a_moderator_deleted_returns_when_it_changes_or_is_asked_for() {
    let app = after_a_raid();
    app.officer().run("/night close");
    app.channel("loot").wait_for(1).delete();
    app.officer().upload(loot().award(TSUNAMI, "Bob").reloaded().file());
    app.channel("loot").wait_for(1).assert_has("Bob: Tsunami Talisman").delete();
    app.officer().run("/night close date:latest").press("Post it again");
    app.channel("loot").wait_for(1).assert_has("Bob: Tsunami Talisman");
}

#[test]
fn a_channel_that_was_removed_gets_no_more() {
    let app = after_a_raid();
    app.admin().run("/setup digest channel:#other");
    app.admin().run("/setup digest channel:#loot remove:true").assert_has("gets no more digests");
    app.officer().run("/night close");
    app.channel("other").wait_for(1);
    assert!(app.channel("loot").messages().is_empty());
}

/// The loopback fails any story in which a message breaks a limit or would ping.
#[test]
fn forty_awkward_names_fit_ping_nobody_and_are_all_there() {
    let marks = ["**", "__", "~~", "||", "`", "@everyone", "<@1234>", "<@&42>", "[x](http://a.b)", "\\"];
    let names: Vec<String> =
        (0..40).map(|n| format!("Åéîøüßñ{n:02}{0}Wwwwwwwwwww{0}", marks[n % marks.len()])).collect();
    let items: Vec<u32> =
        (30047..30069).chain(30075..30076).chain(30079..30086).chain(30090..30093).chain(30095..30113).collect();
    let sheet = names.iter().enumerate().fold(Sheet::new("s1"), |sheet, (n, name)| {
        sheet.reserve(name, &[items[n], items[(n + 7) % items.len()], items[(n + 20) % items.len()]])
    });
    let save = names
        .iter()
        .enumerate()
        .fold(Save::new("s1"), |save, (n, name)| save.award_named(900_000 + n as u32, "Axe *of* @here ](x)", name));
    let app = App::set_up();
    app.officer().upload(sheet.file()).all_pages();
    app.officer().upload(save.file()).press("Close night");

    let channel = app.channel("loot");
    let parts: usize = channel.wait_for(1).text().rsplit("Part 1 of ").next().unwrap().trim().parse().unwrap();
    channel.wait_for(parts);
    let digest: String = channel.messages().iter().map(|part| part.plain().replace('\u{200b}', "") + "\n").collect();
    for name in &names {
        assert_eq!(digest.matches(&format!("{name} 10")).count(), 3, "{name} in:\n{digest}");
        assert!(digest.contains(&format!("→ {name} (MS)")), "{name} in:\n{digest}");
    }
    for line in
        ["/pb list", "/loot", "/digest", "/slots", "/pb item item:30047", &format!("/pb player player:{}", names[0])]
    {
        app.raider("Ann").run(line).assert_lacks("I can't").all_pages();
    }

    app.officer().run("/night void date:2026-09-07").press("Yes, do it");
    channel.wait_until(|digest| digest.plain().contains("withdrawn") && channel.messages().len() == 1);
}

#[test]
fn a_channel_picked_after_the_close_is_offered_the_digest() {
    let app = after_a_raid();
    app.officer().run("/night close");
    app.admin().run("/setup digest channel:#late").press("Post the digest");
    app.channel("late").wait_for(1).assert_has("Raid digest");
}

#[test]
fn a_deleted_digest_is_not_replaced_by_its_withdrawal() {
    let app = after_a_raid();
    app.admin().run("/setup digest channel:#other");
    app.officer().run("/night close");
    app.channel("other").wait_for(1);
    app.channel("loot").wait_for(1).delete();
    app.officer().run("/night reopen date:latest").press("Yes, do it");
    app.channel("other").wait_until(|digest| digest.plain().contains("withdrawn"));
    app.officer().run("/night close");
    assert_eq!(app.channel("loot").wait_until(|digest| digest.plain().contains("Ann 10")).edits(), 0);
}

#[test]
fn a_reminder_that_cannot_be_posted_shows_in_the_set_up() {
    let app = App::set_up();
    app.admin().run("/setup officers role:@officers channel:#officers");
    app.officer().upload(sheet().file());
    app.channel("officers").set_access(Access::ReadOnly);
    app.restart_at(MORNING_AFTER);
    app.wait_for_output("was turned down");
    app.channel("officers").set_access(Access::Open);
    app.admin().run("/setup status").assert_has("I could not post in").assert_has("/setup officers");
    app.admin().run("/setup officers role:@officers channel:#officers");
    app.channel("officers").wait_until(|post| post.plain().contains("No loot yet"));
}
