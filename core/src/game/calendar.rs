//! Which night an instant belongs to. A night runs from 06:00 to 06:00, but never cuts a raid in two.

use super::{
    moment::{HOUR, Moment},
    night::{Night, StoredNight, TimeSpan},
    pack,
    zone::Zone,
};
use borsh::{BorshDeserialize, BorshSerialize};
use chrono::{NaiveDateTime, NaiveTime, TimeDelta, Timelike};
use std::collections::BTreeMap;

const NIGHT_STARTS: TimeDelta = TimeDelta::hours(6);
/// A digest time from this hour on means the raid's own evening, and an earlier time means the day after.
const EVENING: u32 = 18;
/// A pause this long ends a raid. An evening of wipes can go three hours without an award.
const BREAK: i64 = 5 * HOUR;
/// A raid that begins this long after the night's first raid belongs to the next night.
const NEXT_DAY: i64 = 18 * HOUR;
/// A night's start moves no further than this, so every date keeps a night.
const FURTHEST: i64 = 12 * HOUR;

/// Turns instants into nights and back. Until a zone is set, the calendar uses UTC.
#[derive(Debug, Clone, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(crate) struct Calendar {
    #[borsh(serialize_with = "pack::write", deserialize_with = "pack::read")]
    pub zone: Option<Zone>,
    /// The nights that do not start at 06:00, and when they do.
    moved: BTreeMap<Night, Moment>,
}

impl Calendar {
    pub fn in_zone(zone: Zone) -> Self {
        Self { zone: Some(zone), moved: BTreeMap::new() }
    }

    /// Moves the starts of nights out of the way of raids. `loot` holds the instants of awards and
    /// kills, and `sheets` those at which sheets were to start or were loaded.
    pub fn fit_to_raids(&mut self, loot: impl Iterator<Item = Moment>, sheets: impl Iterator<Item = Moment>) {
        let mut instants: Vec<(Moment, bool)> = loot.map(|at| (at, true)).chain(sheets.map(|at| (at, false))).collect();
        instants.sort();
        let raids = instants.chunk_by(|(a, _), (b, _)| b.0.saturating_sub(a.0) < BREAK);
        let mut first_raid: Option<(Night, Moment)> = None;
        for raid in raids.filter(|raid| raid.iter().any(|(_, is_loot)| *is_loot)) {
            let (first, last) = (raid[0].0, raid[raid.len() - 1].0);
            let mut night = self.night_of(first);
            match first_raid.filter(|(same, _)| *same == night) {
                // In the wrong zone, one day's raid can begin just after 06:00 and the next day's just before it.
                Some((_, began)) if first >= began.plus(NEXT_DAY) && self.move_start(night.plus(1), first) => {
                    night = night.plus(1);
                    first_raid = Some((night, first));
                }
                Some(_) => {}
                None => first_raid = Some((night, first)),
            }
            if last >= self.start(night.plus(1)) {
                self.move_start(night.plus(1), last.plus(HOUR));
            }
        }
    }

    fn move_start(&mut self, night: Night, to: Moment) -> bool {
        let is_near = to.0.abs_diff(self.six_on(night).0) <= FURTHEST.unsigned_abs();
        self.moved.extend(is_near.then_some((night, to)));
        is_near
    }

    fn six_on(&self, night: Night) -> Moment {
        self.instant(night.0.and_time(NaiveTime::MIN + NIGHT_STARTS))
    }

    fn start(&self, night: Night) -> Moment {
        self.moved.get(&night).copied().unwrap_or_else(|| self.six_on(night))
    }

    fn night_by_the_clock(&self, at: Moment) -> Night {
        let local = self.local(at);
        Night(local.checked_sub_signed(NIGHT_STARTS).unwrap_or(local).date())
    }

    pub fn night_of(&self, at: Moment) -> Night {
        let night = self.night_by_the_clock(at);
        if self.moved.get(&night).is_some_and(|start| at < *start) {
            night.plus(-1)
        } else {
            night.plus(self.moved.get(&night.plus(1)).is_some_and(|start| at >= *start).into())
        }
    }

    /// The night of the stored raid time, or else the night that holds most of the stored span. Spans that
    /// overlap by more than half are thus one night, even if they were stored under different zones.
    pub fn night_of_stored(&self, stored: StoredNight) -> Night {
        let middle = Moment(stored.span.start.0.midpoint(stored.span.end.0)).plus(-1);
        self.night_of(stored.raid_at.unwrap_or(middle))
    }

    pub fn span(&self, night: Night) -> TimeSpan {
        TimeSpan { start: self.start(night), end: self.start(night.plus(1)) }
    }

    /// The instant that dates a rule from this night on: half a day early, so that the rule
    /// still starts with the same night if the zone is set or put right later.
    pub fn rule_start(&self, night: Night) -> Moment {
        self.six_on(night).plus(-12 * HOUR)
    }

