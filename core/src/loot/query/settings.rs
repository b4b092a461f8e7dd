//! Each team's settings, for the bot's set-up report.

use crate::{
    game::TeamId,
    loot::{Asker, Book, View},
    report::Offer,
};

/// The part of a team's set-up that the journal holds.
pub struct TeamSettings {
    pub team: TeamId,
    /// The team's name. `None` on a server with one team.
    pub name: Option<String>,
    pub zone: Option<String>,
    /// The digest time, written as `06:00`.
    pub digest_time: Option<String>,
    pub has_data: bool,
    /// An offer to post the digest of the team's last closed night.
    pub last_digest: Option<Offer>,
}

impl Book {
    pub fn settings(&self, asker: &Asker) -> Vec<TeamSettings> {
        let settings = |view: View| TeamSettings {
            team: view.ledger.team,
            name: view.team_name().map(str::to_owned),
            zone: view.ledger.calendar.zone.as_ref().map(|zone| zone.to_string()),
            digest_time: view.ledger.digest_time.map(|time| time.format("%H:%M").to_string()),
            has_data: !view.ledger.players.is_empty(),
            last_digest: view.ledger.last_closed().map(|night| view.offer_post("Post the digest", night)),
        };
        self.views(asker).map(settings).collect()
    }
}
