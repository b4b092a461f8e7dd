//! A function for each kind of option. Each takes the option's name and its help.

use super::{Completion, FrontEnd, Kind, Opt, Options, Spec, TerminalForm, ThreadSafe, Value};
use crate::base::ids::{ChannelId, MemberId, RoleId};
use serenity::all::{Attachment, ChannelType};
use std::path::PathBuf;

fn opt<T>(
    name: &'static str,
    help: &'static str,
    kind: Kind,
    read: impl Fn(Value) -> Option<T> + ThreadSafe,
) -> Opt<T> {
    let spec = Spec { name, help, kind, is_required: true, only_in: None, terminal: TerminalForm::default() };
    Opt { specs: vec![spec], read: Box::new(move |given| read(given.values.remove(name)?)) }
}

fn as_text(value: Value) -> Option<String> {
    if let Value::Text(text) = value { Some(text) } else { None }
}

fn as_number<T: TryFrom<i64>>(value: Value) -> Option<T> {
    if let Value::Number(number) = value { number.try_into().ok() } else { None }
}

fn as_id(value: Value) -> Option<u64> {
    if let Value::Id(id) = value { Some(id) } else { None }
}

pub fn text(name: &'static str, help: &'static str) -> Opt<String> {
    opt(name, help, Kind::Text(None), as_text)
}

/// Text for which Discord suggests values.
pub fn suggested(name: &'static str, help: &'static str, from: Completion) -> Opt<String> {
    opt(name, help, Kind::Text(Some(from)), as_text)
}

pub fn list(name: &'static str, help: &'static str, from: Completion) -> Opt<String> {
    opt(name, help, Kind::List(from), as_text)
}

pub fn checked(name: &'static str, help: &'static str, check: fn(&str) -> Result<(), &'static str>) -> Opt<String> {
    opt(name, help, Kind::Checked(check), as_text)
}

pub fn number(name: &'static str, help: &'static str) -> Opt<u32> {
    number_within(name, help, u32::MIN, u32::MAX)
}

pub fn number_within<T: Into<i64> + TryFrom<i64> + 'static>(
    name: &'static str,
    help: &'static str,
    min: T,
    max: T,
) -> Opt<T> {
    opt(name, help, Kind::Number { min: min.into(), max: max.into() }, as_number)
}

pub fn boolean(name: &'static str, help: &'static str) -> Opt<bool> {
    opt(name, help, Kind::Flag, |value| Some(matches!(value, Value::Flag(true))))
}

/// A boolean that is false unless it is given.
pub fn flag(name: &'static str, help: &'static str) -> Opt<bool> {
    boolean(name, help).or(false)
}

/// A question that Discord requires an answer to. In the terminal the answer is yes, unless `--no` is given.
pub fn yes_or_no(name: &'static str, help: &'static str, help_for_no: &'static str) -> Opt<bool> {
    boolean(name, help).in_terminal(flag("no", help_for_no).map(|no| !no))
}

/// A boolean that may be left as it is. The terminal has a flag for each value, and each is a name and its help.
pub fn switch(
    (on, help): (&'static str, &'static str),
    (off, help_for_off): (&'static str, &'static str),
) -> Opt<Option<bool>> {
    let flags = (flag(on, help), flag(off, help_for_off).conflicts_with(on)).joined();
    boolean(on, help).optional().in_terminal(flags.map(|(on, off)| (on || off).then_some(on)))
}

/// Each choice is Discord's label, the terminal's word and the value. Discord sends a choice's place, so new ones go last.
pub fn choice<T: Copy + ThreadSafe, const N: usize>(
    name: &'static str,
    help: &'static str,
    choices: [(&'static str, &'static str, T); N],
) -> Opt<T> {
    let kind = Kind::Choice(choices.map(|(label, word, _)| (label, word)).into());
    opt(name, help, kind, move |value| Some(choices.get(as_number::<usize>(value)?)?.2))
}

pub fn member(name: &'static str, help: &'static str) -> Opt<MemberId> {
    opt(name, help, Kind::Member, as_id).map(MemberId::new)
}

pub fn role(name: &'static str, help: &'static str) -> Opt<RoleId> {
    opt(name, help, Kind::Role, as_id).map(RoleId::new)
}

pub fn channel(name: &'static str, help: &'static str, kinds: &'static [ChannelType]) -> Opt<ChannelId> {
    opt(name, help, Kind::Channel(kinds), as_id).map(ChannelId::new)
}

pub fn attachment(name: &'static str, help: &'static str) -> Opt<Attachment> {
    opt(name, help, Kind::File, |value| if let Value::Attachment(file) = value { Some(*file) } else { None })
}

/// One path, or several if the option may be repeated.
pub fn paths(name: &'static str, help: &'static str) -> Opt<Vec<PathBuf>> {
    opt(name, help, Kind::File, |value| if let Value::Paths(paths) = value { Some(paths) } else { None })
}

/// Tells a command which front end ran it. Users do not see it as an option.
pub fn front_end() -> Opt<FrontEnd> {
    Opt { specs: Vec::new(), read: Box::new(|given| Some(given.front_end)) }
}
