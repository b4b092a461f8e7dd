//! What only an officer can tell the bot. Whatever the bot cannot take yet, the officer tries again later.

use super::{
    bot::{Bot, Outcome},
    officer::Matching,
    softres::item_name,
    world::{Decree, Player, World, person_of},
};
use crate::{
    game::Night,
    records::{Attendance, Resets, Rule},
    request::{Change, CloseChoices, Reassignment},
};
use chrono::NaiveDate;

#[derive(Debug)]
pub enum Chore {
    Decree {
        decree: Decree,
        from: NaiveDate,
    },
    /// Says whose alt this is.
    Link(Player),
    /// Closes a raid's night, naming these characters.
    Words {
        raid: usize,
        lists: Vec<(Attendance, Vec<Player>)>,
    },
    Trade {
        award: String,
        receiver: Player,
        resets: Resets,
    },
}

impl Chore {
    /// The command, unless the files that it is about have yet to come.
    fn command(&self, world: &World, bot: &Bot) -> Option<Change> {
        Some(match self {
            Self::Decree { decree, from } => {
                let from = Some(from.to_string());
                match *decree {
                    Decree::Rule(Rule::Exclude { item, on }) => {
                        // A heroic copy has the same name.
                        let has_a_copy = world.raids.iter().any(|raid| !raid.planned.heroic.is_empty());
                        let item = if has_a_copy { item.0.to_string() } else { item_name(item.0).to_owned() };
                        Change::Exclude { item, on, from }
                    }
                    Decree::Rule(Rule::ShortLockout { began, .. }) => {
                        Change::ShortLockout { raid: "za".into(), began: began.map(|night| night.to_string()), from }
                    }
                    Decree::Rule(rule) => Change::Rule { rule, from },
                    Decree::Preset(preset) => Change::Preset { preset, from },
                    Decree::Standing(player, standing) => Change::Standing { player: player.into(), standing, from },
                }
            }
            Self::Link(alt) => Change::Alt { player: (*alt).into(), main: person_of(alt).into(), linked: true },
            Self::Words { raid, lists } => {
                let night = Some(Night(*Matching::new(world, bot).nights_of(*raid).first()?));
                // A close says which undated sheet it takes, and an officer does not let it take another raid's.
                let night =
                    CloseChoices::of(night.filter(|night| bot.would_take_only(world.raids[*raid].sheet, *night))?);
                Change::Close(lists.iter().fold(night, |close, (said, list)| close.saying(*said, list.join(", "))))
            }
            Self::Trade { award, receiver, resets } => Matching::new(world, bot).counts(award).then(|| {
                let (award, player) = (award.clone(), Some((*receiver).into()));
                Change::Reassign(Reassignment { award, player, trade: Some(*resets), ..Reassignment::default() })
            })?,
        })
    }

    /// Whether telling this first would let an earlier, mistaken word have the last say.
    fn waits_for(&self, earlier: &Self) -> bool {
        matches!((self, earlier), (Self::Words { raid, .. }, Self::Words { raid: other, .. }) if raid == other)
    }
}

#[derive(Default)]
pub struct Chores(Vec<Chore>);

impl Chores {
    pub fn add(&mut self, chore: Chore) {
        self.0.push(chore);
    }

    pub fn attend_to(&mut self, world: &World, bot: &mut Bot) {
        for chore in std::mem::take(&mut self.0) {
            let is_free = !self.0.iter().any(|earlier| chore.waits_for(earlier));
            let command = is_free.then(|| chore.command(world, bot)).flatten();
            if command.is_none_or(|command| !bot.takes(command)) {
                self.0.push(chore);
            }
        }
    }

    pub fn check_all_are_done(&self, world: &World) -> Outcome {
        let matters = |chore: &&Chore| match chore {
            Chore::Decree { decree: Decree::Standing(player, _), .. } => world.has_raided(player),
            _ => true,
        };
        self.0.iter().find(matters).map_or(Ok(()), |chore| Err(format!("The bot could never be told of {chore:?}.")))
    }
}
