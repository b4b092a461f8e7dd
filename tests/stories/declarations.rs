//! What Discord is told of the commands, and what `--help` says. People and scripts rely on both.

use crate::support::{App, Cli};
use serde_json::Value;

/// A line for each command and option. What Discord treats as left out is left out, and so are the ids that it gives.
fn outline(node: &Value, depth: usize, lines: &mut Vec<String>) {
    let is_set = |value: &Value| !(value.is_null() || *value == false || matches!(&*value.to_string(), "[]" | "{}"));
    let is_shown = |name: &str| !["name", "description", "options", "id", "version", "application_id"].contains(&name);
    let text = |value: &Value| match value.as_array() {
        Some(choices) if choices[0].is_object() => {
            choices.iter().map(|choice| format!("{}={}", choice["name"], choice["value"])).collect::<Vec<_>>().join(",")
        }
        _ => value.to_string(),
    };
    let fields = node.as_object().unwrap().iter().filter(|(name, value)| is_shown(name) && is_set(value));
    let fields: Vec<String> = fields.map(|(name, value)| format!("{name}:{}", text(value))).collect();
    let name = node["name"].as_str().unwrap();
    lines.push(format!("{}{name} {} {}", "  ".repeat(depth), node["description"], fields.join(" ")));
    node["options"].as_array().into_iter().flatten().for_each(|option| outline(option, depth + 1, lines));
}

#[test]
fn the_commands_that_discord_is_given() {
    let mut lines = Vec::new();
    App::start().registration().iter().for_each(|command| outline(command, 0, &mut lines));
    insta::assert_snapshot!("registration", lines.join("\n"));
}

/// The help of a command and of all below it, with the global options only once.
fn help_pages(cli: &Cli, words: &[&str]) -> String {
    let page = cli.run(&[words, &["--help"]].concat()).ok().stdout;
    let own = if words.is_empty() { &page } else { page.split("\nGlobal options:").next().unwrap() };
    let listed = own.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let below =
        names.filter(|name| !["", "help"].contains(name)).map(|name| help_pages(cli, &[words, &[name]].concat()));
    [format!("$ {}\n{own}\n", [&["raidbook"], words, &["--help"]].concat().join(" "))]
        .into_iter()
        .chain(below)
        .collect()
}

#[test]
fn the_help_of_every_command() {
    insta::assert_snapshot!("help", help_pages(&Cli::new(), &[]));
}
