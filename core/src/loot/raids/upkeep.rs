//! What happens to raids by itself: locks, cards, reminders, next week's raid, and forgetting old ones.

use super::{
    Announced,
    announce::new_id,
    announced::{State, Weekly},
    card::{card, turnout},
    find::all_raids,
};
use crate::{
    game::{DAY, HOUR, Moment, Night, Owner},
    loot::{Asker, Book, View, change::Plan, raid_names},
    report::{Command, Refusal, Report, Span, Tone, say},
    request::raids::{Answer, Step},
};
use chrono::TimeDelta;
use std::sync::Arc;

const REMINDED_BEFORE: i64 = 2 * HOUR;
/// A raid is kept this long after its start, for the roles that people played and for a late close.
const KEPT_FOR: i64 = 15 * DAY;
/// With more raids than this, a server's oldest finished ones are forgotten early.
pub(super) const MOST_KEPT: usize = 60;
/// A weekly raid stops once nobody has signed up for this many weeks in a row.
const MOST_EMPTY_WEEKS: u32 = 4;

/// A message that asks some members to reserve.
pub struct Reminder {
    pub raid: String,
    /// A raid that is moved to another night is worth another reminder.
    pub night: Night,
    pub report: Report,
    pub members: Vec<Owner>,
}

/// The bot itself, writing for a channel.
fn for_the_channel(raids: Arc<[Announced]>, now: Moment) -> Asker {
    Asker { raids, sees_hidden: false, is_private: false, ..Asker::officer("Raidbook", now) }
}

impl Book {
    /// Locks a raid that is due. The plan's report tells the officers, and names no reserves.
    pub fn lock_by_the_clock(&self, raid: &Announced, now: Moment) -> Result<(Announced, Plan), Refusal> {
        let (raid, asker) = (Announced { state: State::Locked, ..raid.clone() }, Asker::officer("Raidbook", now));
        let Some(view) = self.try_view(raid.team, &asker) else { return Ok((raid, self.reminders(now))) };
        let mut report = Report::new(view.titled(format!("Locked: {}", raid.title(view))), Tone::Done)
            .saying(say![turnout(&raid), "."]);
        let mut plan = self.write_sheet(&raid, &Step::Open, Report::default(), &asker)?;
        if raid.has_reserves() && !raid.is_over(view) {
            let has_questions = !plan.report.sections.is_empty();
            report.summary.extend(has_questions.then(|| say!["I have a question about it in ", Command::Review, "."]));
            report.offers.push(raid.offer("Looter's string", Step::Lock));
        }
        plan.report = report;
        Ok((raid, plan))
    }

    /// The raids as they should now be: in line with the journal, with next week's announced and old ones dropped.
    pub fn keep_raids(&self, raids: Arc<[Announced]>, now: Moment) -> Vec<Announced> {
        let asker = for_the_channel(raids, now);
        let (mut kept, mut next) = (asker.raids.to_vec(), Vec::new());
        for raid in &mut kept {
            let Some(view) = self.try_view(raid.team, &asker) else { continue };
            raid.follow(view);
            if raid.is_over(view) && raid.state != State::Open {
                next.extend(raid.weekly.take().and_then(|weekly| next_week(view, raid, weekly)));
            }
        }
        for raid in next {
            match kept.iter_mut().find(|other| other.state != State::Cancelled && other.is_the_same_run(&raid)) {
                Some(announced) => announced.weekly = announced.weekly.or(raid.weekly),
                None => kept.push(raid),
            }
        }
        kept.sort_by_key(Announced::order);
        let mut surplus = kept.len().saturating_sub(MOST_KEPT);
        kept.retain(|raid| {
            let is_needed = |view| raid.state == State::Open || raid.is_on(view) || raid.weekly.is_some();
            let may_go = !self.try_view(raid.team, &asker).is_some_and(is_needed);
            let goes = may_go && (surplus > 0 || raid.starts_at.plus(KEPT_FOR) <= now);
            surplus = surplus.saturating_sub(goes.into());
            !goes
        });
        kept
    }

