//! Why each award of one night did or did not count, and what the log says of a player or item.

use crate::{
    game::{AwardId, BatchId, ItemId, Name, Night, catalog},
    journal::{Fact, Ruling},
    loot::{
        View,
        posts::digest::steps_of,
        review::{
            doubts::{About, Doubt, Reach},
            questions::{open_doubts, question_about},
        },
        suffixes::{awarded_item, awarded_name},
    },
    report::{Refusal, Report, Span, Tone, say, strong},
    rules::{
        resolve::{
            copies::{Settled, Vanished},
            decisions::Trust,
            ownership::{Fate, WhyHeld, WhyVoid},
        },
        tally::Player,
    },
    text::count,
};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashSet};

struct Verdict<'a> {
    award: &'a Settled,
    counted: bool,
    why: String,
    /// An earlier award that night gave the same item to the same winner, or a later one may be of the same drop.
    likely_duplicate: bool,
}

fn verdicts<'a>(view: View<'a>, night: Night) -> Result<Vec<Verdict<'a>>, Refusal> {
    let mut seen = HashSet::new();
    let of_night =
        view.book.awards.iter().enumerate().filter(|(_, one)| one.award.night(&view.ledger.calendar) == night);
    let verdict = |(place, one): (usize, &'a Settled)| {
        let counted = matches!(view.book.fates[place], Fate::Counted(_));
        let winner = one.award.winner.as_ref().filter(|_| counted);
        let likely_duplicate = winner
            .is_some_and(|winner| !seen.insert((catalog::as_dropped(one.award.item), winner.bare_key())))
            || view.book.doubts.iter().any(|doubt| matches!(&doubt.about, About::Twice(id) if *id == one.award.id));
        Verdict { award: one, counted, why: explain_fate(view, place, one), likely_duplicate }
    };
    let verdicts: Vec<Verdict> = of_night.map(verdict).collect();
    if verdicts.is_empty() { Err(Refusal::EmptyNight(night.long())) } else { Ok(verdicts) }
}

fn explain_fate(view: View, place: usize, one: &Settled) -> String {
    let (book, id) = (view.book, &one.award.id);
    let held = || book.held.iter().find(|held| held.awards.contains(&place)).map(|held| held.why);
    let why = match book.fates[place] {
        Fate::TakenBack if one.award.reaward.is_some() => "the same drop was awarded again".to_owned(),
        Fate::Misdated => "it is dated after its own upload".to_owned(),
        Fate::TakenBack => "it was taken back in Gargul".to_owned(),
        Fate::Void(_, WhyVoid::Award) => "an officer voided it".to_owned(),
        Fate::Void(_, WhyVoid::Night) => "an officer voided the night".to_owned(),
        Fate::Void(_, WhyVoid::NoTrackWindow) => "it is in a no-track window".to_owned(),
        Fate::Void(_, WhyVoid::UntrackedCharacter) => "its winner or looter is never tracked".to_owned(),
        Fate::HeldAside => match held() {
            Some(WhyHeld::Strangers { known, winners }) => {
                format!("held aside, with {known} of {} on the roster", count(winners, "name"))
            }
            Some(WhyHeld::StrangeLooter) => "held aside, since its looter has never looted for the team".to_owned(),
            Some(WhyHeld::DoubtfulSheet) => "held aside, until an officer says whose its sheet is".to_owned(),
            Some(WhyHeld::SeveralTeams) => "held aside, since it fits several teams".to_owned(),
            Some(WhyHeld::OfficerSaidSo) | None => "an officer said that it is somebody else's".to_owned(),
        },
        Fate::Counted(team) => {
            let why = match one.award.sheet.as_ref().filter(|sheet| book.decisions.trust(sheet) == Trust::Team(team)) {
                _ if book.decisions.added_to(id).is_some() => "an officer added it".to_owned(),
                Some(sheet) => format!("sheet {sheet} was loaded"),
                None if book.rosters.is_empty() => "there is no roster yet".to_owned(),
                None => "this looter's night is the team's".to_owned(),
            };
            book.views(view.asker)
                .find(|team_view| team_view.ledger.team == team)
                .map_or(why.clone(), |team_view| team_view.titled(why))
        }
    };
    let reassigned = if book.decisions.reassigned.contains_key(id) { "; an officer reassigned it" } else { "" };
    let vanished = if one.vanished == Some(Vanished::InDoubt) { "; it may have been taken back" } else { "" };
    format!("{why}{reassigned}{vanished}")
}

