use super::{guild::*, *};
use crate::records::Sheet;

fn version(item: u32, change: impl FnOnce(&mut Sheet)) -> Sheet {
    let mut sheet = sheet("s1", THU, &[("Ann", &[item])]);
    change(&mut sheet);
    sheet
}

fn nights_of(guild: &Guild) -> Vec<String> {
    let with_sheets = guild.rows(Query::Nights).into_iter().filter(|night| night["sheets"][0].is_string());
    with_sheets.map(|night| night["night"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_latest_update_wins_then_garguls_copy_then_the_latest_import() {
    let updated = |hours| move |sheet: &mut Sheet| sheet.updated_at = Some(at(THU, hours));
    let garguls = |hours| {
        move |sheet: &mut Sheet| {
            (sheet.updated_at, sheet.from_gargul, sheet.imported_at) = (Some(at(THU, -5)), true, Some(at(THU, hours)))
        }
    };
    for (winner, loser) in [
        (version(TSUNAMI, updated(-1)), version(BELT, garguls(0))),
        (version(TSUNAMI, garguls(-4)), version(BELT, updated(-5))),
        (version(TSUNAMI, garguls(0)), version(BELT, garguls(-4))),
    ] {
        for order in [[&winner, &loser], [&loser, &winner]] {
            let mut guild = Guild::new();
            for sheet in order {
                guild.reserve(sheet.clone());
            }
            guild.close(THU);
            assert_eq!(guild.bonuses(), ["Ann 30627 10"]);
        }
    }
}

#[test]
fn an_officers_date_beats_the_awards_which_beat_the_sheets_own_times() {
    let mut guild = Guild::new();
    guild.reserve(version(TSUNAMI, |sheet| {
        (sheet.raid_starts_at, sheet.imported_at) = (None, Some(at("2026-08-25", 0)))
    }));
    assert_eq!(nights_of(&guild), ["2026-08-25"]);
    guild.reserve(version(TSUNAMI, |_| ()));
    assert_eq!(nights_of(&guild), [THU]);
    guild.loot(&[award(1, MON, BELT, "Ann").on_sheet("s1"), award(2, NEXT_THU, BELT, "Ann").on_sheet("s1")]);
    assert_eq!(nights_of(&guild), [MON, NEXT_THU]);
    guild.change(Change::DateSheet { sheet: "s1".into(), night: "1 Sep".into() });
    assert_eq!(nights_of(&guild), ["2026-09-01"]);
}

#[test]
fn a_win_on_the_first_night_of_a_sheet_earns_nothing_on_its_second() {
    let mut guild = Guild::new();
    guild.reserve(sheet("s1", "", &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI])]));
    guild.loot(&[award(1, THU, TSUNAMI, "Ann").on_sheet("s1"), award(2, MON, BELT, "de").on_sheet("s1")]);
    guild.close(THU);
    guild.close(MON);
    assert_eq!(guild.bonuses(), ["Bob 30627 20"]);
}

#[test]
fn a_sheet_with_no_date_is_proposed_one_and_taken_by_a_close() {
    let mut guild = Guild::new();
    guild.loot(&[award(1, THU, BELT, "Ann-Home")]);
    assert_says(guild.reserve(sheet("", "", &[("Ann", &[TSUNAMI])])), "My guess is Thu 27 Aug");
    guild.reserve(sheet("", "", &[("Ann", &[NETHERBANE])]));
    assert_says(guild.close(THU), "so it took sheet");
    assert_eq!(guild.bonuses(), ["Ann 30627 10"], "of two pending sheets, the one for the raid that was run");
    guild.undo();
    assert_eq!(guild.questions().len(), 2);
}

