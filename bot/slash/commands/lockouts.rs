//! `/lockouts`, and the tools under `/lockout`.

use super::{Context, Done, ask_pool, change_pool, complete};
use poise::ChoiceParameter;
use raidbook_core::pugs::{Change, LockoutSearch, Query};

#[derive(ChoiceParameter)]
enum Difficulty {
    Mythic,
    Heroic,
    Normal,
    #[name = "LFR"]
    Lfr,
    Timewalking,
}

/// Raid pugs: what resets when, and last week's groups
#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "each is an option of the command")]
pub async fn lockouts(
    ctx: Context<'_>,
    #[description = "One lockout's card"]
    #[autocomplete = "complete::lockout"]
    show: Option<String>,
    #[description = "Only this raid"]
    #[autocomplete = "complete::pug_raid"]
    raid: Option<String>,
    #[description = "Only this difficulty"] difficulty: Option<Difficulty>,
    #[description = "Only those that this player led"]
    #[autocomplete = "complete::pug"]
    leader: Option<String>,
    #[description = "Only those that this player was in"]
    #[autocomplete = "complete::pug"]
    member: Option<String>,
    #[description = "Only those with this tag"]
    #[autocomplete = "complete::lockout_tag"]
    tag: Option<String>,
    #[description = "Older ones too"] all: Option<bool>,
    #[description = "Show the whole channel, from shared data only"] share: Option<bool>,
) -> Done {
    let difficulty = difficulty.map(|difficulty| difficulty.name().to_owned());
    let search = LockoutSearch { show, raid, difficulty, leader, member, tag, all: all.unwrap_or_default() };
    ask_pool(ctx, Query::Lockouts(search), share).await
}

#[poise::command(slash_command, subcommand_required, subcommands("edit", "contact", "remind"))]
pub async fn lockout(_: Context<'_>) -> Done {
    Ok(())
}

/// Give one of your lockouts stars, tags or a note
#[poise::command(slash_command)]
async fn edit(
    ctx: Context<'_>,
    #[description = "Which"]
    #[autocomplete = "complete::lockout"]
    lockout: String,
    #[description = "1 to 5, or 0 for none"]
    #[max = 5]
    stars: Option<u8>,
    #[description = "With commas between; they replace the old ones, and - clears them"] tags: Option<String>,
    #[description = "Only you see it; - clears it"] note: Option<String>,
) -> Done {
    change_pool(ctx, Change::Lockout { lockout, stars, tags, note }).await
}

/// Keep or correct a contact from one of your lockouts, which only you see
#[poise::command(slash_command)]
async fn contact(
    ctx: Context<'_>,
    #[description = "Which"]
    #[autocomplete = "complete::lockout"]
    lockout: String,
    #[description = "Such as Name#1234; - removes it"] battletag: Option<String>,
    #[description = "Their Discord handle; - removes it"] discord: Option<String>,
    #[description = "Whose, if not the leader's"]
    #[autocomplete = "complete::pug"]
    player: Option<String>,
) -> Done {
    change_pool(ctx, Change::Contact { lockout, player, battle_tag: battletag, discord }).await
}

/// Get a direct message a day before your lockouts reset
#[poise::command(slash_command)]
async fn remind(ctx: Context<'_>, #[description = "False stops it"] on: Option<bool>) -> Done {
    change_pool(ctx, Change::Remind { on: on.unwrap_or(true) }).await
}
