//! What a watcher needs to know about a save's records: whether they changed, and what to call them.

use raidbook_core::{Contents, count};
use serde_json::Value;
use sha2::{Digest, Sha256};

/// A hash that is the same for two saves with the same facts. The game reorders a file at every save, and each login
/// moves its time on.
pub fn fingerprint(contents: &Contents) -> serde_json::Result<String> {
    let mut records = serde_json::to_value(contents)?;
    for (list, part, time) in [("readings", "origin", "saved_at"), ("pugs", "save", "at")] {
        let files = records.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
        files.filter_map(|file| file[part].as_object_mut()).for_each(|part| _ = part.remove(time));
    }
    records.sort_all_objects();
    Ok(format!("{:x}", Sha256::digest(records.to_string()))[..32].to_owned())
}

/// Says in a few words what a save holds, for the log.
pub fn gist(contents: &Contents) -> String {
    let awards: usize = contents.loot_files.iter().map(|file| file.awards.len()).sum();
    let has_sheet = contents.loot_files.iter().any(|file| file.sheet.is_some());
    match (awards, has_sheet) {
        (0, false) => "its records".to_owned(),
        (0, true) => "a reserve sheet".to_owned(),
        (_, false) => count(awards, "award"),
        (_, true) => count(awards, "award") + " and a reserve sheet",
    }
}
