//! A server's announced raids, with their sign-ups and picks.

use super::{Purpose, ServerReader, Target, Write};
use crate::base::ids::MemberId;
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

    /// The inboxes that are on record as having been sent a raid's reminder.
    pub async fn reminded_of_raids(self) -> sqlx::Result<Vec<Target>> {
        let sql = "SELECT DISTINCT target FROM outbox WHERE server = $1 AND post LIKE 'raid-reminders/%'";
        let rows: Vec<(String,)> = self.rows(sql).await?;
        Ok(rows.iter().filter_map(|(target,)| Target::from_key(target)).collect())
    }
}

impl Write {
    pub async fn store_raid(&mut self, raid: &Announced) -> sqlx::Result<()> {
        let body = serde_json::to_string(raid).map_err(|error| sqlx::Error::Encode(error.into()))?;
        let sql =
            "INSERT INTO raids (server, id, body) VALUES ($1, $2, $3) ON CONFLICT (server, id) DO UPDATE SET body = $3";
        self.execute(sqlx::query(sql).bind(self.server).bind(raid.id()).bind(body)).await
    }

    pub async fn forget_raid_reminders(&mut self, member: MemberId) -> sqlx::Result<()> {
        let query = sqlx::query("DELETE FROM outbox WHERE server = $1 AND target = $2 AND post LIKE $3 || '%'");
        let (inbox, posts) = (Target::Member(member).key(), Purpose::RaidReminders.post_prefix());
        self.execute(query.bind(self.server).bind(inbox).bind(posts)).await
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
