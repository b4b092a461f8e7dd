//! A report's lines as plain text, for a terminal or a log.

use raidbook_core::{
    Moment,
    report::{Command, Line, Span},
};

pub fn plain_text(line: &Line, now: Moment) -> String {
    let span = |span: &Span| match span {
        Span::Text(text) | Span::Strong(text) | Span::Link { text, .. } => text.clone(),
        Span::Time(at) => at.utc().format("%Y-%m-%d %H:%M UTC").to_string(),
        Span::Relative(at) => relative(at.0 - now.0),
        Span::Command(command) => format!("`raidbook {}`", spelling(*command)),
        Span::Detail => "  ".to_owned(),
        Span::Channel(id) => format!("channel {id}"),
        Span::Role(id) => format!("role {id}"),
        Span::Member(id) => format!("member {id}"),
    };
    line.0.iter().map(span).collect()
}

fn spelling(command: Command) -> &'static str {
    match command {
        Command::Upload => "import FILE",
        Command::Close => "close DATE",
        Command::Nights => "nights",
        Command::Review => "review",
        Command::Log => "log",
        Command::Claim => "pb player NAME",
        Command::AllBonuses => "pb --all",
        Command::SheetNight => "sheet night SHEET DATE",
        Command::SheetString => "sheet string",
        Command::PickSlot => "award slot AWARD SLOT",
        Command::Post => "night post DATE",
        Command::PhaseStart => "phase start DATE",
        Command::PhaseRaid => "phase raid RAID",
        Command::FromSheet => "bonus opening SHEET",
        Command::AddPlayer => "roster add NAME",
        Command::UndoLoad => "data undo",
        Command::History => "pb history NAME",
        Command::RefreshSheet => "spreadsheet refresh",
        Command::Merge => "roster merge NAME INTO",
        Command::Audit => "night audit DATE",
        Command::Timezone => "setup --timezone ZONE",
        Command::DigestChannel => "setup --digest-channel ID",
        Command::OfficerRole => "setup --officer-role ID",
        Command::PugFilter => "pugs --filter TEXT",
        Command::PugTemplate => "pug template NAME TEXT",
        Command::OldLockouts => "lockouts --all",
        Command::LockoutContact => "lockout contact LOCKOUT",
        Command::RemindOff => "privacy",
        Command::Privacy => "privacy",
    }
}

fn relative(seconds: i64) -> String {
    let minutes = (seconds.abs() + 30) / 60;
    let span = match minutes {
        0..2 => return if seconds > 0 { "in a moment" } else { "just now" }.to_owned(),
        2..120 => format!("{minutes} minutes"),
        120..2880 => format!("{} hours", (minutes + 30) / 60),
        _ => format!("{} days", (minutes + 720) / 1440),
    };
    if seconds > 0 { format!("in {span}") } else { format!("{span} ago") }
}
