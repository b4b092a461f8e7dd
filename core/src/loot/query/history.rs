//! How bonuses came about: step by step, and in a night's digest.

use super::{LazyAnswer, both, player::who_are_you};
use crate::{
    game::Night,
    loot::{
        View,
        claims::own_characters,
        disputes::offer_to_dispute,
        hidden::may_show_step,
        posts::digest::{digest, steps_of},
    },
    report::{Command, Refusal, Report, Span, Tone, say, strong},
    request::Query,
    rules::tally::{Cause, Player, Step},
};
use serde_json::{Value, json};

pub(super) fn answer<'a>(view: View<'a>, query: &'a Query) -> Option<LazyAnswer<'a>> {
    match query {
        Query::History { player, item } => both(
            move || report(view, player.as_deref(), item.as_deref()),
            move || rows(view, player.as_deref(), item.as_deref()),
        ),
        Query::Digest { night } => {
            both(move || digest_report(view, night.as_deref()), move || digest_rows(view, night.as_deref()))
        }
        _ => None,
    }
}

/// The steps that the filter picks, newest first, and the players and item to name in the title.
fn chosen_steps<'a>(
    view: View<'a>,
    player: Option<&str>,
    item: Option<&str>,
) -> Result<(Vec<&'a Step>, String), Refusal> {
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
    let holders = Vec::from_iter(players.iter().map(|player| view.bonuses().holder(player)));
    let is_theirs = |step: &Step| {
        players.contains(&step.player) || players.contains(step.played_by()) || holders.contains(&&step.player)
    };
    let is_meant = |step: &&Step| item.is_none_or(|item| step.item == item) && (players.is_empty() || is_theirs(step));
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

fn report(view: View, player: Option<&str>, item: Option<&str>) -> Result<Report, Refusal> {
    let (steps, whose) = chosen_steps(view, player, item)?;
    if whose.is_empty() && !view.asker.nicknames.is_empty() {
        return Ok(who_are_you(view));
    }
    let title = if whose.is_empty() { "Bonus history".to_owned() } else { format!("Bonus history: {whose}") };
    let mut report = view.dated_report(title);
    if steps.is_empty() {
        report.summary.push(say!["Nothing has been earned, won or corrected yet."]);
    }
    let is_one_player = (player.is_some() || item.is_none()) && steps.iter().all(|step| step.player == steps[0].player);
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
    report.offers.extend(offer_to_dispute(view, &steps, item.and(steps.first()).map(|step| step.item)));
    Ok(report)
}

fn rows(view: View, player: Option<&str>, item: Option<&str>) -> Result<Vec<Value>, Refusal> {
    Ok(chosen_steps(view, player, item)?.0.into_iter().rev().map(|step| step_row(view, step)).collect())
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
        "night": step.night, "player": step.player, "character": step.played_by(), "item_id": step.item, "item": view.book.item_name(step.item),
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

fn digest_report(view: View, typed: Option<&str>) -> Result<Report, Refusal> {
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
    let loot = Query::loot(None, Some(night.map_or("latest".to_owned(), |night| night.to_string())));
    report.offers.extend((!view.ledger.loot.is_empty()).then(|| view.offer_query("See the loot so far", loot)));
    Ok(report)
}

pub(super) fn digest_rows(view: View, typed: Option<&str>) -> Result<Vec<Value>, Refusal> {
    let night = digest_night(view, typed)?.filter(|night| view.ledger.is_closed(*night));
    Ok(night.into_iter().flat_map(|night| steps_of(view, night)).map(|step| step_row(view, step)).collect())
}
