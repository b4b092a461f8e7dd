//! One key or fight in files whose clocks differ.

use super::*;

const START: i64 = NOW - 200_000;
const ERRORS: [i64; 9] = [0, 2, -2, 420, -420, 3600, -3600, 9 * 3600, -13 * 3600];

/// PugRoster's record of a failed key, with who left and how many seconds in.
fn failed(started: i64, lasted: i64, leavers: &[(&str, i64)]) -> Value {
    let key = with(abandoned(run(0, &FIVE)), json!({ "startedAt": started, "elapsed": lasted }));
    leavers.iter().fold(key, |key, (name, at)| seated(key, name, json!({ "leftEarly": true, "leftAt": started + at })))
}

fn timed(started: i64, elapsed: f64) -> Value {
    with(run(0, &FIVE), json!({ "startedAt": started, "elapsed": elapsed, "keyLevel": 7 }))
}

fn pugroster(recorder: &str, fields: Value) -> String {
    let own = json!({ guid(recorder): { "name": format!("{recorder}-Realm"), "isSelf": true } });
    roster_file(with(json!({ "characters": own }), fields))
}

/// Raidbook_Keys' record of a key that failed after fifteen minutes.
fn ours(recorder: &str, started: i64, reason: &str, leaver: Option<&str>) -> String {
    let mut players = run(0, &FIVE)["observations"].take();
    if let Some(leaver) = leaver {
        players[guid(leaver)] = json!({ "leftEarly": true, "leftAt": started + 800 });
    }
    let key = json!({
        "map": 161, "level": 10, "started": started, "elapsedMs": 900_000, "outcome": "abandoned", "reason": reason,
        "players": players,
    });
    let own = json!({ guid(recorder): { "mine": true } });
    format!("RaidbookKeysDB = {}", lua(&json!({ "version": 1, "runs": [key], "characters": own })))
}

/// What a third member is told, which must be the same whoever sent which file.
#[track_caller]
fn pooled(files: [&str; 2], query: &Query) -> Vec<Value> {
    let [one, other] = [[OFFICER, MEMBER], [MEMBER, OFFICER]].map(|owners| {
        let mut server = Server::default();
        owners.into_iter().zip(files).for_each(|(owner, file)| server.share(owner, file));
        server.rows(OTHER, query.clone())
    });
    assert_eq!(one.len(), other.len());
    assert_eq!(leavers(&one), leavers(&other));
    one
}

#[track_caller]
fn keys(one: &str, other: &str) -> Vec<Value> {
    pooled([one, other], &Query::Runs { name: None, dungeon: None })
}

/// Who left each key early, newest key first.
fn leavers(keys: &[Value]) -> Vec<String> {
    let left = |key: &Value| {
        let gone = key["players"].as_array().unwrap().iter().filter(|player| player["left_early"] == true);
        gone.map(|player| player["name"].as_str().unwrap().replace("-Realm", "")).collect::<Vec<_>>().join(" ")
    };
    keys.iter().map(left).collect()
}

#[test]
fn whoever_knows_why_a_key_ended_is_believed_whatever_the_clocks() {
    for error in ERRORS {
        let theirs = |gone: &[_]| pugroster("Cat", json!({ "runs": [failed(START + error, 1500, gone)] }));
        let voted = keys(&ours("Bob", START, "by vote", None), &theirs(&[("Bob", 905), ("Tank", 1300)]));
        assert_eq!(leavers(&voted), [""], "{error}");
        assert_eq!(voted[0]["at"], Moment(START).rfc3339());

        let quit = ours("Bob", START, "left the dungeon", Some("Tank"));
        assert_eq!(leavers(&keys(&quit, &theirs(&[("Tank", 801), ("Heal", 850)]))), ["Tank"], "{error}");
        let slunk_off = ours("Bob", START, "left the dungeon", None);
        assert_eq!(leavers(&keys(&slunk_off, &theirs(&[("Bob", 905)]))), ["Bob"], "{error}");
    }
}

