//! Taking in a member's files.

use super::Plan;
use crate::{
    game::DAY,
    pugs::{
        directory::lockout_count,
        pool::{Asker, Pool},
        query::privacy,
    },
    records::pugs::{PugFile, Save},
    report::{Line, Offerable, PugRefusal, Refusal, Report, Tone, say, strong},
    request::pugs::{Change, LockoutSearch, Query, Request, Search},
    text::{counts, listed},
};
use std::sync::Arc;

type Size = fn(&Save) -> usize;

/// The limits on one member's data. Each is over ten years of play, and together they bound a server's memory.
const LIMITS: [(&str, usize, Size); 5] = [
    ("different files", 50, |_| 1),
    ("keys", 20_000, |save| save.runs.len()),
    ("other fights", 50_000, |save| save.fights.len()),
    ("characters", 100_000, |save| save.characters.len()),
    ("lockouts", 5_000, |save| save.lockouts.len()),
];

const OTHER_SETTINGS: &str =
    "Your addon has other rating settings than this server, which its officers choose. Tiers here follow the server's.";

impl Pool {
    pub fn upload(&self, pug_files: Vec<PugFile>, asker: &Asker) -> Result<Plan, Refusal> {
        let mut pool = self.clone();
        let mut report = Report::new("", Tone::Done);
        let mut skipped_rows = Vec::new();
        for PugFile { mut save, skipped_rows: odd } in pug_files {
            save.at = save.latest_time(asker.now.plus(DAY));
            save.forget_unloaded_names();
            pool.scrub(&mut save);
            skipped_rows.extend(odd.into_iter().map(Line::from));
            if save.settings.is_some_and(|own| own != self.guild.settings.unwrap_or_default()) {
                report.notes = vec![say![OTHER_SETTINGS]];
            }
            let saves = Arc::make_mut(&mut pool.member_mut(asker).saves);
            let place = saves.iter().position(|known| known.is_same_file(&save)).unwrap_or_else(|| {
                saves.push(Save::new(save.addon));
                saves.len() - 1
            });
            let head = say![strong(save.addon.label()), ": ", privacy::contents(&save), ". "];
            save.follow(&saves[place]);
            let updated = saves[place].updated_by(save);
            report.summary.push(say![head, what_is_new(&saves[place], &updated)]);
            let lost = saves[place].opinions_lost_in(&updated);
            let removed =
                format!("Tags, notes and tiers that you have since removed in game are gone here too: {lost}.");
            report.summary.extend((lost > 0).then(|| say![removed]));
            saves[place] = updated;
            if let Some((what, most, _)) =
                LIMITS.iter().find(|(_, most, size)| saves.iter().map(size).sum::<usize>() > *most)
            {
                return Err(PugRefusal::TooMany { what, most: *most }.into());
            }
        }
        let member = pool.member_mut(asker);
        // Somebody who shared as a member was not told that their file's tiers would hold for the server.
        let choices = Arc::make_mut(&mut member.choices);
        choices.uploaded_as_officer = asker.is_officer && (choices.uploaded_as_officer || !choices.is_shared);
        let has = |size: fn(&Save) -> bool| member.saves.iter().any(size);
        let (has_people, has_raids) = (has(|save| !save.characters.is_empty()), has(|save| !save.lockouts.is_empty()));
        let (lines, switch) = privacy::sharing(&pool, asker);

        report.summary.extend(lines);
        report.section("Left out", skipped_rows);
        report.notes.push(say![privacy::NEVER_SHARED]);
        report.offers.push(switch);
        report
            .offers
            .extend(has_people.then(|| Request::Ask(Query::People(Search::default())).offered("Who to invite")));
        report
            .offers
            .extend(has_raids.then(|| Request::Ask(Query::Lockouts(LockoutSearch::default())).offered("Lockouts")));
        let remind = Request::Change(Change::Remind { on: true });
        report.offers.extend((has_raids && !asker.is_reminded).then(|| remind.offered("Remind me before reset")));
        let mut plan = self.plan_to_become(pool, report, false);
        plan.report.title = if plan.parts.is_empty() { "Nothing new" } else { "Upload added" }.to_owned();
        Ok(plan)
    }
}

fn what_is_new(before: &Save, after: &Save) -> String {
    let added = counts([
        (after.runs.len() - before.runs.len(), "key"),
        (after.fights.len() - before.fights.len(), "fight"),
        (after.characters.len() - before.characters.len(), "character"),
        (lockout_count(after).saturating_sub(lockout_count(before)), "lockout"),
    ]);
    match listed(added, "and").as_str() {
        _ if *before == Save::new(before.addon) => "All of it is new.".to_owned(),
        "" if before == after => "I had all of it.".to_owned(),
        "" => "Some details were updated.".to_owned(),
        added => format!("New: {added}."),
    }
}
