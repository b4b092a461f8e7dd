//! What a close says about an announced raid: who was expected, and who had signed out.

use super::{absence::sign_ups_without_a_sheet, characters::player_of};
use crate::{
    game::{Name, Night},
    loot::View,
    records::SignedUp,
    report::{Line, Offer, say, strong},
    request::{Change, CloseChoices, raids::Answer},
    rules::tally::Player,
    text::listed,
};
use std::collections::{BTreeMap, BTreeSet};

/// The sign-ups of a night's announced raids, in alphabetical order.
pub(crate) struct SignUps {
    expected: Vec<Player>,
    out: Vec<Player>,
    unsure: BTreeMap<Player, String>,
}

impl SignUps {
    pub fn of(view: View, night: Night) -> Self {
        let locked = view.ledger.sheets_of(night).filter_map(|sheet| sheet.placed.in_force().signed_up.clone());
        let signed_up = Vec::from_iter(locked.chain(sign_ups_without_a_sheet(view, night)));
        let players = |names: fn(&SignedUp) -> &BTreeSet<Name>| {
            let mut players = Vec::from_iter(signed_up.iter().flat_map(names).map(|name| player_of(view, name)));
            players.sort_by_cached_key(|player| player.alphabetical().0);
            players.dedup();
            players
        };
        let (expected, mut out) = (players(|all| &all.expected), players(|all| &all.out));
        out.retain(|player| !expected.contains(player));
        let is_its_raid = |id| view.ledger.sheets_of(night).any(|sheet| sheet.placed.answers_to(id));
        let sign_ups = view.asker.raids.iter().filter(|raid| is_its_raid(&raid.id)).flat_map(|raid| &raid.sign_ups);
        let unsure = sign_ups.filter(|made| matches!(made.answer, Answer::Late | Answer::Maybe));
        let unsure =
            unsure.map(|made| (player_of(view, &made.character), made.answer.label().to_lowercase())).collect();
        Self { expected, out, unsure }
    }

    /// `late` or `maybe`, if that was the player's answer.
    pub fn unsure(&self, player: &Player) -> Option<&str> {
        self.unsure.get(player).map(String::as_str)
    }

    pub fn lines(&self) -> Vec<Line> {
        let Self { expected, out, .. } = self;
        if expected.is_empty() {
            return Vec::new();
        }
        let named =
            |player: &Player| self.unsure(player).map_or(player.to_string(), |answer| format!("{player} ({answer})"));
        let heading = strong(format!("Expected ({})", expected.len()));
        let out = (!out.is_empty()).then(|| say![strong("Signed out"), ", so absent: ", listed(out, "and"), "."]);
        [say![heading, ": ", listed(expected.iter().map(named), "and"), "."]].into_iter().chain(out).collect()
    }
}

/// A button that leads to the menu before the night is closed. `None` for a night with no announced raid.
pub(crate) fn offer_attendance(view: View, night: Night) -> Option<Offer> {
    let preview = || view.offer_change("Tick absentees", Change::PreviewClose(CloseChoices::of(night)));
    (!SignUps::of(view, night).expected.is_empty()).then(preview)
}
