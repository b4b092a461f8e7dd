//! The lists of bonuses, by player and by item.

use super::{LazyAnswer, both, player::standing_mark};
use crate::{
    game::ItemId,
    loot::{View, in_raids},
    report::{Line, Report, say, strong},
    request::Query,
    rules::tally::Player,
    text::{count, listed},
};
use serde_json::{Value, json};
use std::{cmp::Reverse, collections::BTreeSet};

pub(super) fn answer<'a>(view: View<'a>, query: &'a Query) -> Option<LazyAnswer<'a>> {
    match query {
        Query::Bonuses { all } => both(move || Ok(by_player(view, *all)), move || Ok(rows(view, *all))),
        Query::BonusesByItem { all } => both(move || Ok(by_item(view, *all)), move || Ok(rows(view, *all))),
        Query::Standings => both(move || Ok(standings(view)), move || Ok(rows(view, false))),
        _ => None,
    }
}

pub(super) fn rows_of(characters: &[(View, Player)]) -> Vec<Value> {
    let mut shown = BTreeSet::new();
    let rows = |&(view, ref player): &(View, Player)| -> Vec<Value> {
        let player = view.bonuses().holder(player);
        let is_new = shown.insert((view.ledger.team, player.clone()));
        let own = listed_bonuses(view, false).into_iter().filter(|(holder, ..)| is_new && *holder == player);
        own.map(|bonus| bonus_row(view, bonus)).collect()
    };
    characters.iter().flat_map(rows).collect()
}

/// The bonuses to list, by player and then highest first.
pub(crate) fn listed_bonuses(view: View<'_>, all: bool) -> Vec<(&Player, ItemId, u32)> {
    let stage = view.stage();
    let mut bonuses: Vec<_> = view.bonuses().all().filter(|(_, item, _)| all || stage.shows(*item)).collect();
    bonuses.sort_by_cached_key(|(player, _, bonus)| (player.alphabetical(), Reverse(*bonus)));
    bonuses
}

pub(super) fn bonus_row(view: View, (player, item, bonus): (&Player, ItemId, u32)) -> Value {
    json!({ "player": player, "item_id": item, "item": view.book.item_name(item), "bonus": bonus, "team": view.ledger.name })
}

fn rows(view: View, all: bool) -> Vec<Value> {
    listed_bonuses(view, all).into_iter().map(|bonus| bonus_row(view, bonus)).collect()
}

fn by_player(view: View, all: bool) -> Report {
    let bonuses = listed_bonuses(view, all);
    let raids = &view.stage().raids;
    let mut report = view.dated_report(if all { "Bonuses of every raid" } else { "Bonuses" });
    let scope = in_raids(raids).filter(|_| !all).unwrap_or_default();
    report.summary.push(match bonuses.len() {
        0 => {
            say![format!("Nobody has a bonus{scope} yet. They are earned when a night with a reserve sheet is closed.")]
        }
        held => say![format!("{}{scope}.", count(held, "bonus"))],
    });
    for own in bonuses.chunk_by(|a, b| a.0 == b.0) {
        let player = own[0].0;
        let names = listed(view.bonuses().sharers(player), "and");
        let heading = standing_mark(view, player).map(|mark| format!("{names} ({mark})")).unwrap_or(names);
        report.section(heading, own.iter().map(|(_, item, bonus)| say![format!("+{bonus} "), view.item(*item)]));
    }
    let hidden = view.bonuses().all().count() - bonuses.len();
    report.offers.extend(
        (hidden > 0).then(|| view.offer_query(format!("Show {hidden} from other raids"), Query::Bonuses { all: true })),
    );
    report
}

/// The list of bonuses with each item's holders together, the highest first.
fn by_item(view: View, all: bool) -> Report {
    let mut bonuses = listed_bonuses(view, all);
    bonuses.sort_by_cached_key(|(_, item, bonus)| (view.book.item_label(*item), *item, Reverse(*bonus)));
    let line = |holders: &[(&Player, ItemId, u32)]| {
        let each = holders.iter().map(|(player, _, bonus)| format!("{player} +{bonus}"));
        say![view.item(holders[0].1), ": ", Line::join(each, ", ")]
    };
    let mut report = Report { sections: Vec::new(), offers: Vec::new(), ..by_player(view, all) };
    report.section("By item", bonuses.chunk_by(|a, b| a.1 == b.1).map(line));
    report
}

/// The bonuses by player and again by item, to be posted whole.
fn standings(view: View) -> Report {
    let line = |own: &[(&Player, ItemId, u32)]| {
        let each = own.iter().map(|(_, item, bonus)| say![format!("+{bonus} "), view.item(*item)]);
        say![strong(own[0].0), ": ", Line::join(each, ", ")]
    };
    let mut report = Report { title: view.stable_title("Standings".to_owned()), ..by_item(view, false) };
    report.section("By player", listed_bonuses(view, false).chunk_by(|a, b| a.0 == b.0).map(line));
    report.sections.reverse();
    report
}
