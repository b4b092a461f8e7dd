//! A lockout's nights, and who came late to one or left it early.
//!
//! The addons keep only when each raider was first and last seen, so the nights are worked out from
//! those times and the kills. `Nights.lua` in Raidbook_Lockouts does the same for the game's panel.

use super::{Lockout, Raider};
use crate::game::{HOUR, Moment};

/// A silence this long ends a night.
const BREAK: i64 = 4 * HOUR;
/// How long after a night's start a raider is still on time.
const LATE: i64 = 15 * 60;
/// Seconds of leeway on every sighting, since the addons look at the roster only now and then.
const GRACE: i64 = 60;
/// Whoever goes this soon before the end of a night of wipes has not walked out: no other pull would have fitted.
const GOING_HOME: i64 = 4 * 60;
/// Fewer people than this who come or go together are no group.
const FEWEST: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stay {
    ToTheEnd,
    ToTheLastKill,
    Left,
    /// The raider stayed to the end of their own group, which is not the entry's last group.
    WithAnEarlierGroup,
    Unknown,
}

/// One raider's part in a lockout.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Attendance {
    pub stay: Stay,
    /// When the raider arrived on a night that they were late for.
    pub late: Option<Moment>,
    /// When the raider was last seen on a night that they left.
    pub left: Option<Moment>,
    /// The first and last of the raider's nights, counted from 0.
    pub nights: Option<(usize, usize)>,
}

#[derive(Debug)]
struct NightTimes {
    /// When the first thing is known to have happened. `to` is the last.
    from: Moment,
    to: Moment,
    /// When the raid had gathered.
    start: Moment,
    /// Whoever was seen at this time or later stayed to the end.
    end: Moment,
    /// The night's first and last kills.
    kills: Option<(Moment, Moment)>,
    /// Which of the entry's groups played the night, counted from 0.
    group: usize,
}

/// A lockout's nights, in order.
#[derive(Debug)]
pub(crate) struct Nights {
    all: Vec<NightTimes>,
    joined: Moment,
    refreshed: Option<Moment>,
}

/// Whether two rosters are one group with some places refilled. A few friends who pug together are not.
pub(crate) fn is_one_group(shared: usize, smaller: usize, has_same_leader: bool) -> bool {
    2 * shared >= smaller || (shared > FEWEST && (has_same_leader || 5 * shared >= 2 * smaller))
}

/// Everybody's arrivals and departures, each in order of time.
struct Movements {
    arrivals: Vec<Moment>,
    departures: Vec<Moment>,
    leader: Option<(Moment, Moment)>,
    /// VoidPug files every group of a week in one entry.
    can_hold_two_groups: bool,
}

impl Movements {
    fn of(lockout: &Lockout) -> Self {
        // A clock that was put back can leave a last sighting before the first.
        let stay = |raider: &Raider| raider.present.map(|(first, last)| (first.min(last), first.max(last)));
        let (mut arrivals, mut departures): (Vec<_>, Vec<_>) = lockout.raiders.iter().filter_map(stay).unzip();
        arrivals.sort_unstable();
        departures.sort_unstable();
        let leader = lockout.leader.as_ref().and_then(|name| lockout.raiders.iter().find(|of| of.name.could_be(name)));
        Self { arrivals, departures, leader: leader.and_then(stay), can_hold_two_groups: lockout.group.is_none() }
    }

    fn come_by(&self, at: Moment) -> usize {
        self.arrivals.partition_point(|came| *came <= at)
    }

    fn gone_before(&self, at: Moment) -> usize {
        self.departures.partition_point(|went| *went < at)
    }

    /// Whether those who came in `from..=to` are another group than those who had been there since `since`.
    fn is_another_group(&self, since: Moment, from: Moment, to: Moment) -> bool {
        let earlier = self.come_by(from.plus(-1));
        let (gone, new) = (self.gone_before(from) - self.gone_before(since), self.come_by(to) - earlier);
        let stayed = earlier - self.gone_before(from);
        let has_same_leader = self.leader.is_some_and(|(first, last)| first < from && from <= last);
        self.can_hold_two_groups
            && gone.min(new) >= FEWEST
            && !is_one_group(stayed, stayed + gone.min(new), has_same_leader)
    }

    /// When half of those who were there at `pull` had come. The recorder may have waited long for them.
    fn gathered(&self, from: Moment, pull: Moment) -> Moment {
        let there = self.come_by(pull).saturating_sub(self.gone_before(pull.plus(-GRACE)));
        self.arrivals.get(self.gone_before(from) + there.saturating_sub(1) / 2).map_or(from, |came| from.max(*came))
    }

    /// When half of those who were there at `since` had gone. The recorder may have lingered long after them.
    fn dispersed(&self, since: Moment) -> Option<Moment> {
        let rest = &self.departures[self.gone_before(since.plus(-GRACE))..];
        rest.get(rest.len() / 2).copied()
    }
}

