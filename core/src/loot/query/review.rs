//! The list of open questions, notices, rival claims and disputes that officers review.

use super::{LazyAnswer, both};
use crate::{
    loot::{
        View,
        claims::claims_to_decide,
        disputes,
        review::{
            doubts::{Doubt, Reach},
            questions::{Question, agenda, question_about},
        },
    },
    report::{Report, Tone, say},
    request::Query,
    text::count,
};
use serde_json::Value;

const DAYS_TOLD: i64 = 14;

pub(super) fn answer<'a>(view: View<'a>, query: &'a Query) -> Option<LazyAnswer<'a>> {
    match query {
        Query::Review => both(move || Ok(report(view, false)), move || Ok(rows(view, false))),
        Query::ReviewAll => both(move || Ok(report(view, true)), move || Ok(rows(view, true))),
        _ => None,
    }
}

/// The questions to review. Notices come last, and only while their nights are among the team's latest.
fn listed_questions(view: View<'_>, is_one_by_one: bool) -> Vec<Question<'_>> {
    let mut agenda = agenda(view.book, view.asker);
    if is_one_by_one {
        agenda = agenda.into_iter().flatten().map(|doubt| vec![doubt]).collect();
    }
    let is_stale = |doubt: &&Doubt| {
        let last = || view.book.view_of(doubt.team, view.asker).ledger.last_closed();
        doubt.reach == Reach::Notice && doubt.nights.first().is_some_and(|night| Some(night.plus(DAYS_TOLD)) < last())
    };
    agenda.retain(|doubts| is_one_by_one || !doubts.iter().all(is_stale));
    agenda.into_iter().filter_map(|doubts| question_about(view.book, doubts, view.asker)).collect()
}

fn report(view: View, is_one_by_one: bool) -> Report {
    let questions = listed_questions(view, is_one_by_one);
    let notices = questions.iter().filter(|question| question.is_notice()).count();
    let from_members = [claims_to_decide(view.book, view.asker), disputes::to_review(view.book, view.asker)].concat();
    let open = questions.len() - notices + from_members.len();
    let mut report = view.report("", if open == 0 { Tone::Done } else { Tone::Caution });
    report.sections = from_members;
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

fn rows(view: View, is_one_by_one: bool) -> Vec<Value> {
    listed_questions(view, is_one_by_one).iter().filter(|question| !question.is_notice()).map(Question::row).collect()
}
