//! `/upload`, and the same by right-clicking a message.

use super::{Context, Done, Interaction, Manner, complete};
use crate::{
    app::action::Rank,
    slash::intake::{Submission, paste_form},
};
use serenity::all::{Attachment, Message};

/// Send PugRoster.lua or VoidPug.lua; for officers also Gargul.lua, a reserve sheet or an export
#[poise::command(slash_command)]
pub async fn upload(
    ctx: Context<'_>,
    #[description = "An addon's saved file, a sheet, a loot export, or a zip; officers can leave it out to paste"] file: Option<Attachment>,
    #[description = "Or a sheet's Gargul string"] text: Option<String>,
    #[description = "The night that a sheet is for, or the last night that balances include"]
    #[autocomplete = "complete::date"]
    night: Option<String>,
    #[description = "Which team, if the server has several"]
    #[autocomplete = "complete::team"]
    team: Option<String>,
) -> Done {
    let (bot, interaction) = (ctx.data(), Interaction::from(ctx.interaction));
    if file.is_none() && text.is_none() && bot.app.admit(&interaction.caller()?, Rank::Officer).await.is_ok() {
        return bot.open_form(interaction, paste_form(night.as_deref(), team.as_deref())).await;
    }
    take_in(ctx, Submission { attachments: Vec::from_iter(file), text, night, team, posted_by: None }).await
}

#[poise::command(context_menu_command = "Upload to Raidbook")]
pub async fn upload_message(ctx: Context<'_>, message: Message) -> Done {
    take_in(ctx, Submission::of_message(&message)).await
}

async fn take_in(ctx: Context<'_>, sent: Submission) -> Done {
    let (bot, interaction) = (ctx.data(), Interaction::from(ctx.interaction));
    bot.respond_with_report(
        interaction,
        Manner::Private,
        Box::pin(async { bot.take_in(&interaction.caller()?, sent).await }),
    )
    .await
}
