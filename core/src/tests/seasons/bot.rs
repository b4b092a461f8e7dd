//! The bot as a season meets it: uploads, commands, the clock and the open questions.

use super::{
    timeline::File,
    world::{Bonuses, bare},
};
use crate::{
    game::{ItemId, Moment, Night},
    journal::sheet_id,
    loot::change::Upload,
    request::{Change, Consent, Query},
    tests::guild::{Guild, all_loot, name},
};
use chrono::NaiveDate;
use serde::Deserialize;
use std::{collections::BTreeMap, sync::Arc};

/// A result whose error describes the season's failure in words.
pub type Outcome<T = ()> = Result<T, String>;

#[derive(Deserialize)]
pub struct Question {
    pub id: String,
    pub kind: String,
    pub question: String,
    pub nights: Vec<NaiveDate>,
    pub players: Vec<String>,
    pub awards: Vec<String>,
    pub sheet: Option<String>,
    pub answers: Vec<Answer>,
}

#[derive(Deserialize)]
pub struct Answer {
    pub answer: String,
}

impl Question {
    /// Whether the question is about some bonuses, and not about a whole night.
    pub fn is_narrow(&self) -> bool {
        ["taken_back", "winner", "twice", "name", "linked_item", "roll", "newer_sheet"].contains(&self.kind.as_str())
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.answers.iter().map(|answer| answer.answer.as_str())
    }
}

impl std::fmt::Display for Question {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { kind, question, nights, players, sheet, .. } = self;
        let awards: Vec<_> = self.awards.iter().map(|checksum| format!("{checksum:.6}")).collect();
        let words: Vec<_> = self.words().collect();
        write!(out, "{kind} {question:?} {nights:?} {players:?} {awards:?} {sheet:?}, offering {words:?}")
    }
}

/// An award that the bot counts.
#[derive(Deserialize)]
pub struct Counted {
    pub id: String,
    pub night: NaiveDate,
    pub player: Option<String>,
}

pub struct Bot {
    pub guild: Guild,
    pub diary: Vec<(Moment, String)>,
    /// The sheet versions that the bot has been sent under each id, made-up ids included, and when each first came.
    pub versions: BTreeMap<String, BTreeMap<usize, Moment>>,
}

impl Bot {
    pub fn questions(&self) -> Vec<Question> {
        self.rows(Query::ReviewAll)
    }

    pub fn answer(&mut self, question: &Question, word: &str) -> Outcome {
        if question.words().all(|offered| offered != word) {
            return Err(format!("The true answer, {word}, is not offered: {question}"));
        }
        self.note(format!("The officer answers {word}"));
        let change = Change::Answer { question: question.id.clone(), answer: word.to_owned() };
        self.guild.try_change(change).map(drop).map_err(|refusal| format!("The answer was refused: {refusal:?}"))
    }

    pub fn change(&mut self, change: Change) -> Outcome {
        self.note(format!("The officer runs {change:?}"));
        self.guild.try_change(change).map(drop).map_err(|refusal| format!("The command was refused: {refusal:?}"))
    }

    /// Tries a command that may come too early, and notes it only if it is taken.
    pub fn takes(&mut self, change: Change) -> bool {
        let is_taken = self.change(change).is_ok();
        self.diary.pop_if(|_| !is_taken);
        is_taken
    }

    pub fn upload(&mut self, file: &File, night: Option<NaiveDate>, remark: &str) -> Outcome {
        let night = night.map(|night| night.to_string());
        self.note(format!(
            "Upload of {}{remark}{}",
            file.name,
            night.as_ref().map_or(String::new(), |night| format!(" for {night}"))
        ));
        let contents =
            crate::read::read(file.text.as_bytes()).map_err(|error| format!("The file was not read: {error:?}"))?;
        for loot_file in &contents.loot_files {
            if !loot_file.skipped_rows.is_empty() {
                return Err(format!("The file has odd rows: {:?}", loot_file.skipped_rows));
            }
            if let Some((sheet, version)) = loot_file.sheet.clone().zip(file.sheet) {
                let versions = self.versions.entry(sheet_id(&Arc::new(sheet)).to_string()).or_default();
                versions.entry(version).or_insert(self.guild.asker.now);
            }
        }
        let upload =
            Upload { files: vec![("file".to_owned(), contents)], night, consent: Consent::Given, is_watched: false };
        let plan = self.guild.book.upload(upload, &self.guild.asker);
        self.guild.apply(plan.map_err(|refusal| format!("The upload was refused: {refusal:?}"))?);
        Ok(())
    }

    /// Runs the schedule at its next time, or else moves the clock to `until`. Returns whether the schedule ran.
    pub fn tick_before(&mut self, until: Moment) -> Outcome<bool> {
        let Some(due) = self.guild.book.next_due(self.now()).filter(|due| *due <= until) else {
            self.guild.asker.now = until;
            return Ok(false);
        };
        let now = due.max(self.now());
        self.guild.asker.now = now;
        let plan = self.guild.book.tick(Default::default(), now).unwrap();
        if plan.change.is_some() {
            let title = self.guild.apply(plan);
            self.note(format!("The bot: {title}"));
        } else if self.guild.book.next_due(now).is_some_and(|due| due <= now) {
            return Err("The schedule stays due, and does nothing.".to_owned());
        }
        Ok(true)
    }

    pub fn wait(&mut self, seconds: i64) -> Outcome {
        let until = self.now().plus(seconds);
        while self.tick_before(until)? {}
        Ok(())
    }

    pub fn bonuses(&self) -> Bonuses {
        #[derive(Deserialize)]
        struct Row {
            player: String,
            item_id: u32,
            bonus: i64,
        }
        let mut bonuses = Bonuses::new();
        for row in self.rows::<Row>(Query::Bonuses { all: true }) {
            *bonuses.entry((bare(&row.player), row.item_id)).or_default() += row.bonus;
        }
        bonuses
    }

    /// Whether a digest would mark this bonus as one that may change.
    pub fn marks(&self, player: &str, item: u32) -> bool {
        let ledger = &self.guild.book.ledgers[0];
        ledger.is_unsettled(&ledger.names.player(&name(player)), ItemId(item), ledger.tonight(self.now()))
    }

    /// Whether closing this night would take no sheet but this one.
    pub fn would_take_only(&self, sheet: Option<usize>, night: Night) -> bool {
        let is_it = |id: String| self.versions.get(&id).zip(sheet).is_some_and(|(sent, own)| sent.contains_key(&own));
        self.guild.book.ledgers[0].pending_for(night).iter().all(|taken| is_it(taken.placed.id.to_string()))
    }

    pub fn loot(&self) -> Vec<Counted> {
        self.rows(all_loot())
    }

    pub fn now(&self) -> Moment {
        self.guild.asker.now
    }

    pub fn note(&mut self, line: String) {
        self.diary.push((self.now(), line));
    }

    pub fn rows<T: serde::de::DeserializeOwned>(&self, query: Query) -> Vec<T> {
        self.guild.rows(query).into_iter().map(|row| serde_json::from_value(row).unwrap()).collect()
    }
}
