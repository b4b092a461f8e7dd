//! `/rules`: a team's house rules.

use super::{Context, Done, ask, change, complete};
use chrono::Weekday;
use raidbook_core::{Change, Query, Rule};

/// The day on which raids reset. The days of the game's regions come first.
#[derive(poise::ChoiceParameter)]
enum Reset {
    #[name = "Tuesday (Americas and Oceania)"]
    Tuesday,
    #[name = "Wednesday (Europe)"]
    Wednesday,
    #[name = "Thursday (Asia)"]
    Thursday,
    #[name = "Off: earn every night"]
    Off,
    Friday,
    Saturday,
    Sunday,
    Monday,
}

/// The team's loot rules
#[poise::command(slash_command, subcommands("show", "cap", "lockout", "dropped", "forfeit", "limit"))]
pub async fn rules(_: Context<'_>) -> Done {
    Ok(())
}

/// How this team earns and loses bonuses
#[poise::command(slash_command)]
async fn show(
    ctx: Context<'_>,
    #[description = "Show the answer to the whole channel"] share: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::Rules, team, share).await
}

/// Officers: stop bonuses growing at so many points
#[poise::command(slash_command)]
async fn cap(
    ctx: Context<'_>,
    #[description = "The cap, or 0 for none"] points: u32,
    #[description = "The first night it applies to; by default tonight, or tomorrow if tonight is closed"]
    #[autocomplete = "complete::date"]
    from: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Rule { rule: Rule::Cap(Some(points)), from }, team).await
}

/// Officers: let a bonus grow only once in each lockout
#[poise::command(slash_command)]
async fn lockout(
    ctx: Context<'_>,
    #[description = "The day that weekly raids reset"] reset: Reset,
    #[description = "The first night it applies to; by default tonight, or tomorrow if tonight is closed"]
    #[autocomplete = "complete::date"]
    from: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    let day = match reset {
        Reset::Tuesday => Some(Weekday::Tue),
        Reset::Wednesday => Some(Weekday::Wed),
        Reset::Thursday => Some(Weekday::Thu),
        Reset::Off => None,
        Reset::Friday => Some(Weekday::Fri),
        Reset::Saturday => Some(Weekday::Sat),
        Reset::Sunday => Some(Weekday::Sun),
        Reset::Monday => Some(Weekday::Mon),
    };
    change(ctx, Change::Rule { rule: Rule::OncePerLockout(day), from }, team).await
}

/// Officers: let a reserve earn only when its item dropped
#[poise::command(slash_command)]
async fn dropped(
    ctx: Context<'_>,
    #[description = "Whether the rule applies"] on: bool,
    #[description = "The first night it applies to; by default tonight, or tomorrow if tonight is closed"]
    #[autocomplete = "complete::date"]
    from: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Rule { rule: Rule::OnlyIfDropped(on), from }, team).await
}

/// Officers: make changing a reserve forfeit its bonus
#[poise::command(slash_command)]
async fn forfeit(
    ctx: Context<'_>,
    #[description = "Whether the rule applies"] on: bool,
    #[description = "The first night it applies to; by default tonight, or tomorrow if tonight is closed"]
    #[autocomplete = "complete::date"]
    from: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Rule { rule: Rule::Forfeit(on), from }, team).await
}

/// Officers: set how many reserves the sheet check expects in each raid
#[poise::command(slash_command)]
async fn limit(
    ctx: Context<'_>,
    #[description = "2 unless changed"] reserves: u32,
    #[description = "The first night it applies to; by default tonight, or tomorrow if tonight is closed"]
    #[autocomplete = "complete::date"]
    from: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Rule { rule: Rule::ReserveLimit(reserves), from }, team).await
}
