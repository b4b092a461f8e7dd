//! What a phase had brought going into a night, and so what a player should not reserve.

use super::{View, roster::locks_of};
use crate::{
    game::{
        ItemId, Night,
        catalog::{self, Slot},
    },
    rules::{
        ledger::Loot,
        tally::{Kind, Lock, Player},
    },
};
use foldhash::{HashMap, HashSet};

pub(super) struct Past<'a> {
    view: View<'a>,
    night: Night,
    /// The night on which each wanted player last won each item.
    wins: HashMap<(&'a Player, ItemId), Night>,
    /// The phase's locks, by player and slot.
    locks: &'a [Lock],
    dropped_that_night: HashSet<ItemId>,
}

/// Why a player should not reserve an item.
pub(super) enum Obstacle {
    Won(Night),
    LockedBy(ItemId),
    /// The player has this one-hander, and could wield a second.
    SecondOneHander(ItemId),
}

impl<'a> Past<'a> {
    pub fn of(view: View<'a>, is_wanted: impl Fn(&Player) -> bool, night: Night) -> Self {
        let (stage, locks) = view.ledger.stage_on(night);
        let counts =
            |loot: &Loot| loot.night < night && loot.kind != Kind::BonusLoot && stage.counts_win(loot.item, loot.night);
        let win = |loot: &'a Loot| {
            let winner = loot.winner.as_ref().filter(|winner| is_wanted(winner) && counts(loot))?;
            Some(((winner, loot.item), loot.night))
        };
        Self {
            view,
            night,
            wins: view.ledger.loot.iter().filter_map(win).collect(),
            locks,
            dropped_that_night: view.ledger.loot_of(night).iter().map(|loot| loot.item).collect(),
        }
    }

    /// `None` also if an officer has allowed the reserve.
    pub fn obstacle(&self, player: &Player, item: ItemId) -> Option<Obstacle> {
        if self.view.ledger.allowed_repeats.get(&(player.clone(), item)) == Some(&true) {
            return None;
        }
        let won = self.wins.get(&(player, item)).map(|night| Obstacle::Won(*night));
        won.or_else(|| blocked_by(item, &self.locks_of(player)))
    }

    /// A player's first locks of each slot: those that fill it, and one more.
    fn locks_of(&self, player: &Player) -> Vec<&'a Lock> {
        // A piece crafted on the day is on before the raid.
        let was_crafted = |lock: &Lock| !self.dropped_that_night.contains(&lock.item);
        let is_earlier = |lock: &&Lock| lock.night < self.night || (lock.night == self.night && was_crafted(lock));
        let by_slot = locks_of(self.locks, player).chunk_by(|a, b| a.slot == b.slot);
        by_slot.flat_map(|locks| locks.iter().filter(is_earlier).take(locks[0].slot.capacity() + 1)).collect()
    }
}

/// The win that leaves no room for this item.
fn blocked_by(item: ItemId, locks: &[&Lock]) -> Option<Obstacle> {
    let item = catalog::item(item)?;
    let [slot] = item.slots[..] else { return None };
    let filling =
        |part: Slot| locks.iter().copied().filter(|lock| lock.slot.parts().contains(&part)).nth(part.capacity() - 1);
    let by = slot.parts().into_iter().find_map(filling)?.item;
    let has_a_free_hand =
        filling(Slot::OffHand).is_none() && locks.iter().filter(|lock| lock.slot == Slot::MainHand).count() == 1;
    Some(if item.fits_either_hand && has_a_free_hand { Obstacle::SecondOneHander(by) } else { Obstacle::LockedBy(by) })
}
