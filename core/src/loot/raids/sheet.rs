//! A locked raid as a sheet in the journal. A change after the lock is a new version of that sheet.

use super::{
    Announced,
    announced::{SignUp, State},
    card::without_reserves,
};
use crate::{
    game::Moment,
    journal::{Draft, Fact},
    loot::{
        Asker, Book, View,
        change::{Plan, ask_new_questions, plan_with_change, plan_without_change},
        export::import_section_for,
        sheet_check::{check_sheet, sections},
    },
    records::{Reserve, Reserver, Sheet, SignedUp},
    report::{Refusal, Report, say},
    request::{
        LootAddon,
        raids::{Answer, Step},
    },
};
use std::sync::Arc;

pub(super) fn signed_up(sign_ups: &[SignUp]) -> SignedUp {
    let names = |answers: &[Answer]| {
        sign_ups.iter().filter(|made| answers.contains(&made.answer)).map(|made| made.character.clone()).collect()
    };
    let expected = names(&[Answer::Coming, Answer::Late, Answer::Maybe]);
    let maybe = sign_ups.iter().filter(|made| made.answer == Answer::Maybe && made.picks.is_empty());
    let maybe = maybe.map(|made| made.character.clone()).collect();
    SignedUp { expected, maybe, bench: names(&[Answer::Bench]), out: names(&[Answer::Out]) }
}

impl Announced {
    /// The sheet as it stands. That of a cancelled raid names nobody.
    pub(super) fn sheet(&self, updated_at: Moment) -> Sheet {
        let reserver = |made: &SignUp| {
            let mut reserves =
                Vec::from_iter(made.picks.iter().map(|&item| Reserve { item, item_name: None, sr_plus: None }));
            reserves.sort();
            let (typed_as, taken_for, class, note, plus_ones) = Default::default();
            Reserver { name: made.character.clone(), typed_as, taken_for, class, note, plus_ones, reserves }
        };
        let sign_ups = if self.state == State::Cancelled { &[][..] } else { &self.sign_ups };
        let counted = sign_ups.iter().filter(|made| !made.reserves().is_empty());
        let mut reservers = Vec::from_iter(counted.map(reserver));
        reservers.sort_by_cached_key(|reserver| reserver.name.character());
        Sheet {
            id: Some(self.id.clone()),
            updated_at: Some(updated_at),
            raid_starts_at: Some(self.starts_at),
            hidden: self.hidden,
            reservers,
            hard_reserves: self.hard_reserves.clone(),
            signed_up: Some(signed_up(sign_ups)),
            ..Sheet::default()
        }
    }

    /// The version of the raid's sheet that the journal has in force.
    fn written<'a>(&self, book: &'a Book) -> Option<&'a Sheet> {
        Some(&**book.routed.sheets.get(&self.id)?.in_force()).filter(|sheet| sheet.signed_up.is_some())
    }

    /// Whether two states of one raid make the same sheet, so that going from one to the other needs no new version.
    pub(super) fn has_the_sheet_of(&self, other: &Self) -> bool {
        self.sheet(self.starts_at) == other.sheet(self.starts_at)
    }

    /// Whether the raid's sheet is the one in force. The journal need not have a sheet that holds no reserves.
    fn is_in_force(&self, book: &Book) -> bool {
        let written = self.written(book).filter(|sheet| !sheet.reservers.is_empty());
        let own = self.sheet(written.and_then(|sheet| sheet.updated_at).unwrap_or(self.starts_at));
        Some(&own).filter(|own| !own.reservers.is_empty()) == written
    }

    /// Whether the journal has what it should. An unlocked raid's picks wait for the next lock, but its earlier sheet
    /// must not stay on another night, nor show what is now hidden.
    fn is_written(&self, book: &Book) -> bool {
        let fits = |sheet: &Sheet| {
            sheet.reservers.is_empty() || (sheet.raid_starts_at, sheet.hidden) == (Some(self.starts_at), self.hidden)
        };
        if self.state == State::Open { self.written(book).is_none_or(fits) } else { self.is_in_force(book) }
    }

    /// Brings the raid in line with the journal, which differs after an undo or a load. Undoing a lock opens the raid
    /// and keeps every pick, while undoing a later change brings back the version before it.
    pub(super) fn follow(&mut self, view: View) {
        let (book, now) = (view.book, view.asker.now);
        let (sheet, state) = (self.written(book), self.state);
        let version = sheet.and_then(|sheet| sheet.updated_at);
        let lock_stands = self.locked_version.is_some() && version >= self.locked_version;
        if state == State::Open && lock_stands {
            // The lock is back, but it must not shut out the picks that were made while it was undone.
            if self.is_in_force(book) {
                self.state = State::Locked;
            } else {
                self.locked_version = None;
            }
        }
        if self.is_written(book) {
            self.locked_version = self.locked_version.or(version.filter(|_| state == State::Locked));
            return;
        }
        if let Some(sheet) = sheet.filter(|sheet| lock_stands || !sheet.reservers.is_empty()) {
            self.hidden = sheet.hidden;
            if let Some(starts_at) = sheet.raid_starts_at.filter(|at| *at != self.starts_at) {
                self.starts_at = starts_at;
                self.locks_at = self.next_lock(now).min(starts_at);
            }
        }
        match sheet {
            _ if state == State::Open => {}
            Some(sheet) if lock_stands => self.take_sign_ups(sheet),
            // Once the raid has begun, the clock would only write the undone lock again.
            _ if state == State::Locked && now >= self.starts_at => {}
            _ => (self.state, self.locks_at) = (State::Open, self.next_lock(now).min(self.starts_at)),
        }
    }

    fn take_sign_ups(&mut self, sheet: &Sheet) {
        let Some(all @ SignedUp { expected, maybe, bench, out }) =
            sheet.signed_up.as_ref().filter(|all| **all != SignedUp::default())
        else {
            self.state = State::Cancelled;
            return;
        };
        self.sign_ups.retain(|made| [expected, bench, out].iter().any(|names| names.contains(&made.character)));
        for name in all.everybody() {
            let place = self.sign_ups.iter().position(|made| made.character == *name).unwrap_or_else(|| {
                self.sign_ups.push(SignUp::new(name.clone(), None));
                self.sign_ups.len() - 1
            });
            let made = &mut self.sign_ups[place];
            if out.contains(name) {
                made.answer = Answer::Out;
                continue;
            }
            let own = sheet.reservers.iter().filter(|reserver| reserver.name == *name);
            made.picks = own.flat_map(|reserver| &reserver.reserves).map(|reserve| reserve.item).collect();
            made.answer = match made.answer {
                _ if bench.contains(name) => Answer::Bench,
                _ if maybe.contains(name) => Answer::Maybe,
                Answer::Maybe if made.picks.is_empty() => Answer::Coming,
                Answer::Out | Answer::Bench => Answer::Coming,
                answer => answer,
            };
        }
        self.state = State::Locked;
        self.hard_reserves.clone_from(&sheet.hard_reserves);
    }
}

