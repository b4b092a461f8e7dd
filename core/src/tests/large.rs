//! Inputs far larger than a guild's, at which comparing everything with everything would be very slow.

use super::{guild::*, *};
use crate::{
    game::AwardId,
    records::{Class, FileFormat, HardReserve, LootFile, Reaward, Sheet, addon::AddonTeam},
};
use serde_json::{Value, json};

/// A name for each number. Each letter comes three times, so no name is a slip away from another.
fn player(number: u32) -> String {
    let letters = [1, 26, 26 * 26].map(|unit| char::from(b'a' + (number / unit % 26) as u8));
    let name: String = letters.iter().cycle().take(9).collect();
    name[..1].to_uppercase() + &name[1..]
}

fn players(numbers: std::ops::Range<u32>) -> Vec<String> {
    numbers.map(player).collect()
}

fn sheet_of(id: &str, night: &str, players: &[String], items: &[u32]) -> Sheet {
    sheet(id, night, &Vec::from_iter(players.iter().map(|player| (player.as_str(), items))))
}

fn send_together(guild: &mut Guild, sheets: impl Iterator<Item = Sheet>) -> Result<String, Refusal> {
    let files = sheets.map(|sheet| ("file".to_owned(), pasted(sheet).into())).collect();
    let upload = Upload { files, night: None, consent: Consent::Given, is_watched: false };
    guild.book.upload(upload, &guild.asker).map(|plan| guild.apply(plan))
}

/// Uploads the addon's save, with an event for each fact.
fn send_from_the_game(guild: &mut Guild, facts: impl Iterator<Item = Value>) -> String {
    guild.upload(save_of_the_addon(facts))
}

fn save_of_the_addon(facts: impl Iterator<Item = Value>) -> LootFile {
    let event =
        |(number, fact)| json!({ "id": format!("pc:{number}"), "at": at(THU, 0).0, "by": "Ann", "facts": [fact] });
    let events = serde_json::from_value(facts.enumerate().map(event).collect()).unwrap();
    let addon_teams = vec![AddonTeam { name: "Main".into(), link: None, events, reads: Default::default() }];
    LootFile { addon_teams, ..save(LOOTER, at(THU, 0), &[]) }
}

#[test]
fn one_player_with_thousands_of_bonuses_gets_a_note_and_a_card() {
    let mut guild = Guild::new();
    let items = Vec::from_iter(900_000..903_000);
    let rows = items.iter().map(|item| format!("Ann,{item},{}", item - 899_999));
    guild.open(THU, &Vec::from_iter(rows).join("\n"));
    guild.reserve(sheet("big", "2026-09-21", &[("Ann", &items), ("Bob", &[902_999])]));
    assert_eq!(guild.string_of("big").reservers[0].note, "902999+3000..");
    let card = text(&guild.book.answer(&Query::Player { player: "Ann".into() }, &guild.asker).unwrap());
    assert_eq!((card.matches("no rivals").count(), card.matches("rivals: Bob +0").count()), (2999, 1));
}

#[test]
fn absences_that_would_multiply_bonuses_by_nights_are_refused() {
    let mut guild = Guild::new();
    let items = Vec::from_iter(900_000..904_000);
    guild.reserve(sheet("first", "2025-01-01", &[("Ann", &items), ("Bob", &[1])]));
    let night = |number: i64| at("2025-01-01", 24 * number).0;
    let sheets = (1..=600).map(|number| {
        json!({ "kind": "sheet", "id": format!("s{number}"), "starts": night(number), "imported": night(number), "players": [{ "name": "Bob", "items": [1] }] })
    });
    let closes = (0..=600).map(|number| json!({ "kind": "close", "at": night(number) }));
    send_from_the_game(&mut guild, sheets.chain(closes));
    assert_eq!(guild.attendance(), ["Ann 1 0 600", "Bob 601 0 0"]);
    guild.open("2025-01-01", &Vec::from_iter(items.iter().map(|item| format!("Ann,{item},9000"))).join("\n"));
    let rule = Rule::Absence(Some(Absence { nights: 20, lose: Some(1) }));
    let refusal = guild.try_change(Change::Rule { rule, from: Some("2025-01-02".into()) });
    assert_eq!(refusal, Err(Refusal::LedgerFull(2_000_000)));
}

