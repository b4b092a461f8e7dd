//! One person with several characters.

use super::{guild::*, *};

const THIRD_THU: &str = "2026-09-10";

impl Guild {
    fn alt(&mut self, alt: &str, main: &str, linked: bool) -> Result<String, Refusal> {
        self.try_change(Change::Alt { player: alt.into(), main: main.into(), linked })
    }

    fn mains(&self) -> Vec<String> {
        let rows = self.rows(Query::Roster);
        rows.iter().filter_map(|row| Some(format!("{}>{}", row["player"].as_str()?, row["main"].as_str()?))).collect()
    }
}

/// Ann comes on the first night, and her alt Alt on the second.
fn two_nights() -> Guild {
    let mut guild = Guild::new();
    guild.raid(THU, &[("Ann", &[TSUNAMI, BELT]), ("Bob", &[TSUNAMI]), ("Cat", &[BELT])], &[]).close(THU);
    guild.alt("Alt", "Ann", true).unwrap();
    let reserves: &[(&str, &[u32])] = &[("Alt", &[TSUNAMI]), ("Bob", &[TSUNAMI]), ("Cat", &[BELT])];
    guild.raid(NEXT_THU, reserves, &[award(1, NEXT_THU, VORTEX, "Alt")]).close(NEXT_THU);
    guild
}

#[test]
fn attendance_and_fairness_count_the_person_while_bonuses_stay_apart() {
    let mut guild = two_nights();
    assert_eq!(guild.attendance(), ["Ann 2 0 0", "Bob 2 0 0", "Cat 2 0 0"]);
    let ann = guild.rows(Query::Fairness).remove(0);
    assert_eq!((&ann["player"], &ann["wins"], &ann["nights"]), (&"Ann".into(), &1.into(), &2.into()));
    assert_eq!(guild.bonuses()[..3], ["Alt 30627 10", "Ann 30106 10", "Ann 30627 10"]);
    guild.alt("Ann", "Alt", false).unwrap();
    assert_eq!(guild.attendance()[..2], ["Alt 1 0 0", "Ann 1 0 1"]);
}

#[test]
fn a_shared_bonus_is_listed_once_and_counts_wherever_either_character_rolls() {
    let mut guild = two_nights();
    guild.rule(Rule::Person(true), THU);
    assert_eq!(guild.bonuses(), ["Ann 30106 10", "Ann 30627 20", "Bob 30627 20", "Cat 30106 20"]);
    assert_says(guild.history("Alt"), "as Alt: +10, it did not drop");
    assert_says(guild.ask(Query::Player { player: "Alt".into() }), "Shared with Ann.\n+20 Tsunami Talisman");

    guild.at(THIRD_THU, -2).reserve(sheet(
        "s3",
        THIRD_THU,
        &[("Alt", &[TSUNAMI]), ("Bob", &[TSUNAMI]), ("Cat", &[BELT])],
    ));
    assert_eq!(guild.string_of("s3").reservers[0].note, "PB +20");
    assert_eq!(
        guild.rows(Query::Odds { item: TSUNAMI.to_string() })[0]["chance"],
        guild.rows(Query::Odds { item: TSUNAMI.to_string() })[1]["chance"]
    );
    assert!(!guild.ask(Query::Item { item: TSUNAMI.to_string() }).contains("Ann"));

    let won = award(9, THIRD_THU, TSUNAMI, "Alt").on_sheet("s3").rolled(&[("Alt", 50), ("Bob", 40)]);
    guild.at(THIRD_THU, 3).upload(save("Third-Home", at(THIRD_THU, 2), &[won]));
    assert_eq!(guild.rows(Query::loot(Some(TSUNAMI.to_string()), None))[0]["rolls"][0]["bonus"], 20);
    assert_eq!(guild.bonuses()[..2], ["Ann 30106 10", "Bob 30627 20"]);
    assert_eq!(guild.slots(), ["Alt trinket"]);
}

#[test]
fn bonuses_are_joined_on_the_rules_date_and_not_before() {
    let mut guild = two_nights();
    guild.set("Alt", TSUNAMI, Amount::Set(30));
    let rule = Change::Rule { rule: Rule::Person(true), from: Some(THIRD_THU.into()) };
    let preview = guild.book.plan(&rule, Consent::NotAsked, &guild.asker).unwrap();
    assert!(preview.change.is_none());
    assert_says(text(&preview.report), "Alt: Tsunami Talisman 30 → 0\nAnn: Tsunami Talisman 10 → 30");
    guild.change(rule);
    assert_eq!(guild.bonuses()[..3], ["Alt 30627 30", "Ann 30106 10", "Ann 30627 10"]);
    guild.at(THIRD_THU, -2);
    assert_eq!(guild.bonuses()[..2], ["Ann 30106 10", "Ann 30627 30"]);
    assert_says(guild.history("Alt"), "bonuses now follow the person, so +30 goes to Ann");
    assert_says(guild.history("Ann"), "now shared with Alt, and the higher of the two bonuses counts");
}

