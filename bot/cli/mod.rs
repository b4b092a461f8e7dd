//! The command line: the bot's actions with no Discord account. It acts as an admin, and only the
//! watcher's first run ever prompts.

mod addons;
mod answer;
mod args;
mod backups;
mod declared;
mod demo;
mod doctor;
mod files;
mod output;
mod post;
pub mod print;
#[cfg(test)]
mod reference;
mod run;
mod shell_command;
mod watch;

use crate::{
    base::{
        error::{Error, Fault},
        platform::share_heaps,
        secrets::masked,
    },
    clients::terminal::plain_text,
};
use args::{Arguments, HostCommand, Invoked};
use raidbook_core::Moment;
use std::process::ExitCode;

pub fn main() -> ExitCode {
    if let Some(error) = dotenvy::dotenv().err().filter(|error| !error.not_found()) {
        // A parse error quotes its line, which may hold the token.
        let why = if let dotenvy::Error::Io(error) = error {
            error.to_string()
        } else {
            "a line is not NAME=value".to_owned()
        };
        eprintln!("raidbook: the .env file cannot be read: {why}. Save it as plain UTF-8, with one NAME=value a line.");
        return ExitCode::FAILURE;
    }
    let arguments = Arguments::parse(std::env::args_os()).unwrap_or_else(|error| {
        // clap quotes a stray word, which may be a token.
        let (whole, shown) = (error.to_string(), masked(&error.to_string()));
        if shown == whole || !error.use_stderr() {
            error.exit();
        }
        eprint!("{shown}");
        std::process::exit(error.exit_code())
    });
    let clock = arguments.global.clock();
    share_heaps();
    let runtime = tokio::runtime::Runtime::new().map_err(|error| Fault::doing("starting")(error).into());
    let outcome = runtime.and_then(|runtime| runtime.block_on(dispatch(arguments)));
    outcome.unwrap_or_else(|error| {
        eprintln!("{}", complaint(&error, clock.now()));
        ExitCode::FAILURE
    })
}

fn complaint(error: &Error, now: Moment) -> String {
    let lines: Vec<String> = match error {
        Error::Refused(refused) => {
            let lines = refused.lines().into_iter().map(|line| plain_text(&line, now));
            lines.chain(["Nothing was changed.".to_owned()]).collect()
        }
        Error::Fault(fault) => vec![fault.to_string()],
    };
    // A refusal and its advice make one line, and a list of rows takes a line for each.
    let separator = if lines.len() > 3 { "\n  " } else { " " };
    let lines: Vec<String> = lines.iter().map(|line| masked(line).replace(char::is_control, " ")).collect();
    format!("raidbook: {}", lines.join(separator))
}

async fn dispatch(Arguments { command, global }: Arguments) -> Result<ExitCode, Error> {
    let command = match command {
        Invoked::Declared(task) => return answer::run(task?, &global).await,
        Invoked::Host(command) => command,
    };
    match command {
        HostCommand::Demo => demo::run().await,
        HostCommand::Run(options) => run::run(options, &global).await,
        HostCommand::Watch(options) => watch::run(options, &global).await,
        HostCommand::Addons(options) => addons::command::run(options, &global),
        HostCommand::Backup { file } => backups::back_up(file, &global).await,
        HostCommand::Restore { file } => backups::restore(file, &global).await,
        HostCommand::Doctor => doctor::run(&global).await,
        HostCommand::Completions { shell } => {
            // The generator would panic if it wrote to a reader that has gone away.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::grammar(), "raidbook", &mut script);
            print::out(String::from_utf8_lossy(&script).trim_end());
            Ok(ExitCode::SUCCESS)
        }
    }
}
