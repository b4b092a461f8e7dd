//! Questions in Discord: who hears of them, and what their buttons do.

use crate::{
    digests::{MORNING_AFTER, loot, sheet},
    support::{App, cases::attachment, raid::*},
};

#[test]
fn a_night_without_its_sheet_goes_to_the_officers_and_posts_once_the_sheet_has_come() {
    let app = App::set_up();
    app.admin().run("/setup officers role:@officers channel:#officers");
    app.officer().upload(loot().file()).assert_has("Where is the sheet of Mon 7 Sep?");
    app.restart_at(MORNING_AFTER);
    app.channel("officers").wait_for(1).assert_snapshot("officers_notice");
    assert!(app.channel("loot").messages().is_empty());

    app.officer().upload(sheet().file());
    app.restart_at("2026-09-08T12:00:00Z");
    app.channel("loot").wait_for(1).assert_has("Tsunami Talisman: Ann 10, Bob 10");
    app.officer().run("/review").assert_has("Nothing is in doubt");
    assert_eq!(app.channel("officers").messages().len(), 1);
}

#[test]
fn a_button_settles_a_double_award_and_the_digest_loses_its_mark() {
    let app = App::builder().now("2026-11-06T01:00:00Z").start().with_setup();
    app.officer().upload(attachment("re-award-counted-twice/sheet.txt"));
    let reply = app.officer().upload(attachment("re-award-counted-twice/export.json"));
    reply.assert_snapshot("double_award");
    app.officer().run("/night close date:5 Nov");
    app.channel("loot").wait_for(1).assert_snapshot("digest_with_an_open_question");

    app.raider("Orrin").press(&reply, "One drop").assert_has("That is for loot officers");
    reply.press("One drop").assert_has("Orrin: Tsunami Talisman 0 → 10");
    app.channel("loot").wait_until(|digest| !digest.plain().contains("(?)")).assert_has("Orrin 10");
    reply.press("Two drops").assert_has("no longer open");
}

#[test]
fn older_pugs_are_one_question_that_can_be_taken_one_by_one() {
    let app = App::set_up();
    app.officer().upload(sheet().file());
    let pugs = ["Xan", "Yul", "Zed"].into_iter().fold(Save::new("pug").days_later(-7), |save, stranger| {
        save.days_later(-7).by(stranger).award(TSUNAMI, stranger)
    });
    app.officer().upload(loot().file());
    app.officer().upload(pugs.file());
    let review = app.officer().run("/review");
    review.assert_snapshot("older_raids");
    review.press("One by one").assert_has("was Mon 24 Aug your raid?").assert_has("was Mon 10 Aug your raid?");
    review.press("None was ours");
    app.officer().run("/review").assert_has("Nothing is in doubt");
}
