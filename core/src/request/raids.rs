//! What can be asked of a raid that is announced in Discord. Buttons store these, so variants and fields are only
//! ever added.

use super::LootAddon;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// The raid's id, date or name. `None` means the next raid that the step can apply to.
    pub raid: Option<String>,
    pub whom: Whom,
    pub step: Step,
    /// Whether the asker has agreed to what the step would warn of.
    pub confirmed: bool,
}

/// The character that a step is for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whom {
    /// The character that the asker has signed up with, or usually does.
    Usual,
    /// One of the asker's characters or, for an officer, anybody.
    Named(String),
    /// A character that the asker says is theirs.
    Own(String),
    /// A character of the asker's whose name they are about to type.
    ToType,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Shows a character's sign-up and reserves, with the menus that change them.
    Open,
    /// Does what `Open` does, in place of another screen.
    Back,
    /// Offers other characters.
    Characters,
    /// Offers the bosses of one instance, which is given by its place among the raid's.
    Instance(usize),
    /// Offers a boss's items. The boss is given by its place in the raid's menu.
    Boss {
        place: usize,
        page: usize,
    },
    /// Offers the items that the character has a bonus on.
    Bonuses,
    /// Shows everybody's sign-ups and reserves.
    Everyone,

    /// Signs up. Whatever is `None` stays as it was, and a new sign-up's answer is that they are coming.
    SignUp {
        answer: Option<Answer>,
        role: Option<Role>,
    },
    /// Takes the character off the raid's list altogether.
    Leave,
    Reserve(String),
    Withdraw(String),
    SameAsLastTime,
    /// Starts or stops the asker's reminders, for all raids.
    Remind(bool),

    Create(Settings),
    Edit(Settings),
    HardReserve {
        item: String,
        holder: Option<String>,
        on: bool,
    },
    Cancel,
    StopRepeating,
    Lock,
    /// Opens a locked or cancelled raid again.
    Unlock,
    /// Gives the looter's string, for this addon or else for the one that the team used last.
    String(Option<LootAddon>),
}

/// What an officer typed about a raid. `None` leaves a setting as it is, or at its default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub raids: Option<String>,
    pub when: Option<String>,
    pub limit: Option<u32>,
    pub weekly: Option<bool>,
    /// How many minutes before the start the reserves lock.
    pub lock: Option<u32>,
    pub hidden: Option<bool>,
    pub doubles: Option<bool>,
    pub note: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Coming,
    Late,
    Maybe,
    Out,
    /// Only an officer gives this answer, since the bench earns.
    Bench,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Tank,
    Healer,
    Melee,
    Ranged,
}

impl Answer {
    /// The answers that a raider can give.
    pub const ALL: [Self; 4] = [Self::Coming, Self::Late, Self::Maybe, Self::Out];

    pub fn label(self) -> &'static str {
        match self {
            Self::Coming => "Coming",
            Self::Late => "Late",
            Self::Maybe => "Maybe",
            Self::Out => "Out",
            Self::Bench => "Bench",
        }
    }
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Tank, Self::Healer, Self::Melee, Self::Ranged];

    pub fn label(self) -> &'static str {
        match self {
            Self::Tank => "Tank",
            Self::Healer => "Healer",
            Self::Melee => "Melee",
            Self::Ranged => "Ranged",
        }
    }
}

impl Step {
    /// This step in a raid, for the asker's usual character.
    pub fn in_raid(self, raid: Option<String>) -> Request {
        Request { raid, whom: Whom::Usual, step: self, confirmed: false }
    }

    pub fn is_for_officers(&self) -> bool {
        self.runs_the_raid() || matches!(self, Self::SignUp { answer: Some(Answer::Bench), .. })
    }

    /// Whether the step is about the whole raid, and not one character. There is no `_` arm, so a new step must choose.
    pub fn runs_the_raid(&self) -> bool {
        match self {
            Self::Open
            | Self::Back
            | Self::Characters
            | Self::Instance(_)
            | Self::Boss { .. }
            | Self::Bonuses
            | Self::Everyone
            | Self::SignUp { .. }
            | Self::Leave
            | Self::Reserve(_)
            | Self::Withdraw(_)
            | Self::SameAsLastTime
            | Self::Remind(_) => false,
            Self::Create(_)
            | Self::Edit(_)
            | Self::HardReserve { .. }
            | Self::Cancel
            | Self::StopRepeating
            | Self::Lock
            | Self::Unlock
            | Self::String(_) => true,
        }
    }

    pub(crate) fn only_shows(&self) -> bool {
        self.leads_to_a_pick() || matches!(self, Self::Open | Self::Back | Self::Everyone)
    }

    /// Whether the step shows a menu that is of no use to somebody who can no longer reserve.
    pub(crate) fn leads_to_a_pick(&self) -> bool {
        matches!(self, Self::Characters | Self::Instance(_) | Self::Boss { .. } | Self::Bonuses)
    }
}

impl Request {
    /// Whether the request can change anything. Saying that a character is one's own claims it.
    pub fn may_change(&self) -> bool {
        !self.step.only_shows() || matches!(self.whom, Whom::Own(_))
    }
}
