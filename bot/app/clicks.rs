//! Stores raiders' clicks. Whoever gets the server's turn also takes the clicks that wait behind theirs, so a rush
//! costs a few transactions, however slow the disk is.

use super::{App, outbox::raids::Card};
use crate::base::{
    error::{Error, Fault},
    ids::ServerId,
    sync::locked,
};
use raidbook_core::{
    Asker, Extent, Refusal,
    raids::{Drafts, Request},
    report::Report,
};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, Weak},
};

/// Each server's clicks that nobody has taken yet. One whose asker has given up is no longer there to take.
#[derive(Default)]
pub struct WaitingClicks(Mutex<HashMap<ServerId, Vec<Weak<Click>>>>);

struct Click {
    request: Request,
    asker: Asker,
    progress: Mutex<Progress>,
}

enum Progress {
    Waiting,
    /// The click is in a commit. It stays so if that fails, and is not tried again, since it may have been stored.
    Taken,
    Done(Box<Result<Option<Report>, Refusal>>),
}

impl WaitingClicks {
    fn of(&self, server: ServerId) -> Vec<Arc<Click>> {
        locked(&self.0).get(&server).into_iter().flatten().filter_map(Weak::upgrade).collect()
    }

    fn take(&self, server: ServerId, clicks: &[Arc<Click>]) {
        clicks.iter().for_each(|click| *locked(&click.progress) = Progress::Taken);
        let mut all = locked(&self.0);
        let is_waiting = |click: &Weak<Click>| {
            click.upgrade().is_some_and(|click| matches!(*locked(&click.progress), Progress::Waiting))
        };
        let left = Vec::from_iter(all.remove(&server).into_iter().flatten().filter(is_waiting));
        all.extend((!left.is_empty()).then_some((server, left)));
    }
}

impl App {
    /// Carries out a raider's step. `None` if it has to do with a lock, and so needs an edit.
    pub(super) async fn click(
        &self,
        server: ServerId,
        request: Request,
        asker: Asker,
    ) -> Result<Option<Report>, Error> {
        let click = Arc::new(Click { request, asker, progress: Mutex::new(Progress::Waiting) });
        locked(&self.clicks.0).entry(server).or_default().push(Arc::downgrade(&click));
        let is_waiting = || matches!(*locked(&click.progress), Progress::Waiting);
        self.in_turn(server, || async { if is_waiting() { self.store_clicks(server).await } else { Ok(()) } }).await?;
        let progress = std::mem::replace(&mut *locked(&click.progress), Progress::Taken);
        if let Progress::Done(outcome) = progress { Ok((*outcome)?) } else { Err(Fault::SharedCommit.into()) }
    }

    async fn store_clicks(&self, server: ServerId) -> Result<(), Error> {
        // The revision is read first, so that any write which the other reads miss is noticed at the commit.
        let settings = self.store.read(server).settings().await?;
        let (raids, claims) = tokio::try_join!(self.store.read(server).raids(), self.store.read(server).claims())?;
        let book = self.book_of(Extent::Snapshot, server, settings.journal_revision).await?;
        let (clicks, revision, now) = (self.clicks.of(server), settings.revision, self.clock.now());
        let plan = move || {
            let before = Drafts { raids, claims };
            let mut after = before.clone();
            let outcomes =
                Vec::from_iter(clicks.iter().map(|click| book.click(&mut after, &click.request, &click.asker)));
            let changed = after.raids.iter().filter(|raid| !before.raids.contains(raid));
            let changed =
                Vec::from_iter(changed.map(|raid| (raid.clone(), Card::after_a_click(&book, raid, &settings, now))));
            (clicks, outcomes, changed, [before.claims, after.claims])
        };
        let (clicks, outcomes, changed, [old_claims, claims]) = self.workers.run(server, plan).await?;

        if changed.is_empty() && claims == old_claims {
            self.clicks.take(server, &clicks);
        } else {
            let mut write = self.store.write(server).await?;
            if write.revisions.0 != revision {
                return Err(Fault::Overtaken.into());
            }
            for (raid, card) in &changed {
                write.store_raid(raid).await?;
                card.queue(&mut write).await?;
            }
            write.set_claims(&old_claims, &claims).await?;
            self.clicks.take(server, &clicks);
            write.commit().await?;
        }
        clicks
            .iter()
            .zip(outcomes)
            .for_each(|(click, outcome)| *locked(&click.progress) = Progress::Done(outcome.into()));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        app::action::{Action, Caller},
        base::clock::Clock,
        store::Store,
    };
    use raidbook_core::raids::{Settings, Step, Whom};

    const HOME: ServerId = ServerId(1);

    #[tokio::test]
    async fn clicks_that_wait_together_are_one_write_and_see_each_other() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&format!("sqlite://{}", folder.path().join("test.db").display())).await.unwrap();
        let app = Arc::new(App::new(store, Clock::starting_at("2026-09-07T12:00:00Z".parse().ok())));
        let settings = Settings { raids: Some("ssc".into()), when: Some("20:00".into()), ..Settings::default() };
        let create = Action::Raid(Step::Create(settings).in_raid(None)).for_team(None);
        app.perform(&Caller::command_line(HOME), create).await.unwrap();
        let (_, after_one_write) = app.store.write(HOME).await.unwrap().revisions;

        let turn = app.editors.take(HOME).await;
        let mut clicks = tokio::task::JoinSet::new();
        for name in ["Ann", "Ann", "Ann", "Bob"] {
            let request = Request { whom: Whom::Named(name.into()), ..Step::Reserve("30627".into()).in_raid(None) };
            let app = app.clone();
            clicks.spawn(async move { app.click(HOME, request, Asker::officer("", app.clock.now())).await.is_ok() });
        }
        while app.clicks.of(HOME).len() < clicks.len() {
            tokio::task::yield_now().await;
        }
        drop(turn);
        let taken = clicks.join_all().await.into_iter().filter(|is_taken| *is_taken).count();
        assert_eq!(taken, 3, "only Ann's third reserve is refused");
        assert!(locked(&app.clicks.0).is_empty());
        assert_eq!(app.store.read(HOME).settings().await.unwrap().revision, after_one_write);
    }
}
