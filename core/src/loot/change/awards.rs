//! An officer's corrections to the loot ledger. Each holds through every later upload.

use super::Proposal;
use crate::{
    game::{AwardId, ItemId, Moment, Night, Span, catalog, time_of_day},
    journal::Fact,
    loot::View,
    records::{Award, When},
    report::{Refusal, Thing, say},
    rules::ledger::Loot,
    text::{count, snippet, tidy},
};

const LONGEST_ITEM_NAME: usize = 100;

impl<'a> View<'a> {
    fn find_award(self, typed: &str) -> Result<&'a Loot, Refusal> {
        let is_meant = |loot: &&Loot| *loot.award.id.0 == *typed.trim() || self.award_label(loot) == typed.trim();
        let is_known = || self.book.awards.iter().any(|one| *one.award.id.0 == *typed.trim());
        let missing =
            || if is_known() { Refusal::UncountedAward } else { Refusal::unknown(Thing::Award, typed, Vec::new()) };
        self.ledger.loot.iter().rfind(is_meant).ok_or_else(missing)
    }

    pub(super) fn void_award(self, award: &str) -> Result<Proposal, Refusal> {
        let loot = self.find_award(award)?;
        Ok(Proposal::new(
            format!("Voided {}", self.award_label(loot)),
            [Fact::VoidAward { award: loot.award.id.clone() }],
        )
        .saying(say![self.award(loot), " stops counting, whatever is uploaded later."])
        .sweeping("Void this award?".to_owned()))
    }

    pub(super) fn pick_slot(self, award: &str, slot: &str) -> Result<Proposal, Refusal> {
        let loot = self.find_award(award)?;
        let item = self.book.item_label(loot.item);
        let choices = catalog::item(loot.item)
            .map(|item| &item.slots)
            .filter(|slots| slots.len() > 1)
            .ok_or_else(|| Refusal::NoSlotChoice(item.clone()))?;
        let typed = slot.trim().to_lowercase();
        let is_meant = |choice: &&catalog::Slot| {
            choice.label().to_lowercase() == typed || catalog::Slot::taken_by(&typed) == Some(**choice)
        };
        let slot = *choices.iter().find(is_meant).ok_or_else(|| Refusal::WrongSlot {
            item,
            slots: choices.iter().map(|slot| slot.label().to_lowercase()).collect(),
        })?;
        let summary = format!("{} locks: {}", self.award_label(loot), slot.label().to_lowercase());
        Ok(Proposal::new(summary, [Fact::SlotPick { award: loot.award.id.clone(), slot }]))
    }

    fn when(self, night: Option<&str>) -> Result<(Night, Moment), Refusal> {
        let night = night.map_or(Ok(self.tonight()), |typed| self.find_night(typed))?;
        if night > self.tonight() {
            return Err(Refusal::InTheFuture(night.long()));
        }
        Ok((night, self.ledger.during_raid(night).min(self.asker.now)))
    }

    pub(super) fn add_award(
        self,
        item: &str,
        player: Option<&str>,
        night: &str,
        off_spec: bool,
    ) -> Result<Proposal, Refusal> {
        let (item, winner, (night, at)) =
            (self.find_item(item)?, player.map(|typed| self.stored_name(typed)).transpose()?, self.when(Some(night))?);
        let to = winner.as_ref().map_or("as disenchanted".to_owned(), |name| format!("for {}", name.written()));
        let id = AwardId(format!("added-{}", self.book.journal.next_id()).into());
        let award = Award {
            id,
            at: When::Exactly(at),
            item,
            item_name: None,
            winner,
            awarder: None,
            sheet: None,
            reserved: None,
            off_spec,
            bonus_loot: false,
            gold: None,
            boosted: false,
            redone: None,
        };
        let summary = format!("Added {} {to} on {}", self.book.item_label(item), night.long());
        Ok(Proposal::new(summary, [Fact::Added { team: self.ledger.team, award: award.into() }])
            .saying("If Gargul's file later brings the same award, it is listed twice. The night's audit flags that."))
    }

    pub(super) fn reassign(self, award: &str, player: Option<&str>, off_spec: bool) -> Result<Proposal, Refusal> {
        let (loot, winner) = (self.find_award(award)?, player.map(|typed| self.stored_name(typed)).transpose()?);
        let to = winner.as_ref().map_or("disenchanted".to_owned(), |name| {
            format!("{}'s{}", name.written(), if off_spec { ", off-spec" } else { "" })
        });
        Ok(Proposal::new(
            format!("{} is now {to}", self.award_label(loot)),
            [Fact::Reassign { award: loot.award.id.clone(), winner, off_spec }],
        )
        .saying(say![self.award(loot), format!(" becomes {to}, whatever is uploaded later.")])
        .sweeping("Reassign this award?".to_owned()))
    }

    pub(super) fn craft(self, player: &str, item: &str, night: Option<&str>, locks: bool) -> Result<Proposal, Refusal> {
        let (name, item) = (self.stored_name(player)?, self.find_item(item)?);
        let label = self.book.item_label(item);
        let Some([slot]) = catalog::item(item).map(|item| item.slots.as_slice()) else {
            return Err(Refusal::NoSlot(label));
        };
        let last_word =
            self.decided().crafted.iter().rfind(|(other, piece, _)| other.could_be(&name) && *piece == item);
        let is_news = locks || last_word.is_some_and(|(.., at)| at.is_some());
        let summary = format!(
            "{}'s crafted {label} {}: {}",
            name.written(),
            if locks { "locks" } else { "does not lock" },
            slot.label().to_lowercase()
        );
        let at = Some(self.when(night)?.1).filter(|_| locks);
        Ok(Proposal::new(summary, is_news.then_some(Fact::Crafted { team: self.ledger.team, player: name, item, at })))
    }

    /// Both times are within one night, so 23:00 to 01:30 runs past midnight.
    pub(super) fn no_track(self, night: &str, from: &str, until: &str) -> Result<Proposal, Refusal> {
        let night = self.find_night(night)?;
        let time = |typed: &str| time_of_day(typed).ok_or_else(|| Refusal::BadTime(snippet(typed)));
        let (from, until, calendar) = (time(from)?, time(until)?, &self.ledger.calendar);
        let (start, end) = (calendar.during(night, from), calendar.during(night, until));
        let span = Span { start, end: if end > start { end } else { calendar.span(night).end } };
        let hours = format!("{} from {} to {}", night.long(), from.format("%H:%M"), calendar.clock(span.end));
        Ok(Proposal::new(format!("Not tracking {hours}"), [Fact::NoTrack { team: self.ledger.team, span }])
            .saying("No award of that time counts, whether it is here already or uploaded later.")
            .sweeping(format!("Stop tracking {hours}?")))
    }

    /// Items of the catalog keep their names, so that a reward's row cannot rename its token.
    pub(super) fn name_items(self, names: &[(ItemId, String)]) -> Proposal {
        let is_news = |(item, name): &&(ItemId, String)| {
            catalog::item(catalog::as_dropped(*item)).is_none() && self.book.item_name(*item) != *name
        };
        let facts: Vec<Fact> = names
            .iter()
            .filter(is_news)
            .map(|(item, name)| Fact::ItemName { item: *item, name: name.clone() })
            .collect();
        Proposal::new(format!("Named {}", count(facts.len(), "item")), facts)
            .saying("Only names are taken, and only for items that are not built in.")
    }

    pub(super) fn name_item(self, item: &str, name: &str) -> Result<Proposal, Refusal> {
        let (item, name) = (self.find_item(item)?, tidy(name));
        if !(1..=LONGEST_ITEM_NAME).contains(&name.chars().count()) {
            return Err(Refusal::BadName(snippet(&name)));
        }
        Ok(Proposal::new(
            format!("Item {item} is called {name}"),
            (self.book.item_name(item) != name).then_some(Fact::ItemName { item, name }),
        ))
    }
}
