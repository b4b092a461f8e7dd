//! What the looter pastes into LootReserve and RollFor, and what happens if it is uploaded again.

use super::{guild::*, *};
use crate::{
    game::ItemId,
    records::{Class, HardReserve, Sheet, SignedUp},
    request::LootAddon,
};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

const OTHERS: [LootAddon; 3] = [LootAddon::LootReserve, LootAddon::RollFor, LootAddon::RollForVanilla];
/// A tier piece, and the token that drops for it.
const PIECE: u32 = 30166;
const TOKEN: u32 = 30242;

fn query(id: &str, addon: LootAddon) -> Query {
    Query::SheetString { sheet: Some(id.into()), addon }
}

fn pasted_text(guild: &Guild, id: &str, addon: LootAddon) -> String {
    guild.rows(query(id, addon))[0]["string"].as_str().unwrap().to_owned()
}

/// RollFor's JSON, which both encodings must hold alike.
fn roll_for(guild: &Guild, id: &str) -> Value {
    let bytes = |addon| STANDARD.decode(pasted_text(guild, id, addon)).unwrap();
    let plain: Value = serde_json::from_slice(&bytes(LootAddon::RollForVanilla)).unwrap();
    let packed = bytes(LootAddon::RollFor);
    assert_eq!(serde_json::from_reader::<_, Value>(flate2::read::ZlibDecoder::new(&packed[..])).unwrap(), plain);
    plain
}

fn thursday() -> Sheet {
    let reserves: [(&str, &[u32]); 4] =
        [("Ann", &[PIECE, TSUNAMI, TSUNAMI]), ("eloìse", &[BELT]), ("Held", &[BELT]), ("Stray", &[TSUNAMI])];
    let mut sheet = Sheet { updated_at: Some(at(THU, -9)), hidden: true, ..sheet("a", THU, &reserves) };
    sheet.reservers[0].class = Some(Class::DeathKnight);
    sheet.hard_reserves = vec![HardReserve { item: ItemId(VORTEX), reserved_for: "Bank".into(), note: String::new() }];
    sheet
}

fn guild_with(sheet: Sheet) -> Guild {
    let mut guild = Guild::new();
    guild.at(THU, -8).reserve_for(THU, sheet);
    for (player, item, points) in [("Ann", TSUNAMI, 20), ("Ann", TOKEN, 10), ("Held", BELT, 30), ("Stray", TSUNAMI, 40)]
    {
        guild.set(player, item, Amount::Set(points));
    }
    for (player, standing) in [("Held", Standing::Ineligible), ("Stray", Standing::Pug)] {
        guild.change(Change::Standing { player: player.into(), standing, from: None });
    }
    guild
}

#[test]
fn loot_reserve_gets_every_reserve_with_its_bonus_and_the_settings_that_let_them_in() {
    let guild = guild_with(thursday());
    let rows = [
        "Player,Class,Plus,ExtraReserves,RollBonus,Item,Count,Raidbook",
        "Ann,DEATHKNIGHT,0,0,10,30242,1,a",
        "Ann,DEATHKNIGHT,0,0,20,30627,2,a",
        "Eloìse,,0,0,0,30106,1,a",
        "Held,,0,0,0,30106,1,a",
        "Stray,,0,0,0,30627,1,a",
    ];
    assert_eq!(pasted_text(&guild, "a", LootAddon::LootReserve), rows.join("\n"));
    let said = guild.ask(query("a", LootAddon::LootReserve));
    for wanted in [
        "Reserves to 3, Multireserves to 2, and Select Raids to Serpentshrine Cavern.",
        "tick Blind",
        "keep back Nether Vortex",
        "Pugs: Stray.",
    ] {
        assert_says(&said, wanted);
    }
}

#[test]
fn roll_for_gets_what_drops_with_a_bonus_only_where_there_is_one() {
    let json = roll_for(&guild_with(thursday()), "a");
    let [token, talisman] =
        [(TOKEN, 10), (TSUNAMI, 20)].map(|(id, plus)| json!({"id": id, "quality": 4, "sr_plus": plus}));
    let plain = |name, id| json!({ "name": name, "class": null, "items": [{ "id": id, "quality": 4 }] });
    let ann = json!({ "name": "Ann", "class": "deathknight", "items": [token, talisman, talisman] });
    assert_eq!(json["softreserves"], json!([ann, plain("Eloìse", BELT), plain("Held", BELT), plain("Stray", TSUNAMI)]));
    assert_eq!(json["hardreserves"][0]["id"], VORTEX);
}

#[test]
fn roll_for_gets_both_factions_heads_unless_a_site_said_which() {
    let ids = |item, signed_up| {
        let mut guild = Guild::new();
        guild.at(THU, -8).reserve(Sheet { signed_up, ..sheet("a", THU, &[("Ann", &[item])]) });
        guild.set("Ann", 32385, Amount::Set(10));
        let items = roll_for(&guild, "a")["softreserves"][0]["items"].as_array().unwrap().clone();
        assert!(items.iter().all(|item| item["sr_plus"] == 10));
        Vec::from_iter(items.iter().map(|item| item["id"].as_u64().unwrap()))
    };
    assert_eq!(ids(32386, None), [32386]);
    assert_eq!(ids(28790, None), [32385, 32386]);
    assert_eq!(ids(32385, Some(SignedUp::default())), [32385, 32386]);
}

