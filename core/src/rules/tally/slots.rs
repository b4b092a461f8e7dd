//! Which equipment slots a phase's wins have locked.

use super::{Player, Rules, Win, house_rules::slots::Slots};
use crate::game::{
    AwardId, Calendar, ItemId, Night,
    catalog::{self, Slot},
};
use borsh::{BorshDeserialize, BorshSerialize};
use foldhash::HashMap;

/// One win in one slot.
#[derive(Debug, Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub(crate) struct Lock {
    pub player: Player,
    pub slot: Slot,
    pub item: ItemId,
    pub night: Night,
    /// The win's number among the player's wins in this slot, from 1. A two-hander counts in either hand.
    pub nth: usize,
}

impl Lock {
    /// Whether the slot was full before this win. A second one-hander may be fine, so an extra win is only flagged.
    pub fn is_extra(&self) -> bool {
        self.nth > self.slot.capacity()
    }
}

/// The locks that a phase's wins make while `setting` is in force, by player and slot. A win must also have locked its
/// slot under the rule of its own night. `wins` must be oldest first and without repeats.
pub(crate) fn locks<'a>(
    wins: impl Iterator<Item = &'a Win>,
    picks: &HashMap<AwardId, Slot>,
    (rules, calendar): (&Rules, &Calendar),
    setting: Slots,
) -> Vec<Lock> {
    let mut by_night: HashMap<Night, Slots> = HashMap::default();
    let mut setting_on = |night| *by_night.entry(night).or_insert_with(|| rules.at(calendar.span(night).start).slots);
    let mut locks: Vec<Lock> = Vec::new();
    let mut taken: HashMap<(&Player, Slot), usize> = HashMap::default();
    for win in wins.filter(|win| setting.locks(win.kind) && setting_on(win.night).locks(win.kind)) {
        let slot = match catalog::item(win.item).map(|item| item.slots.as_slice()) {
            Some([only]) => Some(*only),
            _ => picks.get(&win.award).copied(),
        };
        let Some(slot) = slot else { continue };
        let mut nth = 0;
        for part in slot.parts() {
            let count = taken.entry((&win.player, part)).or_default();
            *count += 1;
            nth = nth.max(*count);
        }
        locks.push(Lock { player: win.player.clone(), slot, item: win.item, night: win.night, nth });
    }
    locks.sort_by(|a, b| (&a.player, a.slot).cmp(&(&b.player, b.slot)));
    locks
}
