//! The files in `tests/cases`, each of which once gave a wrong number.

use super::{Cli, File};

pub fn case(path: &str) -> String {
    format!("{}/tests/cases/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub fn attachment(path: &str) -> File {
    File::new("file.txt", std::fs::read(case(path)).unwrap())
}

#[track_caller]
pub fn output(cli: &Cli, args: &[&str]) -> String {
    cli.run(args).ok().stdout
}

#[track_caller]
pub fn open_balances(cli: &Cli, path: &str) -> String {
    output(cli, &["import", &case(path), "--night", "2026-11-01", "--yes"])
}

/// Each as "Orrin 30627 30".
pub fn bonuses(cli: &Cli) -> Vec<String> {
    let rows = cli.json(&["pb", "--all"]);
    let line =
        |row: &serde_json::Value| format!("{} {} {}", row["player"].as_str().unwrap(), row["item_id"], row["bonus"]);
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    lines.sort();
    lines
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &[&str]) {
    for wanted in wanted {
        assert!(text.contains(wanted), "expected {wanted:?} in:\n{text}");
    }
}
