//! Who is on the team, who is who, and who earns.

use super::prelude::*;
use raidbook_core::{Change, ClaimChange, Query, RosterGroup, Standing, Topic, pugs::Owner};

pub fn commands() -> Vec<Command> {
    let name = |name, help| from_ledger(name, help, Topic::Player);
    let class = text("class", "Leave out to go by their sheets").optional_positional();
    let tracked = (
        name("character", "Such as an alt that only joins pugs"),
        yes_or_no("tracked", "Whether they count", "Never count them"),
    );
    let claim = (
        member("member", "The member").terminal_help("Their Discord id"),
        name("character", "The character"),
        flag("remove", "It is not theirs").terminal_name("no"),
    );
    let alt = (
        name("name", "The alt, which need not have raided yet"),
        name("main", "The person's main"),
        flag("remove", "They are not one person").terminal_name("no"),
    );
    let means = name("means", "The character; leave out if the name is its own").optional_positional();
    let groups = [
        ("Remove the pugs", "pugs", RosterGroup::Pugs),
        ("Make the ineligible eligible", "ineligible", RosterGroup::Ineligible),
        ("Remove everyone", "everyone", RosterGroup::Everyone),
    ];
    vec![
        command("roster list", Officer, "Everyone on the roster").builds((), |()| Query::Roster).with_team(),
        command("roster add", Officer, "Put a player on the roster")
            .builds(text("player", "Their name, with its accents"), |player| Change::AddPlayer { player })
            .with_team(),
        command("roster remove", Officer, "Take a player off the roster, and clear their bonuses")
            .builds(player(), |player| Change::RemovePlayer { player })
            .with_team(),
        command("roster class", Officer, "Set a player's class")
            .builds((player(), class), |(player, class)| Change::Class { player, class })
            .with_team(),
        command("roster track", Officer, "Say whether the awards that a character wins or hands out count")
            .builds(tracked, |(character, tracked)| Change::Track { character, tracked })
            .with_team(),
        command("roster claim", Officer, "Say whether a character is a member's").builds(
            claim,
            |(member, character, remove)| ClaimChange::Decide { member: Owner(member.0), character, theirs: !remove },
        ),
        standing(
            "roster friend",
            Standing::Friend,
            "Mark a regular from outside the guild, who earns as a member does",
        ),
        standing("roster eligible", Standing::Eligible, "Let a player earn bonuses again"),
        standing("roster ineligible", Standing::Ineligible, "Stop a player earning and using bonuses"),
        standing("roster pug", Standing::Pug, "Mark a player as a pug, who earns nothing"),
        command("roster identify", Officer, "Rename or merge a name, or say whom a shared one means")
            .builds((name("name", "The name as a sheet has it"), means), |(name, means)| Change::Identify {
                name,
                means,
            })
            .with_team(),
        command("roster rename", Officer, "Give a player a new name; their bonuses and loot follow")
            .builds((player().help("Their name until now"), text("to", "Their new name")), |(player, to)| {
                Change::Rename { player, to }
            })
            .with_team(),
        command("roster merge", Officer, "Make two players one, as when a sheet misspelt a name")
            .builds((player().help("The name that goes"), name("into", "The name that stays")), |(name, into)| {
                Change::Identify { name, means: Some(into) }
            })
            .with_team(),
        command("roster alt", Officer, "Say that two characters are one person")
            .builds(alt, |(player, main, remove)| Change::Alt { player, main, linked: !remove })
            .with_team(),
        command("roster clear", Officer, "Remove the pugs or everyone, or make the ineligible eligible again")
            .builds(choice("what", "What to clear", groups).value_name("WHOM"), |whom| Change::ClearRoster { whom })
            .with_team(),
    ]
}

fn standing(name: &'static str, standing: Standing, help: &'static str) -> Command {
    command(name, Officer, help)
        .builds((player(), first_night()), move |(player, from)| Change::Standing { player, standing, from })
        .with_team()
}
