//! The built-in facts about items: names, slots, who drops them, and which are one item.

mod loot_tables;
mod other_names;
mod raid;
mod slot;
mod variants;

pub(crate) use loot_tables::loot_table;
pub(crate) use other_names::{OtherName, nicknames, translations};
pub(crate) use raid::{Boss, Game, Phase, Raid};
pub(crate) use slot::Slot;
pub(crate) use variants::family;

use super::ids::ItemId;
use foldhash::HashMap;
use serde::{Deserialize, de::DeserializeOwned};
use std::{collections::BTreeSet, ops::RangeInclusive, sync::LazyLock};

/// The other faction's copy of a quest drop, and the copy that stands for both. The two
/// Bindings of the Windseeker look like twins in the data, but are two items.
const FACTION_TWINS: [(u32, u32); 4] = [(18423, 18422), (19003, 19002), (32386, 32385), (49644, 49643)];
/// Kael'thas's weapons vanish after the fight.
const TEMPORARY: RangeInclusive<u32> = 30311..=30319;
const QUALITIES: [&str; 5] = ["common", "uncommon", "rare", "epic", "legendary"];

pub(crate) struct Item {
    pub name: String,
    pub game: Game,
    /// The slots that the item can take: none for a recipe, several for a token with a choice.
    pub slots: Vec<Slot>,
    /// A weapon that a dual-wielder could put in the off hand.
    pub fits_either_hand: bool,
    /// The game's number for the item's colour, from 1 for common to 5 for legendary.
    pub quality: u8,
    /// Each raid and boss that drops the item. Empty for crafted gear.
    pub drops: Vec<(Raid, String)>,
}

static ITEMS: LazyLock<HashMap<ItemId, Item>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct ItemRow<'a> {
        item_id: ItemId,
        name: &'a str,
        raid: &'a str,
        boss: &'a str,
        slot: &'a str,
        quality: &'a str,
    }
    let mut items = HashMap::with_capacity_and_hasher(5000, Default::default());
    let mut reader = csv::Reader::from_reader(include_str!("../../../catalog/items.csv").as_bytes());
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record).unwrap_or(false) {
        let Ok(row) = record.deserialize::<ItemRow>(None) else { continue };
        let raid = Raid::named(row.raid);
        let item = items.entry(row.item_id).or_insert_with(|| {
            let mut slots: Vec<Slot> = row.slot.split('|').filter_map(Slot::taken_by).collect();
            slots.dedup();
            slots.retain(|_| !TEMPORARY.contains(&row.item_id.0));
            // The only items without a raid are TBC's crafted epics.
            let game = raid.map_or(Game::Tbc, |raid| raid.phase().game);
            let quality = (1..).zip(QUALITIES).find(|(_, name)| *name == row.quality).map_or(1, |(number, _)| number);
            Item {
                name: row.name.to_owned(),
                game,
                slots,
                fits_either_hand: row.slot == "one-hand",
                quality,
                drops: Vec::new(),
            }
        });
        item.drops.extend(raid.map(|raid| (raid, row.boss.to_owned())));
    }
    items
});

static DROPS_AS: LazyLock<HashMap<ItemId, ItemId>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct TokenRow {
        item_id: ItemId,
        becomes_item_ids: String,
    }
    let mut drops_as: HashMap<_, _> =
        FACTION_TWINS.map(|(twin, item)| (ItemId(twin), ItemId(item))).into_iter().collect();
    for token in rows::<TokenRow>(include_str!("../../../catalog/tokens.csv")) {
        for reward in token.becomes_item_ids.split('|').filter_map(|id| id.parse().ok()) {
            drops_as.entry(ItemId(reward)).or_insert(token.item_id);
        }
    }
    drops_as
});

/// What tells apart items of one game that share a name, such as the two Warglaives.
static NAMESAKES: LazyLock<HashMap<ItemId, String>> = LazyLock::new(|| {
    let mut by_name: HashMap<(&str, Game), Vec<(ItemId, &Item)>> = HashMap::default();
    for (id, item) in items() {
        by_name.entry((&item.name, item.game)).or_default().push((id, item));
    }
    let by_slot = |item: &Item| item.slots.first().map(|slot| slot.label().to_lowercase());
    let by_boss = |item: &Item| item.drops.first().map(|(_, boss)| boss.clone());
    let mut marks = HashMap::default();
    for group in by_name.values().filter(|group| group.len() > 1) {
        let distinct = |mark: fn(&Item) -> Option<String>| {
            let all: Vec<String> = group.iter().filter_map(|(_, item)| mark(item)).collect();
            (all.iter().collect::<BTreeSet<_>>().len() == group.len()).then_some(all)
        };
        let by_id = || group.iter().map(|(id, _)| id.to_string()).collect();
        let chosen = distinct(by_slot).or_else(|| distinct(by_boss)).unwrap_or_else(by_id);
        marks.extend(group.iter().map(|(id, _)| *id).zip(chosen));
    }
    marks
});

