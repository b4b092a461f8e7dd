//! Reading and appending a server's journal entries.

use super::{ServerReader, Write};
use raidbook_core::{BatchId, Entry};

impl ServerReader<'_> {
    pub async fn journal(self) -> sqlx::Result<Vec<Entry>> {
        let entry = |(batch, text): (i64, String)| Entry { batch: BatchId(batch.try_into().unwrap_or_default()), text };
        Ok(self.rows("SELECT batch, body FROM journal WHERE server = $1").await?.into_iter().map(entry).collect())
    }
}

impl Write {
    pub async fn append(&mut self, entry: Entry) -> sqlx::Result<()> {
        let insert = sqlx::query("INSERT INTO journal (server, batch, body) VALUES ($1, $2, $3)");
        self.execute(insert.bind(self.server).bind(i64::from(entry.batch.0)).bind(entry.text)).await
    }
}
