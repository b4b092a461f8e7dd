//! The `.env` file, and the Google key.

use super::Findings;
use crate::{
    base::platform::is_open_to_all,
    clients::spreadsheet::{Google, SpreadsheetError},
};
use std::path::Path;

const CHECK: &str = "Settings";
/// What Windows and macOS make of the name `.env`, when they hide endings or refuse a leading dot.
const MISNAMED: [&str; 4] = [".env.txt", ".env.rtf", "env.txt", "env"];

pub(super) fn check(findings: &mut Findings) {
    match (dotenvy::dotenv().ok(), MISNAMED.iter().find(|name| Path::new(name).is_file())) {
        (Some(file), _) if is_open_to_all(&file) => findings.warning(
            CHECK,
            format!("Every user of this computer may read {}.", file.display()),
            "It holds secrets, so run `chmod 600` on it.",
        ),
        (Some(file), _) => findings.ok(CHECK, format!("They come from {} and the environment.", file.display())),
        (None, Some(name)) => findings.warning(
            CHECK,
            format!("There is no .env file, but there is one called {name}."),
            "Save it as plain text, named exactly .env.",
        ),
        (None, None) => findings.ok(CHECK, "They come from the environment; there is no .env file."),
    }
    match Google::connection() {
        Ok(google) => findings.ok(CHECK, format!("The Google key is {}'s. It was not tried.", google.email())),
        Err(SpreadsheetError::BadKey(why)) => findings.problem(
            CHECK,
            format!("The Google key cannot be used: {why}."),
            "Download a new JSON key, and put its path in GOOGLE_SERVICE_ACCOUNT_KEY.",
        ),
        Err(_) => {}
    }
}
