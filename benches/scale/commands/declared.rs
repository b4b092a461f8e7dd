//! The commands that the executable declares: those that it registers with Discord, and those in its `--help`.

use crate::support::{
    App, Cli,
    discord::{list, option_type, text},
};
use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum FrontEnd {
    Discord,
    Terminal,
}

pub struct Command {
    pub front_end: FrontEnd,
    /// Its words, with no slash.
    pub name: String,
    pub options: Vec<Opt>,
}

pub struct Opt {
    pub name: String,
    pub kind: Kind,
    pub is_required: bool,
    pub is_positional: bool,
}

#[derive(PartialEq)]
pub enum Kind {
    /// The terminal's help does not tell text from numbers, so all of its values are this.
    Text,
    Suggested,
    Number,
    Boolean,
    /// A switch in the terminal, which takes no value.
    Flag,
    Choice(Vec<String>),
    Member,
    Role,
    Channel,
    File,
}

impl Command {
    /// As it would be typed with these of its options, which have no values yet.
    pub fn label(&self, extra: Option<&str>) -> String {
        let start = if self.front_end == FrontEnd::Discord { "/" } else { "raidbook " };
        format!("{start}{}{}", self.name, extra.map(|extra| format!(" {extra}")).unwrap_or_default())
    }
}

pub fn in_discord(app: &App) -> Vec<Command> {
    let command = |(name, registered): (String, Value)| Command {
        front_end: FrontEnd::Discord,
        name: name[1..].to_owned(),
        options: list(&registered["options"]).iter().map(slash_option).collect(),
    };
    app.registered_commands().into_iter().map(command).collect()
}

fn slash_option(option: &Value) -> Opt {
    let choices = Vec::from_iter(list(&option["choices"]).iter().map(|choice| text(&choice["name"]).to_owned()));
    let kind = match option["type"].as_u64().unwrap() {
        _ if !choices.is_empty() => Kind::Choice(choices),
        _ if option["autocomplete"] == true => Kind::Suggested,
        option_type::INTEGER | option_type::NUMBER => Kind::Number,
        option_type::BOOLEAN => Kind::Boolean,
        option_type::USER => Kind::Member,
        option_type::ROLE => Kind::Role,
        option_type::CHANNEL => Kind::Channel,
        option_type::ATTACHMENT => Kind::File,
        _ => Kind::Text,
    };
    // Without its file, an upload only opens a form.
    let is_required = option["required"] == true || kind == Kind::File;
    Opt { name: text(&option["name"]).to_owned(), kind, is_required, is_positional: false }
}

/// The commands at and below these words.
pub fn in_the_terminal(cli: &Cli, words: &[&str]) -> Vec<Command> {
    let help = cli.run(&[words, &["-h"]].concat()).ok().stdout;
    let mut commands = Vec::new();
    if !help.contains("<COMMAND>") {
        let team = Opt { name: "team".to_owned(), kind: Kind::Text, is_required: false, is_positional: false };
        let usage = help.lines().find(|line| line.starts_with("Usage:")).unwrap();
        let listed = ["Arguments:", "Options:"].into_iter().flat_map(|heading| entries(&help, heading));
        let options = listed.filter(|entry| !entry.starts_with("-h,")).map(|entry| terminal_option(&entry, usage));
        commands.push(Command {
            front_end: FrontEnd::Terminal,
            name: words.join(" "),
            options: options.chain([team]).collect(),
        });
    }
    for entry in entries(&help, "Commands:") {
        let word = entry.split(' ').next().unwrap();
        if word != "help" {
            commands.extend(in_the_terminal(cli, &[words, &[word]].concat()));
        }
    }
    commands
}

/// The entries under one heading of a help page, each on one line.
fn entries(help: &str, heading: &str) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    for line in help.lines().skip_while(|line| *line != heading).skip(1).take_while(|line| !line.is_empty()) {
        match entries.last_mut().filter(|_| line.starts_with("       ")) {
            Some(entry) => entry.extend([" ", line.trim()]),
            None => entries.push(line.trim().to_owned()),
        }
    }
    entries
}

/// The `usage` line names an option only if it is required.
fn terminal_option(entry: &str, usage: &str) -> Opt {
    let mut words = entry.split(' ').skip_while(|word| word.ends_with(','));
    let (first, second) = (words.next().unwrap(), words.next().unwrap_or_default());
    let is_positional = !first.starts_with("--");
    let name = first.trim_matches(['-', '<', '>', '[', ']', '.']).to_lowercase();
    let kind = match entry.split_once("[possible values: ") {
        Some((_, choices)) => Kind::Choice(choices.split(']').next().unwrap().split(", ").map(Into::into).collect()),
        None if name.starts_with("file") => Kind::File,
        None if is_positional || second.starts_with('<') => Kind::Text,
        None => Kind::Flag,
    };
    let is_required = if is_positional { first.starts_with('<') } else { usage.split(' ').any(|word| word == first) };
    Opt { name, kind, is_required, is_positional }
}
