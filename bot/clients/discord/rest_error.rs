//! How a request to Discord can fail, and what each of its error codes means for us.

use crate::base::error::{Error, Fault};
use reqwest::StatusCode;
use std::time::Duration;

/// Never holds a URL, since an interaction's or a webhook's has its token in it.
#[derive(Debug, thiserror::Error)]
pub enum RestError {
    #[error("{message} (HTTP {status}, code {code})")]
    Answered { status: StatusCode, code: u64, message: String, retry_after: Option<Duration> },
    #[error("{0}")]
    NoAnswer(String),
}

impl From<reqwest::Error> for RestError {
    fn from(error: reqwest::Error) -> Self {
        let error = error.without_url();
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        Self::NoAnswer(causes.last().map(ToString::to_string).unwrap_or_default())
    }
}

impl From<RestError> for Error {
    fn from(error: RestError) -> Self {
        Fault::Discord(Box::new(error)).into()
    }
}

impl RestError {
    /// The failed request behind an error, if that was its cause.
    pub fn behind(error: &Error) -> Option<&Self> {
        if let Error::Fault(Fault::Discord(cause)) = error { cause.downcast_ref() } else { None }
    }

    fn code(&self) -> Option<u64> {
        if let Self::Answered { code, .. } = self { Some(*code) } else { None }
    }

    pub fn is_bad_token(&self) -> bool {
        matches!(self, Self::Answered { status: StatusCode::UNAUTHORIZED, .. })
    }

    pub fn is_unknown_message(&self) -> bool {
        self.code() == Some(10008)
    }

    /// The channel, its server or the webhook no longer exists.
    pub fn is_gone(&self) -> bool {
        matches!(self.code(), Some(10003 | 10004 | 10015 | 50027))
    }

    /// The member takes no direct messages from the bot, or has left.
    pub fn is_closed_inbox(&self) -> bool {
        matches!(self.code(), Some(10013 | 50007 | 50278))
    }

    pub fn is_unknown_member(&self) -> bool {
        matches!(self.code(), Some(10007 | 10013))
    }

    pub(super) fn is_archived(&self) -> bool {
        self.code() == Some(50083)
    }

    /// Whether Discord certainly did not carry the request out. A 5xx can follow a post that it stored.
    pub fn had_no_effect(&self) -> bool {
        matches!(self, Self::Answered { status, .. } if status.is_client_error())
    }

    /// Whether the same request could succeed later with nobody mending anything in the server.
    pub fn may_pass(&self) -> bool {
        match self {
            // 30046 is too many edits of an old message, and 40003 too many new conversations.
            // An answer with no code is a proxy's.
            Self::Answered { status, code, .. } => {
                status.is_server_error()
                    || *status == StatusCode::TOO_MANY_REQUESTS
                    || matches!(code, 0 | 30046 | 40003)
            }
            Self::NoAnswer(_) => true,
        }
    }

    pub fn retry_after(&self) -> Option<Duration> {
        if let Self::Answered { retry_after, .. } = self { *retry_after } else { None }
    }

    /// For an admin.
    pub fn plain_cause(&self) -> String {
        match self.code() {
            Some(10003 | 10004) => "the channel is gone",
            Some(10015 | 50027) => "the webhook was deleted, or its address is incomplete",
            Some(30003) => "the channel has no room for another pin",
            Some(30007) => "the channel has no room for another webhook",
            Some(220001) => "it is a forum, so the webhook's address needs ?thread_id= and a post's id",
            Some(50001) => "I cannot see the channel",
            Some(50013) => "I lack a permission there",
            Some(50008 | 50024) => "it is not a text channel",
            Some(50083 | 160005) => "the thread is archived or locked",
            Some(200000 | 240000) => "the server's AutoMod blocked the message",
            _ => return format!("Discord said “{self}”"),
        }
        .to_owned()
    }
}
