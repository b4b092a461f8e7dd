use super::{guild::*, *};

const SEXTANT: u32 = 30626;
const BRAID: u32 = 30720;
const FANG_OF_VASHJ: u32 = 30103;
const TALON_OF_AZSHARA: u32 = 30082;
const LIGHTFATHOM_SCEPTER: u32 = 30108;
const WORLD_BREAKER: u32 = 30090;

fn with_one_reserve_each() -> Guild {
    let mut guild = Guild::new();
    guild.change(Change::Rule { rule: Rule::ReserveLimit(1), from: Some("2026-01-01".into()) });
    guild
}

#[test]
fn a_reserve_is_checked_against_what_was_won_before_its_night() {
    for (won, reserved, problem) in [
        (&[TSUNAMI][..], TSUNAMI, Some("repeat")),
        (&[TSUNAMI], SEXTANT, None),
        (&[TSUNAMI, BRAID], SEXTANT, Some("locked_slot")),
        (&[FANG_OF_VASHJ], TALON_OF_AZSHARA, Some("second_one_hander")),
        (&[FANG_OF_VASHJ], LIGHTFATHOM_SCEPTER, Some("locked_slot")),
        (&[FANG_OF_VASHJ], WORLD_BREAKER, Some("locked_slot")),
        (&[WORLD_BREAKER], TALON_OF_AZSHARA, Some("locked_slot")),
    ] {
        let mut guild = with_one_reserve_each();
        let earlier = (1..).zip(won).map(|(id, item)| award(id, THU, *item, "Ann"));
        guild.loot(&earlier.chain([award(9, NEXT_THU, reserved, "Ann")]).collect::<Vec<_>>());
        guild.reserve(sheet("s1", NEXT_THU, &[("Ann", &[reserved])]));
        assert_eq!(
            guild.problems("s1"),
            Vec::from_iter(problem.map(|problem| format!("Ann {problem}"))),
            "{won:?} then {reserved}"
        );
    }
}

#[test]
fn an_off_spec_win_is_a_repeat_but_locks_nothing() {
    let mut guild = with_one_reserve_each();
    guild.loot(
        &["Ann", "Bob"]
            .map(|who| award(who.as_bytes()[0].into(), THU, FANG_OF_VASHJ, who).with(|award| award.off_spec = true)),
    );
    guild.reserve(sheet("s1", NEXT_THU, &[("Ann", &[FANG_OF_VASHJ]), ("Bob", &[WORLD_BREAKER])]));
    assert_eq!(guild.problems("s1"), ["Ann repeat"]);
}

#[test]
fn a_repeat_can_be_allowed_and_revoked() {
    let mut guild = with_one_reserve_each();
    guild.loot(&[award(1, THU, BELT, "Ann")]);
    assert_says(
        guild.reserve(sheet("s1", NEXT_THU, &[("Ann", &[BELT])])),
        "Ann: Belt of One-Hundred Deaths, won Thu 27 Aug",
    );
    for (allowed, problems) in [(true, 0), (false, 1)] {
        guild.change(Change::AllowRepeat { player: "ann".into(), item: "belt of one".into(), allowed });
        assert_eq!(guild.problems("s1").len(), problems);
    }
}

#[test]
fn the_limit_is_per_raid_and_counts_doubles_and_shared_items() {
    let mut guild = Guild::new();
    guild.reserve(sheet(
        "s1",
        THU,
        &[
            ("Ann", &[TSUNAMI, TSUNAMI, NETHERBANE, VORTEX]),
            ("Bob", &[TSUNAMI, BELT, SEXTANT, NETHERBANE, SPHERE]),
            ("Cat", &[TSUNAMI, BELT, SPHERE]),
            ("Dan", &[TSUNAMI, BELT, NETHERBANE, SPHERE, KARA_RING]),
        ],
    ));
    assert_eq!(guild.problems("s1"), ["Bob over_limit", "Cat under_limit"]);
    assert_says(guild.ask(Query::SheetCheck { sheet: None }), "Cat: 1 of 2 in Tempest Keep");
}

