//! From typed text to a filter. NOT binds tightest, then AND, then OR.

use super::{
    Clause,
    condition::{BadComparison, FIELDS, Field, Operator, key_level},
};
use crate::{
    records::pugs::LONGEST_NOTE,
    text::{did_you_mean, nearest, snippet, tidy},
};
use std::ops::Range;

const DEEPEST: usize = 20;
/// Double and then single quotation marks, with the curly ones that phones type.
const QUOTES: [char; 7] = ['"', '“', '”', '„', '\'', '‘', '’'];
const SIGNS: [char; 8] = ['=', '!', '<', '>', '~', '≥', '≤', '≠'];

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("I can't follow the filter at the marked place: “{marked}”. {why}")]
pub struct FilterError {
    /// The filter, with the word at fault between » and «.
    marked: String,
    why: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Word,
    Quoted,
    Sign,
    Open,
    Close,
    End,
}

#[derive(Debug, Clone)]
struct Token<'a> {
    kind: Kind,
    text: &'a str,
    place: Range<usize>,
}

struct Parser<'a> {
    text: &'a str,
    /// The tokens still to be parsed, in reverse order.
    tokens: Vec<Token<'a>>,
}

/// A value as it must be typed in a filter, in quotes if it needs them.
pub(crate) fn quoted(value: &str) -> String {
    let is_plain = !value.is_empty() && value.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_' | ':'));
    match value.to_lowercase().as_str() {
        lower if is_plain && !matches!(lower, "and" | "or" | "not") => value.to_owned(),
        _ if value.contains(&QUOTES[..4]) => format!("'{value}'"),
        _ => format!("\"{value}\""),
    }
}

pub(super) fn parse(typed: &str) -> Result<Clause, FilterError> {
    if typed.chars().count() > LONGEST_NOTE {
        return Err(FilterError { marked: snippet(typed), why: format!("Keep it to {LONGEST_NOTE} characters.") });
    }
    let text = tidy(typed);
    let mut parser = Parser { text: &text, tokens: Vec::new() };
    parser.split()?;
    if parser.tokens.is_empty() {
        return Ok(Clause::All(Vec::new()));
    }
    let clause = parser.any(0)?;
    match parser.next() {
        Token { kind: Kind::End, .. } => Ok(clause),
        Token { kind: Kind::Close, place, .. } => Err(parser.fault(place, "No bracket is open here.")),
        Token { place, .. } => Err(parser.fault(place, "Put AND or OR before this.")),
    }
}

impl<'a> Parser<'a> {
    fn split(&mut self) -> Result<(), FilterError> {
        let mut start = 0;
        while let Some(first) = self.text[start..].chars().next() {
            let rest = &self.text[start..];
            let until = |stop: fn(char) -> bool| rest.find(stop).unwrap_or(rest.len());
            let (kind, length) = match first {
                '(' => (Kind::Open, 1),
                ')' => (Kind::Close, 1),
                _ if SIGNS.contains(&first) => (Kind::Sign, until(|c| !SIGNS.contains(&c))),
                _ if QUOTES.contains(&first) => {
                    let closers = if QUOTES[..4].contains(&first) { &QUOTES[..4] } else { &QUOTES[4..] };
                    let unclosed = || self.fault(start..self.text.len(), "This quotation mark is never closed.");
                    let (end, mark) =
                        rest.char_indices().skip(1).find(|(_, c)| closers.contains(c)).ok_or_else(unclosed)?;
                    (Kind::Quoted, end + mark.len_utf8())
                }
                _ => (Kind::Word, until(|c| matches!(c, ' ' | '(' | ')') || SIGNS.contains(&c))),
            };
            let mut letters = rest[..length].chars();
            if kind == Kind::Quoted {
                _ = (letters.next(), letters.next_back());
            }
            self.tokens.push(Token { kind, text: letters.as_str(), place: start..start + length });
            start += length + usize::from(rest[length..].starts_with(' '));
        }
        self.tokens.reverse();
        Ok(())
    }

