//! Discord's ids, one type each. They are signed because SQL's integers are.

use serde::{Deserialize, Serialize};
use std::{fmt, num::ParseIntError, str::FromStr};

macro_rules! snowflake {
    ($($name:ident),*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, sqlx::Type)]
        #[sqlx(transparent)]
        pub struct $name(pub i64);

        impl $name {
            pub fn new(id: impl Into<u64>) -> Self {
                Self(id.into().cast_signed())
            }

            pub fn get(self) -> u64 {
                self.0.cast_unsigned()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.get().fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = ParseIntError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse::<u64>().map(Self::new)
            }
        }
    )*};
}

snowflake!(ApplicationId, ServerId, ChannelId, MemberId, MessageId, RoleId, WebhookId);

impl ServerId {
    /// Where the command line keeps its data when there is no Discord server.
    pub const LOCAL: Self = Self(0);
}

/// Random letters and digits, enough to be unique as a reply's id or a message's nonce.
pub fn random_token() -> String {
    std::iter::repeat_with(fastrand::alphanumeric).take(20).collect()
}
