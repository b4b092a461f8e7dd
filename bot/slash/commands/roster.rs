//! `/roster`: who is on the team, and who earns.

use super::{Context, Done, act, ask, change, complete};
use crate::{
    app::action::{Action, Clearing},
    base::ids::MemberId,
};
use raidbook_core::{Change, ClaimChange, Query, Standing, pugs::Owner};
use serenity::all::User;

/// Who is who, and who earns
#[poise::command(
    slash_command,
    subcommands(
        "list",
        "add",
        "remove",
        "class",
        "track",
        "claim",
        "friend",
        "eligible",
        "ineligible",
        "pug",
        "identify",
        "rename",
        "merge",
        "clear"
    )
)]
pub async fn roster(_: Context<'_>) -> Done {
    Ok(())
}

/// Officers: let a player earn bonuses again
#[poise::command(slash_command)]
async fn eligible(
    ctx: Context<'_>,
    #[description = "A character's name"]
    #[autocomplete = "complete::player"]
    player: String,
    #[description = "The first night it applies to; by default tonight, or tomorrow if tonight is closed"]
    #[autocomplete = "complete::date"]
    from: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Standing { player, standing: Standing::Eligible, from }, team).await
}

/// Officers: stop a player earning and using bonuses
#[poise::command(slash_command)]
async fn ineligible(
    ctx: Context<'_>,
    #[description = "A character's name"]
    #[autocomplete = "complete::player"]
    player: String,
    #[description = "The first night it applies to; by default tonight, or tomorrow if tonight is closed"]
    #[autocomplete = "complete::date"]
    from: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Standing { player, standing: Standing::Ineligible, from }, team).await
}

/// Officers: mark a player as a pug, who earns nothing
#[poise::command(slash_command)]
async fn pug(
    ctx: Context<'_>,
    #[description = "A character's name"]
    #[autocomplete = "complete::player"]
    player: String,
    #[description = "The first night it applies to; by default tonight, or tomorrow if tonight is closed"]
    #[autocomplete = "complete::date"]
    from: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Standing { player, standing: Standing::Pug, from }, team).await
}

/// Officers: rename or merge a name, or say whom a shared one means
#[poise::command(slash_command)]
async fn identify(
    ctx: Context<'_>,
    #[description = "The name as a sheet has it"]
    #[autocomplete = "complete::player"]
    name: String,
    #[description = "The character; leave out if the name is its own"]
    #[autocomplete = "complete::player"]
    means: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Identify { name, means }, team).await
}

/// Officers: mark a regular from outside the guild, who earns as a member does
#[poise::command(slash_command)]
async fn friend(
    ctx: Context<'_>,
    #[description = "A character's name"]
    #[autocomplete = "complete::player"]
    player: String,
    #[description = "The first night it applies to; by default tonight, or tomorrow if tonight is closed"]
    #[autocomplete = "complete::date"]
    from: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Standing { player, standing: Standing::Friend, from }, team).await
}

/// Officers: everyone on the roster
#[poise::command(slash_command)]
async fn list(
    ctx: Context<'_>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    ask(ctx, Query::Roster, team, None).await
}

/// Officers: put a player on the roster
#[poise::command(slash_command)]
async fn add(
    ctx: Context<'_>,
    #[description = "Their name, with its accents"] player: String,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::AddPlayer { player }, team).await
}

/// Officers: take a player off the roster, and clear their bonuses
#[poise::command(slash_command)]
async fn remove(
    ctx: Context<'_>,
    #[description = "A character's name"]
    #[autocomplete = "complete::player"]
    player: String,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::RemovePlayer { player }, team).await
}

/// Officers: set a player's class
#[poise::command(slash_command)]
async fn class(
    ctx: Context<'_>,
    #[description = "A character's name"]
    #[autocomplete = "complete::player"]
    player: String,
    #[description = "Leave out to go by their sheets"] class: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Class { player, class }, team).await
}

/// Officers: say whether the awards that a character wins or hands out count
#[poise::command(slash_command)]
async fn track(
    ctx: Context<'_>,
    #[description = "Such as an alt that only joins pugs"]
    #[autocomplete = "complete::player"]
    character: String,
    #[description = "Whether they count"] tracked: bool,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Track { character, tracked }, team).await
}

/// Officers: say whether a character is a member's
#[poise::command(slash_command)]
async fn claim(
    ctx: Context<'_>,
    #[description = "The member"] member: User,
    #[description = "The character"]
    #[autocomplete = "complete::player"]
    character: String,
    #[description = "It is not theirs"] remove: Option<bool>,
) -> Done {
    let (member, theirs) = (Owner(MemberId::new(member.id).0), remove != Some(true));
    act(ctx, Action::Claims(ClaimChange::Decide { member, character, theirs }).for_team(None)).await
}

/// Officers: give a player a new name; their bonuses and loot follow
#[poise::command(slash_command)]
async fn rename(
    ctx: Context<'_>,
    #[description = "Their name until now"]
    #[autocomplete = "complete::player"]
    player: String,
    #[description = "Their new name"] to: String,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Rename { player, to }, team).await
}

/// Officers: make two players one, as when a sheet misspelt a name
#[poise::command(slash_command)]
async fn merge(
    ctx: Context<'_>,
    #[description = "The name that goes"]
    #[autocomplete = "complete::player"]
    player: String,
    #[description = "The name that stays"]
    #[autocomplete = "complete::player"]
    into: String,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, Change::Identify { name: player, means: Some(into) }, team).await
}

/// Officers: remove the pugs or everyone, or make the ineligible eligible again
#[poise::command(slash_command)]
async fn clear(
    ctx: Context<'_>,
    #[description = "What to clear"] what: Clearing,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    change(ctx, what.into(), team).await
}
