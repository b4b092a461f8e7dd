//! What a close says about an announced raid: who was expected, and a menu to tick who was not there.

use super::{absence::sign_ups_without_a_sheet, characters::player_of};
use crate::{
    game::{Name, Night},
    loot::View,
    records::SignedUp,
    report::{Menu, MenuChoice, Offer, Report, say, strong},
    request::{Change, raids::Answer},
    rules::tally::Player,
    text::listed,
};
use std::collections::{BTreeMap, BTreeSet};

fn signed_up(view: View, night: Night) -> Vec<SignedUp> {
    let locked = view.ledger.sheets_of(night).filter_map(|sheet| sheet.placed.in_force().signed_up.clone());
    locked.chain(sign_ups_without_a_sheet(view, night)).collect()
}

/// A button that leads to the menu before the night is closed. `None` for a night with no announced raid.
pub(crate) fn offer_attendance(view: View, night: Night) -> Option<Offer> {
    let preview = Change::PreviewClose { night: Some(night.to_string()), raids: None, absent: None };
    signed_up(view, night)
        .iter()
        .find(|all| !all.expected.is_empty())
        .map(|_| view.offer_change("Tick absentees", preview))
}

/// `view` has the night closed. With no `prompt` there is no menu.
pub(crate) fn add_attendance(view: View, night: Night, prompt: Option<&str>, report: &mut Report) {
    let signed_up = signed_up(view, night);
    let players = |names: fn(&SignedUp) -> &BTreeSet<Name>| {
        let mut players = Vec::from_iter(signed_up.iter().flat_map(names).map(|name| player_of(view, name)));
        players.sort_by_cached_key(|player| player.alphabetical().0);
        players.dedup();
        players
    };
    let (expected, mut out) = (players(|all| &all.expected), players(|all| &all.out));
    if expected.is_empty() {
        return;
    }
    out.retain(|player| !expected.contains(player));
    let is_its_raid = |id| view.ledger.sheets_of(night).any(|sheet| sheet.placed.answers_to(id));
    let sign_ups = view.asker.raids.iter().filter(|raid| is_its_raid(&raid.id)).flat_map(|raid| &raid.sign_ups);
    let unsure = sign_ups.filter(|made| matches!(made.answer, Answer::Late | Answer::Maybe));
    let unsure =
        BTreeMap::from_iter(unsure.map(|made| (player_of(view, &made.character), made.answer.label().to_lowercase())));
    let named =
        |player: &Player| unsure.get(player).map_or(player.to_string(), |answer| format!("{player} ({answer})"));
    report.summary.push(say![
        strong(format!("Expected ({})", expected.len())),
        ": ",
        listed(expected.iter().map(named), "and"),
        "."
    ]);
    report
        .summary
        .extend((!out.is_empty()).then(|| say![strong("Signed out"), ", so absent: ", listed(&out, "and"), "."]));

    let closes = view.ledger.nights.get(&night).into_iter().flat_map(|night| &night.closes);
    let absent = BTreeSet::from_iter(closes.flat_map(|close| &close.absent).map(|name| view.ledger.names.player(name)));
    let winners = BTreeSet::from_iter(view.ledger.loot_of(night).iter().filter_map(|loot| loot.winner.as_ref()));
    let in_doubt = |player: &&Player| {
        view.ledger.players.contains(player) && !absent.contains(player) && !winners.contains(player)
    };
    let choice = |player: &Player| {
        let close = Change::Close { night: Some(night.to_string()), raids: None, absent: Some(player.to_string()) };
        let detail = unsure.get(player).map(|answer| format!("Signed up as {answer}")).unwrap_or_default();
        MenuChoice { offer: view.offer_change(player.to_string(), close), detail }
    };
    let menu = |prompt| Menu { takes_several: true, ..Menu::new(prompt, expected.iter().filter(in_doubt).map(choice)) };
    report.menus.extend(prompt.map(menu));
}
