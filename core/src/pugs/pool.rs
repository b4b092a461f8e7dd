//! All that one server holds about keys and raid pugs.

use super::{
    directory::Directory,
    stored::{Guild, Member, PoolPart, Unreadable, from_text, to_text},
};
use crate::{
    game::{Moment, Name, Owner},
    records::pugs::Save,
};
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

/// How many directories are cached. Each member with data of their own needs a separate directory.
const CACHED_DIRECTORIES: usize = 8;

/// Who is asking, and when.
#[derive(Debug, Clone)]
pub struct Asker {
    pub now: Moment,
    pub owner: Owner,
    /// The asker's display name on the server.
    pub name: String,
    pub is_officer: bool,
    /// The answer will be seen by a whole channel.
    pub in_public: bool,
    /// The characters that the asker has claimed.
    pub claims: Vec<Name>,
    /// Whether the asker wants reminders before a reset.
    pub is_reminded: bool,
    /// Whether the asker holds a relay code. Looked up only for an answer that lists their data.
    pub has_relay_code: bool,
}

/// Whom a directory is for.
#[derive(Clone, Copy, PartialEq)]
enum Audience {
    /// A member who has data of their own.
    Member(Owner),
    /// A member with no data of their own, who is answered in private.
    Server,
    Channel,
}

/// One server's keys and lockouts. A change makes a new pool, which shares the unchanged data with the old.
#[derive(Default)]
pub struct Pool {
    pub(super) guild: Arc<Guild>,
    pub(super) members: BTreeMap<Owner, Member>,
    /// The parts from release 0.1.0 that were corrected on opening, and so differ from what is stored.
    corrected: Vec<PoolPart>,
    /// The cached directories, the most recently used last.
    directories: Mutex<Vec<(Audience, Arc<Directory>)>>,
}

impl Clone for Pool {
    fn clone(&self) -> Self {
        let (guild, members, corrected) = (self.guild.clone(), self.members.clone(), self.corrected.clone());
        Self { guild, members, corrected, directories: Mutex::default() }
    }
}

impl Pool {
    pub fn open(parts: &[(PoolPart, String)]) -> Result<Self, Unreadable> {
        let mut pool = Self::default();
        for (part, text) in parts {
            match *part {
                PoolPart::Guild => pool.guild = from_text(*part, text)?,
                PoolPart::Saves(owner) => {
                    let mut saves: Vec<Save> = from_text(*part, text)?;
                    saves.iter_mut().for_each(Save::forget_unloaded_names);
                    pool.members.entry(owner).or_default().saves = Arc::new(saves);
                }
                PoolPart::Choices(owner) => pool.members.entry(owner).or_default().choices = from_text(*part, text)?,
            }
        }
        pool.drop_what_nobody_chose();
        Ok(pool)
    }

    /// Release 0.1.0 began an officer's record shared, and took the rating settings from a file.
    /// It did not note which were choices, so only those that must have been are kept.
    fn drop_what_nobody_chose(&mut self) {
        let filed = || self.members.values().flat_map(|member| member.saves.iter()).map(|save| save.settings);
        if self.guild.settings.is_some() && !self.guild.settings_were_chosen {
            let is_chosen = !filed().any(|settings| settings == self.guild.settings);
            let guild = Arc::make_mut(&mut self.guild);
            (guild.settings, guild.settings_were_chosen) = (guild.settings.filter(|_| is_chosen), is_chosen);
            self.corrected.push(PoolPart::Guild);
        }
        for (owner, Member { saves, choices }) in &mut self.members {
            if choices.is_shared && !choices.sharing_was_chosen {
                let is_chosen = !saves.is_empty() && !choices.has_acted_as_officer();
                let choices = Arc::make_mut(choices);
                (choices.is_shared, choices.sharing_was_chosen) = (is_chosen, is_chosen);
                self.corrected.push(PoolPart::Choices(*owner));
            }
        }
    }

    /// Roughly how many bytes of memory the pool takes, with a directory or two.
    pub fn size(&self) -> usize {
        let raiders = |save: &Save| save.lockouts.iter().map(|lockout| lockout.raiders.len()).sum::<usize>();
        let size = |save: &Save| 400 * (save.seats().count() + raiders(save)) + 1500 * save.characters.len();
        1000 + self.members.values().flat_map(|member| member.saves.iter()).map(size).sum::<usize>()
    }

