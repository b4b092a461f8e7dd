use super::{guild::*, *};
use crate::records::Sheet;

fn all_want(id: &str, night: &str, names: &str, item: u32) -> Sheet {
    sheet(id, night, &names.split(' ').map(|name| (name, std::slice::from_ref(&item))).collect::<Vec<_>>())
}

fn with_a_roster() -> Guild {
    let mut guild = Guild::new();
    assert_says(guild.reserve(all_want("s1", THU, "Ann Bob Cat Dan Eve Fay", TSUNAMI)), "your first sheet");
    guild
}

fn pug_night(winners: &str) -> Vec<Given> {
    (10..).zip(winners.split(' ')).map(|(id, winner)| award(id, MON, KARA_RING, winner).by("Stranger-Away")).collect()
}

#[test]
fn with_no_roster_everything_counts() {
    let mut guild = Guild::new();
    guild.loot(&pug_night("Xan Yul Zed"));
    assert_eq!(guild.awards().len(), 3);
    assert_says(guild.reserve(all_want("s1", THU, "Ann", TSUNAMI)), "Now held aside, from earlier uploads: 3 awards");
}

#[test]
fn a_later_sheet_needs_a_third_of_its_names_on_the_roster() {
    for (names, questions) in [("Ann Xan Yul", 0), ("Ann Xan Yul Zed", 1)] {
        let mut guild = with_a_roster();
        guild.reserve(all_want("s2", MON, names, BELT));
        assert_eq!(guild.asked().iter().filter(|kind| *kind == "whose_sheet").count(), questions, "{names}");
    }
}

#[test]
fn an_officers_no_outlasts_later_uploads_of_the_sheet() {
    let mut guild = with_a_roster();
    guild.close(THU);
    guild.change(Change::Trust { sheet: "s1".into(), ours: false });
    assert_says(guild.reserve(all_want("s1", THU, "Ann Bob", BELT)), "somebody else's");
    assert_eq!(guild.bonuses(), NONE);
    guild.change(Change::Trust { sheet: "s1".into(), ours: true });
    assert_eq!(guild.bonuses().len(), 6, "the night keeps the reserves that it was closed with");
    guild.answer("sheet_night", THU);
    assert_eq!(guild.bonuses(), ["Ann 30106 10", "Bob 30106 10"]);
}

#[test]
fn undoing_the_first_upload_of_a_sheet_leaves_its_second_trusted() {
    let mut guild = with_a_roster();
    guild.reserve(all_want("s1", THU, "Ann", BELT));
    guild.change(Change::Undo { change: Some("1".into()) });
    guild.close(THU);
    assert_eq!(guild.bonuses(), ["Ann 30106 10"]);
}

#[test]
fn a_night_of_strangers_is_held_aside_until_an_officer_counts_it() {
    let mut guild = with_a_roster();
    assert_says(guild.loot(&pug_night("Ann Xan Yul Zed")), "4 held aside");
    assert_eq!(guild.awards(), NONE);
    guild.change(Change::Count { night: MON.into(), looter: Some("stranger".into()), ours: true });
    assert_eq!((guild.awards().len(), guild.asked()), (4, vec!["no_loot".into(), "no_sheet".into()]));
    guild.change(Change::Count { night: MON.into(), looter: None, ours: false });
    assert_eq!((guild.awards().len(), guild.asked()), (0, vec!["no_loot".into()]));
}

#[test]
fn a_third_of_the_winners_or_a_trusted_sheet_makes_a_night_count() {
    let mut guild = with_a_roster();
    guild.loot(&Vec::from_iter(pug_night("Ann Xan Yul").into_iter().map(|given| given.by("Bob-Home"))));
    assert_eq!(guild.awards().len(), 3);

    let mut guild = with_a_roster();
    assert_says(guild.loot(&pug_night("Ann Xan Yul")), "That looter has never looted for you");
    assert_eq!(guild.awards(), NONE);

    let mut guild = with_a_roster();
    guild.loot(&[
        award(1, THU, BELT, "Xan").on_sheet("s1"),
        award(2, THU, BELT, "Yul"),
        award(3, THU, KARA_RING, "Zed").on_sheet("pug"),
    ]);
    assert_eq!(guild.awards(), ["1 Xan ms", "2 Yul ms"], "the pug that followed the raid is held aside");
}

#[test]
fn one_file_feeds_a_raid_and_a_group_drawn_from_it() {
    let mut guild = with_a_roster();
    guild.change(Change::CreateTeam { name: "Kara".into() });
    guild.team("kara").reserve(all_want("k1", MON, "Ann Bob", KARA_RING));
    guild.team("").reserve(all_want("k2", "2026-09-07", "Ann Bob", KARA_RING));
    guild.reserve(all_want("s2", NEXT_THU, "Ann Bob Cat Dan Eve", BELT));
    guild.loot(&[
        award(1, THU, TSUNAMI, "Ann").on_sheet("s1"),
        award(2, MON, KARA_RING, "Ann").on_sheet("k1"),
        award(3, "2026-09-07", KARA_RING, "Bob"),
    ]);
    let whose = |guild: &Guild| {
        Vec::from_iter(guild.questions().into_iter().filter(|text| text.contains("hose is") || text.contains("Held")))
    };
    assert_eq!(whose(&guild), NONE);
    assert_eq!(guild.team("Main").awards(), ["1 Ann sr"]);
    assert_eq!(guild.team("Kara").awards(), ["2 Ann sr", "3 Bob sr"]);

    let close = Change::Close(CloseChoices { night: Some(MON.into()), ..CloseChoices::default() });
    assert_says(guild.team("").try_change(close).unwrap_err().to_string(), "several teams");
    guild.reserve(all_want("bt", "2026-09-10", "Ann Bob", WARGLAIVE));
    assert_eq!(whose(&guild), ["Whose is sheet bt?"]);
}

#[test]
fn a_strangers_disenchants_beside_the_guilds_raid_are_held_aside() {
    let mut guild = with_a_roster();
    guild.loot(&[
        award(1, THU, BELT, "Ann"),
        award(2, THU, SPHERE, "de").by("Stranger-Away"),
        award(3, THU, BELT, "de").by("Bob-Home"),
    ]);
    assert_eq!(guild.awards(), ["1 Ann ms", "3 null de"]);
}

#[test]
fn refusing_a_pugs_first_sheet_brings_up_the_guilds_own() {
    let mut guild = with_a_roster();
    guild.reserve(all_want("s2", MON, "Xan Yul", BELT));
    assert_says(guild.change(Change::Trust { sheet: "s1".into(), ours: false }), "Is sheet s2 yours?");
}
