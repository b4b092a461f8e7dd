//! Which characters are one person. A person goes by the name of their main.

use super::Player;
use borsh::{BorshDeserialize, BorshSerialize};
use std::collections::{BTreeMap, BTreeSet};

/// A link that would give a person more characters than this is ignored.
pub(crate) const MOST_CHARACTERS: usize = 20;

#[derive(Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub(crate) struct People {
    mains: BTreeMap<Player, Player>,
    alts: BTreeMap<Player, BTreeSet<Player>>,
}

impl People {
    pub fn main<'a>(&'a self, character: &'a Player) -> &'a Player {
        self.mains.get(character).unwrap_or(character)
    }

    /// All of the person's characters, the main first.
    pub fn characters<'a>(&'a self, character: &'a Player) -> impl Iterator<Item = &'a Player> + Clone {
        let main = self.main(character);
        [main].into_iter().chain(self.alts.get(main).into_iter().flatten())
    }

    /// Each alt with its main, in order of alt.
    pub fn alts(&self) -> impl Iterator<Item = (&Player, &Player)> {
        self.mains.iter()
    }

    /// Makes `alt` a character of the person that `main` is. An alt leaves its old person, whereas a main brings its
    /// alts along. Naming one of a main's own alts makes that the main.
    pub fn link(&mut self, alt: &Player, main: &Player) {
        let main = Some(self.main(main)).filter(|root| *root != alt).unwrap_or(main).clone();
        let mut moved = self.alts.get(alt).cloned().unwrap_or_default();
        moved.insert(alt.clone());
        moved.remove(&main);
        let staying = self.alts.get(&main).into_iter().flatten().filter(|other| !moved.contains(other)).count();
        if main == *alt || 1 + staying + moved.len() > MOST_CHARACTERS {
            return;
        }
        self.unlink(&main);
        for character in moved {
            self.unlink(&character);
            self.mains.insert(character.clone(), main.clone());
            self.alts.entry(main.clone()).or_default().insert(character);
        }
    }

    /// Makes an alt a person of its own again.
    pub fn unlink(&mut self, alt: &Player) {
        if let Some(main) = self.mains.remove(alt) {
            self.alts.entry(main).or_default().remove(alt);
        }
    }
}
