//! Gargul on one computer: what it stores, what it passes to the group, and the files that it writes.

use super::{
    softres::item_name,
    world::{Player, Sheet, class_of},
};
use crate::game::{DAY, HOUR, Moment};
use serde_json::{Map, Value, json};

pub const LOOTERS: usize = 0;
pub const ASSISTANTS: usize = 1;
pub const RAIDERS_PC: usize = 2;
/// The looter's other computer, on which the same character has a history of its own.
pub const LAPTOP: usize = 3;
pub const PC_NAMES: [&str; 4] = ["the looter's PC", "the assistant's PC", "a raider's PC", "the looter's laptop"];

const NEVER_SENT: [&str; 3] = ["winningRollType", "isBonusLoot", "itemGUID"];
const LOST_IN_A_RECEIVED_EDIT: [&str; 5] = ["SR", "WL", "PL", "TMB", "winnerClass"];

/// How an award names a winner.
pub fn awarded_to(player: Option<Player>) -> String {
    player.map_or("||de||".to_owned(), |player| format!("{player}-Ashfen"))
}

/// The game's link to an item.
pub fn link(item: u32) -> String {
    format!("|cffa335ee|Hitem:{item}::::::::70::::::::::|h[{}]|h|r", item_name(item))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    ThatsMyBis,
    Json,
    Save,
}

#[derive(Default)]
pub struct Gargul {
    history: Map<String, Value>,
    /// The index of the loaded sheet, and when it was imported.
    pub sheet: Option<(usize, Moment)>,
    loaded_at: i64,
}

impl Gargul {
    pub fn log_in(&mut self, now: Moment) {
        self.loaded_at = now.0;
        self.sheet = self.sheet.filter(|(_, imported)| now <= imported.plus(10 * HOUR));
        for row in self.history.values_mut().filter(|row| row["timestamp"].as_i64() < Some(now.0 - 35 * DAY)) {
            drop_fields(row, &["Rolls"]);
        }
    }

    pub fn award(&mut self, row: Value) {
        self.history.insert(row["checksum"].as_str().unwrap().to_owned(), row);
    }

    pub fn receive(&mut self, mut row: Value) {
        drop_fields(&mut row, &NEVER_SENT);
        row["received"] = true.into();
        self.award(row);
    }

    /// Edits an award as Gargul does, leaving the first winner's flags. Returns the row to send to the group.
    pub fn edit(&mut self, checksum: &str, winner: Option<Player>, editor: Player) -> Value {
        let row = &mut self.history[checksum];
        row["awardedTo"] = awarded_to(winner).into();
        row["awardedBy"] = awarded_to(Some(editor)).into();
        row["received"] = false.into();
        row.clone()
    }

    pub fn receive_edit(&mut self, mut row: Value) {
        drop_fields(&mut row, &LOST_IN_A_RECEIVED_EDIT);
        self.receive(row);
    }

    pub fn unaward(&mut self, checksum: &str) {
        self.history.remove(checksum);
    }

    /// The text of Gargul.lua, from a session whose clock was `ahead` seconds fast.
    pub fn save(&self, sheets: &[Sheet], ahead: i64) -> String {
        let database = json!({
            "AwardHistory": self.history,
            "SoftRes": self.sheet.map_or(json!({}), |(sheet, imported)| soft_res(&sheets[sheet], imported)),
            "LoadDetails": {"7.8.0": 1_786_000_000, "lastLoadedOn": self.loaded_at + ahead},
        });
        format!("\nGargulDB = {}\n", lua(&database))
    }

    pub fn json(&self, is_selected: impl Fn(&str) -> bool) -> String {
        let copied_out = |row: &Value| {
            let mut row = row.clone();
            let link = row["itemLink"].as_str().unwrap();
            row["itemLink"] = link[link.find('[').unwrap()..=link.find(']').unwrap()].into();
            row
        };
        Value::from_iter(self.selected(is_selected).into_iter().map(copied_out)).to_string()
    }

    /// The That's My BIS export, with the dates of a computer that is `hours` ahead of UTC.
    pub fn thats_my_bis(&self, hours: i64, is_selected: impl Fn(&str) -> bool) -> String {
        let line = |row: &Value| {
            let date = Moment(row["timestamp"].as_i64().unwrap() + hours * HOUR).utc().date_naive();
            let winner = row["awardedTo"].as_str().unwrap().strip_suffix("-Ashfen").unwrap_or("_disenchanted");
            let (off_spec, id) = (u8::from(row["OS"] == true), row["checksum"].as_str().unwrap());
            format!("{date},{winner},{},{off_spec},{id}\n", row["itemID"])
        };
        let lines: String = self.selected(is_selected).into_iter().map(line).collect();
        format!("dateTime,character,itemID,offspec,id\n{lines}")
    }

    fn selected(&self, is_selected: impl Fn(&str) -> bool) -> Vec<&Value> {
        let mut rows: Vec<_> = self.history.iter().filter(|(id, _)| is_selected(id)).map(|(_, row)| row).collect();
        rows.sort_by_key(|row| row["timestamp"].as_i64());
        rows
    }
}

fn drop_fields(row: &mut Value, fields: &[&str]) {
    row.as_object_mut().unwrap().retain(|field, _| !fields.contains(&field.as_str()));
}

/// A repair changes the saved reserves, and leaves the pasted text as it was.
fn soft_res(sheet: &Sheet, imported: Moment) -> Value {
    let reserves = sheet.entries.iter().map(|entry| {
        let name = entry.repaired.unwrap_or(entry.typed);
        let name = if sheet.loaded_as_csv || entry.repaired.is_some() { name.to_lowercase() } else { name.to_owned() };
        json!({"name": name, "class": class_of(entry.player), "Items": entry.items, "note": "", "plusOnes": 0})
    });
    let metadata = if sheet.loaded_as_csv {
        json!({"source": 0, "importedAt": imported, "importString": sheet.weakaura_csv()})
    } else {
        json!({
            "id": sheet.id, "importedAt": imported, "importString": sheet.string(), "hidden": false, "discordUrl": "",
            "createdAt": sheet.updated_at, "updatedAt": sheet.updated_at,
            "raidStartsAt": sheet.starts_at.unwrap_or(Moment(0)),
        })
    };
    json!({"MetaData": metadata, "SoftReserves": Value::from_iter(reserves), "HardReserves": []})
}

/// JSON's strings, numbers and booleans are Lua's too, for the text that is used here.
fn lua(value: &Value) -> String {
    let entries: String = match value {
        Value::Array(values) => values.iter().map(|value| format!("{},\n", lua(value))).collect(),
        Value::Object(fields) => fields.iter().map(|(key, value)| format!("[\"{key}\"] = {},\n", lua(value))).collect(),
        plain => return plain.to_string(),
    };
    format!("{{\n{entries}}}")
}
