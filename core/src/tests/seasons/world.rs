//! What really happened in a season.

use crate::{
    game::{HOUR, Moment},
    records::{Attendance, Preset, Resets, Rule, Standing},
};
use chrono::NaiveDate;
use std::collections::BTreeMap;

pub type Player = &'static str;
pub type Bonuses = BTreeMap<(String, u32), i64>;

pub struct Raider {
    pub name: Player,
    pub class: &'static str,
    pub typo: &'static str,
    /// A stranger of the same class, whose name is near enough for Gargul's repair.
    pub look_alike: Player,
}

const fn raider(name: Player, class: &'static str, typo: &'static str, look_alike: Player) -> Raider {
    Raider { name, class, typo, look_alike }
}

/// The first of the raiders run Gargul and never miss a raid: the looter, the assistant and a plain raider.
pub const REGULARS: usize = 3;
pub const RAIDERS: [Raider; 10] = [
    raider("Marrowby", "warrior", "Marowby", "Harrowly"),
    raider("Isquith", "rogue", "Isquiht", "Asquint"),
    raider("Zephrim", "mage", "Zephrym", "Nephrit"),
    raider("Thornwick", "druid", "Thornik", "Hornwing"),
    raider("Kohka", "shaman", "Khoka", "Shkia"),
    raider("Eloìse", "priest", "Eloise", "Aloysa"),
    raider("Brännok", "warrior", "Brannok", "Grannik"),
    raider("Pell", "hunter", "Pel", "Belka"),
    raider("Orrin", "paladin", "Orin", "Corvin"),
    raider("Duskavel", "warlock", "Duskavell", "Muskadet"),
];
pub const STRANGERS: [Player; 8] =
    ["Vuxley", "Jandor", "Quillfen", "Ygritta", "Wombatz", "Cinderby", "Luthaq", "Fizzgig"];

/// Alts and their mains.
pub const ALTS: [(Player, Player); 3] = [("Mossgrave", "Thornwick"), ("Tibbalux", "Kohka"), ("Undrevan", "Eloìse")];

/// The main of whoever plays this character.
pub fn person_of(character: Player) -> Player {
    ALTS.iter().find(|(alt, _)| *alt == character).map_or(character, |(_, main)| main)
}

pub fn alt_of(person: Player) -> Option<Player> {
    ALTS.iter().find(|(_, main)| *main == person).map(|(alt, _)| *alt)
}

pub fn characters_of(person: Player) -> impl Iterator<Item = Player> {
    [person].into_iter().chain(alt_of(person))
}

/// The bare name of the person behind a character's name, however it is spelt.
pub fn person_spelt(spelling: &str) -> String {
    let of_an_alt = ALTS.iter().find(|(alt, _)| bare(alt) == bare(spelling)).map(|(_, main)| *main);
    bare(of_an_alt.or(raider_spelt(spelling).map(|raider| raider.name)).unwrap_or(spelling))
}

/// Who a spelling really means, if it is one of ours.
pub fn raider_spelt(spelling: &str) -> Option<&'static Raider> {
    RAIDERS.iter().find(|raider| bare(raider.name) == bare(spelling) || bare(raider.typo) == bare(spelling))
}

pub fn class_of(player: &str) -> &'static str {
    let like = RAIDERS.iter().find(|raider| raider.name == player || raider.look_alike == player);
    like.map_or("mage", |raider| raider.class)
}

/// A name in lower case and without its realm.
pub fn bare(name: &str) -> String {
    name.split('-').next().unwrap_or(name).to_lowercase()
}

#[derive(PartialEq)]
pub struct Instance {
    pub slug: &'static str,
    /// The raid's drops, with its token first if it has one. Nobody reserves those after the first `WANTED`.
    pub items: [u32; 9],
    /// Normal ids and their heroic copies.
    pub heroic: &'static [(u32, u32)],
}

pub const WANTED: usize = 7;
pub const BURNING_CRUSADE: [&Instance; 2] = [
    &Instance { slug: "ssc", items: [30245, 30627, 30106, 30047, 30054, 30057, 30064, 30092, 30100], heroic: &[] },
    &Instance {
        slug: "tempestkeep",
        items: [30236, 29924, 29918, 29925, 32944, 30619, 29966, 30446, 29990],
        heroic: &[],
    },
];
pub const WRATH: [&Instance; 2] = [
    &Instance {
        slug: "icc25",
        items: [52025, 49949, 49986, 50005, 50175, 50802, 50966, 51008, 51777],
        heroic: &[(49949, 50604), (49986, 50640), (50005, 50658), (50175, 50721)],
    },
    &Instance {
        slug: "rubysanctum25",
        items: [54569, 54571, 54572, 54573, 53125, 53126, 53127, 53129, 53132],
        heroic: &[(54569, 54590), (54571, 54591), (54572, 54588), (54573, 54589)],
    },
];
/// This raid resets every three days.
pub const ZUL_AMAN: &Instance =
    &Instance { slug: "zulaman", items: [33281, 33215, 33286, 33191, 33206, 33211, 33285, 33326, 33357], heroic: &[] };
pub const KARAZHAN: &Instance =
    &Instance { slug: "kara", items: [29756, 28453, 28545, 28522, 28592, 28660, 28730, 28751, 28773], heroic: &[] };

