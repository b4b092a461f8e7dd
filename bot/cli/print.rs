//! A report as plain text for a terminal.

use super::shell_command::ShellCommand;
use crate::clients::terminal::plain_text;
use raidbook_core::{
    Moment,
    report::{Line, Offer, Report},
};
use std::{io::Write, process::ExitCode};

/// Prints a line. A reader that has gone away, as `head` does, is no error.
pub fn out(text: &str) {
    let _ = writeln!(std::io::stdout().lock(), "{text}");
}

/// A preview counts as a failure, so that no script takes it for a change that was made.
pub fn exit_status(is_preview: bool) -> ExitCode {
    if is_preview {
        eprintln!("raidbook: that was a preview. Run the same command with --yes to go through with it.");
    }
    if is_preview { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

pub struct Printer {
    pub now: Moment,
    /// The `--server` option, which every offered command needs in order to reach the same data.
    pub server: Option<String>,
}

impl Printer {
    pub fn report(&self, report: &Report) -> String {
        let mut lines = vec![report.title.clone(), "=".repeat(report.title.chars().count())];
        lines.extend(report.summary.iter().map(|line| self.line(line)));
        for section in &report.sections {
            lines.push(String::new());
            lines.extend((!section.heading.is_empty()).then(|| section.heading.clone()));
            lines.extend(section.lines.iter().map(|line| format!("  {}", self.line(line))));
            lines.extend(section.to_copy.iter().flat_map(|copy| copy.text.lines().map(str::to_owned)));
            lines.extend(self.offers(&section.offers).into_iter().map(|offer| format!("  {offer}")));
        }
        for closing in [report.notes.iter().map(|line| self.line(line)).collect(), self.offers(&report.offers)] {
            lines.extend((!closing.is_empty()).then(String::new));
            lines.extend(closing);
        }
        // Nothing that came out of a file may move the cursor or recolour the terminal.
        lines.iter().map(|line| line.replace(char::is_control, " ")).collect::<Vec<_>>().join("\n")
    }

    fn offers(&self, offers: &[Offer]) -> Vec<String> {
        let spell = |offer: &Offer| {
            let words = ShellCommand::of(&offer.next)?.option("--team", &offer.team).option("--server", &self.server);
            Some(format!("{}  # {}", words.for_shell(), offer.label))
        };
        offers.iter().filter_map(spell).collect()
    }

    pub fn line(&self, line: &Line) -> String {
        plain_text(line, self.now)
    }
}
