//! What officers look up: nights, open questions, settings and import strings.

use crate::{
    game::{SheetId, TeamId},
    loot::{
        Asker, Book, View,
        claims::claims_to_decide,
        export::import_string::import_section_of,
        posts::schedule::{night_state, self_closing},
        review::{
            doubts::{Doubt, Reach},
            questions::{Question, agenda, question_about},
        },
    },
    report::{Offer, Refusal, Report, Section, Span, Tone, say},
    text::count,
};
use serde_json::{Value, json};
use std::collections::HashMap;

const CLOSES_OFFERED: usize = 3;
const DAYS_TOLD: i64 = 14;

/// The part of a team's set-up that the journal holds.
pub struct TeamSettings {
    pub team: TeamId,
    /// `None` on a server with one team.
    pub name: Option<String>,
    pub zone: Option<String>,
    /// As `06:00`.
    pub digest_time: Option<String>,
    pub has_data: bool,
    /// To post the digest of its last closed night.
    pub last_digest: Option<Offer>,
}

impl Book {
    pub fn settings(&self, asker: &Asker) -> Vec<TeamSettings> {
        let settings = |view: View| TeamSettings {
            team: view.ledger.team,
            name: view.team_name().map(str::to_owned),
            zone: view.ledger.calendar.zone.as_ref().map(|zone| zone.to_string()),
            digest_time: view.ledger.digest_time.map(|time| time.format("%H:%M").to_string()),
            has_data: !view.ledger.players.is_empty(),
            last_digest: view.ledger.last_closed().map(|night| view.offer_post("Post the digest", night)),
        };
        self.views(asker).map(settings).collect()
    }
}

pub(super) fn nights_report(view: View) -> Report {
    let mut report = view.report("Raid nights", Tone::Plain);
    let closing: HashMap<_, _> = self_closing(view).into_iter().collect();
    let lines = view.ledger.nights.iter().rev().flat_map(|(date, night)| {
        let sheets: Vec<String> =
            view.ledger.sheets_of(*date).map(|sheet| format!("sheet {}", sheet.placed.id)).collect();
        let sheets = if sheets.is_empty() { "no sheet".to_owned() } else { sheets.join(", ") };
        let state = night_state(view, *date, closing.get(date).copied());
        [
            say![view.night_heading(*date)],
            say![Span::Detail, format!("{}, {sheets}, ", count(night.loot.len(), "award")), state],
        ]
    });
    report.section("", lines);
    if view.ledger.nights.is_empty() {
        report.summary = view.freshness();
    }
    let open = view
        .ledger
        .nights
        .iter()
        .rev()
        .filter(|(date, night)| view.ledger.is_open(**date) && night.was_raided() && !night.sheets.is_empty());
    report.offers.extend(open.take(CLOSES_OFFERED).map(|(date, _)| view.offer_close(*date)));
    report
}

pub(super) fn night_rows(view: View) -> Vec<Value> {
    let rows = view.ledger.nights.iter().map(|(date, night)| {
        let sheets: Vec<&SheetId> = view.ledger.sheets_of(*date).map(|sheet| &sheet.placed.id).collect();
        let raids: Vec<&str> = night.raids.iter().map(|raid| raid.name()).collect();
        json!({ "night": date, "raids": raids, "awards": night.loot.len(), "sheets": sheets, "closed": !view.ledger.is_open(*date) })
    });
    rows.collect()
}

/// Notices come last, and only while their nights are among the team's latest.
fn listed_questions(view: View<'_>, is_one_by_one: bool) -> Vec<Question<'_>> {
    let mut agenda = agenda(view.book, view.asker);
    if is_one_by_one {
        agenda = agenda.into_iter().flatten().map(|doubt| vec![doubt]).collect();
    }
    let is_stale = |doubt: &&Doubt| {
        let last = view.book.view_of(doubt.team, view.asker).ledger.last_closed();
        doubt.reach == Reach::Notice && doubt.nights.first().is_some_and(|night| Some(night.plus(DAYS_TOLD)) < last)
    };
    agenda.retain(|doubts| is_one_by_one || !doubts.iter().all(is_stale));
    agenda.into_iter().filter_map(|doubts| question_about(view.book, doubts, view.asker)).collect()
}

pub(super) fn review(view: View, is_one_by_one: bool) -> Report {
    let questions = listed_questions(view, is_one_by_one);
    let notices = questions.iter().filter(|question| question.is_notice()).count();
    let claims = claims_to_decide(view.book, view.asker);
    let open = questions.len() - notices + claims.len();
    let mut report = view.report("", if open == 0 { Tone::Done } else { Tone::Caution });
    report.sections = claims;
    if open == 0 {
        report.title = "Nothing is in doubt".to_owned();
        report.summary.push(say!["No sheet, night, award or name is waiting for an answer."]);
    } else {
        report.title = format!("{} for an officer", count(open, "question"));
    }
    report.summary.extend((notices > 0).then(|| {
        say![format!(
            "{} what I settled by myself, in case you object.",
            if open == 0 { "Here is" } else { "After them comes" }
        )]
    }));
    report.sections.extend(questions.into_iter().map(|question| question.section(view.book, view.asker)));
    report
}

pub(super) fn review_rows(view: View, is_one_by_one: bool) -> Vec<Value> {
    listed_questions(view, is_one_by_one).iter().filter(|question| !question.is_notice()).map(Question::row).collect()
}

fn import_sections(view: View, typed: Option<&str>) -> Result<Vec<(SheetId, Section)>, Refusal> {
    let ids = match typed {
        Some(typed) => vec![view.find_sheet(typed)?],
        None => {
            view.ledger.current_sheets(view.asker.now).into_iter().map(|(_, sheet)| sheet.placed.id.clone()).collect()
        }
    };
    let sections: Vec<_> = ids
        .into_iter()
        .filter_map(|id| import_section_of(view.sheet_owner(&id), &id).map(|section| (id, section)))
        .collect();
    if sections.is_empty() { Err(Refusal::NoSheet) } else { Ok(sections) }
}

pub(super) fn sheet_string(view: View, typed: Option<&str>) -> Result<Report, Refusal> {
    let mut report = view.report("Bonuses for the roll window", Tone::Plain);
    for (_, section) in import_sections(view, typed)? {
        report.sections.push(section);
    }
    report.notes.splice(0..0, view.freshness());
    Ok(report)
}

pub(super) fn sheet_string_rows(view: View, typed: Option<&str>) -> Result<Vec<Value>, Refusal> {
    let row =
        |(id, section): (SheetId, Section)| json!({ "sheet": id, "string": section.to_copy.map(|copy| copy.text) });
    Ok(import_sections(view, typed)?.into_iter().map(row).collect())
}
