//! What has been computed from a server's stored data, kept until that data changes.

use super::turns::{Turn, Turns};
use crate::{
    base::{
        error::{Error, Refused},
        ids::ServerId,
        sync::locked,
    },
    store::Revision,
};
use std::{
    collections::HashMap,
    num::NonZero,
    sync::{Arc, Mutex, MutexGuard},
    time::{Duration, Instant},
};
use tokio::{sync::Semaphore, time::timeout};

/// After this long in a queue, the asker is told to try again.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub struct Cache<T> {
    /// The size in bytes beyond which the least recently used values are dropped, to be rebuilt when needed.
    capacity: usize,
    size_of: fn(&T) -> usize,
    entries: Mutex<HashMap<ServerId, Cached<T>>>,
    /// A server's turn is held while its value is built or replaced, so that many askers build it once.
    builds: Turns<ServerId>,
    /// More builds at once than cores would only make each slower, and take more memory.
    builders: Semaphore,
}

struct Cached<T> {
    revision: Revision,
    value: Arc<T>,
    size: usize,
    used: Instant,
}

impl<T: Send + Sync + 'static> Cache<T> {
    pub fn new(capacity: usize, size_of: fn(&T) -> usize) -> Self {
        let builders = Semaphore::new(std::thread::available_parallelism().map_or(1, NonZero::get));
        Self { capacity, size_of, entries: Mutex::default(), builds: Turns::new(1), builders }
    }

    fn all(&self) -> MutexGuard<'_, HashMap<ServerId, Cached<T>>> {
        locked(&self.entries)
    }

    pub fn get(&self, server: ServerId, revision: Revision) -> Option<Arc<T>> {
        let mut all = self.all();
        let cached = all.get_mut(&server).filter(|cached| cached.revision == revision)?;
        cached.used = Instant::now();
        Some(cached.value.clone())
    }

    /// Builds a value that [`Self::get`] did not find. `revision` is read again, since a write may have just ended.
    pub async fn build(
        &self,
        server: ServerId,
        revision: impl Future<Output = sqlx::Result<Revision>>,
        build: impl Future<Output = Result<Arc<T>, Error>>,
    ) -> Result<Arc<T>, Error> {
        let _turn = self.build_turn(server).await?;
        let revision = revision.await?;
        if let Some(value) = self.get(server, revision) {
            return Ok(value);
        }
        let _core = self.wait_for_core().await?;
        let value = build.await?;
        self.insert(server, revision, value.clone());
        Ok(value)
    }

    pub async fn build_turn(&self, server: ServerId) -> Result<Turn, Refused> {
        self.builds.take_within(LONGEST_WAIT, server).await
    }

    pub fn try_build_turn(&self, server: ServerId) -> Option<Turn> {
        self.builds.try_take(server)
    }

    pub async fn wait_for_core(&self) -> Result<impl Sized + '_, Refused> {
        timeout(LONGEST_WAIT, self.builders.acquire()).await.map_err(|_| Refused::Overloaded)
    }

    pub fn insert(&self, server: ServerId, revision: Revision, value: Arc<T>) {
        // A server has the default revision before its first write and again after an erasure, so it is ambiguous.
        if revision == Revision::default() {
            return;
        }
        let cached = Cached { revision, size: (self.size_of)(&value), value, used: Instant::now() };
        let mut all = self.all();
        let mut dropped = Vec::from_iter(all.insert(server, cached));
        let mut size: usize = all.values().map(|cached| cached.size).sum();
        while all.len() > 1
            && size > self.capacity
            && let Some(oldest) = all.iter().min_by_key(|(_, cached)| cached.used).map(|(server, _)| *server)
        {
            dropped.extend(all.remove(&oldest).inspect(|oldest| size -= oldest.size));
        }
        // Freeing a large ledger takes long enough to hold up other answers.
        tokio::task::spawn_blocking(move || drop(dropped));
    }
}
