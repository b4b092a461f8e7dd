//! A whole server's data, for its admins: export, load and erase.

use super::Caller;
use crate::{
    app::App,
    error::{BadFile, Error, Refused},
    sandbox,
};
use raidbook_core::{
    Asker, Consent,
    report::Report,
    transfer::{self, BadExport, Load, Packed, Request, Shared},
};
use std::{io::Read, process::ExitCode, sync::Arc};
use tokio::task::spawn_blocking;

/// The hidden subcommand that tries an export out.
pub const TRIAL: &str = "try-export";
/// The most that Discord carries without a boost.
pub const LARGEST_EXPORT: usize = 10 << 20;
/// Unpacked, from a stranger and from the host.
const MOST_FROM_DISCORD: usize = 64 << 20;
const MOST_FROM_A_FILE: usize = 1 << 30;
const THE_FILE: &str = "That file";

/// The child's side. An export's facts have been through no reader, so a crafted one could take
/// for ever to work out, or panic. All that matters here is coming to an end.
pub fn try_export() -> ExitCode {
    let mut bytes = Vec::new();
    let read = std::io::stdin().take(LARGEST_EXPORT as u64).read_to_end(&mut bytes);
    std::mem::forget(Shared::read(&bytes, MOST_FROM_DISCORD));
    read.map_or(ExitCode::FAILURE, |_| ExitCode::SUCCESS)
}

impl App {
    pub(super) async fn data(&self, caller: &Caller, asker: Asker, request: Request) -> Result<Report, Error> {
        match request {
            Request::Export => self.export_server(caller, &asker).await,
            Request::Load { file, consent } => self.load_server(caller, asker, file, consent).await,
            Request::Erase { consent: Consent::NotAsked } => {
                Ok(self.store.holdings(caller.server).await?.ask_to_erase(Consent::NotAsked))
            }
            Request::Erase { consent } => {
                let mut write = self.store.write(caller.server).await?;
                let holdings = write.holdings().await?;
                if !holdings.is_agreed(consent) {
                    return Ok(holdings.ask_to_erase(consent));
                }
                self.store.erase(write).await?;
                tracing::info!("server {} was erased, as its admin asked", caller.server);
                Ok(transfer::erased())
            }
        }
    }

    async fn export_server(&self, caller: &Caller, asker: &Asker) -> Result<Report, Error> {
        let (server, now) = (caller.server, asker.now);
        // A damaged journal is better found out now than when the export is needed.
        self.book(server, self.store.revision(server).await?).await?;
        let (journal, claims) = (self.store.journal(server).await?, self.store.all_claims(server).await?);
        let pool = self.pool(server).await?;
        let report = spawn_blocking(move || transfer::export(journal, &claims, &pool, now)).await?;
        if caller.member.is_some() && report.files.iter().any(|file| file.bytes.len() > LARGEST_EXPORT) {
            return Err(Refused::TooLargeForDiscord(server).into());
        }
        Ok(report)
    }

    async fn load_server(
        &self,
        caller: &Caller,
        asker: Asker,
        file: Packed,
        consent: Consent,
    ) -> Result<Report, Error> {
        let (server, now, is_stranger) = (caller.server, asker.now, caller.member.is_some());
        let refused = |why| BadFile::Export(why).named(THE_FILE);
        if is_stranger && consent == Consent::NotAsked && !sandbox::comes_to_an_end(TRIAL, &file.0).await {
            return Err(refused(BadExport::Damaged));
        }
        let most = if is_stranger { MOST_FROM_DISCORD } else { MOST_FROM_A_FILE };
        let (shared, file) = spawn_blocking(move || (Shared::read(&file.0, most), file)).await?;
        let shared = shared.map_err(|why| match why {
            BadExport::TooLarge(_) if is_stranger => Refused::TooLargeForDiscord(server).into(),
            why => refused(why),
        })?;
        if consent == Consent::NotAsked {
            return Ok(shared.ask_to_load(file, self.store.holdings(server).await?, consent));
        }

        let mut edit = self.edit(server).await?;
        let holdings = edit.write.holdings().await?;
        if !holdings.is_agreed(consent) {
            return Ok(shared.ask_to_load(file, holdings, consent));
        }
        let (book, pool) = (edit.book.clone(), self.pool_in(&mut edit.write).await?);
        let Load { report, journal, book, claims, pool, parts, posts } =
            spawn_blocking(move || shared.load(&book, &pool, &asker)).await?;
        edit.write.replace_journal(journal).await?;
        edit.write.add_claims(&claims).await?;
        edit.write.store_pug_parts(parts).await?;
        edit.queue(&posts).await?;
        (edit.book, edit.pool) = (Arc::new(book), Some(Arc::new(pool)));
        edit.commit(now).await?;
        Ok(report)
    }
}
