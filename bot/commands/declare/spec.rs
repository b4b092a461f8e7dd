//! What passes between a declaration and a front end: each option's description, and the values given for them.

use super::FrontEnd;
use raidbook_core::{Topic, pugs};
use serenity::all::{Attachment, ChannelType};
use std::{collections::HashMap, path::PathBuf};

/// What a front end needs to know of an option.
#[derive(Clone)]
pub struct Spec {
    pub name: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    pub is_required: bool,
    pub only_in: Option<FrontEnd>,
    pub terminal: TerminalForm,
}

#[derive(Clone)]
pub enum Kind {
    Text(Option<Completion>),
    /// Texts with commas between, of which Discord completes the last.
    List(Completion),
    /// Text that the terminal checks before anything runs. The function says what is wrong with it.
    Checked(fn(&str) -> Result<(), &'static str>),
    Number {
        min: i64,
        max: i64,
    },
    Flag,
    /// Each choice has a label for Discord and a word for the terminal.
    Choice(Vec<(&'static str, &'static str)>),
    Member,
    Role,
    Channel(&'static [ChannelType]),
    /// An attachment in Discord, or a path in the terminal.
    File,
}

/// Where Discord's suggestions for an option come from.
#[derive(Clone, Copy)]
pub enum Completion {
    Loot(Topic),
    Pugs(pugs::Topic),
    /// Items to reserve or withdraw, which depend on the command's other options.
    Picks,
}

/// How the terminal departs from its default, by which a required option is positional and any other is `--name`.
#[derive(Clone, Default)]
pub struct TerminalForm {
    pub name: Option<&'static str>,
    pub help: Option<&'static str>,
    pub value_name: Option<&'static str>,
    pub is_positional: bool,
    pub is_named: bool,
    pub may_repeat: bool,
    pub may_precede_subcommand: bool,
    pub conflicts_with: Option<&'static str>,
    pub required_unless: Option<&'static str>,
}

/// The options that somebody gave, by name.
pub struct Given {
    pub front_end: FrontEnd,
    pub values: HashMap<&'static str, Value>,
}

pub enum Value {
    Text(String),
    /// A number, or the place of a choice among its option's.
    Number(i64),
    Flag(bool),
    Id(u64),
    Attachment(Box<Attachment>),
    Paths(Vec<PathBuf>),
}
