//! Names that had not loaded, and namesakes.

use super::{lockouts, *};
use crate::{records::pugs::Tier, request::pugs::LockoutSearch};

#[test]
fn no_languages_word_for_an_unloaded_name_is_kept_from_a_file_or_from_a_stored_record() {
    let words =
        "Unknown|Unbekannt|Inconnu|Entidad desconocida|Sconosciuto|Desconhecido|Неизвестно|무엇인가|未知目标|未知目標";
    let everything = |word: &str| {
        let mut server = Server::default();
        let later = seated(run(50, &FIVE), "Ann", json!({ "name": format!("{word}-Realm") }));
        let friend = json!({ "Friend-x": { "name": word } });
        server.upload(OFFICER, &roster_file(json!({ "runs": [run(100, &FIVE), later], "characters": friend })));
        server.upload(OFFICER, &lockouts::file(json!({ "one": lockouts::lockout(10, &[word, "Ann", "Bob"]) })));
        server
    };
    for word in words.split('|') {
        let mut stored = everything("Standin");
        stored.parts.iter_mut().for_each(|(_, text)| *text = text.replace("Standin", word));
        for server in [everything(word), stored] {
            assert_eq!(
                (server.people(OFFICER).len(), &server.person(OFFICER, "Ann")["runs"]),
                (5, &json!(2)),
                "{word}"
            );
            let raids = server.rows(OFFICER, Query::Lockouts(LockoutSearch { all: true, ..LockoutSearch::default() }));
            assert!(raids.len() == 1 && !json!(raids).to_string().contains(word), "{raids:?}");
        }
    }
}

/// A key with a character called Twin who has this GUID.
fn with_twin(minutes_ago: i64, guid: &str, name: &str) -> Value {
    let mut key = run(minutes_ago, &FIVE[..4]);
    key["observations"][guid] = json!({ "name": name });
    key
}

#[test]
fn namesakes_whose_guids_end_alike_show_more_of_them() {
    let mut server = Server::default();
    let runs = [with_twin(100, "Player-1-0A0A0A0A", "Twin-Realm"), with_twin(50, "Player-2-0A0A0A0A", "Twin-Realm")];
    server.upload(OFFICER, &roster_file(json!({ "runs": runs })));
    server.change(OFFICER, Change::Tier { name: "twin#1-0a0a0a0a".into(), tier: Some(Tier::Great) });
    let found = server.rows(OFFICER, named("Twin-Realm"));
    let shown: Vec<_> = found.iter().map(|row| json!([row["label"], row["tier"]])).collect();
    assert_eq!(shown, [json!(["Twin-Realm#1-0A0A0A0A", "Great"]), json!(["Twin-Realm#2-0A0A0A0A", "Neutral"])]);
    assert_eq!(server.person(OFFICER, "Player-2-0A0A0A0A")["tier"], "Neutral");
}

#[test]
fn a_reference_outlasts_a_rename_and_the_name_goes_to_its_new_holder() {
    let mut server = Server::default();
    let runs = [
        with_twin(150, "Player-2-BBBB", "Twin-Realm"),
        with_twin(100, "Player-1-AAAA", "Twin-Realm"),
        with_twin(50, "Player-1-AAAA", "Renamed-Realm"),
    ];
    server.upload(OFFICER, &roster_file(json!({ "runs": runs })));
    assert_eq!(server.person(OFFICER, "Twin-Realm#1-AAAA")["label"], "Renamed-Realm");
    assert_eq!(server.person(OFFICER, "Twin-Realm")["characters"][0]["guid"], "Player-2-BBBB");
}

#[test]
fn erasing_somebody_spares_a_namesake_who_is_private_or_comes_later() {
    let mut server = Server::default();
    let file = |guid| roster_file(json!({ "runs": [with_twin(100, guid, "Twin-Realm")] }));
    server.upload(OFFICER, &file("Player-1-AAAA"));
    server.upload(MEMBER, &file("Player-2-BBBB"));
    server.change(OFFICER, Change::EraseStranger { name: "Twin-Realm".into(), confirmed: true });
    server.upload(OTHER, &file("Player-3-CCCC"));
    server.upload(OFFICER, &file("Player-1-AAAA"));
    let stored = server.stored();
    assert_eq!(["1-AAAA", "2-BBBB", "3-CCCC"].map(|id| stored.contains(id)), [false, true, true]);
}