#[test]
fn attendance_that_would_multiply_players_by_nights_keeps_to_the_latest_nights() {
    let mut guild = Guild::new();
    guild.reserve(sheet_of("first", "2024-01-01", &players(0..5000), &[1]));
    let night = |number: i64| at("2024-01-01", 24 * number).0;
    let sheets = (1..=900).map(|number| {
        json!({ "kind": "sheet", "id": format!("s{number}"), "starts": night(number), "imported": night(number), "players": [{ "name": player(0), "items": [1] }] })
    });
    let closes = (0..=900).map(|number| json!({ "kind": "close", "at": night(number) }));
    send_from_the_game(&mut guild, sheets.chain(closes));
    let report = guild.book.answer(&Query::Attendance { player: Some(player(1)), night: None }, &guild.asker).unwrap();
    assert_says(text(&report), "0% · 800 absent\nThe team has had 800 closed nights since Thu 11 Apr 2024.");
}

#[test]
fn a_typo_is_found_among_thousands_of_new_and_absent_players() {
    let mut guild = Guild::new();
    let with_class = |mut sheet: Sheet| {
        let class = |name: &str| if name == "Wyrmwood" { Class::Druid } else { Class::Mage };
        sheet.reservers.iter_mut().for_each(|one| one.class = Some(class(one.name.as_str())));
        sheet
    };
    let before = [players(0..2400), vec!["Wyrmwood".into(), "Wyrmwoodsy".into()]].concat();
    guild.reserve(with_class(sheet_of("old", THU, &before, &[TSUNAMI])));
    let after = [players(1200..3600), vec!["Wyrmwod".into()]].concat();
    let reply = guild.reserve(with_class(sheet_of("new", NEXT_THU, &after, &[TSUNAMI])));
    assert_says(reply, "\nWyrmwod: perhaps Wyrmwoodsy?");
    assert_eq!(guild.problems("new").iter().filter(|problem| problem.ends_with("unknown_name")).count(), 1201);
    assert_says(guild.ask(Query::Roster), "\nWyrmwood · Druid\n");
}

#[test]
fn typos_are_found_among_thousands_of_balances() {
    let mut guild = Guild::new();
    let rows = |names: &[String]| Vec::from_iter(names.iter().map(|name| format!("{name},{TSUNAMI},10"))).join("\n");
    guild.open(THU, &rows(&[players(0..2500), vec!["Wyrmwood".into()]].concat()));
    let reply = guild
        .open(MON, &rows(&[players(2500..5000), ["Wyrmwod", "Isquith", "Isqiuth"].map(Into::into).into()].concat()));
    assert_says(&reply, "Wyrmwod (is that Wyrmwood?)");
    assert_says(&reply, "Isquith (is that Isqiuth?)");

    guild.asker.sees_hidden = false;
    guild.asker.nicknames = vec!["[GM] wyrmwood".into()];
    let history = guild.book.answer(&Query::History { player: None, item: Some(TSUNAMI.to_string()) }, &guild.asker);
    let history = text(&history.unwrap());
    assert_eq!((history.matches("by an officer").count(), history.matches("by Officer").count()), (5003, 1));
}

#[test]
fn one_name_on_thousands_of_realms_is_as_many_players() {
    let mut guild = Guild::new();
    let names = Vec::from_iter(players(0..3000).iter().map(|realm| format!("Ann-{realm}")));
    guild.reserve(sheet_of("big", THU, &names, &[TSUNAMI]));
    guild.close(THU);
    let bonuses = guild.bonuses();
    assert_eq!((bonuses.len(), bonuses[0].as_str()), (3000, "Ann-Aaaaaaaaa 30627 10"));
}

