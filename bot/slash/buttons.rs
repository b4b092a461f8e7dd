//! What a button does. Its id names a stored reply, so it outlives a restart, and the rights of
//! whoever presses it are checked as for any command.

use super::{Bot, caller::Interaction, respond::ResponseMode};
use crate::{
    app::action::Rank,
    base::error::{Error, Refused},
    clients::discord::render::{Button, HELP, Message, Pages, Press, offers},
};
use serenity::all::{ComponentInteraction, MessageFlags};

impl Bot {
    pub(super) async fn on_button(&self, pressed: &ComponentInteraction) -> Result<(), Error> {
        let button = Button::parse(&pressed.data.custom_id);
        // One reader's Next must not turn the page for a whole channel.
        let is_private = pressed.message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
        let replaces = is_private
            && button.as_ref().is_some_and(|button| matches!(button.press, Press::Page(_) | Press::Confirm(_)));
        let interaction = Interaction::from(pressed);
        let mode = if replaces { ResponseMode::Replace } else { ResponseMode::Private };
        self.respond(interaction, mode, Box::pin(self.press(interaction, button))).await
    }

    async fn press(&self, interaction: Interaction<'_>, button: Option<Button<'_>>) -> Result<Message, Error> {
        let caller = interaction.caller()?;
        let button = button.ok_or(Refused::StaleButton)?;
        if let Button { reply: HELP, press: Press::Offer(topic) } = button {
            return Ok(self.first_page(&caller, self.help_on(&caller, topic).await?).await);
        }
        let reply = self.stored_reply(caller.server, button.reply).await?.ok_or(Refused::StaleButton)?;
        if reply.officers_only {
            self.app.require_rank(&caller, Rank::Officer).await?;
        }
        if reply.only_for.is_some_and(|member| caller.member != Some(member)) {
            return Err(Refused::NotYourAnswer.into());
        }
        match button.press {
            Press::Page(page) => Ok(Pages::of(&reply.report).page_with_chart(page, Some(button.reply)).await),
            Press::Details => Ok(Pages::of(&reply.report).first_with_files(Some(button.reply)).await),
            Press::Offer(place) | Press::Confirm(place) => {
                let offer = offers(&reply.report).nth(place).ok_or(Refused::StaleButton)?;
                let report = self.app.perform(&caller, offer.clone().into()).await?;
                Ok(self.first_page(&caller, report).await)
            }
        }
    }
}
