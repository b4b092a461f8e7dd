//! What happens to raids by itself: locks, cards, reminders, next week's raid, and forgetting old ones.

use super::{
    Announced,
    announce::new_id,
    announced::{SignUp, State, Weekly},
    card::{card, schedule, turnout},
    find::all_raids,
    merges::joined,
};
use crate::{
    game::{DAY, HOUR, Moment, Night, Owner, TeamId},
    loot::{Asker, Book, View, change::Plan, raid_names},
    report::{Command, Line, Report, Span, Tone, say},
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
    pub team: TeamId,
    /// A raid that is moved to another night is worth another reminder.
    pub night: Night,
    pub report: Report,
    pub members: Vec<Owner>,
}

/// The bot itself, writing for a channel.
fn for_the_channel(raids: Arc<[Announced]>, now: Moment) -> Asker {
    Asker { raids, sees_hidden: false, is_private: false, ..Asker::officer("Raidbook", now) }
}

impl Announced {
    /// Whether the raid is open, although it has begun on this night. It began early if the night has loot from its
    /// instances and no other sheet for them.
    pub(crate) fn ran_unlocked(&self, view: View, night: Night) -> bool {
        let (ledger, instances) = (view.ledger, self.instances());
        let began_early = ledger.nights.get(&night).is_some_and(|night| {
            let has_a_sheet = !night.reserved_raids.is_disjoint(&instances) && ledger.raid_sheet(&self.id).is_none();
            !night.is_closed() && !night.raids.is_disjoint(&instances) && !has_a_sheet
        });
        (self.team, self.state, self.night(&ledger.calendar)) == (ledger.team, State::Open, night)
            && (view.asker.now >= self.starts_at || began_early)
    }

    fn forgotten_at(&self) -> Moment {
        self.starts_at.max(self.locks_at).plus(KEPT_FOR)
    }
}

impl Book {
    /// The raids whose lock time has come. Those of a deleted team wait, since an undo may bring the team back.
    pub fn raids_to_lock(&self, raids: &[Announced], now: Moment) -> Vec<Announced> {
        let has_team = |raid: &Announced| self.ledgers.iter().any(|ledger| ledger.team == raid.team);
        raids.iter().filter(|raid| raid.is_due_to_lock(now) && has_team(raid)).cloned().collect()
    }

    /// Locks a raid that is due. The plan's report tells the officers, and names no reserves.
    pub fn lock_by_the_clock(&self, raid: &Announced, now: Moment) -> (Announced, Plan) {
        let asker = Asker::officer("Raidbook", now);
        let view = self.view_of(raid.team, &asker);
        // A raid that is locked weeks late is still kept, so that its card is edited and its night can be closed.
        let locks_at = if raid.is_over(view) { now } else { raid.locks_at };
        let raid = Announced { state: State::Locked, locked_version: None, locks_at, ..raid.clone() };
        let mut report = Report::new(view.titled(format!("Locked: {}", raid.title(view))), Tone::Done)
            .saying(say![turnout(&raid), "."]);
        // Every change locks first, so a ledger too full for the sheet must not refuse the undo that would make room.
        let written = self.write_sheet(&raid, &Step::Open, Report::default(), &asker);
        let mut plan = written.unwrap_or_else(|_| self.reminders(now));
        if raid.has_reserves() && !raid.is_over(view) {
            let has_questions = !plan.report.sections.is_empty();
            report.summary.extend(has_questions.then(|| say!["I have a question about it in ", Command::Review, "."]));
            report.offers.push(raid.offer("Looter's string", Step::Lock));
        }
        plan.report = report;
        (raid, plan)
    }

