//! The options that several commands share.

use super::declare::{Command, Completion, Opt, flag, suggested, text};
use raidbook_core::{Topic, pugs};

/// Discord's front end reads these two options itself, by name.
pub const TEAM: &str = "team";
pub const SHARE: &str = "share";

impl Command {
    /// Lets Discord name the team. In the terminal, `--team` is a global option.
    pub fn with_team(self) -> Self {
        self.with(team().optional())
    }

    /// Lets Discord show the answer to the channel, and name the team.
    pub fn with_share_and_team(self) -> Self {
        self.with(share()).with_team()
    }
}

pub fn team() -> Opt<String> {
    from_ledger(TEAM, "Which team, if the server has several", Topic::Team)
}

pub fn share() -> Opt<bool> {
    flag(SHARE, "Show the answer to the whole channel")
}

/// Text that Discord completes from the server's loot ledger.
pub fn from_ledger(name: &'static str, help: &'static str, topic: Topic) -> Opt<String> {
    suggested(name, help, Completion::Loot(topic))
}

/// Text that Discord completes from the server's keys and lockouts.
pub fn from_pool(name: &'static str, help: &'static str, topic: pugs::Topic) -> Opt<String> {
    suggested(name, help, Completion::Pugs(topic))
}

pub fn player() -> Opt<String> {
    from_ledger("player", "A character's name", Topic::Player)
}

pub fn only_player() -> Opt<Option<String>> {
    player().help("Only this character").optional()
}

pub fn item() -> Opt<String> {
    from_ledger("item", "An item's name or id", Topic::Item)
}

pub fn only_item() -> Opt<Option<String>> {
    item().help("Only this item").optional()
}

/// A night on which the team raided.
pub fn night() -> Opt<String> {
    from_ledger("date", "The night, such as 2026-08-27", Topic::Night)
}

/// Any night, whether or not the team raided on it.
pub fn date() -> Opt<String> {
    from_ledger("date", "The night, such as 2026-08-27", Topic::Date)
}

pub fn first_night() -> Opt<Option<String>> {
    let help = "The first night it applies to; by default tonight, or tomorrow if tonight is closed";
    from_ledger("from", help, Topic::Date).value_name("DATE").optional()
}

pub fn sheet() -> Opt<String> {
    from_ledger("sheet", "The sheet's id", Topic::Sheet)
}

pub fn reason() -> Opt<Option<String>> {
    text("reason", "Why; the player sees this").optional()
}

pub fn share_from_pool() -> Opt<bool> {
    share().help("Show the whole channel, from shared data only")
}
