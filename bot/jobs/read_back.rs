//! Finds out whether a post arrived when Discord's answer did not. A nonce is forgotten within
//! minutes and is not kept with its message, so the post is looked for by its words.

use crate::{
    app::App,
    base::{
        error::Error,
        ids::{ChannelId, MessageId, ServerId},
    },
    clients::discord::{Rest, field},
    store::Doubt,
};
use chrono::{DateTime, Utc};
use serde_json::Value;

/// How far our clock may be ahead of Discord's.
const SLACK_SECONDS: i64 = 60 * 60;

pub async fn find(
    app: &App,
    rest: &Rest,
    server: ServerId,
    channel: ChannelId,
    doubt: &Doubt,
) -> Result<Option<MessageId>, Error> {
    let me = rest.me().await?;
    let wanted = words(&serde_json::from_str(&doubt.body)?);
    let mut before = None;
    loop {
        let (page, next) = rest.history(channel, before).await?;
        for message in &page {
            if field::<DateTime<Utc>>(message, "timestamp")?.timestamp() < doubt.since.0 - SLACK_SECONDS {
                return Ok(None);
            }
            // A digest that somebody asked for and shared reads just the same.
            let is_ours = field(&message["author"], "id").ok() == Some(me) && message["interaction_metadata"].is_null();
            let id = field(message, "id")?;
            if is_ours && words(message) == wanted && !app.store.is_known_message(server, id).await? {
                return Ok(Some(id));
            }
        }
        if next.is_none() {
            return Ok(None);
        }
        before = next;
    }
}

/// Only letters and digits, which no tidying on Discord's side would change.
fn words(message: &Value) -> String {
    let embeds = message["embeds"].as_array().into_iter().flatten();
    let texts = embeds.flat_map(|embed| [&embed["title"], &embed["description"], &embed["footer"]["text"]]);
    texts.filter_map(Value::as_str).flat_map(str::chars).filter(|c| c.is_alphanumeric()).collect()
}
