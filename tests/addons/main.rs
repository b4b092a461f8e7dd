//! The addons' specs, under the Lua that is built into Raidbook. `run.lua` runs the same files with `lua5.1`.

mod keys_parity;
mod lua;
mod raid_sheets;
mod two_way;

use std::{num::NonZero, sync::Mutex, thread};

#[test]
fn tests_side_by_side_keep_their_own_dates() {
    let script = r#"
        local at, wrong = tonumber((...)), 0
        local year = os.date("!%Y", at)
        for _ = 1, 100000 do wrong = wrong + (tostring(os.date("!*t", at).year) == year and 0 or 1) end
        return tostring(wrong)"#;
    thread::scope(|scope| {
        for at in ["0", "1787846400"] {
            scope.spawn(|| assert_eq!(String::from_utf8_lossy(&lua::play(script, &[at.as_bytes()])), "0"));
        }
    });
}

#[test]
fn every_spec_passes() {
    let paths = lua::play_all(r#"return unpack(require("spec").discover())"#, &[]);
    assert!(!paths.is_empty(), "no spec files were found");

    let waiting = Mutex::new(paths.iter());
    let next = || waiting.lock().unwrap().next();
    let failures = Mutex::new(String::new());
    let script = r#"return table.concat(select(2, require("spec").run(...)), "\n\n")"#;
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(|| {
                while let Some(path) = next() {
                    let failed = lua::play(script, &[path]);
                    if !failed.is_empty() {
                        *failures.lock().unwrap() += &format!("\n{}\n", String::from_utf8_lossy(&failed));
                    }
                }
            });
        }
    });
    let failures = failures.into_inner().unwrap();
    assert!(failures.is_empty(), "{failures}");
}
