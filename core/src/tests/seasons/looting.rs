//! One raid's drops: the rolls, who gets each item, and the slips that the looter makes in recording it.

use super::{
    chores::Chore,
    gargul::{ASSISTANTS, Form, LAPTOP, LOOTERS, PC_NAMES, RAIDERS_PC, awarded_to, link},
    mess::{Custom, Mess},
    script::{MINUTE, RAID_LENGTH, Script},
    timeline::{Act, character_on},
    world::*,
};
use crate::{
    game::{DAY, Moment},
    records::Resets,
};
use serde_json::{Value, json};
use std::cmp::Reverse;

#[derive(Clone, Copy)]
struct Roll {
    player: Player,
    amount: i64,
    bonus: i64,
}

/// An item on its way to somebody.
#[derive(Clone)]
struct Handout {
    at: Moment,
    /// The id that dropped, which may be a heroic one.
    item: u32,
    /// The rolls, the highest total first.
    rolls: Vec<Roll>,
    off_spec: bool,
    guid: Option<String>,
    received: bool,
}

pub struct Looting<'a> {
    script: &'a mut Script,
    raid: usize,
    /// The true bonuses as the raid began.
    bonuses: Bonuses,
    present: Vec<Player>,
    /// Our computers in the group, and the one that awards. In a pug none of ours does.
    online: Vec<usize>,
    pc: Option<usize>,
    needs: Option<Form>,
}

impl<'a> Looting<'a> {
    /// Plays a raid's drops. Returns the least that the awarders must upload for their mistakes to show, if any.
    pub fn play(script: &'a mut Script, raid: usize) -> Option<Form> {
        let Raid { start, sheet, ran, .. } = script.world.raids[raid];
        let entries = &script.world.sheets[sheet?].entries;
        let (listed, night) =
            (entries.iter().map(|entry| entry.repaired.unwrap_or(entry.player)), &script.world.raids[raid]);
        let present = listed.filter(|one| night.is_in_the_group(one)).chain(night.walk_ins.iter().copied()).collect();
        let bonuses = script.world.bonuses_in(raid);
        let online = vec![LOOTERS, ASSISTANTS, RAIDERS_PC];
        let mut this = Self { script, raid, bonuses, present, online, pc: Some(LOOTERS), needs: None };

        let count = this.script.dice.between(3..=6);
        let items = this.script.dice.several(&ran?.items, count);
        let handover = if this.script.dice.sometimes(Mess::SecondPc, 30) {
            Some((this.script.dice.between(1..=count - 1), LAPTOP))
        } else if this.script.dice.sometimes(Mess::SeveralLooters, 50) {
            Some((this.script.dice.between(0..=count - 1), ASSISTANTS))
        } else {
            None
        };
        for (place, item) in (0..).zip(items) {
            let at = Self::time_of(start, place, count).plus(this.script.dice.between(0..=300));
            if let Some((_, pc)) = handover.filter(|(from, _)| *from == place) {
                this.hand_over(pc, at.plus(-5 * MINUTE), sheet);
            }
            this.hand_out(item, at, item == ran?.items[0]);
        }
        if this.this_raid().walk_ins.iter().any(|player| this.this_raid().has_in_its_loot(player)) {
            this.need(Form::Json);
        }
        this.needs
    }

    pub fn play_pug(script: &'a mut Script, raid: usize, guildmates: [Player; 2]) {
        let Raid { start, planned, .. } = script.world.raids[raid];
        let (bonuses, online) = (Bonuses::new(), vec![LOOTERS]);
        let mut this = Self { script, raid, bonuses, present: Vec::new(), online, pc: None, needs: None };
        let count = this.script.dice.between(3..=6);
        for (place, item) in (0..).zip(this.script.dice.several(&planned.items, count)) {
            let dice = &mut this.script.dice;
            let player = if dice.chance(35) { dice.pick(&guildmates) } else { dice.pick(&STRANGERS) };
            let rolls = vec![Roll { player, amount: dice.between(1..=100), bonus: 0 }];
            let handout = this.new_drop(item, Some(player), Self::time_of(start, place, count), rolls);
            this.award(&handout, Some(player), "");
        }
    }

    fn time_of(start: Moment, place: i64, count: i64) -> Moment {
        start.plus(15 * MINUTE + place * (RAID_LENGTH - 30 * MINUTE) / (count - 1))
    }

    fn hand_over(&mut self, pc: usize, at: Moment, sheet: Option<usize>) {
        if pc == LAPTOP {
            self.online[0] = LAPTOP;
            self.script.join(LAPTOP, at, sheet);
            self.need(Form::ThatsMyBis);
        }
        self.pc = Some(pc);
    }

