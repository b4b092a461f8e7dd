//! Only so many of a player's reserves earn in each raid: those with the highest bonuses.

use super::{AddonCommand, Detail, Earning, HouseRule, ItemLabel, RuleCause, Summary, Topic, Values};
use crate::{
    game::ItemId,
    records::Rule,
    rules::tally::{
        Cause,
        attendance::{Venue, is_from},
    },
};
use foldhash::HashMap;
use std::{cmp::Reverse, collections::BTreeSet};

#[derive(Default, serde::Serialize)]
pub(crate) struct EarningLimit(pub Option<u32>);

const OVER_THE_LIMIT: RuleCause = RuleCause {
    name: "over_the_earning_limit",
    history: "no bonus, only {count} of a player's reserves in a raid can earn",
    summary: Summary::Reserves("Over the limit of reserves that earn"),
    addon_name: "over the limit",
    addon_heading: "No PB: over the limit of reserves that earn",
};

impl HouseRule for EarningLimit {
    fn stored(&self) -> Rule {
        Rule::EarningLimit(self.0)
    }

    fn values(&self) -> Values {
        Values::NumberOrOff(20)
    }

    fn topic(&self) -> Option<Topic> {
        self.0.map(|_| Topic::Earning)
    }

    fn sentence(&self, _: ItemLabel) -> String {
        match self.0 {
            None => "All of a player's reserves can earn".to_owned(),
            Some(1) => "In each raid, only a player's reserve with the highest bonus earns".to_owned(),
            Some(most) => format!("In each raid, only a player's {most} reserves with the highest bonuses earn"),
        }
    }

    fn addon_command(&self) -> Option<AddonCommand> {
        let (on, off) = ("In each raid, only %s of a player's reserves can earn", "All of a player's reserves earn");
        Some(AddonCommand { place: 5, word: "earning", title: "Reserves that earn", on, off })
    }

    fn causes(&self) -> &'static [RuleCause] {
        &[OVER_THE_LIMIT]
    }

    fn withhold(&self, earning: &Earning) -> Option<Cause> {
        let most = self.0.filter(|most| earning.place >= *most as usize)?;
        Some(Cause::HouseRule { why: &OVER_THE_LIMIT, detail: Detail::Count(most) })
    }
}

/// How many of one player's reserves come before each in its raid: the higher bonus first, and then the lower item id.
/// An item of several raids counts in the first of them that was `run`.
pub(crate) fn places(bonuses: impl Iterator<Item = (ItemId, u32)>, run: &BTreeSet<Venue>) -> HashMap<ItemId, usize> {
    let raid_of = |item| run.iter().copied().find(|venue| is_from(item, *venue)).flatten();
    let ranked = BTreeSet::from_iter(bonuses.map(|(item, bonus)| (raid_of(item), Reverse(bonus), item)));
    let ranked = Vec::from_iter(ranked);
    ranked.chunk_by(|a, b| a.0 == b.0).flat_map(|of_raid| of_raid.iter().map(|(.., item)| *item).zip(0..)).collect()
}
