//! Corrections to bonuses.

use super::prelude::*;
use raidbook_core::{Amount, Change, Query, Rule, Topic};

pub fn commands() -> Vec<Command> {
    let added =
        number_within("points", "How many, by default one night's worth; negative to take away", i32::MIN, i32::MAX);
    let character = player().help("Only this character's").optional_positional();
    let source = sheet().help("A sheet whose SR+ values or bonus rolls to take; leave out for the guide");
    let last_night = from_ledger("night", "The last night that they include", Topic::Date)
        .terminal_help("The last night that they include; by default the one before the sheet's")
        .value_name("DATE");
    vec![
        command("bonus set", Officer, "Set a bonus")
            .builds(
                (player(), item(), number("points", "The new bonus"), reason()),
                |(player, item, points, reason)| Change::Correct { player, item, amount: Amount::Set(points), reason },
            )
            .with_team(),
        command("bonus add", Officer, "Add to a bonus, or take from it")
            .builds((player(), item(), added.optional_positional(), reason()), |(player, item, points, reason)| {
                match points {
                    Some(points) => Change::Correct { player, item, amount: Amount::Add(points), reason },
                    None => Change::Grant { player, item, reason },
                }
            })
            .with_team(),
        command("bonus reset", Officer, "Set a bonus to zero")
            .builds((player(), item(), reason()), |(player, item, reason)| Change::Correct {
                player,
                item,
                amount: Amount::Set(0),
                reason,
            })
            .with_team(),
        command("bonus clear", Officer, "Set all bonuses to zero, after a preview")
            .builds((character, reason()), |(player, reason)| Change::ClearBonuses { player, reason })
            .with_team(),
        command("bonus opening", Officer, "Bring bonuses in from a spreadsheet or a sheet's SR+")
            .builds((source.optional_positional(), last_night.optional()), |(sheet, night)| -> Task {
                sheet.map_or(Query::MovingIn.into(), |sheet| Change::OpeningFromSheet { sheet, night }.into())
            })
            .with_team(),
        command("bonus increment", Officer, "Set what a lost reserve earns")
            .builds((number("points", "Points a night; 10 unless changed"), first_night()), |(points, from)| {
                Change::Rule { rule: Rule::Increment(points), from }
            })
            .with_team(),
    ]
}
