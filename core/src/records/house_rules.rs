//! The house rules, a player's standing and the amount of a correction, as data. Facts store these.

use crate::game::pack::packable;
use chrono::Weekday;
use serde::{Deserialize, Serialize};

/// Whether a player earns bonuses.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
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

/// One rule's new value. Facts store these, so variants are only ever added.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Increment(u32),
    /// Earning stops here. A bonus that is already higher stays.
    Cap(Option<u32>),
    /// A bonus grows once in each lockout. A weekly one starts with this day's night.
    OncePerLockout(Option<Weekday>),
    OnlyIfDropped(bool),
    /// Reserving something else from an item's raid loses the bonus on it.
    Forfeit(bool),
    /// How many reserves a player has in each raid. It only ever warns.
    ReserveLimit(u32),
}

/// The rules of one night.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct InForce {
    pub increment: u32,
    pub cap: Option<u32>,
    pub lockout_starts: Option<Weekday>,
    pub only_if_dropped: bool,
    pub forfeit: bool,
    pub reserve_limit: u32,
}

impl InForce {
    pub const DEFAULT: Self = Self {
        increment: 10,
        cap: None,
        lockout_starts: None,
        only_if_dropped: false,
        forfeit: false,
        reserve_limit: 2,
    };

    pub fn with(self, rule: Rule) -> Self {
        match rule {
            Rule::Increment(increment) => Self { increment, ..self },
            Rule::Cap(cap) => Self { cap, ..self },
            Rule::OncePerLockout(lockout_starts) => Self { lockout_starts, ..self },
            Rule::OnlyIfDropped(only_if_dropped) => Self { only_if_dropped, ..self },
            Rule::Forfeit(forfeit) => Self { forfeit, ..self },
            Rule::ReserveLimit(reserve_limit) => Self { reserve_limit, ..self },
        }
    }

    /// `+10`, or `up to +10` where a cap can cut it short.
    pub fn earning(self) -> String {
        format!("{}+{}", if self.cap.is_some() { "up to " } else { "" }, self.increment)
    }

    /// A bonus after one more night's earning.
    pub fn grown(self, bonus: u32) -> u32 {
        bonus.saturating_add(self.increment).min(self.cap.unwrap_or(u32::MAX)).max(bonus)
    }
}

/// What an officer does to a bonus.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Amount {
    Set(u32),
    Add(i32),
}

packable!(
    enum Standing {
        Eligible,
        Ineligible,
        Pug,
        Friend,
    }
);
packable! {
    enum Rule { Increment(points), Cap(most), OncePerLockout(day), OnlyIfDropped(on), Forfeit(on), ReserveLimit(most) }
}
