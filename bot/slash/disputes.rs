//! What a dispute's buttons, menu and forms do. Their ids hold the request, and rights are checked as for any command.

use super::{Bot, caller::Interaction, intake::filled_in, respond::ResponseMode};
use crate::{app::action::Action, base::error::Error, clients::discord::render::dispute::request_in};
use raidbook_core::disputes::{LONGEST_TEXT, Request};
use serenity::all::{CreateActionRow, CreateInputText, CreateModal, InputTextStyle, ModalInteraction};

const TEXT: &str = "text";

/// The request of a filled-in form, if the form is a dispute's.
pub(super) fn request_of(form: &ModalInteraction) -> Option<Request> {
    request_in(&form.data.custom_id, filled_in(form, TEXT))
}

impl Bot {
    /// `id` is that of the button or of the menu's choice, which a form carries on.
    pub(super) async fn on_dispute_tap(&self, to: Interaction<'_>, id: &str, request: Request) -> Result<(), Error> {
        let (title, label, is_required) = match request {
            Request::Raise { .. } => ("Query this line", "What looks wrong? You can leave this empty", false),
            Request::Answer { verdict: None, .. } => {
                ("Answer the query", "Your answer, which the raider will read", true)
            }
            _ => return self.on_dispute(to, request).await,
        };
        let text =
            CreateInputText::new(InputTextStyle::Paragraph, label, TEXT).max_length(LONGEST_TEXT).required(is_required);
        self.open_form(to, CreateModal::new(id, title).components(vec![CreateActionRow::InputText(text)])).await
    }

    pub(super) async fn on_dispute(&self, to: Interaction<'_>, request: Request) -> Result<(), Error> {
        let work = async { self.reply_to(&to.caller()?, Action::Dispute(request).for_team(None)).await };
        self.respond(to, ResponseMode::Private, Box::pin(work)).await
    }
}
