//! A server's announced raids, with their sign-ups and picks.

use super::{ServerReader, Write};
use raidbook_core::raids::Announced;
use std::sync::Arc;

impl ServerReader<'_> {
    /// A raid that only a later Raidbook can read is left out, and its row is left alone.
    pub async fn raids(self) -> sqlx::Result<Arc<[Announced]>> {
        let rows: Vec<(String,)> = self.rows("SELECT body FROM raids WHERE server = $1").await?;
        let read = |(body,): (String,)| {
            serde_json::from_str(&body).inspect_err(|error| tracing::error!("a raid cannot be read: {error}")).ok()
        };
        let mut raids: Vec<Announced> = rows.into_iter().filter_map(read).collect();
        raids.sort_by_key(Announced::order);
        Ok(raids.into())
    }
}

impl Write {
    pub async fn store_raid(&mut self, raid: &Announced) -> sqlx::Result<()> {
        let body = serde_json::to_string(raid).map_err(|error| sqlx::Error::Encode(error.into()))?;
        let sql =
            "INSERT INTO raids (server, id, body) VALUES ($1, $2, $3) ON CONFLICT (server, id) DO UPDATE SET body = $3";
        self.execute(sqlx::query(sql).bind(self.server).bind(raid.id()).bind(body)).await
    }

    /// Deletes a raid, and the record of its card and reminders. Those stay in Discord as they are.
    pub async fn forget_raid(&mut self, raid: &Announced) -> sqlx::Result<()> {
        for sql in [
            "DELETE FROM raids WHERE server = $1 AND id = $2",
            "DELETE FROM outbox WHERE server = $1 AND post LIKE '%/' || $2 || '/%'",
        ] {
            self.execute(sqlx::query(sql).bind(self.server).bind(raid.id())).await?;
        }
        Ok(())
    }
}
