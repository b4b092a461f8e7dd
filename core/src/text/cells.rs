//! Players' text in a table that a spreadsheet may open.

/// The cell's text, marked so that no spreadsheet runs it as a formula.
pub fn inert_cell(cell: &str) -> String {
    let is_formula =
        |text: &str| text.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // Where semicolons are the separator, a spreadsheet may start a new cell after one.
    let parts = cell.split(';').map(|part| if is_formula(part) { format!("'{part}") } else { part.to_owned() });
    parts.collect::<Vec<_>>().join(";")
}
