//! Groups that only look alike, and people who never met.

use super::{
    lockouts::{all, file, lockout},
    *,
};
use crate::{
    game::{DAY, HOUR, WEEK},
    request::pugs::LockoutSearch,
};

const RESET: i64 = 1_798_556_400;

fn void_pug(hours_ago: i64, names: &str, more: Value) -> String {
    file(json!({ "one": with(lockout(hours_ago, &names.split(' ').collect::<Vec<_>>()), more) }))
}

/// A half-hour raid with one kill, led by the first of `names`. GUIDs are made from whole names, `#` suffix included.
fn ours(joined: i64, names: &str, more: Value) -> String {
    let member = |name: &str| {
        let shown = format!("{}-Realm", name.split('#').next().unwrap());
        (guid(name), json!({ "name": shown, "first": joined, "last": joined + 1800 }))
    };
    let entry = json!({
        "id": joined.to_string(), "raid": "The Voidspire", "map": 2912, "difficulty": "Heroic", "resetsAt": RESET,
        "leader": guid(names.split(' ').next().unwrap()), "joined": joined, "seen": joined + 1800,
        "members": names.split(' ').map(member).collect::<serde_json::Map<_, _>>(),
        "kills": [{ "boss": "Vorasius", "encounter": 3177, "at": joined + 600 }],
    });
    format!("RaidbookLockoutsDB = {}", lua(&json!({ "version": 1, "lockouts": [with(entry, more)] })))
}

/// A server on which a different member shares each file. Their ids count from 10.
fn sharing(files: &[String]) -> Server {
    let mut server = Server::default();
    (10..).zip(files).for_each(|(owner, file)| server.share(owner, file));
    server
}

fn roster_sizes(files: &[String]) -> Vec<usize> {
    all(&sharing(files), OTHER).iter().map(|row| row["roster"].as_array().unwrap().len()).collect()
}

fn card(server: &Server, owner: i64, row: &Value) -> String {
    let show = row["id"].as_str().map(str::to_owned);
    server.ask(owner, Query::Lockouts(LockoutSearch { show, ..LockoutSearch::default() }))
}

#[test]
fn a_leaders_second_group_is_another_if_it_kills_the_same_boss() {
    let (first, second) = ("Lead Al Bo Cy Di Ed Fe Gu Hy Io", "Lead Al Bo Cy Di Jo Ka Lu Mo Ny");
    let next_boss = json!({ "kills": [{ "boss": "Crown", "encounterID": 3181, "time": NOW - 9 * HOUR }] });
    assert_eq!(roster_sizes(&[void_pug(40, first, json!({})), void_pug(10, second, json!({}))]), [10, 10]);
    assert_eq!(roster_sizes(&[void_pug(40, first, json!({})), void_pug(10, second, next_boss)]), [15]);
    let within_the_hour = [ours(NOW - DAY, first, json!({})), ours(NOW - DAY + 2400, second, json!({}))];
    assert_eq!(roster_sizes(&within_the_hour), [10, 10]);
}

#[test]
fn a_member_who_met_only_the_leader_joins_no_two_groups() {
    let files = [
        void_pug(40, "Lead Al Bo Cy Di Ed", json!({})),
        void_pug(10, "Lead Jo Ka Lu Mo Ny Oz Pa", json!({})),
        void_pug(11, "Lead Me", json!({ "kills": [] })),
    ];
    assert_eq!(roster_sizes(&files), [9, 6]);
}

#[test]
fn a_member_played_with_only_those_who_came_on_their_own_nights() {
    let server = sharing(&[
        void_pug(40, "Lead Al Bo Cy Early", json!({})),
        void_pug(10, "Lead Al Bo Cy Later", json!({ "kills": [] })),
        void_pug(10, "Lead", json!({ "kills": [], "roster": [] })),
    ]);
    assert_eq!(all(&server, OTHER).len(), 1);
    assert_has(&server.ask(OTHER, named("Early")), "Played with Member10 (1 raid), last");
    assert_has(&server.ask(OTHER, named("Later")), "Played with Member11 (1 raid), last");
    assert_has(&server.ask(OTHER, named("Lead")), "Played with Member10 (1 raid) and Member11 (1 raid), last");
}

#[test]
fn a_raider_who_has_since_been_renamed_is_not_whoever_took_the_name() {
    let mut server = sharing(&[
        ours(NOW - DAY - WEEK, "Orrin#old Al", json!({ "resetsAt": RESET - WEEK })),
        ours(NOW - DAY, "Orrin#new Bo Renamed", json!({})).replace(&guid("Renamed"), &guid("Orrin#old")),
    ]);
    server.change(OTHER, Change::Tier { name: "Orrin".into(), tier: Some(crate::records::pugs::Tier::Avoid) });
    let rows = all(&server, OTHER);
    assert_has(&card(&server, OTHER, &rows[0]), "Led by Orrin-Realm · Avoid");
    assert_has(&card(&server, OTHER, &rows[1]), "Led by Orrin-Realm\n");
    assert_has(&server.ask(OTHER, named("Renamed")), "Led Heroic");
}

#[test]
fn going_home_just_before_the_recorder_after_a_night_of_wipes_is_not_leaving() {
    let (joined, end) = (NOW - 10 * HOUR, NOW - 8 * HOUR);
    let members = [("Lead", 0), ("Al", 0), ("Bo", 0), ("Cy", 0), ("Quick", 200), ("Quitter", 600)]
        .map(|(name, early)| (format!("{name}-R"), json!({ "firstSeen": joined, "lastSeen": end - early })));
    let members = Value::Object(members.into_iter().collect());
    let night = json!({ "kills": [], "roster": [], "rosterDetails": members, "rosterLastRefresh": end });
    assert_eq!(all(&sharing(&[void_pug(10, "Lead", night)]), OTHER)[0]["left"], json!(["Quitter-R"]));
}

#[test]
fn the_whisper_asks_to_carry_on_only_while_a_boss_is_left() {
    for (bosses, question) in
        [(6, "carrying on with Heroic The Voidspire?"), (1, "running Heroic The Voidspire again?")]
    {
        let server = sharing(&[ours(NOW - DAY, "Lead Al", json!({ "bosses": bosses }))]);
        assert_has(&card(&server, 10, &all(&server, 10)[0]), question);
    }
}

#[test]
fn endless_duplicates_of_one_entry_are_left_out() {
    let entries = (0..51).map(|key| (key.to_string(), lockout(10, &FIVE))).collect();
    assert_has(&Server::default().upload(MEMBER, &file(Value::Object(entries))), "the file lists it too many times");
}