#[test]
fn a_csv_is_a_version_of_that_nights_sheet_for_the_same_raid() {
    let mut guild = Guild::new();
    guild.reserve(sheet("s1", THU, &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI])]));
    assert_says(
        guild.reserve_for(THU, sheet("", "", &[("ann", &[BELT]), ("Bob", &[TSUNAMI])])),
        "a version of sheet s1",
    );
    guild.reserve_for(THU, sheet("", "", &[("Ann", &[NETHERBANE])]));
    guild.close(THU);
    assert_eq!(guild.bonuses(), ["Ann 29924 10", "Ann 30106 10", "Bob 30627 10"]);
}

#[test]
fn a_csv_beats_a_dated_string_only_with_a_later_reserve() {
    for (reserved_at, bonus) in [(-9, "Ann 30627 10"), (-1, "Ann 30106 10")] {
        let mut guild = Guild::new();
        guild.reserve(version(TSUNAMI, |sheet| sheet.updated_at = Some(at(THU, -5))));
        guild.reserve_for(
            THU,
            version(BELT, |sheet| (sheet.id, sheet.last_reserve_at) = (None, Some(at(THU, reserved_at)))),
        );
        guild.close(THU);
        assert_eq!(guild.bonuses(), [bonus]);
    }
}

#[test]
fn the_same_csv_can_serve_next_week_too() {
    let csv = sheet("", "", &[("Ann", &[TSUNAMI])]);
    let mut guild = Guild::new();
    for night in [THU, NEXT_THU] {
        guild.reserve_for(night, csv.clone());
        guild.close(night);
    }
    assert_eq!(guild.bonuses(), ["Ann 30627 20"]);
}

#[test]
fn a_pending_csv_is_dropped_when_garguls_file_brings_the_same_sheet() {
    let mut guild = Guild::new();
    guild.at(THU, -3).reserve(sheet("", "", &[("Ann", &[TSUNAMI])]));
    assert_eq!(guild.questions().len(), 1);
    guild.at(THU, 3).reserve(sheet("s1", THU, &[("Ann", &[BELT])]));
    assert_eq!(guild.questions(), NONE);
}

#[test]
fn a_hidden_sheet_stays_hidden_from_raiders_until_its_night_is_closed() {
    let mut guild = Guild::new();
    guild.at(THU, -1).reserve(version(TSUNAMI, |sheet| sheet.hidden = true));
    let item = || Query::Item { item: "tsunami".into() };
    assert_says(guild.ask(item()), "+0 Ann");
    guild.asker.sees_hidden = false;
    assert!(!guild.ask(item()).contains("Ann"));
    assert!(!guild.ask(Query::Player { player: "Ann".into() }).contains("Tsunami"));
    assert!(guild.book.suggest(Topic::Item, "", &guild.asker, 25).is_empty());
    guild.close(THU);
    assert_says(guild.ask(item()), "+10 Ann");
}

fn csv(item: u32) -> Sheet {
    sheet("", "", &[("Ann", &[item])])
}

fn id_of(sheet: &Sheet) -> String {
    crate::journal::sheet_id(&sheet.clone().into()).to_string()
}

#[test]
fn a_sheet_that_a_close_took_still_follows_its_awards() {
    let mut guild = Guild::new();
    guild.reserve(sheet("s1", "", &[("Ann", &[TSUNAMI])]));
    guild.close(THU);
    guild.loot(&[award(1, MON, BELT, "de").on_sheet("s1")]);
    assert_eq!(nights_of(&guild), [THU, MON]);

    let mut guild = Guild::new();
    guild.reserve(sheet("tk", "", &[("Ann", &[NETHERBANE])]));
    guild.loot(&[award(1, THU, BELT, "Ann")]);
    assert_says(guild.close(THU), "I have no reserve sheet for it");
    guild.loot(&[award(1, THU, BELT, "Ann"), award(2, MON, SPHERE, "de").on_sheet("tk")]);
    assert_eq!(nights_of(&guild), [MON]);
}

