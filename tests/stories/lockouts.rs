//! VoidPug's sample file, reminders, and keys and lockouts in the digest.

use crate::support::{Access, App, pugs::*, raid::*};
use serde_json::{Value, json};

#[test]
fn the_samples_entries_come_to_six_lockouts_of_which_four_are_active() {
    let cli = cli();
    assert!(cli.run(&["import", &path("VoidPug.lua"), &path("PugRoster.lua")]).ok().stdout.starts_with("Nothing new"));
    let all = cli.json(&["lockouts", "--all"]);
    let brief = |row: &Value| {
        let leader = row["leader"].as_str().unwrap().split('-').next();
        json!([
            row["difficulty"],
            leader,
            row["resets_at"],
            row["bosses_killed"],
            row["roster"].as_array().unwrap().len()
        ])
    };
    let next = "2026-12-29T15:00:00Z";
    let wanted = json!([
        ["Heroic", "Séraphÿne", next, 0, 10],
        ["Heroic", "Oakenhowl", next, 5, 20],
        ["Mythic", "Mossbeard", next, 0, 0],
        ["Mythic", "Korrgath", next, 3, 21],
        ["Heroic", "Korrgath", "2026-12-22T15:00:00Z", 6, 14],
        ["Mythic", "Mossbeard", "2026-12-15T15:00:00Z", 2, 10],
    ]);
    assert_eq!(all.iter().map(brief).collect::<Value>(), wanted);
    assert_eq!(cli.json(&["lockouts"]), all[..4]);
    assert_eq!([&all[5]["stars"], &all[5]["tags"]], [&json!(3), &json!(["Chill", "late-night"])]);
    assert_eq!(all[3]["left"], json!(["Grizzlok-Ragnaros"]));
    assert!(all[3]["roster"].as_array().unwrap().contains(&json!("Thalvyn-Area52")));

    let card = |row: usize| cli.run(&["lockouts", all[row]["id"].as_str().unwrap()]).ok().stdout;
    for (row, words) in [
        (0, "Très sympa — wiped at 4%"),
        (0, "Discord: séra_example\n"),
        (1, "looks like two groups"),
        (1, "Vorasius · was already dead"),
        (2, "Another player's addon passed this on"),
        (3, "Bjørnulf-Azralon · BattleTag: rnfake#1408 (a guess)"),
        (3, "Discord: sorry (a guess)"),
        (3, "/w Korrgath-Illidan Hi Korrgath"),
        (5, "Ardwynne-Thrall · BattleTag: Ardfake#4410"),
    ] {
        assert!(card(row).contains(words), "{words} is not in {}", card(row));
    }
    assert!(card(3).lines().any(|line| line.contains("Lórien-Gallywix") && line.contains("joined late")));
    assert!(!card(3).contains("two groups") && !card(5).contains("Mossbeard-Sargeras · BattleTag"));
}

#[test]
fn a_raider_looks_up_a_group_to_form_again() {
    let app = shared();
    let ann = app.raider("Ann");
    let list = ann.run("/lockouts");
    list.assert_snapshot("list");
    list.press("Show 1 older").assert_has("Older");
    ann.run("/lockouts leader:korr difficulty:Heroic").assert_has("6 kills").assert_lacks("Mythic");
    ann.run("/lockouts member:Nettlewick").assert_has("Oakenhowl").assert_lacks("Korrgath");
    ann.run("/lockouts tag:Smooth raid:voidspire").assert_has("3 kills").assert_lacks("Heroic");
    let card = list.press("Mythic The Voidspire");
    card.assert_snapshot_of_all_pages("card");
    card.press("About Korrgath").assert_has("Protection Warrior");
    ann.run("/pugs name:Mossbeard").assert_has("Led Mythic The Dreamrift");
}

#[test]
fn only_its_uploader_edits_a_lockout_and_no_upload_undoes_that() {
    let app = shared();
    let (_, id) = app.officer().suggest("/lockout edit lockout:mythic korrgath").remove(0);
    app.raider("Ann").run(&format!("/lockout edit lockout:{id} stars:1")).assert_has("Only a member whose file");
    let officer = app.officer();
    officer.run(&format!("/lockout edit lockout:{id} stars:2 tags:slow, loud note:Ask about Sunday"));
    officer.run(&format!("/lockout contact lockout:{id} player:bjornulf battletag:Bjørnfake#1408"));
    officer.run(&format!("/lockout contact lockout:{id} player:Grizzlok discord:-"));
    officer.run(&format!("/lockout contact lockout:{id} battletag:korrgath")).assert_has("not a BattleTag");
    officer.upload(file("VoidPug.lua"));
    let card = officer.run(&format!("/lockouts show:{id}"));
    card.assert_has("★★☆☆☆ · slow · loud")
        .assert_has("Ask about Sunday")
        .assert_lacks("bring pots")
        .assert_lacks("sorry");
    card.assert_has("Bjørnfake#1408").assert_lacks("Bjørnfake#1408 (a guess)");
}

