//! A team's numbers as files and as a Google Sheet.

use super::prelude::*;
use crate::app::action::{Export, Format, Spreadsheet, Subject};
use raidbook_core::Listing;

pub fn commands() -> Vec<Command> {
    vec![
        export(),
        command(
            "spreadsheet get",
            Member,
            "Bonuses, loot, slots and raids as a workbook, and the team's Google Sheet if it has one",
        )
        .terminal_names(&["spreadsheet get", "spreadsheet"])
        .terminal_help("The workbook as an xlsx file, which --output saves")
        .builds((), |()| Spreadsheet::Get)
        .with_share_and_team(),
        command("spreadsheet link", Admin, "Keep a Google Sheet current; with no address, how to prepare one")
            .builds(text("url", "The sheet's address").optional_positional(), |url| Spreadsheet::Link {
                url,
                confirmed: false,
            })
            .with_team(),
        command("spreadsheet refresh", Officer, "Write the Google Sheet again now")
            .builds((), |()| Spreadsheet::Refresh)
            .with_team(),
        command("spreadsheet unlink", Admin, "Stop updating the Google Sheet, and leave it as it is")
            .builds((), |()| Spreadsheet::Unlink)
            .with_team(),
    ]
}

fn export() -> Command {
    let subjects = [
        ("Bonuses", "bonuses", Subject::Listing(Listing::Bonuses)),
        ("Loot", "loot", Subject::Listing(Listing::Loot)),
        ("Slots", "slots", Subject::Listing(Listing::Slots)),
        ("Log", "log", Subject::Listing(Listing::Log)),
        ("Bonuses, loot and slots", "tables", Subject::Tables),
        ("String for the addon", "addon", Subject::Addon),
    ];
    let formats = [
        ("CSV", "csv", Format::Csv),
        ("Table", "table", Format::Table),
        ("Markdown", "markdown", Format::Markdown),
        ("Webhook JSON", "webhook", Format::Webhook),
    ];
    let what = choice("what", "By default the bonuses", subjects).terminal_help(
        "By default bonuses. tables is bonuses, loot and slots at once, as three files in the folder that --output names; addon is the string that /pb import takes in game",
    );
    let format = choice("format", "By default CSV", formats).terminal_help(
        "By default csv. table is aligned columns, for a code block in Discord; webhook is bodies to post to a Discord webhook, one a line",
    );
    let all = flag("all", "The bonuses or loot of earlier phases too");
    command("export", Officer, "Bonuses, this phase's loot, locked slots or the log, to take elsewhere")
        .builds(
            (what.optional_positional(), format.or(Format::Csv), all, only_player(), only_item()),
            |(what, format, all, player, item)| Export {
                what: what.unwrap_or(Subject::Listing(Listing::Bonuses)),
                format,
                all,
                player,
                item,
            },
        )
        .with_team()
}
