//! An upload of the addon's save: whose events they are, and what is new in them.

use super::{events::EventReader, format::format_needed};
use crate::{
    game::{AwardId, SheetId, TeamId},
    journal::{Draft, Fact, InGame, sheet_id},
    loot::{Asker, Book, View},
    records::{
        Sheet,
        addon::{AddonFormat, AddonTeam},
    },
    report::{Line, Report, say, strong},
    request::Query,
    text::{count, counts, listed, tidy, unaccented},
};
use foldhash::{HashMap, HashSet};
use std::sync::Arc;

/// More new sheets than this are a history, and are stored without a word each.
const SHEETS_TOLD: usize = 2;

/// What one save of the addon adds to the journal.
#[derive(Default)]
pub(crate) struct MergedSave {
    pub drafts: Vec<Draft>,
    pub awards: Vec<AwardId>,
    /// The sheets that the journal lacked, unless there are more than `SHEETS_TOLD`.
    pub sheets: Vec<(SheetId, Arc<Sheet>)>,
    pub left_out: Vec<String>,
    /// Each team, with the events that the journal lacked and the newest format that its addon reads.
    news: Vec<(TeamId, Vec<Arc<InGame>>, AddonFormat)>,
}

pub(crate) fn merge_save(book: &Book, teams: Vec<AddonTeam>, asker: &Asker) -> MergedSave {
    if teams.is_empty() {
        return MergedSave::default();
    }
    let known: HashMap<_, _> = book.journal.events().map(|event| (&event.id, event.team)).collect();
    let is_alone = teams.iter().filter(|saved| !saved.events.is_empty()).count() == 1;
    let mut merged = MergedSave::default();
    for (place, saved) in teams.iter().enumerate().filter(|(_, saved)| !saved.events.is_empty()) {
        let as_before = saved.events.iter().find_map(|event| known.get(&event.id).copied());
        let Some(team) = as_before.or_else(|| team_of(book, saved, place == 0, is_alone, asker)) else {
            merged.left_out.push(format!(
                "The addon's team {} is not one of this server's. To count it, create a team of that name and upload again. If it has imported another server's string, also name that team in the upload.",
                saved.name
            ));
            continue;
        };
        let undone: HashSet<_> = saved.events.iter().filter_map(|event| event.undoes.as_ref()).collect();
        let mut reader = EventReader::new(team);
        let events: Vec<_> =
            saved.events.iter().map(|event| Arc::new(reader.event(event, undone.contains(&event.id)))).collect();
        if reader.bad > 0 {
            merged.left_out.push(format!("{} of the addon's could not be read.", count(reader.bad, "record")));
        }

        let new: Vec<_> = events.iter().filter(|event| !known.contains_key(&event.id)).cloned().collect();
        for fact in new.iter().rev().filter(|event| !undone.contains(&event.id)).flat_map(|event| &event.facts) {
            if let Fact::Sheet(sheet) = fact
                && merged.sheets.len() <= SHEETS_TOLD
                && merged.sheets.iter().all(|(id, _)| *id != sheet_id(sheet))
            {
                merged.sheets.insert(0, (sheet_id(sheet), sheet.clone()));
            }
        }
        merged.news.push((team, new, saved.reads));
        merged.awards.extend(reader.awards.keys().cloned());
        merged.drafts.push(Draft::of_addon_team(reader.awards.into_values().collect(), events));
    }
    if merged.sheets.len() > SHEETS_TOLD {
        merged.sheets.clear();
    }
    merged
}

/// The server's team for a team of the addon: the one that it imported from, or that the officer named, or that has its
/// name. Failing those, the addon's first team is the server's first team.
fn team_of(book: &Book, saved: &AddonTeam, is_first: bool, is_alone: bool, asker: &Asker) -> Option<TeamId> {
    let called = |name: &str| {
        book.ledgers.iter().find(|ledger| unaccented(&ledger.name) == unaccented(&tidy(name))).map(|own| own.team)
    };
    let named = asker.team.as_deref().and_then(called).filter(|team| is_alone || called(&saved.name) == Some(*team));
    match saved.link {
        Some(link) if Some(link.server) == book.journal.began() => {
            book.decisions.teams.contains_key(&link.team).then_some(link.team)
        }
        Some(_) => named,
        None => named.or_else(|| called(&saved.name)).or(is_first.then_some(TeamId::FIRST)),
    }
}

impl MergedSave {
    pub fn is_of_a_team(&self) -> bool {
        !self.news.is_empty()
    }

    /// Says what was done in game, and offers the string that goes back.
    pub fn describe(&self, after: View, report: &mut Report) {
        for (team, events, reads) in &self.news {
            let Some(view) = after.book.try_view(*team, after.asker) else { continue };
            report.summary.extend(news_line(view, events));
            report.summary.extend((*reads < format_needed(view)).then(|| too_old_line(view)));
            report.offers.push(view.offer_query(view.titled("String for the addon"), Query::AddonString));
        }
    }
}

fn too_old_line(view: View) -> Line {
    say![
        strong(view.titled("Update the addon")),
        ": it is too old for this team's rules, so the bonuses that it shows in game may be wrong. Mine are right."
    ]
}

fn news_line(view: View, events: &[Arc<InGame>]) -> Option<Line> {
    let facts = || events.iter().flat_map(|event| &event.facts);
    let mut closed: Vec<_> = facts()
        .filter_map(|fact| if let Fact::Close(close) = fact { Some(close.night) } else { None })
        .map(|stored| view.ledger.calendar.night_of_stored(stored))
        .filter(|night| view.ledger.is_closed(*night))
        .collect();
    closed.sort();
    closed.dedup();
    let closed = match closed[..] {
        [] => None,
        [night] => Some(format!("{} closed", view.night(night))),
        _ => Some(format!("{} closed", count(closed.len(), "night"))),
    };
    let is_seen = |fact: &&Fact| matches!(fact, Fact::Close(_) | Fact::Sheet(_) | Fact::Trust { .. });
    let kills = facts().filter(|fact| matches!(fact, Fact::Kill { .. })).count();
    let others = counts([
        (kills, "boss kill"),
        (events.iter().map(|event| event.changes.len()).sum(), "correction"),
        (facts().filter(|fact| !is_seen(fact)).count() - kills, "other change"),
        (events.iter().filter(|event| event.undoes.is_some()).count(), "undo"),
    ]);
    let all: Vec<String> = closed.into_iter().chain(others).collect();
    (!all.is_empty()).then(|| say![strong(view.titled("In game")), format!(": {}.", listed(all, "and"))])
}
