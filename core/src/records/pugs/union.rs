//! Adding one record of a lockout to another.

use super::{Kill, Lockout, Raider, clock::ReferenceClock, limits::MOST_LOCKOUT_TAGS};
use std::collections::HashMap;

pub(crate) fn add_tags(own: &mut Vec<String>, tags: &[String]) {
    for tag in tags {
        if own.len() < MOST_LOCKOUT_TAGS && !own.iter().any(|known| known.to_lowercase() == tag.to_lowercase()) {
            own.push(tag.clone());
        }
    }
}

impl Lockout {
    /// Adds another entry that one file holds for the same week.
    pub(crate) fn unite(&mut self, other: &Self) {
        if other.leader.is_some() && (self.leader.is_none() || other.seen > self.seen) {
            self.leader.clone_from(&other.leader);
        }
        self.stars = self.stars.max(other.stars);
        self.add_tags(&other.tags);
        self.add_history(other);
    }

    /// Adds an older record that the same player's files hold under the same key.
    pub(crate) fn fill_from(&mut self, mut older: Self, opinions_too: bool) {
        if self.clock() != older.clock() && self.joined == older.joined {
            older.end_by(self);
        } else if self.clock() != older.clock() {
            ReferenceClock::of(self).set(&mut older);
        }
        self.add_history(&older);
        if older.absorbed.len() > self.absorbed.len() {
            self.absorbed.clone_from(&older.absorbed);
        }
        if opinions_too {
            self.stars = self.stars.or(older.stars);
            if self.tags.is_empty() {
                self.add_tags(&older.tags);
            }
        }
    }

    /// Adds what happened, and leaves opinions alone.
    pub(crate) fn add_history(&mut self, other: &Self) {
        self.add_span(other);
        self.add_raiders(&other.raiders);
        self.add_kills(&other.kills);
    }

    pub(crate) fn add_span(&mut self, other: &Self) {
        self.joined = self.joined.min(other.joined);
        self.seen = self.seen.max(other.seen);
        self.refreshed = self.refreshed.max(other.refreshed);
        self.instance = self.instance.or(other.instance);
        self.bosses = self.bosses.max(other.bosses);
    }

    pub(crate) fn add_tags(&mut self, tags: &[String]) {
        add_tags(&mut self.tags, tags);
    }

    pub(crate) fn add_raiders(&mut self, raiders: &[Raider]) {
        let mut by_name: HashMap<_, Raider> = HashMap::new();
        for other in self.raiders.iter().chain(raiders) {
            let own = by_name.entry(other.name.character()).or_insert_with(|| other.clone());
            let is_later = other.present.map(|(_, last)| last) > own.present.map(|(_, last)| last);
            own.role = if is_later { other.role.or(own.role) } else { own.role.or(other.role) };
            own.class = own.class.or(other.class);
            own.guid = own.guid.take().or_else(|| other.guid.clone());
            own.came_late = own.came_late.max(other.came_late);
            own.left_early = own.left_early.into_iter().chain(other.left_early).min();
            own.present = match (own.present, other.present) {
                (Some(one), Some(two)) => Some((one.0.min(two.0), one.1.max(two.1))),
                (one, two) => one.or(two),
            };
        }
        self.raiders = by_name.into_values().collect();
        self.raiders.sort_by(|a, b| a.name.cmp(&b.name));
    }

    /// A boss that was found dead and then seen to die is listed twice by the addon, and once here.
    pub(crate) fn add_kills(&mut self, kills: &[Kill]) {
        for kill in kills {
            let is_it = |own: &&mut Kill| {
                own.boss.to_lowercase() == kill.boss.to_lowercase()
                    || (own.encounter.is_some() && own.encounter == kill.encounter)
            };
            match self.kills.iter_mut().find(is_it) {
                Some(own) => (own.encounter, own.at) = (own.encounter.or(kill.encounter), own.at.or(kill.at)),
                None => self.kills.push(kill.clone()),
            }
        }
        self.kills.sort_by_key(|kill| kill.at);
    }
}
