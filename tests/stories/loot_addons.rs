//! A site's sheet with its bonuses, for a looter who uses LootReserve or RollFor.

use crate::support::{App, File, raid::*};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

#[test]
fn the_looter_gets_a_sites_sheet_for_their_own_addon() {
    let app = App::set_up();
    let officer = app.officer();
    let sheet = |id| Sheet::new(id).reserve("Ann", &[TSUNAMI, TSUNAMI]).reserve("Eloìse", &[BELT]);
    officer.upload(sheet("s1").file());
    officer.upload(Save::new("s1").award(BELT, "Eloìse").file()).press("Close night");
    officer.upload(sheet("s2").file());

    officer.run("/sheet string sheet:s2 addon:LootReserve").assert_snapshot("loot_reserve");
    let packed = gargul_string_in(&officer.run("/sheet string sheet:s2 addon:RollFor").text());
    let talisman = json!({ "id": TSUNAMI, "quality": 4, "sr_plus": 10 });
    assert_eq!(packed["softreserves"][0]["items"], json!([talisman, talisman]));
    officer.run("/sheet string sheet:s2 addon:RollFor (1.12)").assert_snapshot("roll_for_1_12");

    let string = |addon| {
        let rows = app.cli().json(&["sheet", "string", "s2", "--addon", addon]);
        assert_eq!(rows[0]["sheet"], "s2");
        rows[0]["string"].as_str().unwrap().to_owned()
    };
    assert_eq!(serde_json::from_slice::<Value>(&STANDARD.decode(string("rollfor-1.12")).unwrap()).unwrap(), packed);
    officer.upload(File::new("list.txt", string("lootreserve"))).assert_has("its reserves are here already");
}
