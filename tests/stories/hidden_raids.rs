//! A hidden raid shows a member their own reserves, and no rivals or odds.

use crate::support::{
    App, Message,
    cards::BOSSES,
    raid::{BELT, RAID_TIME, Sheet, TSUNAMI},
};

const ITEMS: [&str; 2] = ["Tsunami Talisman", "Ring of Lethality"];

/// All that Ann can get to see of a raid, as it would be read, and what an officer shares with her.
fn seen_by_ann(app: &App, card: &Message) -> Vec<String> {
    let (ann, officer, id) = (app.raider("Ann"), app.officer(), card.raid_id());
    let panel = ann.press(card, "Reserve");
    let mut screens = vec![card.latest(), ann.press_id(card, &format!("raid:{id}:everyone:u:")), ann.run("/pb me")];
    if panel.menus().iter().any(|menu| menu.placeholder == BOSSES) {
        screens.extend(["Leotheras", "Hydross", "Items with a bonus"].map(|boss| panel.choose(BOSSES, &[boss])));
    }
    let about_items = ITEMS.iter().flat_map(|item| [format!("/odds item:{item}"), format!("/pb item item:{item}")]);
    let others = ["/raid show", "/raid list", "/pb player player:Bob", "/pb list"].map(str::to_owned);
    for line in about_items.chain(others) {
        screens.extend([ann.run(&line), officer.run(&format!("{line} share:True"))]);
    }
    let mut seen = Vec::from_iter(screens.iter().chain([&panel]).map(|screen| screen.plain() + &screen.menu_text()));
    for options in ["item:", "item:ring of l", "character:Bob item:", "character:Cat withdraw:True item:"] {
        seen.push(format!("{:?}", ann.suggest(&format!("/reserve {options}"))));
    }
    // Times and a raid's id differ from one server to the next.
    let is_steady = |word: &&str| !word.contains("<t:") && !word.contains(&id);
    seen.iter().map(|text| Vec::from_iter(text.split_whitespace().filter(is_steady)).join(" ")).collect()
}

/// Ann has the talisman in a hidden raid, in which Bob and Cat have `item`. Returns the raid's card.
fn hidden_raid(app: &App, item: &str) -> Message {
    let sheet = Sheet::new("s1").reserve("Ann", &[TSUNAMI]).reserve("Bob", &[TSUNAMI]).reserve("Cat", &[BELT]);
    app.officer().upload(sheet.file());
    app.officer().run("/night close date:2026-09-07");
    app.channel("loot").wait_for(1);
    let card = app.announce("raids:ssc when:Thursday 20:00 hidden:True");
    app.raider("Ann").run("/reserve item:Tsunami Talisman");
    app.raider("Bob").run(&format!("/reserve item:{item}"));
    app.officer().run(&format!("/reserve item:{item} character:Cat"));
    card
}

#[test]
fn what_a_member_sees_does_not_depend_on_what_others_reserved() {
    let with = |item: &str| {
        let app = App::set_up();
        let card = hidden_raid(&app, item);
        app.edited(&card, "3 have reserved");
        let before = seen_by_ann(&app, &card);
        app.officer().run(&format!("/odds item:{item}")).assert_has("Cat").assert_has("%");
        app.officer().run("/raid lock");
        app.edited(&card, "locked");
        [before, seen_by_ann(&app, &card)].concat()
    };
    let [rivals, none] =
        std::thread::scope(|scope| ITEMS.map(|item| scope.spawn(move || with(item))).map(|run| run.join().unwrap()));
    assert_eq!(rivals.len(), none.len());
    for (one, other) in rivals.iter().zip(&none) {
        assert_eq!(one, other);
        assert!(!one.contains('%'), "{one}");
    }
}

#[test]
fn a_forfeit_warning_does_not_give_a_hidden_sheet_away() {
    let app = App::set_up();
    let card = hidden_raid(&app, "Ring of Lethality");
    app.officer().run("/rules forfeit on:True from:2026-09-08");
    let sheet = Sheet::new("s2").with("hidden", true).with("raidStartsAt", RAID_TIME + 3 * 86_400);
    app.officer().upload(sheet.reserve("Ann", &[BELT]).reserve("Bob", &[TSUNAMI]).file());
    app.raider("Bob").press(&card, "Reserve").assert_has("+10 on Tsunami Talisman is forfeited");
    app.officer().run("/reserve character:Bob").assert_lacks("forfeited");
}

#[test]
fn claiming_a_character_does_not_show_its_hidden_reserves() {
    let app = App::set_up();
    let (card, eve) = (hidden_raid(&app, "Ring of Lethality"), app.raider("Eve"));
    app.raider("Ann").press(&card, "Reserve").assert_snapshot("panel");
    let pries = |character: &str| {
        eve.press(&card, "Reserve").assert_refused("only an officer can see or change them");
        eve.run(&format!("/reserve item:30052 character:{character} withdraw:True")).assert_refused("officer can");
        eve.run("/pb me").assert_lacks("Lethality");
        assert_eq!(eve.suggest("/reserve withdraw:True item:"), []);
    };
    eve.press(&card, "Reserve").choose("Pick your character", &["Cat"]).assert_refused("only an officer");
    eve.run("/pb claim character:Cat").assert_lacks("Lethality");
    pries("Cat");
    app.officer().run("/reserve item:30106 character:Cat").assert_has("Reserved");
    pries("Cat");

    eve.run("/pb unclaim character:Cat");
    app.raider("Bob").run("/raid signup answer:Maybe character:Bobalt");
    app.raider("Bob").run("/pb unclaim character:Bobalt");
    let alt = eve.run("/reserve character:Bobalt").choose("Pick a role", &["Take off the list"]);
    alt.press("Yes, do it").assert_has("Bobalt is off the list").assert_lacks("Lethality");
    eve.run("/pb unclaim character:Bobalt");
    app.raider("Bob").run("/pb unclaim character:Bob");
    eve.run("/pb claim character:Bob");
    pries("Bob");
    app.officer().run("/raid lock");
    pries("Bob");

    let next = app.announce("raids:ssc when:2026-09-17 20:00");
    eve.press(&next, "Same as last time").assert_lacks("Lethality");
}
