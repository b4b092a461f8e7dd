//! The normal forms in which text is stored and compared.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// One line of plain text: composed accents, single spaces, and nothing invisible.
pub(crate) fn tidy(text: &str) -> String {
    if text.split(' ').all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic())) {
        return text.to_owned();
    }
    let visible: String = text.nfc().filter(|&c| c.is_whitespace() || !(c.is_control() || is_invisible(c))).collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Zero-width and direction marks, which ride along with text copied from a web page.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Lower case without accents, for search and for spotting a name typed without them.
pub(crate) fn unaccented(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.to_lowercase().nfd().filter(|&c| !is_combining_mark(c)) {
        // Unicode gives these letters no decomposition.
        match c {
            'ø' => plain.push('o'),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ß' => plain.push_str("ss"),
            'ð' | 'đ' => plain.push('d'),
            'þ' => plain.push_str("th"),
            'ł' => plain.push('l'),
            '’' => plain.push('\''),
            _ => plain.push(c),
        }
    }
    plain
}
