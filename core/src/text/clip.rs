//! Keeps text that came from outside short enough to store or to quote.

use super::normalise::tidy;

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
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let short = clipped(text, LONGEST);
    if short == clipped(text, LONGEST + 2) { short } else { short + "…" }
}

/// Enough of what was typed to recognise it by.
pub(crate) fn snippet(typed: &str) -> String {
    const LONGEST: usize = 60;
    let typed = tidy(typed);
    match typed.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", &typed[..cut]),
        None => typed,
    }
}
