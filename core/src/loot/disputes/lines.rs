//! The lines that a member may dispute, and what has become of a disputed line.

use super::{Dispute, Request, short_id, wording::own_disputes};
use crate::{
    game::{ItemId, Moment},
    loot::{Asker, View, claims::own_players, hidden::may_show_step},
    report::{Menu, MenuChoice, Next, Offer, Offerable, Privacy, Refusal, Report, Tone},
    rules::tally::{Player, Step},
};
use serde_json::json;
use std::collections::BTreeSet;

/// As many as one of Discord's menus holds.
const LINES_ON_A_PAGE: usize = 25;

/// Somebody who sees only what every member may. A stored line is worded for them, so it gives nothing away later.
pub(super) fn onlooker(now: Moment) -> Asker {
    Asker { is_admin: false, is_officer: false, sees_hidden: false, is_private: false, ..Asker::officer("", now) }
}

/// `20 → 30: +10, it went to Bob`
pub(super) fn line_of(view: View, step: &Step) -> String {
    let Step { before, after, .. } = step;
    let change = if before == after { format!("stays {after}") } else { format!("{before} → {after}") };
    format!("{change}: {}", view.reason(step))
}

/// Whether a step is on one of these characters' bonuses, which an alt may share with its main.
fn is_of(view: View, characters: &[Player], step: &Step) -> bool {
    let is_theirs =
        |one: &Player| step.played_by() == one || step.player == *one || step.player == *view.bonuses().holder(one);
    characters.iter().any(is_theirs)
}

/// The asker's own steps, newest first.
fn own_steps(view: View<'_>) -> impl Iterator<Item = &Step> {
    let own = own_players(view);
    view.ledger.tally.steps.iter().rev().filter(move |step| is_of(view, &own, step) && may_show_step(view, step))
}

/// A line's id changes with its words, so that nobody disputes a line that they have not seen.
fn id_of(public: View, step: &Step) -> String {
    short_id(&json!([step.played_by(), step.night, step.item, line_of(public, step)]))
}

fn offer(label: impl Into<String>, request: Request) -> Offer {
    Next::Dispute(request).offered(label)
}

/// The button under a history, if any of its `steps` is the asker's own.
pub(in crate::loot) fn offer_to_dispute(view: View, steps: &[&Step], item: Option<ItemId>) -> Option<Offer> {
    let own = own_players(view);
    let request = Request::Lines { team: view.ledger.team, item, page: 0 };
    steps.iter().any(|step| is_of(view, &own, step)).then(|| offer("Query a line", request))
}

pub(super) fn menu(view: View, item: Option<ItemId>, page: usize) -> Result<Report, Refusal> {
    let (team, onlooker, mut seen) = (view.ledger.team, onlooker(view.asker.now), BTreeSet::new());
    let steps = own_steps(view).filter(|step| item.is_none_or(|item| step.item == item));
    let mut steps = steps.skip(page.saturating_mul(LINES_ON_A_PAGE));
    let choice = |step: &Step| {
        let line = Some(id_of(View { asker: &onlooker, ..view }, step)).filter(|id| seen.insert(id.clone()))?;
        let label = format!("{} · {} · {}", view.night(step.night), view.book.item_label(step.item), step.played_by());
        Some(MenuChoice { offer: offer(label, Request::Raise { team, line, note: None }), detail: line_of(view, step) })
    };
    let choices = Vec::from_iter(steps.by_ref().take(LINES_ON_A_PAGE).filter_map(choice));
    if choices.is_empty() {
        return Err(Refusal::NoSuchLine);
    }
    let mut report = Report::new(view.titled("Which line looks wrong?"), Tone::Plain)
        .saying("Pick it below, and add a note if you like. Only you and the officers will see your query.");
    report.privacy = Privacy::Personal;
    report.sections.extend(own_disputes(view.book, view.asker, |_| true));
    report.menus.push(Menu::new("Pick a line", choices));
    let turn = |label, page| offer(label, Request::Lines { team, item, page });
    report.offers.extend(page.checked_sub(1).map(|page| turn("Newer lines", page)));
    report.offers.extend(steps.next().map(|_| turn("Older lines", page + 1)));
    Ok(report)
}

/// A new dispute of the asker's own line that has this id.
pub(super) fn dispute_of(view: View, id: &str, note: Option<String>) -> Option<Dispute> {
    let (member, at, team) = (view.asker.member?, view.asker.now, view.ledger.team);
    let public = View { asker: &onlooker(at), ..view };
    let step = own_steps(view).find(|step| id_of(public, step) == id)?;
    Some(Dispute {
        // An officer's old button must not answer a note that they have not read.
        id: short_id(&json!([member, at, team, id, note])),
        character: view.ledger.names.in_full(step.played_by())?,
        night: step.night,
        item: step.item,
        line: line_of(public, step),
        member,
        at,
        team,
        note,
        answer: None,
    })
}

/// What has become of a disputed line.
pub(super) enum Now<'a> {
    Same(&'a Step),
    /// The lines that its bonus has on its night instead, of which there may be none.
    Changed(Vec<&'a Step>),
}

pub(super) fn now<'a>(view: View<'a>, dispute: &Dispute) -> Now<'a> {
    let character = [view.ledger.names.player(&dispute.character)];
    let is_meant =
        |step: &&Step| step.item == dispute.item && is_of(view, &character, step) && may_show_step(view, step);
    let steps = Vec::from_iter(view.ledger.tally.of_night(dispute.night).filter(is_meant));
    let public = View { asker: &onlooker(dispute.at), ..view };
    let same = steps.iter().copied().find(|step| line_of(public, step) == dispute.line);
    same.map_or(Now::Changed(steps), Now::Same)
}
