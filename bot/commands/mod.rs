//! Every command, declared once: its names, rank, help and options, and the action that it builds.
//!
//! `slash` makes Discord's commands and `/help` from these, and `cli` makes the terminal's and the manual's
//! reference. The commands that are about an installation, such as `run` and `backup`, are `cli`'s own.

mod awards;
mod bonuses;
mod data;
pub mod declare;
mod exports;
mod journal;
mod lockouts;
mod lookups;
mod nights;
pub mod options;
mod phases;
mod prelude;
mod pugs;
pub mod raids;
mod roster;
mod rules;
mod setup;
mod sheets;
mod teams;
#[cfg(test)]
mod tests;
mod uploads;

pub use awards::TRADES;
pub use journal::VERDICTS;
pub use sheets::addon_word;

use crate::app::action::Rank;
use declare::Command;
use std::sync::LazyLock;

/// The commands in the order that they are listed in, each with its page of `/help`.
pub static COMMANDS: LazyLock<Vec<(Page, Command)>> = LazyLock::new(|| {
    let declared = [
        (Page::Loot, lookups::commands()),
        (Page::Raids, raids::for_raiders()),
        (Page::Raids, raids::for_officers()),
        (Page::Pugs, pugs::commands()),
        (Page::Pugs, lockouts::commands()),
        (Page::Pugs, data::privacy()),
        (Page::Team, rules::commands()),
        (Page::Team, phases::commands()),
        (Page::Loot, lookups::help()),
        (Page::Pugs, uploads::commands()),
        (Page::Nights, nights::commands()),
        (Page::Nights, sheets::commands()),
        (Page::Corrections, bonuses::commands()),
        (Page::Team, roster::commands()),
        (Page::Corrections, awards::commands()),
        (Page::Team, awards::item_names()),
        (Page::Team, teams::commands()),
        (Page::Team, exports::commands()),
        (Page::Nights, journal::questions()),
        (Page::Corrections, journal::commands()),
        (Page::Setup, setup::commands()),
        (Page::Setup, data::commands()),
    ];
    let placed = |(page, commands): (Page, Vec<Command>)| {
        commands.into_iter().map(move |command| (page.for_rank(command.about.rank), command))
    };
    declared.into_iter().flat_map(placed).collect()
});

/// The help of each word that commands begin with, such as `night` in `night close`.
pub fn group_help(word: &str) -> Option<&'static str> {
    Some(match word {
        "award" => "Correct one award",
        "bonus" => "Correct bonuses",
        "data" => "All of this server's data",
        "item" => "Items' names",
        "kills" => "Boss kills",
        "lockout" => "Edit a lockout's stars, tags, note and contacts",
        "night" => "Raid nights",
        "pb" => "Persistence bonuses",
        "phase" => "The phase and its active raids",
        "pug" => "Run history, invitations, tags, notes, tiers and alts",
        "raid" => "Announce a raid, sign up, and lock its reserves",
        "relay" => "Have your PC send the game's saves by itself",
        "roster" => "Who is who, and who earns",
        "rules" => "The team's loot rules",
        "setup" => "Set Raidbook up for this server",
        "sheet" => "Reserve sheets",
        "spreadsheet" => "The team's spreadsheet",
        "team" => "Raid teams",
        _ => return None,
    })
}

/// A page of `/help`, and a section of the manual's reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Loot,
    Pugs,
    Nights,
    Corrections,
    Team,
    Setup,
    Raids,
}

impl Page {
    /// Each page has a title, and a rank that sees it. Buttons name a page by its place here, so new ones go last.
    pub const ALL: [(Self, &str, Rank); 7] = [
        (Self::Loot, "Bonuses and loot", Rank::Member),
        (Self::Pugs, "Keys and pugs", Rank::Member),
        (Self::Nights, "Raid nights", Rank::Officer),
        (Self::Corrections, "Fixing mistakes", Rank::Officer),
        (Self::Team, "Roster and rules", Rank::Officer),
        (Self::Setup, "Set-up", Rank::Admin),
        (Self::Raids, "Sign-ups and reserves", Rank::Member),
    ];

    /// A command is listed on a page that its users see, whichever page its neighbours are on.
    fn for_rank(self, rank: Rank) -> Self {
        match rank {
            Rank::Admin => Self::Setup,
            Rank::Member if self != Self::Pugs && self != Self::Raids => Self::Loot,
            Rank::Member | Rank::Officer => self,
        }
    }
}
