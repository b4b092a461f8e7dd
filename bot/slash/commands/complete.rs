//! Autocomplete for each kind of option.

use super::{Context, Interaction};
use crate::{app::action::Rank, clients::discord::render};
use raidbook_core::{Suggestion, Topic, pugs};
use serenity::all::{CreateAutocompleteResponse, ResolvedValue};

macro_rules! topics {
    ($($name:ident: $topic:ident for $rank:ident),* $(,)?) => {$(
        pub async fn $name(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
            complete(ctx, Topic::$topic, Rank::$rank, "", typed).await
        }
    )*};
}

topics! {
    player: Player for Member,
    claimed: Claimed for Member,
    item: Item for Member,
    raid: Raid for Member,
    boss: Boss for Member,
    night: Night for Member,
    date: Date for Member,
    team: Team for Member,
    zone: Zone for Member,
    sheet: Sheet for Officer,
    award: Award for Officer,
    change: Change for Officer,
}

macro_rules! pug_topics {
    ($($name:ident: $topic:ident),* $(,)?) => {$(
        pub async fn $name(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
            complete_from_pool(ctx, pugs::Topic::$topic, "", typed).await
        }
    )*};
}

pug_topics! {
    pug: Character,
    tag: Tag,
    category: Category,
    group: Group,
    template: Template,
    dungeon: Dungeon,
    lockout: Lockout,
    pug_raid: Raid,
    lockout_tag: LockoutTag,
}

pub async fn pugs(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let (so_far, last) = last_of_list(typed);
    complete_from_pool(ctx, pugs::Topic::Character, &so_far, last).await
}

pub async fn players(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    complete_list(ctx, Topic::Player, typed).await
}

pub async fn raids(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    complete_list(ctx, Topic::Raid, typed).await
}

/// Only the last entry is completed, and those before it are kept.
fn last_of_list(typed: &str) -> (String, &str) {
    typed.rsplit_once(',').map_or((String::new(), typed), |(so_far, last)| (format!("{so_far}, "), last))
}

async fn complete_list(ctx: Context<'_>, topic: Topic, typed: &str) -> CreateAutocompleteResponse {
    let (so_far, last) = last_of_list(typed);
    complete(ctx, topic, Rank::Member, &so_far, last).await
}

/// It cannot show an error, so it shows no choices, and the command itself explains.
async fn complete(ctx: Context<'_>, topic: Topic, rank: Rank, so_far: &str, typed: &str) -> CreateAutocompleteResponse {
    let typed = typed.to_owned();
    let team = ctx.args.iter().find_map(|option| match option.value {
        ResolvedValue::String(team) if option.name == "team" => Some(team.to_owned()),
        _ => None,
    });
    let suggest = async {
        let caller = Interaction::from(ctx.interaction).caller()?;
        ctx.data()
            .app
            .read(&caller, (rank, topic.extent(), team), move |book, asker| {
                Ok(book.suggest(topic, &typed, asker, render::CHOICES))
            })
            .await
    };
    response(so_far, suggest.await.unwrap_or_default())
}

async fn complete_from_pool(
    ctx: Context<'_>,
    topic: pugs::Topic,
    so_far: &str,
    typed: &str,
) -> CreateAutocompleteResponse {
    let typed = typed.to_owned();
    let suggest = async {
        let caller = Interaction::from(ctx.interaction).caller()?;
        ctx.data()
            .app
            .read_pool(&caller, move |pool, asker| Ok(pool.suggest(topic, &typed, asker, render::CHOICES)))
            .await
    };
    response(so_far, suggest.await.unwrap_or_default())
}

fn response(so_far: &str, suggestions: Vec<Suggestion>) -> CreateAutocompleteResponse {
    let choices = suggestions.into_iter().filter_map(|choice| {
        let value = format!("{so_far}{}", choice.value);
        Some((render::choice(&format!("{so_far}{}", choice.label), &value)?, value))
    });
    choices.fold(CreateAutocompleteResponse::new(), |response, (label, value)| response.add_string_choice(label, value))
}
