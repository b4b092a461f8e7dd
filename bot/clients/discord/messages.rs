//! Requests about messages, in a channel or through a webhook. Each is tried once unless its comment says otherwise.

use super::{
    Rest, RestError, Webhook,
    model::{Identified, Message},
    render,
    rest::{parse, send, send_and_parse, send_with_retries},
};
use crate::base::{
    error::{Error, Refused},
    ids::{ChannelId, MemberId, MessageId, random_token},
};
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use serenity::all::EditThread;

/// The most messages that Discord lists at once.
const PAGE: usize = 100;

#[derive(Clone, Copy)]
pub enum Route<'a> {
    Channel(ChannelId),
    Webhook(&'a Webhook),
}

impl Rest {
    pub(super) fn message_request(&self, method: Method, route: Route<'_>, message: MessageId) -> RequestBuilder {
        match route {
            Route::Channel(channel) => self.request(method, &format!("/channels/{channel}/messages/{message}")),
            Route::Webhook(webhook) => self.webhook_request(webhook, method, &format!("/messages/{message}")),
        }
    }

    fn webhook_request(&self, webhook: &Webhook, method: Method, path: &str) -> RequestBuilder {
        let thread = webhook.thread.map(|thread| ("thread_id", thread.to_string()));
        self.anonymous(method, &(webhook.path() + path)).query(thread.as_slice())
    }

    /// Without `wait`, Discord neither names the message nor says if it was lost.
    pub(super) fn execute_request(&self, webhook: &Webhook) -> RequestBuilder {
        self.webhook_request(webhook, Method::POST, "").query(&[("wait", "true")])
    }

    fn post_request(&self, channel: ChannelId, mut body: Value, nonce: &str) -> RequestBuilder {
        body["nonce"] = json!(nonce);
        body["enforce_nonce"] = json!(true);
        self.request(Method::POST, &format!("/channels/{channel}/messages")).json(&body)
    }

    /// Posts with a few retries, for when somebody is waiting. Returns the message as Discord stored it.
    pub async fn post_now(&self, channel: ChannelId, message: &render::Message) -> Result<Message, RestError> {
        let nonce = random_token();
        parse(send_with_retries(|| self.post_request(channel, json!(message), &nonce)).await?)
    }

    /// In a channel, sending the same nonce again soon after gets the same message back.
    pub async fn post_message(&self, route: Route<'_>, body: Value, nonce: &str) -> Result<MessageId, RestError> {
        let request = match route {
            Route::Channel(channel) => self.post_request(channel, body, nonce),
            Route::Webhook(webhook) => self.execute_request(webhook).json(&body),
        };
        Ok(MessageId::new(send_and_parse::<Identified>(request).await?.id))
    }

    /// Edits a message, unarchiving its thread if need be. Posting unarchives a thread, but editing does not.
    pub async fn edit_message(&self, route: Route<'_>, message: MessageId, body: &Value) -> Result<(), RestError> {
        let edit = || send(self.message_request(Method::PATCH, route, message).json(body));
        let thread = match route {
            Route::Channel(channel) => Some(channel),
            Route::Webhook(webhook) => webhook.thread.filter(|_| self.has_token()),
        };
        match (edit().await, thread) {
            (Err(error), Some(thread)) if error.is_archived() => {
                let wake = self.request(Method::PATCH, &format!("/channels/{thread}"));
                send(wake.json(&EditThread::new().archived(false))).await?;
                edit().await.map(drop)
            }
            (outcome, _) => outcome.map(drop),
        }
    }

    pub async fn delete_message(&self, route: Route<'_>, message: MessageId) -> Result<(), RestError> {
        send(self.message_request(Method::DELETE, route, message)).await.map(drop)
    }

    pub async fn pin(&self, channel: ChannelId, message: MessageId) -> Result<(), RestError> {
        send(self.request(Method::PUT, &format!("/channels/{channel}/messages/pins/{message}"))).await.map(drop)
    }

    /// A page of messages, newest first, and where the next page starts if there is one.
    /// A bot that may not read the history gets an empty page and no error.
    pub async fn history(
        &self,
        channel: ChannelId,
        before: Option<MessageId>,
    ) -> Result<(Vec<Message>, Option<MessageId>), RestError> {
        let before = before.map(|before| format!("&before={before}")).unwrap_or_default();
        let path = format!("/channels/{channel}/messages?limit={PAGE}{before}");
        let page: Vec<Message> = send_and_parse(self.request(Method::GET, &path)).await?;
        let next = page.get(PAGE - 1).map(|oldest| MessageId::new(oldest.id));
        Ok((page, next))
    }

    pub async fn inbox_of(&self, member: MemberId) -> Result<ChannelId, RestError> {
        let open =
            self.request(Method::POST, "/users/@me/channels").json(&json!({ "recipient_id": member.to_string() }));
        Ok(ChannelId::new(send_and_parse::<Identified>(open).await?.id))
    }

    /// Refuses a webhook that Discord does not know. A failure to reach Discord is no reason to refuse it.
    pub async fn check_webhook(&self, webhook: &Webhook) -> Result<(), Error> {
        match self.reach_webhook(webhook).await {
            Err(error) if !error.is_transient() => Err(Refused::DeadWebhook(error.plain_cause()).into()),
            _ => Ok(()),
        }
    }

    /// Asks Discord whether a webhook exists, without posting anything.
    pub async fn reach_webhook(&self, webhook: &Webhook) -> Result<(), RestError> {
        send(self.anonymous(Method::GET, &webhook.path())).await.map(drop)
    }

    /// The id of the bot's own user. It is tried again after a passing failure, and then remembered.
    pub async fn me(&self) -> Result<MemberId, RestError> {
        let look_up = || async { Ok(MemberId::new(self.get::<Identified>("/users/@me").await?.id)) };
        self.me.get_or_try_init(look_up).await.copied()
    }
}
