//! Menus for ticking who was absent, on the bench, late or present, so that no name is typed.

use super::{named_line, part_lines, roll};
use crate::{
    game::Night,
    loot::{View, raids::SignUps, roster::roster_on},
    records::{Attendance, Standing},
    report::{Command, Menu, MenuChoice, Offer, Refusal, Report, Tone, say, strong},
    request::{Change, CloseChoices, Query},
    rules::tally::{
        Player,
        attendance::{Mark, Source},
    },
    text::listed,
};
use std::collections::BTreeMap;

/// Three of Discord's menus, which leave room for a reply's buttons.
const MOST_CHOICES: usize = 75;

fn prompt(attendance: Attendance) -> &'static str {
    match attendance {
        Attendance::Absent => "Tick who was not there",
        Attendance::Bench => "Tick who was on the bench",
        Attendance::Late => "Tick who came late",
        Attendance::Present => "Tick who was there",
    }
}

pub(crate) fn tick_offer(view: View, night: Night, attendance: Attendance) -> Offer {
    let label = format!("Tick {}", attendance.label().to_lowercase());
    view.offer_query(label, Query::Tick { night: night.to_string(), attendance })
}

/// Adds to a close's reply who was expected, benched, late or unseen. `view` has the night closed. A pick closes the
/// whole night, so only a close of the whole night `is_whole` and has menus.
pub(crate) fn add_pickers(view: View, night: Night, is_whole: bool, is_preview: bool, report: &mut Report) {
    let (sign_ups, roll) = (SignUps::of(view, night), roll(view, night));
    report.summary.extend(sign_ups.lines());
    report.summary.extend([Attendance::Bench, Attendance::Late].into_iter().filter_map(|of| named_line(&roll, of)));
    if !is_whole {
        report.summary.extend(part_lines(view, night, &roll));
    }
    let mut expected =
        Vec::from_iter(characters(view, night).filter(|(_, mark)| mark.attendance != Attendance::Absent));
    expected.sort_by_cached_key(|(player, _)| player.alphabetical().0);
    let is_unseen = |(player, mark): &&(&Player, Mark)| {
        mark.attendance != Attendance::Bench && view.ledger.was_never_seen(player, night)
    };
    let unseen = Vec::from_iter(expected.iter().filter(is_unseen).map(|(player, _)| player));
    report.summary.extend((!unseen.is_empty()).then(|| {
        say![
            strong("Not seen in the group"),
            ": ",
            listed(unseen, "and"),
            ". They count as present unless you say otherwise."
        ]
    }));
    if !is_whole || !view.ledger.has_sheet(night) {
        return;
    }
    let winners = Vec::from_iter(view.ledger.loot_of(night).iter().filter_map(|loot| loot.winner.as_ref()));
    let winners = foldhash::HashSet::from_iter(winners);
    let in_doubt =
        expected.iter().filter(|(player, _)| view.ledger.players.contains(player) && !winners.contains(player));
    let in_doubt = in_doubt.take(MOST_CHOICES).map(|(player, mark)| (*player, Some(*mark)));
    let mut absent = menu(view, night, Attendance::Absent, &sign_ups, in_doubt);
    absent.prompt.extend(is_preview.then_some(", and close"));
    report.menus.push(absent);
    report.offers.extend([Attendance::Bench, Attendance::Late].map(|of| tick_offer(view, night, of)));
}

/// Each character of whom something is known on a closed night. A tick is for a character, and not for its person.
fn characters(view: View<'_>, night: Night) -> impl Iterator<Item = (&Player, Mark)> {
    let call = view.ledger.register.nights.get(&night);
    let marks = call
        .into_iter()
        .flat_map(|call| call.named().filter_map(|one| Some((one, call.mark(one, call.closes.iter())?))));
    BTreeMap::from_iter(marks).into_iter()
}

fn menu<'a>(
    view: View,
    night: Night,
    attendance: Attendance,
    sign_ups: &SignUps,
    players: impl Iterator<Item = (&'a Player, Option<Mark>)>,
) -> Menu {
    let choice = |(player, mark): (&Player, Option<Mark>)| {
        let close = Change::Close(CloseChoices::of(night).saying(attendance, player.to_string()));
        let detail = match (mark, sign_ups.unsure(player)) {
            (Some(Mark { attendance, source: Source::Officer }), _) => {
                format!("Marked: {}", attendance.label().to_lowercase())
            }
            (Some(_), _) if view.ledger.was_never_seen(player, night) => "Not seen in the group".to_owned(),
            (_, Some(answer)) => format!("Signed up as {answer}"),
            _ => String::new(),
        };
        MenuChoice { offer: view.offer_change(player.to_string(), close), detail }
    };
    Menu { takes_several: true, ..Menu::new(prompt(attendance), players.map(choice)) }
}

/// A menu of everybody who does not have this attendance yet.
pub(crate) fn picker(view: View, typed: &str, attendance: Attendance) -> Result<Report, Refusal> {
    let (ledger, night) = (view.ledger, view.find_night(typed)?);
    let known = ledger.nights.get(&night).ok_or_else(|| Refusal::EmptyNight(night.long()))?;
    let marks = BTreeMap::from_iter(characters(view, night));
    let roster = roster_on(view, night, None);
    let mut last_listed = BTreeMap::new();
    for (date, _) in ledger.nights.range(..=night) {
        last_listed
            .extend(ledger.sheets_of(*date).flat_map(|sheet| sheet.reserves.keys()).map(|(one, _)| (one, *date)));
    }
    let mut players = Vec::from_iter(roster.iter().chain(marks.keys().copied().filter(|one| !roster.contains(one))));
    players
        .retain(|one| ledger.players.contains(one) && marks.get(one).is_none_or(|mark| mark.attendance != attendance));
    // If there are too many, those whom the team has not seen for longest are left out, and pugs before members.
    players.sort_by_cached_key(|one| {
        std::cmp::Reverse((
            marks.contains_key(one),
            ledger.standing_on(one, night) != Standing::Pug,
            last_listed.get(one),
        ))
    });
    let is_cut = players.len() > MOST_CHOICES;
    players.truncate(MOST_CHOICES);
    players.sort_by_cached_key(|player| player.alphabetical().0);

    let mut report = view.report(format!("{}: {}", attendance.label(), night.long()), Tone::Plain);
    report.summary.push(say![match attendance {
        Attendance::Absent => "Somebody who was absent earns nothing that night.",
        Attendance::Bench =>
            "The bench earns on its reserves, or on its latest for the raid if it is not on the sheet.",
        Attendance::Late => "Somebody who came late earns as usual.",
        Attendance::Present => "This takes back an absence, the bench or a late arrival.",
    }]);
    report.summary.extend(named_line(&roll(view, night), attendance));
    let is_closed = known.closes.iter().any(|close| close.raids.is_empty());
    report.summary.extend((!is_closed).then(|| say!["Ticking somebody closes the whole night."]));
    report.notes.extend(is_cut.then(|| say!["Name anybody else in ", Command::Close, "."]));
    let players = players.into_iter().map(|one| (one, marks.get(one).copied()));
    report.menus.push(menu(view, night, attendance, &SignUps::of(view, night), players));
    Ok(report)
}
