//! `raidbook watch`: finds or asks for its settings, then runs a watcher alone or through the relay.

mod setup;
mod standalone;

use super::{args::Global, print::out};
use crate::{
    base::{
        error::Error,
        log,
        platform::{Machine, stop_signal},
    },
    clients::{discord::Rest, relay::Code},
    jobs::watch::{
        Sink, Spool, WatchTiming, Watcher, checked_folder,
        settings::{ConfigFolder, WatchSettings},
    },
};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

const DEFAULT_FILE: &str = "raidbook.db";
/// How often each parcel is tried with `--once`.
const TRIES: i64 = 4;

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

/// The database that was asked for by name, with its path made absolute.
fn named_database(global: &Global) -> Option<String> {
    match global.database.strip_prefix("sqlite://") {
        Some(DEFAULT_FILE) => None,
        Some(path) => std::path::absolute(path).ok().map(|path| format!("sqlite://{}", path.display())),
        None => Some(global.database.clone()),
    }
}

/// The database that a command uses. If none is named and none is in the current folder, it is the watcher's.
pub fn database_url(global: &Global) -> String {
    let is_chosen = named_database(global).is_some() || Path::new(DEFAULT_FILE).exists();
    let watcher = if is_chosen { None } else { ConfigFolder::of(&Machine::current()).ok() };
    let settings = watcher.and_then(|config| config.settings().ok()?).filter(|settings| settings.relay_code.is_none());
    settings.map_or_else(|| global.database.clone(), |settings| settings.database)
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
        None if asks => setup::folders(&machine, &settings.folders)?,
        None => settings.folders,
    };
    if asks && (options.relay || settings.relay_code.is_some()) {
        settings.relay_code = setup::relay_code(&rest, settings.relay_code).await?;
    }

    let code = settings.relay_code.as_deref().map(Code::parse).transpose()?;
    let database = if code.is_some() { config.database("relay.db") } else { settings.database.clone() };
    let app = Arc::new(global.open_app(&database).await?);
    let server = global.server(&app.store).await?;
    if asks {
        if code.is_none() {
            setup::delivery(&app, &rest, server, settings.team.clone()).await?;
        }
        config.save_settings(&settings)?;
        out(&format!(
            "Saved. `raidbook watch --reconfigure` asks again. The log is {}",
            config.file("watch.log").display()
        ));
    }

    log::start(Some(config.file("watch.log")));
    let spool = code.map(|code| Spool::open(config.file("parcels"), code)).transpose()?.map(Arc::new);
    let sink = spool.clone().map_or(Sink::Local(Some(server)), Sink::Relay);
    let watcher =
        Watcher::new(app.clone(), settings.folders, sink, settings.team, options.timing).dry_run(options.dry_run);
    let outcome = match spool {
        Some(spool) => run_relayed(watcher, &rest, &spool, &options).await,
        None => standalone::run(watcher, &app, &rest, server, &options).await,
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
async fn run_relayed(watcher: Watcher, rest: &Rest, spool: &Spool, options: &Watch) -> Result<bool, Error> {
    if !spool.code.sends_loot {
        tracing::info!("this code is not an officer's, so loot files stay here");
    }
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
