//! The sheets that raids write when they are locked in Discord, beside whatever Gargul and the sites bring.

use super::{guild::*, *};
use crate::{
    game::{Name, SheetId},
    journal::{Draft, Fact},
    records::{Class, LootFile, Sheet, SignedUp},
};
use std::sync::Arc;

const RAID: &str = "raid00000001";
const OTHER_RAID: &str = "raid00000002";
const FRI: &str = "2026-08-28";

type Reserves<'a> = &'a [(&'a str, &'a [u32])];

const LOCKED: Reserves = &[("Ann", &[TSUNAMI]), ("Bob", &[BELT])];
const WITH_A_LATE_JOINER: Reserves = &[("Ann", &[TSUNAMI]), ("Bob", &[BELT]), ("Cat", &[TSUNAMI])];
const ON_THE_SITE: Reserves = &[("Ann", &[BELT]), ("Bob", &[BELT])];
const EARNED: [&str; 2] = ["Ann 30627 10", "Bob 30106 10"];
const EARNED_ON_THE_SITE: [&str; 2] = ["Ann 30106 10", "Bob 30106 10"];

impl Guild {
    /// Writes a version of a raid's sheet now, as its lock does.
    fn lock(&mut self, id: &str, night: &str, reserves: Reserves) -> &mut Self {
        self.lock_for(TeamId::FIRST, sheet(id, night, reserves), &[])
    }

    fn lock_for(&mut self, team: TeamId, sheet: Sheet, also_expected: &[&str]) -> &mut Self {
        let reservers = sheet.reservers.iter().map(|reserver| reserver.name.clone());
        let expected = reservers.chain(also_expected.iter().map(|text| name(text))).collect();
        let signed_up = Some(SignedUp { expected, ..SignedUp::default() });
        let trust = Fact::Trust { sheet: sheet.id.clone().unwrap(), team: Some(team), automatic: false };
        let sheet = Fact::Sheet(Arc::new(Sheet { signed_up, updated_at: Some(self.asker.now), ..sheet }));
        let drafts = vec![Draft::of_decisions(vec![sheet, trust])];
        let (book, entry) = self.book.with_batch(&self.asker, "Locked".into(), drafts).unwrap();
        self.book = book;
        self.stored.push(entry);
        self
    }

    /// The looter's save, with the sheet that Gargul had loaded.
    fn loot_with(&mut self, loaded: Sheet, awards: &[Given]) -> String {
        self.upload(LootFile { sheet: Some(loaded), ..save(LOOTER, self.asker.now, awards) })
    }

    fn nights_of(&self, id: &str) -> Vec<String> {
        self.book.ledgers[0].nights_of(&SheetId(id.into())).iter().map(ToString::to_string).collect()
    }

    /// The bonuses after whatever closes by itself on the morning after `night`.
    fn morning_after(&mut self, night: &str) -> Vec<String> {
        self.at(night, 14).tick();
        self.bonuses()
    }
}

fn locked() -> Guild {
    let mut guild = Guild::new();
    guild.at(THU, -1).lock(RAID, THU, LOCKED);
    guild
}

fn in_gargul(night: &str, sheet: Sheet) -> Sheet {
    Sheet { from_gargul: true, imported_at: Some(at(night, 0)), ..sheet }
}

/// Three disenchants in Serpentshrine Cavern, which are too many to pass for leftovers.
fn run(night: &str, first: u32, loaded: Option<&str>) -> Vec<Given> {
    let one = |(id, item)| award(id, night, item, "de").with(|award| award.sheet = loaded.map(|id| SheetId(id.into())));
    (first..).zip([TSUNAMI, BELT, 30056]).map(one).collect()
}

