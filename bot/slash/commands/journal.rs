//! The open questions, the log, and undo.

use super::{Context, Done, ask, change, complete};
use raidbook_core::{Change, Query};

/// Officers: the questions that wait for an answer
#[poise::command(slash_command)]
pub async fn review(ctx: Context<'_>) -> Done {
    ask(ctx, Query::Review, None, None).await
}

/// Officers: every upload and change, and who made it
#[poise::command(slash_command)]
pub async fn log(
    ctx: Context<'_>,
    #[description = "Only changes about this character"]
    #[autocomplete = "complete::player"]
    player: Option<String>,
    #[description = "Only changes about this item"]
    #[autocomplete = "complete::item"]
    item: Option<String>,
    #[description = "Only so many, the newest"]
    #[min = 1]
    last: Option<u32>,
    #[description = "Only this team's changes, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::Log { player, item, last }, team, None).await
}

/// Officers: take back an upload or a change, after a preview
#[poise::command(slash_command)]
pub async fn undo(
    ctx: Context<'_>,
    #[description = "Its number in the log; by default the last"]
    #[autocomplete = "complete::change"]
    which: Option<String>,
) -> Done {
    change(ctx, Change::Undo { change: which }, None).await
}
