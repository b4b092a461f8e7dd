//! What a lost reserve earns each night.

use super::{Earning, HouseRule, Values};
use crate::{records::Rule, rules::tally::Cause};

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

    fn sentence(&self) -> String {
        format!("A lost reserve earns +{}", self.0)
    }

    fn earn(&self, _: &Earning, total: u32) -> Result<u32, Cause> {
        Ok(total.saturating_add(self.0))
    }
}
