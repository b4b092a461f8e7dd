//! What the answers about sheets say while a raid's picks are on no sheet yet.

use crate::support::{App, raid::*};

/// Ann lost Tsunami Talisman last night, and Bob has now reserved it for Thursday.
fn between_two_raids() -> App {
    let app = App::set_up();
    app.officer().upload(Sheet::new("s1").reserve("Ann", &[TSUNAMI]).reserve("Bob", &[BELT]).file());
    app.officer().upload(Save::new("s1").award(BELT, "Bob").file()).press("Close night");
    app.officer().run("/raid create raids:ssc when:Thursday 20:00");
    app.raider("Bob").run("/reserve item:tsunami");
    app
}

#[test]
fn an_items_card_has_the_next_raids_picks_and_not_the_last_nights() {
    let app = between_two_raids();
    app.raider("Ann").run("/pb item item:tsunami").assert_snapshot("item");
    app.officer().run("/raid edit hidden:true");
    let hidden = app.raider("Ann").run("/pb item item:tsunami");
    assert!(hidden.plain().contains("This raid hides its reserves") && !hidden.plain().contains("Bob"));
}

#[test]
fn an_officer_is_told_that_a_sheet_is_not_the_raids() {
    let app = between_two_raids();
    app.officer().run("/sheet string").assert_has("The raid of Thu 10 Sep is not locked yet");
    let thursday = Sheet::new("s2").with("raidStartsAt", RAID_TIME + 3 * 86_400).reserve("Ann", &[TSUNAMI]);
    app.officer().upload(thursday.reserve("Bob", &[BELT]).file()).assert_has("also reserved in Discord for Thu 10 Sep");
    app.officer().run("/raid lock").assert_has("Which reserves count");
}
