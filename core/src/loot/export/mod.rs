//! The ledger for other programs: the looter's addon, and spreadsheets.

mod gargul;
mod loot_reserve;
mod outgoing;
mod roll_for;
pub mod workbook;

use crate::{
    game::SheetId,
    loot::{View, raid_names},
    report::{Command, Copyable, Line, Section, say, strong},
    request::LootAddon,
    text::listed,
};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, read::ZlibEncoder};
use outgoing::Outgoing;
use serde_json::Value;
use std::io::Read;

/// A sheet in one addon's format.
struct Import {
    /// What players call the text, such as "string".
    noun: &'static str,
    file_stem: &'static str,
    /// What the looter must do and know.
    lines: Vec<Line>,
    text: String,
}

/// A sheet with its bonuses for the looter to paste, and how to do that. It shows hidden reserves, so it is for officers.
pub(crate) fn import_section_for(view: View, id: &SheetId, addon: LootAddon) -> Option<Section> {
    let outgoing = Outgoing::of(view, id)?;
    let Import { noun, file_stem, mut lines, text } = match addon {
        LootAddon::Gargul => gargul::import(&outgoing),
        LootAddon::LootReserve => loot_reserve::import(&outgoing),
        LootAddon::RollFor => roll_for::import(&outgoing, encode),
        LootAddon::RollForVanilla => roll_for::import(&outgoing, |json| STANDARD.encode(json.to_string())),
    };
    let unclosed = outgoing.unclosed_before();
    if !unclosed.is_empty() {
        let nights = listed(unclosed.iter().map(|night| view.night(*night)), "and");
        lines.push(say![
            strong(format!("It lacks the bonuses of {nights}.")),
            format!(" Upload and close what is still open, then get the {noun} again with "),
            Command::SheetString,
            (addon != LootAddon::Gargul).then(|| format!(", choosing {}", addon.label())),
            "."
        ]);
    }
    let id = outgoing.id;
    let about = [
        Some(format!("{} {noun} of sheet {id}", addon.label())),
        outgoing.night.map(|night| view.night(night)),
        Some(raid_names(&outgoing.raids)),
    ];
    let heading = about.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
    let plain_id: String = id.0.chars().filter(char::is_ascii_alphanumeric).collect();
    let to_copy = Copyable { file_name: format!("{file_stem}-{plain_id}.txt"), is_a_file: false, text };
    Some(Section { heading, lines, to_copy: Some(to_copy), offers: Vec::new() })
}

/// JSON as the addons import it: compressed with zlib, in base64.
pub(crate) fn encode(value: &Value) -> String {
    let mut packed = Vec::new();
    // Compressing from memory into memory cannot fail.
    let _ = ZlibEncoder::new(value.to_string().as_bytes(), Compression::best()).read_to_end(&mut packed);
    STANDARD.encode(packed)
}
