//! Closes nights at their digest time, and catches up on those missed while the bot was down.

use crate::{
    app::App,
    base::{error::Error, ids::ServerId},
};
use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

const INTERVAL: Duration = Duration::from_secs(1);
/// One server's fault must neither hold up the other servers nor fill the log.
const PAUSE_AFTER_FAULT: Duration = Duration::from_secs(60);

pub async fn run(app: Arc<App>) {
    let mut failed: HashMap<ServerId, Instant> = HashMap::new();
    loop {
        failed.retain(|_, at| at.elapsed() < PAUSE_AFTER_FAULT);
        let due = app.store.servers_due(app.clock.now()).await.unwrap_or_else(|error| {
            tracing::error!("the schedule could not be read: {error}");
            Vec::new()
        });
        for server in due {
            if !failed.contains_key(&server)
                && let Err(error) = tick(&app, server).await
            {
                tracing::error!("server {server}'s schedule failed: {error}");
                failed.insert(server, Instant::now());
            }
        }
        tokio::time::sleep(INTERVAL).await;
    }
}

/// Does all that is due for one server, for a command that does not keep running.
pub async fn catch_up(app: &App, server: ServerId) -> Result<(), Error> {
    while app.store.servers_due(app.clock.now()).await?.contains(&server) {
        tick(app, server).await?;
    }
    Ok(())
}

async fn tick(app: &App, server: ServerId) -> Result<(), Error> {
    let mut edit = app.edit(server).await?;
    let now = app.clock.now();
    let done = edit.apply(move |book| Ok(book.tick(now))).await?.report.title;
    edit.commit(now).await?;
    if !done.is_empty() {
        tracing::info!("server {server}: {done}");
    }
    Ok(())
}
