//! A raider queries a line of their history, and an officer answers.

use crate::support::{Access, App, Message, on_each_database, raid::*, stored::*};
use serde_json::Value;

/// Bob won the talisman, which Ann and Cat had reserved too.
fn after_a_raid(url: &str) -> App {
    let app = App::builder().database(url).start().with_setup();
    let sheet = Sheet::new("s1").reserve("Ann", &[TSUNAMI, BELT]).reserve("Bob", &[TSUNAMI]).reserve("Cat", &[TSUNAMI]);
    app.officer().upload(sheet.file());
    app.officer().upload(Save::new("s1").award(TSUNAMI, "Bob").file()).press("Close night");
    app
}

fn query(app: &App, raider: &str, item: &str, note: &str) -> Message {
    let lines = app.raider(raider).run("/pb history").press("Query a line");
    lines.choose("Pick a line", &[&format!("Mon 7 Sep · {item}")]).submit(note)
}

/// Every stored text that could quote a member.
fn stored_texts(url: &str) -> String {
    let bodies = |table| sql(url, &format!("SELECT body FROM {table} WHERE body IS NOT NULL")).concat();
    ["disputes", "outbox", "replies", "journal"].map(bodies).concat()
}

#[test]
fn a_query_reaches_the_review_and_its_answer_comes_back() {
    on_each_database(|url| {
        let app = after_a_raid(url);
        app.raider("Ann").run("/pb history").press("Query a line").assert_snapshot("lines");
        query(&app, "Ann", "Tsunami", "Bob **gave** it to me @everyone").assert_snapshot("raised");
        query(&app, "Cat", "Tsunami", "");
        app.wait_until_all_is_sent();
        let posts = app.channel("loot").messages();
        assert_eq!(posts.len(), 2, "the digest, and one alert");
        posts[1].assert_has("a query is waiting").assert_lacks("Ann").assert_lacks("Tsunami");

        let (_, award) = app.officer().suggest("/award reassign award:tsunami").remove(0);
        app.officer()
            .run(&format!("/award reassign award:{award} player:Ann reason:a *swap*"))
            .press("Trade: reset both");
        app.raider("Cat").run("/loot").assert_has("traded from Bob (both bonuses reset): “a *swap*”");
        app.restart();
        let review = app.officer().run("/review");
        review.assert_has("2 questions").assert_has("It is now: stays 0: got it in a trade from Bob");
        let number = |name: &str| if review.plain().contains(&format!("{name}'s query (1)")) { 1 } else { 2 };
        let put_right = format!("It is put right ({})", number("Ann"));
        app.raider("Ann").press(&review, &put_right).assert_has("officers");
        review.press(&put_right).assert_has("Answered Ann's query");
        review.press(&put_right).assert_has("no longer open");
        app.raider("Ann").inbox().wait_for(1).assert_snapshot("answer");

        // The command line answers too, and a member with closed direct messages finds that on their card.
        app.raider("Cat").inbox().set_access(Access::ReadOnly);
        assert_eq!(app.cli().json(&["review"]), [Value::Null; 0]);
        let listed = app.cli().run(&["review"]).ok().stdout;
        let id = listed.split("raidbook reply ").nth(1).unwrap().split(' ').next().unwrap();
        app.cli().run(&["reply", id, "right", "--words", "You rolled 12"]).ok();
        app.wait_until_all_is_sent();
        app.raider("Cat").run("/pb me").assert_has("It is right. “You rolled 12”").assert_lacks("gave");
        app.officer().run("/review").assert_has("Nothing is in doubt");

        let data = app.raider("Ann").run("/privacy");
        let own: Value = serde_json::from_str(data.press("Export").files()[0].text()).unwrap();
        assert_eq!(own["queries"].as_array().unwrap().len(), 1);
        assert_eq!(own["queries"][0]["answer"]["verdict"], "put_right");
        assert!(stored_texts(url).contains("it to me"));
        data.press("Erase").assert_has("Your queries").press("Erase it all");
        assert!(!stored_texts(url).contains("it to me"));
        assert_eq!(sql(url, "SELECT id FROM disputes"), [id]);
    });
}

#[test]
fn a_restore_brings_back_queries_but_not_those_of_a_member_who_erased_since() {
    let database = Sqlite::new();
    let app = after_a_raid(&database.url());
    query(&app, "Ann", "Belt", "Ann's own words");
    app.officer().run("/review").press("Answer in words").submit("It never dropped");
    query(&app, "Cat", "Tsunami", "Cat's own words");
    app.wait_until_all_is_sent();
    app.cli().run(&["backup"]).ok();
    app.officer().run("/review").press("It is right");
    app.raider("Ann").run("/privacy").press("Erase").press("Erase it all");

    app.cli().run(&["restore", &database.backup("manual"), "--yes"]).ok();
    app.officer().run("/review").assert_snapshot("review");
    assert!(!stored_texts(&database.url()).contains("Ann's own words"));
}
