//! When the raids that reset more often than weekly do so. Their cycle is fixed, but differs by region and game.

use super::{AddonCommand, HouseRule, ItemLabel, Topic, Values};
use crate::{game::Night, records::Rule, text::listed};
use std::collections::BTreeMap;

/// For each length of lockout in days, one night that began such a lockout.
#[derive(Default, serde::Serialize)]
pub(crate) struct ShortLockouts(pub BTreeMap<u8, Night>);

impl ShortLockouts {
    pub(super) fn change(&mut self, days: u8, began: Option<Night>) -> &Self {
        self.0.remove(&days);
        self.0.extend(began.map(|night| (days, night)));
        self
    }

    /// Whether two nights are in one lockout of this length. With no known reset, only a long enough gap between them
    /// shows that they are not.
    pub(super) fn is_one(&self, days: u8, earlier: Night, night: Night) -> bool {
        let number = |began: &Night, night: Night| (night.0 - began.0).num_days().div_euclid(days.into());
        self.0
            .get(&days)
            .map_or(night < earlier.plus(days.into()), |began| number(began, earlier) == number(began, night))
    }
}

impl HouseRule for ShortLockouts {
    fn stored(&self) -> Rule {
        let last = self.0.last_key_value();
        Rule::ShortLockout { days: last.map_or(0, |(days, _)| *days), began: last.map(|(_, night)| *night) }
    }

    fn values(&self) -> Values {
        Values::Cycles
    }

    fn topic(&self) -> Option<Topic> {
        (!self.0.is_empty()).then_some(Topic::Earning)
    }

    fn sentence(&self, _: ItemLabel) -> String {
        let cycles = self.0.iter().map(|(days, night)| format!("every {days} days from {}", night.long()));
        let cycles = listed(cycles, "or");
        if self.0.is_empty() {
            "A short lockout is counted from a bonus's last gain".to_owned()
        } else {
            format!("Short lockouts begin {cycles}")
        }
    }

    fn addon_command(&self) -> Option<AddonCommand> {
        let (on, off) = ("Short lockouts begin %s", "That lockout is counted from a bonus's last gain");
        Some(AddonCommand { place: 10, word: "short", title: "Short lockouts", on, off })
    }
}
