//! A server's set-up, and what is still missing from it.

use super::{Caller, Posting};
use crate::{
    app::{App, outbox::alerts},
    base::{
        error::{Error, Refused},
        ids::{ChannelId, RoleId, ServerId},
    },
    clients::discord::Webhook,
    store::{LinkedSheet, Purpose, ServerSettings, Target},
};
use raidbook_core::{
    Asker, Change, Consent, TeamSettings,
    report::{Command, Line, Report, Span, Tone},
    say,
};

/// The settings to change, all together or not at all. If no field is set, the settings are only shown.
#[derive(Clone, Default, PartialEq)]
pub struct Setup {
    pub timezone: Option<String>,
    pub digest_time: Option<String>,
    pub digest_channel: Option<ChannelId>,
    pub remove_digest_channel: Option<ChannelId>,
    pub digest_webhook: Option<String>,
    pub remove_digest_webhook: Option<String>,
    /// What the four fields above start or stop posting.
    pub what: Posting,
    pub officer_role: Option<RoleId>,
    pub officer_channel: Option<ChannelId>,
    pub remove_officer_channel: bool,
}

impl App {
    pub(super) async fn set_up(&self, caller: &Caller, asker: Asker, setup: Setup) -> Result<Report, Error> {
        let mut report = Report::new("Set-up", Tone::Plain);
        if setup != Setup::default() {
            self.change_setup(caller.server, &asker, setup, &mut report).await?;
        }
        let settings = self.store.read(caller.server).settings().await?;
        let teams = self.book(caller.server, settings.revision).await?.settings(&asker);
        let problems = self.store.read(caller.server).delivery_problems().await?;
        let mut checks: Vec<Check> = teams.iter().flat_map(|team| team_checks(team, &settings, &problems)).collect();
        for team in &teams {
            let linked = self.store.linked_sheet(caller.server, team.team).await?;
            checks.extend(linked.map(|linked| sheet_check(team, &linked)));
        }
        checks.push(officer_check(&settings));
        let keys = settings.targets(Purpose::KeysDigest);
        let line = say![Purpose::KeysDigest.label(), ": ", Line::join(&keys, ", ")];
        checks.extend((!keys.is_empty()).then_some(Check { done: true, needs_discord: false, line }));
        let unreminded = problems
            .iter()
            .filter(|(target, _)| settings.officer_channel.map(Target::Channel).as_ref() == Some(target));
        checks.extend(unreminded.map(|(target, problem)| Check {
            done: false,
            needs_discord: true,
            line: alerts::refused(target, problem, Command::OfficerRole),
        }));
        // Without Discord there are no channels or roles to miss.
        checks.retain(|check| caller.server != ServerId::LOCAL || !check.needs_discord);
        let lines = |done: bool| checks.iter().filter(move |check| check.done == done).map(|check| check.line.clone());
        report.section("Still to do", lines(false));
        report.section(if lines(false).next().is_some() { "Done" } else { "All set" }, lines(true));
        Ok(report)
    }

    async fn change_setup(
        &self,
        server: ServerId,
        asker: &Asker,
        setup: Setup,
        report: &mut Report,
    ) -> Result<(), Error> {
        let mut edit = self.edit(server).await?;
        let changes = [
            setup.timezone.map(|zone| Change::Zone { zone }),
            setup.digest_time.map(|time| Change::DigestTime { time }),
        ];
        for change in changes.into_iter().flatten() {
            let asker = asker.clone();
            let done = edit.apply(move |book| book.plan(&change, Consent::Given, &asker)).await?.report;
            report.summary.push(say![done.title, "."]);
            report.summary.extend(done.summary);
            report.sections.extend(done.sections);
        }
        for target in targets(setup.digest_channel, setup.digest_webhook.as_deref())? {
            edit.add_destination(setup.what, &target, asker, report).await?;
        }
        for target in targets(setup.remove_digest_channel, setup.remove_digest_webhook.as_deref())? {
            report.summary.push(edit.remove_destination(setup.what, &target, asker).await?);
        }
        if let Some(role) = setup.officer_role {
            // Discord gives @everyone the server's own id.
            if role.0 == server.0 {
                return Err(Refused::EveryoneAsOfficers.into());
            }
            edit.write.set_officer_role(role).await?;
            report
                .summary
                .push(say![Span::Role(role.get()), " can now upload files, close nights and make corrections."]);
        }
        if setup.remove_officer_channel || setup.officer_channel.is_some() {
            edit.write.set_officer_channel(setup.officer_channel).await?;
        }
        if let Some(channel) = setup.officer_channel {
            edit.write.retry_refused(&Target::Channel(channel), asker.now).await?;
        }
        edit.commit(asker.now).await?;
        report.tone = Tone::Done;
        Ok(())
    }
}

