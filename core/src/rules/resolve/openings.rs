//! Which number stands when opening balances, corrections and a second set of balances touch the same bonus? The
//! officer's later word wins, although a balance is dated to an earlier night.

use super::decisions::{Closing, TeamDecisions};
use crate::{
    game::{BatchId, ItemId, Moment, Night},
    rules::tally::{Corrected, CorrectionKind, Player},
};
use foldhash::HashMap;

impl TeamDecisions {
    /// The last night covered by the balances that the team moved in with. Balances that are sent once nights have been
    /// closed only correct some bonuses, and cover no night.
    pub fn moved_in_on(&self) -> Option<Night> {
        let first_closed_in = |until: Night| {
            let closes = self.closings.iter().filter(
                |(.., closing)| matches!(closing, Closing::Close(close) if self.calendar.night_of_stored(close.night) <= until),
            );
            closes.map(|(batch, ..)| *batch).min()
        };
        let mut dated =
            self.openings.iter().map(|opening| (opening.batch, self.calendar.night_of_stored(opening.night)));
        // Balances that are sent again put a wrong date right, so the last ones count.
        dated
            .rfind(|(batch, night)| first_closed_in(*night).is_none_or(|closed| closed > *batch))
            .map(|(_, night)| night)
    }

    /// Tells whether a balance as of `night` takes the place of a correction that was made before it was sent. It does,
    /// unless the correction was made to a later night's numbers.
    pub fn balance_replaces(&self, night: Night) -> impl Fn(BatchId) -> bool + use<> {
        let later = self.closings.iter().filter(
            |(.., closing)| matches!(closing, Closing::Close(close) if self.calendar.night_of_stored(close.night) > night),
        );
        let first_later_close = later.map(|(batch, ..)| *batch).min();
        move |correction| first_later_close.is_none_or(|close| correction <= close)
    }
}

/// Sorts corrections into the order they were made, and moves each to an instant that lets the later word win.
/// `holder` says whose bonus a correction changes.
pub(crate) fn in_order(
    mut all: Vec<Corrected>,
    own: &TeamDecisions,
    holder: impl Fn(&Corrected) -> Player,
) -> Vec<Corrected> {
    all.sort_by_key(|made| made.batch);
    if own.openings.is_empty() {
        return all;
    }
    // Balances sent again for an earlier night put a wrong date right.
    let mut earliest: HashMap<(Player, ItemId), Night> = HashMap::default();
    all.reverse();
    all.retain(|made| {
        let key = (holder(made), made.item);
        let is_replaced =
            made.kind == CorrectionKind::Opening && earliest.get(&key).is_some_and(|night| *night < made.night);
        if made.kind == CorrectionKind::Opening && !is_replaced {
            earliest.insert(key, made.night);
        }
        !is_replaced
    });
    all.reverse();

    // Each bonus's corrections so far, as places, and the latest instant of its balances.
    let mut accounts: HashMap<(Player, ItemId), (Vec<usize>, Option<Moment>)> = HashMap::default();
    let mut by_night = HashMap::default();
    for place in 0..all.len() {
        let (earlier, rest) = all.split_at_mut(place);
        let made = &mut rest[0];
        let (corrections, opened) = accounts.entry((holder(made), made.item)).or_default();
        if made.kind == CorrectionKind::Opening {
            let replaces = by_night.entry(made.night).or_insert_with(|| own.balance_replaces(made.night));
            for &before in corrections.iter() {
                let before = &mut earlier[before];
                if replaces(before.batch) {
                    before.at = before.at.min(made.at);
                }
            }
            *opened = Some(made.at).max(*opened);
        } else {
            // A balance as of tonight stands at an instant that is still to come.
            made.at = opened.map_or(made.at, |opened| made.at.max(opened));
            corrections.push(place);
        }
    }
    all
}
