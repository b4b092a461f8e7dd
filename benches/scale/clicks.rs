//! Forty raiders reserving from a raid's card at once, on a year's ledger.

use crate::{
    figures::{Figures, median, milliseconds, percentile},
    guild::{DAY, Guild, Item, Raider, rfc3339},
    raids::{allow_reserves, announce},
    stage::{Stage, Timed},
    support::{Member, Message, fleet::Pending},
};
use serde_json::Value;
use std::{
    collections::{BTreeSet, HashMap, HashSet},
    thread,
    time::{Duration, Instant},
};

const RAIDERS: usize = 40;
/// Every raider's first tap comes within this time.
const RUSH: Duration = Duration::from_secs(2);
/// Discord allows a channel this many posts and edits in this time.
const ALLOWANCE: (u32, Duration) = (5, Duration::from_secs(5));
const CHANNEL: &str = "general";

/// Each player's name with an item's id.
type Picks = BTreeSet<(String, u64)>;

struct Clicker<'a> {
    name: &'a str,
    member: Member,
    items: [&'a Item; 2],
}

/// A raid that has just been announced.
struct Raid<'a> {
    stage: &'a Stage,
    id: String,
    card: Message,
    /// How many requests the bot had made before the first tap.
    earlier_requests: usize,
}

pub fn run(figures: &mut Figures) {
    let guild = Guild::after_years(1);
    let nights = &guild.nights[guild.stored..];
    let stage = Stage::with_history(&guild, nights[0].start - DAY);
    stage.start();

    // Everybody who has raided this year has a claim, and the latest forty click.
    let mut seen = HashSet::new();
    let everybody = guild.nights[..guild.stored].iter().rev().flat_map(|night| &night.raiders);
    let everybody: Vec<Raider> = everybody.filter(|raider| seen.insert(&raider.name)).cloned().collect();
    for Raider { name, .. } in &everybody {
        Timed::run(&stage.raider(name), &format!("/pb claim character:{name}"), []).ok();
    }
    allow_reserves(&stage, &everybody[..RAIDERS]);
    let clickers = Vec::from_iter(everybody[..RAIDERS].iter().map(|Raider { name, reserves }| Clicker {
        name,
        member: stage.raider(name),
        items: reserves.map(|(id, _)| guild.item(id)),
    }));

    // Two raids are over, and two later ones are filling up.
    let fill = |night, signed_up: usize| {
        let raid = announce(&stage, night);
        for Clicker { member, items, .. } in &clickers[..signed_up] {
            items
                .iter()
                .for_each(|item| _ = Timed::run(member, &format!("/reserve item:{} raid:{raid}", item.id), []).ok());
        }
    };
    nights[..2].iter().for_each(|night| fill(night, RAIDERS));
    stage.wait_until_all_is_sent();
    stage.restart_at(&rfc3339(nights[2].start - DAY));
    nights[4..].iter().for_each(|night| fill(night, RAIDERS / 2));

    figures.table(&["Forty raiders reserve two items each, starting within two seconds", "Figure", "Target"]);
    let raid = Raid::new(&stage, announce(&stage, &nights[2]));
    let times = rush(&clickers, &raid.card);
    figures.note("taps", times.len() as f64);
    figures.note("a tap's answer, median ms", percentile(&times, 50));
    figures.within("a tap's answer, p99 ms", percentile(&times, 99), 50.0);
    raid.check_card(&clickers, figures);
    let complete = |_| milliseconds(|| assert!(!clickers[0].member.suggest("/reserve item:t").is_empty()));
    figures.note("completing an item for /reserve, median ms", median((0..21).map(complete)));
    raid.lock(&picks(&clickers, 2), figures);

    figures.table(&["Forty raiders pick an item in the same instant", "Figure", "Target"]);
    let raid = Raid::new(&stage, announce(&stage, &nights[3]));
    let times = all_at_once(&clickers, &raid.card);
    figures.note("a pick's answer, median ms", percentile(&times, 50));
    figures.within("a pick's answer, p99 ms", percentile(&times, 99), 50.0);
    raid.check_card(&clickers, figures);
    raid.lock(&picks(&clickers, 1), figures);
}

/// Each raider goes from the card through both items, and waits only for the answers. Returns every tap's time.
fn rush(clickers: &[Clicker], card: &Message) -> Vec<f64> {
    let (mut random, start) = (fastrand::Rng::with_seed(1), Instant::now());
    let reserve = |clicker: &Clicker, at: Instant| {
        thread::sleep(at.saturating_duration_since(Instant::now()));
        let mut taps = vec![clicker.open(card)];
        for item in clicker.items {
            taps.push(clicker.pick_boss(&taps[taps.len() - 1].answer, item));
            taps.push(Timed::of(&clicker.send_pick(&taps[taps.len() - 1].answer, item)).ok());
        }
        Vec::from_iter(taps.iter().map(|tap| tap.took))
    };
    thread::scope(|scope| {
        let raiders = clickers.iter().map(|clicker| {
            let at = start + RUSH.mul_f64(random.f64());
            scope.spawn(move || reserve(clicker, at))
        });
        Vec::from_iter(raiders).into_iter().flat_map(|raider| raider.join().unwrap()).collect()
    })
}

