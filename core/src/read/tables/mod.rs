//! CSV files and workbooks: which export a table is, and the readers of those that are not sheets.

pub(super) mod dates;
pub(super) mod layout;
pub(super) mod officer_table;
pub(super) mod table;
pub(super) mod thats_my_bis;
pub(super) mod workbook;
