//! Renames and merges: one player stays one, whatever is uploaded when.

use super::{guild::*, *};
use crate::records::LootFile;
use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed},
};

fn rename(guild: &mut Guild, player: &str, to: &str) {
    guild.change(Change::Rename { player: player.into(), to: to.into() });
}

fn merge(guild: &mut Guild, name: &str, into: &str) -> Result<String, Refusal> {
    guild.try_change(Change::Identify { name: name.into(), means: Some(into.into()) })
}

fn after_a_night(winners: &[&str]) -> Guild {
    let mut guild = Guild::new();
    guild.at(THU, 3).reserve(sheet("s1", THU, &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI])]));
    guild.loot(&(1..).zip(winners).map(|(id, winner)| award(id, THU, BELT, winner)).collect::<Vec<_>>());
    guild.close(THU);
    guild.at(MON, 3);
    guild
}

#[test]
fn a_rename_covers_wins_that_are_uploaded_later_under_either_name() {
    let mut guild = after_a_night(&["Bob-Home"]);
    rename(&mut guild, "Ann", "Foo");
    guild.loot(&[award(5, MON, TSUNAMI, "Ann-Home"), award(6, MON, SPHERE, "Foo-Home")]);
    assert_eq!(guild.awards(), ["1 Bob ms", "5 Foo ms", "6 Foo ms"]);
    assert_eq!(guild.bonuses(), ["Bob 30627 10"]);
}

#[test]
fn a_visitor_with_the_new_name_is_somebody_else() {
    let mut guild = after_a_night(&["Ann-Home"]);
    rename(&mut guild, "Ann", "Foo");
    guild.loot(&[award(5, MON, TSUNAMI, "Foo-Away")]);
    assert_eq!(guild.bonuses(), ["Bob 30627 10", "Foo-Home 30627 10"]);
}

#[test]
fn a_realm_transfer_raises_no_question_about_the_name() {
    let mut guild = after_a_night(&["Ann-Home"]);
    rename(&mut guild, "Ann", "Ann-Away");
    guild.loot(&[award(5, MON, TSUNAMI, "Ann-Away")]);
    assert_eq!((guild.awards(), guild.asked()), (vec!["1 Ann ms".into(), "5 Ann ms".into()], vec!["no_sheet".into()]));
}

#[test]
fn a_rename_does_not_bring_back_what_a_removal_cleared() {
    let mut guild = after_a_night(&["Ann-Home"]);
    guild.change(Change::RemovePlayer { player: "Ann".into() });
    rename(&mut guild, "Ann", "Foo");
    assert_eq!(guild.bonuses(), ["Bob 30627 10"]);
}

#[test]
fn a_merge_names_one_namesake_and_can_be_parted_again() {
    let mut guild = after_a_night(&["Ann-Home", "Ann-Away", "Bob-Home"]);
    assert!(matches!(merge(&mut guild, "Ann", "Bob"), Err(Refusal::Ambiguous { .. })));
    merge(&mut guild, "Ann-Away", "Bob").unwrap();
    assert_eq!(guild.awards(), ["1 Ann-Home ms", "2 Bob ms", "3 Bob ms"]);
    guild.change(Change::Identify { name: "Ann-Away".into(), means: None });
    assert_eq!(guild.awards(), ["1 Ann-Home ms", "2 Ann-Away ms", "3 Bob ms"]);
}

const FIRST_NAMES: [&str; 4] = ["Ann", "Bob", "Cat", "Dan"];
const NEW_NAMES: [&str; 3] = ["Foo", "Bar", "Qux"];
const NIGHTS: [&str; 3] = [THU, MON, NEXT_THU];
const ITEMS: [u32; 3] = [TSUNAMI, BELT, NETHERBANE];

#[derive(Debug, Clone, Copy)]
enum Move {
    Upload(usize),
    Rename(usize, usize),
    Merge(usize, usize),
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let one = prop_oneof![
        2 => (0..5_usize).prop_map(Move::Upload),
        5 => (0..4_usize, 0..7_usize).prop_map(|(who, to)| Move::Rename(who, to)),
        1 => (0..4_usize, 0..4_usize).prop_map(|(who, into)| Move::Merge(who, into)),
    ];
    vec(one, 1..24)
}

