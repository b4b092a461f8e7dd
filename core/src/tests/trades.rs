//! An award that changed hands: by mistake, or by a trade.

use super::{guild::*, *};
use crate::{
    journal::{Draft, Fact, InGame},
    records::{Resets, addon::EventId},
    report::Next,
    request::Reassignment,
};

/// Ann, Bob and Cat have 20, 30 and 40 on the talisman, and all reserve it for Thursday.
fn reserved() -> Guild {
    let mut guild = Guild::new();
    guild.reserve(sheet("s1", THU, &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI]), ("Cat", &[TSUNAMI])]));
    guild.open("2026-08-20", "Ann,30627,20\nBob,30627,30\nCat,30627,40");
    guild
}

fn won_by(winner: &str) -> Guild {
    let mut guild = reserved();
    guild.loot(&[award(1, THU, TSUNAMI, winner).on_sheet("s1")]);
    guild.close(THU);
    guild
}

fn to(player: &str, trade: Option<Resets>) -> Reassignment {
    let player = (!player.is_empty()).then(|| player.to_owned());
    Reassignment { award: "1".into(), player, trade, ..Reassignment::default() }
}

fn history(guild: &Guild, player: &str) -> String {
    guild.ask(Query::History { player: Some(player.into()), item: None })
}

#[test]
fn each_choice_of_the_preview_does_what_it_shows() {
    let choices: [(&str, &str, &[&str]); 5] = [
        ("A mistake", "Ann 0 → 30 · Bob 40 → 0", &["Ann 30627 30"]),
        ("Trade: reset Bob", "Ann 0 → 30 · Bob 40 → 0", &["Ann 30627 30"]),
        ("Trade: reset Ann", "Ann stays 0 · Bob stays 40", &["Bob 30627 40"]),
        ("Trade: reset both", "Ann stays 0 · Bob 40 → 0", &[]),
        ("Trade: reset neither", "Ann 0 → 30 · Bob stays 40", &["Ann 30627 30", "Bob 30627 40"]),
    ];
    for (place, (label, shown, bonuses)) in choices.into_iter().enumerate() {
        let mut guild = won_by("Ann");
        let preview = guild.book.plan(&Change::Reassign(to("Bob", None)), Consent::NotAsked, &guild.asker).unwrap();
        assert!(preview.change.is_none());
        assert_says(text(&preview.report), &format!("{label}\n<Detail>{shown}"));
        let offer = &preview.report.offers[place];
        let Next::Confirm { change, seen } = &offer.next else { panic!("{offer:?}") };
        assert_eq!(offer.label, label);
        guild.apply(guild.book.plan(change, Consent::Previewed(*seen), &guild.asker).unwrap());
        assert_eq!(guild.bonuses(), [bonuses, &["Cat 30627 50"]].concat(), "{label}");
        assert_eq!((guild.awards(), guild.slots()), (vec!["1 Bob sr".into()], vec!["Bob trinket".into()]));
        assert_eq!(guild.rows(all_loot())[0]["trade"].is_null(), place == 0);
    }
}

#[test]
fn every_report_says_what_happened() {
    let mut guild = won_by("Ann");
    guild.change(Change::Reassign(Reassignment { reason: Some(" a  swap".into()), ..to("Bob", Some(Resets::Giver)) }));
    let said = "Bob (SR), traded from Ann (Ann's bonus resets): “a swap”";
    let digest = guild.ask(Query::Digest { night: None });
    for report in [&guild.ask(all_loot()), &digest, &guild.ask(Query::Item { item: TSUNAMI.to_string() })] {
        assert_says(report, said);
    }
    assert_says(digest, "Ann: Tsunami Talisman (was +20), traded to Bob");
    assert_says(history(&guild, "Ann"), "won it and traded it to Bob, so +20 is reset");
    assert_says(history(&guild, "Bob"), "+10, got it in a trade from Ann, and kept the bonus");
    assert_says(history(&guild, "Cat"), "+10, it went to Bob");
    let log = guild.ask(Query::Log { player: Some("Ann".into()), item: None, last: Some(1) });
    assert_says(&log, "is now Bob's by a trade from Ann (Ann's bonus resets)");
    assert_says(log, ": a swap");
    let row = &guild.rows(all_loot())[0];
    assert_eq!(row["trade"], serde_json::json!({ "from": "Ann", "resets": "giver" }));
    assert_eq!(row["reason"], "a swap");

    guild.change(Change::Reassign(to("Bob", Some(Resets::Receiver))));
    assert_says(history(&guild, "Ann"), "+10, won it and traded it to Bob, and kept the bonus");
    assert_says(history(&guild, "Bob"), "got it in a trade from Ann, so +30 is reset");
}

#[test]
fn a_posted_digest_follows_a_change_to_only_the_trade_or_the_reason() {
    let mut guild = won_by("Ann");
    guild.change(Change::Reassign(to("Bob", None)));
    let traded = to("Bob", Some(Resets::Receiver));
    for change in [traded.clone(), Reassignment { reason: Some("a swap".into()), ..traded }] {
        guild.change(Change::Reassign(change));
        assert_eq!(guild.posts.len(), 1);
    }
}

