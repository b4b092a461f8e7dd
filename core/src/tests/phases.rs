use super::{guild::*, *};

fn in_phase_two() -> Guild {
    let mut guild = Guild::new();
    guild.reserve(sheet("s1", THU, &[("Ann", &[TSUNAMI])]));
    guild.loot(&[award(1, "2026-01-01", BELT, "Ann"), award(2, "2026-01-01", KARA_RING, "Ann")]);
    guild.close(THU);
    guild
}

#[test]
fn the_first_phase_has_no_start_and_locks_only_in_its_raids() {
    assert_eq!(in_phase_two().slots(), ["Ann waist"]);
}

#[test]
fn a_higher_tier_starts_a_phase_that_an_officer_can_refuse() {
    let mut guild = in_phase_two();
    assert_says(guild.reserve(sheet("bt", NEXT_THU, &[("Ann", &[WARGLAIVE; 3])])), "TBC phase 3 starts on Thu 3 Sep");
    assert_eq!((guild.slots().len(), guild.bonuses().len()), (0, 0));
    assert_eq!(guild.rows(Query::Bonuses { all: true }).len(), 1);
    guild.change(Change::Turnover { sheet: "bt".into(), allowed: false });
    assert_eq!((guild.slots().len(), guild.bonuses().len()), (1, 1));
}

#[test]
fn two_stray_reserves_start_no_phase() {
    let mut guild = in_phase_two();
    guild.reserve(sheet("s2", NEXT_THU, &[("Ann", &[TSUNAMI, WARGLAIVE, WARGLAIVE])]));
    assert!(!guild.ask(Query::ReviewAll).contains("starts on"));
    assert_eq!(guild.slots().len(), 1);
}

#[test]
fn next_weeks_sheet_does_not_end_this_weeks_phase() {
    let mut guild = in_phase_two();
    guild.at(MON, 0).reserve(sheet("bt", NEXT_THU, &[("Ann", &[WARGLAIVE; 3])]));
    assert_eq!(guild.bonuses().len(), 1);
    assert_eq!(guild.at(NEXT_THU, -1).bonuses().len(), 0);
}

#[test]
fn an_old_raid_run_in_a_new_phase_locks_only_its_new_wins() {
    let mut guild = in_phase_two();
    guild.reserve(sheet("bt", MON, &[("Ann", &[WARGLAIVE; 3])]));
    guild.reserve(sheet("s2", NEXT_THU, &[("Ann", &[TSUNAMI])]));
    guild.loot(&[award(3, NEXT_THU, TSUNAMI, "Ann"), award(4, NEXT_THU, SPHERE, "Ann")]);
    assert_eq!(guild.slots(), ["Ann trinket"]);
}

#[test]
fn a_token_with_a_choice_locks_what_an_officer_picks() {
    const HEAD_OF_ONYXIA: u32 = 18423;
    let mut guild = Guild::new();
    guild.loot(&[award(1, THU, HEAD_OF_ONYXIA, "Ann")]);
    assert_says(guild.ask(Query::Slots { player: None }), "no slot until an officer picks one");
    let pick = |slot: &str| Change::PickSlot { award: "1".into(), slot: slot.into() };
    assert_says(guild.try_change(pick("head")).unwrap_err().to_string(), "can only become: neck, ring or trinket");
    guild.change(pick("Ring"));
    assert_eq!(guild.slots(), ["Ann finger"]);
}

#[test]
fn from_all_raids_one_can_be_left_out_and_keeping_only_one_asks_first() {
    let mut guild = in_phase_two();
    let (bonuses, raid) = (guild.bonuses(), |raid: &str, active| Change::ActiveRaid { raid: raid.into(), active });
    guild.change(Change::AllRaids);
    guild.change(raid("gruul", false));
    assert_says(guild.ask(Query::Phase), "Active raids: every raid but Gruul's Lair.");
    assert_eq!(guild.bonuses(), bonuses);
    guild.change(raid("gruul", true));
    assert_says(guild.ask(Query::Phase), "Active raids: all.");
    let asked = guild.book.plan(&raid("gruul", true), Consent::NotAsked, &guild.asker).unwrap();
    assert!(asked.change.is_none());
    assert_says(text(&asked.report), "Make Gruul's Lair the only one?");
}
