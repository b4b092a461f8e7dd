//! The kinds of fact. This is a stored format: add kinds and optional fields, and change nothing.

use super::{InGame, Ruling};
use crate::{
    game::{
        AwardId, BatchId, ItemId, Moment, Name, Night, SheetId, StoredNight, TeamId, TimeSpan, Zone, catalog::Slot,
    },
    records::{Amount, Attendance, Award, Class, Resets, Roll, Rule, Sheet, Standing},
};
use borsh::{BorshDeserialize, BorshSerialize};
use chrono::NaiveTime;
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Not,
    sync::Arc,
};

const VERSION: u32 = 1;

/// One thing that a file said or an officer decided. Only decisions name a team, since one file feeds several.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Fact {
    Award(Arc<Award>),
    /// An award's rolls. They are a fact of their own, so that the award stays the same fact when Gargul prunes them.
    Rolls {
        award: AwardId,
        rolls: Arc<[Roll]>,
    },
    Sheet(Arc<Sheet>),
    Kill {
        team: TeamId,
        at: Moment,
        encounter: u32,
        /// Those in the group whom the addon had not seen at an earlier kill of the night.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        joined: Vec<Name>,
        /// Those whom it had seen, and who were not in the group.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        gone: Vec<Name>,
    },

    /// The team that a sheet belongs to, or `None` for an outsider's sheet. An officer's word beats an automatic one.
    Trust {
        sheet: SheetId,
        team: Option<TeamId>,
        #[serde(default, skip_serializing_if = "Not::not")]
        automatic: bool,
    },
    SheetNights {
        sheet: SheetId,
        nights: BTreeSet<Night>,
    },
    /// Whether raiders see the reserves of a sheet that cannot say so itself, and of the team's next ones.
    SheetShown {
        team: TeamId,
        sheet: SheetId,
        shown: bool,
    },
    /// Whether a sheet of a higher phase may start that phase.
    Turnover {
        sheet: SheetId,
        allowed: bool,
    },
    /// The team that one awarder's loot of a night belongs to, or `None` for an outsider's loot.
    #[serde(rename = "whose")]
    Ownership {
        awarder: Option<Name>,
        night: StoredNight,
        team: Option<TeamId>,
    },
    /// Whether an award that vanished from its awarder's file was really taken back.
    TakenBack {
        award: AwardId,
        confirmed: bool,
    },
    /// The character that a name means, or `None` if the name is a character of its own, whatever it resembles.
    Alias {
        team: TeamId,
        name: Name,
        means: Option<Name>,
    },

    /// Says that a character is the same person as `main` or, with no `main`, that it no longer is.
    Alt {
        team: TeamId,
        player: Name,
        main: Option<Name>,
    },

    /// An officer's answer to a question that no other kind of fact settles.
    Ruling {
        team: TeamId,
        ruling: Ruling,
    },

    Close(Close),
    Reopen {
        team: TeamId,
        night: StoredNight,
    },
    Correction(Correction),
    Standing {
        team: TeamId,
        from: Moment,
        player: Name,
        standing: Standing,
    },
    VoidAward {
        award: AwardId,
    },
    VoidNight {
        team: TeamId,
        night: StoredNight,
    },
    /// Whether a player may reserve again what they have won, or reserve into its locked slot.
    Repeat {
        team: TeamId,
        player: Name,
        item: ItemId,
        allowed: bool,
    },
    /// Zeroes every bonus of a player or of the team, including earlier bonuses that a later upload reveals.
    Clear {
        team: TeamId,
        at: Moment,
        player: Option<Name>,
        reason: String,
    },
    /// Bonuses as they stood after that night's grants. Later nights build on them.
    Opening {
        team: TeamId,
        night: StoredNight,
        balances: Vec<(Name, ItemId, u32)>,
    },
    /// An award that Gargul never saw.
    Added {
        team: TeamId,
        award: Arc<Award>,
    },
    /// Sets an award's winner, overriding every copy of the award. No winner means a disenchant.
    Reassign {
        award: AwardId,
        winner: Option<Name>,
        off_spec: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        trade: Option<Traded>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
    },
    /// A crafted piece that locks its slot. With no time, the piece no longer locks it.
    Crafted {
        team: TeamId,
        player: Name,
        item: ItemId,
        at: Option<Moment>,
    },
    /// A stretch of time in which no award counts.
    NoTrack {
        team: TeamId,
        span: TimeSpan,
    },
    /// Whether awards made by a character, or to them, count.
    Tracked {
        team: TeamId,
        character: Name,
        tracked: bool,
    },
    /// Puts a player on or off the roster, until a later sheet says otherwise. Coming off clears their bonuses.
    Member {
        team: TeamId,
        player: Name,
        at: Moment,
        on_roster: bool,
    },
    Class {
        team: TeamId,
        player: Name,
        class: Option<Class>,
    },
    ItemName {
        item: ItemId,
        name: String,
    },
    /// An officer's change to the phase that was in force at `at`.
    Phase {
        team: TeamId,
        at: Moment,
        change: PhaseChange,
    },
    /// A boss's kills up to and including the night of `at`. With no count, the kills are inferred again.
    KillCount {
        team: TeamId,
        raid: String,
        boss: String,
        at: Moment,
        count: Option<u32>,
    },
    /// The slot that a token with a choice became.
    SlotPick {
        award: AwardId,
        slot: Slot,
    },

    Team {
        team: TeamId,
        name: String,
    },
    TeamDeleted {
        team: TeamId,
    },
    Rule {
        team: TeamId,
        from: Moment,
        rule: Rule,
    },
    /// The team's time zone. It is not dated, since it says how to read the team's whole history.
    Zone {
        team: TeamId,
        zone: Zone,
    },
    DigestTime {
        team: TeamId,
        time: Option<NaiveTime>,
    },

    Undo {
        batch: BatchId,
    },

    InGame(Arc<InGame>),

    /// A fact that a later Raidbook wrote. Its text stays in the store untouched.
    #[serde(skip)]
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PhaseChange {
    /// Sets the phase's first night. `None` goes back to the start that the phase's sheets show.
    Start(Option<Night>),
    Raid {
        name: String,
        active: bool,
    },
    AllRaids,
}

