//! What the officers are told when something that runs by itself has stopped.

use crate::store::{Purpose, Target, Write};
use raidbook_core::{
    Moment,
    report::{Command, Line, Report, Tone},
    say,
};

/// The prefix of the alerts' names in the outbox.
pub const POST_PREFIX: &str = "trouble/";
const DAY: i64 = 24 * 60 * 60;

impl Write {
    /// Alerts the officers, at most once a day for each `topic`.
    pub async fn tell_officers(&mut self, topic: &str, report: &Report, now: Moment) -> sqlx::Result<()> {
        self.tell_officers_once(&format!("{POST_PREFIX}{topic}/{}", now.0 / DAY), report, now).await
    }

    /// Alerts the officers' channel, or failing that the digests' targets. No target gets the same `name` twice.
    pub async fn tell_officers_once(&mut self, name: &str, report: &Report, now: Moment) -> sqlx::Result<()> {
        let (settings, problems) = (self.read().settings().await?, self.read().delivery_problems().await?);
        let works = |target: &Target| problems.iter().all(|(broken, _)| broken != target);
        let targets = match settings.officer_channel.map(Target::Channel).filter(works) {
            Some(officers) => vec![officers],
            None => {
                let digests =
                    settings.destinations.into_iter().filter(|(purpose, _)| matches!(purpose, Purpose::Digests(_)));
                // A webhook may be another server's, so it serves only where there is no channel.
                let (channels, webhooks): (Vec<_>, Vec<_>) = digests
                    .map(|(_, target)| target)
                    .filter(works)
                    .partition(|target| matches!(target, Target::Channel(_)));
                if channels.is_empty() { webhooks } else { channels }
            }
        };
        for target in targets {
            self.queue_once(name, &target, report, now).await?;
        }
        Ok(())
    }

    /// Queues again what a target had refused, except for alerts, which are out of date by now.
    pub async fn retry_refused(&mut self, target: &Target, now: Moment) -> sqlx::Result<()> {
        self.cancel_posts(POST_PREFIX, target).await?;
        self.retry(target, now).await
    }
}

pub fn notice(title: &str, line: Line) -> Report {
    Report { summary: vec![line], ..Report::new(title, Tone::Caution) }
}

pub fn refused(target: &Target, problem: &str, picked_with: Command) -> Line {
    say![
        "I could not post in ",
        target,
        format!(": {problem}. Once that is mended, an admin can pick it again with "),
        picked_with,
        " and what is waiting will be sent."
    ]
}

/// The alert about a deleted target. It has no name any more, so it is described by the posts that it `got`.
pub fn gone(target: &Target, got: &[&str], picked_with: Command) -> Report {
    let kind = if matches!(target, Target::Webhook(_)) { "webhook" } else { "channel" };
    let got = got.join(", ").to_lowercase();
    let line = say![
        format!("The {kind} for {got} is gone, so I have stopped posting there. An admin can pick another with "),
        picked_with,
        "."
    ];
    notice(&format!("Officers: a {kind} was deleted"), line)
}

/// `post` is the name of a post that a webhook was sent twice, and that has changed since.
pub fn stale_copy(target: &Target, post: &str, destinations: &[(Purpose, Target)]) -> Report {
    let what = destinations.iter().find_map(|(purpose, _)| {
        let night = post.strip_prefix(&purpose.post_prefix())?;
        Some(match purpose {
            Purpose::Digests(_) => format!("the digest of {night}"),
            other => format!("“{}”", other.label()),
        })
    });
    let line = say![
        format!("Discord's answer was lost when I sent {} to ", what.as_deref().unwrap_or("a post")),
        target,
        ", so I sent it again. It has changed since, and I can correct only the later copy. If an earlier one is there, please delete it."
    ];
    notice("Officers: a post may be there twice", line)
}

pub fn unpinned(target: &Target, problem: &str) -> Report {
    let line = say![
        "The standings are in ",
        target,
        format!(
            ", but not pinned: {problem}. Pin them by hand, or allow me Pin Messages and pick the channel again with "
        ),
        Command::DigestChannel,
        "."
    ];
    notice("Officers: the board is not pinned", line)
}
