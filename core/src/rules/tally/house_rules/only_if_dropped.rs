//! A reserve earns only on a night when its item drops.

use super::{AddonCommand, Earning, HouseRule, ItemLabel, RuleCause, Summary, Topic, Values};
use crate::{records::Rule, rules::tally::Cause};

#[derive(Default, serde::Serialize)]
pub(crate) struct OnlyIfDropped(pub bool);

const DID_NOT_DROP: RuleCause = RuleCause {
    name: "did_not_drop",
    history: "no bonus, it did not drop",
    summary: Summary::Reserves("No drop recorded"),
    addon_name: "did not drop",
    addon_heading: "No PB: did not drop",
};

impl HouseRule for OnlyIfDropped {
    fn stored(&self) -> Rule {
        Rule::OnlyIfDropped(self.0)
    }

    fn values(&self) -> Values {
        Values::Switch
    }

    fn topic(&self) -> Option<Topic> {
        self.0.then_some(Topic::Earning)
    }

    fn sentence(&self, _: ItemLabel) -> String {
        format!("A reserve earns {} its item drops", if self.0 { "only when" } else { "whether or not" })
    }

    fn addon_command(&self) -> Option<AddonCommand> {
        let (on, off) = ("Only if dropped is on", "Only if dropped is off");
        Some(AddonCommand { place: 3, word: "dropped", title: "Only if dropped", on, off })
    }

    fn causes(&self) -> &'static [RuleCause] {
        &[DID_NOT_DROP]
    }

    fn withhold(&self, earning: &Earning) -> Option<Cause> {
        (self.0 && !earning.dropped).then_some(DID_NOT_DROP.plain())
    }
}
