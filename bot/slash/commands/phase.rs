//! `/phase` and `/kills`: how far the team has got.

use super::{Context, Done, ask, change, complete};
use raidbook_core::{Change, Query};

/// The phase and its active raids
#[poise::command(slash_command, subcommands("show", "start", "raid", "all_raids"))]
pub async fn phase(_: Context<'_>) -> Done {
    Ok(())
}

/// The phase, its start and its active raids
#[poise::command(slash_command)]
async fn show(
    ctx: Context<'_>,
    #[description = "Show the answer to the whole channel"] share: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::Phase, team, share).await
}

/// Officers: set the night from which wins lock slots
#[poise::command(slash_command)]
async fn start(
    ctx: Context<'_>,
    #[description = "Leave out to go by the sheets"]
    #[autocomplete = "complete::night"]
    date: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::PhaseStart { night: date }, team).await
}

/// Officers: say whether a raid is active in this phase
#[poise::command(slash_command)]
async fn raid(
    ctx: Context<'_>,
    #[description = "The raid"]
    #[autocomplete = "complete::raid"]
    raid: String,
    #[description = "Whether it locks slots and shows its bonuses"] active: bool,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::ActiveRaid { raid, active }, team).await
}

/// Boss kills
#[poise::command(slash_command, subcommands("show_kills", "set"))]
pub async fn kills(_: Context<'_>) -> Done {
    Ok(())
}

/// How often each boss has died, or one boss's dates
#[poise::command(slash_command, rename = "show")]
async fn show_kills(
    ctx: Context<'_>,
    #[description = "Only this boss, with the dates"]
    #[autocomplete = "complete::boss"]
    boss: Option<String>,
    #[description = "By default the active raids"]
    #[autocomplete = "complete::raid"]
    raid: Option<String>,
    #[description = "Show the answer to the whole channel"] share: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::Kills { raid, boss }, team, share).await
}

/// Officers: set a boss's kills up to tonight
#[poise::command(slash_command)]
async fn set(
    ctx: Context<'_>,
    #[description = "The boss"]
    #[autocomplete = "complete::boss"]
    boss: String,
    #[description = "Leave out to count them from drops again"] kills: Option<u32>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::CountKills { boss, kills }, team).await
}

/// Officers: count every raid in this phase
#[poise::command(slash_command, rename = "all-raids")]
async fn all_raids(
    ctx: Context<'_>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::AllRaids, team).await
}
