//! Answering an interaction within Discord's three seconds, however long the work takes.

use super::{Bot, caller::Interaction, replies::Reply};
use crate::{
    app::action::Caller,
    base::error::{Error, Refused},
    clients::discord::render::{self, Message},
};
use raidbook_core::report::{File, Report, Tone};
use reqwest::Method;
use serde_json::{Value, json};
use serenity::all::{CreateInteractionResponse, CreateInteractionResponseMessage, CreateModal, MessageFlags};
use std::{pin::pin, time::Duration};

/// Work that takes longer is deferred. The rest of the three seconds is left to the network.
const DEFER_AFTER: Duration = Duration::from_millis(1000);

/// Work is boxed because each future that wraps it holds a copy, and together they can overflow a thread's stack.
type Work<'a, T> = poise::BoxFuture<'a, Result<T, Error>>;

/// The responses that carry a message. `CreateInteractionResponse` takes only serenity's own builder.
#[derive(Clone, Copy)]
enum Callback {
    Message = 4,
    Update = 7,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ResponseMode {
    Private,
    /// Shown to the whole channel, unless the work fails.
    Shared,
    /// Replaces the message whose button was pressed, unless the work fails.
    Replace,
}

impl Bot {
    /// A report's first page. The report is stored if it has buttons.
    pub(super) async fn first_page(&self, caller: &Caller, report: Report) -> Message {
        let reply = Reply::to(caller, report);
        let pages = render::Pages::of(&reply.report);
        let id = if pages.have_buttons() { self.store_reply(caller.server, &reply).await } else { None };
        pages.first_with_files(id.as_deref()).await
    }

    pub(super) async fn respond_with_report(
        &self,
        to: Interaction<'_>,
        mode: ResponseMode,
        work: Work<'_, Report>,
    ) -> Result<(), Error> {
        let page = async {
            let report = work.await?;
            Ok(self.first_page(&to.caller()?, report).await)
        };
        self.respond(to, mode, Box::pin(page)).await
    }

    /// Answers an interaction. A deferral fixes who sees the answer, so it is always private, as is every error.
    pub(super) async fn respond(
        &self,
        to: Interaction<'_>,
        mode: ResponseMode,
        work: Work<'_, Message>,
    ) -> Result<(), Error> {
        let guard = self.app.shutdown_lock.try_read();
        let mut work = pin!(async { if guard.is_ok() { work.await } else { Err(Refused::Stopping.into()) } });
        if let Ok(outcome) = tokio::time::timeout(DEFER_AFTER, &mut work).await {
            let (kind, message) = match (outcome, mode) {
                (Ok(message), ResponseMode::Replace) => (Callback::Update, message),
                (Ok(message), ResponseMode::Shared) => (Callback::Message, message),
                (outcome, _) => (Callback::Message, private(self.or_failure(to, outcome).await)),
            };
            return self.call_back(to, json!({ "type": kind as u8, "data": message }), &message.files).await;
        }

        let deferral = match mode {
            ResponseMode::Replace => CreateInteractionResponse::Acknowledge,
            _ => CreateInteractionResponse::Defer(CreateInteractionResponseMessage::new().ephemeral(true)),
        };
        // If the deferral's answer was lost, it may still have arrived, so the edit is tried anyway.
        let (_, outcome) = tokio::join!(self.call_back(to, json!(deferral), &[]), work);
        let send = async |method, path: &str, message: Message| {
            let path = format!("/webhooks/{}/{}{path}", to.application, to.token);
            Ok(self.rest.interaction(method, &path, json!(message), &message.files).await?)
        };
        let edit = |message| send(Method::PATCH, "/messages/@original", message);
        let follow_up = |message| send(Method::POST, "", message);
        match (outcome, mode) {
            (failure @ Err(_), ResponseMode::Replace) => follow_up(private(self.or_failure(to, failure).await)).await,
            (Ok(message), ResponseMode::Shared) => {
                edit(render::plain(&Report::new("Posted for the channel", Tone::Done))).await?;
                follow_up(message).await
            }
            (outcome, _) => edit(self.or_failure(to, outcome).await).await,
        }
    }

    /// A refusal that lists a table's rows can have pages, like any other report.
    async fn or_failure(&self, to: Interaction<'_>, outcome: Result<Message, Error>) -> Message {
        match (outcome, to.caller()) {
            (Ok(message), _) => message,
            (Err(error), Ok(caller)) => self.first_page(&caller, error.report()).await,
            (Err(error), Err(_)) => render::plain(&error.report()),
        }
    }

    pub(super) async fn open_form(&self, to: Interaction<'_>, form: CreateModal) -> Result<(), Error> {
        self.call_back(to, json!(CreateInteractionResponse::Modal(form)), &[]).await
    }

    async fn call_back(&self, to: Interaction<'_>, response: Value, files: &[File]) -> Result<(), Error> {
        let path = format!("/interactions/{}/{}/callback", to.id, to.token);
        Ok(self.rest.interaction(Method::POST, &path, response, files).await?)
    }
}

fn private(mut message: Message) -> Message {
    message.flags = Some(MessageFlags::EPHEMERAL);
    message
}
