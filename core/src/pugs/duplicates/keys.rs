//! Which records are one key or one fight, and which file's record to believe.

use super::{
    CLOCK_SLACK, Pooled,
    clocks::{Likeness, Matchable, Recording, events},
};
use crate::{
    game::{Guid, HOUR, Moment, Owner},
    records::pugs::{Fight, Outcome, Run, Save, Seat},
};
use std::sync::Arc;

/// In seconds, how far apart two players can see somebody leave the group.
const SEEN_TOGETHER: i64 = 60;
/// Fights further apart than this are more likely two nights' raids than one with a wrong clock.
const SAME_NIGHT: i64 = 15 * HOUR;

fn pooled<T>(events: Vec<Vec<Recording<T>>>, best: fn(&[Recording<T>]) -> Option<Arc<T>>) -> Vec<Pooled<T>> {
    let copies = |recordings: &[Recording<T>]| recordings.iter().map(|of| (of.owner, of.record.clone())).collect();
    events.iter().filter_map(|event| Some(Pooled { best: best(event)?, copies: copies(event) })).collect()
}

pub(in crate::pugs) fn runs(saves: &[(Owner, &Save)]) -> Vec<Pooled<Run>> {
    pooled(events(saves, |save| &save.runs), best_run)
}

pub(in crate::pugs) fn fights(saves: &[(Owner, &Save)]) -> Vec<Pooled<Fight>> {
    pooled(events(saves, |save| &save.fights), best_fight)
}

impl Matchable for Run {
    type Key<'a> = (u32, u32, Vec<&'a Guid>);

    fn keys(&self) -> Vec<Self::Key<'_>> {
        vec![(
            self.map,
            self.level,
            self.seats.iter().filter(|seat| !seat.joined_late).map(|seat| &seat.guid).collect(),
        )]
    }

    fn started(&self) -> Moment {
        self.started
    }

    /// The ends are compared too, because a start can be missed, and a clock put right in mid-key.
    fn coincides(&self, other: &Self, ahead: i64) -> bool {
        let is_near = |ours: Moment, theirs: Moment| (ours.0 - theirs.0 - ahead).abs() <= CLOCK_SLACK;
        is_near(self.started, other.started) || is_near(self.ended(), other.ended())
    }

    /// Equal keys are presumed to be one, since each recorder began both and would have recorded two if there were two.
    fn likeness(&self, other: &Self) -> Likeness {
        let departures = [self, other].map(|run| first_to_go(run).map(|(after, _)| after));
        let is_alike = match (self.is_finished(), other.is_finished(), departures) {
            // The server times a finished key to the millisecond.
            (true, true, _) if self.elapsed_ms.is_some() && self.elapsed_ms == other.elapsed_ms => {
                return Likeness::Proven;
            }
            // An addon that was given no result times the key itself, in whole seconds.
            (true, true, _) => (self.elapsed_ms.zip(other.elapsed_ms))
                .is_none_or(|(a, b)| (a % 1000 == 0) != (b % 1000 == 0) && a.abs_diff(b) <= 5000),
            (_, _, [Some(one), Some(other)]) => (one - other).abs() <= SEEN_TOGETHER,
            // A key is finished in one file and not in another only if somebody left it.
            (true, false, [departure, _]) | (false, true, [_, departure]) => departure.is_some(),
            (false, false, _) => true,
        };
        if is_alike { Likeness::Alike } else { Likeness::Unlike }
    }
}

/// Whoever left the group first, and how many seconds into the key.
fn first_to_go(run: &Run) -> Option<(i64, &Seat)> {
    let gone = run.seats.iter().filter_map(|seat| Some((seat.left_at?.0 - run.started.0, seat)));
    gone.filter(|(after, _)| *after >= 0).min_by_key(|(after, _)| *after)
}

