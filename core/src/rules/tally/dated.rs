//! A team's dated rules, its players' dated standings, and who is whose alt.

use super::{People, Player, house_rules::InForce};
use crate::{
    game::{Calendar, Moment, Night},
    records::{Rule, Standing},
};
use borsh::{BorshDeserialize, BorshSerialize};
use foldhash::HashMap;
use std::collections::BTreeSet;

/// A team's changes of rules and standings, in the order they were made. A later change overrules an earlier one
/// from its own date on.
#[derive(Default, BorshSerialize, BorshDeserialize)]
pub(crate) struct Rules {
    pub rules: Vec<(Moment, Rule)>,
    pub standings: HashMap<Player, Vec<(Moment, Standing)>>,
    pub people: People,
}

impl Rules {
    pub fn at(&self, at: Moment) -> InForce {
        let mut in_force = InForce::default();
        for rule in begun(&self.rules, at) {
            in_force.set(rule);
        }
        in_force
    }

    /// Each night from which a person's characters share their bonuses or no longer do, in order.
    pub fn sharing(&self, calendar: &Calendar) -> Vec<(Night, bool)> {
        let changes = self.rules.iter().filter(|(_, rule)| matches!(rule, Rule::Person(_)));
        let nights = BTreeSet::from_iter(changes.map(|(from, _)| calendar.first_night_of_rule(*from)));
        nights.into_iter().map(|night| (night, self.at(calendar.span(night).start).person.0)).collect()
    }

    pub fn standing(&self, player: &Player, at: Moment) -> Standing {
        self.standings.get(player).and_then(|dated| begun(dated, at).next_back()).unwrap_or_default()
    }
}

fn begun<T: Copy>(dated: &[(Moment, T)], at: Moment) -> impl DoubleEndedIterator<Item = T> {
    dated.iter().filter(move |(from, _)| *from <= at).map(|(_, value)| *value)
}
