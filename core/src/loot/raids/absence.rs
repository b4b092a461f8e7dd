//! Who is absent when a team signs up here and reserves on a site. The raid has no sheet of its own to say so, and the
//! site's sheet may still list those who signed out.

use super::{Announced, announced::State, characters::player_of, sheet::signed_up};
use crate::{game::Night, journal::Close, loot::View, records::SignedUp, rules::ledger::TeamSheet};
use std::collections::BTreeSet;

/// A close of all that the night's loot shows, with nobody absent but those who signed out.
pub(crate) fn usual_close(view: View, night: Night) -> Close {
    let absent = sign_ups_without_a_sheet(view, night).into_iter().flat_map(|all| all.out).collect();
    Close { absent, ..view.ledger.plain_close(night) }
}

/// The sign-ups of the night's raids that have no sheet of their own. Absence holds for the whole night, so nobody is
/// out who won, rolled, or may have been in another of its raids or groups.
pub(super) fn sign_ups_without_a_sheet(view: View, night: Night) -> Vec<SignedUp> {
    let ledger = view.ledger;
    let is_tonights = |raid: &&Announced| {
        raid.team == ledger.team && raid.state != State::Cancelled && raid.night(&ledger.calendar) == night
    };
    let raids = Vec::from_iter(view.asker.raids.iter().filter(is_tonights));
    let of_raid = |raid: &&Announced| {
        let instances = raid.instances();
        let (own, others): (Vec<&TeamSheet>, Vec<_>) = (ledger.sheets_of(night).chain(ledger.pending_for(night)))
            .partition(|sheet| !sheet.raids.is_disjoint(&instances));
        let has_two_groups = own.iter().any(|sheet| sheet.placed.is_of_a_raid())
            || instances.iter().any(|instance| own.iter().filter(|sheet| sheet.raids.contains(instance)).count() > 1);
        let loot = ledger.loot_of(night);
        let rollers = loot.iter().flat_map(|loot| loot.rolls.iter()).map(|roll| ledger.names.player(&roll.player));
        let there: BTreeSet<_> =
            (raids.iter().flat_map(|raid| signed_up(&raid.sign_ups).expected).map(|name| player_of(view, &name)))
                .chain(others.iter().flat_map(|sheet| sheet.reserves.keys()).map(|(player, _)| player.clone()))
                .chain(loot.iter().filter_map(|loot| loot.winner.clone()))
                .chain(rollers)
                .collect();
        let mut all = signed_up(&raid.sign_ups);
        all.out.retain(|name| !has_two_groups && !there.contains(&player_of(view, name)));
        all
    };
    let lacks_a_sheet = |raid: &&&Announced| {
        raid.state == State::Locked && raid.starts_at <= view.asker.now && ledger.nights_of(&raid.id).is_empty()
    };
    raids.iter().filter(lacks_a_sheet).map(of_raid).collect()
}
