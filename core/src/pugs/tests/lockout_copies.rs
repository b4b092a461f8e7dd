//! One pug's week as several members' addons would record it, in any language and by any clock.

use super::{lockouts::all, properties::config, *};
use crate::{
    game::{DAY, HOUR, WEEK},
    pugs::Topic,
    request::pugs::LockoutSearch,
};
use proptest::prelude::*;

/// The resets of America and of Asia. Asia's is an hour from the week's boundary in VoidPug's keys.
const RESETS: [i64; 2] = [1_798_556_400, 1_798_671_600];
const RAID: [&str; 3] = ["The Voidspire", "Die Leerenspitze", "Шпиль Бездны"];
const BOSSES: [[&str; 6]; 3] = [
    ["Averzian", "Vorasius", "Fallen-King Salhadaar", "Vaelgor & Ezzorak", "Lightblinded Vanguard", "Crown"],
    ["Averzian", "Vorasius", "Gefallener König Salhadaar", "Vaelgor und Ezzorak", "Lichtblinde Vorhut", "Krone"],
    ["Аверзиан", "Ненасытникус", "Падший король Салхадаар", "Ваэлгор и Эззорак", "Ослепленный авангард", "Корона"],
];
/// Each night lasts three hours, and bosses die at these minutes of it.
const KILLS: [i64; 2] = [47, 151];

/// Who came to a night, from and until which minute. Two places change hands between nights, and one during each.
fn roster(night: usize) -> Vec<(String, i64, i64)> {
    let regulars = ["Lead", "Ann", "Bob", "Cat", "Dan", "Eve", "Fay"].map(|name| (name.to_owned(), 0, 180));
    let letter = ["a", "b", "c"][night];
    let others = [("Once", 0, 180), ("Guest", 0, 180), ("Quitter", 0, 70), ("Slowcoach", 80, 180)];
    regulars.into_iter().chain(others.map(|(name, from, to)| (format!("{name}{letter}"), from, to))).collect()
}

/// One member's addon.
#[derive(Debug, Clone)]
struct Recorder {
    is_ours: bool,
    language: usize,
    /// The nights that the addon saw, each with how fast the computer's clock was.
    nights: Vec<(usize, i64)>,
}

impl Recorder {
    fn void_pug(language: usize, nights: &[(usize, i64)]) -> Self {
        Self { is_ours: false, language, nights: nights.to_vec() }
    }

    fn until(&self, nights: usize) -> Self {
        Self { nights: self.nights.iter().copied().take(nights).collect(), ..self.clone() }
    }

    fn file(&self, reset: i64) -> String {
        // The game tells Raidbook_Lockouts the time, and a new key begins a new entry in VoidPug.
        let nights: Vec<_> =
            self.nights.iter().map(|(night, fast)| (*night, fast * i64::from(!self.is_ours))).collect();
        let mut entries = std::collections::BTreeMap::<i64, Vec<_>>::new();
        nights.into_iter().for_each(|night| entries.entry((reset + night.1) / WEEK).or_default().push(night));
        let entries = entries.iter().map(|(week, nights)| (week.to_string(), self.entry(reset, nights)));
        match self.is_ours {
            true => {
                let lockouts: Value = entries.map(|(_, entry)| entry).collect();
                format!("\nRaidbookLockoutsDB = {}\n", lua(&json!({ "version": 1, "lockouts": lockouts })))
            }
            false => lockouts::file(Value::Object(entries.collect())),
        }
    }

