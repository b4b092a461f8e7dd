//! Some items, such as mounts, earn nothing. A bonus that one already has stays.

use super::{AddonCommand, Earning, HouseRule, ItemLabel, RuleCause, Summary, Topic, Values};
use crate::{game::ItemId, records::Rule, rules::tally::Cause, text::listed};
use std::collections::BTreeSet;

#[derive(Default, serde::Serialize)]
pub(crate) struct Excluded(pub BTreeSet<ItemId>);

const EXCLUDED: RuleCause = RuleCause {
    name: "excluded",
    history: "no bonus, the item is excluded",
    summary: Summary::Reserves("Excluded items"),
    addon_name: "excluded",
    addon_heading: "No PB: the item is excluded",
};

impl Excluded {
    pub(super) fn change(&mut self, item: ItemId, on: bool) -> &Self {
        _ = if on { self.0.insert(item) } else { self.0.remove(&item) };
        self
    }
}

impl HouseRule for Excluded {
    fn stored(&self) -> Rule {
        Rule::Exclude { item: self.0.last().copied().unwrap_or(ItemId(0)), on: !self.0.is_empty() }
    }

    fn values(&self) -> Values {
        Values::Items
    }

    fn topic(&self) -> Option<Topic> {
        (!self.0.is_empty()).then_some(Topic::Earning)
    }

    fn sentence(&self, label: ItemLabel) -> String {
        let items = listed(BTreeSet::from_iter(self.0.iter().copied().map(label)), "and");
        match self.0.len() {
            0 => "Every item can earn a bonus".to_owned(),
            1 => format!("{items} is excluded, and earns no bonus"),
            _ => format!("{items} are excluded, and earn no bonus"),
        }
    }

    fn addon_command(&self) -> Option<AddonCommand> {
        let (on, off) = ("%s earns no bonus", "%s earns like any other item");
        Some(AddonCommand { place: 8, word: "exclude", title: "Excluded items", on, off })
    }

    fn causes(&self) -> &'static [RuleCause] {
        &[EXCLUDED]
    }

    fn withhold(&self, earning: &Earning) -> Option<Cause> {
        self.0.contains(&earning.item).then_some(EXCLUDED.plain())
    }
}