/// An officer's choices in closing a night. Grants are computed from them, never stored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
pub(crate) struct Close {
    pub team: TeamId,
    pub night: StoredNight,
    /// Sheets that had no night, and that this close took.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub sheets: BTreeSet<SheetId>,
    /// The catalog names of the raids that are closed. Empty for an unfiltered close.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub raids: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub absent: BTreeSet<Name>,
    /// The officer's word on who was on the bench, late or present.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub marked: BTreeMap<Name, Attendance>,
    /// What the sign-ups of the night's announced raids said, which anything that was seen overrules.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub signed_up: BTreeMap<Name, Attendance>,
}

impl Close {
    /// All that the officer said of players.
    pub fn words(&self) -> impl Iterator<Item = (&Name, Attendance)> {
        let absent = self.absent.iter().map(|name| (name, Attendance::Absent));
        absent.chain(self.marked.iter().map(|(name, said)| (name, *said)))
    }

    /// Sets the officer's word on a player, in place of any earlier one.
    pub fn say(&mut self, name: Name, said: Attendance) {
        self.absent.remove(&name);
        self.marked.remove(&name);
        match said {
            Attendance::Absent => _ = self.absent.insert(name),
            _ => _ = self.marked.insert(name, said),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Correction {
    pub team: TeamId,
    pub at: Moment,
    /// Tells two equal corrections of one second apart, which would otherwise be one fact.
    pub serial: u32,
    pub player: Name,
    pub item: ItemId,
    pub amount: Amount,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
}

#[derive(Serialize, Deserialize)]
struct Versioned<F> {
    v: u32,
    #[serde(flatten)]
    fact: F,
}

/// The award's first winner gave it away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Traded {
    pub from: Name,
    pub resets: Resets,
}

impl Fact {
    pub fn event(&self) -> Option<&InGame> {
        if let Self::InGame(event) = self { Some(event) } else { None }
    }

    /// This fact and, if it is an event of the addon's, the facts that it holds.
    pub fn with_inner(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.event().into_iter().flat_map(|event| &event.facts))
    }

    /// Whether only a team's own ledger reads the fact, and nothing that settles awards and sheets does. An undo
    /// passes, since it acts only through the batch that it takes back.
    pub(super) fn is_only_about_bonuses(&self) -> bool {
        matches!(
            self,
            Self::Close(_)
                | Self::Reopen { .. }
                | Self::Correction(_)
                | Self::Standing { .. }
                | Self::Repeat { .. }
                | Self::Clear { .. }
                | Self::Opening { .. }
                | Self::Crafted { .. }
                | Self::Alias { .. }
                | Self::Alt { .. }
                | Self::Class { .. }
                | Self::Phase { .. }
                | Self::KillCount { .. }
                | Self::SlotPick { .. }
                | Self::Rule { .. }
                | Self::Undo { .. }
        )
    }

    pub fn to_text(&self) -> String {
        super::to_json(&Versioned { v: VERSION, fact: self })
    }

    pub fn from_text(text: &str) -> Self {
        match serde_json::from_str::<Versioned<Self>>(text) {
            Ok(Versioned { v: VERSION, fact }) => fact,
            _ => Self::Unknown,
        }
    }
}
