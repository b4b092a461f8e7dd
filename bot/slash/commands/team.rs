//! `/team`: a server's raid teams.

use super::{Context, Done, ask, change, complete};
use raidbook_core::{Change, Query};

/// Raid teams
#[poise::command(slash_command, subcommands("list", "create", "rename", "delete"))]
pub async fn team(_: Context<'_>) -> Done {
    Ok(())
}

/// Officers: add a team, with a roster and bonuses of its own
#[poise::command(slash_command)]
async fn create(ctx: Context<'_>, #[description = "Such as Kara Wednesday"] name: String) -> Done {
    change(ctx, Change::CreateTeam { name }, None).await
}

/// Officers: every team
#[poise::command(slash_command)]
async fn list(ctx: Context<'_>) -> Done {
    ask(ctx, Query::Teams, None, None).await
}

/// Officers: rename a team
#[poise::command(slash_command)]
async fn rename(
    ctx: Context<'_>,
    #[description = "Its new name"] name: String,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::RenameTeam { name }, team).await
}

/// Officers: delete a team, with its nights and bonuses
#[poise::command(slash_command)]
async fn delete(
    ctx: Context<'_>,
    #[description = "Which team"]
    #[autocomplete = "complete::team"]
    team: String,
) -> Done {
    change(ctx, Change::DeleteTeam, Some(team)).await
}
