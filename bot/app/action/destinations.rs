//! Where a team's posts go: picking a place, dropping one, and saying which they are.

use super::Caller;
use crate::{
    app::{App, Edit, outbox::alerts},
    base::{
        error::{Error, Refused},
        ids::ServerId,
    },
    store::{Purpose, ServerSettings, Target},
};
use raidbook_core::{
    Asker, List, Moment, TeamId,
    report::{Command, Line, Report},
    say,
};

/// What an admin can have posted.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Posting {
    #[default]
    Digests,
    Loot,
    Slots,
    Board,
    Keys,
    Raids,
}

impl Posting {
    pub fn of(self, team: TeamId) -> Purpose {
        match self {
            Self::Digests => Purpose::Digests(team),
            Self::Loot => Purpose::List(team, List::Loot),
            Self::Slots => Purpose::List(team, List::Slots),
            Self::Board => Purpose::List(team, List::Standings),
            Self::Keys => Purpose::KeysDigest,
            Self::Raids => Purpose::RaidCards(team),
        }
    }
}

impl Edit<'_> {
    /// The team that a posting is for. Keys and lockouts are the whole server's, so they need no team named.
    fn team_for(&self, what: Posting, asker: &Asker) -> Result<TeamId, Error> {
        Ok(if what == Posting::Keys { TeamId::FIRST } else { self.book.team(asker)? })
    }

    pub(super) fn retry_refused(&mut self, target: Target, now: Moment) {
        self.write(move |write| Box::pin(async move { write.retry_refused(&target, now).await }));
    }

    pub(super) async fn add_destination(
        &mut self,
        what: Posting,
        target: &Target,
        asker: &Asker,
        report: &mut Report,
    ) -> Result<(), Error> {
        let team = self.team_for(what, asker)?;
        let purpose = what.of(team);
        if what == Posting::Raids && !matches!(target, Target::Channel(_)) {
            return Err(Refused::CardsNeedAChannel.into());
        }
        let is_new = self.subscribe(purpose, target);
        self.retry_refused(target.clone(), asker.now);
        self.queue_list(purpose, vec![target.clone()], asker.now, true).await?;
        if what == Posting::Keys {
            let when =
                ". They are a section of that night's raid digest, or else a post of their own at the digest time.";
            report.summary.push(say!["Shared keys, and lockouts that are about to reset, go to ", target, when]);
            return Ok(());
        }
        if what == Posting::Raids {
            // A team has one raid channel, so its cards move.
            for other in self.settings.targets(purpose).iter().filter(|other| *other != target) {
                self.unsubscribe(purpose, other, asker.now);
            }
            self.rechecks_cards = Some(team);
            report.summary.push(say!["Raid cards go to ", target, "."]);
            return Ok(());
        }
        if what != Posting::Digests {
            report.summary.push(say![purpose.label(), ": I post it in ", target, " now, and edit it as it changes."]);
            let is_unpinned = what == Posting::Board && matches!(target, Target::Webhook(_));
            report.summary.extend(is_unpinned.then(|| say!["A webhook cannot pin, so pin it by hand once."]));
            return Ok(());
        }
        let teams = self.book.settings(asker).into_iter().filter(|settings| is_new && settings.team == team);
        report.offers.extend(teams.filter_map(|settings| settings.last_digest));
        report.summary.push(say!["Digests go to ", target, " from now on."]);
        Ok(())
    }

    pub(super) fn remove_destination(&mut self, what: Posting, target: &Target, asker: &Asker) -> Result<Line, Error> {
        let purpose = what.of(self.team_for(what, asker)?);
        if !self.unsubscribe(purpose, target, asker.now) {
            return Err(Refused::NotADestination.into());
        }
        Ok(match what {
            Posting::Digests => say![target, " gets no more digests."],
            Posting::Keys => say![target, " gets no more keys and lockouts."],
            Posting::Raids => say![target, " gets no more raid cards, unless it gets the digests."],
            _ => say![purpose.label(), ": I am taking it down from ", target, "."],
        })
    }
}

impl App {
    /// Says where a team's digest is going. The change is committed by now, so this must not fail.
    pub(super) async fn delivery_lines(&self, caller: &Caller, settings: &ServerSettings, team: TeamId) -> Vec<Line> {
        let targets = settings.targets(Purpose::Digests(team));
        let has_bot = caller.server != ServerId::LOCAL;
        if targets.is_empty() {
            let advice = say![
                "No channel gets digests yet. An admin can pick one with ",
                Command::DigestChannel,
                ", and is then offered this one."
            ];
            return Vec::from_iter(has_bot.then_some(advice));
        }
        let problems = self.store.read(caller.server).delivery_problems().await.unwrap_or_default();
        let sender = (!has_bot).then_some(" The watcher sends it, or `raidbook digest --post`.");
        let mut lines = vec![say!["The digest goes to ", Line::join(&targets, ", "), ".", sender]];
        let own = problems.iter().filter(|(target, _)| targets.contains(target));
        lines.extend(own.map(|(target, problem)| alerts::refused(target, problem, Command::DigestChannel)));
        lines
    }
}