/// Each raider has their first item's menu open, and all pick before any is answered.
fn all_at_once(clickers: &[Clicker], card: &Message) -> Vec<f64> {
    let menus = Vec::from_iter(clickers.iter().map(|one| one.pick_boss(&one.open(card).answer, one.items[0]).answer));
    let sent = Vec::from_iter(clickers.iter().zip(&menus).map(|(one, menu)| one.send_pick(menu, one.items[0])));
    sent.iter().map(|pick| Timed::of(pick).ok().took).collect()
}

fn picks(clickers: &[Clicker], each: usize) -> Picks {
    clickers.iter().flat_map(|one| one.items[..each].iter().map(|item| (one.name.to_owned(), item.id.into()))).collect()
}

impl Clicker<'_> {
    fn open(&self, card: &Message) -> Timed {
        Timed::of(&self.member.send_press(card, "Reserve")).ok()
    }

    fn pick_boss(&self, panel: &Message, item: &Item) -> Timed {
        Timed::of(&self.member.send_choice(panel, "Reserve: pick a boss", &item.boss)).ok()
    }

    /// A long loot table takes several menus.
    fn send_pick(&self, screen: &Message, item: &Item) -> Pending {
        let menu =
            screen.menus().into_iter().find(|menu| menu.labels.iter().any(|label| label.starts_with(&item.name)));
        self.member.send_choice(screen, menu.expect("the boss's menus offer the item").placeholder, &item.name)
    }
}

impl<'a> Raid<'a> {
    /// Waits for the raid's card, and from then on holds its channel to Discord's rate limit.
    fn new(stage: &'a Stage, id: String) -> Self {
        let is_its_card = |message: &Message| message.button_ids().iter().any(|(_, button)| button.contains(&id));
        let card = stage.channel(CHANNEL).wait_until(is_its_card);
        stage.wait_until_all_is_sent();
        let earlier_requests = stage.admin().discord(|state| {
            let channel = state.channel(stage.id(), CHANNEL);
            state.allow(channel, ALLOWANCE.0, ALLOWANCE.1);
            state.requests().len()
        });
        Self { stage, id, card, earlier_requests }
    }

    fn check_card(&self, clickers: &[Clicker], figures: &mut Figures) {
        self.stage.wait_until_all_is_sent();
        let requests = self.stage.admin().discord(|state| state.requests()).split_off(self.earlier_requests);
        let edits =
            requests.iter().filter(|request| request.method == "PATCH" && request.path.starts_with("channels/"));
        let edits = Vec::from_iter(edits.map(|edit| edit.at));
        let from = |first: usize| edits[first..].iter().take_while(|at| **at - edits[first] <= ALLOWANCE.1).count();
        let busiest = (0..edits.len()).map(from).max().unwrap_or(0);
        figures.note("edits of the card", edits.len() as f64);
        figures.within("the most of them in any five seconds", busiest as f64, ALLOWANCE.0.into());
        figures.within("429s", requests.iter().filter(|request| request.was_limited).count() as f64, 0.0);

        let card = self.card.latest().plain();
        let missing = clickers.iter().filter(|clicker| !card.contains(clicker.name)).count();
        figures.within("raiders that the last edit lacks", missing as f64, 0.0);
        if !card.contains(&format!("{RAIDERS} coming, {RAIDERS} have reserved")) {
            figures.fail(format!("the card miscounts: {card}"));
        }
    }

    /// Locks the raid, and compares what was picked with its list before that and with its sheet afterwards.
    fn lock(&self, picked: &Picks, figures: &mut Figures) {
        let (cli, id) = (self.stage.cli(), self.id.as_str());
        let wrong = |found: Picks| found.symmetric_difference(picked).count() as f64;
        let of_row = |row: &Value| {
            let items = row["item_ids"].as_array().unwrap().iter();
            Vec::from_iter(items.map(|item| (row["player"].as_str().unwrap().to_owned(), item.as_u64().unwrap())))
        };
        let listed = cli.json(&["raid", "show", "--raid", id]).iter().flat_map(of_row).collect();
        figures.within("picks lost or added, in the raid's list", wrong(listed), 0.0);

        let lock = Timed::run(&self.stage.admin(), &format!("/raid lock raid:{id}"), []).ok();
        figures.note("the lock with its string, ms", lock.took);
        let rows = cli.json(&["sheet", "string", id, "--addon", "lootreserve"]);
        let table = csv::Reader::from_reader(rows[0]["string"].as_str().unwrap().as_bytes()).into_deserialize();
        let pick = |row: csv::Result<HashMap<String, String>>| {
            let row = row.unwrap();
            (row["Player"].clone(), row["Item"].parse().unwrap())
        };
        figures.within("picks lost or added, in the locked sheet", wrong(table.map(pick).collect()), 0.0);
    }
}
