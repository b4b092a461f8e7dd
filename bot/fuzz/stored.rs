//! Records that no reader of ours has checked: a watcher's parcels, and texts from the database.

use super::{files, fuzz, samples};
use crate::clients::relay::Parcel;
use raidbook_core::{Book, Entry, pugs::Pool};
use serde_json::json;
use sha2::{Digest, Sha256};
use std::sync::Arc;

#[test]
fn relay_parcels() {
    let parcel = |contents| json!({ "name": "Gargul.lua", "contents": contents }).to_string();
    let parcels: Vec<String> = samples::records().into_iter().map(parcel).collect();
    fuzz(30, move |dice| {
        let parcel = dice.pick(&parcels);
        let Ok(parcel) = serde_json::from_str::<Parcel>(&dice.mutated_text(parcel)) else { return false };
        let packed = parcel.pack().unwrap();
        _ = Parcel::unpack(&dice.corrupted(&packed));
        Parcel::unpack(&packed).map(|parcel| files::take(parcel.contents, dice)).is_ok()
    });
}

/// Replaces a line of the journal. That changes its id, so the lines that name it are replaced in turn.
fn replace_line(entries: &mut [Entry], old: &str, new: &str) {
    let id = |line: &str| format!("{:x}", Sha256::digest(line))[..32].to_owned();
    let (old_id, new_id) = (id(old), id(new));
    let lines = entries.iter().flat_map(|entry| entry.text.lines());
    let naming: Vec<String> = lines.filter(|line| old != new && line.contains(&old_id)).map(str::to_owned).collect();
    entries.iter_mut().for_each(|entry| entry.text = entry.text.replace(old, new));
    naming.iter().for_each(|line| replace_line(entries, line, &line.replace(&old_id, &new_id)));
}

#[test]
fn journals() {
    fuzz(20, |dice| {
        let mut server = samples::guild();
        server.change(samples::request("Changes", dice));
        let entry = dice.pick(&server.entries).text.clone();
        let line = *dice.pick(&entry.lines().collect::<Vec<_>>());
        replace_line(&mut server.entries, line, &dice.mutated_text(line));
        let Ok(book) = Book::open(&server.entries) else { return false };
        server.book = Arc::new(book);
        server.use_the_ledger(dice);
        true
    });
}

#[test]
fn keys_and_lockouts() {
    fuzz(20, |dice| {
        let mut server = samples::pug_server();
        server.about_pugs(samples::request("Pug changes", dice));
        let place = dice.usize(..server.parts.len());
        server.parts[place].1 = dice.mutated_text(&server.parts[place].1);
        let Ok(pool) = Pool::open(&server.parts) else { return false };
        server.pool = Arc::new(pool);
        server.use_the_pool(dice);
        true
    });
}
