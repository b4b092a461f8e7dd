//! Closing raid nights, and deciding what counts of them.

use super::prelude::*;
use raidbook_core::{Change, CloseChoices, Query, Topic};

pub fn commands() -> Vec<Command> {
    let last_closed = || night().help("The night; by default the last closed one").optional_positional();
    let ours = yes_or_no("ours", "Whether they are your team's", "They are somebody else's");
    let looter = text("looter", "Only this looter's awards").optional();
    vec![
        close(),
        command("night list", Officer, "Every raid night, and whether it is closed")
            .terminal_names(&["nights"])
            .builds((), |()| Query::Nights)
            .with_team(),
        command("night receipt", Officer, "What a close gave each player")
            .builds(last_closed(), |night| Query::Receipt { night })
            .with_team(),
        command("night audit", Officer, "Why each award of a night did or did not count")
            .builds(night(), |night| Query::Audit { night })
            .with_team(),
        command("night ignore", Officer, "Count no award between two times of a night, such as a pug's")
            .builds((date(), text("from", "Such as 23:00"), text("until", "Such as 01:30")), |(night, from, until)| {
                Change::NoTrack { night, from, until }
            })
            .with_team(),
        command("night post", Officer, "Post a night's digest wherever it is missing or was deleted")
            .terminal_help("Have the bot post a night's digest wherever it is missing")
            .builds(last_closed(), |night| Change::PostDigest { night })
            .with_team(),
        command("night reopen", Officer, "Open a closed night again, withdrawing its bonuses")
            .terminal_names(&["reopen"])
            .builds(night(), |night| Change::Reopen { night })
            .with_team(),
        command("night count", Officer, "Say whether a night's awards are your team's or a pug's")
            .builds((night(), ours, looter), |(night, ours, looter)| Change::Count { night, looter, ours })
            .with_team(),
        command("night void", Officer, "Stop counting a whole night, whatever is uploaded later")
            .builds(night(), |night| Change::VoidNight { night })
            .with_team(),
        command("night take-back", Officer, "Confirm that awards which vanished from Gargul were taken back")
            .terminal_only()
            .builds((night(), flag("no", "Keep them")), |(night, no)| Change::TakeBack { night, confirmed: !no }),
    ]
}

fn close() -> Command {
    let players = |name, help| list(name, help, Completion::Loot(Topic::Player)).value_name("PLAYERS").optional();
    let options = (
        night().help("The night; by default the last open one").optional_positional(),
        players("absent", "Who reserved but was not there, separated by commas"),
        list("raids", "Only these raids, separated by commas", Completion::Loot(Topic::Raid)).optional(),
        flag("preview", "Only show what it would do"),
        players("bench", "Who was on the bench, and so earns, separated by commas"),
        players("late", "Who came late, separated by commas"),
        players("present", "Who was there after all, separated by commas"),
    );
    command("night close", Officer, "Close a night, so that lost reserves earn their bonus")
        .terminal_names(&["close"])
        .builds(options, |(night, absent, raids, preview, bench, late, present)| {
            let closing = CloseChoices { night, raids, absent, bench, late, present };
            if preview { Change::PreviewClose(closing) } else { Change::Close(closing) }
        })
        .with_team()
}
