//! A watcher with no bot, which keeps the ledger itself and posts through webhooks.

use super::Watch;
use crate::{
    app::{App, sheet_sync::WriteWhen},
    base::{error::Error, ids::ServerId},
    clients::{discord::Rest, spreadsheet::Google},
    jobs::{self, courier, daily_backup, schedule, sheet_sync, watch::Watcher},
    store::{Purpose, Target},
};
use std::{sync::Arc, time::Duration};

const WARNING_INTERVAL: Duration = Duration::from_secs(2);

/// Watches, closes nights and posts. Returns whether everything was done.
pub async fn run(
    watcher: Watcher,
    app: &Arc<App>,
    rest: &Arc<Rest>,
    server: ServerId,
    options: &Watch,
) -> Result<bool, Error> {
    let destinations = app.store.read(server).settings().await?.destinations;
    if !destinations.iter().any(|(purpose, _)| matches!(purpose, Purpose::Digests(_))) {
        tracing::warn!("nothing gets digests; `raidbook watch --reconfigure` asks for a webhook");
    }
    if options.dry_run && options.once {
        return Ok(watcher.once().await);
    }
    let work = async {
        if options.once {
            daily_backup::run_once(app).await?;
            let are_read = watcher.once().await;
            let is_delivered = deliver(app, rest, server, &destinations).await?;
            return Ok(update_sheets(app, server).await? && are_read && is_delivered);
        }
        let posting = async {
            if options.dry_run {
                return std::future::pending().await;
            }
            tokio::join!(
                jobs::close_and_post(app.clone(), rest.clone()),
                sheet_sync::run(app.clone()),
                log_delivery_warnings(app, server, &destinations),
            );
        };
        watcher.run(posting).await;
        Ok(true)
    };
    tokio::select! {
        outcome = work => outcome,
        Err(error) = daily_backup::run(app.clone()), if !options.once && !options.dry_run => Err(error),
        _ = app.shutdown() => Ok(!options.once),
    }
}

type Destinations = [(Purpose, Target)];

/// Closes and posts what is due. Returns whether all of it arrived.
async fn deliver(app: &Arc<App>, rest: &Arc<Rest>, server: ServerId, had: &Destinations) -> Result<bool, Error> {
    schedule::catch_up(app, server).await?;
    let waiting = courier::flush(app, rest, server).await?;
    waiting.iter().for_each(|target| tracing::warn!("a post for {target} waits for the next run"));
    let warnings = delivery_warnings(app, server, had).await?;
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    Ok(waiting.is_empty() && warnings.is_empty())
}

/// Says what is not being delivered, and what to do about it. With no bot, only the log can say so.
async fn delivery_warnings(app: &App, server: ServerId, had: &Destinations) -> Result<Vec<String>, Error> {
    let remaining = app.store.read(server).settings().await?.destinations;
    let gone = had.iter().filter(|own| !remaining.contains(own)).map(|(purpose, target)| {
        format!("{}: {target} is switched off; `raidbook watch --reconfigure` asks for another", purpose.label())
    });
    let refused = app.store.read(server).delivery_problems().await?.into_iter().map(|(target, problem)| {
        format!(
            "a post for {target} is stuck: {problem}. Once that is mended, `raidbook watch --reconfigure` sends it; Enter keeps each answer"
        )
    });
    Ok(gone.chain(refused).collect())
}

/// Logs each delivery warning once for as long as it lasts.
async fn log_delivery_warnings(app: &App, server: ServerId, had: &Destinations) {
    let mut told = Vec::new();
    loop {
        // The courier reports a database that cannot be read.
        if let Ok(warnings) = delivery_warnings(app, server, had).await {
            warnings.iter().filter(|warning| !told.contains(*warning)).for_each(|warning| tracing::warn!("{warning}"));
            told = warnings;
        }
        tokio::time::sleep(WARNING_INTERVAL).await;
    }
}

/// Updates the due sheets, after the digests so that Google cannot delay those. Returns whether all are current.
async fn update_sheets(app: &App, server: ServerId) -> Result<bool, Error> {
    let mut are_current = true;
    for (_, team) in app.store.sheets_due(app.clock.now()).await?.into_iter().filter(|(own, _)| *own == server) {
        match Google::connection() {
            Ok(google) => _ = app.update_sheet(google, server, team, WriteWhen::Changed).await?,
            Err(why) => {
                tracing::warn!("the Google Sheet is not updated: {why}");
                return Ok(false);
            }
        }
        are_current &= app.store.linked_sheet(server, team).await?.is_none_or(|linked| linked.problem.is_none());
    }
    Ok(are_current)
}
