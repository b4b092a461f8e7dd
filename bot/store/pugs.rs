//! Members' keys and lockouts.

use super::{Revision, Store, Write};
use crate::base::ids::{MemberId, ServerId};
use raidbook_core::pugs::{Owner, PoolPart};
use sqlx::AnyConnection;

impl Store {
    pub async fn pug_revision(&self, server: ServerId) -> sqlx::Result<Revision> {
        revision(&mut *self.readers.acquire().await?, server).await
    }

    pub async fn pug_parts(&self, server: ServerId) -> sqlx::Result<Vec<(PoolPart, String)>> {
        parts(&mut *self.readers.acquire().await?, server).await
    }
}

impl Write {
    pub async fn pug_revision(&mut self) -> sqlx::Result<Revision> {
        revision(&mut self.transaction, self.server).await
    }

    pub async fn pug_parts(&mut self) -> sqlx::Result<Vec<(PoolPart, String)>> {
        parts(&mut self.transaction, self.server).await
    }

    /// Stores the changed parts of the pool. A body of `None` deletes its part.
    pub async fn store_pug_parts(&mut self, parts: Vec<(PoolPart, Option<String>)>) -> sqlx::Result<()> {
        for (part, body) in parts {
            if part == PoolPart::Guild {
                self.guild.clone_from(&body);
            }
            let (Owner(member), kind) = match part {
                PoolPart::Guild => (Owner(0), "guild"),
                PoolPart::Saves(owner) => (owner, "saves"),
                PoolPart::Choices(owner) => (owner, "choices"),
            };
            let query = |sql: &'static str| sqlx::query(sql).bind(self.server.0).bind(member).bind(kind);
            let query = match body {
                None => query("DELETE FROM pug_parts WHERE server = $1 AND member = $2 AND kind = $3"),
                Some(body) => query(
                    "INSERT INTO pug_parts (server, member, kind, body) VALUES ($1, $2, $3, $4)
                     ON CONFLICT (server, member, kind) DO UPDATE SET body = excluded.body",
                )
                .bind(body),
            };
            query.execute(&mut *self.transaction).await?;
        }
        let raise = sqlx::query(
            "INSERT INTO pug_servers (server, revision) VALUES ($1, $2)
             ON CONFLICT (server) DO UPDATE SET revision = excluded.revision",
        );
        raise.bind(self.server.0).bind(self.revisions.1.0).execute(&mut *self.transaction).await.map(drop)
    }

    /// Drops our copies of the answers and posts that may show something which has been withdrawn.
    pub async fn forget_what_was_shown(&mut self) -> sqlx::Result<()> {
        for sql in [
            "DELETE FROM replies WHERE server = $1 AND erasable = 1",
            // A sent row is kept, so that it is not sent again. Its text only saves needless edits.
            "UPDATE outbox SET body = '{}'
             WHERE server = $1 AND body IS NOT NULL AND message IS NOT NULL AND due_at IS NULL AND problem IS NULL
             AND (post LIKE 'lockouts/%' OR post LIKE 'keys/%' OR post LIKE 'team/%/digest/%')",
        ] {
            self.execute(sqlx::query(sql).bind(self.server.0)).await?;
        }
        Ok(())
    }

    pub async fn forget_claims(&mut self, member: MemberId) -> sqlx::Result<()> {
        let forget = sqlx::query("DELETE FROM claims WHERE server = $1 AND member = $2");
        self.execute(forget.bind(self.server.0).bind(member.0)).await
    }
}

async fn revision(connection: &mut AnyConnection, server: ServerId) -> sqlx::Result<Revision> {
    let query = sqlx::query_scalar("SELECT revision FROM pug_servers WHERE server = $1").bind(server.0);
    Ok(Revision(query.fetch_optional(connection).await?.unwrap_or(0)))
}

async fn parts(connection: &mut AnyConnection, server: ServerId) -> sqlx::Result<Vec<(PoolPart, String)>> {
    let query = sqlx::query_as("SELECT member, kind, body FROM pug_parts WHERE server = $1").bind(server.0);
    let rows: Vec<(i64, String, String)> = query.fetch_all(connection).await?;
    let part = |(member, kind, body): (i64, String, String)| match kind.as_str() {
        "guild" => Some((PoolPart::Guild, body)),
        "saves" => Some((PoolPart::Saves(Owner(member)), body)),
        "choices" => Some((PoolPart::Choices(Owner(member)), body)),
        _ => None,
    };
    Ok(rows.into_iter().filter_map(part).collect())
}
