//! Exactly one digest, whatever becomes of the network, Discord or the bot; and on time.

use crate::{
    digests::{MORNING_AFTER, after_a_raid, loot, sheet},
    support::{Access, App, Fault, discord::READ_MESSAGE_HISTORY, on_each_database, raid::*},
};
use std::time::Duration;

/// Closes the night, and kills the bot while it waits for Discord's answer. It returns hours later.
fn killed_while_posting(app: &App, fault: Fault, meanwhile: impl FnOnce()) {
    app.channel("loot").fail_next(1, fault);
    app.officer().run("/night close");
    app.wait_for_faults("loot");
    meanwhile();
    app.restart_at(MORNING_AFTER);
}

/// A correction edits the one message that the bot knows to be the digest.
#[track_caller]
fn assert_one_digest(app: &App, channel: &str, others: usize) {
    app.officer().run("/bonus set player:Bob item:tsunami points:70");
    app.channel(channel).wait_until(|digest| digest.plain().contains("Bob 70 (corrected)"));
    assert_eq!(app.channel(channel).messages().len(), 1 + others, "in #{channel}");
}

#[test]
fn a_post_whose_answer_was_lost_is_found_again_after_the_nonce_has_lapsed() {
    on_each_database(|database| {
        let app = App::builder().database(database).start().with_setup();
        app.officer().upload(sheet().file());
        app.officer().upload(loot().file());
        killed_while_posting(&app, Fault::LateReply, || {
            (0..230).for_each(|n| drop(app.raider("Ann").in_channel("loot").post(&format!("grats {n}"), [])));
        });
        app.wait_for_output("after all");
        assert_one_digest(&app, "loot", 0);
    });
}

#[test]
fn a_post_that_never_arrived_is_sent_again_even_if_a_raider_shared_the_same_words() {
    let app = after_a_raid();
    killed_while_posting(&app, Fault::Swallowed, || {
        drop(app.raider("Ann").in_channel("loot").run("/digest share:true"))
    });
    app.channel("loot").wait_for(2);
    assert_one_digest(&app, "loot", 1);
}

#[test]
fn a_post_that_was_corrected_during_the_outage_is_found_and_edited() {
    let app = after_a_raid();
    killed_while_posting(&app, Fault::LateReply, || drop(app.officer().upload(loot().award(TSUNAMI, "Ann").file())));
    app.channel("loot").wait_until(|digest| digest.plain().contains("Ann: Tsunami Talisman"));
    assert_one_digest(&app, "loot", 0);
}

#[test]
fn without_the_history_the_admin_is_warned_and_the_nonce_still_covers_a_quick_retry() {
    let app = after_a_raid();
    app.channel("loot").set_access(Access::Without(READ_MESSAGE_HISTORY));
    app.admin().run("/setup digest channel:#loot").assert_has("Allow me Read Message History");
    app.channel("loot").fail_next(1, Fault::LostReply);
    app.officer().run("/night close");
    app.wait_for_faults("loot");
    assert_one_digest(&app, "loot", 0);
}

#[test]
fn a_time_out_or_an_error_after_the_post_was_stored_makes_no_second_one() {
    let app = after_a_raid();
    let faults = [("late", Fault::LateReply), ("swallowed", Fault::Swallowed), ("gateway", Fault::BadGateway)];
    for (channel, fault) in faults {
        app.admin().run(&format!("/setup digest channel:#{channel}"));
        app.channel(channel).fail_next(1, fault);
    }
    app.officer().run("/night close");
    app.wait_for_output("timed out");
    faults.iter().for_each(|(channel, _)| assert_one_digest(&app, channel, 0));
}

#[test]
fn a_webhook_gets_it_once_through_errors_and_rate_limits() {
    let app = after_a_raid();
    let faults = [("a", Fault::Status(503)), ("b", Fault::RateLimited(Duration::from_millis(300)))];
    for (channel, fault) in faults {
        app.admin().run(&format!("/setup digest webhook:{}", app.webhook(channel)));
        app.channel(channel).fail_next(1, fault);
    }
    app.officer().run("/night close");
    faults.iter().for_each(|(channel, _)| assert_one_digest(&app, channel, 0));
    assert!(!app.stderr().contains("s3cret"), "{}", app.stderr());
}

/// The one case that the manual owns up to.
#[test]
fn a_webhook_whose_answer_was_lost_gets_it_twice_and_not_never() {
    let app = after_a_raid();
    app.admin().run(&format!("/setup digest webhook:{}", app.webhook("allies")));
    app.channel("allies").fail_next(1, Fault::LostReply);
    app.officer().run("/night close");
    app.channel("allies").wait_for(2);
    assert_one_digest(&app, "allies", 1);
}

