//! The command line's grammar. Scripts rely on it, so forms are only ever added.

use super::{officer_args::ChangeCommand, pug_args::PugsCommand};
use crate::{
    app::action::{Export, Setup},
    base::ids::ServerId,
};
use chrono::{DateTime, Datelike, Utc};
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// Loot ledger and persistence bonuses for World of Warcraft guilds, in Discord and here.
#[derive(Parser)]
#[command(
    name = "raidbook",
    version,
    after_help = "Start with `raidbook demo`. Exit status: 0 done, 1 refused, 2 wrong usage."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: Global,
}

#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// sqlite://PATH, created on first use, or postgres://...
    #[arg(
        long,
        global = true,
        value_name = "URL",
        env = "DATABASE_URL",
        hide_env_values = true,
        default_value = "sqlite://raidbook.db"
    )]
    pub database: String,
    /// The Discord server's id, if the database holds several
    #[arg(long, global = true, value_name = "ID")]
    pub server: Option<ServerId>,
    /// The raid team, if the server has several
    #[arg(long, global = true, value_name = "NAME")]
    pub team: Option<String>,
    /// Act as of this instant, such as 2026-08-28T06:00:00Z
    #[arg(long, global = true, value_name = "RFC3339", value_parser = instant)]
    pub now: Option<DateTime<Utc>>,
    /// Print JSON: for a query, one array of all its rows
    #[arg(long, global = true)]
    pub json: bool,
    /// Go through with a change that would otherwise only be previewed
    #[arg(long, short, global = true)]
    pub yes: bool,
    /// Save the answer's export, chart or workbook here
    #[arg(long, short, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

fn instant(text: &str) -> Result<DateTime<Utc>, &'static str> {
    let at = DateTime::parse_from_rfc3339(text).ok().filter(|at| (2004..2100).contains(&at.year()));
    at.map(|at| at.to_utc()).ok_or("write it like 2026-08-28T06:00:00Z, in a year from 2004 to 2099")
}

#[derive(Subcommand)]
pub enum Command {
    /// Play four raid nights and some pugs from sample files in a temporary database
    Demo,
    /// Run the Discord bot; needs DISCORD_TOKEN
    Run(super::run::Run),
    /// Read the game's saves as they change, and post digests to a webhook or relay them to your bot
    Watch(super::watch::Watch),
    /// Read addons' saved files, reserve sheets, loot exports, opening balances, or archives of them
    Import {
        /// The files; - is standard input. If one is refused, none is imported
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The night that their sheets are for, or the last night that opening balances include
        #[arg(long, value_name = "DATE")]
        night: Option<String>,
    },
    /// Print bonuses, this phase's loot, locked slots or the log as a table
    Export(Export),
    /// The workbook as an xlsx file, or in a Google Sheet
    Spreadsheet {
        #[command(subcommand)]
        request: Option<crate::app::action::Spreadsheet>,
    },
    /// Change settings, and show what is still missing
    Setup(Setup),
    /// Install or pack the in-game addons
    Addons(super::addons::command::Options),
    /// Export, load or erase all of one server's data
    #[command(subcommand)]
    Data(super::keeping::DataCommand),
    #[command(flatten)]
    Backups(super::keeping::BackupCommand),
    /// Check the settings, token, database, disk, clock, posts and game folders, and say what to do
    Doctor,
    /// Print a script that makes Tab complete these commands
    Completions { shell: clap_complete::Shell },
    #[command(flatten)]
    Query(QueryCommand),
    #[command(flatten)]
    Pugs(PugsCommand),
    #[command(flatten)]
    Change(ChangeCommand),
}

#[derive(Subcommand)]
pub enum QueryCommand {
    /// Persistence bonuses
    Pb {
        #[command(subcommand)]
        view: Option<PbView>,
        /// Those of raids from earlier phases too
        #[arg(long, global = true)]
        all: bool,
    },
    /// The slots that this phase's wins have locked
    Slots {
        #[arg(long)]
        player: Option<String>,
    },
    /// Counted awards, with their rolls
    Loot {
        #[arg(long)]
        player: Option<String>,
        /// A name or an id
        #[arg(long)]
        item: Option<String>,
        #[arg(long)]
        raid: Option<String>,
        /// A date, or latest
        #[arg(long, value_name = "DATE")]
        night: Option<String>,
        #[arg(long, value_enum, default_value_t)]
        by: crate::app::action::GroupBy,
    },
    /// This phase's wins for each player, and the longest waits; --output saves the chart
    Fairness,
    /// A closed night's digest; with no date, the last one
    Digest {
        date: Option<String>,
        /// Post it now wherever it is missing; channels need DISCORD_TOKEN or a running bot
        #[arg(long)]
        post: bool,
    },
    /// Every raid night, and whether it is closed
    Nights,
    /// The questions that wait for an officer, each with the commands that answer it
    Review {
        /// Each on its own, with no older ones summed up
        #[arg(long)]
        all: bool,
    },
    /// Every upload and change, numbered for undo
    Log {
        /// Only so many, the newest
        #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u32).range(1..))]
        last: Option<u32>,
        #[arg(long)]
        player: Option<String>,
        /// A name or an id
        #[arg(long)]
        item: Option<String>,
    },
}

#[derive(Subcommand)]
pub enum PbView {
    /// Everyone's bonuses; the default
    List,
    /// The same, by item
    Items,
    /// Both lists, as they are posted
    Standings,
    /// One player's bonuses, reserves and slots
    Player { player: String },
    /// Who reserved an item, and who has a bonus on it
    Item { item: String },
    /// Every change to bonuses, with its reason
    History {
        player: Option<String>,
        #[arg(long)]
        item: Option<String>,
    },
}
