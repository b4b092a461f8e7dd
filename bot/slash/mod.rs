//! The Discord front end: the gateway, slash commands, buttons, mentions and the relay's receiver.

mod answer;
mod buttons;
mod caller;
mod commands;
mod disputes;
mod events;
mod gateway;
mod intake;
mod mention;
mod payload;
mod question;
mod quota;
mod relay;
mod removal;
mod replies;
mod respond;
mod router;
mod taps;
mod unstored;

pub use gateway::Gateway;

use crate::{
    app::App,
    base::{error::Error, ids::ApplicationId},
    clients::discord::Rest,
};
use std::sync::{Arc, Mutex};

/// What the handlers of all events share.
#[derive(Clone)]
pub struct Bot {
    app: Arc<App>,
    rest: Arc<Rest>,
    application: ApplicationId,
    own_roles: Arc<mention::OwnRoles>,
    uploads: Arc<Mutex<Vec<quota::Usage>>>,
    unstored: Arc<unstored::Unstored>,
    relay_queue: Arc<relay::RelayQueue>,
}

type Context<'a> = poise::ApplicationContext<'a, Bot, Error>;
