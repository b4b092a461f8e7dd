//! The open questions, the log, and undo.

use super::prelude::*;
use raidbook_core::{
    Change, Query, Topic,
    disputes::{self, Verdict},
};

pub const VERDICTS: [(&str, &str, Verdict); 2] =
    [("It is right", "right", Verdict::Right), ("It is put right", "put-right", Verdict::PutRight)];

pub fn questions() -> Vec<Command> {
    let all = flag("all", "Each on its own, with no older ones summed up").only_in(FrontEnd::Terminal);
    let verdict = choice("verdict", "Whether the line is right, or has been put right", VERDICTS).optional_positional();
    let words = text("words", "What to tell the raider").optional();
    vec![
        command("review", Officer, "The questions that wait for an answer")
            .terminal_help("The questions that wait for an officer, each with the commands that answer it")
            .builds(all, |all| if all { Query::ReviewAll } else { Query::Review }),
        command("answer", Officer, "Answer one of the questions that `review` lists").terminal_only().builds(
            (text("question", "The question's id"), text("answer", "One of its answers' words")),
            |(question, answer)| Change::Answer { question, answer },
        ),
        command("reply", Officer, "Answer a raider's query about their history, which `review` lists")
            .terminal_only()
            .builds((text("query", "The query's id"), verdict, words), |(dispute, verdict, words)| {
                disputes::Request::Answer { dispute, verdict, words }
            }),
    ]
}

pub fn commands() -> Vec<Command> {
    let player = only_player().help("Only changes about this character");
    let item = item().help("Only changes about this item").optional();
    let last = number_within("last", "Only so many, the newest", 1, u32::MAX).value_name("NUMBER").optional();
    let which = from_ledger("which", "Its number in the log; by default the last", Topic::Change).value_name("CHANGE");
    vec![
        command("log", Officer, "Every upload and change, and who made it")
            .builds((player, item, last), |(player, item, last)| Query::Log { player, item, last })
            .with(team().help("Only this team's changes, if the server has several").optional()),
        command("undo", Officer, "Take back an upload or a change, after a preview")
            .builds(which.optional_positional(), |change| Change::Undo { change }),
    ]
}
