//! The fingerprints of what members have withdrawn. They are in a pool's `guild` part and, on SQLite, also
//! in a file beside the database, so that they outlast its loss.

use super::{Store, Write};
use crate::base::{
    error::{Error, Fault},
    ids::ServerId,
    platform::{Readers, create_private_folder, entries_of, replace_file},
};
use raidbook_core::pugs::{Pool, Withdrawal};
use std::{
    fs, io,
    path::{Path, PathBuf},
};

impl Write {
    pub async fn record_withdrawal(&mut self, withdrawal: Withdrawal<'_>) -> Result<(), Error> {
        let before = Pool::from_fingerprints(self.guild_part().await?)?;
        let mut after = before.clone();
        after.note(withdrawal);
        Ok(self.store_pug_parts(after.changes_since(&before)).await?)
    }

    pub(super) async fn guild_part(&mut self) -> sqlx::Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT body FROM pug_parts WHERE server = $1 AND kind = 'guild'");
        query.bind(self.server).fetch_optional(&mut *self.transaction).await
    }
}

impl Store {
    /// Each server's fingerprints as the database has them, and then as their files have them.
    pub async fn withdrawals(&self) -> Result<Vec<(ServerId, String)>, Error> {
        let query = sqlx::query_as("SELECT server, body FROM pug_parts WHERE kind = 'guild' ORDER BY server");
        let mut all: Vec<(ServerId, String)> = query.fetch_all(&self.readers).await?;
        for path in self.withdrawals_folder().map(|folder| entries_of(&folder)).unwrap_or_default() {
            let Some(server) = path.file_stem().and_then(|name| name.to_str()?.parse().ok()) else { continue };
            all.push((server, fs::read_to_string(&path).map_err(Fault::doing("reading what members have erased"))?));
        }
        Ok(all.into_iter().filter_map(|(server, text)| Some((server, fingerprints_in(text)?))).collect())
    }

    /// Gives a new, empty database the withdrawals of its predecessor. Otherwise a load would bring back what members
    /// withdrew, and a restore would treat all newer data as withdrawn.
    pub(super) async fn inherit_withdrawals(&self) -> Result<(), Error> {
        if !self.withdrawals_folder().is_some_and(|folder| folder.is_dir()) || !self.servers().await?.is_empty() {
            return Ok(());
        }
        for (server, fingerprints) in self.withdrawals().await? {
            let sql = "INSERT INTO pug_parts (server, member, kind, body) VALUES ($1, 0, 'guild', $2)
                       ON CONFLICT DO NOTHING";
            sqlx::query(sql).bind(server).bind(fingerprints).execute(&self.writers).await?;
        }
        Ok(())
    }

    pub(super) fn withdrawals_folder(&self) -> Option<PathBuf> {
        Some(self.file.as_ref()?.with_extension("withdrawals"))
    }
}

/// The fingerprints in a `guild` part. A damaged part has none, so that it blocks no erasure or restore.
pub(super) fn fingerprints_in(guild: String) -> Option<String> {
    Pool::from_fingerprints(Some(guild)).ok()?.fingerprints()
}

/// Merges a server's fingerprints into its file, since an older copy of the database knows less than the file.
pub(super) fn save(folder: &Path, server: ServerId, guild: String) -> io::Result<()> {
    let path = folder.join(format!("{server}.json"));
    let known = Pool::from_fingerprints(fs::read_to_string(&path).ok()).unwrap_or_default();
    let Some(text) =
        Pool::from_fingerprints(Some(guild)).ok().and_then(|pool| pool.without_withdrawn(&known).fingerprints())
    else {
        return Ok(());
    };
    create_private_folder(folder)?;
    replace_file(&path, text.as_bytes(), Readers::Owner)
}
