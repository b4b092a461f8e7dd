//! Random steps by members and an officer in announced raids, and what must hold after each of them.

use super::{guild::*, *};
use crate::{
    game::{HOUR, Owner},
    loot::{
        Asker,
        raids::{Announced, Answer, Outcome, Request, Role, Settings, Step, Whom},
    },
    records::Sheet,
};
use fastrand::Rng;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

const SEEDS: u64 = 12;
const STEPS: usize = 120;
const OFFICER: Owner = Owner(9);
const CHARACTERS: [&str; 6] = ["Ann", "Bob", "Cat", "Dan", "Guest", "Ann-Elsewhere"];
const IN_SSC: [u32; 3] = [TSUNAMI, BELT, 30109];
const IN_TK: [u32; 2] = [NETHERBANE, SPHERE];
const TEAMS_LIMIT: usize = 2;

/// How often each kind of thing happened, so that the test cannot pass by doing nothing.
type Seen = BTreeMap<&'static str, usize>;

fn any<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

fn item(random: &mut Rng) -> String {
    any(random, &[&IN_SSC[..], &IN_TK, &[TSUNAMI, TSUNAMI, VORTEX, KARA_RING]].concat()).to_string()
}

fn settings(random: &mut Rng, is_new: bool) -> Settings {
    let mut text = |choices| (is_new || random.u8(..4) == 0).then(|| any::<&str>(random, choices).to_owned());
    let (raids, when) = (text(&["ssc", "ssc, tk", "tk"]), text(&["20:00", "Thursday 20:00", "Sunday 1am"]));
    let mut switch = || any(random, &[None, None, Some(true), Some(false)]);
    let (weekly, hidden, doubles) = (switch(), switch(), switch());
    let (limit, lock) = (any(random, &[None, Some(0), Some(1), Some(3)]), any(random, &[None, Some(0), Some(600)]));
    Settings { raids, when, limit, weekly, lock, hidden, doubles, note: None }
}

