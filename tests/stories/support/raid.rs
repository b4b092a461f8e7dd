//! Gargul saves and reserve sheets, written as the game and softres.it write them.

use super::{
    File,
    discord::{list, text},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    read::{ZlibDecoder, ZlibEncoder},
};
use serde_json::{Value, json};
use std::io::Read;

pub const TSUNAMI: u32 = 30627;
pub const BELT: u32 = 30106;
pub const NETHERBANE: u32 = 29924;

/// The evening before the stories' clock starts: 2026-09-07, 20:00 UTC.
pub const RAID_TIME: i64 = 1_788_811_200;

/// A sheet as softres.it's CSV, which has no id and cannot say whether it is hidden.
pub fn csv_sheet(reserves: &[(&str, u32)]) -> File {
    let row = |(name, item): &(&str, u32)| format!("Item,{item},Boss,{name},Rogue,Combat,,0,2026-09-07 18:00:00\n");
    let rows: String = reserves.iter().map(row).collect();
    File::new("sheet.csv", format!("Item,ItemId,From,Name,Class,Spec,Note,Plus,Date\n{rows}"))
}

#[derive(Clone)]
pub struct Sheet(Value);

impl Sheet {
    pub fn new(id: &str) -> Self {
        Self(
            json!({ "metadata": { "id": id, "raidStartsAt": RAID_TIME, "updatedAt": RAID_TIME - 3600 }, "softreserves": [], "hardreserves": [] }),
        )
    }

    pub fn reserve(mut self, name: &str, items: &[u32]) -> Self {
        let items: Vec<Value> = items.iter().map(|id| json!({ "id": id })).collect();
        self.0["softreserves"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "name": name, "class": "rogue", "note": "", "items": items }));
        self
    }

    pub fn with(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.0["metadata"][field] = value.into();
        self
    }

    pub fn string(&self) -> String {
        let mut packed = Vec::new();
        ZlibEncoder::new(self.0.to_string().as_bytes(), Compression::default()).read_to_end(&mut packed).unwrap();
        STANDARD.encode(packed)
    }

    pub fn file(&self) -> File {
        File::new("sheet.txt", self.string())
    }
}

/// The Gargul string in a reply, decoded.
#[track_caller]
pub fn gargul_string_in(text: &str) -> Value {
    serde_json::from_reader(ZlibDecoder::new(&STANDARD.decode(raw_string_in(text)).unwrap()[..])).unwrap()
}

#[track_caller]
fn raw_string_in(text: &str) -> &str {
    let string = text.split_whitespace().find(|word| word.starts_with("eN") && word.len() > 40);
    string.unwrap_or_else(|| panic!("no Gargul string in:\n{text}"))
}

/// The looter's Gargul.lua.
#[derive(Clone)]
pub struct Save {
    sheet: String,
    looter: String,
    raid_time: i64,
    loaded_on: i64,
    rows: Vec<String>,
    /// The sheet that Gargul has loaded, as it saves it.
    soft_res: String,
}

impl Save {
    /// Its awards carry this sheet id.
    pub fn new(sheet: &str) -> Self {
        Self {
            sheet: sheet.into(),
            looter: "Looter".into(),
            raid_time: RAID_TIME,
            loaded_on: RAID_TIME,
            rows: Vec::new(),
            soft_res: String::new(),
        }
    }

    /// These two apply to the awards that follow.
    pub fn by(self, looter: &str) -> Self {
        Self { looter: looter.into(), ..self }
    }

    pub fn days_later(self, days: i64) -> Self {
        Self { raid_time: self.raid_time + days * 86_400, loaded_on: self.loaded_on + days * 86_400, ..self }
    }

    /// Imports the Gargul string in a reply as its raid starts. The awards that follow are of that raid.
    #[track_caller]
    pub fn pasting(self, reply: &str) -> Self {
        let sheet = gargul_string_in(reply);
        let (about, starts_at) = (&sheet["metadata"], sheet["metadata"]["raidStartsAt"].as_i64().unwrap());
        let reserver = |one: &Value| {
            let items: String = list(&one["items"]).iter().map(|item| format!("{},\n", item["id"])).collect();
            format!(
                "{{\n[\"Items\"] = {{\n{items}}},\n[\"note\"] = {},\n[\"name\"] = {},\n[\"class\"] = {},\n[\"plusOnes\"] = 0,\n}},\n",
                one["note"], one["name"], one["class"]
            )
        };
        let hard = |one: &Value| format!("{{\n[\"id\"] = {},\n[\"for\"] = {},\n}},\n", one["id"], one["for"]);
        let soft_res = format!(
            "[\"SoftRes\"] = {{\n[\"SoftReserves\"] = {{\n{}}},\n[\"HardReserves\"] = {{\n{}}},\n[\"MetaData\"] = {{\n\
             [\"id\"] = {},\n[\"hidden\"] = {},\n[\"importString\"] = {:?},\n[\"updatedAt\"] = {},\n\
             [\"raidStartsAt\"] = {starts_at},\n[\"importedAt\"] = {starts_at},\n}},\n}},\n",
            String::from_iter(list(&sheet["softreserves"]).iter().map(reserver)),
            String::from_iter(list(&sheet["hardreserves"]).iter().map(hard)),
            about["id"],
            about["hidden"],
            raw_string_in(reply),
            about["updatedAt"],
        );
        Self { sheet: text(&about["id"]).into(), raid_time: starts_at, loaded_on: starts_at, soft_res, ..self }
    }

    /// Gargul gives the reserves of somebody who is not in the group to a member with a similar name.
    pub fn repairing(self, name: &str, to: &str) -> Self {
        let soft_res = self.soft_res.replace(&format!("{name:?}"), &format!("{:?}", to.to_lowercase()));
        assert_ne!(soft_res, self.soft_res, "{name} is not on the sheet");
        Self { soft_res, ..self }
    }

    pub fn reloaded(mut self) -> Self {
        self.loaded_on += 4 * 3600;
        self
    }

    pub fn award(self, item: u32, winner: &str) -> Self {
        self.award_named(item, "Some Item", winner)
    }

    /// Rust's debug quoting is Lua's too, for printable text.
    pub fn award_named(mut self, item: u32, name: &str, winner: &str) -> Self {
        let place = self.rows.len() as i64 + 1;
        let id = format!("{}{place:010}", 1_000_000_000 + self.sheet.bytes().map(u64::from).sum::<u64>());
        let (link, winner, sheet) = (
            format!("|cffa335ee|Hitem:{item}::::::::70:::::|h[{name}]|h|r"),
            format!("{winner}-ExampleRealm"),
            &self.sheet,
        );
        self.rows.push(format!(
            "[{id:?}] = {{\n[\"checksum\"] = {id:?},\n[\"itemID\"] = {item},\n[\"itemLink\"] = {link:?},\n[\"awardedTo\"] = {winner:?},\n\
             [\"awardedBy\"] = \"{}-ExampleRealm\",\n[\"timestamp\"] = {},\n[\"softresID\"] = {sheet:?},\n[\"isBonusLoot\"] = false,\n}},\n",
            self.looter, self.raid_time + 60 * place
        ));
        self
    }

    pub fn text(&self) -> String {
        format!(
            "\nGargulDB = {{\n[\"LoadDetails\"] = {{\n[\"lastLoadedOn\"] = {},\n}},\n[\"AwardHistory\"] = {{\n{}}},\n{}}}\n",
            self.loaded_on,
            self.rows.concat(),
            self.soft_res
        )
    }

    pub fn file(&self) -> File {
        File::new("Gargul.lua", self.text())
    }
}
