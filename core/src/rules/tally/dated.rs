//! A team's dated rules, and its players' dated standings.

use super::Player;
use crate::{
    game::{Moment, pack::packable},
    records::{InForce, Rule, Standing},
};
use std::collections::HashMap;

/// In the order they were made. A later one overrules an earlier one from its own date on.
#[derive(Default)]
pub(crate) struct Rules {
    pub rules: Vec<(Moment, Rule)>,
    pub standings: HashMap<Player, Vec<(Moment, Standing)>>,
}

impl Rules {
    pub fn at(&self, at: Moment) -> InForce {
        begun(&self.rules, at).fold(InForce::DEFAULT, InForce::with)
    }

    pub fn standing(&self, player: &Player, at: Moment) -> Standing {
        self.standings.get(player).and_then(|dated| begun(dated, at).next_back()).unwrap_or_default()
    }
}

fn begun<T: Copy>(dated: &[(Moment, T)], at: Moment) -> impl DoubleEndedIterator<Item = T> {
    dated.iter().filter(move |(from, _)| *from <= at).map(|(_, value)| *value)
}

packable!(struct Rules { rules, standings });
