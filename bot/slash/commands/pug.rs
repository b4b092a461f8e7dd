//! `/pugs`, the tools under `/pug`, and `/privacy`.

use super::{Context, Done, ask_pool, change_pool, complete};
use crate::{
    app::action::{TierChoice, TiersFor},
    base::ids::MemberId,
};
use raidbook_core::pugs::{Change, Invitation, Owner, Query, Search};
use serenity::all::User;

/// Who was good to play with: the best people to invite, or one person's card
#[poise::command(slash_command)]
pub async fn pugs(
    ctx: Context<'_>,
    #[description = "A name, or a part of one; alts are found too"]
    #[autocomplete = "complete::pug"]
    name: Option<String>,
    #[description = "Such as: good healer 280+. Or in full: role = healer AND ilvl >= 280 AND tag = push"]
    filter: Option<String>,
    #[description = "A saved group"]
    #[autocomplete = "complete::group"]
    group: Option<String>,
    #[description = "Show the whole channel, from shared data only"] share: Option<bool>,
) -> Done {
    ask_pool(ctx, Query::People(Search { name, filter, group }), share).await
}

/// See, export or erase what you have given me, and choose whether to share it
#[poise::command(slash_command)]
pub async fn privacy(ctx: Context<'_>) -> Done {
    ask_pool(ctx, Query::Privacy, None).await
}

#[poise::command(
    slash_command,
    subcommand_required,
    subcommands(
        "runs", "fights", "invite", "tag", "untag", "note", "tier", "link", "unlink", "group", "template", "saved",
        "export", "settings", "unshare", "erase"
    )
)]
pub async fn pug(_: Context<'_>) -> Done {
    Ok(())
}

/// The keys played, with everybody's figures
#[poise::command(slash_command)]
async fn runs(
    ctx: Context<'_>,
    #[description = "Only those with this player"]
    #[autocomplete = "complete::pug"]
    name: Option<String>,
    #[description = "Only this dungeon"]
    #[autocomplete = "complete::dungeon"]
    dungeon: Option<String>,
) -> Done {
    ask_pool(ctx, Query::Runs { name, dungeon }, None).await
}

/// Dungeons, raids, delves and other fights, which rate nobody
#[poise::command(slash_command)]
async fn fights(
    ctx: Context<'_>,
    #[description = "Only those with this player"]
    #[autocomplete = "complete::pug"]
    name: Option<String>,
) -> Done {
    ask_pool(ctx, Query::Fights { name }, None).await
}

/// Pick people, and get whispers to paste into the game
#[poise::command(slash_command)]
async fn invite(
    ctx: Context<'_>,
    #[description = "A saved group"]
    #[autocomplete = "complete::group"]
    group: Option<String>,
    #[description = "Such as: good healer 280+. Or in full: role = healer AND ilvl >= 280 AND tag = push"]
    filter: Option<String>,
    #[description = "A saved template, or your own message with {name} in it"]
    #[autocomplete = "complete::template"]
    template: Option<String>,
    #[description = "Your keystone, such as +12 Skyreach"] key: Option<String>,
    #[description = "A key that you are after, for {keyname}"] wanted: Option<String>,
    #[description = "Names to pick at once, with commas between"]
    #[autocomplete = "complete::pugs"]
    to: Option<String>,
) -> Done {
    let to = to.iter().flat_map(|names| names.split(',')).map(str::trim).filter(|name| !name.is_empty());
    let among = Search { name: None, filter, group };
    let invitation = Invitation { among, template, key, wanted, to: to.map(str::to_owned).collect() };
    ask_pool(ctx, Query::Invite(invitation), None).await
}

/// Tag a person, such as push, chill or do-not-message
#[poise::command(slash_command)]
async fn tag(
    ctx: Context<'_>,
    #[description = "Any of their characters"]
    #[autocomplete = "complete::pug"]
    name: String,
    #[description = "An existing tag, or a new one"]
    #[autocomplete = "complete::tag"]
    tag: String,
    #[description = "What to file the tag under"]
    #[autocomplete = "complete::category"]
    category: Option<String>,
) -> Done {
    change_pool(ctx, Change::Tag { name, tag, category }).await
}

