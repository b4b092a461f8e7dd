use super::{guild::*, *};

fn after_a_night() -> Guild {
    let mut guild = Guild::new();
    guild.at(THU, 2).reserve(sheet("s1", THU, &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI])]));
    guild.loot(&[award(1, THU, BELT, "Ann")]);
    guild.close(THU);
    guild
}

fn roster(guild: &Guild) -> Vec<String> {
    guild.rows(Query::Roster).iter().map(|row| row["player"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_clear_covers_an_earlier_night_that_is_closed_after_it() {
    let mut guild = after_a_night();
    guild.reserve(sheet("s2", MON, &[("Ann", &[TSUNAMI]), ("Bob", &[NETHERBANE])]));
    guild.reserve(sheet("s3", NEXT_THU, &[("Ann", &[BELT])]));
    guild.at(MON, 20).change(Change::ClearBonuses { player: None, reason: None });
    guild.at(NEXT_THU, 3).close(MON);
    guild.close(NEXT_THU);
    assert_eq!(guild.bonuses(), ["Ann 30106 10"]);
}

#[test]
fn corrections_count_in_the_order_they_were_made_though_the_clock_steps_back() {
    let mut guild = after_a_night();
    guild.at(MON, 0).set("Ann", TSUNAMI, Amount::Set(30));
    guild.asker.now = at(MON, 0).plus(-1);
    guild.set("Ann", TSUNAMI, Amount::Add(2));
    assert_eq!(guild.bonuses(), ["Ann 30627 32", "Bob 30627 10"]);
    guild.asker.now = at(MON, 0).plus(-2);
    guild.change(Change::ClearBonuses { player: None, reason: None });
    guild.set("Bob", TSUNAMI, Amount::Add(5));
    assert_eq!(guild.bonuses(), ["Bob 30627 5"]);
}

#[test]
fn a_correction_by_a_clock_that_is_days_ahead_does_not_delay_later_ones() {
    let mut guild = after_a_night();
    guild.at(NEXT_THU, 0).set("Bob", TSUNAMI, Amount::Set(20));
    guild.at(THU, 30).set("Ann", TSUNAMI, Amount::Set(30));
    guild.at(MON, 3).loot(&[award(2, MON, TSUNAMI, "Ann")]);
    assert_eq!(guild.bonuses(), ["Bob 30627 20"]);
}

#[test]
fn merging_a_removed_misspelling_takes_nothing_from_the_real_player() {
    let mut guild = after_a_night();
    guild.at(MON, 3).reserve(sheet("s2", MON, &[("Annn", &[TSUNAMI]), ("Bob", &[TSUNAMI])]));
    guild.close(MON);
    guild.change(Change::RemovePlayer { player: "Annn".into() });
    guild.change(Change::Identify { name: "Annn".into(), means: Some("Ann".into()) });
    assert_eq!(guild.bonuses(), ["Ann 30627 20", "Bob 30627 20"]);
    assert_eq!(roster(&guild), ["Ann", "Bob"]);
}

#[test]
fn a_merge_is_previewed_even_if_it_loses_no_points() {
    let mut guild = after_a_night();
    let merge = Change::Identify { name: "Bob".into(), means: Some("Ann".into()) };
    assert!(
        guild.book.plan(&merge, Consent::NotAsked, &guild.asker).unwrap().change.is_none(),
        "two reserves of one night become one"
    );
    guild.change(Change::AddPlayer { player: "Robert".into() });
    let rename = Change::Identify { name: "Bob".into(), means: Some("Robert".into()) };
    let preview = guild.book.plan(&rename, Consent::NotAsked, &guild.asker).unwrap();
    assert!(preview.change.is_none());
    assert_says(text(&preview.report), "They become one player, Robert");
}

#[test]
fn a_removed_player_who_earns_again_is_back_on_the_roster() {
    let mut guild = after_a_night();
    guild.at(MON, -5).reserve(sheet("s2", MON, &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI])]));
    guild.change(Change::RemovePlayer { player: "Bob".into() });
    assert_eq!(roster(&guild), ["Ann"]);
    guild.at(MON, 3).close(MON);
    assert_eq!((roster(&guild).len(), &guild.bonuses()[1][..]), (2, "Bob 30627 10"));
}

#[test]
fn an_added_award_stays_with_its_raid_through_a_new_zone_and_a_no_track_window() {
    let mut guild = after_a_night();
    guild.at(THU, 9).change(Change::AddAward {
        item: TSUNAMI.to_string(),
        player: Some("Bob".into()),
        night: THU.into(),
        off_spec: false,
    });
    guild.change(Change::Zone { zone: "Berlin".into() });
    guild.change(Change::NoTrack { night: THU.into(), from: "21:00".into(), until: "23:00".into() });
    assert_eq!((guild.awards(), guild.rows(Query::Nights).len()), (vec!["added-4 Bob sr".to_owned()], 1));
}

#[test]
fn a_capped_night_does_not_claim_the_whole_increment_and_an_overruled_cap_is_marked() {
    let mut guild = after_a_night();
    for (cap, from) in [(50, "2026-10-01"), (15, MON)] {
        guild.change(Change::Rule { rule: Rule::Cap(Some(cap)), from: Some(from.into()) });
    }
    guild.at(MON, 3).reserve(sheet("s2", MON, &[("Ann", &[TSUNAMI])]));
    assert_says(guild.close(MON), "1 reserve earned up to +10");
    assert_says(guild.ask(Query::RuleChanges), "+50. Overruled by a later change.");
}

#[test]
fn the_check_sees_a_piece_crafted_that_day_and_a_reserve_on_the_nights_other_sheet() {
    const CRAFTED_BELT: u32 = 30032;
    let mut guild = after_a_night();
    for rule in [Rule::Forfeit(true), Rule::ReserveLimit(1)] {
        guild.at(MON, -8).change(Change::Rule { rule, from: None });
    }
    guild.change(Change::Craft { player: "Bob".into(), item: CRAFTED_BELT.to_string(), night: None, locks: true });
    guild.reserve(sheet("s2", MON, &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI])]));
    guild.reserve(sheet("s3", MON, &[("Bob", &[BELT])]));
    assert_eq!(guild.problems("s3"), ["Ann no_reserves", "Bob locked_slot"]);
}
