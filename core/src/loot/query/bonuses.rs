//! Bonuses as a list, by item, step by step, and night by night.

use super::player::{reservers_of, reserves_heading, standing_mark, who_are_you};
use crate::{
    game::{ItemId, Night, catalog},
    loot::{
        View,
        claims::own_characters,
        hidden::{may_show, may_show_step, why_hidden},
        posts::digest::{digest, steps_of},
        raid_names,
        sheet_check::hard_reserve,
        wowhead,
    },
    report::{Command, Line, Refusal, Report, Span, Tone, say, strong},
    request::{Grouping, Query},
    rules::tally::{Cause, Player, Step},
    text::{count, listed},
};
use serde_json::{Value, json};
use std::{cmp::Reverse, collections::BTreeSet};

const WINS_SHOWN: usize = 5;

pub(super) fn rows_of(characters: &[(View, Player)]) -> Vec<Value> {
    let rows = |&(view, ref player): &(View, Player)| -> Vec<Value> {
        let own = listed_bonuses(view, false).into_iter().filter(|(holder, ..)| *holder == player);
        own.map(|bonus| bonus_row(view, bonus)).collect()
    };
    characters.iter().flat_map(rows).collect()
}

/// By player, the highest first.
fn listed_bonuses(view: View<'_>, all: bool) -> Vec<(&Player, ItemId, u32)> {
    let stage = view.ledger.stage(view.asker.now).0;
    let mut bonuses: Vec<_> = view.ledger.tally.bonuses().filter(|(_, item, _)| all || stage.shows(*item)).collect();
    bonuses.sort_by_cached_key(|(player, _, bonus)| (player.alphabetical(), Reverse(*bonus)));
    bonuses
}

fn bonus_row(view: View, (player, item, bonus): (&Player, ItemId, u32)) -> Value {
    json!({ "player": player, "item_id": item, "item": view.book.item_name(item), "bonus": bonus, "team": view.ledger.name })
}

pub(super) fn bonus_rows(view: View, all: bool) -> Vec<Value> {
    listed_bonuses(view, all).into_iter().map(|bonus| bonus_row(view, bonus)).collect()
}

pub(super) fn bonus_list(view: View, all: bool) -> Report {
    let bonuses = listed_bonuses(view, all);
    let raids = &view.ledger.stage(view.asker.now).0.raids;
    let mut report = view.report(if all { "Bonuses of every raid" } else { "Bonuses" }, Tone::Plain);
    let scope = if all || raids.is_empty() { String::new() } else { format!(" in {}", raid_names(raids)) };
    report.summary.push(match bonuses.len() {
        0 => {
            say![format!("Nobody has a bonus{scope} yet. They are earned when a night with a reserve sheet is closed.")]
        }
        held => say![format!("{}{scope}.", count(held, "bonus"))],
    });
    for own in bonuses.chunk_by(|a, b| a.0 == b.0) {
        let player = own[0].0;
        let heading =
            standing_mark(view, player).map_or_else(|| player.to_string(), |mark| format!("{player} ({mark})"));
        report.section(heading, own.iter().map(|(_, item, bonus)| say![format!("+{bonus} "), view.item(*item)]));
    }
    let hidden = view.ledger.tally.bonuses().count() - bonuses.len();
    report.offers.extend(
        (hidden > 0).then(|| view.offer_query(format!("Show {hidden} from other raids"), Query::Bonuses { all: true })),
    );
    report.notes.splice(0..0, view.freshness());
    report
}

/// The same list with each item's holders together, the highest first.
pub(super) fn bonuses_by_item(view: View, all: bool) -> Report {
    let mut bonuses = listed_bonuses(view, all);
    bonuses.sort_by_cached_key(|(_, item, bonus)| (view.book.item_label(*item), *item, Reverse(*bonus)));
    let line = |holders: &[(&Player, ItemId, u32)]| {
        let each = holders.iter().map(|(player, _, bonus)| format!("{player} +{bonus}"));
        say![view.item(holders[0].1), ": ", Line::join(each, ", ")]
    };
    let mut report = Report { sections: Vec::new(), offers: Vec::new(), ..bonus_list(view, all) };
    report.section("By item", bonuses.chunk_by(|a, b| a.1 == b.1).map(line));
    report
}

/// Both lists, to be posted whole.
pub(super) fn standings(view: View) -> Report {
    let line = |own: &[(&Player, ItemId, u32)]| {
        let each = own.iter().map(|(_, item, bonus)| say![format!("+{bonus} "), view.item(*item)]);
        say![strong(own[0].0), ": ", Line::join(each, ", ")]
    };
    let mut report = Report { title: view.titled_for_good("Standings".to_owned()), ..bonuses_by_item(view, false) };
    report.section("By player", listed_bonuses(view, false).chunk_by(|a, b| a.0 == b.0).map(line));
    report.sections.reverse();
    report
}

