//! The slash commands. Each builds an action and hands it on; doc comments are their help text.

mod award;
mod bonus;
mod complete;
mod data;
mod export;
mod help;
mod journal;
mod lockouts;
mod lookup;
mod night;
mod pb;
mod phase;
mod pug;
mod relay;
mod roster;
mod rules;
mod setup;
mod sheet;
mod spreadsheet;
mod team;
mod upload;

use super::{Bot, Context, caller::Interaction, respond::Manner};
use crate::{
    app::action::{Action, Request},
    base::error::Error,
};
use raidbook_core::{Change, Consent, Query, pugs};

type Done = Result<(), Error>;

pub fn all() -> Vec<poise::Command<Bot, Error>> {
    vec![
        pb::pb(),
        lookup::slots(),
        lookup::loot(),
        lookup::digest(),
        lookup::fairness(),
        pug::pugs(),
        pug::pug(),
        lockouts::lockouts(),
        lockouts::lockout(),
        pug::privacy(),
        rules::rules(),
        phase::phase(),
        phase::kills(),
        help::help(),
        upload::upload(),
        upload::upload_message(),
        relay::relay(),
        night::night(),
        sheet::sheet(),
        bonus::bonus(),
        roster::roster(),
        award::award(),
        award::item(),
        team::team(),
        export::export(),
        spreadsheet::spreadsheet(),
        journal::review(),
        journal::log(),
        journal::undo(),
        setup::setup(),
        data::data(),
    ]
}

async fn act(ctx: Context<'_>, request: Request) -> Done {
    let (bot, interaction) = (ctx.data(), Interaction::from(ctx.interaction));
    let manner = if request.shared { Manner::Shared } else { Manner::Private };
    bot.respond_with_report(
        interaction,
        manner,
        Box::pin(async { bot.app.perform(&interaction.caller()?, request).await }),
    )
    .await
}

async fn ask(ctx: Context<'_>, query: Query, team: Option<String>, share: Option<bool>) -> Done {
    act(ctx, Request { shared: share.unwrap_or_default(), ..Action::Ask(query).for_team(team) }).await
}

async fn change(ctx: Context<'_>, change: Change, team: Option<String>) -> Done {
    act(ctx, Action::Change(change, Consent::NotAsked).for_team(team)).await
}

async fn ask_pool(ctx: Context<'_>, query: pugs::Query, share: Option<bool>) -> Done {
    act(ctx, Request { shared: share.unwrap_or_default(), ..Action::Pugs(pugs::Request::Ask(query)).for_team(None) })
        .await
}

async fn change_pool(ctx: Context<'_>, change: pugs::Change) -> Done {
    act(ctx, Action::Pugs(pugs::Request::Change(change)).for_team(None)).await
}
