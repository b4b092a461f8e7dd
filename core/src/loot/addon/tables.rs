//! The addon's `Data.lua`: the catalog as far as its game goes, the house rules, and the Unicode that Lua lacks.

use crate::{
    game::{
        ItemId,
        catalog::{self, Game, Item, Raid},
    },
    rules::tally::house_rules::{AddonCommand, HouseRule, InForce, RuleCause, Summary, Values},
    text::unaccented,
};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

/// Latin, Greek and Cyrillic, in which the game allows names. Other scripts have no case.
const LETTERS: [std::ops::RangeInclusive<char>; 3] = ['À'..='ž', 'Ά'..='ώ', 'Ѐ'..='џ'];

/// The text of `Data.lua`. A test checks that the addon's copy matches.
pub fn addon_tables() -> String {
    let raids: Vec<Raid> = Raid::all().filter(|raid| raid.phase().game <= Game::Tbc).collect();
    let items: BTreeMap<ItemId, &Item> = catalog::items().filter(|(_, item)| item.game <= Game::Tbc).collect();
    let sources: BTreeSet<&(Raid, String)> =
        items.values().flat_map(|item| &item.drops).filter(|(raid, _)| raids.contains(raid)).collect();
    let source_numbers: BTreeMap<_, usize> = sources.iter().copied().zip(1..).collect();

    let raid = |raid: &Raid| {
        let bosses = raid.bosses().map(|boss| format!("{{ {:?}, {} }}", boss.name, boss.encounter.unwrap_or_default()));
        let (rank, size, aliases) = (raid.phase().ordinal(), raid.size(), Vec::from_iter(raid.aliases()).join("|"));
        let (bosses, reset) = (Vec::from_iter(bosses).join(", "), raid.reset_days());
        format!("{{ {:?}, {rank}, {size}, {aliases:?}, {{ {bosses} }}, {reset} }}", raid.name())
    };
    let item = |(id, item): (&ItemId, &&Item)| {
        let name = catalog::namesake_mark(*id).map_or(item.name.clone(), |mark| format!("{} ({mark})", item.name));
        let slots: Vec<_> = item.slots.iter().filter_map(|slot| json!(slot).as_str().map(str::to_owned)).collect();
        let slots = if item.fits_either_hand && !slots.is_empty() { "one-hand".to_owned() } else { slots.join("|") };
        let drops: String =
            item.drops.iter().filter_map(|drop| source_numbers.get(drop)).map(|number| format!(", {number}")).collect();
        format!("[{id}] = {{ {name:?}, {slots:?}{drops} }}")
    };
    let rewards = BTreeMap::from_iter(catalog::rewards().filter(|(_, drop)| items.contains_key(drop)));
    let letters = || LETTERS.into_iter().flatten().filter(|letter| letter.is_alphabetic());
    let changed = |change: fn(&str) -> String| {
        let pairs = letters().map(move |letter| (letter.to_string(), change(&letter.to_string())));
        pairs.filter(|(from, to)| from != to).map(|(from, to)| format!("[\"{from}\"] = \"{to}\"")).collect()
    };

    let tables: [(&str, &str, Vec<String>); 8] = [
        (
            "raids",
            "Name, phase, size, other names, each boss with its encounter, and days between resets",
            raids.iter().map(raid).collect(),
        ),
        (
            "sources",
            "Raid and boss",
            sources.iter().map(|(raid, boss)| format!("{{ {:?}, {boss:?} }}", raid.name())).collect(),
        ),
        ("items", "Name, slots, then its sources", items.iter().map(item).collect()),
        ("dropsAs", "Rewards and faction twins", rewards.iter().map(|(id, drop)| format!("[{id}] = {drop}")).collect()),
        ("lower", "Capitals beyond ASCII", changed(str::to_lowercase)),
        ("plain", "Letters without their case and accents", changed(unaccented)),
        ("houseRules", "In the order they take effect", InForce::default().in_order().map(house_rule).collect()),
        (
            "ruleCauses",
            "Why a house rule withheld or took points",
            RuleCause::all().iter().copied().filter(|why| why.summary != Summary::Unlisted).map(rule_cause).collect(),
        ),
    ];
    let mut text = "-- Generated from the bot's catalog and house rules. Do not edit.\n\
         -- `UPDATE_ADDON_DATA=1 cargo test --test addons the_addons_catalog` makes it again.\n\
                    -- luacheck: no max line length\n\
                    ---@class Persistence\nlocal ns = select(2, ...)\nlocal Data = {}\nns.Data = Data\n"
        .to_owned();
    for (name, comment, rows) in tables {
        text += &format!("\n-- {comment}.\nData.{name} = {{\n  {},\n}}\n", rows.join(",\n  "));
    }
    text
}

/// A `HouseRule` as `rules/HouseRules.lua` describes it.
fn house_rule(rule: &dyn HouseRule) -> String {
    let (name, default) = rule.stored().name_and_value();
    let is_off = default.is_null() || default == false || matches!(rule.values(), Values::Items | Values::Cycles);
    let default = if is_off { String::new() } else { format!(", default = {default}") };
    let values = match rule.values() {
        Values::Switch => r#""switch""#.to_owned(),
        Values::Number(range) => format!(r#""number", least = {}, most = {}"#, range.start(), range.end()),
        Values::NumberOrOff(most) => format!(r#""number or off", least = 1, most = {most}"#),
        Values::WeekdayOrOff => r#""weekday or off""#.to_owned(),
        Values::Word(words) => format!(r#""word", words = {{ "{}" }}"#, words.join(r#"", ""#)),
        Values::AbsenceOrOff { nights, points } => {
            format!(r#""absence or off", least = 1, most = {nights}, mostPoints = {points}"#)
        }
        Values::Items => r#""items""#.to_owned(),
        Values::Cycles => r#""cycles""#.to_owned(),
    };
    let command = rule.addon_command().map(|AddonCommand { place, word, title, on, off }| {
        format!(", command = {{ place = {place}, word = {word:?}, title = {title:?}, on = {on:?}, off = {off:?} }}")
    });
    format!("{{ name = {name:?}{default}, values = {values}{} }}", command.unwrap_or_default())
}

fn rule_cause(why: &RuleCause) -> String {
    format!("{{ name = {:?}, heading = {:?}, isLoss = {} }}", why.addon_name, why.addon_heading, why.is_loss())
}
