//! The few numbers that one version leaves for the next to compare its own with.

use crate::{game::TeamId, loot::Book, rules::ledger::Ledger};
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const VERSION: u32 = 1;

/// A stored format, made of plain types so that no change to a ledger changes it.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Baseline {
    v: u32,
    teams: BTreeMap<u32, TeamBaseline>,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TeamBaseline {
    /// The points above zero, by player and item id.
    pub bonuses: BTreeMap<String, BTreeMap<u32, u32>>,
    pub closed: BTreeSet<NaiveDate>,
}

impl Baseline {
    pub(super) fn new(teams: BTreeMap<u32, TeamBaseline>) -> Self {
        Self { v: VERSION, teams }
    }

    pub(super) fn of_team(&self, team: TeamId) -> Option<&TeamBaseline> {
        self.teams.get(&team.0)
    }

    /// Reads a stored baseline, or the snapshot of a release that stored none. `None` if it is damaged or newer.
    pub fn read(json: Option<&str>, snapshot: &[u8]) -> Option<Self> {
        match json {
            Some(json) => serde_json::from_str(json).ok().filter(|baseline: &Self| baseline.v == VERSION),
            None => super::format_4::read(snapshot),
        }
    }
}

impl Book {
    /// The text that [`Baseline::read`] reads.
    pub fn baseline(&self) -> serde_json::Result<String> {
        serde_json::to_string(&Baseline::new(self.ledgers.iter().map(|own| (own.team.0, of_ledger(own))).collect()))
    }
}

fn of_ledger(ledger: &Ledger) -> TeamBaseline {
    let closed = ledger.closed_nights().map(|night| night.0).collect();
    let mut bonuses: BTreeMap<String, BTreeMap<u32, u32>> = BTreeMap::new();
    for (player, item, points) in ledger.tally.bonuses() {
        bonuses.entry(player.to_string()).or_default().insert(item.0, points);
    }
    TeamBaseline { bonuses, closed }
}
