//! Who was there, who says so, and what the bench and an absence come to.

use super::{guild::*, *};
use crate::journal::{Draft, Fact};

const THIRD_THU: &str = "2026-09-10";
const ALL: &[(&str, &[u32])] = &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI]), ("Cat", &[BELT])];
const ONLY_ANN: &[(&str, &[u32])] = &[("Ann", &[TSUNAMI])];
const HYDROSS: u32 = 623;
const LEOTHERAS: u32 = 625;
const VASHJ: u32 = 628;

fn after_a_night() -> Guild {
    let mut guild = Guild::new();
    guild.raid(THU, ALL, &[]).close(THU);
    guild
}

impl Guild {
    fn kill(&mut self, hour: i64, encounter: u32, joined: &[&str], gone: &[&str]) {
        let [joined, gone] = [joined, gone].map(|names| names.iter().map(|text| name(text)).collect());
        let kill = Fact::Kill { team: TeamId::FIRST, at: at(THU, hour), encounter, joined, gone };
        let (book, entry) =
            self.book.with_batch(&self.asker, "Kill".into(), vec![Draft::of_decisions(vec![kill])]).unwrap();
        self.book = book;
        self.stored.push(entry);
    }

    fn choices(&self, night: &str, attendance: Attendance) -> Vec<String> {
        let report = self.book.answer(&Query::Tick { night: night.into(), attendance }, &self.asker).unwrap();
        report.menus[0].choices.iter().map(|choice| choice.offer.label.clone()).collect()
    }
}

#[test]
fn a_regular_is_absent_only_from_their_own_raid_and_only_where_a_sheet_shows_it() {
    let mut guild = after_a_night();
    guild.at(MON, 12).reserve_for(MON, sheet("tk", MON, &[("Ann", &[NETHERBANE])]));
    guild.loot(&[award(1, MON, SPHERE, "de")]);
    guild.close(MON);
    assert_eq!(guild.roll(MON), ["Ann present sheet"]);

    let won = award(2, NEXT_THU, BELT, "Ann").rolled(&[("Ann", 90), ("Cat", 3)]);
    guild.raid(NEXT_THU, ONLY_ANN, &[won]).close(NEXT_THU);
    assert_eq!(guild.roll(NEXT_THU), ["Ann present loot", "Bob absent no_sign", "Cat present loot"]);

    guild.at(THIRD_THU, 12).upload(save("Other-Home", at(THIRD_THU, 2), &[award(3, THIRD_THU, BELT, "Cat")]));
    guild.close(THIRD_THU);
    assert_eq!(guild.roll(THIRD_THU), ["Cat present loot"]);
    assert_eq!(guild.attendance(), ["Ann 3 0 0", "Bob 1 0 1", "Cat 3 0 0"]);
}

#[test]
fn pugs_and_those_who_left_the_roster_are_not_missed() {
    let mut guild = after_a_night();
    guild.change(Change::RemovePlayer { player: "Bob".into() });
    guild.change(Change::Standing { player: "Cat".into(), standing: Standing::Pug, from: None });
    guild.raid(NEXT_THU, ONLY_ANN, &[]).close(NEXT_THU);
    assert_eq!(guild.roll(NEXT_THU), ["Ann present sheet"]);
}

#[test]
fn the_officers_last_word_wins_over_the_loot_and_over_their_own_earlier_word() {
    let mut guild = Guild::new();
    guild.raid(THU, ALL, &[award(1, THU, BELT, "Ann")]).mark(THU, Attendance::Absent, "Ann, Bob");
    assert_eq!(guild.bonuses(), ["Cat 30106 10"]);
    guild.mark(THU, Attendance::Bench, "Bob");
    assert_eq!(guild.roll(THU), ["Ann absent officer", "Bob bench officer", "Cat present sheet"]);
    assert_eq!(guild.bonuses(), ["Bob 30627 10", "Cat 30106 10"]);
    assert_says(guild.mark(THU, Attendance::Bench, "Bob"), "was closed already");
    guild.mark(THU, Attendance::Absent, "Bob");
    assert_eq!(guild.bonuses(), ["Cat 30106 10"]);

    let both = CloseChoices::default().saying(Attendance::Absent, "Cat".into()).saying(Attendance::Late, "cat".into());
    assert_says(guild.try_change(Change::Close(both)).unwrap_err().to_string(), "Cat is named as both late and absent");
}

#[test]
fn a_word_on_the_whole_night_reaches_a_raid_that_was_closed_by_name() {
    let mut guild = Guild::new();
    guild.raid(THU, &[("Ann", &[TSUNAMI, NETHERBANE])], &[]).close_with(THU, Some("ssc, tk"), None);
    assert_eq!(guild.bonuses().len(), 2);
    guild.mark(THU, Attendance::Absent, "Ann");
    assert_eq!((guild.bonuses(), guild.attendance()), (vec![], vec!["Ann 0 0 1".to_owned()]));
    assert_says(guild.mark(THU, Attendance::Absent, "Ann"), "was closed already");
}

