//! Requests about keys and lockouts, which are answered from a server's pool and not its journal.

use super::{Caller, Rank};
use crate::{
    app::App,
    base::{
        error::Error,
        ids::{MemberId, ServerId},
    },
    store::{Purpose, ServerSettings, Target, Write},
};
use raidbook_core::{
    Moment, Refusal,
    pugs::{Asker, Change, Owner, Plan, Pool, PoolPart, Query, Request},
    report::Report,
};
use std::sync::Arc;
use tokio::task::spawn_blocking;

const REMINDERS: Purpose = Purpose::LockoutReminders;

impl App {
    /// The server's pool, rebuilt if anyone, in any process, has changed it since it was last read.
    pub async fn pool(&self, server: ServerId) -> Result<Arc<Pool>, Error> {
        let revision = self.store.read(server).pug_revision().await?;
        if let Some(pool) = self.pools.get(server, revision) {
            return Ok(pool);
        }
        let build = async { open(self.store.read(server).pug_parts().await?).await };
        self.pools.build(server, self.store.read(server).pug_revision(), build).await
    }

    /// The server's pool as it stands in a write that has not changed it.
    pub async fn pool_in(&self, write: &mut Write) -> Result<Arc<Pool>, Error> {
        let revision = write.read().pug_revision().await?;
        if let Some(pool) = self.pools.get(write.server, revision) {
            return Ok(pool);
        }
        let pool = open(write.read().pug_parts().await?).await?;
        self.pools.insert(write.server, revision, pool.clone());
        Ok(pool)
    }

    /// Reads the pool as the caller sees it, for answers that are not reports.
    pub async fn read_pool<T: Send + 'static>(
        &self,
        caller: &Caller,
        read: impl FnOnce(&Pool, &Asker) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Error> {
        let settings = self.require_rank(caller, Rank::Member).await?;
        let asker = pug_asker(caller, &settings, &self.asker(caller, &settings, None).await?);
        let pool = self.pool(caller.server).await?;
        Ok(spawn_blocking(move || read(&pool, &asker)).await??)
    }

    pub(super) async fn pugs(
        &self,
        caller: &Caller,
        mut asker: Asker,
        request: Request,
        in_public: bool,
    ) -> Result<Report, Error> {
        if matches!(request, Request::Ask(Query::Privacy) | Request::Change(Change::EraseMine { .. })) {
            let holders = self.store.read(caller.server).code_holders().await?;
            asker.has_relay_code = holders.iter().any(|holder| Some(holder.member) == caller.member);
        }
        match request {
            Request::Ask(query) => {
                let pool = self.pool(caller.server).await?;
                Ok(spawn_blocking(move || pool.answer(&query, &Asker { in_public, ..asker })).await??)
            }
            Request::Change(change) => {
                let planned = change.clone();
                self.change_pool(caller, asker, Some(&change), move |pool, asker| pool.plan(&planned, asker)).await
            }
        }
    }

    pub(super) async fn change_pool(
        &self,
        caller: &Caller,
        asker: Asker,
        change: Option<&Change>,
        plan: impl FnOnce(&Pool, &Asker) -> Result<Plan, Refusal> + Send + 'static,
    ) -> Result<Report, Error> {
        let now = asker.now;
        // The pool is loaded before the write lock is taken, since on SQLite that lock blocks every server.
        self.pool(caller.server).await?;
        let mut edit = self.edit(caller.server).await?;
        let before = self.pool_in(&mut edit.write).await?;
        let Plan { report, pool, parts, withdraws } = spawn_blocking(move || plan(&before, &asker)).await??;
        edit.write.store_pug_parts(parts).await?;
        edit.pool = Some(Arc::new(pool));
        if withdraws {
            edit.write.forget_what_was_shown().await?;
        }
        if let Some((member, change)) = caller.member.zip(change) {
            follow_up(&mut edit.write, member, change, now).await?;
        }
        edit.commit(now).await?;
        Ok(report)
    }
}

/// The caller as the pool knows them, asking for an answer that only they will see.
pub(super) fn pug_asker(caller: &Caller, settings: &ServerSettings, loot: &raidbook_core::Asker) -> Asker {
    Asker {
        now: loot.now,
        owner: loot.member.unwrap_or(Owner::COMMAND_LINE),
        name: loot.name.clone(),
        is_officer: caller.rank(settings) >= Rank::Officer,
        in_public: false,
        claims: loot.own_claims().map(|claim| claim.character.clone()).collect(),
        is_reminded: caller.member.is_some_and(|member| settings.targets(REMINDERS).contains(&Target::Member(member))),
        has_relay_code: false,
    }
}

/// Carries out the part of a change that is stored outside the pool: reminders, relay codes and claims.
async fn follow_up(write: &mut Write, member: MemberId, change: &Change, now: Moment) -> sqlx::Result<()> {
    let inbox = Target::Member(member);
    match change {
        Change::Remind { on: true } => {
            write.set_destination(REMINDERS, &inbox, true).await?;
            write.retry(&inbox, now).await
        }
        Change::Remind { on: false } => write.unsubscribe(REMINDERS, &inbox, now).await.map(drop),
        Change::EraseMine { confirmed: true } => {
            write.forget_target(&inbox).await?;
            write.forget_code(member).await?;
            write.forget_claims(member).await
        }
        _ => Ok(()),
    }
}

async fn open(parts: Vec<(PoolPart, String)>) -> Result<Arc<Pool>, Error> {
    Ok(Arc::new(spawn_blocking(move || Pool::open(&parts)).await??))
}
