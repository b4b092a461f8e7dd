//! What Raidbook says unasked: a member's reminder before a reset, and a night's keys for the digest.

use super::{
    directory::PooledRaid,
    pool::{Asker, Pool},
    query::{lockouts::entry, phrases},
};
use crate::{
    game::{DAY, HOUR, Moment, Owner},
    records::pugs::{Lockout, Outcome},
    report::{Command, Report, Section, Span, Tone, say, strong},
    text::{count, listed},
};
use std::{collections::BTreeSet, ops::Range};

/// The lockouts to remind a member of, in order of reset: their own, or the server's if they have sent none.
fn watched(pool: &Pool, owner: Owner) -> Vec<Lockout> {
    let (own, others): (Vec<PooledRaid>, _) =
        pool.raids(Some(owner)).into_iter().partition(|raid| raid.ids_of(owner).next().is_some());
    if own.is_empty() { others } else { own }.into_iter().map(|raid| raid.lockout).collect()
}

fn resetting(lockout: &Lockout) -> [crate::report::Line; 2] {
    entry(lockout, say!["resets ", Span::Relative(lockout.resets)])
}

pub(super) fn reminders_switched(pool: &Pool, asker: &Asker, on: bool) -> Report {
    if !on {
        return Report::new("Reminders are off", Tone::Done).saying("I will not message you again.");
    }
    let mut report = Report::new("Reminders are on", Tone::Done);
    report.summary.push(say![
        "A day before each reset I will send you one direct message about your lockouts, or about the shared ones if you have sent none."
    ]);
    report.summary.push(match pool.reminders(asker.owner, asker.now) {
        (due, _) if !due.is_empty() => say!["A reset is less than a day away, so that one is due now."],
        (_, Some(next)) => say!["The next comes ", Span::Relative(next), "."],
        (_, None) => say!["No lockout is active now."],
    });
    report.notes.push(say!["If your direct messages are closed to this server, I turn this off again."]);
    report
}

impl Pool {
    /// A reminder for each reset under a day away, and when the next falls due. Reminders hold no contacts or notes.
    pub fn reminders(&self, owner: Owner, now: Moment) -> (Vec<(Moment, Report)>, Option<Moment>) {
        let active = watched(self, owner).into_iter().filter(|lockout| lockout.resets > now);
        let (due, later): (Vec<Lockout>, _) = active.partition(|lockout| lockout.resets <= now.plus(DAY));
        let reminder = |lockouts: &[Lockout]| {
            let mut report = Report::new(format!("{} about to reset", count(lockouts.len(), "lockout")), Tone::Caution);
            report.summary = lockouts.iter().flat_map(resetting).collect();
            report.notes.push(say!["You asked for this. In the server, ", Command::RemindOff, " stops it."]);
            (lockouts[0].resets, report)
        };
        let reminders = due.chunk_by(|one, other| one.resets == other.resets).map(reminder).collect();
        (reminders, later.first().map(|lockout| lockout.resets.plus(-DAY)))
    }

    /// The digest's sections: the shared keys begun in `night`, and the shared lockouts with about a day left at its
    /// end. They name the guild's own members and raid leaders, and rate nobody.
    ///
    /// Also says whether they are still worth posting at `now`, which a warning of a past reset is not.
    pub(crate) fn news(&self, night: Range<Moment>, now: Moment) -> (Vec<Section>, bool) {
        let directory = self.channel_directory();
        let mut news = Report::default();
        let keys: Vec<_> = directory.runs.iter().filter(|run| night.contains(&run.best.started)).collect();
        let timed = keys.iter().filter(|run| matches!(run.best.outcome, Outcome::Timed(_))).count();
        let lines = keys.iter().flat_map(|run| {
            let members: BTreeSet<&str> = run.copies.iter().map(|(owner, _)| self.name_of(*owner, None)).collect();
            [
                say![strong(phrases::key(&run.best)), " · ", phrases::outcome(&run.best)],
                say![Span::Detail, listed(members, "and"), " · ", phrases::against_par(&run.best)],
            ]
        });
        news.section(format!("Keys: {timed} of {} timed", keys.len()), lines);
        // Each reset falls in one night's window, with at least half a day's notice.
        let window = night.start.plus(DAY + 12 * HOUR)..night.end.plus(DAY + 12 * HOUR);
        let lockouts =
            directory.raids.iter().map(|raid| &raid.lockout).filter(|lockout| window.contains(&lockout.resets));
        news.section("Lockouts about to reset", lockouts.clone().flat_map(resetting));
        (news.sections, !keys.is_empty() || lockouts.clone().any(|lockout| lockout.resets > now))
    }
}
