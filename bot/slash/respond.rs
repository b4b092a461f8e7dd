//! Answering an interaction within Discord's three seconds, however long the work takes.

use super::{Bot, caller::Interaction, replies::Reply};
use crate::{
    app::action::Caller,
    base::error::{Error, Refused},
    clients::discord::render::{self, Message},
};
use raidbook_core::report::{Report, Tone};
use reqwest::Method;
use serde_json::{Value, json};
use std::{pin::pin, time::Duration};

/// Work that takes longer is deferred. The rest of the three seconds is left to the network.
const PATIENCE: Duration = Duration::from_millis(1000);
const EPHEMERAL: u64 = 64;

/// Work is boxed because each future that wraps it holds a copy, and together they can overflow a thread's stack.
type Work<'a, T> = poise::BoxFuture<'a, Result<T, Error>>;

#[derive(Clone, Copy)]
enum Callback {
    Message = 4,
    DeferredMessage = 5,
    DeferredUpdate = 6,
    Update = 7,
    Form = 9,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Private,
    /// For the whole channel, unless it fails.
    Shared,
    /// In place of the message whose button was pressed, unless it fails.
    Replace,
}

impl Bot {
    /// A report's first page. It is stored if it has buttons.
    pub(super) async fn first_page(&self, caller: &Caller, report: Report) -> Message {
        let reply = Reply::to(caller, report);
        let pages = render::Pages::of(&reply.report);
        let id = if pages.have_buttons() { self.keep(caller.server, &reply).await } else { None };
        pages.opening(id.as_deref()).await
    }

    pub(super) async fn respond_with_report(
        &self,
        to: Interaction<'_>,
        manner: Manner,
        work: Work<'_, Report>,
    ) -> Result<(), Error> {
        let page = async {
            let report = work.await?;
            Ok(self.first_page(&to.caller()?, report).await)
        };
        self.respond(to, manner, Box::pin(page)).await
    }

    /// A deferral fixes who sees the answer, so it is always private, and so is every error.
    pub(super) async fn respond(
        &self,
        to: Interaction<'_>,
        manner: Manner,
        work: Work<'_, Message>,
    ) -> Result<(), Error> {
        let at_work = self.app.at_work.try_read();
        let mut work = pin!(async { if at_work.is_ok() { work.await } else { Err(Refused::Stopping.into()) } });
        if let Ok(outcome) = tokio::time::timeout(PATIENCE, &mut work).await {
            return match (outcome, manner) {
                (Ok(message), Manner::Replace) => self.call_back(to, Callback::Update, message).await,
                (Ok(message), Manner::Shared) => self.call_back(to, Callback::Message, message).await,
                (outcome, _) => {
                    self.call_back(to, Callback::Message, private(self.or_failure(to, outcome).await)).await
                }
            };
        }

        let defer = async {
            match manner {
                Manner::Replace => self.call_back(to, Callback::DeferredUpdate, Message::of(json!({}))).await,
                Manner::Private | Manner::Shared => {
                    self.call_back(to, Callback::DeferredMessage, private(Message::of(json!({})))).await
                }
            }
        };
        // If the deferral's answer was lost, it may still have arrived, so the edit is tried anyway.
        let (_, outcome) = tokio::join!(defer, work);
        let webhook = format!("/webhooks/{}/{}", to.application, to.token);
        let original = format!("{webhook}/messages/@original");
        match (outcome, manner) {
            (failure @ Err(_), Manner::Replace) => {
                self.rest.interaction(Method::POST, &webhook, &private(self.or_failure(to, failure).await)).await?
            }
            (Ok(message), Manner::Shared) => {
                let note = render::plain(&Report::new("Posted for the channel", Tone::Done));
                self.rest.interaction(Method::PATCH, &original, &note).await?;
                self.rest.interaction(Method::POST, &webhook, &message).await?;
            }
            (outcome, _) => {
                self.rest.interaction(Method::PATCH, &original, &self.or_failure(to, outcome).await).await?
            }
        }
        Ok(())
    }

    /// A refusal that lists a table's rows can have pages, like any other report.
    async fn or_failure(&self, to: Interaction<'_>, outcome: Result<Message, Error>) -> Message {
        match (outcome, to.caller()) {
            (Ok(message), _) => message,
            (Err(error), Ok(caller)) => self.first_page(&caller, error.report()).await,
            (Err(error), Err(_)) => render::plain(&error.report()),
        }
    }

    pub(super) async fn open_form(&self, to: Interaction<'_>, form: Value) -> Result<(), Error> {
        self.call_back(to, Callback::Form, Message::of(form)).await
    }

    async fn call_back(&self, to: Interaction<'_>, kind: Callback, mut message: Message) -> Result<(), Error> {
        message.body = json!({ "type": kind as u8, "data": message.body });
        Ok(self
            .rest
            .interaction(Method::POST, &format!("/interactions/{}/{}/callback", to.id, to.token), &message)
            .await?)
    }
}

fn private(mut message: Message) -> Message {
    message.body["flags"] = json!(EPHEMERAL);
    message
}
