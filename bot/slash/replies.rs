//! What is stored of an answer so that its buttons can come back to it.

use super::{Bot, question::ShownPage};
use crate::{
    app::action::{Caller, Rank},
    base::{error::Error, ids::MemberId},
    clients::discord::render::{self, Message, Pages},
    store::{NewReply, ServerSettings, StoredReply},
};
use raidbook_core::{
    Moment,
    report::{Privacy, Report, Tone},
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::{borrow::Cow, time::Duration};
use tokio::task::spawn_blocking;

/// The same reply to the same member within this many seconds of the clock is one row.
const SAME_REPLY_WITHIN: i64 = 3600;
const ID_LENGTH: usize = 24;
/// How long the reply to a change waits for a locked database. It cannot be asked for again, so it is worth a moment.
const PATIENCE_FOR_A_CHANGE: Duration = Duration::from_millis(250);

#[derive(Serialize, Deserialize)]
pub struct Reply<'a> {
    #[serde(flatten)]
    pub content: Content<'a>,
    /// Whether only officers may press the buttons, although they are in a channel.
    #[serde(default)]
    pub officers_only: bool,
    /// The only member who may press the buttons.
    #[serde(default)]
    pub only_for: Option<MemberId>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content<'a> {
    /// An answer that cannot be worked out again, such as that to a change or an upload.
    Report(Cow<'a, Report>),
    Question(ShownPage),
}

/// A reply that has its id, and is not stored yet.
pub struct Draft {
    pub id: String,
    reply: StoredReply,
    member: Option<MemberId>,
    is_erasable: bool,
    patience: Duration,
}

impl<'a> Reply<'a> {
    pub fn to(caller: &Caller, privacy: Privacy, content: Content<'a>) -> Self {
        Self { content, officers_only: false, only_for: caller.member.filter(|_| privacy == Privacy::Personal) }
    }

    /// The id follows from the content, so repeating a command adds no row. A question is its asker's, whoever turns
    /// its pages, so that it goes when the asker's data is erased.
    pub fn draft(&self, caller: &Caller, privacy: Privacy, made_at: Moment) -> Result<Draft, Error> {
        let body = serde_json::to_string(self)?;
        let member = match &self.content {
            Content::Report(_) => caller.member,
            Content::Question(page) => page.asker(),
        };
        let whose = format!("{} {}", member.map_or(0, MemberId::get), made_at.0 / SAME_REPLY_WITHIN);
        let mut id = format!("{:x}", Sha256::new().chain_update(whose).chain_update(&body).finalize());
        id.truncate(ID_LENGTH);
        let is_of_a_change = matches!(&self.content, Content::Report(report) if report.tone != Tone::Refused);
        let patience = if is_of_a_change { PATIENCE_FOR_A_CHANGE } else { Duration::ZERO };
        let is_erasable = privacy != Privacy::Ordinary;
        Ok(Draft { id, reply: StoredReply { made_at, body }, member, is_erasable, patience })
    }
}

impl Bot {
    /// A report's first page. The report is stored whole if it has buttons.
    pub(super) async fn first_page(&self, caller: &Caller, report: Report) -> Message {
        let now = self.app.clock.now();
        let draw = move |caller: &Caller| {
            let pages = Pages::of(&report);
            let reply = Reply::to(caller, report.privacy, Content::Report(Cow::Borrowed(&report)));
            let draft = pages.need_storing().then(|| reply.draft(caller, report.privacy, now)).transpose()?;
            Ok((pages.first_with_files(draft.as_ref().map(|draft| &*draft.id)), draft))
        };
        self.draw_and_store(caller, None, draw).await.unwrap_or_else(|error| render::plain(&error.report()))
    }

    /// The start of a report, for a channel. The rest is for its sender if it is personal, and otherwise for officers.
    pub(super) async fn gist(&self, caller: &Caller, report: Report) -> Result<Message, Error> {
        let now = self.app.clock.now();
        let draw = move |caller: &Caller| {
            let mut reply = Reply::to(caller, report.privacy, Content::Report(Cow::Borrowed(&report)));
            reply.officers_only = reply.only_for.is_none();
            let draft = reply.draft(caller, report.privacy, now)?;
            Ok((render::gist(&report, Some(&draft.id)), Some(draft)))
        };
        self.draw_and_store(caller, None, draw).await
    }

    /// Draws a message off the async threads, since a long answer takes a while, and stores what its buttons need.
    /// `settings` are those from before the answer was worked out, if they were read.
    pub(super) async fn draw_and_store(
        &self,
        caller: &Caller,
        settings: Option<ServerSettings>,
        draw: impl FnOnce(&Caller) -> Result<(Message, Option<Draft>), Error> + Send + 'static,
    ) -> Result<Message, Error> {
        let reader = caller.clone();
        let (message, draft) = self.app.workers.run(caller.server, move || draw(&reader)).await??;
        let Some(Draft { id, reply, member, is_erasable, patience }) = draft else { return Ok(message) };
        let settings = match settings {
            Some(settings) => settings,
            None => match self.app.store.read(caller.server).settings().await {
                Ok(settings) => settings,
                Err(error) => {
                    tracing::error!("a reply's buttons could not be stored: {error}");
                    return Ok(message.without_buttons());
                }
            },
        };
        let (by_officer, revision) = (caller.rank(&settings) >= Rank::Officer, settings.revision);
        let new = NewReply { server: caller.server, id, reply, member, by_officer, is_erasable, revision };
        Ok(if self.store_reply(new, patience).await { message } else { message.without_buttons() })
    }

    /// A stored reply, and when it was made.
    pub(super) async fn open_reply(
        &self,
        caller: &Caller,
        id: &str,
    ) -> Result<Option<(Reply<'static>, Moment)>, Error> {
        let Some(StoredReply { made_at, body }) = self.stored_reply(caller.server, id).await? else { return Ok(None) };
        Ok(spawn_blocking(move || serde_json::from_str(&body).ok()).await?.map(|reply| (reply, made_at)))
    }
}
