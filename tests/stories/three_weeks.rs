//! Three weeks of a 25-player team that uses no reserve site, from the announcement to each digest.

use crate::support::{
    App, Member, Message,
    cards::ITEMS,
    on_each_database,
    raid::{Save, gargul_string_in},
};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Item(u32, &'static str, &'static str);

const TSUNAMI: Item = Item(30627, "Tsunami Talisman", "Leotheras the Blind");
const BELT: Item = Item(30106, "Belt of One-Hundred Deaths", "Lady Vashj");
const RING: Item = Item(30052, "Ring of Lethality", "Hydross the Unstable");
const BRACERS: Item = Item(30057, "Bracers of Eradication", "The Lurker Below");
const SHOULDERS: Item = Item(30079, "Illidari Shoulderpads", "Morogrim Tidewalker");
const BOOTS: Item = Item(30104, "Cobra-Lash Boots", "Lady Vashj");
const NETHERBANE: Item = Item(29924, "Netherbane", "Al'ar");
const SPHERE: Item = Item(32405, "Verdant Sphere", "Kael'thas Sunstrider");
const LEGGINGS: Item = Item(29991, "Sunhawk Leggings", "Kael'thas Sunstrider");
const CROWN: Item = Item(29990, "Crown of the Sun", "Kael'thas Sunstrider");
const CLOAK: Item = Item(29994, "Thalassian Wildercloak", "Kael'thas Sunstrider");
const BREASTPLATE: Item = Item(30102, "Krakken-Heart Breastplate", "Lady Vashj");

const IN_THE_CAVERN: [Item; 6] = [TSUNAMI, BELT, RING, BRACERS, SHOULDERS, BOOTS];
const IN_THE_KEEP: [Item; 5] = [NETHERBANE, SPHERE, LEGGINGS, CROWN, CLOAK];
const REGULARS: [&str; 23] = [
    "Aldwyck",
    "Brambleth",
    "Corvessa",
    "Dunmarrow",
    "Elowyth",
    "Fenwyrd",
    "Gorrim",
    "Halvéra",
    "Isquith",
    "Jorvund",
    "Kestrelle",
    "Lumibel",
    "Morwick",
    "Nyxara",
    "Ødrun",
    "Pellinor",
    "Quillan",
    "Rookhaven",
    "Sylvaqua",
    "Thornick",
    "Umbriel",
    "Vesperine",
    "Wrenlow",
];
const GUEST: &str = "Yarrowen";
const LATE_JOINER: &str = "Zephrim";
const DOUBLER: &str = "Gorrim";

