//! An officer who knows what really happened, and who does about each question what the truth calls for.

use super::{
    bot::{Bot, Counted, Outcome, Question},
    gargul::Gargul,
    timeline::File,
    world::{Drop, Record, World, bare, raider_spelt},
};
use crate::request::Change;
use chrono::NaiveDate;
use std::collections::BTreeSet;

/// The bot's nights beside the true raids. Their dates can differ, so the two are matched through their awards.
pub struct Matching<'a> {
    world: &'a World,
    loot: Vec<Counted>,
}

impl<'a> Matching<'a> {
    pub fn new(world: &'a World, bot: &Bot) -> Self {
        Self { world, loot: bot.loot() }
    }

    /// The bot's nights that hold some of a raid's awards.
    pub fn nights_of(&self, raid: usize) -> BTreeSet<NaiveDate> {
        let own = self.loot.iter().filter(|award| self.world.records[&award.id].raid == raid);
        own.map(|award| award.night).collect()
    }

    pub fn counts(&self, award: &str) -> bool {
        self.loot.iter().any(|counted| counted.id == award)
    }

    /// The raids with awards on a night, or else the nearest raid within a day that used this sheet, if one is given.
    fn raids_on(&self, night: NaiveDate, versions: Option<&[usize]>) -> BTreeSet<usize> {
        let awards = self.loot.iter().filter(|award| award.night == night);
        let raids: BTreeSet<_> = awards.map(|award| self.world.records[&award.id].raid).collect();
        if raids.is_empty() { self.nearest(night, versions).into_iter().collect() } else { raids }
    }

    fn nearest(&self, night: NaiveDate, versions: Option<&[usize]>) -> Option<usize> {
        let days = |raid: &usize| (self.world.bot_date(*raid) - night).num_days().abs();
        let raids = versions.map_or_else(|| (0..self.world.raids.len()).collect(), |versions| self.raids_of(versions));
        raids.into_iter().filter(|raid| days(raid) <= 1).min_by_key(days)
    }

    fn raids_of(&self, versions: &[usize]) -> Vec<usize> {
        let uses = |raid: &usize| self.world.raids[*raid].sheet.is_some_and(|sheet| versions.contains(&sheet));
        (0..self.world.raids.len()).filter(uses).collect()
    }

    /// Every version on the site of the sheet that the bot knows by this id.
    fn versions(&self, bot: &Bot, id: &str) -> Vec<usize> {
        let sent = bot.versions.get(id).and_then(|versions| versions.keys().next());
        let id = sent.map_or(id, |sheet| &self.world.sheets[*sheet].id);
        (0..self.world.sheets.len()).filter(|sheet| self.world.sheets[*sheet].id == id).collect()
    }

    /// The raids that a question names by its nights or awards, or else the raids of the sheet that it names.
    pub fn raids_named(&self, bot: &Bot, question: &Question) -> BTreeSet<usize> {
        let versions = question.sheet.as_ref().map(|id| self.versions(bot, id));
        let mut raids: BTreeSet<_> = question.awards.iter().map(|id| self.world.records[id].raid).collect();
        for night in &question.nights {
            raids.extend(self.raids_on(*night, versions.as_deref()));
            raids.extend(versions.as_deref().and_then(|versions| self.nearest(*night, Some(versions))));
        }
        if question.nights.is_empty() {
            raids.extend(self.raids_of(&versions.unwrap_or_default()));
        }
        raids
    }
}

enum Deed {
    Say(String),
    Run(Change),
    /// Uploads these raids' true sheets, each for its night.
    SendSheets(Vec<(usize, NaiveDate)>),
    /// Uploads Gargul.lua from each computer that awarded in this raid.
    SendLoot(usize),
}

fn say(word: impl ToString) -> Deed {
    Deed::Say(word.to_string())
}

fn either(is_so: bool, yes: &str, no: &str) -> Deed {
    say(if is_so { yes } else { no })
}

pub struct Officer<'a> {
    world: &'a World,
    pcs: &'a [Gargul],
    /// The raids whose files have been fetched already.
    sent_sheets: BTreeSet<usize>,
    sent_loot: BTreeSet<usize>,
}

impl<'a> Officer<'a> {
    pub fn new(world: &'a World, pcs: &'a [Gargul]) -> Self {
        Self { world, pcs, sent_sheets: BTreeSet::new(), sent_loot: BTreeSet::new() }
    }