#[test]
fn a_copy_of_a_raids_sheet_changes_nothing() {
    let mut guild = Guild::new();
    guild.at(THU, -2).lock_for(TeamId::FIRST, Sheet { hidden: true, ..sheet(RAID, THU, LOCKED) }, &[]);
    let pasted = guild.string_of(RAID);
    guild.at(THU, -1).lock_for(TeamId::FIRST, Sheet { hidden: true, ..sheet(RAID, THU, WITH_A_LATE_JOINER) }, &[]);
    let mut copy = in_gargul(THU, Sheet { hidden: false, updated_at: Some(at(THU, -1)), ..pasted.clone() });
    copy.reservers[0].name = name("Anna");
    assert_says(guild.at(THU, 3).loot_with(copy, &run(THU, 1, Some(RAID))), "I go by those in Discord");
    guild.reserve(pasted);

    let id = SheetId(RAID.into());
    let placed = &guild.book.ledgers[0].sheet(&id).unwrap().placed;
    assert!(placed.hidden);
    assert_eq!(placed.in_force(), guild.book.routed.sheets[&id].in_force());
    assert!(guild.rows(Query::Roster).iter().all(|row| row["class"].is_null()));
    assert_eq!(guild.asked(), NONE);
    assert_eq!(guild.morning_after(THU), ["Ann 30627 10", "Bob 30106 10", "Cat 30627 10"]);
}

#[test]
fn a_copy_is_an_ordinary_sheet_once_the_lock_is_undone() {
    let mut guild = locked();
    guild.at(THU, 3).loot_with(in_gargul(THU, sheet(RAID, THU, ON_THE_SITE)), &run(THU, 1, Some(RAID)));
    guild.change(Change::Undo { change: Some("1".into()) });
    assert_eq!(guild.asked(), NONE);
    assert_eq!(guild.morning_after(THU), EARNED_ON_THE_SITE);
}

#[test]
fn a_moved_raid_leaves_its_night_and_an_officers_word_wins() {
    let mut guild = locked();
    guild.at(FRI, 0).lock(RAID, MON, LOCKED);
    assert_eq!((guild.nights_of(RAID), guild.asked()), (vec![MON.to_owned()], vec![]));
    guild.change(Change::DateSheet { sheet: RAID.into(), night: FRI.into() });
    guild.at(FRI, 1).lock(RAID, MON, WITH_A_LATE_JOINER);
    assert_eq!(guild.nights_of(RAID), [FRI]);
    guild.close(FRI);
    assert_eq!(guild.bonuses().len(), 3);
}

#[test]
fn the_newest_version_before_the_close_counts_however_late() {
    let mut guild = locked();
    guild.at(MON, 0).lock(RAID, THU, WITH_A_LATE_JOINER).loot(&run(THU, 1, Some(RAID)));
    assert_eq!(guild.asked(), NONE);
    guild.close(THU);
    assert_eq!(guild.bonuses().len(), 3);

    guild.at(MON, 1).lock(RAID, THU, LOCKED);
    assert_eq!(guild.bonuses().len(), 3);
    guild.answer("newer_sheet", "use");
    assert_eq!(guild.bonuses(), EARNED);
    guild.at(MON, 2).lock(RAID, THU, &[]);
    assert_eq!(guild.bonuses(), EARNED, "a closed night outlasts a cancellation");
    assert_eq!(guild.asked(), NONE);
    guild.change(Change::Reopen { night: THU.into() });
    assert_eq!(guild.nights_of(RAID), NONE);
}

#[test]
fn a_cancelled_raid_has_no_night_and_asks_nothing() {
    let mut guild = locked();
    guild.change(Change::DateSheet { sheet: RAID.into(), night: THU.into() });
    guild.at(THU, 0).lock(RAID, THU, &[]);
    let ledger = &guild.book.ledgers[0];
    assert!(ledger.sheet(&SheetId(RAID.into())).unwrap().reserves.is_empty());
    assert!(ledger.nights.is_empty() && ledger.current_sheets(at(THU, 0)).is_empty());
    assert_eq!(guild.at(FRI, 0).tick(), []);
    guild.loot(&[award(1, FRI, BELT, "Bob")]);
    assert_eq!(guild.asked(), NONE);
}

