//! A whole server's data, for its admins: export, load, undo a load, and erase.

use super::Caller;
use crate::{
    app::{App, Edit, sandbox},
    base::{
        error::{BadFile, Error, Refused},
        ids::ServerId,
    },
    store::PugRows,
};
use raidbook_core::{
    Asker, Book, Consent, Moment, Refusal,
    pugs::Withdrawal,
    report::Report,
    transfer::{self, BadExport, Load, Packed, Request, ServerExport},
};
use std::{io::Read, process::ExitCode, sync::Arc};

/// The hidden subcommand that tries an export out.
pub const TRY_EXPORT: &str = "try-export";
/// The largest file that Discord carries without a boost.
pub const LARGEST_EXPORT: usize = 10 << 20;
/// The largest unpacked size of an export that comes through Discord. The host's own file may be larger.
const MOST_FROM_DISCORD: usize = 64 << 20;
pub const MOST_FROM_A_FILE: usize = 1 << 30;
const THE_FILE: &str = "That file";

/// Runs in the sandbox's child process. An export's facts have been through no reader, so a crafted export could take
/// for ever to compute, or panic. Only whether this finishes matters.
pub fn try_export() -> ExitCode {
    let mut bytes = Vec::new();
    let read = std::io::stdin().take(LARGEST_EXPORT as u64).read_to_end(&mut bytes);
    std::mem::forget(ServerExport::read(&bytes, MOST_FROM_DISCORD));
    read.map_or(ExitCode::FAILURE, |_| ExitCode::SUCCESS)
}

impl App {
    pub(super) async fn data(&self, caller: &Caller, asker: Asker, request: Request) -> Result<Report, Error> {
        match request {
            Request::Export => self.export_server(caller, asker.now).await,
            Request::Load { file, consent } => self.load_server(caller, asker, file, consent).await,
            Request::UndoLoad { number, consent } => self.undo_load(caller.server, asker, number, consent).await,
            Request::Erase { consent: Consent::NotAsked } => {
                Ok(self.store.read(caller.server).holdings().await?.ask_to_erase(Consent::NotAsked))
            }
            Request::Erase { consent } => {
                let mut write = self.store.write(caller.server).await?;
                let holdings = write.read().holdings().await?;
                if !holdings.is_agreed(consent) {
                    return Ok(holdings.ask_to_erase(consent));
                }
                // The host who erases on the command line may undo that with a restore, but may not undo an admin's wish.
                if caller.member.is_some() {
                    write.record_withdrawal(Withdrawal::Server).await?;
                }
                self.store.erase(write).await?;
                tracing::info!("server {} was erased, as its admin asked", caller.server);
                Ok(transfer::erased())
            }
        }
    }

    async fn export_server(&self, caller: &Caller, now: Moment) -> Result<Report, Error> {
        let server = caller.server;
        // An edit opens the book, and a damaged journal is better found out now than when the export is needed.
        let read = self.edit(server, |edit| async move {
            let (journal, claims) = (self.store.read(server).journal().await?, self.store.read(server).claims().await?);
            let pool = edit.pool().await?;
            let raids = edit.raids.to_vec();
            edit.end_unchanged().await.map(|()| (journal, claims, raids, pool))
        });
        let (journal, claims, raids, pool) = read.await?;
        self.workers.run(server, move || transfer::export(journal, claims, raids, &pool, now)).await
    }