    pub fn settle(&mut self, bot: &mut Bot, question: &Question) -> Outcome {
        bot.note(format!("QUESTION {question}"));
        let matching = Matching::new(self.world, bot);
        let deed = self.about_awards(&matching, question).or_else(|| self.about_a_night(&matching, bot, question));
        match deed.ok_or_else(|| format!("No answer is true: {question}"))? {
            Deed::Say(word) => bot.answer(question, &word),
            Deed::Run(change) => bot.change(change),
            Deed::SendSheets(raids) => raids.into_iter().try_for_each(|(raid, night)| {
                self.sent_sheets.insert(raid);
                let sheet = self.world.raids[raid].sheet.unwrap();
                bot.upload(&File::of_sheet(self.world, sheet, self.world.sheets[sheet].loaded_as_csv), Some(night), "")
            }),
            Deed::SendLoot(raid) => {
                self.sent_loot.insert(raid);
                let mut pcs = self.world.raids[raid].pcs.iter();
                pcs.try_for_each(|pc| bot.upload(&File::of_save(self.world, self.pcs, *pc, 0), None, ""))
            }
        }
    }

    fn about_awards(&self, matching: &Matching, question: &Question) -> Option<Deed> {
        let records: Vec<Record> = question.awards.iter().map(|id| self.world.records[id]).collect();
        let drop: Option<&Drop> = records.first().map(|record| &self.world.raids[record.raid].drops[record.drop]);
        Some(match question.kind.as_str() {
            "whose_loot" => {
                either(agreed(records.iter().map(|record| self.world.raids[record.raid].ours))?, "ours", "not-ours")
            }
            "taken_back" => either(agreed(records.iter().map(|record| record.taken_back))?, "taken-back", "keep"),
            "twice" => either(
                agreed(records.iter().map(|record| (record.raid, record.drop))).is_some(),
                "one-drop",
                "two-drops",
            ),
            "winner" => say(drop?.owner.map_or("disenchanted".to_owned(), bare)),
            "linked_item" => {
                let item = drop?.item.to_string();
                either(question.words().any(|word| word == item), &item, "none")
            }
            "clock" => {
                let raid = records.first()?.raid;
                let nights = matching.nights_of(raid).into_iter().chain([self.world.bot_date(raid)]);
                say(nights.map(|night| night.to_string()).find(|night| question.words().any(|word| word == night))?)
            }
            "one_night" => {
                let others = matching.raids_on(*question.nights.get(1)?, None);
                either(agreed(records.iter().map(|record| others.contains(&record.raid)))?, "one-night", "two-nights")
            }
            "roll" => {
                let award = question.awards.first()?;
                let holder = matching.loot.iter().find(|counted| counted.id == *award)?.player.as_deref().map(bare);
                match drop?.owner.filter(|owner| Some(bare(owner)) != holder) {
                    None => say("stands"),
                    Some(owner) if question.players.iter().any(|player| bare(player) == bare(owner)) => say("reassign"),
                    Some(owner) => Deed::Run(Change::Reassign(crate::request::Reassignment {
                        award: award.clone(),
                        player: Some(owner.into()),
                        ..Default::default()
                    })),
                }
            }
            "name" => {
                let meant = raider_spelt(question.players.first()?).map(|raider| raider.name);
                let is_meant = |word: &&str| raider_spelt(word).is_some_and(|raider| Some(raider.name) == meant);
                match question.words().find(is_meant) {
                    // The bot goes by the spelling that it has seen most, which may be the typo.
                    Some(typo) if Some(bare(typo)) != meant.map(bare) => {
                        Deed::Run(Change::Identify { name: typo.to_owned(), means: meant.map(Into::into) })
                    }
                    word => say(word.unwrap_or("someone-else")),
                }
            }
            _ => return None,
        })
    }

