//! A server's settings that are Discord's business, and so are not in its journal.

use super::{Purpose, Revision, Store, Target, Write};
use crate::base::ids::{ChannelId, RoleId, ServerId};
use raidbook_core::{Moment, TeamId};
use sqlx::AnyConnection;

/// Stored as the team of a destination that has none, since a key column cannot be NULL.
const NO_TEAM: i64 = -1;

#[derive(Debug, Clone, Default)]
pub struct ServerSettings {
    pub revision: Revision,
    pub officer_role: Option<RoleId>,
    pub officer_channel: Option<ChannelId>,
    pub destinations: Vec<(Purpose, Target)>,
}

impl ServerSettings {
    pub fn targets(&self, purpose: Purpose) -> Vec<Target> {
        self.destinations.iter().filter(|(own, _)| *own == purpose).map(|(_, target)| target.clone()).collect()
    }

    /// The team that a channel implies, which it does if it gets just one team's digests.
    pub fn team_of(&self, channel: ChannelId) -> Option<TeamId> {
        let mut teams = self.destinations.iter().filter_map(|destination| match destination {
            (Purpose::Digests(team), Target::Channel(own)) if *own == channel => Some(*team),
            _ => None,
        });
        teams.next().filter(|_| teams.next().is_none())
    }
}

impl Store {
    pub async fn settings(&self, server: ServerId) -> sqlx::Result<ServerSettings> {
        settings(&mut *self.readers.acquire().await?, server).await
    }

    pub async fn revision(&self, server: ServerId) -> sqlx::Result<Revision> {
        let query = sqlx::query_scalar("SELECT revision FROM servers WHERE id = $1").bind(server.0);
        Ok(query.fetch_optional(&self.readers).await?.map(Revision).unwrap_or_default())
    }

    pub async fn servers(&self) -> sqlx::Result<Vec<ServerId>> {
        let ids = sqlx::query_scalar("SELECT id FROM servers ORDER BY id").fetch_all(&self.readers).await?;
        Ok(ids.into_iter().map(ServerId).collect())
    }

    pub async fn servers_due(&self, now: Moment) -> sqlx::Result<Vec<ServerId>> {
        let ids = sqlx::query_scalar("SELECT id FROM servers WHERE due_at <= $1")
            .bind(now.0)
            .fetch_all(&self.readers)
            .await?;
        Ok(ids.into_iter().map(ServerId).collect())
    }
}

impl Write {
    pub async fn settings(&mut self) -> sqlx::Result<ServerSettings> {
        settings(&mut self.transaction, self.server).await
    }

    pub async fn set_due(&mut self, due: Option<Moment>) -> sqlx::Result<()> {
        self.update("UPDATE servers SET due_at = $2 WHERE id = $1", due.map(|due| due.0)).await
    }

    pub async fn set_officer_role(&mut self, role: RoleId) -> sqlx::Result<()> {
        self.update("UPDATE servers SET officer_role = $2 WHERE id = $1", Some(role.0)).await
    }

    pub async fn set_officer_channel(&mut self, channel: Option<ChannelId>) -> sqlx::Result<()> {
        self.update("UPDATE servers SET officer_channel = $2 WHERE id = $1", channel.map(|channel| channel.0)).await
    }

    async fn update(&mut self, sql: &'static str, value: Option<i64>) -> sqlx::Result<()> {
        sqlx::query(sql).bind(self.server.0).bind(value).execute(&mut *self.transaction).await.map(drop)
    }

    /// Adds or removes a destination. Returns whether anything changed.
    pub async fn set_destination(&mut self, purpose: Purpose, target: &Target, wanted: bool) -> sqlx::Result<bool> {
        let sql = if wanted {
            "INSERT INTO destinations (server, team, purpose, target) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING"
        } else {
            "DELETE FROM destinations WHERE server = $1 AND team = $2 AND purpose = $3 AND target = $4"
        };
        let team = purpose.team().map_or(NO_TEAM, |team| team.0.into());
        let query = sqlx::query(sql).bind(self.server.0).bind(team).bind(purpose.key()).bind(target.key());
        Ok(query.execute(&mut *self.transaction).await?.rows_affected() > 0)
    }

    /// Removes a target and its posts. An admin could not, since Discord offers no deleted channel to pick.
    pub async fn forget_target(&mut self, target: &Target) -> sqlx::Result<()> {
        if let Target::Channel(channel) = target {
            let sql = "UPDATE servers SET officer_channel = NULL WHERE id = $1 AND officer_channel = $2";
            self.update(sql, Some(channel.0)).await?;
        }
        // An inbox can open again, so its sent posts stay on record and are not sent twice.
        let posts = match target {
            Target::Member(_) => "DELETE FROM outbox WHERE server = $1 AND target = $2 AND message IS NULL",
            _ => "DELETE FROM outbox WHERE server = $1 AND target = $2",
        };
        for sql in ["DELETE FROM destinations WHERE server = $1 AND target = $2", posts] {
            self.execute(sqlx::query(sql).bind(self.server.0).bind(target.key())).await?;
        }
        Ok(())
    }
}

async fn settings(connection: &mut AnyConnection, server: ServerId) -> sqlx::Result<ServerSettings> {
    let row: Option<(i64, Option<i64>, Option<i64>)> =
        sqlx::query_as("SELECT revision, officer_role, officer_channel FROM servers WHERE id = $1")
            .bind(server.0)
            .fetch_optional(&mut *connection)
            .await?;
    let (revision, role, officer_channel) = row.unwrap_or_default();
    let rows: Vec<(i64, String, String)> =
        sqlx::query_as("SELECT team, purpose, target FROM destinations WHERE server = $1")
            .bind(server.0)
            .fetch_all(connection)
            .await?;
    let destination = |(team, purpose, target): (i64, String, String)| {
        Purpose::from_key(&purpose, team.try_into().ok().map(TeamId)).zip(Target::from_key(&target))
    };
    let mut destinations: Vec<_> = rows.into_iter().filter_map(destination).collect();
    destinations.sort();
    Ok(ServerSettings {
        revision: Revision(revision),
        officer_role: role.map(RoleId),
        officer_channel: officer_channel.map(ChannelId),
        destinations,
    })
}
