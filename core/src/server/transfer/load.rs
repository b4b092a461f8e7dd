//! Loading an export in place of a server's loot, and bringing back what that replaced.

use super::{Holdings, ServerExport, file};
use crate::{
    game::{Moment, Owner},
    journal::Entry,
    loot::{
        Asker, Book,
        claims::{Claim, Identity, identities},
        posts::schedule::{Post, PostKind, posts_after},
        raids::{Announced, merged},
    },
    pugs::{Pool, PoolPart, Withdrawal},
    report::{Command, Offerable, Privacy, Refusal, Report, Section, Span, Tone, say, strong},
    request::{
        Consent,
        transfer::{Packed, Request},
    },
    text::count,
};
use std::collections::{BTreeMap, BTreeSet};

/// The outcome of loading an export: the reply, and the data to store.
pub struct Load {
    pub report: Report,
    /// The journal that replaces the server's own.
    pub journal: Vec<Entry>,
    pub book: Book,
    /// The server's own claims, and those that the export adds.
    pub claims: Vec<Claim>,
    /// The server's own announced raids, and those that the export adds.
    pub raids: Vec<Announced>,
    pub pool: Pool,
    pub parts: Vec<(PoolPart, Option<String>)>,
    /// Edits of posted digests only, since the export's digests were posted where it came from.
    pub posts: Vec<Post>,
}

/// A journal that a load replaced, stored so that the load can be undone.
pub struct Replaced {
    pub number: u32,
    pub at: Moment,
    pub changes: usize,
}

/// The journal as an export of its own, or `None` if it is empty or the load leaves it as it is.
pub fn keep_replaced(mut journal: Vec<Entry>, by: &[Entry], now: Moment) -> Option<Vec<u8>> {
    journal.sort_by_key(|entry| entry.batch);
    let is_same = journal.iter().map(|old| &old.text).eq(by.iter().map(|new| &new.text));
    (!is_same && !journal.is_empty()).then(|| file::write(journal, &[], Vec::new(), &Pool::default(), now))
}

/// The reply to a load, reworded for a load that undoes another and so cancels this many raids.
pub fn undone(mut loaded: Report, cancelled: usize) -> Report {
    loaded.summary.extend(
        (cancelled > 0)
            .then(|| say![format!("I cancelled the {} that the load brought.", count(cancelled, "announced raid"))]),
    );
    loaded.offers.iter_mut().for_each(|offer| offer.label = "Load it again".to_owned());
    Report { title: "The load is undone".to_owned(), ..loaded }
}

impl Replaced {
    /// Asks whether to bring this journal back. `others` are the other replaced journals, newest first.
    pub fn ask_to_undo(&self, others: &[Self], here: Holdings, consent: Consent) -> Report {
        let undo = |number, consent| Request::UndoLoad { number: Some(number), consent };
        let mut report =
            here.question("Undo that load?", consent, undo(self.number, here.seen()).offered("Bring it back"));
        report.summary.push(say![
            "The loot, bonuses, teams and rules go back to how they were before the load of ",
            Span::Time(self.at),
            format!(" ({} in the log). What is here now is kept in its turn.", count(self.changes, "change"))
        ]);
        let line = |other: &Self| {
            say![format!("Load {}: ", other.number), Span::Time(other.at), " · ", count(other.changes, "change")]
        };
        let offer = |other: &Self| undo(other.number, Consent::NotAsked).offered(format!("Load {}", other.number));
        report.sections.extend((!others.is_empty()).then(|| Section {
            offers: others.iter().map(offer).collect(),
            ..Section::new("What other loads replaced", others.iter().map(line))
        }));
        report
    }
}

impl ServerExport {
    fn holdings(&self) -> Holdings {
        Holdings {
            changes: self.journal.len(),
            claims: self.claims.len(),
            raids: self.raids.len(),
            members: self.pool.member_count(),
        }
    }

    /// Refuses an export whose keys and lockouts would take the server past its limit.
    pub fn check_room(&self, pool: &Pool) -> Result<(), Refusal> {
        Ok(pool.check_load(&self.pool)?)
    }

