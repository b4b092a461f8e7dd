//! `/sheet`: soft-reserve sheets.

use super::{Context, Done, ask, change, complete};
use raidbook_core::{Change, Query};

/// Reserve sheets
#[poise::command(slash_command, subcommands("check", "allow", "string", "show", "night", "trust", "phase"))]
pub async fn sheet(_: Context<'_>) -> Done {
    Ok(())
}

/// Officers: a sheet as a Gargul string that shows bonuses on the roll
#[poise::command(slash_command)]
async fn string(
    ctx: Context<'_>,
    #[description = "The sheet's id; by default the current one"]
    #[autocomplete = "complete::sheet"]
    sheet: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::SheetString { sheet }, team, None).await
}

/// Officers: show raiders the reserves of a CSV sheet and of the next ones, or hide them
#[poise::command(slash_command)]
async fn show(
    ctx: Context<'_>,
    #[description = "The sheet's id; by default the current one"]
    #[autocomplete = "complete::sheet"]
    sheet: Option<String>,
    #[description = "Hide them until their raid is closed"] hide: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::ShowSheet { sheet, shown: hide != Some(true) }, team).await
}

/// Officers: say which night a sheet is for
#[poise::command(slash_command)]
async fn night(
    ctx: Context<'_>,
    #[description = "The sheet's id"]
    #[autocomplete = "complete::sheet"]
    sheet: String,
    #[description = "The night, or several separated by commas"]
    #[autocomplete = "complete::date"]
    date: String,
) -> Done {
    change(ctx, Change::DateSheet { sheet, night: date }, None).await
}

/// Officers: say whether a sheet is your team's
#[poise::command(slash_command)]
async fn trust(
    ctx: Context<'_>,
    #[description = "The sheet's id"]
    #[autocomplete = "complete::sheet"]
    sheet: String,
    #[description = "Whether it is your team's"] ours: bool,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Trust { sheet, ours }, team).await
}

/// Officers: say whether a sheet of a higher tier starts a new phase
#[poise::command(slash_command)]
async fn phase(
    ctx: Context<'_>,
    #[description = "The sheet's id"]
    #[autocomplete = "complete::sheet"]
    sheet: String,
    #[description = "Whether it starts a new phase"] new: bool,
) -> Done {
    change(ctx, Change::Turnover { sheet, allowed: new }, None).await
}

/// Officers: look for repeats, locked slots, missing reserves and unknown names
#[poise::command(slash_command)]
async fn check(
    ctx: Context<'_>,
    #[description = "The sheet's id; by default the current one"]
    #[autocomplete = "complete::sheet"]
    sheet: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::SheetCheck { sheet }, team, None).await
}

/// Officers: let a player reserve an item that the check would flag
#[poise::command(slash_command)]
async fn allow(
    ctx: Context<'_>,
    #[description = "A character's name"]
    #[autocomplete = "complete::player"]
    player: String,
    #[description = "An item's name or id"]
    #[autocomplete = "complete::item"]
    item: String,
    #[description = "Take the permission back"] revoke: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::AllowRepeat { player, item, allowed: revoke != Some(true) }, team).await
}
