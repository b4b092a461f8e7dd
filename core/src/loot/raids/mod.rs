//! Raids that are announced in Discord. Sign-ups and picks are drafts outside the journal, so that a click never
//! rebuilds a ledger. A lock writes them to the journal as a sheet.

mod absence;
mod announce;
mod announced;
mod card;
mod characters;
mod clicks;
mod closing;
mod contest;
mod drafts;
mod find;
mod last_time;
mod lookups;
mod menus;
mod merges;
mod odds;
mod panel;
mod personal;
mod picks;
mod sheet;
mod sign_up;
mod step;
mod suggest;
mod upkeep;
mod when;

pub use crate::request::raids::{Answer, Request, Role, Settings, Step, Whom};
pub(super) use absence::usual_close;
pub use announced::{Announced, EARLIEST_LOCK, HIGHEST_LIMIT};
pub use clicks::Drafts;
pub(super) use closing::{SignUps, offer_attendance};
pub(super) use drafts::{Drafted, drafted, rival_notice, unlocked_notice};
pub(super) use lookups::{add_next_raid, list_report, list_rows, raid_report, raid_rows};
pub(super) use odds::{odds_report, odds_rows};
pub(crate) use personal::merged;
pub use personal::sign_ups_of;
pub(super) use suggest::{raid_choices, raider_choices};
pub use upkeep::Reminder;

use super::{Asker, Book, View, claims::Claim};
use crate::{
    report::{Command, Line, Next, Offerable, Refusal, Report, Tone, say},
    text::listed,
};
use find::Found;

/// What a request comes to: the reply, and what to store.
pub struct Outcome {
    pub report: Report,
    /// The raid as it will be, if the request applies to it.
    pub raid: Option<Announced>,
    /// The server's claims as they will be, if the request claims a character.
    pub claims: Option<Vec<Claim>>,
}

impl From<Report> for Outcome {
    fn from(report: Report) -> Self {
        Self { report, raid: None, claims: None }
    }
}

impl Book {
    /// Works out a request from a snapshot. If the raid is then locked or cancelled, [`Book::write_sheet`] follows.
    pub fn plan_raid(&self, request: &Request, asker: &Asker) -> Result<Outcome, Refusal> {
        match &request.step {
            Step::Create(settings) => return announce::create(self.view_to_change(asker)?, settings),
            Step::Remind(on) => return Ok(reminding(*on).into()),
            _ => {}
        }
        let is_for_the_asker = request.whom == Whom::Usual && !request.step.runs_the_raid();
        let searches = find::Searches::default();
        let rank = |found: Found| {
            (unlikeliness(found, request, &searches), is_for_the_asker && find::is_in_another_group(found))
        };
        let (view, raid) = find::raid(self, asker, request.raid.as_deref(), rank)?;
        match &request.step {
            Step::Everyone => Ok(card::in_full(view, raid).into()),
            Step::Lock => {
                let (mut outcome, over) = (announce::plan(view, raid, request)?, picks::over_the_limit(view, raid));
                let heading = format!("Over the limit of {}", picks::terms(view, raid));
                outcome.report.section(heading, (!over.is_empty()).then(|| say![listed(&over, "and")]));
                Ok(outcome)
            }
            step if step.runs_the_raid() => announce::plan(view, raid, request),
            _ => sign_up::plan(view, raid, request),
        }
    }
}

/// Orders the raids that a step which names none could mean. Among equals, the earliest is meant.
fn unlikeliness((view, raid): Found, request: &Request, searches: &find::Searches) -> (u8, bool) {
    let is_open = raid.is_open(view.asker.now);
    match &request.step {
        _ if view.asker.raids.len() == 1 => (0, false),
        Step::Reserve(item) | Step::HardReserve { item, .. } => {
            (find::own_item(view, raid, item, searches).is_none().into(), !is_open)
        }
        Step::Withdraw(item) => {
            let is_picked = |item| {
                let raider = characters::raider(view, raid, &request.whom).ok().flatten();
                let made = raider.and_then(|raider| characters::sign_up_of(view, raid, &raider.player));
                made.is_some_and(|made| made.picks.contains(&item))
            };
            (find::own_item(view, raid, item, searches).map_or(2, |item| (!is_picked(item)).into()), !is_open)
        }
        // An officer who locks just after the clock did must not lock the next raid.
        Step::Lock => (0, !is_open && view.asker.now < raid.locks_at),
        Step::Unlock | Step::String(_) => (0, is_open),
        Step::Edit(_) | Step::Cancel | Step::StopRepeating | Step::Everyone | Step::SignUp { .. } => (0, false),
        _ => (0, !is_open),
    }
}

fn reminding(on: bool) -> Report {
    let (title, line, label) = match on {
        true => (
            "Reminders are on",
            say![
                "Two hours before a raid locks, I send you a direct message if you have neither reserved nor signed out. Allow direct messages from this server, or it cannot reach you."
            ],
            "Stop reminders",
        ),
        false => (
            "Reminders are off",
            say!["I no longer message you about raids. ", Command::RaidRemind, " turns them on again."],
            "Remind me",
        ),
    };
    let mut report = Report::new(title, Tone::Done).saying(line);
    report.offers.push(Next::Raid(Step::Remind(!on).in_raid(None)).offered(label));
    report
}

/// Asks whether to go through with a request in spite of these warnings.
fn question(view: View, raid: &Announced, warnings: Vec<Line>, request: Request) -> Report {
    let mut report = Report { summary: warnings, ..Report::new(view.titled(raid.title(view)), Tone::Caution) };
    report.notes.push(say!["Nothing has changed yet."]);
    report.offers.push(Next::Raid(Request { confirmed: true, ..request }).offered("Yes, do it"));
    report
}