#[test]
fn of_many_undated_sheets_only_those_that_were_not_replaced_wait() {
    let mut guild = Guild::new();
    let mut send = |groups: std::ops::Range<u32>, item: u32| {
        let sheet = |group: u32| {
            sheet_of("", "", &[players(0..15), players(15 + group * 15..30 + group * 15)].concat(), &[item])
        };
        send_together(&mut guild, groups.map(sheet)).unwrap();
    };
    send(0..60, TSUNAMI);
    // Any two groups share just half of their names, so only a group's own second sheet replaces its first.
    send(40..100, BELT);
    let pending = guild.book.ledgers[0].pending();
    let items = pending.iter().map(|sheet| sheet.reserves.keys().next().unwrap().1.0);
    assert_eq!(Vec::from_iter(items), [[TSUNAMI; 40].as_slice(), &[BELT; 60]].concat());
    for query in [Query::SheetCheck { sheet: None }, Query::SheetString { sheet: None, addon: Default::default() }] {
        assert_eq!(guild.book.answer(&query, &guild.asker), Err(Refusal::TooManySheets(50)));
    }
}

#[test]
fn thousands_of_winners_and_unseen_reservers_of_one_item_hide_no_typo() {
    let mut guild = Guild::new();
    let mut reserves = sheet_of("big", THU, &players(0..2000), &[TSUNAMI]);
    reserves.reservers.extend(sheet("", "", &[("Wyrmwod", &[BELT])]).reservers);
    let hard =
        |item| HardReserve { item: crate::game::ItemId(item), reserved_for: "the bank".into(), note: String::new() };
    reserves.hard_reserves = [BELT].into_iter().chain(900_000..903_000).map(hard).collect();
    assert_says(guild.reserve(reserves), "Wyrmwod: Belt of One-Hundred Deaths, kept for the bank");
    let win =
        |id, item, winner: &str| award(id, THU, item, winner).on_sheet("big").with(|award| award.reserved = Some(true));
    let wins = (1..=2000).map(|id| win(id, TSUNAMI, &format!("Von{}", player(id + 5000))));
    guild.loot(&Vec::from_iter(wins.chain([win(2001, BELT, "Wyrmwood")])));
    assert_says(guild.ask(Query::Review), "I took Wyrmwod to be Wyrmwood");
}

#[test]
fn thousands_of_questions_each_name_their_own_award() {
    let mut guild = Guild::new();
    guild.reserve(sheet("big", THU, &[("Ann", &[BELT])]));
    let again =
        |id: u32| id.is_multiple_of(2).then(|| Reaward { by: AwardId((id + 1).to_string().into()), is_sure: false });
    let twice = (0..3000)
        .map(|id| award(id, THU, TSUNAMI, &player(id)).on_sheet("big").with(|award| award.reaward = again(id)));
    let ahead = (3000..6000).map(|id| award(id, "2027-01-07", BELT, &player(id)).on_sheet("big"));
    guild.upload(save(LOOTER, at(THU, 2), &Vec::from_iter(twice.chain(ahead))));
    let asked = guild.asked();
    assert_eq!(["twice", "clock"].map(|kind| asked.iter().filter(|other| *other == kind).count()), [1500, 3000]);
    let review = guild.ask(Query::ReviewAll);
    assert_says(
        &review,
        &format!(
            "It went to {}, who was not seen to receive it, and 1 second later to {}.",
            player(2998),
            player(2999)
        ),
    );
    assert_says(&review, &format!("When was Belt of One-Hundred Deaths → {} awarded?", player(5999)));
    let audit = guild.rows(Query::Audit { night: THU.into() });
    assert_eq!(audit.iter().filter(|row| row["likely_duplicate"] == true).count(), 1500);
}