    fn entry(&self, reset: i64, nights: &[(usize, i64)]) -> Value {
        let at =
            |(night, fast): (usize, i64), minute: i64| reset - 158 * HOUR + 2 * DAY * night as i64 + fast + 60 * minute;
        let (first, last) = (nights[0], nights[nights.len() - 1]);
        let (mut members, mut kills) = (json!({}), Vec::new());
        for &night in nights {
            for (name, from, to) in roster(night.0) {
                let member = &mut members[if self.is_ours { guid(&name) } else { format!("{name}-Realm") }];
                let came = member["first"].as_i64().unwrap_or(at(night, from));
                let went = at(night, to);
                *member = json!({ "name": format!("{name}-Realm"), "first": came, "firstSeen": came, "last": went, "lastSeen": went });
            }
            for (boss, name) in BOSSES[self.language].iter().enumerate().take(2 * night.0 + 2).skip(kills.len()) {
                kills.push(match KILLS.get(boss.wrapping_sub(2 * night.0)).map(|minute| at(night, minute + boss as i64)) {
                    Some(died) => json!({ "boss": name, "encounter": 3176 + boss, "encounterID": 3176 + boss, "at": died, "time": died }),
                    None => json!({ "boss": name.replace('&', "and"), "time": at(night, 0) }),
                });
            }
        }
        let (raid, joined, seen) = (RAID[self.language], at(first, 0), at(last, 180));
        let entry = match self.is_ours {
            true => json!({
                "id": format!("Ann@{joined}"), "raid": raid, "map": 2912, "resetsAt": reset, "bosses": 6, "leader": guid("Lead"),
                "joined": joined, "seen": seen, "fought": kills[kills.len() - 1]["at"], "members": members,
            }),
            false => json!({
                "raidName": raid, "instanceID": 2912, "resetTime": reset + last.1 - 1, "leader": "Lead-Realm",
                "firstJoined": joined, "lastSeen": seen, "rosterLastRefresh": seen, "rosterDetails": members,
            }),
        };
        with(entry, json!({ "difficulty": "Heroic", "kills": kills }))
    }
}

fn recorders() -> impl Strategy<Value = Vec<Recorder>> {
    let clock = || {
        prop::sample::select(vec![0, 0, 0, 1200, -1500, HOUR, -HOUR, 5 * HOUR, -5 * HOUR, 9 * HOUR + 420, -12 * HOUR])
    };
    let nights = prop::sample::subsequence(vec![0, 1, 2], 1..=3);
    let recorder = (prop::bool::weighted(0.3), 0..3_usize, nights, clock(), clock(), 1..4_usize).prop_map(
        |(is_ours, language, nights, before, after, change)| {
            let nights = nights.into_iter().map(|night| (night, if night < change { before } else { after }));
            Recorder { is_ours, language, nights: nights.collect() }
        },
    );
    prop::collection::vec(recorder, 1..4)
}

fn card(server: &Server, owner: i64, show: &str) -> String {
    server.ask(owner, Query::Lockouts(LockoutSearch { show: Some(show.to_owned()), ..LockoutSearch::default() }))
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn any_records_of_one_pug_make_one_true_lockout(
        recorders in recorders(),
        reset in prop::sample::select(RESETS.to_vec()),
        uploads in Just(vec![1, 2, 3]).prop_shuffle(),
    ) {
        let mut server = Server::default();
        for (owner, recorder) in (10..).zip(&recorders) {
            uploads.iter().for_each(|nights| server.share(owner, &recorder.until(*nights).file(reset)));
            prop_assert!(server.upload(owner, &recorder.file(reset)).starts_with("Nothing new"));
        }
        let nights: std::collections::BTreeSet<usize> = recorders.iter().flat_map(|of| &of.nights).map(|(night, _)| *night).collect();
        let named = |name: &str| nights.iter().map(|night| format!("{name}{}-Realm", ["a", "b", "c"][*night])).collect::<Value>();
        for viewer in [OTHER, 10] {
            let rows = all(&server, viewer);
            prop_assert_eq!(rows.len(), 1);
            let got = ["nights", "bosses_killed", "left", "late"].map(|field| rows[0][field].clone());
            let killed = 2 * nights.last().unwrap() + 2;
            prop_assert_eq!(got, [json!(nights.len()), json!(killed), named("Quitter"), named("Slowcoach")]);
            if recorders.iter().any(|of| of.is_ours || of.nights.iter().any(|(_, fast)| *fast == 0)) {
                prop_assert_eq!(&rows[0]["resets_at"], &json!(Moment(reset).rfc3339()));
            }
        }
        for recorder in &recorders {
            prop_assert!(!card(&server, OTHER, RAID[recorder.language]).contains("two groups"));
        }
    }

    #[test]
    fn the_order_of_a_members_files_changes_no_lockout(recorders in recorders()) {
        let seen = |recorders: &mut dyn Iterator<Item = (i64, &Recorder)>| {
            let mut server = Server::default();
            recorders.for_each(|(owner, recorder)| server.share(owner, &recorder.file(RESETS[0])));
            all(&server, OTHER).into_iter().map(|row| with(row, json!({ "id": null }))).collect::<Vec<_>>()
        };
        prop_assert_eq!(seen(&mut (10..).zip(&recorders)), seen(&mut (10..).zip(recorders.iter().rev())));
    }
}

