//! Which addon a save belongs to; Gargul.lua; and the other Lua files that get sent in its place.

use super::awards::Awards;
use crate::{
    game::DAY,
    read::{
        PugFileError, ReadError, addon_save,
        lua::Saved,
        node::{Key, Node},
        pugs,
        sheets::{sheet, sheet_string},
        skipped_rows::SkippedRows,
        tables::layout,
    },
    records::{Contents, FileFormat, LootFile, Sheet},
    text::{excerpt, head},
};

const VARIABLE: &str = "GargulDB";
/// In bytes; a full raid's is under 10,000.
const LONGEST_IMPORT_STRING: usize = 1 << 20;

/// The variable and the start of its value, if the file opens with `Name = ` as a save does.
fn first_assignment(source: &[u8]) -> Option<(&str, &[u8])> {
    let mut rest = source.trim_ascii_start();
    while rest.starts_with(b"--") {
        rest = rest[rest.iter().position(|&byte| byte == b'\n')?..].trim_ascii_start();
    }
    let length = rest.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_')?;
    let value = rest[length..].trim_ascii_start().strip_prefix(b"=")?;
    let variable = str::from_utf8(&rest[..length]).ok().filter(|name| !name.is_empty())?;
    Some((variable, value.trim_ascii_start()))
}

/// Strict enough to ask before any other format: a table may open with `sep=;`.
pub(crate) fn is_save(source: &[u8]) -> bool {
    first_assignment(source).is_some_and(|(name, value)| name == VARIABLE || value.starts_with(b"{"))
}

/// Loose enough to ask only once every other format is ruled out.
pub(crate) fn may_be_lua(text: &str) -> bool {
    const OPENINGS: [&str; 5] = ["--", "local ", "function ", "return {", "repeat "];
    let start = String::from_utf8_lossy(head(text.trim_start().as_bytes(), 4096));
    let mut words = start.split(|c: char| !c.is_alphanumeric() && c != '_');
    OPENINGS.iter().any(|opening| start.starts_with(opening))
        || first_assignment(start.as_bytes()).is_some()
        || start.contains(VARIABLE)
        || words.any(|word| matches!(word, "do" | "then" | "function")) && words.any(|word| word == "end")
}

/// A file that goes from the bot into the game, or the placeholder that an addon ships in its place.
fn for_the_game(source: &[u8]) -> Option<ReadError> {
    const FILES: [(&str, &str, [&str; 2]); 2] = [
        ("GuildTiers.lua", "Raidbook_Keys", ["ns.guildTiers = {", "-- Replace this file with the one that the bot"]),
        ("FromDiscord.lua", "Raidbook_Persistence", ["ns.fromDiscord = {", "-- A watcher replaces this file"]),
    ];
    let start = String::from_utf8_lossy(head(source, 256));
    let is_marked = |marks: &[&str; 2]| start.lines().any(|line| marks.iter().any(|mark| line.starts_with(mark)));
    let (file, addon, _) = FILES.into_iter().find(|(.., marks)| is_marked(marks))?;
    Some(ReadError::ForTheGame { file: file.to_owned(), addon: addon.to_owned() })
}

pub(crate) fn read(source: &[u8]) -> Result<Contents, ReadError> {
    if let Some(refusal) = for_the_game(source) {
        return Err(refusal);
    }
    match first_assignment(source).and_then(|(variable, _)| pugs::read(variable, source)) {
        Some(loot_file) => Ok(Contents { pugs: vec![loot_file?], ..Contents::default() }),
        None => gargul(source).map(Contents::from),
    }
}

fn gargul(source: &[u8]) -> Result<LootFile, ReadError> {
    let first = first_assignment(source);
    if first.is_some_and(|(name, _)| name == addon_save::VARIABLE) {
        return addon_save::read(source);
    }
    if first.is_none_or(|(name, _)| name != VARIABLE) && !String::from_utf8_lossy(source).contains(VARIABLE) {
        return Err(foreign(source, first.map(|(name, _)| name)));
    }
    let saved = Saved::load(source)?;
    match (saved.walk(VARIABLE, |database| loot_file(database))?, first) {
        (Some(loot_file), _) => loot_file,
        // The game's way of saving a variable that was never set.
        (None, Some((VARIABLE, value))) if value.starts_with(b"nil") => {
            Ok(Awards::default().into_file(FileFormat::GargulSave, SkippedRows::default()))
        }
        (None, Some((VARIABLE, _))) => Err(ReadError::SaveDamaged { line: 1 }),
        (None, _) => Err(ReadError::AddonCode),
    }
}

