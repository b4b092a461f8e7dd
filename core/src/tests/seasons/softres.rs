//! The reserve site's exports of a sheet.

use super::world::{Sheet, class_of};
use crate::game::{ItemId, catalog};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, read::ZlibEncoder};
use serde_json::{Value, json};
use std::io::Read;

pub fn item_name(item: u32) -> &'static str {
    &catalog::item(ItemId(item)).unwrap().name
}

impl Sheet {
    pub fn string(&self) -> String {
        let reservers = self.entries.iter().map(|entry| {
            let items = entry.items.iter().enumerate().map(|(order, id)| json!({"id": id, "note": "", "order": order}));
            json!({
                "name": entry.typed, "class": class_of(entry.player), "note": "", "plusOnes": 0, "rollBonus": 0,
                "items": Value::from_iter(items),
            })
        });
        let sheet = json!({
            "metadata": {
                "id": self.id, "instance": null, "instances": Value::from_iter(self.instances.iter().map(|one| one.slug)),
                "hidden": false, "createdAt": self.updated_at, "updatedAt": self.updated_at,
                "raidStartsAt": self.starts_at, "lockedAt": null, "discordUrl": "", "note": "",
            },
            "softreserves": Value::from_iter(reservers),
            "hardreserves": [],
        });
        let mut packed = Vec::new();
        ZlibEncoder::new(sheet.to_string().as_bytes(), Compression::fast()).read_to_end(&mut packed).unwrap();
        STANDARD.encode(packed)
    }

    /// The site's download, whose only dates are those of the reserves.
    pub fn csv(&self) -> String {
        let date = self.updated_at.utc().naive_utc();
        self.table("Item,ItemId,From,Name,Class,Spec,Note,Plus,Date", |item, name, class| {
            format!("\"{}\",{item},Boss,{name},{class},,,0,\"{date}\"", item_name(item))
        })
    }

    /// The one CSV that Gargul accepts.
    pub fn weakaura_csv(&self) -> String {
        self.table("ItemId,Name,Class,Note,Plus", |item, name, class| format!("{item},{name},{class},,0"))
    }

    fn table(&self, header: &str, line: impl Fn(u32, &str, &str) -> String) -> String {
        let mut lines = Vec::new();
        for entry in &self.entries {
            let class = class_of(entry.player);
            let class = class[..1].to_uppercase() + &class[1..];
            lines.extend(entry.items.iter().map(|item| line(*item, entry.typed, &class)));
        }
        lines.sort();
        format!("{header}\n{}\n", lines.join("\n"))
    }
}