impl Book {
    /// Writes a locked or cancelled raid's sheet if the journal lacks this version of it, and completes the reply to
    /// the `step` that changed the raid.
    pub fn write_sheet(
        &self,
        raid: &Announced,
        step: &Step,
        mut report: Report,
        asker: &Asker,
    ) -> Result<Plan, Refusal> {
        let view = self.view_of(raid.team, asker);
        let wants_string = matches!(step, Step::Lock | Step::String(_));
        if raid.is_written(self) {
            if wants_string {
                add_string(view, raid, *step == Step::Lock, &mut report);
            }
            return Ok(plan_without_change(self, report, None, asker));
        }
        let earlier = raid.written(self);
        let updated_at =
            earlier.and_then(|sheet| sheet.updated_at).map_or(asker.now, |last| asker.now.max(last.plus(1)));
        let trust = Fact::Trust { sheet: raid.id.clone(), team: Some(raid.team), automatic: false };
        let sheet = raid.sheet(updated_at);
        let changes_string = earlier.is_some_and(|earlier| {
            (&earlier.reservers, &earlier.hard_reserves) != (&sheet.reservers, &sheet.hard_reserves)
        });
        // Each version names its team, since the first may be undone alone.
        let facts = vec![Fact::Sheet(Arc::new(sheet)), trust];
        let verb = match raid.state {
            State::Cancelled => "Cancelled",
            State::Open => "Changed the sheet of",
            State::Locked if earlier.is_some() && raid.locked_version.is_some() => "Changed the locked sheet of",
            State::Locked => "Locked",
        };
        let summary = view.titled(format!("{verb} {}", raid.title(view)));
        let outcome = self.with_batch(asker, summary, vec![Draft::of_decisions(facts)])?;
        let after = view.in_book(&outcome.0);
        if wants_string {
            add_string(after, raid, *step == Step::Lock, &mut report);
        } else if asker.is_officer && raid.state == State::Locked && (changes_string || earlier.is_none()) {
            report.summary.push(say!["The sheet has a new version, so the looter needs its string."]);
            report.offers.insert(0, raid.offer("Looter's string", Step::String(None)));
        }
        if asker.is_officer {
            ask_new_questions(after, self, |_| false, &mut report);
        }
        Ok(plan_with_change(self, report, outcome, None, asker))
    }
}

fn add_string(view: View, raid: &Announced, with_check: bool, report: &mut Report) {
    let sheet = view.ledger.sheet(&raid.id).filter(|_| raid.has_reserves());
    if raid.has_reserves() {
        report.sections.extend(import_section_for(view, &raid.id, raid.addon));
        let others = LootAddon::ALL.into_iter().filter(|addon| *addon != raid.addon);
        report
            .offers
            .extend(others.map(|addon| raid.offer(&format!("For {}", addon.label()), Step::String(Some(addon)))));
    }
    if with_check {
        let waiting = without_reserves(view, raid);
        report.section("Signed up, with no reserves", (!waiting.is_empty()).then(|| say![waiting.join(", ")]));
        report.sections.extend(sheet.into_iter().flat_map(|sheet| sections(&check_sheet(view, sheet))));
        report.offers.extend((!raid.is_over(view)).then(|| raid.offer("Unlock", Step::Unlock)));
    }
}
