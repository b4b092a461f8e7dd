//! A team's house rules.

use super::prelude::*;
use chrono::Weekday;
use raidbook_core::{Change, Query, Rule};

pub fn commands() -> Vec<Command> {
    let cap = || number("points", "The cap, or 0 for none");
    let on = |help_for_no| yes_or_no("on", "Whether the rule applies", help_for_no);
    vec![
        command("rules show", Member, "How this team earns and loses bonuses")
            .terminal_names(&["rules"])
            .builds((), |()| Query::Rules)
            .with_share_and_team(),
        rule(
            "rules cap",
            "Stop bonuses growing at so many points",
            cap().map(Some).in_terminal(cap().optional_positional()),
            Rule::Cap,
        ),
        rule("rules lockout", "Let a bonus grow only once in each lockout", reset_day(), Rule::OncePerLockout),
        rule(
            "rules dropped",
            "Let a reserve earn only when its item dropped",
            on("Earn whether or not it did"),
            Rule::OnlyIfDropped,
        ),
        rule("rules forfeit", "Make changing a reserve forfeit its bonus", on("Keep the bonus"), Rule::Forfeit),
        rule(
            "rules limit",
            "Set how many reserves the sheet check expects in each raid",
            number("reserves", "2 unless changed"),
            Rule::ReserveLimit,
        ),
    ]
}

/// Declares the command that sets a house rule from a night on.
fn rule<O: Options>(name: &'static str, help: &'static str, value: O, rule: fn(O::Values) -> Rule) -> Command {
    command(name, Officer, help)
        .builds((value, first_night().anywhere()), move |(value, from)| Change::Rule { rule: rule(value), from })
        .with_team()
}

/// The day on which weekly raids reset, or `None` to turn the rule off.
fn reset_day() -> Opt<Option<Weekday>> {
    // The days of the game's regions come first.
    let days = [
        ("Tuesday (Americas and Oceania)", "tuesday", Some(Weekday::Tue)),
        ("Wednesday (Europe)", "wednesday", Some(Weekday::Wed)),
        ("Thursday (Asia)", "thursday", Some(Weekday::Thu)),
        ("Off: earn every night", "off", None),
        ("Friday", "friday", Some(Weekday::Fri)),
        ("Saturday", "saturday", Some(Weekday::Sat)),
        ("Sunday", "sunday", Some(Weekday::Sun)),
        ("Monday", "monday", Some(Weekday::Mon)),
    ];
    let check = |typed: &str| {
        let is_known = typed.eq_ignore_ascii_case("off") || typed.parse::<Weekday>().is_ok();
        is_known.then_some(()).ok_or("name a day, such as tuesday, or say off")
    };
    let typed = checked("day", "The day that weekly raids reset. With off or no day, a bonus grows every night", check);
    choice("reset", "The day that weekly raids reset", days)
        .in_terminal(typed.optional_positional().map(|day| day?.parse().ok()))
}
