//! Under some house rules, an answer moves more bonuses than those that its question is about.

use super::{Doubt, DoubtKind};
use crate::{
    game::{ItemId, Night},
    records::Rule,
    rules::{ledger::Ledger, tally::Player},
};
use std::collections::BTreeSet;

/// Which of the rules that tie one bonus to another a team has ever had.
#[derive(Default)]
pub(super) struct KnockOn {
    absence: bool,
    earning_limit: bool,
    forfeit: bool,
    only_if_dropped: bool,
}

impl KnockOn {
    pub fn of(ledger: &Ledger) -> Self {
        let mut all = Self::default();
        for (_, rule) in &ledger.rules.rules {
            all.absence |= matches!(rule, Rule::Absence(Some(_)));
            all.earning_limit |= matches!(rule, Rule::EarningLimit(Some(_)));
            all.forfeit |= *rule == Rule::Forfeit(true);
            all.only_if_dropped |= *rule == Rule::OnlyIfDropped(true);
        }
        all
    }

    /// Every bonus that the answer to a doubt about this night could move.
    pub fn lines(&self, ledger: &Ledger, doubt: &Doubt, night: Night) -> Vec<(Player, Option<ItemId>)> {
        let mut lines = doubt.lines.clone();
        let is_about_reserves = matches!(doubt.kind, DoubtKind::Name(_) | DoubtKind::NewerSheet(..));
        let is_listed = |player: &Player| {
            let own = (player.clone(), ItemId(0))..=(player.clone(), ItemId(u32::MAX));
            ledger.sheets_of(night).any(|sheet| sheet.reserves.range(own.clone()).next().is_some())
        };
        for player in BTreeSet::from_iter(doubt.lines.iter().map(|(player, _)| player)) {
            // A person's only sign of having come may be the reserve or the win that is in doubt.
            if self.absence && (is_about_reserves || !is_listed(player)) {
                lines.extend(ledger.rules.people.characters(player).map(|one| (one.clone(), None)));
            } else if self.earning_limit || (self.forfeit && is_about_reserves) {
                lines.push((player.clone(), None));
            }
        }
        if self.only_if_dropped && matches!(doubt.kind, DoubtKind::TakenBack(_) | DoubtKind::LinkedItem(_)) {
            let items = BTreeSet::from_iter(doubt.lines.iter().filter_map(|(_, item)| *item));
            let reserves = ledger.sheets_of(night).flat_map(|sheet| sheet.reserves.keys());
            let waiting = reserves.filter(|(_, item)| items.contains(item));
            lines.extend(waiting.map(|(player, item)| (player.clone(), Some(*item).filter(|_| !self.earning_limit))));
        }
        lines
    }
}
