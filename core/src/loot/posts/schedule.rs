//! What happens by itself: nights that close, and digests and reminders that fall due.

use crate::{
    game::{HOUR, Moment, Night, TeamId, WEEK},
    loot::{
        Asker, Book, View,
        review::doubts::{About, Doubt, Reach},
    },
    report::{Command, Line, Report, Span, Tone, say, strong},
};
use std::collections::{BTreeSet, HashSet};

/// Time for the officer to check an upload, or to send the sheet after it.
const GRACE: i64 = HOUR;
/// Older nights are history: they neither close nor post unasked.
const RECENT: i64 = WEEK;

/// A message that should be, or stay, in a team's channels.
#[derive(Debug, Clone)]
pub struct Post {
    pub team: TeamId,
    pub night: Night,
    pub kind: PostKind,
    pub report: Report,
    pub not_before: Moment,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PostKind {
    /// Goes wherever it has not been posted, and is edited where it has.
    Digest,
    /// The same, but it also checks that what was posted has not been deleted.
    DigestAgain,
    /// Only edits what was posted.
    ChangedDigest,
    /// Edits what was posted, and cancels what was not.
    WithdrawnDigest,
    /// For the officers, once.
    Reminder,
    /// The same, but it asks for an answer, so it goes only where the bot can be given one.
    Question,
}

impl PostKind {
    pub fn is_for_officers(self) -> bool {
        matches!(self, Self::Reminder | Self::Question)
    }
}

/// A digest that an officer asked for, however old its night.
pub(crate) type Wanted = (TeamId, Night, PostKind);

impl Book {
    /// When the schedule next needs a look; at or before `now` if a night is due to close.
    pub fn next_due(&self, now: Moment) -> Option<Moment> {
        let asker = Asker::officer("", now);
        let closes = self.views(&asker).flat_map(View::self_closing).map(|(_, due)| due);
        closes.chain(self.views(&asker).flat_map(View::alerts).map(|(_, due, _)| due).filter(|due| *due > now)).min()
    }

    /// The open nights that will close by themselves, oldest first, and when.
    pub fn nights_to_close(&self, now: Moment) -> Vec<(TeamId, Night, Moment)> {
        let asker = Asker::officer("", now);
        let own = |view: View| {
            let team = view.ledger.team;
            view.self_closing().into_iter().rev().map(move |(night, due)| (team, night, due))
        };
        self.views(&asker).flat_map(own).collect()
    }

    /// The raid nights that are too old to close by themselves and wait for an officer, oldest first.
    pub fn nights_aged_out(&self, now: Moment) -> Vec<(TeamId, Night)> {
        let left_open =
            |doubt: &Doubt| if let About::LeftOpen(night) = doubt.about { Some((doubt.team, night)) } else { None };
        self.doubts.iter().filter(|doubt| doubt.is_open(now)).filter_map(left_open).collect()
    }

    /// Each team's digest of a closed night as it now reads, for the places that have it or wait for it.
    pub fn digest_edits(&self, night: Night, now: Moment) -> Vec<Post> {
        let asker = Asker::officer("", now);
        let edit = |view: View| Post {
            team: view.ledger.team,
            night,
            kind: PostKind::ChangedDigest,
            report: view.digest(night),
            not_before: view.held_until(night).unwrap_or(now),
        };
        self.views(&asker).filter(|view| view.ledger.is_closed(night)).map(edit).collect()
    }

    /// What must be sent or edited now that `before` has become this book.
    pub(crate) fn posts(&self, before: &Self, wanted: Option<Wanted>, asker: &Asker) -> Vec<Post> {
        let mut posts = Vec::new();
        for view in self.views(asker) {
            let team = view.ledger.team;
            let earlier = before.views(asker).find(|earlier| earlier.ledger.team == team);
            let nights: BTreeSet<Night> =
                [Some(view), earlier].into_iter().flatten().flat_map(View::closed_nights).collect();
            for night in nights {
                let was = earlier.filter(|earlier| earlier.ledger.is_closed(night));
                let post = |kind, report| Post {
                    team,
                    night,
                    kind,
                    report,
                    not_before: view.held_until(night).unwrap_or(asker.now),
                };
                if !view.ledger.is_closed(night) {
                    posts.push(post(PostKind::WithdrawnDigest, view.withdrawn_digest(night)));
                } else if let Some((.., kind)) = wanted.filter(|wanted| (wanted.0, wanted.1) == (team, night)) {
                    posts.push(post(kind, view.digest(night)));
                } else if was.is_none() && view.is_recent(night, asker.now) {
                    posts.push(post(PostKind::Digest, view.digest(night)));
                } else if !std::ptr::eq(self, before) {
                    let digest = view.digest(night);
                    if was.is_none_or(|was| {
                        was.digest(night) != digest || was.held_until(night) != view.held_until(night)
                    }) {
                        posts.push(post(PostKind::ChangedDigest, digest));
                    }
                }
            }
            for (night, due, doubt) in view.alerts().into_iter().filter(|(_, due, _)| *due <= asker.now) {
                posts.push(Post {
                    team,
                    night,
                    kind: if doubt.about == About::NoLoot(night) { PostKind::Reminder } else { PostKind::Question },
                    report: view.reminder(night, doubt),
                    not_before: due,
                });
            }
        }
        posts
    }
}

impl<'a> View<'a> {
    fn closed_nights(self) -> Vec<Night> {
        self.ledger.nights.iter().filter(|(_, night)| night.is_closed()).map(|(date, _)| *date).collect()
    }

    fn is_recent(self, night: Night, at: Moment) -> bool {
        self.ledger.calendar.span(night).end.plus(RECENT) >= at
    }

