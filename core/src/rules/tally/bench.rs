//! The bench earns: a benched player who is not on the sheet earns on their latest reserves for that raid.

use super::{
    ClosedNight, People, Player, Reserved,
    attendance::{Register, Venue, is_from},
};
use crate::{
    game::{ItemId, Night},
    records::Attendance,
};
use foldhash::HashMap;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// Each character's last night on a sheet of each raid, with the reserves of that night that are still open.
#[derive(Default)]
pub(crate) struct Latest(pub HashMap<Player, BTreeMap<Venue, (Night, Vec<ItemId>)>>);

impl Latest {
    /// Notes one character's reserves of a night.
    pub(super) fn note(&mut self, night: Night, own: &[Reserved], is_open: impl Fn(&Reserved) -> bool) {
        let latest = self.0.entry(own[0].player.clone()).or_default();
        for reserved in own {
            let is_open = is_open(reserved);
            for &venue in &reserved.sheet.venues {
                let (last, items) = latest.entry(venue).or_insert((night, Vec::new()));
                if std::mem::replace(last, night) != night {
                    items.clear();
                }
                // An item of no known raid goes with each raid of its sheet.
                let belongs = venue.is_none() || is_from(reserved.item, venue) || is_from(reserved.item, None);
                items.extend((is_open && belongs).then_some(reserved.item));
            }
        }
    }

    pub(super) fn use_up(&mut self, character: &Player, item: ItemId) {
        for (_, items) in self.0.get_mut(character).into_iter().flat_map(BTreeMap::values_mut) {
            items.retain(|other| *other != item);
        }
    }

    /// The reserves that the bench brings to a night whose own reserves have been noted.
    pub(super) fn of_the_bench(&self, close: &ClosedNight, register: &Register, people: &People) -> Vec<Reserved> {
        let Some(call) = register.nights.get(&close.night) else { return Vec::new() };
        let mut carried = BTreeSet::new();
        for person in BTreeSet::from_iter(call.ever_benched().map(|character| people.main(character))) {
            for venue in call.run() {
                let mark = register.mark_in(people, person, close.night, venue);
                let own = people.characters(person).filter_map(|one| Some((one, self.0.get(one)?.get(&venue)?)));
                let last = own.clone().map(|(_, (night, _))| *night).max();
                if mark.is_some_and(|mark| mark.attendance == Attendance::Bench) && last != Some(close.night) {
                    let latest = own.filter(|(_, (night, _))| Some(*night) == last);
                    carried.extend(latest.flat_map(|(one, (_, items))| items.iter().map(move |item| (one, *item))));
                }
            }
        }
        let reserved = |(player, item): (&Player, _)| Reserved {
            player: player.clone(),
            item,
            covered: true,
            absent: false,
            sheet: Arc::default(),
        };
        carried.into_iter().map(reserved).collect()
    }
}
