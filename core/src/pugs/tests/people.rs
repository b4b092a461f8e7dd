use super::*;
use crate::{records::pugs::Tier, request::pugs::Invitation};

/// A file in which Ann and Bob are one person, in the way that `linked` says.
fn file(linked: Value, battle_tags: [Value; 2]) -> String {
    let character = |name: &str, tag: &Value| json!({ "name": format!("{name}-Realm"), "battleTag": tag });
    let person = json!({ "name": "Ann", "characters": { guid("Ann"): true, guid("Bob"): true }, "tags": { "push": true }, "note": "secret", "linkedBy": linked });
    roster_file(json!({
        "runs": [run(200, &["Tank", "Ann"]), run(100, &["Tank", "Bob"])],
        "characters": { guid("Ann"): character("Ann", &battle_tags[0]), guid("Bob"): character("Bob", &battle_tags[1]) },
        "persons": [person],
    }))
}

fn by_hand() -> String {
    file(json!("manual"), [Value::Null, Value::Null])
}

fn alts(server: &Server, owner: i64, name: &str) -> usize {
    server.person(owner, name)["characters"].as_array().unwrap().len()
}

#[test]
fn a_link_by_battle_tag_holds_only_for_whoever_has_that_friend() {
    let mut server = Server::default();
    server.upload(OFFICER, &file(json!("battletag"), [json!("A#1234"), json!("A#1234")]));
    assert_eq!([OFFICER, MEMBER].map(|who| alts(&server, who, "Ann")), [2, 1]);
    server.upload(OFFICER, &by_hand());
    assert_eq!(alts(&server, MEMBER, "Ann"), 2);
}

#[test]
fn an_old_automatic_link_is_not_believed_and_spreads_no_opinion() {
    let mut server = Server::default();
    assert_has(&server.upload(OFFICER, &file(Value::Null, [json!("A#1234"), json!("B#1234")])), "linked strangers");
    assert_eq!(
        [&server.person(OFFICER, "Ann")["tags"], &server.person(OFFICER, "Bob")["tags"]],
        [&json!(["push"]), &json!([])]
    );
    let link = Change::Link { name: "Ann".into(), alt: "Bob".into() };
    assert_has(&server.pool().plan(&link, &asker(OFFICER)).err().unwrap().to_string(), "different BattleTags");
}

#[test]
fn what_is_said_in_discord_survives_the_file_coming_again() {
    let mut server = Server::default();
    server.upload(OFFICER, &by_hand());
    for change in [
        Change::Untag { tag: "PUSH".into(), name: Some("Ann".into()) },
        Change::Tag { name: "Ann".into(), tag: "late".into(), category: Some("Habits".into()) },
        Change::Note { name: "Ann".into(), text: "rewritten".into() },
        Change::Tier { name: "Ann".into(), tier: Some(Tier::Great) },
        Change::Unlink { character: "Bob".into() },
        Change::Link { name: "Bob".into(), alt: "Tank".into() },
    ] {
        server.change(OFFICER, change);
    }
    server.upload(OFFICER, &by_hand().replace("Skyreach", "Skyreach again"));
    let card = server.ask(OFFICER, named("Ann"));
    ["Great, set by you", "Habits: late", "Note: rewritten"].iter().for_each(|words| assert_has(&card, words));
    assert!(!card.contains("push") && !card.contains("secret"), "{card}");
    assert_eq!([OFFICER, MEMBER].map(|who| [alts(&server, who, "Ann"), alts(&server, who, "Bob")]), [[1, 2]; 2]);
}

#[test]
fn a_manual_tier_wins_for_its_setter_and_an_officers_for_the_server() {
    let mut server = Server::default();
    server.share(MEMBER, &by_hand());
    let mut set = |who, tier| {
        server.change(who, Change::Tier { name: "Tank".into(), tier });
        [OFFICER, MEMBER, OTHER].map(|who| server.person(who, "Tank")["tier"].as_str().unwrap().to_owned())
    };
    assert_eq!(set(MEMBER, Some(Tier::Avoid)), ["Good", "Avoid", "Good"]);
    assert_eq!(set(OFFICER, Some(Tier::Great)), ["Great", "Avoid", "Great"]);
    assert_eq!(set(MEMBER, None), ["Great", "Great", "Great"]);
    assert_eq!(set(OFFICER, None), ["Good", "Good", "Good"]);
}

#[test]
fn a_card_sets_your_own_keys_beside_the_guilds() {
    let mut server = Server::default();
    server.upload(OFFICER, &roster_file(json!({ "runs": [run(300, &FIVE), run(200, &FIVE), run(100, &FIVE)] })));
    server.upload(
        MEMBER,
        &roster_file(json!({ "runs": [run(100, &FIVE), with(abandoned(run(10, &FIVE)), json!({ "keyLevel": 4 }))] })),
    );
    let card = server.ask(MEMBER, named("Ann"));
    assert_has(&card, "Yours: Neutral (+0.39, 2 keys) · The guild's: Great (+1.25, 3 keys)");
    assert_has(&card, "Played with Member1 (3 keys) and you (2 keys)");
    assert_eq!(server.person(OTHER, "Ann")["runs"], 3);
}

