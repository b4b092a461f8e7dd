//! Encodings, chat wrapping, and keeping text from a file short.

use crate::name::tidy;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::borrow::Cow;

/// The hint of a Western country keeps a short table with one accented name from being misread.
pub(super) fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes).0
}

/// At most `longest` bytes from the start, without splitting a UTF-8 character.
pub(super) fn head(bytes: &[u8], longest: usize) -> &[u8] {
    let continues = |at: usize| bytes.get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let end = (longest.saturating_sub(3)..=longest).rfind(|&at| !continues(at));
    bytes.get(..end.unwrap_or(longest)).unwrap_or(bytes)
}

/// The text inside Discord's code fences or backticks, if it has any.
pub(super) fn unfenced(text: &str) -> &str {
    let trimmed = text.trim();
    let inner = trimmed.trim_matches('`');
    if inner.len() == trimmed.len() {
        return text;
    }
    match inner.split_once('\n') {
        Some((language, rest)) if is_language(language.trim()) => rest,
        _ => inner,
    }
}

fn is_language(word: &str) -> bool {
    word.len() <= 10 && word.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// One tidy line of at most `longest` characters.
pub(crate) fn clipped(text: &str, longest: usize) -> String {
    let text = &text[..text.floor_char_boundary(4 * longest)];
    // Most item names are tidy already, and normalising each would slow a large import.
    let plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && !text.contains("  ");
    let mut line = if plain { text.trim().to_owned() } else { tidy(text) };
    if let Some((end, _)) = line.char_indices().nth(longest) {
        line.truncate(line[..end].trim_end().len());
    }
    line
}

/// As much of a file's text as a message may quote.
pub(super) fn snippet(text: &str) -> String {
    const LONGEST: usize = 40;
    let short = clipped(text, LONGEST);
    if short == clipped(text, LONGEST + 2) { short } else { short + "…" }
}
