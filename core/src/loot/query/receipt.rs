//! What closing a night came to, for the officer who closed it.

use crate::{
    game::Night,
    loot::{View, raid_names},
    report::{Command, Refusal, Report, Section, Span, Tone, say},
    request::Query,
    rules::tally::{
        Cause, Step,
        house_rules::{RuleCause, Summary},
    },
    text::count,
};

impl View<'_> {
    /// With none typed, the last one.
    pub fn closed_night(self, typed: Option<&str>) -> Result<Night, Refusal> {
        let night = typed
            .map_or_else(|| self.ledger.last_closed().ok_or(Refusal::NothingClosed), |typed| self.find_night(typed))?;
        if self.ledger.is_closed(night) { Ok(night) } else { Err(Refusal::NotClosed(night.long())) }
    }

    pub fn receipt(self, night: Night, title: String, tone: Tone) -> Report {
        let mut report = self.report(title, tone);
        let steps = self.steps_of(night);
        let tally = |is_cause: fn(&Cause) -> bool| steps.iter().filter(|step| is_cause(&step.cause)).count();
        if self.ledger.sheets_of(night).next().is_none() {
            report.tone = Tone::Caution;
            report.summary.push(say![
                "I have no reserve sheet for it, so no bonus can be earned yet. Send the sheet with ",
                Command::Upload,
                " and the bonuses follow."
            ]);
        } else {
            let in_all = if self.ledger.nights.get(&night).is_some_and(|night| night.closes.len() > 1) {
                "Over the whole night, "
            } else {
                ""
            };
            let increment = self.ledger.rules_on(night).earning();
            let (earned, won) =
                (tally(|cause| *cause == Cause::Earned), tally(|cause| matches!(cause, Cause::Won { .. })));
            report
                .summary
                .push(say![format!("{in_all}{} earned {increment}, and {won} won.", count(earned, "reserve"))]);
        }
        if self.ledger.loot_of(night).is_empty() {
            report.summary.push(say![
                "I have none of its awards yet. When they come, winners lose what they earned on the items they won."
            ]);
        }
        for &why in RuleCause::all() {
            let Summary::Losses(label) = why.summary else { continue };
            let lost = steps.iter().filter(|step| step.cause.of_house_rule() == Some(why)).count();
            report.summary.extend((lost > 0).then(|| say![format!("{label}: {}.", count(lost, "bonus"))]));
        }
        report.summary.extend(self.passed_over(night, &steps));
        if let Some(until) = self.held_until(night) {
            let rest = raid_names(&self.uncovered_raids(night));
            report.summary.push(say![
                format!("The digest waits until {rest} is closed too, or until "),
                Span::Time(until),
                "."
            ]);
        }
        report.offers.push(self.offer_query("See the digest", Query::Digest { night: Some(night.to_string()) }));
        report
    }

    pub fn receipt_by_player(self, night: Option<&str>) -> Result<Report, Refusal> {
        let night = self.closed_night(night)?;
        Ok(Report {
            sections: self.by_player(night),
            ..self.receipt(night, format!("Receipt: {}", night.long()), Tone::Plain)
        })
    }

    /// Every reserve of the night, and what became of it.
    pub fn by_player(self, night: Night) -> Vec<Section> {
        let mut steps = self.steps_of(night);
        steps.sort_by(|a, b| a.player.alphabetical().cmp(&b.player.alphabetical()));
        let line = |step: &&Step| {
            say![
                self.item(step.item),
                format!(": {}", self.reason(step)),
                (step.after > step.before).then(|| format!(" (now +{})", step.after))
            ]
        };
        let section = |own: &[&Step]| Section {
            heading: own[0].player.to_string(),
            lines: own.iter().map(line).collect(),
            ..Section::default()
        };
        steps.chunk_by(|a, b| a.player == b.player).map(section).collect()
    }
}