/// The team, with a tally of its own that owes nothing to Raidbook's.
struct Team {
    app: App,
    save: Save,
    bonuses: BTreeMap<(&'static str, Item), u32>,
    /// This week's reserves.
    picks: BTreeMap<&'static str, Vec<Item>>,
    /// Each raider's latest reserves, without what they have won since.
    last_time: BTreeMap<&'static str, Vec<Item>>,
    won: BTreeSet<(&'static str, Item)>,
}

impl Team {
    /// The regulars go by their characters' names in Discord, and the other two do not.
    fn member(&self, name: &str) -> Member {
        self.app.raider(match name {
            GUEST => "a friend of Nyx",
            LATE_JOINER => "zz top",
            name => name,
        })
    }

    fn bonus(&self, name: &'static str, item: Item) -> u32 {
        self.bonuses.get(&(name, item)).copied().unwrap_or_default()
    }

    #[track_caller]
    fn note(&mut self, name: &'static str, item: Item, panel: &Message) {
        panel.assert_private().assert_has(&format!("+{} {}", self.bonus(name, item), item.1));
        self.picks.entry(name).or_default().push(item);
    }

    #[track_caller]
    fn pick(&mut self, name: &'static str, panel: &Message, item: Item) -> Message {
        let panel = panel.pick(item.2, item.1);
        self.note(name, item, &panel);
        panel
    }

    /// Types the start of the item's name, and takes the suggestion.
    #[track_caller]
    fn type_in(&mut self, name: &'static str, item: Item) {
        let choices = self.member(name).suggest(&format!("/reserve item:{}", &item.1[..6]));
        let (_, value) = choices.iter().find(|(label, _)| label.starts_with(item.1)).expect("a suggestion");
        self.note(name, item, &self.member(name).run(&format!("/reserve item:{value}")));
    }

    #[track_caller]
    fn repeat(&mut self, name: &'static str, card: &Message) -> Message {
        let panel = self.member(name).press(card, "Same as last time");
        self.last_time[name].clone().into_iter().for_each(|item| self.note(name, item, &panel));
        panel
    }

    #[track_caller]
    fn sign_out(&mut self, name: &'static str, card: &Message) {
        self.member(name).press(card, "Out").assert_has(&format!("{name} is out"));
        self.picks.remove(name);
    }

    /// The looter pastes the reply's string, which must hold this week's reserves, each with its bonus.
    #[track_caller]
    fn paste(&mut self, reply: &Message) {
        let attached: String = reply.files().iter().map(|file| file.text()).collect();
        let text = format!("{} {attached}", reply.assert_private().text());
        let mut listed = BTreeSet::new();
        for reserver in gargul_string_in(&text)["softreserves"].as_array().unwrap() {
            let (&name, picks) = self.picks.get_key_value(reserver["name"].as_str().unwrap()).expect("a reserver");
            let ids = reserver["items"].as_array().unwrap().iter().map(|item| item["id"].as_u64().unwrap() as u32);
            let mut expected = Vec::from_iter(picks.iter().map(|item| item.0));
            expected.sort_unstable();
            assert_eq!(Vec::from_iter(ids), expected, "{name}");
            for &item in picks {
                assert_eq!(bonus_in(reserver["note"].as_str().unwrap(), item), self.bonus(name, item), "{reserver}");
            }
            listed.insert(name);
        }
        assert_eq!(listed, self.picks.keys().copied().collect());
        self.save = self.save.clone().pasting(&text);
    }

    /// Plays the night, and uploads the looter's file at `after`.
    #[track_caller]
    fn raid(&mut self, awards: &[(Item, &'static str)], absent: &[&str], after: &str) -> Message {
        for (&name, picks) in self.picks.iter().filter(|(name, _)| !absent.contains(name)) {
            for &item in BTreeSet::from_iter(picks) {
                *self.bonuses.entry((name, item)).or_default() += 10;
            }
        }
        for &(item, winner) in awards {
            self.bonuses.remove(&(winner, item));
            self.won.insert((winner, item));
            self.save = self.save.clone().award_named(item.0, item.1, winner);
        }
        self.last_time.append(&mut self.picks);
        for (&name, picks) in &mut self.last_time {
            picks.retain(|item| !self.won.contains(&(name, *item)));
        }
        self.app.restart_at(after);
        let reply = self.app.officer().upload(self.save.file());
        reply.assert_has(&format!("{} new", awards.len())).assert_lacks("?");
        assert_eq!(self.app.cli().json(&["review"]), Vec::<Value>::new());
        reply
    }

    /// Waits for the night's digest, compares every bonus, and returns next week's card.
    #[track_caller]
    fn end_week(&self, night: &str, next: &str) -> Message {
        let loot = self.app.channel("loot");
        loot.wait_until(|post| post.plain().starts_with(&format!("Raid digest: {night}")));
        let row = |row: &Value| format!("{} {} {}", row["player"], row["item_id"], row["bonus"]);
        let counted = BTreeSet::from_iter(self.app.cli().json(&["pb", "--all"]).iter().map(row));
        let expected = self.bonuses.iter().map(|((name, item), bonus)| format!("{name:?} {} {bonus}", item.0));
        assert_eq!(counted, expected.collect(), "after {night}");
        loot.wait_until(|post| post.plain().starts_with(next) && post.buttons().contains(&"Reserve"))
    }
}

/// Reads a note as the looter does: `no PB`, `PB +20` for every item, or the likes of `Tsunam+20 Nether+10`.
fn bonus_in(note: &str, item: Item) -> u32 {
    let note = note.replace("PB +", "+");
    let is_its = |label: &str| item.1.split([' ', '-']).any(|word| word.starts_with(label));
    let mut entries = note.split(' ').filter_map(|entry| entry.split_once('+'));
    entries.find(|(label, _)| is_its(label)).map_or(0, |(_, bonus)| bonus.parse().unwrap())
}

#[test]
fn three_weeks_for_25_raiders_with_no_site() {
    on_each_database(|url| {
        let app = App::builder().database(url).start().with_setup().with_roster(&REGULARS);
        let card = app.announce("raids:ssc, tk when:Thursday 20:00 limit:2 weekly:True lock:30");
        let (bonuses, picks, last_time, won) = Default::default();
        let mut team = Team { app, save: Save::new("").by("Aldwyck"), bonuses, picks, last_time, won };
        let card = first_week(&mut team, &card);
        let card = second_week(&mut team, &card);
        third_week(&mut team, &card);
    });
}

/// Everybody picks for the first time, an officer locks, and somebody turns up after that.
fn first_week(team: &mut Team, card: &Message) -> Message {
    for (place, name) in REGULARS.into_iter().enumerate() {
        let wanted = [IN_THE_CAVERN[place % 6], if name == DOUBLER { TSUNAMI } else { IN_THE_KEEP[place % 5] }];
        if place % 2 == 1 {
            wanted.into_iter().for_each(|item| team.type_in(name, item));
            continue;
        }
        let role = ["Tank", "Healer", "Melee", "Ranged"][place / 2 % 4];
        let panel = team.member(name).press(card, "Coming").choose("Pick a role", &[role]);
        wanted.into_iter().fold(panel, |panel, item| team.pick(name, &panel, item));
    }
    let panel = team.member(GUEST).press(card, "Reserve").press("Type a name").submit("yarrowen");
    team.pick(GUEST, &panel, TSUNAMI).assert_has("Yarrowen is new here");
    team.member("Halvéra").press(card, "Late");
    team.member("Lumibel").press(card, "Maybe");
    team.sign_out("Pellinor", card);

    let officer = team.app.officer();
    let lock = officer.run("/raid lock");
    team.paste(lock.assert_snapshot("lock"));
    team.member(LATE_JOINER).run("/reserve item:Netherbane character:Zephrim").assert_refused("locked");
    let panel = officer.run("/reserve item:Netherbane character:Zephrim").press("Yes, do it");
    team.note(LATE_JOINER, NETHERBANE, &panel);
    team.paste(&panel.press("Looter's string"));

    let awards = [(TSUNAMI, "Morwick"), (BELT, "Brambleth"), (CROWN, "Dunmarrow"), (SPHERE, "Corvessa")];
    let preview = team.raid(&awards, &["Lumibel"], "2026-09-11T03:00:00Z").press("Tick absentees");
    preview.assert_has("Halvéra (late)").choose("Tick who was not there", &["Lumibel"]).assert_snapshot("close");
    team.end_week("Thu 10 Sep", "Thu 17 Sep")
}

/// Most repeat their reserves, the clock locks, and Gargul repairs the name of a raider who is late.
fn second_week(team: &mut Team, card: &Message) -> Message {
    for name in REGULARS.into_iter().filter(|name| !["Pellinor", "Thornick"].contains(name)).chain([GUEST]) {
        let panel = team.repeat(name, card);
        if name == "Morwick" {
            team.pick(name, panel.assert_has("Left out Tsunami Talisman"), BREASTPLATE);
        }
    }
    team.member("Pellinor").press(card, "Same as last time").assert_refused("no earlier reserves");
    team.type_in("Pellinor", BRACERS);
    team.sign_out("Thornick", card);
    team.member("Halvéra").press(card, "Late");
    let panel = team.member(LATE_JOINER).press(card, "Reserve").choose("Pick your character", &[LATE_JOINER]);
    let panel = panel.choose("Reserve", &["Items with a bonus"]).choose(ITEMS, &["Netherbane"]);
    team.note(LATE_JOINER, NETHERBANE, &panel);

    team.app.restart_at("2026-09-17T23:31:00Z");
    let locked = team.app.edited(card, "Reserves are locked");
    team.paste(&team.app.officer().press(&locked, "Looter's string"));
    team.save = team.save.clone().repairing("Halvéra", "Halvora");

    let awards = [(TSUNAMI, DOUBLER), (NETHERBANE, LATE_JOINER), (RING, "Isquith"), (BOOTS, "Fenwyrd")];
    let closed = team.raid(&awards, &["Quillan", "Ødrun", "Wrenlow"], "2026-09-18T03:00:00Z").press("Close night");
    closed
        .assert_has("Signed out, so absent: Thornick")
        .choose("Tick", &["Quillan", "Ødrun"])
        .choose("Tick", &["Wrenlow"]);
    team.end_week("Thu 17 Sep", "Thu 24 Sep")
}

/// One raider changes their mind, another drops out after the lock, and the night closes by itself.
fn third_week(team: &mut Team, card: &Message) {
    for name in REGULARS.into_iter().chain([GUEST]) {
        let panel = team.repeat(name, card);
        if name == "Aldwyck" {
            team.picks.get_mut(name).unwrap().retain(|item| *item != NETHERBANE);
            team.pick(name, &panel.choose("Withdraw", &["Netherbane"]), CLOAK);
        }
    }
    team.type_in(DOUBLER, BELT);
    team.type_in(LATE_JOINER, LEGGINGS);

    team.app.restart_at("2026-09-24T23:31:00Z");
    let panel = team.member("Nyxara").press(&team.app.edited(card, "Reserves are locked"), "My reserves");
    panel.choose("Pick a role", &["Out"]).press("Yes, do it").assert_has("Nyxara is out");
    team.picks.remove("Nyxara");
    team.paste(&team.app.officer().run("/raid string"));

    team.raid(&[(TSUNAMI, GUEST), (CLOAK, "Elowyth"), (BRACERS, "Jorvund")], &[], "2026-09-25T03:00:00Z");
    team.app.restart_at("2026-09-25T10:01:00Z");
    team.end_week("Thu 24 Sep", "Thu 1 Oct");
    assert_eq!([team.bonus("Aldwyck", TSUNAMI), team.bonus("Aldwyck", NETHERBANE)], [30, 20]);
}
