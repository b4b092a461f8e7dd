//! What Discord can say about the bot without a gateway session, for `raidbook doctor`.

use super::{
    Rest, RestError,
    rest::{field, send},
};
use chrono::DateTime;
use raidbook_core::Moment;
use reqwest::{Method, header::DATE};

pub struct Standing {
    pub name: String,
    /// Discord then sends commands there, and none to the gateway.
    pub has_endpoint: bool,
    /// An invite link then fails, since nothing completes the grant.
    pub needs_code_grant: bool,
    /// How many more times it may connect today.
    pub connections_left: Option<u32>,
}

impl Rest {
    /// `None` if a proxy has left the date out. It needs no token.
    pub async fn discords_time(&self) -> Result<Option<Moment>, RestError> {
        let answer = self.anonymous(Method::GET, "/gateway").send().await?;
        let date = answer.headers().get(DATE).and_then(|date| DateTime::parse_from_rfc2822(date.to_str().ok()?).ok());
        Ok(date.map(|date| Moment(date.timestamp())))
    }

    pub async fn standing(&self) -> Result<Standing, RestError> {
        let application = send(self.request(Method::GET, "/oauth2/applications/@me")).await?;
        Ok(Standing {
            name: field(&application, "name")?,
            has_endpoint: application["interactions_endpoint_url"].as_str().is_some_and(|url| !url.is_empty()),
            needs_code_grant: application["bot_require_code_grant"] == true,
            connections_left: self.gateway().await?.connections_left(),
        })
    }
}
