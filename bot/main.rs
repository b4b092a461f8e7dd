//! Raidbook's one executable: the Discord bot and its command line. The rules are `raidbook-core`'s.

mod app;
mod base;
mod cli;
mod clients;
mod commands;
#[cfg(test)]
mod fuzz;
mod jobs;
mod slash;
mod store;

use app::{action, sandbox};
use std::process::ExitCode;

fn main() -> ExitCode {
    // This comes before `.env` is read, so that the process which runs strangers' Lua never holds a secret.
    if std::env::args_os().nth(1).is_some_and(|word| word == sandbox::SUBCOMMAND) {
        return sandbox::serve().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    if std::env::args_os().nth(1).is_some_and(|word| word == action::TRY_EXPORT) {
        return action::try_export();
    }
    cli::main()
}
