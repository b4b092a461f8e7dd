//! Works through the outbox. Each target with something due has a task that sends its messages one at a time, and the
//! tasks take turns by server, so that no long queue or silent channel holds up another.

use super::delivery;
use crate::{
    app::{App, turns::Turns},
    base::{error::Error, ids::ServerId},
    clients::discord::Rest,
    store::Target,
};
use std::{
    collections::{BTreeMap, btree_map::Entry},
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};
use tokio::{
    sync::Semaphore,
    task::{AbortHandle, JoinSet},
    time::{sleep, timeout},
};

/// The outbox is polled, since other processes write to it too and cannot wake this process.
const INTERVAL: Duration = Duration::from_secs(1);
/// Tasks that end within this time of each other cause one look at the outbox.
const SETTLING_TIME: Duration = Duration::from_millis(50);
const TURNS_AT_ONCE: usize = 16;
const TURNS_OF_A_SERVER: usize = 4;
/// A delivery that takes longer goes on, but gives up its turn.
const LONGEST_TURN: Duration = Duration::from_millis(750);
const LONGEST_WAIT_SECONDS: i64 = 15 * 60;
/// How long a command that is about to end goes on trying.
const FLUSH_TIME_OUT: Duration = Duration::from_secs(30);

pub async fn run(app: Arc<App>, rest: Arc<Rest>) {
    let mut courier = Courier::new(app, rest);
    loop {
        courier.start_what_is_due().await;
        courier.wait_for_news().await;
    }
}

/// Sends what is due, for a command that does not keep running. Returns the targets that still wait.
pub async fn flush(app: &Arc<App>, rest: &Arc<Rest>, server: ServerId) -> Result<Vec<Target>, Error> {
    let (mut courier, started) = (Courier::new(app.clone(), rest.clone()), Instant::now());
    let is_in_reach = |target: &Target| rest.has_token() || matches!(target, Target::Webhook(_));
    let waiting = || app.store.targets_waiting(server, app.clock.now());
    while started.elapsed() < FLUSH_TIME_OUT && waiting().await.is_ok_and(|targets| targets.iter().any(is_in_reach)) {
        courier.start_what_is_due().await;
        courier.wait_for_news().await;
    }
    courier.finish().await;
    Ok(waiting().await?)
}

struct Courier {
    app: Arc<App>,
    rest: Arc<Rest>,
    tasks: JoinSet<()>,
    busy: BTreeMap<(ServerId, Target), AbortHandle>,
    queues: Arc<Queues>,
}

/// Both queues are first come, first served, and a server has only a few places in the shared one.
struct Queues {
    by_server: Turns<ServerId>,
    shared: Semaphore,
}

impl Courier {
    fn new(app: Arc<App>, rest: Arc<Rest>) -> Self {
        let queues =
            Arc::new(Queues { by_server: Turns::new(TURNS_OF_A_SERVER), shared: Semaphore::new(TURNS_AT_ONCE) });
        Self { app, rest, tasks: JoinSet::new(), busy: BTreeMap::new(), queues }
    }

    async fn start_what_is_due(&mut self) {
        while self.tasks.try_join_next().is_some() {}
        self.busy.retain(|_, task| !task.is_finished());
        let store = &self.app.store;
        let due = store.unless_silent(store.targets_due(self.app.clock.now(), !self.rest.has_token())).await;
        let due = due.inspect_err(|error| tracing::error!("the outbox could not be read: {error}"));
        for (server, target) in due.unwrap_or_default() {
            let Entry::Vacant(free) = self.busy.entry((server, target.clone())) else { continue };
            let (app, rest, queues) = (self.app.clone(), self.rest.clone(), self.queues.clone());
            free.insert(self.tasks.spawn(async move { serve(&app, &rest, server, &target, &queues).await }));
        }
    }

    /// A task that ends may have queued an alert, or just missed a message.
    async fn wait_for_news(&mut self) {
        tokio::select! {
            _ = timeout(INTERVAL, self.app.written.notified()) => {}
            Some(_) = self.tasks.join_next() => sleep(SETTLING_TIME).await,
        }
    }

    /// Waits for the deliveries that are under way, and starts no more.
    async fn finish(mut self) {
        self.queues.shared.close();
        while self.tasks.join_next().await.is_some() {}
    }
}

/// Sends a target's due messages, and queues for a turn before each.
async fn serve(app: &App, rest: &Rest, server: ServerId, target: &Target, queues: &Queues) {
    loop {
        let turn @ (_, Ok(_)) = (queues.by_server.take(server).await, queues.shared.acquire().await) else { return };
        let mut sending = pin!(app.store.unless_silent(Box::pin(delivery::send_next(app, rest, server, target))));
        let in_time = timeout(LONGEST_TURN, &mut sending).await;
        drop(turn);
        let outcome = match in_time {
            Ok(outcome) => outcome,
            Err(_) => sending.await,
        };
        match outcome {
            Ok(true) => {}
            Ok(false) => return,
            // If the message was leased, its lease runs out, and then it is tried again.
            Err(error) => {
                tracing::error!("a post for server {server} could not be recorded: {error}");
                return sleep(INTERVAL).await;
            }
        }
    }
}

/// The seconds to wait after so many failed attempts: 1, 2, 4 and so on, with some jitter.
pub fn back_off(attempts: i64) -> i64 {
    let wait = (1 << (attempts - 1).clamp(0, 20)).min(LONGEST_WAIT_SECONDS);
    wait + fastrand::i64(0..=wait / 4)
}
