//! Routes the gateway's events to commands, buttons, mentions and the relay.

use super::{Bot, respond::ResponseMode};
use crate::base::error::{Error, Fault, Refused};
use poise::{FrameworkContext, FrameworkError};
use serenity::all::{Event, FullEvent, Interaction, RawEventHandler};

pub(super) fn framework(bot: Bot, commands: Vec<poise::Command<Bot, Error>>) -> poise::Framework<Bot, Error> {
    let options = poise::FrameworkOptions {
        commands,
        initialize_owners: false,
        prefix_options: poise::PrefixFrameworkOptions { mention_as_prefix: false, ..Default::default() },
        event_handler: |framework, event| Box::pin(on_event(framework, event)),
        on_error: |error| Box::pin(on_error(error)),
        ..Default::default()
    };
    let setup = poise::Framework::builder().options(options).setup(|_, ready, _| {
        tracing::info!("connected to Discord as {}, in {} servers", ready.user.name, ready.guilds.len());
        Box::pin(async { Ok(bot) })
    });
    setup.build()
}

async fn on_event(framework: FrameworkContext<'_, Bot, Error>, event: &FullEvent) -> Result<(), Error> {
    let (bot, me) = (framework.user_data, framework.bot_id());
    match event {
        FullEvent::InteractionCreate { interaction: Interaction::Component(press) } => {
            return bot.on_button(press).await;
        }
        FullEvent::InteractionCreate { interaction: Interaction::Modal(form) } => return bot.on_paste(form).await,
        FullEvent::Ready { .. } => {
            bot.track_membership(event).await;
            return bot.sweep_relays().await;
        }
        FullEvent::Message { new_message } if new_message.webhook_id.is_some() => {
            return bot.on_webhook_message(new_message).await;
        }
        FullEvent::Message { new_message } => return bot.on_message(new_message, me).await,
        FullEvent::GuildCreate { guild, .. } => bot.own_roles.learn(guild.roles.values(), me),
        FullEvent::GuildRoleCreate { new } => bot.own_roles.learn([new], me),
        _ => {}
    }
    bot.track_membership(event).await;
    Ok(())
}

/// poise's own handler would post an error's text in the channel, or say nothing at all.
async fn on_error(error: FrameworkError<'_, Bot, Error>) {
    let (bot, interaction, error): (_, _, Error) = match &error {
        FrameworkError::UnknownInteraction { framework, interaction, .. } => {
            (framework.user_data, *interaction, Refused::UnknownCommand.into())
        }
        FrameworkError::CommandStructureMismatch { ctx, .. } => {
            (ctx.data(), ctx.interaction, Refused::UnknownCommand.into())
        }
        FrameworkError::CommandPanic { ctx: poise::Context::Application(ctx), .. } => {
            (ctx.data(), ctx.interaction, Fault::Panic.into())
        }
        FrameworkError::Command { error, .. } | FrameworkError::EventHandler { error, .. } => {
            return tracing::warn!("an answer was not delivered: {error}");
        }
        other => return tracing::warn!("{other}"),
    };
    if let Err(error) = bot.respond(interaction.into(), ResponseMode::Private, Box::pin(async { Err(error) })).await {
        tracing::warn!("an error was not delivered: {error}");
    }
}

/// serenity drops, without a word, any event that it cannot parse.
pub(super) struct Unreadable;

#[serenity::async_trait]
impl RawEventHandler for Unreadable {
    async fn raw_event(&self, _: serenity::all::Context, event: Event) {
        if let Event::Unknown(unknown) = event
            && unknown.kind == "INTERACTION_CREATE"
        {
            tracing::warn!("Discord sent an interaction that this version cannot read; Raidbook may need updating");
        }
    }
}