    /// The instant of a time of day within a night. A time before 06:00 is on the next date.
    pub fn during(&self, night: Night, time: NaiveTime) -> Moment {
        self.instant(night.plus((time < NaiveTime::MIN + NIGHT_STARTS).into()).0.and_time(time))
    }

    /// The instant for something that is known only by its date: 20:00.
    pub fn evening(&self, night: Night) -> Moment {
        self.six_on(night).plus(14 * HOUR).min(self.start(night.plus(1)).plus(-1))
    }

    pub fn clock(&self, at: Moment) -> String {
        self.local(at).format("%H:%M").to_string()
    }

    pub fn first_night_of_rule(&self, start: Moment) -> Night {
        self.night_by_the_clock(start).plus(1)
    }

    /// When a night's digest falls due.
    pub fn digest_at(&self, night: Night, time: NaiveTime) -> Moment {
        self.instant(night.plus((time.hour() < EVENING).into()).0.and_time(time))
    }

    pub fn local(&self, at: Moment) -> NaiveDateTime {
        self.zone.as_ref().map_or(at.utc().naive_utc(), |zone| zone.local(at))
    }

    pub fn instant(&self, local: NaiveDateTime) -> Moment {
        self.zone.as_ref().map_or(Moment(local.and_utc().timestamp()), |zone| zone.instant(local))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zone(name: &str) -> Calendar {
        Calendar::in_zone(Zone::named(name).unwrap())
    }

    fn night(text: &str) -> Night {
        Night(text.parse().unwrap())
    }

    fn at(text: &str) -> Moment {
        Moment(chrono::DateTime::parse_from_rfc3339(text).unwrap().timestamp())
    }

    #[test]
    fn a_night_runs_until_six_in_the_morning() {
        assert_eq!(zone("America/New_York").night_of(at("2026-08-28T05:59:59-04:00")), night("2026-08-27"));
        assert_eq!(zone("America/New_York").night_of(at("2026-08-28T06:00:00-04:00")), night("2026-08-28"));
    }

    #[test]
    fn clock_changes_lengthen_and_shorten_a_night() {
        for (date, hours) in [("2026-03-07", 23), ("2026-10-31", 25), ("2026-08-27", 24)] {
            let span = zone("America/New_York").span(night(date));
            assert_eq!(span.end.0 - span.start.0, hours * HOUR, "{date}");
        }
    }

    #[test]
    fn a_digest_time_means_the_evening_itself_or_the_next_day() {
        for (date, time, due) in [
            ("2026-08-27", "23:30:00", "2026-08-27T23:30:00-04:00"),
            ("2026-08-27", "06:00:00", "2026-08-28T06:00:00-04:00"),
            ("2026-08-27", "12:00:00", "2026-08-28T12:00:00-04:00"),
            ("2026-03-07", "02:30:00", "2026-03-08T03:30:00-04:00"),
            ("2026-10-31", "01:30:00", "2026-11-01T01:30:00-04:00"),
        ] {
            assert_eq!(
                zone("America/New_York").digest_at(night(date), time.parse().unwrap()),
                at(due),
                "{date} {time}"
            );
        }
    }

    #[test]
    fn a_night_closed_before_the_zone_was_set_keeps_its_date() {
        let stored = StoredNight { span: Calendar::default().span(night("2026-08-27")), raid_at: None };
        for name in ["America/Los_Angeles", "Europe/Berlin", "Australia/Sydney", "Pacific/Auckland"] {
            assert_eq!(zone(name).night_of_stored(stored), night("2026-08-27"), "{name}");
        }
    }

    #[test]
    fn vancouver_and_edmonton_no_longer_change_their_clocks() {
        let noon = at("2026-12-01T20:00:00Z");
        assert_eq!(["America/Vancouver", "America/Edmonton"].map(|name| zone(name).clock(noon)), ["13:00", "14:00"]);
    }

    #[test]
    fn a_raid_is_one_night_and_two_days_raids_are_two() {
        for (case, times, nights) in [
            ("across six", "04T04:30 04T06:10 04T08:10", "03 03 03"),
            ("a long pause", "04T02:00 04T07:00", "03 04"),
            ("late one day and early the next", "04T06:10 04T08:00 05T05:30 05T07:00 06T05:00", "04 04 05 05 06"),
            ("an afternoon and an evening", "04T13:00 04T22:00", "04 04"),
            ("no end", "04T04:00 04T08:00 04T12:00 04T16:00 04T20:00", "03 04 04 04 04"),
        ] {
            let instants = || times.split(' ').map(|time| at(&format!("2026-11-{time}:00Z")));
            let mut calendar = Calendar::default();
            calendar.fit_to_raids(instants(), [].into_iter());
            let found: Vec<String> = instants().map(|at| calendar.night_of(at).0.format("%d").to_string()).collect();
            assert_eq!(found.join(" "), nights, "{case}");
            let is_inside = |at| {
                (calendar.span(calendar.night_of(at)).start..calendar.span(calendar.night_of(at)).end).contains(&at)
            };
            assert!(instants().all(is_inside), "{case}");
        }
    }
}