#[test]
fn a_reminder_comes_once_to_those_who_asked_and_closed_messages_end_it() {
    let app = shared();
    let [ann, bob] = ["Ann", "Bob"].map(|name| app.raider(name));
    for member in [&ann, &bob] {
        member.run("/lockout remind").assert_has("The next comes <t:1798470000:R>");
    }
    bob.inbox().set_access(Access::ReadOnly);
    app.restart_at("2026-12-28T15:00:01Z");
    ann.inbox().wait_for(1).assert_snapshot("reminder").assert_lacks("fake#");
    app.wait_for_output("inbox is gone or closed");
    bob.run("/privacy").assert_has("I hold nothing of yours");

    app.restart_at("2026-12-28T20:00:00Z");
    ann.run("/lockout remind on:false");
    ann.run("/lockout remind");
    app.raider("Cat").run("/lockout remind");
    app.raider("Cat").inbox().wait_for(1);
    assert_eq!([&ann, &app.officer()].map(|member| member.inbox().messages().len()), [1, 0]);
}

#[test]
fn a_server_with_no_loot_gets_news_on_the_nights_that_have_any() {
    let app = App::builder().now("2026-12-23T04:00:00Z").start();
    app.admin().run("/setup timezone zone:America/New_York");
    app.admin().run("/setup digest channel:#keys what:Keys and lockouts").assert_has("Shared keys");
    let reply = app.raider("Ann").upload(file("PugRoster.lua"));
    app.admin().share(file("VoidPug.lua"));
    app.restart_at("2026-12-23T11:00:01Z");
    reply.press("Share");
    let keys = app.channel("keys").wait_until(|post| post.text().contains("Keys: 1 of 1 timed"));
    keys.assert_snapshot("keys_digest").assert_lacks("Pyrelle");

    app.restart_at("2026-12-28T11:00:01Z");
    app.channel("keys")
        .wait_until(|post| post.text().contains("Lockouts about to reset"))
        .assert_has("Mythic The Voidspire");
    assert_eq!(app.channel("keys").messages().len(), 2);
}

#[test]
fn a_raid_digest_carries_the_nights_keys_as_a_section() {
    let app = App::set_up();
    app.admin().run("/setup digest channel:#loot what:Keys and lockouts");
    let that_night = file("PugRoster.lua").text().replace("1797996646", &RAID_TIME.to_string());
    app.officer().upload(Sheet::new("s1").reserve("Ann", &[TSUNAMI]).file());
    app.officer().upload(Save::new("s1").award(BELT, "Bob").file()).press("Close night");
    app.channel("loot").wait_for(1).assert_lacks("Keys");
    app.officer().share(crate::support::File::new("PugRoster.lua", that_night));
    app.channel("loot").wait_until(|post| post.text().contains("Keys: 1 of 1 timed")).assert_has("Tsunami Talisman");
    app.officer().run("/bonus add player:Ann item:Tsunami points:5");
    app.officer().run("/privacy").press("Keep private");
    app.channel("loot").wait_until(|post| !post.text().contains("Keys:"));
    assert_eq!(app.channel("loot").messages().len(), 1);
}

#[test]
fn a_card_says_when_a_latecomer_came_and_a_leaver_went() {
    let app = server();
    app.officer().share(file("VoidPug.lua")).assert_has("A lockout was left out: it does not say which raid");
    let card = app.officer().run("/lockouts").press("Mythic The Voidspire").all_pages();
    let line = |start: &str| card.lines().find(|line| line.starts_with(start)).unwrap();
    assert!(line("Lórien").contains("joined late · first seen <t:") && !line("Kaltrop").contains("seen"), "{card}");
    assert!(card.split("\nLeft").nth(1).unwrap().contains(" · last seen <t:"), "{card}");

    let rows = app.cli().json(&["lockouts", "--raid", "voidspire", "--difficulty", "mythic"]);
    let seen = rows[0]["seen"].as_array().unwrap();
    assert_eq!(seen.len(), rows[0]["roster"].as_array().unwrap().len());
    assert!(seen.iter().all(|raider| raider["first"].as_str().unwrap() <= raider["last"].as_str().unwrap()));
}
