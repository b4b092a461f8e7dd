//! A member's relay code: all that their watcher needs, as one word to paste.

use super::BadRelay;
use crate::{
    base::{error::Fault, ids::MemberId},
    clients::discord::Webhook,
};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD as BASE64};
use ring::rand::{SecureRandom, SystemRandom};
use sha2::{Digest, Sha256};

const FORMAT: &str = "raidbook1";

/// A relay code has no `Debug` or `Display`, so that it cannot slip into a log.
#[derive(Clone)]
pub struct Code {
    pub webhook: Webhook,
    pub bot: MemberId,
    pub member: MemberId,
    pub secret: Secret,
    /// Every raider has a Gargul.lua, and only officers' watchers need send it. The bot still checks the rank.
    pub sends_loot: bool,
}

#[derive(Clone)]
pub struct Secret(pub(super) [u8; 32]);

impl Secret {
    pub fn new() -> Result<Self, Fault> {
        random().map(Self)
    }

    pub fn text(&self) -> String {
        BASE64.encode(self.0)
    }

    pub fn from_text(text: &str) -> Option<Self> {
        BASE64.decode(text).ok()?.try_into().ok().map(Self)
    }
}

pub(super) fn random<const N: usize>() -> Result<[u8; N], Fault> {
    let mut bytes = [0; N];
    let filled = SystemRandom::new().fill(&mut bytes);
    filled.map(|()| bytes).map_err(|_| Fault::doing("drawing random numbers")(std::io::ErrorKind::Other.into()))
}

impl Code {
    pub fn text(&self) -> String {
        let Self { webhook, bot, member, secret, sends_loot } = self;
        let rights = if *sends_loot { "loot" } else { "pugs" };
        let body = format!("{FORMAT}.{rights}.{bot}.{member}.{}.{}", webhook.key().replace('/', "."), secret.text());
        format!("{body}.{}", checksum(&body))
    }

    /// Reads a pasted code, which a terminal or a phone may have wrapped, and which may have Discord's backticks.
    pub fn parse(typed: &str) -> Result<Self, BadRelay> {
        let text: String = typed.chars().filter(|c| c.is_ascii_alphanumeric() || "-_.".contains(*c)).collect();
        let read = || {
            let (body, _) = text.rsplit_once('.').filter(|(body, given)| checksum(body) == *given)?;
            let [FORMAT, rights, bot, member, webhook, token, secret] = body.split('.').collect::<Vec<_>>()[..] else {
                return None;
            };
            Some(Self {
                webhook: Webhook::new(webhook, token, None)?,
                bot: bot.parse().ok()?,
                member: member.parse().ok()?,
                secret: Secret::from_text(secret)?,
                sends_loot: rights == "loot",
            })
        };
        read().ok_or(BadRelay::NotACode)
    }

    /// Tells one code from another, and gives nothing away.
    pub fn fingerprint(&self) -> String {
        checksum(&self.text())
    }
}

/// Catches a slip in copying, which would otherwise show only as parcels that never arrive.
fn checksum(body: &str) -> String {
    format!("{:x}", Sha256::digest(body))[..8].to_owned()
}
