//! What a merge of two players does to a raid that both had signed up for.

use super::{
    Announced,
    announced::{SignUp, State},
    characters::player_of,
    picks::check_room,
};
use crate::{loot::View, request::raids::Answer, rules::tally::Player};
use indexmap::{IndexMap, map::Entry};

/// An open raid with one sign-up for each player, so that nobody has two players' reserves.
pub(super) fn joined(view: View, raid: &Announced) -> Announced {
    if raid.state != State::Open {
        return raid.clone();
    }
    let mut by_player: IndexMap<Player, SignUp> = IndexMap::new();
    for made in &raid.sign_ups {
        match by_player.entry(player_of(view, &made.character)) {
            Entry::Vacant(place) => _ = place.insert(made.clone()),
            Entry::Occupied(mut earlier) => _ = earlier.insert(as_one(view, raid, earlier.get(), made)),
        }
    }
    Announced { sign_ups: by_player.into_values().collect(), ..raid.clone() }
}

/// The later sign-up stands unless it is out, and takes those of the other's items that it lacks and has room for.
fn as_one(view: View, raid: &Announced, earlier: &SignUp, later: &SignUp) -> SignUp {
    let (kept, other) = if later.answer == Answer::Out { (earlier, later) } else { (later, earlier) };
    let mut one = SignUp { member: kept.member.or(other.member), role: kept.role.or(other.role), ..kept.clone() };
    for item in other.reserves().iter().filter(|item| !kept.picks.contains(item)) {
        if check_room(view, raid, &one.picks, *item).is_ok() {
            one.picks.push(*item);
        }
    }
    one
}
