//! Everything that adds to the journal. Each change is planned here and stored by the caller.

mod answers;
mod awards;
mod balance_rows;
mod closing;
mod corrections;
mod effects;
mod opening;
mod questions;
mod roster;
mod settings;
mod undo;
mod upload;

pub use upload::Upload;

use super::{
    Asker, Book, View,
    posts::schedule::{Post, Wanted},
    review::doubts::About,
};
use crate::{
    game::BatchId,
    journal::{Draft, Entry, Fact},
    report::{Line, Next, Offer, Refusal, Report, Tone, say},
    request::{Change, Consent},
};

/// What a request comes to.
pub struct Plan {
    pub report: Report,
    /// The book after the change, and the entry that stores it. `None` if nothing changes.
    pub change: Option<(Book, Entry)>,
    pub posts: Vec<Post>,
}

/// What a change would write, before anyone has looked at its effects.
struct Proposal {
    /// For the log, and as the reply's title.
    summary: String,
    facts: Vec<Fact>,
    lines: Vec<Line>,
    question: Option<Question>,
    /// What a yes confirms, if the change as it was typed could mean something else by then.
    pinned: Option<Change>,
}

/// What to ask before a sweeping change.
enum Question {
    Always(String),
    /// Only if it would take a bonus away or withdraw a night.
    IfItErases(String),
}

impl Proposal {
    fn new(summary: String, facts: impl IntoIterator<Item = Fact>) -> Self {
        Self { summary, facts: facts.into_iter().collect(), lines: Vec::new(), question: None, pinned: None }
    }

    fn saying(mut self, line: impl Into<Line>) -> Self {
        self.lines.push(line.into());
        self
    }

    fn sweeping(self, question: String) -> Self {
        Self { question: Some(Question::Always(question)), ..self }
    }

    fn perhaps_sweeping(self, question: String) -> Self {
        Self { question: Some(Question::IfItErases(question)), ..self }
    }
}

impl Book {
    pub fn plan(&self, change: &Change, consent: Consent, asker: &Asker) -> Result<Plan, Refusal> {
        let view = if change.is_for_a_team() { self.view_to_change(asker)? } else { self.view_to_read(asker)? };
        match change {
            Change::Close { night, raids, absent } | Change::PreviewClose { night, raids, absent } => {
                let is_preview = matches!(change, Change::PreviewClose { .. });
                view.close(night.as_deref(), raids.as_deref(), absent.as_deref(), is_preview)
            }
            Change::PostDigest { night } => view.post_digest(night.as_deref()),
            Change::Answer { question, answer } => self.answer_question(question, answer, consent, asker),
            _ => Ok(view.carry_out(Self::propose(view, change)?, change, consent)),
        }
    }

    fn propose(view: View, change: &Change) -> Result<Proposal, Refusal> {
        match change {
            // These do more than write facts, so they are planned whole.
            Change::Close { .. } | Change::PreviewClose { .. } | Change::PostDigest { .. } | Change::Answer { .. } => {
                Err(Refusal::NoSuchDoubt)
            }
            Change::Reopen { night } => view.reopen(night),
            Change::VoidNight { night } => view.void_night(night),
            Change::Undo { change } => view.undo(change.as_deref()),
            Change::Trust { sheet, ours } => view.trust(sheet, *ours),
            Change::DateSheet { sheet, night } => view.date_sheet(sheet, night),
            Change::ShowSheet { sheet, shown } => view.show_sheet(sheet.as_deref(), *shown),
            Change::Turnover { sheet, allowed } => view.turnover(sheet, *allowed),
            Change::Count { night, looter, ours } => view.count_awards(night, looter.as_deref(), *ours),
            Change::TakeBack { night, confirmed } => view.take_back(night, *confirmed),
            Change::Identify { name, means } => view.identify(name, means.as_deref()),
            Change::Correct { player, item, amount, reason } => view.correct(player, item, *amount, reason.as_deref()),
            Change::Grant { player, item, reason } => view.grant(player, item, reason.as_deref()),
            Change::Standing { player, standing, from } => view.set_standing(player, *standing, from.as_deref()),
            Change::VoidAward { award } => view.void_award(award),
            Change::PickSlot { award, slot } => view.pick_slot(award, slot),
            Change::Rule { rule, from } => view.set_rule(*rule, from.as_deref()),
            Change::AllowRepeat { player, item, allowed } => view.allow_repeat(player, item, *allowed),
            Change::ClearBonuses { player, reason } => view.clear_bonuses(player.as_deref(), reason.as_deref()),
            Change::AddAward { item, player, night, off_spec } => {
                view.add_award(item, player.as_deref(), night, *off_spec)
            }
            Change::Reassign { award, player, off_spec } => view.reassign(award, player.as_deref(), *off_spec),
            Change::Craft { player, item, night, locks } => view.craft(player, item, night.as_deref(), *locks),
            Change::NoTrack { night, from, until } => view.no_track(night, from, until),
            Change::NameItem { item, name } => view.name_item(item, name),
            Change::NameItems(names) => Ok(view.name_items(names)),
            Change::Opening { balances, night } => view.open_balances(balances, night.as_deref()),
            Change::OpeningFromSheet { sheet, night } => view.open_from_sheet(sheet, night.as_deref()),
            Change::AddPlayer { player } => view.add_player(player),
            Change::RemovePlayer { player } => view.remove_player(player),
            Change::ClearRoster { whom } => Ok(view.clear_roster(*whom)),
            Change::Rename { player, to } => view.rename_player(player, to),
            Change::Class { player, class } => view.set_class(player, class.as_deref()),
            Change::Track { character, tracked } => view.set_tracked(character, *tracked),
            Change::PhaseStart { night } => view.set_phase_start(night.as_deref()),
            Change::ActiveRaid { raid, active } => view.set_active_raid(raid, *active),
            Change::AllRaids => Ok(view.set_all_raids()),
            Change::CountKills { boss, kills } => view.count_kills(boss, *kills),
            Change::RenameTeam { name } => view.rename_team(name),
            Change::DeleteTeam => view.delete_team(),
            Change::CreateTeam { name } => view.create_team(name),
            Change::Zone { zone } => view.set_zone(zone),
            Change::DigestTime { time } => view.set_digest_time(time),
        }
    }

