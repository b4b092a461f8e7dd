//! Prints the doctor's findings.

use super::{Finding, Verdict, examine};
use crate::{
    base::{clock::Clock, error::Error},
    cli::{args::Global, print::out, watch::database_url},
};
use std::process::ExitCode;

pub async fn run(global: &Global) -> Result<ExitCode, Error> {
    let database = database_url(global);
    let findings = examine(&database, global.server, Clock::starting_at(global.now)).await;
    let is_well = findings.iter().all(|finding| finding.verdict != Verdict::Problem);
    if global.json {
        out(&serde_json::to_string(&findings)?);
    } else {
        out(&format!("Raidbook {} on {}\n", env!("CARGO_PKG_VERSION"), std::env::consts::OS));
        findings.iter().for_each(print);
        out(if is_well { "\nNo problem was found." } else { "\nPut each problem right, then run this again." });
    }
    Ok(if is_well { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn print(Finding { check, verdict, found, advice }: &Finding) {
    let verdict = match verdict {
        Verdict::Ok => "ok",
        Verdict::Skipped => "skipped",
        Verdict::Warning => "WARNING",
        Verdict::Problem => "PROBLEM",
    };
    out(&format!("{verdict:9}{check:10}{found}"));
    advice.iter().for_each(|advice| out(&format!("{:19}{advice}", "")));
}
