//! Every declared command, in Discord and in the terminal, on a year's ledger and on ten times that.
//!
//! A command joins by being declared. One that no values make succeed fails the benchmark, since a refusal is not its cost.

mod declared;
mod server;
mod values;

use crate::{
    figures::{Figure, Figures, median},
    is_chosen,
};
use declared::{Command, FrontEnd, Kind, Opt};
use server::{Run, Server};
use values::{Values, steps_before};

/// The terminal commands that are not run, and why.
const NOT_TIMED: [(&[&str], &str); 3] = [
    (&["run", "watch"], "they do not end"),
    (&["demo", "addons install", "addons zip", "completions"], "they read no server's data"),
    (&["reply"], "it needs a raider's query, which no command makes"),
];
/// These move a whole ledger or workbook, whether or not their reply has a file.
const MOVE_FILES: [&str; 2] = ["data ", "spreadsheet "];
const RUNS: usize = 3;
const WORST: usize = 12;

/// An option beyond the required ones, with the choice that is made if it has choices.
type Extra<'a> = Option<(&'a Opt, Option<&'a String>)>;

struct Subject {
    server: Server,
    values: Values,
}

struct Row {
    label: String,
    front_end: FrontEnd,
    kind: &'static str,
    year: Figure,
    decade: f64,
}

pub fn run(figures: &mut Figures) {
    let servers = [1, 10].map(Server::new);
    let mut commands = declared::in_discord(&servers[0].stage);
    commands.extend(declared::in_the_terminal(&servers[0].stage.cli(), &[]));
    let is_timed = |command: &Command| NOT_TIMED.iter().all(|(names, _)| !names.contains(&&*command.name));
    commands.retain(|command| command.front_end == FrontEnd::Discord || is_timed(command));
    let mut subjects = servers.map(|mut server| {
        server.start();
        Subject { values: Values::of(&server, &commands), server }
    });
    let chosen = Vec::from_iter(commands.iter().filter(|command| is_chosen("commands", &command.label(None))));

    let (mut rows, mut refused) = (Vec::new(), Vec::new());
    let headings = |first| [first, "A year, ms", "Ten times, ms", "Growth", "Kind"];
    figures.table(&headings("Command"));
    for &command in &chosen {
        let (before, mut problems) = (rows.len(), Vec::new());
        for extra in extras(command) {
            if rows.len() > before && extra.is_some_and(|(option, _)| adds_nothing(command, option, &commands)) {
                continue;
            }
            match measure(&mut subjects, command, extra) {
                Ok(row) => {
                    row.print(figures);
                    let is_enough = row.kind == "change";
                    rows.push(row);
                    // Any change costs about the same whatever its options, and each needs the server to be put back.
                    if is_enough {
                        break;
                    }
                }
                Err(reply) => problems.push(format!("{}: {reply}", label(command, extra))),
            }
        }
        if rows.len() == before {
            figures.fail(format!("not timed: {}", problems.join("\n    ")));
        } else {
            refused.extend(problems);
        }
    }

    let mut worst = |title, front_end: Option<FrontEnd>, by: fn(&Row) -> f64| {
        rows.sort_by(|a, b| by(b).total_cmp(&by(a)));
        figures.table(&headings(title));
        let listed = rows.iter().filter(|row| front_end.is_none_or(|front_end| row.front_end == front_end));
        listed.take(WORST).for_each(|row| row.print(figures));
    };
    worst("The slowest in Discord", Some(FrontEnd::Discord), |row| row.year.0);
    worst("The slowest in the terminal", Some(FrontEnd::Terminal), |row| row.year.0);
    worst("The steepest that take 25 ms", None, |row| row.growth().1.map_or(0.0, |_| row.growth().0));
    println!("\n{} commands were tried, and timed in {} forms.", chosen.len(), rows.len());
    NOT_TIMED.iter().for_each(|(names, why)| println!("Not run, since {why}: {}.", names.join(", ")));
    refused.iter().for_each(|problem| println!("Timed in another form: {problem}"));
}

