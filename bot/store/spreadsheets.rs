//! The Google Sheets that teams have linked, and how current each is.

use super::{Revision, Store};
use crate::{base::ids::ServerId, clients::spreadsheet::SheetKey};
use raidbook_core::{Moment, TeamId};

/// A team's Google Sheet.
pub struct LinkedSheet {
    pub sheet: SheetKey,
    pub server: ServerId,
    pub team: TeamId,
    /// The journal's revision when the sheet was last found current. A row may instead hold the server's revision of
    /// that moment, which is also below that of any later change.
    pub revision: Revision,
    pub fingerprint: String,
    pub written_at: Option<Moment>,
    pub due_at: Moment,
    pub attempts: i64,
    pub problem: Option<String>,
}

type LinkedSheetRow = (String, Revision, String, Option<i64>, i64, i64, Option<String>);

fn team_id(stored: i64) -> Option<TeamId> {
    stored.try_into().ok().map(TeamId)
}

impl Store {
    pub async fn linked_sheet(&self, server: ServerId, team: TeamId) -> sqlx::Result<Option<LinkedSheet>> {
        let row: Option<LinkedSheetRow> = sqlx::query_as(
            "SELECT id, revision, fingerprint, written_at, due_at, attempts, problem
             FROM spreadsheets WHERE server = $1 AND team = $2",
        )
        .bind(server)
        .bind(i64::from(team.0))
        .fetch_optional(&self.readers)
        .await?;
        Ok(row.and_then(|(id, revision, fingerprint, written_at, due_at, attempts, problem)| {
            let (sheet, written_at, due_at) = (id.parse().ok()?, written_at.map(Moment), Moment(due_at));
            Some(LinkedSheet { sheet, server, team, revision, fingerprint, written_at, due_at, attempts, problem })
        }))
    }

    /// The server that a sheet belongs to, and the team that it shows now.
    pub async fn sheet_owner(&self, sheet: &SheetKey) -> sqlx::Result<Option<(ServerId, Option<TeamId>)>> {
        let query = sqlx::query_as("SELECT server, team FROM spreadsheets WHERE id = $1").bind(sheet.as_str());
        let row: Option<(ServerId, Option<i64>)> = query.fetch_optional(&self.readers).await?;
        Ok(row.map(|(server, team)| (server, team.and_then(team_id))))
    }

    /// Links a sheet in place of the team's last. False, with nothing changed, if the sheet is another server's.
    pub async fn link_sheet(&self, server: ServerId, team: TeamId, sheet: &SheetKey) -> sqlx::Result<bool> {
        let mut transaction = self.writers.begin_with(self.begin).await?;
        sqlx::query(UNLINK).bind(server).bind(i64::from(team.0)).execute(&mut *transaction).await?;
        let upsert = sqlx::query(
            "INSERT INTO spreadsheets (id, server, team, revision, fingerprint, due_at, attempts, leased_until)
             VALUES ($1, $2, $3, 0, '', 0, 0, 0)
             ON CONFLICT (id) DO UPDATE SET team = $3, fingerprint = '', due_at = 0, attempts = 0, problem = NULL
             WHERE spreadsheets.server = $2",
        );
        let upsert = upsert.bind(sheet.as_str()).bind(server).bind(i64::from(team.0));
        if upsert.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(false);
        }
        transaction.commit().await.map(|()| true)
    }

    /// Returns whether the team had a linked sheet.
    pub async fn unlink_sheet(&self, server: ServerId, team: TeamId) -> sqlx::Result<bool> {
        let unlink = sqlx::query(UNLINK).bind(server).bind(i64::from(team.0));
        Ok(unlink.execute(&self.writers).await?.rows_affected() > 0)
    }

    /// The teams whose sheets are due, longest wait first. After a failure, a change does not cut the wait short.
    pub async fn sheets_due(&self, now: Moment) -> sqlx::Result<Vec<(ServerId, TeamId)>> {
        let rows: Vec<(ServerId, i64)> = sqlx::query_as(
            "SELECT server, team FROM spreadsheets LEFT JOIN servers ON servers.id = spreadsheets.server
             WHERE team IS NOT NULL AND leased_until <= $1
               AND (spreadsheets.due_at <= $1 OR attempts = 0 AND spreadsheets.revision < servers.journal_revision)
             ORDER BY spreadsheets.due_at",
        )
        .bind(now.0)
        .fetch_all(&self.readers)
        .await?;
        Ok(rows.into_iter().filter_map(|(server, team)| Some((server, team_id(team)?))).collect())
    }

    /// False if another task is writing the sheet, since its older rows could land on top of newer ones.
    pub async fn lease_sheet(&self, server: ServerId, team: TeamId, now: Moment, until: Moment) -> sqlx::Result<bool> {
        let lease = sqlx::query(
            "UPDATE spreadsheets SET leased_until = $4 WHERE server = $1 AND team = $2 AND leased_until <= $3",
        );
        let lease = lease.bind(server).bind(i64::from(team.0)).bind(now.0).bind(until.0);
        Ok(lease.execute(&self.writers).await?.rows_affected() > 0)
    }

    /// Stores a write's outcome and ends the lease. A sheet that was linked to another team meanwhile stays due.
    pub async fn release_sheet(&self, linked: &LinkedSheet) -> sqlx::Result<()> {
        let release = sqlx::query(
            "UPDATE spreadsheets SET leased_until = 0, revision = $4, fingerprint = $5, written_at = $6,
                due_at = CASE WHEN team = $3 THEN $7 ELSE due_at END, attempts = $8, problem = $9
             WHERE id = $1 AND server = $2",
        );
        let release = release.bind(linked.sheet.as_str()).bind(linked.server).bind(i64::from(linked.team.0));
        let release = release.bind(linked.revision).bind(&linked.fingerprint).bind(linked.written_at.map(|at| at.0));
        let release = release.bind(linked.due_at.0).bind(linked.attempts).bind(linked.problem.as_deref());
        release.execute(&self.writers).await.map(drop)
    }
}

const UNLINK: &str = "UPDATE spreadsheets SET team = NULL WHERE server = $1 AND team = $2";
