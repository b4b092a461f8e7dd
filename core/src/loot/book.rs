//! Everything that Raidbook knows about one server: its journal, and all that follows from it.

use super::{
    claims::Claim,
    review::doubts::{Doubt, find_doubts},
    snapshot::FullOnly,
    suffixes::suffixed_items,
};
use crate::{
    game::{
        BatchId, ItemId, Moment, Night, Owner, SheetId, TeamId,
        catalog::{self, Game},
    },
    journal::{Damaged, Draft, Entry, Journal},
    rules::{
        ledger::Ledger,
        resolve::{
            copies::{Settled, settle},
            decisions::{Decisions, Trust},
            ownership::{self, Fate, Held},
            rosters::Rosters,
            sheets::Versions,
        },
        tally::Cause,
    },
};
use borsh::{BorshDeserialize, BorshSerialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Who is asking, from where, and when.
#[derive(Debug, Clone)]
pub struct Asker {
    pub now: Moment,
    /// The asker's name, as the log shows it.
    pub name: String,
    /// The team that the asker named.
    pub team: Option<String>,
    /// The team of the button that the asker pressed, or of the channel that they are in.
    pub implied_team: Option<TeamId>,
    /// Whether the asker may change, and so undo, the server's set-up.
    pub is_admin: bool,
    /// Whether the answer may show what is for officers: hidden reserves, and the reasons for corrections.
    pub sees_hidden: bool,
    /// Whether nobody else will see the answer.
    pub is_private: bool,
    /// The asker's member id. `None` on the command line.
    pub member: Option<Owner>,
    /// The claims of all the server's members.
    pub claims: Vec<Claim>,
    /// The names that the asker goes by, which may be characters' names.
    pub nicknames: Vec<String>,
}

impl Asker {
    /// Somebody with no characters, who has named no team and may see and do everything.
    pub fn officer(name: &str, now: Moment) -> Self {
        Self {
            now,
            name: name.to_owned(),
            team: None,
            implied_team: None,
            is_admin: true,
            sees_hidden: true,
            is_private: true,
            member: None,
            claims: Vec::new(),
            nicknames: Vec::new(),
        }
    }
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Book {
    /// One ledger for each team. Never empty.
    pub(crate) ledgers: Vec<Ledger>,
    /// The item names that officers gave and, for items that the catalog lacks, the names in links and sheets.
    pub(crate) item_names: HashMap<ItemId, String>,
    /// The items whose awards go by the names in their own links.
    pub(crate) suffixed_items: BTreeSet<ItemId>,
    pub(crate) last_upload: Option<Moment>,
    /// Who made each batch that corrected a bonus.
    pub(crate) authors: BTreeMap<BatchId, String>,
    /// The number of facts that only a later Raidbook understands.
    pub(crate) unknown_facts: usize,

    pub(crate) journal: FullOnly<Journal>,
    pub(crate) decisions: FullOnly<Decisions>,
    /// Every award, counted or not, oldest first.
    pub(crate) awards: FullOnly<Vec<Settled>>,
    /// The fate of each of `awards`, in the same order.
    pub(crate) fates: FullOnly<Vec<Fate>>,
    pub(crate) held: FullOnly<Vec<Held>>,
    /// Every sheet, trusted or not.
    pub(crate) sheets: FullOnly<BTreeMap<SheetId, Versions>>,
    pub(crate) rosters: FullOnly<Rosters>,
    /// What the facts leave open, or settle in a way that officers should be told of.
    pub(crate) doubts: FullOnly<Vec<Doubt>>,
}

impl Book {
    pub fn open(entries: &[Entry]) -> Result<Self, Damaged> {
        Journal::load(entries).map(Self::compute)
    }

    /// Roughly how many bytes of memory the book takes.
    pub fn size(&self) -> usize {
        let ledger =
            |ledger: &Ledger| 390 * ledger.loot.len() + 3500 * ledger.sheets.len() + 130 * ledger.tally.steps.len();
        let workings = self.journal.present().map_or(0, |journal| {
            let rolls: usize = self.awards.iter().map(|one| one.rolls.len()).sum();
            250 * rolls + 600 * self.awards.len() + 9000 * self.sheets.len() + 500 * journal.batches().count()
        });
        20_000 + self.ledgers.iter().map(ledger).sum::<usize>() + workings
    }

    fn compute(journal: Journal) -> Self {
        let mut decisions = Decisions::read(&journal);
        let sheets = Versions::read(&journal);
        let awards = settle(&journal, &mut decisions, sheets.values().flat_map(Versions::times));
        let rosters = Rosters::settled(&sheets, &awards, &mut decisions);
        let (mut fates, held) = ownership::route(&awards, &sheets, &rosters, &decisions, &journal);
        for team in Vec::from_iter(decisions.teams.keys().copied()) {
            let trusted = sheets.iter().filter(|(id, _)| decisions.trust(id) == Trust::Team(team));
            let sheet_times: Vec<Moment> = trusted.flat_map(|(_, versions)| versions.times()).collect();
            let counted = awards.iter().zip(&fates).filter(|(_, fate)| **fate == Fate::Counted(team));
            let Some(own) = decisions.teams.get_mut(&team) else { continue };
            let loot = counted.filter_map(|(one, _)| one.raid_time()).chain(own.kills.iter().map(|(at, ..)| *at));
            own.calendar.fit_to_raids(loot, sheet_times.into_iter());
        }
        ownership::void(&awards, &mut fates, &decisions);
        let ledger = |(&team, own)| {
            let with = |is_wanted: &dyn Fn(Fate) -> bool| {
                awards.iter().zip(&fates).filter(|(_, fate)| is_wanted(**fate)).map(|(one, _)| one).collect::<Vec<_>>()
            };
            let (counted, void) = (
                with(&|fate| fate == Fate::Counted(team)),
                with(&|fate| matches!(fate, Fate::Void(whose, _) if whose == team)),
            );
            Ledger::new(team, own, &counted, &void, &sheets, &decisions)
        };
        let ledgers: Vec<Ledger> = decisions.teams.iter().map(ledger).collect();

        let reserves = sheets
            .values()
            .flat_map(Versions::all)
            .flat_map(|sheet| &sheet.reservers)
            .flat_map(|reserver| &reserver.reserves);
        let named = reserves
            .map(|reserve| (reserve.item, reserve.item_name.as_deref()))
            .chain(awards.iter().map(|one| (one.award.item, one.award.item_name.as_deref())));
        let item_names = named
            .filter(|(item, _)| catalog::item(*item).is_none())
            .filter_map(|(item, name)| Some((item, name?.to_owned())))
            .chain(decisions.item_names.clone())
            .collect();
        let mut suffixed_items = suffixed_items(awards.iter().map(|one| &*one.award));
        suffixed_items.retain(|item| !decisions.item_names.contains_key(item));
        let last_upload = journal.live().rfind(|batch| batch.parts.iter().any(|part| part.origin.is_some()));
        let authors = ledgers.iter().flat_map(|ledger| &ledger.tally.steps).filter_map(|step| match step.cause {
            Cause::Corrected { batch, .. } => Some((batch, journal.batch(batch)?.by.clone())),
            _ => None,
        });
        let mut book = Self {
            item_names,
            suffixed_items,
            last_upload: last_upload.map(|batch| batch.at),
            authors: authors.collect(),
            unknown_facts: decisions.unknown,
            ledgers,
            journal: journal.into(),
            decisions: decisions.into(),
            awards: awards.into(),
            fates: fates.into(),
            held: held.into(),
            sheets: sheets.into(),
            rosters: rosters.into(),
            doubts: Vec::new().into(),
        };
        find_doubts(&mut book);
        book
    }

    /// The book as it would be after one more batch, and the entry that would store it.
    pub(crate) fn with_batch(&self, asker: &Asker, summary: String, drafts: Vec<Draft>) -> (Self, Entry) {
        let mut journal = self.journal.clone();
        let entry = journal.append(asker.now, &asker.name, summary, drafts);
        (Self::compute(journal), entry)
    }

    /// Every award with its fate, oldest first.
    pub(crate) fn fated_awards(&self) -> impl Iterator<Item = (&Settled, &Fate)> {
        self.awards.iter().zip(self.fates.iter())
    }

    /// The night of an award that may have no team.
    pub(crate) fn night_of(&self, one: &Settled) -> Night {
        one.award.night(&self.decisions.calendar)
    }

    pub(crate) fn item_name(&self, id: ItemId) -> String {
        let known = self.item_names.get(&id).or_else(|| catalog::item(id).map(|item| &item.name));
        known.cloned().unwrap_or_else(|| format!("Item {id}"))
    }

    /// An item's name, with a mark that tells it from another item of the same name.
    pub(crate) fn item_label(&self, id: ItemId) -> String {
        let name = self.item_name(id);
        catalog::namesake_mark(id).map(|mark| format!("{name} ({mark})")).unwrap_or(name)
    }
}

pub(crate) fn wowhead(id: ItemId) -> String {
    let section = match catalog::item(id).map(|item| item.game) {
        Some(Game::Classic) => "classic/",
        Some(Game::Tbc) => "tbc/",
        Some(Game::Wrath) => "wotlk/",
        None => "",
    };
    format!("https://wowhead.com/{section}item={id}")
}