fn step(random: &mut Rng, is_officer: bool) -> Step {
    match random.u8(..if is_officer { 26 } else { 14 }) {
        0..=7 => Step::Reserve(item(random)),
        8 => Step::Withdraw(item(random)),
        9 | 10 => Step::SignUp { answer: Some(any(random, &Answer::ALL)), role: Some(any(random, &Role::ALL)) },
        11 => Step::SameAsLastTime,
        12 => Step::Leave,
        13 => any(random, &[Step::Open, Step::Bonuses, Step::Everyone]),
        14 => Step::Create(settings(random, true)),
        15..=18 => Step::Edit(settings(random, false)),
        19 | 20 => Step::HardReserve { item: item(random), holder: None, on: random.u8(..4) > 0 },
        21 | 22 => Step::Lock,
        23 | 24 => Step::Unlock,
        _ => Step::Cancel,
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A raid without its note of the version that its lock wrote, which upkeep adds.
fn as_decided(raid: &Announced) -> Value {
    let mut raid = json!(raid);
    raid["locked_version"] = Value::Null;
    raid
}

fn picks(sign_up: &Value) -> Vec<u32> {
    list(&sign_up["picks"]).iter().map(|item| item.as_u64().unwrap() as u32).collect()
}

/// Three regulars with bonuses, of whom one has won an item, and a pug. Leaving a bonus out forfeits it.
fn guild() -> Guild {
    let mut guild = Guild::new();
    guild.at(THU, 3).reserve(sheet(
        "s1",
        THU,
        &[("Ann", &[TSUNAMI, TSUNAMI]), ("Bob", &[TSUNAMI, BELT]), ("Cat", &[BELT, 30109]), ("Dan", &[TSUNAMI])],
    ));
    guild.loot(&[award(1, THU, BELT, "Bob").on_sheet("s1")]);
    guild.close(THU);
    guild.change(Change::Standing { player: "Dan".into(), standing: Standing::Pug, from: None });
    guild.change(serde_json::from_value(json!({ "rule": { "rule": { "forfeit": true } } })).unwrap());
    guild
}

impl Guild {
    pub fn set_raid(&mut self, raid: Announced) {
        let others = self.asker.raids.iter().filter(|other| other.id() != raid.id());
        self.asker.raids = others.chain([&raid]).cloned().collect();
    }

    /// Does what the bot does before and after every change.
    pub fn look_after_raids(&mut self) {
        let now = self.asker.now;
        for raid in self.asker.raids.clone().iter().filter(|raid| raid.is_due_to_lock(now)) {
            let (raid, plan) = self.book.lock_by_the_clock(raid, now);
            self.apply(plan);
            self.set_raid(raid);
        }
        self.asker.raids = self.book.keep_raids(self.asker.raids.clone(), now).into();
    }

    fn take_a_step(&mut self, random: &mut Rng, seen: &mut Seen) {
        let now = self.asker.now;
        let open = self.book.rows(&Query::Raids, &self.asker).unwrap().iter().any(|raid| raid["state"] == "open");
        let is_officer = random.u8(..if open { 4 } else { 2 }) == 0;
        let member = if is_officer { OFFICER } else { Owner(random.i64(0..5)) };
        let asker =
            Asker { member: Some(member), is_officer, is_admin: false, sees_hidden: is_officer, ..self.asker.clone() };
        let step = if is_officer && !open && random.bool() {
            Step::Create(settings(random, true))
        } else {
            step(random, is_officer)
        };
        let (own, other) = (CHARACTERS[member.0 as usize % CHARACTERS.len()], any(random, &CHARACTERS));
        let whom =
            any(random, &[Whom::Usual, Whom::Own(own.into()), Whom::Named(own.into()), Whom::Named(other.into())]);
        let raid = random.choice(&*asker.raids).filter(|_| random.u8(..3) == 0).map(|raid| raid.id().to_owned());
        let request = Request { raid, whom, step, confirmed: random.bool() };

        let mut count = |what| *seen.entry(what).or_default() += 1;
        let Ok(Outcome { report, raid, claims }) = self.book.plan_raid(&request, &asker) else {
            return count("refusals");
        };
        let is_a_question = text(&report).contains("Nothing has changed yet");
        if is_a_question || !request.may_change() {
            assert!(raid.is_none() && claims.is_none(), "{request:?} changed something");
            return count(if is_a_question { "questions" } else { "looks" });
        }
        if let Some(raid) = raid {
            if !is_officer {
                let before = asker.raids.iter().find(|before| before.id() == raid.id()).unwrap();
                assert_only_own_changed(&json!(before), &json!(raid), &asker);
                count("members' changes");
            }
            self.apply(self.book.write_sheet(&raid, &request.step, report, &asker).unwrap());
            self.set_raid(raid.clone());
            self.look_after_raids();
            let has_lasted = self.asker.raids.iter().any(|kept| as_decided(kept) == as_decided(&raid));
            assert!(has_lasted || raid.order().0 <= now, "{request:?} did not last");
        }
        if let Some(claims) = claims {
            assert!(asker.claims.iter().all(|claim| claims.contains(claim)), "{request:?} took a claim away");
            self.asker.claims = claims;
        }
    }

    fn assert_raids_are_sound(&self, seen: &mut Seen) {
        for announced in self.asker.raids.iter() {
            let raid = json!(announced);
            assert!(announced.is_valid(), "{raid}");
            let characters = BTreeSet::from_iter(list(&raid["sign_ups"]).iter().map(|made| made["character"].as_str()));
            assert_eq!(characters.len(), list(&raid["sign_ups"]).len(), "a character is listed twice in {raid}");
            list(&raid["sign_ups"]).iter().for_each(|made| assert_allowed(&raid, &picks(made)));
            if raid["state"] != "open" {
                let counted = |made: &&Value| raid["state"] == "locked" && made["answer"] != "out";
                let of = |made: &Value| {
                    Vec::from_iter(picks(made).into_iter().map(|item| (made["character"].to_string(), item)))
                };
                let mut drafted = Vec::from_iter(list(&raid["sign_ups"]).iter().filter(counted).flat_map(of));
                drafted.sort();
                let written =
                    self.book.ledgers[0].sheets.iter().find(|sheet| sheet.placed.answers_to(&announced.order().1));
                assert_eq!(
                    written.map(|sheet| reserves(sheet.placed.in_force())).unwrap_or_default(),
                    drafted,
                    "{raid}"
                );
                *seen.entry("locked reserves").or_default() += drafted.len();
            }
        }
        let odds = self.book.rows(&Query::Odds { item: TSUNAMI.to_string() }, &self.asker).unwrap();
        let sum: f64 = odds.iter().map(|row| row["chance"].as_f64().unwrap()).sum();
        assert!(odds.is_empty() || (sum - 1.0).abs() < 1e-9, "{odds:?}");
        *seen.entry("contests").or_default() += usize::from(odds.len() > 1);
    }
}

fn reserves(sheet: &Sheet) -> Vec<(String, u32)> {
    let all =
        sheet.reservers.iter().flat_map(|one| one.reserves.iter().map(|of| (json!(one.name).to_string(), of.item.0)));
    let mut all = Vec::from_iter(all);
    all.sort();
    all
}

fn assert_allowed(raid: &Value, picks: &[u32]) {
    let among = |items: &[u32]| picks.iter().filter(|pick| items.contains(pick)).count();
    let own_limit = raid["limit"].as_u64().map(|limit| limit as usize);
    assert!(picks.len() <= own_limit.unwrap_or(TEAMS_LIMIT * list(&raid["raids"]).len()), "over the limit in {raid}");
    for (instance, items) in
        [("Serpentshrine Cavern", &IN_SSC[..]), ("Tempest Keep", &IN_TK), ("Karazhan", &[KARA_RING])]
    {
        let most = if list(&raid["raids"]).contains(&json!(instance)) { own_limit.unwrap_or(TEAMS_LIMIT) } else { 0 };
        assert!(among(items) <= most, "too many from {instance} in {raid}");
    }
    assert!(
        picks.iter().all(|pick| among(&[*pick]) <= if raid["doubles"] == true { 2 } else { 1 }),
        "doubles in {raid}"
    );
    let is_hard = |pick: &u32| list(&raid["hard_reserves"]).iter().any(|hard| hard["item"] == *pick);
    assert!(!picks.iter().any(is_hard), "a hard reserve is picked in {raid}");
}

/// A member changes no setting, no sign-up that is another member's, and no pick once the raid is locked.
fn assert_only_own_changed(before: &Value, after: &Value, asker: &Asker) {
    let is_anothers = |made: &&Value| {
        let mut others = asker.claims.iter().filter(|claim| Some(claim.member) != asker.member);
        made["member"].as_str().is_some_and(|member| member != asker.member.unwrap().to_string())
            || others.any(|claim| json!(claim.character) == made["character"])
    };
    let not_theirs = |raid: &Value| {
        let mut rest = raid.clone();
        rest["sign_ups"] = list(&raid["sign_ups"]).iter().filter(is_anothers).cloned().collect();
        rest
    };
    assert_eq!(not_theirs(before), not_theirs(after), "by {:?}", asker.member);
    let all_picks = |raid: &Value| Vec::from_iter(list(&raid["sign_ups"]).iter().flat_map(picks));
    assert!(before["state"] == "open" || all_picks(before) == all_picks(after), "{before} became {after}");
}

#[test]
fn random_steps_keep_every_rule() {
    let (start, mut seen) = (guild().stored, Seen::new());
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let (mut guild, random) = (Guild::reopened(start.clone()), &mut Rng::with_seed(seed));
        guild.at(MON, -8);
        for _ in 0..STEPS {
            let longest_pause = if random.u8(..10) == 0 { 30 * HOUR } else { HOUR };
            guild.asker.now = guild.asker.now.plus(random.i64(0..longest_pause));
            guild.look_after_raids();
            guild.take_a_step(random, &mut seen);
            guild.assert_raids_are_sound(&mut seen);
        }
    }
    println!("{seen:?}");
    assert!(seen.len() == 6 && seen.values().all(|times| *times >= 20), "{seen:?}");
}
