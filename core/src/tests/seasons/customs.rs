//! A guild's own ways: the rules that it lays down, who sits out or stays away, and who brings an alt.

use super::{
    chores::Chore,
    mess::{Custom, Mess},
    script::{MINUTE, RAID_LENGTH, Script},
    timeline::Act,
    world::*,
};
use crate::{
    game::{DAY, HOUR, ItemId, Moment, Night},
    records::{Absence, Attendance, Preset, Rule, SlotLocks, Standing},
};
use chrono::{Datelike, Days, NaiveDate};

impl Script {
    /// Draws the season's rules, given when the team's raids start.
    pub fn lay_down_rules(&mut self, starts: &[Moment]) {
        // Where the bot's date for a raid may be a day out, a rule needs a free day before its first raid.
        let is_exact = self.world.bot_zone == Some(self.world.zone)
            && [Mess::PastMidnight, Mess::PastSix].iter().all(|mess| !self.dice.occurred.contains(mess));
        let pairs = starts.windows(2).filter(|pair| is_exact || pair[1] > pair[0].plus(DAY));
        let later = Vec::from_iter(pairs.map(|pair| pair[1]));
        let eve_of_the_first = self.world.bot_date_at(starts[0]) - Days::new(1);

        let mut all = Vec::new();
        for (custom, [decree, change]) in self.decrees(eve_of_the_first) {
            if self.dice.follows(custom, 100) {
                let from = if self.dice.follows(Custom::MidSeason, 60) { self.dice.pick(&later) } else { starts[0] };
                all.push((from, decree));
                if self.dice.follows(Custom::ChangedAgain, 40) {
                    all.push((self.dice.pick(&later), change));
                }
            }
        }
        if is_exact && self.instances[0] == ZUL_AMAN && self.dice.follows(Custom::KnownReset, 100) {
            let began = Some(Night(eve_of_the_first).plus(self.dice.between(-1..=1)));
            all.push((starts[0], Decree::Rule(Rule::ShortLockout { days: 3, began })));
        }
        let mut told = Vec::new();
        for (from, decree) in all {
            let is_late = self.dice.sometimes(Mess::LateRule, 50);
            told.push((if is_late { self.days_after(from, 10) } else { from.plus(-8 * HOUR) }, from, decree));
        }
        told.sort_by_key(|(at, ..)| *at);
        for (at, from, decree) in told {
            self.world.decrees.push((from, decree));
            let from = self.world.bot_date_at(from) - Days::new((!is_exact).into());
            self.act(at, Act::Tell(Chore::Decree { decree, from }));
        }
    }

    /// For each rule, a setting and what the team may change it to.
    fn decrees(&mut self, reset_day: NaiveDate) -> Vec<(Custom, [Decree; 2])> {
        let dice = &mut self.dice;
        let mut absence =
            || Some(Absence { nights: dice.pick(&[1, 2, 2, 3]), lose: dice.pick(&[None, Some(5), Some(15)]) });
        let (absence, other_absence) = (absence(), absence().filter(|_| dice.chance(50)));
        let slots = dice.several(&[SlotLocks::Reserves, SlotLocks::Off], 2);
        let presets = dice.several(&[Preset::Standard, Preset::Capped, Preset::Strict], 2);
        let mut rules = vec![
            (Custom::Increment, [dice.pick(&[5, 15]), 10].map(Rule::Increment)),
            (Custom::Cap, [Some(dice.pick(&[15, 20, 25])), dice.pick(&[None, Some(10)])].map(Rule::Cap)),
            (Custom::OncePerLockout, [Some(reset_day.weekday()), None].map(Rule::OncePerLockout)),
            (Custom::OnlyIfDropped, [true, false].map(Rule::OnlyIfDropped)),
            (Custom::Forfeit, [true, false].map(Rule::Forfeit)),
            (Custom::Absence, [absence, other_absence].map(Rule::Absence)),
            (Custom::EarningLimit, [Some(1), dice.pick(&[None, Some(2)])].map(Rule::EarningLimit)),
            (Custom::Person, [true, false].map(Rule::Person)),
            (Custom::Slots, [slots[0], dice.pick(&[SlotLocks::All, slots[1]])].map(Rule::Slots)),
        ];
        for instance in self.instances {
            let item = ItemId(dice.pick(&instance.items[..WANTED]));
            rules.push((Custom::Exclude, [true, false].map(|on| Rule::Exclude { item, on })));
        }
        let mut all = Vec::from_iter(rules.into_iter().map(|(custom, rules)| (custom, rules.map(Decree::Rule))));
        let (outsider, standing) = (dice.pick(&["Pell", "Orrin"]), dice.pick(&[Standing::Ineligible, Standing::Pug]));
        all.push((Custom::Standing, [standing, Standing::Eligible].map(|to| Decree::Standing(outsider, to))));
        // A preset overrules the rules that come before it on the same day.
        let place = dice.pick(&[0, 0, all.len()]);
        all.insert(place, (Custom::Preset, [presets[0], presets[1]].map(Decree::Preset)));
        all
    }

