//! The plain queries, each useful with no option.

use super::{Context, Done, ask, complete};
use crate::app::action::GroupBy;
use raidbook_core::Query;

/// The gear slots that this phase's wins have locked
#[poise::command(slash_command)]
pub async fn slots(
    ctx: Context<'_>,
    #[description = "Only this character"]
    #[autocomplete = "complete::player"]
    player: Option<String>,
    #[description = "Show the answer to the whole channel"] share: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::Slots { player }, team, share).await
}

/// Who won what, with the rolls; by default the last raid
#[poise::command(slash_command)]
#[allow(clippy::too_many_arguments, reason = "they are the command's options")]
pub async fn loot(
    ctx: Context<'_>,
    #[description = "Only this character"]
    #[autocomplete = "complete::player"]
    player: Option<String>,
    #[description = "Only this item"]
    #[autocomplete = "complete::item"]
    item: Option<String>,
    #[description = "Only this raid"]
    #[autocomplete = "complete::raid"]
    raid: Option<String>,
    #[description = "Only this night"]
    #[autocomplete = "complete::night"]
    night: Option<String>,
    #[description = "Group it by night, player or item"] by: Option<GroupBy>,
    #[description = "Show the answer to the whole channel"] share: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    let is_bare = by.is_none() && [&player, &item, &raid].iter().all(|filter| filter.is_none());
    let night = night.or_else(|| is_bare.then(|| "latest".to_owned()));
    ask(ctx, Query::Loot { player, item, raid, night, by: by.unwrap_or_default().into() }, team, share).await
}

/// A raid night's digest; by default the last one
#[poise::command(slash_command)]
pub async fn digest(
    ctx: Context<'_>,
    #[description = "The night, such as 2026-08-27"]
    #[autocomplete = "complete::night"]
    date: Option<String>,
    #[description = "Show the answer to the whole channel"] share: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::Digest { night: date }, team, share).await
}

/// Is loot fair? A chart of this phase's wins, beside the longest waits
#[poise::command(slash_command)]
pub async fn fairness(
    ctx: Context<'_>,
    #[description = "Show the answer to the whole channel"] share: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::Fairness, team, share).await
}
