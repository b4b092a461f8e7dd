//! Tabs with a dropdown.
//!
//! Every choice's answer is worked out here and listed on one hidden tab, so no rule is repeated
//! in a formula. A lookup only finds its choice and shows those rows, with functions that Excel,
//! LibreOffice and Google Sheets have always had.

use super::{Cell, Column, Dropdown, Style, Tab, TabKind};
use crate::text::unaccented;
use foldhash::HashMap;

/// The name of the hidden tab. Each row has a choice, the row where its answer starts and that answer's length. The
/// answers run down the columns beside those, regardless of the choices' rows.
pub const LOOKUP_DATA_TAB: &str = "Raidbook lookups";
const FIRST_ANSWER_COLUMN: usize = 3;

pub(super) struct Lookup {
    name: &'static str,
    question: &'static str,
    columns: Vec<Column>,
    choices: Vec<Choice>,
    /// Each choice's index, by its label in lower case, since a spreadsheet takes a choice however it is typed.
    places: HashMap<String, usize>,
}

struct Choice {
    label: String,
    rows: Vec<Vec<Cell>>,
}

impl Lookup {
    pub fn new(name: &'static str, question: &'static str, columns: &[Column]) -> Self {
        Self { name, question, columns: columns.to_vec(), choices: Vec::new(), places: HashMap::default() }
    }

    /// Adds choices to the end of the dropdown, whether or not they get any rows.
    pub fn offer(&mut self, labels: impl IntoIterator<Item = String>) {
        labels.into_iter().for_each(|label| _ = self.choice(label));
    }

    pub fn offer_sorted(&mut self, labels: impl IntoIterator<Item = String>) {
        let mut labels = Vec::from_iter(labels);
        labels.sort_by_cached_key(|label| (unaccented(label), label.clone()));
        self.offer(labels);
    }

    pub fn answer(&mut self, label: String, row: Vec<Cell>) {
        self.choice(label).rows.push(row);
    }

    fn choice(&mut self, label: String) -> &mut Choice {
        let place = *self.places.entry(label.to_lowercase()).or_insert(self.choices.len());
        if place == self.choices.len() {
            self.choices.push(Choice { label, rows: Vec::new() });
        }
        &mut self.choices[place]
    }
}

/// The lookups' own tabs, and the one that feeds them.
pub(super) fn tabs(lookups: impl IntoIterator<Item = Lookup>, note: &str) -> (Vec<Tab>, Tab) {
    let mut data = LookupData::default();
    let tabs = lookups.into_iter().map(|lookup| data.add(lookup, note)).collect();
    (tabs, data.into_tab())
}

#[derive(Default)]
struct LookupData {
    choices: Vec<[Cell; FIRST_ANSWER_COLUMN]>,
    answers: Vec<Vec<Cell>>,
    /// The number of columns. A formula may not name a column that the tab lacks, even while no answer fills it.
    width: usize,
}

impl LookupData {
    fn add(&mut self, mut lookup: Lookup, note: &str) -> Tab {
        if lookup.choices.is_empty() {
            lookup.offer(["Nothing yet".to_owned()]);
        }
        let Lookup { name, question, columns, choices, .. } = lookup;
        let listed = self.choices.len()..self.choices.len() + choices.len();
        let shown = choices.iter().position(|choice| !choice.rows.is_empty()).unwrap_or_default();
        for Choice { label, rows } in &choices {
            self.choices.push([label.as_str().into(), Cell::count(self.answers.len() + 1), Cell::count(rows.len())]);
            self.answers.extend_from_slice(rows);
        }
        let [pick, start, found] = self.choices[listed.start + shown].clone();

        // MATCH would take a * or ? in a player's name for a wildcard.
        let part = |letter| format!("'{LOOKUP_DATA_TAB}'!${letter}${}:${letter}${}", listed.start + 1, listed.end);
        let of_pick = |letter| format!("SUMPRODUCT(EXACT(LOWER({}),LOWER($B$2))*{})", part('A'), part(letter));
        // A hidden column has where the answer starts, and under that how long it is.
        let hidden = letter(columns.len());
        let with_hidden = |mut cells: Vec<Cell>, last: Cell| {
            cells.resize(columns.len(), Cell::Empty);
            cells.push(last);
            cells
        };
        let mut tab = Tab::new(name, TabKind::Lookup, &[&columns[..], &[Column::text("", 0)]].concat());
        tab.dropdown = Some(Dropdown { row: 1, column: 1, choices: listed.clone() });
        tab.push(Style::Note, with_hidden(vec![note.into()], Cell::formula(of_pick('B'), start)));
        tab.push(Style::Question, with_hidden(vec![question.into(), pick], Cell::formula(of_pick('C'), found)));
        tab.push_headings();

        let answer = &choices[shown].rows;
        for row in 0..choices.iter().map(|choice| choice.rows.len()).fold(1, usize::max) {
            let cell = |(place, column): (usize, &Column)| {
                let from = letter(FIRST_ANSWER_COLUMN + place);
                // An empty cell would show as 0.
                let as_text = if column.is_number { "" } else { "&\"\"" };
                // A shared sheet keeps its pick, even after that player is renamed.
                let (otherwise, none) = match (row, place) {
                    (0, 0) => (format!("IF(${hidden}$1=0,\"Pick again\",\"None\")"), "None"),
                    _ => ("\"\"".to_owned(), ""),
                };
                Cell::formula(
                    format!(
                        "IF(${hidden}$2>{row},INDEX('{LOOKUP_DATA_TAB}'!${from}:${from},${hidden}$1+{row}){as_text},{otherwise})"
                    ),
                    answer.get(row).map_or(none.into(), |cells| cells[place].clone()),
                )
            };
            tab.push(Style::Plain, columns.iter().enumerate().map(cell).collect::<Vec<_>>());
        }
        self.width = self.width.max(FIRST_ANSWER_COLUMN + columns.len());
        tab
    }

    fn into_tab(self) -> Tab {
        let mut tab = Tab::new(LOOKUP_DATA_TAB, TabKind::LookupData, &vec![Column::text("", 20); self.width]);
        let rows = self.choices.len().max(self.answers.len());
        let (mut choices, mut answers) = (self.choices.into_iter(), self.answers.into_iter());
        for _ in 0..rows {
            let choice = choices.next().unwrap_or([const { Cell::Empty }; FIRST_ANSWER_COLUMN]);
            tab.push(Style::Plain, choice.into_iter().chain(answers.next().unwrap_or_default()).collect::<Vec<_>>());
        }
        tab
    }
}

/// No tab has more than a dozen columns.
fn letter(column: usize) -> char {
    ('A'..='Z').nth(column).unwrap_or('Z')
}
