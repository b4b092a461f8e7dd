//! Seeded, messy seasons whose truth is known. Every bonus must be right or be under an open question, and true
//! answers must make them all right.
//!
//! Mess that leaves no trace in any upload is left out, since nothing could notice it:
//!
//! - a night of which neither the loot nor a sheet of its own ever comes, or of which only some loot comes;
//! - an edit whose editor's file never comes, and an un-award that no later Gargul.lua of the awarder shows beside
//!   another award of that night;
//! - a trade that Gargul was not told of, unless it went to the highest total after the lower one won;
//! - a drop awarded twice, an un-awarded row, a heroic win or such a trade, known only from a That's My BIS export;
//! - a heroic copy that Gargul did not flag as a reserve;
//! - a misspelling by somebody whose right name is on no earlier sheet;
//! - an alt, a bench or a listed player's absence of which no officer ever tells the bot;
//! - a reserve that was changed between a sheet's upload and its raid, or between its two nights.
//!
//! Changes of daylight saving time, awards stamped in the past, sign-ups, the addon's view of the group and removals
//! from the roster are not played either.

mod bot;
mod check;
mod chores;
mod customs;
mod gargul;
mod looting;
mod mess;
mod officer;
mod outcomes;
mod script;
mod softres;
mod timeline;
mod truth;
mod world;

use check::{Verdict, judge};
use script::Script;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

const USUAL_SEASONS: u64 = 16;
/// How many failed seasons are told in full. Further failures get a line each.
const STORIES_TOLD: usize = 3;

fn number(variable: &str) -> Option<u64> {
    std::env::var(variable).ok().map(|text| text.parse().expect(variable))
}

fn judge_on_every_core(seeds: &[u64]) -> BTreeMap<u64, Verdict> {
    let next = AtomicUsize::new(0);
    let work = || {
        let seeds = std::iter::from_fn(|| seeds.get(next.fetch_add(1, Ordering::Relaxed)));
        seeds.map(|seed| (*seed, judge(*seed))).collect::<Vec<_>>()
    };
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}

#[test]
fn every_bonus_is_right_or_asked_about_and_true_answers_make_them_all_right() {
    let (first, count) = number("RAIDBOOK_TEST_SEASON").map_or((0, USUAL_SEASONS), |seed| (seed, 1));
    let seeds = Vec::from_iter(first..first + number("RAIDBOOK_TEST_SEASONS").unwrap_or(count));
    let verdicts = judge_on_every_core(&seeds);
    let failures: Vec<_> =
        verdicts.iter().filter_map(|(seed, verdict)| Some((seed, verdict.failure.as_ref()?))).collect();
    for (_, (_, story)) in failures.iter().take(STORIES_TOLD) {
        println!("{story}");
    }
    for (seed, (why, _)) in &failures {
        println!("Season {seed}: {why} {:?}", verdicts[seed].occurred);
    }
    let mut questions: BTreeMap<&str, usize> = BTreeMap::new();
    for kind in verdicts.values().flat_map(|verdict| &verdict.questions) {
        *questions.entry(kind).or_default() += 1;
    }
    let total = |figure: fn(&Verdict) -> usize| verdicts.values().map(figure).sum::<usize>();
    println!(
        "{} seasons, {} of them clean; {} bonuses, {} wrong before answers; questions: {questions:?}",
        verdicts.len(),
        total(|verdict| verdict.occurred.is_empty().into()),
        total(|verdict| verdict.bonuses),
        total(|verdict| verdict.wrong_before_answers),
    );
    let failed: Vec<_> = failures.iter().map(|(seed, _)| seed).collect();
    assert!(failed.is_empty(), "{} failed, and RAIDBOOK_TEST_SEASON plays one again: {failed:?}", failed.len());
}

#[test]
fn the_usual_seasons_hold_most_kinds_of_mess_and_custom_and_a_few_hundred_hold_all() {
    fn check<K: Ord + std::fmt::Debug>(kinds: &[K], seasons: &[&BTreeSet<K>]) {
        let missing =
            |count| Vec::from_iter(kinds.iter().filter(|kind| !seasons[..count].iter().any(|one| one.contains(kind))));
        let usually = missing(USUAL_SEASONS as usize);
        assert!(usually.len() <= kinds.len() / 5, "{usually:?}");
        assert!(missing(seasons.len()).is_empty(), "{:?}", missing(seasons.len()));
    }
    let all = Vec::from_iter((0..200).map(|seed| Script::write(seed).dice));
    check(mess::KINDS, &Vec::from_iter(all.iter().map(|dice| &dice.occurred)));
    check(mess::CUSTOMS, &Vec::from_iter(all.iter().map(|dice| &dice.followed)));
    assert!(all[..USUAL_SEASONS as usize].iter().any(|dice| dice.occurred.is_empty() && !dice.followed.is_empty()));
}
