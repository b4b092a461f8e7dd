//! Which characters each member says are theirs.

use super::{ServerReader, Write};
use crate::base::ids::MemberId;
use raidbook_core::{Claim, Name, pugs::Owner};
use std::collections::BTreeSet;

impl ServerReader<'_> {
    pub async fn claims(self) -> sqlx::Result<Vec<Claim>> {
        let rows = self.rows("SELECT member, name, waiting FROM claims WHERE server = $1").await?;
        let claim = |(member, name, waiting): (i64, String, i64)| {
            Some(Claim { member: Owner(member), character: Name::new(&name)?, is_waiting: waiting != 0 })
        };
        let mut claims: Vec<Claim> = rows.into_iter().filter_map(claim).collect();
        claims.sort_by(|a, b| (a.member, &a.character).cmp(&(b.member, &b.character)));
        Ok(claims)
    }
}

impl Write {
    /// Stores the difference between the server's claims `before` and `after`.
    pub async fn set_claims(&mut self, before: &[Claim], after: &[Claim]) -> sqlx::Result<()> {
        let server = self.server;
        let query =
            |sql, claim: &Claim| sqlx::query(sql).bind(server).bind(claim.member.0).bind(claim.character.as_str());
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

    pub async fn forget_claims(&mut self, member: MemberId) -> sqlx::Result<()> {
        let forget = sqlx::query("DELETE FROM claims WHERE server = $1 AND member = $2");
        self.execute(forget.bind(self.server).bind(member)).await
    }
}
