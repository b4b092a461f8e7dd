//! Raid pugs: who was there, and what died.

use super::Role;
use crate::{
    game::{Guid, Moment, Name},
    records::loot::Class,
};
use serde::{Deserialize, Serialize};

/// One group's week in one raid.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lockout {
    pub raid: String,
    /// The raid's map, the same in every language.
    #[serde(default)]
    pub instance: Option<u32>,
    /// In English: `Heroic`, `Mythic` and so on.
    pub difficulty: String,
    /// When the lockout resets, rounded to the hour.
    pub resets: Moment,
    /// How many seconds past `resets` the file's clock put the reset. Up to a minute either way counts as none.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub drift: i32,
    /// Tells two groups of one week apart, if the addon can.
    #[serde(default)]
    pub group: Option<String>,
    /// The groups that the player has since merged into this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absorbed: Vec<String>,
    pub joined: Moment,
    pub seen: Moment,
    /// When the roster was last looked at.
    #[serde(default)]
    pub refreshed: Option<Moment>,
    #[serde(default)]
    pub leader: Option<Name>,
    /// In order of name.
    #[serde(default)]
    pub raiders: Vec<Raider>,
    /// Each boss once, in order of time.
    #[serde(default)]
    pub kills: Vec<Kill>,
    /// How many bosses the raid has.
    #[serde(default)]
    pub bosses: Option<u32>,
    #[serde(default)]
    pub stars: Option<u8>,
    #[serde(default)]
    pub tags: Vec<String>,
}

impl Lockout {
    /// The key that an entry's notes and id are filed under. It changes with the player's language or clock.
    pub fn key(&self) -> String {
        format!("{}|{}|{}|{}", self.raid, self.difficulty, self.resets.0, self.group.as_deref().unwrap_or_default())
    }
}

fn is_zero(seconds: &i32) -> bool {
    *seconds == 0
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Raider {
    pub name: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guid: Option<Guid>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// When the raider was first and last seen in the group.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub present: Option<(Moment, Moment)>,
    /// When the raider came late to a night, where `present` cannot show it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub came_late: Option<Moment>,
    /// When the raider left a night before its last kill, though they came back on another night.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left_early: Option<Moment>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Kill {
    pub boss: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encounter: Option<u32>,
    /// `None` if the boss was found dead in the character's saved instance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Moment>,
}
