//! A night's keys and lockouts, by the calendar of the first loot team.

use crate::{
    game::{Moment, Night},
    loot::{Asker, Book},
    pugs::Pool,
    report::{Report, Tone},
};

/// A night's news, which has no sections if there is nothing to say, and whether any of it is still fresh.
pub fn news(book: &Book, pool: &Pool, night: Night, now: Moment) -> (Report, bool) {
    let span = book.first_view(&Asker::officer("", now)).ledger.calendar.span(night);
    let (sections, is_fresh) = pool.news(span.start..span.end, now);
    (Report { sections, ..Report::new(format!("Keys and lockouts, {}", night.long()), Tone::Plain) }, is_fresh)
}
