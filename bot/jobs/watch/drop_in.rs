//! Keeps the ledger in Raidbook_Persistence's folder, where the next `/reload` finds it.

use super::Watcher;
use crate::{
    app::action::{Caller, Rank},
    base::{
        error::Error,
        platform::{Readers, name_of, replace_file},
    },
};
use raidbook_core::Extent;
use std::{
    collections::BTreeSet,
    io,
    path::{Path, PathBuf},
};
use tokio::task::spawn_blocking;

const ADDON: &str = "Raidbook_Persistence";

/// Where `FromDiscord.lua` belongs, if `save` is in a game folder that has the addon. Any save will do, since the
/// addon has none of its own until its first session ends.
fn file_beside(save: &Path) -> Option<PathBuf> {
    let wtf = save.ancestors().nth(4).filter(|folder| name_of(folder).eq_ignore_ascii_case("WTF"))?;
    let folder = wtf.parent()?.join("Interface").join("AddOns").join(ADDON);
    folder.is_dir().then(|| folder.join("FromDiscord.lua"))
}

async fn write(file: PathBuf, text: String) -> io::Result<()> {
    spawn_blocking(move || replace_file(&file, text.as_bytes(), Readers::Usual)).await?
}

impl Watcher {
    pub(super) async fn refresh_drop_ins(&mut self) {
        let saves = Vec::from_iter(self.seen.iter().map(|(save, seen)| (save.clone(), seen.due.is_some())));
        let files = spawn_blocking(move || {
            // The addon may refuse a string that lacks what its own save holds, so that save is read first.
            let unread = saves.iter().filter(|(save, is_due)| *is_due && name_of(save) == format!("{ADDON}.lua"));
            let held = BTreeSet::from_iter(unread.filter_map(|(save, _)| file_beside(save)));
            let read = saves.iter().filter(|(_, is_due)| !is_due);
            &BTreeSet::from_iter(read.filter_map(|(save, _)| file_beside(save))) - &held
        });
        for file in files.await.unwrap_or_default() {
            match self.next_text(&file).await {
                Ok(Some(text)) => match write(file.clone(), text).await {
                    Ok(()) => tracing::info!("{}: up to date; /reload brings it into the game", file.display()),
                    Err(error) => tracing::warn!("{}: not written, so use /pb import: {error}", file.display()),
                },
                Ok(None) => {}
                // Whatever stops the ledger being read has already been logged for the save itself.
                Err(error) => tracing::debug!("{}: {error}", file.display()),
            }
        }
    }

    async fn next_text(&mut self, file: &Path) -> Result<Option<String>, Error> {
        let (caller, tried) = (Caller::command_line(self.server().await?), self.drop_ins.get(file).copied());
        let read = self.app.read(&caller, (Rank::Officer, Extent::Full, self.team.clone()), move |book, asker| {
            let change = book.last_change();
            Ok((change, (tried != Some(change)).then(|| book.addon_file(asker)).transpose()?))
        });
        let (change, text) = read.await?;
        self.drop_ins.insert(file.to_owned(), change);
        Ok(text)
    }
}
