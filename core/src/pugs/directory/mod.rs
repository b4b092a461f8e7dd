//! The people, keys and lockouts that one reader may see, pooled and rated.

mod characters;
mod labels;
mod lockouts;
mod people;

pub(super) use labels::Labelled;
pub(super) use lockouts::{PooledRaid, lockout_count};

use super::{
    duplicates::{self, Pooled},
    pool::Pool,
    rating::{Appearance, Rater, Rating},
};
use crate::{
    game::{Guid, Moment, Name, Owner},
    records::pugs::{Details, Fight, Run, Save, Tier, placeholder},
};
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct Directory {
    pub viewer: Option<Owner>,
    pub rater: Rater,
    /// The keys, oldest first. `fights` is in the same order.
    pub runs: Vec<Pooled<Run>>,
    pub fights: Vec<Pooled<Fight>>,
    /// The lockouts, in order of reset.
    pub raids: Vec<PooledRaid>,
    pub characters: Vec<Profile>,
    /// Everybody, the best to invite first.
    pub people: Vec<Person>,
    /// Each character's place, by GUID and by the placeholder of each name that it has had.
    index: HashMap<Guid, usize>,
}

/// What is known of one character. The `usize` fields are places in the directory's lists.
#[derive(Default)]
pub(super) struct Profile {
    pub guid: Guid,
    pub details: Details,
    /// The character's name in the form in which text is searched.
    pub search: String,
    /// The end of the GUID, if another character has the same name and realm.
    pub mark: Option<String>,
    /// The highest key level that the character has timed, or 0.
    pub timed: u32,
    pub seen: Option<Moment>,
    /// Each key that the character played, and their seat in it.
    pub runs: Vec<(usize, usize)>,
    pub fights: Vec<usize>,
    pub raids: Vec<usize>,
    pub rating: Rating,
    pub person: usize,
    /// The character is known from more than a raid's roster.
    pub is_filed: bool,
}

#[derive(Default)]
pub(super) struct Person {
    /// The person's characters, the most recently seen first.
    pub characters: Vec<usize>,
    /// The character that the person is known by: their most played.
    pub main: usize,
    /// The rating from keys alone, whatever tier was set by hand.
    pub rating: Rating,
    pub own_tier: Option<Tier>,
    pub officers_tier: Option<(Tier, Owner)>,
    /// How many times the person was in a group outside keys.
    pub grouped: usize,
    pub seen: Option<Moment>,
    /// Each tag, with who gave it.
    pub tags: Vec<(String, Owner)>,
    /// The viewer's own notes. The BattleTag and the friend flag are private to the viewer too.
    pub notes: Vec<String>,
    pub battle_tag: Option<String>,
    pub is_friend: bool,
    pub is_viewer: bool,
}

impl Person {
    pub fn tier(&self) -> Tier {
        self.manual_tier().unwrap_or(self.rating.tier)
    }

    /// Whether the person's tier comes from keys or was set by hand, and so is more than the default.
    pub fn is_rated(&self) -> bool {
        self.rating.runs > 0 || self.manual_tier().is_some()
    }

    pub fn manual_tier(&self) -> Option<Tier> {
        self.own_tier.or(self.officers_tier.map(|(tier, _)| tier))
    }

    pub fn has_tag(&self, wanted: &str) -> bool {
        self.tags.iter().any(|(tag, _)| is_same_label(tag, wanted))
    }
}

/// Phones add capitals, so labels are compared without them.
pub(super) fn is_same_label(one: &str, other: &str) -> bool {
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

impl Profile {
    pub fn name(&self) -> &str {
        self.details.name.as_ref().map_or("Unknown player", Name::as_str)
    }
}

impl Directory {
    pub fn build(pool: &Pool, viewer: Option<Owner>) -> Self {
        let saves: Vec<(Owner, &Save)> = pool.saves_seen_by(viewer).collect();
        let season = current_season(&saves);
        let mut directory = Self {
            viewer,
            rater: Rater { settings: pool.guild.settings.unwrap_or_default(), season: season.unwrap_or(0) },
            runs: duplicates::runs(&saves),
            fights: duplicates::fights(&saves),
            raids: pool.raids(viewer),
            ..Self::default()
        };

        directory.runs.sort_by_key(|run| (run.best.started, run.best.map));
        directory.fights.sort_by_key(|fight| fight.best.started);

        directory.gather_characters(&saves);
        directory.gather_people(pool);
        directory
    }

    /// A tag is one member's own words about strangers, so none is posted in a channel.
    pub fn without_tags(mut self) -> Self {
        self.people.iter_mut().for_each(|person| person.tags.clear());
        self.raids.iter_mut().for_each(|raid| raid.lockout.tags.clear());
        self
    }

    pub fn place_of(&self, guid: &Guid) -> Option<usize> {
        self.index.get(guid).copied()
    }

    pub fn place_named(&self, name: &Name) -> Option<usize> {
        self.place_of(&placeholder(name))
    }

    pub fn person_at(&self, character: usize) -> &Person {
        &self.people[self.characters[character].person]
    }

    pub fn name_of(&self, person: &Person) -> String {
        self.characters[person.main].label()
    }

    pub fn characters_of<'a>(&'a self, person: &'a Person) -> impl Iterator<Item = &'a Profile> + Clone {
        person.characters.iter().map(|place| &self.characters[*place])
    }

    /// Each of a person's keys and their seat in it, oldest first.
    pub fn keys_of(&self, person: &Person) -> Vec<(usize, usize)> {
        let mut keys: Vec<_> = self.characters_of(person).flat_map(|profile| profile.runs.iter().copied()).collect();
        keys.sort_unstable();
        keys
    }

    pub fn appearances(&self, keys: &[(usize, usize)]) -> Vec<Appearance<'_>> {
        keys.iter().map(|&(run, seat)| (&*self.runs[run].best, &self.runs[run].best.seats[seat])).collect()
    }

    /// Somebody known only from a raid's roster is found by name, but would swamp the list.
    pub fn is_listed(&self, person: &Person) -> bool {
        let is_marked = !person.tags.is_empty() || !person.notes.is_empty() || person.manual_tier().is_some();
        self.characters[person.main].details.name.is_some()
            && (is_marked || self.characters_of(person).any(|profile| profile.is_filed))
    }
}

/// Among several files, a season has begun once one of them has a key in it.
fn current_season(saves: &[(Owner, &Save)]) -> Option<u32> {
    let dated: Vec<&Save> = saves.iter().map(|(_, save)| *save).filter(|save| save.season.is_some()).collect();
    let played = |save: &&Save| save.season.min(save.runs.iter().filter_map(|run| run.season).max());
    if let [only] = dated[..] { only.season } else { dated.iter().filter_map(played).max() }
}
