use super::{guild::*, *};
use crate::{
    game::AwardId,
    records::{AwardTime, FileFormat},
};

fn night_of(count: u32) -> Vec<Given> {
    (1..=count).map(|id| award(id, THU, BELT, "Ann")).collect()
}

#[test]
fn the_awarders_copy_beats_a_raiders_later_one() {
    let mut guild = Guild::new();
    guild.upload(save(LOOTER, at(THU, 2), &[award(1, THU, BELT, "Bob")]));
    guild.upload(save("Raider-Home", at(MON, 0), &[award(1, THU, BELT, "Ann")]));
    assert_eq!(guild.awards(), ["1 Bob ms"]);
}

#[test]
fn an_edit_there_and_back_ends_where_the_last_save_has_it() {
    let mut guild = Guild::new();
    guild.upload(save(LOOTER, at(THU, 1), &[award(1, THU, BELT, "Ann")]));
    assert_says(guild.upload(save(LOOTER, at(THU, 2), &[award(1, THU, BELT, "Bob")])), "Bob (was Ann)");
    guild.upload(save(LOOTER, at(THU, 3), &[award(1, THU, BELT, "Ann")]));
    assert_eq!(guild.awards(), ["1 Ann ms"]);
}

#[test]
fn an_assistants_edit_counts_through_the_first_awarders_file() {
    let mut guild = Guild::new();
    guild.upload(save(LOOTER, at(THU, 1), &[award(1, THU, BELT, "Ann")]));
    guild.upload(save(LOOTER, at(THU, 2), &[award(1, THU, BELT, "Bob").by("Assistant-Home")]));
    assert_eq!(guild.awards(), ["1 Bob ms"]);
}

#[test]
fn rolls_once_seen_are_kept_and_pruning_them_adds_no_fact() {
    let mut guild = Guild::new();
    guild.loot(&[award(1, THU, BELT, "Ann").rolled(&[("Bob", 3), ("Ann", 88)])]);

    guild.upload(save(LOOTER, at("2026-10-20", 0), &[award(1, THU, BELT, "Ann")]));
    assert_says(guild.ask(all_loot()), "Ann 88, Bob 3");
    assert_eq!(guild.stored[1].text.lines().count(), 1);
}

#[test]
fn only_the_awarders_own_later_save_of_that_night_takes_an_award_back() {
    let awards = night_of(2);
    let mut export = save(LOOTER, at(MON, 0), &awards[..1]);
    export.origin.format = FileFormat::GargulJson;
    let mut with_an_odd_row = save(LOOTER, at(MON, 0), &awards[..1]);
    with_an_odd_row.origin.unread = [AwardId("2".into())].into();
    for (case, file, left) in [
        ("a raider's", save("Raider-Home", at(MON, 0), &awards[..1]), 2),
        ("an older one", save(LOOTER, at(THU, 1), &awards[..1]), 2),
        ("a cleared history", save(LOOTER, at(MON, 0), &[]), 2),
        ("an export", export, 2),
        ("an unreadable row", with_an_odd_row, 2),
        ("the awarder's", save(LOOTER, at(MON, 0), &awards[..1]), 1),
    ] {
        let mut guild = Guild::new();
        guild.upload(save(LOOTER, at(THU, 2), &awards));
        guild.upload(file);
        assert_eq!(guild.awards().len(), left, "{case}");
    }
}

#[test]
fn more_than_two_taken_back_in_a_night_need_a_yes() {
    let awards = night_of(4);
    let mut guild = Guild::new();
    guild.upload(save(LOOTER, at(THU, 2), &awards));
    assert_says(guild.upload(save(LOOTER, at(MON, 0), &awards[..1])), "Were 3 awards of Thu 27 Aug taken back?");
    assert_eq!(guild.awards().len(), 4);
    guild.change(Change::TakeBack { night: THU.into(), confirmed: true });
    assert_eq!((guild.awards().len(), guild.questions().len()), (1, 0));
    guild.change(Change::TakeBack { night: THU.into(), confirmed: false });
    assert_eq!((guild.awards().len(), guild.questions().len()), (4, 0));
}

#[test]
fn a_repeat_is_listed_but_locks_and_counts_once() {
    let rolled = |id| award(id, THU, TSUNAMI, "Ann").rolled(&[("Ann", 88)]);
    let mut guild = Guild::new();
    guild.loot(&[rolled(1), rolled(2), award(3, THU, KARA_RING, "Ann"), award(4, THU, KARA_RING, "Ann")]);
    assert_eq!(guild.awards().len(), 4);
    assert_eq!(guild.slots(), ["Ann finger", "Ann finger", "Ann trinket"]);
    assert_says(guild.ask(all_loot()), "3 awards: 3 MS. Also listed: 1 repeat");
}

#[test]
fn a_dated_export_gives_way_to_the_save_even_with_its_ids_rounded() {
    let with_id = |id: &str, given: Given| given.with(|award| award.id = AwardId(id.into()));
    let exported = |id, item| {
        with_id(id, award(0, MON, item, "Ann")).with(|award| award.at = AwardTime::Day(MON.parse().unwrap()))
    };
    let mut export = save(
        LOOTER,
        at(MON, 0),
        &[exported("35405678482275100000", BELT), exported("777", TSUNAMI), exported("20274180691660900000", BELT)],
    );
    export.origin.format = FileFormat::ThatsMyBis;
    let mut guild = Guild::new();
    guild.upload(export);
    guild.loot(&[with_id("35405678482275069146", award(1, THU, BELT, "Ann")), award(777, THU, TSUNAMI, "Ann")]);
    let nights: Vec<_> =
        guild.rows(all_loot()).iter().map(|row| format!("{} {}", row["id"], row["night"]).replace('"', "")).collect();
    assert_eq!(nights, ["35405678482275069146 2026-08-27", "777 2026-08-27", "20274180691660900000 2026-08-31"]);
}

#[test]
fn an_unknown_item_takes_its_name_from_its_link() {
    let mut guild = Guild::new();
    guild.loot(&[
        award(1, THU, NOT_IN_THE_CATALOG, "Ann").with(|award| award.item_name = Some("Blade of Tomorrow".into()))
    ]);
    assert_says(guild.ask(Query::Item { item: "tomorrow".into() }), "Blade of Tomorrow");
}

#[test]
fn a_third_un_award_leaves_the_first_two_taken_back() {
    let awards = night_of(4);
    let mut guild = Guild::new();
    for (hour, kept) in [(1, 4), (2, 2), (3, 1)] {
        guild.upload(save(LOOTER, at(THU, hour), &awards[..kept]));
    }
    assert_eq!(guild.awards(), ["1 Ann ms", "2 Ann ms"]);
    assert_eq!(guild.questions(), ["Was 1 award of Thu 27 Aug taken back?"]);
}
