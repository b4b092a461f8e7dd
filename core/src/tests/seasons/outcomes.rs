//! Holds the bot's attendance and locked slots against the truth, once every question is answered.

use super::{
    bot::{Bot, Outcome},
    officer::Matching,
    world::{BURNING_CRUSADE, RAIDERS, World, bare},
};
use crate::{records::Attendance, request::Query};
use chrono::NaiveDate;
use serde::Deserialize;
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Debug,
};

/// The bot's night for each of the team's raids that ran.
type Nights = BTreeMap<usize, NaiveDate>;
/// Each person's nights present, on the bench and absent.
type Totals = BTreeMap<String, [usize; 3]>;

pub fn check(world: &World, bot: &Bot) -> Outcome {
    let matching = Matching::new(world, bot);
    let ours = (0..world.raids.len()).filter(|raid| world.raids[*raid].ours);
    let nights: Nights = ours.filter_map(|raid| Some((raid, *matching.nights_of(raid).first()?))).collect();
    let totals = check_each_roll(world, bot, &nights)?;
    // Wrath's two raids are of different phases, and totals and locks are for one phase.
    if BURNING_CRUSADE.contains(&world.raids[world.raids.len() - 1].planned) {
        check_locks(world, bot, &nights)?;
        if nights.keys().all(|raid| world.raids[*raid].earns()) {
            check_totals(bot, &totals)?;
        }
    }
    Ok(())
}

fn same<T: PartialEq + Debug>(what: &str, shown: &T, truth: &T) -> Outcome {
    if shown == truth { Ok(()) } else { Err(format!("{what}: the bot has {shown:?}, and should have {truth:?}.")) }
}

/// A stranger whom Gargul took for a raider is known only by rolls, which an export may lack.
fn is_no_look_alike(player: &str) -> bool {
    RAIDERS.iter().all(|raider| bare(raider.look_alike) != bare(player))
}

fn check_each_roll(world: &World, bot: &Bot, nights: &Nights) -> Outcome<Totals> {
    #[derive(Deserialize)]
    struct Known {
        night: NaiveDate,
        sheets: Vec<String>,
        closed: bool,
    }
    #[derive(Deserialize)]
    struct Row {
        player: String,
        attendance: Attendance,
    }
    let known: Vec<Known> = bot.rows(Query::Nights);
    let is_closed = |night| known.iter().any(|one| one.night == night && one.closed && !one.sheets.is_empty());
    let closed = nights.iter().filter(|(raid, night)| world.raids[**raid].earns() || is_closed(**night));
    let (closed, mut totals) = (closed.map(|(raid, _)| *raid).collect(), Totals::new());
    for (&raid, &night) in nights.iter().filter(|(raid, _)| world.raids[**raid].earns()) {
        if !is_closed(night) {
            return Err(format!("Raid {raid} was never closed with its sheet."));
        }
        let rows = bot.rows::<Row>(Query::Attendance { player: None, night: Some(night.to_string()) });
        let shown =
            rows.iter().filter(|row| is_no_look_alike(&row.player)).map(|row| (bare(&row.player), row.attendance));
        let truth = world.attendance(raid, &closed);
        same(&format!("Attendance in raid {raid}"), &shown.collect(), &truth)?;
        for (person, attendance) in truth {
            totals.entry(person).or_default()[match attendance {
                Attendance::Present | Attendance::Late => 0,
                Attendance::Bench => 1,
                Attendance::Absent => 2,
            }] += 1;
        }
    }
    Ok(totals)
}

fn check_totals(bot: &Bot, truth: &Totals) -> Outcome {
    #[derive(Deserialize)]
    struct Row {
        player: String,
        present: usize,
        bench: usize,
        absent: usize,
    }
    let rows = bot.rows::<Row>(Query::Attendance { player: None, night: None });
    let ours = rows.iter().filter(|row| is_no_look_alike(&row.player));
    same("Attendance", &ours.map(|row| (bare(&row.player), [row.present, row.bench, row.absent])).collect(), truth)
}

fn check_locks(world: &World, bot: &Bot, nights: &Nights) -> Outcome {
    #[derive(Deserialize)]
    struct Row {
        player: String,
        item_id: u32,
        night: NaiveDate,
    }
    let rows = bot.rows::<Row>(Query::Slots { player: None });
    nights.iter().filter(|(raid, _)| world.raids[**raid].earns()).try_for_each(|(raid, night)| {
        let shown = rows.iter().filter(|row| row.night == *night).map(|row| (bare(&row.player), row.item_id));
        same(&format!("Locks of raid {raid}"), &BTreeSet::from_iter(shown), &world.locks(&world.raids[*raid]))
    })
}
