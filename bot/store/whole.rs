//! A server's rows taken as a whole: to count, replace or erase.

use super::{Store, Write};
use crate::ids::ServerId;
use raidbook_core::{Entry, Name, pugs::Owner, transfer::Holdings};
use sqlx::{AnyConnection, AssertSqlSafe};

/// Every table with a `server` column, but for `memberships`, which is about the bot. A story
/// fails if a migration adds one that is not here.
const TABLES: &[&str] = &[
    "abridged",
    "claims",
    "destinations",
    "journal",
    "moved_bonuses",
    "outbox",
    "pug_parts",
    "pug_servers",
    "relay_codes",
    "relayed",
    "relays",
    "replies",
    "spreadsheets",
    "watched",
];

impl Store {
    pub async fn holdings(&self, server: ServerId) -> sqlx::Result<Holdings> {
        holdings(&mut *self.readers.acquire().await?, server).await
    }

    pub async fn all_claims(&self, server: ServerId) -> sqlx::Result<Vec<(Owner, Name)>> {
        let query = sqlx::query_as("SELECT member, name FROM claims WHERE server = $1 ORDER BY member, name");
        let rows: Vec<(i64, String)> = query.bind(server.0).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().filter_map(|(member, name)| Some((Owner(member), Name::new(&name)?))).collect())
    }
}

impl Write {
    pub async fn holdings(&mut self) -> sqlx::Result<Holdings> {
        holdings(&mut self.transaction, self.server).await
    }

    /// Stored replies go too, since their buttons name changes by number. So does the list of what an upgrade moved.
    pub async fn replace_journal(&mut self, journal: Vec<Entry>) -> sqlx::Result<()> {
        self.empty("journal").await?;
        self.empty("abridged").await?;
        self.empty("replies").await?;
        self.forget_moved_bonuses().await?;
        for entry in journal {
            self.append(entry).await?;
        }
        Ok(())
    }

    pub async fn add_claims(&mut self, claims: &[(Owner, Name)]) -> sqlx::Result<()> {
        for (member, name) in claims {
            let add =
                sqlx::query("INSERT INTO claims (server, member, name) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
            self.execute(add.bind(self.server.0).bind(member.0).bind(name.as_str().to_owned())).await?;
        }
        Ok(())
    }

    pub(super) async fn empty(&mut self, table: &'static str) -> sqlx::Result<()> {
        let sql = AssertSqlSafe(format!("DELETE FROM {table} WHERE server = $1"));
        self.execute(sqlx::query(sql).bind(self.server.0)).await
    }
}

impl Store {
    /// Erases the server that `write` has locked, and commits.
    pub async fn erase(&self, mut write: Write) -> sqlx::Result<()> {
        for table in TABLES {
            write.empty(table).await?;
        }
        write.execute(sqlx::query("DELETE FROM servers WHERE id = $1").bind(write.server.0)).await?;
        write.commit().await?;
        // Until SQLite's log is emptied, it and the file both hold the old pages. If it is busy, a later write does this.
        if self.file.is_some() {
            let _ = sqlx::raw_sql("PRAGMA wal_checkpoint(TRUNCATE)").execute(&self.writers).await;
        }
        Ok(())
    }
}

async fn holdings(connection: &mut AnyConnection, server: ServerId) -> sqlx::Result<Holdings> {
    let query = sqlx::query_as(
        "SELECT (SELECT COUNT(*) FROM journal WHERE server = $1), (SELECT COUNT(*) FROM claims WHERE server = $1),
                (SELECT COUNT(*) FROM pug_parts WHERE server = $1 AND kind = 'choices')",
    );
    let (changes, claims, members): (i64, i64, i64) = query.bind(server.0).fetch_one(connection).await?;
    let [changes, claims, members] = [changes, claims, members].map(|count| usize::try_from(count).unwrap_or_default());
    Ok(Holdings { changes, claims, members })
}