/// Says what a Lua file without Gargul's variable is.
fn foreign(source: &[u8], variable: Option<&str>) -> ReadError {
    // Another addon's save can be huge, and running it would tell us nothing more.
    let plainly_data = variable.is_some() && source.trim_ascii_end().ends_with(b"}");
    let failure = if plainly_data { None } else { Saved::load(source).err() };
    match (failure, variable) {
        (Some(error @ (ReadError::Runaway | ReadError::AddonCode)), _) => error,
        (_, Some("RaidbookPersistenceCharacter")) => {
            PugFileError::PerCharacter("Raidbook_Persistence".to_owned()).into()
        }
        (_, Some(variable)) if variable.to_ascii_lowercase().contains("persistence") => ReadError::PersistenceAddon,
        (_, Some(variable)) => ReadError::OtherAddon { variable: excerpt(variable) },
        (None, None) => ReadError::AddonCode,
        (Some(_), None) => ReadError::Unrecognised,
    }
}

fn loot_file(database: &impl Node) -> Result<LootFile, ReadError> {
    let mut skipped = SkippedRows::default();
    let awards = match database.get(Key::AwardHistory) {
        Some(history) if history.is_table() => Awards::from_history(&history, &mut skipped),
        Some(_) => {
            skipped.add("The award history", "it is not a table");
            Awards::default()
        }
        None => Awards::default(),
    };
    let softres = database.get(Key::SoftRes);
    let metadata = softres.as_ref().and_then(|softres| softres.get(Key::SavedMetadata));
    let sheet = match &softres {
        Some(softres) => loaded_sheet(softres, metadata.as_ref(), &mut skipped)?,
        None => None,
    };
    let imported_at = metadata.and_then(|metadata| metadata.moment(Key::ImportedAt));
    let loaded_at = database.get(Key::LoadDetails).and_then(|details| details.moment(Key::LastLoadedOn));

    let mut loot_file = awards.into_file(FileFormat::GargulSave, skipped);
    loot_file.origin.saved_at = loot_file.origin.saved_at.max(imported_at).max(loaded_at);
    loot_file.origin.loaded_at = loaded_at.filter(|at| Some(at.plus(DAY)) < loot_file.origin.saved_at);
    loot_file.sheet = sheet;
    Ok(loot_file)
}

fn loaded_sheet<N: Node>(
    softres: &N,
    metadata: Option<&N>,
    skipped: &mut SkippedRows,
) -> Result<Option<Sheet>, ReadError> {
    let mut sheet = sheet::from_metadata(metadata);
    sheet.from_gargul = true;
    sheet.imported_at = metadata.and_then(|metadata| metadata.moment(Key::ImportedAt));
    // Gargul's numbers for a CSV and for LootReserve, neither of which has an id.
    if matches!(metadata.and_then(|metadata| metadata.whole(Key::Source)), Some(0 | 2)) {
        sheet.id = None;
    }
    softres.each_in(Key::SavedReserves, |_, entry| {
        sheet.reservers.extend(sheet::reserver(&entry, Key::SavedItems, skipped));
    });
    softres.each_in(Key::SavedHardReserves, |_, entry| {
        sheet.hard_reserves.extend(sheet::hard_reserve(&entry, skipped));
    });
    let Some(mut sheet) = sheet::settled(sheet)? else {
        return Ok(None);
    };

    let pasted = metadata.and_then(|metadata| metadata.get(Key::ImportString)?.head(LONGEST_IMPORT_STRING));
    if let Some(original) = pasted.and_then(|text| pasted_sheet(&text)).filter(|original| original.id == sheet.id) {
        restore(&mut sheet, &original);
    }
    Ok(Some(sheet))
}

/// The pasted text only adds detail, so a damaged one costs nothing else.
fn pasted_sheet(text: &str) -> Option<Sheet> {
    let loot_file = if sheet_string::is_string(text) { sheet_string::read(text) } else { layout::read(text)? };
    loot_file.ok()?.sheet
}

/// Puts back what Gargul dropped or changed when it imported `original`.
fn restore(sheet: &mut Sheet, original: &Sheet) {
    sheet.updated_at = sheet.updated_at.or(original.updated_at);
    sheet.raid_starts_at = sheet.raid_starts_at.or(original.raid_starts_at);
    sheet.last_reserve_at = original.last_reserve_at;
    sheet.restore_names(original);
}
