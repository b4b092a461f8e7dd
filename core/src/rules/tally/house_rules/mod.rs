//! The list of house rules. Each rule has a file of its own, which implements [`HouseRule`].
//!
//! To add a rule, add its variant to [`Rule`] and follow the compiler through this file. Then give it a command in
//! `bot/commands/rules.rs`, a function in the addon's `rules/HouseRules.lua` and a scenario in `core/scenarios`.

mod absence;
mod cap;
mod definition;
pub(super) mod earning_limit;
mod excluded;
mod forfeit;
mod increment;
mod once_per_lockout;
mod only_if_dropped;
pub(crate) mod person;
mod presets;
mod reserve_limit;
mod short_lockouts;
pub(crate) mod slots;

pub(crate) use definition::{
    AddonCommand, Detail, Earning, HouseRule, ItemLabel, PlayerNight, RuleCause, Summary, Topic, Values,
};
pub(crate) use forfeit::forfeits;

use crate::records::Rule;
use serde::Serialize;

/// Every house rule's setting on one night. The fields' names are those of `rules --json`.
#[derive(Default, Serialize)]
pub(crate) struct InForce {
    pub increment: increment::Increment,
    pub excluded: excluded::Excluded,
    pub earning_limit: earning_limit::EarningLimit,
    pub only_if_dropped: only_if_dropped::OnlyIfDropped,
    pub lockout_starts: once_per_lockout::OncePerLockout,
    pub short_lockouts: short_lockouts::ShortLockouts,
    pub cap: cap::Cap,
    pub forfeit: forfeit::Forfeit,
    pub absence: absence::AbsenceCost,
    pub person: person::Person,
    pub reserve_limit: reserve_limit::ReserveLimit,
    pub slots: slots::Slots,
}

impl InForce {
    /// The order in which the rules take effect, in the bot and in the addon, and in which `/rules show` lists them.
    pub fn in_order(&self) -> impl Iterator<Item = &dyn HouseRule> {
        let Self {
            increment,
            excluded,
            earning_limit,
            only_if_dropped,
            lockout_starts,
            short_lockouts,
            cap,
            forfeit,
            absence,
            person,
            reserve_limit,
            slots,
        } = self;
        let rules: [&dyn HouseRule; _] = [
            increment,
            excluded,
            earning_limit,
            only_if_dropped,
            lockout_starts,
            short_lockouts,
            cap,
            forfeit,
            absence,
            person,
            reserve_limit,
            slots,
        ];
        rules.into_iter()
    }

    /// Changes one setting, and returns the rule that it belongs to.
    pub fn set(&mut self, rule: Rule) -> &dyn HouseRule {
        match rule {
            Rule::Increment(points) => self.increment.set(increment::Increment(points)),
            Rule::OnlyIfDropped(on) => self.only_if_dropped.set(only_if_dropped::OnlyIfDropped(on)),
            Rule::OncePerLockout(day) => self.lockout_starts.set(once_per_lockout::OncePerLockout(day)),
            Rule::ShortLockout { days, began } => self.short_lockouts.change(days, began),
            Rule::Cap(most) => self.cap.set(cap::Cap(most)),
            Rule::Forfeit(on) => self.forfeit.set(forfeit::Forfeit(on)),
            Rule::ReserveLimit(most) => self.reserve_limit.set(reserve_limit::ReserveLimit(most)),
            Rule::Absence(cost) => self.absence.set(absence::AbsenceCost(cost)),
            Rule::Exclude { item, on } => self.excluded.change(item, on),
            Rule::EarningLimit(most) => self.earning_limit.set(earning_limit::EarningLimit(most)),
            Rule::Person(on) => self.person.set(person::Person(on)),
            Rule::Slots(which) => self.slots.set(slots::Slots(which)),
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
