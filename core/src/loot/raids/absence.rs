//! What a close takes from the sign-ups: who is late, and who is absent or on the bench when a team signs up here and
//! reserves on a site. Such a raid has no sheet of its own to say so, and the site's may still list those who signed out.

use super::{Announced, announced::State, characters::player_of, sheet::signed_up};
use crate::{
    game::Night,
    journal::Close,
    loot::View,
    records::{Attendance, SignedUp},
    request::raids::Answer,
    rules::ledger::TeamSheet,
};
use std::collections::{BTreeMap, BTreeSet};

/// A close of all that the night's loot shows, with what the sign-ups say that the night's sheets do not.
pub(crate) fn usual_close(view: View, night: Night) -> Close {
    let mut signed_up = BTreeMap::new();
    let without_a_sheet = sign_ups_without_a_sheet(view, night);
    let raids = || without_a_sheet.iter();
    signed_up.extend(raids().flat_map(|all| &all.out).map(|name| (name.clone(), Attendance::Absent)));
    signed_up.extend(raids().flat_map(|all| &all.bench).map(|name| (name.clone(), Attendance::Bench)));
    signed_up.extend(raids().flat_map(SignedUp::coming).map(|name| (name.clone(), Attendance::Present)));
    // A sheet does not say who is late, so that a raider can say so after the lock without making a new version.
    let has_begun = |raid: &&Announced| raid.state == State::Locked && raid.starts_at <= view.asker.now;
    let sign_ups = raids_on(view, night).filter(has_begun).flat_map(|raid| &raid.sign_ups);
    let late = sign_ups.filter(|made| made.answer == Answer::Late);
    signed_up.extend(late.map(|made| (made.character.clone(), Attendance::Late)));
    Close { signed_up, ..view.ledger.plain_close(night) }
}

fn raids_on(view: View<'_>, night: Night) -> impl Iterator<Item = &Announced> {
    view.asker.raids.iter().filter(move |raid| {
        raid.team == view.ledger.team && raid.state != State::Cancelled && raid.night(&view.ledger.calendar) == night
    })
}

/// The sign-ups of the night's raids that have no sheet of their own. Absence holds for the whole night, so nobody is
/// out who won, rolled, or may have been in another of its raids or groups.
pub(super) fn sign_ups_without_a_sheet(view: View, night: Night) -> Vec<SignedUp> {
    let ledger = view.ledger;
    let raids = Vec::from_iter(raids_on(view, night));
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
