//! Registers the commands with Discord, and keeps the connection on which its events arrive.

use super::{Bot, commands, events};
use crate::{
    app::App,
    base::{
        config::{BadSetting, CONFIG},
        error::{Error, Fault},
        ids::ApplicationId,
        platform::stop_signal,
    },
    clients::discord::{Rest, Shards},
};
use serenity::all::{Client, ClientBuilder, GatewayIntents, HttpBuilder, Permissions, UserId};
use std::sync::Arc;

/// Neither intent is privileged. A message arrives with its content only when it mentions the bot.
const INTENTS: GatewayIntents = GatewayIntents::GUILDS.union(GatewayIntents::GUILD_MESSAGES);
/// serenity has no name for this permission.
const PIN_MESSAGES: Permissions = Permissions::from_bits_retain(1 << 51);
/// What the invitation link asks for. The manual says what each permission is for.
const PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::READ_MESSAGE_HISTORY)
    .union(Permissions::MANAGE_WEBHOOKS)
    .union(PIN_MESSAGES);

pub struct Gateway {
    bot: Bot,
    client: Client,
    shards: Shards,
}

impl Gateway {
    /// Does whatever can fail before the connection opens. With no `shards`, it serves all of them.
    /// Returns `None` if the process is told to stop while it waits for its turn to connect.
    pub async fn prepare(
        app: Arc<App>,
        rest: Arc<Rest>,
        token: &str,
        shards: Option<Shards>,
    ) -> Result<Option<Self>, Error> {
        let application = match rest.application().await {
            Err(error) if error.is_bad_token() => return Err(BadSetting::Token.into()),
            other => other?,
        };
        let me = UserId::new(rest.me().await?.get());
        let gateway = rest.gateway_info().await?;
        let shards = shards.unwrap_or(gateway.all_shards());
        let pause = gateway.pause_before(shards.last - shards.first + 1);
        if !pause.is_zero() {
            let minutes = pause.as_secs().div_ceil(60);
            tracing::warn!(
                "most of the day's connections to Discord are used up, so I wait {minutes} minutes; find out why the bot keeps restarting"
            );
            if tokio::time::timeout(pause, stop_signal()).await.is_ok() {
                return Ok(None);
            }
        }
        rest.register(application, &serde_json::to_value(commands::registration())?).await?;
        println!("Invite Raidbook to your server, then run /setup status there:");
        println!(
            "https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={}",
            PERMISSIONS.bits()
        );

        let bot = Bot {
            app,
            rest,
            application: ApplicationId::new(application),
            own_roles: Arc::default(),
            membership_turn: Arc::default(),
            uploads: Arc::default(),
            unstored: Arc::default(),
            relay_queue: Arc::default(),
        };
        let mut http = HttpBuilder::new(token);
        if let Some(api) = CONFIG.api_origin.clone()? {
            // With its rate limiter on, serenity ignores the proxy and calls Discord itself.
            http = http.proxy(api.origin().ascii_serialization()).ratelimiter_disabled(true);
        }
        let client = ClientBuilder::new_with_http(http.build(), INTENTS)
            .framework(events::Router::new(bot.clone(), me, commands::dispatched()))
            .raw_event_handler(events::Unreadable);
        let client = client.await.map_err(gateway_error)?;
        // If serenity's own look-up failed, it has quietly fallen back to Discord's gateway.
        *client.ws_url.lock().await = gateway.url;
        Ok(Some(Self { bot, client, shards }))
    }

    /// Handles events, and runs the two loops that events feed. It ends only if the connection fails for good.
    pub async fn serve(&mut self) -> Result<(), Error> {
        let Shards { first, last, of } = self.shards;
        tokio::select! {
            // serenity takes the end of this range as a shard to start.
            ended = self.client.start_shard_range(first..last, of) => ended.map_err(gateway_error),
            () = self.bot.collect_parcels() => Ok(()),
            () = self.bot.clone().erase_removed_servers() => Ok(()),
        }
    }

    pub async fn close(&self) {
        self.client.shard_manager.shutdown_all().await;
    }
}

fn gateway_error(error: serenity::Error) -> Error {
    match error {
        serenity::Error::Gateway(serenity::gateway::GatewayError::InvalidAuthentication) => BadSetting::Token.into(),
        other => Fault::Gateway(Box::new(other)).into(),
    }
}
