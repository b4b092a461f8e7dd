//! A whole server's data: exporting what is shared, loading that elsewhere, and erasing everything.

mod file;

pub use file::{BadExport, Shared};

use crate::{
    book::{Asker, Book},
    change::Consent,
    ids::{BatchId, Owner},
    journal::Entry,
    moment::Moment,
    name::Name,
    pugs::{Part, Pool},
    report::{Command, File, Line, Next, Offer, Report, Span, Tone, count, strong},
    say,
    schedule::{Post, PostKind},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Export,
    Load { file: Packed, consent: Consent },
    Erase { consent: Consent },
}

/// An export, which a preview's button carries until it is pressed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Packed(pub Vec<u8>);

impl From<Packed> for String {
    fn from(file: Packed) -> Self {
        STANDARD.encode(file.0)
    }
}

impl TryFrom<String> for Packed {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        STANDARD.decode(text).map(Self)
    }
}

impl Request {
    pub(crate) fn is_confirmation(&self) -> bool {
        matches!(self, Self::Load { consent, .. } | Self::Erase { consent } if *consent != Consent::NotAsked)
    }

    fn offered(self, label: &str) -> Offer {
        Offer { label: label.to_owned(), team: None, implied_team: None, next: Next::Data(self) }
    }
}

/// How much a server or an export holds. It is known even of a journal that will not open.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Holdings {
    pub changes: usize,
    pub claims: usize,
    /// Those with keys or lockouts.
    pub members: usize,
}

impl Holdings {
    fn lines(self) -> Vec<Line> {
        let loot = format!("Loot, bonuses, teams and rules: {} in the log", count(self.changes, "change"));
        let lines = [
            (self.changes, loot),
            (self.claims, format!("{} to characters", count(self.claims, "claim"))),
            (self.members, format!("The keys and lockouts of {}", count(self.members, "member"))),
        ];
        lines.into_iter().filter(|(number, _)| *number > 0).map(|(_, line)| line.into()).collect()
    }

    /// What a yes given now would be a yes to.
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
    let mut report = Report::new("Erased", Tone::Done);
    report.summary = vec![
        say!["I hold nothing of this server's now. What I posted in Discord or wrote in a Google Sheet stays there."],
        say!["Whoever runs this bot may have backups, which keep it until they are rotated out."],
    ];
    report
}

pub fn export(journal: Vec<Entry>, claims: &[(Owner, Name)], pool: &Pool, now: Moment) -> Report {
    let shared = pool.only_shared();
    let holdings = Holdings { changes: journal.len(), claims: claims.len(), members: shared.member_count() };
    if holdings.lines().is_empty() {
        let summary = vec![say!["This server has no shared data yet."]];
        return Report { summary, ..Report::new("Nothing to export", Tone::Plain) };
    }
    let mut report = Report::new("This server's data", Tone::Done);
    report.summary.push(say![
        "Any Raidbook can load this file. It holds hidden reserves and ratings of strangers, so keep it among the officers."
    ]);
    report.section("In the file", holdings.lines());
    report.notes.push(say![
        "Left out: whatever members keep private, all contacts, notes and templates, and the set-up of roles, channels, webhooks and the relay."
    ]);
    let name = format!("raidbook-server-{}.json.gz", now.utc().date_naive());
    report.files.push(File { name, bytes: file::write(journal, claims, &shared, now) });
    report
}

/// What loading an export comes to.
pub struct Load {
    pub report: Report,
    /// In place of the server's own.
    pub journal: Vec<Entry>,
    pub book: Book,
    /// As well as the server's own.
    pub claims: Vec<(Owner, Name)>,
    pub pool: Pool,
    pub parts: Vec<(Part, Option<String>)>,
    /// Only edits: the export's digests were posted where it came from.
    pub posts: Vec<Post>,
}

impl Shared {
    fn holdings(&self) -> Holdings {
        Holdings { changes: self.journal.len(), claims: self.claims.len(), members: self.pool.member_count() }
    }

    pub fn ask_to_load(&self, file: Packed, here: Holdings, consent: Consent) -> Report {
        let yes = Request::Load { file, consent: here.seen() }.offered("Load it");
        let mut report = here.question("Load this export?", consent, yes);
        report.summary.push(say!["It was made on ", Span::Time(self.exported_at), "."]);
        if here.changes > 0 {
            report.summary.push(say![
                strong("It replaces this server's loot, bonuses, teams and rules"),
                format!(" ({} in the log), and that cannot be undone.", count(here.changes, "change"))
            ]);
        }
        if here.claims + here.members > 0 {
            report.summary.push(say!["The claims, keys and lockouts that members already have here stay as they are."]);
        }
        report.section("In the file", self.holdings().lines());
        report
    }

    pub fn load(self, book: &Book, pool: &Pool, asker: &Asker) -> Load {
        let mut report = Report::new("Loaded", Tone::Done);
        report.section("From the file", self.holdings().lines());
        report.notes.push(say![
            "An export holds no roles or channels. If this server has none yet, pick them with ",
            Command::OfficerRole,
            " and ",
            Command::DigestChannel,
            "."
        ]);
        let mut posts = self.book.posts(book, None, asker);
        posts.retain(|post| !post.kind.is_for_officers());
        for post in posts.iter_mut().filter(|post| post.kind == PostKind::Digest) {
            post.kind = PostKind::ChangedDigest;
        }
        let joined = pool.joined_by(&self.pool);
        let Self { journal, book, claims, .. } = self;
        Load { report, journal, book, claims, parts: joined.changes_since(pool), pool: joined, posts }
    }
}