#[test]
fn a_locked_raids_upload_asks_nothing_whatever_the_looter_used() {
    let wins = |loaded: Option<&str>| {
        // Gargul knows nothing of the late joiner, and some winners signed up without reserving.
        let won = [(TSUNAMI, "Cat"), (30056, "Dan"), (30057, "Eve"), (30058, "Fay"), (30059, "Gus"), (30060, "Hal")];
        let one = |(id, (item, winner))| {
            let sheet = loaded.map(|id| SheetId(id.into()));
            award(id, THU, item, winner).with(|award| (award.sheet, award.reserved) = (sheet, Some(false)))
        };
        let mut all: Vec<Given> = (1..).zip(won).map(one).collect();
        all.push(one((9, (TSUNAMI, "Ann"))));
        all
    };
    let from_lootreserve = |night| Some(in_gargul(night, sheet("", "", LOCKED)));
    for (loaded, id) in [
        (Some(in_gargul(THU, sheet(RAID, THU, LOCKED))), Some(RAID)),
        (None, Some(RAID)),
        (from_lootreserve(THU), None),
        (from_lootreserve(FRI), None),
        (None, None),
    ] {
        for has_a_twin_team in [false, true] {
            let mut guild = Guild::new();
            if has_a_twin_team {
                guild.at(THU, -9).change(Change::CreateTeam { name: "Twin".into() });
                let twin = guild.book.ledgers[1].team;
                guild.lock_for(twin, sheet(OTHER_RAID, NEXT_THU, WITH_A_LATE_JOINER), &["Dan", "Eve", "Fay", "Gus"]);
            }
            guild.at(THU, -1).lock(RAID, THU, LOCKED).at(THU, 1);
            guild.lock_for(TeamId::FIRST, sheet(RAID, THU, WITH_A_LATE_JOINER), &["Dan", "Eve", "Fay", "Gus", "Hal"]);
            guild.at(FRI, 1).upload(LootFile { sheet: loaded.clone(), ..save(LOOTER, at(FRI, 1), &wins(id)) });
            guild.team("Main");
            assert_eq!(guild.asked(), NONE, "{loaded:?}");
            assert!(guild.book.ledgers.iter().all(|ledger| ledger.pending().is_empty()));
            assert_eq!(guild.morning_after(FRI), ["Bob 30106 10"], "{loaded:?}");
        }
    }
}

#[test]
fn last_weeks_reserves_in_gargul_do_not_earn_again() {
    for (stale, id) in [(sheet(RAID, THU, LOCKED), Some(RAID)), (sheet("", "", LOCKED), None)] {
        for has_its_own_raid in [true, false] {
            let mut guild = locked();
            guild.at(THU, 3).loot(&run(THU, 1, id));
            guild.close(THU);
            if has_its_own_raid {
                guild.at(NEXT_THU, -1).lock(OTHER_RAID, NEXT_THU, &[("Bob", &[TSUNAMI])]);
            }
            let awards = [run(THU, 1, id), run(NEXT_THU, 11, id)].concat();
            guild.at(NEXT_THU, 3).loot_with(in_gargul(NEXT_THU, stale.clone()), &awards);
            if has_its_own_raid {
                assert_eq!(guild.asked(), NONE);
                assert_eq!(guild.morning_after(NEXT_THU), ["Ann 30627 10", "Bob 30106 10", "Bob 30627 10"]);
            } else {
                assert_eq!(guild.asked(), ["no_sheet"]);
                guild.close(NEXT_THU);
                assert_eq!(guild.bonuses(), EARNED);
            }
        }
    }
}

#[test]
fn another_teams_string_does_not_take_a_locked_raids_loot() {
    let mut guild = Guild::new();
    guild.at(THU, -2).change(Change::CreateTeam { name: "Twin".into() });
    let twin = guild.book.ledgers[1].team;
    guild.lock_for(twin, sheet(OTHER_RAID, MON, LOCKED), &[]).at(THU, -1).lock(RAID, THU, LOCKED);
    guild.at(THU, 3).loot(&[award(1, THU, BELT, "Bob").on_sheet(OTHER_RAID)]);
    assert_eq!(guild.team("Main").asked(), NONE);
    assert_eq!(guild.morning_after(THU), ["Ann 30627 10"]);
}

