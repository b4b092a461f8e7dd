//! What really happened in a season, and the bonuses that follow from it. Nothing here uses the product's rules.

use crate::game::{HOUR, Moment};
use chrono::NaiveDate;
use std::collections::{BTreeMap, BTreeSet};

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
}

impl Raid {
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

pub struct World {
    pub zone: Zone,
    pub bot_zone: Option<Zone>,
    pub sheets: Vec<Sheet>,
    /// The raids, oldest first.
    pub raids: Vec<Raid>,
    /// What each of Gargul's rows was about, by checksum.
    pub records: BTreeMap<String, Record>,
}

impl World {
    pub fn bonuses(&self) -> Bonuses {
        self.bonuses_before(self.raids.len())
    }

    pub fn bonuses_before(&self, raid: usize) -> Bonuses {
        let mut bonuses = Bonuses::new();
        let mut won_on_sheet = BTreeSet::new();
        for raid in self.raids[..raid].iter().filter(|raid| raid.ours) {
            let Some(sheet) = raid.sheet.map(|sheet| &self.sheets[sheet]) else { continue };
            for (owner, item) in raid.drops.iter().filter_map(|drop| Some((drop.owner?, drop.item))) {
                bonuses.remove(&(bare(owner), item));
                won_on_sheet.insert((&sheet.id, owner, item));
            }
            for entry in sheet.entries.iter().filter(|_| raid.earns()) {
                for item in raid.planned.items.into_iter().filter(|item| entry.items.contains(item)) {
                    if !won_on_sheet.contains(&(&sheet.id, entry.player, item)) {
                        *bonuses.entry((bare(entry.player), item)).or_default() += 10;
                    }
                }
            }
        }
        bonuses
    }

    /// The date that a raid's start has in the bot's calendar, whose days turn at 06:00.
    pub fn bot_date(&self, raid: usize) -> NaiveDate {
        let hours = self.bot_zone.map_or(0, |(_, hours)| hours);
        self.raids[raid].start.plus((hours - 6) * HOUR).utc().date_naive()
    }
}
