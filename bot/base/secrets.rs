//! The last check on what is logged or printed as an error. Our own messages quote no secret, but
//! a library's may, and so may one that repeats what was pasted in the wrong place.

use std::io::{self, Write};

const MASK: &str = "***";

/// The text with its tokens, relay codes and addresses' passwords replaced by a mask.
pub fn masked(text: &str) -> String {
    let is_end = |c: char| c.is_whitespace() || "'\"“”`<>()".contains(c);
    let word = |piece: &str| {
        let word = piece.trim_end_matches(is_end);
        let shown = secret_in(word).map(|(start, end)| [&word[..start], MASK, &word[end..]].concat());
        shown.map_or_else(|| piece.to_owned(), |shown| shown + &piece[word.len()..])
    };
    text.split_inclusive(is_end).map(word).collect()
}

fn secret_in(word: &str) -> Option<(usize, usize)> {
    let after = |mark: &str, from: usize| Some(from + word[from..].find(mark)? + mark.len());
    let to_the_end = |start: usize| (start, word.trim_end_matches([':', ',', '.']).len().max(start));
    let in_a_path = ["/webhooks/", "/interactions/"].iter().find_map(|kind| after("/", after(kind, 0)?));
    let password = || Some((after(":", after("://", 0)?)?, word.rfind('@')?)).filter(|(start, end)| start < end);
    let others = || after("raidbook1.", 0).or_else(|| after("password=", 0)).or_else(|| bot_token_in(word));
    in_a_path.map(to_the_end).or_else(password).or_else(|| others().map(to_the_end))
}

/// Finds a bot token, which is three runs of base64 with dots between: the bot's id, a time and a signature.
fn bot_token_in(word: &str) -> Option<usize> {
    let is_token = |run: &&str| {
        let lengths: Vec<usize> = run.trim_end_matches('.').split('.').map(str::len).collect();
        matches!(lengths[..], [23..=28, 6..=7, 27..=64])
    };
    word.find(word.split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c)).find(is_token)?)
}

/// A writer that masks secrets. Each write must be a whole line, as the log's writes are.
pub struct Masking<W>(pub W);

impl<W: Write> Write for Masking<W> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.write_all(masked(&String::from_utf8_lossy(line)).as_bytes()).map(|()| line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_secret_is_hidden() {
        let token = format!("{}.{}.{}", "M".repeat(26), "G".repeat(6), "x-".repeat(19));
        for (text, shown) in [
            (
                "'https://discord.com/api/webhooks/12/a-B_3?wait=1' found",
                "'https://discord.com/api/webhooks/12/***' found",
            ),
            (
                "for url (http://h/api/v10/interactions/12/aW50/callback)",
                "for url (http://h/api/v10/interactions/12/***)",
            ),
            ("postgres://ann:p@ss:1@db:5432/loot: gone", "postgres://ann:***@db:5432/loot: gone"),
            ("postgres://db/loot?password=hunter2", "postgres://db/loot?password=***"),
            ("raidbook1.loot.1.2.3.abc.def.12345678 is not there.", "raidbook1.*** is not there."),
            (&format!("DISCORD_TOKEN={token}.\n"), "DISCORD_TOKEN=***.\n"),
        ] {
            assert_eq!(masked(text), shown);
        }
        for text in
            ["http://127.0.0.1:3000", "postgres://ann@db:5432/loot", "“Gargul.lua.bak”, webhook 12", "/webhooks/"]
        {
            assert_eq!(masked(text), text);
        }
    }
}
