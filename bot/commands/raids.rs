//! Raids that are announced in Discord: signing up and reserving, and the officers' side of it.

use super::{prelude::*, sheets::addon};
use raidbook_core::{
    Query, Topic,
    raids::{Answer, EARLIEST_LOCK, HIGHEST_LIMIT, Request, Role, Settings, Step, Whom},
};

/// Discord's completion of a reserve reads these options too, by name.
pub const CHARACTER: &str = "character";
pub const RAID: &str = "raid";
pub const WITHDRAW: &str = "withdraw";

fn raid() -> Opt<Option<String>> {
    from_ledger(RAID, "The raid's date; by default the next one", Topic::Announced).value_name("DATE").optional()
}

fn character() -> Opt<String> {
    from_ledger(CHARACTER, "Your character, unless I know it; officers can name anybody", Topic::Raider)
        .terminal_help("The character, who may be new")
        .value_name("NAME")
}

pub fn request(raid: Option<String>, character: Option<String>, step: Step) -> Request {
    Request { whom: character.map_or(Whom::Usual, Whom::Named), ..step.in_raid(raid) }
}

pub fn for_raiders() -> Vec<Command> {
    let [coming, late, maybe, out] =
        Answer::ALL.map(|answer| (answer.label(), ["coming", "late", "maybe", "out"][answer as usize], answer));
    let answers = [coming, late, maybe, out, ("Bench (officers only)", "bench", Answer::Bench)];
    let roles = Role::ALL.map(|role| (role.label(), ["tank", "healer", "melee", "ranged"][role as usize], role));
    let answer = || choice("answer", "Whether you are coming", answers).terminal_help("Whether they are coming");
    let who_and_answer = (answer(), character().optional())
        .joined()
        .in_terminal((character(), answer()).joined().map(|(character, answer)| (answer, Some(character))));
    let role = choice("role", "The role that you play", roles).terminal_help("The role that they play").optional();
    vec![
        reserve(),
        command("odds", Member, "Everyone's exact chance of winning an item, in the next or latest raid")
            .builds(item(), |item| Query::Odds { item })
            .with_share_and_team(),
        command("raid list", Member, "The raids to come").builds((), |()| Query::Raids).with_share_and_team(),
        command("raid show", Member, "Who has signed up for a raid, and what they reserved")
            .builds(raid(), |raid| Query::Raid { raid })
            .with_share_and_team(),
        command("raid signup", Member, "Say whether you are coming to a raid")
            .terminal_help("Sign a character up for a raid, or out")
            .builds((who_and_answer, role, raid()), |((answer, character), role, raid)| {
                request(raid, character, Step::SignUp { answer: Some(answer), role })
            })
            .with_team(),
        command("raid remind", Member, "Get a direct message two hours before a lock, if you have not reserved")
            .slash_only()
            .builds(boolean("on", "Whether to remind you"), |on| Step::Remind(on).in_raid(None)),
    ]
}

fn reserve() -> Command {
    let pick = suggested("item", "The item; leave it out to pick from menus", Completion::Picks).optional();
    let what = (pick, character().optional())
        .joined()
        .in_terminal((character(), item()).joined().map(|(character, item)| (Some(item), Some(character))));
    let withdraw = flag(WITHDRAW, "Withdraw the reserve").terminal_name("no");
    command("reserve", Member, "Reserve an item in the next open raid, and see your odds; twice is a double")
        .terminal_help("Reserve an item in the next open raid; twice is a double")
        .builds((what, withdraw, raid()), |((item, character), withdraw, raid)| {
            request(raid, character, item.map_or(Step::Open, if withdraw { Step::Withdraw } else { Step::Reserve }))
        })
        .with_team()
}

pub fn for_officers() -> Vec<Command> {
    let raids = || list("raids", "Such as ssc, tk", Completion::Loot(Topic::Raid)).terminal_named();
    let when = || text("when", "Such as Thursday 20:00 or 5 Nov 8pm, in the team's time zone").terminal_named();
    let hard = (
        item(),
        text("for", "Whom it is kept for").value_name("NAME").optional(),
        flag("remove", "Let it be reserved again").terminal_name("no"),
        raid(),
    );
    let addon = addon().help("The looter's addon; by default the one that you used last").optional();
    let simple = |name, help, step: Step| {
        command(name, Officer, help).builds(raid(), move |raid| step.clone().in_raid(raid)).with_team()
    };
    vec![
        command("raid create", Officer, "Announce a raid, with a card on which raiders sign up and reserve")
            .builds((raids(), when(), settings()), |(raids, when, settings)| {
                Step::Create(Settings { raids: Some(raids), when: Some(when), ..settings }).in_raid(None)
            })
            .with_team(),
        command("raid edit", Officer, "Change an announced raid")
            .builds((raid(), raids().optional(), when().optional(), settings()), |(raid, raids, when, settings)| {
                Step::Edit(Settings { raids, when, ..settings }).in_raid(raid)
            })
            .with_team(),
        command("raid move", Officer, "Move a raid to another day or time, with its sign-ups and reserves")
            .builds((when(), raid()), |(when, raid)| {
                Step::Edit(Settings { when: Some(when), ..Settings::default() }).in_raid(raid)
            })
            .with_team(),
        command("raid hard", Officer, "Hard-reserve an item, so that nobody can reserve it")
            .builds(hard, |(item, holder, remove, raid)| Step::HardReserve { item, holder, on: !remove }.in_raid(raid))
            .with_team(),
        simple("raid lock", "Lock the next open raid's reserves, and get the looter's string", Step::Lock),
        simple("raid unlock", "Open a locked or cancelled raid again", Step::Unlock),
        command("raid string", Officer, "A locked raid's reserves and bonuses, for the looter to paste")
            .builds((addon, raid()), |(addon, raid)| Step::String(addon).in_raid(raid))
            .with_team(),
        simple("raid cancel", "Call a raid off", Step::Cancel),
    ]
}

fn settings() -> Opt<Settings> {
    let limit = "Each player's reserves in all; by default, or with 0, the team's limit in each raid";
    let lock = "How many minutes before the start reserves lock; by default 0";
    let options = (
        number_within("limit", limit, 0, HIGHEST_LIMIT).value_name("RESERVES").optional(),
        switch(("weekly", "Repeat it every week"), ("no_weekly", "Stop repeating it")),
        number_within("lock", lock, 0, EARLIEST_LOCK).value_name("MINUTES").optional(),
        switch(
            ("hidden", "Show raiders only their own reserves, and no odds"),
            ("no_hidden", "Show them all reserves"),
        ),
        switch(("doubles", "Let an item be reserved twice, as it can by default"), ("no_doubles", "Allow no doubles")),
        text("note", "A line for the card; - removes it").value_name("TEXT").optional(),
    );
    options.joined().map(|(limit, weekly, lock, hidden, doubles, note)| Settings {
        limit,
        weekly,
        lock,
        hidden,
        doubles,
        note,
        ..Settings::default()
    })
}
