//! Raidbook's one executable: the Discord bot and its command line. The rules are `raidbook-core`'s.

mod action;
mod addons;
mod app;
mod backup;
mod cache;
mod chart;
mod cli;
mod clock;
mod delivery;
mod discord;
mod doctor;
mod environment;
mod error;
#[cfg(test)]
mod fuzz;
mod ids;
mod log;
mod platform;
mod relay;
mod sandbox;
mod secrets;
mod spreadsheet;
mod store;
mod upgrade;
mod watch;

use std::process::ExitCode;

fn main() -> ExitCode {
    // Before `.env` is read, so that the process which runs strangers' Lua never holds a secret.
    if std::env::args_os().nth(1).is_some_and(|word| word == sandbox::SUBCOMMAND) {
        return sandbox::serve().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    if std::env::args_os().nth(1).is_some_and(|word| word == action::TRIAL) {
        return action::try_export();
    }
    cli::main()
}
