//! The list of house rules. Each rule has a file of its own, which implements [`HouseRule`].
//!
//! To add a rule, add its variant to [`Rule`] and follow the compiler through this file. Then give it a command in
//! `bot/commands/rules.rs`, a function in the addon's `rules/HouseRules.lua` and a scenario in `core/scenarios`.

mod cap;
mod definition;
mod forfeit;
mod increment;
mod once_per_lockout;
mod only_if_dropped;
mod reserve_limit;

pub(crate) use definition::{AddonCommand, Earning, HouseRule, PlayerNight, RuleCause, Summary, Values};
pub(crate) use forfeit::forfeits;

use crate::records::Rule;
use serde::Serialize;

/// Every house rule's setting on one night. The fields' names are those of `rules --json`.
#[derive(Default, Serialize)]
pub(crate) struct InForce {
    pub increment: increment::Increment,
    pub only_if_dropped: only_if_dropped::OnlyIfDropped,
    pub lockout_starts: once_per_lockout::OncePerLockout,
    pub cap: cap::Cap,
    pub forfeit: forfeit::Forfeit,
    pub reserve_limit: reserve_limit::ReserveLimit,
}

impl InForce {
    /// The order in which the rules take effect, in the bot and in the addon, and in which `/rules show` lists them.
    pub fn in_order(&self) -> impl Iterator<Item = &dyn HouseRule> {
        let Self { increment, only_if_dropped, lockout_starts, cap, forfeit, reserve_limit } = self;
        let rules: [&dyn HouseRule; _] = [increment, only_if_dropped, lockout_starts, cap, forfeit, reserve_limit];
        rules.into_iter()
    }

    /// Changes one setting, and returns the rule that it belongs to.
    pub fn set(&mut self, rule: Rule) -> &dyn HouseRule {
        match rule {
            Rule::Increment(points) => self.increment.set(increment::Increment(points)),
            Rule::OnlyIfDropped(on) => self.only_if_dropped.set(only_if_dropped::OnlyIfDropped(on)),
            Rule::OncePerLockout(day) => self.lockout_starts.set(once_per_lockout::OncePerLockout(day)),
            Rule::Cap(most) => self.cap.set(cap::Cap(most)),
            Rule::Forfeit(on) => self.forfeit.set(forfeit::Forfeit(on)),
            Rule::ReserveLimit(most) => self.reserve_limit.set(reserve_limit::ReserveLimit(most)),
        }
    }

    /// The total that a bonus grows to when it earns, and why that is not simply the increment more.
    pub fn grow(&self, before: u32) -> (u32, Vec<&'static str>) {
        let (mut total, mut reasons) = (before.saturating_add(self.increment.0), Vec::new());
        for rule in self.in_order() {
            if let Some((adjusted, reason)) = rule.adjust(before, total) {
                total = adjusted;
                reasons.push(reason);
            }
        }
        (total, reasons)
    }

    /// What a lost reserve earns: `+10`, or `up to +10` where a cap can cut it short.
    pub fn earning(&self) -> String {
        format!("{}+{}", if self.cap.0.is_some() { "up to " } else { "" }, self.increment.0)
    }
}
