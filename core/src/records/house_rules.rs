//! The house rules, a player's standing and the amount of a correction, as the journal stores them.

use crate::game::pack;
use borsh::{BorshDeserialize, BorshSerialize};
use chrono::Weekday;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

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
}

impl Rule {
    /// The variant's stored name and its value, which is how the addon holds a rule.
    pub(crate) fn name_and_value(self) -> (String, Value) {
        json!(self).as_object().cloned().into_iter().flatten().next().unwrap_or_default()
    }

    /// The reverse of `name_and_value`. Null also turns a switch off, since the addon leaves `false` out.
    pub(crate) fn named(name: &str, value: &Value) -> Option<Self> {
        let read = |value: &Value| serde_json::from_value(json!({ name: value })).ok();
        read(value).or_else(|| read(&Value::Bool(false)).filter(|_| value.is_null()))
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
