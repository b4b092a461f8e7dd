//! A guild that removes the bot, invites it back, or has an outage.

use serde_json::json;

use super::State;
use super::gateway::GUILDS;
use super::guilds::Guild;

/// A guild as it was when it removed the bot.
pub struct Removed(u64, Guild);

impl State {
    pub fn remove_bot(&mut self, guild: u64) -> Removed {
        self.dispatch(GUILDS, "GUILD_DELETE", json!({ "id": guild.to_string() }));
        Removed(guild, self.guilds.remove(&guild).unwrap())
    }

    pub fn invite_back(&mut self, Removed(id, guild): Removed) {
        self.guilds.insert(id, guild);
        self.announce_guild(id);
    }

    /// Tells of the guild's joining after it has gone, which is how two events look when they are handled out of order.
    pub fn announce_joining_late(&mut self, removed: Removed) {
        let id = removed.0;
        self.invite_back(removed);
        self.guilds.remove(&id);
    }

    /// Tells of a removal after the guild has invited the bot back.
    pub fn announce_removal_late(&mut self, guild: u64) {
        let removed = self.remove_bot(guild);
        self.guilds.insert(guild, removed.1);
    }

    pub fn make_unavailable(&mut self, guild: u64) {
        self.dispatch(GUILDS, "GUILD_DELETE", json!({ "id": guild.to_string(), "unavailable": true }));
    }
}