#[test]
fn a_missing_regular_is_listed_unless_the_raid_is_smaller_than_the_roster() {
    let names: Vec<String> = ('a'..='k').map(|letter| letter.to_string().repeat(4)).collect();
    let all_want = |id, night, players: usize, item: &'static [u32]| {
        sheet(id, night, &names[..players].iter().map(|name| (name.as_str(), item)).collect::<Vec<_>>())
    };
    let mut guild = with_one_reserve_each();
    guild.reserve(all_want("s1", THU, 11, &[TSUNAMI]));
    guild.reserve(all_want("kara", MON, 10, &[KARA_RING]));
    guild.reserve(all_want("s2", NEXT_THU, 10, &[TSUNAMI]));
    assert_eq!((guild.problems("s1").len(), guild.problems("kara").len()), (0, 0));
    assert_eq!(guild.problems("s2"), ["Kkkk no_reserves"]);
}

#[test]
fn an_unknown_name_is_matched_with_a_regular_who_is_missing() {
    let mut guild = with_one_reserve_each();
    guild.reserve(sheet("s1", THU, &[("Ann", &[TSUNAMI]), ("Isquith", &[TSUNAMI])]));
    assert_says(
        guild.reserve(sheet("s2", NEXT_THU, &[("Ann", &[TSUNAMI]), ("Isqiuth", &[TSUNAMI])])),
        "Isqiuth: perhaps Isquith?",
    );
    guild.change(Change::Identify { name: "Isqiuth".into(), means: Some("Isquith".into()) });
    assert_eq!(guild.problems("s2"), NONE);
}

#[test]
fn a_player_of_another_class_is_never_the_one_that_was_meant() {
    use crate::records::Class::*;
    let of_class = |id, night, player, class| {
        let mut sheet = sheet(id, night, &[("Ann", &[TSUNAMI]), (player, &[TSUNAMI])]);
        sheet.reservers[1].class = class;
        sheet
    };
    for (class, is_suggested) in [(Some(Mage), false), (Some(Warrior), true), (None, true)] {
        let mut guild = with_one_reserve_each();
        guild.reserve(of_class("s1", THU, "Gorrim", Some(Warrior)));
        guild.reserve(of_class("s2", NEXT_THU, "Gorrbank", class));
        let check = guild.ask(Query::SheetCheck { sheet: Some("s2".into()) });
        assert_eq!(check.contains("Gorrbank: perhaps Gorrim?"), is_suggested, "{check}");
    }
}

#[test]
fn a_sheet_on_which_most_are_off_the_limit_says_so_once() {
    for (counts, line, others) in [
        (&[3, 3, 3, 3, 2, 4][..], "Most players have 3 reserves, and the limit here is 2.", &["Ffff over_limit"][..]),
        (&[1, 1, 1, 2, 2], "Most players have 1 reserve,", &[]),
        (&[8, 7, 8, 5, 6], "Players have 5 to 8 reserves,", &[]),
    ] {
        let players: Vec<_> =
            ('a'..).zip(counts).map(|(letter, count)| (letter.to_string().repeat(4), vec![TSUNAMI; *count])).collect();
        let players: Vec<_> = players.iter().map(|(name, items)| (name.as_str(), &items[..])).collect();
        let mut guild = Guild::new();
        assert_says(guild.reserve(sheet("s1", THU, &players)), line);
        assert_eq!(guild.problems("s1"), [others, &["null other_limit"]].concat());
    }
}

#[test]
fn a_hard_reserve_is_no_problem_for_the_player_whom_it_is_for() {
    let mut sheet = sheet("s1", THU, &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI])]);
    let (item, reserved_for) = (crate::game::ItemId(TSUNAMI), "bob (tank)".into());
    sheet.hard_reserves.push(crate::records::HardReserve { item, reserved_for, note: String::new() });
    let mut guild = with_one_reserve_each();
    guild.reserve(sheet);
    assert_eq!(guild.problems("s1"), ["Ann hard_reserved"]);
}
