//! Earning stops at so many points. A bonus that is already higher stays.

use super::{AddonCommand, Earning, HouseRule, RuleCause, Summary, Values};
use crate::{
    records::{LARGEST_BONUS, Rule},
    rules::tally::{Cause, Step},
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

    fn sentence(&self) -> String {
        self.0.map_or("A bonus has no cap".to_owned(), |cap| format!("A bonus stops growing at +{cap}"))
    }

    fn addon_command(&self) -> Option<AddonCommand> {
        Some(AddonCommand { place: 1, word: "cap", title: "Cap", on: "Earning stops at %s", off: "There is no cap" })
    }

    fn causes(&self) -> &'static [RuleCause] {
        &[AT_CAP]
    }

    fn earn(&self, earning: &Earning, total: u32) -> Result<u32, Cause> {
        let Some(cap) = self.0 else { return Ok(total) };
        if earning.before < cap { Ok(total.min(cap)) } else { Err(Cause::HouseRule { why: &AT_CAP, night: None }) }
    }

    fn explain_gain(&self, step: &Step) -> Option<&'static str> {
        (self.0 == Some(step.after)).then_some("cut short by the cap")
    }
}
