//! A webhook's address. It is a secret, so nothing here prints it, and errors never quote it.

use crate::base::{
    config::CONFIG,
    error::Refused,
    ids::{ChannelId, WebhookId},
};
use reqwest::Url;
use std::fmt;

const DOMAINS: [&str; 2] = ["discord.com", "discordapp.com"];
/// Discord's test clients give out addresses on their own hosts.
const CLIENTS: [&str; 4] = ["", "www.", "ptb.", "canary."];

/// A webhook has no host of its own: every request goes to Discord, or to `DISCORD_API_URL`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Webhook {
    pub id: WebhookId,
    token: String,
    pub thread: Option<ChannelId>,
}

impl Webhook {
    pub fn new(id: &str, token: &str, thread: Option<&str>) -> Option<Self> {
        let is_token = !token.is_empty() && token.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let thread = thread.map(str::parse).transpose().ok()?;
        is_token.then_some(Self { id: id.parse().ok()?, token: token.to_owned(), thread })
    }

    /// Reads a webhook's address as somebody pasted it.
    pub fn from_url(typed: &str) -> Result<Self, Refused> {
        Self::parse(typed, CONFIG.api_origin.clone()?.as_ref()).ok_or(Refused::NotAWebhook)
    }

    fn parse(typed: &str, stand_in: Option<&Url>) -> Option<Self> {
        let url = Url::parse(typed.trim().trim_matches(['<', '>', '"', '\'', '`'])).ok()?;
        let is_discords = |host: &str| {
            DOMAINS.iter().filter_map(|domain| host.strip_suffix(domain)).any(|client| CLIENTS.contains(&client))
        };
        let is_known = (url.scheme() == "https" && url.port().is_none() && url.host_str().is_some_and(is_discords))
            || stand_in.is_some_and(|stand_in| stand_in.origin() == url.origin());
        let thread = url.query_pairs().find(|(name, _)| name == "thread_id").map(|(_, id)| id);
        match url.path().trim_end_matches('/').split('/').collect::<Vec<_>>()[..] {
            ["", "api", "webhooks", id, token] | ["", "api", _, "webhooks", id, token] if is_known => {
                Self::new(id, token, thread.as_deref())
            }
            _ => None,
        }
    }

    /// The webhook's stored form, which includes its token.
    pub fn key(&self) -> String {
        let thread = self.thread.map(|thread| format!("/{thread}")).unwrap_or_default();
        format!("{}/{}{thread}", self.id, self.token)
    }

    pub fn from_key(key: &str) -> Option<Self> {
        let mut parts = key.splitn(3, '/');
        Self::new(parts.next()?, parts.next()?, parts.next())
    }

    pub(super) fn path(&self) -> String {
        format!("/webhooks/{}/{}", self.id, self.token)
    }
}

impl fmt::Debug for Webhook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Webhook({})", self.id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_discords_addresses_are_webhooks() {
        let stand_in = Url::parse("http://127.0.0.1:3000").unwrap();
        for (typed, key) in [
            ("https://discord.com/api/webhooks/12/a-B_3", Some("12/a-B_3")),
            (" <https://Canary.discordapp.com/api/v10/webhooks/12/a/?wait=true>\r\n", Some("12/a")),
            ("\"https://discord.com/api/webhooks/12/a?thread_id=34\"", Some("12/a/34")),
            ("http://127.0.0.1:3000/api/webhooks/12/a", Some("12/a")),
            ("http://127.0.0.1:3001/api/webhooks/12/a", None),
            ("http://discord.com/api/webhooks/12/a", None),
            ("https://discord.com:8443/api/webhooks/12/a", None),
            ("https://discord.com.example/api/webhooks/12/a", None),
            ("https://notdiscord.com/api/webhooks/12/a", None),
            ("https://discord.com@host.example/api/webhooks/12/a", None),
            ("https://discord.com/api/webhooks/12", None),
            ("https://discord.com/api/webhooks/12/a%2F..", None),
            ("https://discord.com/api/webhooks/12/a?thread_id=x", None),
            ("https://discord.com/channels/12/34", None),
        ] {
            let webhook = Webhook::parse(typed, Some(&stand_in));
            assert_eq!(webhook.as_ref().map(Webhook::key).as_deref(), key, "{typed}");
            assert_eq!(key.and_then(Webhook::from_key), webhook);
        }
        assert_eq!(Webhook::parse("http://127.0.0.1:3000/api/webhooks/12/a", None), None);
    }
}