/// Whether an option only says where a command applies or is shown, or is a terminal's `--option` that Discord has too.
fn adds_nothing(command: &Command, option: &Opt, all: &[Command]) -> bool {
    let in_discord = all.iter().filter(|other| other.front_end == FrontEnd::Discord && other.name == command.name);
    let is_timed_there = in_discord.flat_map(|other| &other.options).any(|other| other.name == option.name);
    matches!(&*option.name, "share" | "team")
        || (command.front_end == FrontEnd::Terminal && !option.is_positional && is_timed_there)
}

/// No extra option, and then each one in turn, with each of its choices.
fn extras(command: &Command) -> Vec<Extra<'_>> {
    let forms = command.options.iter().filter(|option| !option.is_required).flat_map(|option| match &option.kind {
        Kind::Choice(choices) => Vec::from_iter(choices.iter().map(|choice| (option, Some(choice)))),
        _ => vec![(option, None)],
    });
    [None].into_iter().chain(forms.map(Some)).collect()
}

fn label(command: &Command, extra: Extra) -> String {
    let extra = extra.map(|(option, choice)| match (command.front_end, choice) {
        (FrontEnd::Discord, _) => format!("{}:{}", option.name, choice.map_or("", String::as_str)),
        (_, Some(choice)) if option.is_positional => choice.clone(),
        (_, None) if option.is_positional => option.name.to_uppercase(),
        (_, Some(choice)) => format!("--{} {choice}", option.name),
        (_, None) => format!("--{}", option.name),
    });
    command.label(extra.as_deref())
}

/// The larger ledger is slow to put back, so its first run stands unless that misses the target.
fn measure([year, decade]: &mut [Subject; 2], command: &Command, extra: Extra) -> Result<Row, String> {
    let (place, first) = year.first_success(command, extra)?;
    let moves_a_file = first.has_file || MOVE_FILES.iter().any(|start| command.name.starts_with(start));
    let (kind, target) = if first.is_change { ("change", 100.0) } else { ("answer", 25.0) };
    let target = (command.front_end == FrontEnd::Discord && !moves_a_file).then_some(target);
    let kind = if moves_a_file { "file" } else { kind };
    let year = Figure(year.median(command, extra, place, first)?, target);

    let (place, first) = decade.first_success(command, extra)?;
    let mut row = Row { label: label(command, extra), front_end: command.front_end, kind, year, decade: first.took };
    if row.growth().is_missed() {
        row.decade = decade.median(command, extra, place, first)?;
    }
    Ok(row)
}

impl Subject {
    /// Runs the line at this place among the candidates, if there are so many.
    fn attempt(&mut self, command: &Command, extra: Extra, place: usize) -> Option<Result<Run, String>> {
        let steps = steps_before(&self.server, command);
        self.server.prepare(command, &steps);
        let line = self.values.lines(&self.server, command, extra).into_iter().nth(place)?;
        Some(self.server.run(&line))
    }

    fn first_success(&mut self, command: &Command, extra: Extra) -> Result<(usize, Run), String> {
        let mut first_refusal = None;
        for (place, outcome) in (0..).map_while(|place| self.attempt(command, extra, place)).enumerate() {
            match outcome {
                Ok(run) => return Ok((place, run)),
                Err(reply) => _ = first_refusal.get_or_insert(reply),
            }
        }
        Err(first_refusal.unwrap_or_default())
    }

    fn median(&mut self, command: &Command, extra: Extra, place: usize, first: Run) -> Result<f64, String> {
        let more: Result<Vec<Run>, String> = (1..RUNS).filter_map(|_| self.attempt(command, extra, place)).collect();
        Ok(median(more?.into_iter().chain([first]).map(|run| run.took)))
    }
}

impl Row {
    fn growth(&self) -> Figure {
        Figure(self.decade / self.year.0, (self.decade >= 25.0).then_some(12.0))
    }

    fn print(&self, figures: &mut Figures) {
        figures.row(&format!("`{}`", self.label), &[self.year, Figure(self.decade, None), self.growth()], self.kind);
    }
}
