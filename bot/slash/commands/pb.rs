//! `/pb`: persistence bonuses.

use super::{Context, Done, act, ask, complete};
use crate::app::action::Action;
use raidbook_core::{ClaimChange, Query};

/// Persistence bonuses
#[poise::command(
    slash_command,
    subcommands("me", "player", "item", "list", "standings", "history", "claim", "unclaim")
)]
pub async fn pb(_: Context<'_>) -> Done {
    Ok(())
}

/// Your bonuses and why, your reserves, and your locked slots
#[poise::command(slash_command)]
async fn me(ctx: Context<'_>) -> Done {
    ask(ctx, Query::Me, None, None).await
}

/// One character's bonuses, reserves and locked slots
#[poise::command(slash_command)]
async fn player(
    ctx: Context<'_>,
    #[description = "A character's name"]
    #[autocomplete = "complete::player"]
    player: String,
    #[description = "Show the answer to the whole channel"] share: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::Player { player }, team, share).await
}

/// Who reserved an item, and who has a bonus on it
#[poise::command(slash_command)]
async fn item(
    ctx: Context<'_>,
    #[description = "An item's name or id"]
    #[autocomplete = "complete::item"]
    item: String,
    #[description = "Show the answer to the whole channel"] share: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::Item { item }, team, share).await
}

/// Everyone's bonuses
#[poise::command(slash_command)]
async fn list(
    ctx: Context<'_>,
    #[description = "Include raids of earlier phases"] all: Option<bool>,
    #[description = "List each item's holders together"] by_item: Option<bool>,
    #[description = "Show the answer to the whole channel"] share: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    let all = all.unwrap_or_default();
    ask(ctx, if by_item == Some(true) { Query::BonusesByItem { all } } else { Query::Bonuses { all } }, team, share)
        .await
}

/// Every change to a bonus, with its reason
#[poise::command(slash_command)]
async fn history(
    ctx: Context<'_>,
    #[description = "Whose; by default your own"]
    #[autocomplete = "complete::player"]
    player: Option<String>,
    #[description = "Only this item"]
    #[autocomplete = "complete::item"]
    item: Option<String>,
    #[description = "Show the answer to the whole channel"] share: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::History { player, item }, team, share).await
}

/// Say that a character is yours; you can claim several
#[poise::command(slash_command)]
async fn claim(
    ctx: Context<'_>,
    #[description = "Your character's name"]
    #[autocomplete = "complete::player"]
    character: String,
) -> Done {
    act(ctx, Action::Claims(ClaimChange::Claim(character)).for_team(None)).await
}

/// Give up a character that you claimed
#[poise::command(slash_command)]
async fn unclaim(
    ctx: Context<'_>,
    #[description = "The character's name"]
    #[autocomplete = "complete::claimed"]
    character: String,
) -> Done {
    act(ctx, Action::Claims(ClaimChange::Unclaim(character)).for_team(None)).await
}

/// The full standings, by player and by item
#[poise::command(slash_command)]
async fn standings(
    ctx: Context<'_>,
    #[description = "Show the answer to the whole channel"] share: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::Standings, team, share).await
}
