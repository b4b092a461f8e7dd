//! How many reserves a player has in each raid. The sheet check warns of other counts, and the tally ignores them.

use super::{HouseRule, ItemLabel, Topic, Values};
use crate::{records::Rule, text::count};

#[derive(serde::Serialize)]
pub(crate) struct ReserveLimit(pub u32);

impl Default for ReserveLimit {
    fn default() -> Self {
        Self(2)
    }
}

impl HouseRule for ReserveLimit {
    fn stored(&self) -> Rule {
        Rule::ReserveLimit(self.0)
    }

    fn values(&self) -> Values {
        Values::Number(1..=20)
    }

    fn topic(&self) -> Option<Topic> {
        Some(Topic::Reserving)
    }

    fn sentence(&self, _: ItemLabel) -> String {
        format!("A player has {} in each raid", count(self.0 as usize, "reserve"))
    }
}
