//! Noticing that a server has removed the bot, and erasing its data 30 days later.

use super::Bot;
use crate::{
    base::{error::Error, ids::ServerId},
    clients::discord::RestError,
};
use raidbook_core::Moment;
use serenity::all::{FullEvent, Ready};
use std::{collections::BTreeSet, time::Duration};

const RETENTION_DAYS: i64 = 30;
const INTERVAL: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    In,
    Out,
}

impl Presence {
    fn of(left: Option<Moment>) -> Self {
        if left.is_some() { Self::Out } else { Self::In }
    }
}

impl Bot {
    pub(super) async fn track_membership(&self, event: &FullEvent) {
        let noted = match event {
            FullEvent::Ready { data_about_bot } => self.reconcile_memberships(data_about_bot).await,
            FullEvent::GuildCreate { guild, .. } => self.note(ServerId::new(guild.id), Presence::In).await,
            // An unavailable server is only having an outage.
            FullEvent::GuildDelete { incomplete, .. } if !incomplete.unavailable => {
                self.note(ServerId::new(incomplete.id), Presence::Out).await
            }
            _ => return,
        };
        if let Err(error) = noted {
            tracing::error!("joining or leaving a server was not recorded, and will be at the next start: {error}");
        }
    }

    /// READY lists every server of one shard, those in an outage too, and says nothing of the other shards'.
    async fn reconcile_memberships(&self, ready: &Ready) -> sqlx::Result<()> {
        let (shard, shards) = ready.shard.map_or((0, 1), |shard| (shard.id.0, shard.total.max(1)));
        let is_this_shards = |server: &ServerId| (server.get() >> 22) % u64::from(shards) == u64::from(shard);
        let listed: BTreeSet<ServerId> = ready.guilds.iter().map(|guild| ServerId::new(guild.id)).collect();
        let turn = self.membership_turn.lock().await;
        let known = self.app.store.memberships(self.application).await?;
        // New servers are believed without asking, since a first start can list thousands.
        let new = listed.iter().filter(|server| !known.contains_key(server));
        self.record_memberships(&new.map(|server| (*server, None)).collect::<Vec<_>>()).await?;
        drop(turn);
        for (server, left) in known.into_iter().filter(|(server, _)| is_this_shards(server)) {
            let reported = if listed.contains(&server) { Presence::In } else { Presence::Out };
            if reported != Presence::of(left) {
                self.note(server, reported).await?;
            }
        }
        Ok(())
    }

    /// Records what an event reports, unless Discord now says otherwise because a later event has overtaken it.
    async fn note(&self, server: ServerId, reported: Presence) -> sqlx::Result<()> {
        let _turn = self.membership_turn.lock().await;
        let known = self.app.store.membership(self.application, server).await?.map(Presence::of);
        // If Discord cannot be asked, the event is believed. Erasing asks again, and the next READY corrects a joining.
        if known != Some(reported) && self.presence_in(server).await.unwrap_or(reported) == reported {
            let left = (reported == Presence::Out).then(|| self.app.clock.now());
            self.record_memberships(&[(server, left)]).await?;
        }
        Ok(())
    }

    async fn presence_in(&self, server: ServerId) -> Result<Presence, RestError> {
        match self.rest.server(server).await {
            Ok(_) => Ok(Presence::In),
            Err(error) if error.is_unknown_server() => Ok(Presence::Out),
            Err(error) => Err(error),
        }
    }

    async fn record_memberships(&self, changes: &[(ServerId, Option<Moment>)]) -> sqlx::Result<()> {
        if !changes.is_empty() {
            self.app.store.set_memberships(self.application, changes).await?;
        }
        for (server, _) in changes.iter().filter(|(_, left)| left.is_some()) {
            tracing::info!(
                "server {server} has removed the bot, and is erased in {RETENTION_DAYS} days unless it invites it back or the command line changes its data"
            );
        }
        Ok(())
    }

    /// Erases the servers that removed the bot `RETENTION_DAYS` ago. It never ends.
    pub(super) async fn erase_removed_servers(self) {
        loop {
            let memberships = self.app.store.memberships(self.application).await.unwrap_or_else(|error| {
                tracing::error!("the servers that removed the bot could not be read: {error}");
                Default::default()
            });
            let cut_off = self.app.clock.now().plus(-RETENTION_DAYS * 24 * 3600);
            for (server, left) in memberships {
                if let Some(left) = left.filter(|left| *left <= cut_off)
                    && let Err(error) = self.erase_if_still_out(server, left).await
                {
                    tracing::warn!("server {server} is due to be erased, which is tried again in an hour: {error}");
                }
            }
            tokio::time::sleep(INTERVAL).await;
        }
    }

    /// Events can be missed, so Discord has the last word.
    async fn erase_if_still_out(&self, server: ServerId, left: Moment) -> Result<(), Error> {
        if self.presence_in(server).await? == Presence::In {
            return Ok(self.note(server, Presence::In).await?);
        }
        let mut write = self.app.store.write(server).await?;
        if write.end_membership(left).await? {
            self.app.store.erase(write).await?;
            tracing::info!("server {server} was erased, {RETENTION_DAYS} days after it removed the bot");
        }
        Ok(())
    }
}