#[test]
fn a_sheet_named_for_one_night_is_offered_to_a_second_that_had_it_loaded() {
    let mut guild = Guild::new();
    guild.reserve_for(THU, sheet("s1", "", &[("Ann", &[TSUNAMI])]));
    assert_says(guild.loot(&[award(1, MON, BELT, "Ann").on_sheet("s1")]), "Where is the sheet of Mon 31 Aug?");
    guild.answer("no_sheet", "use-s1");
    assert_eq!(nights_of(&guild), [THU, MON]);
}

#[test]
fn this_weeks_csv_never_rewrites_last_week() {
    let mut guild = Guild::new();
    guild.reserve_for(THU, csv(TSUNAMI));
    guild.close(THU);
    guild.reserve_for(NEXT_THU, csv(TSUNAMI));
    guild.reserve_for(NEXT_THU, csv(BELT));
    guild.close(NEXT_THU);
    assert_eq!(guild.bonuses(), ["Ann 30106 10", "Ann 30627 10"]);
}

#[test]
fn a_second_csv_replaces_the_first_even_after_their_strings_have_been_through_gargul() {
    let mut guild = Guild::new();
    for (hour, item, bonus) in [(-2, TSUNAMI, "Ann 30627 10"), (0, BELT, "Ann 30106 10")] {
        guild.at(THU, hour).reserve_for(THU, csv(item));
        guild.close(THU);
        assert_eq!(guild.bonuses(), [bonus]);
        guild.reserve(Sheet {
            from_gargul: true,
            imported_at: Some(at(THU, hour + 1)),
            ..guild.string_of(&id_of(&csv(item)))
        });
        assert_eq!(guild.bonuses(), [bonus]);
    }
}

#[test]
fn next_weeks_csv_does_not_take_the_place_of_last_weeks() {
    let mut guild = Guild::new();
    guild.at(THU, -1).reserve(csv(TSUNAMI));
    guild.at(THU, 3).loot(&[award(1, THU, BELT, "de")]);
    assert_says(
        guild.at(MON, 0).reserve(Sheet { last_reserve_at: Some(at(MON, -1)), ..csv(BELT) }),
        "My guess is Mon 31 Aug",
    );
    guild.close(THU);
    assert_eq!((guild.bonuses(), guild.questions().len()), (vec!["Ann 30627 10".to_owned()], 1));
}

#[test]
fn a_csv_sent_after_the_raid_is_proposed_for_it_and_the_close_asks_again() {
    let mut guild = Guild::new();
    guild.at(THU, -1).reserve(version(TSUNAMI, |_| ()));
    assert_says(guild.at(THU, 15).reserve(csv(BELT)), "My guess is Thu 27 Aug");
    assert_says(guild.close(THU), "Which night is sheet");
}

#[test]
fn a_void_nights_sheet_neither_earns_elsewhere_nor_starts_a_phase() {
    let mut guild = Guild::new();
    guild.reserve(version(TSUNAMI, |_| ()));
    guild.reserve(sheet("bt", "", &[("Ann", &[WARGLAIVE; 3])]));
    guild.loot(&[award(1, MON, WARGLAIVE, "de").on_sheet("bt"), award(2, NEXT_THU, SPHERE, "Ann")]);
    guild.change(Change::VoidNight { night: MON.into() });
    guild.close(THU);
    guild.close(NEXT_THU);
    assert_eq!((guild.bonuses(), guild.rows(Query::Bonuses { all: true }).len()), (vec!["Ann 30627 10".to_owned()], 1));
}

#[test]
fn a_gargul_string_warns_while_an_earlier_night_is_open() {
    let next_week = || sheet("s2", NEXT_THU, &[("Ann", &[TSUNAMI])]);
    let mut guild = Guild::new();
    guild.reserve(version(TSUNAMI, |_| ()));
    assert_says(guild.at(NEXT_THU, -1).reserve(next_week()), "It lacks the bonuses of Thu 27 Aug");
    guild.close(THU);
    assert!(!guild.reserve(next_week()).contains("It lacks"));
}
