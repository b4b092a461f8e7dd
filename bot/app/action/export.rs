//! Tables as text to take elsewhere. A player's text stays text in every format.

use crate::clients::discord::render;
use raidbook_core::{
    Asker, Book, Listing, Query, Refusal, Table, inert_cell,
    report::{Copyable, File, Line, Report, Section, Tone},
    say,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Listing(Listing),
    /// Bonuses, loot and slots at once, as three files.
    Tables,
    /// The string that `/pb import` takes in game.
    Addon,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Csv,
    /// Aligned columns, for a code block in Discord.
    Table,
    Markdown,
    /// Bodies to post to a Discord webhook, one a line.
    Webhook,
}

#[derive(Debug, Clone)]
pub struct Export {
    pub what: Subject,
    pub format: Format,
    /// Includes the bonuses or loot of earlier phases.
    pub all: bool,
    pub player: Option<String>,
    pub item: Option<String>,
}

impl Export {
    pub(super) fn report(&self, book: &Book, asker: &Asker) -> Result<Report, Refusal> {
        let listing = match self.what {
            Subject::Listing(listing) => listing,
            Subject::Tables => return self.tables(book, asker),
            Subject::Addon => return book.answer(&Query::AddonString, asker),
        };
        let (file, rows) = self.file(listing, book, asker)?;
        let mut report = Report::new(format!("Export: {}", file.file_name), Tone::Done);
        report.summary.push(say![format!("Rows: {rows}.")]);
        report.sections.push(Section { to_copy: Some(file), ..Section::default() });
        Ok(report)
    }

    fn tables(&self, book: &Book, asker: &Asker) -> Result<Report, Refusal> {
        let mut report = Report::new("Export: bonuses, loot and slots", Tone::Done);
        for listing in [Listing::Bonuses, Listing::Loot, Listing::Slots] {
            let (file, rows) = self.file(listing, book, asker)?;
            report.summary.push(say![format!("Rows in {}: {rows}.", file.file_name)]);
            report.files.push(File { name: file.file_name, bytes: format!("{}\n", file.text).into_bytes() });
        }
        Ok(report)
    }

    /// One table's file, and how many rows it has.
    fn file(&self, listing: Listing, book: &Book, asker: &Asker) -> Result<(Copyable, usize), Refusal> {
        let table = book.table(listing, self.all, self.player.as_deref(), self.item.as_deref(), asker)?;
        let is_whole = !self.all && self.player.is_none() && self.item.is_none() && !table.rows.is_empty();
        let (ending, text) = match self.format {
            Format::Csv => ("csv", csv(&table)),
            Format::Table => ("txt", aligned(&table)),
            Format::Markdown => ("md", markdown(&table)),
            Format::Webhook if listing == Listing::Bonuses && is_whole => {
                ("json", render::post(&book.answer(&Query::Standings, asker)?).join("\n"))
            }
            Format::Webhook => ("json", webhook(&table)),
        };
        let file =
            Copyable { file_name: format!("{}.{ending}", table.name), text, is_a_file: self.format != Format::Table };
        Ok((file, table.rows.len()))
    }
}

fn with_heading(table: &Table) -> Vec<Vec<String>> {
    [table.columns.iter().map(|column| (*column).to_owned()).collect()]
        .into_iter()
        .chain(table.rows.iter().cloned())
        .collect()
}

/// The byte-order mark is how Excel knows that accents are UTF-8.
fn csv(table: &Table) -> String {
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    for row in with_heading(table) {
        // Writing rows of one length to memory cannot fail.
        let _ = writer.write_record(row.iter().map(|cell| inert_cell(cell)));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).trim_end().to_owned()
}

fn aligned(table: &Table) -> String {
    let rows = with_heading(table);
    let widths: Vec<usize> = (0..table.columns.len())
        .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or_default())
        .collect();
    let line = |row: &Vec<String>| {
        row.iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell:width$}  "))
            .collect::<String>()
            .trim_end()
            .replace('`', "'")
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Discord draws no tables, so each row is a list item.
fn markdown(table: &Table) -> String {
    let lines = lines(table).into_iter().map(|line| format!("- {}", render::markdown_of(&line)));
    [format!("**{}**", table.name)].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
}

fn webhook(table: &Table) -> String {
    render::post(&Report { summary: lines(table), ..Report::new(table.name, Tone::Plain) }).join("\n")
}

/// A table's rows as lines for people to read, without item ids or empty cells.
fn lines(table: &Table) -> Vec<Line> {
    if table.rows.is_empty() {
        return vec![say!["There is nothing to list."]];
    }
    let cells = |row: &Vec<String>| {
        let shown = table.columns.iter().zip(row).filter(|(column, cell)| **column != "ItemID" && !cell.is_empty());
        let cell = |(column, cell): (&&str, &String)| match *column {
            "PB" => format!("+{cell}"),
            "Repeat" => "repeat".to_owned(),
            "UndoneBy" => format!("undone by {cell}"),
            _ => cell.clone(),
        };
        Line::join(shown.map(cell), " · ")
    };
    table.rows.iter().map(cells).collect()
}
