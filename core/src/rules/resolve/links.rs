//! Which characters are one player, by renames, merges and guesses.

use crate::game::{Character, pack::packable};
use std::collections::HashMap;

/// Each link leads towards the name that a player goes by now. They never form a circle.
#[derive(Default)]
pub(super) struct Links(HashMap<Character, Link>);

struct Link {
    to: Character,
    is_rename: bool,
}

impl Links {
    /// The later word wins: if `to` stood for `from` until now, as it does when a player takes
    /// an old name back, it no longer does.
    pub fn join(&mut self, from: Character, to: Character, is_rename: bool) {
        if from == to {
            return;
        }
        if self.leads(&to, &from) {
            self.part(&to);
        }
        self.0.insert(from, Link { to, is_rename });
    }

    pub fn part(&mut self, who: &Character) {
        self.0.remove(who);
    }

    pub fn end<'a>(&'a self, who: &'a Character) -> &'a Character {
        self.path(who).last().map_or(who, |link| &link.to)
    }

    pub fn leads(&self, from: &Character, to: &Character) -> bool {
        from == to || self.path(from).any(|link| link.to == *to)
    }

    /// Whether they became a part of another player, which no rename makes them.
    pub fn is_merged(&self, who: &Character) -> bool {
        self.path(who).any(|link| !link.is_rename)
    }

    fn path<'a>(&'a self, from: &Character) -> impl Iterator<Item = &'a Link> + use<'a> {
        std::iter::successors(self.0.get(from), |link| self.0.get(&link.to))
    }
}

packable! {
    struct Links { 0 }
    struct Link { to, is_rename }
}
