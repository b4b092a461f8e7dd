//! `/spreadsheet`: the workbook as a file, and as a Google Sheet.

use super::{Context, Done, act, complete};
use crate::app::action::{Action, Request, Spreadsheet};

/// The team's spreadsheet
#[poise::command(slash_command, subcommands("get", "link", "refresh", "unlink"))]
pub async fn spreadsheet(_: Context<'_>) -> Done {
    Ok(())
}

/// Bonuses, loot, slots and raids as a workbook, and the team's Google Sheet if it has one
#[poise::command(slash_command)]
async fn get(
    ctx: Context<'_>,
    #[description = "Show the answer to the whole channel"] share: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    let request = Action::Spreadsheet(Spreadsheet::Get).for_team(team);
    act(ctx, Request { shared: share.unwrap_or_default(), ..request }).await
}

/// Admins: keep a Google Sheet current; with no address, how to prepare one
#[poise::command(slash_command)]
async fn link(
    ctx: Context<'_>,
    #[description = "The sheet's address"] url: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    act(ctx, Action::Spreadsheet(Spreadsheet::Link { url, confirmed: false }).for_team(team)).await
}

/// Officers: write the Google Sheet again now
#[poise::command(slash_command)]
async fn refresh(
    ctx: Context<'_>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    act(ctx, Action::Spreadsheet(Spreadsheet::Refresh).for_team(team)).await
}

/// Admins: stop updating the Google Sheet, and leave it as it is
#[poise::command(slash_command)]
async fn unlink(
    ctx: Context<'_>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    act(ctx, Action::Spreadsheet(Spreadsheet::Unlink).for_team(team)).await
}
