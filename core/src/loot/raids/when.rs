//! A raid's start, as people type it.

use crate::{
    game::{Calendar, DAY, Moment, Night, time_of_day},
    loot::find::zone,
    report::RaidRefusal,
    text::snippet,
};
use chrono::{Datelike, NaiveDate, NaiveTime, Timelike, Weekday};

const FURTHEST: i64 = 366 * DAY;
/// No way of writing a day and a time has more words.
const MOST_WORDS: usize = 10;
/// These words add nothing. A guild's "server time" is taken to be the team's.
const FILLERS: [&str; 9] = ["at", "on", "this", "the", "of", "-", "st", "server", "time"];

/// Reads a day and a time in either order, in the calendar's zone unless another is named. In moving a raid from
/// `current`, either may be left out. The start must lie ahead.
pub(super) fn start(
    typed: &str,
    calendar: &Calendar,
    now: Moment,
    current: Option<Moment>,
) -> Result<Moment, RaidRefusal> {
    let at = match discord_timestamp(typed) {
        Some(at) => at,
        None => written(typed, calendar, now, current)?,
    };
    let shown = || calendar.local(at).format("%a %-d %b %Y at %H:%M").to_string();
    if at <= now {
        return Err(RaidRefusal::Passed(shown()));
    }
    if at > now.plus(FURTHEST) { Err(RaidRefusal::TooFarAhead(shown())) } else { Ok(at) }
}

/// Reads `<t:1793908800:F>`.
fn discord_timestamp(typed: &str) -> Option<Moment> {
    let inside = typed.trim().strip_prefix("<t:")?.strip_suffix('>')?;
    Moment::plausible(inside.split(':').next()?.parse().ok()?)
}

fn written(typed: &str, team: &Calendar, now: Moment, current: Option<Moment>) -> Result<Moment, RaidRefusal> {
    let unreadable = || RaidRefusal::BadWhen(snippet(typed));
    let mut words = words(typed).ok_or_else(unreadable)?;
    let named = words.last().filter(|word| word.parse::<Weekday>().is_err()).and_then(|word| zone(word).ok());
    words.truncate(words.len() - usize::from(named.is_some()));
    let calendar = &named.map_or_else(|| team.clone(), Calendar::in_zone);

    let clock = words.iter().position(|word| is_a_time(word)).map(|place| words.remove(place));
    let time = match &clock {
        Some(clock) => time_of_day(clock).ok_or_else(unreadable)?,
        None => calendar.local(current.filter(|_| !words.is_empty()).ok_or_else(unreadable)?).time(),
    };
    let is_iso = words.iter().any(|word| word.parse::<NaiveDate>().is_ok());
    if let Some(clock) = clock.filter(|clock| !is_iso && could_be_evening(clock, time)) {
        return Err(RaidRefusal::MorningOrEvening(clock));
    }

    let (tonight, on) = (calendar.night_of(now), |date: Night| calendar.instant(date.0.and_time(time)));
    let today = Night(calendar.local(now).date());
    match (words.join(" ").as_str(), current) {
        ("", Some(current)) => Ok(calendar.during(calendar.night_of(current), time)),
        ("", None) => Ok(on(today.plus((on(today) <= now).into()))),
        // After midnight, a time that has passed tonight means the evening to come.
        ("tonight" | "today", _) => {
            Ok(Some(calendar.during(tonight, time)).filter(|at| *at > now).unwrap_or(on(today)))
        }
        ("tomorrow", _) => Ok(on(today.plus(1))),
        (day, _) => match day.parse::<Weekday>() {
            Ok(day) => {
                let first = today.plus(6).latest(day);
                Ok(on(first.plus(if on(first) > now { 0 } else { 7 })))
            }
            Err(_) => {
                let date = date(day, today).ok_or_else(unreadable)?;
                let is_wrong = words[0].parse::<Weekday>().is_ok_and(|day| day != date.0.weekday());
                if is_wrong { Err(RaidRefusal::WrongWeekday(date.long())) } else { Ok(on(date)) }
            }
        },
    }
}

/// A date with no year is the nearest one, so that last week's is refused and not put off for a year.
fn date(typed: &str, today: Night) -> Option<Night> {
    let date = Night::parse(typed, today)?;
    let next_year = || Night::parse(&format!("{typed} {}", date.0.year() + 1), today);
    Some((date < today.plus(-183)).then(next_year).flatten().unwrap_or(date))
}

