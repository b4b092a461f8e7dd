//! Runs the scenario files, whose format `core/scenarios/README.md` describes.

use super::*;
use crate::{
    game::{
        Calendar,
        catalog::{self, Raid},
    },
    records::{Attendance, Rule, Standing},
};
use attendance::{Mark, Register, RollCall, Source, Words, venues};
use foldhash::HashMap;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const EVENING: i64 = 14 * crate::game::HOUR;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scenario {
    name: String,
    events: Vec<Event>,
    bonuses: BTreeMap<String, BTreeMap<ItemId, u32>>,
    locks: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
enum Event {
    Win {
        night: Night,
        player: String,
        item: ItemId,
        reserve: Option<ItemId>,
        kind: Kind,
        pick: Option<crate::game::catalog::Slot>,
        traded_from: Option<String>,
        resets: Option<Resets>,
    },
    Close {
        night: Night,
        reserves: BTreeMap<String, Vec<ItemId>>,
        absent: Option<Vec<String>>,
        bench: Option<Vec<String>>,
        present: Option<Vec<String>>,
        #[serde(default)]
        left_open: bool,
        raids: Option<Vec<String>>,
        not_run: Option<Vec<ItemId>>,
        dropped: Option<Vec<ItemId>>,
        sheet_nights: Option<BTreeSet<Night>>,
    },
    Correct {
        night: Night,
        player: String,
        item: ItemId,
        amount: Amount,
    },
    Opening {
        night: Night,
        player: String,
        item: ItemId,
        points: u32,
    },
    Standing {
        night: Night,
        player: String,
        standing: Standing,
    },
    Alt {
        player: String,
        main: Option<String>,
    },
    Remove {
        night: Night,
        player: String,
    },
    Rule {
        night: Night,
        rule: Rule,
    },
}

fn run(scenario: Scenario) {
    let calendar = Calendar::default();
    let player = |name: &String| Player(name.as_str().into());
    let (mut rules, mut picks, mut calls) = (Rules::default(), HashMap::default(), BTreeMap::new());
    let Season { mut wins, mut closes, mut open, mut corrections, mut removals } = Season::default();
    for (place, event) in (0..).zip(scenario.events) {
        let at = |night| calendar.span(night).start.plus(EVENING + i64::from(place));
        match event {
            Event::Win { night, player: name, item, reserve, kind, pick, traded_from, resets } => {
                let award = AwardId(place.to_string().into());
                picks.extend(pick.map(|slot| (award.clone(), slot)));
                let trade = traded_from.map(|from| Trade { from: player(&from), resets: resets.unwrap() });
                wins.push(Win { award, at: at(night), night, player: player(&name), item, reserve, kind, trade });
            }
            Event::Close {
                night,
                reserves,
                absent,
                bench,
                present,
                left_open,
                raids,
                not_run,
                dropped,
                sheet_nights,
            } => {
                let (not_run, absent) = (not_run.unwrap_or_default(), absent.unwrap_or_default());
                let named = raids.iter().flatten().map(|name| Raid::named(name).unwrap());
                let raids = reserves.values().flatten().copied().filter_map(catalog::only_raid).chain(named).collect();
                let nights = sheet_nights.unwrap_or_else(|| [night].into());
                let sheet = Arc::new(SheetScope { nights, venues: venues(&raids) });
                let run = &sheet.venues - &not_run.iter().map(|item| catalog::only_raid(*item)).collect();
                let reserved = |(name, item): (&String, &ItemId)| Reserved {
                    player: player(name),
                    item: *item,
                    covered: !not_run.contains(item),
                    absent: absent.contains(name),
                    sheet: sheet.clone(),
                };
                let mut all = Vec::from_iter(
                    reserves.iter().flat_map(|(name, items)| items.iter().map(move |item| (name, item))).map(reserved),
                );
                all.sort_by_key(|reserved| (reserved.player.clone(), reserved.item));
                if left_open {
                    open.push((night, all));
                    continue;
                }
                let on_the_sheet = Mark { attendance: Attendance::Present, source: Source::Sheet };
                let lists =
                    [(Some(absent), Attendance::Absent), (bench, Attendance::Bench), (present, Attendance::Present)];
                let said =
                    lists.iter().flat_map(|(names, said)| names.iter().flatten().map(|name| (player(name), *said)));
                let call = RollCall {
                    closes: vec![Words { venues: run, said: said.collect() }],
                    signs: reserves.keys().map(|name| (player(name), on_the_sheet)).collect(),
                };
                calls.insert(night, call.into());
                let (span, dropped) = (calendar.span(night), dropped.into_iter().flatten().collect());
                closes.push(ClosedNight { night, span, closed_in: BatchId(place), reserves: all, dropped });
            }
            Event::Correct { night, player: name, item, amount } => {
                corrections.push(Corrected {
                    at: at(night),
                    night,
                    batch: BatchId(place),
                    player: player(&name),
                    item,
                    amount,
                    reason: String::new(),
                    seen: Seen::Before(BatchId(place)),
                    kind: CorrectionKind::Single,
                });
            }
            Event::Opening { night, player: name, item, points } => {
                let (at, amount) = (calendar.span(night).end, Amount::Set(points));
                corrections.push(Corrected {
                    at,
                    night,
                    batch: BatchId(place),
                    player: player(&name),
                    item,
                    amount,
                    reason: String::new(),
                    seen: Seen::Until(None),
                    kind: CorrectionKind::Opening,
                });
            }
            Event::Standing { night, player: name, standing } => {
                rules.standings.entry(player(&name)).or_default().push((calendar.rule_start(night), standing))
            }
            Event::Alt { player: name, main: Some(main) } => rules.people.link(&player(&name), &player(&main)),
            Event::Alt { player: name, main: None } => rules.people.unlink(&player(&name)),
            Event::Remove { night, player: name } => removals.push((night.plus(1), player(&name))),
            Event::Rule { night, rule } => rules.rules.push((calendar.rule_start(night), rule)),
        }
    }
    wins.sort_by_key(|win| win.at);
    closes.sort_by_key(|close| close.night);

    let mut bonuses: BTreeMap<String, BTreeMap<ItemId, u32>> = BTreeMap::new();
    let season = Season { wins, closes, open, corrections, removals };
    let register = Register::new(calls, &season);
    for (player, item, bonus) in
        Counter::new(&rules, &register, &season).count(&calendar, None, usize::MAX).tally.bonuses()
    {
        bonuses.entry(player.to_string()).or_default().insert(item, bonus);
    }
    assert_eq!(bonuses, scenario.bonuses, "{}", scenario.name);
    let locks: Vec<Value> = locks(season.wins.iter(), &picks, (&rules, &calendar), rules.at(Moment(i64::MAX)).slots)
        .iter()
        .map(|lock| json!([lock.player, lock.slot, lock.item, lock.nth, lock.is_extra()]))
        .collect();
    assert_eq!(locks, scenario.locks, "{}", scenario.name);
}

#[test]
fn every_scenario_gives_its_bonuses_and_locks() {
    let mut ran = 0;
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|ending| ending == "json") {
            let scenarios: Vec<Scenario> = serde_json::from_slice(&std::fs::read(&path).unwrap())
                .unwrap_or_else(|error| panic!("{path:?}: {error}"));
            ran += scenarios.len();
            scenarios.into_iter().for_each(run);
        }
    }
    assert!(ran > 0);
}