#[test]
fn namesakes_keep_their_realms_and_their_own_bonuses() {
    let mut guild = Guild::new();
    let reserves: [(&str, &[u32]); 3] = [("Ann-Far Away", &[BELT]), ("Ann-Home", &[BELT]), ("Bob-Home", &[BELT])];
    guild.at(THU, -8).reserve(sheet("a", THU, &reserves));
    guild.set("Ann-Home", BELT, Amount::Set(10));
    let list = pasted_text(&guild, "a", LootAddon::LootReserve);
    assert_says(list, "\nAnn-FarAway,,0,0,0,30106,1,a\nAnn-Home,,0,0,10,30106,1,a\nBob,,0,0,0,30106,1,a");
    let json = roll_for(&guild, "a");
    let names = json["softreserves"].as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap());
    assert_eq!(Vec::from_iter(names), ["Ann-FarAway", "Ann-Home", "Bob"]);
    assert_says(guild.ask(query("a", LootAddon::RollFor)), "found Ann-FarAway and Ann-Home.");
}

#[test]
fn a_name_stays_one_cell_of_text() {
    let mut guild = Guild::new();
    guild.at(THU, -8).reserve(sheet("a", THU, &[("=Sum(1)", &[BELT]), ("Ann,,0,0,99,\"x", &[BELT])]));
    let list = pasted_text(&guild, "a", LootAddon::LootReserve);
    let rows: Vec<_> = csv::Reader::from_reader(list.as_bytes()).into_records().map(Result::unwrap).collect();
    let cells = Vec::from_iter(rows.iter().map(|row| (&row[0], &row[4])));
    assert_eq!(cells, [("'=Sum(1)", "0"), ("Ann,,0,0,99,\"x", "0")]);
}

#[test]
fn every_addon_is_warned_of_a_night_that_is_still_open() {
    let mut guild = guild_with(thursday());
    guild.at(NEXT_THU, -8).reserve(sheet("b", NEXT_THU, &[("Ann", &[TSUNAMI])]));
    for addon in OTHERS {
        let said = guild.ask(query("b", addon));
        assert_says(&said, "It lacks the bonuses of");
        assert_says(&said, &format!("choosing {}.", addon.label()));
    }
}

#[test]
fn an_upload_of_loot_reserves_list_is_refused() {
    let list = pasted_text(&guild_with(thursday()), "a", LootAddon::LootReserve);
    assert_eq!(crate::read::read(list.as_bytes()).unwrap_err(), crate::read::ReadError::OwnList);
}

#[test]
fn an_upload_of_roll_fors_string_changes_nothing_whenever_it_comes() {
    let undated = Sheet { updated_at: None, ..thursday() };
    let csv = Sheet { id: None, raid_starts_at: None, hidden: false, hard_reserves: Vec::new(), ..undated.clone() };
    for (kind, original) in [("dated", thursday()), ("undated", undated), ("csv", csv)] {
        let week = |addon, sent_at: Option<i64>| {
            let mut guild = guild_with(original.clone());
            let current = |guild: &Guild, addon| guild.rows(Query::SheetString { sheet: None, addon });
            let text = current(&guild, addon)[0]["string"].as_str().unwrap().to_owned();
            let send_at = |guild: &mut Guild, hour| {
                if sent_at == Some(hour) {
                    guild.at(THU, hour).send(&text, None);
                }
            };
            send_at(&mut guild, -1);
            let before = (guild.book.ledgers[0].sheets.iter().all(|sheet| sheet.placed.hidden), current(&guild, addon));
            guild.at(THU, 3).loot(&[award(1, THU, BELT, "Eloìse")]);
            send_at(&mut guild, 4);
            guild.at(THU, 5).close(THU);
            send_at(&mut guild, 6);
            send_at(&mut guild, 20);
            // The next raid has no sheet, and must not take the copy for one.
            guild.at(MON, 3).loot(&[award(1, THU, BELT, "Eloìse"), award(2, MON, BELT, "Held")]);
            guild.close(MON);
            (before, guild.bonuses(), guild.awards(), guild.asked())
        };
        for addon in [LootAddon::RollFor, LootAddon::RollForVanilla] {
            let expected = week(addon, None);
            assert!(expected.0.0 && expected.1.contains(&"Ann 30627 30".to_owned()), "{expected:?}");
            for hour in [-1, 4, 6, 20] {
                assert_eq!(week(addon, Some(hour)), expected, "{addon:?} of a {kind} sheet, sent at hour {hour}");
            }
        }
    }
}

#[test]
fn a_stored_request_with_no_addon_is_for_gargul() {
    let stored = json!({ "sheet_string": { "sheet": "a" } });
    assert_eq!(serde_json::from_value::<Query>(stored.clone()).unwrap(), query("a", LootAddon::Gargul));
    assert_eq!(json!(query("a", LootAddon::Gargul)), stored);
}
