//! A server's raid teams.

use super::prelude::*;
use raidbook_core::{Change, Query};

pub fn commands() -> Vec<Command> {
    vec![
        command("team list", Officer, "Every team").builds((), |()| Query::Teams),
        command("team create", Officer, "Add a team, with a roster and bonuses of its own")
            .builds(text("name", "Such as Kara Wednesday"), |name| Change::CreateTeam { name }),
        command("team rename", Officer, "Rename a team")
            .builds(text("name", "Its new name"), |name| Change::RenameTeam { name })
            .with_team(),
        command("team delete", Officer, "Delete a team, with its nights and bonuses")
            .builds((), |()| Change::DeleteTeam)
            .with(team().help("Which team")),
    ]
}