pub(super) fn audit_report(view: View, night: &str) -> Result<Report, Refusal> {
    let night = view.find_night(night)?;
    let verdicts = verdicts(view, night)?;
    let mut report = Report { title: format!("Audit: {}", night.long()), ..view.report("", Tone::Plain) };
    let counted = verdicts.iter().filter(|verdict| verdict.counted).count();
    report.summary.push(say![format!("{counted} of {} count. Times are the team's.", count(verdicts.len(), "award"))]);
    let is_tonights = |doubt: &&Doubt| doubt.reach != Reach::Notice && doubt.nights.contains(&night);
    let questions = open_doubts(view.book, view.asker).filter(is_tonights);
    let questions = questions.filter_map(|doubt| question_about(view.book, vec![doubt], view.asker));
    report.sections.extend(questions.map(|question| question.section(view.book, view.asker)));
    for (heading, counted) in [("Not counted", false), ("Counted", true)] {
        let lines = verdicts.iter().filter(|verdict| verdict.counted == counted).flat_map(|verdict| {
            let award = &verdict.award.award;
            let time = award.at.exactly().map(|at| format!("{}, ", view.ledger.calendar.clock(at)));
            let duplicate = verdict.likely_duplicate.then(|| say![". ", strong("Likely a duplicate")]);
            let winner = award.winner.as_ref().map_or("disenchanted".to_owned(), Name::written);
            [
                say![awarded_item(view.book, award), format!(" → {winner}")],
                say![Span::Detail, time, verdict.why.as_str(), duplicate],
            ]
        });
        report.section(heading, lines);
    }
    Ok(report)
}

pub(super) fn audit_rows(view: View, night: &str) -> Result<Vec<Value>, Refusal> {
    let row = |verdict: Verdict| {
        let award = &verdict.award.award;
        json!({
            "id": award.id, "at": award.moment(&view.ledger.calendar).rfc3339(), "player": award.winner,
            "item_id": award.item, "item": awarded_name(view.book, award), "counted": verdict.counted, "why": verdict.why, "likely_duplicate": verdict.likely_duplicate,
        })
    };
    Ok(verdicts(view, view.find_night(night)?)?.into_iter().map(row).collect())
}

