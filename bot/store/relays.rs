//! The relay's channel and codes, and what watchers have passed on.

use super::{Store, Write};
use crate::{
    base::{
        error::Error,
        ids::{ChannelId, MemberId, ServerId},
    },
    clients::discord::Webhook,
};
use raidbook_core::{
    Moment,
    pugs::{Owner, Withdrawal},
};

/// Where a server's watchers leave their parcels.
#[derive(Debug, Clone)]
pub struct Relay {
    pub channel: ChannelId,
    pub webhook: Webhook,
}

/// A member who holds a relay code.
pub struct CodeHolder {
    pub member: MemberId,
    pub name: String,
    pub secret: String,
    /// When the member's last parcel came, and what came of it.
    pub last: Option<(Moment, String)>,
}

impl Store {
    pub async fn relay(&self, server: ServerId) -> sqlx::Result<Option<Relay>> {
        let query = sqlx::query_as("SELECT channel, webhook FROM relays WHERE server = $1").bind(server.0);
        let row: Option<(i64, String)> = query.fetch_optional(&self.readers).await?;
        Ok(row
            .and_then(|(channel, key)| Some(Relay { channel: ChannelId(channel), webhook: Webhook::from_key(&key)? })))
    }

    pub async fn servers_with_relays(&self) -> sqlx::Result<Vec<ServerId>> {
        let ids = sqlx::query_scalar("SELECT server FROM relays").fetch_all(&self.readers).await?;
        Ok(ids.into_iter().map(ServerId).collect())
    }

    pub async fn code_holders(&self, server: ServerId) -> sqlx::Result<Vec<CodeHolder>> {
        let sql = "SELECT member, name, secret, used_at, outcome FROM relay_codes WHERE server = $1 ORDER BY member";
        let holder = |(member, name, secret, at, outcome): (i64, String, String, Option<i64>, Option<String>)| {
            CodeHolder { member: MemberId(member), name, secret, last: at.map(Moment).zip(outcome) }
        };
        Ok(sqlx::query_as(sql).bind(server.0).fetch_all(&self.readers).await?.into_iter().map(holder).collect())
    }

    /// Stores a member's new code, and revokes their previous code.
    pub async fn issue_code(&self, server: ServerId, member: MemberId, name: &str, secret: &str) -> Result<(), Error> {
        let mut write = self.write(server).await?;
        write.revoke_code(member).await?;
        let sql = "INSERT INTO relay_codes (server, member, name, secret) VALUES ($1, $2, $3, $4)";
        write
            .execute(sqlx::query(sql).bind(server.0).bind(member.0).bind(name.to_owned()).bind(secret.to_owned()))
            .await?;
        Ok(write.commit().await?)
    }

    /// Returns whether the member had a code.
    pub async fn revoke_code(&self, server: ServerId, member: MemberId) -> Result<bool, Error> {
        let mut write = self.write(server).await?;
        let had_one = write.revoke_code(member).await?;
        if had_one {
            write.commit().await?;
        }
        Ok(had_one)
    }

    pub async fn mark_used(&self, server: ServerId, member: MemberId, now: Moment, outcome: &str) -> sqlx::Result<()> {
        let sql = "UPDATE relay_codes SET used_at = $3, outcome = $4 WHERE server = $1 AND member = $2";
        sqlx::query(sql).bind(server.0).bind(member.0).bind(now.0).bind(outcome).execute(&self.writers).await.map(drop)
    }

    pub async fn was_relayed(&self, server: ServerId, parcel: &str) -> sqlx::Result<bool> {
        let query =
            sqlx::query("SELECT server FROM relayed WHERE server = $1 AND parcel = $2").bind(server.0).bind(parcel);
        Ok(query.fetch_optional(&self.readers).await?.is_some())
    }

    pub async fn mark_relayed(&self, server: ServerId, parcel: &str) -> sqlx::Result<()> {
        let sql = "INSERT INTO relayed (server, parcel) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        sqlx::query(sql).bind(server.0).bind(parcel).execute(&self.writers).await.map(drop)
    }

    /// The fingerprints of the versions of a save that the watcher has sent, newest first.
    pub async fn versions_watched(&self, server: ServerId, save: &str) -> sqlx::Result<Vec<String>> {
        let query = sqlx::query_scalar("SELECT versions FROM watched WHERE server = $1 AND save = $2");
        let versions: Option<String> = query.bind(server.0).bind(save).fetch_optional(&self.readers).await?;
        Ok(versions.unwrap_or_default().split_whitespace().map(str::to_owned).collect())
    }

    pub async fn set_versions_watched(&self, server: ServerId, save: &str, versions: &[String]) -> sqlx::Result<()> {
        let sql = "INSERT INTO watched (server, save, versions) VALUES ($1, $2, $3)
                   ON CONFLICT (server, save) DO UPDATE SET versions = $3";
        sqlx::query(sql).bind(server.0).bind(save).bind(versions.join(" ")).execute(&self.writers).await.map(drop)
    }
}

impl Write {
    /// Deletes a member's code without recording a withdrawal. Returns whether they had a code.
    pub async fn forget_code(&mut self, member: MemberId) -> sqlx::Result<bool> {
        let forget = sqlx::query("DELETE FROM relay_codes WHERE server = $1 AND member = $2");
        Ok(forget.bind(self.server.0).bind(member.0).execute(&mut *self.transaction).await?.rows_affected() > 0)
    }

    async fn revoke_code(&mut self, member: MemberId) -> Result<bool, Error> {
        let had_one = self.forget_code(member).await?;
        if had_one {
            self.record_withdrawal(Withdrawal::RelayCode(Owner(member.0))).await?;
        }
        Ok(had_one)
    }

    pub async fn code_holders(&mut self) -> sqlx::Result<Vec<MemberId>> {
        let query = sqlx::query_scalar("SELECT member FROM relay_codes WHERE server = $1").bind(self.server.0);
        Ok(query.fetch_all(&mut *self.transaction).await?.into_iter().map(MemberId).collect())
    }

    /// Sets or removes the relay, and revokes every code, since codes hold the old webhook's address.
    pub async fn set_relay(&mut self, relay: Option<&Relay>) -> Result<(), Error> {
        for member in self.code_holders().await? {
            self.revoke_code(member).await?;
        }
        self.clear_table("relays").await?;
        let Some(Relay { channel, webhook }) = relay else { return Ok(()) };
        let insert = sqlx::query("INSERT INTO relays (server, channel, webhook) VALUES ($1, $2, $3)");
        Ok(self.execute(insert.bind(self.server.0).bind(channel.0).bind(webhook.key())).await?)
    }
}