impl Nights {
    pub fn of(lockout: &Lockout) -> Self {
        let movements = Movements::of(lockout);
        let mut kills: Vec<Moment> = lockout.kills.iter().filter_map(|kill| kill.at).collect();
        kills.sort_unstable();
        let lapses = lockout.raiders.iter().flat_map(|raider| raider.came_late.into_iter().chain(raider.left_early));
        let mut times: Vec<Moment> = [&movements.arrivals[..], &movements.departures, &kills].concat();
        times.extend(lapses);
        times.sort_unstable();
        times.dedup();

        let mut all: Vec<NightTimes> = Vec::new();
        for at in times {
            match all.last_mut() {
                Some(night)
                    if at < night.to.plus(BREAK) && !movements.is_another_group(night.from, at, at.plus(GRACE)) =>
                {
                    night.to = at;
                }
                _ => all.push(NightTimes { from: at, to: at, start: at, end: at, kills: None, group: 0 }),
            }
        }
        let mut before: Option<(Moment, usize)> = None;
        for night in &mut all {
            let own = &kills[kills.partition_point(|at| *at < night.from)..kills.partition_point(|at| *at <= night.to)];
            night.kills = own.first().copied().zip(own.last().copied());
            night.start = movements.gathered(night.from, night.kills.map_or(night.to, |(first, _)| first));
            if lockout.joined <= night.to && lockout.joined >= night.from {
                night.start = night.start.max(lockout.joined);
            }
            // Those who came back on a later night left no trace of when this one ended.
            night.end = night.kills.map_or(night.to.plus(-LATE), |(_, last)| last);
            night.group = before.map_or(0, |(since, group)| {
                group + usize::from(movements.is_another_group(since, night.from, night.to))
            });
            before = Some((night.from, night.group));
        }
        if let Some((night, refreshed)) = all.last_mut().zip(lockout.refreshed) {
            let dispersed = movements.dispersed(night.kills.map_or(night.start, |(_, last)| last));
            night.end = dispersed.filter(|at| *at < refreshed.plus(-GRACE)).map_or(refreshed, |at| at.plus(-LATE));
            if night.kills.is_none() {
                night.end = night.end.min(refreshed.plus(-GOING_HOME));
            }
        }
        Self { all, joined: lockout.joined, refreshed: lockout.refreshed }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn groups(&self) -> usize {
        self.all.last().map_or(1, |night| night.group + 1)
    }

    /// The group that played a night. Groups and nights are both counted from 0.
    pub fn group_of(&self, night: usize) -> usize {
        self.all.get(night).map_or(0, |night| night.group)
    }

    /// The index of the night that `at` is in, or else of the last night before `at`.
    pub fn place_of(&self, at: Moment) -> usize {
        self.all.partition_point(|night| night.from <= at).saturating_sub(1)
    }

    /// Each night is judged by itself, so coming on only some of them is neither leaving nor being late.
    pub fn attendance(&self, raider: &Raider) -> Attendance {
        let Some((first, last)) = raider.present else {
            return Attendance { stay: Stay::Unknown, late: None, left: None, nights: None };
        };
        let (came, went) = (self.place_of(first), self.place_of(last));
        let late = self.all.get(came).is_some_and(|night| self.is_late(night, first)).then_some(first);
        let late = late.or(raider.came_late.filter(|at| *at == first || self.place_of(*at) > came));
        let (stay, left) = match self.all.get(went).map_or(Stay::Unknown, |night| self.stay(night, last)) {
            Stay::Left => (Stay::Left, Some(last)),
            stay => match raider.left_early.filter(|at| self.place_of(*at) < went) {
                Some(at) => (Stay::Left, Some(at)),
                None if self.group_of(went) + 1 < self.groups() => (Stay::WithAnEarlierGroup, None),
                None => (stay, (stay == Stay::ToTheLastKill).then_some(last)),
            },
        };
        Attendance { stay, late, left, nights: Some((came.min(went), came.max(went))) }
    }

    fn is_late(&self, night: &NightTimes, first: Moment) -> bool {
        // A later night's first kill may be the only sign that it had begun.
        let is_later_night = night.from > self.joined.plus(BREAK);
        let has_missed_a_kill = night.kills.is_some_and(|(kill, _)| first > kill.max(night.start).plus(GRACE));
        first > night.start.plus(LATE) || (is_later_night && has_missed_a_kill)
    }

    fn stay(&self, night: &NightTimes, last: Moment) -> Stay {
        let saw = |at: Moment| last >= at.plus(-GRACE);
        match night.kills {
            _ if self.refreshed.is_none_or(saw) => Stay::ToTheEnd,
            Some((_, kill)) if !saw(kill) => Stay::Left,
            _ if saw(night.end) => Stay::ToTheEnd,
            Some(_) => Stay::ToTheLastKill,
            None => Stay::Left,
        }
    }
}