/// Three sheets with bare names, then three saves with realms, in which each of the four goes by `names`.
fn files(names: &[&str; 4], winners: &[usize]) -> Vec<LootFile> {
    let id = |night: usize| format!("s{night}");
    let reserves: Vec<(&str, &[u32])> = (0..4).map(|who| (names[who], &ITEMS[who % 2..][..2])).collect();
    let sheets = (0..3).map(|night| pasted(sheet(&id(night), NIGHTS[night], &reserves)));
    let saves = (0..3).map(|night| {
        let winner = format!("{}-Home", names[winners[night]]);
        let given = award(night as u32, NIGHTS[night], ITEMS[night], &winner).on_sheet(&id(night));
        save(LOOTER, at(NIGHTS[night], 1), &[given])
    });
    sheets.chain(saves).collect()
}

fn finish(guild: &mut Guild, files: Vec<LootFile>) {
    files.into_iter().for_each(|file| _ = guild.upload(file));
    NIGHTS.iter().for_each(|night| _ = guild.close(night));
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_ledger_is_as_if_everyone_had_always_had_their_last_name(moves in moves(), winners in vec(0..4_usize, 3)) {
        let (mut guild, sent) = (Guild::new(), files(&FIRST_NAMES, &winners));
        guild.upload(sent[0].clone());
        // What each of the four goes by now, and one who has ever had each name.
        let mut names = FIRST_NAMES;
        let mut bearers: Vec<(&str, usize)> = FIRST_NAMES.into_iter().zip(0..).collect();
        for next in moves {
            let (old, new) = match next {
                Move::Upload(file) => {
                    guild.upload(sent[file + 1].clone());
                    continue;
                }
                Move::Merge(who, into) => {
                    prop_assert_eq!(merge(&mut guild, names[who], names[into]).is_ok(), names[who] != names[into]);
                    (names[who], names[into])
                }
                Move::Rename(who, to) => {
                    let to = [&FIRST_NAMES[..], &NEW_NAMES].concat()[to];
                    let is_free = bearers.iter().all(|(name, bearer)| *name != to || names[*bearer] == names[who]);
                    let renamed = guild.try_change(Change::Rename { player: names[who].into(), to: to.into() });
                    prop_assert_eq!(renamed.is_ok(), is_free, "{:?}", renamed);
                    bearers.extend(is_free.then_some((to, who)));
                    (names[who], if is_free { to } else { names[who] })
                }
            };
            names = names.map(|name| if name == old { new } else { name });
        }
        finish(&mut guild, sent);
        let mut plain = Guild::new();
        finish(&mut plain, files(&names, &winners));
        prop_assert_eq!(guild.ledger(), plain.ledger());
        prop_assert_eq!(guild.rows(Query::Roster), plain.rows(Query::Roster));
        prop_assert_eq!(guild.questions(), NONE);
        for (name, bearer) in bearers {
            let card = |guild: &Guild, name: &str| guild.rows(Query::Player { player: name.into() });
            prop_assert_eq!(card(&guild, name), card(&plain, names[bearer]));
        }
    }
}

#[test]
fn a_misspelling_that_was_taken_for_a_pug_does_not_make_its_owner_one() {
    let mut guild = after_a_night(&["Bob-Home"]);
    let mark = |guild: &mut Guild, player: &str, standing, from: &str| {
        guild.change(Change::Standing { player: player.into(), standing, from: Some(from.into()) })
    };
    guild.at(MON, 3).reserve(sheet("s2", MON, &[("Annn", &[TSUNAMI]), ("Bob", &[TSUNAMI])]));
    mark(&mut guild, "Ann", Standing::Pug, "2026-08-01");
    mark(&mut guild, "Ann", Standing::Eligible, "2026-08-10");
    mark(&mut guild, "Annn", Standing::Pug, MON);
    mark(&mut guild, "Ann", Standing::Ineligible, NEXT_THU);
    guild.close(MON);
    assert_eq!(guild.bonuses(), ["Ann 30627 10", "Bob 30627 20"]);

    assert!(merge(&mut guild, "Annn", "Ann").unwrap().contains("Annn was marked as a pug. Ann is not."));
    guild.at(NEXT_THU, 3).reserve(sheet("s3", NEXT_THU, &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI])]));
    guild.close(NEXT_THU);
    assert_eq!(guild.bonuses(), ["Ann 30627 20", "Bob 30627 30"], "Monday earns, and her own mark still holds");
}