fn targets(channel: Option<ChannelId>, webhook: Option<&str>) -> Result<Vec<Target>, Refused> {
    let webhook = webhook.map(Webhook::from_url).transpose()?;
    Ok(channel.map(Target::Channel).into_iter().chain(webhook.map(Target::Webhook)).collect())
}

struct Check {
    done: bool,
    needs_discord: bool,
    line: Line,
}

fn team_checks(team: &TeamSettings, settings: &ServerSettings, problems: &[(Target, String)]) -> Vec<Check> {
    let check = |done, needs_discord, line: Line| Check {
        done,
        needs_discord,
        line: say![team.name.as_ref().map(|name| format!("{name}: ")), line],
    };
    let digests = settings.targets(Purpose::Digests(team.team));
    let mut checks = vec![
        match &team.zone {
            Some(zone) => check(true, false, say![format!("Time zone: {zone}")]),
            None => check(
                false,
                false,
                say!["Set the time zone with ", Command::Timezone, ". Until then, nights are dated in UTC."],
            ),
        },
        if digests.is_empty() {
            check(false, true, say!["Pick a channel for digests with ", Command::DigestChannel, "."])
        } else {
            check(true, false, say!["Digests: ", Line::join(&digests, ", ")])
        },
        check(
            true,
            false,
            say![team.digest_time.as_ref().map_or("Only officers close nights".to_owned(), |time| format!(
                "The bot closes open nights at {time}"
            ))],
        ),
    ];
    for purpose in Purpose::all_of(team.team) {
        let targets = settings.targets(purpose);
        if matches!(purpose, Purpose::List(..)) && !targets.is_empty() {
            checks.push(check(true, false, say![purpose.label(), ": ", Line::join(&targets, ", ")]));
        }
    }
    for (target, problem) in problems {
        if settings.destinations.iter().any(|(purpose, own)| purpose.team() == Some(team.team) && own == target) {
            checks.push(check(false, false, alerts::refused(target, problem, Command::DigestChannel)));
        }
    }
    checks.extend(
        (!team.has_data)
            .then(|| check(false, false, say!["Send a reserve sheet or Gargul.lua with ", Command::Upload, "."])),
    );
    checks
}

fn sheet_check(team: &TeamSettings, linked: &LinkedSheet) -> Check {
    let state = linked.problem_notice().unwrap_or(say!["Google Sheet: linked"]);
    let line = say![team.name.as_ref().map(|name| format!("{name}: ")), state];
    Check { done: linked.problem.is_none(), needs_discord: false, line }
}

fn officer_check(settings: &ServerSettings) -> Check {
    let reminders = settings.officer_channel.map(|channel| say![", with reminders in ", Span::Channel(channel.get())]);
    let line = match settings.officer_role {
        Some(role) => say!["Officers: ", Span::Role(role.get()), reminders],
        None => say![
            "Name the loot officers' role with ",
            Command::OfficerRole,
            ". Until then, only those who can manage the server can upload loot."
        ],
    };
    Check { done: settings.officer_role.is_some(), needs_discord: true, line }
}
