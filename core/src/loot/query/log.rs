//! The log: who changed what, when and why.

use super::audit::batches_about;
use crate::{
    game::{AwardId, BatchId, Hash, SheetId, TeamId},
    journal::{Batch, Fact},
    loot::View,
    report::{Refusal, Report, Span, Tone, say, strong},
    rules::resolve::{decisions::Trust, ownership::Fate},
    text::{count, listed},
};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};

struct Logged<'a> {
    batch: &'a Batch,
    /// Empty on a server with one team, and for a change that is every team's.
    teams: BTreeSet<TeamId>,
}

/// Oldest first. With a team named, other teams' changes are left out.
fn logged_batches<'a>(view: View<'a>, player: Option<&str>, item: Option<&str>) -> Result<Vec<Logged<'a>>, Refusal> {
    let (about, mut teams) = (batches_about(view, player, item)?, teams_of_batches(view));
    let batches =
        view.book.journal.batches().filter(|batch| about.as_ref().is_none_or(|about| about.contains(&batch.id)));
    let is_meant = |logged: &Logged| {
        view.asker.team.is_none() || logged.teams.is_empty() || logged.teams.contains(&view.ledger.team)
    };
    Ok(batches
        .map(|batch| Logged { batch, teams: teams.remove(&batch.id).unwrap_or_default() })
        .filter(is_meant)
        .collect())
}

fn teams_of_batches(view: View) -> HashMap<BatchId, BTreeSet<TeamId>> {
    let (book, mut batches) = (view.book, HashMap::new());
    if book.ledgers.len() == 1 {
        return batches;
    }
    let fates: HashMap<&AwardId, &Fate> = book.awards.iter().map(|one| &one.award.id).zip(book.fates.iter()).collect();
    let of_award = |id: &AwardId| match fates.get(id)? {
        Fate::Counted(team) | Fate::Void(team, _) => Some(*team),
        Fate::HeldAside | Fate::Misdated | Fate::TakenBack => None,
    };
    let of_sheet = |id: &SheetId| match book.decisions.trust(id) {
        Trust::Team(team) => Some(team),
        Trust::Foreign | Trust::Waiting => None,
    };
    let of_fact = |fact: &Fact| match fact {
        Fact::Award(award) => of_award(&award.id),
        Fact::VoidAward { award }
        | Fact::Reassign { award, .. }
        | Fact::SlotPick { award, .. }
        | Fact::TakenBack { award, .. } => of_award(award),
        Fact::SheetNights { sheet, .. } | Fact::Turnover { sheet, .. } => of_sheet(sheet),
        Fact::Rolls { .. } | Fact::Sheet(_) | Fact::Unknown => None,
        // Every decision that is one team's has a field that says so.
        other => serde_json::from_value(serde_json::to_value(other).ok()?.get("team")?.clone()).ok(),
    };
    let mut lists: HashMap<Hash, BTreeSet<TeamId>> = HashMap::new();
    for batch in book.journal.batches() {
        let undone = book.journal.undoes(batch).and_then(|undone| batches.get(&undone));
        let mut teams: BTreeSet<TeamId> = undone.cloned().unwrap_or_default();
        for list in batch.parts.iter().flat_map(|part| &part.lists) {
            let of_list = || book.journal.list(*list).filter_map(|(_, fact)| of_fact(fact)).collect();
            teams.extend(lists.entry(*list).or_insert_with(of_list).iter());
        }
        batches.insert(batch.id, teams);
    }
    batches
}

fn teams_named(view: View, logged: &Logged) -> Option<String> {
    let name = |team| view.book.decisions.teams.get(team).map_or("a deleted team", |team| &team.name);
    (!logged.teams.is_empty()).then(|| listed(logged.teams.iter().map(name), "and"))
}

pub(super) fn log_report(
    view: View,
    player: Option<&str>,
    item: Option<&str>,
    last: Option<u32>,
) -> Result<Report, Refusal> {
    let all = logged_batches(view, player, item)?;
    let shown = newest(&all, last);
    let mut report = view.report("Changes, newest first", Tone::Plain);
    if view.asker.team.is_none() {
        report.title = "Changes, newest first".to_owned();
    }
    let lines = shown.iter().rev().flat_map(|logged @ Logged { batch, .. }| {
        let undone = view.book.journal.undone_by(batch.id);
        [
            say![
                strong(batch.id),
                format!(" {}", batch.summary),
                teams_named(view, logged).map(|teams| format!(" · {teams}"))
            ],
            say![
                Span::Detail,
                format!("{}, ", batch.by),
                Span::Time(batch.at),
                reason_for(view, batch).map(|reason| format!(": {reason}")),
                undone.map(|by| say![", ", strong(format!("undone by change {by}"))])
            ],
        ]
    });
    report.section("", lines);
    report.summary.push(say![match all.len() {
        0 if view.book.journal.batches().next().is_some() => "No change is about that.".to_owned(),
        0 => "Nothing has been uploaded or changed yet.".to_owned(),
        all if all > shown.len() => format!("The last {} of {}.", shown.len(), count(all, "change")),
        all => format!("{}.", count(all, "change")),
    }]);
    Ok(report)
}

fn reason_for(view: View, batch: &Batch) -> Option<String> {
    match view.book.journal.decisions(batch).next()? {
        Fact::Correction(made) => Some(made.reason.clone()).filter(|reason| !reason.is_empty()),
        Fact::Clear { reason, .. } => Some(reason.clone()).filter(|reason| !reason.is_empty()),
        _ => None,
    }
}

pub(super) fn log_rows(
    view: View,
    player: Option<&str>,
    item: Option<&str>,
    last: Option<u32>,
) -> Result<Vec<Value>, Refusal> {
    let row = |logged @ Logged { batch, .. }: &Logged| {
        json!({
            "change": batch.id, "at": batch.at.rfc3339(), "by": batch.by, "summary": batch.summary,
            "reason": reason_for(view, batch), "undone_by": view.book.journal.undone_by(batch.id),
            "team": teams_named(view, logged),
        })
    };
    Ok(newest(&logged_batches(view, player, item)?, last).iter().map(row).collect())
}

fn newest<T>(all: &[T], last: Option<u32>) -> &[T] {
    &all[last.map_or(0, |last| all.len().saturating_sub(last as usize))..]
}
