//! A server's append-only journal. Batches name lists of facts, and a fact counts while a batch
//! that has not been undone names it.

mod draft;
mod fact;
mod in_game;
mod ruling;

use draft::DraftFact;
pub(crate) use draft::{Draft, is_made_up, sheet_id};
pub(crate) use fact::{Close, Correction, Fact, PhaseChange, Traded};
pub(crate) use in_game::{BonusChange, InGame};
pub(crate) use ruling::{NightRuling, Ruling, SheetRuling};

use crate::{
    game::{BatchId, Hash, Moment, Name},
    records::{FileFormat, Origin, addon::EventId},
};
use borsh::{BorshDeserialize, BorshSerialize};
use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use std::{collections::hash_map::Entry::Vacant, error::Error, sync::Arc};

/// One batch in stored form. The store never looks inside the text.
///
/// The text's first line is the batch. Each other line is a fact (JSON) or a list (ids) that no earlier
/// batch holds. A line's id is its hash, so a damaged line is noticed as a missing one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub batch: BatchId,
    pub text: String,
}

/// The stored journal is inconsistent, which is never the user's fault.
#[derive(Debug, thiserror::Error)]
#[error("the journal is damaged, or was written by a later Raidbook: {0}")]
pub struct Damaged(pub(crate) String);

/// A fact's place among those that count: its batch, and its place in that. Undoing another batch does not move it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub(crate) struct Order(BatchId, u32);

/// One upload or command.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Batch {
    pub id: BatchId,
    pub at: Moment,
    /// Who made the batch, as they were called at the time.
    pub by: String,
    /// What the batch did, such as `Closed Thu 27 Aug 2026`.
    pub summary: String,
    pub parts: Vec<Part>,
}

/// The facts that came from one file, or from a command.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    pub lists: Vec<Hash>,
}

impl Part {
    fn is_from_the_addon(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.format == FileFormat::Addon)
    }
}

#[derive(Clone)]
struct List {
    facts: Arc<[(Hash, Arc<Fact>)]>,
    /// The list has nothing but awards and rolls, as nearly all have.
    is_loot: bool,
}

