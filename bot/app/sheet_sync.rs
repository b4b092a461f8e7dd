//! Writes one team's Google Sheet. No transaction is held while Google is waited for, so a slow
//! Google cannot delay a digest or an answer.

use super::{App, outbox::alerts};
use crate::{
    base::{error::Error, ids::ServerId},
    clients::spreadsheet::{Google, GoogleError},
    store::LinkedSheet,
};
use raidbook_core::{
    Asker, TeamId,
    report::{Command, Line, Span},
    say,
};
use sha2::{Digest, Sha256};
use std::time::Duration;
use tokio::time::timeout;

/// This leaves room for one call that takes all the time that Google allows itself.
const LONGEST_WRITE: Duration = Duration::from_secs(240);
/// A lease outlasts the longest write.
const LEASE_SECONDS: i64 = 300;
const LONGEST_RETRY_SECONDS: i64 = 900;
/// A phase can begin with no change to the journal, and a sheet can be shared again unannounced.
const RECHECK_SECONDS: i64 = 3600;
/// After this many failures in a row, which take about 17 minutes, an outage is reported to the officers.
const FAILURES_BEFORE_ALERT: i64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WriteWhen {
    Changed,
    /// Somebody asked for a write, perhaps because a tab was deleted or written over.
    Always,
}

/// Officers hear of each cause once: at once if somebody must fix it, and otherwise when it has lasted.
fn is_worth_telling(is_transient: bool, attempts: i64, is_new_cause: bool) -> bool {
    if is_transient { attempts == FAILURES_BEFORE_ALERT } else { is_new_cause }
}

impl LinkedSheet {
    /// What to tell an officer, if the last write failed.
    pub fn problem_notice(&self) -> Option<Line> {
        Some(say![
            "I cannot update ",
            Span::Link { text: "the Google Sheet".to_owned(), url: self.sheet.url() },
            format!(". {} I keep trying, and ", self.problem.as_ref()?),
            Command::RefreshSheet,
            " tries at once."
        ])
    }
}

impl App {
    /// Writes a team's sheet, and stores what Google said. False if another task is writing the sheet just now.
    pub async fn update_sheet(
        &self,
        google: &Google,
        server: ServerId,
        team: TeamId,
        when: WriteWhen,
    ) -> Result<bool, Error> {
        let now = self.clock.now();
        if !self.store.lease_sheet(server, team, now, now.plus(LEASE_SECONDS)).await? {
            return Ok(false);
        }
        let Some(mut linked) = self.store.linked_sheet(server, team).await? else { return Ok(true) };
        let (problem, is_transient) = match self.write_sheet(google, &mut linked, when).await {
            Ok(Ok(())) => (None, false),
            Ok(Err(error)) => (Some(error.to_string()), matches!(error, GoogleError::Unavailable(_))),
            Err(fault) => {
                tracing::error!("server {server}'s workbook could not be made: {fault}");
                (Some("Something went wrong on my side. Tell whoever runs this bot.".to_owned()), true)
            }
        };
        linked.attempts = if problem.is_some() { linked.attempts + 1 } else { 0 };
        let wait = if is_transient { LONGEST_RETRY_SECONDS.min(1 << linked.attempts.min(10)) } else { RECHECK_SECONDS };
        if let Some(problem) = &problem {
            tracing::warn!("server {server}'s Google Sheet is tried again in {wait} s: {problem}");
        }
        let is_news = problem.is_some() && is_worth_telling(is_transient, linked.attempts, problem != linked.problem);
        (linked.due_at, linked.problem) = (self.clock.now().plus(wait), problem);
        // Whoever asked for a write hears of its failure in the answer, and needs no alert.
        if let Some(line) = linked.problem_notice().filter(|_| is_news && when == WriteWhen::Changed) {
            let notice = alerts::notice("Officers: a Google Sheet is out of date", line);
            let mut write = self.store.write(server).await?;
            write.tell_officers(&format!("sheet/{team}"), &notice, now).await?;
            write.commit().await?;
        }
        self.store.release_sheet(&linked).await?;
        Ok(true)
    }

    async fn write_sheet(
        &self,
        google: &Google,
        linked: &mut LinkedSheet,
        when: WriteWhen,
    ) -> Result<Result<(), GoogleError>, Error> {
        let revision = self.store.journal_revision(linked.server).await?;
        let (book, team, asker) =
            (self.book(linked.server, revision).await?, linked.team, Asker::officer("", self.clock.now()));
        let made = self.workers.run(linked.server, move || {
            let workbook = book.workbook(team, &asker)?;
            Some((format!("{:x}", Sha256::digest(serde_json::to_vec(&workbook).ok()?)), workbook))
        });
        // A deleted team's sheet stays as it is, and is updated again if the deletion is undone.
        let is_stale = |(fingerprint, _): &(String, _)| when == WriteWhen::Always || *fingerprint != linked.fingerprint;
        if let Some((fingerprint, workbook)) = made.await?.filter(is_stale) {
            // A write that fails may have landed all the same, or in part.
            linked.fingerprint.clear();
            let written = timeout(LONGEST_WRITE, google.write(&linked.sheet, workbook)).await;
            if let Err(error) = written.unwrap_or(Err(GoogleError::Unavailable("it took too long".to_owned()))) {
                return Ok(Err(error));
            }
            (linked.fingerprint, linked.written_at) = (fingerprint, Some(self.clock.now()));
        }
        linked.revision = revision;
        Ok(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outage_is_told_once_when_it_has_lasted_and_a_refusal_at_once() {
        let told = |is_transient| {
            (1..100).filter(|&attempt| is_worth_telling(is_transient, attempt, attempt == 1)).collect::<Vec<_>>()
        };
        assert_eq!((told(true), told(false)), (vec![10], vec![1]));
    }
}
