//! How the commands that reports name are typed.

use raidbook_core::report::Command;

/// The words that follow the slash in Discord, and those that follow `raidbook` in a terminal.
pub(super) fn slash_and_terminal(command: Command) -> (&'static str, &'static str) {
    match command {
        Command::Upload => ("upload", "import FILE"),
        Command::Close => ("night close", "close DATE"),
        Command::Nights => ("night list", "nights"),
        Command::Review => ("review", "review"),
        Command::Log => ("log", "log"),
        Command::Claim => ("pb claim", "pb player NAME"),
        Command::AllBonuses => ("pb list all:True", "pb --all"),
        Command::SheetNight => ("sheet night", "sheet night SHEET DATE"),
        Command::SheetString => ("sheet string", "sheet string"),
        Command::PickSlot => ("award slot", "award slot AWARD SLOT"),
        Command::Post => ("night post", "night post DATE"),
        Command::PhaseStart => ("phase start", "phase start DATE"),
        Command::PhaseRaid => ("phase raid", "phase raid RAID"),
        Command::FromSheet => ("bonus opening sheet:", "bonus opening SHEET"),
        Command::AddPlayer => ("roster add", "roster add NAME"),
        Command::UndoLoad => ("data undo", "data undo"),
        Command::History => ("pb history", "pb history NAME"),
        Command::RefreshSheet => ("spreadsheet refresh", "spreadsheet refresh"),
        Command::Merge => ("roster merge", "roster merge NAME INTO"),
        Command::Audit => ("night audit", "night audit DATE"),
        Command::Timezone => ("setup timezone", "setup --timezone ZONE"),
        Command::DigestChannel => ("setup digest", "setup --digest-channel ID"),
        Command::OfficerRole => ("setup officers", "setup --officer-role ID"),
        Command::PugFilter => ("pugs filter:", "pugs --filter TEXT"),
        Command::PugTemplate => ("pug template", "pug template NAME TEXT"),
        Command::OldLockouts => ("lockouts all:True", "lockouts --all"),
        Command::LockoutContact => ("lockout contact", "lockout contact LOCKOUT"),
        Command::RemindOff => ("lockout remind on:False", "privacy"),
        Command::Allow => ("sheet allow", "sheet allow NAME ITEM"),
        Command::Raids => ("raid list", "raid list"),
        Command::RaidChannel => ("setup digest what:Raid cards", "setup --what raids --digest-channel ID"),
        Command::CreateRaid => ("raid create", "raid create"),
        Command::MoveRaid => ("raid move", "raid move --when TIME"),
        Command::LockRaid => ("raid lock", "raid lock"),
        Command::Reserve => ("reserve", "reserve NAME ITEM"),
        Command::RaidRemind => ("raid remind", "privacy"),
        Command::RaidRemindOff => ("raid remind on:False", "privacy"),
        Command::Privacy => ("privacy", "privacy"),
    }
}
