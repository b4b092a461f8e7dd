use super::*;
use crate::records::filter::Filter;

fn server() -> Server {
    let character = |name: &str, class: &str, spec: &str, ilvl: Value| json!({ "name": name, "classFile": class, "specName": spec, "ilvl": ilvl });
    let tagged = |name: &str, tag: &str| json!({ "characters": { guid(name): true }, "tags": { tag: true } });
    let mut server = Server::default();
    let file = json!({
        "runs": [run(20_000, &["Tank", "Heal", "Ann"]), run(100, &["Tank", "Heal"])],
        "characters": {
            guid("Tank"): character("Tank-Realm", "DEATHKNIGHT", "Blood", json!(645)),
            guid("Heal"): character("Heal-Realm", "PRIEST", "Holy", json!(630)),
            guid("Ann"): character("Ann-Realm", "HUNTER", "Beast Mastery", Value::Null),
            guid("Zoë"): character("Zoë-Quel'Thalas", "MAGE", "Frost", json!(640)),
        },
        "persons": [tagged("Tank", "push"), tagged("Heal", "no voice")],
    });
    server.upload(OFFICER, &roster_file(file));
    server
}

fn filtered(filter: &str) -> Query {
    Query::People(Search { filter: Some(filter.to_owned()), ..Search::default() })
}

#[test]
fn a_filter_finds_whom_it_says() {
    let server = server();
    for (filter, wanted) in [
        ("role = tank AND ilvl >= 640 AND tag = push", "Tank"),
        ("Role=Healer or ilvl≥640", "Heal Tank Zoë"),
        ("role = dps OR role = tank AND tag = nope", "Ann"),
        ("(role = dps OR role = tank) AND NOT tag = PUSH", "Ann"),
        ("tag = no voice", "Heal"),
        ("tag is not “no voice” and runs > 0", "Ann Tank"),
        ("ilvl < 640", "Heal"),
        ("NOT ilvl >= 640", "Heal"),
        ("tier >= good", "Heal Tank"),
        ("days <= 7", "Heal Tank"),
        ("days > 7", "Ann Zoë"),
        ("score > 1,2", "Ann Heal Tank"),
        ("class = death knight or spec contains beast", "Ann Tank"),
        ("name = zoe AND realm = Quel'Thalas", "Zoë"),
        ("tag = role:damager or tag = ilvl 630+", "Ann Heal"),
        ("tag has tier:good and tag lacks class:priest", "Tank"),
        ("role = none", "Zoë"),
    ] {
        let rows = server.rows(OFFICER, filtered(filter));
        let mut names: Vec<_> =
            rows.iter().map(|row| row["name"].as_str().unwrap().split('-').next().unwrap()).collect();
        names.sort_unstable();
        assert_eq!(names.join(" "), wanted, "{filter}");
    }
}

#[test]
fn an_error_points_at_the_word_at_fault() {
    for (filter, marked, why) in [
        ("role = tank AND ilevel >= 640", "role = tank AND »ilevel« >= 640", "Did you mean ilvl?"),
        ("role = heeler", "role = »heeler«", "tank, healer or dps"),
        ("ilvl >= lots", "ilvl >= »lots«", "a number"),
        ("role > tank", "role »>« tank", "= or !="),
        ("role = tank ilvl > 1", "role = tank »ilvl« > 1", "AND or OR"),
        ("role = tank AND", "role = tank AND »?«", "A condition belongs here"),
        ("(role = tank", "»(«role = tank", "never closed"),
        ("role = tank)", "role = tank»)«", "No bracket"),
        ("tag = \"no voice", "tag = »\"no voice«", "never closed"),
        ("role tank", "role »tank«", "A comparison"),
        ("tag =", "tag = »?«", "A value"),
        (&"(".repeat(500), "»(«", "too deeply"),
    ] {
        let error = Filter::parse(filter).unwrap_err().to_string();
        assert_has(&error, marked);
        assert_has(&error, why);
    }
}

#[test]
fn a_filter_says_what_we_cannot_tell() {
    let server = server();
    assert_has(&server.ask(OFFICER, filtered("rio >= 2000")), "I have no Raider.IO scores");
    assert_has(&server.ask(OFFICER, filtered("tag = rio 2500+")), "I have no Raider.IO scores");
    assert_has(&server.ask(OFFICER, filtered("ilvl > 1")), "The item level of 1 player is unknown");
    assert_has(&server.ask(OFFICER, filtered("tag = pusj")), "Nobody has the tag “pusj”. Did you mean push?");
}
