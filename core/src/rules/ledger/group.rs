//! What the addon saw of the group at a night's kills.

use crate::{
    game::{Moment, catalog::Raid},
    rules::{
        resolve::{decisions::Sighting, names::Names},
        tally::Player,
    },
};
use borsh::{BorshDeserialize, BorshSerialize};
use foldhash::HashSet;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default, BorshSerialize, BorshDeserialize)]
pub(crate) struct Group {
    /// When each player was first seen, and whether the addon that saw them had seen a kill in that raid before.
    pub arrivals: BTreeMap<Player, (Moment, bool)>,
    /// Each encounter's last kill, with those who had left the group at every kill of it.
    kills: BTreeMap<u32, (Moment, BTreeSet<Player>)>,
}

impl Group {
    pub(super) fn new(mut sightings: Vec<&Sighting>, names: &Names) -> Self {
        sightings.sort_by_key(|seen| seen.at);
        let (mut group, mut begun) = (Self::default(), HashSet::default());
        for seen in sightings {
            let is_late = !begun.insert((&seen.device, Raid::of_encounter(seen.encounter)));
            for name in &seen.joined {
                group.arrivals.entry(names.player(name)).or_insert((seen.at, is_late));
            }
            let mut gone = BTreeSet::from_iter(seen.gone.iter().map(|name| names.player(name)));
            gone.retain(|player| group.kills.get(&seen.encounter).is_none_or(|(_, before)| before.contains(player)));
            group.kills.insert(seen.encounter, (seen.at, gone));
        }
        group
    }

    /// Whether the addon saw the player that night, but not at this boss's kill.
    pub fn saw_miss(&self, player: &Player, encounter: u32) -> bool {
        let both = self.arrivals.get(player).zip(self.kills.get(&encounter));
        both.is_some_and(|((arrived, _), (killed, gone))| arrived > killed || gone.contains(player))
    }
}