    /// The raids as they should now be: in line with the journal, with next week's announced and old ones dropped.
    pub fn keep_raids(&self, raids: Arc<[Announced]>, now: Moment) -> Vec<Announced> {
        let asker = for_the_channel(raids, now);
        let (mut kept, mut next) = (asker.raids.to_vec(), Vec::new());
        for raid in &mut kept {
            let Some(view) = self.try_view(raid.team, &asker) else { continue };
            raid.follow(view);
            *raid = joined(view, raid);
            if raid.is_over(view) && raid.state != State::Open {
                next.extend(raid.weekly.take().and_then(|weekly| next_week(view, raid, weekly)));
            }
        }
        for raid in next {
            // An old export can bring back a week whose series has gone on, and may have been moved or cancelled.
            let is_its_week = |other: &Announced| {
                let usual = other.weekly.map(|weekly| weekly.usual_start);
                (other.team, usual, &other.raids, &other.note)
                    == (raid.team, Some(raid.starts_at), &raid.raids, &raid.note)
            };
            match kept.iter_mut().find(|other| other.is_the_same_run(&raid) || is_its_week(other)) {
                Some(announced) => announced.weekly = announced.weekly.or(raid.weekly),
                None => kept.push(raid),
            }
        }
        kept.sort_by_key(Announced::order);
        let mut surplus = kept.len().saturating_sub(MOST_KEPT);
        kept.retain(|raid| {
            let is_needed = |view| raid.state == State::Open || raid.is_on(view) || raid.weekly.is_some();
            let may_go = !self.try_view(raid.team, &asker).is_some_and(is_needed);
            let goes = may_go && (surplus > 0 || raid.forgotten_at() <= now);
            surplus = surplus.saturating_sub(goes.into());
            !goes
        });
        kept
    }

    /// Says what becomes of each raid that the journal no longer agrees with, as after an undo.
    pub fn raids_following(&self, raids: Arc<[Announced]>, now: Moment) -> Vec<Line> {
        let asker = for_the_channel(raids, now);
        let line = |(view, before): (View, &Announced)| {
            let mut raid = before.clone();
            raid.follow(view);
            let what = match raid.state {
                state if state == before.state && raid.has_the_sheet_of(before) => return None,
                State::Open => say!["is open, with its sign-ups. ", schedule(view, &raid)],
                State::Locked => say![format!("is locked: {}. The looter may need its string again.", turnout(&raid))],
                State::Cancelled => say!["is cancelled."],
            };
            Some(say![view.titled(raid.title(view)), " ", what])
        };
        all_raids(self, &asker).filter_map(line).collect()
    }

    /// Says when the raids to come start on the clocks of a zone that has just been set.
    pub fn raids_in_a_new_zone(&self, raids: Arc<[Announced]>, before: &Self, now: Moment) -> Vec<Line> {
        let asker = for_the_channel(raids, now);
        let line = |(view, raid): (View, &Announced)| {
            let [was, is] = [view.in_book(before), view].map(|view| view.ledger.calendar.clock(raid.starts_at));
            let title = view.titled(raid.title(view));
            let advice = say![" If you meant ", was.as_str(), " there, use ", Command::MoveRaid, "."];
            (was != is && raid.is_on(view))
                .then(|| say![format!("{title} has not moved, so it starts at {is}."), advice])
        };
        all_raids(self, &asker).filter_map(line).collect()
    }

    /// When the raids next need a look; at or before `now` if one is due to lock.
    pub fn raids_due(&self, raids: Arc<[Announced]>, now: Moment) -> Option<Moment> {
        let asker = for_the_channel(raids, now);
        let open = || all_raids(self, &asker).map(|(_, raid)| raid).filter(|raid| raid.state == State::Open);
        let unfinished = all_raids(self, &asker).filter(|(view, raid)| raid.is_on(*view) || raid.weekly.is_some());
        let later = (unfinished.map(|(view, raid)| raid.ends_at(&view.ledger.calendar)))
            .chain(open().map(|raid| raid.locks_at.plus(-REMINDED_BEFORE)))
            .chain(asker.raids.iter().map(Announced::forgotten_at));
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
        let is_due = |raid: &Announced| {
            raid.is_open(asker.now) && (raid.locks_at.plus(-REMINDED_BEFORE)..raid.starts_at).contains(&asker.now)
        };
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
            Reminder {
                raid: raid.id.to_string(),
                team: raid.team,
                night: raid.night(&view.ledger.calendar),
                report,
                members,
            }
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
    let is_theirs =
        |made: &&SignUp| made.member == Some(member) || claimed().any(|name| name.could_be(&made.character));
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
        id: new_id(view, &format!("{} {}", last.id(), starts_at.0)),
        starts_at,
        state: State::Open,
        locked_version: None,
        weekly: Some(Weekly { usual_start: starts_at, empty_weeks }),
        sign_ups: Vec::new(),
        ..last.clone()
    };
    next.locks_at = next.next_lock(now);
    Some(next)
}
