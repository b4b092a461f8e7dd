//! Raidbook_Persistence.lua. Its events are lines of JSON: recent ones singly, older ones in packs.

use super::{
    ReadError,
    lua::SavedVariables,
    node::{Node, Position},
};
use crate::{
    game::TeamId,
    records::{
        FileFormat, LootFile, Origin,
        addon::{AddonFormat, AddonTeam, Event, TeamLink},
    },
    text::clipped,
};
use foldhash::HashSet;

pub(super) const VARIABLE: &str = "RaidbookPersistenceDB";
pub(super) const LONGEST_TEAM_NAME: usize = 40;

pub(super) fn read(source: &[u8]) -> Result<LootFile, ReadError> {
    let saved = SavedVariables::load(source).map_err(|error| match error {
        ReadError::SaveCutOff | ReadError::SaveDamaged { .. } => ReadError::AddonSaveDamaged,
        other => other,
    })?;
    let addon_teams = saved.walk(VARIABLE, |database| teams(database))?.transpose()?.unwrap_or_default();
    Ok(LootFile { addon_teams, ..LootFile::new(Origin::of(FileFormat::Addon), Vec::new()) })
}

fn teams(database: &impl Node) -> Result<Vec<AddonTeam>, ReadError> {
    let reads = database.whole("reads").map(AddonFormat).unwrap_or_default();
    match database.whole("version").map(AddonFormat) {
        Some(version) if version > AddonFormat::NEWEST => Err(ReadError::AddonSaveNewer),
        Some(version) if version >= AddonFormat::FIRST => {
            in_order(database, "teams", |saved| team(saved, reads)).ok_or(ReadError::AddonSaveDamaged)
        }
        _ => Err(ReadError::AddonSaveDamaged),
    }
}

/// `None` if any event is unreadable, since the others could hold a close without the wins that it depends on.
fn team(saved: &impl Node, reads: AddonFormat) -> Option<AddonTeam> {
    let lines = |field| in_order(saved, field, |text| text.head(super::MAX_BYTES));
    let texts = [lines("packs")?, lines("events")?].concat();
    let lines = texts.iter().flat_map(|text| text.lines());
    let mut events: Vec<Event> = lines.map(|line| serde_json::from_str(line).ok()).collect::<Option<_>>()?;
    let mut seen = HashSet::default();
    events.retain(|event| seen.insert(event.id.clone()));
    let link = saved
        .get("link")
        .and_then(|link| Some(TeamLink { server: link.moment("server")?, team: TeamId(link.whole("team")?) }));
    Some(AddonTeam { name: clipped(&saved.text("name")?, LONGEST_TEAM_NAME), link, events, reads })
}

/// Every entry of a list, or `None` if the list is missing or any entry cannot be read.
fn in_order<N: Node, T>(parent: &N, field: &str, read: impl Fn(&N) -> Option<T>) -> Option<Vec<T>> {
    let mut entries = Vec::new();
    parent.get(field).filter(Node::is_table)?.each(|position, entry| {
        entries.push(if let Position::Index(index) = position {
            read(&entry).map(|value| (index, value))
        } else {
            None
        });
    });
    let mut entries: Vec<(i64, T)> = entries.into_iter().collect::<Option<_>>()?;
    entries.sort_by_key(|(index, _)| *index);
    Some(entries.into_iter().map(|(_, value)| value).collect())
}