    fn hand_out(&mut self, item: u32, at: Moment, is_token: bool) {
        let is_reserved = !self.reservers(item).is_empty();
        let rolls = self.rolls(item);
        let winner = rolls.first().map(|roll| roll.player);
        let luckiest = rolls.iter().max_by_key(|roll| roll.amount).map(|roll| roll.player);
        let runner_up = rolls.get(1).map(|roll| roll.player);
        let mut handout = self.new_drop(item, winner, at, rolls);
        handout.off_spec = !is_reserved && winner.is_some() && self.script.dice.chance(30);
        self.last_drop().off_spec = handout.off_spec;
        let others: Vec<_> = self.present.iter().copied().filter(|player| Some(*player) != winner).collect();
        let wrong = runner_up.or(Some(self.script.dice.pick(&others)));
        let heroic = self.this_raid().planned.heroic.iter().find(|(normal, _)| *normal == item);
        let is_flagged = self.is_flagged(item, winner);
        let dice = &mut self.script.dice;

        if is_token && runner_up.is_some() && dice.sometimes(Mess::TwoCopies, 80) {
            handout.guid = Some(self.guid());
            self.award(&handout, winner, "");
            let second = self.new_drop(item, runner_up, at.plus(20), handout.rolls);
            let guid = Some(self.guid());
            self.award(&Handout { guid, ..second }, runner_up, ", a second copy");
        } else if let Some((_, heroic)) = heroic.filter(|_| is_flagged && dice.sometimes(Mess::Heroic, 50)) {
            self.award(&Handout { item: *heroic, ..handout }, winner, &format!(", the heroic {item}"));
            self.need(Form::Json);
        } else if luckiest != winner && dice.sometimes(Mess::ForgottenBonus, 70) {
            self.forget_the_bonus(&handout, luckiest);
        } else if winner.is_some() && dice.sometimes(Mess::AwardedTwice, 10) {
            self.award_twice(handout, wrong, winner);
        } else if winner.is_some() && dice.sometimes(Mess::Unaward, 10) {
            self.unaward(&handout, wrong, winner);
        } else if winner.is_some() && dice.sometimes(Mess::AssistantEdit, 10) {
            self.edit(&handout, wrong, winner, if self.pc == Some(ASSISTANTS) { self.online[0] } else { ASSISTANTS });
        } else if winner.is_some() && dice.sometimes(Mess::Edit, 12) {
            self.edit(&handout, wrong, winner, self.pc.unwrap());
        } else if !dice.occurred.contains(&Mess::AwardClock) && dice.sometimes(Mess::AwardClock, 10) {
            let stamped = at.plus(dice.pick(&[365, 3650]) * DAY);
            self.award_stamped(&handout, winner, stamped, &format!(", stamped {}", stamped.rfc3339()));
            self.need(Form::Save);
        } else if let Some((giver, receiver)) = winner.zip(wrong)
            && RAIDERS.iter().all(|raider| raider.look_alike != receiver)
            && dice.follows(Custom::Trade, 25)
        {
            self.trade(&handout, giver, receiver);
        } else {
            self.award(&handout, winner, "");
        }
    }

    /// The winner passes the item on, and the officer tells the bot.
    fn trade(&mut self, handout: &Handout, giver: Player, receiver: Player) {
        let resets = self.script.dice.pick(&[Resets::Receiver, Resets::Giver, Resets::Both, Resets::Neither]);
        let award = self.award(handout, Some(giver), &format!("; traded to {receiver}, resetting {resets:?}"));
        let drop = self.last_drop();
        (drop.owner, drop.trade, drop.off_spec) = (Some(receiver), Some((giver, resets)), false);
        let at = self.script.after_the_raid(self.this_raid().start, Mess::LateTrade);
        self.script.act(at, Act::Tell(Chore::Trade { award, receiver, resets }));
    }

    /// The item stays with the lower total, or is traded to the higher one without a word to Gargul.
    fn forget_the_bonus(&mut self, handout: &Handout, luckiest: Option<Player>) {
        // The rolls are the only trace of a trade, and they show it only if each roller is on the sheet as themselves.
        let is_plain = self.sheet_entries().iter().all(|entry| entry.repaired.is_none_or(|name| name == entry.player));
        if is_plain && self.script.dice.chance(40) {
            self.award(handout, luckiest, ", forgetting the bonus; traded to the highest total off the record");
            self.need(Form::Json);
        } else {
            self.set_owner(luckiest);
            self.award(handout, luckiest, ", forgetting the bonus; it stays there");
        }
    }

    fn award_twice(&mut self, handout: Handout, wrong: Option<Player>, winner: Option<Player>) {
        let first = Handout { guid: Some(self.guid()), received: false, ..handout };
        self.award(&first, wrong, " by mistake, and the row stays");
        let dice = &mut self.script.dice;
        let guid = first.guid.clone().filter(|_| dice.chance(50));
        let second = Handout { at: first.at.plus(dice.between(10..=90)), guid, received: true, ..first };
        self.award(&second, winner, ", the same drop");
        self.need(Form::Json);
    }

