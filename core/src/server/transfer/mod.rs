//! A whole server's data: exporting what is shared, loading that elsewhere, and erasing everything.

mod file;
pub(crate) mod load;

pub use crate::request::transfer::{Packed, Request};
pub use file::{BadExport, ServerExport, continues};
pub use load::{Load, Replaced, keep_replaced, undone};

use crate::{
    game::{BatchId, Moment},
    journal::Entry,
    loot::{claims::Claim, raids::Announced},
    pugs::Pool,
    report::{File, Line, Offer, Offerable, Report, Tone, say, strong},
    request::Consent,
    text::count,
};

/// How much a server or an export holds. It is known even of a journal that will not open.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Holdings {
    pub changes: usize,
    pub claims: usize,
    pub raids: usize,
    /// The number of members with keys or lockouts.
    pub members: usize,
}

impl Holdings {
    fn lines(self) -> Vec<Line> {
        let loot = format!("Loot, bonuses, teams and rules: {} in the log", count(self.changes, "change"));
        let lines = [
            (self.changes, loot),
            (self.claims, format!("{} to characters", count(self.claims, "claim"))),
            (self.raids, format!("{}, with sign-ups and reserves", count(self.raids, "announced raid"))),
            (self.members, format!("The keys and lockouts of {}", count(self.members, "member"))),
        ];
        lines.into_iter().filter(|(number, _)| *number > 0).map(|(_, line)| line.into()).collect()
    }

    /// The consent that a confirming button would carry if it were made now.
    fn seen(self) -> Consent {
        Consent::Previewed(BatchId(u32::try_from(self.changes + 1).unwrap_or(u32::MAX)))
    }

    pub fn is_agreed(self, consent: Consent) -> bool {
        consent == Consent::Given || consent == self.seen()
    }

    fn question(self, title: &str, consent: Consent, yes: Offer) -> Report {
        let mut report = Report::new(title, Tone::Caution);
        if consent != Consent::NotAsked {
            report.summary.push(say!["Something else changed since I asked, so look again."]);
        }
        report.notes.push(say!["Nothing has changed yet."]);
        report.offers.push(yes);
        report.offers.extend((!self.lines().is_empty()).then(|| Request::Export.offered("Export first")));
        report
    }

    pub fn ask_to_erase(self, consent: Consent) -> Report {
        let yes = Request::Erase { consent: self.seen() }.offered("Erase everything");
        let mut report = self.question("Erase all of this server's data?", consent, yes);
        report.summary.push(say![
            strong("This cannot be undone."),
            " Members' private keys, notes and contacts go too, and no export holds those."
        ]);
        let set_up = say!["The set-up: the officers' role, digest channels, reminders, relay codes and sheet links"];
        report.section("This goes", self.lines().into_iter().chain([set_up]));
        report
    }
}

pub fn erased() -> Report {
    Report::new("Erased", Tone::Done)
        .saying("I hold nothing of this server's now. What I posted in Discord or wrote in a Google Sheet stays there.")
        .saying("Backups that whoever runs this bot has made hold it until they are removed.")
}

pub fn export(journal: Vec<Entry>, mut claims: Vec<Claim>, raids: Vec<Announced>, pool: &Pool, now: Moment) -> Report {
    claims.retain(|claim| !claim.is_waiting);
    let shared = pool.only_shared();
    let holdings =
        Holdings { changes: journal.len(), claims: claims.len(), raids: raids.len(), members: shared.member_count() };
    if holdings.lines().is_empty() {
        return Report::new("Nothing to export", Tone::Plain).saying("This server has no shared data yet.");
    }
    let mut report = Report::new("This server's data", Tone::Done);
    report.summary.push(say![
        "Any Raidbook can load this file. It holds hidden reserves, the reasons for corrections and ratings of strangers, so keep it among the officers."
    ]);
    report.section("In the file", holdings.lines());
    report.notes.push(say![
        "Left out: whatever members keep private, all contacts, notes and templates, and the set-up of roles, channels, webhooks and the relay."
    ]);
    let name = format!("raidbook-server-{}.json.gz", now.utc().date_naive());
    report.files.push(File { name, bytes: file::write(journal, &claims, raids, &shared, now) });
    report
}
