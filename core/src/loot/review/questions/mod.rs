//! Doubts as officers meet them: each names both readings, and has a button for each.

mod awards;
mod grouped;
mod names;
mod nights;
mod sheets;

use super::doubts::{About, Doubt, Reach};
use crate::{
    game::{Hash, TeamId},
    journal::{Fact, Ruling},
    loot::{Asker, Book, View},
    report::{Line, Offer, Section},
    request::Change,
    text::some_listed,
};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Enough names to recognise a group by.
const NAMES_SHOWN: usize = 8;
/// Short enough to type, and long enough that two open questions do not share one.
const ID_LENGTH: usize = 8;

pub(crate) struct Question<'a> {
    /// Several, if it sums up a kind.
    pub doubts: Vec<&'a Doubt>,
    pub heading: String,
    pub lines: Vec<Line>,
    pub answers: Vec<Answer>,
}

pub(crate) struct Answer {
    /// What the command line calls it.
    pub word: String,
    pub label: String,
    /// The commands that say it, each for a team. If there is just one, the button runs it.
    pub changes: Vec<(TeamId, Change)>,
    /// What it stores where no command does.
    pub facts: Vec<Fact>,
}

/// A question's text and answers.
type Wording = (String, Vec<Line>, Vec<Answer>);

pub(crate) fn some_names(names: impl IntoIterator<Item = String>) -> String {
    some_listed(BTreeSet::from_iter(names).into_iter(), NAMES_SHOWN)
}

/// A question's id changes with its doubts, so that an old button never answers more than it showed.
pub(crate) fn id_of(doubts: &[&Doubt]) -> String {
    let names: Vec<_> = doubts.iter().map(|doubt| (doubt.team, &doubt.about)).collect();
    Hash::of(&json!(names).to_string()).to_string().chars().take(ID_LENGTH).collect()
}

impl Question<'_> {
    pub fn is_notice(&self) -> bool {
        self.doubts.iter().all(|doubt| doubt.reach == Reach::Notice)
    }

    pub fn section(self, book: &Book, asker: &Asker) -> Section {
        let (id, first) = (id_of(&self.doubts), book.first_view(asker));
        let offer = |answer: Answer| match &answer.changes[..] {
            [(team, change)] if self.doubts.len() == 1 => {
                book.view_of(*team, asker).offer_change(answer.label, change.clone())
            }
            _ => {
                let change = Change::Answer { question: id.clone(), answer: answer.word };
                Offer { team: None, ..first.offer_change(answer.label, change) }
            }
        };
        let mut offers: Vec<Offer> = self.answers.into_iter().map(offer).collect();
        offers.extend((self.doubts.len() > 1).then(|| grouped::one_by_one(first)));
        Section { heading: self.heading, lines: self.lines, offers, to_copy: None }
    }

    pub fn row(&self) -> Value {
        let doubts = || self.doubts.iter();
        let answer = |answer: &Answer| json!({ "answer": answer.word, "label": answer.label });
        let mut players = Vec::new();
        for (player, _) in doubts().flat_map(|doubt| &doubt.lines) {
            players.extend((!players.contains(&player)).then_some(player));
        }
        json!({
            "id": id_of(&self.doubts), "kind": doubts().next().map(|doubt| doubt.about.kind()), "question": self.heading,
            "nights": doubts().flat_map(|doubt| &doubt.nights).collect::<Vec<_>>(), "players": players,
            "awards": doubts().flat_map(|doubt| &doubt.awards).collect::<Vec<_>>(),
            "sheet": doubts().find_map(|doubt| doubt.about.sheet()).filter(|_| self.doubts.len() == 1),
            "answers": self.answers.iter().map(answer).collect::<Vec<_>>(),
        })
    }
}

impl Book {
    pub(crate) fn view_of<'a>(&'a self, team: TeamId, asker: &'a Asker) -> View<'a> {
        self.views(asker).find(|view| view.ledger.team == team).unwrap_or_else(|| self.first_view(asker))
    }

    pub(crate) fn open_doubts(&self, asker: &Asker) -> impl Iterator<Item = &Doubt> + use<'_> {
        let now = asker.now;
        self.doubts.iter().filter(move |doubt| doubt.is_open(now))
    }

    /// The doubts that each question is about, the weightiest first. Older ones of a kind are summed up in one.
    pub(crate) fn agenda(&self, asker: &Asker) -> Vec<Vec<&Doubt>> {
        grouped::agenda(self, self.open_doubts(asker).collect())
    }

    /// `None` only if a doubt names something that the book lacks, which would be our fault.
    pub(crate) fn question<'a>(&self, doubts: Vec<&'a Doubt>, asker: &Asker) -> Option<Question<'a>> {
        let view = self.view_of(doubts.first()?.team, asker);
        let (heading, lines, answers) = match doubts[..] {
            [only] => view.word(only)?,
            _ => view.sum_up(&doubts, doubts.iter().filter_map(|doubt| view.word(doubt)).collect()),
        };
        Some(Question { doubts, heading, lines, answers })
    }
}

impl View<'_> {
    fn word(self, doubt: &Doubt) -> Option<Wording> {
        let (heading, lines, answers) = match &doubt.about {
            About::WhoseSheet(id) => return self.whose_sheet(id, doubt),
            About::WhoseLoot(..) => return self.whose_loot(doubt),
            About::TakenBack(night) => return Some(self.really_taken_back(*night, doubt)),
            About::Clock(award) => return self.when_awarded(award),
            About::OneNight(night, other) => self.one_night_or_two(*night, *other, doubt),
            About::SheetNight(id) => self.which_night(id)?,
            About::NotRun(night) => self.did_it_run(*night),
            About::SheetVersion(night, id) => self.right_version(*night, id, doubt)?,
            About::NewerSheet(night, id) => self.use_newer_version(*night, id, doubt)?,
            About::Winner(award) => self.who_won(award)?,
            About::Twice(_) => self.one_drop_or_two(doubt)?,
            About::LinkedItem(_) => self.which_reserve(doubt)?,
            About::Roll(_) => self.should_it_stand(doubt)?,
            About::Name(name) => self.who_is(name)?,
            About::NoSheet(night) => self.where_is_the_sheet(*night),
            About::NoLoot(night) => self.where_is_the_loot(*night),
            About::LeftOpen(night) => self.close_or_leave(*night),
            About::Turnover(id) => self.new_phase(id)?,
        };
        Some((self.titled(heading), lines, answers))
    }

    fn command(self, word: impl ToString, label: String, change: Change) -> Answer {
        Answer { word: word.to_string(), label, changes: vec![(self.ledger.team, change)], facts: Vec::new() }
    }

    fn ruling(self, word: impl ToString, label: String, rulings: impl IntoIterator<Item = Ruling>) -> Answer {
        let facts = rulings.into_iter().map(|ruling| Fact::Ruling { team: self.ledger.team, ruling }).collect();
        Answer { word: word.to_string(), label, changes: Vec::new(), facts }
    }

    /// A yes for each team, and a no.
    fn ours_or_not(self, yes: &str, no: &str, answer: impl Fn(bool) -> Change) -> Vec<Answer> {
        let ours = |view: View| {
            let word = view.team_name().map_or("ours".to_owned(), |_| format!("ours-{}", view.ledger.team));
            view.command(word, view.titled(yes), answer(true))
        };
        self.book.views(self.asker).map(ours).chain([self.command("not-ours", no.to_owned(), answer(false))]).collect()
    }
}