/// The batches that first said something about this player or item. `None` with no filter.
pub(super) fn batches_about<'a>(
    view: View<'a>,
    player: Option<&str>,
    item: Option<&str>,
) -> Result<Option<BTreeSet<BatchId>>, Refusal> {
    let (player, item) =
        (player.map(|typed| view.player(typed)).transpose()?, item.map(|typed| view.find_item(typed)).transpose()?);
    let fits = |who: Option<&Player>, what: Option<ItemId>| {
        (player.is_none() || who == player.as_ref()) && (item.is_none() || what.map(catalog::as_dropped) == item)
    };
    let named = |name: Option<&Name>, what| fits(name.map(|name| view.ledger.names.player(name)).as_ref(), what);
    // Whoever any file or officer ever said had won it.
    let mut awards: HashSet<&AwardId> = HashSet::new();
    let journal = &view.book.journal;
    let lists: HashSet<_> = journal
        .batches()
        .flat_map(|batch| &batch.parts)
        .flat_map(|part| &part.lists)
        .filter(|_| player.is_some() || item.is_some())
        .collect();
    for (_, fact) in lists.into_iter().flat_map(|list| journal.list(*list)) {
        match fact {
            Fact::Award(award) | Fact::Added { award, .. } if named(award.winner.as_ref(), Some(award.item)) => {
                _ = awards.insert(&award.id)
            }
            Fact::Reassign { award, winner, .. }
                if named(
                    winner.as_ref(),
                    view.book.awards.iter().find(|one| one.award.id == *award).map(|one| one.award.item),
                ) =>
            {
                _ = awards.insert(award)
            }
            _ => {}
        }
    }
    let of_award = |id: &AwardId| awards.contains(id);
    let is_about = |fact: &'a Fact| match fact {
        Fact::Award(award) | Fact::Added { award, .. } => named(award.winner.as_ref(), Some(award.item)),
        Fact::Sheet(sheet) => sheet
            .reservers
            .iter()
            .any(|reserver| reserver.reserves.iter().any(|reserve| named(Some(&reserver.name), Some(reserve.item)))),
        Fact::Close(close) => steps_of(view, view.ledger.calendar.night_of_stored(close.night))
            .iter()
            .any(|step| fits(Some(&step.player), Some(step.item))),
        Fact::Opening { balances, .. } => balances.iter().any(|(player, item, _)| named(Some(player), Some(*item))),
        Fact::Correction(made) => named(Some(&made.player), Some(made.item)),
        Fact::InGame(event) => event
            .changes
            .iter()
            .any(|made| made.player.is_none() || named(made.player.as_ref(), made.item.map(|(id, _)| id).or(item))),
        Fact::Crafted { player, item, .. } | Fact::Repeat { player, item, .. } => named(Some(player), Some(*item)),
        Fact::Standing { player, .. }
        | Fact::Member { player, .. }
        | Fact::Class { player, .. }
        | Fact::Alias { name: player, .. }
        | Fact::Tracked { character: player, .. } => named(Some(player), None),
        Fact::Ruling { ruling: Ruling::Linked { reserve, .. }, .. } => fits(player.as_ref(), Some(*reserve)),
        Fact::ItemName { item, .. } => named(None, Some(*item)),
        Fact::VoidAward { award }
        | Fact::Reassign { award, .. }
        | Fact::SlotPick { award, .. }
        | Fact::Ruling { ruling: Ruling::Dated { award, .. } | Ruling::NotWonBy { award, .. }, .. }
        | Fact::Ruling { ruling: Ruling::TwoDrops { award } | Ruling::RollStands { award }, .. }
        | Fact::TakenBack { award, .. } => of_award(award),
        Fact::Clear { player: Some(name), .. } => named(Some(name), item),
        // These can move anyone's numbers.
        Fact::Clear { .. }
        | Fact::Rule { .. }
        | Fact::NoTrack { .. }
        | Fact::Reopen { .. }
        | Fact::VoidNight { .. }
        | Fact::Ownership { .. }
        | Fact::SheetNights { .. }
        | Fact::Ruling { ruling: Ruling::Night { .. } | Ruling::Sheet { .. }, .. }
        | Fact::Trust { automatic: false, .. } => true,
        _ => false,
    };
    if player.is_none() && item.is_none() {
        return Ok(None);
    }
    let (mut seen, mut batches) = (HashSet::new(), BTreeSet::new());
    for batch in journal.batches() {
        // Every later save repeats a file's facts, but an officer who repeats a word means it again.
        let facts = batch.parts.iter().flat_map(|part| {
            part.lists.iter().flat_map(|list| journal.list(*list)).map(move |fact| (part.origin.is_none(), fact))
        });
        let matches = facts
            .filter(|(is_command, (id, _))| *is_command || seen.insert(*id))
            .filter(|(_, (_, fact))| fact.with_inner().any(is_about))
            .count();
        if matches > 0 || journal.undoes(batch).is_some_and(|undone| batches.contains(&undone)) {
            batches.insert(batch.id);
        }
    }
    Ok(Some(batches))
}

fn nameless_items(view: View) -> Vec<ItemId> {
    let is_nameless = |id: &ItemId| catalog::item(*id).is_none() && !view.book.item_names.contains_key(id);
    view.own_items().into_iter().filter(is_nameless).collect()
}

pub(super) fn nameless_report(view: View) -> Report {
    let items = nameless_items(view);
    let mut report =
        view.report(if items.is_empty() { "Every item has a name" } else { "Items with no name" }, Tone::Plain);
    report.section("", items.into_iter().map(|item| say![view.item(item)]));
    let (built_in, by_hand) = (crate::game::catalog::items().count(), view.book.decisions.item_names.len());
    report.notes.push(say![format!("{built_in} items are built in, and officers have named {by_hand}.")]);
    report
}

pub(super) fn nameless_rows(view: View) -> Vec<Value> {
    nameless_items(view).into_iter().map(|item| json!({ "item_id": item })).collect()
}
