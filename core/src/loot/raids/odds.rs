//! Everybody's odds on one item, in the next raid or the latest, whether it is announced here or has a site's sheet.

use super::{
    Announced,
    characters::player_of,
    contest::{Contender, Reservers, contest, visible_reservers},
    find,
    picks::can_drop,
};
use crate::{
    game::{ItemId, Night, catalog},
    loot::{View, hidden::may_show, sheet_check::hard_reserves},
    records::HardReserve,
    report::{Refusal, Report, Tone, say, strong},
    request::raids::Step,
    rules::ledger::TeamSheet,
};
use serde_json::{Value, json};
use std::cmp::Reverse;

/// One raid's reserves of the item.
struct Field<'a> {
    view: View<'a>,
    /// `None` for a sheet that has no night yet.
    night: Option<Night>,
    is_past: bool,
    /// `None` if the asker may not see them.
    reservers: Option<Reservers>,
    /// Whether a reserver was left out for being on the bench.
    has_benched: bool,
    hard: Option<&'a HardReserve>,
    open_raid: Option<&'a Announced>,
}

impl<'a> Field<'a> {
    fn of_raid(view: View<'a>, raid: &'a Announced, item: ItemId) -> Option<Self> {
        let field = (raid.is_on(view) && can_drop(view, raid, item)).then(|| Self {
            view,
            night: Some(raid.night(&view.ledger.calendar)),
            is_past: false,
            reservers: visible_reservers(view, raid, item),
            has_benched: false,
            hard: raid.hard_reserve(item),
            open_raid: raid.is_open(view.asker.now).then_some(raid),
        });
        field.map(|field| field.without_the_bench_of(raid))
    }

    fn of_sheet(view: View<'a>, night: Option<Night>, sheet: &'a TeamSheet, item: ItemId) -> Option<Self> {
        let own = || sheet.reserves.iter().filter(move |((_, reserved), _)| *reserved == item);
        let is_shown = may_show(view, sheet, item);
        let is_in_it = catalog::drops_in(item, &sheet.raids) == Some(true) || (is_shown && own().next().is_some());
        is_in_it.then(|| Self {
            view,
            night,
            is_past: night.is_some_and(|night| night < view.tonight() || view.ledger.is_closed(night)),
            reservers: is_shown.then(|| own().map(|((player, _), times)| (player.clone(), *times)).collect()),
            has_benched: false,
            hard: hard_reserves(sheet).get(&item).copied().filter(|_| is_shown),
            open_raid: None,
        })
    }

    fn without_the_bench_of(mut self, raid: &Announced) -> Self {
        if let Some(reservers) = &mut self.reservers {
            for made in raid.sign_ups.iter().filter(|made| made.is_benched()) {
                self.has_benched |= reservers.remove(&player_of(self.view, &made.character)).is_some();
            }
        }
        self
    }

    fn contenders(&self, item: ItemId) -> Vec<Contender> {
        let night = self.night.filter(|_| !self.is_past).unwrap_or(self.view.coming_night());
        self.reservers.as_ref().map(|reservers| contest(self.view, night, item, reservers)).unwrap_or_default()
    }
}

fn find_field<'a>(view: View<'a>, typed: &str) -> Result<(ItemId, Option<Field<'a>>), Refusal> {
    let (ledger, now) = (view.ledger, view.asker.now);
    let raids = Vec::from_iter(view.asker.raids.iter().filter(|raid| raid.team == ledger.team && raid.is_on(view)));
    let next = raids.iter().min_by_key(|raid| raid.starts_at);
    let item = next.map_or_else(|| view.find_item(typed), |raid| find::item(view, raid, typed))?;

    let mut ahead = Vec::from_iter(raids.iter().filter_map(|raid| Field::of_raid(view, raid, item)));
    let sheets = ledger.current_sheets(now).into_iter();
    let sheets = sheets.filter(|(_, sheet)| raids.iter().all(|raid| !sheet.placed.answers_to(&raid.id)));
    // A team may sign up here and reserve on a site.
    let of_site = |(night, sheet)| {
        let field = Field::of_sheet(view, night, sheet, item).filter(|field| !field.is_past)?;
        let is_its_raid = |raid: &&Announced| {
            Some(raid.night(&ledger.calendar)) == night && !raid.has_reserves() && can_drop(view, raid, item)
        };
        Some(raids.iter().copied().filter(is_its_raid).fold(field, Field::without_the_bench_of))
    };
    ahead.extend(sheets.filter_map(of_site));
    let has_reservers =
        |field: &Field| field.has_benched || field.reservers.as_ref().is_none_or(|reservers| !reservers.is_empty());
    let next =
        ahead.into_iter().min_by_key(|field| (field.night.is_none(), field.night, Reverse(has_reservers(field))));
    let latest = || {
        let on = |&night: &Night| {
            ledger
                .sheets_of(night)
                .filter_map(|sheet| Field::of_sheet(view, Some(night), sheet, item))
                .max_by_key(has_reservers)
        };
        ledger.nights.keys().rev().find_map(on)
    };
    Ok((item, next.or_else(latest)))
}

/// On a server with several teams, somebody who names none means the only team that has a raid ahead.
fn team_meant(view: View<'_>) -> Result<View<'_>, Refusal> {
    let raids = find::raid(view.book, view.asker, None, |_| ());
    Ok(view.book.meant_view(view.asker)?.or(raids.ok().map(|(view, _)| view)).unwrap_or(view))
}

pub(crate) fn odds_report(view: View, typed: &str) -> Result<Report, Refusal> {
    let view = team_meant(view)?;
    let (item, field) = find_field(view, typed)?;
    let mut report = view.report(format!("Odds: {}", view.book.item_label(item)), Tone::Plain);
    let Some(field) = field else {
        return Ok(report.saying("It drops in no raid that is announced here or has a reserve sheet."));
    };
    report.summary.push(say![match field.night {
        Some(night) if field.is_past => format!("With the reserves of {}, and today's bonuses.", view.night(night)),
        Some(night) => format!("For the raid of {}.", view.night(night)),
        None => "For the newest sheet.".to_owned(),
    }]);
    let contenders = field.contenders(item);
    report.summary.extend(match field.hard {
        Some(hard) => Some(say![strong("It is hard-reserved"), hard.for_whom(), "."]),
        None if field.reservers.is_none() => {
            Some(say!["Its reserves are hidden until the raid is closed, and so are the odds."])
        }
        None => contenders.is_empty().then(|| {
            say![if field.has_benched { "Only the bench has reserved it." } else { "Nobody has reserved it." }]
        }),
    });
    report.section("", contenders.iter().map(|one| say![strong(one.percent()), " ", one.label()]));
    if !contenders.is_empty() {
        let pugs = contenders
            .iter()
            .any(|one| one.is_pug)
            .then_some(" No bonus counts if a pug ties or beats the best plain roll.");
        let how = "These are the chances if one copy drops and everybody rolls: 1 to 100 plus the bonus, the better of two for ×2, and ties split evenly.";
        report.notes.push(say![how, pugs]);
    }
    report.offers.extend(field.open_raid.map(|raid| raid.offer("Reserve", Step::Open)));
    Ok(report)
}

pub(crate) fn odds_rows(view: View, typed: &str) -> Result<Vec<Value>, Refusal> {
    let (item, field) = find_field(team_meant(view)?, typed)?;
    let row =
        |one: Contender| json!({ "player": one.player, "bonus": one.bonus, "rolls": one.rolls, "chance": one.chance });
    Ok(field.iter().flat_map(|field| field.contenders(item)).map(row).collect())
}
