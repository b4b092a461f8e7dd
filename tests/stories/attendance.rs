//! Attendance as an officer ticks it and as raiders read it.

use crate::support::{App, raid::*};

#[test]
fn an_officer_ticks_the_absent_the_bench_and_the_late_with_no_name_typed() {
    let app = App::set_up();
    let sheet = ["Ann", "Bob", "Cat", "Dan", "Éve"]
        .iter()
        .fold(Sheet::new("s1"), |sheet, name| sheet.reserve(name, &[TSUNAMI]));
    app.officer().upload(sheet.file());
    let closed = app.officer().upload(Save::new("s1").award(TSUNAMI, "Ann").file()).press("Close night");
    let ticked = closed.choose("Tick who was not there", &["Bob", "Éve"]);
    let bench = ticked.press("Tick bench");
    bench.assert_snapshot("tick_bench");
    let benched = bench.choose("Tick who was on the bench", &["Bob"]);
    benched.press("Tick late").choose("Tick who came late", &["Cat"]).assert_snapshot("ticked");
    app.channel("loot").wait_until(|digest| digest.plain().contains("On the bench: Bob"));

    let phase = app.raider("Dan").run("/attendance");
    phase.assert_snapshot("phase");
    phase.press("Who came on Mon 7 Sep").assert_snapshot("night_for_a_raider");
    app.raider("Dan").run("/attendance player:eve").assert_snapshot("player");
    let night = app.officer().run("/attendance night:latest");
    night.press("Tick present").choose("Tick who was there", &["Éve"]).assert_has("4 reserves earned +10");
    let rows = app.cli().json(&["attendance"]);
    let counts =
        |row: &serde_json::Value| format!("{} {} {} {}", row["player"], row["present"], row["bench"], row["absent"]);
    let expected = [r#""Ann" 1 0 0"#, r#""Bob" 0 1 0"#, r#""Cat" 1 0 0"#, r#""Dan" 1 0 0"#, r#""Éve" 1 0 0"#];
    assert_eq!(Vec::from_iter(rows.iter().map(counts)), expected);
}

#[test]
fn only_an_officer_benches_a_sign_up_and_the_card_shows_it() {
    let app = App::set_up();
    app.officer().run("/raid create raids:ssc when:Friday 20:00");
    let bench = "/raid signup answer:Bench (officers only) character:Ann";
    app.raider("Ann").run(bench).assert_has("That is for loot officers");
    app.officer().run(bench).assert_has("Ann is on the bench");
    app.channel("loot").wait_until(|card| card.plain().contains("Bench (1): Ann"));
}
