//! What files say, in one shape whatever the format, and the house rules as data.

pub(crate) mod addon;
pub(crate) mod filter;
mod house_rules;
mod loot;
mod name_repair;
pub(crate) mod pugs;

pub(crate) use house_rules::LARGEST_BONUS;
pub use house_rules::{Amount, Rule, Standing};
pub use loot::{
    Award, Balance, Class, Contents, HardReserve, OfficerTable, Origin, Reading, Redone, Reserve, Reserver, Roll,
    Sheet, Source, When,
};
