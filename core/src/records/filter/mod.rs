//! The grammar of a typed filter, such as `role = healer AND (ilvl >= 640 OR tag = push)`.

mod condition;
mod parse;

pub(crate) use condition::{Condition, Figure, Text};
pub use parse::FilterError;
pub(crate) use parse::quoted;

use super::pugs::Tier;
use std::cmp::Ordering;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Filter(pub Clause);

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Clause {
    All(Vec<Clause>),
    Any(Vec<Clause>),
    Not(Box<Clause>),
    One(Condition),
}

impl Filter {
    /// An empty text lets everybody through.
    pub fn parse(text: &str) -> Result<Self, FilterError> {
        parse::parse(text).map(Self)
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(Clause::All(vec![self.0, other.0]))
    }

    /// Whether the filter asks for this tier by name, as `tier = avoid` does and `tier != avoid` does not.
    pub(crate) fn asks_for(&self, tier: Tier) -> bool {
        self.0.names(tier, true)
    }

    /// Whether the filter tests a tag that was given by hand.
    pub(crate) fn has_a_tag(&self) -> bool {
        let mut found = false;
        self.0.each(&mut |condition| found |= matches!(condition, Condition::Tag(_)));
        found
    }
}

impl Clause {
    fn names(&self, tier: Tier, is_wanted: bool) -> bool {
        match self {
            Self::All(clauses) | Self::Any(clauses) => clauses.iter().any(|clause| clause.names(tier, is_wanted)),
            Self::Not(clause) => clause.names(tier, !is_wanted),
            Self::One(Condition::Tier(sign, named)) => *named == tier && sign.accepts(Ordering::Equal) == is_wanted,
            Self::One(_) => false,
        }
    }

    pub fn each(&self, visit: &mut impl FnMut(&Condition)) {
        match self {
            Self::All(clauses) | Self::Any(clauses) => clauses.iter().for_each(|clause| clause.each(visit)),
            Self::Not(clause) => clause.each(visit),
            Self::One(condition) => visit(condition),
        }
    }
}

/// Whether Raidbook works this tag out for itself, so that it cannot be given by hand.
pub(crate) fn is_derived(tag: &str) -> bool {
    condition::derived(tag).is_some()
}