fn holders_of(view: View<'_>, item: ItemId) -> Vec<(&Player, ItemId, u32)> {
    let mut holders: Vec<_> = view.ledger.tally.bonuses().filter(|(_, held, _)| *held == item).collect();
    holders.sort_by_key(|(.., bonus)| Reverse(*bonus));
    holders
}

pub(super) fn item_rows(view: View, item: ItemId) -> Vec<Value> {
    holders_of(view, item).into_iter().map(|bonus| bonus_row(view, bonus)).collect()
}

pub(super) fn item_report(view: View, item: ItemId) -> Report {
    let mut report = view.report(view.book.item_label(item), Tone::Plain);
    let drops = catalog::item(item).map_or(&[][..], |item| &item.drops);
    let bosses: BTreeSet<&str> = drops.iter().map(|(_, boss)| boss.as_str()).collect();
    let raids: BTreeSet<_> = drops.iter().map(|(raid, _)| raid).collect();
    let source = (!drops.is_empty()).then(|| format!("{}, {} · ", listed(bosses, "or"), raid_names(raids)));
    report.summary.push(say![source, Span::Link { text: "Wowhead".to_owned(), url: wowhead(item) }]);

    let line = |player: &Player, bonus: u32, times: usize| {
        let won = view.ledger.loot.iter().rfind(|loot| loot.item == item && loot.winner.as_ref() == Some(player));
        let marks = [
            (times > 1).then(|| format!("×{times}")),
            standing_mark(view, player).map(str::to_owned),
            won.map(|loot| format!("won {}", view.night(loot.night))),
        ];
        let marks: Vec<String> = marks.into_iter().flatten().collect();
        say![
            strong(format!("+{bonus}")),
            format!(" {player}"),
            (!marks.is_empty()).then(|| format!(" ({})", marks.join(", ")))
        ]
    };
    let mut shown = BTreeSet::new();
    for (night, sheet) in view.ledger.current_sheets(view.asker.now) {
        let heading = reserves_heading(view, "Reserved", night);
        if may_show(view, sheet, item) {
            let reservers = reservers_of(view, sheet, item);
            let hard = hard_reserve(sheet, item).map(|hard| say![strong("Hard-reserved"), hard.for_whom(), "."]);
            shown.extend(reservers.iter().map(|(player, ..)| *player));
            let nobody =
                (reservers.is_empty() && hard.is_none() && catalog::drops_in(item, &sheet.raids) == Some(true))
                    .then(|| say!["Nobody."]);
            let reservers = reservers.into_iter().map(|(player, bonus, times)| line(player, bonus, times));
            report.section(heading, hard.into_iter().chain(reservers).chain(nobody));
        } else if catalog::drops_in(item, &sheet.raids) != Some(false) {
            report.section(heading, [why_hidden(sheet)]);
        }
    }
    let others: Vec<Line> = holders_of(view, item)
        .into_iter()
        .filter(|(player, ..)| !shown.contains(player))
        .map(|(player, _, bonus)| line(player, bonus, 1))
        .collect();
    if shown.is_empty() && others.is_empty() {
        report.summary.push(say!["Nobody has a bonus on it."]);
    }
    report.section(if shown.is_empty() { "Bonuses" } else { "Others with a bonus" }, others);

    let wins: Vec<_> = view.ledger.loot.iter().rev().filter(|loot| loot.item == item && !loot.repeat).collect();
    let win = |loot: &&crate::rules::ledger::Loot| say![format!("{}: {}", view.night(loot.night), view.outcome(loot))];
    let heading =
        if wins.len() > WINS_SHOWN { format!("Last {WINS_SHOWN} of {} drops", wins.len()) } else { "Drops".to_owned() };
    report.section(heading, wins.iter().take(WINS_SHOWN).map(win));
    let rolls =
        Query::Loot { player: None, item: Some(item.to_string()), raid: None, night: None, by: Grouping::Night };
    report.offers.extend((!wins.is_empty()).then(|| view.offer_query("All drops and rolls", rolls)));
    report.notes.splice(0..0, view.freshness());
    report
}

/// Newest first, and the words for whose they are.
fn history<'a>(view: View<'a>, player: Option<&str>, item: Option<&str>) -> Result<(Vec<&'a Step>, String), Refusal> {
    let item = item.map(|typed| view.find_item(typed)).transpose()?;
    let players: Vec<Player> = match (player, item) {
        (Some(typed), _) => vec![view.player(typed)?],
        (None, Some(_)) => Vec::new(),
        (None, None) => own_characters(view.book, view.asker)?
            .into_iter()
            .filter(|(team_view, _)| team_view.ledger.team == view.ledger.team)
            .map(|(_, player)| player)
            .collect(),
    };
    let is_meant = |step: &&Step| {
        item.is_none_or(|item| step.item == item) && (players.is_empty() || players.contains(&step.player))
    };
    let steps =
        view.ledger.tally.steps.iter().rev().filter(is_meant).filter(|step| may_show_step(view, step)).collect();
    let whose = players
        .iter()
        .map(Player::to_string)
        .chain(item.map(|item| view.book.item_label(item)))
        .collect::<Vec<_>>()
        .join(", ");
    Ok((steps, whose))
}