#[test]
fn a_raid_that_goes_on_or_was_held_on_another_night_is_asked_about() {
    let mut guild = locked();
    assert_says(guild.at(MON, 3).loot(&run(MON, 1, Some(RAID))), "the raid that was locked in Discord for Thu 27 Aug");
    guild.answer("no_sheet", "moved");
    assert_eq!((guild.nights_of(RAID), guild.asked()), (vec![MON.to_owned()], vec![]));
    assert_eq!(guild.morning_after(MON), EARNED);

    let mut guild = locked();
    let first = [run(THU, 1, Some(RAID)), vec![award(4, THU, TSUNAMI, "Ann").on_sheet(RAID)]].concat();
    guild.at(THU, 3).loot(&first);
    guild.close(THU);
    guild.at(MON, -1).lock(OTHER_RAID, MON, &[("Ann", &[NETHERBANE])]);
    guild.at(MON, 3).loot(&[first, run(MON, 11, Some(RAID)), vec![award(20, MON, SPHERE, "de")]].concat());
    assert_eq!(guild.morning_after(MON), ["Bob 30106 10"]);
    guild.answer("no_sheet", &format!("use-{RAID}"));
    assert_eq!(guild.morning_after(MON), ["Ann 29924 10", "Bob 30106 20"]);
}

#[test]
fn leftovers_with_a_raids_sheet_loaded_are_offered_to_its_night() {
    let mut guild = locked();
    guild.at(FRI, 3).loot(&[run(THU, 1, Some(RAID)), vec![award(9, FRI, BELT, "Bob").on_sheet(RAID)]].concat());
    guild.answer("one_night", "one-night");
    assert_eq!(guild.morning_after(FRI), ["Ann 30627 10"]);
    assert_eq!(guild.asked(), NONE);
}

#[test]
fn two_raids_of_one_night_both_count_and_a_reserve_earns_once() {
    let mut guild = locked();
    guild.at(THU, 0).lock(OTHER_RAID, THU, &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI])]);
    guild.at(THU, 3).loot(&run(THU, 1, Some(RAID)));
    assert_eq!(guild.asked(), NONE);
    assert_eq!(guild.morning_after(THU), ["Ann 30627 10", "Bob 30106 10", "Bob 30627 10"]);

    let mut guild = locked();
    guild.at(THU, 0).lock(OTHER_RAID, THU, &[("Ann", &[NETHERBANE])]);
    guild.at(THU, 1).loot(&run(THU, 1, Some(RAID)));
    guild.close_with(THU, Some("ssc"), None);
    guild.at(THU, 2).lock(OTHER_RAID, THU, &[("Ann", &[NETHERBANE]), ("Cat", &[SPHERE])]);
    guild.at(THU, 4).loot(&[run(THU, 1, Some(RAID)), vec![award(9, THU, SPHERE, "de").on_sheet(RAID)]].concat());
    guild.close_with(THU, Some("tk"), None);
    assert_eq!(guild.asked(), NONE);
    assert_eq!(guild.bonuses(), ["Ann 29924 10", "Ann 30627 10", "Bob 30106 10", "Cat 32405 10"]);
}

/// Each way in which a site's sheet for Thursday can come, with the night that its upload names.
fn forms(reserves: Reserves) -> Vec<(Sheet, Option<&'static str>)> {
    vec![
        (sheet("s1", THU, reserves), None),
        (sheet("s1", "", reserves), None),
        (sheet("s1", "", reserves), Some(THU)),
        (sheet("", "", reserves), None),
        (sheet("", "", reserves), Some(THU)),
        (in_gargul(THU, sheet("s1", "", reserves)), None),
        (in_gargul(THU, sheet("", "", reserves)), None),
    ]
}

fn send(guild: &mut Guild, (sheet, night): &(Sheet, Option<&str>)) -> String {
    match night {
        Some(night) => guild.reserve_for(night, sheet.clone()),
        None => guild.reserve(sheet.clone()),
    }
}