    async fn load_server(
        &self,
        caller: &Caller,
        asker: Asker,
        file: Packed,
        consent: Consent,
    ) -> Result<Report, Error> {
        let (server, is_from_discord) = (caller.server, caller.member.is_some());
        let refused = |why| BadFile::Export(why).named(THE_FILE);
        if is_from_discord
            && consent == Consent::NotAsked
            && !sandbox::finishes_in_time((server, caller.member), TRY_EXPORT, &file.0).await
        {
            return Err(refused(BadExport::Damaged));
        }
        let most = if is_from_discord { MOST_FROM_DISCORD } else { MOST_FROM_A_FILE };
        let read = || async {
            let file = file.clone();
            let export =
                self.workers.run(server, move || ServerExport::read(&file.0, most)).await?.map_err(
                    |why| match why {
                        BadExport::TooLarge(_) if is_from_discord => Refused::TooLargeForDiscord(server).into(),
                        why => refused(why),
                    },
                )?;
            // The host may load whatever was once stored.
            if is_from_discord {
                export.check_room(&*self.pool(server).await?)?;
            }
            Ok::<_, Error>(export)
        };
        if consent == Consent::NotAsked {
            return Ok(read().await?.ask_to_load(file, self.store.read(server).holdings().await?, consent));
        }
        self.edit(server, |edit| async {
            let (export, holdings) = (read().await?, self.store.read(server).holdings().await?);
            if !holdings.is_agreed(consent) {
                return Ok(export.ask_to_load(file.clone(), holdings, consent));
            }
            self.load(edit, export, asker.clone()).await
        })
        .await
    }

    async fn undo_load(
        &self,
        server: ServerId,
        asker: Asker,
        number: Option<u32>,
        consent: Consent,
    ) -> Result<Report, Error> {
        let mut others = self.store.replaced_journals(server).await?;
        let place = others.iter().position(|replaced| number.is_none_or(|number| replaced.number == number));
        let missing = number.filter(|_| !others.is_empty()).map_or(Refusal::NoLoadToUndo, Refusal::NoSuchLoad);
        let replaced = others.remove(place.ok_or(missing)?);
        if consent == Consent::NotAsked {
            return Ok(replaced.ask_to_undo(&others, self.store.read(server).holdings().await?, consent));
        }
        self.edit(server, |mut edit| async {
            let holdings = self.store.read(server).holdings().await?;
            if !holdings.is_agreed(consent) {
                return Ok(replaced.ask_to_undo(&others, holdings, consent));
            }
            let file = self.store.replaced_journal(server, replaced.number).await?;
            let export = self.workers.run(server, move || ServerExport::read(&file, MOST_FROM_A_FILE)).await?;
            let export = export.map_err(|why| BadFile::Export(why).named("The kept loot"))?;
            let cancelled =
                Arc::make_mut(&mut edit.raids).iter_mut().map(|raid| usize::from(raid.undo_load(replaced.at))).sum();
            self.load(edit, export, asker.clone()).await.map(|report| transfer::undone(report, cancelled))
        })
        .await
    }

    async fn load(&self, mut edit: Edit<'_>, export: ServerExport, mut asker: Asker) -> Result<Report, Error> {
        let (server, pool) = (edit.server, edit.pool().await?);
        let (old_journal, old_claims) =
            (self.store.read(server).journal().await?, self.store.read(server).claims().await?);
        let (changes, now) = (old_journal.len(), asker.now);
        (asker.claims, asker.raids) = (old_claims.clone(), edit.raids.clone());
        let plan = move |book: &Book| {
            let replaced = transfer::keep_replaced(old_journal, &export.journal, now);
            let mut load = export.load((book, &pool), &asker, replaced.is_some());
            (PugRows::from(std::mem::take(&mut load.parts)), load, replaced)
        };
        let (rows, Load { report, journal, book, claims, raids, pool, posts, .. }, replaced) =
            edit.compute(plan).await?;
        edit.write(move |write| {
            Box::pin(async move {
                if let Some(replaced) = replaced {
                    write.store_replaced_journal(replaced, changes, now).await?;
                }
                write.replace_journal(journal).await?;
                write.set_claims(&old_claims, &claims).await?;
                write.store_pug_parts(rows).await
            })
        });
        edit.queue(posts).await?;
        edit.set_book(book);
        edit.raids = raids.into();
        edit.pool = Some(Arc::new(pool));
        edit.commit(now).await?;
        Ok(report)
    }
}