/// Parses a catalog file, skipping bad rows. Tests count the rows, so none can go missing unnoticed.
fn rows<Row: DeserializeOwned + 'static>(text: &'static str) -> impl Iterator<Item = Row> {
    csv::Reader::from_reader(text.as_bytes()).into_deserialize().flatten()
}

/// Parses the catalog now, so that the first question need not wait for it.
pub fn load_catalog() {
    LazyLock::force(&NAMESAKES);
}

pub(crate) fn item(id: ItemId) -> Option<&'static Item> {
    ITEMS.get(&id)
}

/// Every item that is not a token's reward or a faction's twin, in no order.
pub(crate) fn items() -> impl Iterator<Item = (ItemId, &'static Item)> {
    ITEMS.iter().map(|(id, item)| (*id, item)).filter(|(id, _)| as_dropped(*id) == *id)
}

/// The thing that drops: a reward's token, or the item itself. The rules only ever see this id.
pub(crate) fn as_dropped(id: ItemId) -> ItemId {
    DROPS_AS.get(&id).copied().unwrap_or(id)
}

/// Both factions' copies of a quest drop, given either.
pub(crate) fn faction_copies(id: ItemId) -> Option<[ItemId; 2]> {
    FACTION_TWINS.iter().map(|(twin, item)| [ItemId(*item), ItemId(*twin)]).find(|copies| copies.contains(&id))
}

pub(crate) fn is_token(id: ItemId) -> bool {
    DROPS_AS.values().any(|token| *token == id)
}

/// Each reward or twin, with the thing that drops.
pub(crate) fn rewards() -> impl Iterator<Item = (ItemId, ItemId)> {
    DROPS_AS.iter().map(|(id, drop)| (*id, *drop))
}

pub(crate) fn namesake_mark(id: ItemId) -> Option<&'static str> {
    NAMESAKES.get(&id).map(String::as_str)
}

/// The item's raid, if it drops in just one. Only such an item shows where a group has been.
pub(crate) fn only_raid(id: ItemId) -> Option<Raid> {
    let ((first, _), others) = item(id)?.drops.split_first()?;
    others.iter().all(|(raid, _)| raid == first).then_some(*first)
}

/// Whether the item drops in any of these raids. `None` for an item of no known raid.
pub(crate) fn drops_in(id: ItemId, raids: &BTreeSet<Raid>) -> Option<bool> {
    let drops = &item(id)?.drops;
    (!drops.is_empty()).then(|| drops.iter().any(|(raid, _)| raids.contains(raid)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_of_the_catalog_is_read() {
        assert_eq!(Raid::all().count(), 24);
        assert_eq!(ITEMS.len(), 4232);
        let crafted = ITEMS.values().filter(|item| item.drops.is_empty()).count();
        assert_eq!(ITEMS.values().map(|item| item.drops.len()).sum::<usize>() + crafted, 4839);
        assert_eq!(crafted, 210);
        assert_eq!(Raid::of_encounter(663).map(Raid::name), Some("Molten Core"));
    }

    #[test]
    fn rewards_and_twins_are_the_thing_that_drops() {
        for (reserved, drops) in [
            (30166, 30242),
            (30018, 32405),
            (32386, 32385),
            (28790, 32385),
            (19019, 18563),
            (18564, 18564),
            (30627, 30627),
        ] {
            assert_eq!(as_dropped(ItemId(reserved)), ItemId(drops), "{reserved}");
        }
        assert!(DROPS_AS.values().all(|id| item(*id).is_some() && as_dropped(*id) == *id));
    }

    #[test]
    fn items_that_share_a_name_are_told_apart() {
        for (id, mark) in
            [(32837, Some("main hand")), (32838, Some("off hand")), (18564, Some("Garr")), (32385, None), (16900, None)]
        {
            assert_eq!(namesake_mark(ItemId(id)), mark, "{id}");
        }
    }
}
