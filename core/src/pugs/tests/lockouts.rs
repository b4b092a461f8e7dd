use super::*;
use crate::request::pugs::LockoutSearch;

const RESET: i64 = 1_798_556_400;
const TEN: [&str; 10] = ["Lead", "Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy"];

/// A lockout of two hours, led by the first of `names`.
pub fn lockout(hours_ago: i64, names: &[&str]) -> Value {
    let joined = NOW - 3600 * hours_ago;
    json!({
        "raidName": "The Voidspire", "difficulty": "Heroic", "instanceID": 2912, "resetTime": RESET - 1,
        "firstJoined": joined, "lastSeen": joined + 7200, "leader": format!("{}-Area 52", names[0]),
        "roster": names.iter().map(|name| format!("{name}-Area 52")).collect::<Vec<_>>(),
        "kills": [{ "boss": "Vorasius", "encounterID": 3177, "time": joined + 1800 }],
    })
}

pub fn file(lockouts: Value) -> String {
    format!("\nVoidPugDB = {}\n", lua(&json!({ "lockouts": lockouts })))
}

pub fn all(server: &Server, owner: i64) -> Vec<Value> {
    server.rows(owner, Query::Lockouts(LockoutSearch { all: true, ..LockoutSearch::default() }))
}

#[test]
fn two_members_files_merge_only_for_the_same_group() {
    let french = json!({ "raidName": "La Flèche du Vide", "resetTime": RESET + 90, "kills": [{ "boss": "Vorasius le Grand", "encounterID": 3177 }] });
    let heard_of = json!({ "roster": [], "kills": [], "instanceID": null });
    for (theirs, groups) in [
        (with(lockout(10, &TEN), french), 1),
        (lockout(9, &TEN[1..]), 1),
        (lockout(40, &TEN), 1),
        (with(lockout(40, &TEN), heard_of), 1),
        (lockout(10, &["Zed", "Yan", "Xia", "Wim"]), 2),
        (lockout(40, &TEN[1..]), 2),
        (lockout(40, &["Lead", "Zed", "Yan", "Xia", "Wim"]), 2),
        (with(lockout(10, &TEN), json!({ "difficulty": "Mythic" })), 2),
        (with(lockout(10, &TEN), json!({ "resetTime": RESET - 7 * 86_400 })), 2),
    ] {
        let mut server = Server::default();
        server.upload(OFFICER, &file(json!({ "ours": lockout(10, &TEN) })));
        server.share(MEMBER, &file(json!({ "theirs": theirs })));
        let rows = all(&server, OTHER);
        assert_eq!((rows.len(), &rows[0]["bosses_killed"]), (groups, &json!(1)), "{theirs}");
    }
}

#[test]
fn what_the_addon_has_deleted_is_kept_with_its_note() {
    let old = with(lockout(1000, &TEN), json!({ "resetTime": RESET - 42 * 86_400, "notes": "kept" }));
    let mut server = Server::default();
    server.upload(MEMBER, &file(json!({ "old": old })));
    server.upload(MEMBER, &file(json!({ "new": lockout(10, &TEN) })));
    let rows = all(&server, MEMBER);
    let show = LockoutSearch { show: rows[1]["id"].as_str().map(str::to_owned), ..LockoutSearch::default() };
    assert_has(&server.ask(MEMBER, Query::Lockouts(show)), "Note: kept");
}

#[test]
fn an_entry_known_only_by_its_key_still_names_its_raid() {
    let synced = json!({ "lastSeen": NOW, "resetTime": RESET, "leader": "Lead-?" });
    let mut server = Server::default();
    server.upload(MEMBER, &file(json!({ "March on Quel'Danas Mythic 1798070400": synced })));
    let row = all(&server, MEMBER).remove(0);
    assert_eq!([&row["raid"], &row["difficulty"], &row["leader"]], ["March on Quel'Danas", "Mythic", "Lead"]);
}

#[test]
fn the_addons_older_names_are_read() {
    let mut server = Server::default();
    let tracker = file(json!({ "one": lockout(10, &TEN) })).replace("VoidPugDB", "VoidPugDB = nil\nVoidPugTrackerDB");
    server.upload(MEMBER, &tracker);
    server.upload(MEMBER, &roster_file(json!({ "runs": [run(100, &FIVE)] })).replace("PugRosterDB", "PugRaterDB"));
    assert_eq!((all(&server, MEMBER).len(), server.people(MEMBER).len()), (1, 5));
}

#[test]
fn a_broken_or_empty_save_names_its_own_addon() {
    let whole = file(json!({ "one": lockout(10, &TEN) }));
    for (text, words) in [
        (&whole[..whole.len() / 2], "VoidPug's save is cut off"),
        ("\nVoidPugDB = {\n}\n", "VoidPug has recorded nothing"),
        ("\nPugRosterDB = nil\n", "PugRoster has recorded nothing"),
        ("PugRosterLookup = {}\n", "goes into the game"),
        ("\nVoidHubCharDB = {\n}\nVoidPugCharDB = nil\n", "SavedVariables/VoidPug.lua"),
    ] {
        assert_has(&read(text.as_bytes()).unwrap_err().to_string(), words);
    }
}

#[test]
fn an_entry_that_runs_two_groups_together_takes_over_neither() {
    let stay =
        |hours_ago: i64| json!({ "firstSeen": NOW - 3600 * hours_ago, "lastSeen": NOW - 3600 * hours_ago + 7200 });
    let details: serde_json::Map<_, _> = TEN
        .iter()
        .enumerate()
        .map(|(place, name)| (format!("{name}-Area 52"), stay(if place < 5 { 40 } else { 10 })))
        .collect();
    let both = with(lockout(40, &TEN), json!({ "rosterDetails": details, "leader": "Ivy-Area 52", "lastSeen": NOW }));
    let mut server = Server::default();
    server.upload(OFFICER, &file(json!({ "both": both })));
    server.upload(MEMBER, &file(json!({ "first": lockout(40, &TEN[..5]) })));
    assert_eq!(
        all(&server, MEMBER).iter().map(|row| row["leader"].clone()).collect::<Value>(),
        json!(["Ivy-Area52", "Lead-Area52"])
    );
}

#[test]
fn a_change_of_language_doubles_neither_lockouts_nor_kills() {
    let entry = |raid: &str, boss: &str| {
        file(json!({ raid: with(lockout(10, &TEN), json!({ "raidName": raid, "kills": [{ "boss": boss }] })) }))
    };
    let mut server = Server::default();
    server.upload(MEMBER, &entry("The Voidspire", "Vorasius"));
    server.upload(MEMBER, &entry("Die Leerenspitze", "Der Vorasius"));
    assert_eq!(all(&server, MEMBER).iter().map(|row| row["bosses_killed"].clone()).collect::<Value>(), json!([1]));
}

#[test]
fn the_backup_from_before_a_note_was_written_does_not_remove_it() {
    let mut server = Server::default();
    server.upload(
        MEMBER,
        &file(json!({ "one": with(lockout(10, &TEN), json!({ "notes": "kept", "rating": 5, "tags": ["fast"] })) })),
    );
    assert_has(&server.upload(MEMBER, &file(json!({ "one": lockout(10, &TEN) }))), "Nothing new");
}
