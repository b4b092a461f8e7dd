//! Officers' opening balances, corrections and clears, as the tally takes them.

use super::{Allowance, Ledger, LedgerFull};
use crate::{
    game::{BatchId, ItemId, Moment, Name, Night, catalog},
    journal::{BonusChange, InGame},
    records::Amount,
    rules::{
        resolve::{
            decisions::{Opening, TeamDecisions},
            openings,
        },
        tally::{Corrected, CorrectionKind, Player, Seen},
    },
};
use foldhash::HashMap;
use std::collections::BTreeSet;

enum Adjustment {
    One(Corrected),
    /// A clear of one player's bonuses, or of everyone's.
    Clear {
        at: Moment,
        batch: BatchId,
        seen: Seen,
        player: Option<Player>,
        reason: String,
    },
}

impl Ledger {
    fn adjustments(&self, own: &TeamDecisions) -> Vec<Adjustment> {
        let opened = own.openings.iter().flat_map(|opening| {
            let (night, batch) = (self.calendar.night_of_stored(opening.night), opening.batch);
            self.balances(opening, night).into_iter().map(move |(player, item, points)| Corrected {
                at: self.calendar.span(night).end,
                night,
                batch,
                seen: Seen::Until(None),
                player,
                item,
                amount: Amount::Set(points),
                reason: crate::rules::tally::OPENING_BALANCE.to_owned(),
                kind: CorrectionKind::Opening,
            })
        });
        let made = own.corrections.iter().map(|(batch, made)| Corrected {
            at: made.at,
            night: self.calendar.night_of(made.at),
            batch: *batch,
            seen: Seen::Before(*batch),
            player: self.names.player(&made.player),
            item: catalog::as_dropped(made.item),
            amount: made.amount,
            reason: made.reason.clone(),
            kind: CorrectionKind::Single,
        });
        let clears = own.clears.iter().filter(|clear| !self.spares(clear.player.as_ref(), clear.is_removal));
        let clears = clears.map(|clear| Adjustment::Clear {
            at: clear.at,
            batch: clear.batch,
            seen: Seen::Before(clear.batch),
            player: clear.player.as_ref().map(|name| self.names.player(name)),
            reason: clear.reason.clone(),
        });
        let in_game = own.in_game.iter().flat_map(|(batch, event)| {
            event.changes.iter().filter_map(|change| self.made_in_game(*batch, event, change))
        });
        opened.chain(made).map(Adjustment::One).chain(clears).chain(in_game).collect()
    }

    /// Where characters share their bonuses, a row stands only if no other character's is higher.
    fn balances(&self, opening: &Opening, night: Night) -> Vec<(Player, ItemId, u32)> {
        let mut rows = Vec::from_iter(
            opening.balances.iter().map(|(name, item, points)| (self.names.player(name), *item, *points)),
        );
        let bonuses = self.bonuses_on(night);
        let own: HashMap<_, _> = rows.iter().map(|(player, item, points)| ((player.clone(), *item), *points)).collect();
        rows.retain(|(player, item, points)| {
            let mut others = bonuses.sharers(player).into_iter().filter(|other| other != player);
            others.all(|other| own.get(&(other, *item)) <= Some(points))
        });
        rows
    }

    /// Whether to ignore a clear. Removing a misspelt name must not wipe the player whom it is later merged into.
    fn spares(&self, player: Option<&Name>, is_removal: bool) -> bool {
        is_removal && player.is_some_and(|name| self.names.is_merged(name))
    }

    fn made_in_game(&self, batch: BatchId, event: &InGame, change: &BonusChange) -> Option<Adjustment> {
        let (at, reason) = (change.at, format!("in game, as {}", event.by));
        let seen = Seen::Until(change.follows.map(|night| self.calendar.span(self.calendar.night_of(night)).end));
        let player = change.player.as_ref().map(|name| self.names.player(name));
        Some(match change.item {
            _ if self.spares(change.player.as_ref(), change.is_removal) => return None,
            Some((item, amount)) => Adjustment::One(Corrected {
                at,
                night: self.calendar.night_of(at),
                batch,
                seen,
                player: player?,
                item: catalog::as_dropped(item),
                amount,
                reason,
                kind: CorrectionKind::Single,
            }),
            None => Adjustment::Clear { at, batch, seen, player, reason },
        })
    }

    /// All corrections in the order they were made, with each clear spread over the bonuses that it could reach.
    pub fn corrections(&self, own: &TeamDecisions, allowance: &mut Allowance) -> Result<Vec<Corrected>, LedgerFull> {
        let adjustments = self.adjustments(own);
        let mut accounts: BTreeSet<(Player, ItemId)> = BTreeSet::new();
        if adjustments.iter().any(|adjustment| matches!(adjustment, Adjustment::Clear { .. })) {
            accounts.extend(self.sheets.iter().flat_map(|sheet| sheet.reserves.keys().cloned()));
            accounts.extend(adjustments.iter().filter_map(|adjustment| match adjustment {
                Adjustment::One(made) => Some((made.player.clone(), made.item)),
                Adjustment::Clear { .. } => None,
            }));
            let shared = accounts.iter().map(|(player, item)| (self.rules.people.main(player).clone(), *item));
            accounts.extend(Vec::from_iter(shared));
        }
        let mut all = Vec::new();
        for adjustment in adjustments {
            match adjustment {
                Adjustment::One(made) => all.push(made),
                Adjustment::Clear { at, batch, seen, player: only, reason } => {
                    let reached = match &only {
                        Some(only) => accounts.range((only.clone(), ItemId(0))..=(only.clone(), ItemId(u32::MAX))),
                        None => accounts.range(..),
                    };
                    allowance.take(reached.clone().count())?;
                    all.extend(reached.map(|(player, item)| Corrected {
                        at,
                        night: self.calendar.night_of(at),
                        batch,
                        seen,
                        player: player.clone(),
                        item: *item,
                        amount: Amount::Set(0),
                        reason: reason.clone(),
                        kind: CorrectionKind::Clear { everyone: only.is_none() },
                    }));
                }
            }
        }
        let holder = |made: &Corrected| match made.kind {
            CorrectionKind::Clear { .. } => made.player.clone(),
            _ => self.bonuses_on(made.night).holder(&made.player).clone(),
        };
        Ok(openings::in_order(all, own, holder))
    }

    /// The end of the last night whose grants somebody had seen. A reopened night counts: the addon may close it again.
    pub fn seen_until(&self, seen: Seen) -> Option<Moment> {
        seen.until(
            self.nights
                .iter()
                .filter_map(|(date, night)| Some((night.first_closed_in?, self.calendar.span(*date).end))),
        )
    }
}
