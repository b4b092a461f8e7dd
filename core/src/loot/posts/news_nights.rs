//! When a night's keys and lockouts are posted: by the clock and calendar of the first loot team.

use super::schedule::Post;
use crate::{
    game::{Moment, Night},
    loot::{Asker, Book},
};

/// A late upload still gets its keys posted for this many nights, and edits a post for a week.
const NIGHTS_POSTED: i64 = 2;
const NIGHTS_EDITED: i64 = 7;

/// A night whose news may need posting or editing.
pub struct NewsNight {
    pub night: Night,
    /// Whether the night's digest time has come, and not long ago.
    pub may_be_posted: bool,
    /// The night's loot digests, which carry the news in a channel that gets both.
    pub digests: Vec<Post>,
}

impl Book {
    /// The last week's nights, oldest first, and when the next one's news falls due.
    pub fn news_nights(&self, now: Moment) -> (Vec<NewsNight>, Moment) {
        let asker = Asker::officer("", now);
        let ledger = self.first_view(&asker).ledger;
        let calendar = &ledger.calendar;
        let due = |night: Night| ledger.digest_or_end(night);
        let tonight = calendar.night_of(now);
        let next = (-2..=1).map(|days| tonight.plus(days)).find(|night| due(*night) > now).unwrap_or(tonight.plus(2));
        let with_digests = |night: Night| NewsNight {
            night,
            may_be_posted: (next.plus(-NIGHTS_POSTED)..next).contains(&night),
            digests: self.digest_edits(night, now),
        };
        ((-NIGHTS_EDITED..=0).map(|days| with_digests(tonight.plus(days))).collect(), due(next))
    }
}
