//! Requests to Discord. serenity's rate limiter retries without bound, and is skipped when a proxy is set, so
//! everything but autocomplete goes through this client.

use super::{
    RestError,
    model::{Application, Identified, Server},
    shards::GatewayInfo,
};
use crate::base::{
    config::CONFIG,
    error::Error,
    ids::{MemberId, ServerId},
};
use chrono::DateTime;
use raidbook_core::{Moment, report::File};
use reqwest::{
    Client, Method, RequestBuilder, Url,
    header::{DATE, RETRY_AFTER},
    multipart::{Form, Part},
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use serenity::all::ApplicationId;
use std::time::Duration;
use tokio::sync::OnceCell;

const TIME_OUT: Duration = Duration::from_secs(10);
const DOWNLOAD_TIME_OUT: Duration = Duration::from_secs(120);
const TRIES: u32 = 3;
/// Somebody is watching a spinner, so a longer rate limit is not waited out.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
const FILE_HOSTS: [&str; 2] = ["cdn.discordapp.com", "media.discordapp.net"];

pub struct Rest {
    client: Client,
    origin: String,
    /// The header with the bot's token. Webhooks work without a token.
    authorization: Option<String>,
    pub(super) me: OnceCell<MemberId>,
}

impl Rest {
    pub fn from_environment() -> Result<Self, Error> {
        let agent = concat!("DiscordBot (raidbook, ", env!("CARGO_PKG_VERSION"), ")");
        let client = Client::builder()
            .user_agent(agent)
            .timeout(TIME_OUT)
            .redirect(reqwest::redirect::Policy::none())
            .build()
            .map_err(RestError::from)?;
        let api = CONFIG.api_origin.clone()?;
        let origin = api.map_or("https://discord.com".to_owned(), |api| api.origin().ascii_serialization());
        let authorization = CONFIG.token.clone()?.map(|token| format!("Bot {token}"));
        Ok(Self { client, origin, authorization, me: OnceCell::new() })
    }

    pub fn has_token(&self) -> bool {
        self.authorization.is_some()
    }

    pub(super) fn anonymous(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("{}/api/v10{path}", self.origin))
    }

    pub(super) fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.authorization
            .iter()
            .fold(self.anonymous(method, path), |request, token| request.header("Authorization", token))
    }

    pub(super) async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, RestError> {
        parse(send_with_retries(|| self.request(Method::GET, path)).await?)
    }

    pub async fn application(&self) -> Result<ApplicationId, RestError> {
        Ok(self.get::<Identified>("/oauth2/applications/@me").await?.id.get().into())
    }

    pub async fn gateway_info(&self) -> Result<GatewayInfo, RestError> {
        self.get("/gateway/bot").await
    }

    /// The application's settings, and how many more times it may connect today.
    pub async fn application_status(&self) -> Result<(Application, u32), RestError> {
        let application = send_and_parse(self.request(Method::GET, "/oauth2/applications/@me")).await?;
        Ok((application, self.gateway_info().await?.session_start_limit.remaining))
    }

    /// The time by Discord's clock, or `None` if a proxy has left the date out. The request needs no token.
    pub async fn discord_time(&self) -> Result<Option<Moment>, RestError> {
        let answer = self.anonymous(Method::GET, "/gateway").send().await?;
        let date = answer.headers().get(DATE).and_then(|date| DateTime::parse_from_rfc2822(date.to_str().ok()?).ok());
        Ok(date.map(|date| Moment(date.timestamp())))
    }

    pub async fn server(&self, server: ServerId) -> Result<Server, RestError> {
        self.get(&format!("/guilds/{server}")).await
    }

    pub async fn register(&self, application: ApplicationId, commands: &Value) -> Result<(), RestError> {
        send_with_retries(|| self.request(Method::PUT, &format!("/applications/{application}/commands")).json(commands))
            .await
            .map(drop)
    }

    /// A request on an interaction's behalf.
    pub async fn interaction(&self, method: Method, path: &str, body: Value, files: &[File]) -> Result<(), RestError> {
        send_with_retries(|| with_body(self.request(method.clone(), path), &body, files)).await.map(drop)
    }

    /// Starts a download, with no token, and only from where Discord keeps attachments.
    pub async fn download(&self, url: &str) -> Result<reqwest::Response, RestError> {
        let is_discords =
            |url: &Url| url.scheme() == "https" && url.host_str().is_some_and(|host| FILE_HOSTS.contains(&host));
        let url =
            Url::parse(url).ok().filter(|url| is_discords(url) || url.origin().ascii_serialization() == self.origin);
        let url = url.ok_or_else(|| RestError::NoAnswer("its link does not lead to Discord".to_owned()))?;
        Ok(self.client.get(url).timeout(DOWNLOAD_TIME_OUT).send().await?)
    }
}

pub(super) fn with_body(request: RequestBuilder, body: &Value, files: &[File]) -> RequestBuilder {
    if files.is_empty() {
        return request.json(body);
    }
    let form = Form::new().text("payload_json", body.to_string());
    let parts = files.iter().map(|file| Part::bytes(file.bytes.clone()).file_name(file.name.clone()));
    request.multipart(parts.enumerate().fold(form, |form, (place, part)| form.part(format!("files[{place}]"), part)))
}

pub(super) fn parse<T: DeserializeOwned>(answer: Value) -> Result<T, RestError> {
    serde_json::from_value(answer).map_err(|error| RestError::NoAnswer(format!("the answer is unreadable: {error}")))
}

/// Sends a request once, and parses its answer.
pub(super) async fn send_and_parse<T: DeserializeOwned>(request: RequestBuilder) -> Result<T, RestError> {
    parse(send(request).await?)
}

pub(super) async fn send(request: RequestBuilder) -> Result<Value, RestError> {
    let response = request.send().await?;
    let status = response.status();
    let header = response.headers().get(RETRY_AFTER).and_then(|wait| wait.to_str().ok()?.parse().ok());
    let body = serde_json::from_slice(&response.bytes().await?).unwrap_or_else(|_| json!({}));
    if status.is_success() {
        return Ok(body);
    }
    Err(RestError::Answered {
        status,
        code: body["code"].as_u64().unwrap_or_default(),
        message: body["message"].as_str().unwrap_or("no reason given").to_owned(),
        retry_after: body["retry_after"]
            .as_f64()
            .or(header)
            .and_then(|seconds| Duration::try_from_secs_f64(seconds.min(86_400.0)).ok()),
    })
}

pub(super) async fn send_with_retries(build: impl Fn() -> RequestBuilder) -> Result<Value, RestError> {
    for tried in 1..TRIES {
        match send(build()).await {
            Err(error)
                if error.is_transient() && !error.is_bad_token() && error.retry_after() <= Some(LONGEST_WAIT) =>
            {
                tokio::time::sleep(error.retry_after().unwrap_or(Duration::from_millis(250) * tried)).await;
            }
            outcome => return outcome,
        }
    }
    send(build()).await
}