    fn fault(&self, place: Range<usize>, why: impl Into<String>) -> FilterError {
        const AROUND: usize = 40;
        let (before, after) = (&self.text[..place.start], &self.text[place.end..]);
        let (from, to) =
            (before.floor_char_boundary(before.len().saturating_sub(AROUND)), after.floor_char_boundary(AROUND));
        let dots = |is_cut: bool| if is_cut { "…" } else { "" };
        let word = if place.is_empty() { " »?«".to_owned() } else { format!("»{}«", snippet(&self.text[place])) };
        let marked = [dots(from > 0), &before[from..], &word, &after[..to], dots(to < after.len())].concat();
        FilterError { marked, why: why.into() }
    }

    fn next(&mut self) -> Token<'a> {
        self.tokens.pop().unwrap_or(Token { kind: Kind::End, text: "", place: self.text.len()..self.text.len() })
    }

    fn take(&mut self, word: &str) -> bool {
        self.tokens.pop_if(|token| token.kind == Kind::Word && token.text.eq_ignore_ascii_case(word)).is_some()
    }

    fn any(&mut self, depth: usize) -> Result<Clause, FilterError> {
        let mut choices = Vec::new();
        while choices.is_empty() || self.take("or") {
            let mut all = vec![self.single(depth)?];
            while self.take("and") {
                all.push(self.single(depth)?);
            }
            choices.push(Clause::All(all));
        }
        Ok(Clause::Any(choices))
    }

    fn single(&mut self, depth: usize) -> Result<Clause, FilterError> {
        let token = self.next();
        match token.kind {
            _ if depth > DEEPEST => Err(self.fault(token.place, "This is nested too deeply.")),
            Kind::Word if token.text.eq_ignore_ascii_case("not") => Ok(Clause::Not(Box::new(self.single(depth + 1)?))),
            Kind::Word => key_level(token.text).map_or_else(|| self.comparison(token), |level| Ok(Clause::One(level))),
            Kind::Open => {
                let inner = self.any(depth + 1)?;
                match self.next() {
                    Token { kind: Kind::Close, .. } => Ok(inner),
                    Token { kind: Kind::End, .. } => Err(self.fault(token.place, "This bracket is never closed.")),
                    other => Err(self.fault(other.place, "Put AND or OR before this.")),
                }
            }
            _ => Err(self.fault(token.place, "A condition belongs here, such as role = healer.")),
        }
    }

    fn comparison(&mut self, word: Token) -> Result<Clause, FilterError> {
        let Some(field) = Field::named(word.text) else {
            let hint = did_you_mean(&nearest(word.text, FIELDS.map(str::to_owned)));
            let why =
                format!("A condition reads like role = healer, and starts with one of: {}.{hint}", FIELDS.join(", "));
            return Err(self.fault(word.place, why));
        };
        let sign = self.next();
        let operator = match sign.text.to_lowercase().as_str() {
            "is" if self.take("not") => Operator::IsNot,
            "=" | "==" | "is" | "has" => Operator::Is,
            "!=" | "<>" | "≠" | "~=" | "lacks" => Operator::IsNot,
            "<" => Operator::Below,
            "<=" | "=<" | "≤" => Operator::AtMost,
            ">" => Operator::Above,
            ">=" | "=>" | "≥" => Operator::AtLeast,
            "~" | "contains" => Operator::Contains,
            _ => return Err(self.fault(sign.place, "A comparison belongs here, such as =, != or >=.")),
        };
        let (value, place) = self.value()?;
        field.compared(operator, value).map_err(|error| match error {
            BadComparison::Operator(why) => self.fault(sign.place, why),
            BadComparison::Value(why) => self.fault(place, why),
        })
    }

    /// Takes a comparison's value, which may be several words with no quotes, as in `spec = beast mastery`.
    fn value(&mut self) -> Result<(&'a str, Range<usize>), FilterError> {
        let is_plain = |token: &Token| {
            token.kind == Kind::Word && !["and", "or", "not"].iter().any(|word| token.text.eq_ignore_ascii_case(word))
        };
        let first = self.next();
        if first.kind == Kind::Quoted {
            return Ok((first.text, first.place));
        }
        if !is_plain(&first) {
            return Err(self.fault(first.place, "A value belongs here."));
        }
        let mut place = first.place;
        while let [earlier @ .., next] = &self.tokens[..]
            && is_plain(next)
            && earlier.last().is_none_or(|after| after.kind != Kind::Sign)
        {
            place.end = self.next().place.end;
        }
        Ok((&self.text[place.clone()], place))
    }
}
