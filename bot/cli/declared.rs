//! The terminal's side of the declared commands: their grammar for clap, and reading what was typed.

use crate::{
    base::error::Refused,
    commands::{
        COMMANDS,
        declare::{Command, FrontEnd, Given, Kind, Spec, Task, Value},
        group_help,
    },
};
use clap::{
    Arg, ArgAction, ArgMatches,
    builder::{PossibleValuesParser, ValueParser},
    value_parser,
};
use std::path::PathBuf;

/// Each form that the terminal has, such as `pb` or `night audit`, with its command.
fn forms() -> impl Iterator<Item = (&'static str, &'static Command)> {
    COMMANDS.iter().flat_map(|(_, command)| command.about.terminal.iter().map(move |form| (*form, command)))
}

pub fn add_to(root: clap::Command) -> clap::Command {
    let mut firsts: Vec<&str> = Vec::new();
    for first in forms().filter_map(|(form, _)| form.split(' ').next()) {
        if !firsts.contains(&first) {
            firsts.push(first);
        }
    }
    root.subcommands(firsts.into_iter().map(top_level))
}

/// A word that follows `raidbook`. It may be a command, a group of them, or both, as `pb` is.
fn top_level(word: &'static str) -> clap::Command {
    let own = forms().find(|(form, _)| *form == word).map(|(_, command)| command);
    let below: Vec<_> =
        forms().filter_map(|(form, command)| Some((form.strip_prefix(word)?.strip_prefix(' ')?, command))).collect();
    let mut top = own.map_or_else(
        || clap::Command::new(word).subcommand_required(true).arg_required_else_help(true),
        |command| subcommand(word, command),
    );
    if let Some(help) = group_help(word).filter(|_| !below.is_empty()) {
        top = top.about(help);
        if let Some(command) = own {
            top = top.after_help(format!("With no command: {}", command.about.terminal_help));
        }
    }
    let commands = own.into_iter().chain(below.iter().map(|(_, command)| *command));
    for spec in commands.flat_map(|command| command.options_in(FrontEnd::Terminal)) {
        if spec.terminal.may_precede_subcommand && top.get_arguments().all(|known| known.get_id() != spec.name) {
            top = top.arg(argument(spec).global(true));
        }
    }
    top.subcommands(below.into_iter().map(|(name, command)| subcommand(name, command)))
}

fn subcommand(name: &'static str, command: &Command) -> clap::Command {
    let specs = || command.options_in(FrontEnd::Terminal).filter(|spec| !spec.terminal.may_precede_subcommand);
    clap::Command::new(name)
        .about(command.about.terminal_help)
        .args(specs().map(argument))
        .allow_negative_numbers(specs().any(|spec| matches!(spec.kind, Kind::Number { min: ..0, .. })))
}

pub fn argument(spec: &Spec) -> Arg {
    let Spec { name, help, kind, is_required, terminal, .. } = spec;
    let mut arg = Arg::new(name)
        .help(terminal.help.unwrap_or(help))
        .required(*is_required)
        .conflicts_with_all(terminal.conflicts_with)
        .required_unless_present_any(terminal.required_unless);
    if terminal.is_named || (!is_required && !terminal.is_positional) {
        arg = arg.long(terminal.name.unwrap_or(name).replace('_', "-"));
    }
    let parser: ValueParser = match kind {
        Kind::Flag => return arg.action(ArgAction::SetTrue),
        Kind::Text(_) | Kind::List(_) => value_parser!(String),
        &Kind::Checked(check) => (move |typed: &str| check(typed).map(|()| typed.to_owned())).into(),
        Kind::Number { min, max } => value_parser!(i64).range(*min..=*max).into(),
        Kind::Choice(choices) => PossibleValuesParser::new(choices.iter().map(|(_, word)| word)).into(),
        Kind::Member | Kind::Role | Kind::Channel(_) => value_parser!(u64).into(),
        Kind::File => value_parser!(PathBuf),
    };
    arg.value_parser(parser)
        .value_name(terminal.value_name.map_or_else(|| name.to_uppercase(), str::to_owned))
        .action(if terminal.may_repeat { ArgAction::Append } else { ArgAction::Set })
        .ignore_case(true)
}

/// The task that the typed command builds, or `None` if it is not a declared command.
pub fn read(matches: &ArgMatches) -> Option<Result<Task, Refused>> {
    let (first, matches) = matches.subcommand()?;
    let (typed, matches) = matches
        .subcommand()
        .map_or((first.to_owned(), matches), |(second, matches)| (format!("{first} {second}"), matches));
    let (_, command) = forms().find(|(form, _)| *form == typed)?;
    let values = command.options_in(FrontEnd::Terminal).filter_map(|spec| Some((spec.name, value(spec, matches)?)));
    Some(command.build(&mut Given { front_end: FrontEnd::Terminal, values: values.collect() }))
}

fn value(spec: &Spec, matches: &ArgMatches) -> Option<Value> {
    let name = spec.name;
    Some(match &spec.kind {
        Kind::Text(_) | Kind::List(_) | Kind::Checked(_) => {
            Value::Text(matches.get_many::<String>(name)?.cloned().collect::<Vec<_>>().join(","))
        }
        Kind::Number { .. } => Value::Number(*matches.get_one(name)?),
        Kind::Flag => matches.get_flag(name).then_some(Value::Flag(true))?,
        Kind::Choice(choices) => {
            let typed = matches.get_one::<String>(name)?;
            Value::Number((0..).zip(choices).find(|(_, (_, word))| word.eq_ignore_ascii_case(typed))?.0)
        }
        Kind::Member | Kind::Role | Kind::Channel(_) => Value::Id(*matches.get_one(name)?),
        Kind::File => Value::Paths(matches.get_many(name)?.cloned().collect()),
    })
}