#[test]
fn a_clock_that_is_put_back_during_a_night_makes_nobody_a_leaver() {
    for fast in [1200, 2 * HOUR, 6 * HOUR] {
        let stay = |first: i64, last: i64| json!({ "firstSeen": first, "lastSeen": last });
        let state = |fast_now: i64, minutes: i64, more: Value| {
            let (joined, seen) = (NOW - DAY + fast, NOW - DAY + 60 * minutes + fast_now);
            let members = ["Lead-R", "Ann-R", "Bob-R", "Cat-R"].map(|name| (name.to_owned(), stay(joined, seen)));
            let entry = json!({
                "firstJoined": joined, "lastSeen": seen, "rosterLastRefresh": seen, "resetTime": RESETS[0] + fast_now,
                "rosterDetails": with(Value::Object(members.into_iter().collect()), more), "roster": [], "kills": [],
                "notes": format!("after {minutes} minutes"), "leader": "Lead-R",
            });
            lockouts::file(json!({ "one": with(lockouts::lockout(24, &FIVE), entry) }))
        };
        let dan = json!({ "Dan-R": stay(NOW - DAY + 660, NOW - DAY + 900) });
        let mut files = [state(fast, 10, json!({})), state(0, 15, dan)];
        for _ in 0..2 {
            let mut server = Server::default();
            files.iter().for_each(|file| _ = server.upload(MEMBER, file));
            let rows = all(&server, MEMBER);
            assert_eq!(json!([rows.len(), rows[0]["left"], rows[0]["late"]]), json!([1, [], []]), "{fast}");
            assert_has(&card(&server, MEMBER, "heroic"), "Note: after 15 minutes\n");
            files.reverse();
        }
    }
}

#[test]
fn edits_that_were_made_on_each_of_two_duplicates_are_all_kept() {
    let recorder = Recorder::void_pug(0, &[(0, -HOUR), (1, 0)]);
    let (mut server, mut marks) = (Server::default(), json!({}));
    for (nights, note, stars) in [(1, "slow start", Some(4)), (2, "ask again", None)] {
        let (file, mut alone) = (recorder.until(nights).file(RESETS[0]), Server::default());
        alone.upload(MEMBER, &file);
        marks[all(&alone, MEMBER)[0]["id"].as_str().unwrap()] = json!({ "note": note, "stars": stars, "contacts": [] });
        server.upload(MEMBER, &file);
    }
    let (_, stored) = server.parts.iter_mut().find(|(part, _)| *part == PoolPart::Choices(Owner(MEMBER))).unwrap();
    let mut choices: Value = serde_json::from_str(stored).unwrap();
    choices["data"]["lockouts"] = marks.clone();
    *stored = choices.to_string();
    for id in marks.as_object().unwrap().keys() {
        assert_has(&card(&server, MEMBER, id), "Note: ask again / slow start");
        assert_has(&card(&server, MEMBER, id), "★★★★☆");
    }
}

#[test]
fn a_wrong_clocks_reset_is_put_right_by_any_other_lockouts() {
    let mut server = Server::default();
    server.upload(MEMBER, &Recorder::void_pug(0, &[(0, -2 * HOUR)]).file(RESETS[0]));
    server.share(OTHER, &Recorder::void_pug(0, &[(0, 0)]).file(RESETS[0] - WEEK));
    assert_eq!(all(&server, MEMBER)[0]["resets_at"], Moment(RESETS[0]).rfc3339());
}

#[test]
fn an_entry_stays_one_when_its_clock_was_days_out() {
    let state = |fast: i64, seen: i64| {
        let entry = json!({ "resetTime": RESETS[0] + fast, "lastSeen": seen + fast });
        lockouts::file(json!({ "one": with(lockouts::lockout(130, &FIVE), entry) }))
    };
    let mut server = Server::default();
    server.upload(MEMBER, &state(-5 * DAY, NOW - 8 * HOUR));
    server.upload(MEMBER, &state(0, NOW));
    let resets: Value = all(&server, MEMBER).iter().map(|row| row["resets_at"].clone()).collect();
    assert_eq!(resets, json!([Moment(RESETS[0]).rfc3339()]));
}

