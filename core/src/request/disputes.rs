//! Requests about a line of history that its raider disputes. Users read of a dispute as a query.

use crate::game::{ItemId, TeamId};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// A menu of the asker's own lines, newest first, perhaps for one item only.
    Lines { team: TeamId, item: Option<ItemId>, page: usize },
    /// Disputes the line that has this id in the menu.
    Raise { team: TeamId, line: String, note: Option<String> },
    /// An officer's answer, which needs a verdict, some words or both.
    Answer { dispute: String, verdict: Option<Verdict>, words: Option<String> },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Right,
    PutRight,
}

impl Request {
    pub fn is_for_officers(&self) -> bool {
        matches!(self, Self::Answer { .. })
    }

    pub fn may_change(&self) -> bool {
        !matches!(self, Self::Lines { .. })
    }
}

impl Verdict {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Right => "It is right",
            Self::PutRight => "It is put right",
        }
    }
}
