//! `/bonus`: corrections to bonuses.

use super::{Context, Done, ask, change, complete};
use raidbook_core::{Amount, Change, Query, Rule};

/// Correct bonuses
#[poise::command(slash_command, subcommands("set", "add", "reset", "clear", "opening", "increment"))]
pub async fn bonus(_: Context<'_>) -> Done {
    Ok(())
}

/// Officers: set a bonus
#[poise::command(slash_command)]
async fn set(
    ctx: Context<'_>,
    #[description = "A character's name"]
    #[autocomplete = "complete::player"]
    player: String,
    #[description = "An item's name or id"]
    #[autocomplete = "complete::item"]
    item: String,
    #[description = "The new bonus"] points: u32,
    #[description = "Why; the player sees this"] reason: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Correct { player, item, amount: Amount::Set(points), reason }, team).await
}

/// Officers: add to a bonus, or take from it
#[poise::command(slash_command)]
async fn add(
    ctx: Context<'_>,
    #[description = "A character's name"]
    #[autocomplete = "complete::player"]
    player: String,
    #[description = "An item's name or id"]
    #[autocomplete = "complete::item"]
    item: String,
    #[description = "How many, by default one night's worth; negative to take away"] points: Option<i32>,
    #[description = "Why; the player sees this"] reason: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    let added = match points {
        Some(points) => Change::Correct { player, item, amount: Amount::Add(points), reason },
        None => Change::Grant { player, item, reason },
    };
    change(ctx, added, team).await
}

/// Officers: set a bonus to zero
#[poise::command(slash_command)]
async fn reset(
    ctx: Context<'_>,
    #[description = "A character's name"]
    #[autocomplete = "complete::player"]
    player: String,
    #[description = "An item's name or id"]
    #[autocomplete = "complete::item"]
    item: String,
    #[description = "Why; the player sees this"] reason: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Correct { player, item, amount: Amount::Set(0), reason }, team).await
}

/// Officers: set all bonuses to zero, after a preview
#[poise::command(slash_command)]
async fn clear(
    ctx: Context<'_>,
    #[description = "Only this character's"]
    #[autocomplete = "complete::player"]
    player: Option<String>,
    #[description = "Why; the player sees this"] reason: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::ClearBonuses { player, reason }, team).await
}

/// Officers: set what a lost reserve earns
#[poise::command(slash_command)]
async fn increment(
    ctx: Context<'_>,
    #[description = "Points a night; 10 unless changed"] points: u32,
    #[description = "The first night it applies to; by default tonight, or tomorrow if tonight is closed"]
    #[autocomplete = "complete::date"]
    from: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Rule { rule: Rule::Increment(points), from }, team).await
}

/// Officers: bring bonuses in from a spreadsheet or a sheet's SR+
#[poise::command(slash_command)]
async fn opening(
    ctx: Context<'_>,
    #[description = "A sheet whose SR+ values or bonus rolls to take; leave out for the guide"]
    #[autocomplete = "complete::sheet"]
    sheet: Option<String>,
    #[description = "The last night that they include"]
    #[autocomplete = "complete::date"]
    night: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    match sheet {
        Some(sheet) => change(ctx, Change::OpeningFromSheet { sheet, night }, team).await,
        None => ask(ctx, Query::MovingIn, team, None).await,
    }
}
