//! Answers that buttons come back to, kept so that they still work after a restart.

use super::Store;
use crate::base::ids::ServerId;
use raidbook_core::Moment;

const RETENTION_SECONDS: i64 = 30 * 24 * 3600;

impl Store {
    /// Stores a reply, and deletes the server's expired replies.
    pub async fn store_reply(
        &self,
        server: ServerId,
        id: &str,
        body: String,
        is_erasable: bool,
        now: Moment,
    ) -> sqlx::Result<()> {
        let mut transaction = self.replies.begin_with(self.begin).await?;
        sqlx::query("DELETE FROM replies WHERE server = $1 AND made_at < $2")
            .bind(server)
            .bind(now.0 - RETENTION_SECONDS)
            .execute(&mut *transaction)
            .await?;
        sqlx::query("INSERT INTO replies (server, id, made_at, body, erasable) VALUES ($1, $2, $3, $4, $5)")
            .bind(server)
            .bind(id)
            .bind(now.0)
            .bind(body)
            .bind(i64::from(is_erasable))
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await
    }

    pub async fn reply(&self, server: ServerId, id: &str) -> sqlx::Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT body FROM replies WHERE server = $1 AND id = $2");
        query.bind(server).bind(id).fetch_optional(&self.readers).await
    }
}