    fn unaward(&mut self, handout: &Handout, wrong: Option<Player>, winner: Option<Player>) {
        let pc = self.pc.unwrap();
        // A save that lacks every award of a night looks like another computer's, so the night's first one stays.
        let is_late = self.this_raid().pcs.contains(&pc) && self.script.dice.chance(50);
        let checksum = self.award(handout, wrong, " by mistake");
        self.script.world.records.get_mut(&checksum).unwrap().taken_back = true;
        self.need(Form::Save);
        if is_late {
            self.set_owner(None);
            self.last_drop().is_on_record = false;
            let at = self.script.days_after(self.this_raid().start, 1);
            self.note(at, &checksum, "is un-awarded, unheard by the group; nobody got the item");
            self.script.act(at, Act::Unaward { pcs: vec![pc], checksum });
            self.script.send(pc, Form::Save, self.raid, at.plus(5 * MINUTE));
        } else {
            // Gargul sends an award 12 seconds late, so a quick un-award overtakes it and the group keeps the row.
            let is_quick = self.script.dice.chance(50);
            let (at, pcs) =
                if is_quick { (handout.at.plus(8), vec![pc]) } else { (handout.at.plus(60), self.online.clone()) };
            self.note(at, &checksum, if is_quick { "is un-awarded, but the group keeps it" } else { "is un-awarded" });
            self.script.act(at, Act::Unaward { pcs, checksum });
            self.award(&Handout { at: at.plus(15), ..handout.clone() }, winner, ", the same drop");
        }
    }

    /// An edit puts a misclick right, or follows the winner's passing the item on.
    fn edit(&mut self, handout: &Handout, wrong: Option<Player>, winner: Option<Player>, pc: usize) {
        let (before, winner) = if self.script.dice.chance(70) { (wrong, winner) } else { (winner, wrong) };
        self.set_owner(winner);
        let checksum = self.award(handout, before, "");
        self.need(Form::ThatsMyBis);
        let (at, group) = if self.script.dice.chance(60) {
            let at = self.script.days_after(self.this_raid().start, 1);
            let is_export = self.script.dice.sometimes(Mess::CorrectedExport, 70);
            let form = if is_export { self.script.dice.pick(&[Form::Json, Form::ThatsMyBis]) } else { Form::Save };
            // Another computer may keep an un-awarded row, which only its awarder's name gives away.
            let may_be_stale = Some(pc) != self.pc && self.script.dice.switched_on.contains(&Mess::Unaward);
            self.script.send(
                pc,
                if may_be_stale { form.max(Form::Json) } else { form },
                self.raid,
                at.plus(5 * MINUTE),
            );
            (at, Vec::new())
        } else {
            let misses_it = self.script.dice.chance(40).then_some(RAIDERS_PC);
            let hearing = self.online.iter().copied().filter(|other| *other != pc && Some(*other) != misses_it);
            (handout.at.plus(2 * MINUTE), hearing.collect())
        };
        let heard: Vec<_> = group.iter().map(|other| PC_NAMES[*other]).collect();
        self.note(at, &checksum, &format!("is edited to {} on {}, heard by {heard:?}", winner.unwrap(), PC_NAMES[pc]));
        self.script.act(at, Act::Edit { pc, checksum, winner, group });
    }

    /// Reservers roll with their bonuses. With none, anybody may roll, and with no roll the item is disenchanted.
    fn rolls(&mut self, item: u32) -> Vec<Roll> {
        let reservers = self.reservers(item);
        let dice = &mut self.script.dice;
        let open = dice.between(0..=3);
        let rollers = if reservers.is_empty() { dice.several(&self.present, open) } else { reservers.clone() };
        let mut rolls: Vec<Roll> = Vec::new();
        for player in rollers {
            let bonus = self.bonuses.get(&(bare(player), item)).filter(|_| reservers.contains(&player));
            let bonus = bonus.copied().unwrap_or(0);
            let is_tied = |amount: &i64| {
                rolls.iter().any(|roll| roll.amount == *amount || roll.amount + roll.bonus == amount + bonus)
            };
            let amount = std::iter::repeat_with(|| dice.between(1..=100)).find(|amount| !is_tied(amount)).unwrap();
            rolls.push(Roll { player, amount, bonus });
        }
        let terms = self.script.world.terms_at(self.this_raid().start);
        if rolls.iter().max_by_key(|roll| roll.amount).is_some_and(|roll| terms.is_a_pug(roll.player)) {
            rolls.iter_mut().for_each(|roll| roll.bonus = 0);
        }
        rolls.sort_by_key(|roll| Reverse(roll.amount + roll.bonus));
        rolls
    }

