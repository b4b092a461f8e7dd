//! Reading and appending a server's journal entries.

use super::{Store, Write};
use crate::base::ids::ServerId;
use raidbook_core::{BatchId, Entry};
use sqlx::AnyConnection;

impl Store {
    pub async fn journal(&self, server: ServerId) -> sqlx::Result<Vec<Entry>> {
        load(&mut *self.readers.acquire().await?, server).await
    }
}

impl Write {
    pub async fn journal(&mut self) -> sqlx::Result<Vec<Entry>> {
        load(&mut self.transaction, self.server).await
    }

    pub async fn append(&mut self, entry: Entry) -> sqlx::Result<()> {
        let insert = sqlx::query("INSERT INTO journal (server, batch, body) VALUES ($1, $2, $3)");
        self.execute(insert.bind(self.server.0).bind(i64::from(entry.batch.0)).bind(entry.text)).await
    }
}

async fn load(connection: &mut AnyConnection, server: ServerId) -> sqlx::Result<Vec<Entry>> {
    let query = sqlx::query_as("SELECT batch, body FROM journal WHERE server = $1").bind(server.0);
    let entry = |(batch, text): (i64, String)| Entry { batch: BatchId(batch.try_into().unwrap_or_default()), text };
    Ok(query.fetch_all(connection).await?.into_iter().map(entry).collect())
}
