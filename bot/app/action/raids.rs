//! Requests about announced raids. A raider's click only rewrites its raid's row, and all else is an edit.

use super::Caller;
use crate::{
    app::{App, Edit, outbox::alerts},
    base::{error::Error, ids::ServerId},
    store::{Purpose, ServerSettings, Target},
};
use raidbook_core::{
    Asker, Extent, TeamId,
    pugs::{Owner, Withdrawal},
    raids::{Outcome, Request, Step},
    report::{Command, Line, Report},
    say,
};

impl App {
    /// Locks the raids that are due and announces next week's, since it may be that no bot is running.
    pub async fn catch_up_for_the_command_line(&self, caller: &Caller) -> Result<(), Error> {
        let (server, now) = (caller.server, self.clock.now());
        if caller.member.is_some()
            || !self.store.read(server).raids().await?.iter().any(|raid| raid.may_need_upkeep(now))
        {
            return Ok(());
        }
        self.edit(server, |mut edit| async move {
            let (has_locked, raids) = (edit.lock_due_raids(now).await?, edit.raids.clone());
            let is_behind = edit.compute(move |book| book.keep_raids(raids.clone(), now) != *raids).await?;
            if has_locked || is_behind { edit.commit(now).await } else { Ok(()) }
        })
        .await
    }

    /// A look at a time that is still to come must not lock a raid in which people are reserving.
    pub(super) async fn catch_up_to_read(&self, caller: &Caller) -> Result<(), Error> {
        if self.clock.is_ahead() { Ok(()) } else { self.catch_up_for_the_command_line(caller).await }
    }

    pub(super) async fn raid(
        &self,
        caller: &Caller,
        settings: &ServerSettings,
        asker: Asker,
        request: Request,
    ) -> Result<Report, Error> {
        let server = caller.server;
        if !request.may_change() {
            let book = self.book_of(Extent::Snapshot, server, settings.journal_revision).await?;
            return Ok(self.workers.run(server, move || book.plan_raid(&request, &asker)).await??.report);
        }
        let is_a_click = !request.step.runs_the_raid() && !matches!(request.step, Step::Remind(_));
        if is_a_click && let Some(report) = self.click(server, request.clone(), asker.clone()).await? {
            return Ok(report);
        }
        self.edit(server, |edit| edit.change_raid(caller, asker.clone(), request.clone())).await
    }
}

impl Edit<'_> {
    async fn change_raid(mut self, caller: &Caller, mut asker: Asker, request: Request) -> Result<Report, Error> {
        let (now, step) = (asker.now, request.step.clone());
        self.lock_due_raids(now).await?;
        (asker.raids, asker.claims) = (self.raids.clone(), self.app.store.read(self.server).claims().await?);
        let planner = asker.clone();
        let Outcome { mut report, raid, claims } =
            self.compute(move |book| book.plan_raid(&request, &planner)).await??;
        if let Some(claims) = claims {
            let before = asker.claims.clone();
            self.write(|write| Box::pin(async move { write.set_claims(&before, &claims).await }));
        }
        if let (&Step::Remind(on), Some(member)) = (&step, caller.member) {
            let inbox = Target::Member(member);
            if on {
                self.subscribe(Purpose::RaidReminders, &inbox);
            } else if self.unsubscribe(Purpose::RaidReminders, &inbox, now) {
                self.withdraw(vec![Owner(member.0)], |member| Withdrawal::RaidReminders(*member)).await?;
            }
        }
        if let Some(raid) = raid {
            if matches!(step, Step::Create(_)) {
                report.summary.extend(self.place_card(caller, raid.team).await?);
            }
            self.rechecks_cards = matches!(step, Step::Edit(_)).then_some(raid.team);
            self.set_raid(raid.clone());
            report = self.apply(move |book| book.write_sheet(&raid, &step, report, &asker)).await?.report;
        }
        self.commit(now).await.map(|()| report)
    }

    /// Says where a new raid's card goes. A team with no channel gets the one that the officer is in.
    async fn place_card(&mut self, caller: &Caller, team: TeamId) -> Result<Vec<Line>, Error> {
        let another = || say![" An admin can pick a channel with ", Command::RaidChannel, "."];
        let channels = self.settings.raid_channels(team);
        if channels.is_empty() {
            let Some(here) = caller.channel.map(Target::Channel) else {
                return Ok(Vec::from_iter(
                    (caller.server != ServerId::LOCAL).then(|| say!["No channel gets its card.", another()]),
                ));
            };
            self.subscribe(Purpose::RaidCards(team), &here);
            return Ok(vec![say!["Cards go to ", &here, " from now on.", another()]]);
        }
        let problems = self.app.store.read(self.server).delivery_problems().await?;
        let own = problems.iter().filter(|(target, _)| channels.contains(target));
        let refused = own.map(|(target, problem)| alerts::refused(target, problem, self.settings.picked_with(target)));
        Ok([say!["Its card is in ", Line::join(&channels, ", "), "."]].into_iter().chain(refused).collect())
    }
}
