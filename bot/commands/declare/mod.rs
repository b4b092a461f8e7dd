//! The parts that a command is declared with. Both front ends, `/help` and the manual are made from these.

mod kinds;
mod option;
mod spec;
mod task;

pub use kinds::*;
pub use option::{Opt, Options, ThreadSafe};
pub use spec::{Completion, Given, Kind, Spec, TerminalForm, Value};
pub use task::{SlashTask, Task, TerminalTask};

use crate::{app::action::Rank, base::error::Refused};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FrontEnd {
    Slash,
    Terminal,
}

type Build = Box<dyn Fn(&mut Given) -> Result<Task, Refused> + Send + Sync>;

pub struct Command {
    pub about: About,
    pub options: Vec<Spec>,
    build: Build,
}

/// A command's names, rank and help. [`About::builds`] completes it.
pub struct About {
    /// The words that follow the slash, if Discord has the command.
    pub slash: Option<&'static str>,
    /// The words that follow `raidbook`, for each form that the terminal has.
    pub terminal: Vec<&'static str>,
    pub rank: Rank,
    pub help: &'static str,
    pub terminal_help: &'static str,
}

/// Begins a command that has the same name in Discord and in the terminal, such as `night audit`.
pub fn command(name: &'static str, rank: Rank, help: &'static str) -> About {
    About { slash: Some(name), terminal: vec![name], rank, help, terminal_help: help }
}

impl About {
    pub fn slash_only(self) -> Self {
        Self { terminal: Vec::new(), ..self }
    }

    pub fn terminal_only(self) -> Self {
        Self { slash: None, ..self }
    }

    pub fn terminal_names(self, names: &[&'static str]) -> Self {
        Self { terminal: names.to_vec(), ..self }
    }

    /// Gives the terminal its own sentence, where Discord's would be wrong or would leave something out.
    pub fn terminal_help(self, terminal_help: &'static str) -> Self {
        Self { terminal_help, ..self }
    }

    /// Takes one option or a tuple of them, and a function from their values to what the command does.
    pub fn builds<O: Options, T: Into<Task>>(self, options: O, build: impl Fn(O::Values) -> T + ThreadSafe) -> Command {
        self.builds_or_refuses(options, move |values| Ok(build(values)))
    }

    pub fn builds_or_refuses<O: Options, T: Into<Task>>(
        self,
        options: O,
        build: impl Fn(O::Values) -> Result<T, Refused> + ThreadSafe,
    ) -> Command {
        let Opt { specs, read } = options.joined();
        // Discord can send a command as an earlier version registered it, whose options no longer fit.
        let build = move |given: &mut Given| build(read(given).ok_or(Refused::UnknownCommand)?).map(Into::into);
        Command { about: self, options: specs, build: Box::new(build) }
    }
}

impl Command {
    /// Adds an option that only Discord's front end reads, which is `team` or `share`.
    pub fn with<T: 'static>(mut self, option: Opt<T>) -> Self {
        self.options.extend(option.only_in(FrontEnd::Slash).specs);
        self
    }

    pub fn options_in(&self, front_end: FrontEnd) -> impl Iterator<Item = &Spec> {
        self.options.iter().filter(move |spec| spec.only_in.is_none_or(|only| only == front_end))
    }

    pub fn build(&self, given: &mut Given) -> Result<Task, Refused> {
        (self.build)(given)
    }
}