    fn about_a_night(&self, matching: &Matching, bot: &Bot, question: &Question) -> Option<Deed> {
        let versions = question.sheet.as_ref().map(|id| matching.versions(bot, id));
        match question.kind.as_str() {
            "whose_sheet" => {
                let raid = *matching.raids_of(&versions?).first()?;
                return Some(either(self.world.raids[raid].ours, "ours", "not-ours"));
            }
            "sheet_night" => return self.date_sheet(matching, question, &versions?),
            _ => {}
        }
        let night = *question.nights.first()?;
        let raids = matching.raids_on(night, versions.as_deref());
        // Two raids on one of the bot's nights come of exports without times, which the saves put right.
        let is_muddled = |raid: &usize| raids.len() > 1 || matching.nights_of(*raid) != [night].into();
        let unsent = raids.iter().copied().filter(is_muddled).find(|raid| self.can_send_loot(*raid));
        if let Some(raid) = unsent {
            return Some(Deed::SendLoot(raid));
        }
        let index = agreed(raids.iter().copied());
        let raid = index.map(|raid| &self.world.raids[raid]);
        let ran_then = index.is_some_and(|raid| matching.nights_of(raid).contains(&night));
        let is_its_sheet =
            versions.as_ref().is_none_or(|all| raid.and_then(|raid| raid.sheet).is_some_and(|own| all.contains(&own)));
        let earns = ran_then && is_its_sheet && raid.is_some_and(|raid| raid.earns());
        let send_sheet = || Some(Deed::SendSheets(vec![(index?, night)]));
        let own_id = raid.and_then(|raid| raid.sheet).map(|sheet| &self.world.sheets[sheet].id);
        let sent = question.sheet.as_ref().or(own_id).and_then(|id| bot.versions.get(id));
        match question.kind.as_str() {
            "no_loot" | "not_run" => Some(either(earns, "ran", "did-not-run")),
            "left_open" => Some(either(ran_then && raid?.ours, "close", "leave")),
            "no_sheet" if !raid?.ours => Some(say("not-ours")),
            "no_sheet" if !raid?.earns() => Some(say("no-sheet")),
            "no_sheet" => {
                let is_only_that = |id: &str| {
                    bot.versions.get(id).is_some_and(|sent| sent.keys().copied().eq(raid.and_then(|raid| raid.sheet)))
                };
                let offered = question.words().find(|word| word.strip_prefix("use-").is_some_and(is_only_that));
                offered.map(say).or_else(send_sheet)
            }
            "sheet_version" => {
                let own = raid?.sheet?;
                if sent?.keys().eq([&own]) || self.sent_sheets.contains(&index?) {
                    Some(say("right"))
                } else if !sent?.contains_key(&own) && own % 2 == 0 {
                    // Either way of correcting the version should work, so the officer takes each by turns.
                    Some(say("wrong"))
                } else {
                    send_sheet()
                }
            }
            "newer_sheet" => {
                let own = raid?.sheet?;
                if self.sent_sheets.contains(&index?)
                    || sent?.get(&own).is_some_and(|came| *came <= raid.unwrap().start)
                {
                    Some(say("keep"))
                } else if sent?.keys().next_back() == Some(&own) {
                    Some(say("use"))
                } else {
                    send_sheet()
                }
            }
            _ => None,
        }
    }

    fn date_sheet(&self, matching: &Matching, question: &Question, versions: &[usize]) -> Option<Deed> {
        let raids: Vec<_> =
            matching.raids_of(versions).into_iter().filter(|raid| self.world.raids[*raid].earns()).collect();
        if let Some(raid) =
            raids.iter().find(|raid| matching.nights_of(**raid).len() != 1 && self.can_send_loot(**raid))
        {
            return Some(Deed::SendLoot(*raid));
        }
        let night = |raid: usize| matching.nights_of(raid).first().copied().unwrap_or(self.world.bot_date(raid));
        let unsent: Vec<_> =
            raids.iter().filter(|raid| !self.sent_sheets.contains(raid)).map(|raid| (*raid, night(*raid))).collect();
        Some(match raids[..] {
            [raid] if versions.len() == 1 => {
                let night = night(raid).to_string();
                if question.words().any(|word| word == night) {
                    say(night)
                } else {
                    Deed::Run(Change::DateSheet { sheet: question.sheet.clone()?, night })
                }
            }
            _ if unsent.is_empty() => say("unused"),
            _ => Deed::SendSheets(unsent),
        })
    }

    fn can_send_loot(&self, raid: usize) -> bool {
        !self.world.raids[raid].pcs.is_empty() && !self.sent_loot.contains(&raid)
    }
}

/// The value that all of `values` share, if they agree.
fn agreed<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|value| value == *first))
}
