//! Where a post can go, and what a server sends there.

use crate::{
    base::ids::{ChannelId, MemberId},
    clients::discord::Webhook,
};
use raidbook_core::{
    List, TeamId,
    report::{Line, Span},
};
use std::fmt;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// A channel or a thread: Discord addresses both alike.
    Channel(ChannelId),
    Webhook(Webhook),
    /// A member's direct messages.
    Member(MemberId),
}

/// What a destination gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Digests(TeamId),
    List(TeamId, List),
    LockoutReminders,
    KeysDigest,
    RaidCards(TeamId),
    RaidReminders,
}

impl Target {
    /// The target's stored form, which includes a webhook's token.
    pub fn key(&self) -> String {
        match self {
            Self::Channel(channel) => format!("channel:{channel}"),
            Self::Webhook(webhook) => format!("webhook:{}", webhook.key()),
            Self::Member(member) => format!("member:{member}"),
        }
    }

    pub fn from_key(key: &str) -> Option<Self> {
        match key.split_once(':')? {
            ("channel", id) => id.parse().ok().map(Self::Channel),
            ("webhook", key) => Webhook::from_key(key).map(Self::Webhook),
            ("member", id) => id.parse().ok().map(Self::Member),
            _ => None,
        }
    }
}

/// Leaves out a webhook's token, and so is safe for a log.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Channel(channel) => write!(f, "channel {channel}"),
            Self::Webhook(webhook) => write!(f, "webhook {}", webhook.id),
            Self::Member(member) => write!(f, "member {member}'s inbox"),
        }
    }
}

impl From<&Target> for Line {
    fn from(target: &Target) -> Self {
        match target {
            Target::Channel(channel) => Span::Channel(channel.get()).into(),
            other => other.to_string().into(),
        }
    }
}

impl Purpose {
    pub fn team(self) -> Option<TeamId> {
        match self {
            Self::Digests(team) | Self::List(team, _) | Self::RaidCards(team) => Some(team),
            Self::LockoutReminders | Self::KeysDigest | Self::RaidReminders => None,
        }
    }

    /// The purpose's stored form. Its team is stored in a column of its own.
    pub fn key(self) -> &'static str {
        match self {
            Self::Digests(_) => "digest",
            Self::List(_, List::Loot) => "loot",
            Self::List(_, List::Slots) => "slots",
            Self::List(_, List::Standings) => "board",
            Self::LockoutReminders => "lockouts",
            Self::KeysDigest => "keys",
            Self::RaidCards(_) => "raids",
            Self::RaidReminders => "raid-reminders",
        }
    }

    pub fn from_key(key: &str, team: Option<TeamId>) -> Option<Self> {
        let all = team.map_or(vec![Self::LockoutReminders, Self::KeysDigest, Self::RaidReminders], Self::all_of);
        all.into_iter().find(|purpose| purpose.key() == key)
    }

    pub fn all_of(team: TeamId) -> Vec<Self> {
        let lists = [List::Loot, List::Slots, List::Standings].map(|list| Self::List(team, list));
        [Self::Digests(team), Self::RaidCards(team)].into_iter().chain(lists).collect()
    }

    /// The prefix of the names of this purpose's posts.
    pub fn post_prefix(self) -> String {
        match self.team() {
            Some(team) => format!("team/{team}/{}/", self.key()),
            None => format!("{}/", self.key()),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Digests(_) => "Digests",
            Self::List(_, List::Loot) => "Phase loot",
            Self::List(_, List::Slots) => "Locked slots",
            Self::List(_, List::Standings) => "Standings board",
            Self::LockoutReminders => "Lockout reminders",
            Self::KeysDigest => "Keys and lockouts",
            Self::RaidCards(_) => "Raid cards",
            Self::RaidReminders => "Raid reminders",
        }
    }
}
