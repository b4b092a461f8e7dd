//! Which Discord servers the bot is in, and since when it has been out of the others.
//!
//! Each row names its application, so that a run with another bot's token does not mark these servers as left.

use super::{Store, Write};
use crate::base::ids::{ApplicationId, ServerId};
use raidbook_core::Moment;
use std::collections::BTreeMap;

impl Store {
    /// The servers that the bot has been in, each with the time that it left, if it has.
    pub async fn memberships(&self, bot: ApplicationId) -> sqlx::Result<BTreeMap<ServerId, Option<Moment>>> {
        let query = sqlx::query_as("SELECT server, left_at FROM memberships WHERE application = $1").bind(bot);
        let rows: Vec<(ServerId, Option<i64>)> = query.fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(|(server, left)| (server, left.map(Moment))).collect())
    }

    /// One server's entry in [`Self::memberships`].
    pub async fn membership(&self, bot: ApplicationId, server: ServerId) -> sqlx::Result<Option<Option<Moment>>> {
        let query = sqlx::query_scalar("SELECT left_at FROM memberships WHERE server = $1 AND application = $2");
        let left: Option<Option<i64>> = query.bind(server).bind(bot).fetch_optional(&self.readers).await?;
        Ok(left.map(|left| left.map(Moment)))
    }

    pub async fn set_memberships(
        &self,
        bot: ApplicationId,
        changes: &[(ServerId, Option<Moment>)],
    ) -> sqlx::Result<()> {
        let mut transaction = self.writers.begin_with(self.begin).await?;
        for (server, left) in changes {
            let sql = "INSERT INTO memberships (server, left_at, application) VALUES ($1, $2, $3)
                       ON CONFLICT (server) DO UPDATE SET left_at = excluded.left_at, application = excluded.application";
            let query = sqlx::query(sql).bind(server).bind(left.map(|left| left.0)).bind(bot);
            query.execute(&mut *transaction).await?;
        }
        transaction.commit().await
    }

    /// Makes a server the command line's own, which is never erased unasked, until the bot next hears of it. A server
    /// that the bot seems to be in is adopted too, since it may have removed the bot while the bot was down.
    pub async fn adopt(&self, server: ServerId) -> sqlx::Result<()> {
        let known = sqlx::query("SELECT 1 FROM memberships WHERE server = $1").bind(server);
        if known.fetch_optional(&self.readers).await?.is_some() {
            sqlx::query("DELETE FROM memberships WHERE server = $1").bind(server).execute(&self.writers).await?;
        }
        Ok(())
    }
}

impl Write {
    /// Deletes the membership. False if the bot has rejoined since `left`, or the command line adopted the server.
    pub async fn end_membership(&mut self, left: Moment) -> sqlx::Result<bool> {
        let end = sqlx::query("DELETE FROM memberships WHERE server = $1 AND left_at = $2");
        Ok(end.bind(self.server).bind(left.0).execute(&mut *self.transaction).await?.rows_affected() > 0)
    }
}
