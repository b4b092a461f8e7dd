//! A member's sign-ups as their data: listing them, erasing them, and bringing them in from an export.

use super::{Announced, announced::State, upkeep::MOST_KEPT};
use crate::game::{Moment, Owner};
use serde_json::{Value, json};

/// A member's sign-ups, as their own export lists them.
pub fn sign_ups_of(raids: &[Announced], member: Owner) -> Vec<Value> {
    let of_raid = |raid: &Announced| {
        let own = raid.sign_ups_of(Some(member)).map(|made| {
            json!({
                "raids": raid.raids, "starts_at": raid.starts_at.rfc3339(), "character": made.character,
                "answer": made.answer, "role": made.role, "item_ids": made.picks,
            })
        });
        Vec::from_iter(own)
    };
    raids.iter().flat_map(of_raid).collect()
}

impl Announced {
    /// Erases some members' sign-ups. A locked sheet is the guild's record, so there only their link to it goes.
    pub fn forget(&mut self, is_erased: impl Fn(Owner) -> bool) {
        let is_locked = self.state == State::Locked;
        self.sign_ups.retain(|made| is_locked || !made.member.is_some_and(&is_erased));
        for made in self.sign_ups.iter_mut().filter(|made| made.member.is_some_and(&is_erased)) {
            (made.member, made.role, made.picks) = (None, None, made.reserves().to_vec());
        }
    }

    /// Cancels the raid if the load of this instant brought it, since it would otherwise lock into a journal that it
    /// does not belong to. Returns whether it did.
    pub fn undo_load(&mut self, at: Moment) -> bool {
        let is_undone = self.loaded_at == Some(at) && (self.state != State::Cancelled || self.weekly.is_some());
        if is_undone {
            (self.state, self.weekly) = (State::Cancelled, None);
        }
        is_undone
    }
}

/// A server's raids, and those of an export that it lacks, without the sign-ups of members who have erased theirs.
pub(crate) fn merged(
    own: &[Announced],
    exported: Vec<Announced>,
    is_erased: impl Fn(Owner) -> bool,
    now: Moment,
) -> Vec<Announced> {
    let mut all = own.to_vec();
    for mut raid in exported.into_iter().rev() {
        // Open raids are never forgotten, so one load after another must not pile them up.
        if all.len() < 2 * MOST_KEPT && all.iter().all(|other| other.id != raid.id && !other.is_the_same_run(&raid)) {
            raid.forget(&is_erased);
            all.push(Announced { loaded_at: Some(now), ..raid });
        }
    }
    all
}
