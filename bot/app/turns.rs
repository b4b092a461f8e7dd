//! Queues that each hold up only one server, or one member.

use crate::base::{error::Refused, sync::locked};
use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, Weak},
    time::Duration,
};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

/// A queue for each key, which exists only while somebody is in it.
pub struct Turns<K> {
    /// How many turns one key may have at once.
    at_once: usize,
    queues: Mutex<HashMap<K, Weak<Semaphore>>>,
}

/// The turn ends when this is dropped.
pub struct Turn {
    _permit: Option<OwnedSemaphorePermit>,
}

impl<K: Hash + Eq> Turns<K> {
    pub fn new(at_once: usize) -> Self {
        Self { at_once, queues: Mutex::default() }
    }

    fn queue(&self, key: K) -> Arc<Semaphore> {
        let mut queues = locked(&self.queues);
        queues.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            let queue = Arc::new(Semaphore::new(self.at_once));
            queues.retain(|_, queue| queue.strong_count() > 0);
            queues.insert(key, Arc::downgrade(&queue));
            queue
        })
    }

    /// Waits for a turn, first come first served.
    pub async fn take(&self, key: K) -> Turn {
        Turn { _permit: self.queue(key).acquire_owned().await.ok() }
    }

    pub async fn take_within(&self, longest: Duration, key: K) -> Result<Turn, Refused> {
        timeout(longest, self.take(key)).await.map_err(|_| Refused::Overloaded)
    }

    pub fn try_take(&self, key: K) -> Option<Turn> {
        Some(Turn { _permit: Some(self.queue(key).try_acquire_owned().ok()?) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_full_queue_holds_up_no_other_and_is_forgotten_once_it_is_empty() {
        let turns = Turns::new(2);
        let held = [turns.take(1).await, turns.take(1).await];
        assert!(turns.try_take(1).is_none());
        assert!(turns.try_take(2).is_some());
        drop(held);
        (3..100).for_each(|key| assert!(turns.try_take(key).is_some()));
        assert_eq!(turns.queues.lock().unwrap().len(), 1);
    }
}
