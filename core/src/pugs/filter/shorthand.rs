//! A filter as somebody types it on a phone, such as `good healer +12 290+`.

use crate::{
    pugs::directory::Directory,
    read,
    records::{
        filter::quoted,
        pugs::{LONGEST_LABEL, Role, Tier},
    },
};

/// A bare number from here up is an item level, and a lower number is a key level.
const LOWEST_ILVL: u32 = 100;
/// A bare number from here up is a Raider.IO score, since no item level comes near it.
const LOWEST_RIO: u32 = 1000;

/// The filter that a few bare words stand for. Any other text comes back as it is.
pub(in crate::pugs) fn expand_shorthand(typed: &str, directory: &Directory) -> String {
    conditions(typed, directory).unwrap_or_else(|| typed.to_owned())
}

fn conditions(typed: &str, directory: &Directory) -> Option<String> {
    if typed.len() > LONGEST_LABEL {
        return None;
    }
    let typed = typed.to_lowercase().replace("death knight", "deathknight").replace("demon hunter", "demonhunter");
    // Nobody has two roles or classes, so several of either are alternatives.
    let (mut roles, mut classes, mut others) = (Vec::new(), Vec::new(), Vec::new());
    let mut words = typed.split([' ', ',']).filter(|word| !word.is_empty());
    while let Some(word) = words.next() {
        let class = read::class(word).map(|class| class.label().to_lowercase());
        if let Some(role) = Role::parse(word) {
            roles.push(format!("role = {}", role.label().to_lowercase()));
        } else if let Some(class) = class.filter(|class| class.replace(' ', "") == word.trim_end_matches('s')) {
            classes.push(format!("class = {class}"));
        } else if let Some(tier) = Tier::parse(word) {
            others.push(format!("tier {} {word}", if tier == Tier::Good { ">=" } else { "=" }));
        } else if matches!(word, "ilvl" | "rio") {
            // Without a plus, `ilvl 290` is a comparison that lacks its sign, which the parser points out.
            others.push(format!("{word} >= {}", least(words.next()?.strip_suffix('+')?)?));
        } else if let Some(least) = least(word) {
            others.push(match least {
                ..LOWEST_ILVL => format!("timed >= {least}"),
                LOWEST_ILVL..LOWEST_RIO => format!("ilvl >= {least}"),
                _ => format!("rio >= {least}"),
            });
        } else if directory.people.iter().any(|person| person.has_tag(word)) {
            others.push(format!("tag = {}", quoted(word)));
        } else {
            return None;
        }
    }
    let any_of = |choices: Vec<String>| match &choices[..] {
        [] | [_] => choices.into_iter().next(),
        _ => Some(format!("({})", choices.join(" OR "))),
    };
    Some([roles, classes].into_iter().filter_map(any_of).chain(others).collect::<Vec<_>>().join(" AND "))
}

/// Reads a minimum that is written as `290`, `290+` or `+12`.
fn least(word: &str) -> Option<u32> {
    word.trim_end_matches('+').parse().ok()
}
