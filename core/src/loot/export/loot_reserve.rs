//! A sheet as LootReserve's CSV, whose `RollBonus` it adds to each roll for a reserve.

use super::{
    Import,
    outgoing::{Entry, MOST_NAMED, Outgoing},
};
use crate::{
    game::{ItemId, catalog},
    loot::raid_names,
    report::{Line, say, strong},
    text::{inert_cell, some_listed},
};
use std::collections::{BTreeMap, BTreeSet};

/// LootReserve's own header, from whose words it guesses each column's meaning. It ignores the last, by which an upload
/// of the list is refused: a CSV has no id or date, so the copy would count as a new sheet for the next raid.
const HEADER: [&str; 8] = ["Player", "Class", "Plus", "ExtraReserves", "RollBonus", "Item", "Count", "Raidbook"];

/// Each character's entry, and how many times they reserved each item.
type Characters<'a> = BTreeMap<String, (&'a Entry<'a>, BTreeMap<ItemId, usize>)>;

pub(super) fn import(outgoing: &Outgoing) -> Import {
    // Two spellings on a sheet can be one character, whose reserves count together against the limits.
    let mut characters = Characters::new();
    for entry in &outgoing.entries {
        let (_, drops) = characters.entry(entry.full_name()).or_insert((entry, BTreeMap::new()));
        entry.drops().into_iter().for_each(|(item, times)| *drops.entry(item).or_default() += times);
    }
    let mut lines = vec![
        say![
            "Before you start a session, type /res host and set ",
            strong(settings(outgoing, &characters)),
            ". LootReserve drops any reserve beyond its settings."
        ],
        say!["Then paste this into its Import window. It adds each bonus to the roll by itself."],
    ];
    lines.extend(outgoing.hidden.then(|| say!["The sheet is hidden, so tick Blind too."]));
    lines.extend(hard_reserves(outgoing));
    lines.extend(outgoing.pug_rule());
    Import { noun: "list", file_stem: "lootreserve", lines, text: csv(outgoing, &characters) }
}

/// The least that lets every reserve in, in the words of LootReserve's window.
fn settings(outgoing: &Outgoing, characters: &Characters) -> String {
    let drops = || characters.values().map(|(_, drops)| drops);
    let limit: usize = drops().map(|drops| drops.values().sum()).max().unwrap_or(1);
    let repeats = drops().flat_map(BTreeMap::values).max().unwrap_or(&1);
    let raids = if outgoing.raids.is_empty() { "your raid".to_owned() } else { raid_names(&outgoing.raids) };
    format!("Reserves to {limit}, Multireserves to {repeats}, and Select Raids to {raids}")
}

fn hard_reserves(outgoing: &Outgoing) -> Option<Line> {
    let items: BTreeSet<_> = outgoing.sheet.hard_reserves.iter().map(|hard| catalog::as_dropped(hard.item)).collect();
    let names = items.iter().map(|item| outgoing.view.book.item_name(*item));
    (!items.is_empty()).then(|| {
        say!["The list cannot hold hard reserves, so keep back ", some_listed(names, MOST_NAMED), " yourself."]
    })
}

fn csv(outgoing: &Outgoing, characters: &Characters) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing rows of one length to memory cannot fail.
    let _ = writer.write_record(HEADER);
    for (name, (entry, drops)) in characters {
        // LootReserve drops what a class cannot use, so an unknown class is left empty and never guessed.
        let class = entry.class.map(|class| class.label().replace(' ', "").to_uppercase());
        let plus_ones = entry.reserver.plus_ones.unwrap_or_default();
        for (item, times) in drops {
            let bonus = entry.bonus(outgoing.view, *item);
            let _ = writer.serialize((inert_cell(name), &class, plus_ones, 0, bonus, item, times, outgoing.id));
        }
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).trim_end().to_owned()
}
