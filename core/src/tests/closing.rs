use super::{guild::*, *};
use crate::journal::{Draft, Fact};

fn reserved(reserves: &[(&str, &[u32])]) -> Guild {
    let mut guild = Guild::new();
    guild.reserve(sheet("s1", THU, reserves));
    guild
}

#[test]
fn closing_twice_earns_once() {
    let mut guild = reserved(&[("Ann", &[TSUNAMI, TSUNAMI])]);
    guild.close(THU);
    assert_says(guild.close(THU), "closed already");
    assert_eq!(guild.bonuses(), ["Ann 30627 10"]);
}

#[test]
fn closes_under_two_time_zones_are_one_night() {
    let mut guild = reserved(&[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI])]);
    guild.close(THU);
    guild.change(Change::Zone { zone: "new york".into() });
    guild.close_with(THU, None, Some("bob"));
    assert_eq!(guild.bonuses(), ["Ann 30627 10"]);
}

#[test]
fn an_award_that_arrives_after_the_close_still_resets() {
    let mut guild = reserved(&[("Ann", &[TSUNAMI, BELT])]);
    guild.close(THU);
    guild.loot(&[award(1, THU, TSUNAMI, "Ann-Home").with(|award| award.off_spec = true)]);
    assert_eq!(guild.bonuses(), ["Ann 30106 10"]);
}

#[test]
fn a_late_close_is_ordered_at_its_night() {
    let mut guild = reserved(&[("Ann", &[TSUNAMI])]);
    guild.loot(&[award(1, NEXT_THU, TSUNAMI, "Ann-Home")]);
    guild.close(THU);
    assert_eq!(guild.bonuses(), NONE);
}

#[test]
fn a_close_covers_the_raids_that_had_an_award() {
    let mut guild = reserved(&[("Ann", &[TSUNAMI, NETHERBANE, VORTEX, NOT_IN_THE_CATALOG])]);
    guild.close(THU);
    assert_eq!(guild.bonuses(), ["Ann 29924 10", "Ann 30183 10", "Ann 30627 10", "Ann 987654 10"]);
    guild.loot(&[award(1, THU, VORTEX, "de")]);
    assert_eq!(guild.bonuses().len(), 4, "an item of two raids is no evidence of either");
    guild.loot(&[award(1, THU, VORTEX, "de"), award(2, THU, BELT, "de")]);
    assert_eq!(guild.bonuses(), ["Ann 30183 10", "Ann 30627 10", "Ann 987654 10"]);
    assert_says(guild.ask(Query::Digest { night: None }), "Not counted this night: Tempest Keep");
}

#[test]
fn a_kill_shows_that_a_raid_was_run() {
    const ALAR: u32 = 730;
    let mut guild = reserved(&[("Ann", &[TSUNAMI, NETHERBANE])]);
    let kill =
        Fact::Kill { team: TeamId::FIRST, at: at(THU, 1), encounter: ALAR, joined: Vec::new(), gone: Vec::new() };
    let (book, entry) =
        guild.book.with_batch(&guild.asker, "Kill".into(), vec![Draft::of_decisions(vec![kill])]).unwrap();
    guild.book = book;
    guild.stored.push(entry);
    guild.close(THU);
    assert_eq!(guild.bonuses(), ["Ann 29924 10"]);
}

#[test]
fn a_filtered_close_earns_on_its_raids_alone() {
    let mut guild = reserved(&[("Ann", &[TSUNAMI, NETHERBANE, VORTEX, NOT_IN_THE_CATALOG])]);
    guild.close_with(THU, Some("tk"), None);
    assert_eq!(guild.bonuses(), ["Ann 29924 10", "Ann 30183 10"]);
    guild.close(THU);
    assert_eq!(guild.bonuses(), ["Ann 29924 10", "Ann 30183 10", "Ann 30627 10", "Ann 987654 10"]);
}

#[test]
fn an_absentee_misses_only_the_raids_of_that_close() {
    let mut guild = reserved(&[("Ann", &[TSUNAMI, NETHERBANE])]);
    guild.close_with(THU, Some("ssc"), Some("Ann"));
    guild.close(THU);
    assert_eq!(guild.bonuses(), ["Ann 29924 10"]);
}

#[test]
fn a_token_and_its_reward_are_one_item() {
    const SHAMAN_HELM: u32 = 30166;
    const HELM_TOKEN: u32 = 30242;
    let mut guild = reserved(&[("Ann", &[SHAMAN_HELM, HELM_TOKEN]), ("Bob", &[SHAMAN_HELM])]);
    guild.loot(&[award(1, THU, HELM_TOKEN, "Bob-Home")]);
    guild.close(THU);
    assert_eq!((guild.bonuses(), guild.awards()), (vec!["Ann 30242 10".to_owned()], vec!["1 Bob sr".to_owned()]));
}