    /// Those whom the looter takes for reservers, a stranger whom Gargul's repair made one included.
    fn reservers(&self, item: u32) -> Vec<Player> {
        let entries = self.sheet_entries().iter().filter(|entry| entry.items.contains(&item));
        entries.map(|entry| entry.repaired.unwrap_or(entry.player)).filter(|one| self.present.contains(one)).collect()
    }

    fn is_flagged(&self, item: u32, winner: Option<Player>) -> bool {
        let mut entries = self.sheet_entries().iter();
        entries.any(|entry| Some(entry.repaired.unwrap_or(entry.typed)) == winner && entry.items.contains(&item))
    }

    fn new_drop(&mut self, item: u32, owner: Option<Player>, at: Moment, rolls: Vec<Roll>) -> Handout {
        let rollers = rolls.iter().map(|roll| roll.player).collect();
        let drop = Drop { item, owner, off_spec: false, rollers, is_on_record: true, trade: None };
        self.script.world.raids[self.raid].drops.push(drop);
        let guid = self.script.dice.chance(70).then(|| self.guid());
        Handout { at, item, rolls, off_spec: false, guid, received: self.script.dice.chance(85) }
    }

    fn award(&mut self, handout: &Handout, to: Option<Player>, remark: &str) -> String {
        self.award_stamped(handout, to, handout.at, remark)
    }

    /// Records the raid's latest drop in Gargul, and returns the row's checksum.
    fn award_stamped(&mut self, handout: &Handout, to: Option<Player>, stamp: Moment, remark: &str) -> String {
        let (checksum, drop) = (self.script.dice.checksum(), self.this_raid().drops.len() - 1);
        let (bracket, priority) = if handout.off_spec { ("OS", 3) } else { ("MS", 2) };
        let mut rolls = handout.rolls.clone();
        rolls.sort_by_key(|roll| roll.player);
        let roll = |roll: &Roll| {
            json!({
                "player": roll.player, "class": class_of(roll.player), "amount": roll.amount,
                "classification": bracket, "priority": priority, "time": stamp.plus(-30),
            })
        };
        let sheet = self.this_raid().sheet.map(|sheet| &self.script.world.sheets[sheet]);
        let mut row = json!({
            "checksum": checksum, "itemID": handout.item, "itemLink": link(handout.item), "timestamp": stamp,
            "awardedTo": awarded_to(to), "awardedBy": awarded_to(Some(self.pc.map_or(STRANGERS[0], character_on))),
            "softresID": sheet.filter(|sheet| !sheet.loaded_as_csv).map(|sheet| &sheet.id),
            "SR": self.is_flagged(self.this_raid().drops[drop].item, to), "OS": handout.off_spec,
            "WL": false, "PL": false, "TMB": false, "isBonusLoot": false, "winnerClass": 5,
            "winningRollType": (!rolls.is_empty()).then_some(bracket), "Rolls": Value::from_iter(rolls.iter().map(roll)),
            "itemGUID": handout.guid, "received": handout.received,
        });
        row.as_object_mut().unwrap().retain(|_, value| !value.is_null());

        let totals = handout.rolls.iter().map(|roll| format!("{} {}+{}", roll.player, roll.amount, roll.bonus));
        let (totals, on) =
            (totals.collect::<Vec<_>>().join(", "), self.pc.map_or("a stranger's PC", |pc| PC_NAMES[pc]));
        let to = to.unwrap_or("the enchanter");
        self.note(handout.at, &checksum, &format!("on {on}: {} to {to} ({totals}){remark}", handout.item));
        self.script.world.records.insert(checksum.clone(), Record { raid: self.raid, drop, taken_back: false });
        let pcs = &mut self.script.world.raids[self.raid].pcs;
        pcs.extend(self.pc.filter(|pc| !pcs.contains(pc)));
        let group = self.online.iter().copied().filter(|other| Some(*other) != self.pc).collect();
        self.script.act(handout.at, Act::Award { pc: self.pc, row, group });
        checksum
    }

    fn set_owner(&mut self, owner: Option<Player>) {
        self.last_drop().owner = owner;
    }

    fn last_drop(&mut self) -> &mut Drop {
        self.script.world.raids[self.raid].drops.last_mut().unwrap()
    }

    fn guid(&mut self) -> String {
        format!("Item-5284-0-4000000{:09X}", self.script.dice.between(0..=0xF_FFFF_FFFF))
    }

    fn need(&mut self, form: Form) {
        self.needs = self.needs.max(Some(form));
    }

    fn note(&mut self, at: Moment, checksum: &str, what: &str) {
        self.script.diary.push((at, format!("  Award {checksum:.6} {what}")));
    }

    fn this_raid(&self) -> &Raid {
        &self.script.world.raids[self.raid]
    }

    fn sheet_entries(&self) -> &[Entry] {
        self.this_raid().sheet.map_or(&[], |sheet| &self.script.world.sheets[sheet].entries)
    }
}
