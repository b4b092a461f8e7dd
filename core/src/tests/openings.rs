//! Opening balances among corrections, clears and other openings.

use super::{guild::*, *};

fn after_two_nights() -> Guild {
    let mut guild = Guild::new();
    for (id, night) in [("s1", THU), ("s2", MON)] {
        guild.reserve(sheet(id, night, &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI])]));
        guild.close(night);
    }
    guild
}

#[test]
fn balances_override_an_earlier_clear_or_correction_each_time_they_are_sent() {
    let mut guild = after_two_nights();
    for _ in 0..2 {
        guild.change(Change::ClearBonuses { player: None, reason: None });
        assert_says(guild.open(MON, "Ann,30627,20"), "They override what was corrected or cleared in change");
        assert_eq!(guild.bonuses(), ["Ann 30627 20"]);
        assert_says(guild.ask(Query::Fairness), "Ann · 2 nights for Tsunami Talisman");
    }
    guild.set("Ann", TSUNAMI, Amount::Add(5));
    guild.open(MON, "Ann,30627,25");
    assert_eq!(guild.bonuses(), ["Ann 30627 25"]);
}

#[test]
fn a_correction_to_a_later_night_still_counts_and_is_named() {
    let mut guild = after_two_nights();
    guild.set("Ann", TSUNAMI, Amount::Add(5));
    assert_says(guild.open(THU, "Ann,30627,40"), "still counts on top of them: change 5.");
    assert_eq!(guild.bonuses()[0], "Ann 30627 55");
}

#[test]
fn a_correction_follows_balances_that_are_as_of_tonight() {
    let mut guild = Guild::new();
    guild.at(THU, 0).open(THU, "Ann,30627,40");
    guild.set("Ann", TSUNAMI, Amount::Add(5));
    assert_eq!(guild.bonuses(), ["Ann 30627 45"]);
}

#[test]
fn balances_sent_again_for_an_earlier_night_replace_the_first() {
    let mut guild = after_two_nights();
    guild.open(MON, "Ann,30627,40\nBob,30627,70");
    let reply = guild.open(THU, "Ann,30627,40");
    assert_says(reply, "They replace 1 of the 2 balances that change 5 opened as of Mon 31 Aug.");
    assert_eq!(guild.bonuses(), ["Ann 30627 50", "Bob 30627 70"]);
    guild.undo();
    assert_eq!(guild.bonuses()[0], "Ann 30627 40");
}

#[test]
fn a_slip_is_pointed_out_beside_the_name_that_it_is_a_slip_for() {
    for mut guild in [Guild::new(), after_two_nights()] {
        let reply = guild.open(MON, "Ann,30627,10\nAnn.,30106,10\nAnna,30627,10");
        assert_says(reply, "New to me: Ann. (is that Ann?).");
    }
}

#[test]
fn taking_more_than_a_bonus_holds_says_what_was_taken() {
    let mut guild = after_two_nights();
    assert_says(guild.set("Ann", TSUNAMI, Amount::Add(-100)), "by -20");
    assert_says(guild.set("Ann", TSUNAMI, Amount::Add(-100)), "Ann has no bonus on Tsunami Talisman");
}
