//! Routes the gateway's events to commands, buttons, mentions and the relay.

use super::{Bot, respond::ResponseMode};
use crate::base::error::{Error, Fault, Refused};
use poise::{FrameworkContext, FrameworkError, FrameworkOptions};
use serenity::all::{Client, Context, Event, Framework, FullEvent, Interaction, RawEventHandler, ShardManager, UserId};
use std::sync::Arc;

/// Hands each event to poise at once. poise's own `Framework` holds those that come with READY back by 100 ms, and
/// later events then overtake them.
pub(super) struct Router {
    bot: Bot,
    me: UserId,
    options: FrameworkOptions<Bot, Error>,
    shards: Option<Arc<ShardManager>>,
}

impl Router {
    pub(super) fn new(bot: Bot, me: UserId, commands: Vec<poise::Command<Bot, Error>>) -> Self {
        let options = FrameworkOptions {
            commands,
            prefix_options: poise::PrefixFrameworkOptions { mention_as_prefix: false, ..Default::default() },
            event_handler: |framework, event| Box::pin(on_event(framework, event)),
            on_error: |error| Box::pin(on_error(error)),
            ..Default::default()
        };
        Self { bot, me, options, shards: None }
    }
}

#[serenity::async_trait]
impl Framework for Router {
    async fn init(&mut self, client: &Client) {
        self.shards = Some(client.shard_manager.clone());
    }

    async fn dispatch(&self, context: Context, event: FullEvent) {
        let Self { bot, me, options, shards: Some(shard_manager) } = self else { return };
        let framework =
            FrameworkContext { serenity_context: &context, bot_id: *me, options, user_data: bot, shard_manager };
        poise::dispatch_event(framework, event).await;
    }
}

async fn on_event(framework: FrameworkContext<'_, Bot, Error>, event: &FullEvent) -> Result<(), Error> {
    let (bot, me) = (framework.user_data, framework.bot_id());
    match event {
        FullEvent::InteractionCreate { interaction: Interaction::Component(press) } => {
            return bot.on_button(press).await;
        }
        FullEvent::InteractionCreate { interaction: Interaction::Modal(form) } => return bot.on_paste(form).await,
        FullEvent::Ready { data_about_bot: ready } => {
            tracing::info!("connected to Discord as {}, in {} servers", ready.user.name, ready.guilds.len());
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
    async fn raw_event(&self, _: Context, event: Event) {
        if let Event::Unknown(unknown) = event
            && unknown.kind == "INTERACTION_CREATE"
        {
            tracing::warn!("Discord sent an interaction that this version cannot read; Raidbook may need updating");
        }
    }
}
