//! Nights as they really go: no zone set, the wrong raid, a late file, a second PC.

use super::{guild::*, *};
use crate::{game::HOUR, records::*};

const FRI: &str = "2026-08-28";

fn both_want(id: &str, night: &str, item: u32) -> Sheet {
    sheet(id, night, &[("Ann", &[item]), ("Bob", &[item])])
}

fn before_the_raid() -> Guild {
    let mut guild = Guild::new();
    guild.at(THU, -2).reserve(both_want("s1", THU, TSUNAMI));
    guild
}

fn timed(id: u32, hours: i64) -> Given {
    award(id, THU, BELT, "Ann").on_sheet("s1").with(|award| award.at = AwardTime::Exactly(at(THU, hours)))
}

fn nights(guild: &Guild) -> Vec<String> {
    guild.rows(Query::Nights).iter().map(|row| row["night"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn an_unbroken_raid_is_one_night_at_any_hour_in_any_zone_or_none() {
    for zone in [None, Some("America/Los_Angeles"), Some("Europe/Berlin"), Some("Australia/Sydney")] {
        for start in 0..24 {
            let mut guild = Guild::new();
            guild.at(THU, start - 1);
            if let Some(zone) = zone {
                guild.change(Change::Zone { zone: zone.into() });
            }
            guild.reserve(Sheet { raid_starts_at: Some(at(THU, start)), ..both_want("s1", THU, TSUNAMI) });
            guild.at(THU, start + 5).loot(&[0, 1, 3, 4].map(|hour| timed(hour + 1, start + i64::from(hour))));
            assert_eq!(guild.at(THU, start + 48).tick(), [PostKind::Digest], "{zone:?} {start}");
            assert_eq!(guild.bonuses(), ["Ann 30627 10", "Bob 30627 10"], "{zone:?} {start}");
            assert_eq!((nights(&guild).len(), guild.asked()), (1, vec![]), "{zone:?} {start}");
        }
    }
}

#[test]
fn a_sheet_whose_raid_did_not_run_earns_nothing_and_the_officers_are_asked() {
    let mut guild = before_the_raid();
    guild.at(THU, 3).loot(&[award(1, THU, KARA_RING, "Ann").on_sheet("s1")]);
    assert_eq!((guild.at(THU, 11).tick(), guild.bonuses()), (vec![PostKind::Question], vec![]));
    guild.answer("not_run", "did-not-run");
    guild.at(THU, 13).tick();
    assert_eq!((guild.bonuses(), guild.asked()), (vec![], vec![]));
    guild.undo();
    guild.undo();
    guild.answer("not_run", "ran");
    assert_eq!(guild.bonuses(), ["Ann 30627 10", "Bob 30627 10"]);
}

#[test]
fn last_weeks_sheet_edited_for_this_week_leaves_the_closed_night_alone() {
    let mut guild = before_the_raid();
    guild.at(THU, 3).loot(&[timed(1, 0)]);
    guild.close(THU);
    let edited = Sheet { updated_at: Some(at(NEXT_THU, -3)), ..both_want("s1", THU, VORTEX) };
    guild.at(NEXT_THU, -2).reserve(edited);
    assert_eq!(guild.bonuses(), ["Ann 30627 10", "Bob 30627 10"]);
    guild.at(NEXT_THU, 3).loot(&[timed(1, 0), award(2, NEXT_THU, BELT, "Bob").on_sheet("s1")]);
    guild.close(NEXT_THU);
    assert_eq!(guild.bonuses(), ["Ann 30183 10", "Ann 30627 10", "Bob 30183 10", "Bob 30627 10"]);
    assert_eq!(guild.asked(), NONE);
}

#[test]
fn a_version_that_comes_after_the_close_reaches_back_only_on_a_yes() {
    let mut guild = before_the_raid();
    guild.at(THU, 3).loot(&[timed(1, 0)]);
    guild.close(THU);
    guild.at(THU, 5).reserve(Sheet { updated_at: Some(at(THU, -1)), ..both_want("s1", THU, VORTEX) });
    assert_eq!(guild.bonuses(), ["Ann 30627 10", "Bob 30627 10"]);
    guild.answer("newer_sheet", "use");
    assert_eq!(guild.bonuses(), ["Ann 30183 10", "Bob 30183 10"]);
}

#[test]
fn a_sheet_that_comes_late_repairs_a_night_that_was_closed_without_one() {
    let mut guild = Guild::new();
    guild.at(THU, 3).loot(&[timed(1, 0)]);
    guild.close(THU);
    guild.at(FRI, 0).reserve(both_want("s1", THU, TSUNAMI));
    assert_eq!((guild.bonuses().len(), guild.asked()), (2, vec![]));
}

#[test]
fn an_undated_sheet_goes_to_the_night_of_its_own_raid() {
    let mut guild = Guild::new();
    guild.at("2026-08-24", 2).loot(&[award(1, "2026-08-24", KARA_RING, "Ann")]);
    guild.at(THU, -2).reserve(both_want("", "", TSUNAMI));
    guild.close("2026-08-24");
    assert_eq!(guild.bonuses(), NONE);
    guild.at(THU, 3).loot(&[award(1, "2026-08-24", KARA_RING, "Ann"), award(2, THU, BELT, "Bob")]);
    assert_eq!(guild.at(THU, 10).tick(), [PostKind::Digest]);
    assert_eq!(guild.bonuses(), ["Ann 30627 10", "Bob 30627 10"]);
    assert_eq!(guild.posts[0].night.to_string(), THU);
}

#[test]
fn a_pugs_sheet_in_the_first_file_is_not_the_roster_and_posts_nothing() {
    let pug = sheet("pug", "", &["Ann", "Vic", "Wes", "Xia", "Yul", "Zed"].map(|name| (name, &[KARA_RING][..])));
    let awards = [
        award(1, THU, BELT, "Ann"),
        award(2, THU, TSUNAMI, "Bob"),
        award(3, THU, VORTEX, "Cat"),
        award(4, "2026-08-30", KARA_RING, "Zed").by("Stranger-Home").on_sheet("pug"),
    ];
    let loaded = Sheet { from_gargul: true, imported_at: Some(at("2026-08-30", -1)), ..pug };
    let mut guild = Guild::new();
    guild.at("2026-08-30", 3).upload(LootFile { sheet: Some(loaded), ..save(LOOTER, at("2026-08-30", 2), &awards) });
    guild.at(MON, 0).tick();
    assert!(guild.posts.iter().all(|post| post.kind == PostKind::Question || post.night.to_string() == THU));
    assert_eq!((guild.bonuses(), guild.asked(), guild.awards().len()), (vec![], vec!["whose_sheet".to_owned()], 3));
    guild.answer("whose_sheet", "not-ours");
    assert_eq!((guild.asked(), guild.awards().len()), (vec![], 3));
}

#[test]
fn a_second_pc_takes_nothing_back() {
    let mut guild = before_the_raid();
    let awards: Vec<Given> = (1..=7).map(|id| award(id, THU, 30_100 + id, "Ann").on_sheet("s1")).collect();
    guild.at(THU, 3).loot(&awards[..2]);
    guild.loot(&awards[2..]);
    assert_eq!((guild.awards().len(), guild.asked()), (7, vec![]));
}

#[test]
fn a_sheet_whose_loot_never_came_is_an_open_question() {
    let mut guild = before_the_raid();
    guild.at(NEXT_THU, -2).reserve(both_want("s2", NEXT_THU, TSUNAMI));
    assert_eq!(guild.questions(), ["Did the raid of Thu 27 Aug run?"]);
    guild.loot(&[timed(1, 0)]);
    assert_eq!(guild.asked(), NONE);
}

#[test]
fn no_digest_is_posted_that_is_empty_only_because_its_sheet_has_not_come() {
    let mut usual = before_the_raid();
    usual.at(THU, 3).loot(&[timed(1, 0)]);
    usual.close(THU);
    usual.at(NEXT_THU, 3).loot(&[timed(1, 0), award(2, NEXT_THU, BELT, "Bob")]);
    let mut new = Guild::new();
    new.at(NEXT_THU, 3).loot(&[award(2, NEXT_THU, BELT, "Bob").on_sheet("s2")]);
    for mut guild in [usual, new] {
        assert_eq!(
            (guild.at(NEXT_THU, 12).tick(), guild.asked()),
            (vec![PostKind::Question], vec!["no_sheet".to_owned()])
        );
        guild.reserve(both_want("s2", NEXT_THU, VORTEX));
        assert_eq!(guild.at(NEXT_THU, 13).tick(), [PostKind::Digest]);
        assert_says(text(&guild.posts[0].report), "Ann 10, Bob 10");
    }
}

#[test]
fn nights_that_balances_cover_are_settled() {
    let mut guild = Guild::new();
    guild.at(FRI, 0).open(THU, "Ann,30627,30\nBob,30627,10");
    let awards = [award(1, "2026-08-13", BELT, "Bob").on_sheet("s0"), award(2, THU, BELT, "Ann").on_sheet("s1")];
    let reply = guild.loot(&awards);
    assert!(!reply.contains("open"), "{reply}");
    assert_eq!((guild.at(MON, 0).tick(), guild.asked()), (vec![], vec![]));
    assert_eq!(guild.bonuses(), ["Ann 30627 30", "Bob 30627 10"]);
}

#[test]
fn an_export_without_times_that_crosses_midnight_is_asked_about() {
    let mut guild = before_the_raid();
    guild.at(THU, 6).send(
        &format!("dateTime,character,itemID,offspec,id\n{THU},Bob,{BELT},0,1001\n{FRI},Ann,{TSUNAMI},0,1002\n"),
        None,
    );
    assert_eq!((guild.at(MON, 0).tick(), guild.bonuses()), (vec![PostKind::Question], vec![]));
    guild.answer("one_night", "one-night");
    assert_eq!(guild.at(MON, 2).tick(), [PostKind::Digest]);
    assert_eq!((guild.bonuses(), nights(&guild)), (vec!["Bob 30627 10".to_owned()], vec![THU.to_owned()]));
}

#[test]
fn a_sheet_that_is_sent_again_with_a_team_moves_there() {
    let mut guild = Guild::new();
    guild.at(THU, -2).reserve(both_want("k1", THU, KARA_RING));
    guild.change(Change::CreateTeam { name: "Kara".into() });
    guild.team("Kara").reserve(both_want("k1", THU, KARA_RING));
    guild.team("").at(THU, 3).loot(&[award(1, THU, KARA_RING, "Ann").on_sheet("k1")]);
    assert_eq!(guild.team("Kara").awards(), ["1 Ann sr"]);
    assert_eq!(guild.team("Main").slots(), NONE);
}

#[test]
fn a_night_option_beats_the_date_in_the_sheet() {
    let mut guild = before_the_raid();
    guild.reserve_for(FRI, both_want("s1", THU, TSUNAMI));
    assert_eq!(nights(&guild), [FRI]);
}

#[test]
fn an_award_from_a_clock_that_is_a_day_off_does_not_earn_the_sheet_twice() {
    let mut guild = before_the_raid();
    let stray = timed(3, 0).with(|award| award.at = AwardTime::Exactly(at(THU, 0).plus(25 * HOUR)));
    guild.at(MON, 0).loot(&[timed(1, 0), timed(2, 1), stray]);
    assert_eq!(guild.at(MON, 2).tick(), [PostKind::Question]);
    guild.answer("one_night", "one-night");
    guild.at(MON, 4).tick();
    assert_eq!(guild.bonuses(), ["Ann 30627 10", "Bob 30627 10"]);
}

fn a_full_night() -> Vec<Given> {
    [BELT, 30_103, 30_104, 30_105, 30_107, 30_109]
        .into_iter()
        .zip(1..)
        .map(|(item, id)| award(id, THU, item, "Cat").on_sheet("s1"))
        .collect()
}

#[test]
fn leftovers_of_the_next_evening_do_not_earn_the_sheet_twice() {
    for is_loaded in [true, false] {
        let mut guild = before_the_raid();
        guild.at(THU, 3).loot(&a_full_night());
        guild.close(THU);
        let leftover = |(item, id)| {
            award(id, FRI, item, "Bob").with(|award| award.sheet = is_loaded.then(|| crate::game::SheetId("s1".into())))
        };
        let leftovers = [30_108, 30_110, 30_111].into_iter().zip(11..).map(leftover);
        guild.at(FRI, 1).loot(&a_full_night().into_iter().chain(leftovers).collect::<Vec<_>>());
        assert_eq!(guild.at(FRI, 12).tick(), [PostKind::Question]);
        guild.answer("one_night", "one-night");
        assert_eq!(
            (guild.bonuses(), guild.asked()),
            (vec!["Ann 30627 10".to_owned(), "Bob 30627 10".to_owned()], vec![])
        );
    }
}

#[test]
fn a_raid_that_goes_on_the_next_evening_is_a_night_of_its_own() {
    let mut guild = before_the_raid();
    let next =
        [30_047, 30_048, 30_049].into_iter().zip(11..).map(|(item, id)| award(id, FRI, item, "Bob").on_sheet("s1"));
    guild.at(FRI, 1).loot(&a_full_night().into_iter().chain(next).collect::<Vec<_>>());
    assert_eq!((nights(&guild).len(), guild.asked()), (2, vec![]));
}

#[test]
fn awards_from_a_clock_that_is_a_year_behind_can_be_put_back() {
    let mut guild = before_the_raid();
    let behind = [award(11, "2025-08-27", TSUNAMI, "Ann"), award(12, "2025-08-27", VORTEX, "Bob")];
    guild.at(THU, 3).loot(&[a_full_night(), behind.map(|given| given.on_sheet("s1")).into()].concat());
    guild.answer("one_night", "one-night");
    guild.close(THU);
    assert_eq!((guild.bonuses(), guild.asked()), (vec!["Bob 30627 10".to_owned()], vec![]));
}

#[test]
fn a_sheet_that_is_made_anew_replaces_the_first() {
    for loaded in [&[][..], &["s2"], &["s1", "s2"]] {
        let mut guild = Guild::new();
        let made = |id, hours, anns| Sheet {
            updated_at: Some(at(THU, hours)),
            ..sheet(id, THU, &[("Ann", &[anns]), ("Bob", &[TSUNAMI]), ("Cat", &[TSUNAMI])])
        };
        guild.at(THU, -4).reserve(made("s1", -5, TSUNAMI));
        guild.at(THU, -2).reserve(made("s2", -3, VORTEX));
        let awards = loaded.iter().zip(2..).map(|(sheet, id)| award(id, THU, BELT, "Cat").on_sheet(sheet));
        guild.at(THU, 3).loot(&awards.chain([award(1, THU, 30_103, "Bob")]).collect::<Vec<_>>());
        guild.close(THU);
        assert_eq!(guild.bonuses(), ["Ann 30183 10", "Bob 30627 10", "Cat 30627 10"], "{loaded:?}");
        assert_eq!(guild.asked(), NONE, "{loaded:?}");
    }
}

#[test]
fn garguls_flags_show_that_the_sheet_changed_after_it_was_sent() {
    let mut guild = before_the_raid();
    guild.at(THU, 3).loot(&[timed(1, 0).with(|award| award.reserved = Some(true))]);
    assert_says(guild.ask(Query::Review), "disagree on whether Ann had reserved");
    assert_eq!(guild.at(THU, 10).tick(), [PostKind::Question]);
    guild.answer("sheet_version", "right");
    assert_eq!(guild.asked(), NONE);
    guild.undo();
    guild
        .reserve(Sheet { updated_at: Some(at(THU, -1)), ..sheet("s1", THU, &[("Ann", &[BELT]), ("Bob", &[TSUNAMI])]) });
    assert_eq!(guild.at(THU, 12).tick(), [PostKind::Digest]);
    assert_eq!((guild.bonuses(), guild.asked()), (vec!["Bob 30627 10".to_owned()], vec![]));
}

#[test]
fn an_award_that_a_later_export_has_under_a_new_id_and_winner_is_asked_about() {
    let mut guild = before_the_raid();
    let export = |last: &str| format!("dateTime,character,itemID,offspec,id\n{THU},Bob,{BELT},0,1001\n{THU},{last}\n");
    guild.at(THU, 3).send(&export("Ann,30627,0,1002"), None);
    guild.at(THU, 4).send(&export("Bob,30627,0,1003"), None);
    guild.close(THU);
    guild.answer("taken_back", "taken-back");
    assert_eq!((guild.bonuses(), guild.asked()), (vec!["Ann 30627 10".to_owned()], vec![]));
}

#[test]
fn a_name_that_reserved_what_a_like_name_won_is_asked_about() {
    let entries: [&[(&str, Class)]; 3] = [
        &[("Thornwik", Class::Mage), ("Thornwick", Class::Mage)],
        &[("Thornwik", Class::Rogue)],
        &[("Tornvik", Class::Mage)],
    ];
    let with_classes = |id, night, entries: &[(&str, Class)]| {
        let names = entries.iter().map(|(name, _)| *name).chain(["Ann", "Bob"]);
        let mut sheet = sheet(id, night, &names.map(|name| (name, &[TSUNAMI][..])).collect::<Vec<_>>());
        sheet.reservers.iter_mut().zip(entries).for_each(|(reserver, (_, class))| reserver.class = Some(*class));
        sheet
    };
    for entries in entries {
        let mut guild = Guild::new();
        guild.reserve(with_classes("s1", THU, &[("Thornwick", Class::Mage)]));
        guild.reserve(with_classes("s2", NEXT_THU, entries));
        guild.loot(&[timed(1, 0), award(2, NEXT_THU, TSUNAMI, "Thornwick").on_sheet("s2")]);
        guild.close(NEXT_THU);
        guild.answer("name", "thornwick");
        assert_eq!(guild.bonuses(), ["Ann 30627 10", "Bob 30627 10"], "{entries:?}");
    }
}

#[test]
fn a_watchers_team_moves_nothing() {
    let mut guild = before_the_raid();
    guild.change(Change::CreateTeam { name: "Kara".into() });
    let files = vec![("Gargul.lua".to_owned(), save(LOOTER, at(THU, 2), &[award(1, THU, BELT, "Ann")]).into())];
    let upload = Upload { files, night: None, consent: Consent::NotAsked, is_watched: true };
    guild.team("Kara").at(THU, 3);
    guild.apply(guild.book.upload(upload, &guild.asker).unwrap());
    assert_eq!(guild.team("Main").awards(), ["1 Ann ms"]);
}

#[test]
fn a_sheet_that_is_edited_for_another_raid_keeps_the_night_that_it_served() {
    let mut guild = before_the_raid();
    guild.at(THU, 3).loot(&[timed(1, 0)]);
    guild.close(THU);
    guild.at(MON, -2).reserve(Sheet { updated_at: Some(at(MON, -3)), ..both_want("s1", MON, NETHERBANE) });
    guild.at(MON, 3).loot(&[timed(1, 0), award(2, MON, SPHERE, "Bob").on_sheet("s1")]);
    guild.close(MON);
    assert_eq!(guild.bonuses(), ["Ann 29924 10", "Ann 30627 10", "Bob 29924 10", "Bob 30627 10"]);
}
