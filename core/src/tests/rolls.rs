//! Whether the right roll won. Ann has 60 on the talisman and Bob 30, and Pug is a pug.

use super::{guild::*, *};
use crate::records::Standing;

const OFF_HAND: u32 = 32838;

fn rolled(winner: &str, rolls: &[(&str, u32)]) -> Given {
    award(1, THU, TSUNAMI, winner).on_sheet("s1").rolled(rolls)
}

fn after(awards: &[Given]) -> Guild {
    let mut guild = Guild::new();
    guild.at(THU, -2).open("2026-08-20", "Ann,30627,60\nBob,30627,30");
    guild.reserve(sheet("s1", THU, &["Ann", "Bob", "Cat", "Dan", "Pug"].map(|name| (name, &[TSUNAMI][..]))));
    guild.change(Change::Standing { player: "Pug".into(), standing: Standing::Pug, from: Some("2026-08-01".into()) });
    guild.at(THU, 3).loot(awards);
    guild
}

#[test]
fn the_lower_total_is_pointed_out_and_marked_in_the_digest_but_holds_up_nothing() {
    let mut guild = after(&[rolled("Bob", &[("Ann", 70), ("Bob", 75)])]);
    assert_says(guild.ask(Query::Review), "Ann had 70+60 = 130 against Bob's 75+30 = 105");
    assert_eq!(guild.at(THU, 10).tick(), [PostKind::Digest]);
    assert_says(text(&guild.posts[0].report), "Ann 70 (?)");
    assert_says(guild.ask(Query::Digest { night: None }), "(?) may change");
    guild.answer("roll", "stands");
    assert_eq!(guild.posts[0].kind, PostKind::ChangedDigest);
    assert!(!text(&guild.posts[0].report).contains("(?)"));
}

#[test]
fn the_higher_total_or_a_tie_raises_nothing() {
    for (winner, ann, bob) in [("Ann", 70, 75), ("Bob", 20, 51), ("Bob", 20, 50), ("Ann", 20, 50)] {
        assert_eq!(after(&[rolled(winner, &[("Ann", ann), ("Bob", bob)])]).asked(), NONE, "{winner} {ann} {bob}");
    }
}

#[test]
fn whoever_did_not_roll_has_passed() {
    assert_eq!(after(&[rolled("Bob", &[("Bob", 5), ("Cat", 10)])]).asked(), NONE);
}

#[test]
fn an_off_spec_roll_has_no_bonus_and_no_claim() {
    let mut given = rolled("Bob", &[("Ann", 99), ("Bob", 5)]);
    given.1[0].bracket = Some("OS".into());
    let guild = after(&[given]);
    assert_eq!(guild.asked(), NONE);
    assert!(!guild.ask(all_loot()).contains("99+60"));
}

#[test]
fn a_pug_with_the_best_plain_roll_wins_and_no_bonus_is_shown() {
    let guild = after(&[rolled("Pug", &[("Ann", 70), ("Pug", 80)])]);
    assert_eq!(guild.asked(), NONE);
    assert!(!guild.ask(all_loot()).contains("+60"));
    assert_eq!(after(&[rolled("Pug", &[("Ann", 70), ("Pug", 60)])]).asked(), ["roll"]);
}

#[test]
fn a_tie_is_decided_by_the_next_round_alone() {
    let tied = [("Ann", 40), ("Bob", 70)];
    assert_eq!(after(&[rolled("Bob", &[&tied[..], &[("Ann", 5), ("Bob", 90)]].concat())]).asked(), NONE);
    assert_eq!(after(&[rolled("Bob", &[&tied[..], &[("Ann", 80), ("Bob", 90)]].concat())]).asked(), ["roll"]);
}

#[test]
fn a_roll_beyond_a_players_reserves_counts_for_nothing() {
    assert_eq!(after(&[rolled("Bob", &[("Ann", 1), ("Bob", 90), ("Ann", 99)])]).asked(), NONE);
}

#[test]
fn whoever_won_the_other_copy_has_lost_nothing() {
    let rolls = [("Ann", 70), ("Bob", 75), ("Cat", 3)];
    let second = award(200, THU, TSUNAMI, "Ann").on_sheet("s1").rolled(&rolls);
    assert_eq!(after(&[rolled("Bob", &rolls), second]).asked(), NONE);
}

#[test]
fn of_two_copies_the_lowest_winners_is_questioned() {
    let rolls = [("Ann", 70), ("Bob", 75), ("Cat", 20)];
    let mut guild = after(&[rolled("Bob", &rolls), award(200, THU, TSUNAMI, "Cat").on_sheet("s1").rolled(&rolls)]);
    assert_eq!(guild.asked(), ["roll"]);
    guild.answer("roll", "reassign");
    assert_eq!((guild.awards(), guild.asked()), (vec!["1 Bob sr".to_owned(), "200 Ann sr".to_owned()], vec![]));
}

#[test]
fn a_reserve_of_one_warglaive_has_no_bonus_on_the_other_and_goes_on_earning() {
    let mut guild = Guild::new();
    guild.at(THU, -2).open("2026-08-20", "Ann,32837,60\nBob,32837,40\nBob,32838,30");
    guild.reserve(sheet("bt", THU, &[("Ann", &[WARGLAIVE]), ("Bob", &[WARGLAIVE, OFF_HAND])]));
    let rolls = [("Ann", 90), ("Bob", 10), ("Bob", 80)];
    let won = award(1, THU, OFF_HAND, "Bob").on_sheet("bt").rolled(&rolls).with(|award| award.reserved = Some(true));
    guild.at(THU, 3).loot(&[won]);
    assert_says(guild.ask(all_loot()), "Ann 90, Bob 80, Bob 10+30");
    guild.close(THU);
    assert_eq!(guild.bonuses(), ["Ann 32837 70", "Bob 32837 50"]);
}