pub(super) fn history_report(view: View, player: Option<&str>, item: Option<&str>) -> Result<Report, Refusal> {
    let (steps, whose) = history(view, player, item)?;
    if whose.is_empty() && !view.asker.nicknames.is_empty() {
        return Ok(who_are_you(view));
    }
    let mut report = view.report(
        if whose.is_empty() { "Bonus history".to_owned() } else { format!("Bonus history: {whose}") },
        Tone::Plain,
    );
    if steps.is_empty() {
        report.summary.push(say!["Nothing has been earned, won or corrected yet."]);
    }
    let is_one_player = player.is_some()
        || steps.iter().all(|step| Some(&step.player) == steps.first().map(|first| &first.player)) && item.is_none();
    for of_night in steps.chunk_by(|a, b| a.night == b.night) {
        let lines = of_night.iter().flat_map(|step| {
            let change = if step.before == step.after {
                Span::Text(format!("stays {}", step.after))
            } else {
                strong(format!("{} → {}", step.before, step.after))
            };
            let who = (!is_one_player).then(|| format!("{}: ", step.player));
            [say![who, view.item(step.item), " ", change], say![Span::Detail, view.reason(step)]]
        });
        report.section(view.night_heading(of_night[0].night), lines);
    }
    report.notes.splice(0..0, view.freshness());
    Ok(report)
}

pub(super) fn history_rows(view: View, player: Option<&str>, item: Option<&str>) -> Result<Vec<Value>, Refusal> {
    Ok(history(view, player, item)?.0.into_iter().rev().map(|step| step_row(view, step)).collect())
}

fn step_row(view: View, step: &Step) -> Value {
    let (cause, award, change) = match &step.cause {
        Cause::Earned => ("earned", None, None),
        Cause::Won { award, .. } => ("won", Some(award), None),
        Cause::Corrected { batch, .. } => ("corrected", None, Some(batch)),
        Cause::AlreadyWon(_) => ("already_won", None, None),
        Cause::HouseRule { why, .. } => (why.name, None, None),
        Cause::Ineligible => ("ineligible", None, None),
        Cause::Pug => ("pug", None, None),
        Cause::Absent => ("absent", None, None),
        Cause::NotRun => ("not_run", None, None),
    };
    json!({
        "night": step.night, "player": step.player, "item_id": step.item, "item": view.book.item_name(step.item),
        "before": step.before, "after": step.after, "cause": cause, "reason": view.reason(step), "award_id": award, "change": change,
    })
}

fn digest_night(view: View, typed: Option<&str>) -> Result<Option<Night>, Refusal> {
    let Some(typed) = typed else {
        return Ok(view.ledger.last_closed());
    };
    let night = view.find_night(typed)?;
    if view.ledger.nights.contains_key(&night) { Ok(Some(night)) } else { Err(Refusal::EmptyNight(night.long())) }
}

pub(super) fn digest_report(view: View, typed: Option<&str>) -> Result<Report, Refusal> {
    let night = digest_night(view, typed)?;
    if let Some(night) = night.filter(|night| view.ledger.is_closed(*night)) {
        let mut digest = digest(view, night);
        digest.notes.extend(view.report("", Tone::Plain).notes);
        return Ok(digest);
    }
    let mut report = view.report(
        night.map_or("No digest yet".to_owned(), |night| format!("No digest yet for {}", night.long())),
        Tone::Plain,
    );
    report.summary.push(say![
        "A night gets its digest when it is closed, by the bot or by an officer's ",
        Command::Close,
        "."
    ]);
    let loot = Query::Loot {
        player: None,
        item: None,
        raid: None,
        night: Some(night.map_or("latest".to_owned(), |night| night.to_string())),
        by: Grouping::Night,
    };
    report.offers.extend((!view.ledger.loot.is_empty()).then(|| view.offer_query("See the loot so far", loot)));
    Ok(report)
}

pub(super) fn digest_rows(view: View, typed: Option<&str>) -> Result<Vec<Value>, Refusal> {
    let night = digest_night(view, typed)?.filter(|night| view.ledger.is_closed(*night));
    Ok(night.into_iter().flat_map(|night| steps_of(view, night)).map(|step| step_row(view, step)).collect())
}