/// A zone and its hours ahead of UTC. Seasons lie between November and February, when none of these changes.
pub type Zone = (&'static str, i64);
pub const ZONES: [Zone; 8] = [
    ("America/Los_Angeles", -8),
    ("America/Chicago", -6),
    ("America/Sao_Paulo", -3),
    ("Europe/London", 0),
    ("Europe/Berlin", 1),
    ("Europe/Moscow", 3),
    ("Asia/Singapore", 8),
    ("Australia/Sydney", 11),
];

/// One player's line on a sheet.
pub struct Entry {
    pub player: Player,
    pub typed: &'static str,
    /// The name that Gargul's repair puts in its place.
    pub repaired: Option<Player>,
    pub items: Vec<u32>,
}

/// One version of a sheet, as the site had it for a raid.
pub struct Sheet {
    pub id: String,
    pub instances: Vec<&'static Instance>,
    pub updated_at: Moment,
    pub starts_at: Option<Moment>,
    pub entries: Vec<Entry>,
    /// Whether the looter gave Gargul the CSV, so that no award carries the id.
    pub loaded_as_csv: bool,
}

pub struct Drop {
    /// The normal id, even of a heroic copy.
    pub item: u32,
    /// Who has the item in the end, whatever Gargul recorded.
    pub owner: Option<Player>,
    pub off_spec: bool,
    pub rollers: Vec<Player>,
    /// Whether an award of it stands. One that was taken back for good shows neither a drop nor its rolls.
    pub is_on_record: bool,
    /// Who traded the item to its owner, and whose bonus the officer has it reset.
    pub trade: Option<(Player, Resets)>,
}

impl Drop {
    /// The characters whose bonuses the drop resets.
    pub fn spenders(&self) -> impl Iterator<Item = Player> {
        let spenders = match self.trade {
            None | Some((_, Resets::Receiver)) => [self.owner, None],
            Some((giver, Resets::Giver)) => [None, Some(giver)],
            Some((giver, Resets::Both)) => [self.owner, Some(giver)],
            Some((_, Resets::Neither)) => [None, None],
        };
        spenders.into_iter().flatten()
    }
}

pub struct Raid {
    pub ours: bool,
    pub start: Moment,
    pub sheet: Option<usize>,
    pub planned: &'static Instance,
    pub ran: Option<&'static Instance>,
    pub drops: Vec<Drop>,
    /// The computers whose Gargul recorded the raid first-hand.
    pub pcs: Vec<usize>,
    /// The officer's last word on each character that they name.
    pub words: BTreeMap<Player, Attendance>,
    /// Those who came without reserving.
    pub walk_ins: Vec<Player>,
}

impl Raid {
    pub fn new(ours: bool, start: Moment, sheet: Option<usize>, planned: &'static Instance) -> Self {
        let (drops, pcs, words, walk_ins) = Default::default();
        Self { ours, start, sheet, planned, ran: Some(planned), drops, pcs, words, walk_ins }
    }

    pub fn is_in_the_group(&self, character: Player) -> bool {
        !matches!(self.words.get(character), Some(Attendance::Absent | Attendance::Bench))
    }

    pub fn drops_on_record(&self) -> impl Iterator<Item = &Drop> {
        self.drops.iter().filter(|drop| drop.is_on_record)
    }

    pub fn has_in_its_loot(&self, person: Player) -> bool {
        let mut all = self.drops_on_record().flat_map(|drop| drop.rollers.iter().chain(&drop.owner));
        all.any(|character| person_of(character) == person)
    }

    pub fn earns(&self) -> bool {
        self.ours && self.ran == Some(self.planned)
    }
}

/// What one of Gargul's rows was about.
#[derive(Clone, Copy)]
pub struct Record {
    pub raid: usize,
    pub drop: usize,
    pub taken_back: bool,
}

/// What an officer lays down from a date.
#[derive(Debug, Clone, Copy)]
pub enum Decree {
    Rule(Rule),
    Preset(Preset),
    Standing(Player, Standing),
}

pub struct World {
    pub zone: Zone,
    pub bot_zone: Option<Zone>,
    pub sheets: Vec<Sheet>,
    /// The raids, oldest first.
    pub raids: Vec<Raid>,
    /// What each of Gargul's rows was about, by checksum.
    pub records: BTreeMap<String, Record>,
    /// The decrees in the order they were made, each with the start of the first raid that it is for.
    pub decrees: Vec<(Moment, Decree)>,
}

impl World {
    /// Whether the character is on the sheet of one of our raids that ran as planned, so that the bot comes to know it.
    pub fn has_raided(&self, character: Player) -> bool {
        let sheets = self.raids.iter().filter(|raid| raid.earns()).filter_map(|raid| raid.sheet);
        sheets.flat_map(|sheet| &self.sheets[sheet].entries).any(|entry| entry.player == character)
    }

    /// The date that a raid's start has in the bot's calendar, whose days turn at 06:00.
    pub fn bot_date(&self, raid: usize) -> NaiveDate {
        self.bot_date_at(self.raids[raid].start)
    }

    pub fn bot_date_at(&self, at: Moment) -> NaiveDate {
        let hours = self.bot_zone.map_or(0, |(_, hours)| hours);
        at.plus((hours - 6) * HOUR).utc().date_naive()
    }
}
