//! Setting the house rules, and how they explain themselves. `core/scenarios` has their arithmetic.

use super::{guild::*, *};
use crate::records::{Preset, SlotLocks};
use serde_json::json;

const HELM: u32 = 30244;

/// Ann wins her reserve, and Bob wins a helm that he had not reserved.
fn after_two_wins() -> Guild {
    let mut guild = Guild::new();
    let awards = [award(1, THU, TSUNAMI, "Ann"), award(2, THU, HELM, "Bob")];
    guild.raid(THU, &[("Ann", &[TSUNAMI, BELT]), ("Bob", &[TSUNAMI, BELT])], &awards).close(THU);
    guild
}

impl Guild {
    fn preview(&self, change: Change) -> Option<String> {
        let plan = self.book.plan(&change, Consent::NotAsked, &self.asker).unwrap();
        plan.change.is_none().then(|| text(&plan.report))
    }
}

#[test]
fn slot_locks_open_from_the_rules_date_and_a_win_while_they_are_off_never_locks() {
    let mut guild = after_two_wins();
    let reserves_only = Change::Rule { rule: Rule::Slots(SlotLocks::Reserves), from: None };
    assert_says(guild.preview(reserves_only.clone()).unwrap(), "Slots that open\nBob: head");
    guild.change(reserves_only);
    assert_eq!(guild.slots(), ["Ann trinket"]);

    let off_next_week = Change::Rule { rule: Rule::Slots(SlotLocks::Off), from: Some(NEXT_THU.into()) };
    assert_says(guild.preview(off_next_week.clone()).unwrap(), "Slots that open\nAnn: trinket");
    guild.change(off_next_week);
    assert_eq!(guild.slots(), ["Ann trinket"]);
    guild.raid(NEXT_THU, &[("Ann", &[BELT]), ("Bob", &[30243])], &[award(3, NEXT_THU, BELT, "Ann")]).close(NEXT_THU);
    assert_eq!(guild.slots(), NONE);
    assert_says(guild.ask(Query::Slots { player: None }), "turned slot locks off");
    assert!(!guild.problems(NEXT_THU).contains(&"Bob locked_slot".to_owned()));
    guild.change(Change::Rule { rule: Rule::Slots(SlotLocks::All), from: None });
    assert_eq!(guild.slots(), ["Ann trinket", "Bob head"]);
}

#[test]
fn an_excluded_item_keeps_what_it_had_and_takes_no_place_among_those_that_earn() {
    let mut guild = after_two_wins();
    let exclude = |on| Change::Exclude { item: "Belt of One-Hundred Deaths".into(), on, from: None };
    assert_eq!(guild.preview(exclude(true)), None);
    assert_says(guild.change(exclude(true)), "What was earned on it before then stays: Ann and Bob.");
    guild.rule(Rule::EarningLimit(Some(1)), NEXT_THU);
    guild.raid(NEXT_THU, &[("Ann", &[BELT, VORTEX]), ("Bob", &[TSUNAMI, VORTEX])], &[]).close(NEXT_THU);
    assert_eq!(guild.bonuses(), ["Ann 30106 10", "Ann 30183 10", "Bob 30106 10", "Bob 30627 20"]);
    assert_says(guild.history("Ann"), "no bonus, the item is excluded");
    assert_says(guild.history("Bob"), "no bonus, only 1 of a player's reserves in a raid can earn");
    assert_says(guild.ask(Query::Rules), "Belt of One-Hundred Deaths is excluded");
    assert_says(guild.change(exclude(false)), "earns a bonus like any other item");
    assert!(!guild.ask(Query::Rules).contains("Belt"));
}

#[test]
fn a_preset_replaces_the_rules_of_the_one_before_and_leaves_the_teams_own_lists() {
    let mut guild = Guild::new();
    let preset = |preset| Change::Preset { preset, from: None };
    assert_says(guild.change(preset(Preset::Standard)), "nothing changed");
    guild.change(Change::Exclude { item: BELT.to_string(), on: true, from: None });
    let chosen = |guild: &Guild| {
        let rules = guild.rows(Query::Rules).remove(0);
        json!(["increment", "cap", "forfeit", "absence", "excluded"].map(|field| &rules[field]))
    };
    guild.change(preset(Preset::Strict));
    assert_eq!(chosen(&guild), json!([10, null, true, { "nights": 2, "lose": null }, [BELT]]));
    guild.change(preset(Preset::Capped));
    assert_eq!(chosen(&guild), json!([5, 25, false, null, [BELT]]));

    guild.rule(Rule::OnlyIfDropped(true), "2026-10-01");
    assert_says(guild.ask(Query::Rules), "Coming\nFrom Thu 1 Oct 2026: A reserve earns only when its item drops.");
    guild.change(preset(Preset::Capped));
    assert!(!guild.ask(Query::Rules).contains("Coming"));
}

#[test]
fn a_short_lockout_follows_its_reset_once_an_officer_has_given_one() {
    const ZUL_AMAN: u32 = 33214;
    let mut guild = Guild::new();
    for (number, night) in [(1, THU), (2, "2026-08-28")] {
        guild.raid(night, &[("Ann", &[ZUL_AMAN])], &[award(number, night, ZUL_AMAN, "de")]).close(night);
    }
    assert_says(guild.rule(Rule::OncePerLockout(Some(chrono::Weekday::Tue)), THU), "For Zul'Aman, tell me one night");
    assert_eq!(guild.bonuses(), ["Ann 33214 10"]);
    let reset =
        |raid: &str| Change::ShortLockout { raid: raid.into(), began: Some(MON.into()), from: Some(THU.into()) };
    assert_eq!(guild.try_change(reset("kara")), Err(Refusal::WeeklyRaid("Karazhan")));
    guild.change(reset("Zul'Aman"));
    assert_eq!(guild.bonuses(), ["Ann 33214 20"]);
    assert_says(guild.ask(Query::Rules), "Short lockouts begin every 3 days from Mon 31 Aug 2026.");
}

#[test]
fn an_absence_rule_is_checked_and_nought_nights_turn_it_off() {
    let mut guild = Guild::new();
    let mut set = |nights, lose| {
        guild.try_change(Change::Rule { rule: Rule::Absence(Some(Absence { nights, lose })), from: None })
    };
    assert_eq!(set(21, None), Err(Refusal::OutOfRange(0, 20)));
    assert_eq!(set(2, Some(0)), Err(Refusal::OutOfRange(1, 1000)));
    assert_says(set(0, Some(5)).unwrap(), "Absence costs no points");
}