#[test]
fn the_sheet_and_not_garguls_flag_says_what_was_reserved() {
    let mut guild = reserved(&[("Ann", &[TSUNAMI]), ("Bob", &[BELT])]);
    let flagged = |given: Given, flag| given.with(|award| award.reserved = Some(flag));
    guild.loot(&[
        flagged(award(1, THU, TSUNAMI, "Ann"), false),
        flagged(award(2, THU, TSUNAMI, "Bob"), true),
        flagged(award(3, THU, BELT, "Bob"), true).with(|award| award.off_spec = true),
        flagged(award(4, THU, BELT, "de"), true),
        award(5, THU, BELT, "Ann").with(|award| award.gold = Some(500)),
        award(6, THU, BELT, "Ann").with(|award| award.bonus_loot = true),
        flagged(award(7, MON, NETHERBANE, "Bob"), true),
    ]);
    assert_eq!(
        guild.awards(),
        ["1 Ann sr", "2 Bob ms", "3 Bob os", "4 null de", "5 Ann bought", "6 Ann bonus", "7 Bob sr"]
    );
}

#[test]
fn rules_count_from_their_night_on() {
    let mut guild = reserved(&[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI])]);
    guild.reserve(sheet("s2", NEXT_THU, &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI])]));
    guild.at(NEXT_THU, -1).change(Change::Rule { rule: Rule::Increment(25), from: None });
    guild.change(Change::Standing { player: "Bob".into(), standing: Standing::Ineligible, from: None });
    guild.at(NEXT_THU, 3).close(THU);
    guild.close(NEXT_THU);
    guild.change(Change::Rule { rule: Rule::Increment(99), from: None });
    assert_eq!(guild.bonuses(), ["Ann 30627 35", "Bob 30627 10"]);
    assert_says(guild.ask(Query::Digest { night: None }), "Ineligible: Bob");
}

#[test]
fn a_correction_after_the_close_follows_it_and_shows_in_the_digest() {
    let mut guild = reserved(&[("Ann", &[TSUNAMI, BELT])]);
    guild.at(THU, 1).set("Ann", BELT, Amount::Set(30));
    guild.at(THU, 2).close(THU);
    guild.at(THU, 3).set("Ann", TSUNAMI, Amount::Set(0));
    assert_eq!(guild.bonuses(), ["Ann 30106 40"]);
    assert_eq!(guild.posts[0].kind, PostKind::ChangedDigest);
    assert_says(text(&guild.posts[0].report), "Tsunami Talisman: Ann 0 (corrected)");
}

#[test]
fn two_equal_corrections_in_one_second_are_two() {
    let mut guild = reserved(&[("Ann", &[TSUNAMI])]);
    guild.set("Ann", TSUNAMI, Amount::Add(5));
    guild.set("Ann", TSUNAMI, Amount::Add(5));
    assert_eq!(guild.bonuses(), ["Ann 30627 10"]);
}

#[test]
fn a_close_that_makes_no_sense_is_refused() {
    let mut guild = reserved(&[("Ann", &[TSUNAMI])]);
    let mut refusal = |night: &str, raids: Option<&str>, absent: Option<&str>| {
        let close = Change::Close(CloseChoices {
            night: Some(night.into()),
            raids: raids.map(Into::into),
            absent: absent.map(Into::into),
            ..CloseChoices::default()
        });
        guild.try_change(close).unwrap_err().to_string()
    };
    assert_says(refusal(MON, None, None), "no awards and no reserve sheet for Mon 31 Aug 2026");
    assert_says(refusal("2026-10-01", None, None), "has not begun");
    assert_says(refusal("08/27", None, None), "can't read");
    assert_says(refusal(THU, Some("kara"), None), "Karazhan is not on a sheet");
    assert_says(refusal(THU, None, Some("Anne")), "Did you mean Ann?");
}

#[test]
fn a_close_with_no_date_never_reaches_back_into_history() {
    let mut guild = reserved(&[("Ann", &[TSUNAMI])]);
    guild.loot(&[award(1, "2025-01-01", BELT, "Ann"), award(2, THU, BELT, "Ann")]);
    let close = || Change::Close(CloseChoices::default());
    assert_says(guild.change(close()), "Closed Thu 27 Aug 2026");
    assert_eq!(guild.try_change(close()), Err(Refusal::NothingToClose));
}

#[test]
fn a_close_follows_its_raid_when_the_zone_is_set_late() {
    let late = |id, hours| {
        award(id, THU, BELT, "de").with(|award| award.at = crate::records::AwardTime::Exactly(at(THU, hours)))
    };
    // In UTC, a Californian raid straddles 06:00, and a Saturday afternoon in Sydney is Friday night.
    for (zone, awards, nights) in [
        ("Los Angeles", vec![late(1, 8), late(2, 11)], ["2026-08-27 true", "2026-08-28 false"]),
        ("Sydney", vec![late(1, 8)], ["2026-08-28 true", "2026-08-29 false"]),
    ] {
        let mut guild = Guild::new();
        guild.reserve(sheet("", "", &[("Ann", &[TSUNAMI])]));
        guild.loot(&awards);
        guild.close(THU);
        guild.change(Change::Zone { zone: zone.into() });
        guild.loot(&[&awards[..], &[late(3, 32)]].concat());
        let found: Vec<String> = guild
            .rows(Query::Nights)
            .iter()
            .map(|row| format!("{} {}", row["night"].as_str().unwrap(), row["closed"]))
            .collect();
        assert_eq!(found, nights, "{zone}");
        assert_eq!(guild.bonuses(), ["Ann 30627 10"], "{zone}");
    }
}
