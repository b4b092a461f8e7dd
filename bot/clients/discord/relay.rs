//! The relay's requests to Discord.

use super::{Rest, RestError, Route, SILENT, Webhook, field, rest::send};
use crate::base::ids::{ChannelId, MemberId, MessageId, ServerId};
use reqwest::{
    Method,
    multipart::{Form, Part},
};
use serde_json::{Value, json};
use std::time::Duration;

const FILE_NAME: &str = "records.raidbook";
/// A home connection's upload is slow.
const UPLOAD_TIME_OUT: Duration = Duration::from_secs(120);

impl Rest {
    /// Mentioning the bot is what lets it see the file.
    pub async fn post_parcel(&self, webhook: &Webhook, bot: MemberId, sealed: Vec<u8>) -> Result<(), RestError> {
        let body = json!({
            "content": format!("<@{bot}> records from a watcher"),
            "allowed_mentions": { "users": [bot.to_string()] },
            "attachments": [{ "id": "0", "filename": FILE_NAME }],
            "flags": SILENT,
        });
        let form = Form::new()
            .text("payload_json", body.to_string())
            .part("files[0]", Part::bytes(sealed).file_name(FILE_NAME));
        send(self.executing(webhook).multipart(form).timeout(UPLOAD_TIME_OUT)).await.map(drop)
    }

    pub async fn message(&self, route: Route<'_>, message: MessageId) -> Result<Value, RestError> {
        send(self.about_message(Method::GET, route, message)).await
    }

    pub async fn create_webhook(&self, channel: ChannelId) -> Result<Webhook, RestError> {
        let create = self.request(Method::POST, &format!("/channels/{channel}/webhooks"));
        let made = send(create.json(&json!({ "name": "Raidbook relay" }))).await?;
        Webhook::new(&field::<String>(&made, "id")?, &field::<String>(&made, "token")?, None)
            .ok_or_else(|| RestError::NoAnswer("the answer has no webhook".to_owned()))
    }

    pub async fn delete_webhook(&self, webhook: &Webhook) -> Result<(), RestError> {
        send(self.anonymous(Method::DELETE, &webhook.path())).await.map(drop)
    }

    pub async fn channel(&self, channel: ChannelId) -> Result<Value, RestError> {
        send(self.request(Method::GET, &format!("/channels/{channel}"))).await
    }

    /// Asking for one member needs no privileged intent.
    pub async fn member(&self, server: ServerId, member: MemberId) -> Result<Value, RestError> {
        send(self.request(Method::GET, &format!("/guilds/{server}/members/{member}"))).await
    }
}
