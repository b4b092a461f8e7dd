//! `/night`: closing raid nights, and deciding what counts of them.

use super::{Context, Done, ask, change, complete};
use raidbook_core::{Change, Query};

/// Raid nights
#[poise::command(
    slash_command,
    subcommands("close", "list", "receipt", "audit", "ignore", "post", "reopen", "count", "void")
)]
pub async fn night(_: Context<'_>) -> Done {
    Ok(())
}

/// Officers: close a night, so that lost reserves earn their bonus
#[poise::command(slash_command)]
async fn close(
    ctx: Context<'_>,
    #[description = "The night; by default the last open one"]
    #[autocomplete = "complete::night"]
    date: Option<String>,
    #[description = "Who reserved but was not there, separated by commas"]
    #[autocomplete = "complete::players"]
    absent: Option<String>,
    #[description = "Only these raids, separated by commas"]
    #[autocomplete = "complete::raids"]
    raids: Option<String>,
    #[description = "Only show what it would do"] preview: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    let close = if preview == Some(true) {
        Change::PreviewClose { night: date, raids, absent }
    } else {
        Change::Close { night: date, raids, absent }
    };
    change(ctx, close, team).await
}

/// Officers: every raid night, and whether it is closed
#[poise::command(slash_command)]
async fn list(
    ctx: Context<'_>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::Nights, team, None).await
}

/// Officers: post a night's digest wherever it is missing or was deleted
#[poise::command(slash_command)]
async fn post(
    ctx: Context<'_>,
    #[description = "The night; by default the last closed one"]
    #[autocomplete = "complete::night"]
    date: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::PostDigest { night: date }, team).await
}

/// Officers: open a closed night again, withdrawing its bonuses
#[poise::command(slash_command)]
async fn reopen(
    ctx: Context<'_>,
    #[description = "The night, such as 2026-08-27"]
    #[autocomplete = "complete::night"]
    date: String,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Reopen { night: date }, team).await
}

/// Officers: say whether a night's awards are your team's or a pug's
#[poise::command(slash_command)]
async fn count(
    ctx: Context<'_>,
    #[description = "The night, such as 2026-08-27"]
    #[autocomplete = "complete::night"]
    date: String,
    #[description = "Whether they are your team's"] ours: bool,
    #[description = "Only this looter's awards"] looter: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Count { night: date, looter, ours }, team).await
}

/// Officers: stop counting a whole night, whatever is uploaded later
#[poise::command(slash_command)]
async fn void(
    ctx: Context<'_>,
    #[description = "The night, such as 2026-08-27"]
    #[autocomplete = "complete::night"]
    date: String,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::VoidNight { night: date }, team).await
}

/// Officers: what a close gave each player
#[poise::command(slash_command)]
async fn receipt(
    ctx: Context<'_>,
    #[description = "The night; by default the last closed one"]
    #[autocomplete = "complete::night"]
    date: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::Receipt { night: date }, team, None).await
}

/// Officers: why each award of a night did or did not count
#[poise::command(slash_command)]
async fn audit(
    ctx: Context<'_>,
    #[description = "The night, such as 2026-08-27"]
    #[autocomplete = "complete::night"]
    date: String,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::Audit { night: date }, team, None).await
}

/// Officers: count no award between two times of a night, such as a pug's
#[poise::command(slash_command)]
async fn ignore(
    ctx: Context<'_>,
    #[description = "The night, such as 2026-08-27"]
    #[autocomplete = "complete::date"]
    date: String,
    #[description = "Such as 23:00"] from: String,
    #[description = "Such as 01:30"] until: String,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::NoTrack { night: date, from, until }, team).await
}
