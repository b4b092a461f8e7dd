//! Checks on a channel that an admin picks: whether the bot can post there, and who can see it.

use super::{Rest, Route, SILENT, field, render};
use crate::base::{
    error::{Error, Refused},
    ids::{ChannelId, ServerId},
};
use raidbook_core::{
    report::{Line, Report, Span, Tone},
    say,
};
use serde_json::Value;
use serenity::all::Permissions;

impl Rest {
    /// Posts a silent message and deletes it. Roles, overrides, threads and AutoMod all have a say,
    /// so trying is the only check that cannot be wrong. Returns a warning if it could not be read back.
    pub async fn try_posting(&self, channel: ChannelId) -> Result<Option<Line>, Error> {
        let mut body = render::plain(&Report::new("Checking that Raidbook can post here", Tone::Plain)).body;
        body["flags"] = SILENT.into();
        let posted = match self.post_now(channel, &body).await {
            Err(error) if !error.may_pass() => return Err(Refused::CannotPost(channel, error.plain_cause()).into()),
            other => other?,
        };
        let is_blind = self.history(channel, None).await.is_ok_and(|(messages, _)| messages.is_empty());
        if let Err(error) = self.delete_message(Route::Channel(channel), field(&posted, "id")?).await {
            tracing::warn!("the test message in channel {channel} could not be deleted: {error}");
        }
        if posted["embeds"].as_array().is_none_or(Vec::is_empty) {
            return Err(Refused::CannotPost(channel, "I may not embed links there".to_owned()).into());
        }
        Ok(is_blind.then(|| {
            say![
                "Allow me Read Message History in ",
                Span::Channel(channel.get()),
                " too. Without it, a post can appear twice after an outage."
            ]
        }))
    }

    /// Whether a member with no role can see it. Discord gives @everyone the server's own id.
    pub async fn is_public(&self, server: ServerId, channel: ChannelId) -> Result<bool, Error> {
        let (guild, channel) = (self.server(server).await?, self.channel(channel).await?);
        let has_view = |list: &Value, name: &str| {
            let everyone = list.as_array().into_iter().flatten().find(|entry| field(entry, "id").ok() == Some(server));
            let bits = everyone.and_then(|entry| field(entry, name).ok()).unwrap_or_default();
            Permissions::from_bits_truncate(bits).view_channel()
        };
        let overwrites = &channel["permission_overwrites"];
        Ok(has_view(overwrites, "allow") || (has_view(&guild["roles"], "permissions") && !has_view(overwrites, "deny")))
    }
}
