//! The slots that this phase's wins have locked.

use super::{LazyAnswer, both};
use crate::{
    game::catalog::{self, Slot},
    loot::{View, in_raids},
    report::{Command, Line, Refusal, Report, say},
    request::Query,
    rules::tally::{Kind, Lock, Player},
};
use serde_json::{Value, json};

pub(super) fn answer<'a>(view: View<'a>, query: &'a Query) -> Option<LazyAnswer<'a>> {
    match query {
        Query::Slots { player } => both(move || report(view, player.as_deref()), move || rows(view, player.as_deref())),
        _ => None,
    }
}

fn locks_of<'a>(view: View<'a>, player: &Player) -> impl Iterator<Item = &'a Lock> {
    view.locks().iter().filter(move |lock| lock.player == *player)
}

pub(super) fn slot_lines(view: View, player: &Player) -> Vec<Line> {
    let lock = |lock: &Lock| {
        let place = (lock.slot.capacity() > 1 && !lock.is_extra())
            .then(|| format!(" {} of {}", lock.nth, lock.slot.capacity()));
        let extra = lock.is_extra().then_some(match lock.slot {
            Slot::MainHand | Slot::TwoHand => " ⚠ second weapon",
            _ => " ⚠ slot was full",
        });
        say![lock.slot.label(), place, ": ", view.item(lock.item), extra]
    };
    let stage = view.stage();
    let undecided = view.ledger.loot.iter().filter(|loot| {
        loot.winner.as_ref() == Some(player)
            && matches!(loot.kind, Kind::SoftReserve | Kind::MainSpec)
            && !loot.repeat
            && catalog::item(loot.item).is_some_and(|item| item.slots.len() > 1)
            && stage.counts_win(loot.item, loot.night)
            && !loot.has_picked_slot
    });
    let undecided = undecided
        .map(|loot| say![view.item(loot.item), ": no slot until an officer picks one with ", Command::PickSlot]);
    locks_of(view, player).map(lock).chain(undecided).collect()
}

fn slot_players(view: View, typed: Option<&str>) -> Result<Vec<Player>, Refusal> {
    let mut players = typed.map_or_else(
        || Ok(view.ledger.players.iter().cloned().collect()),
        |typed| view.player(typed).map(|player| vec![player]),
    )?;
    players.sort_by(|a, b| a.alphabetical().cmp(&b.alphabetical()));
    Ok(players)
}

fn report(view: View, player: Option<&str>) -> Result<Report, Refusal> {
    let stage = view.stage();
    let mut report = view.dated_report("Locked slots");
    let raids = in_raids(&stage.raids);
    let since = stage.since().map(|night| format!(" since {}", view.night(night)));
    report.summary.push(say![
        stage.phase.map(|phase| format!("{phase}. ")),
        "Soft-reserve and main-spec wins",
        raids,
        since,
        " lock their slot."
    ]);
    let players = slot_players(view, player)?;
    for player in &players {
        report.section(player.to_string(), slot_lines(view, player));
    }
    if report.sections.is_empty() {
        report.summary.push(say![
            player
                .and(players.first())
                .map_or("Nobody has a locked slot.".to_owned(), |player| format!("{player} has none locked."))
        ]);
    }
    Ok(report)
}

fn rows(view: View, player: Option<&str>) -> Result<Vec<Value>, Refusal> {
    let row = |lock: &Lock| {
        json!({
            "player": lock.player, "slot": lock.slot, "item_id": lock.item, "item": view.book.item_name(lock.item),
            "night": lock.night, "nth": lock.nth, "flagged": lock.is_extra(),
        })
    };
    Ok(slot_players(view, player)?
        .iter()
        .flat_map(|player| locks_of(view, player).map(row).collect::<Vec<_>>())
        .collect())
}