#[test]
fn a_regular_who_left_one_night_early_is_shown_so_by_whoever_saw_it() {
    let mut server = Server::default();
    server.share(MEMBER, &Recorder::void_pug(0, &[(0, 0)]).file(RESETS[0]));
    server.share(OFFICER, &Recorder::void_pug(0, &[(1, 3 * HOUR)]).file(RESETS[0]).replace("Onceb", "Quittera"));
    assert_eq!(all(&server, OTHER)[0]["left"], json!(["Quittera-Realm", "Quitterb-Realm"]));
    assert_has(&card(&server, OTHER, "heroic"), "Quittera-Realm · left , back another night");
}

#[test]
fn two_groups_of_one_evening_are_each_judged_by_their_own_kills() {
    let (start, mut members) = (NOW - 10 * HOUR, json!({}));
    for (names, from, to) in [("Own", 0, 240), ("Al Bo Cy Di", 0, 100), ("Ed", 0, 10), ("Fe Gu Hy Io Jo", 120, 240)] {
        for name in names.split(' ') {
            members[format!("{name}-R")] = json!({ "firstSeen": start + 60 * from, "lastSeen": start + 60 * to });
        }
    }
    let kills = [(3176, 30), (3177, 200)].map(|(id, minute)| json!({ "encounterID": id, "time": start + 60 * minute }));
    let entry = json!({ "rosterDetails": members, "roster": [], "kills": kills, "leader": "Fe-R", "rosterLastRefresh": start + 4 * HOUR });
    let mut server = Server::default();
    server.upload(MEMBER, &lockouts::file(json!({ "one": with(lockouts::lockout(10, &FIVE), entry) })));
    let row = all(&server, MEMBER).remove(0);
    assert_eq!(json!([row["left_early"], row["late"]]), json!([["Ed-R"], []]));
    assert_has(&card(&server, MEMBER, "heroic"), "Were in an earlier group (4)\nAl-R\n");
}

#[test]
fn a_boss_with_two_spellings_in_one_file_is_one_kill_and_two_bosses_stay_two() {
    for (seen, found, minutes_later, kills) in [
        ("Vaelgor & Ezzorak", "Vaelgor and Ezzorak", 60, 1),
        ("Chimaerus the Undreamt God", "Chimaerus", 60, 1),
        ("Belo'ren, Child of Al'ar", "Belo’ren", 60, 1),
        ("The Primal Council", "Kadros Icewrath", 0, 1),
        ("Encounter 3177", "Vorasius", 60, 1),
        ("Blood Prince Council", "Blood-Queen Lana'thel", 60, 2),
        ("Boss 1", "Boss 2", 60, 2),
    ] {
        let died = NOW - 9 * HOUR;
        let rows = json!([{ "boss": seen, "encounterID": 3177, "time": died }, { "boss": found, "time": died + 60 * minutes_later }]);
        let mut server = Server::default();
        server.upload(
            MEMBER,
            &lockouts::file(json!({ "one": with(lockouts::lockout(10, &FIVE), json!({ "kills": rows })) })),
        );
        assert_eq!(all(&server, MEMBER)[0]["bosses_killed"], kills, "{seen} and {found}");
    }
}

#[test]
fn a_raids_other_name_is_learnt_only_from_what_the_asker_may_see() {
    let mut server = Server::default();
    server.share(MEMBER, &Recorder::void_pug(1, &[(0, 0)]).file(RESETS[0]));
    server.upload(OTHER, &Recorder::void_pug(0, &[(0, 0)]).file(RESETS[0] - 2 * WEEK));
    let search = LockoutSearch { raid: Some("voidspire".into()), ..LockoutSearch::default() };
    for (owner, found) in [(OTHER, 1), (MEMBER, 0)] {
        assert_eq!(server.rows(owner, Query::Lockouts(search.clone())).len(), found);
        assert_eq!(server.pool().suggest(Topic::Raid, "void", &asker(owner), 25).len(), found);
        assert_eq!(server.pool().suggest(Topic::Lockout, "void", &asker(owner), 25).len(), 2 * found);
    }
}
