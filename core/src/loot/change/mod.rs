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
    posts::schedule::{Post, Wanted, posts_after},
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
                closing::close_night(view, night.as_deref(), raids.as_deref(), absent.as_deref(), is_preview)
            }
            Change::PostDigest { night } => closing::post_digest(view, night.as_deref()),
            Change::Answer { question, answer } => questions::answer_question(self, question, answer, consent, asker),
            _ => Ok(carry_out(view, propose(view, change)?, change, consent)),
        }
    }
}

fn propose(view: View, change: &Change) -> Result<Proposal, Refusal> {
    match change {
        // These do more than write facts, so they are planned whole.
        Change::Close { .. } | Change::PreviewClose { .. } | Change::PostDigest { .. } | Change::Answer { .. } => {
            Err(Refusal::NoSuchDoubt)
        }
        Change::Reopen { night } => closing::reopen(view, night),
        Change::VoidNight { night } => closing::void_night(view, night),
        Change::Undo { change } => undo::undo_batch(view, change.as_deref()),
        Change::Trust { sheet, ours } => answers::trust_sheet(view, sheet, *ours),
        Change::DateSheet { sheet, night } => answers::date_sheet(view, sheet, night),
        Change::ShowSheet { sheet, shown } => answers::show_sheet(view, sheet.as_deref(), *shown),
        Change::Turnover { sheet, allowed } => answers::turnover(view, sheet, *allowed),
        Change::Count { night, looter, ours } => answers::count_awards(view, night, looter.as_deref(), *ours),
        Change::TakeBack { night, confirmed } => answers::take_back(view, night, *confirmed),
        Change::Identify { name, means } => answers::identify(view, name, means.as_deref()),
        Change::Correct { player, item, amount, reason } => {
            corrections::correct(view, player, item, *amount, reason.as_deref())
        }
        Change::Grant { player, item, reason } => corrections::grant(view, player, item, reason.as_deref()),
        Change::Standing { player, standing, from } => {
            corrections::set_standing(view, player, *standing, from.as_deref())
        }
        Change::VoidAward { award } => awards::void_award(view, award),
        Change::PickSlot { award, slot } => awards::pick_slot(view, award, slot),
        Change::Rule { rule, from } => corrections::set_rule(view, *rule, from.as_deref()),
        Change::AllowRepeat { player, item, allowed } => corrections::allow_repeat(view, player, item, *allowed),
        Change::ClearBonuses { player, reason } => {
            corrections::clear_bonuses(view, player.as_deref(), reason.as_deref())
        }
        Change::AddAward { item, player, night, off_spec } => {
            awards::add_award(view, item, player.as_deref(), night, *off_spec)
        }
        Change::Reassign { award, player, off_spec } => awards::reassign(view, award, player.as_deref(), *off_spec),
        Change::Craft { player, item, night, locks } => awards::craft(view, player, item, night.as_deref(), *locks),
        Change::NoTrack { night, from, until } => awards::no_track(view, night, from, until),
        Change::NameItem { item, name } => awards::name_item(view, item, name),
        Change::NameItems(names) => Ok(awards::name_items(view, names)),
        Change::Opening { balances, night } => opening::open_balances(view, balances, night.as_deref()),
        Change::OpeningFromSheet { sheet, night } => opening::open_from_sheet(view, sheet, night.as_deref()),
        Change::AddPlayer { player } => roster::add_player(view, player),
        Change::RemovePlayer { player } => roster::remove_player(view, player),
        Change::ClearRoster { whom } => Ok(roster::clear_roster(view, *whom)),
        Change::Rename { player, to } => roster::rename_player(view, player, to),
        Change::Class { player, class } => roster::set_class(view, player, class.as_deref()),
        Change::Track { character, tracked } => roster::set_tracked(view, character, *tracked),
        Change::PhaseStart { night } => settings::set_phase_start(view, night.as_deref()),
        Change::ActiveRaid { raid, active } => settings::set_active_raid(view, raid, *active),
        Change::AllRaids => Ok(settings::set_all_raids(view)),
        Change::CountKills { boss, kills } => settings::count_kills(view, boss, *kills),
        Change::RenameTeam { name } => settings::rename_team(view, name),
        Change::DeleteTeam => settings::delete_team(view),
        Change::CreateTeam { name } => settings::create_team(view, name),
        Change::Zone { zone } => settings::set_zone(view, zone),
        Change::DigestTime { time } => settings::set_digest_time(view, time),
    }
}

fn plan_without_change(book: &Book, report: Report, post: Option<Wanted>, asker: &Asker) -> Plan {
    Plan { report, change: None, posts: posts_after(book, book, post, asker) }
}

fn plan_with_change(
    book: &Book,
    report: Report,
    (after, entry): (Book, Entry),
    post: Option<Wanted>,
    asker: &Asker,
) -> Plan {
    Plan { report, posts: posts_after(&after, book, post, asker), change: Some((after, entry)) }
}

fn carry_out(view: View, proposal: Proposal, change: &Change, consent: Consent) -> Plan {
    let View { book, asker, .. } = view;
    let Proposal { summary, facts, lines, question, pinned } = proposal;
    if facts.is_empty() {
        let mut report = view.report(summary, Tone::Plain);
        report.summary = lines;
        report.summary.push(say!["That was so already, and nothing changed."]);
        return plan_without_change(book, report, None, asker);
    }
    let next = book.journal.next_id();
    let outcome = book.with_batch(asker, summary.clone(), vec![Draft::of_decisions(facts)]);
    let after = view.within(&outcome.0);
    let question = match question.filter(|_| consent != Consent::Given && consent != Consent::Previewed(next)) {
        Some(Question::Always(question)) => Some(question),
        Some(Question::IfItErases(question)) => effects::erases(view, after).then_some(question),
        None => None,
    };
    let title = question.clone().unwrap_or(summary);
    let mut report = after.report(&title, if question.is_some() { Tone::Caution } else { Tone::Done });
    if !change.is_for_a_team() || matches!(change, Change::RenameTeam { .. } | Change::DeleteTeam) {
        report.title = title;
    }
    report.summary = lines;
    effects::describe(view, after, &mut report);

    if question.is_some() {
        let stale = matches!(consent, Consent::Previewed(_))
            .then_some("Something else changed since you last looked, so here it is again. ");
        report.summary.insert(0, say![stale, "Nothing has changed yet. If you go on:"]);
        report.offers.push(
            view.offer("Yes, do it", Next::Confirm { change: pinned.unwrap_or_else(|| change.clone()), seen: next }),
        );
        return plan_without_change(book, report, None, asker);
    }
    // Who is on the roster has just changed, so the other sheets' questions are worth a new look.
    let is_trust = matches!(change, Change::Trust { .. });
    effects::ask_new_questions(
        after,
        book,
        |doubt| is_trust && matches!(doubt.about, About::WhoseSheet(_) | About::SheetNight(_)),
        &mut report,
    );
    report.offers.push(offer_undo(after, next));
    plan_with_change(book, report, outcome, None, asker)
}

fn offer_undo(view: View, batch: BatchId) -> Offer {
    Offer { team: None, ..view.offer_change("Undo", Change::Undo { change: Some(batch.to_string()) }) }
}
