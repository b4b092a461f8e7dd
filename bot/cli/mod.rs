//! The command line: the bot's actions with no Discord account. It acts as an admin, and never prompts.

mod addons;
mod args;
mod demo;
mod doctor;
mod files;
mod keeping;
mod officer_args;
mod output;
mod post;
mod print;
mod pug_args;
mod questions;
mod run;
mod upkeep;
mod watch;
mod words;

pub use print::Printer;

use crate::{
    app::{
        App,
        action::{Action, Caller, Spreadsheet},
    },
    base::{
        clock::Clock,
        error::{Error, Fault, Refused},
        ids::ServerId,
        secrets::masked,
    },
    store::Store,
};
use args::{Arguments, Command, Global, QueryCommand};
use clap::Parser;
use indicatif::{ProgressBar, ProgressFinish};
use output::Output;
use print::out;
use raidbook_core::{Consent, Upload, pugs};
use serde_json::json;
use std::{process::ExitCode, time::Duration};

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
    let arguments = Arguments::try_parse().unwrap_or_else(|error| {
        // clap quotes a stray word, which may be a token.
        let (whole, shown) = (error.to_string(), masked(&error.to_string()));
        if shown == whole || !error.use_stderr() {
            error.exit();
        }
        eprint!("{shown}");
        std::process::exit(error.exit_code())
    });
    let clock = Clock::starting_at(arguments.global.now);
    let outcome =
        tokio::runtime::Runtime::new().map_err(|error| Fault::doing("starting")(error).into()).and_then(|runtime| {
            runtime.block_on(async {
                match arguments.command {
                    Command::Demo => demo::run().await,
                    Command::Addons(options) => addons::command::run(options, &arguments.global),
                    Command::Backups(command) => command.run(&arguments.global).await,
                    Command::Watch(options) => watch::run(options, &arguments.global).await,
                    Command::Run(options) => run::run(options, &arguments.global).await,
                    Command::Doctor => upkeep::doctor(&arguments.global).await,
                    Command::Completions { shell } => Ok(upkeep::completions(shell)),
                    _ => run(arguments).await,
                }
            })
        });
    outcome.unwrap_or_else(|error| {
        let printer = Printer { now: clock.now(), server: None };
        let lines: Vec<String> = match &error {
            Error::Refused(refused) => {
                let lines = refused.lines().into_iter().map(|line| printer.line(&line));
                lines.chain(["Nothing was changed.".to_owned()]).collect()
            }
            Error::Fault(fault) => vec![fault.to_string()],
        };
        // A refusal and its advice make one line, and a list of rows takes a line for each.
        let separator = if lines.len() > 3 { "\n  " } else { " " };
        let lines: Vec<String> = lines.iter().map(|line| masked(line).replace(char::is_control, " ")).collect();
        eprintln!("raidbook: {}", lines.join(separator));
        ExitCode::FAILURE
    })
}

