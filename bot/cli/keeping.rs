//! `raidbook backup`, `restore` and `data`.

use super::{args::Global, print::out};
use crate::{
    app::{action::Action, restore::Staged},
    base::{
        clock::Clock,
        error::{BadFile, Error},
    },
    store::{
        Store,
        backup::{self, NoBackup, Occasion, Shelf},
    },
};
use clap::Subcommand;
use raidbook_core::{
    Consent,
    transfer::{Packed, Request},
};
use serde_json::json;
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

const STAYS_WITHDRAWN: &str = "What members and admins have erased, unshared or revoked since the backup stays so.";

#[derive(Subcommand)]
pub enum BackupCommand {
    /// Copy the whole SQLite database, even while the bot runs
    Backup {
        /// By default a new file in the backups folder
        file: Option<PathBuf>,
    },
    /// Put the whole SQLite database back as a backup has it; with no file, list the backups
    Restore { file: Option<PathBuf> },
}

#[derive(Subcommand)]
pub enum DataCommand {
    /// Save all that the server shares, in the file that --output names
    Export,
    /// Replace the server's loot with an export's, and add its claims, keys and lockouts
    Load { file: PathBuf },
    /// Bring back the loot that a load replaced
    Undo {
        /// The load's number; by default the last
        number: Option<u32>,
    },
    /// Erase everything of the server's
    Erase,
}

impl DataCommand {
    pub fn action(self, consent: Consent) -> Result<Action, Error> {
        Ok(Action::Data(match self {
            Self::Export => Request::Export,
            Self::Undo { number } => Request::UndoLoad { number, consent },
            Self::Erase => Request::Erase { consent },
            Self::Load { file } => {
                let bytes =
                    std::fs::read(&file).map_err(|error| BadFile::NotOpened(error).named(&file.to_string_lossy()));
                Request::Load { file: Packed(bytes?), consent }
            }
        }))
    }
}

impl BackupCommand {
    pub async fn run(self, global: &Global) -> Result<ExitCode, Error> {
        let database = Store::file_of(&global.database)?;
        match self {
            Self::Backup { file } => {
                back_up(&database.ok_or(NoBackup::UsePgDump)?, file.or(global.output.clone()), global).await
            }
            Self::Restore { file } => {
                let shelf = Shelf::beside(&database.ok_or(NoBackup::UsePgRestore)?);
                match file {
                    Some(file) => restore(&file, &shelf, global).await,
                    None => Ok(list(&shelf, global)),
                }
            }
        }
    }
}

async fn back_up(database: &Path, file: Option<PathBuf>, global: &Global) -> Result<ExitCode, Error> {
    // A nightly job with a mistyped path must not go on saving an empty database.
    if !database.exists() {
        return Err(NoBackup::NoDatabase(database.to_owned()).into());
    }
    if let Some(file) = file.as_ref().filter(|file| file.exists()) {
        return Err(NoBackup::Exists(file.clone()).into());
    }
    // Not upgraded, since an earlier Raidbook may still be running on it.
    let store = Store::connect_to_file(database).await?;
    let written = match file {
        Some(file) => backup::write(&store, &file).await.map(|()| file),
        None => backup::make(&store, Occasion::Asked, Clock::starting_at(global.now).now()).await,
    };
    store.close().await;
    let file = written?;
    Ok(say(global, "Backed up", &format!("Backed up to {}.", file.display()), Some(&file), false))
}

fn list(shelf: &Shelf, global: &Global) -> ExitCode {
    let backups = shelf.backups();
    if global.json {
        let rows = backups.iter().map(|backup| json!({ "file": backup.path.to_string_lossy(), "at": backup.at.utc() }));
        out(&rows.collect::<serde_json::Value>().to_string());
    } else if backups.is_empty() {
        out(&format!("There is no backup in {}. `raidbook backup` makes one.", shelf.folder.display()));
    } else {
        out("Backups, newest first. `raidbook restore FILE` checks one, and asks before it changes anything.");
        backups.iter().for_each(|backup| out(&format!("  {}", backup.path.display())));
    }
    ExitCode::SUCCESS
}

async fn restore(file: &Path, shelf: &Shelf, global: &Global) -> Result<ExitCode, Error> {
    let staged = Staged::of(file, shelf).await?;
    let holds = format!("Servers: {}. Changes in their logs: {}.", staged.servers, staged.changes);
    if !global.yes {
        let text = format!(
            "That backup is sound. {holds}\nRestoring takes every server back to it, after backing up what is there now. {STAYS_WITHDRAWN}"
        );
        return Ok(say(global, "Restore this backup?", &text, None, true));
    }
    let store = Store::open(&global.database).await?;
    let restored = staged.restore(&store, Clock::starting_at(global.now)).await;
    store.close().await;
    let replaced = restored?;
    let way_back = replaced.as_ref().map(|file| format!("\nWhat it replaced is in {}.", file.display()));
    Ok(say(
        global,
        "Restored",
        &format!("Restored. {holds}\n{STAYS_WITHDRAWN}{}", way_back.unwrap_or_default()),
        replaced.as_deref(),
        false,
    ))
}

/// `file` is the backup that was written.
fn say(global: &Global, title: &str, text: &str, file: Option<&Path>, is_preview: bool) -> ExitCode {
    let json = json!({ "title": title, "text": text, "preview": is_preview, "file": file.map(Path::to_string_lossy) });
    out(&if global.json { json.to_string() } else { text.to_owned() });
    if is_preview {
        eprintln!("raidbook: that was a preview. Run the same command with --yes to go through with it.");
    }
    if is_preview { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
