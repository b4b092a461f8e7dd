//! What raiders ask about bonuses and loot.

use super::prelude::*;
use raidbook_core::{ClaimChange, Grouping, Query, Topic};

pub fn commands() -> Vec<Command> {
    let all_phases = || flag("all", "Include raids of earlier phases").anywhere();
    let by_item = flag("by_item", "List each item's holders together").only_in(FrontEnd::Slash);
    let character = player().help("Whose; by default your own").terminal_help("Whose").optional_positional();
    let only_night = from_ledger("night", "Only this night", Topic::Night).value_name("DATE").optional();
    let post = flag("post", "Post it now wherever it is missing; channels need DISCORD_TOKEN or a running bot");
    vec![
        command("pb me", Member, "Your bonuses and why, your reserves, and your locked slots")
            .slash_only()
            .builds((), |()| Query::Me),
        command("pb player", Member, "One character's bonuses, reserves and locked slots")
            .builds(player(), |player| Query::Player { player })
            .with_share_and_team(),
        command("pb item", Member, "Who reserved an item, and who has a bonus on it")
            .builds(item(), |item| Query::Item { item })
            .with_share_and_team(),
        command("pb list", Member, "Everyone's bonuses")
            .terminal_names(&["pb list", "pb"])
            .builds((all_phases(), by_item), |(all, by_item)| {
                if by_item { Query::BonusesByItem { all } } else { Query::Bonuses { all } }
            })
            .with_share_and_team(),
        command("pb items", Member, "Everyone's bonuses, by item")
            .terminal_only()
            .builds(all_phases(), |all| Query::BonusesByItem { all }),
        command("pb standings", Member, "The full standings, by player and by item")
            .builds((), |()| Query::Standings)
            .with_share_and_team(),
        command("pb history", Member, "Every change to a bonus, with its reason")
            .builds((character, only_item()), |(player, item)| Query::History { player, item })
            .with_share_and_team(),
        command("pb claim", Member, "Say that a character is yours; you can claim several")
            .slash_only()
            .builds(from_ledger("character", "Your character's name", Topic::Player), ClaimChange::Claim),
        command("pb unclaim", Member, "Give up a character that you claimed")
            .slash_only()
            .builds(from_ledger("character", "The character's name", Topic::Claimed), ClaimChange::Unclaim),
        command("slots", Member, "The gear slots that this phase's wins have locked")
            .builds(only_player(), |player| Query::Slots { player })
            .with_share_and_team(),
        loot(),
        command("digest", Member, "A raid night's digest; by default the last one")
            .builds((night().optional_positional(), post.only_in(FrontEnd::Terminal)), |(night, post)| -> Task {
                if post { TerminalTask::PostDigest { night }.into() } else { Query::Digest { night }.into() }
            })
            .with_share_and_team(),
        command("fairness", Member, "Is loot fair? A chart of this phase's wins, beside the longest waits")
            .terminal_help("This phase's wins for each player, and the longest waits; --output saves the chart")
            .builds((), |()| Query::Fairness)
            .with_share_and_team(),
        command("attendance", Member, "Who was present, late, on the bench or absent this phase, with a chart")
            .terminal_help("Who was present, late, on the bench or absent this phase; --output saves the chart")
            .builds((only_player(), only_night), |(player, night)| Query::Attendance { player, night })
            .with_share_and_team(),
    ]
}

fn loot() -> Command {
    let raid = from_ledger("raid", "Only this raid", Topic::Raid).optional();
    let night = from_ledger("night", "Only this night", Topic::Night).terminal_help("A date, or latest");
    let groupings =
        [("Night", "night", Grouping::Night), ("Player", "player", Grouping::Player), ("Item", "item", Grouping::Item)];
    let by = choice("by", "Group it by night, player or item", groupings).terminal_help("By default night");
    command("loot", Member, "Who won what, with the rolls; by default the last raid")
        .terminal_help("Counted awards, with their rolls")
        .builds(
            (only_player(), only_item(), raid, night.value_name("DATE").optional(), by.optional(), front_end()),
            |(player, item, raid, night, by, front_end)| {
                // A year's loot suits a script, but not a phone.
                let is_bare = by.is_none() && [&player, &item, &raid].iter().all(|filter| filter.is_none());
                let night = night.or_else(|| (is_bare && front_end == FrontEnd::Slash).then(|| "latest".to_owned()));
                Query::Loot { player, item, raid, night, by: by.unwrap_or_default() }
            },
        )
        .with_share_and_team()
}

pub fn help() -> Vec<Command> {
    vec![
        command("help", Member, "How bonuses work, and what you can ask").slash_only().builds((), |()| SlashTask::Help),
    ]
}
