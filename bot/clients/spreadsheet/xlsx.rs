//! The workbook as an xlsx file.

use super::style::{CellStyle, tab_colour};
use raidbook_core::workbook::{Cell, LOOKUP_DATA_TAB, Tab, TabKind, Workbook};
use rust_xlsxwriter::{DataValidation, Format, FormatAlign, Formula, Worksheet, XlsxError};
use std::collections::HashMap;

pub fn write(workbook: &Workbook) -> Result<Vec<u8>, XlsxError> {
    let mut file = rust_xlsxwriter::Workbook::new();
    for tab in &workbook.tabs {
        let sheet = file.add_worksheet();
        lay_out(sheet, tab)?;
        fill(sheet, tab)?;
    }
    file.save_to_buffer()
}

fn lay_out(sheet: &mut Worksheet, tab: &Tab) -> Result<(), XlsxError> {
    sheet.set_name(&tab.name)?.set_tab_color(tab_colour(tab.kind)).set_hidden(tab.kind == TabKind::LookupData);
    sheet.set_landscape().set_print_fit_to_pages(1, 0).set_formula_result_default("");
    for (place, column) in (0..).zip(&tab.columns) {
        match column.width {
            0 => sheet.set_column_hidden(place)?,
            width => sheet.set_column_width(place, width)?,
        };
    }
    let (frozen, rows) = (tab.frozen() as u32, tab.rows.len() as u32);
    sheet.set_freeze_panes(frozen, 0)?;
    if tab.kind == TabKind::Table {
        sheet.autofilter(frozen - 1, 0, rows - 1, tab.columns.len() as u16 - 1)?;
    }
    if let Some(dropdown) = &tab.dropdown {
        let (row, column, choices) = (dropdown.row as u32, dropdown.column as u16, &dropdown.choices);
        let choices = Formula::new(format!("'{LOOKUP_DATA_TAB}'!$A${}:$A${}", choices.start + 1, choices.end));
        sheet.add_data_validation(row, column, row, column, &DataValidation::new().allow_list_formula(choices))?;
        // The protection has no password, since it only keeps a slip of the thumb from wiping a formula.
        sheet.set_selection(row, column, row, column)?.protect();
    }
    Ok(())
}

fn fill(sheet: &mut Worksheet, tab: &Tab) -> Result<(), XlsxError> {
    let mut formats: HashMap<CellStyle, Format> = HashMap::new();
    for (down, cells) in tab.rows.iter().map(|row| &row.cells).enumerate() {
        for across in 0..tab.columns.len() {
            let style = CellStyle::of(tab, down, across);
            let (row, column, format) =
                (down as u32, across as u16, &*formats.entry(style).or_insert_with(|| format(style)));
            match cells.get(across).unwrap_or(&Cell::Empty) {
                Cell::Empty if style.fill.is_none() => continue,
                Cell::Empty => sheet.write_blank(row, column, format),
                Cell::Text(text) => sheet.write_string_with_format(row, column, text, format),
                Cell::Number(number) => sheet.write_number_with_format(row, column, *number, format),
                Cell::Formula { text, value } => {
                    sheet.write_formula_with_format(row, column, Formula::new(text).set_result(stored(value)), format)
                }
            }?;
        }
    }
    Ok(())
}

/// The writer guesses a result's type from its text, and would store a player called Infinity as
/// a number that no spreadsheet can open. A space after the name prevents that.
fn stored(value: &Cell) -> String {
    match value {
        Cell::Number(number) => number.to_string(),
        Cell::Text(text)
            if text.parse::<f64>().is_ok() || text.starts_with('#') || text == "TRUE" || text == "FALSE" =>
        {
            format!("{text} ")
        }
        Cell::Text(text) => text.clone(),
        Cell::Empty | Cell::Formula { .. } => String::new(),
    }
}

fn format(style: CellStyle) -> Format {
    let mut format = Format::new();
    if let Some(ink) = style.ink {
        format = format.set_font_color(ink);
    }
    if let Some(fill) = style.fill {
        format = format.set_background_color(fill);
    }
    if style.is_bold {
        format = format.set_bold();
    }
    if style.is_centred {
        format = format.set_align(FormatAlign::Center);
    }
    // A pick is entered as if it were typed, so only a text cell keeps a name like =1+1 a name.
    if style.is_dropdown { format.set_unlocked().set_num_format("@") } else { format }
}
