//! Bonuses and loot, as plain tables and as lookups.

use super::{Cell, Column, Tab, lookup::Lookup};
use crate::{
    game::{
        ItemId,
        catalog::{self, Raid},
    },
    loot::View,
    rules::{ledger::Loot, tally::Player},
};
use std::cmp::Reverse;

pub(super) const PLAYER: Column = Column::text("Player", 16);
pub(super) const ITEM: Column = Column::text("Item", 38);
pub(super) const ITEM_ID: Column = Column::number("Item ID");
pub(super) const NIGHT: Column = Column::text("Night", 12);
const RAID: Column = Column::text("Raid", 22);
const BONUSES: [Column; 5] = [PLAYER, ITEM, Column::number("Bonus"), RAID, ITEM_ID];
const LOOT: [Column; 7] = [PLAYER, ITEM, Column::text("Kind", 13), NIGHT, Column::text("Boss", 26), RAID, ITEM_ID];
const DISENCHANTED: &str = "(disenchanted)";

impl<'a> View<'a> {
    /// The active raids', by player and then highest first.
    fn active_bonuses(self) -> Vec<(&'a Player, ItemId, u32)> {
        let stage = self.ledger.stage(self.asker.now).0;
        let mut bonuses: Vec<_> = self.ledger.tally.bonuses().filter(|(_, item, _)| stage.shows(*item)).collect();
        bonuses.sort_by_cached_key(|&(player, item, bonus)| (player.alphabetical(), Reverse(bonus), item));
        bonuses
    }

    fn bonus_cells(self, (player, item, bonus): (&Player, ItemId, u32)) -> Vec<Cell> {
        let raid = catalog::only_raid(item).map_or("", Raid::name);
        let (player, label) = (player.to_string(), self.book.item_label(item));
        vec![player.into(), label.into(), Cell::Number(bonus), raid.into(), Cell::Number(item.0)]
    }

    pub(super) fn bonus_tab(self, note: &str) -> Tab {
        Tab::table("PB", note, &BONUSES, self.active_bonuses().into_iter().map(|bonus| self.bonus_cells(bonus)))
    }

    pub(super) fn bonus_lookup(self) -> Lookup {
        let (mut lookup, mut bonuses) = (Lookup::new("PB lookup", "Player or item", &BONUSES), self.active_bonuses());
        let holders = bonuses.iter().map(|(player, ..)| *player);
        lookup.offer_sorted(self.members().iter().chain(holders).map(Player::to_string));
        lookup.offer_sorted(bonuses.iter().map(|(_, item, _)| self.book.item_label(*item)));
        bonuses.sort_by_key(|(.., bonus)| Reverse(*bonus));
        for bonus @ (player, item, _) in bonuses {
            lookup.answer(player.to_string(), self.bonus_cells(bonus));
            lookup.answer(self.book.item_label(item), self.bonus_cells(bonus));
        }
        lookup
    }

    fn is_this_phases(self, loot: &Loot) -> bool {
        self.ledger.stage(self.asker.now).0.counts_win(loot.item, loot.night)
    }

    /// Newest first.
    fn loot_of_phase(self) -> impl Iterator<Item = &'a Loot> {
        self.ledger.loot.iter().rev().filter(move |loot| self.is_this_phases(loot))
    }

    fn loot_cells(self, loot: &Loot) -> Vec<Cell> {
        let (raid, boss) = self.ledger.raid_and_boss(loot);
        vec![
            winner(loot).into(),
            self.book.awarded_label(&loot.award).into(),
            self.terms(loot).into(),
            loot.night.to_string().into(),
            boss.unwrap_or_default().into(),
            raid.map_or("", Raid::name).into(),
            Cell::Number(loot.item.0),
        ]
    }

    pub(super) fn loot_tab(self, note: &str) -> Tab {
        Tab::table("Phase loot", note, &LOOT, self.loot_of_phase().map(|loot| self.loot_cells(loot)))
    }

    pub(super) fn loot_lookup(self) -> Lookup {
        let mut lookup = Lookup::new("Loot lookup", "Player or item", &LOOT);
        let winners = self.loot_of_phase().filter_map(|loot| loot.winner.as_ref());
        lookup.offer_sorted(self.members().iter().chain(winners).map(Player::to_string));
        lookup.offer_sorted(self.loot_of_phase().map(|loot| self.book.awarded_label(&loot.award)));
        for loot in self.loot_of_phase() {
            lookup.answer(winner(loot), self.loot_cells(loot));
            lookup.answer(self.book.awarded_label(&loot.award), self.loot_cells(loot));
        }
        lookup
    }

    /// One for each phase that is over, newest first, after one for what this phase leaves out.
    pub(super) fn archived_loot_tabs(self) -> Vec<Tab> {
        let now = self.ledger.stage(self.asker.now).0.phase;
        let phase = |loot: &Loot| self.ledger.stage_on(loot.night).0.phase.filter(|phase| Some(*phase) != now);
        let others: Vec<&Loot> = self.ledger.loot.iter().rev().filter(|loot| !self.is_this_phases(loot)).collect();
        let tab = |loot: &[&Loot]| {
            let (name, note) = match phase(loot[0]) {
                Some(phase) => (phase.to_string(), "Archived: the loot of a phase that is over."),
                None => ("Other loot".to_owned(), "Archived: loot from before the phase's start, or from other raids."),
            };
            Tab::table(&name, note, &LOOT, loot.iter().map(|loot| self.loot_cells(loot))).archived()
        };
        others.chunk_by(|a, b| phase(a) == phase(b)).map(tab).collect()
    }
}

pub(super) fn winner(loot: &Loot) -> String {
    loot.winner.as_ref().map_or(DISENCHANTED.to_owned(), Player::to_string)
}
