//! Each crate's top-level modules are floors: a floor imports only itself and the floors below it.

use proc_macro2::{TokenStream, TokenTree};
use std::{fs, path::Path};

const MOST_FLOORS: usize = 14;

struct Crate {
    root_file: &'static str,
    /// From the lowest to the highest.
    floors: &'static [&'static str],
    /// Floors, each with the lower floors that it must not import either.
    bans: &'static [(&'static str, &'static [&'static str])],
}

const CORE: Crate = Crate {
    root_file: "core/src/lib.rs",
    floors: &[
        "text", "game", "records", "request", "report", "read", "journal", "rules", "loot", "pugs", "server", "tests",
    ],
    bans: &[("rules", &["request", "report", "read"]), ("pugs", &["journal", "rules", "loot"])],
};

const BOT: Crate = Crate {
    root_file: "bot/main.rs",
    floors: &["base", "clients", "store", "app", "commands", "jobs", "slash", "cli", "fuzz"],
    bans: &[],
};

const CRATES: &[Crate] = &[CORE, BOT];

#[test]
fn imports_only_run_down() {
    let mut faults = Vec::new();
    for krate in CRATES {
        assert!(krate.floors.len() <= MOST_FLOORS, "{} has too many floors", krate.root_file);
        let root = Path::new(krate.root_file);
        for floor in declared_modules(&fs::read_to_string(root).unwrap()) {
            assert!(krate.floors.contains(&floor.as_str()), "`{floor}` of {} is not a listed floor", krate.root_file);
            for path in [root.with_file_name(&floor), root.with_file_name(format!("{floor}.rs"))] {
                krate.check_files(&floor, &path, 1, &mut faults);
            }
        }
    }
    assert!(faults.is_empty(), "these imports break the order of the floors:\n{}", faults.join("\n"));
}

#[test]
fn the_check_catches_each_way_of_reaching_up() {
    for (source, expected) in [
        ("use crate::{game::Name, rules::tally}; use super::ledger; // crate::loot", vec![]),
        ("pub(crate) fn f() {} mod tests { use super::super::*; }", vec![]),
        ("use crate::loot::Book;", vec!["crate::loot"]),
        ("use crate::{game::{Name, Night}, pugs::{self, Pool}};", vec!["crate::pugs"]),
        ("fn f() { dbg!(crate::server::news) }", vec!["crate::server"]),
        ("use crate::report::Line;", vec!["crate::report"]),
        ("use crate::{Book, *};", vec!["crate::Book", "crate::*"]),
        ("use super::super::loot;", vec!["super"]),
        ("use super::{ledger, super::loot};", vec!["super"]),
    ] {
        assert_eq!(CORE.forbidden_imports("rules", source, 2), expected, "{source}");
    }
}

impl Crate {
    /// `depth` is how many modules deep `path` is, counting a floor as one.
    fn check_files(&self, floor: &str, path: &Path, depth: usize, faults: &mut Vec<String>) {
        if path.is_dir() {
            for entry in fs::read_dir(path).unwrap() {
                let child = entry.unwrap().path();
                self.check_files(floor, &child, depth + usize::from(!child.ends_with("mod.rs")), faults);
            }
        } else if path.is_file() && path.extension().is_some_and(|extension| extension == "rs") {
            let imports = self.forbidden_imports(floor, &fs::read_to_string(path).unwrap(), depth);
            faults.extend(imports.iter().map(|import| format!("{}: {import}", path.display())));
        }
    }

    /// Whatever is not an allowed floor is forbidden, which includes the names that the crate's root exports.
    fn forbidden_imports(&self, floor: &str, source: &str, depth: usize) -> Vec<String> {
        let is_banned = |other: &str| self.bans.iter().any(|(of, banned)| *of == floor && banned.contains(&other));
        let below = self.floors.iter().take_while(|other| **other != floor).filter(|other| !is_banned(other));
        let allowed: Vec<String> = below.chain([&floor]).map(|other| format!("crate::{other}")).collect();
        let mut imports = outward_paths(source.parse().unwrap(), depth);
        imports.retain(|import| !allowed.contains(import));
        imports
    }
}

fn declared_modules(source: &str) -> Vec<String> {
    let words: Vec<String> = source.parse::<TokenStream>().unwrap().into_iter().map(|one| one.to_string()).collect();
    words.windows(2).filter(|pair| pair[0] == "mod").map(|pair| pair[1].clone()).collect()
}

/// `crate::name` for each path that starts at the crate's root, and `super` for each that climbs out of its floor.
fn outward_paths(stream: TokenStream, depth: usize) -> Vec<String> {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    let is = |place: usize, text: &str| match tokens.get(place) {
        None | Some(TokenTree::Group(_)) => false,
        Some(token) => token.to_string() == text,
    };
    let (mut found, mut climbed) = (Vec::new(), 0);
    for (place, token) in tokens.iter().enumerate() {
        let begins_path = is(place + 1, ":") && is(place + 2, ":");
        if is(place, "crate") && begins_path {
            found.extend(first_segments(&tokens[place + 3]).iter().map(|name| format!("crate::{name}")));
        } else if is(place, "super") && begins_path {
            climbed += 1;
            found.extend((climbed == depth).then(|| "super".to_owned()));
        } else if !is(place, ":") {
            if let TokenTree::Group(group) = token {
                let is_module = place >= 2 && is(place - 2, "mod");
                found.extend(outward_paths(group.stream(), (depth + usize::from(is_module)).saturating_sub(climbed)));
            }
            climbed = 0;
        }
    }
    found
}

/// The name itself, or the first name of each path in a group such as `{a::b, c}`.
fn first_segments(token: &TokenTree) -> Vec<String> {
    let TokenTree::Group(group) = token else { return vec![token.to_string()] };
    let tokens: Vec<TokenTree> = group.stream().into_iter().collect();
    tokens.split(|token| token.to_string() == ",").filter_map(<[_]>::first).flat_map(first_segments).collect()
}
