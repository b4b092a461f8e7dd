//! Which of Discord's shards this process serves, and how soon it may connect them.

use serde::Deserialize;
use std::{str::FromStr, time::Duration};

/// The shards from `first` to `last`, both included, out of a total of `of`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shards {
    pub first: u32,
    pub last: u32,
    pub of: u32,
}

impl FromStr for Shards {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (range, of) = text.split_once('/')?;
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            let [first, last, of] = [first, last, of].map(|number| number.trim().parse().ok());
            Some(Self { first: first?, last: last?, of: of? }).filter(|own| own.first <= own.last && own.last < own.of)
        };
        parse().ok_or("write it like 0-3/8, for shards 0 to 3 of 8, or like 1/2")
    }
}

/// Discord's answer to `/gateway/bot`.
#[derive(Deserialize)]
pub struct GatewayInfo {
    pub url: String,
    shards: u32,
    pub(super) session_start_limit: StartLimit,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct StartLimit {
    total: u32,
    pub remaining: u32,
    /// The milliseconds until the limit is reset.
    reset_after: u64,
}

impl GatewayInfo {
    /// Every shard, out of as many as Discord advises.
    pub fn all_shards(&self) -> Shards {
        let of = self.shards.max(1);
        Shards { first: 0, last: of - 1, of }
    }

    /// Discord resets the token of a bot that uses up its day's connections. Once half are gone,
    /// the rest are spread over what is left of the day, so that a restart loop never gets there.
    pub fn pause_before(&self, shards: u32) -> Duration {
        let StartLimit { total, remaining, reset_after } = self.session_start_limit;
        let starts_left = remaining / shards;
        if remaining > total / 2 {
            Duration::ZERO
        } else {
            Duration::from_millis(reset_after) / (starts_left / 2).max(1)
        }
    }
}
