//! Members' disputes of their histories. They are read only for the few requests that show or change them.

use super::Caller;
use crate::{
    app::{App, Edit},
    base::{error::Error, ids::MemberId},
    store::{ServerSettings, Target, answer_post},
};
use raidbook_core::{
    Asker, Extent, Query,
    disputes::{self, Dispute, Outcome, Request},
    report::Report,
    say,
};

impl App {
    pub(super) async fn own_disputes(&self, caller: &Caller) -> sqlx::Result<Vec<Dispute>> {
        if caller.member.is_some() { self.store.disputes(caller.server, caller.member).await } else { Ok(Vec::new()) }
    }

    /// The disputes that a query's report shows.
    pub(super) async fn disputes_in(&self, caller: &Caller, query: &Query) -> sqlx::Result<Vec<Dispute>> {
        match query {
            Query::Me => self.own_disputes(caller).await,
            Query::Review | Query::ReviewAll => self.store.disputes(caller.server, None).await,
            _ => Ok(Vec::new()),
        }
    }

    pub(super) async fn dispute(
        &self,
        caller: &Caller,
        settings: &ServerSettings,
        mut asker: Asker,
        request: Request,
    ) -> Result<Report, Error> {
        if request.may_change() {
            return self.edit(caller.server, |edit| edit.change_disputes(asker.clone(), request.clone())).await;
        }
        asker.disputes = self.own_disputes(caller).await?;
        let book = self.book_of(Extent::Snapshot, caller.server, settings.journal_revision).await?;
        Ok(self.workers.run(caller.server, move || book.plan_dispute(&request, &asker)).await??.report)
    }
}

impl Edit<'_> {
    async fn change_disputes(mut self, mut asker: Asker, request: Request) -> Result<Report, Error> {
        // The disputes are read inside the edit, so that two officers cannot both answer one.
        let (before, now) = (self.app.store.disputes(self.server, None).await?, asker.now);
        asker.disputes.clone_from(&before);
        let Outcome { report, disputes: after, mut answered } =
            self.compute(move |book| book.plan_dispute(&request, &asker)).await??;
        if let Some((dispute, message)) = &mut answered {
            // A direct message does not show which server it is from, but a channel's link leads there.
            let channels = self.settings.raid_channels(dispute.team);
            message.notes.extend(channels.first().map(|channel| say!["This is about the raids in ", channel, "."]));
        }
        self.write(move |write| {
            Box::pin(async move {
                write.set_disputes(&before, &after).await?;
                let Some((dispute, message)) = answered else {
                    return write.tell_officers("disputes", &disputes::notice(), now).await;
                };
                let inbox = Target::Member(MemberId(dispute.member.0));
                write.queue_once(&answer_post(&dispute, now), &inbox, &message, now).await
            })
        });
        self.commit(now).await.map(|()| report)
    }
}
