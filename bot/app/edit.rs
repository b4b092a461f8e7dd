//! A change to one server's book: a transaction that stores facts and queues the posts that they cause.

use super::{App, compute};
use crate::{
    base::{error::Error, ids::ServerId},
    store::Write,
};
use raidbook_core::{Book, Moment, Plan, Post, PostKind, Refusal, TeamId, pugs::Pool, report::Report};
use std::{collections::BTreeSet, sync::Arc};
use tokio::task::spawn_blocking;

/// One server's book, locked for changes. Nothing lasts until it is committed.
pub struct Edit<'a> {
    pub(super) app: &'a App,
    pub write: Write,
    pub book: Arc<Book>,
    /// The server's keys and lockouts, if this edit has changed them.
    pub pool: Option<Arc<Pool>>,
    pub(super) queued: Vec<Post>,
    _counted: Arc<()>,
}

/// The outcome of applying a plan.
pub struct Applied {
    pub report: Report,
    /// The first team that now has a digest to post.
    pub digest_team: Option<TeamId>,
}

impl App {
    pub fn is_editing(&self) -> bool {
        Arc::strong_count(&self.edits) > 1
    }

    pub async fn edit(&self, server: ServerId) -> Result<Edit<'_>, Error> {
        // The book is loaded before the write lock is taken, since on SQLite that lock blocks every server.
        self.book(server, self.store.revision(server).await?).await?;
        let mut write = self.store.write(server).await?;
        let book = match self.books.get(server, write.revisions.0) {
            Some(book) => book,
            None => compute(write.read().journal().await?).await?,
        };
        let mut edit = Edit { app: self, write, book, pool: None, queued: Vec::new(), _counted: self.edits.clone() };
        edit.compare_editions(self.clock.now()).await?;
        Ok(edit)
    }
}

impl Edit<'_> {
    /// Stores a plan's facts, and queues its posts in the same transaction.
    pub async fn apply(
        &mut self,
        plan: impl FnOnce(&Book) -> Result<Plan, Refusal> + Send + 'static,
    ) -> Result<Applied, Error> {
        let book = self.book.clone();
        let Plan { report, change, posts } = spawn_blocking(move || plan(&book)).await??;
        if let Some((book, entry)) = change {
            self.write.append(entry).await?;
            self.book = Arc::new(book);
        }
        self.queue(&posts).await?;
        let digest = posts.iter().find(|post| matches!(post.kind, PostKind::Digest | PostKind::DigestAgain));
        Ok(Applied { report, digest_team: digest.map(|post| post.team) })
    }

    /// Queues posts. A post replaces any that this edit queued earlier for the same night.
    pub async fn queue(&mut self, posts: &[Post]) -> sqlx::Result<()> {
        let digests = posts.iter().filter(|post| !post.kind.is_for_officers());
        let replaced: BTreeSet<_> = digests.map(|post| (post.team, post.night)).collect();
        self.queued.retain(|post| !replaced.contains(&(post.team, post.night)));
        self.queued.extend(posts.iter().cloned());
        self.write.queue_posts(posts).await
    }

    /// `now` is the instant that the plans were made for, so that nothing falls due unseen.
    pub async fn commit(mut self, now: Moment) -> Result<Arc<Book>, Error> {
        // Committing moves the schedule on, so a reminder that is due by now must be queued first.
        self.apply(move |book| Ok(book.reminders(now))).await?;
        if !self.write.has_snapshot().await? {
            let book = self.book.clone();
            let (body, baseline) = spawn_blocking(move || (book.snapshot(), book.baseline())).await?;
            self.write.set_snapshot(body, baseline?).await?;
        }
        for (purpose, target) in self.write.read().settings().await?.destinations {
            self.queue_list(purpose, &target, now, false).await?;
        }
        let news_due = self.refresh_news(now).await?;
        self.write.set_due(self.book.next_due(now).into_iter().chain(news_due).min()).await?;
        let (server, revision) = (self.write.server, self.write.revisions.1);
        // A reader that sees the new revision waits for this book, and does not build its own.
        let _locks = [&self.app.books, &self.app.snapshots].map(|books| books.build_lock(server).try_lock());
        self.write.commit().await?;
        self.app.books.insert(server, revision, self.book.clone());
        if let Some(pool) = self.pool {
            self.app.pools.insert(server, revision, pool);
        }
        self.app.written.notify_one();
        Ok(self.book)
    }
}
