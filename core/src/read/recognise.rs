//! Tells what a single file is, and hands it to its reader.

use super::{
    ReadError,
    gargul::{json, save},
    sheets::sheet_string,
    tables::layout,
};
use crate::{
    records::{Contents, LootFile},
    text,
};

/// In bytes: how much is looked at to tell formats apart.
const GLANCE: usize = 4096;
/// Ctrl-Z, with which old Windows tools end a text file.
const END_OF_TEXT: u8 = 0x1a;

pub(super) fn read(bytes: &[u8]) -> Result<Contents, ReadError> {
    if let Some(error) = other_format(bytes) {
        return Err(error);
    }
    if save::is_save(bytes) {
        return if bytes.contains(&0) {
            Err(ReadError::Zeroed)
        } else {
            save::read(bytes.strip_suffix(&[END_OF_TEXT]).unwrap_or(bytes))
        };
    }
    let text = text::decoded(bytes);
    if text.contains('\0') {
        return Err(if is_binary(text.as_bytes()) { ReadError::Unrecognised } else { ReadError::Zeroed });
    }
    let text = text.trim_end_matches(char::from(END_OF_TEXT));
    // An editor may have saved a save again, in an encoding that Lua does not read.
    if save::is_save(text.as_bytes()) {
        return save::read(text.as_bytes());
    }
    let text = text::unfenced(text.trim_start_matches('\u{feff}'));
    if text.trim().is_empty() {
        Err(ReadError::Empty)
    } else if let Some(result) = export(text) {
        result.map(Contents::from)
    } else if is_toc(text) {
        Err(ReadError::AddonCode)
    } else if save::may_be_lua(text) {
        save::read(text.as_bytes())
    } else if is_link(text) {
        Err(ReadError::Link)
    } else {
        Err(ReadError::Unrecognised)
    }
}

/// `None` if the text is no sheet, loot export or table.
fn export(text: &str) -> Option<Result<LootFile, ReadError>> {
    if json::is_json(text) {
        Some(json::read(text))
    } else if sheet_string::is_string(text) {
        Some(sheet_string::read(text))
    } else {
        layout::read(text)
    }
}

/// Whether chat text is plausibly a pasted sheet or export. It looks only at the start, and
/// neither runs Lua nor unpacks anything.
pub fn looks_like_data(text: &str) -> bool {
    /// In bytes: a word can begin like a sheet's string by chance.
    const SHORTEST_STRING: usize = 40;
    let text = text::unfenced(&text[..text.floor_char_boundary(GLANCE)]);
    let has_long_word = || text.split_whitespace().any(|word| word.len() >= SHORTEST_STRING);
    let has_field = || ["\"awardedTo\"", "\"softreserves\""].iter().any(|field| text.contains(field));
    sheet_string::is_string(text) && has_long_word()
        || json::is_json(text) && has_field()
        || save::is_save(text.as_bytes()) && text.contains("[\"")
        || layout::is_table(text)
}

/// A format that is known by its signature, and not read.
fn other_format(bytes: &[u8]) -> Option<ReadError> {
    type Refusal = fn(String) -> ReadError;
    const ARCHIVE: Refusal = |format| ReadError::OtherArchive { format };
    const IMAGE: Refusal = |format| ReadError::Image { format };
    const DOCUMENT: Refusal = |format| ReadError::Document { format };
    const WORKBOOK: Refusal = |format| ReadError::Workbook { format };
    const SIGNATURES: [(usize, &[u8], Refusal, &str); 15] = [
        (0, b"7z\xbc\xaf", ARCHIVE, "7z"),
        (0, b"Rar!\x1a", ARCHIVE, "RAR"),
        (0, b"\xfd7zXZ", ARCHIVE, "xz"),
        (0, b"\x28\xb5\x2f\xfd", ARCHIVE, "Zstandard"),
        (4, b"1AY&SY", ARCHIVE, "bzip2"),
        (257, b"ustar\0", ARCHIVE, "tar"),
        (257, b"ustar  \0", ARCHIVE, "tar"),
        (0, b"\x89PNG", IMAGE, "PNG"),
        (0, b"\xff\xd8\xff", IMAGE, "JPEG"),
        (0, b"GIF8", IMAGE, "GIF"),
        (8, b"WEBPVP8", IMAGE, "WebP"),
        (4, b"ftyphei", IMAGE, "HEIC"),
        (0, b"%PDF-", DOCUMENT, "PDF"),
        (0, b"{\\rtf", DOCUMENT, "RTF"),
        (0, b"\xd0\xcf\x11\xe0", WORKBOOK, "xls"),
    ];
    if bytes.starts_with(b"\x1bL") {
        return Some(ReadError::Bytecode);
    }
    SIGNATURES.iter().find_map(|&(offset, mark, refusal, format)| {
        let found = bytes.get(offset..)?.starts_with(mark);
        found.then(|| refusal(format.to_owned()))
    })
}

/// Tells a program or a picture from text that a crash filled with zeros.
fn is_binary(bytes: &[u8]) -> bool {
    text::head(bytes, 256).iter().any(|byte| matches!(byte, 1..=8 | 14..=31))
}

/// An addon's table of contents.
fn is_toc(text: &str) -> bool {
    text.lines().take(20).any(|line| line.starts_with("## Interface") || line.starts_with("## Title"))
}

fn is_link(text: &str) -> bool {
    const SITES: [&str; 3] = ["softres.it/", "raidres.", "docs.google.com/spreadsheets"];
    text.len() <= GLANCE && SITES.iter().any(|site| text.to_ascii_lowercase().contains(site))
}
