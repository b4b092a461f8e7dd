//! Checks that need a tool or a file which a machine may lack. None of them passes in silence.

use std::{collections::BTreeSet, io::Write, sync::Mutex};

const REQUIRE_ALL: &str = "RAIDBOOK_TEST_REQUIRE_ALL";

/// Says that a check was skipped and why, or fails the test if every check is required.
#[track_caller]
pub fn skip(check: &str, why: &str) {
    let is_required = std::env::var_os(REQUIRE_ALL).is_some_and(|value| !value.is_empty());
    assert!(!is_required, "{REQUIRE_ALL} is set, but {check} cannot run: {why}");
    announce(check, why);
}

/// The variable that a check needs. Without it the check is skipped.
///
/// An empty variable waives its check on purpose, even when every other check is required.
#[track_caller]
pub fn variable(name: &str, check: &str) -> Option<String> {
    match std::env::var(name) {
        Ok(value) if !value.is_empty() => return Some(value),
        Ok(_) => announce(check, &format!("{name} is empty")),
        Err(_) => skip(check, &format!("{name} is not set")),
    }
    None
}

/// Writes to the stream itself, because the harness hides what a passing test prints with `eprintln!`.
fn announce(check: &str, why: &str) {
    static ANNOUNCED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if ANNOUNCED.lock().unwrap().insert(check.into()) {
        std::io::stderr().write_all(format!("SKIPPED {check}: {why}\n").as_bytes()).unwrap();
    }
}
