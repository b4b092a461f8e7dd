//! From what somebody typed or pressed to the raid and the item that they mean.

use super::{
    Announced,
    announced::{State, is_an_id},
    characters::own_names,
    picks::can_drop,
};
use crate::{
    game::{ItemId, catalog},
    loot::{Asker, Book, View},
    report::{RaidRefusal, Refusal, only},
    text::{fit, label_start, searchable, snippet},
};
use std::collections::BTreeSet;

pub(super) type Found<'a> = (View<'a>, &'a Announced);

/// The raids of the team that is meant, or else of every team, the earliest first.
pub(super) fn raids<'a>(book: &'a Book, asker: &'a Asker) -> Result<Vec<Found<'a>>, Refusal> {
    let team = book.meant_view(asker)?.map(|view| view.ledger.team);
    let mut found =
        Vec::from_iter(all_raids(book, asker).filter(|(_, raid)| team.is_none_or(|team| raid.team == team)));
    found.sort_by_key(|(_, raid)| raid.order());
    Ok(found)
}

/// The server's raids, but for those of a deleted team.
pub(super) fn all_raids<'a>(book: &'a Book, asker: &'a Asker) -> impl Iterator<Item = Found<'a>> {
    asker.raids.iter().filter_map(move |raid| Some((book.try_view(raid.team, asker)?, raid)))
}

/// The raid that was named or, if none was, the earliest with the lowest `rank` among those that are not over.
pub(super) fn raid<'a, R: Ord>(
    book: &'a Book,
    asker: &'a Asker,
    typed: Option<&str>,
    rank: impl Fn(Found) -> R,
) -> Result<Found<'a>, Refusal> {
    if let Some(id) = typed.map(str::trim).filter(|typed| is_an_id(typed)) {
        return Ok(all_raids(book, asker).find(|(_, raid)| raid.id() == id).ok_or(RaidRefusal::Gone)?);
    }
    let mut found = raids(book, asker)?;
    match typed {
        Some(typed) => found.retain(|&(view, raid)| is_meant(view, raid, typed)),
        None => found.retain(|(view, raid)| !raid.is_over(*view)),
    }
    let rank = |&(view, raid): &Found| (raid.is_over(view), raid.state == State::Cancelled, rank((view, raid)));
    let best = found.iter().map(rank).min();
    found.retain(|one| Some(rank(one)) == best);

    let teams = |found: &[Found]| BTreeSet::from_iter(found.iter().map(|(view, _)| view.ledger.name.clone()));
    let is_own = |(view, _): &Found| own_names(*view).iter().any(|name| view.known_player(name).is_some());
    if teams(&found).len() > 1 && !asker.is_officer && found.iter().any(is_own) {
        found.retain(is_own);
    }
    if teams(&found).len() > 1 {
        return Err(Refusal::WhichTeam(Vec::from_iter(teams(&found))));
    }
    let none = || typed.map_or(RaidRefusal::NoRaid, |typed| RaidRefusal::NoSuchRaid(snippet(typed)));
    let &(view, first) = found.first().ok_or_else(none)?;
    // Two groups can run one instance on one night.
    let is_alike = |other: &Announced| other.date(view) == first.date(view) && other.raids == first.raids;
    found.retain(|(_, other)| is_alike(other));
    let label = |(_, raid): &Found| format!("{} ({})", label(view, raid), raid.id);
    Ok(only(typed.unwrap_or("the next raid"), found, label)?.ok_or_else(none)?)
}

fn is_meant(view: View, raid: &Announced, typed: &str) -> bool {
    let (typed, night) = (label_start(typed), raid.night(&view.ledger.calendar));
    match view.find_coming_night(typed) {
        Ok(meant) => meant == night,
        Err(_) => view.find_raid(typed).is_ok_and(|instance| raid.instances().contains(&instance)),
    }
}

/// `Thu 5 Nov · Karazhan · 20:00 · second group`
pub(super) fn label(view: View, raid: &Announced) -> String {
    let note = Some(snippet(&raid.note)).filter(|note| !note.is_empty());
    let parts = [Some(raid.title(view)), Some(view.ledger.calendar.clock(raid.starts_at)), note];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}

/// Finds an item. If several have such a name, it is the one that drops in this raid.
pub(super) fn item(view: View, raid: &Announced, typed: &str) -> Result<ItemId, Refusal> {
    let found = view.find_item(typed);
    if !matches!(found, Err(Refusal::Ambiguous { .. })) {
        return found;
    }
    let search = searchable(label_start(typed));
    let fits = |item: &ItemId| fit(&view.book.item_label(*item), &search).is_some();
    let label = |item: &ItemId| format!("{} (id {item})", view.book.item_label(*item));
    only(typed, Vec::from_iter(items_of(raid).into_iter().filter(fits)), label)?.map_or(found, Ok)
}

pub(super) fn items_of(raid: &Announced) -> BTreeSet<ItemId> {
    let bosses = raid.instances().into_iter().flat_map(catalog::loot_table);
    bosses.flat_map(|(_, items)| items).copied().collect()
}

/// Whether a typed item is one of the raid's.
pub(super) fn has_item(view: View, raid: &Announced, typed: &str) -> bool {
    item(view, raid, typed).is_ok_and(|item| can_drop(view, raid, item))
}