/// The words in lower case, with `8 pm` as one, `2026-11-05T20:00` as two, and `5th` as `5`.
fn words(typed: &str) -> Option<Vec<String>> {
    let mut words: Vec<String> = Vec::new();
    for word in typed.to_lowercase().split([' ', ',', '@', '\u{a0}', '\u{202f}']).filter(|word| !word.is_empty()) {
        let iso = word.split_once('t').filter(|(date, _)| date.parse::<NaiveDate>().is_ok());
        let day = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)?.parse::<u8>().ok());
        match (word, words.last_mut()) {
            ("am" | "pm" | "a.m." | "p.m.", Some(last)) => last.push_str(word),
            ("noon", _) => words.push("12:00".to_owned()),
            ("tues" | "weds" | "thur" | "thurs" | "sept", _) => words.push(word[..3].to_owned()),
            _ if FILLERS.contains(&word) => {}
            _ => match iso {
                Some((date, time)) => words.extend([date, time].map(str::to_owned)),
                None => words.push(day.map_or(word.to_owned(), |day| day.to_string())),
            },
        }
        if words.len() > MOST_WORDS {
            return None;
        }
    }
    Some(words)
}

/// A bare number is no time, since it may be the day of the month. Nor is `5.11`, which may be a date.
fn is_a_time(word: &str) -> bool {
    let is_dotted = word.split_once('.').is_some_and(|(_, minutes)| ["00", "15", "30", "45"].contains(&minutes));
    word.starts_with(|c: char| c.is_ascii_digit()) && (word.contains([':', 'h', 'm']) || is_dotted)
}

/// `7:30` is the evening to an American and the morning to a German.
fn could_be_evening(clock: &str, time: NaiveTime) -> bool {
    (1..12).contains(&time.hour()) && !clock.starts_with('0') && !clock.contains(['m', 'h'])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Zone;

    fn at(text: &str) -> Moment {
        Moment(chrono::DateTime::parse_from_rfc3339(text).unwrap().timestamp())
    }

    fn read(typed: &str, now: &str, current: Option<&str>) -> Result<String, RaidRefusal> {
        let calendar = Calendar::in_zone(Zone::named("Europe/Berlin").unwrap());
        let start = start(typed, &calendar, at(now), current.map(at))?;
        Ok(calendar.local(start).format("%Y-%m-%d %H:%M").to_string())
    }

    const MONDAY: &str = "2026-11-02T12:00:00+01:00";

    #[test]
    fn a_start_is_read_as_people_type_it() {
        for typed in [
            "2026-11-05 20:00",
            "2026-11-05T20:00",
            "Thursday 20:00",
            "thu 8pm",
            "Thurs @ 8 PM",
            "8:00 p.m. on Thursday",
            "this Thursday at 20h",
            "next thursday 20.00",
            "5 Nov 20:00",
            "Thu, November 5th, 8pm server time",
            "the 5th of November 2026 at 20:00 ST",
            "Thursday 2pm EST",
            "Thursday 19:00 UTC",
            "<t:1793905200:F>",
        ] {
            assert_eq!(read(typed, MONDAY, None).as_deref(), Ok("2026-11-05 20:00"), "{typed}");
        }
    }

    #[test]
    fn a_start_that_is_not_fully_dated_is_the_next_one() {
        for (typed, now, meant) in [
            ("20:00", MONDAY, "2026-11-02 20:00"),
            ("11am", MONDAY, "2026-11-03 11:00"),
            ("Monday 20:00", MONDAY, "2026-11-02 20:00"),
            ("Monday 09:00", MONDAY, "2026-11-09 09:00"),
            ("tonight 1am", MONDAY, "2026-11-03 01:00"),
            ("tomorrow noon", MONDAY, "2026-11-03 12:00"),
            ("today 8pm", "2026-11-03T01:00:00+01:00", "2026-11-03 20:00"),
            ("7 Jan 20:00", MONDAY, "2027-01-07 20:00"),
            ("2026-11-07 10:00", MONDAY, "2026-11-07 10:00"),
        ] {
            assert_eq!(read(typed, now, None).as_deref(), Ok(meant), "{typed}");
        }
    }

    #[test]
    fn a_move_keeps_what_is_left_out() {
        let thursday = Some("2026-11-05T20:00:00+01:00");
        assert_eq!(read("21:30", MONDAY, thursday).as_deref(), Ok("2026-11-05 21:30"));
        assert_eq!(read("Friday", MONDAY, thursday).as_deref(), Ok("2026-11-06 20:00"));
    }

    #[test]
    fn a_start_in_doubt_is_refused() {
        for (typed, why) in [
            ("Thursday 7:30", "morning or the evening"),
            ("Thursday 6 Nov 20:00", "Fri 6 Nov 2026 is not on the weekday"),
            ("29 Oct 20:00", "Thu 29 Oct 2026 at 20:00 has passed"),
            ("today 09:00", "has passed"),
            ("2028-11-05 20:00", "more than a year"),
            ("Thursday", "can't read"),
            ("Thursday 8", "can't read"),
            ("5.11", "can't read"),
            ("05/11 20:00", "can't read"),
            ("Thursday 20:00 21:00", "can't read"),
            ("Thursday 25:00", "can't read"),
            ("", "can't read"),
        ] {
            let refusal = read(typed, MONDAY, None).unwrap_err().to_string();
            assert!(refusal.contains(why), "{typed}: {refusal}");
        }
    }
}
