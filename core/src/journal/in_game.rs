//! What the addon recorded. This is a stored format: add optional fields, and change nothing.

use super::Fact;
use crate::{
    game::{ItemId, Moment, Name, TeamId},
    records::{Amount, addon::EventId},
};
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// One thing that was done or seen in game. Every save of the addon names all of its events, and
/// each takes its place once, with the first batch that does. So an old decision that is uploaded
/// again never overrules a newer one made in Discord.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct InGame {
    pub id: EventId,
    pub team: TeamId,
    pub at: Moment,
    /// The character who was playing.
    pub by: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undoes: Option<EventId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<Fact>,
    /// Bonus changes are held apart from the facts, since one upload can hold closes and the corrections between them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<BonusChange>,
    /// Who came on or off the roster, and when. A removal's clear is among the changes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<(Name, Moment, bool)>,
}

/// A correction made in game or, with no item, a clear.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct BonusChange {
    pub at: Moment,
    /// An instant of the last night whose grants the officer could see.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follows: Option<Moment>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub item: Option<(ItemId, Amount)>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_removal: bool,
}
