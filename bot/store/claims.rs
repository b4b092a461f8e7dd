//! Which characters each member says are theirs.

use super::{Store, Write};
use crate::base::ids::ServerId;
use raidbook_core::{Claim, Name, pugs::Owner};
use sqlx::AnyConnection;
use std::collections::BTreeSet;

impl Store {
    pub async fn claims(&self, server: ServerId) -> sqlx::Result<Vec<Claim>> {
        claims(&mut *self.readers.acquire().await?, server).await
    }
}

impl Write {
    pub async fn claims(&mut self) -> sqlx::Result<Vec<Claim>> {
        claims(&mut self.transaction, self.server).await
    }

    /// Stores the difference between the server's claims `before` and `after`.
    pub async fn set_claims(&mut self, before: &[Claim], after: &[Claim]) -> sqlx::Result<()> {
        let server = self.server.0;
        let query = |sql: &'static str, claim: &Claim| {
            sqlx::query(sql).bind(server).bind(claim.member.0).bind(claim.character.as_str().to_owned())
        };
        let (before, after) = (BTreeSet::from_iter(before), BTreeSet::from_iter(after));
        for gone in before.difference(&after) {
            self.execute(query("DELETE FROM claims WHERE server = $1 AND member = $2 AND name = $3", gone)).await?;
        }
        for new in after.difference(&before) {
            let sql =
                "INSERT INTO claims (server, member, name, waiting) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
            self.execute(query(sql, new).bind(i64::from(new.is_waiting))).await?;
        }
        Ok(())
    }
}

async fn claims(connection: &mut AnyConnection, server: ServerId) -> sqlx::Result<Vec<Claim>> {
    let query = sqlx::query_as("SELECT member, name, waiting FROM claims WHERE server = $1").bind(server.0);
    let claim = |(member, name, waiting): (i64, String, i64)| {
        Some(Claim { member: Owner(member), character: Name::new(&name)?, is_waiting: waiting != 0 })
    };
    let mut claims: Vec<Claim> = query.fetch_all(connection).await?.into_iter().filter_map(claim).collect();
    claims.sort_by(|a, b| (a.member, &a.character).cmp(&(b.member, &b.character)));
    Ok(claims)
}
