//! What every request shares: the store, the clock, and the books already computed.

pub mod action;
mod cache;
pub mod outbox;
pub mod parcel;
pub mod restore;
pub mod sandbox;
pub mod sheet_sync;
mod upgrade;

use crate::{
    app::{cache::Cache, outbox::news},
    base::{
        clock::Clock,
        config::{CONFIG, DEFAULT_CACHE_MB},
        error::Error,
        ids::ServerId,
        platform::stop_signal,
    },
    store::{Revision, Store, Write},
};
use raidbook_core::{Book, Entry, Extent, Moment, Plan, Post, PostKind, Refusal, TeamId, pugs::Pool, report::Report};
use std::{collections::BTreeSet, sync::Arc, time::Duration};
use tokio::{
    sync::{Notify, RwLock, RwLockWriteGuard},
    task::spawn_blocking,
};

/// With the tidying up afterwards, this fits in the minute that the compose file and the systemd unit allow.
const TIME_TO_FINISH: Duration = Duration::from_secs(20);

pub struct App {
    pub store: Store,
    pub clock: Clock,
    /// Notified after each edit, so that a digest need not wait for the courier's next round.
    pub written: Notify,
    /// Work that should be finished before the process stops holds a read guard of this lock.
    pub shutdown_lock: Arc<RwLock<()>>,
    /// Counts the open edits, each of which holds a clone.
    edits: Arc<()>,
    books: Cache<Book>,
    snapshots: Cache<Book>,
    pub pools: Cache<Pool>,
}

/// One server's book, locked for changes. Nothing lasts until it is committed.
pub struct Edit<'a> {
    app: &'a App,
    pub write: Write,
    pub book: Arc<Book>,
    /// The server's keys and lockouts, if this edit has changed them.
    pub pool: Option<Arc<Pool>>,
    queued: Vec<Post>,
    _counted: Arc<()>,
}

/// The outcome of applying a plan.
pub struct Applied {
    pub report: Report,
    /// The teams that now have a digest to post.
    pub digests: Vec<TeamId>,
}

impl App {
    pub fn new(store: Store, clock: Clock) -> Self {
        spawn_blocking(raidbook_core::load_catalog);
        // A wrong size matters only to the bot, which has refused it by now.
        let capacity = (CONFIG.cache_mb.unwrap_or(DEFAULT_CACHE_MB) as usize).saturating_mul(1_000_000);
        Self {
            store,
            clock,
            written: Notify::new(),
            books: Cache::new(capacity / 5 * 3, Book::size),
            snapshots: Cache::new(capacity / 5, Book::size),
            pools: Cache::new(capacity / 5, Pool::size),
            shutdown_lock: Arc::default(),
            edits: Arc::default(),
        }
    }

    /// Ends once the process is told to stop and the work in hand is done. A webhook's post that
    /// is dropped before its answer would be sent twice.
    pub async fn shutdown(&self) -> Option<RwLockWriteGuard<'_, ()>> {
        stop_signal().await;
        tracing::info!("stopping, once the work in hand is done");
        tokio::time::timeout(TIME_TO_FINISH, self.shutdown_lock.write()).await.ok()
    }

    /// The server's book, rebuilt if anyone, in any process, has written since it was last read.
    pub async fn book(&self, server: ServerId, revision: Revision) -> Result<Arc<Book>, Error> {
        if let Some(book) = self.books.get(server, revision) {
            return Ok(book);
        }
        let build = async { compute(self.store.journal(server).await?).await };
        self.books.build(server, self.store.revision(server), build).await
    }

    /// The quickest book that has this extent.
    pub async fn book_of(&self, extent: Extent, server: ServerId, revision: Revision) -> Result<Arc<Book>, Error> {
        let snapshot = match extent {
            Extent::Snapshot => self.snapshot(server, revision).await?,
            Extent::Full => None,
        };
        match snapshot {
            Some(book) => Ok(book),
            None => self.book(server, revision).await,
        }
    }

    /// The server's snapshot, or its full book if that is cached. `None` if the stored snapshot is missing or stale.
    async fn snapshot(&self, server: ServerId, revision: Revision) -> Result<Option<Arc<Book>>, Error> {
        let cached = |revision| self.books.get(server, revision).or_else(|| self.snapshots.get(server, revision));
        if let Some(book) = cached(revision) {
            return Ok(Some(book));
        }
        let _lock = self.snapshots.wait_for_build_lock(server).await?;
        let revision = self.store.revision(server).await?;
        if let Some(book) = cached(revision) {
            return Ok(Some(book));
        }
        let _core = self.snapshots.wait_for_core().await?;
        let stored = self.store.snapshot(server).await?;
        let book = spawn_blocking(move || Book::open_snapshot(&stored?)).await?.map(Arc::new);
        Ok(book.inspect(|book| self.snapshots.insert(server, revision, book.clone())))
    }

    pub fn is_editing(&self) -> bool {
        Arc::strong_count(&self.edits) > 1
    }

    pub async fn edit(&self, server: ServerId) -> Result<Edit<'_>, Error> {
        // The book is loaded before the write lock is taken, since on SQLite that lock blocks every server.
        self.book(server, self.store.revision(server).await?).await?;
        let mut write = self.store.write(server).await?;
        let book = match self.books.get(server, write.revisions.0) {
            Some(book) => book,
            None => compute(write.journal().await?).await?,
        };
        let mut edit = Edit { app: self, write, book, pool: None, queued: Vec::new(), _counted: self.edits.clone() };
        edit.compare_editions(self.clock.now()).await?;
        Ok(edit)
    }
}

pub async fn compute(journal: Vec<Entry>) -> Result<Arc<Book>, Error> {
    Ok(Arc::new(spawn_blocking(move || Book::open(&journal)).await??))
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
        Ok(Applied {
            report,
            digests: posts
                .iter()
                .filter(|post| matches!(post.kind, PostKind::Digest | PostKind::DigestAgain))
                .map(|post| post.team)
                .collect(),
        })
    }

    /// Queues posts. A post replaces any that this edit queued earlier for the same night.
    pub async fn queue(&mut self, posts: &[Post]) -> sqlx::Result<()> {
        let digests = posts.iter().filter(|post| !post.kind.is_for_officers());
        let replaced: BTreeSet<_> = digests.map(|post| (post.team, post.night)).collect();
        self.queued.retain(|post| !replaced.contains(&(post.team, post.night)));
        self.queued.extend(posts.iter().cloned());
        outbox::queue(&mut self.write, posts).await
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
        outbox::refresh_lists(&mut self.write, &self.book, now).await?;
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

    /// Queues the posts about keys and lockouts. Returns when a reminder or a night's news next falls due.
    async fn refresh_news(&mut self, now: Moment) -> Result<Option<Moment>, Error> {
        let settings = self.write.settings().await?;
        let pool = match &self.pool {
            _ if !news::is_wanted(&settings) => return Ok(None),
            Some(pool) => pool.clone(),
            None => self.app.pool_in(&mut self.write).await?,
        };
        let reminder = news::remind(&mut self.write, &settings, &pool, now).await?;
        let queued = std::mem::take(&mut self.queued);
        let night = news::post(&mut self.write, &settings, (self.book.clone(), pool), queued, now).await?;
        Ok(reminder.into_iter().chain(night).min())
    }
}
