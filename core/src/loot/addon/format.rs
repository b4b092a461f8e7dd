//! Which version of the addon's formats a team needs. `store/Formats.lua` decides the same for saves and syncs.
//!
//! Version 2 only adds to version 1, but an addon that reads only version 1 would pass over what it adds, or call it
//! damage. A team therefore gets version 1 for as long as such an addon counts it rightly.

use super::recent::recent_sheets;
use crate::{
    game::{Moment, Night, catalog},
    loot::View,
    records::{Attendance, Resets, Rule, SlotLocks, addon::AddonFormat},
    rules::{ledger::Loot, tally::attendance::RollCall},
};
use std::collections::BTreeSet;

/// The addon can still merge what it did in this many nights before the export, and never uploaded.
const OPEN_NIGHTS: i64 = 14;

/// The first night that the string's checkpoint leaves open.
pub(super) fn first_open_night(view: View) -> Night {
    view.tonight().plus(-OPEN_NIGHTS)
}

pub(crate) fn format_needed(view: View) -> AddonFormat {
    let (ledger, from) = (view.ledger, first_open_night(view));
    // A win on an earlier night of a sheet that is still in use has used a reserve up.
    let since =
        recent_sheets(view, from).filter_map(|sheet| sheet.placed.all_nights.first()).fold(from, |a, b| a.min(*b));
    let is_new = ledger.rules.people.alts().next().is_some()
        || rules_that_count(view, from).any(|rule| !is_in_first_format(rule) && !is_off(rule))
        || has_short_lockouts(view, from)
        || recent_sheets(view, from)
            .flat_map(|sheet| &sheet.placed.in_force().signed_up)
            .any(|all| !all.bench.is_empty())
        || ledger.register.nights.range(from..).any(|(night, call)| says_more_than_absent(view, *night, call))
        || ledger.loot.iter().rev().take_while(|loot| loot.night >= since).any(resets_another_bonus);
    if is_new { AddonFormat::NEWEST } else { AddonFormat::FIRST }
}

pub(super) fn is_in_first_format(rule: Rule) -> bool {
    use Rule::*;
    matches!(rule, Increment(_) | ReserveLimit(_) | Cap(_) | OncePerLockout(_) | OnlyIfDropped(_) | Forfeit(_))
}

fn is_off(rule: Rule) -> bool {
    use Rule::*;
    matches!(
        rule,
        Absence(None)
            | Exclude { on: false, .. }
            | EarningLimit(None)
            | ShortLockout { began: None, .. }
            | Person(false)
            | Slots(SlotLocks::All)
    )
}

/// The settings that are in force on some night from this one on. A win keeps the rule for slots of its own night.
fn rules_that_count(view: View<'_>, from: Night) -> impl Iterator<Item = Rule> {
    let (all, start) = (&view.ledger.rules.rules, view.ledger.calendar.span(from).start);
    let counts = move |(place, &(begins, rule)): (usize, &(Moment, Rule))| {
        let begins = if matches!(rule, Rule::Slots(_)) { begins } else { begins.max(start) };
        let overrules = |(at, later): &(Moment, Rule)| *at <= begins && later.sets_the_same_as(rule);
        (!all[place + 1..].iter().any(overrules)).then_some(rule)
    };
    all.iter().enumerate().filter_map(counts)
}

/// Version 1 counts every lockout by the week.
fn has_short_lockouts(view: View, from: Night) -> bool {
    let reserved = recent_sheets(view, from).flat_map(|sheet| sheet.raids.iter().copied());
    let held = view.bonuses().all().filter_map(|(_, item, _)| catalog::only_raid(item));
    rules_that_count(view, from).any(|rule| matches!(rule, Rule::OncePerLockout(Some(_))))
        && reserved.chain(held).any(|raid| raid.has_a_short_lockout())
}

/// In version 1 a reserver is absent exactly if some close says so, and nobody is on the bench.
fn says_more_than_absent(view: View, night: Night, call: &RollCall) -> bool {
    let mut absent = BTreeSet::new();
    let takes_back = call.closes.iter().flat_map(|close| &close.said).any(|(player, said)| {
        absent.extend((*said == Attendance::Absent).then_some(player));
        *said != Attendance::Absent && absent.contains(player)
    });
    let mut reservers = view.ledger.sheets_of(night).flat_map(|sheet| sheet.reserves.keys());
    let has_signed_out = |player| call.signs.get(player).is_some_and(|mark| mark.attendance == Attendance::Absent);
    takes_back || call.ever_benched().next().is_some() || reservers.any(|(player, _)| has_signed_out(player))
}

/// In version 1 a win resets its winner's bonus on the item that dropped, and no other.
fn resets_another_bonus(loot: &Loot) -> bool {
    loot.reserve.is_some() || loot.trade.as_ref().is_some_and(|trade| trade.resets != Resets::Receiver)
}
