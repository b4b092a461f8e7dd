//! The fields that a filter can ask about, and what each comparison means.

use super::Clause;
use crate::{
    records::pugs::{Role, Tier},
    text::searchable,
};
use std::cmp::Ordering;

pub(super) const FIELDS: [&str; 14] = [
    "role", "tier", "tag", "ilvl", "timed", "runs", "days", "name", "realm", "class", "spec", "score", "grouped", "rio",
];

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Condition {
    Tag(String),
    Friend,
    /// `None` asks for those with no known role.
    Role(Option<Role>),
    Tier(Operator, Tier),
    Figure(Figure, Operator, f64),
    /// The value is in the form in which text is searched, and may be just a part.
    Text {
        field: Text,
        value: String,
        is_part: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Figure {
    Ilvl,
    Rio,
    /// The highest key level timed.
    Timed,
    Runs,
    Grouped,
    Score,
    Days,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Text {
    Name,
    Realm,
    Class,
    Spec,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Is,
    IsNot,
    Below,
    AtMost,
    Above,
    AtLeast,
    Contains,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Field {
    Tag,
    Role,
    Tier,
    Figure(Figure),
    Text(Text),
}

/// Which part of a comparison is at fault, and what it should be.
pub(super) enum BadComparison {
    Operator(&'static str),
    Value(&'static str),
}

impl Field {
    pub fn named(word: &str) -> Option<Self> {
        Some(match word.to_lowercase().as_str() {
            "tag" | "tags" => Self::Tag,
            "role" => Self::Role,
            "tier" => Self::Tier,
            "ilvl" | "itemlevel" => Self::Figure(Figure::Ilvl),
            "rio" | "io" => Self::Figure(Figure::Rio),
            "timed" | "level" | "keylevel" | "key" => Self::Figure(Figure::Timed),
            "runs" | "keys" => Self::Figure(Figure::Runs),
            "grouped" => Self::Figure(Figure::Grouped),
            "score" => Self::Figure(Figure::Score),
            "days" | "dayssince" => Self::Figure(Figure::Days),
            "name" => Self::Text(Text::Name),
            "realm" => Self::Text(Text::Realm),
            "class" => Self::Text(Text::Class),
            "spec" => Self::Text(Text::Spec),
            _ => return None,
        })
    }

    pub fn compared(self, operator: Operator, value: &str) -> Result<Clause, BadComparison> {
        use Operator::{Contains, Is, IsNot};
        let one = |condition| Ok(Clause::One(condition));
        match (self, operator) {
            (_, IsNot) => Ok(Clause::Not(Box::new(self.compared(Is, value)?))),
            (Self::Tag, Is | Contains) => Ok(derived(value).unwrap_or(Clause::One(Condition::Tag(value.to_owned())))),
            (Self::Role, Is) if value.eq_ignore_ascii_case("none") => one(Condition::Role(None)),
            (Self::Role, Is) => one(Condition::Role(Some(
                Role::parse(value).ok_or(BadComparison::Value("A role is tank, healer or dps."))?,
            ))),
            (Self::Tag | Self::Role, _) => Err(BadComparison::Operator("Tags and roles take = or !=.")),
            (Self::Tier | Self::Figure(_), Contains) => {
                Err(BadComparison::Operator("This takes =, !=, <, <=, > or >=."))
            }
            (Self::Tier, _) => {
                let tier =
                    Tier::parse(value).ok_or(BadComparison::Value("A tier is great, good, neutral or avoid."))?;
                one(Condition::Tier(operator, tier))
            }
            (Self::Figure(figure), _) => one(Condition::Figure(
                figure,
                operator,
                number(value).ok_or(BadComparison::Value("This should be a number."))?,
            )),
            (Self::Text(field), Is | Contains) => {
                one(Condition::Text { field, value: squashed(value), is_part: operator == Contains })
            }
            (Self::Text(_), _) => Err(BadComparison::Operator("Text takes =, != or contains.")),
        }
    }
}

/// Reads `+12`, a whole condition that asks for those who have timed a key of that level or higher.
pub(super) fn key_level(word: &str) -> Option<Condition> {
    let digits = word.strip_prefix('+').filter(|rest| rest.len() <= 2 && rest.bytes().all(|c| c.is_ascii_digit()))?;
    Some(Condition::Figure(Figure::Timed, Operator::AtLeast, digits.parse().ok()?))
}

/// Reads a number, also with a decimal comma. The comma of `2,500` marks thousands.
fn number(text: &str) -> Option<f64> {
    let is_grouped = text.split_once(',').is_some_and(|(whole, rest)| rest.len() == 3 && !whole.ends_with('0'));
    text.replace(',', if is_grouped { "" } else { "." }).parse().ok().filter(|number: &f64| number.is_finite())
}

/// The text without case, accents, punctuation or spaces, so that `death knight` is `DEATHKNIGHT`.
fn squashed(text: &str) -> String {
    searchable(text).replace(' ', "")
}

/// The tags that follow from what we know of a character, such as `role:tank` and `ilvl 290+`.
pub(super) fn derived(tag: &str) -> Option<Clause> {
    let tag = tag.to_lowercase();
    let bracket = |figure, from: f64, below: f64| {
        let ends = [(Operator::AtLeast, from), (Operator::Below, below)];
        Some(Clause::All(ends.map(|(operator, end)| Clause::One(Condition::Figure(figure, operator, end))).to_vec()))
    };
    match tag.as_str() {
        "existing_friend" => Some(Clause::One(Condition::Friend)),
        "rio 3000+" => bracket(Figure::Rio, 3000.0, f64::MAX),
        "rio 2500+" => bracket(Figure::Rio, 2500.0, 3000.0),
        "rio 2000+" => bracket(Figure::Rio, 2000.0, 2500.0),
        "rio 1000+" => bracket(Figure::Rio, 1000.0, 2000.0),
        "rio <1000" => bracket(Figure::Rio, 1.0, 1000.0),
        _ => match tag.split_once(':') {
            Some((field @ ("role" | "tier" | "class" | "spec"), value)) => {
                Field::named(field)?.compared(Operator::Is, value.trim()).ok()
            }
            _ => {
                let from = number(tag.strip_prefix("ilvl ")?.strip_suffix('+')?)?;
                bracket(Figure::Ilvl, from, from + 10.0)
            }
        },
    }
}

impl Operator {
    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Is | Self::Contains => order.is_eq(),
            Self::IsNot => order.is_ne(),
            Self::Below => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Above => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}
