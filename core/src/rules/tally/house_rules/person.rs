//! A person's characters share one bonus on each item, which stands under the main's name.

use super::{AddonCommand, HouseRule, ItemLabel, RuleCause, Summary, Topic, Values};
use crate::{
    game::{Moment, Night},
    records::Rule,
    rules::tally::{Cause, People, Step, Tally},
};

#[derive(Default, serde::Serialize)]
pub(crate) struct Person(pub bool);

const MOVED: RuleCause = RuleCause {
    name: "moved_to_main",
    history: "bonuses now follow the person, so +{before} goes to {character}",
    summary: Summary::Unlisted,
    addon_name: "moved to main",
    addon_heading: "Moved to the main",
};
const JOINED: RuleCause = RuleCause {
    name: "shared_with_alt",
    history: "now shared with {character}, and the higher of the two bonuses counts",
    summary: Summary::Unlisted,
    addon_name: "shared with alt",
    addon_heading: "Shared with an alt",
};

impl HouseRule for Person {
    fn stored(&self) -> Rule {
        Rule::Person(self.0)
    }

    fn values(&self) -> Values {
        Values::Switch
    }

    fn topic(&self) -> Option<Topic> {
        self.0.then_some(Topic::Earning)
    }

    fn sentence(&self, _: ItemLabel) -> String {
        let on = "A person's main and alts share one bonus on an item, and a win by any of them resets it";
        if self.0 { on } else { "Each character has bonuses of its own" }.to_owned()
    }

    fn addon_command(&self) -> Option<AddonCommand> {
        let (on, off) = ("Bonuses follow the person", "Each character has bonuses of its own");
        Some(AddonCommand { place: 6, word: "person", title: "Bonuses follow the person", on, off })
    }

    fn causes(&self) -> &'static [RuleCause] {
        &[MOVED, JOINED]
    }
}

/// Moves each alt's bonuses to its main when the rule begins. The higher one counts, since a sum would pay twice for a
/// night on which both were on the sheet.
pub(in crate::rules::tally) fn join(tally: &mut Tally, people: &People, when: (Moment, Night)) {
    for (alt, main) in people.alts() {
        for (item, points) in Vec::from_iter(tally.bonuses_of(alt)) {
            tally.record(when, (alt, main), item, MOVED.plain(), |_| 0);
            tally.record(when, (main, alt), item, JOINED.plain(), |own| own.max(points));
        }
    }
}

/// Whether the step joins bonuses after this night. Such a step is known in advance, and does not count yet.
pub(crate) fn joins_after(step: &Step, night: Night) -> bool {
    step.night > night && matches!(step.cause, Cause::HouseRule { why, .. } if *why == MOVED || *why == JOINED)
}