#[test]
fn repeated_tries_at_one_key_are_each_matched_with_their_own() {
    let tries = |recorder, error: i64| {
        let gone: [&[_]; 3] = [&[], &[("Tank", 300)], &[]];
        let runs: Vec<_> = (0..).zip(gone).map(|(n, gone)| failed(START + error + 1200 * n, 600, gone)).collect();
        pugroster(recorder, json!({ "runs": runs }))
    };
    for error in ERRORS.into_iter().chain([1200, -2400]) {
        assert_eq!(leavers(&keys(&tries("Bob", 0), &tries("Cat", error))), ["", "Tank", ""], "{error}");
    }
}

#[test]
fn a_clock_that_is_put_right_doubles_nothing() {
    let evening = |recorder, error: i64| {
        let before = [timed(START + error, 1500.123), failed(START + error + 2000, 600, &[])];
        let during = failed(START + error + 40_000, 600 - error, &[]);
        let after = [failed(START + 80_000, 600, &[]), timed(START + 82_000, 1400.456)];
        pugroster(recorder, json!({ "runs": ([&before[..], &[during], &after].concat()) }))
    };
    for error in ERRORS {
        assert_eq!(keys(&evening("Bob", 0), &evening("Cat", error)).len(), 5, "{error}");
    }
}

#[test]
fn a_failed_key_counts_once_though_the_clock_was_put_back_right_after_it() {
    let evening = |recorder, error: i64| {
        pugroster(recorder, json!({ "runs": [failed(START + error, 600, &[]), timed(START + 2000, 1500.123)] }))
    };
    for error in ERRORS {
        assert_eq!(keys(&evening("Bob", 0), &evening("Cat", error)).len(), 2, "{error}");
    }
}

#[test]
fn a_file_saved_after_the_clock_was_put_back_is_still_the_newer() {
    let file = |runs: Value, rated: i64, tag: &str| {
        let person = json!({ "characters": { guid("Bob"): true }, "tags": { tag: true } });
        pugroster("Bob", json!({ "runs": runs, "lastRated": rated, "persons": [person] }))
    };
    let first = timed(START + 10_000, 1500.0);
    let before = file(json!([first]), START + 11_600, "old");
    let after = file(json!([first, timed(START + 2000, 1400.0)]), START + 3500, "new");
    let mut server = Server::default();
    server.upload(MEMBER, &before);
    for file in [&after, &before, &after] {
        server.upload(MEMBER, file);
        let bob = server.person(MEMBER, "Bob");
        assert_eq!(json!([bob["tags"], bob["runs"]]), json!([["new"], 2]));
    }
}

#[test]
fn two_failed_keys_stay_two_where_the_files_show_it() {
    let file = |recorder, runs: Value| pugroster(recorder, json!({ "runs": runs }));
    let [early, late] = [START, START + 7200].map(|started| failed(started, 600, &[]));
    let shared = timed(START - 3000, 1500.123);
    assert_eq!(keys(&file("Bob", json!([shared, early])), &file("Cat", json!([shared, late]))).len(), 3);
    assert_eq!(keys(&file("Bob", json!([early])), &file("Bob", json!([late]))).len(), 2, "one player's two computers");
    assert_eq!(keys(&file("Bob", json!([early])), &file("Cat", json!([early, late]))).len(), 2);
    let [one, other] = [(START, 100), (START + 7200, 500)].map(|(at, left)| failed(at, 600, &[("Tank", left)]));
    assert_eq!(keys(&file("Bob", json!([one])), &file("Cat", json!([other]))).len(), 2);
    assert_eq!(keys(&ours("Bob", START, "by vote", None), &ours("Cat", START + 7200, "by vote", None)).len(), 2);
}

#[test]
fn one_fight_counts_once_and_the_next_nights_is_another() {
    let file = |recorder, started: i64| {
        let players = run(0, &FIVE)["observations"].take();
        let fight = json!({
            "content": "raid", "zone": "The Voidspire", "startedAt": started, "endedAt": started + 1800, "observations": players,
        });
        pugroster(recorder, json!({ "fights": [fight] }))
    };
    let fights =
        |error| pooled([&file("Bob", START), &file("Cat", START + error)], &Query::Fights { name: None }).len();
    assert_eq!(ERRORS.map(fights), [1; 9]);
    assert_eq!(fights(24 * 3600), 2);
}
