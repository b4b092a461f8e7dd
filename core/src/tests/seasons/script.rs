//! Makes up a season: its calendar, its sheets, and who uploads what and when.

use super::{
    gargul::{ASSISTANTS, Form, LOOTERS, RAIDERS_PC},
    looting::Looting,
    mess::{Custom, Dice, Mess},
    timeline::Act,
    world::*,
};
use crate::game::{DAY, HOUR, Moment, WEEK};
use std::collections::{BTreeMap, BTreeSet};

pub const MINUTE: i64 = 60;
pub const RAID_LENGTH: i64 = 3 * HOUR;
/// 00:00 UTC on Thursday 12 November 2026.
const FIRST_THURSDAY: Moment = Moment(1_794_441_600);

pub struct Script {
    pub dice: Dice,
    pub world: World,
    pub acts: Vec<(Moment, Act)>,
    pub diary: Vec<(Moment, String)>,
    pub instances: [&'static Instance; 2],
    /// Each raider's two reserves in each raid, which mostly stay from week to week.
    wishes: BTreeMap<(Player, &'static str), [u32; 2]>,
    /// The players whom the bot has been shown under their right names.
    introduced: BTreeSet<Player>,
    /// The alts that have been on a sheet.
    pub alts: BTreeSet<Player>,
    /// The players who have misspelt their name.
    misspelt: BTreeSet<Player>,
    reused_ids: BTreeMap<&'static str, String>,
}

impl Script {
    pub fn write(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let zone = dice.pick(&ZONES);
        let bot_zone = if dice.always(Mess::WrongZone) {
            Some(dice.pick(&ZONES.into_iter().filter(|other| *other != zone).collect::<Vec<_>>()))
        } else {
            dice.chance(50).then_some(zone)
        };
        let instances = if dice.switched_on.contains(&Mess::Heroic) {
            WRATH
        } else if dice.customs.contains(&Custom::OncePerLockout) && dice.follows(Custom::ThreeDayRaid, 100) {
            [ZUL_AMAN; 2]
        } else {
            BURNING_CRUSADE
        };
        let mut script = Self {
            instances,
            dice,
            world: World {
                zone,
                bot_zone,
                sheets: Vec::new(),
                raids: Vec::new(),
                records: BTreeMap::new(),
                decrees: Vec::new(),
            },
            acts: Vec::new(),
            diary: Vec::new(),
            wishes: BTreeMap::new(),
            introduced: BTreeSet::new(),
            alts: BTreeSet::new(),
            misspelt: BTreeSet::new(),
            reused_ids: BTreeMap::new(),
        };
        script.season();
        script
    }

    pub fn act(&mut self, at: Moment, act: Act) {
        self.acts.push((at, act));
    }

    /// Raids are on Thursday and on Monday or Friday, all at one hour. Pugs are on Saturday.
    fn season(&mut self) {
        let minutes = if self.dice.sometimes(Mess::PastSix, 50) {
            28 * 60 + 30
        } else if self.dice.always(Mess::PastMidnight) {
            22 * 60 + 30
        } else {
            self.dice.between(36..=41) * 30
        };
        let first = FIRST_THURSDAY.plus(self.dice.between(0..=6) * WEEK + minutes * MINUTE - self.world.zone.1 * HOUR);
        let gap = if self.dice.always(Mess::ConsecutiveDays) { DAY } else { 4 * DAY };
        if self.dice.always(Mess::PugFirst) {
            self.pug(first.plus(-5 * DAY), true);
        }
        let nights = self.dice.between(4..=8);
        self.lay_down_rules(&Vec::from_iter((0..nights).map(|night| first.plus(night / 2 * WEEK + night % 2 * gap))));
        for week in 0..(nights + 1) / 2 {
            let thursday = first.plus(week * WEEK);
            let has_second = 2 * week + 1 < nights;
            let [one, other] = self.instances;
            let shared = (has_second && self.dice.sometimes(Mess::TwoNightSheet, 50)).then(|| {
                let second = self.dice.pick(&[one, other]);
                let instances = if second == one { vec![one] } else { vec![one, other] };
                let id = self.dice.sheet_id();
                (self.sheet(id, instances, thursday), second)
            });
            self.night(thursday, one, shared.map(|(sheet, _)| sheet));
            let has_pug = self.dice.sometimes(Mess::Pug, 50);
            if has_pug && gap > 2 * DAY {
                self.pug(thursday.plus(2 * DAY), false);
            }
            if has_second {
                self.night(
                    thursday.plus(gap),
                    shared.map_or(other, |(_, second)| second),
                    shared.map(|(sheet, _)| sheet),
                );
            }
            if has_pug && gap < 2 * DAY {
                self.pug(thursday.plus(2 * DAY), false);
            }
        }
    }

    fn night(&mut self, start: Moment, planned: &'static Instance, shared: Option<usize>) {
        let is_alone = shared.is_none();
        let is_reused = is_alone && self.dice.always(Mess::ReusedSheet);
        let sheet = shared.unwrap_or_else(|| {
            let fresh = self.dice.sheet_id();
            let id = if is_reused { self.reused_ids.entry(planned.slug).or_insert(fresh).clone() } else { fresh };
            self.sheet(id, vec![planned], start)
        });
        let ran = if is_alone && self.dice.sometimes(Mess::Cancelled, 20) {
            None
        } else if is_alone && self.dice.sometimes(Mess::OtherRaid, 20) {
            self.instances.into_iter().find(|other| *other != planned)
        } else {
            Some(planned)
        };
        let as_csv = is_alone && !is_reused && self.dice.sometimes(Mess::Csv, 50);
        self.world.sheets[sheet].loaded_as_csv = as_csv && self.dice.chance(50);
        let is_new = self.world.raids.iter().all(|raid| raid.sheet != Some(sheet));
        let is_missing = ran.is_some() && self.dice.sometimes(Mess::MissingSheet, 30);
        if is_new && !is_missing {
            let is_late = ran.is_some() && self.dice.sometimes(Mess::LateSheet, 30);
            let at =
                if is_late { self.days_after(start, 2) } else { start.plus(-self.dice.between(20..=110) * MINUTE) };
            self.act(at, Act::Paste { sheet, as_csv });
            let entries = self.world.sheets[sheet].entries.iter();
            self.introduced.extend(entries.filter(|entry| entry.typed == entry.player).map(|entry| entry.player));
        }

        let raid = self.add_raid(Raid { ran, ..Raid::new(true, start, Some(sheet), planned) });
        if ran.is_none() {
            // The looter may have loaded the sheet before the raid was called off.
            if self.dice.chance(40) {
                self.join(LOOTERS, start.plus(-10 * MINUTE), Some(sheet));
                self.send(LOOTERS, Form::Save, raid, start.plus(20 * MINUTE));
            }
            return;
        }
        for pc in [LOOTERS, ASSISTANTS, RAIDERS_PC] {
            self.join(pc, start.plus(-10 * MINUTE), Some(sheet));
        }
        if ran == Some(planned) {
            self.take_the_roll(raid);
        }
        let needs = Looting::play(self, raid);

        // A night whose loot never comes is known only by a sheet that was pasted for it alone.
        let is_announced = is_alone && !is_missing && (!is_reused || self.world.sheets[sheet].starts_at.is_some());
        let may_go_missing = is_announced && ran == Some(planned) && needs.is_none();
        if !(may_go_missing && self.dice.sometimes(Mess::MissingUpload, 40)) {
            for pc in self.world.raids[raid].pcs.clone() {
                self.send_night(pc, raid, needs.unwrap_or(Form::ThatsMyBis), is_missing);
            }
        }
        if self.dice.sometimes(Mess::RaiderCopy, 50) {
            let at =
                if self.dice.chance(50) { start.plus(RAID_LENGTH + 4 * MINUTE) } else { self.days_after(start, 3) };
            self.send(RAIDERS_PC, Form::Save, raid, at);
        }
        if self.dice.chance(20) {
            self.act(start.plus(RAID_LENGTH + 45 * MINUTE), Act::CloseByHand { raid });
        }
    }

    /// Sends one computer's record of a night, in a form that holds at least as much as `least`.
    fn send_night(&mut self, pc: usize, raid: usize, least: Form, loses_sheet: bool) {
        let start = self.world.raids[raid].start;
        let is_export = least < Form::Save && self.dice.sometimes(Mess::Export, 50);
        let form = if is_export { self.dice.pick(&[least, Form::Json]) } else { Form::Save };
        let end = start.plus(RAID_LENGTH + self.dice.between(5..=30) * MINUTE);
        if self.dice.sometimes(Mess::LateUpload, 35) {
            let sent = self.days_after(start, 10);
            if loses_sheet || self.dice.chance(50) {
                self.send(pc, form, raid, sent);
            } else {
                self.act(end, Act::Write { pc, form, raid, sent, clock_ahead: 0 });
            }
        } else {
            let at = if loses_sheet && self.dice.chance(75) { self.days_after(start, 0) } else { end };
            self.send(pc, form, raid, at);
        }
    }

    /// Writes a file and uploads it at once. Long after a raid that takes a new login, at which Gargul drops its sheet.
    pub fn send(&mut self, pc: usize, form: Form, raid: usize, at: Moment) {
        if at > self.world.raids[raid].start.plus(RAID_LENGTH + HOUR) {
            self.act(at.plus(-MINUTE), Act::LogIn { pc });
        }
        let is_first = !self.dice.occurred.contains(&Mess::SaveClock);
        let is_wrong = form == Form::Save && is_first && self.dice.sometimes(Mess::SaveClock, 35);
        let clock_ahead = if is_wrong { self.dice.pick(&[3, 365, 3650, -365]) * DAY } else { 0 };
        self.act(at, Act::Write { pc, form, raid, sent: at, clock_ahead });
    }

    /// A time on one of the days after a raid, at an hour when no other is under way.
    pub fn days_after(&mut self, start: Moment, most: i64) -> Moment {
        start.plus(self.dice.between(0..=most) * DAY + 15 * HOUR + self.dice.between(0..=180) * MINUTE)
    }

    /// Joins a computer to a group, which sends it the group's sheet.
    pub fn join(&mut self, pc: usize, at: Moment, sheet: Option<usize>) {
        self.act(at.plus(-5 * MINUTE), Act::LogIn { pc });
        self.acts.extend(sheet.map(|sheet| (at, Act::Import { pc, sheet })));
    }

    fn sheet(&mut self, id: String, instances: Vec<&'static Instance>, start: Moment) -> usize {
        let mut entries = Vec::new();
        for (index, raider) in RAIDERS.iter().enumerate() {
            let is_truant = index % 3 == 1 && index >= REGULARS && self.dice.follows(Custom::Truant, 55);
            if index < REGULARS || (!is_truant && self.dice.chance(90)) {
                for player in self.characters_brought(raider.name, start) {
                    let items = instances.iter().flat_map(|instance| self.wishes(player, instance)).collect();
                    entries.push(Entry { player, typed: player, repaired: None, items });
                }
            }
        }
        for entry in entries.iter_mut().skip(REGULARS) {
            let Some(raider) = raider_spelt(entry.player) else { continue };
            let may_slip = self.introduced.contains(raider.name) && !self.misspelt.contains(raider.name);
            let slips_again = self.misspelt.contains(raider.name) && self.dice.sometimes(Mess::MisspeltAgain, 60);
            if slips_again || (may_slip && self.dice.sometimes(Mess::Misspelt, 6)) {
                entry.typed = raider.typo;
            } else if may_slip && self.dice.sometimes(Mess::MisspeltAndRepaired, 6) {
                (entry.typed, entry.repaired) = (raider.typo, Some(raider.name));
            } else if self.dice.sometimes(Mess::RepairSteals, 5) {
                entry.repaired = Some(raider.look_alike);
            }
            self.misspelt.extend((entry.typed != raider.name).then_some(raider.name));
        }
        self.add_sheet(id, instances, start, entries)
    }

    fn wishes(&mut self, player: Player, instance: &'static Instance) -> [u32; 2] {
        // An alt starts out wanting what its main does, so that their bonuses meet.
        let known = [player, person_of(player)].iter().find_map(|one| self.wishes.get(&(*one, instance.slug))).copied();
        let wishes = [0, 1].map(|place| {
            let ours = self.world.raids.iter().filter(|raid| raid.ours);
            let is_won =
                |item| ours.flat_map(|raid| &raid.drops).any(|drop| (drop.owner, drop.item) == (Some(player), item));
            match known.map(|wishes| wishes[place]) {
                Some(item) if self.dice.chance(if is_won(item) { 20 } else { 85 }) => item,
                _ => self.dice.pick(&instance.items[..WANTED]),
            }
        });
        self.wishes.insert((player, instance.slug), wishes);
        wishes
    }

    /// The looter and one more of ours join a stranger's raid, whose awards land in the looter's history.
    fn pug(&mut self, start: Moment, is_first: bool) {
        let [one, other] = self.instances;
        let planned = if self.instances == WRATH {
            self.dice.pick(&[one, other])
        } else {
            self.dice.pick(&[one, other, KARAZHAN])
        };
        let guildmates = [RAIDERS[LOOTERS].name, self.dice.pick(&RAIDERS.each_ref()[REGULARS..]).name];
        let sheet = (is_first || self.dice.chance(70)).then(|| {
            let entry = |player| {
                let items = vec![self.dice.pick(&planned.items[..WANTED])];
                Entry { player, typed: player, repaired: None, items }
            };
            let entries = STRANGERS.into_iter().chain(guildmates).map(entry).collect();
            let id = self.dice.sheet_id();
            self.add_sheet(id, vec![planned], start, entries)
        });
        let raid = self.add_raid(Raid::new(false, start, sheet, planned));
        self.join(LOOTERS, start.plus(-10 * MINUTE), sheet);
        Looting::play_pug(self, raid, guildmates);
        if is_first || self.dice.chance(40) {
            self.send(LOOTERS, Form::Save, raid, start.plus(RAID_LENGTH + 10 * MINUTE));
        }
    }

    fn add_sheet(
        &mut self,
        id: String,
        instances: Vec<&'static Instance>,
        start: Moment,
        entries: Vec<Entry>,
    ) -> usize {
        let (index, updated_at) = (self.world.sheets.len(), start.plus(-self.dice.between(2..=5) * HOUR));
        let starts_at = self.dice.chance(35).then_some(start);
        let line = |entry: &Entry| {
            let typed = if entry.typed == entry.player { String::new() } else { format!(" typed as {}", entry.typed) };
            let repaired = entry.repaired.map_or(String::new(), |name| format!(" repaired to {name}"));
            format!("{}{typed}{repaired} {:?}", entry.player, entry.items)
        };
        let lines = entries.iter().map(line).collect::<Vec<_>>().join(", ");
        let dated = if starts_at.is_some() { "with" } else { "without" };
        self.diary.push((updated_at, format!("Sheet #{index} is {id}, {dated} a start time: {lines}")));
        self.world.sheets.push(Sheet { id, instances, updated_at, starts_at, entries, loaded_as_csv: false });
        index
    }

    fn add_raid(&mut self, raid: Raid) -> usize {
        let index = self.world.raids.len();
        let sheet = raid.sheet.map_or("no sheet".to_owned(), |sheet| {
            format!("sheet #{sheet}{}", if self.world.sheets[sheet].loaded_as_csv { " loaded as a CSV" } else { "" })
        });
        let whose = if raid.ours { "ours" } else { "a stranger's pug" };
        let ran = raid.ran.map_or("nothing", |instance| instance.slug);
        self.diary
            .push((raid.start, format!("RAID {index}, {whose}, {sheet}: planned {}, ran {ran}", raid.planned.slug)));
        self.world.raids.push(raid);
        index
    }
}
