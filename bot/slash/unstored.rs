//! Storing replies without making their answers wait for the database's write lock.

use super::Bot;
use crate::{
    base::{config::CONFIG, error::DatabaseProblem, ids::ServerId, sync::locked},
    store::{NewReply, StoredReply},
};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};
use tokio::sync::oneshot;

/// With more unstored replies or bytes than this the database is not keeping up, and answers wait for it.
const MOST_REPLIES: usize = 1000;
const MOST_BYTES: usize = 16 << 20;
const BETWEEN_TRIES: Duration = Duration::from_millis(5);

/// Replies whose rows are still to be written, and which may have gone out already.
#[derive(Default)]
pub struct Unstored {
    replies: Mutex<HashMap<(ServerId, String), Arc<NewReply>>>,
    /// Held by the one reply that is trying for a locked database.
    turn: tokio::sync::Mutex<()>,
}

impl Bot {
    /// Stores a reply, and returns whether its buttons will work. The work is done by now, so a failure costs only those.
    ///
    /// If the reply is held up by the write lock or by other replies, this returns after `patience` and stores it later.
    pub(super) async fn store_reply(&self, reply: NewReply, patience: Duration) -> bool {
        let (key, reply) = ((reply.server, reply.id.clone()), Arc::new(reply));
        let guard = self.app.shutdown_lock.clone().try_read_owned().ok();
        let (is_behind_others, may_go_ahead) = {
            let mut unstored = locked(&self.unstored.replies);
            if unstored.contains_key(&key) {
                return true;
            }
            let bytes: usize = unstored.values().chain([&reply]).map(|new| new.reply.body.len()).sum();
            let (ahead, may_go_ahead) = (unstored.len(), guard.is_some() && bytes <= MOST_BYTES);
            let may_go_ahead = may_go_ahead && ahead < MOST_REPLIES;
            unstored.extend(may_go_ahead.then(|| (key.clone(), reply.clone())));
            (ahead > 0, may_go_ahead)
        };
        let (bot, (on_locked, found_locked)) = (self.clone(), oneshot::channel());
        let storing = tokio::spawn(async move {
            let stored = bot.store_when_unlocked(&reply, on_locked).await;
            locked(&bot.unstored.replies).remove(&key);
            drop(guard);
            stored.inspect_err(|error| tracing::error!("a reply's buttons could not be stored: {error}")).is_ok()
        });
        let is_stored = async { storing.await.unwrap_or(false) };
        if may_go_ahead && (is_behind_others || found_locked.await.is_ok()) {
            patience.is_zero() || tokio::time::timeout(patience, is_stored).await.unwrap_or(true)
        } else {
            is_stored.await
        }
    }

    async fn store_when_unlocked(&self, reply: &NewReply, on_locked: oneshot::Sender<()>) -> sqlx::Result<()> {
        let is_locked = |error: &sqlx::Error| DatabaseProblem::of(error) == Some(DatabaseProblem::Locked);
        let (started, wait) = (Instant::now(), CONFIG.database_wait.unwrap_or_default());
        match self.app.store.store_reply(reply).await {
            Err(error) if is_locked(&error) => _ = on_locked.send(()),
            outcome => return outcome,
        }
        let _turn = self.unstored.turn.lock().await;
        loop {
            match self.app.store.store_reply(reply).await {
                Err(error) if is_locked(&error) && started.elapsed() < wait => tokio::time::sleep(BETWEEN_TRIES).await,
                outcome => return outcome,
            }
        }
    }

    pub(super) async fn stored_reply(&self, server: ServerId, id: &str) -> sqlx::Result<Option<StoredReply>> {
        let unstored = locked(&self.unstored.replies).get(&(server, id.to_owned())).cloned();
        match unstored {
            Some(new) => Ok(Some(new.reply.clone())),
            None => self.app.store.reply(server, id).await,
        }
    }
}