    /// Undone batches count here: a close that an officer took back must not come back.
    fn once_closed(self) -> HashSet<Night> {
        let closes = self.book.journal.closes().filter(|close| close.team == self.ledger.team);
        closes.map(|close| self.ledger.calendar.night_marked(close.night)).collect()
    }

    /// The digest time, but no sooner than an hour after the night's last news.
    fn due(self, night: Night, arrived: Option<Moment>) -> Option<Moment> {
        Some(self.ledger.calendar.digest_at(night, self.ledger.digest_time?).max(arrived?.plus(GRACE)))
    }

    /// Whether a question about the whole night keeps it from closing by itself.
    fn waits_for_an_answer(self, night: Night) -> bool {
        self.book.doubts.iter().any(|doubt| doubt.holds.contains(&(self.ledger.team, night)))
    }

    /// When each night with loot will close by itself.
    pub fn self_closing(self) -> Vec<(Night, Moment)> {
        let once_closed = self.once_closed();
        let recent = self.ledger.nights.iter().rev().take_while(|(date, _)| self.is_recent(**date, self.asker.now));
        let open = recent.filter(|(date, night)| {
            night.was_raided()
                && self.ledger.is_open(**date)
                && !once_closed.contains(date)
                && !self.waits_for_an_answer(**date)
        });
        let due = open.filter_map(|(date, night)| Some((*date, self.due(*date, night.arrived)?)));
        due.filter(|(date, due)| self.is_recent(*date, *due)).collect()
    }

    /// The questions about whole nights that go to the officers, and when: at the time when the night
    /// would have closed. Of those that a late upload raises, only the last night's is sent.
    fn alerts(self) -> Vec<(Night, Moment, &'a Doubt)> {
        let alert = |doubt: &'a Doubt| {
            let night = *doubt.nights.first()?;
            let due = match doubt.about {
                About::LeftOpen(_) => doubt.opens.max(doubt.arrived.map(|at| at.plus(GRACE))),
                _ => self.due(night, doubt.arrived),
            };
            Some((night, due.filter(|due| due.plus(RECENT) >= self.asker.now)?, doubt))
        };
        let own = self.book.doubts.iter().filter(|doubt| doubt.team == self.ledger.team && doubt.reach == Reach::Night);
        let mut alerts: Vec<_> = own.filter_map(alert).collect();
        // An officer who closed or reopened a night has seen to it.
        let once_closed = if alerts.is_empty() { HashSet::new() } else { self.once_closed() };
        alerts.retain(|(night, _, doubt)| {
            !once_closed.contains(night) || matches!(doubt.about, About::WhoseSheet(_) | About::WhoseLoot(..))
        });
        let last_raid = self.ledger.last_raid();
        let is_timely =
            |(night, _, doubt): &(Night, Moment, &Doubt)| doubt.arrived.is_some_and(|at| self.is_recent(*night, at));
        let is_missed = |(night, _, doubt): &&(Night, Moment, &Doubt)| {
            matches!(doubt.about, About::LeftOpen(_)) || Some(*night) >= last_raid
        };
        let last = alerts.iter().filter(is_missed).map(|(night, ..)| *night).max();
        alerts.retain(|alert| is_timely(alert) || Some(alert.0) == last);
        alerts.sort_by_key(|(night, ..)| *night);
        alerts.dedup_by_key(|(night, ..)| *night);
        alerts
    }

    /// `open, and the bot closes it in 5 hours`, where `due` is when it closes by itself.
    pub fn night_state(self, night: Night, due: Option<Moment>) -> Line {
        match due {
            _ if self.ledger.is_closed(night) => say!["closed"],
            _ if !self.ledger.is_open(night) => say!["covered by the balances"],
            Some(due) if due <= self.asker.now => say![strong("open"), ", and due to be closed by the bot"],
            Some(due) => say![strong("open"), ", and the bot closes it ", Span::Relative(due)],
            None if self.waits_for_an_answer(night) && !self.ledger.loot_of(night).is_empty() => {
                say![strong("open"), ", and waits for an answer"]
            }
            None => say![strong("open")],
        }
    }

    /// A split night's digest waits for its last close, or for the digest time.
    pub fn held_until(self, date: Night) -> Option<Moment> {
        let night = self.ledger.nights.get(&date)?;
        let is_split = night.is_closed()
            && night.closes.iter().all(|close| !close.raids.is_empty())
            && !self.uncovered_raids(date).is_empty();
        let due = self.ledger.digest_or_end(date);
        (is_split && due > self.asker.now).then_some(due)
    }

    /// It may go where raiders read, so it holds no names and no reserves.
    fn reminder(self, night: Night, doubt: &Doubt) -> Report {
        if doubt.about != About::NoLoot(night) {
            let mut report =
                Report::new(self.titled_for_good(format!("A question about {}", night.long())), Tone::Caution);
            let heading = self.book.question(vec![doubt], self.asker).map(|question| question.heading);
            report.summary.push(say!["Officers: ", heading.map(strong)]);
            report.summary.push(say!["That raid earns nothing until one of you answers in ", Command::Review, "."]);
            return report;
        }
        let mut report = Report::new(self.titled_for_good(format!("No loot yet for {}", night.long())), Tone::Caution);
        report.summary.push(say![
            "Officers: I have this night's reserve sheet, but none of its awards, so nobody has earned a bonus yet."
        ]);
        report.summary.push(say![
            "If the raid ran, type /reload in game and send Gargul.lua with ",
            Command::Upload,
            ". If it did not, say so in ",
            Command::Review,
            "."
        ]);
        report
    }
}
