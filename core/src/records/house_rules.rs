//! The house rules, and what officers say of players, bonuses and trades, as the journal stores them.

use crate::game::{ItemId, Night, pack};
use borsh::{BorshDeserialize, BorshSerialize};
use chrono::Weekday;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::mem::discriminant;

/// Whether a player earns bonuses.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    #[default]
    Eligible,
    Ineligible,
    Pug,
    /// A regular from outside the guild, who earns as a member does.
    Friend,
}

impl Standing {
    pub(crate) fn earns(self) -> bool {
        matches!(self, Self::Eligible | Self::Friend)
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Eligible => "eligible",
            Self::Ineligible => "ineligible",
            Self::Pug => "a pug",
            Self::Friend => "a friend",
        }
    }
}

/// One house rule's new setting, which `rules::tally::house_rules` gives its meaning. The journal stores these, so
/// variants are only ever added.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Increment(u32),
    Cap(Option<u32>),
    OncePerLockout(#[borsh(serialize_with = "pack::write", deserialize_with = "pack::read")] Option<Weekday>),
    OnlyIfDropped(bool),
    Forfeit(bool),
    ReserveLimit(u32),
    Absence(Option<Absence>),
    /// Puts one item on the list of those that earn nothing, or takes it off.
    Exclude {
        item: ItemId,
        #[serde(default)]
        on: bool,
    },
    EarningLimit(Option<u32>),
    Person(bool),
    Slots(SlotLocks),
    /// Gives a night that began one of the lockouts which last so many days, or forgets it.
    ShortLockout {
        days: u8,
        began: Option<Night>,
    },
}

/// What absences in a row cost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
pub struct Absence {
    pub nights: u32,
    /// The points that a bonus loses. With none, it is reset.
    pub lose: Option<u32>,
}

/// Which wins lock a slot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum SlotLocks {
    /// Soft-reserve and main-spec wins.
    #[default]
    All,
    Reserves,
    Off,
}

/// A whole set of house rules that a team can take in one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    Standard,
    Capped,
    Strict,
}

impl Rule {
    /// The variant's stored name and its value, which is how the addon holds a rule.
    pub(crate) fn name_and_value(self) -> (String, Value) {
        json!(self).as_object().cloned().into_iter().flatten().next().unwrap_or_default()
    }

    /// Whether the two set the same thing, so that the later one overrules the earlier.
    pub(crate) fn sets_the_same_as(self, other: Self) -> bool {
        match (self, other) {
            (Self::Exclude { item, .. }, Self::Exclude { item: other, .. }) => item == other,
            (Self::ShortLockout { days, .. }, Self::ShortLockout { days: other, .. }) => days == other,
            _ => discriminant(&self) == discriminant(&other),
        }
    }

    /// The reverse of `name_and_value`. Null also turns a switch off, since the addon leaves `false` out.
    pub(crate) fn named(name: &str, value: &Value) -> Option<Self> {
        let read = |value: &Value| serde_json::from_value(json!({ name: value })).ok();
        read(value).or_else(|| read(&Value::Bool(false)).filter(|_| value.is_null()))
    }
}

/// How a player spent a raid night. A later variant is more of the night.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Attendance {
    Absent,
    Bench,
    Late,
    Present,
}

impl Attendance {
    pub(crate) const ALL: [Self; 4] = [Self::Present, Self::Late, Self::Bench, Self::Absent];

    pub fn label(self) -> &'static str {
        match self {
            Self::Absent => "Absent",
            Self::Bench => "Bench",
            Self::Late => "Late",
            Self::Present => "Present",
        }
    }
}

/// Whose bonus a traded item resets: that of the player who got it, of the player who first won it, both or neither.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "snake_case")]
pub enum Resets {
    Receiver,
    Giver,
    Both,
    Neither,
}

impl Resets {
    pub(crate) const ALL: [Self; 4] = [Self::Receiver, Self::Giver, Self::Both, Self::Neither];

    /// `Ann's bonus resets`
    pub(crate) fn outcome(self, giver: impl std::fmt::Display, receiver: impl std::fmt::Display) -> String {
        match self {
            Self::Receiver => format!("{receiver}'s bonus resets"),
            Self::Giver => format!("{giver}'s bonus resets"),
            Self::Both => "both bonuses reset".to_owned(),
            Self::Neither => "neither bonus resets".to_owned(),
        }
    }
}

pub(crate) const LARGEST_BONUS: i64 = 10_000;

/// What an officer does to a bonus.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Amount {
    Set(u32),
    Add(i32),
}