#[test]
fn a_stray_award_is_found_among_thousands_of_nights_of_one_sheet() {
    let mut guild = Guild::new();
    guild.reserve(sheet("big", THU, &[("Ann", &[BELT])]));
    let night = |ago: u32| crate::game::Night(THU.parse().unwrap()).plus(-i64::from(ago)).to_string();
    let nightly = (0..2000).map(|ago| award(ago, &night(ago), TSUNAMI, "Ann").on_sheet("big"));
    guild.loot(&Vec::from_iter(nightly.chain([award(2000, THU, BELT, "Ann").on_sheet("big")])));
    assert_says(guild.ask(Query::ReviewAll), "Was 1 award of Wed 26 Aug part of the raid of Thu 27 Aug?");
}

#[test]
fn a_roll_off_may_have_thousands_of_rolls() {
    let mut guild = Guild::new();
    let names = players(0..40);
    let mut rolls = vec![("Ann-Away", 100), ("Ann", 99)];
    rolls.extend(names.iter().cycle().take(20_000).map(|name| (name.as_str(), 1)));
    guild.loot(&[award(1, THU, TSUNAMI, "Ann-Away").rolled(&rolls)]);
    let rows = guild.book.rows(&all_loot(), &guild.asker).unwrap();
    assert_eq!(
        (&rows[0]["rolls"][1]["player"], rows[0]["rolls"].as_array().unwrap().len()),
        (&"Ann-Home".into(), 20_002)
    );
}

#[test]
fn the_log_names_only_the_first_upload_that_had_an_award() {
    let mut guild = Guild::new();
    let first = [award(1, THU, TSUNAMI, "Ann"), award(2, THU, BELT, "Bob")];
    guild.loot(&first);
    guild.loot(&[&first[..], &[award(3, THU, BELT, "Bob")]].concat());
    guild.loot(&[&first[..], &[award(3, THU, BELT, "Bob"), award(4, "2026-09-17", BELT, "Ann")]].concat());
    guild.change(Change::Reassign(crate::request::Reassignment {
        award: "1".into(),
        player: Some("Bob".into()),
        ..Default::default()
    }));
    let changes = |player: Option<&str>, item: Option<u32>| {
        let query = Query::Log { player: player.map(Into::into), item: item.map(|item| item.to_string()), last: None };
        Vec::from_iter(guild.rows(query).iter().map(|row| row["change"].as_u64().unwrap()))
    };
    assert_eq!(changes(Some("Ann"), None), [1, 3, 4]);
    assert_eq!(changes(None, Some(BELT)), [1, 2, 3]);
    assert_eq!(changes(Some("Bob"), Some(TSUNAMI)), [4]);
}

#[test]
fn a_night_of_hundreds_of_awards_says_where_each_item_went() {
    let mut guild = Guild::new();
    guild.reserve(sheet("big", THU, &[("Ann", &[TSUNAMI, BELT, VORTEX, NOT_IN_THE_CATALOG])]));
    let item = |id| match id {
        0..201 => TSUNAMI,
        201..401 => BELT,
        _ => VORTEX,
    };
    guild.loot(&Vec::from_iter((0..402).map(|id| award(id, THU, item(id), &player(id)).on_sheet("big"))));
    guild.close(THU);
    let history = guild.ask(Query::History { player: Some("Ann".into()), item: None });
    let vortex = format!("+10, it went to {}\n", player(401));
    for reason in ["+10, it dropped more than 200 times", " and 160 more", &vortex, "+10, it did not drop"] {
        assert_says(format!("{history}\n"), reason);
    }
}

