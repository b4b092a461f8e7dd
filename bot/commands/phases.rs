//! How far the team has got: its phase, and its boss kills.

use super::prelude::*;
use raidbook_core::{Change, Query, Topic};

pub fn commands() -> Vec<Command> {
    let raid = || from_ledger("raid", "The raid", Topic::Raid);
    let boss = || from_ledger("boss", "The boss", Topic::Boss);
    let active = yes_or_no("active", "Whether it locks slots and shows its bonuses", "Make it inactive");
    let only_boss = boss().help("Only this boss, with the dates").optional_positional();
    let kills = number("kills", "Leave out to count them from drops again").optional_positional();
    vec![
        command("phase show", Member, "The phase, its start and its active raids")
            .builds((), |()| Query::Phase)
            .with_share_and_team(),
        command("phase start", Officer, "Set the night from which wins lock slots")
            .builds(night().help("Leave out to go by the sheets").optional_positional(), |night| Change::PhaseStart {
                night,
            })
            .with_team(),
        command("phase raid", Officer, "Say whether a raid is active in this phase")
            .builds((raid(), active), |(raid, active)| Change::ActiveRaid { raid, active })
            .with_team(),
        command("phase all-raids", Officer, "Count every raid in this phase")
            .builds((), |()| Change::AllRaids)
            .with_team(),
        command("kills show", Member, "How often each boss has died, or one boss's dates")
            .builds((only_boss, raid().help("By default the active raids").optional()), |(boss, raid)| Query::Kills {
                raid,
                boss,
            })
            .with_share_and_team(),
        command("kills set", Officer, "Set a boss's kills up to tonight")
            .builds((boss(), kills), |(boss, kills)| Change::CountKills { boss, kills })
            .with_team(),
    ]
}
