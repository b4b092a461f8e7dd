//! A team's workbook, as an xlsx file and as a Google Sheet that is kept current.

mod account;
mod google;
mod requests;
mod style;
pub mod xlsx;

pub use google::{Google, GoogleError, SheetKey};

use crate::base::{error::Fixable, ids::ServerId};
use account::BadKey;

/// Why a request about a Google Sheet was turned down.
#[derive(Debug, thiserror::Error)]
pub enum SpreadsheetError {
    #[error(
        "Whoever runs this bot has given it no Google service-account key, so it cannot write a Google Sheet. The download needs none. docs/spreadsheet.md says how to add one."
    )]
    NoKey,
    #[error("The Google service-account key cannot be used: {0}. Tell whoever runs this bot.")]
    BadKey(BadKey),
    #[error(
        "That is not a Google Sheet's address. Open the sheet and copy the one that starts with https://docs.google.com/spreadsheets/d/."
    )]
    BadAddress,
    #[error("That sheet belongs to another Discord server. Create a new one at sheets.new.")]
    AnotherServers,
    #[error(
        "That sheet already shows another of your teams. Unlink it there first, or create a new one at sheets.new."
    )]
    AnotherTeams,
    #[error(
        "First show that the sheet is yours: share it with {account} as an Editor, and name one of its tabs {}. Then link it again. You can delete that tab afterwards.",
        proof_tab(*server)
    )]
    Unproven { account: String, server: ServerId },
    #[error("This team has no Google Sheet. An admin can link one.")]
    NotLinked,
    #[error("The Google Sheet was not written. {0}")]
    NotWritten(String),
    #[error("{0}")]
    Google(GoogleError),
}

impl Fixable for SpreadsheetError {}

/// The name of the tab by which a sheet's editor says which server it is for. One account is
/// shared with every server's sheets, so being able to open one proves nothing.
pub fn proof_tab(server: ServerId) -> String {
    format!("raidbook-{server}")
}