#[test]
fn the_bench_earns_on_its_latest_reserves_and_is_told_so() {
    let mut guild = after_a_night();
    guild.rule(Rule::Absence(Some(Absence { nights: 1, lose: None })), NEXT_THU);
    guild.raid(NEXT_THU, ONLY_ANN, &[award(1, NEXT_THU, TSUNAMI, "Ann")]);
    assert_eq!(guild.choices(NEXT_THU, Attendance::Bench), ["Ann", "Bob", "Cat"]);
    assert_says(guild.mark(NEXT_THU, Attendance::Bench, "Bob"), "Bench: Bob.");
    assert_eq!(guild.choices(NEXT_THU, Attendance::Bench), ["Ann", "Cat"]);
    assert_eq!(guild.bonuses(), ["Bob 30627 20"]);
    assert_says(guild.history("Bob"), "+10, on the bench, for an earlier night's reserve");
    assert_says(guild.history("Cat"), "absent from its raid (1 in a row), which costs 10");
    let digest = guild.ask(Query::Digest { night: None });
    assert_says(&digest, "On the bench: Bob");
    assert_says(&digest, "Lost to absence\nCat: Belt of One-Hundred Deaths (was +10)");
    let nights =
        |player| guild.rows(Query::Fairness).into_iter().find(|row| row["player"] == player).unwrap()["nights"].clone();
    assert_eq!([nights("Ann"), nights("Bob"), nights("Cat")], [2, 1, 1]);
}

#[test]
fn the_addon_shows_who_came_late_and_nobody_is_told_of_a_roll_that_they_missed() {
    let mut guild = Guild::new();
    let reserves = ["Ann", "Bob", "Cat", "Dan", "Eve"].map(|player| (player, &[TSUNAMI, BELT][..]));
    guild.raid(THU, &reserves, &[award(1, THU, TSUNAMI, "Ann"), award(2, THU, BELT, "Ann")]);
    guild.kill(0, HYDROSS, &["Ann", "Bob", "Cat", "Guest"], &[]);
    guild.kill(1, LEOTHERAS, &[], &[]);
    guild.kill(2, VASHJ, &["Dan"], &["Cat"]);
    assert_says(guild.close(THU), "Late: Dan.\nNot seen in the group: Eve.");
    let roll = [
        "Ann present loot",
        "Bob present group",
        "Cat present group",
        "Dan late group",
        "Eve present sheet",
        "Guest present group",
    ];
    assert_eq!(guild.roll(THU), roll);
    let reasons = |player: &str| {
        let steps = guild.rows(Query::History { player: Some(player.into()), item: None });
        [TSUNAMI, BELT].map(|item| steps.iter().find(|step| step["item_id"] == item).unwrap()["reason"].clone())
    };
    let (lost, missed) = ("+10, it went to Ann", "+10, was not there for its roll");
    assert_eq!(
        ["Bob", "Cat", "Dan", "Eve"].map(reasons),
        [[lost, lost], [lost, missed], [missed, lost], [missed, missed]]
    );
}

#[test]
fn with_no_addon_a_latecomer_has_missed_what_dropped_before_their_first_roll() {
    let mut guild = Guild::new();
    let awards = [
        award(1, THU, TSUNAMI, "Ann").rolled(&[("Ann", 50)]),
        award(2, THU, BELT, "Ann").rolled(&[("Ann", 50), ("Bob", 4)]),
    ];
    guild.raid(THU, &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI, BELT])], &awards).mark(THU, Attendance::Late, "Bob");
    let history = guild.history("Bob");
    assert_says(&history, "Tsunami Talisman 0 → 10\n<Detail>+10, was not there for its roll");
    assert_says(&history, "Belt of One-Hundred Deaths 0 → 10\n<Detail>+10, it went to Ann");
}

#[test]
fn a_new_phase_starts_its_own_count() {
    let mut guild = after_a_night();
    guild.raid(NEXT_THU, ONLY_ANN, &[]).close(NEXT_THU);
    guild.change(Change::PhaseStart { night: Some(NEXT_THU.into()) });
    assert_eq!(guild.attendance(), ["Ann 1 0 0", "Bob 0 0 1", "Cat 0 0 1"]);
}

#[test]
fn correcting_a_closed_night_lists_what_moved_and_the_log_says_who_was_named() {
    let mut guild = Guild::new();
    guild.raid(THU, &[("Ann", &[TSUNAMI]), ("Bob", &[TSUNAMI])], &[]).close(THU);
    assert_says(guild.mark(THU, Attendance::Absent, "Ann"), "1 bonus moved\nAnn: Tsunami Talisman 10 → 0");
    assert_says(guild.undo(), "(absent: Ann)");
}

#[test]
fn somebody_who_missed_one_of_a_nights_raids_is_present_and_the_night_says_which() {
    let mut guild = Guild::new();
    guild.raid(THU, &[("Ann", &[TSUNAMI, 29924]), ("Bob", &[TSUNAMI, 29924])], &[]);
    guild.close_with(THU, Some("tk"), None);
    let line = "Absent from Serpentshrine Cavern only: Ann.";
    assert_says(guild.close_with(THU, Some("ssc"), Some("Ann")), line);
    assert_says(guild.ask(Query::Attendance { player: None, night: Some(THU.into()) }), line);
    let own = guild.ask(Query::Attendance { player: Some("Ann".into()), night: None });
    assert_says(own, "present, on the sheet · Serpentshrine Cavern: absent");
}