    /// The characters that a person puts on the sheet of a raid. The officer links an alt when it first turns up.
    pub fn characters_brought(&mut self, person: Player, start: Moment) -> Vec<Player> {
        let alt = alt_of(person).filter(|_| self.world.has_raided(person) && self.dice.follows(Custom::Alt, 50));
        let Some(alt) = alt else { return vec![person] };
        if self.alts.insert(alt) {
            let at =
                if self.dice.sometimes(Mess::LateAlt, 60) { self.days_after(start, 10) } else { start.plus(-HOUR) };
            self.act(at, Act::Tell(Chore::Link(alt)));
        }
        if self.dice.follows(Custom::BothCharacters, 40) { vec![person, alt] } else { vec![alt] }
    }

    /// Decides who sits out, stays away, comes late or comes without reserves, and when the officer says so.
    pub fn take_the_roll(&mut self, raid: usize) {
        let start = self.world.raids[raid].start;
        let mut lists: Vec<(Attendance, Vec<Player>)> = Attendance::ALL.map(|said| (said, Vec::new())).into();
        for person in RAIDERS[REGULARS..].iter().map(|raider| raider.name) {
            let Some((said, characters)) = self.word_on(raid, person) else { continue };
            self.world.raids[raid].words.extend(characters.iter().map(|one| (*one, said)));
            if self.dice.sometimes(Mess::WrongWord, 30) {
                let wrong = self.dice.pick(&Vec::from_iter(Attendance::ALL.into_iter().filter(|other| *other != said)));
                let lists = vec![(wrong, characters.clone())];
                self.act(start.plus(RAID_LENGTH + 35 * MINUTE), Act::Tell(Chore::Words { raid, lists }));
            }
            lists.iter_mut().filter(|(of, _)| *of == said).for_each(|(_, list)| list.extend(&characters));
        }
        lists.retain(|(_, list)| !list.is_empty());
        let Raid { words, walk_ins, .. } = &self.world.raids[raid];
        self.diary.push((start, format!("  The roll: {words:?}, and without reserves {walk_ins:?}")));
        // A typed close can hold every list, whereas a menu holds one.
        let at_once = if self.dice.chance(50) { Attendance::ALL.len() } else { 1 };
        for lists in lists.chunks(at_once) {
            let at = self.after_the_raid(start, Mess::LateWord);
            self.act(at, Act::Tell(Chore::Words { raid, lists: lists.to_vec() }));
        }
    }

    /// What the officer has to say of a person, and the characters that they name for it.
    fn word_on(&mut self, raid: usize, person: Player) -> Option<(Attendance, Vec<Player>)> {
        let (world, dice) = (&self.world, &mut self.dice);
        let entries = world.sheets[world.raids[raid].sheet?].entries.iter();
        let entries = Vec::from_iter(entries.filter(|entry| person_of(entry.player) == person));
        if entries.iter().any(|entry| entry.repaired.is_some()) {
            return None;
        }
        if !entries.is_empty() {
            let said = if dice.follows(Custom::ListedAbsentee, 15) {
                Attendance::Absent
            } else if dice.follows(Custom::ListedBench, 15) {
                Attendance::Bench
            } else if dice.follows(Custom::Latecomer, 10) {
                Attendance::Late
            } else {
                dice.sometimes(Mess::WrongWord, 5).then_some(Attendance::Present)?
            };
            return Some((said, entries.iter().map(|entry| entry.player).collect()));
        }
        if !world.has_raided(person) {
            return None;
        }
        // Whether a night in another raid than planned is ever closed with its sheet is up to the officer.
        let is_theirs = |other: &&Raid| {
            other.ours
                && other.ran.is_some()
                && other.planned == world.raids[raid].planned
                && world.is_listed(other, person)
        };
        let has_clear_reserves = world.raids[..raid].iter().rfind(is_theirs).is_none_or(Raid::earns);
        let alt = alt_of(person).filter(|alt| world.has_raided(alt) && dice.chance(50));
        if has_clear_reserves && dice.follows(Custom::UnlistedBench, 50) {
            Some((Attendance::Bench, vec![alt.unwrap_or(person)]))
        } else if dice.follows(Custom::WalkIn, 40) {
            self.world.raids[raid].walk_ins.push(person);
            dice.chance(30).then(|| (Attendance::Present, vec![person]))
        } else {
            dice.follows(Custom::Truant, 20).then(|| (Attendance::Absent, vec![person]))
        }
    }

    /// When the officer tells the bot something about a raid: that night or, with this mess, on a later day.
    pub fn after_the_raid(&mut self, start: Moment, late: Mess) -> Moment {
        if self.dice.sometimes(late, 60) {
            self.days_after(start, 10)
        } else {
            start.plus(RAID_LENGTH + self.dice.between(40..=60) * MINUTE)
        }
    }
}
