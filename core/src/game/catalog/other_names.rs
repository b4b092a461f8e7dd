//! What items are called besides their English names: by players, and by the game in other languages.

use super::{as_dropped, rows};
use crate::{game::ids::ItemId, text::searchable};
use serde::Deserialize;
use std::sync::LazyLock;

/// One name of an item.
pub(crate) struct OtherName {
    pub item: ItemId,
    pub written: String,
    pub searchable: String,
}

impl OtherName {
    pub fn new(item: ItemId, written: &str) -> Self {
        Self { item: as_dropped(item), written: written.to_owned(), searchable: searchable(written) }
    }
}

static NICKNAMES: LazyLock<Vec<OtherName>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Row {
        item_id: ItemId,
        nicknames: String,
    }
    let names = |row: Row| row.nicknames.split('|').map(|name| OtherName::new(row.item_id, name)).collect::<Vec<_>>();
    rows(include_str!("../../../catalog/nicknames.csv")).flat_map(names).collect()
});

static TRANSLATIONS: LazyLock<Vec<OtherName>> = LazyLock::new(|| {
    let names = |(item, names): (ItemId, [String; 4])| {
        names.into_iter().filter(|name| !name.is_empty()).map(move |name| OtherName::new(item, &name))
    };
    rows(include_str!("../../../catalog/names.csv")).flat_map(names).collect()
});

pub(crate) fn nicknames() -> &'static [OtherName] {
    &NICKNAMES
}

/// The German, French, Spanish and Russian names. The first call parses them and they then stay
/// in memory, so call it only once a search in English has failed.
pub(crate) fn translations() -> &'static [OtherName] {
    &TRANSLATIONS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::catalog::item;

    #[test]
    fn every_translation_is_read_and_names_an_item_of_the_catalog() {
        assert_eq!(translations().len(), 4 * 4232 - 3);
        assert!(translations().iter().all(|name| item(name.item).is_some()));
    }

    #[test]
    fn each_nickname_stands_beside_the_name_that_its_id_has() {
        let text = include_str!("../../../catalog/nicknames.csv");
        let rows: Vec<(ItemId, String, String)> = rows(text).collect();
        assert_eq!(rows.len(), text.lines().count() - 1);
        for (id, name, _) in rows {
            assert_eq!(item(id).map(|item| &item.name), Some(&name));
        }
    }
}