/// Take a tag off a person, or off everybody
#[poise::command(slash_command)]
async fn untag(
    ctx: Context<'_>,
    #[description = "The tag"]
    #[autocomplete = "complete::tag"]
    tag: String,
    #[description = "Whom; leave it out for everybody"]
    #[autocomplete = "complete::pug"]
    name: Option<String>,
) -> Done {
    change_pool(ctx, Change::Untag { tag, name }).await
}

/// Keep a note on a person, which only you see
#[poise::command(slash_command)]
async fn note(
    ctx: Context<'_>,
    #[description = "Any of their characters"]
    #[autocomplete = "complete::pug"]
    name: String,
    #[description = "It replaces the old note; leave it out to clear that"] text: Option<String>,
) -> Done {
    change_pool(ctx, Change::Note { name, text: text.unwrap_or_default() }).await
}

/// Set a person's tier by hand; an officer's holds for the server
#[poise::command(slash_command)]
async fn tier(
    ctx: Context<'_>,
    #[description = "Any of their characters"]
    #[autocomplete = "complete::pug"]
    name: String,
    #[description = "The tier"] tier: TierChoice,
) -> Done {
    change_pool(ctx, Change::Tier { name, tier: tier.into() }).await
}

/// Say that two characters are one person
#[poise::command(slash_command)]
async fn link(
    ctx: Context<'_>,
    #[description = "One character"]
    #[autocomplete = "complete::pug"]
    name: String,
    #[description = "The other"]
    #[autocomplete = "complete::pug"]
    alt: String,
) -> Done {
    change_pool(ctx, Change::Link { name, alt }).await
}

/// Say that a character is nobody's alt
#[poise::command(slash_command)]
async fn unlink(
    ctx: Context<'_>,
    #[description = "The one to set apart"]
    #[autocomplete = "complete::pug"]
    character: String,
) -> Done {
    change_pool(ctx, Change::Unlink { character }).await
}

/// Save a filter under a name, or delete a saved group
#[poise::command(slash_command)]
async fn group(
    ctx: Context<'_>,
    #[description = "The group's name"]
    #[autocomplete = "complete::group"]
    name: String,
    #[description = "Such as: role = tank AND tier >= good; leave it out to delete the group"] filter: Option<String>,
) -> Done {
    change_pool(ctx, Change::Group { name, filter: filter.unwrap_or_default() }).await
}

/// Save a message for invitations, or delete one
#[poise::command(slash_command)]
async fn template(
    ctx: Context<'_>,
    #[description = "The template's name"]
    #[autocomplete = "complete::template"]
    name: String,
    #[description = "With {name}, {me}, {key}, {keyname}, {tier} or {runs}; leave it out to delete the template"]
    text: Option<String>,
    #[description = "The key that it recruits for, such as +15 Skyreach"] key: Option<String>,
) -> Done {
    change_pool(ctx, Change::Template { name, text: text.unwrap_or_default(), key }).await
}

/// Your saved groups, templates and tags
#[poise::command(slash_command)]
async fn saved(ctx: Context<'_>) -> Done {
    ask_pool(ctx, Query::Saved, None).await
}

/// Get the file that shows the guild's tiers in game
#[poise::command(slash_command)]
async fn export(
    ctx: Context<'_>,
    #[description = "Which addon; PugRoster if left out"] addon: Option<TiersFor>,
) -> Done {
    ask_pool(ctx, addon.unwrap_or_default().query(), None).await
}

/// Officers: how many keys earn a tier, and how much old seasons weigh
#[poise::command(slash_command)]
async fn settings(
    ctx: Context<'_>,
    #[description = "The keys that it takes to be anything but Neutral"] keys: Option<u32>,
    #[description = "The weight of last season's keys, in percent"] last_season: Option<u32>,
    #[description = "The weight of older keys, in percent"] older: Option<u32>,
) -> Done {
    change_pool(ctx, Change::Settings { min_runs: keys, last_season, older }).await
}

/// Officers: make a member's keys and lockouts private again
#[poise::command(slash_command)]
async fn unshare(ctx: Context<'_>, #[description = "Whose"] member: User) -> Done {
    change_pool(ctx, Change::Unshare { member: Owner(MemberId::new(member.id).0) }).await
}

/// Officers: erase a stranger from everybody's data for good
#[poise::command(slash_command)]
async fn erase(
    ctx: Context<'_>,
    #[description = "Their Name-Realm"]
    #[autocomplete = "complete::pug"]
    name: String,
) -> Done {
    change_pool(ctx, Change::EraseStranger { name, confirmed: false }).await
}
