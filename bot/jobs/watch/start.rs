//! What a watcher does once, at its start: it makes up for the time that it was off.

use super::{Sink, Spool, Watcher, sink::the_watcher};
use crate::{
    app::action::Rank,
    base::{
        error::{Error, Refused},
        ids::random_token,
    },
    clients::terminal::plain_text,
};
use raidbook_core::{Contents, Extent, Night, TeamId, TeamSettings, report::Span, say};

const STALE_SECONDS: i64 = 24 * 60 * 60;
/// The most old open nights that the log names. A first save may hold months of them.
const OLD_NIGHTS_NAMED: usize = 3;

impl Watcher {
    /// Tries each save once, then catches up on the open nights. Returns whether catching up succeeded.
    pub(super) async fn first_scan(&mut self) -> bool {
        self.introduce().await;
        // A single run writes the addon's file only once, and it must hold the sheet of a raid that is due to lock.
        if let (Sink::Local(_), None) = (&self.sink, &self.dry_run_versions)
            && let Ok(server) = self.server().await
            && let Err(error) = self.app.catch_up_for_the_command_line(&the_watcher(server)).await
        {
            tracing::warn!("a raid could not be locked: {error}");
        }
        self.scan().await;
        while self.seen.values().any(|seen| seen.due.is_some() && seen.failures == 0) {
            tokio::time::sleep(self.pause()).await;
            self.scan().await;
        }
        // A save that was sent has asked for its digest. A save with nothing new must not be sent again for that
        // purpose, since it would bring back an upload that was undone.
        let outcome = match &self.sink {
            _ if self.dry_run_versions.is_some() => Ok(()),
            Sink::Local(_) => self.catch_up().await,
            Sink::Relay(_) if self.has_sent_loot => Ok(()),
            Sink::Relay(spool) => self.ask_to_post(spool).await,
        };
        outcome.inspect_err(|error| tracing::warn!("the open nights could not be dealt with: {error}")).is_ok()
    }

    async fn introduce(&self) {
        for folder in &self.folders {
            if tokio::fs::try_exists(folder).await.unwrap_or(false) {
                tracing::info!("watching {}", folder.display());
            } else {
                tracing::warn!("{} is not there; I will watch it when it is back", folder.display());
            }
        }
        let saves = self.saves().await;
        if saves.is_empty() {
            tracing::warn!("there is no save yet; the game writes one when you type /reload or log out");
        }
        if let Some(newest) = saves.iter().rfind(|save| save.is_loot).or(saves.last()) {
            let age = self.app.clock.now().0 - newest.stamp.written().0;
            if age > STALE_SECONDS {
                let (path, hours) = (newest.path.display(), age / 3600);
                tracing::warn!(
                    "{path} is {hours} hours old; if you have raided since, type /reload in game, or check that this is the right account"
                );
            }
        }
    }

    /// With `--post-immediately`, asks for the digest of what was sent before.
    async fn ask_to_post(&self, spool: &Spool) -> Result<(), Error> {
        if self.timing.post_immediately && spool.code.sends_loot {
            // The bot ignores a parcel that is the same as an earlier one.
            spool.add(self.parcel(random_token(), Contents::default())).await?;
            tracing::info!("asking the bot to close the open nights and post their digests");
        }
        Ok(())
    }

    /// Logs what will become of each open night, or closes the night if `--post-immediately` was given.
    async fn catch_up(&self) -> Result<(), Error> {
        let caller = match self.server().await {
            Err(Error::Refused(Refused::NoServerYet)) => return Ok(()),
            server => the_watcher(server?),
        };
        let (app, now) = (&self.app, self.app.clock.now());
        if self.timing.post_immediately {
            app.post_immediately(&caller).await?.iter().for_each(|line| tracing::info!("{}", plain_text(line, now)));
        }
        let read = app.read(&caller, (Rank::Officer, Extent::Full, None), |book, asker| {
            let now = asker.now;
            Ok((book.settings(asker), book.nights_to_close(now), book.nights_aged_out(now), book.reminders(now).posts))
        });
        let (teams, closing, aged_out, reminders) = read.await?;

        // Reading an older save queues a reminder about loot that the next one brings.
        let mut write = app.store.write(caller.server).await?;
        write.withdraw_reminders(&reminders).await?;
        write.commit().await?;

        for (team, night, due) in closing.into_iter().filter(|(.., due)| *due > now) {
            let (due, close) = (plain_text(&say![Span::Time(due)], now), closing_command(&teams, team, night));
            tracing::info!(
                "the night of {night} closes at {due}, or at my first start after that while it is under a week old; `{close}` closes it now"
            );
        }
        let unnamed = aged_out.len().saturating_sub(OLD_NIGHTS_NAMED);
        for (team, night) in aged_out.into_iter().skip(unnamed) {
            let close = closing_command(&teams, team, night);
            tracing::warn!(
                "the night of {night} is too old to close by itself, so it has no bonuses or digest; `{close}` closes it, and then I send its digest"
            );
        }
        if unnamed > 0 {
            tracing::warn!("earlier nights are open too; `raidbook nights` lists them");
        }
        Ok(())
    }
}

fn closing_command(teams: &[TeamSettings], team: TeamId, night: Night) -> String {
    let name = teams.iter().find(|own| own.team == team).and_then(|own| own.name.as_ref());
    format!("raidbook close {night}{}", name.map(|name| format!(" --team {name:?}")).unwrap_or_default())
}
