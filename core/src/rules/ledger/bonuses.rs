//! A team's bonuses as a roll on one night would use them, under whichever name they stand.

use super::Ledger;
use crate::{
    game::{ItemId, Night},
    rules::tally::{Cause, Player, Step, house_rules::person::joins_after},
};
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub(crate) struct Bonuses<'a> {
    ledger: &'a Ledger,
    night: Night,
    is_sharing: bool,
}

impl Ledger {
    pub fn bonuses_on(&self, night: Night) -> Bonuses<'_> {
        let is_sharing = self.rules.people.alts().next().is_some() && self.rules_on(night).person.0;
        Bonuses { ledger: self, night, is_sharing }
    }
}

impl<'a> Bonuses<'a> {
    /// Whose name a character's bonuses stand under.
    pub fn holder<'b>(self, character: &'b Player) -> &'b Player
    where
        'a: 'b,
    {
        if self.is_sharing { self.ledger.rules.people.main(character) } else { character }
    }

    /// The characters that share this one's bonuses, itself included.
    pub fn sharers(self, character: &Player) -> Vec<Player> {
        let people = &self.ledger.rules.people;
        if self.is_sharing { people.characters(character).cloned().collect() } else { vec![character.clone()] }
    }

    pub fn history(self, character: &Player, item: ItemId) -> impl DoubleEndedIterator<Item = &'a Step> + use<'a> {
        self.ledger.tally.history(self.holder(character), item).filter(move |step| !joins_after(step, self.night))
    }

    pub fn of(self, character: &Player, item: ItemId) -> u32 {
        self.history(character, item).next_back().map_or(0, |step| step.after)
    }

    /// A bonus without what an early close of the night has given.
    pub fn during(self, character: &Player, item: ItemId) -> u32 {
        let last = self.history(character, item).next_back();
        last.map_or(
            0,
            |step| if step.cause == Cause::Earned && step.night == self.night { step.before } else { step.after },
        )
    }

    /// A character's bonuses above zero, by item.
    pub fn all_of(self, character: &Player) -> impl Iterator<Item = (ItemId, u32)> + use<'a> {
        let holder = self.holder(character).clone();
        let items = self.ledger.tally.items_of(&holder);
        items.map(move |item| (item, self.of(&holder, item))).filter(|(_, bonus)| *bonus > 0)
    }

    /// Every bonus above zero once, by holder and item.
    pub fn all(self) -> impl Iterator<Item = (&'a Player, ItemId, u32)> {
        let holders = BTreeSet::from_iter(self.ledger.tally.holders().filter(|player| self.holder(player) == *player));
        holders.into_iter().flat_map(move |player| self.all_of(player).map(move |(item, bonus)| (player, item, bonus)))
    }
}