    pub fn ask_to_load(&self, file: Packed, here: Holdings, consent: Consent) -> Report {
        let yes = Request::Load { file, consent: here.seen() }.offered("Load it");
        let mut report = here.question("Load this export?", consent, yes);
        report.summary.push(say!["It was made on ", Span::Time(self.exported_at), "."]);
        if here.changes > 0 {
            report.summary.push(say![
                strong("It replaces this server's loot, bonuses, teams and rules"),
                format!(" ({} in the log). I keep those, and ", count(here.changes, "change")),
                Command::UndoLoad,
                " brings them back."
            ]);
        }
        if here.claims + here.members > 0 {
            report.summary.push(say!["The claims, keys and lockouts that members already have here stay as they are."]);
        }
        report
            .summary
            .extend((here.raids > 0).then(|| say!["The raids that are announced here stay, with their sign-ups."]));
        report.section("In the file", self.holdings().lines());
        // The button holds the file, and so data that members may go on to erase.
        Report { privacy: Privacy::Erasable, ..report }
    }

    /// Plans the load. `replaces` says that the server has a journal of its own, which is stored for an undo.
    pub fn load(self, (book, pool): (&Book, &Pool), asker: &Asker, replaces: bool) -> Load {
        let mut report = Report::new("Loaded", Tone::Done);
        if replaces {
            report.summary.push(say![
                "I have kept the loot that this replaced. ",
                Command::UndoLoad,
                " brings it back."
            ]);
            report.offers.push(Request::UndoLoad { number: None, consent: Consent::NotAsked }.offered("Undo the load"));
        }
        let (claims, joined) = (self.claims_beside(pool, asker), pool.merged_with(&self.pool));
        let has_erased = |member| pool.has_withdrawn_since(&self.pool, Withdrawal::Everything(member));
        let raids = merged(&asker.raids, self.raids.clone(), has_erased, asker.now);
        let added = Holdings {
            raids: raids.len() - asker.raids.len(),
            changes: self.journal.len(),
            claims: claims.len() - asker.claims.len(),
            members: joined.member_count() - pool.member_count(),
        };
        report.section("Brought in", added.lines());
        let withdrawn = self.pool.member_count() - self.pool.without_withdrawn(pool).member_count();
        let erased = format!("The data of {} who erased it since", count(withdrawn, "member"));
        report.section("Left out", (withdrawn > 0).then(|| say![erased]));
        report.notes.extend((!replaces).then(|| {
            say![
                "An export holds no roles or channels. If this server has none yet, pick them with ",
                Command::OfficerRole,
                " and ",
                Command::DigestChannel,
                "."
            ]
        }));
        let mut posts = posts_after(&self.book, book, None, asker);
        posts.retain(|post| !post.kind.is_for_officers());
        for post in posts.iter_mut().filter(|post| post.kind == PostKind::Digest) {
            post.kind = PostKind::ChangedDigest;
        }
        let Self { journal, book, .. } = self;
        Load { report, journal, book, claims, raids, parts: joined.changes_since(pool), pool: joined, posts }
    }

    /// The server's claims and the export's. A claim that was given up since the export is not restored, and a claim to
    /// a character that has an owner here waits for an officer.
    fn claims_beside(&self, pool: &Pool, asker: &Asker) -> Vec<Claim> {
        let mut claimants: BTreeMap<Identity, BTreeSet<Owner>> = BTreeMap::new();
        for claim in &asker.claims {
            for identity in identities(&self.book, &claim.character, asker) {
                claimants.entry(identity).or_default().insert(claim.member);
            }
        }
        let mut claims = asker.claims.clone();
        for claim in &self.claims {
            let here: Vec<_> = identities(&self.book, &claim.character, asker)
                .iter()
                .filter_map(|identity| claimants.get(identity))
                .collect();
            let is_withdrawn = pool.has_withdrawn_since(&self.pool, Withdrawal::Claim(claim.member, &claim.character));
            if !is_withdrawn && !here.iter().any(|members| members.contains(&claim.member)) {
                claims.push(Claim { is_waiting: !here.is_empty(), ..claim.clone() });
            }
        }
        claims
    }
}
