//! The second stage of the rules: earn, win, reset and lock.
//!
//! Everything doubtful has been settled by now, so this stays small enough to write twice: the
//! scenarios in `core/scenarios` are data for any other implementation to run as well.

mod bonuses;
mod dated;
pub(crate) mod house_rules;
#[cfg(test)]
mod scenarios;
mod slots;

pub(crate) use bonuses::{Cause, Step, Tally, tally};
pub(crate) use dated::Rules;
pub(crate) use slots::{Lock, locks};

use crate::{
    game::{AwardId, BatchId, ItemId, Moment, Night, Span, pack::packable},
    records::Amount,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, fmt, sync::Arc};

/// The reason of the correction that an opening balance makes.
pub(crate) const OPENING_BALANCE: &str = "opening balance";

/// One character of one team, by the name that the team sees. It has a realm only where two
/// characters share a name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct Player(pub Arc<str>);

impl Player {
    pub fn bare(&self) -> &str {
        self.0.split('-').next().unwrap_or_default()
    }

    /// Puts Ødrun among the Os.
    pub fn alphabetical(&self) -> (String, &Self) {
        (crate::text::unaccented(&self.0), self)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How an item was handed out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Kind {
    #[serde(rename = "sr")]
    SoftReserve,
    #[serde(rename = "ms")]
    MainSpec,
    #[serde(rename = "os")]
    OffSpec,
    #[serde(rename = "bought")]
    Bought,
    #[serde(rename = "bonus")]
    BonusLoot,
    #[serde(rename = "de")]
    Disenchant,
}

impl Kind {
    pub fn label(self) -> &'static str {
        match self {
            Self::SoftReserve => "SR",
            Self::MainSpec => "MS",
            Self::OffSpec => "OS",
            Self::Bought => "bought",
            Self::BonusLoot => "bonus loot",
            Self::Disenchant => "disenchanted",
        }
    }
}

/// An award that somebody kept.
#[derive(Debug, Clone)]
pub(crate) struct Win {
    pub award: AwardId,
    pub at: Moment,
    pub night: Night,
    pub player: Player,
    pub item: ItemId,
    /// Another id that the winner reserved and Gargul links to the item, such as its heroic copy.
    pub reserve: Option<ItemId>,
    pub kind: Kind,
}

impl Win {
    /// The ids whose bonuses it resets. Only the item that dropped locks a slot.
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        std::iter::once(self.item).chain(self.reserve.filter(|reserve| *reserve != self.item))
    }
}

/// A closed night, however many times it was closed.
pub(crate) struct ClosedNight {
    pub night: Night,
    pub span: Span,
    /// The batch that first closed it. Corrections made after that follow its grants.
    pub closed_in: BatchId,
    /// By player. One for each item, a double reserve included.
    pub reserves: Vec<Reserved>,
}

pub(crate) struct Reserved {
    pub player: Player,
    pub item: ItemId,
    /// A close covers the item's raid.
    pub covered: bool,
    pub absent: bool,
    /// Somebody was awarded the item that night, or it was disenchanted.
    pub dropped: bool,
    /// The nights of its sheet. A win on one of them has used the reserve up.
    pub sheet_nights: Arc<BTreeSet<Night>>,
}

pub(crate) struct Corrected {
    pub at: Moment,
    pub night: Night,
    pub batch: BatchId,
    pub seen: Seen,
    pub player: Player,
    pub item: ItemId,
    pub amount: Amount,
    pub reason: String,
    pub kind: CorrectionKind,
}

/// Which grants the officer could see. They stand at their night's end but show from the moment of
/// the close, and an officer who corrects what they see means to correct the grant too.
#[derive(Clone, Copy)]
pub(crate) enum Seen {
    /// Those of every night that an earlier batch closed.
    Before(BatchId),
    /// Those up to this instant. The addon says so itself, since it may not know of every close.
    Until(Option<Moment>),
}

impl Seen {
    /// `closes` are each closed night's first batch and its end.
    pub fn until(self, closes: impl Iterator<Item = (BatchId, Moment)>) -> Option<Moment> {
        match self {
            Self::Before(batch) => closes.filter(|(closed_in, _)| *closed_in < batch).map(|(_, end)| end).max(),
            Self::Until(end) => end,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CorrectionKind {
    /// An opening balance. It keeps the instant it was given, whatever was closed before it was made.
    Opening,
    /// A correction of one bonus.
    Single,
    /// A clear of all of a player's bonuses, or of everyone's. It leaves no step on a bonus that was zero.
    Clear { everyone: bool },
}

packable!(struct Player { 0 });
packable!(
    enum Kind {
        SoftReserve,
        MainSpec,
        OffSpec,
        Bought,
        BonusLoot,
        Disenchant,
    }
);
