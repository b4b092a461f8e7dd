//! A server's export: one JSON object, gzipped, so that any damage is noticed. It is a stored format.

use crate::{
    game::{BatchId, Moment, Name, Owner},
    journal::Entry,
    loot::{Book, claims, raids::Announced},
    pugs::{Pool, PoolPart, Unreadable},
};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use std::io::{Read, Write};

const FORMAT: &str = "raidbook-server";
const VERSION: u32 = 1;
const GZIP: [u8; 2] = [0x1f, 0x8b];

/// A server's export once it has been read: all the data that the server's members share.
pub struct ServerExport {
    pub journal: Vec<Entry>,
    pub(super) claims: Vec<claims::Claim>,
    pub(super) raids: Vec<Announced>,
    pub(super) book: Book,
    pub(super) pool: Pool,
    pub(super) exported_at: Moment,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadExport {
    #[error("It is not a server's export. Those are called raidbook-server-DATE.json.gz.")]
    Foreign,
    #[error("It was made by a later Raidbook. Whoever runs this one needs to update it.")]
    Newer,
    #[error("It is damaged or cut short. Download it again, or export it again.")]
    Damaged,
    #[error("It unpacks to over {0} MiB, which is more than I load this way.")]
    TooLarge(usize),
}

#[derive(Serialize, Deserialize)]
struct Head {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Version1 {
    format: String,
    version: u32,
    exported_at: Moment,
    /// Each batch as it is stored, oldest first.
    journal: Vec<String>,
    claims: Vec<Claim>,
    pugs: Vec<PugPart>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    raids: Vec<Announced>,
}

/// Ids are text, since many readers of JSON would round them.
#[derive(Serialize, Deserialize)]
struct Claim {
    member: String,
    character: String,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum PugPart {
    Guild { text: String },
    Saves { member: String, text: String },
    Choices { member: String, text: String },
}

pub(super) fn write(
    mut journal: Vec<Entry>,
    claims: &[claims::Claim],
    raids: Vec<Announced>,
    shared: &Pool,
    now: Moment,
) -> Vec<u8> {
    journal.sort_by_key(|entry| entry.batch);
    let claim =
        |claim: &claims::Claim| Claim { member: claim.member.to_string(), character: claim.character.to_string() };
    let part = |(part, text): (PoolPart, Option<String>)| {
        text.map(|text| match part {
            PoolPart::Guild => PugPart::Guild { text },
            PoolPart::Saves(member) => PugPart::Saves { member: member.0.to_string(), text },
            PoolPart::Choices(member) => PugPart::Choices { member: member.0.to_string(), text },
        })
    };
    let file = Version1 {
        format: FORMAT.to_owned(),
        version: VERSION,
        exported_at: now,
        journal: journal.into_iter().map(|entry| entry.text).collect(),
        claims: claims.iter().map(claim).collect(),
        pugs: shared.changes_since(&Pool::default()).into_iter().filter_map(part).collect(),
        raids,
    };
    // Neither serialising texts nor writing to memory can fail.
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    let _ = packer.write_all(&serde_json::to_vec(&file).unwrap_or_default());
    packer.finish().unwrap_or_default()
}

impl ServerExport {
    /// Reads and checks an export, which may unpack to at most `most` bytes.
    pub fn read(bytes: &[u8], most: usize) -> Result<Self, BadExport> {
        let json = unpacked(bytes, most)?;
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&json);
        match serde_json::from_slice(json) {
            Ok(Head { format, .. }) if format != FORMAT => return Err(BadExport::Foreign),
            Ok(Head { version, .. }) if version > VERSION => return Err(BadExport::Newer),
            Err(_) if !json.starts_with(format!(r#"{{"format":"{FORMAT}""#).as_bytes()) => {
                return Err(BadExport::Foreign);
            }
            _ => {}
        }
        let file: Version1 = serde_json::from_slice(json).map_err(|_| BadExport::Damaged)?;

        let journal: Vec<Entry> =
            (1..).zip(file.journal).map(|(id, text)| Entry { batch: BatchId(id), text }).collect();
        let book = Book::open(&journal).map_err(|_| BadExport::Damaged)?;
        // A gap would make the next batch's number clash, and PostgreSQL stores no NUL.
        let is_whole = book.journal.batches().map(|batch| batch.id).eq(journal.iter().map(|entry| entry.batch));
        if !is_whole
            || journal.iter().any(|entry| entry.text.contains('\0'))
            || !file.raids.iter().all(Announced::is_valid)
        {
            return Err(BadExport::Damaged);
        }

        let claim = |Claim { member, character }| {
            Some(claims::Claim { member: owner(&member)?, character: Name::new(&character)?, is_waiting: false })
        };
        let claims = file.claims.into_iter().map(claim).collect::<Option<_>>().ok_or(BadExport::Damaged)?;
        let part = |part| match part {
            PugPart::Guild { text } => Some((PoolPart::Guild, text)),
            PugPart::Saves { member, text } => Some((PoolPart::Saves(owner(&member)?), text)),
            PugPart::Choices { member, text } => Some((PoolPart::Choices(owner(&member)?), text)),
        };
        let parts: Vec<_> = file.pugs.into_iter().map(part).collect::<Option<_>>().ok_or(BadExport::Damaged)?;
        let pool = Pool::open(&parts).map_err(|why| match why {
            Unreadable::Newer => BadExport::Newer,
            Unreadable::Damaged(_) => BadExport::Damaged,
        })?;
        // An edited file must not put notes or contacts in a member's mouth.
        Ok(Self {
            journal,
            claims,
            raids: file.raids,
            book,
            pool: pool.without_secrets(&|_| true),
            exported_at: file.exported_at,
        })
    }
}

/// Whether the export `newer` has the whole journal of the export `older`, and so can take its place.
pub fn continues(newer: &[u8], older: &[u8], most: usize) -> bool {
    let journal = |bytes| Some(serde_json::from_slice::<Version1>(&unpacked(bytes, most).ok()?).ok()?.journal);
    journal(newer).zip(journal(older)).is_some_and(|(newer, older)| newer.starts_with(&older))
}

fn owner(id: &str) -> Option<Owner> {
    id.parse().ok().map(Owner)
}

/// An export's JSON. A file that is not gzipped is taken as it is, since some browsers unpack a download.
fn unpacked(bytes: &[u8], most: usize) -> Result<Vec<u8>, BadExport> {
    let source: Box<dyn Read> =
        if bytes.starts_with(&GZIP) { Box::new(GzDecoder::new(bytes)) } else { Box::new(bytes) };
    let mut json = Vec::new();
    source.take(most as u64 + 1).read_to_end(&mut json).map_err(|_| BadExport::Damaged)?;
    if json.len() > most { Err(BadExport::TooLarge(most >> 20)) } else { Ok(json) }
}
