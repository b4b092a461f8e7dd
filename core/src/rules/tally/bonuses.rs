//! Every bonus, as the steps that made it.

use super::{
    Kind, Player,
    house_rules::{Detail, RuleCause},
};
use crate::game::{AwardId, BatchId, ItemId, Moment, Night, pack};
use borsh::{BorshDeserialize, BorshSerialize};
use foldhash::HashMap;
use std::{
    collections::{BTreeMap, BTreeSet},
    ptr,
};

/// One thing that happened to one bonus, or a reason why nothing did.
#[derive(Debug, Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub(crate) struct Step {
    /// When the step took effect: for a grant, the end of its night.
    pub at: Moment,
    pub night: Night,
    /// Whose bonus it is.
    pub player: Player,
    /// Another character of theirs that the step is about, where they share their bonuses.
    pub character: Option<Player>,
    pub item: ItemId,
    pub cause: Cause,
    pub before: u32,
    pub after: u32,
}

#[derive(Debug, Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub(crate) enum Cause {
    Earned,
    Won {
        award: AwardId,
        kind: Kind,
    },
    Corrected {
        batch: BatchId,
        reason: String,
    },
    /// The player won the item on this earlier night of the same sheet.
    AlreadyWon(Night),
    Ineligible,
    Pug,
    Absent,
    /// No close covers the item's raid.
    NotRun,
    HouseRule {
        #[borsh(serialize_with = "pack::write", deserialize_with = "pack::read")]
        why: &'static RuleCause,
        detail: Detail,
    },
}

impl Step {
    /// The character that reserved or won.
    pub fn played_by(&self) -> &Player {
        self.character.as_ref().unwrap_or(&self.player)
    }

    /// `Isquith`, or `Isquith (as Altquith)`
    pub fn who(&self) -> String {
        self.character.as_ref().map_or_else(|| self.player.to_string(), |alt| format!("{} (as {alt})", self.player))
    }
}

impl Cause {
    pub fn of_house_rule(&self) -> Option<&'static RuleCause> {
        if let Self::HouseRule { why, .. } = self { Some(why) } else { None }
    }
}

#[derive(Default, BorshSerialize, BorshDeserialize)]
pub(crate) struct Tally {
    /// Every step, in the order they took effect.
    #[borsh(deserialize_with = "pack::read_long")]
    pub steps: Vec<Step>,
    /// Each bonus's steps, as places in `steps`.
    accounts: HashMap<Player, BTreeMap<ItemId, Vec<usize>>>,
    nights: HashMap<Night, Vec<usize>>,
}

impl Tally {
    pub fn bonus(&self, player: &Player, item: ItemId) -> u32 {
        self.history(player, item).next_back().map_or(0, |step| step.after)
    }

    /// The bonus just before an instant, which is what counted in the roll for an award made then.
    pub fn bonus_before(&self, player: &Player, item: ItemId, at: Moment) -> u32 {
        let places = self.places(player, item);
        let earlier = &places[..places.partition_point(|&place| self.steps[place].at < at)];
        earlier.last().map_or(0, |&place| self.steps[place].after)
    }

    fn places(&self, player: &Player, item: ItemId) -> &[usize] {
        self.accounts.get(player).and_then(|items| items.get(&item)).map_or(&[], Vec::as_slice)
    }

    pub fn history(&self, player: &Player, item: ItemId) -> impl DoubleEndedIterator<Item = &Step> + use<'_> {
        self.places(player, item).iter().map(|&place| &self.steps[place])
    }

    /// The later steps of the same bonus. `step` must be one of this tally's own.
    pub fn after(&self, step: &Step) -> impl Iterator<Item = &Step> {
        let places = self.places(&step.player, step.item);
        let later = places.partition_point(|&place| ptr::from_ref(&self.steps[place]) <= ptr::from_ref(step));
        places[later..].iter().map(|&place| &self.steps[place])
    }

    /// A player's steps, in the order they took effect.
    pub fn of_player(&self, player: &Player) -> Vec<&Step> {
        let mut places: Vec<usize> =
            self.accounts.get(player).into_iter().flat_map(BTreeMap::values).flatten().copied().collect();
        places.sort_unstable();
        places.into_iter().map(|place| &self.steps[place]).collect()
    }

    pub fn of_night(&self, night: Night) -> impl Iterator<Item = &Step> {
        self.nights.get(&night).into_iter().flatten().map(|&place| &self.steps[place])
    }

    /// Everybody who has a step, in no order.
    pub fn holders(&self) -> impl Iterator<Item = &Player> {
        self.accounts.keys()
    }

    /// The items on which a player has a step, in order.
    pub fn items_of(&self, player: &Player) -> impl Iterator<Item = ItemId> + use<'_> {
        self.accounts.get(player).into_iter().flat_map(BTreeMap::keys).copied()
    }

    /// Every bonus above zero, by player and item.
    pub fn bonuses(&self) -> impl Iterator<Item = (&Player, ItemId, u32)> {
        BTreeSet::from_iter(self.holders())
            .into_iter()
            .flat_map(|player| self.bonuses_of(player).map(move |(item, bonus)| (player, item, bonus)))
    }

    pub fn bonuses_of(&self, player: &Player) -> impl Iterator<Item = (ItemId, u32)> + use<'_> {
        let items = self.accounts.get(player).into_iter().flatten();
        items
            .filter_map(|(item, places)| Some((*item, self.steps[*places.last()?].after)))
            .filter(|(_, bonus)| *bonus > 0)
    }

    /// Adds a step to the bonus of `player`, for something that `character` did.
    pub(super) fn record(
        &mut self,
        (at, night): (Moment, Night),
        (player, character): (&Player, &Player),
        item: ItemId,
        cause: Cause,
        change: impl FnOnce(u32) -> u32,
    ) {
        debug_assert!(
            cause.of_house_rule().is_none_or(|why| RuleCause::all().contains(&why)),
            "no rule lists {cause:?}"
        );
        let places = self.accounts.entry(player.clone()).or_default().entry(item).or_default();
        let before = places.last().map_or(0, |&place| self.steps[place].after);
        places.push(self.steps.len());
        self.nights.entry(night).or_default().push(self.steps.len());
        let (character, player) = ((character != player).then(|| character.clone()), player.clone());
        self.steps.push(Step { at, night, player, character, item, cause, before, after: change(before) });
    }
}