/// The record that knows most about how the key ended, with its gaps filled from the others. Clocks do not count.
fn best_run(recordings: &[Recording<Run>]) -> Option<Arc<Run>> {
    if let [only] = recordings {
        return Some(only.record.clone());
    }
    let trusted = recordings.iter().filter(|of| of.record.outcome != Outcome::Disbanded);
    let first_out: Vec<&Guid> = trusted.filter_map(|of| Some(&first_to_go(of.record)?.1.guid)).collect();
    let worth = |Recording { save, record: run, .. }: &&Recording<Run>| {
        // A quitter's addon sees the other four leave, or nobody, if the quitter went outside first.
        let is_quitters = run.outcome == Outcome::Disbanded
            || first_to_go(run).is_none() && first_out.iter().any(|guid| save.own.contains(*guid));
        // Only Raidbook_Keys sees a vote, and tells whoever broke a key from those who then went home.
        let knows_why = (run.ended_by_vote(), !is_quitters, save.has_server_time());
        let measured = run.seats.iter().filter(|seat| !seat.figures.are_unknown()).count();
        (run.is_finished(), knows_why, run.seats.len(), measured, run.duration_ms())
    };
    let mut run = Run::clone(recordings.iter().max_by_key(worth)?.record);
    for Recording { record: other, .. } in recordings {
        (run.season, run.wipes) = (run.season.max(other.season), run.wipes.max(other.wipes));
        if run.affixes.is_empty() {
            run.affixes.clone_from(&other.affixes);
        }
        for seat in &mut run.seats {
            let Some(theirs) = other.seats.iter().find(|theirs| theirs.guid == seat.guid) else { continue };
            seat.details.fill_from(&theirs.details);
            if seat.figures.are_unknown() {
                seat.figures = theirs.figures;
            }
        }
    }
    let shift = correction(&run, recordings);
    run.started = run.started.plus(shift);
    run.seats.iter_mut().for_each(|seat| seat.left_at = seat.left_at.map(|at| at.plus(shift)));
    Some(Arc::new(run))
}

/// The seconds to add to a record to bring it to the server's time. Zero if no file has that time.
fn correction<T: Matchable>(record: &T, recordings: &[Recording<T>]) -> i64 {
    let right = recordings.first().filter(|first| first.save.has_server_time() && !record.coincides(first.record, 0));
    right.map_or(0, |right| right.record.started().0 - record.started().0)
}

impl Matchable for Fight {
    /// The content and one player. One shared player is enough, since nobody is in two groups at once.
    type Key<'a> = (&'a str, &'a Guid);

    fn keys(&self) -> Vec<Self::Key<'_>> {
        self.seats.iter().map(|seat| (self.content.as_str(), &seat.guid)).collect()
    }

    fn started(&self) -> Moment {
        self.started
    }

    fn coincides(&self, other: &Self, ahead: i64) -> bool {
        self.started <= other.ended.plus(ahead + CLOCK_SLACK)
            && other.started.plus(ahead) <= self.ended.plus(CLOCK_SLACK)
    }

    /// PugRoster records only the recorder's own five of a raid, and names a zone in its own language.
    fn likeness(&self, other: &Self) -> Likeness {
        let [few, many] = if self.seats.len() <= other.seats.len() { [self, other] } else { [other, self] };
        let is_among = |seat: &Seat| many.seats.binary_search_by(|theirs| theirs.guid.cmp(&seat.guid)).is_ok();
        let slack = if self.zone == other.zone { CLOCK_SLACK } else { 5 };
        let is_alike = (self.started.0 - other.started.0).abs() <= SAME_NIGHT
            && ((self.ended.0 - self.started.0) - (other.ended.0 - other.started.0)).abs() <= slack
            && few.seats.iter().all(is_among);
        if is_alike { Likeness::Alike } else { Likeness::Unlike }
    }
}

fn best_fight(recordings: &[Recording<Fight>]) -> Option<Arc<Fight>> {
    let fights = recordings.iter().map(|of| of.record);
    let mut best = fights.max_by_key(|fight| (fight.seats.len(), fight.pulls.len(), fight.combat_ms))?.clone();
    let shift = correction(&*best, recordings);
    if shift != 0 {
        let fight = Arc::make_mut(&mut best);
        (fight.started, fight.ended) = (fight.started.plus(shift), fight.ended.plus(shift));
    }
    Some(best)
}