#[test]
fn a_wrong_roll_is_found_among_a_thousand_reserves_and_awards() {
    let mut guild = Guild::new();
    let (names, last) = (players(0..1000), player(999));
    guild.at(THU, -2).reserve(sheet_of("big", THU, &names, &[TSUNAMI]));
    guild.open("2026-08-20", &format!("{last},{TSUNAMI},60"));
    let others = (1..1000).map(|id| award(id, THU, BELT, &player(id)).on_sheet("big"));
    let wrong = award(0, THU, TSUNAMI, &names[0]).on_sheet("big").rolled(&[(&last, 70), (&names[0], 75)]);
    guild.at(THU, 5).loot(&Vec::from_iter(others.chain([wrong])));
    assert_says(guild.ask(Query::ReviewAll), &format!("{last} had 70+60 = 130"));
}

#[test]
fn a_win_resets_any_of_a_players_thousands_of_reserves() {
    let mut guild = Guild::new();
    guild.reserve(sheet("big", THU, &[("Ann", &Vec::from_iter(900_000..903_000))]));
    let win = |id: u32| {
        award(id, THU, 900_000 + id * 2, "Ann")
            .on_sheet("big")
            .with(|award| (award.off_spec, award.reserved) = (id.is_multiple_of(2), Some(true)))
    };
    guild.loot(&Vec::from_iter((0..1500).map(win)));
    guild.close(THU);
    assert_eq!((guild.bonuses().len(), guild.asked()), (1500, Vec::new()));
    let history = guild.ask(Query::History { player: Some("Ann".into()), item: None });
    assert_eq!(["won it (OS)", "won it (SR)"].map(|reason| history.matches(reason).count()), [750, 750]);
}

#[test]
fn of_many_sheets_of_one_night_the_last_are_checked_and_a_remake_finds_its_own() {
    let mut guild = Guild::new();
    let names = |group: u32| players(group * 4..group * 4 + 4);
    guild.reserve(sheet_of("roster", "2026-08-20", &players(0..240), &[BELT]));
    let sheets = (0..60).map(|group| sheet_of(&format!("s{group}"), THU, &names(group), &[TSUNAMI]));
    let remake = sheet_of("remake", THU, &names(30), &[TSUNAMI]);
    let reply = send_together(&mut guild, sheets.chain([remake])).unwrap();
    assert_eq!(guild.book.ledgers[0].sheets.len(), 61);
    assert_says(&reply, "It is a version of sheet s30.");
    assert_says(&reply, "Only the last 50 sheets are checked here");
    for said in ["Gargul string of sheet", "The check of sheet"] {
        assert_eq!(["s10 ", "s11 "].map(|id| reply.contains(&format!("{said} {id}"))), [false, true], "{said}");
    }
}

#[test]
fn the_limit_on_reserves_is_for_all_of_an_uploads_files() {
    let mut guild = Guild::new();
    let sheet = |(id, reserves): (&str, usize)| sheet(id, THU, &[("Ann", &vec![BELT; reserves])]);
    let sizes = [("a", 10_000), ("b", 10_000), ("c", 1)];
    assert_eq!(send_together(&mut guild, sizes.into_iter().map(sheet)), Err(Refusal::TooManyReserves(20_000)));
    assert!(send_together(&mut guild, sizes.into_iter().take(2).map(sheet)).is_ok());
}

#[test]
fn the_addons_save_may_have_years_of_reserves_but_no_sheet_over_the_limit() {
    let mut guild = Guild::new();
    let sheet = |(number, reserves): (usize, usize)| json!({ "kind": "sheet", "id": format!("s{number}"), "players": [{ "name": "Ann", "items": vec![BELT; reserves] }] });
    let reply = send_from_the_game(&mut guild, [10_000, 10_000, 10_000, 10_001].into_iter().enumerate().map(sheet));
    assert_says(reply, "1 record of the addon's could not be read.");
    assert_eq!(guild.book.routed.sheets.len(), 3);
}

