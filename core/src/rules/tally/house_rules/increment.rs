//! What a lost reserve earns each night, before the other rules adjust it.

use super::{HouseRule, ItemLabel, Topic, Values};
use crate::records::Rule;

#[derive(serde::Serialize)]
pub(crate) struct Increment(pub u32);

impl Default for Increment {
    fn default() -> Self {
        Self(10)
    }
}

impl HouseRule for Increment {
    fn stored(&self) -> Rule {
        Rule::Increment(self.0)
    }

    fn values(&self) -> Values {
        Values::Number(0..=1000)
    }

    fn topic(&self) -> Option<Topic> {
        Some(Topic::Earning)
    }

    fn sentence(&self, _: ItemLabel) -> String {
        format!("A lost reserve earns +{}", self.0)
    }
}