#[test]
fn corrections_and_balances_reach_the_shared_bonus_but_removing_an_alt_does_not() {
    let mut guild = two_nights();
    guild.rule(Rule::Person(true), THU);
    guild.set("Alt", BELT, Amount::Add(5));
    guild.change(Change::RemovePlayer { player: "Alt".into() });
    assert_eq!(guild.bonuses()[..2], ["Ann 30106 15", "Ann 30627 20"]);
    for rows in ["Ann,30627,40\nAlt,30627,25", "Ann,30627,25\nAlt,30627,40"] {
        guild.open(NEXT_THU, rows);
        assert_eq!(guild.bonuses()[1], "Ann 30627 40");
        guild.undo();
    }
    guild.change(Change::ClearBonuses { player: Some("Alt".into()), reason: None });
    assert_eq!(guild.bonuses(), ["Bob 30627 20", "Cat 30106 20"]);
}

#[test]
fn a_person_can_be_named_before_the_first_sheet_but_a_misspelt_main_is_refused() {
    let mut guild = Guild::new();
    guild.alt("Mule", "Isquith", true).unwrap();
    guild.rule(Rule::Person(true), THU);
    guild.raid(THU, &[("Mule", &[TSUNAMI]), ("Bob", &[BELT])], &[]).close(THU);
    assert_eq!(guild.bonuses(), ["Bob 30106 10", "Isquith 30627 10"]);
    assert_says(guild.alt("Bob", "Isquit", true).unwrap_err().to_string(), "Did you mean Isquith?");
}

#[test]
fn links_make_one_main_however_they_are_given() {
    let mut guild = two_nights();
    assert_eq!(guild.alt("ann", "Ann", true), Err(Refusal::OwnAlt("Ann".into())));
    assert_says(guild.alt("Alt", "Ann", true).unwrap(), "nothing changed");
    assert_says(guild.alt("Bob", "Alt", true).unwrap(), "Bob is an alt of Ann");
    guild.alt("Ann", "Bob", true).unwrap();
    assert_eq!(guild.mains(), ["Alt>Bob", "Ann>Bob"]);
    guild.alt("Bob", "Cat", true).unwrap();
    assert_eq!(guild.mains(), ["Alt>Cat", "Ann>Cat", "Bob>Cat"]);
    guild.alt("Bob", "Ann", false).unwrap();
    guild.change(Change::Rename { player: "Cat".into(), to: "Kat".into() });
    assert_eq!(guild.mains(), ["Alt>Kat", "Ann>Kat"]);
    let refusals = ('a'..='r').filter_map(|letter| guild.alt(&format!("Mule{letter}"), "Kat", true).err());
    assert_eq!(Vec::from_iter(refusals), [Refusal::TooManyAlts(20)]);
}

#[test]
fn a_word_on_a_main_goes_for_the_alt_that_is_on_the_sheet() {
    let mut guild = two_nights();
    guild.raid(THIRD_THU, &[("Alt", &[TSUNAMI]), ("Bob", &[TSUNAMI])], &[]);
    guild.mark(THIRD_THU, Attendance::Absent, "Ann");
    assert_says(guild.attendance().join(", "), "Ann 2 0 1");
    assert_eq!(guild.bonuses()[0], "Alt 30627 10");
    guild.mark(THIRD_THU, Attendance::Present, "Ann");
    assert_eq!((&guild.attendance()[0][..], &guild.bonuses()[0][..]), ("Ann 3 0 0", "Alt 30627 20"));
}

#[test]
fn removing_one_of_a_persons_characters_says_what_becomes_of_the_shared_bonuses() {
    let mut guild = two_nights();
    guild.rule(Rule::Person(true), THU);
    assert_says(guild.change(Change::RemovePlayer { player: "Alt".into() }), "that they share with Ann stay");
    assert_says(guild.change(Change::RemovePlayer { player: "Ann".into() }), "The same bonuses count for Alt.");
}