impl FromIterator<(Hash, Arc<Fact>)> for List {
    fn from_iter<I: IntoIterator<Item = (Hash, Arc<Fact>)>>(facts: I) -> Self {
        let facts: Arc<[_]> = facts.into_iter().collect();
        Self { is_loot: facts.iter().all(|(_, fact)| matches!(**fact, Fact::Award(_) | Fact::Rolls { .. })), facts }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Journal {
    batches: Vec<Arc<Batch>>,
    lists: HashMap<Hash, List>,
    facts: HashMap<Hash, Arc<Fact>>,
    /// Each undone batch, with the batch that undid it.
    undone: HashMap<BatchId, BatchId>,
}

impl Journal {
    pub fn load(entries: &[Entry]) -> Result<Self, Damaged> {
        let (mut journal, mut lists) = (Self::default(), Vec::new());
        for entry in entries {
            let damaged = |why: &dyn Error| Damaged(format!("batch {}: {why}", entry.batch));
            let mut lines = entry.text.lines();
            journal.batches.push(serde_json::from_str(lines.next().unwrap_or_default()).map_err(|why| damaged(&why))?);
            for line in lines {
                if line.starts_with('{') {
                    journal.facts.insert(Hash::of(line), Arc::new(Fact::from_text(line)));
                } else {
                    let facts = line.split_ascii_whitespace().map(str::parse).collect::<Result<Vec<Hash>, _>>();
                    lists.push((Hash::of(line), facts.map_err(|why| damaged(&why))?));
                }
            }
        }
        let missing = |id: Hash| Damaged(format!("{id} is missing"));
        for (id, facts) in lists {
            let find = |id| journal.facts.get(&id).map(|fact| (id, fact.clone())).ok_or_else(|| missing(id));
            journal.lists.insert(id, facts.into_iter().map(find).collect::<Result<_, _>>()?);
        }
        let named = journal.batches().flat_map(|batch| &batch.parts).flat_map(|part| &part.lists);
        if let Some(id) = named.copied().find(|id| !journal.lists.contains_key(id)) {
            return Err(missing(id));
        }
        journal.batches.sort_by_key(|batch| batch.id);
        journal.find_undone();
        Ok(journal)
    }

    /// Adds a batch, and returns it as it is to be stored.
    pub fn append(&mut self, at: Moment, by: &str, summary: String, drafts: Vec<Draft>) -> Entry {
        let parts = drafts.iter().map(Draft::part).collect();
        let batch = Batch { id: self.next_id(), at, by: by.to_owned(), summary, parts };
        let mut entry = Entry { batch: batch.id, text: to_json(&batch) };
        for list in drafts.into_iter().flat_map(|draft| draft.lists) {
            let Vacant(place) = self.lists.entry(list.id) else { continue };
            entry.text.extend(["\n", &list.text]);
            let store = |DraftFact { id, fact }| {
                let stored = self.facts.entry(id).or_insert_with(|| {
                    entry.text.extend(["\n", &fact.to_text()]);
                    Arc::new(fact)
                });
                (id, stored.clone())
            };
            place.insert(list.facts.into_iter().map(store).collect());
        }
        self.batches.push(Arc::new(batch));
        self.find_undone();
        entry
    }

    /// Goes through the batches newest first, so that an undo which was itself undone has no effect.
    fn find_undone(&mut self) {
        let mut undone = HashMap::default();
        for batch in self.batches.iter().rev() {
            if !undone.contains_key(&batch.id)
                && let Some(target) = self.undoes(batch)
            {
                undone.insert(target, batch.id);
            }
        }
        self.undone = undone;
    }

    pub fn undoes(&self, batch: &Batch) -> Option<BatchId> {
        self.decisions(batch).find_map(|fact| match fact {
            Fact::Undo { batch } => Some(*batch),
            _ => None,
        })
    }

    pub fn undone_by(&self, batch: BatchId) -> Option<BatchId> {
        self.undone.get(&batch).copied()
    }

    pub fn next_id(&self) -> BatchId {
        BatchId(self.batches.last().map_or(1, |batch| batch.id.0 + 1))
    }

    pub fn batch(&self, id: BatchId) -> Option<&Batch> {
        let place = self.batches.binary_search_by_key(&id, |batch| batch.id).ok()?;
        Some(&self.batches[place])
    }

    /// Every batch, oldest first, undone or not.
    pub fn batches(&self) -> impl DoubleEndedIterator<Item = &Batch> {
        self.batches.iter().map(Arc::as_ref)
    }

    /// The batches that count, oldest first.
    pub fn live(&self) -> impl DoubleEndedIterator<Item = &Batch> {
        self.batches().filter(|batch| !self.undone.contains_key(&batch.id))
    }

    pub fn list(&self, id: Hash) -> impl Iterator<Item = (Hash, &Fact)> {
        self.lists.get(&id).map_or(&[][..], |list| &list.facts).iter().map(|(id, fact)| (*id, fact.as_ref()))
    }

    /// The facts of a batch that came from a command rather than from a file.
    pub fn decisions<'a>(&'a self, batch: &'a Batch) -> impl Iterator<Item = &'a Fact> {
        let parts = batch.parts.iter().filter(|part| part.origin.is_none());
        parts.flat_map(|part| &part.lists).flat_map(|list| self.list(*list)).map(|(_, fact)| fact)
    }

    /// Every fact that counts, except files' awards and rolls, oldest batch first. A command's facts come each time they were
    /// said, since the last word wins. A list that many saves share comes once. Each of the addon's
    /// events comes once, followed by its facts, unless the event was undone in game.
    pub fn live_facts(&self) -> impl Iterator<Item = (Order, (&Batch, Hash, &Fact))> {
        let mut spent: HashSet<&EventId> = self.events().filter_map(|event| event.undoes.as_ref()).collect();
        self.facts_of(self.live(), |_| true)
            .filter(move |(.., fact)| fact.event().is_none_or(|event| spent.insert(&event.id)))
            .flat_map(|(batch, id, fact)| fact.with_inner().map(move |fact| (batch, id, fact)))
            .scan(Order(BatchId(0), 0), |last, fact @ (batch, ..)| {
                *last = Order(batch.id, if last.0 == batch.id { last.1 + 1 } else { 0 });
                Some((*last, fact))
            })
    }

    /// Whether the batches that count here and not in `earlier`, or there and not here, are all only about bonuses.
    pub fn differs_only_in_bonuses(&self, earlier: &Self) -> bool {
        let counts =
            |journal: &Self, batch: &Batch| batch.id < journal.next_id() && !journal.undone.contains_key(&batch.id);
        self.batches().filter(|batch| counts(self, batch) != counts(earlier, batch)).all(|batch| {
            batch.parts.iter().all(|part| part.origin.is_none())
                && self.decisions(batch).all(Fact::is_only_about_bonuses)
        })
    }

    fn facts_of<'a>(
        &'a self,
        batches: impl Iterator<Item = &'a Batch>,
        is_wanted: fn(&Part) -> bool,
    ) -> impl Iterator<Item = (&'a Batch, Hash, &'a Fact)> {
        let mut seen = HashSet::default();
        batches
            .flat_map(move |batch| {
                batch.parts.iter().filter(move |part| is_wanted(part)).map(move |part| (batch, part))
            })
            .flat_map(|(batch, part)| part.lists.iter().map(move |list| (batch, part, *list)))
            .filter(|(.., list)| self.lists.get(list).is_some_and(|list| !list.is_loot))
            .filter(move |(_, part, list)| part.origin.is_none() || seen.insert(*list))
            .flat_map(|(batch, _, list)| self.list(list).map(move |(id, fact)| (batch, id, fact)))
    }

    /// Each event of the addon's that a live batch names, once, even if it was undone in game.
    pub fn events(&self) -> impl Iterator<Item = &InGame> {
        let mut seen = HashSet::default();
        let events = self.facts_of(self.live(), Part::is_from_the_addon).filter_map(|(.., fact)| fact.event());
        events.filter(move |event| seen.insert(&event.id))
    }

    /// Every close that an officer ever made, here or in game, undone or not.
    pub fn closes(&self) -> impl Iterator<Item = &Close> {
        let facts = self.facts_of(self.batches(), |part| part.origin.is_none() || part.is_from_the_addon());
        facts.flat_map(|(.., fact)| fact.with_inner()).filter_map(|fact| match fact {
            Fact::Close(close) => Some(close),
            _ => None,
        })
    }

    /// The characters whose own files have been uploaded.
    pub fn uploaders(&self) -> HashSet<&Name> {
        let origins = self.live().flat_map(|batch| &batch.parts).filter_map(|part| part.origin.as_ref());
        origins.flat_map(|origin| &origin.owners).collect()
    }

    /// The time of the journal's first batch.
    pub fn began(&self) -> Option<Moment> {
        self.batches.first().map(|batch| batch.at)
    }

    pub fn holds_file(&self, draft: &Draft) -> bool {
        let part = draft.part();
        self.live().any(|batch| batch.parts.contains(&part))
    }
}

/// Serialising fails only for maps whose keys are not text, and the journal has none.
fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
