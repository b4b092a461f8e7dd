//! Members' disputes of their histories, and the record of the answers that were sent to them.

use super::{Store, Write};
use crate::base::ids::{MemberId, ServerId};
use raidbook_core::{Moment, disputes::Dispute};

/// The name in the outbox of the answer to a dispute. After a restore, one dispute can get a second answer.
pub fn answer_post(dispute: &Dispute, at: Moment) -> String {
    format!("disputes/{}/{}", dispute.id, at.0)
}

impl Store {
    /// One member's disputes, or everybody's. A row that only a later Raidbook can read is left out, and left alone.
    pub async fn disputes(&self, server: ServerId, of: Option<MemberId>) -> sqlx::Result<Vec<Dispute>> {
        let (first, last) = of.map_or((i64::MIN, i64::MAX), |member| (member.0, member.0));
        let query = sqlx::query_scalar("SELECT body FROM disputes WHERE server = $1 AND member BETWEEN $2 AND $3");
        let rows: Vec<String> = query.bind(server).bind(first).bind(last).fetch_all(&self.readers).await?;
        // The error is not logged, since it could quote a member's note.
        let read =
            |body: &String| serde_json::from_str(body).inspect_err(|_| tracing::error!("a query cannot be read")).ok();
        Ok(rows.iter().filter_map(read).collect())
    }
}

impl Write {
    /// Stores the difference between the server's disputes `before` and `after`.
    pub async fn set_disputes(&mut self, before: &[Dispute], after: &[Dispute]) -> sqlx::Result<()> {
        let server = self.server;
        let query = |sql, one: &Dispute| sqlx::query(sql).bind(server).bind(one.member.0).bind(one.id.clone());
        for gone in before.iter().filter(|old| !after.contains(old)) {
            self.execute(query("DELETE FROM disputes WHERE server = $1 AND member = $2 AND id = $3", gone)).await?;
        }
        for new in after.iter().filter(|new| !before.contains(new)) {
            let body = serde_json::to_string(new).map_err(|error| sqlx::Error::Encode(error.into()))?;
            let insert = query("INSERT INTO disputes (server, member, id, body) VALUES ($1, $2, $3, $4)", new);
            self.execute(insert.bind(body)).await?;
        }
        self.forget_stray_answers().await
    }

    pub async fn forget_disputes(&mut self, member: MemberId) -> sqlx::Result<()> {
        let forget = sqlx::query("DELETE FROM disputes WHERE server = $1 AND member = $2");
        self.execute(forget.bind(self.server).bind(member)).await?;
        self.forget_stray_answers().await
    }

    /// An answer quotes its dispute, so it leaves the outbox with it. A sent one stays in Discord as it is.
    async fn forget_stray_answers(&mut self) -> sqlx::Result<()> {
        let sql = "DELETE FROM outbox WHERE server = $1 AND post LIKE 'disputes/%' AND NOT EXISTS (
                       SELECT 1 FROM disputes WHERE disputes.server = $1 AND outbox.post LIKE 'disputes/' || id || '/%'
                   )";
        self.execute(sqlx::query(sql).bind(self.server)).await
    }
}
