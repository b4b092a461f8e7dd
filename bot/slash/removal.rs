//! Noticing that a server has removed the bot, and erasing its data 30 days later.

use super::Bot;
use crate::base::{error::Error, ids::ServerId};
use raidbook_core::Moment;
use serenity::all::{FullEvent, Ready};
use std::{collections::BTreeSet, time::Duration};

const RETENTION_DAYS: i64 = 30;
const INTERVAL: Duration = Duration::from_secs(3600);

impl Bot {
    pub(super) async fn track_membership(&self, event: &FullEvent) {
        let noted = match event {
            FullEvent::Ready { data_about_bot } => self.reconcile_memberships(data_about_bot).await,
            FullEvent::GuildCreate { guild, .. } => self.joined(ServerId::new(guild.id)).await,
            // An unavailable server is only having an outage.
            FullEvent::GuildDelete { incomplete, .. } if !incomplete.unavailable => {
                self.record_memberships(&[(ServerId::new(incomplete.id), Some(self.app.clock.now()))]).await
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
        let (known, now) = (self.app.store.memberships(self.application).await?, self.app.clock.now());
        let joined = listed.iter().filter(|server| known.get(server) != Some(&None)).map(|server| (*server, None));
        let mut changes: Vec<_> = joined.collect();
        for (server, left) in &known {
            // Events are handled side by side, so a server that joined after READY may be known already.
            if left.is_none()
                && is_this_shards(server)
                && !listed.contains(server)
                && self.rest.server(*server).await.is_err()
            {
                changes.push((*server, Some(now)));
            }
        }
        self.record_memberships(&changes).await
    }

    async fn joined(&self, server: ServerId) -> sqlx::Result<()> {
        if self.app.store.is_member(self.application, server).await? {
            Ok(())
        } else {
            self.record_memberships(&[(server, None)]).await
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

    /// Events can be missed or handled out of order, so Discord has the last word.
    async fn erase_if_still_out(&self, server: ServerId, left: Moment) -> Result<(), Error> {
        match self.rest.server(server).await {
            Ok(_) => return Ok(self.joined(server).await?),
            Err(error) if error.is_unknown_server() => {}
            Err(error) => return Err(error.into()),
        }
        let mut write = self.app.store.write(server).await?;
        if write.end_membership(left).await? {
            self.app.store.erase(write).await?;
            tracing::info!("server {server} was erased, {RETENTION_DAYS} days after it removed the bot");
        }
        Ok(())
    }
}
