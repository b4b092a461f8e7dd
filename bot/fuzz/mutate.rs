//! Damage to a text. Most of it keeps the syntax of Lua, JSON, XML and CSV whole, so that it gets past the parser.

use std::ops::{Deref, DerefMut, Range};

/// The edges of integer types, of floats, and of the times that Raidbook and chrono can hold.
const NUMBERS: &str = "0 1 -1 2 0.5 -0.0 13 24 32 60 255 256 65535 65536 2147483647 2147483648 -2147483648 4294967295 \
    4294967296 9007199254740993 9223372036854775807 -9223372036854775808 18446744073709551615 1e38 1e308 -1e308 1e-320 \
    1e999 1072915200 4102444799 4102444800 8210266876799 -8334601228800 253402300800 2004 2099 9999 262142 1793512800";
/// Odd texts, each of which is valid between the quotes of both Lua and JSON.
const TEXTS: [&str; 34] = [
    "",
    " ",
    "-",
    "--",
    "?",
    "a-",
    "-a",
    ",",
    ";",
    ":",
    "(",
    ")",
    "{}",
    "%s%",
    "|",
    "|cff",
    "|Hitem:",
    "@everyone",
    "```",
    "**_",
    "=1+1",
    "\\\"",
    "\\\\",
    "\\n",
    "\\t",
    "ß",
    "İ",
    "ǅ",
    "e\u{301}",
    "\u{301}",
    "\u{202e}\u{200b}",
    "３",
    "🐉",
    "nan",
];
const OTHER_VALUES: [&str; 12] =
    ["true", "false", "nil", "null", "{}", "[]", "{{}}", "\"\"", "\"x\"", "0", "0/0", "1/0"];
/// How often to repeat a piece. The largest count is far beyond any limit of Discord's.
const REPEATS: [usize; 4] = [2, 3, 70, 700];
const LARGEST: usize = 1 << 18;

/// A case's random numbers, and a record of what it has changed.
pub struct Dice {
    rng: fastrand::Rng,
    edits: Vec<String>,
}

impl Deref for Dice {
    type Target = fastrand::Rng;

    fn deref(&self) -> &fastrand::Rng {
        &self.rng
    }
}

