//! The workbook as a file, and a team's link to its Google Sheet.

use super::Caller;
use crate::{
    app::{App, sheet_sync::WriteWhen},
    base::{
        error::{Error, Fault, Refused},
        ids::ServerId,
    },
    clients::spreadsheet::{Google, GoogleError, SheetKey, SpreadsheetError, proof_tab, xlsx},
    store::{LinkedSheet, ServerSettings},
};
use raidbook_core::{
    Asker, Book, TeamId,
    report::{File, Line, Next, Offer, Report, Span, Tone, strong},
    say,
};
use std::{sync::Arc, time::Duration};

/// How often, and how many times, a command checks whether a write that is under way has ended.
const POLL_INTERVAL: Duration = Duration::from_millis(250);
const MOST_POLLS: usize = 80;

pub enum Spreadsheet {
    Get,
    /// Links a sheet. With no address, it shows how to prepare a sheet.
    Link {
        url: Option<String>,
        /// The admin has agreed that raiders will reach the sheet's own tabs.
        confirmed: bool,
    },
    Refresh,
    Unlink,
}

impl App {
    pub(super) async fn spreadsheet(
        &self,
        caller: &Caller,
        settings: &ServerSettings,
        asker: Asker,
        request: Spreadsheet,
    ) -> Result<Report, Error> {
        let (server, book) = (caller.server, self.book(caller.server, settings.journal_revision).await?);
        match request {
            Spreadsheet::Get => self.download(caller, settings, book, asker).await,
            Spreadsheet::Link { url: None, .. } => Ok(steps(Google::connection()?, server)),
            Spreadsheet::Link { url: Some(url), confirmed } => {
                let (google, team) = (Google::connection()?, book.team(&asker)?);
                let is_a_team = |other| book.settings(&asker).iter().any(|settings| settings.team == other);
                let sheet: SheetKey = url.parse()?;
                let owner = self.store.sheet_owner(&sheet).await?;
                match owner {
                    Some((owner, _)) if owner != server => return Err(SpreadsheetError::AnotherServers.into()),
                    Some((_, Some(other))) if other != team && is_a_team(other) => {
                        return Err(SpreadsheetError::AnotherTeams.into());
                    }
                    _ => {}
                }
                let is_linked = owner.is_some_and(|(_, linked)| linked == Some(team));
                if !is_linked {
                    let tabs = own_tabs(google, &sheet, server, owner.is_some()).await?;
                    if !tabs.is_empty() && !confirmed {
                        return Ok(ask_about_tabs(&tabs, url, &asker, team));
                    }
                }
                if !self.store.link_sheet(server, team, &sheet).await? {
                    return Err(SpreadsheetError::AnotherServers.into());
                }
                let linked = self.write_now(google, caller, team).await?;
                let (title, tone) = match linked.problem {
                    Some(_) => ("The Google Sheet is linked, but not written", Tone::Caution),
                    None => ("Google Sheet linked", Tone::Done),
                };
                let mut report = Report { summary: state(&linked, caller), ..Report::new(title, tone) };
                report.summary.push(say![
                    "It is written again after every change. Share it with your raiders as Editors, since Google lets no Viewer use a dropdown. My tabs are locked but for those, and I leave yours alone."
                ]);
                Ok(report)
            }
            Spreadsheet::Refresh => {
                let linked = self.write_now(Google::connection()?, caller, book.team(&asker)?).await?;
                match linked.problem {
                    Some(problem) => Err(SpreadsheetError::NotWritten(problem).into()),
                    None => Ok(Report {
                        summary: state(&linked, caller),
                        ..Report::new("Google Sheet written", Tone::Done)
                    }),
                }
            }
            Spreadsheet::Unlink => {
                if !self.store.unlink_sheet(server, book.team(&asker)?).await? {
                    return Err(SpreadsheetError::NotLinked.into());
                }
                let summary = vec![say!["It stays as it is, and is no longer updated. Its owner can delete my tabs."]];
                Ok(Report { summary, ..Report::new("Google Sheet unlinked", Tone::Done) })
            }
        }
    }

