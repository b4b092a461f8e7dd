//! Posts about keys and lockouts: members' reminders, and each night's news.

use crate::{
    app::Edit,
    base::error::Error,
    clients::discord::render,
    store::{Purpose, QueuedPost, Target, Write},
};
use raidbook_core::{
    Moment, NewsNight, Night, Post, PostKind,
    pugs::{Owner, Pool},
    report::Report,
};
use std::{collections::BTreeSet, sync::Arc};
use tokio::task::spawn_blocking;

impl Edit<'_> {
    /// Queues the posts about keys and lockouts. Returns when a reminder or a night's news next falls due.
    pub async fn refresh_news(&mut self, now: Moment) -> Result<Option<Moment>, Error> {
        let settings = self.write.read().settings().await?;
        let (inboxes, targets) = (settings.targets(Purpose::LockoutReminders), settings.targets(Purpose::KeysDigest));
        let pool = match &self.pool {
            _ if inboxes.is_empty() && targets.is_empty() => return Ok(None),
            Some(pool) => pool.clone(),
            None => self.app.pool_in(&mut self.write).await?,
        };
        let reminder = self.remind(inboxes, &pool, now).await?;
        let night = self.post_news(targets, pool, now).await?;
        Ok(reminder.into_iter().chain(night).min())
    }

    /// Queues the reminders that are due, and says when the next one is.
    async fn remind(&mut self, inboxes: Vec<Target>, pool: &Arc<Pool>, now: Moment) -> Result<Option<Moment>, Error> {
        let mut next = Vec::new();
        for target in inboxes {
            let Target::Member(member) = target else { continue };
            let pool = pool.clone();
            let (due, later) = spawn_blocking(move || pool.reminders(Owner(member.0), now)).await?;
            for (reset, report) in due {
                let name = format!("{}{}", Purpose::LockoutReminders.post_prefix(), reset.0);
                self.write.queue_once(&name, &target, &report, now).await?;
            }
            next.extend(later);
        }
        Ok(next.into_iter().min())
    }

    /// Updates the last week's news, the news in the digests that this edit has queued, and any older news that is
    /// still to be sent. Returns when the next night's news is due.
    async fn post_news(&mut self, targets: Vec<Target>, pool: Arc<Pool>, now: Moment) -> Result<Option<Moment>, Error> {
        if targets.is_empty() {
            return Ok(None);
        }
        let unsent = unsent_nights(&mut self.write).await?;
        let (book, queued) = (self.book.clone(), std::mem::take(&mut self.queued));
        let gather = move || {
            let (mut nights, next) = book.news_nights(now);
            for night in unsent {
                if nights.iter().all(|recent| recent.night != night) {
                    nights.push(NewsNight { night, may_be_posted: false, digests: book.digest_edits(night, now) });
                }
            }
            let is_digest = |post: &Post| !post.kind.is_for_officers() && post.kind != PostKind::WithdrawnDigest;
            for post in queued.into_iter().filter(is_digest) {
                let mut same_night = nights.iter().filter(|recent| recent.night == post.night);
                if same_night.all(|recent| recent.digests.iter().all(|own| own.team != post.team)) {
                    nights.push(NewsNight { night: post.night, may_be_posted: false, digests: vec![post] });
                }
            }
            let with_news = |night: NewsNight| {
                let (news, is_fresh) = raidbook_core::news(&book, &pool, night.night, now);
                (news, NewsNight { may_be_posted: night.may_be_posted && is_fresh, ..night })
            };
            (nights.into_iter().map(with_news).collect::<Vec<_>>(), next)
        };
        let (nights, next) = spawn_blocking(gather).await?;
        for (news, night) in &nights {
            for target in &targets {
                post_night(&mut self.write, news, night, target, now).await?;
            }
        }
        Ok(Some(next))
    }
}

/// A post that a channel has refused can wait for weeks, and members can withdraw what it shows meanwhile.
async fn unsent_nights(write: &mut Write) -> sqlx::Result<BTreeSet<Night>> {
    let names = [write.unsent_posts("keys/%").await?, write.unsent_posts("team/%/digest/%").await?].concat();
    Ok(names.iter().filter_map(|name| name.rsplit('/').next()?.parse().ok()).collect())
}

/// Posts a night's news as a section of its loot digest, or alone if the target has no digest or had it first.
async fn post_night(
    write: &mut Write,
    news: &Report,
    night: &NewsNight,
    target: &Target,
    now: Moment,
) -> sqlx::Result<()> {
    let alone = format!("{}{}", Purpose::KeysDigest.post_prefix(), night.night);
    let is_posted = write.targets_with(&alone).await?.contains(target);
    for digest in night.digests.iter().filter(|_| !is_posted) {
        let name = format!("{}{}", Purpose::Digests(digest.team).post_prefix(), night.night);
        if write.targets_with(&name).await?.contains(target) {
            let mut report = digest.report.clone();
            report.sections.extend(news.sections.iter().cloned());
            return write.queue(&QueuedPost::new(&name, &render::post(&report), digest.not_before), target).await;
        }
    }
    if is_posted || night.may_be_posted {
        let parts = if news.sections.is_empty() { Vec::new() } else { render::post(news) };
        write.queue(&QueuedPost::new(&alone, &parts, now), target).await?;
    }
    Ok(())
}
