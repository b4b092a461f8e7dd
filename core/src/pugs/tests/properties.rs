//! Properties of the pool on random files. The runs are seeded, so that a failure repeats.

use super::{lockouts, *};
use crate::{
    pugs::query::tier_files::lua_string,
    records::filter::Filter,
    request::pugs::{Invitation, LockoutSearch},
};
use proptest::{prelude::*, sample::subsequence, test_runner::RngSeed};

const NAMES: [&str; 8] = ["Tank", "Heal", "Ann", "Bob", "Cat", "Dan", "Zoë", "Zoe"];

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() }
}

/// Keys an hour apart, oldest first.
fn keys() -> impl Strategy<Value = Vec<Value>> {
    let key = (subsequence(NAMES.to_vec(), 5), 2..20, 0..4, 0..9, any::<bool>());
    prop::collection::vec(key, 1..7).prop_map(|keys| {
        let key = |(place, (players, level, upgrade, deaths, failed)): (i64, (Vec<&str>, i32, i32, i32, bool))| {
            let key = with(run(6000 - 60 * place, &players), json!({ "keyLevel": level, "upgrade": upgrade }));
            let key = seated(key, players[0], json!({ "deaths": deaths, "damage": 1000, "leftEarly": failed }));
            if failed { abandoned(key) } else { key }
        };
        (0..).zip(keys).map(key).collect()
    })
}

/// Replaces the `nth` value of a tree, counting tables too.
fn spoil(value: &mut Value, nth: &mut usize, junk: &Value) {
    *nth = nth.wrapping_sub(1);
    match value {
        _ if *nth == 0 => *value = junk.clone(),
        Value::Array(rows) => rows.iter_mut().for_each(|row| spoil(row, nth, junk)),
        Value::Object(fields) => fields.values_mut().for_each(|field| spoil(field, nth, junk)),
        _ => {}
    }
}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn who_sent_which_keys_in_what_order_makes_no_difference(keys in keys(), sends in prop::collection::vec((1..4_i64, any::<u8>()), 0..5)) {
        let file = |mask: u8| {
            let some: Vec<_> = keys.iter().enumerate().filter(|(place, _)| *place == 0 || mask >> place & 1 == 1).map(|(_, key)| key).collect();
            roster_file(json!({ "runs": some }))
        };
        let (mut alone, mut pooled) = (Server::default(), Server::default());
        alone.share(OFFICER, &file(u8::MAX));
        for (place, (owner, mask)) in sends.iter().chain(&[(MEMBER, u8::MAX)]).chain(&sends).enumerate() {
            pooled.share(*owner, &file(mask.rotate_left(place as u32)));
        }
        prop_assert_eq!(alone.people(9), pooled.people(9));
        prop_assert!(pooled.upload(MEMBER, &file(u8::MAX)).starts_with("Nothing new"));
    }

    #[test]
    fn a_private_upload_changes_nothing_that_anybody_else_sees(shared in keys(), private in keys()) {
        let mut server = Server::default();
        server.upload(OFFICER, &roster_file(json!({ "runs": shared })));
        let seen = |server: &Server| {
            let people = server.people(OFFICER);
            let card = server.ask(OFFICER, named(people[0]["name"].as_str().unwrap()));
            (people, card, server.ask(OTHER, Query::Saved), server.ask(OTHER, Query::Runs { name: None, dungeon: None }))
        };
        let before = seen(&server);
        server.upload(MEMBER, &roster_file(json!({ "runs": private, "lastKnownSeason": 19, "tags": { "mine": { "category": "Own" } } })));
        server.change(MEMBER, Change::Tag { name: before.0[0]["name"].as_str().unwrap().into(), tag: "mine".into(), category: None });
        prop_assert_eq!(seen(&server), before);
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn any_value_in_any_field_is_read_or_refused_and_then_shown(nth in 1..48_usize, junk in prop::sample::select(vec![
        json!(null), json!(-1), json!(1e300), json!(0.5), json!(""), json!("-"), json!("é".repeat(3000)), json!(true), json!([[1]]), json!({ "a": {} }),
    ])) {
        let mut keys = json!([seated(run(100, &FIVE[..3]), "Ann", json!({ "deaths": 1, "damage": 5, "leftEarly": true, "leftAt": NOW })), run(50, &FIVE[..2])]);
        let mut raids = json!({ "one": with(lockouts::lockout(10, &FIVE), json!({ "rating": 3, "tags": ["a"], "btag": "A#1234" })) });
        spoil(&mut keys, &mut { nth }, &junk);
        spoil(&mut raids, &mut { nth }, &junk);
        let mut server = Server::default();
        for file in [roster_file(json!({ "runs": keys })), lockouts::file(raids)] {
            if read(file.as_bytes()).is_ok() {
                server.upload(MEMBER, &file);
            }
        }
        let show = LockoutSearch { show: Some("heroic".into()), ..LockoutSearch::default() };
        for query in [named("Ann"), Query::Runs { name: None, dungeon: None }, Query::Lookup, Query::Lockouts(show), Query::Invite(Invitation::default())] {
            _ = server.pool().answer(&query, &asker(MEMBER));
        }
        prop_assert!(server.people(MEMBER).iter().all(|person| person["score"].is_f64()));
    }

    #[test]
    fn any_text_is_a_filter_or_has_a_marked_fault(text in r#"((role|ilvl|tag|AND|or|not|tank|640|é|[()=<>!"“”' ]) ?){0,12}"#) {
        prop_assert!(Filter::parse(&text).err().is_none_or(|error| error.to_string().contains('»')));
    }

    #[test]
    fn lua_reads_back_exactly_what_was_escaped(text in r#"([\x00-\x7f]|\]\]|--|\\|"|[0-9]|\PC){0,24}"#) {
        let lua = mlua::Lua::new_with(mlua::StdLib::NONE, mlua::LuaOptions::default()).unwrap();
        prop_assert_eq!(lua.load(format!("return {}", lua_string(&text))).eval::<String>().unwrap(), text);
    }
}
