//! `/export`.

use super::{Context, Done, act, complete};
use crate::app::action::{Action, Export, Format, Subject};

/// Officers: bonuses, this phase's loot, locked slots or the log, to take elsewhere
#[poise::command(slash_command)]
pub async fn export(
    ctx: Context<'_>,
    #[description = "By default the bonuses"] what: Option<Subject>,
    #[description = "By default CSV"] format: Option<Format>,
    #[description = "The bonuses or loot of earlier phases too"] all: Option<bool>,
    #[description = "Only this character"]
    #[autocomplete = "complete::player"]
    player: Option<String>,
    #[description = "Only this item"]
    #[autocomplete = "complete::item"]
    item: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    let export = Export {
        what: what.unwrap_or_default(),
        format: format.unwrap_or_default(),
        all: all.unwrap_or_default(),
        player,
        item,
    };
    act(ctx, Action::Export(export).for_team(team)).await
}