    /// What to store to turn `before` into this pool. `None` deletes a part.
    pub fn changes_since(&self, before: &Self) -> Vec<(PoolPart, Option<String>)> {
        fn differs<T: PartialEq>(now: &Arc<T>, was: Option<&Arc<T>>) -> bool {
            was.is_none_or(|was| !Arc::ptr_eq(now, was) && now != was)
        }
        let mut parts = Vec::from_iter(differs(&self.guild, Some(&before.guild)).then_some(PoolPart::Guild));
        for (&owner, member) in &self.members {
            let was = before.members.get(&owner);
            parts.extend(differs(&member.saves, was.map(|was| &was.saves)).then_some(PoolPart::Saves(owner)));
            parts.extend(differs(&member.choices, was.map(|was| &was.choices)).then_some(PoolPart::Choices(owner)));
        }
        let gone = before.members.keys().filter(|owner| !self.members.contains_key(owner));
        parts.extend(gone.flat_map(|&owner| [PoolPart::Saves(owner), PoolPart::Choices(owner)]));
        // The corrections to release 0.1.0's data depend on the saves, so store them before the saves can change.
        if !parts.is_empty() {
            parts.extend(Vec::from_iter(before.corrected.iter().filter(|part| !parts.contains(part))));
        }
        parts.into_iter().map(|part| (part, self.text_of(part))).collect()
    }

    fn text_of(&self, part: PoolPart) -> Option<String> {
        match part {
            PoolPart::Guild => Some(to_text(&self.guild)),
            PoolPart::Saves(owner) => self.members.get(&owner).map(|member| to_text(&member.saves)),
            PoolPart::Choices(owner) => self.members.get(&owner).map(|member| to_text(&member.choices)),
        }
    }

    pub(super) fn directory_for(&self, asker: &Asker) -> Arc<Directory> {
        if asker.in_public { self.channel_directory() } else { self.directory(Some(asker.owner)) }
    }

    /// The directory of what is shared and what is `viewer`'s own.
    pub(super) fn directory(&self, viewer: Option<Owner>) -> Arc<Directory> {
        self.directory_of(
            viewer.filter(|owner| self.members.contains_key(owner)).map_or(Audience::Server, Audience::Member),
        )
    }

    pub(super) fn channel_directory(&self) -> Arc<Directory> {
        self.directory_of(Audience::Channel)
    }

    fn directory_of(&self, audience: Audience) -> Arc<Directory> {
        let cache = || self.directories.lock().unwrap_or_else(PoisonError::into_inner);
        let ready = cache().iter().find(|(other, _)| *other == audience).map(|(_, directory)| directory.clone());
        // A directory is built outside the lock, so that nobody waits for somebody else's.
        let directory = ready.unwrap_or_else(|| {
            Arc::new(match audience {
                Audience::Member(viewer) => Directory::build(self, Some(viewer)),
                Audience::Server => Directory::build(self, None),
                Audience::Channel => Directory::build(self, None).without_tags(),
            })
        });
        let mut directories = cache();
        directories.retain(|(other, _)| *other != audience);
        directories.push((audience, directory.clone()));
        if directories.len() > CACHED_DIRECTORIES {
            directories.remove(0);
        }
        directory
    }

    /// The members whose data `viewer` may see.
    pub(super) fn seen_by(&self, viewer: Option<Owner>) -> impl Iterator<Item = (Owner, &Member)> + Clone {
        let all = self.members.iter().map(|(owner, member)| (*owner, member));
        all.filter(move |(owner, member)| member.choices.is_shared || viewer == Some(*owner))
    }

    pub(super) fn saves_seen_by(&self, viewer: Option<Owner>) -> impl Iterator<Item = (Owner, &Save)> {
        self.seen_by(viewer).flat_map(|(owner, member)| member.saves.iter().map(move |save| (owner, save)))
    }

    /// A member's display name, or "you" if the member is `viewer`.
    pub(super) fn name_of(&self, owner: Owner, viewer: Option<Owner>) -> &str {
        match self.members.get(&owner) {
            _ if viewer == Some(owner) => "you",
            Some(member) => &member.choices.name,
            None => "somebody",
        }
    }
}
