//! Writes the manual's command reference from the declarations, and checks that the page is current.

use super::args::{Arguments, HostCommand};
use crate::{
    app::action::Rank,
    commands::{
        COMMANDS, Page,
        declare::{Command, FrontEnd, Kind, Spec},
        options::{SHARE, TEAM},
    },
};
use clap::{Arg, Subcommand};
use std::fmt::Write;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
const INTRODUCTION: &str = "\
<!-- This page is made from the commands' declarations by `UPDATE_REFERENCE=1 cargo test --bin raidbook reference`. -->

# Commands

This page lists every command, in the sections that `/help` uses. An option in [brackets] can be left out.

- `team` names the raid team, which is needed only on a server that has several. On the command line it is `--team`.
- `share:True` shows the answer to the whole channel. Other answers are private to whoever asked.
- An officer has the role that was chosen in set-up, or the Manage Server permission. An admin has Manage Server.

[For raiders](raiders.md#typing-items-and-dates) says how to type items and dates. [The command line](command-line.md)
describes the options that every terminal command takes, and its JSON.
";

fn cell(text: &str) -> String {
    text.replace('|', "\\|")
}

fn slash_usage(command: &Command) -> String {
    let option = |spec: &Spec| if spec.is_required { format!(" {}", spec.name) } else { format!(" [{}]", spec.name) };
    let options: String = command.options_in(FrontEnd::Slash).map(option).collect();
    command.about.slash.map(|name| format!("`/{name}{options}`")).unwrap_or_default()
}

fn spelt(arg: &Arg) -> String {
    let choices: Vec<_> = arg.get_possible_values().iter().map(|choice| choice.get_name().to_owned()).collect();
    let value =
        if choices.is_empty() { arg.get_value_names().unwrap_or_default().join(" ") } else { choices.join("|") };
    match arg.get_long() {
        Some(long) if arg.get_action().takes_values() => format!("--{long} {value}"),
        Some(long) => format!("--{long}"),
        None => value,
    }
}

fn terminal_usage<'a>(form: &str, arguments: impl Iterator<Item = &'a Arg>) -> String {
    let argument =
        |arg: &Arg| if arg.is_required_set() { format!(" {}", spelt(arg)) } else { format!(" [{}]", spelt(arg)) };
    cell(&format!("`{form}{}`", arguments.map(argument).collect::<String>()))
}

fn row(command: &Command) -> String {
    let arguments: Vec<Arg> = command.options_in(FrontEnd::Terminal).map(super::declared::argument).collect();
    let forms: Vec<_> = command.about.terminal.iter().map(|form| terminal_usage(form, arguments.iter())).collect();
    let who = match command.about.rank {
        _ if command.about.slash.is_none() => "",
        Rank::Member => "Everyone",
        Rank::Officer => "Officers",
        Rank::Admin => "Admins",
    };
    let mut text = format!("{}.", command.about.help);
    if !forms.is_empty() && command.about.terminal_help != command.about.help {
        write!(text, " On the command line: {}.", command.about.terminal_help).unwrap();
    }
    let in_discord = |spec: &Spec| command.about.slash.is_some() && spec.only_in != Some(FrontEnd::Terminal);
    for spec in command.options.iter().filter(|spec| ![TEAM, SHARE].contains(&spec.name)) {
        let name = if in_discord(spec) { spec.name.to_owned() } else { spelt(&super::declared::argument(spec)) };
        let choices = match &spec.kind {
            Kind::Choice(choices) if in_discord(spec) => {
                format!(
                    " The choices are {}.",
                    choices.iter().map(|(label, _)| format!("*{label}*")).collect::<Vec<_>>().join(", ")
                )
            }
            _ => String::new(),
        };
        let in_terminal = spec.terminal.help.map(|help| format!(" On the command line: {help}."));
        if in_discord(spec) || !text.contains(spec.help) {
            write!(text, "<br>`{name}`: {}.{choices}{}", spec.help, in_terminal.unwrap_or_default()).unwrap();
        }
    }
    format!("| {} | {} | {who} | {} |\n", slash_usage(command), forms.join("<br>"), cell(&text))
}

fn host_rows(form: &str, command: &clap::Command, inherited: &[Arg]) -> String {
    let arguments: Vec<Arg> = command.get_arguments().chain(inherited).cloned().collect();
    if command.has_subcommands() {
        let below = |below: &clap::Command| host_rows(&format!("{form} {}", below.get_name()), below, &arguments);
        return command.get_subcommands().map(below).collect();
    }
    let explained = |arg: &Arg| Some(format!("<br>`{}`: {}.", spelt(arg), arg.get_help()?));
    let text =
        format!("{}.{}", command.get_about().unwrap(), arguments.iter().filter_map(explained).collect::<String>());
    format!("| {} | {} |\n", terminal_usage(form, arguments.iter()), cell(&text))
}

fn reference() -> String {
    let mut text = INTRODUCTION.to_owned();
    for (page, title, _) in Page::ALL {
        write!(text, "\n## {title}\n\n| In Discord | After `raidbook` | For | What it does |\n|---|---|---|---|\n")
            .unwrap();
        text.extend(COMMANDS.iter().filter(|(on, _)| *on == page).map(|(_, command)| row(command)));
    }
    text.push_str("\n## Running Raidbook\n\n| After `raidbook` | What it does |\n|---|---|\n");
    let grammar = Arguments::grammar();
    let of_the_host = grammar.get_subcommands().filter(|command| HostCommand::has_subcommand(command.get_name()));
    text.extend(of_the_host.map(|command| host_rows(command.get_name(), command, &[])));
    text
}

#[test]
fn the_reference_is_current() {
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        std::fs::write(PAGE, reference()).unwrap();
    }
    let page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    assert!(page == reference(), "run: UPDATE_REFERENCE=1 cargo test --bin raidbook reference");
}

#[test]
fn clap_accepts_the_grammar() {
    Arguments::grammar().debug_assert();
}