    async fn download(
        &self,
        caller: &Caller,
        settings: &ServerSettings,
        book: Arc<Book>,
        asker: Asker,
    ) -> Result<Report, Error> {
        let (team, notes) = (book.team_to_read(&asker)?, book.warnings(&asker)?);
        let make = move || book.workbook(team, &asker).map(|workbook| (xlsx::write(&workbook), workbook.team));
        let (bytes, name) = self.workers.run(caller.server, make).await?.ok_or(Refused::StaleButton)?;
        let bytes = bytes.map_err(|error| Fault::doing("writing the workbook")(std::io::Error::other(error)))?;
        let title = name.as_ref().map_or("Spreadsheet".to_owned(), |name| format!("Spreadsheet · {name}"));
        let plain = name.iter().flat_map(|name| name.split(|c: char| !c.is_ascii_alphanumeric()));
        let words: Vec<&str> = ["Raidbook"].into_iter().chain(plain).filter(|word| !word.is_empty()).collect();
        let mut report = Report { notes, ..Report::new(title, Tone::Plain) };
        report.files.push(File { name: format!("{}.xlsx", words.join("-")), bytes });
        report.summary.push(say![
            "Bonuses, loot, slots and raids as they are now. On a lookup tab, pick from the yellow cell. That takes a spreadsheet app: a preview shows only the first pick."
        ]);
        if let Some(linked) = self.store.linked_sheet(caller.server, team).await? {
            report.summary.extend(state(&linked, caller));
            let is_behind = linked.problem.is_none() && linked.revision < settings.journal_revision;
            report.summary.extend(is_behind.then(|| say!["The latest change is not in it yet."]));
        }
        Ok(report)
    }

    /// Writes the team's sheet, after any write that is under way, and returns its state afterwards.
    async fn write_now(&self, google: &Google, caller: &Caller, team: TeamId) -> Result<LinkedSheet, Error> {
        let linked = async || {
            Ok::<_, Error>(self.store.linked_sheet(caller.server, team).await?.ok_or(SpreadsheetError::NotLinked)?)
        };
        linked().await?;
        for _ in 0..MOST_POLLS {
            if self.update_sheet(google, caller.server, team, WriteWhen::Always).await? {
                return linked().await;
            }
            tokio::time::sleep(POLL_INTERVAL).await;
        }
        let problem = "Another write is still under way, for five minutes at most.".to_owned();
        Ok(LinkedSheet { problem: Some(problem), ..linked().await? })
    }
}

/// The sheet's tabs that are neither ours nor the proof that it is this server's. A sheet that cannot be
/// opened gets the same answer as one without that proof, which tells a stranger nothing about it.
async fn own_tabs(
    google: &Google,
    sheet: &SheetKey,
    server: ServerId,
    is_proven: bool,
) -> Result<Vec<String>, SpreadsheetError> {
    let unproven = || SpreadsheetError::Unproven { account: google.email().to_owned(), server };
    let tabs = google.other_tabs(sheet).await.map_err(|error| match error {
        GoogleError::NotShared(_) | GoogleError::Gone if !is_proven => unproven(),
        error => SpreadsheetError::Google(error),
    })?;
    let (proofs, own): (Vec<_>, Vec<_>) =
        tabs.into_iter().partition(|tab| tab.trim().eq_ignore_ascii_case(&proof_tab(server)));
    if is_proven || !proofs.is_empty() { Ok(own) } else { Err(unproven()) }
}

fn ask_about_tabs(tabs: &[String], url: String, asker: &Asker, team: TeamId) -> Report {
    let mut report = Report::new("Link a sheet that has other tabs?", Tone::Caution);
    report.summary = vec![
        say![
            "Raiders need to be Editors to use my dropdowns, and Google shares a sheet whole. ",
            strong("They could then read and edit these tabs too"),
            ", hidden ones included."
        ],
        say!["To keep those to yourselves, link a new, empty sheet instead."],
    ];
    report.section("Its other tabs", tabs.iter().map(|tab| say![tab.as_str()]));
    report.notes.push(say!["Nothing has changed yet."]);
    let (label, next) = ("Link it anyway".to_owned(), Next::LinkSheet(url));
    report.offers.push(Offer { label, team: asker.team.clone(), implied_team: Some(team), next });
    report
}

fn state(linked: &LinkedSheet, caller: &Caller) -> Vec<Line> {
    // A terminal shows only a link's text, and Discord does not link a text that is an address.
    let text = if caller.member.is_some() { "open it".to_owned() } else { linked.sheet.url() };
    let sheet = Span::Link { text, url: linked.sheet.url() };
    let written = linked.written_at.map_or(say!["not written yet"], |at| say!["last written ", Span::Relative(at)]);
    let problem = linked.problem.as_ref().map(|problem| {
        say![strong("It is out of date."), format!(" {problem} I try again "), Span::Relative(linked.due_at), "."]
    });
    [say!["Google Sheet, ", written, ": ", sheet]].into_iter().chain(problem).collect()
}

fn steps(google: &Google, server: ServerId) -> Report {
    let summary = vec![
        say!["1. Create a new sheet at sheets.new. Raiders will be able to read and edit any other tab in it."],
        say!["2. Press Share, and add ", strong(google.email()), " as an Editor."],
        say!["3. Name its tab ", strong(proof_tab(server)), ", which shows me that it is this server's."],
        say!["4. Run this command again with the sheet's address."],
    ];
    Report { summary, ..Report::new("Linking a Google Sheet", Tone::Plain) }
}
