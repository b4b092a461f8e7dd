//! How a list of loot is grouped, as a command's option.

use raidbook_core::Grouping;

#[derive(Clone, Copy, Default, clap::ValueEnum, poise::ChoiceParameter)]
pub enum GroupBy {
    #[default]
    Night,
    Player,
    Item,
}

impl From<GroupBy> for Grouping {
    fn from(by: GroupBy) -> Self {
        match by {
            GroupBy::Night => Self::Night,
            GroupBy::Player => Self::Player,
            GroupBy::Item => Self::Item,
        }
    }
}
