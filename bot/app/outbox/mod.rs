//! Posts that the bot makes by itself: queued with the change that caused them, sent later.

pub mod alerts;
mod news;

use super::Edit;
use crate::{
    base::error::Error,
    clients::discord::render,
    store::{Purpose, QueuedPost, Target, Write},
};
use raidbook_core::{List, Moment, Post, PostKind, report::Report};

fn reminder_name(post: &Post) -> String {
    format!("team/{}/reminder/{}", post.team, post.night)
}

impl Write {
    /// Cancels the unsent reminders, except those that are still `current`.
    pub async fn withdraw_reminders(&mut self, current: &[Post]) -> sqlx::Result<()> {
        for name in self.unsent_posts("team/%/reminder/%").await? {
            if current.iter().all(|post| reminder_name(post) != name) {
                self.cancel_post(&name).await?;
            }
        }
        Ok(())
    }

    /// Brings the outbox in line with `posts`.
    pub(super) async fn queue_posts(&mut self, posts: &[Post]) -> sqlx::Result<()> {
        if posts.is_empty() {
            return Ok(());
        }
        let settings = self.read().settings().await?;
        for post in posts {
            let purpose = Purpose::Digests(post.team);
            let wanted = settings.targets(purpose);
            if post.kind.is_for_officers() {
                let name = reminder_name(post);
                if self.targets_with(&name).await?.is_empty() {
                    let targets = settings.officer_channel.map_or(wanted, |channel| vec![Target::Channel(channel)]);
                    let takes_it =
                        |target: &Target| post.kind == PostKind::Reminder || matches!(target, Target::Channel(_));
                    for target in targets.into_iter().filter(takes_it) {
                        self.queue_once(&name, &target, &post.report, post.not_before).await?;
                    }
                }
                continue;
            }
            let name = format!("{}{}", purpose.post_prefix(), post.night);
            if post.kind == PostKind::WithdrawnDigest {
                self.cancel_post(&name).await?;
            }
            let mut targets = self.targets_with(&name).await?;
            if matches!(post.kind, PostKind::Digest | PostKind::DigestAgain) {
                targets.extend(wanted.iter().cloned());
            }
            targets.sort();
            targets.dedup();
            let parts = if targets.is_empty() { Vec::new() } else { render::post(&post.report) };
            for target in &targets {
                let repost = post.kind != PostKind::WithdrawnDigest && wanted.contains(target);
                let recheck = post.kind == PostKind::DigestAgain;
                let queue = QueuedPost { repost, recheck, ..QueuedPost::new(&name, &parts, post.not_before) };
                self.queue(&queue, target).await?;
            }
        }
        Ok(())
    }

    /// Queues a report unless the target has had, or is about to have, a post of this name. It is never edited.
    pub async fn queue_once(&mut self, name: &str, target: &Target, report: &Report, due: Moment) -> sqlx::Result<()> {
        if self.targets_with(name).await?.contains(target) {
            return Ok(());
        }
        self.queue(&QueuedPost::new(name, &render::post(report), due), target).await
    }

    /// Stops sending a target the posts of one purpose. Returns whether it was getting them.
    pub async fn unsubscribe(&mut self, purpose: Purpose, target: &Target, now: Moment) -> sqlx::Result<bool> {
        let posts = purpose.post_prefix();
        self.cancel_posts(&posts, target).await?;
        // A list that is no longer updated would mislead, so it is taken down.
        if let Purpose::List(..) = purpose {
            self.queue(&QueuedPost { repost: false, ..QueuedPost::new(&posts, &[], now) }, target).await?;
        }
        self.set_destination(purpose, target, false).await
    }
}

impl Edit<'_> {
    /// Brings a list that is edited in place up to date, if that is the `purpose`. A list that was `asked` for goes at
    /// once, and is posted and pinned again if it has to be.
    pub async fn queue_list(
        &mut self,
        purpose: Purpose,
        target: &Target,
        now: Moment,
        asked: bool,
    ) -> Result<(), Error> {
        let Purpose::List(team, list) = purpose else { return Ok(()) };
        let book = self.book.clone();
        let listed = tokio::task::spawn_blocking(move || {
            book.list(team, list, now).map(|(report, due)| (render::post(&report), due))
        });
        // A deleted team's list is taken down.
        let (parts, due) = listed.await?.unwrap_or((Vec::new(), now));
        let pin = list == List::Standings && matches!(target, Target::Channel(_));
        let due = if asked { now } else { due };
        let queue = QueuedPost { post: &purpose.post_prefix(), parts: &parts, due, repost: true, recheck: asked, pin };
        Ok(self.write.queue(&queue, target).await?)
    }
}
