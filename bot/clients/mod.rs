//! How Raidbook talks to the outside: Discord, Google, the relay and the terminal. Nothing here stores anything.

pub mod chart;
pub mod discord;
pub mod relay;
mod spelling;
pub mod spreadsheet;
pub mod terminal;
