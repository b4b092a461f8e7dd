//! `raidbook addons`, which needs no database.

use super::{Addon, Outcome};
use crate::{
    base::error::{Error, Fault, Refused},
    cli::{args::Global, print::out},
};
use clap::{Args, Subcommand};
use serde_json::json;
use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

#[derive(Args)]
pub struct Options {
    #[command(subcommand)]
    task: Task,
    /// Just these: persistence, keys or lockouts
    #[arg(long, global = true, value_name = "ADDON", value_delimiter = ',')]
    only: Vec<String>,
}

#[derive(Subcommand)]
enum Task {
    /// Install or update each addon in the game that it is for; saved data is left alone
    Install {
        /// World of Warcraft's folder, if it is not in a usual place
        dir: Option<PathBuf>,
    },
    /// Pack each addon as a zip file, for players who do not have Raidbook
    Zip {
        /// Where to put them
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
}

pub fn run(options: Options, global: &Global) -> Result<ExitCode, Error> {
    let addons = Addon::chosen(&options.only)?;
    out(&match options.task {
        Task::Install { dir } => install(&addons, dir.as_deref(), global)?,
        Task::Zip { dir } => zip(&addons, &dir, global)?,
    });
    Ok(ExitCode::SUCCESS)
}

fn install(addons: &[Addon], dir: Option<&Path>, global: &Global) -> Result<String, Error> {
    let results = super::install(addons, dir, global.yes)?;
    if global.json {
        return Ok(serde_json::to_string(&results)?);
    }
    let mut lines = Vec::from_iter(results.iter().map(|result| {
        let (addon, version, folder) = (&result.addon, &result.version, &result.folder);
        match result.outcome {
            Outcome::Installed => format!("Installed {addon} {version} in {folder}"),
            Outcome::Updated => format!("Updated {addon} to {version} in {folder}"),
            Outcome::UpToDate => format!("{addon} {version} is up to date in {folder}"),
            Outcome::Skipped => format!("Left out {addon}: it is for {folder}, which is not there."),
        }
    }));
    if results.iter().any(|result| matches!(result.outcome, Outcome::Installed | Outcome::Updated)) {
        lines.push("If the game is running, restart it.".to_owned());
    }
    Ok(lines.join("\n"))
}

fn zip(addons: &[Addon], dir: &Path, global: &Global) -> Result<String, Error> {
    let mut written = Vec::new();
    for addon in addons {
        let path = dir.join(format!("{}-{}.zip", addon.name, addon.version()));
        let (bytes, shown) = (addon.zipped().map_err(Fault::doing("packing an addon"))?, path.display().to_string());
        let outcome = fs::create_dir_all(dir).and_then(|()| fs::write(&path, bytes));
        outcome.map_err(|error| Refused::NotWritten(shown.clone(), error))?;
        written.push((addon, shown));
    }
    if global.json {
        let row =
            |(addon, file): &(&Addon, String)| json!({ "addon": addon.name, "version": addon.version(), "file": file });
        return Ok(serde_json::Value::from_iter(written.iter().map(row)).to_string());
    }
    let lines = written.iter().map(|(_, file)| format!("Wrote {file}\n"));
    Ok(lines.collect::<String>() + "Unpack each in its game's Interface/AddOns folder.")
}