    /// When the raids next need a look; at or before `now` if one is due to lock.
    pub fn raids_due(&self, raids: Arc<[Announced]>, now: Moment) -> Option<Moment> {
        let asker = for_the_channel(raids, now);
        let open = || asker.raids.iter().filter(|raid| raid.state == State::Open);
        let later = (all_raids(self, &asker).map(|(view, raid)| raid.ends_at(&view.ledger.calendar)))
            .chain(open().map(|raid| raid.locks_at.plus(-REMINDED_BEFORE)))
            .chain(asker.raids.iter().map(|raid| raid.starts_at.plus(KEPT_FOR)));
        later.filter(|at| *at > now).chain(open().map(|raid| raid.locks_at)).min()
    }

    /// A raid's card, and whether it is worth posting where it is missing. `None` if the raid's team was deleted.
    pub fn raid_card(&self, raid: &Announced, now: Moment) -> Option<(Report, bool)> {
        let asker = for_the_channel(Arc::default(), now);
        self.try_view(raid.team, &asker).map(|view| (card(view, raid), raid.is_on(view)))
    }

    /// The reminders that are due to those of `wanted` who have neither reserved nor signed out. `asker` has the
    /// server's raids and claims.
    pub fn raid_reminders(&self, wanted: &[Owner], asker: &Asker) -> Vec<Reminder> {
        let is_due = |raid: &Announced| raid.is_open(asker.now) && raid.locks_at.plus(-REMINDED_BEFORE) <= asker.now;
        let reminder = |(view, raid): (View, &Announced)| {
            let members = wanted.iter().copied().filter(|member| needs_a_reminder(view, raid, *member)).collect();
            let report = Report::new(
                view.stable_title(format!("You have not reserved for {}", raid_names(&raid.instances()))),
                Tone::Caution,
            )
            .saying(say![
                "The raid starts on ",
                Span::Time(raid.starts_at),
                ", and reserves lock ",
                Span::Relative(raid.locks_at),
                "."
            ])
            .saying(say![
                "In the server, press Reserve on the raid's card or use ",
                Command::Reserve,
                ". ",
                Command::RaidRemindOff,
                " stops these messages."
            ]);
            Reminder { raid: raid.id.to_string(), night: raid.night(&view.ledger.calendar), report, members }
        };
        all_raids(self, asker).filter(|(_, raid)| is_due(raid)).map(reminder).collect()
    }
}

fn needs_a_reminder(view: View, raid: &Announced, member: Owner) -> bool {
    let of_team = || view.asker.raids.iter().filter(|other| other.team == raid.team);
    let claimed = || {
        view.asker
            .claims
            .iter()
            .filter(|claim| claim.member == member && !claim.is_waiting)
            .map(|claim| &claim.character)
    };
    let is_theirs = |made: &&super::announced::SignUp| {
        made.member == Some(member) || claimed().any(|name| name.could_be(&made.character))
    };
    let calendar = &view.ledger.calendar;
    let groups = of_team().filter(|other| {
        other.night(calendar) == raid.night(calendar) && other.raids == raid.raids && other.is_on(view)
    });
    let has_answered =
        groups.flat_map(|other| other.sign_ups.iter().map(move |made| (other, made))).any(|(other, made)| {
            is_theirs(&made) && (!made.reserves().is_empty() || (made.answer == Answer::Out && other.id == raid.id))
        });
    let is_in_team = view.team_name().is_none()
        || of_team().any(|other| other.sign_ups_of(Some(member)).next().is_some())
        || claimed().any(|name| view.known_player(name).is_some());
    is_in_team && !has_answered
}

/// The next raid of a weekly series that is still to come, at the same time on the team's clocks.
fn next_week(view: View, last: &Announced, weekly: Weekly) -> Option<Announced> {
    let (calendar, now) = (&view.ledger.calendar, view.asker.now);
    let empty_weeks = if last.sign_ups.is_empty() && last.state != State::Cancelled {
        weekly.empty_weeks.saturating_add(1)
    } else {
        0
    };
    let usual = calendar.local(weekly.usual_start);
    let mut later =
        (1..).map_while(|weeks| usual.checked_add_signed(TimeDelta::weeks(weeks))).map(|at| calendar.instant(at));
    let starts_at = later.find(|at| *at > now).filter(|_| empty_weeks < MOST_EMPTY_WEEKS)?;
    let mut next = Announced {
        id: new_id(view, last.id()),
        starts_at,
        state: State::Open,
        weekly: Some(Weekly { usual_start: starts_at, empty_weeks }),
        sign_ups: Vec::new(),
        ..last.clone()
    };
    next.locks_at = next.next_lock(now);
    Some(next)
}
