//! `raidbook watch`, and the watcher inside `raidbook run`.

use super::{args::Global, watch_setup};
use crate::{
    app::{App, sheet_sync::WriteWhen},
    base::{
        clock::Clock,
        error::Error,
        ids::ServerId,
        platform::{Machine, stop_signal},
    },
    clients::{discord::Rest, relay::Code, spreadsheet::Google},
    jobs::{
        self, courier, daily_backup, schedule, sheet_sync,
        watch::{
            self, LocalSink, Sink, Spool, WatchTiming, Watcher,
            settings::{ConfigFolder, WatchSettings},
        },
    },
    store::{Purpose, Store, Target},
};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
    time::Duration,
};

const DEFAULT_FILE: &str = "raidbook.db";
/// How often each parcel is tried with `--once`.
const TRIES: i64 = 4;
const WARNING_INTERVAL: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Watch {
    /// The game's folder, or one that its saves are synced to; by default, what the first run chose
    #[arg(value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Send the saves to your guild's bot; asks for the code that /relay code gives
    #[arg(long)]
    pub relay: bool,
    /// Ask the first run's questions again
    #[arg(long)]
    pub reconfigure: bool,
    /// Log what would be sent, and send and store nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Deal with the saves as they are now, then stop
    #[arg(long)]
    pub once: bool,
    #[command(flatten)]
    pub timing: WatchTiming,
}

pub fn checked_folder(folder: &Path) -> Result<PathBuf, Error> {
    watch::check(folder)?;
    Ok(std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned()))
}

/// The database that was asked for by name, with its path made absolute.
fn named_database(global: &Global) -> Option<String> {
    match global.database.strip_prefix("sqlite://") {
        Some(DEFAULT_FILE) => None,
        Some(path) => std::path::absolute(path).ok().map(|path| format!("sqlite://{}", path.display())),
        None => Some(global.database.clone()),
    }
}

/// The watcher's database, which a command uses if none is named and none is in the current folder.
pub fn watchers_database(global: &Global) -> Option<String> {
    if named_database(global).is_some() || Path::new(DEFAULT_FILE).exists() {
        return None;
    }
    let settings = ConfigFolder::of(&Machine::current()).ok()?.settings().ok()??;
    settings.relay_code.is_none().then_some(settings.database)
}

pub async fn run(options: Watch, global: &Global) -> Result<ExitCode, Error> {
    let machine = Machine::current();
    let (config, rest) = (ConfigFolder::of(&machine)?, Arc::new(Rest::from_environment()?));
    let given = options.folder.as_deref().map(checked_folder).transpose()?;
    let _lock = config.lock()?;
    let known = if options.reconfigure { config.settings().unwrap_or_default() } else { config.settings()? };
    let asks = options.reconfigure || known.as_ref().is_none_or(|known| options.relay && known.relay_code.is_none());
    let mut settings = known.unwrap_or_else(|| {
        let existing = std::path::absolute(DEFAULT_FILE).ok().filter(|path| path.exists());
        WatchSettings::new(
            existing.map_or_else(|| config.database(DEFAULT_FILE), |path| format!("sqlite://{}", path.display())),
        )
    });
    settings.database = named_database(global).unwrap_or(settings.database);
    settings.team = global.team.clone().or(settings.team);
    settings.folders = match given {
        Some(folder) => vec![folder],
        None if asks => watch_setup::folders(&machine, &settings.folders)?,
        None => settings.folders,
    };
    if asks && (options.relay || settings.relay_code.is_some()) {
        settings.relay_code = watch_setup::relay_code(&rest, settings.relay_code).await?;
    }

    let code = settings.relay_code.as_deref().map(Code::parse).transpose()?;
    let database = if code.is_some() { config.database("relay.db") } else { settings.database.clone() };
    let app = Arc::new(App::new(Store::open(&database).await?, Clock::starting_at(global.now)));
    let server = global.server(&app.store).await?;
    if asks {
        if code.is_none() {
            watch_setup::delivery(&app, &rest, server, settings.team.clone()).await?;
        }
        config.save_settings(&settings)?;
        super::print::out(&format!(
            "Saved. `raidbook watch --reconfigure` asks again. The log is {}",
            config.file("watch.log").display()
        ));
    }

    crate::base::log::start(Some(config.file("watch.log")));
    let outcome = match code {
        Some(code) => {
            let spool = Spool::open(config.file("parcels"), code, settings.team, options.timing.post_immediately)?;
            run_relayed(&app, &rest, Arc::new(spool), settings.folders, &options).await
        }
        None => run_standalone(&app, &rest, server, settings, &options).await,
    };
    app.store.close().await;
    // The error is logged, since the window may be unwatched, and “Nothing was changed” would be untrue.
    let is_done = outcome.unwrap_or_else(|error| {
        tracing::error!("{error}");
        false
    });
    Ok(if is_done { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Watches, and relays the saves to a bot. Returns whether everything was done.
async fn run_relayed(
    app: &Arc<App>,
    rest: &Rest,
    spool: Arc<Spool>,
    folders: Vec<PathBuf>,
    options: &Watch,
) -> Result<bool, Error> {
    if !spool.code.sends_loot {
        tracing::info!("this code is not an officer's, so loot files stay here");
    }
    let watcher =
        Watcher::new(app.clone(), folders, Sink::Relay(spool.clone()), options.timing.debounce, options.dry_run);
    if options.once {
        let are_read = watcher.once().await;
        return Ok((options.dry_run || spool.send_all(rest, TRIES).await?) && are_read);
    }
    tokio::select! {
        () = watcher.run(std::future::pending()) => {}
        ended = spool.run(rest), if !options.dry_run => ended?,
        () = stop_signal() => {}
    }
    Ok(true)
}

async fn run_standalone(
    app: &Arc<App>,
    rest: &Arc<Rest>,
    server: ServerId,
    settings: WatchSettings,
    options: &Watch,
) -> Result<bool, Error> {
    let destinations = app.store.settings(server).await?.destinations;
    if !destinations.iter().any(|(purpose, _)| matches!(purpose, Purpose::Digests(_))) {
        tracing::warn!("nothing gets digests; `raidbook watch --reconfigure` asks for a webhook");
    }
    let WatchTiming { debounce, post_immediately } = options.timing;
    let sink = Sink::Local(LocalSink { server: Some(server), team: settings.team, post_immediately });
    let watcher = Watcher::new(app.clone(), settings.folders, sink, debounce, options.dry_run);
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
    let remaining = app.store.settings(server).await?.destinations;
    let gone = had.iter().filter(|own| !remaining.contains(own)).map(|(purpose, target)| {
        format!("{}: {target} is switched off; `raidbook watch --reconfigure` asks for another", purpose.label())
    });
    let refused = app.store.delivery_problems(server).await?.into_iter().map(|(target, problem)| {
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