#[test]
fn among_thousands_of_awards_that_an_export_lacks_only_the_replaced_one_is_in_doubt() {
    let mut guild = Guild::new();
    for (ids, item) in [(2..1500, BELT), (1500..3000, VORTEX)] {
        let special = [award(0, THU, SPHERE, "Ann"), award(5000 + ids.start, THU, TSUNAMI, "Ann")];
        let awards = Vec::from_iter(ids.map(|id| award(id, THU, item, "Ann")).chain(special));
        let mut export = save(LOOTER, at(MON, 0), &awards);
        export.origin.format = FileFormat::GargulJson;
        guild.upload(export);
    }
    let vanished = guild.book.routed.awards.iter().filter(|one| one.vanished.is_some());
    assert_eq!(Vec::from_iter(vanished.map(|one| &*one.award.id.0)), ["5002"]);
}

#[test]
fn removing_a_thousand_players_clears_only_their_bonuses() {
    let mut guild = Guild::new();
    guild.reserve(sheet_of("big", THU, &players(0..1000), &[TSUNAMI, BELT]));
    guild.close(THU);
    guild.change(Change::RemovePlayer { player: player(500) });
    assert_eq!(guild.bonuses().len(), 1998);
    guild.change(Change::ClearRoster { whom: crate::request::RosterGroup::Everyone });
    assert_eq!(guild.bonuses(), NONE);
}

#[test]
fn a_bonus_follows_its_player_through_a_hundred_of_thousands_of_renames() {
    let mut guild = Guild::new();
    guild.reserve(sheet_of("big", THU, &players(2900..2901), &[BELT]));
    guild.close(THU);
    let alias = |number| json!({ "kind": "alias", "name": player(number), "means": player(number + 1) });
    send_from_the_game(&mut guild, (0..3000).rev().map(alias));
    assert_eq!(guild.bonuses(), [format!("{} {BELT} 10", player(3000))]);
}

#[test]
fn of_thousands_of_nights_only_those_that_were_voided_lose_their_loot() {
    let mut guild = Guild::new();
    let evening = |ago: i64| at(THU, -24 * ago).0;
    let award =
        |ago| json!({ "kind": "award", "id": format!("{ago}"), "at": evening(ago), "item": BELT, "winner": "Ann" });
    let voids = (0..2000).filter(|ago| *ago != 700).map(|ago| json!({ "kind": "void_night", "at": evening(ago) }));
    send_from_the_game(&mut guild, (0..2000).map(award).chain(voids));
    assert_eq!(guild.awards(), ["700 Ann ms"]);
}

#[test]
fn a_save_that_multiplies_a_large_sheet_is_refused_with_the_limit() {
    let mut guild = Guild::new();
    guild.reserve(sheet_of("big", THU, &players(0..2500), &[TSUNAMI, BELT]));
    for kind in ["close", "clear"] {
        let file = save_of_the_addon((0..401).map(|second| json!({ "kind": kind, "at": at(THU, 1).0 + second })));
        let files = vec![("file".to_owned(), file.into())];
        let upload = Upload { files, night: None, consent: Consent::Given, is_watched: false };
        assert_says(guild.book.upload(upload, &guild.asker).err().unwrap().to_string(), "more than 2,000,000 entries");
    }
}

#[test]
fn a_ledger_too_full_for_a_raids_sheet_can_still_be_undone() {
    let mut guild = Guild::new();
    let raid = guild.announce("tk", 3);
    guild.pick(&raid, "Ann", NETHERBANE).unwrap();
    guild.reserve(sheet_of("big", THU, &players(0..2500), &[TSUNAMI, BELT]));
    let closes = (0..400).map(|second| json!({ "kind": "close", "at": at(THU, 1).0 + second }));
    send_from_the_game(guild.at(THU, 2), closes);
    guild.at(THU, 4).look_after_raids();
    assert!(guild.book.raids_to_lock(&guild.asker.raids, guild.asker.now).is_empty());
    assert!(guild.book.ledgers[0].sheets.iter().all(|sheet| !sheet.placed.is_of_a_raid()));
    guild.undo();
    assert_eq!(guild.bonuses(), NONE);
}
