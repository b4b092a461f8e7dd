//! `raidbook doctor`: what is wrong with this installation, and what to do about it.
//!
//! People paste its answer where they ask for help, so it quotes no setting that may hold a secret.

pub mod command;
mod database;
mod discord;
mod game;
mod settings;

use crate::{
    base::{clock::Clock, ids::ServerId, platform::Machine, secrets::masked},
    clients::{discord::Rest, relay::Code},
    jobs::watch::settings::ConfigFolder,
};
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Ok,
    /// The check does not apply here, or an earlier problem is in the way.
    Skipped,
    Warning,
    Problem,
}

#[derive(Serialize)]
pub struct Finding {
    pub check: &'static str,
    pub verdict: Verdict,
    pub found: String,
    /// What to do, which every warning and problem says.
    pub advice: Option<String>,
}

#[derive(Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn ok(&mut self, check: &'static str, found: impl ToString) {
        self.add(check, Verdict::Ok, &found.to_string(), None);
    }

    fn skipped(&mut self, check: &'static str, why: &str) {
        self.add(check, Verdict::Skipped, why, None);
    }

    fn warning(&mut self, check: &'static str, found: impl ToString, advice: &str) {
        self.add(check, Verdict::Warning, &found.to_string(), Some(advice));
    }

    fn problem(&mut self, check: &'static str, found: impl ToString, advice: &str) {
        self.add(check, Verdict::Problem, &found.to_string(), Some(advice));
    }

    fn add(&mut self, check: &'static str, verdict: Verdict, found: &str, advice: Option<&str>) {
        let found = masked(found).replace(char::is_control, " ");
        self.0.push(Finding { check, verdict, found, advice: advice.map(str::to_owned) });
    }
}

/// Runs every check. It posts nothing, and creates no database.
pub async fn examine(database: &str, server: Option<ServerId>, clock: Clock) -> Vec<Finding> {
    let (mut findings, machine) = (Findings::default(), Machine::current());
    let watcher = ConfigFolder::of(&machine).map_or(Ok(None), |config| config.settings());
    let code = watcher.iter().flatten().find_map(|settings| settings.relay_code.as_deref()).map(Code::parse);
    let rest = Rest::from_environment();

    settings::check(&mut findings);
    discord::check_token(&mut findings, &rest).await;
    let store = database::check(&mut findings, database).await;
    let mut webhooks = Vec::new();
    if let Some(store) = store {
        webhooks = database::check_servers(&mut findings, &store, server, clock.now()).await;
        store.close().await;
    }
    match &rest {
        Ok(rest) if rest.has_token() || code.is_some() || !webhooks.is_empty() => {
            discord::check_webhooks(&mut findings, rest, &webhooks, code).await;
            discord::check_clock(&mut findings, rest, clock).await;
        }
        _ => findings.skipped("Clock", "It is compared with Discord's, once there is a token or a webhook."),
    }
    game::check(&mut findings, &machine, watcher, clock.now());
    findings.0
}

/// `1 server`, `2 servers`
fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// A duration in words, rounded to the largest unit that it has two of.
fn duration(seconds: u64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let (unit, name) = units.into_iter().find(|(unit, _)| seconds >= 2 * unit).unwrap_or((1, "second"));
    count(((seconds + unit / 2) / unit) as usize, name)
}
