//! The answers that list raids, and the lines that lead from a raider's card to the next one.

use super::{
    Announced,
    announced::{SignUp, State},
    card::{in_full, schedule, turnout},
    characters::{player_of, sign_up_of, usual_name},
    find::{self, Found},
    panel::{shows_rivals, state},
};
use crate::{
    loot::{View, claims::own_characters},
    report::{Command, Refusal, Report, Span, Tone, say, strong},
    request::raids::{Answer, Step},
    text::count,
};
use serde_json::{Value, json};

const RAIDS_OFFERED: usize = 5;

fn ahead(view: View<'_>) -> Result<Vec<Found<'_>>, Refusal> {
    Ok(find::raids(view.book, view.asker)?.into_iter().filter(|(view, raid)| !raid.is_over(*view)).collect())
}

pub(crate) fn list_report(view: View) -> Result<Report, Refusal> {
    let (raids, mut report) = (ahead(view)?, Report::new("Raids to come", Tone::Plain));
    if raids.is_empty() {
        return Ok(report.saying(say![
            "No raid is announced. An officer can announce one with ",
            Command::CreateRaid,
            "."
        ]));
    }
    for &(view, raid) in &raids {
        let note = Some(raid.note.as_str()).filter(|note| !note.is_empty()).map(|note| say![note]);
        let lines = [Some(say![Span::Time(raid.starts_at), " · ", turnout(raid)]), note, Some(schedule(view, raid))];
        report.section(view.titled(raid.title(view)), lines.into_iter().flatten());
    }
    let open = raids.iter().filter(|(_, raid)| raid.is_open(view.asker.now)).take(RAIDS_OFFERED);
    report.offers.extend(
        open.map(|&(view, raid)| raid.offer(&view.titled(format!("Reserve: {}", raid.title(view))), Step::Open)),
    );
    Ok(report)
}

pub(crate) fn list_rows(view: View) -> Result<Vec<Value>, Refusal> {
    let row = |(view, raid): Found| {
        let state = if raid.is_due_to_lock(view.asker.now) { State::Locked } else { raid.state };
        json!({
            "id": raid.id, "team": view.ledger.name, "raids": raid.raids, "night": raid.night(&view.ledger.calendar),
            "starts_at": raid.starts_at.rfc3339(), "locks_at": raid.locks_at.rfc3339(), "state": state,
            "weekly": raid.weekly.is_some(), "sign_ups": raid.sign_ups.len(),
        })
    };
    Ok(ahead(view)?.into_iter().map(row).collect())
}

pub(crate) fn raid_report(view: View, typed: Option<&str>) -> Result<Report, Refusal> {
    find::raid(view.book, view.asker, typed, find::is_in_another_group).map(|(view, raid)| in_full(view, raid))
}

pub(crate) fn raid_rows(view: View, typed: Option<&str>) -> Result<Vec<Value>, Refusal> {
    let (view, raid) = find::raid(view.book, view.asker, typed, find::is_in_another_group)?;
    let row = |made: &SignUp| {
        let items = shows_rivals(view, raid).then(|| made.reserves());
        json!({ "player": player_of(view, &made.character), "answer": made.answer, "role": made.role, "item_ids": items })
    };
    Ok(raid.sign_ups.iter().map(row).collect())
}

/// Puts the asker's next raid at the top of their own card, with a button that leads to it.
pub(crate) fn add_next_raid(view: View, report: &mut Report) {
    let mut raids = ahead(view).unwrap_or_default();
    raids.retain(|&(view, raid)| raid.is_on(view) && !find::is_in_another_group((view, raid)));
    find::keep_own_teams(&mut raids);
    let Some(&(view, raid)) = raids.first() else { return };
    let own = own_sign_up(view, raid).filter(|_| view.asker.is_private);
    // A guest is unknown to the ledger until the lock, and must not be asked again who they are.
    if let Some(own) = own.filter(|_| own_characters(view.book, view.asker).is_ok_and(|known| known.is_empty())) {
        *report =
            Report::new(player_of(view, &own.character).to_string(), Tone::Plain).saying("No bonuses or loot yet.");
    }
    let standing = own.map(|own| {
        let reserves = (own.answer != Answer::Out).then(|| format!(", with {}", count(own.picks.len(), "reserve")));
        say![format!(" {} {}", player_of(view, &own.character), state(Some(own))), reserves, "."]
    });
    let standing = standing.or(view.asker.is_private.then(|| say![" You have not signed up."]));
    let title = view.titled(raid.title(view));
    report
        .summary
        .insert(0, say![strong("Next raid"), format!(": {title}, "), Span::Relative(raid.starts_at), ".", standing]);
    let has_picks = own.is_some_and(|own| !own.picks.is_empty());
    let label = if has_picks {
        Some("My reserves and odds")
    } else {
        raid.is_open(view.asker.now).then_some("Sign up and reserve")
    };
    report.offers.splice(0..0, label.map(|label| raid.offer(label, Step::Open)));
}

fn own_sign_up<'a>(view: View, raid: &'a Announced) -> Option<&'a SignUp> {
    sign_up_of(view, raid, &player_of(view, &usual_name(view, raid)?))
}
