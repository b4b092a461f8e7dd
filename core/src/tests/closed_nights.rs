//! Whatever sheet comes afterwards, a closed night keeps the reserves that it was closed with.

use super::{guild::*, *};
use crate::records::*;

const CLOSED_WITH: [&str; 2] = ["Ann 30627 10", "Bob 30627 10"];

fn both_want(id: &str, night: &str, item: u32) -> Sheet {
    sheet(id, night, &[("Ann", &[item]), ("Bob", &[item])])
}

fn closed_before_its_loot() -> Guild {
    let mut guild = Guild::new();
    guild.at(THU, -2).reserve(both_want("s1", THU, TSUNAMI));
    guild.at(THU, 2).close(THU);
    guild
}

#[test]
fn loot_that_names_a_later_sheet_asks_before_it_replaces_the_first() {
    let mut guild = closed_before_its_loot();
    guild.at(THU, 3).loot(&[award(1, THU, BELT, "Ann").on_sheet("s2")]);
    guild.reserve(sheet("s2", THU, &[("Ann", &[BELT]), ("Bob", &[BELT])]));
    assert_eq!(guild.bonuses(), CLOSED_WITH);
    guild.answer("newer_sheet", "use");
    assert_eq!(guild.bonuses(), [format!("Bob {BELT} 10")]);
}

#[test]
fn an_edit_after_the_close_does_not_make_two_sheets_of_one() {
    let mut guild = Guild::new();
    let first = sheet("s1", THU, &[("Ann", &[TSUNAMI]), ("Bob", &[BELT])]);
    guild.at(THU, -3).reserve(Sheet { updated_at: Some(at(THU, -4)), ..first });
    guild.at(THU, -2).reserve(Sheet { updated_at: Some(at(THU, -3)), ..both_want("s2", THU, TSUNAMI) });
    guild.at(THU, 2).close(THU);
    assert_eq!(guild.bonuses(), CLOSED_WITH);
    guild.at(THU, 4).reserve(Sheet { updated_at: Some(at(THU, 3)), ..both_want("s2", THU, VORTEX) });
    assert_eq!(guild.bonuses(), CLOSED_WITH);
}

#[test]
fn a_sheet_that_was_made_after_its_night_stays_when_it_is_edited_for_another_raid() {
    let mut guild = Guild::new();
    guild.at(THU, 3).loot(&[award(1, THU, BELT, "Ann").on_sheet("s1")]);
    guild.at(MON, 0).reserve(Sheet { updated_at: Some(at(MON, -1)), ..both_want("s1", THU, TSUNAMI) });
    guild.close(THU);
    let edited = Sheet { updated_at: Some(at(NEXT_THU, -3)), ..both_want("s1", NEXT_THU, NETHERBANE) };
    guild.at(NEXT_THU, -2).reserve(edited);
    assert_eq!(guild.bonuses(), CLOSED_WITH);
}

#[test]
fn a_mark_that_a_late_version_explains_resets_no_other_reserve() {
    let mut guild = Guild::new();
    guild.at(THU, -2).reserve(sheet("s1", THU, &[("Ann", &[99001]), ("Bob", &[TSUNAMI])]));
    guild.at(THU, 1).close(THU);
    let edited = sheet("s1", THU, &[("Ann", &[BELT]), ("Bob", &[TSUNAMI])]);
    guild.at(THU, 2).reserve(Sheet { updated_at: Some(at(THU, 2)), ..edited });
    guild.at(THU, 3).loot(&[award(1, THU, BELT, "Ann").on_sheet("s1").with(|award| award.reserved = Some(true))]);
    assert_eq!(guild.bonuses(), ["Ann 99001 10", "Bob 30627 10"]);
}
