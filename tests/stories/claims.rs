//! A character has one owner, who alone among members is told why its bonus was corrected.

use crate::support::{App, raid::*, stored::sql};

const REASON: &str = "+25 by Officer: left early twice";
const CARDS: [&str; 3] = ["/pb player player:Ann", "/pb history player:Ann", "/pb history item:30627"];

fn with_a_correction(app: App) -> App {
    app.officer().upload(Sheet::new("s1").reserve("Ann", &[TSUNAMI]).reserve("Bob", &[BELT]).file());
    app.officer().run("/bonus set player:Ann item:30627 points:25 reason:left early twice");
    app
}

#[track_caller]
fn assert_knows_why(app: &App, member: &str, knows: bool) {
    for line in CARDS {
        let answer = app.raider(member).run(line);
        answer.assert_has(if knows { REASON } else { "+25 by an officer" });
        assert_eq!(answer.plain().contains("left early"), knows, "{member}: {line}");
    }
}

#[test]
fn a_reason_and_its_author_are_for_that_player_and_officers_in_private() {
    let app = with_a_correction(App::set_up());
    assert_knows_why(&app, "Ann", true);
    assert_knows_why(&app, "Bob", false);
    for line in CARDS {
        app.officer().run(line).assert_has(REASON);
        for member in [app.officer(), app.raider("Ann")] {
            member.run(&format!("{line} share:true")).assert_has("+25 by an officer").assert_lacks("left early");
        }
    }
    let shared = app.raider("Ann").run("/pb player player:Ann share:true");
    shared.assert_lacks("left early").press("Full history").assert_private().assert_has(REASON);
    app.raider("Bob").press(&shared, "Full history").assert_lacks("left early");
}

#[test]
fn a_nickname_never_outranks_a_claim_and_a_second_claim_waits_for_an_officer() {
    let app = with_a_correction(App::set_up());
    app.admin().run("/setup officers role:@officers channel:#officers");
    app.raider("First").run("/pb claim character:Ann").assert_has(REASON);
    for nickname in ["Ann", "[GM] Ann"] {
        app.raider(nickname).run("/pb me").assert_has("Another member has claimed Ann");
        assert_knows_why(&app, nickname, false);
    }
    app.raider("Ann").run("/pb claim character:Bob").assert_lacks("Tsunami");

    app.raider("Ann").run("/pb claim character:ann").assert_snapshot("waiting_claim").assert_lacks("left early");
    app.raider("Ann").run("/pb me").assert_has("Your claim to Ann waits");
    app.channel("officers").wait_until(|post| post.plain().contains("a claim is waiting"));
    assert_knows_why(&app, "Ann", false);

    let review = app.officer().run("/review");
    review.assert_snapshot("disputed_claim");
    app.raider("Ann").press(&review, "Ann is member 2's").assert_has("for loot officers");
    review.press("Ann is member 2's").assert_has("Ann, Bob");
    assert_knows_why(&app, "Ann", true);
    assert_knows_why(&app, "First", false);
    app.officer().run("/review").assert_lacks("Whose character");
}

#[test]
fn a_waiting_claim_keeps_its_place_when_the_owner_gives_up() {
    let app = with_a_correction(App::set_up());
    for member in ["First", "Second"] {
        app.raider(member).run("/pb claim character:Ann");
    }
    app.raider("First").run("/pb unclaim character:Ann");
    app.raider("Third").run("/pb claim character:Ann").assert_has("waits for an officer");
    app.raider("Third").run("/pb unclaim character:Ann");
    app.raider("Second").run("/pb claim character:Ann").assert_has(REASON);
}

#[test]
fn a_claim_follows_a_rename_and_is_given_up_by_the_new_name() {
    let app = with_a_correction(App::set_up());
    for (member, character) in [("First", "Ann"), ("Second", "Bob")] {
        app.raider(member).run(&format!("/pb claim character:{character}"));
        app.cli().run(&["roster", "rename", character, &format!("New{character}"), "--yes"]).ok();
    }
    assert_knows_why(&app, "First", true);
    assert_knows_why(&app, "NewAnn", false);
    app.raider("First").run("/pb unclaim character:NewAnn").assert_has("no longer yours");
    app.officer().run("/roster claim member:@Second character:NewBob remove:true").assert_has("characters: none");
}

#[test]
fn two_owners_from_a_merge_or_from_the_last_release_both_wait() {
    let database = crate::support::stored::Sqlite::new();
    let app = with_a_correction(database.app());
    app.raider("First").run("/pb claim character:Ann");
    app.raider("Second").run("/pb claim character:Bob");
    app.cli().run(&["roster", "merge", "Bob", "Ann", "--yes"]).ok();
    for member in ["First", "Second"] {
        app.raider(member).run("/pb me").assert_has("+25 by an officer");
    }
    app.officer().run("/undo").press("Yes, do it");
    sql(&database.url(), "UPDATE claims SET name = 'Ann'");
    assert_knows_why(&app, "First", false);

    let review = app.cli().run(&["review"]).ok().stdout;
    let command = review.lines().find(|line| line.contains("roster claim")).unwrap();
    app.cli().run(&command.split_whitespace().skip(1).take(4).collect::<Vec<_>>()).ok();
    assert_knows_why(&app, "First", true);
    assert_knows_why(&app, "Second", false);
}