#[test]
fn the_later_of_a_webhooks_two_copies_says_so_and_the_officers_hear_of_it_once_they_differ() {
    on_each_database(|database| {
        let app = App::builder().database(database).start().with_setup();
        app.admin().run("/setup officers role:@officers channel:#officers");
        app.admin().run(&format!("/setup digest webhook:{}", app.webhook("allies")));
        app.officer().upload(sheet().file());
        app.officer().upload(loot().file());
        app.channel("allies").fail_next(1, Fault::LostReply);
        app.officer().run("/night close");
        app.channel("allies").wait_for(2).assert_has("This replaces any copy of it above");
        assert!(app.channel("officers").messages().is_empty(), "both copies are still right");

        for points in [70, 80] {
            app.officer().run(&format!("/bonus set player:Bob item:tsunami points:{points}"));
            let corrected = app.channel("allies").wait_until(|copy| copy.plain().contains(&format!("Bob {points}")));
            corrected.assert_has("This replaces any copy of it above");
            app.channel("officers")
                .wait_for(1)
                .assert_has("the digest of 2026-09-07 to webhook")
                .assert_has("delete it");
            app.restart();
        }
        app.channel("allies").wait_for(1).assert_lacks("replaces").assert_lacks("corrected");
        app.channel("loot").wait_for(1).assert_lacks("replaces");
        assert_eq!((app.channel("allies").messages().len(), app.channel("officers").messages().len()), (2, 1));
    });
}

#[test]
fn a_night_corrected_before_a_webhooks_second_try_is_reported_too() {
    let app = after_a_raid();
    app.admin().run(&format!("/setup digest webhook:{}", app.webhook("allies")));
    app.channel("allies").fail_next(1, Fault::LateReply);
    app.officer().run("/night close");
    app.wait_for_faults("allies");
    app.officer().run("/bonus set player:Bob item:tsunami points:70");
    app.restart_at(MORNING_AFTER);
    app.channel("allies").wait_for(2).assert_has("Bob 70").assert_has("This replaces any copy of it above");
    app.channel("loot").wait_until(|notice| notice.plain().contains("a post may be there twice"));
}

#[test]
fn killing_the_bot_at_any_moment_leaves_one_digest_in_each_channel() {
    let app = after_a_raid();
    let channels = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"];
    channels.iter().for_each(|channel| drop(app.admin().run(&format!("/setup digest channel:#{channel}"))));
    // Each start is an hour on, past every lease and nonce, and the first finds the night due to close.
    for (hour, milliseconds) in (10..).zip([0, 2, 5, 10, 20, 40, 80, 160]) {
        app.restart_at(&format!("2026-09-08T{hour}:00:00Z"));
        std::thread::sleep(Duration::from_millis(milliseconds));
    }
    app.restart_at("2026-09-08T20:00:00Z");
    channels.iter().for_each(|channel| assert_one_digest(&app, channel, 0));
}

#[test]
fn the_digest_time_keeps_to_the_wall_clock_when_the_clocks_change() {
    // New York's 06:00 is 11:00 UTC on the morning that its clocks go back, and 10:00 when they go forward.
    for (days, evening, early, due) in [
        (54, "2026-11-01T02:00:00Z", "2026-11-01T10:30:00Z", "2026-11-01T10:59:59Z"),
        (187, "2027-03-14T02:00:00Z", "2027-03-14T09:30:00Z", "2027-03-14T09:59:59Z"),
    ] {
        let app = App::builder().now(evening).start().with_setup();
        app.officer().upload(sheet().with("raidStartsAt", RAID_TIME + days * 86_400).file());
        app.officer().upload(Save::new("s1").days_later(days).award(BELT, "Ann").file());
        app.restart_at(early);
        app.officer().run("/night list").assert_has("open");
        app.restart_at(due);
        app.channel("loot").wait_for(1).assert_has("Raid digest: Sat");
    }
}

#[test]
fn nights_missed_while_the_bot_was_down_are_posted_in_order() {
    let app = App::builder().now("2026-09-09T03:00:00Z").start().with_setup();
    app.officer().upload(sheet().file());
    app.officer().upload(loot().days_later(1).award(NETHERBANE, "Bob").file());
    app.restart_at("2026-09-12T12:00:00Z");
    app.channel("loot").wait_for(2).assert_has("Tue 8 Sep");
    app.channel("loot").wait_for(1).assert_has("Mon 7 Sep");
}
