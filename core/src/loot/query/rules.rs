//! A team's rules, and how a sheet stands against them.

use crate::{
    loot::{View, sheet_check::sections},
    report::{Refusal, Report, Tone, say},
    rules::ledger::TeamSheet,
    text::count,
};
use serde_json::{Value, json};
use std::mem::discriminant;

impl<'a> View<'a> {
    pub(super) fn rules_report(self) -> Report {
        let in_force = self.ledger.rules_on(self.tonight());
        let mut report = self.report("Loot rules", Tone::Plain);
        report.summary.extend(in_force.in_order().iter().map(|rule| say![format!("{}.", rule.sentence())]));
        report.summary.push(say!["Winning an item resets the bonus on it."]);
        let made = &self.ledger.rules.rules;
        let dated = made.iter().enumerate().rev().map(|(place, (from, rule))| {
            let overruled = made[place + 1..]
                .iter()
                .any(|(start, later)| start <= from && discriminant(later) == discriminant(rule));
            say![
                format!("From {}: {rule}.", self.night(self.ledger.calendar.first_night_of_rule(*from))),
                overruled.then_some(" Overruled by a later change.")
            ]
        });
        report.section("Changes, newest first", dated);
        report
    }

    pub(super) fn rule_rows(self) -> Vec<Value> {
        vec![json!(self.ledger.rules_on(self.tonight()))]
    }

    fn sheets_to_check(self, typed: Option<&str>) -> Result<Vec<(Self, &'a TeamSheet)>, Refusal> {
        let Some(typed) = typed else {
            let current: Vec<_> =
                self.ledger.current_sheets(self.asker.now).into_iter().map(|(_, sheet)| (self, sheet)).collect();
            return if current.is_empty() { Err(Refusal::NoSheet) } else { Ok(current) };
        };
        let id = self.find_sheet(typed)?;
        let owner = self.sheet_owner(&id);
        Ok(vec![(owner, owner.ledger.sheet(&id).ok_or(Refusal::UntrustedSheet)?)])
    }

    pub(super) fn check_report(self, typed: Option<&str>) -> Result<Report, Refusal> {
        let sheets = self.sheets_to_check(typed)?;
        let mut report = Report { title: "Sheet check".to_owned(), ..self.report("", Tone::Done) };
        for (owner, sheet) in &sheets {
            let (id, findings) = (&sheet.placed.id, owner.check(sheet));
            let verdict = if findings.is_empty() { "nothing".to_owned() } else { count(findings.len(), "thing") };
            report.summary.push(say![format!("{}: {verdict} to look at.", owner.titled(format!("Sheet {id}")))]);
            for mut section in sections(&findings) {
                section.heading.extend((sheets.len() > 1).then(|| format!(" · {id}")));
                report.sections.push(section);
                report.tone = Tone::Caution;
            }
        }
        Ok(report)
    }

    pub(super) fn check_rows(self, typed: Option<&str>) -> Result<Vec<Value>, Refusal> {
        let rows = |(owner, sheet): (Self, &TeamSheet)| -> Vec<Value> {
            let findings = owner.check(sheet).into_iter();
            findings.map(|found| json!({ "sheet": sheet.placed.id, "problem": found.problem, "player": found.player, "item_id": found.item, "raid": found.raid.map(|raid| raid.name()) })).collect()
        };
        Ok(self.sheets_to_check(typed)?.into_iter().flat_map(rows).collect())
    }
}
