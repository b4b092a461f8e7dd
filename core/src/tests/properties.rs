//! The journal's promises, on random seasons: a looter who awards, edits and un-awards, pug
//! nights in between, and a raider whose file lags behind.

use super::{guild::*, *};
use crate::records::{LootFile, Sheet};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};
use std::collections::{BTreeMap, BTreeSet};

const PLAYERS: [&str; 5] = ["Ann", "Bob", "Cät", "Dan", "Eve"];
const WINNERS: [&str; 8] = ["Ann-Home", "BOB-Home", "Cät-Home", "Cat-Home", "Dan-Home", "Dan-Away", "Xan-Away", "de"];
const ITEMS: [u32; 6] = [TSUNAMI, BELT, NETHERBANE, SPHERE, VORTEX, WARGLAIVE];
const NIGHTS: [&str; 4] = [THU, MON, NEXT_THU, "2026-09-07"];

#[derive(Debug, Clone)]
struct Evening {
    reserves: Vec<Vec<u32>>,
    has_sheet: bool,
    drops: Vec<(u32, &'static str, bool)>,
    edits: Vec<(Index, &'static str)>,
    un_awards: Vec<Index>,
}

fn evening() -> impl Strategy<Value = Evening> {
    let (item, winner) = (|| select(&ITEMS[..]), || select(&WINNERS[..]));
    (
        vec(vec(item(), 1..3), PLAYERS.len()),
        prop::bool::weighted(0.8),
        vec((item(), winner(), any::<bool>()), 1..6),
        vec((any::<Index>(), winner()), 0..2),
        vec(any::<Index>(), 0..4),
    )
        .prop_map(|(reserves, has_sheet, drops, edits, un_awards)| Evening {
            reserves,
            has_sheet,
            drops,
            edits,
            un_awards,
        })
}

/// Each evening's files: the looter's save with its sheet, a raider's copy, and the looter's
/// save after second thoughts.
fn files(evenings: &[Evening]) -> Vec<LootFile> {
    let (mut history, mut files) = (Vec::<Given>::new(), Vec::new());
    for ((number, night), evening) in (1..).zip(NIGHTS).zip(evenings) {
        let id = format!("s{number}");
        let reserves: Vec<(&str, &[u32])> =
            PLAYERS.into_iter().zip(evening.reserves.iter().map(Vec::as_slice)).collect();
        let sheet = Sheet { from_gargul: true, imported_at: Some(at(night, -1)), ..sheet(&id, night, &reserves) };
        for (place, (item, winner, rolled)) in (0..).zip(&evening.drops) {
            let given =
                award(number * 100 + place, night, *item, winner).rolled(if *rolled { &[("Eve", 7)] } else { &[] });
            history.push(if evening.has_sheet { given.on_sheet(&id) } else { given });
        }
        files.push(LootFile { sheet: evening.has_sheet.then_some(sheet), ..save(LOOTER, at(night, 2), &history) });
        files.push(save("Raider-Home", at(night, 5), &history));
        for (which, winner) in &evening.edits {
            which.get_mut(&mut history).0.winner = (*winner != "de").then(|| name(winner));
        }
        for which in &evening.un_awards {
            if history.len() > 1 {
                history.remove(which.index(history.len()));
            }
        }
        files.push(save(LOOTER, at(night, 4), &history));
    }
    files
}

fn season() -> impl Strategy<Value = Vec<LootFile>> {
    vec(evening(), 1..=NIGHTS.len()).prop_map(|evenings| files(&evenings))
}

fn season_in_two_orders() -> impl Strategy<Value = (Vec<LootFile>, Vec<LootFile>)> {
    season().prop_flat_map(|files| (Just(files.clone()), Just(files).prop_shuffle()))
}

fn upload_all(guild: &mut Guild, files: &[LootFile]) {
    for file in files {
        guild.upload(file.clone());
    }
}

/// Closes every night, ignoring the refusal that an empty night gets whatever the order of uploads.
fn close_all(guild: &mut Guild) {
    for night in NIGHTS {
        let _ = guild.try_change(Change::Close(CloseChoices { night: Some(night.into()), ..CloseChoices::default() }));
    }
}

fn played(files: &[LootFile]) -> Guild {
    let mut guild = Guild::new();
    upload_all(&mut guild, files);
    close_all(&mut guild);
    guild
}

/// Rules, alts and attendance as an officer gives them. Each is about another matter, so their order is no concern.
fn officers_words() -> impl Strategy<Value = Vec<Change>> {
    let rules = [
        Rule::Absence(Some(Absence { nights: 1, lose: Some(5) })),
        Rule::Person(true),
        Rule::EarningLimit(Some(1)),
        Rule::Forfeit(true),
        Rule::Exclude { item: crate::game::ItemId(BELT), on: true },
    ];
    let rule = |rule| select(&NIGHTS[..]).prop_map(move |night| Change::Rule { rule, from: Some(night.into()) });
    let word = |night: &'static str| {
        (select(&Attendance::ALL[..]), select(&PLAYERS[..])).prop_map(move |(said, player)| {
            Change::Close(
                CloseChoices { night: Some(night.into()), ..CloseChoices::default() }.saying(said, player.into()),
            )
        })
    };
    (rules.map(rule), NIGHTS.map(word)).prop_map(|(rules, words)| {
        let alt = Change::Alt { player: "Eve".into(), main: "Ann".into(), linked: true };
        [&rules[..], &words, &[alt]].concat()
    })
}

fn ids(guild: &Guild) -> BTreeSet<String> {
    guild.rows(all_loot()).iter().map(|row| row["id"].as_str().unwrap().to_owned()).collect()
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_snapshot_gives_the_same_answers(
        files in season(), player in select(&WINNERS[..]), item in select(&ITEMS[..]), night in select(&NIGHTS[..]),
    ) {
        let mut guild = played(&files);
        guild.at(night, 1).asker.nicknames = vec![player.to_owned()];
        super::snapshot::assert_snapshot_answers_alike(&guild, player, &item.to_string(), night);
    }

    #[test]
    fn rules_alts_and_attendance_given_in_any_order_come_to_the_same(
        files in season(), (words, shuffled) in officers_words().prop_flat_map(|words| (Just(words.clone()), Just(words).prop_shuffle())),
    ) {
        let outcome = |words: Vec<Change>| {
            let mut guild = Guild::new();
            guild.reserve(sheet("s0", "2026-08-20", &PLAYERS.map(|player| (player, &[TSUNAMI][..]))));
            upload_all(&mut guild, &files);
            words.into_iter().for_each(|word| _ = guild.try_change(word));
            (guild.ledger(), guild.attendance(), guild.rows(Query::Fairness))
        };
        prop_assert_eq!(outcome(words), outcome(shuffled));
    }

    #[test]
    fn the_same_file_twice_changes_nothing(files in season()) {
        let mut guild = played(&files);
        let stored = guild.stored.clone();
        upload_all(&mut guild, &files);
        prop_assert_eq!(guild.stored, stored);
    }

    #[test]
    fn the_same_files_in_any_order_give_the_same_ledger((files, shuffled) in season_in_two_orders()) {
        prop_assert_eq!(played(&files).ledger(), played(&shuffled).ledger());
    }

    #[test]
    fn an_old_smaller_or_strangers_file_erases_nothing(files in season(), kept in any::<u32>(), points in 1..500_u32) {
        let mut guild = played(&files);
        guild.reserve(sheet("s0", "2026-08-20", &[("Ann", &[TSUNAMI])]));
        guild.set("Ann-Home", TSUNAMI, Amount::Set(points));
        let ledger = guild.ledger();
        let thinned = |file: &LootFile| -> Vec<Given> {
            let awards = file.awards.iter().enumerate().filter(|(place, _)| kept >> (place % 32) & 1 == 1);
            awards.map(|(_, (award, _))| Given(award.clone(), Vec::new())).collect()
        };
        guild.upload(save(LOOTER, at(THU, 1), &thinned(&files[0])));
        guild.upload(save("Stranger-Away", at("2027-01-01", 0), &thinned(&files[files.len() - 2])));
        guild.upload(save(LOOTER, at("2027-01-01", 0), &[]));
        prop_assert_eq!(guild.ledger(), ledger);
    }

    #[test]
    fn undo_walks_back_through_every_state_across_restarts((_, files) in season_in_two_orders()) {
        let mut guild = Guild::new();
        let mut states = BTreeMap::from([(0, guild.ledger())]);
        for file in files {
            guild.upload(file);
            states.insert(guild.stored.len(), guild.ledger());
            let _ = guild.try_change(Change::Close(CloseChoices::default()));
            states.insert(guild.stored.len(), guild.ledger());
        }
        for earlier in states.values().rev().skip(1) {
            guild.undo();
            guild = Guild::reopened(guild.stored);
            prop_assert_eq!(&guild.ledger(), earlier);
        }
        prop_assert_eq!(guild.try_change(Change::Undo { change: None }), Err(Refusal::NothingToUndo));
    }

    #[test]
    fn undoing_an_upload_is_never_having_made_it_and_uploading_it_again_restores_it(files in season(), which in any::<Index>()) {
        let which = which.index(files.len());
        let mut guild = played(&files);
        let whole = guild.ledger();
        guild.change(Change::Undo { change: Some((which + 1).to_string()) });
        let others: Vec<LootFile> = files.iter().enumerate().filter(|(place, _)| *place != which).map(|(_, file)| file.clone()).collect();
        prop_assert_eq!(guild.awards(), played(&others).awards());
        guild.upload(files[which].clone());
        prop_assert_eq!(guild.ledger(), whole);
    }

    #[test]
    fn a_void_holds_through_every_later_upload((_, files) in season_in_two_orders(), which in any::<Index>()) {
        let mut guild = played(&files[..1]);
        let rows = guild.rows(all_loot());
        prop_assume!(rows.len() > 1);
        let (award, night) = (which.get(&rows)["id"].as_str().unwrap().to_owned(), rows[0]["night"].as_str().unwrap().to_owned());
        guild.change(Change::VoidAward { award: award.clone() });
        let night_is_void = guild.try_change(Change::VoidNight { night: night.clone() }).is_ok();
        upload_all(&mut guild, &files);
        close_all(&mut guild);
        prop_assert!(!ids(&guild).contains(&award));
        let steps = guild.rows(Query::History { player: None, item: None });
        prop_assert!(!night_is_void || guild.rows(all_loot()).iter().chain(&steps).all(|row| row["night"] != night));
    }

    #[test]
    fn every_bonus_is_the_sum_of_steps_that_each_name_their_fact(files in season(), points in -30..30) {
        let mut guild = played(&files);
        let _ = guild.at(MON, 0).try_change(Change::Correct { player: "Eve".into(), item: BELT.to_string(), amount: Amount::Add(points), reason: None });
        let (awards, nights) = (ids(&guild), guild.rows(Query::Nights));
        let mut sums: BTreeMap<String, u64> = BTreeMap::new();
        for step in guild.rows(Query::History { player: None, item: None }) {
            let sum = sums.entry(format!("{} {}", step["player"], step["item_id"])).or_default();
            let after = step["after"].as_u64().unwrap();
            prop_assert_eq!(step["before"].as_u64(), Some(*sum));
            match step["cause"].as_str().unwrap() {
                "earned" => prop_assert!(after == *sum + 10 && nights.iter().any(|night| night["night"] == step["night"] && night["closed"] == true)),
                "won" => prop_assert!(after == 0 && awards.contains(step["award_id"].as_str().unwrap())),
                "corrected" => prop_assert_eq!(step["change"].as_u64(), Some(guild.stored.len() as u64)),
                _ => prop_assert_eq!(after, *sum),
            }
            *sum = after;
        }
        sums.retain(|_, sum| *sum > 0);
        let bonuses = guild.rows(Query::Bonuses { all: true });
        let bonuses: BTreeMap<String, u64> = bonuses.iter().map(|row| (format!("{} {}", row["player"], row["item_id"]), row["bonus"].as_u64().unwrap())).collect();
        prop_assert_eq!(sums, bonuses);
    }
}