/// Thursday's raid with its loot, and a site's sheet that is sent this many hours after its start.
fn with_a_sites_sheet(form: &(Sheet, Option<&str>), hours: i64) -> (Guild, Option<String>) {
    let mut guild = Guild::new();
    if hours < 0 {
        send(guild.at(THU, hours), form);
    }
    guild.at(THU, -1).lock(RAID, THU, LOCKED).at(THU, 3).loot(&run(THU, 1, None));
    let reply = (hours > 0).then(|| send(guild.at(THU, hours), form));
    (guild, reply)
}

#[test]
fn a_sites_sheet_for_a_raids_night_is_one_question() {
    let both = ["Ann 30106 10", "Ann 30627 10", "Bob 30106 10"];
    for form in forms(ON_THE_SITE) {
        for hours in [-2, 4, 12] {
            for (word, earned) in [("discord", &EARNED[..]), ("sheet", &EARNED_ON_THE_SITE), ("both", &both)] {
                let (mut guild, reply) = with_a_sites_sheet(&form, hours);
                reply.inspect(|reply| assert_says(reply, "Which reserves count on Thu 27 Aug: Discord's, or sheet"));
                assert_eq!(guild.asked(), ["rival_sheet"], "{form:?} {hours}");
                assert_eq!(guild.morning_after(THU), NONE);
                guild.close(THU);
                assert_eq!(guild.bonuses(), EARNED);

                guild.answer("rival_sheet", word);
                assert_eq!(guild.bonuses(), earned, "{form:?} {hours} {word}");
                assert_says(send(&mut guild, &form), "Nothing new");
                assert_eq!(guild.asked(), NONE, "{form:?} {hours} {word}");
                assert!(guild.book.ledgers[0].pending().is_empty());
            }
        }
    }
}

#[test]
fn one_answer_covers_every_form_of_a_sites_sheet() {
    for (word, earned) in [("discord", EARNED), ("sheet", EARNED_ON_THE_SITE)] {
        let mut guild = locked();
        guild.reserve(sheet("s1", THU, ON_THE_SITE));
        guild.reserve(sheet("", "", ON_THE_SITE));
        assert_eq!(guild.asked(), ["rival_sheet"]);
        guild.answer("rival_sheet", word);
        guild.at(THU, 0).lock(RAID, THU, LOCKED);
        guild.at(THU, 3).loot_with(in_gargul(THU, sheet("", "", ON_THE_SITE)), &run(THU, 1, None));
        assert_eq!(guild.asked(), NONE);
        assert_eq!(guild.morning_after(THU), earned);
    }
}

#[test]
fn a_sites_sheet_with_the_same_reserves_is_only_a_copy() {
    for form in forms(LOCKED) {
        for hours in [-2, 4] {
            let (mut guild, _) = with_a_sites_sheet(&form, hours);
            guild.at(THU, 5).lock(RAID, THU, &[("Ann", &[TSUNAMI])]);
            assert_eq!(guild.asked(), NONE, "{form:?} {hours}");
            assert_eq!(guild.morning_after(THU), ["Ann 30627 10"], "{form:?} {hours}");
        }
    }
}

#[test]
fn a_sites_sheet_counts_in_another_instance_or_week_and_once_the_raid_is_off() {
    let mut guild = locked();
    guild.reserve(sheet("tk", THU, &[("Ann", &[NETHERBANE])]));
    guild.at(THU, 3).loot(&[run(THU, 1, Some(RAID)), vec![award(9, THU, SPHERE, "de")]].concat());
    assert_eq!(guild.morning_after(THU), ["Ann 29924 10", "Ann 30627 10", "Bob 30106 10"]);
    guild.at(NEXT_THU, 0).reserve_for(NEXT_THU, sheet("", "", LOCKED));
    guild.close(NEXT_THU);
    assert_eq!(guild.bonuses(), ["Ann 29924 10", "Ann 30627 20", "Bob 30106 20"]);

    let (mut guild, _) = with_a_sites_sheet(&(sheet("s1", THU, ON_THE_SITE), None), -2);
    guild.lock(RAID, THU, &[]);
    assert_eq!(guild.asked(), NONE);
    assert_eq!(guild.morning_after(THU), EARNED_ON_THE_SITE);
}