impl DerefMut for Dice {
    fn deref_mut(&mut self) -> &mut fastrand::Rng {
        &mut self.rng
    }
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), edits: Vec::new() }
    }

    pub fn edits(&self) -> String {
        self.edits.join("; ")
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.usize(..chances) == 0
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.usize(..choices.len())]
    }

    pub fn mutated_text(&mut self, text: &str) -> String {
        String::from_utf8_lossy(&self.mutated(text.as_bytes())).into_owned()
    }

    pub fn mutated(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        // A long file needs several edits for two of them to meet.
        for _ in 0..self.usize(1..=(2 + bytes.len() / 1000).min(12)) {
            self.edit_structure(&mut bytes);
        }
        if self.one_in(8) { self.corrupted(&bytes) } else { bytes }
    }

    /// Damages a few bytes, with no regard for syntax.
    pub fn corrupted(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for _ in 0..self.usize(1..4) {
            let start = self.usize(..=bytes.len());
            let end = self.usize(start..=bytes.len().min(start + 8));
            let (span, new) = match self.u8(..6) {
                0 => (start..bytes.len(), Vec::new()),
                1 => (start..end, Vec::new()),
                2 => (start..start, vec![*self.pick(b"\"'\n\r\t,;:{}[]()\\\0-")]),
                3 => (start..end, vec![*self.pick(&[0, 0x7f, 0xff]); end - start]),
                _ => (start..bytes.len().min(start + 1), vec![self.u8(..)]),
            };
            self.replace(&mut bytes, span, new);
        }
        bytes
    }

    fn edit_structure(&mut self, bytes: &mut Vec<u8>) {
        let kind = self.u8(..10);
        let spans = match kind {
            0..=2 => runs(bytes, |byte| byte.is_ascii_digit()),
            3 => runs(bytes, |byte| byte.is_ascii_alphabetic() || !byte.is_ascii()),
            4..=6 => Some(strings(bytes)).filter(|all| !all.is_empty()).unwrap_or_else(|| cells(bytes)),
            _ => Some(members(bytes)).filter(|all| !all.is_empty()).unwrap_or_else(|| lines(bytes)),
        };
        if spans.is_empty() {
            return;
        }
        let span = self.pick(&spans).clone();
        let (old, other) = (bytes[span.clone()].to_vec(), bytes[self.pick(&spans).clone()].to_vec());
        let new = match kind {
            _ if self.one_in(5) => other,
            0..=2 => self.number(&old).into(),
            3..=6 => self.text(&old),
            _ => self.member(&old),
        };
        // A name or an id means something only if it changes everywhere.
        let is_everywhere = kind < 7 && self.one_in(4);
        for span in spans.into_iter().rev().filter(|other| is_everywhere || *other == span) {
            if bytes[span.clone()] == old {
                self.replace(bytes, span, new.clone());
            }
        }
    }

    fn number(&mut self, old: &[u8]) -> String {
        let step = self.pick(&[1, 3600, 86_400, 31_536_000]) * self.i64(-3..=3);
        match String::from_utf8_lossy(old).parse::<i64>() {
            Ok(number) if self.one_in(4) => number.saturating_add(step).to_string(),
            _ => (*self.pick(&NUMBERS.split_whitespace().collect::<Vec<_>>())).to_owned(),
        }
    }

    fn text(&mut self, old: &[u8]) -> Vec<u8> {
        let (old, odd) = (String::from_utf8_lossy(old), *self.pick(&TEXTS));
        let (before, after) = old.split_at(old.floor_char_boundary(self.usize(..=old.len())));
        let new = match self.u8(..7) {
            0 => odd.to_owned(),
            1 => odd.repeat(*self.pick(&REPEATS)),
            2 => old.repeat(*self.pick(&REPEATS)),
            3 => before.to_owned(),
            4 => old.to_uppercase(),
            _ => [before, odd, after].concat(),
        };
        new.into()
    }

    /// Repeats, retypes or drops a table's member. `old` ends with its comma or its line's end.
    fn member(&mut self, old: &[u8]) -> Vec<u8> {
        let key = old.windows(2).position(|pair| pair == b" =" || pair == b"\":").map_or(0, |place| place + 2);
        match self.u8(..4) {
            0 => old.repeat(*self.pick(&REPEATS)),
            1 => [&old[..key], self.pick(&OTHER_VALUES).as_bytes(), &old[old.len() - 1..]].concat(),
            _ => Vec::new(),
        }
    }

    fn replace(&mut self, bytes: &mut Vec<u8>, span: Range<usize>, new: Vec<u8>) {
        if bytes.len() + new.len() > LARGEST {
            return;
        }
        let shown = |bytes: &[u8]| String::from_utf8_lossy(&bytes[..bytes.len().min(40)]).into_owned();
        let before = shown(&bytes[span.start.saturating_sub(20)..span.start]);
        if self.edits.len() < 30 {
            self.edits.push(format!("after {before:?}, {:?} to {:?}", shown(&bytes[span.clone()]), shown(&new)));
        }
        bytes.splice(span, new);
    }
}

fn runs(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for place in (0..bytes.len()).filter(|&place| belongs(bytes[place])) {
        match runs.last_mut() {
            Some(last) if last.end == place => last.end += 1,
            _ => runs.push(place..place + 1),
        }
    }
    runs
}

fn cells(bytes: &[u8]) -> Vec<Range<usize>> {
    runs(bytes, |byte| !b",;\t\r\n".contains(&byte))
}

fn lines(bytes: &[u8]) -> Vec<Range<usize>> {
    runs(bytes, |byte| byte != b'\n').into_iter().map(|line| line.start..bytes.len().min(line.end + 1)).collect()
}

/// The spans between quotes, except for keys.
fn strings(bytes: &[u8]) -> Vec<Range<usize>> {
    let quotes = (0..bytes.len()).filter(|&place| bytes[place] == b'"' && !bytes[..place].ends_with(b"\\"));
    let is_key = |end: usize| bytes[end..].starts_with(b"\":") || bytes[end..].starts_with(b"\"] =");
    let quotes: Vec<usize> = quotes.collect();
    quotes.chunks_exact(2).filter(|pair| !is_key(pair[1])).map(|pair| pair[0] + 1..pair[1]).collect()
}

/// The members of tables and arrays at any depth, each with the comma after it.
fn members(bytes: &[u8]) -> Vec<Range<usize>> {
    let (mut members, mut starts, mut is_quoted) = (Vec::new(), Vec::new(), false);
    for (place, byte) in bytes.iter().enumerate() {
        match byte {
            b'"' if !bytes[..place].ends_with(b"\\") => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'{' | b'[' => starts.push(place + 1),
            b'}' | b']' => _ = starts.pop(),
            b',' => members.extend(starts.last_mut().map(|start| std::mem::replace(start, place + 1)..place + 1)),
            _ => {}
        }
    }
    members
}
