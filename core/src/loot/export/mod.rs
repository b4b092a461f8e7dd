//! The ledger for other programs: Gargul and spreadsheets.

pub(crate) mod import_string;
pub mod workbook;