#[test]
fn an_undated_sheet_is_never_proposed_for_a_raids_night() {
    let mut guild = Guild::new();
    guild.at("2026-08-18", 0).reserve(sheet("s1", "", ON_THE_SITE));
    guild.at(THU, -1).lock(RAID, THU, LOCKED);
    assert_says(guild.ask(Query::Review), "My guess is Fri 28 Aug");
    guild.close(THU);
    assert_eq!(guild.bonuses(), EARNED);
}

#[test]
fn a_name_on_a_raids_sheet_is_asked_about_only_if_its_lookalike_won_its_item() {
    for (typed, in_game) in [("Eloise", "Eloìse"), ("Gorim", "Gorrim"), ("Ann", "Ann Smith")] {
        for (won, is_listed, asked) in [(BELT, false, &NONE[..]), (TSUNAMI, true, &NONE), (TSUNAMI, false, &["name"])] {
            let mut guild = Guild::new();
            let reserves: Reserves = &[(typed, &[TSUNAMI]), ("Bob", &[30056]), (in_game, &[30057])];
            let reserves = &reserves[..if is_listed { 3 } else { 2 }];
            guild.at(THU, -1).lock(RAID, THU, reserves);
            let mut repaired = in_gargul(THU, sheet(RAID, THU, reserves));
            repaired.reservers[0].taken_for = Name::new(in_game);
            let win = award(1, THU, won, in_game).on_sheet(RAID).with(|award| award.reserved = Some(true));
            guild.at(THU, 3).loot_with(repaired, &[win]);
            assert_eq!(guild.asked(), asked, "{typed} {won} {is_listed}");
            let own = format!("{typed} 30627 10");
            assert!(guild.morning_after(THU).contains(&own), "{typed} {won} {is_listed}");

            guild.change(Change::Identify { name: typed.into(), means: Some(in_game.into()) });
            assert!(!guild.bonuses().contains(&own));
            assert_eq!(guild.asked(), NONE);
        }
    }
}

#[test]
fn a_sites_typo_does_not_draw_in_the_same_name_on_a_raids_sheet() {
    for (typed, in_game) in [("Eloise", "Eloìse"), ("Ann", "Ann Smith")] {
        let mut guild = Guild::new();
        guild.reserve(sheet("s1", THU, &[(typed, &[TSUNAMI])]));
        guild.loot(&[award(1, THU, BELT, in_game).on_sheet("s1")]);
        assert!(guild.book.ledgers[0].names.is_merged(&name(typed)));
        guild.at(NEXT_THU, -1).lock(RAID, NEXT_THU, &[(typed, &[TSUNAMI])]);
        assert!(!guild.book.ledgers[0].names.is_merged(&name(typed)));
        assert_eq!(guild.questions(), [format!("Is {typed} {in_game}?")]);
    }
}

#[test]
fn a_class_comes_from_the_last_sheet_that_gives_one_or_else_from_rolls() {
    let mut guild = Guild::new();
    let mut earlier = sheet("s1", "2026-08-20", LOCKED);
    earlier.reservers[0].class = Some(Class::Mage);
    guild.reserve(earlier);
    guild.reserve(sheet("s2", "2026-08-24", LOCKED));
    guild.at(THU, -1).lock_for(TeamId::FIRST, sheet(RAID, THU, WITH_A_LATE_JOINER), &["Dan"]);
    let mut win = award(1, THU, BELT, "Bob").on_sheet(RAID).rolled(&[("Ann", 5), ("Bob", 90)]);
    win.1.iter_mut().for_each(|roll| roll.class = Some(Class::Rogue));
    guild.at(THU, 3).loot(&[win]);
    let classes = guild.rows(Query::Roster).into_iter().map(|row| format!("{} {}", row["player"], row["class"]));
    assert_eq!(Vec::from_iter(classes), [r#""Ann" "mage""#, r#""Bob" "rogue""#, r#""Cat" null"#]);
}