#[test]
fn an_edit_in_gargul_needs_only_the_word_that_it_was_a_trade() {
    let mut guild = won_by("Ann");
    guild.upload(save(LOOTER, at(THU, 2), &[award(1, THU, TSUNAMI, "Bob").on_sheet("s1")]));
    guild.change(Change::Reassign(to("", Some(Resets::Giver))));
    assert_eq!(guild.awards(), ["1 Bob sr"]);
    assert_eq!(guild.bonuses(), ["Bob 30627 40", "Cat 30627 50"]);
}

#[test]
fn an_edit_in_game_that_arrives_later_ends_a_trade_only_if_it_names_another_winner() {
    for (winner, is_traded) in [("Bob", true), ("Cat", false)] {
        let mut guild = won_by("Ann");
        guild.change(Change::Reassign(to("Bob", Some(Resets::Giver))));
        let (award, winner) = (crate::game::AwardId("1".into()), Some(name(winner)));
        let event = InGame {
            id: EventId { device: "pc".into(), number: 1 },
            team: TeamId::FIRST,
            at: at(THU, 1),
            by: LOOTER.into(),
            undoes: None,
            facts: vec![Fact::Reassign { award, winner, off_spec: false, trade: None, reason: None }],
            changes: Vec::new(),
            members: Vec::new(),
        };
        let drafts = vec![Draft::of_decisions(vec![Fact::InGame(event.into())])];
        guild.book = guild.book.with_batch(&guild.asker, String::new(), drafts).unwrap().0;
        assert_eq!(guild.rows(all_loot())[0]["trade"].is_object(), is_traded);
    }
}

#[test]
fn a_giver_whom_no_file_shows_must_be_named() {
    let mut guild = won_by("Bob");
    let traded = to("", Some(Resets::Giver));
    assert_eq!(guild.try_change(Change::Reassign(traded.clone())), Err(Refusal::NoGiver));
    let from = |giver: &str| Change::Reassign(Reassignment { from: Some(giver.into()), ..traded.clone() });
    assert_eq!(guild.try_change(from("Bob")), Err(Refusal::OwnTrade("Bob".into())));
    guild.change(from("Ann"));
    assert_eq!(guild.bonuses(), ["Bob 30627 40", "Cat 30627 50"]);
}

#[test]
fn a_second_trade_is_still_from_the_first_winner_and_a_mistake_ends_it() {
    let mut guild = won_by("Ann");
    guild.change(Change::Reassign(to("Bob", Some(Resets::Both))));
    guild.change(Change::Reassign(to("Cat", Some(Resets::Both))));
    assert_eq!(guild.bonuses(), ["Bob 30627 40"]);
    guild.change(Change::Reassign(to("Ann", None)));
    assert_eq!(guild.ledger(), won_by("Ann").ledger());
}

#[test]
fn a_giver_is_reset_on_the_normal_copy_that_they_reserved() {
    const NORMAL: u32 = 50362;
    const HEROIC: u32 = 50363;
    for flag in [Some(true), None] {
        for (resets, left) in [(Resets::Giver, None), (Resets::Both, None), (Resets::Receiver, Some("Ann 50362 30"))] {
            let mut guild = Guild::new();
            guild.reserve(sheet("s1", THU, &[("Ann", &[NORMAL]), ("Bob", &[HEROIC])]));
            guild.open("2026-08-20", "Ann,50362,20");
            guild.loot(&[award(1, THU, HEROIC, "Ann").on_sheet("s1").with(|award| award.reserved = flag)]);
            guild.close(THU);
            guild.change(Change::Reassign(to("Bob", Some(resets))));
            let bonuses = guild.bonuses();
            assert_eq!(bonuses.iter().find(|line| line.starts_with("Ann")).map(String::as_str), left, "{resets:?}");
            assert!(left.is_none() || history(&guild, "Ann").contains("won it and traded it to Bob"));
        }
    }
}

#[test]
fn a_lower_total_that_won_may_have_been_traded() {
    let mut guild = reserved();
    guild.loot(&[award(1, THU, TSUNAMI, "Ann").on_sheet("s1").rolled(&[("Ann", 60), ("Cat", 55)])]);
    guild.close(THU);
    guild.answer("roll", "traded");
    assert_eq!(guild.asked(), NONE);
    assert_says(guild.ask(all_loot()), "Ann (SR), traded from Cat (Ann's bonus resets)");
}

#[test]
fn a_plain_reassignment_is_stored_as_it_always_was() {
    let button = r#"{"reassign":{"award":"1","player":"Bob","off_spec":false}}"#;
    assert_eq!(serde_json::to_string(&Change::Reassign(to("Bob", None))).unwrap(), button);
    assert_eq!(serde_json::from_str::<Change>(button).unwrap(), Change::Reassign(to("Bob", None)));
    let mut guild = won_by("Ann");
    guild.change(Change::Reassign(to("Bob", None)));
    let stored = format!("{:?}", guild.stored.last().unwrap());
    assert!(stored.contains("off_spec") && !stored.contains("trade") && !stored.contains("reason"), "{stored}");
}
