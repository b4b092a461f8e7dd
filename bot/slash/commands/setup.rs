//! `/setup`: a server's settings.

use super::{Context, Done, Interaction, Manner, complete};
use crate::{
    app::action::{Action, Posting, Rank, Setup},
    base::{
        error::Refused,
        ids::{ChannelId, RoleId},
    },
    clients::discord::Webhook,
};
use serenity::all as discord;

/// Set Raidbook up for this server
#[poise::command(
    slash_command,
    subcommands("status", "timezone", "officers", "digest", "schedule", "super::relay::relay_channel"),
    default_member_permissions = "MANAGE_GUILD"
)]
pub async fn setup(_: Context<'_>) -> Done {
    Ok(())
}

/// Admins: what is set up, and what is still missing
#[poise::command(slash_command)]
async fn status(ctx: Context<'_>) -> Done {
    set_up(ctx, Setup::default(), None).await
}

/// Admins: set the time zone that raid nights are dated in
#[poise::command(slash_command)]
async fn timezone(
    ctx: Context<'_>,
    #[description = "Such as America/New_York"]
    #[autocomplete = "complete::zone"]
    zone: String,
    #[description = "Only this team; by default all"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    set_up(ctx, Setup { timezone: Some(zone), ..Setup::default() }, team).await
}

/// Admins: choose who may upload files and close nights
#[poise::command(slash_command)]
async fn officers(
    ctx: Context<'_>,
    #[description = "The loot officers' role"] role: discord::RoleId,
    #[description = "Where their notices go; leave it out to keep the one that you have"]
    #[channel_types("Text", "News", "PublicThread", "PrivateThread", "NewsThread")]
    channel: Option<discord::ChannelId>,
    #[description = "Send their notices to the digest channels again"] remove_channel: Option<bool>,
) -> Done {
    let (officer_role, officer_channel) = (Some(RoleId::new(role)), channel.map(ChannelId::new));
    let remove_officer_channel = remove_channel == Some(true);
    if remove_officer_channel && officer_channel.is_some() {
        let (bot, refusal) = (ctx.data(), async { Err(Refused::ChannelOrNone.into()) });
        return bot.respond(Interaction::from(ctx.interaction), Manner::Private, Box::pin(refusal)).await;
    }
    set_up(ctx, Setup { officer_role, officer_channel, remove_officer_channel, ..Setup::default() }, None).await
}

/// Admins: post raid digests, phase loot, locked slots or pinned standings somewhere
#[poise::command(slash_command)]
async fn digest(
    ctx: Context<'_>,
    #[description = "The channel or thread; you can pick several, one at a time"]
    #[channel_types("Text", "News", "PublicThread", "PrivateThread", "NewsThread")]
    channel: Option<discord::ChannelId>,
    #[description = "What to post there; by default raid digests"] what: Option<Posting>,
    #[description = "In place of a channel, a webhook's URL, which may be another server's"] webhook: Option<String>,
    #[description = "Stop posting there"] remove: Option<bool>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    if channel.is_some() == webhook.is_some() {
        let (bot, interaction) = (ctx.data(), Interaction::from(ctx.interaction));
        return bot
            .respond(interaction, Manner::Private, Box::pin(async { Err(Refused::WhichDestination.into()) }))
            .await;
    }
    let (channel, setup) = (channel.map(ChannelId::new), Setup { what: what.unwrap_or_default(), ..Setup::default() });
    let setup = match remove {
        Some(true) => Setup { remove_digest_channel: channel, remove_digest_webhook: webhook, ..setup },
        _ => Setup { digest_channel: channel, digest_webhook: webhook, ..setup },
    };
    set_up(ctx, setup, team).await
}

/// Admins: set when open nights close and post by themselves
#[poise::command(slash_command)]
async fn schedule(
    ctx: Context<'_>,
    #[description = "Such as 06:00, or off"] time: String,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    set_up(ctx, Setup { digest_time: Some(time), ..Setup::default() }, team).await
}

async fn set_up(ctx: Context<'_>, setup: Setup, team: Option<String>) -> Done {
    let (bot, interaction) = (ctx.data(), Interaction::from(ctx.interaction));
    let work = async {
        let caller = interaction.caller()?;
        bot.app.admit(&caller, Rank::Admin).await?;
        let mut warnings = Vec::new();
        for channel in [setup.digest_channel, setup.officer_channel].into_iter().flatten() {
            warnings.extend(bot.rest.try_posting(channel).await?);
        }
        if let Some(url) = &setup.digest_webhook {
            bot.rest.check_webhook(&Webhook::from_url(url)?).await?;
        }
        let mut report = bot.app.perform(&caller, Action::Setup(setup).for_team(team)).await?;
        report.summary.extend(warnings);
        Ok(report)
    };
    bot.respond_with_report(interaction, Manner::Private, Box::pin(work)).await
}
