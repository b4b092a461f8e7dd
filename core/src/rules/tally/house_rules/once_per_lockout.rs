//! A bonus grows only once in each lockout.

use super::{AddonCommand, Detail, Earning, HouseRule, ItemLabel, RuleCause, Summary, Topic, Values};
use crate::{
    game::{ItemId, Night, catalog},
    records::Rule,
    rules::tally::Cause,
};
use chrono::{NaiveDate, Weekday};

/// The day whose night starts a weekly lockout.
#[derive(Default, serde::Serialize)]
pub(crate) struct OncePerLockout(pub Option<Weekday>);

const WEEK: u8 = 7;
const ONCE: &str =
    "A bonus grows once a lockout (weekly from %s, or every 3 or 5 days in a raid that resets that often)";
const EARNED_THIS_LOCKOUT: RuleCause = RuleCause {
    name: "earned_this_lockout",
    history: "no bonus, already earned this lockout on {night}",
    summary: Summary::Reserves("Earned earlier this lockout"),
    addon_name: "this lockout",
    addon_heading: "No PB: already earned this lockout",
};

impl HouseRule for OncePerLockout {
    fn stored(&self) -> Rule {
        Rule::OncePerLockout(self.0)
    }

    fn values(&self) -> Values {
        Values::WeekdayOrOff
    }

    fn topic(&self) -> Option<Topic> {
        self.0.map(|_| Topic::Earning)
    }

    fn sentence(&self, _: ItemLabel) -> String {
        self.0.map_or("A bonus can grow every night".to_owned(), |day| ONCE.replace("%s", &day_name(day)))
    }

    fn addon_command(&self) -> Option<AddonCommand> {
        Some(AddonCommand { place: 2, word: "lockout", title: "Once a lockout", on: ONCE, off: "Every night earns" })
    }

    fn causes(&self) -> &'static [RuleCause] {
        &[EARNED_THIS_LOCKOUT]
    }

    fn withhold(&self, &Earning { tally, night, player, sharing, item, .. }: &Earning) -> Option<Cause> {
        let reset_day = self.0?;
        // The bonus may have grown under an alt's name, before the person's bonuses were joined.
        let alts = sharing.into_iter().flat_map(|people| people.characters(player).skip(1));
        let last_of = |character| tally.history(character, item).rfind(|step| step.cause == Cause::Earned);
        let last = alts.chain([player]).filter_map(last_of).max_by_key(|step| step.night)?;
        is_one_lockout(item, last.night, night, reset_day)
            .then_some(Cause::HouseRule { why: &EARNED_THIS_LOCKOUT, detail: Detail::Night(last.night) })
    }
}

/// A raid that resets more often than weekly has no reset day, so only the gap between two nights
/// can show that they are of different lockouts. An item of several raids goes by the slowest.
fn is_one_lockout(item: ItemId, earlier: Night, night: Night, reset_day: Weekday) -> bool {
    let drops = catalog::item(item).into_iter().flat_map(|item| &item.drops);
    match drops.map(|(raid, _)| raid.reset_days()).max() {
        Some(days) if days < WEEK => night < earlier.plus(days.into()),
        _ => earlier.0.week(reset_day) == night.0.week(reset_day),
    }
}

/// chrono spells a weekday out only as part of a date.
fn day_name(day: Weekday) -> String {
    NaiveDate::from_isoywd_opt(2001, 1, day).map(|date| date.format("%A").to_string()).unwrap_or_default()
}