async fn run(Arguments { command, global }: Arguments) -> Result<ExitCode, Error> {
    let watchers = watch::watchers_database(&global);
    let database = watchers.as_ref().unwrap_or(&global.database);
    let open = async || Ok::<_, Error>(App::new(Store::open(database).await?, Clock::starting_at(global.now)));
    if let Command::Query(QueryCommand::Digest { date, post: true }) = command {
        return post::digest(open().await?, date, &global).await;
    }

    // It draws only on a terminal.
    let progress =
        ProgressBar::new_spinner().with_message("Opening the database").with_finish(ProgressFinish::AndClear);
    progress.enable_steady_tick(Duration::from_millis(120));
    let (app, action) = tokio::join!(open(), action(command, &global, &progress));
    let app = app?;
    progress.set_message("Working out the ledger");
    let outcome = async { answer(&app, action?, &global).await }.await;
    progress.finish_and_clear();
    app.store.close().await;
    // The process is about to end, and freeing a large ledger piece by piece would only delay that.
    std::mem::forget(app);

    let Answer { text, warnings, is_preview } = outcome?;
    out(&text);
    warnings.iter().for_each(|warning| eprintln!("raidbook: {warning}"));
    if is_preview {
        eprintln!("raidbook: that was a preview. Run the same command with --yes to go through with it.");
    }
    Ok(if is_preview { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

async fn action(command: Command, global: &Global, progress: &ProgressBar) -> Result<Action, Error> {
    let consent = if global.yes { Consent::Given } else { Consent::NotAsked };
    Ok(match command {
        Command::Import { files, night } => Action::Upload(Upload {
            files: files::read_all(&files, progress).await?,
            night,
            consent,
            is_watched: false,
        }),
        Command::Export(export) => Action::Export(export),
        Command::Spreadsheet { request: Some(Spreadsheet::Link { url, .. }) } => {
            Action::Spreadsheet(Spreadsheet::Link { url, confirmed: global.yes })
        }
        Command::Spreadsheet { request } => Action::Spreadsheet(request.unwrap_or_default()),
        Command::Setup(setup) => Action::Setup(setup),
        Command::Data(command) => command.action(consent)?,
        Command::Query(query) => Action::Ask(query.into()),
        Command::Pugs(command) => Action::Pugs(command.request(global.yes)),
        Command::Change(change) => change.action(consent),
        Command::Addons(_)
        | Command::Backups(_)
        | Command::Demo
        | Command::Run(_)
        | Command::Watch(_)
        | Command::Doctor
        | Command::Completions { .. } => {
            return Err(Refused::UnknownCommand.into());
        }
    })
}

struct Answer {
    text: String,
    warnings: Vec<String>,
    is_preview: bool,
}

async fn answer(app: &App, action: Action, global: &Global) -> Result<Answer, Error> {
    let caller = Caller::command_line(match global.server {
        Some(server) => server,
        None => default_server(&app.store).await?,
    });
    let printer = Printer { now: app.clock.now(), server: global.server.map(|server| server.to_string()) };
    let output = Output::checked(global.output.as_deref(), &action)?;
    let table = match &action {
        Action::Ask(query) if global.json => Some(app.rows(&caller, query.clone(), global.team.clone()).await?),
        Action::Pugs(pugs::Request::Ask(query)) if global.json => {
            let query = query.clone();
            app.read_pool(&caller, move |pool, asker| pool.rows(&query, asker)).await?
        }
        _ => None,
    };
    if let Some((rows, warnings)) = table {
        let mut warnings: Vec<String> = warnings.iter().map(|line| printer.line(line)).collect();
        if global.output.is_some() {
            let report = app.perform(&caller, action.for_team(global.team.clone())).await?;
            warnings.extend(output.save(&report).await?);
        }
        return Ok(Answer { text: serde_json::to_string(&rows)?, warnings, is_preview: false });
    }
    let is_export = matches!(action, Action::Export(_));
    let report = app.perform(&caller, action.for_team(global.team.clone())).await?;
    let warnings = Vec::from_iter(output.save(&report).await?);
    let is_preview = report.offers.iter().any(|offer| offer.next.is_confirmation());
    let exported = report.sections.first().and_then(|section| section.to_copy.as_ref()).filter(|_| is_export);
    let text = match (exported, &global.output) {
        (Some(file), None) => file.text.clone(),
        (Some(_), Some(path)) => format!("Saved as {}.", path.display()),
        (None, _) => printer.report(&report),
    };
    let text = if global.json {
        json!({ "title": report.title, "text": text, "preview": is_preview }).to_string()
    } else {
        text
    };
    Ok(Answer { text, warnings, is_preview })
}

/// The command line's own data if there is any; else the bot's, if it has just one server.
async fn default_server(store: &Store) -> Result<ServerId, Error> {
    let servers = store.servers().await?;
    match servers[..] {
        [only] => Ok(only),
        _ if servers.is_empty() || servers.contains(&ServerId::LOCAL) => Ok(ServerId::LOCAL),
        _ => Err(Refused::WhichServer(servers).into()),
    }
}
