//! The changes that can be asked for.

use crate::{
    game::{BatchId, ItemId},
    records::{Amount, Balance, Rule, Standing},
};
use serde::{Deserialize, Serialize};

/// An officer's command, with names and dates as they were typed. Buttons store these, so
/// variants and fields are only ever added.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// With no night, the last open one. Raids and absentees are separated by commas.
    Close {
        night: Option<String>,
        raids: Option<String>,
        absent: Option<String>,
    },
    /// Shows what that close would do, and offers it.
    PreviewClose {
        night: Option<String>,
        raids: Option<String>,
        absent: Option<String>,
    },
    Reopen {
        night: String,
    },
    VoidNight {
        night: String,
    },
    /// Posts a closed night's digest wherever it is missing; with no night, the last one's.
    PostDigest {
        night: Option<String>,
    },
    /// With no number, the last change.
    Undo {
        change: Option<String>,
    },

    /// Any open question, by its id and one of its answers' words.
    Answer {
        question: String,
        answer: String,
    },
    Trust {
        sheet: String,
        ours: bool,
    },
    DateSheet {
        sheet: String,
        night: String,
    },
    /// With no sheet, the current ones.
    ShowSheet {
        sheet: Option<String>,
        shown: bool,
    },
    Turnover {
        sheet: String,
        allowed: bool,
    },
    /// Whether a night's awards are the team's; with no looter, those of every looter.
    Count {
        night: String,
        looter: Option<String>,
        ours: bool,
    },
    TakeBack {
        night: String,
        confirmed: bool,
    },
    Identify {
        name: String,
        means: Option<String>,
    },

    Correct {
        player: String,
        item: String,
        amount: Amount,
        reason: Option<String>,
    },
    /// Adds the increment.
    Grant {
        player: String,
        item: String,
        reason: Option<String>,
    },
    Standing {
        player: String,
        standing: Standing,
        from: Option<String>,
    },
    VoidAward {
        award: String,
    },
    PickSlot {
        award: String,
        slot: String,
    },
    /// With no date, from tonight, or tomorrow if tonight is closed.
    Rule {
        rule: Rule,
        from: Option<String>,
    },
    AllowRepeat {
        player: String,
        item: String,
        allowed: bool,
    },
    /// With no player, everyone's.
    ClearBonuses {
        player: Option<String>,
        reason: Option<String>,
    },

    /// Here and in a reassignment, no player means a disenchant.
    AddAward {
        item: String,
        player: Option<String>,
        night: String,
        off_spec: bool,
    },
    Reassign {
        award: String,
        player: Option<String>,
        off_spec: bool,
    },
    Craft {
        player: String,
        item: String,
        night: Option<String>,
        locks: bool,
    },
    NoTrack {
        night: String,
        from: String,
        until: String,
    },
    NameItem {
        item: String,
        name: String,
    },
    NameItems(Vec<(ItemId, String)>),
    /// As of the end of a night: with none, the last closed one, or else last night.
    Opening {
        balances: Vec<Balance>,
        night: Option<String>,
    },
    OpeningFromSheet {
        sheet: String,
        night: Option<String>,
    },

    AddPlayer {
        player: String,
    },
    RemovePlayer {
        player: String,
    },
    ClearRoster {
        whom: Whom,
    },
    Rename {
        player: String,
        to: String,
    },
    Class {
        player: String,
        class: Option<String>,
    },
    Track {
        character: String,
        tracked: bool,
    },

    /// With no night, the start that the sheets show.
    PhaseStart {
        night: Option<String>,
    },
    ActiveRaid {
        raid: String,
        active: bool,
    },
    /// Every raid counts in this phase.
    AllRaids,
    /// With no number, they are inferred from drops again.
    CountKills {
        boss: String,
        kills: Option<u32>,
    },

    RenameTeam {
        name: String,
    },
    DeleteTeam,
    CreateTeam {
        name: String,
    },
    Zone {
        zone: String,
    },
    DigestTime {
        time: String,
    },
}

/// Pugs and everyone are removed. The ineligible stay, and are eligible again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whom {
    Pugs,
    Ineligible,
    Everyone,
}

impl Change {
    /// Whether the asker must say which team is meant, on a server with several. A change to the whole server need
    /// not, and nor need a change to a sheet that already has its team.
    pub(crate) fn is_for_a_team(&self) -> bool {
        match self {
            Self::ShowSheet { sheet, .. } => sheet.is_none(),
            Self::Trust { ours, .. } | Self::Count { ours, .. } => *ours,
            Self::Undo { .. }
            | Self::Answer { .. }
            | Self::TakeBack { .. }
            | Self::CreateTeam { .. }
            | Self::NameItem { .. }
            | Self::NameItems(_)
            | Self::DateSheet { .. }
            | Self::Turnover { .. }
            | Self::Zone { .. } => false,
            Self::Close { .. }
            | Self::PreviewClose { .. }
            | Self::Reopen { .. }
            | Self::VoidNight { .. }
            | Self::PostDigest { .. }
            | Self::Identify { .. }
            | Self::Correct { .. }
            | Self::Grant { .. }
            | Self::Standing { .. }
            | Self::VoidAward { .. }
            | Self::PickSlot { .. }
            | Self::Rule { .. }
            | Self::AllowRepeat { .. }
            | Self::ClearBonuses { .. }
            | Self::AddAward { .. }
            | Self::Reassign { .. }
            | Self::Craft { .. }
            | Self::NoTrack { .. }
            | Self::Opening { .. }
            | Self::OpeningFromSheet { .. }
            | Self::AddPlayer { .. }
            | Self::RemovePlayer { .. }
            | Self::ClearRoster { .. }
            | Self::Rename { .. }
            | Self::Class { .. }
            | Self::Track { .. }
            | Self::PhaseStart { .. }
            | Self::ActiveRaid { .. }
            | Self::AllRaids
            | Self::CountKills { .. }
            | Self::RenameTeam { .. }
            | Self::DeleteTeam
            | Self::DigestTime { .. } => true,
        }
    }
}

/// Whether the asker has agreed to a change that erases or rewrites history.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Consent {
    NotAsked,
    /// To a preview made when this was the next batch. It lapses if the journal has moved on.
    Previewed(BatchId),
    Given,
}
