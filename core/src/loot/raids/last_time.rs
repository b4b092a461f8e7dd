//! What a player did in earlier raids: their role, and their reserves.

use super::{Announced, characters::player_of};
use crate::{
    game::{ItemId, Night, catalog},
    loot::{View, hidden::may_show, roster::reserves_of},
    request::raids::Role,
    rules::tally::Player,
};

pub(super) fn last_role(view: View, player: &Player) -> Option<Role> {
    let with_role = |raid: &Announced| {
        let own =
            raid.sign_ups.iter().find(|made| made.role.is_some() && player_of(view, &made.character) == *player)?;
        Some((raid.starts_at, own.role?))
    };
    let raids = view.asker.raids.iter().filter(|raid| raid.team == view.ledger.team);
    raids.filter_map(with_role).max_by_key(|(starts_at, _)| *starts_at).map(|(_, role)| role)
}

/// Each item of the player's last earlier reserves in each instance, with how many times and on which night.
pub(super) fn last_reserves(view: View, raid: &Announced, player: &Player) -> Vec<(ItemId, usize, Night)> {
    let mut all: Vec<(ItemId, usize, Night)> = Vec::new();
    if !view.ledger.players.contains(player) {
        return all;
    }
    for instance in raid.instances() {
        let earlier = view.ledger.nights.range(..raid.night(&view.ledger.calendar)).rev();
        let on = |night: Night| {
            let own = view.ledger.sheets_of(night).flat_map(move |sheet| {
                reserves_of(sheet, player).filter(move |(item, _)| may_show(view, sheet, *item))
            });
            let own = own.filter(|(item, _)| catalog::drops_in(*item, &[instance].into()) == Some(true));
            Some(Vec::from_iter(own.map(|(item, times)| (item, times, night)))).filter(|own| !own.is_empty())
        };
        let last =
            earlier.filter(|(_, night)| night.reserved_raids.contains(&instance)).find_map(|(date, _)| on(*date));
        let new =
            Vec::from_iter(last.into_iter().flatten().filter(|(item, ..)| all.iter().all(|(other, ..)| other != item)));
        all.extend(new);
    }
    // If the limit is lower this time, the largest bonuses are kept.
    all.sort_by_key(|(item, ..)| std::cmp::Reverse(view.bonuses().of(player, *item)));
    all
}
