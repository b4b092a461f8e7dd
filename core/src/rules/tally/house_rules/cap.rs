//! Earning stops at so many points. A bonus that is already higher stays.

use super::{AddonCommand, Earning, HouseRule, ItemLabel, RuleCause, Summary, Topic, Values};
use crate::{
    records::{LARGEST_BONUS, Rule},
    rules::tally::Cause,
};

#[derive(Default, serde::Serialize)]
pub(crate) struct Cap(pub Option<u32>);

const AT_CAP: RuleCause = RuleCause {
    name: "at_cap",
    history: "no bonus, already at the cap",
    summary: Summary::Players("At the cap"),
    addon_name: "at cap",
    addon_heading: "No PB: at the cap",
};

impl HouseRule for Cap {
    fn stored(&self) -> Rule {
        Rule::Cap(self.0)
    }

    fn values(&self) -> Values {
        Values::NumberOrOff(LARGEST_BONUS as u32)
    }

    fn topic(&self) -> Option<Topic> {
        self.0.map(|_| Topic::Earning)
    }

    fn sentence(&self, _: ItemLabel) -> String {
        self.0.map_or("A bonus has no cap".to_owned(), |cap| format!("A bonus stops growing at +{cap}"))
    }

    fn addon_command(&self) -> Option<AddonCommand> {
        Some(AddonCommand { place: 1, word: "cap", title: "Cap", on: "Earning stops at %s", off: "There is no cap" })
    }

    fn causes(&self) -> &'static [RuleCause] {
        &[AT_CAP]
    }

    fn withhold(&self, earning: &Earning) -> Option<Cause> {
        (earning.before >= self.0?).then_some(AT_CAP.plain())
    }

    fn adjust(&self, _before: u32, total: u32) -> Option<(u32, &'static str)> {
        self.0.filter(|cap| total > *cap).map(|cap| (cap, "cut short by the cap"))
    }
}
