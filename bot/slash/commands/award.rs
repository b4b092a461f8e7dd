//! `/award` and `/item`: corrections to the loot ledger.

use super::{Context, Done, ask, change, complete};
use raidbook_core::{Change, Query};

/// Correct one award
#[poise::command(slash_command, subcommands("add", "reassign", "craft", "void", "slot"))]
pub async fn award(_: Context<'_>) -> Done {
    Ok(())
}

/// Officers: stop counting an award, whatever is uploaded later
#[poise::command(slash_command)]
async fn void(
    ctx: Context<'_>,
    #[description = "Search by winner, item or date"]
    #[autocomplete = "complete::award"]
    award: String,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::VoidAward { award }, team).await
}

/// Officers: say which slot a token with a choice became
#[poise::command(slash_command)]
async fn slot(
    ctx: Context<'_>,
    #[description = "Search by winner, item or date"]
    #[autocomplete = "complete::award"]
    award: String,
    #[description = "Such as neck, ring or trinket"] slot: String,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::PickSlot { award, slot }, team).await
}

/// Officers: add an award that Gargul missed
#[poise::command(slash_command)]
async fn add(
    ctx: Context<'_>,
    #[description = "The night, such as 2026-08-27"]
    #[autocomplete = "complete::date"]
    date: String,
    #[description = "An item's name or id"]
    #[autocomplete = "complete::item"]
    item: String,
    #[description = "The winner; leave out for a disenchant"]
    #[autocomplete = "complete::player"]
    player: Option<String>,
    #[description = "Whether it was for off-spec"] off_spec: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::AddAward { item, player, night: date, off_spec: off_spec.unwrap_or_default() }, team).await
}

/// Officers: give an award to somebody else, whatever is uploaded later
#[poise::command(slash_command)]
async fn reassign(
    ctx: Context<'_>,
    #[description = "Search by winner, item or date"]
    #[autocomplete = "complete::award"]
    award: String,
    #[description = "The winner; leave out for a disenchant"]
    #[autocomplete = "complete::player"]
    player: Option<String>,
    #[description = "Whether it was for off-spec"] off_spec: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Reassign { award, player, off_spec: off_spec.unwrap_or_default() }, team).await
}

/// Officers: lock a slot with a crafted piece
#[poise::command(slash_command)]
async fn craft(
    ctx: Context<'_>,
    #[description = "A character's name"]
    #[autocomplete = "complete::player"]
    player: String,
    #[description = "An item's name or id"]
    #[autocomplete = "complete::item"]
    item: String,
    #[description = "When they got it; by default tonight"]
    #[autocomplete = "complete::date"]
    date: Option<String>,
    #[description = "Unlock it again"] remove: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Craft { player, item, night: date, locks: remove != Some(true) }, team).await
}

/// Items' names
#[poise::command(slash_command, subcommands("name", "missing"))]
pub async fn item(_: Context<'_>) -> Done {
    Ok(())
}

/// Officers: give an item a name
#[poise::command(slash_command)]
async fn name(
    ctx: Context<'_>,
    #[description = "An item's name or id"]
    #[autocomplete = "complete::item"]
    item: String,
    #[description = "What to call it"] name: String,
) -> Done {
    change(ctx, Change::NameItem { item, name }, None).await
}

/// Officers: the items that have no name
#[poise::command(slash_command)]
async fn missing(
    ctx: Context<'_>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::NamelessItems, team, None).await
}
