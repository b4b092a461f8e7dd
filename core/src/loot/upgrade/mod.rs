//! Which bonuses a new version of Raidbook works out differently from the same journal, and how officers are told.

mod baseline;
mod format_4;

pub use baseline::Baseline;

use super::{
    Asker, Book, View,
    posts::{
        digest::{digest, withdrawn_digest},
        schedule::{Post, PostKind},
    },
};
use crate::{
    game::{DAY, Hash, ItemId, Moment, Name, Night, catalog},
    report::{Command, Line, Report, Span, Tone, say},
    rules::{ledger::Ledger, tally::Player},
    text::count,
};
use baseline::TeamBaseline;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// This many moved bonuses fit one Discord message, whatever their names.
const MOST_POSTED: usize = 15;

/// The bonuses that upgrades have moved. It is stored, so fields are only ever added.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct MovedBonuses(Vec<MovedBonus>);

#[derive(Debug, Serialize, Deserialize)]
struct MovedBonus {
    /// The team's name. `None` on a server with one team.
    team: Option<String>,
    player: String,
    item: ItemId,
    item_name: String,
    was: u32,
    is: u32,
}

impl Book {
    /// Compares this book with what another version made of the same journal.
    pub fn moved_since(&self, baseline: &Baseline, now: Moment) -> MovedBonuses {
        let asker = Asker::officer("", now);
        let mut moved = Vec::new();
        for view in self.views(&asker) {
            let Some(old) = baseline.of_team(view.ledger.team) else { continue };
            let differing = paired_bonuses(old, view.ledger).into_iter().filter(|(_, (was, is))| was != is);
            moved.extend(differing.map(|((player, item), (was, is))| MovedBonus {
                team: view.team_name().map(str::to_owned),
                player: player.to_string(),
                item,
                item_name: self.item_label(item),
                was,
                is,
            }));
        }
        MovedBonuses(moved)
    }

    /// Edits for the digests that another version posted. None of them posts a digest that is not there already.
    pub fn digests_since(&self, baseline: &Baseline, now: Moment) -> Vec<Post> {
        let asker = Asker::officer("", now);
        let mut posts = Vec::new();
        for view in self.views(&asker) {
            let Some(old) = baseline.of_team(view.ledger.team) else { continue };
            for night in old.closed.iter().copied().map(Night) {
                let (kind, report) = if view.ledger.is_closed(night) {
                    (PostKind::ChangedDigest, digest(view, night))
                } else {
                    (PostKind::WithdrawnDigest, withdrawn_by_upgrade(view, night))
                };
                posts.push(Post::of_digest(view, night, kind, report));
            }
        }
        posts
    }
}

/// Each bonus before and after, under today's names, so that a new spelling or realm is no move.
fn paired_bonuses(old: &TeamBaseline, ledger: &Ledger) -> BTreeMap<(Player, ItemId), (u32, u32)> {
    let mut paired: BTreeMap<_, (u32, u32)> = BTreeMap::new();
    for (name, items) in &old.bonuses {
        let player = Name::new(name).map_or_else(|| Player(name.as_str().into()), |name| ledger.names.player(&name));
        for (&item, &points) in items {
            let (was, _) = paired.entry((player.clone(), catalog::as_dropped(ItemId(item)))).or_default();
            *was = was.saturating_add(points);
        }
    }
    for (player, item, points) in ledger.tally.bonuses() {
        paired.entry((player.clone(), item)).or_default().1 = points;
    }
    paired
}

fn withdrawn_by_upgrade(view: View, night: Night) -> Report {
    let why =
        say!["Since an update of Raidbook, this is no longer a closed night of its own. Its digest is withdrawn."];
    Report { summary: vec![why], ..withdrawn_digest(view, night) }
}

impl MovedBonuses {
    /// For how many seconds officers' replies mention the moved bonuses.
    pub const SHOWN_FOR: i64 = 14 * DAY;

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A hash that is the same for the same list, whenever the list is found.
    pub fn id(&self) -> String {
        Hash::of(&self.to_json()).to_string()
    }

    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }

    /// Joins stored lists into one.
    pub fn from_json(lists: &[String]) -> serde_json::Result<Self> {
        let lists = lists.iter().map(|list| serde_json::from_str(list)).collect::<Result<Vec<Self>, _>>()?;
        Ok(Self(lists.into_iter().flat_map(|list| list.0).collect()))
    }

    /// The one message that the officers are sent.
    pub fn notice(&self) -> Report {
        let mut report = Report::new(format!("Officers: an update corrected {}", self.counted()), Tone::Caution);
        report.summary.push(say![
            "Raidbook was updated, and now counts the same uploads differently. ",
            Command::History,
            " explains each bonus, and ",
            Command::Review,
            " has any questions."
        ]);
        let more = self.0.len().saturating_sub(MOST_POSTED);
        let more = (more > 0).then(|| say![format!("And {more} more, which "), Command::Review, " lists."]);
        report.section("", self.lines().take(MOST_POSTED).chain(more));
        report
    }

    /// The line that officers' other replies carry.
    pub fn note(&self) -> Line {
        say![format!("An update of Raidbook corrected {}. See ", self.counted()), Command::Review, "."]
    }

    /// The list goes after the questions, which a long one would push off the first page.
    pub fn add_to_review(&self, review: &mut Report) {
        review.summary.push(say![
            format!("An update of Raidbook corrected {}, as listed below. ", self.counted()),
            Command::History,
            " explains each."
        ]);
        review.section("Corrected by the update", self.lines());
    }

    /// `Orrin: Harbinger Bands 20 → 10`
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        self.0.iter().map(|MovedBonus { team, player, item, item_name, was, is }| {
            say![
                team.as_ref().map(|team| format!("{team} · ")),
                format!("{player}: "),
                Span::Link { text: item_name.clone(), url: crate::loot::wowhead(*item) },
                format!(" {was} → {is}")
            ]
        })
    }

    fn counted(&self) -> String {
        count(self.0.len(), "bonus")
    }
}
