//! The lists that stand in a channel and are edited as the ledger moves.

use crate::{
    game::{Moment, TeamId},
    loot::{Asker, Book, View, in_raids},
    report::{Report, Tone, say},
    request::Query,
    text::count,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum List {
    Loot,
    Slots,
    Standings,
}

impl Book {
    /// A team's list, and when to show it: a raid's loot is news only once its night is closed or over.
    pub fn list(&self, team: TeamId, list: List, now: Moment) -> Option<(Report, Moment)> {
        let asker =
            Asker { implied_team: Some(team), sees_hidden: false, is_private: false, ..Asker::officer("", now) };
        let view = self.try_view(team, &asker)?;
        let report = match list {
            List::Loot => phase_loot(view),
            List::Slots => self.answer(&Query::Slots { player: None }, &asker).ok()?,
            List::Standings => self.answer(&Query::Standings, &asker).ok()?,
        };
        let tonight = view.tonight();
        let is_raiding = view.ledger.nights.get(&tonight).is_some_and(|night| night.was_raided() && !night.is_closed());
        let due = if is_raiding { view.ledger.calendar.span(tonight).end } else { now };
        // Notes are dropped, because they say how fresh an answer is, and so every upload would cause an edit.
        Some((Report { notes: Vec::new(), offers: Vec::new(), ..report }, due))
    }
}

/// This phase's loot, oldest first, so that a new night changes only the list's end.
fn phase_loot(view: View) -> Report {
    let stage = view.stage();
    let loot: Vec<_> = view.ledger.loot.iter().filter(|loot| stage.counts_win(loot.item, loot.night)).collect();
    let mut report = Report::new(view.stable_title("Phase loot".to_owned()), Tone::Plain);
    report.summary.push(say![
        stage.phase.map(|phase| format!("{phase}. ")),
        count(loot.iter().filter(|loot| !loot.repeat).count(), "award"),
        in_raids(&stage.raids),
        "."
    ]);
    for of_night in loot.chunk_by(|a, b| a.night == b.night) {
        report.section(of_night[0].night.long(), of_night.iter().map(|loot| view.award(loot)));
    }
    report
}