#[test]
fn a_second_account_does_not_undo_the_firsts_tags() {
    let account = |own: &str, tags: Value, minutes_ago| {
        let characters = json!({ guid(own): { "name": format!("{own}-Realm"), "isSelf": true, "firstSeen": NOW - 99_000 }, guid("Ann"): { "name": "Ann-Realm" } });
        let persons = json!([{ "characters": { guid("Ann"): true }, "tags": tags }]);
        roster_file(json!({ "runs": [run(minutes_ago, &[own, "Ann"])], "characters": characters, "persons": persons }))
    };
    let mut server = Server::default();
    server.upload(MEMBER, &account("Tank", json!({ "push": true }), 200));
    server.upload(MEMBER, &account("Heal", json!({}), 100));
    assert_eq!(server.person(MEMBER, "Ann")["tags"], json!(["push"]));
    assert_has(&server.upload(MEMBER, &account("Tank", json!({}), 50)), "gone here too: 1.");
    assert_eq!((&server.person(MEMBER, "Ann")["tags"], &server.person(MEMBER, "Ann")["runs"]), (&json!([]), &json!(3)));
}

#[test]
fn a_file_without_its_secrets_holds_none_and_removes_none() {
    let full = file(json!("manual"), [json!("A#1234"), Value::Null]);
    let stripped = read(full.as_bytes()).unwrap().pugs.remove(0).without_secrets();
    let sent = serde_json::to_string(&stripped).unwrap();
    assert!(!sent.contains("secret") && !sent.contains("A#1234"), "{sent}");
    let mut server = Server::default();
    server.upload(MEMBER, &full);
    server.store(server.pool().upload(vec![stripped], &asker(MEMBER)).unwrap());
    assert_has(&server.ask(MEMBER, named("Ann")), "Note: secret");
}

#[test]
fn an_erased_stranger_stays_out_under_a_new_name_and_changes_nobodys_score() {
    let keys = |name: &str| {
        let key = seated(run(100, &FIVE), "Bob", json!({ "name": format!("{name}-Realm"), "deaths": 9 }));
        roster_file(json!({ "runs": [key] }))
    };
    let mut server = Server::default();
    server.upload(MEMBER, &keys("Bob"));
    let before = server.person(MEMBER, "Ann");
    server.change(OFFICER, Change::EraseStranger { name: "bob-realm".into(), confirmed: true });
    server.upload(MEMBER, &keys("Bob"));
    server.share(OTHER, &keys("Robert"));
    assert_eq!((server.person(MEMBER, "Ann"), server.people(MEMBER).len()), (before, 4));
    assert!(["Bob", "Robert", &guid("Bob")].iter().all(|trace| !server.stored().contains(trace)));
}

#[test]
fn a_message_is_filled_in_once_and_says_what_it_could_not_fill() {
    let mut server = Server::default();
    server.upload(MEMBER, &roster_file(json!({ "runs": [run(100, &["Ann", "{me}"])] })));
    let template = Some("{name}/{fullname} {runs} {mykeylevel} {dungeon} {keyname} {Nope} {} | {".to_owned());
    let invitation = Invitation {
        template,
        key: Some("skyreach 12".into()),
        to: vec!["{me}-Realm".into()],
        ..Invitation::default()
    };
    let reply = server.ask(MEMBER, Query::Invite(invitation));
    assert_has(&reply, "/w {me}-Realm {me}/{me}-Realm 1 +12 skyreach {keyname} {Nope} {} / {\n");
    assert_has(&reply, "I could not fill in {Nope} and {keyname}.");
}

#[test]
fn a_later_versions_data_is_refused_and_not_misread() {
    let open = |text: &str| Pool::open(&[(PoolPart::Guild, text.to_owned())]).err().unwrap().to_string();
    assert_has(&open(r#"{"version":2,"data":{}}"#), "later Raidbook");
    assert_has(&open(r#"{"version":1,"data":"#), "damaged");
}

#[test]
fn neither_a_fresh_install_nor_the_backup_of_a_file_removes_an_opinion() {
    let met_again = json!({ guid("Ann"): { "name": "Ann-Realm" }, guid("Bob"): { "name": "Bob-Realm" } });
    let laptop = roster_file(json!({ "runs": [run(5, &["Ann", "Bob"])], "characters": met_again }));
    let backup = by_hand().replace("secret", "").replace("[\"push\"] = true,", "").replace("manual", "");
    for file in [laptop, backup] {
        let mut server = Server::default();
        server.upload(MEMBER, &by_hand());
        server.upload(MEMBER, &file);
        ["Note: secret", "push", "Bob-Realm"]
            .iter()
            .for_each(|words| assert_has(&server.ask(MEMBER, named("Ann")), words));
    }
}

#[test]
fn a_time_from_a_wrong_clock_does_not_shut_later_files_out() {
    let mut server = Server::default();
    server.upload(
        MEMBER,
        &by_hand().replace("[\"runs\"]", &format!("[\"lastRated\"] = {},\n[\"runs\"]", NOW + 30_000_000)),
    );
    server.upload(MEMBER, &by_hand().replace("secret", "rewritten"));
    assert_has(&server.ask(MEMBER, named("Ann")), "Note: rewritten");
}
