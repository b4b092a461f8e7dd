//! A team's rules, and how a sheet stands against them.

use crate::{
    loot::{View, sheet_check::sections},
    records::{InForce, Rule},
    report::{Refusal, Report, Tone, say},
    rules::ledger::TeamSheet,
    text::count,
};
use chrono::{NaiveDate, Weekday};
use serde_json::{Value, json};
use std::{fmt, mem::discriminant};

/// As a sentence without its full stop.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Increment(points) => write!(f, "A lost reserve earns +{points}"),
            Self::Cap(Some(points)) => write!(f, "A bonus stops growing at +{points}"),
            Self::Cap(None) => f.write_str("A bonus has no cap"),
            Self::OncePerLockout(Some(day)) => {
                write!(
                    f,
                    "A bonus grows once a lockout (weekly from {}, or every 3 or 5 days in a raid that resets that often)",
                    day_name(day)
                )
            }
            Self::OncePerLockout(None) => f.write_str("A bonus can grow every night"),
            Self::OnlyIfDropped(true) => f.write_str("A reserve earns only when its item drops"),
            Self::OnlyIfDropped(false) => f.write_str("A reserve earns whether or not its item drops"),
            Self::Forfeit(true) => f.write_str("Reserving something else in an item's raid forfeits the bonus on it"),
            Self::Forfeit(false) => f.write_str("A bonus is kept when its reserve is changed"),
            Self::ReserveLimit(limit) => write!(f, "A player has {} in each raid", count(limit as usize, "reserve")),
        }
    }
}

/// chrono spells a weekday out only as part of a date.
fn day_name(day: Weekday) -> String {
    NaiveDate::from_isoywd_opt(2001, 1, day).map(|date| date.format("%A").to_string()).unwrap_or_default()
}

impl<'a> View<'a> {
    pub(super) fn rules_report(self) -> Report {
        let InForce { increment, cap, lockout_starts, only_if_dropped, forfeit, reserve_limit } =
            self.ledger.rules_on(self.tonight());
        let rules = [
            Rule::Increment(increment),
            Rule::OnlyIfDropped(only_if_dropped),
            Rule::OncePerLockout(lockout_starts),
            Rule::Cap(cap),
            Rule::Forfeit(forfeit),
            Rule::ReserveLimit(reserve_limit),
        ];
        let mut report = self.report("Loot rules", Tone::Plain);
        report.summary.extend(rules.map(|rule| say![format!("{rule}.")]));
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
