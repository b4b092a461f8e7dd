//! `/data`: the whole server's, for its admins.

use super::{Context, Done, Interaction, Manner, act};
use crate::{
    app::action::{Action, LARGEST_EXPORT, Rank},
    base::error::Refused,
    slash::quota::Sent,
};
use raidbook_core::{
    Consent,
    transfer::{Packed, Request},
};
use serenity::all::Attachment;

/// All of this server's data
#[poise::command(slash_command, subcommands("export", "load", "undo", "erase"))]
pub async fn data(_: Context<'_>) -> Done {
    Ok(())
}

/// Admins: all the loot, claims and shared keys as a file, to keep or to load elsewhere
#[poise::command(slash_command)]
async fn export(ctx: Context<'_>) -> Done {
    act(ctx, Action::Data(Request::Export).for_team(None)).await
}

/// Admins: load a file from /data export, in place of this server's loot; asks first
#[poise::command(slash_command)]
async fn load(ctx: Context<'_>, #[description = "raidbook-server-DATE.json.gz"] file: Attachment) -> Done {
    let (bot, interaction) = (ctx.data(), Interaction::from(ctx.interaction));
    let work = async {
        let caller = interaction.caller()?;
        bot.app.admit(&caller, Rank::Admin).await?;
        if file.size as usize > LARGEST_EXPORT {
            return Err(Refused::TooLargeForDiscord(caller.server).into());
        }
        let (server, member, at) = (caller.server, caller.member, bot.app.clock.now());
        bot.quota.admit(Sent { server, member, by_officer: true, files: 1, bytes: file.size as usize, at })?;
        let bytes = bot.fetch(&file).await.map_err(|why| why.named(&file.filename))?;
        let load = Request::Load { file: Packed(bytes), consent: Consent::NotAsked };
        bot.app.perform(&caller, Action::Data(load).for_team(None)).await
    };
    bot.respond_with_report(interaction, Manner::Private, Box::pin(work)).await
}

/// Admins: bring back the loot that /data load replaced; asks first
#[poise::command(slash_command)]
async fn undo(ctx: Context<'_>) -> Done {
    act(ctx, Action::Data(Request::UndoLoad { number: None, consent: Consent::NotAsked }).for_team(None)).await
}

/// Admins: erase everything that I hold for this server; asks first
#[poise::command(slash_command)]
async fn erase(ctx: Context<'_>) -> Done {
    act(ctx, Action::Data(Request::Erase { consent: Consent::NotAsked }).for_team(None)).await
}
