//! Restoring: a backup is unpacked, checked and upgraded on the side, and only then copied in.

mod withdrawn;

use super::App;
use crate::{
    base::{
        clock::Clock,
        error::{DatabaseProblem, Error, Fault},
    },
    store::{
        SQLITE_HEADER, Store,
        backup::{BackupError, BackupFolder, Occasion, make, scratch_file},
    },
};
use flate2::read::GzDecoder;
use raidbook_core::{
    Book,
    pugs::{Pool, Unreadable},
};
use sqlx::migrate::MigrateError;
use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
};
use tempfile::TempDir;
use tokio::task::spawn_blocking;

const GZIP: &[u8] = &[0x1f, 0x8b];

/// A backup that has passed every check.
pub struct Staged {
    pub servers: usize,
    /// The number of changes in all the servers' logs.
    pub changes: usize,
    file: PathBuf,
    _folder: TempDir,
}

impl Staged {
    pub async fn of(backup: &Path, backup_folder: &BackupFolder) -> Result<Self, Error> {
        let failed = |error| BackupError::NotWritten(backup_folder.path.clone(), error);
        let folder = backup_folder.scratch_folder().map_err(failed)?;
        let (from, into) = (backup.to_owned(), folder.path().to_owned());
        let file = spawn_blocking(move || unpack(&from, &into)).await??;
        let checked = async {
            let store = Store::connect_to_file(&file).await?;
            let counts = check(&store).await;
            store.close().await;
            counts
        };
        let (servers, changes) = checked.await.map_err(blame_the_backup)?;
        Ok(Self { servers, changes, file, _folder: folder })
    }

    /// Restores the backup. Returns the path of a backup of what it replaced, if there was anything.
    pub async fn restore(self, store: &Store, clock: Clock) -> Result<Option<PathBuf>, Error> {
        let (withdrawals, now) = (store.withdrawals().await?, clock.now());
        let staged = App::new(Store::connect_to_file(&self.file).await?, clock);
        let honoured = withdrawn::honour_all(&staged, &withdrawals).await;
        staged.store.close().await;
        honoured?;
        let back_up_current = async {
            if store.withdrawals().await? != withdrawals {
                return Err(BackupError::WithdrawnMeanwhile.into());
            }
            if store.servers().await?.is_empty() {
                return Ok(None);
            }
            make(store, Occasion::BeforeRestore, now).await.map(Some)
        };
        store.replace_with(&self.file, now, back_up_current).await
    }
}

/// Unpacks a backup into `folder`. A plain copy of a database is accepted too, with any log beside it.
fn unpack(backup: &Path, folder: &Path) -> Result<PathBuf, BackupError> {
    let unopened = |error| BackupError::NotOpened(backup.to_owned(), error);
    let unwritten = |error| BackupError::NotWritten(folder.parent().unwrap_or(folder).to_owned(), error);
    let mut source = BufReader::new(File::open(backup).map_err(unopened)?);
    let is_packed = source.fill_buf().map_err(unopened)?.starts_with(GZIP);
    let source: Box<dyn Read> = if is_packed { Box::new(GzDecoder::new(source)) } else { Box::new(source) };

    let mut source = BufReader::with_capacity(1 << 16, source);
    let mut start = Vec::new();
    source.by_ref().take(SQLITE_HEADER.len() as u64).read_to_end(&mut start).map_err(|_| BackupError::Damaged)?;
    if start != SQLITE_HEADER {
        // Damage can garble the first bytes, and only the checksum at the end tells.
        let is_whole = io::copy(&mut source, &mut io::sink()).is_ok() && !start.is_empty();
        return Err(if is_whole { BackupError::Foreign } else { BackupError::Damaged });
    }
    let (mut copy, path) = scratch_file(folder).and_then(|file| Ok(file.keep()?)).map_err(unwritten)?;
    copy.write_all(&start).map_err(unwritten)?;
    loop {
        let bytes = source.fill_buf().map_err(|_| BackupError::Damaged)?;
        let length = bytes.len();
        if length == 0 {
            break;
        }
        copy.write_all(bytes).map_err(unwritten)?;
        source.consume(length);
    }
    if !is_packed && log_of(backup).exists() {
        std::fs::copy(log_of(backup), log_of(&path)).map_err(unwritten)?;
    }
    Ok(path)
}

fn log_of(database: &Path) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}

async fn check(store: &Store) -> Result<(usize, usize), Error> {
    if !store.passes_integrity_check().await? {
        return Err(BackupError::Damaged.into());
    }
    if !store.has_raidbook_tables().await? {
        return Err(BackupError::Foreign.into());
    }
    store.migrate().await?;
    let (servers, mut changes) = (store.servers().await?, 0);
    for server in &servers {
        let (journal, parts) = (store.read(*server).journal().await?, store.read(*server).pug_parts().await?);
        changes += journal.len();
        spawn_blocking(move || Ok::<_, Error>((Book::open(&journal).map(drop)?, Pool::open(&parts).map(drop)?)))
            .await??;
    }
    Ok((servers.len(), changes))
}

fn blame_the_backup(error: Error) -> Error {
    let is_the_hosts = |cause| DatabaseProblem::of(cause).is_some_and(|problem| problem != DatabaseProblem::Damaged);
    match &error {
        Error::Fault(Fault::Migration(MigrateError::VersionMissing(_)) | Fault::Pugs(Unreadable::Newer)) => {
            BackupError::Newer.into()
        }
        Error::Fault(Fault::Store(cause)) if is_the_hosts(cause) => error,
        Error::Fault(Fault::Store(_) | Fault::Migration(_) | Fault::Journal(_) | Fault::Pugs(_)) => {
            BackupError::Damaged.into()
        }
        _ => error,
    }
}