    fn unchanged(&self, report: Report, post: Option<Wanted>, asker: &Asker) -> Plan {
        Plan { report, change: None, posts: self.posts(self, post, asker) }
    }

    fn changed(&self, report: Report, (after, entry): (Self, Entry), post: Option<Wanted>, asker: &Asker) -> Plan {
        Plan { report, posts: after.posts(self, post, asker), change: Some((after, entry)) }
    }
}

impl View<'_> {
    fn carry_out(self, proposal: Proposal, change: &Change, consent: Consent) -> Plan {
        let Self { book, asker, .. } = self;
        let Proposal { summary, facts, lines, question, pinned } = proposal;
        if facts.is_empty() {
            let mut report = self.report(summary, Tone::Plain);
            report.summary = lines;
            report.summary.push(say!["That was so already, and nothing changed."]);
            return book.unchanged(report, None, asker);
        }
        let next = book.journal.next_id();
        let outcome = book.with_batch(asker, summary.clone(), vec![Draft::of_decisions(facts)]);
        let after = self.within(&outcome.0);
        let question = match question.filter(|_| consent != Consent::Given && consent != Consent::Previewed(next)) {
            Some(Question::Always(question)) => Some(question),
            Some(Question::IfItErases(question)) => effects::erases(self, after).then_some(question),
            None => None,
        };
        let title = question.clone().unwrap_or(summary);
        let mut report = after.report(&title, if question.is_some() { Tone::Caution } else { Tone::Done });
        if !change.is_for_a_team() || matches!(change, Change::RenameTeam { .. } | Change::DeleteTeam) {
            report.title = title;
        }
        report.summary = lines;
        effects::describe(self, after, &mut report);

        if question.is_some() {
            let stale = matches!(consent, Consent::Previewed(_))
                .then_some("Something else changed since you last looked, so here it is again. ");
            report.summary.insert(0, say![stale, "Nothing has changed yet. If you go on:"]);
            report.offers.push(
                self.offer(
                    "Yes, do it",
                    Next::Confirm { change: pinned.unwrap_or_else(|| change.clone()), seen: next },
                ),
            );
            return book.unchanged(report, None, asker);
        }
        // Who is on the roster has just changed, so the other sheets' questions are worth a new look.
        let is_trust = matches!(change, Change::Trust { .. });
        after.ask(
            book,
            |doubt| is_trust && matches!(doubt.about, About::WhoseSheet(_) | About::SheetNight(_)),
            &mut report,
        );
        report.offers.push(after.offer_undo(next));
        book.changed(report, outcome, None, asker)
    }

    fn offer_undo(self, batch: BatchId) -> Offer {
        Offer { team: None, ..self.offer_change("Undo", Change::Undo { change: Some(batch.to_string()) }) }
    }
}
