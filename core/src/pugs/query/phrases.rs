//! How keys, characters and their figures are put into words.

use crate::{
    pugs::directory::Person,
    records::pugs::{Details, Outcome, Pull, Run, Settings},
    report::{Line, Span, say},
    text::count,
};

/// A key's name, such as `+12 Skyreach`.
pub fn key(run: &Run) -> String {
    if run.level == 0 { run.dungeon.to_string() } else { format!("+{} {}", run.level, run.dungeon) }
}

pub fn outcome(run: &Run) -> String {
    let word = match run.outcome {
        Outcome::Timed(0) => "timed".to_owned(),
        Outcome::Timed(levels) => format!("timed +{levels}"),
        Outcome::OverTime => "over time".to_owned(),
        Outcome::Abandoned => "abandoned".to_owned(),
        Outcome::Disbanded => "disbanded".to_owned(),
    };
    match run.reason.as_deref().filter(|reason| !run.is_finished() && *reason != "left the instance") {
        Some(reason) => format!("{word} ({reason})"),
        None => word,
    }
}

/// A key's time, such as `26:13 of 34:00, 7:47 to spare`. An unfinished key has no margin worth giving.
pub fn against_par(run: &Run) -> String {
    let Some(elapsed) = run.duration_ms().map(|ms| ms / 1000) else { return "time unknown".to_owned() };
    match run.par_ms.map(|ms| ms / 1000) {
        _ if !run.is_finished() => format!("ended after {}", clock(elapsed)),
        None => clock(elapsed),
        Some(par) => {
            let side = if matches!(run.outcome, Outcome::Timed(_)) { "to spare" } else { "over" };
            format!("{} of {}, {} {side}", clock(elapsed), clock(par), clock(par.abs_diff(elapsed)))
        }
    }
}

/// An affix's name. The saves hold only ids, so an affix from a later season is shown as its number.
pub fn affix(id: u32) -> String {
    let name = match id {
        9 => "Tyrannical",
        10 => "Fortified",
        147 => "Xal'atath's Guile",
        148 => "Ascendant",
        152 => "Challenger's Peril",
        158 => "Voidbound",
        160 => "Devour",
        162 => "Pulsar",
        165 => "Lindormi's Guidance",
        _ => return format!("affix {id}"),
    };
    name.to_owned()
}

/// One boss's pulls: `Vorasius: wipe 1:10, kill 3:20`.
pub fn pulls(pulls: &[Pull]) -> String {
    let one = |pull: &Pull| {
        let end = pull.killed.map_or("pull", |killed| if killed { "kill" } else { "wipe" });
        pull.combat_ms.map_or(end.to_owned(), |ms| format!("{end} {}", clock(ms / 1000)))
    };
    let boss = pulls.first().map_or("", |pull| &pull.boss);
    format!("{boss}: {}", pulls.iter().map(one).collect::<Vec<_>>().join(", "))
}

pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A number with its sign and two decimals, never `-0.00`.
pub fn signed(number: f64) -> String {
    let text = format!("{:.2}", number.abs());
    format!("{}{text}", if number < 0.0 && text != "0.00" { '−' } else { '+' })
}

/// Role, spec and class as far as they are known, such as `Tank · Protection Warrior`.
pub fn build(details: &Details) -> String {
    let class = details.class.map(|class| class.label());
    let spec = [details.spec.as_deref(), class.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(" ");
    let role = details.role.map_or("Role unknown", |role| role.label());
    if spec.is_empty() { role.to_owned() } else { format!("{role} · {spec}") }
}

/// Role, spec and class, followed by the item level and the Raider.IO score.
pub fn gear(details: &Details) -> String {
    let ilvl = details.ilvl.map_or("unknown".to_owned(), |ilvl| ilvl.to_string());
    format!("{} · ilvl {ilvl}{}", build(details), details.rio.map(|rio| format!(" · rio {rio}")).unwrap_or_default())
}

/// The number of keys and of other times grouped, such as `2 +3`.
pub fn runs(keys: usize, grouped: usize) -> String {
    if grouped == 0 { keys.to_string() } else { format!("{keys} +{grouped}") }
}

pub fn last_played(person: &Person) -> Line {
    person.seen.map_or(say!["never played"], |seen| say![Span::Relative(seen)])
}

/// A number in short, such as `1.2M`, `85.3k` or `912`.
pub fn rounded(number: f64) -> String {
    match number {
        ..999.5 => format!("{number:.0}"),
        ..999_950.0 => format!("{:.1}k", number / 1e3),
        _ => format!("{:.2}M", number / 1e6),
    }
}

pub fn stars(stars: u8) -> String {
    (1..=5).map(|star| if star <= stars { '★' } else { '☆' }).collect()
}

pub(in crate::pugs) fn rating_settings(settings: Settings) -> Line {
    say![format!(
        "It takes {} to earn a tier. Last season's keys weigh {:.0}%, and older ones {:.0}%.",
        count(settings.min_runs as usize, "key"),
        settings.last_season * 100.0,
        settings.older * 100.0
    )]
}
