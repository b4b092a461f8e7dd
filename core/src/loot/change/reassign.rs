//! Giving an award to another player, to put a mistake right or to record a trade.

use super::{
    Plan, Proposal, awards::find_award, corrections::checked_reason, is_agreed, nothing_changed_yet,
    plan_without_change,
};
use crate::{
    game::{ItemId, Name},
    journal::{Draft, Fact, Traded},
    loot::View,
    records::Resets,
    report::{Line, Next, Refusal, Span, Tone, say, strong},
    request::{Change, Consent, Reassignment},
    rules::{
        ledger::Loot,
        tally::{Player, Tally},
    },
    text::listed,
};
use std::collections::BTreeSet;

/// What a reassignment is about, once its names are looked up.
struct Parties<'a> {
    loot: &'a Loot,
    receiver: Option<(Player, Name)>,
    /// Who gave the item away, if it was a trade.
    giver: Option<(Player, Name)>,
}

impl Reassignment {
    /// Whose bonus resets, or `None` for a mistake. Only a trade has a giver to name.
    fn resets(&self) -> Option<Resets> {
        self.trade.or(self.from.as_ref().map(|_| Resets::Receiver))
    }
}

impl<'a> Parties<'a> {
    fn of(view: View<'a>, asked: &Reassignment) -> Result<Self, Refusal> {
        let loot = find_award(view, &asked.award)?;
        let named = |typed: &Option<String>| typed.as_deref().map(|typed| view.named_player(typed)).transpose();
        let in_full = |player: &Player| Some((player.clone(), view.ledger.names.in_full(player)?));
        // Nobody trades with a disenchant, so a trade that names no receiver leaves the item where it is.
        let holder = loot.winner.as_ref().filter(|_| asked.resets().is_some());
        let receiver = named(&asked.player)?.or_else(|| in_full(holder?));
        let is_receiver = |player: &Player| receiver.as_ref().is_some_and(|(receiver, _)| receiver == player);
        // However often an item changes hands, the giver is whoever first won it.
        let first_winner = match (&loot.trade, &loot.winner) {
            (Some(trade), _) => Some(&trade.from),
            (None, Some(winner)) if is_receiver(winner) => loot.was.as_ref().and_then(Option::as_ref),
            (None, winner) => winner.as_ref(),
        };
        let giver = named(&asked.from)?.or_else(|| in_full(first_winner?));
        Ok(Self { loot, giver, receiver })
    }

    /// The giver and the receiver, if they are two players.
    fn traders(&self) -> Result<[&(Player, Name); 2], Refusal> {
        match (&self.giver, &self.receiver) {
            (_, None) => Err(Refusal::NoReceiver),
            (None, _) => Err(Refusal::NoGiver),
            (Some(giver), Some(receiver)) if giver.0 == receiver.0 => Err(Refusal::OwnTrade(giver.0.to_string())),
            (Some(giver), Some(receiver)) => Ok([giver, receiver]),
        }
    }
}

pub(super) fn propose(view: View, change: &Change) -> Option<Result<Proposal, Refusal>> {
    let Change::Reassign(asked) = change else { return None };
    Some(reassign(view, asked))
}

/// The preview of an award that can have been traded is a choice, unless the officer has made it already.
pub(super) fn plan(view: View, change: &Change, consent: Consent) -> Option<Result<Plan, Refusal>> {
    let Change::Reassign(asked @ Reassignment { trade: None, .. }) = change else { return None };
    let parties = Parties::of(view, asked).ok().filter(|_| !is_agreed(view, consent))?;
    let [(giver, _), (receiver, _)] = parties.traders().ok()?;
    Some(choices(view, asked, consent, parties.loot, [giver, receiver]))
}

