//! How a workbook looks, wherever it is written. Colours are `0xRRGGBB`.

use raidbook_core::workbook::{Style, Tab, TabKind};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct CellStyle {
    pub ink: Option<u32>,
    pub fill: Option<u32>,
    pub is_bold: bool,
    pub is_centred: bool,
    /// Whether the cell is a dropdown, which readers may change.
    pub is_dropdown: bool,
}

const WHITE: u32 = 0xff_ffff;
const NAVY: u32 = 0x1f_3a5f;
const PALE_BLUE: u32 = 0xdd_e7f3;
const YELLOW: u32 = 0xff_f2b3;
const GREY: u32 = 0x66_6666;
const PALE_GREY: u32 = 0xe6_e6e6;

impl CellStyle {
    pub fn of(tab: &Tab, row: usize, column: usize) -> Self {
        let (dark, pale) = if tab.kind == TabKind::Archive { (GREY, PALE_GREY) } else { (NAVY, PALE_BLUE) };
        let in_table = Self { is_centred: tab.columns[column].is_number, ..Self::default() };
        let is_dropdown = tab.dropdown.as_ref().is_some_and(|at| (at.row, at.column) == (row, column));
        match tab.rows[row].style {
            Style::Plain => in_table,
            Style::Note => Self { ink: Some(GREY), ..Self::default() },
            Style::Question => {
                Self { fill: is_dropdown.then_some(YELLOW), is_bold: true, is_dropdown, ..Self::default() }
            }
            Style::Headings => Self { ink: Some(WHITE), fill: Some(dark), is_bold: true, ..in_table },
            Style::Group => Self { fill: Some(pale), is_bold: true, ..in_table },
        }
    }
}

pub(super) fn tab_colour(kind: TabKind) -> u32 {
    match kind {
        TabKind::Lookup => 0xe6_9f00,
        TabKind::Table => NAVY,
        TabKind::Raid => 0x00_9e73,
        TabKind::Archive | TabKind::LookupData => GREY,
    }
}
