//! Giving an award to another player, to put a mistake right or to record a trade.

use super::{Plan, Proposal, awards::find_award, carry_out, corrections::checked_reason};
use crate::{
    game::Name,
    journal::{Draft, Fact, Traded},
    loot::View,
    records::Resets,
    report::{Line, Next, Refusal, Section, Span, say, strong},
    request::{Change, Consent, Reassignment},
    rules::{ledger::Loot, tally::Player},
    text::listed,
};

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

pub(super) fn plan(view: View, change: &Change, consent: Consent) -> Option<Result<Plan, Refusal>> {
    let Change::Reassign(asked) = change else { return None };
    let planned = reassign(view, asked).and_then(|proposal| carry_out(view, proposal, change, consent));
    Some(planned.and_then(|plan| match (&plan.change, asked.trade) {
        (None, None) => with_choices(view, asked, plan),
        _ => Ok(plan),
    }))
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

/// Turns a preview into a choice between a mistake and each kind of trade, if the item can have been traded.
fn with_choices(view: View, asked: &Reassignment, mut preview: Plan) -> Result<Plan, Refusal> {
    let parties = Parties::of(view, asked)?;
    let Ok([(giver, _), (receiver, _)]) = parties.traders() else { return Ok(preview) };
    let mistake = asked.from.is_none().then_some(None);
    let mut outcomes = Vec::new();
    let report = &mut preview.report;
    report.offers.clear();
    for trade in mistake.into_iter().chain(Resets::ALL.map(Some)) {
        let choice = Reassignment { trade, player: Some(receiver.to_string()), ..asked.clone() };
        let Proposal { summary, facts, .. } = reassign(view, &choice)?;
        let (book, _) = view.book.with_batch(view.asker, summary, vec![Draft::of_decisions(facts)])?;
        let label = match trade {
            None => "A mistake".to_owned(),
            Some(Resets::Receiver) => format!("Trade: reset {receiver}"),
            Some(Resets::Giver) => format!("Trade: reset {giver}"),
            Some(Resets::Both) => "Trade: reset both".to_owned(),
            Some(Resets::Neither) => "Trade: reset neither".to_owned(),
        };
        let after = view.in_book(&book);
        let bonuses = [giver, receiver].map(|player| bonus_moved(view, after, parties.loot, player));
        outcomes.extend([say![strong(&label)], say![Span::Detail, Line::join(bonuses, " · ")]]);
        let seen = view.book.journal.next_id();
        report.offers.push(view.offer(label, Next::Confirm { change: Change::Reassign(choice), seen }));
    }
    report.title = view.titled(if mistake.is_some() { "A mistake, or a trade?" } else { "Whose bonus resets?" });
    report.summary.push(say![format!("Either way, the item counts as {receiver}'s loot and fills their slot.")]);
    let unclosed = !view.ledger.is_closed(parties.loot.night);
    report.notes.extend(unclosed.then(|| say!["A reserve that is not reset earns as usual when the night is closed."]));
    report.sections = vec![Section::new("What each choice does to the bonuses", outcomes)];
    Ok(preview)
}

/// `Ann 20 → 0`, or `Ann stays 20`, for each id of the award on which the player has a bonus.
fn bonus_moved(before: View, after: View, loot: &Loot, player: &Player) -> String {
    let changed = after.ledger.loot_of(loot.night).iter().find(|other| other.award.id == loot.award.id);
    let items = std::collections::BTreeSet::from_iter(loot.items().chain(changed.into_iter().flat_map(Loot::items)));
    let bonuses = items.into_iter().map(|item| [before, after].map(|view| view.bonuses().of(player, item)));
    let moved = bonuses
        .filter(|bonuses| *bonuses != [0, 0])
        .map(|[was, is]| if was == is { format!("stays {is}") } else { format!("{was} → {is}") });
    let moved = listed(moved, "and");
    format!("{player} {}", if moved.is_empty() { "stays 0" } else { &moved })
}