fn reassign(view: View, asked: &Reassignment) -> Result<Proposal, Refusal> {
    let parties = Parties::of(view, asked)?;
    let Parties { loot, receiver, .. } = &parties;
    let stays = loot.winner.as_ref() == receiver.as_ref().map(|(player, _)| player);
    let off_spec = asked.off_spec || (asked.resets().is_some() && stays && loot.award.off_spec);
    let to = receiver.as_ref().map_or("disenchanted".to_owned(), |(_, name)| {
        format!("{}'s{}", name.written(), if off_spec { ", off-spec" } else { "" })
    });
    let (mut how, mut trade) = (String::new(), None);
    if let Some(resets) = asked.resets() {
        let [(giver, from), (receiver, _)] = parties.traders()?;
        how = format!(" by a trade from {giver} ({})", resets.outcome(giver, receiver));
        trade = Some(Traded { from: from.clone(), resets });
    }
    let question = if trade.is_some() { "Record this trade?" } else { "Reassign this award?" };
    let reason = Some(checked_reason(asked.reason.as_deref())?).filter(|reason| !reason.is_empty());
    let shown = reason.as_ref().map(|reason| format!("Everyone will see the reason: “{reason}”"));
    let winner = receiver.as_ref().map(|(_, name)| name.clone());
    let fact = Fact::Reassign { award: loot.award.id.clone(), winner, off_spec, trade, reason };
    Ok(Proposal::new(format!("{} is now {to}{how}", view.award_label(loot)), [fact])
        .saying(say![view.award(loot), format!(" becomes {to}{how}, whatever is uploaded later.")])
        .saying(shown)
        .sweeping(question.to_owned()))
}

/// Shows what a mistake and each kind of trade would do to the two players' bonuses, with a button for each.
fn choices(
    view: View,
    asked: &Reassignment,
    consent: Consent,
    loot: &Loot,
    traders: [&Player; 2],
) -> Result<Plan, Refusal> {
    let [giver, receiver] = traders;
    let choice = |trade| Reassignment { trade, player: Some(receiver.to_string()), ..asked.clone() };
    let Proposal { summary, facts, .. } = reassign(view, &choice(Some(Resets::Receiver)))?;
    let (book, _) = view.book.with_batch(view.asker, summary, vec![Draft::of_decisions(facts)])?;
    let after = view.in_book(&book);
    let traded = after.ledger.loot_of(loot.night).iter().find(|other| other.award.id == loot.award.id).unwrap_or(loot);
    let items = BTreeSet::from_iter(loot.items().chain(traded.items()));
    let tallies = after.ledger.tallies_of_a_trade(after.decisions(), traded, view.coming_night());

    let mistake = asked.from.is_none().then_some(None);
    let title = if mistake.is_some() { "A mistake, or a trade?" } else { "Whose bonus resets?" };
    let mut report = view.report(title, Tone::Caution);
    report.summary.push(nothing_changed_yet(consent));
    report.summary.extend(reassign(view, asked)?.lines);
    report.summary.push(say![format!("Either way, the item counts as {receiver}'s loot and fills their slot.")]);
    let mut outcomes = Vec::new();
    for trade in mistake.into_iter().chain(Resets::ALL.map(Some)) {
        let label = match trade {
            None => "A mistake".to_owned(),
            Some(Resets::Receiver) => format!("Trade: reset {receiver}"),
            Some(Resets::Giver) => format!("Trade: reset {giver}"),
            Some(Resets::Both) => "Trade: reset both".to_owned(),
            Some(Resets::Neither) => "Trade: reset neither".to_owned(),
        };
        // A mistake resets the same bonus as a trade that resets the receiver's.
        let tally = tallies.iter().find(|(resets, _)| *resets == trade.unwrap_or(Resets::Receiver));
        let bonuses = tally.into_iter().flat_map(|(_, tally)| traders.map(|one| bonus_moved(view, tally, &items, one)));
        outcomes.extend([say![strong(&label)], say![Span::Detail, Line::join(bonuses, " · ")]]);
        let seen = view.book.journal.next_id();
        report.offers.push(view.offer(label, Next::Confirm { change: Change::Reassign(choice(trade)), seen }));
    }
    report.section("What each choice does to the bonuses", outcomes);
    let is_open = !view.ledger.is_closed(loot.night);
    report.notes.extend(is_open.then(|| say!["A reserve that is not reset earns as usual when the night is closed."]));
    Ok(plan_without_change(view.book, report, None, view.asker))
}

/// `Ann 20 → 0`, or `Ann stays 20`, for each of the award's ids on which the player has a bonus.
fn bonus_moved(view: View, after: &Tally, items: &BTreeSet<ItemId>, player: &Player) -> String {
    let bonuses = view.bonuses();
    let moved = (items.iter().map(|item| [bonuses.of(player, *item), after.bonus(bonuses.holder(player), *item)]))
        .filter(|bonuses| *bonuses != [0, 0])
        .map(|[was, is]| if was == is { format!("stays {is}") } else { format!("{was} → {is}") });
    let moved = listed(moved, "and");
    format!("{player} {}", if moved.is_empty() { "stays 0" } else { &moved })
}
