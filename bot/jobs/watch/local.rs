//! Imports a watched save into this machine's own database.

use crate::{
    app::{App, action::Caller},
    base::{
        error::{Error, Refused},
        ids::ServerId,
    },
    clients::{relay::Parcel, terminal::plain_text},
};
use raidbook_core::{Contents, report::Line};

pub struct LocalSink {
    /// `None` means whichever Discord server sets the bot up.
    pub server: Option<ServerId>,
    pub team: Option<String>,
    pub post_immediately: bool,
}

impl LocalSink {
    pub async fn server(&self, app: &App) -> Result<ServerId, Error> {
        if let Some(server) = self.server {
            return Ok(server);
        }
        let mut servers = app.store.servers().await?;
        servers.retain(|server| *server != ServerId::LOCAL);
        match servers[..] {
            [] => Err(Refused::NoServerYet.into()),
            [only] => Ok(only),
            _ => Err(Refused::WhichServer(servers).into()),
        }
    }

    pub(super) async fn send(
        &self,
        app: &App,
        server: ServerId,
        name: String,
        contents: Contents,
    ) -> Result<String, Error> {
        let parcel = Parcel { name, contents, team: self.team.clone(), post_immediately: self.post_immediately };
        let lines = app.import_parcel(&the_watcher(server), parcel).await?;
        Ok(plain_text(&Line::join(lines, " "), app.clock.now()).replace(char::is_control, " "))
    }
}

pub(super) fn the_watcher(server: ServerId) -> Caller {
    Caller { nicknames: vec!["the watcher".to_owned()], ..Caller::command_line(server) }
}
