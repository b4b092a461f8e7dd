//! Every declaration is run with sample values, so that a slip in one cannot wait for a user to find it.

use super::{COMMANDS, declare::*, group_help};
use crate::app::action::Rank;

fn sample(kind: &Kind, front_end: FrontEnd) -> Value {
    match kind {
        Kind::Text(_) | Kind::List(_) | Kind::Checked(_) => Value::Text("off".to_owned()),
        Kind::Number { .. } | Kind::Choice(_) => Value::Number(1),
        Kind::Flag => Value::Flag(true),
        Kind::Member | Kind::Role | Kind::Channel(_) => Value::Id(1),
        Kind::File if front_end == FrontEnd::Terminal => Value::Paths(vec!["file".into()]),
        Kind::File => {
            let file = r#"{"id":"1","filename":"file","size":1,"url":"","proxy_url":""}"#;
            Value::Attachment(serde_json::from_str(file).unwrap())
        }
    }
}

/// A button runs an action without its command, so the action knows the rank too, and the two must agree.
#[test]
fn each_command_builds_an_action_that_needs_the_rank_it_declares() {
    for (_, command) in COMMANDS.iter() {
        let About { slash, terminal, rank, .. } = &command.about;
        let forms = slash.iter().map(|name| (name, FrontEnd::Slash));
        for (name, front_end) in forms.chain(terminal.iter().map(|name| (name, FrontEnd::Terminal))) {
            let optional: Vec<_> = command.options_in(front_end).filter(|spec| !spec.is_required).collect();
            let mut ranks: Vec<Option<Rank>> = Vec::new();
            for extra in [None].into_iter().chain(optional.iter().map(|spec| Some(spec.name))) {
                let given = command.options_in(front_end).filter(|spec| spec.is_required || Some(spec.name) == extra);
                let values = given.map(|spec| (spec.name, sample(&spec.kind, front_end))).collect();
                match command.build(&mut Given { front_end, values }) {
                    Ok(Task::Act(action)) => ranks.push(Some(action.rank_needed())),
                    Ok(Task::Slash(_)) if front_end == FrontEnd::Slash => ranks.push(None),
                    Ok(Task::Terminal(_)) if front_end == FrontEnd::Terminal => ranks.push(None),
                    Ok(_) => panic!("{name} builds the other front end's task"),
                    Err(refused) => assert!(!refused.to_string().contains("I don't know that"), "{name} {extra:?}"),
                }
            }
            assert!(!ranks.is_empty() && ranks.iter().flatten().all(|needed| needed == rank), "{name}: {ranks:?}");
        }
    }
}

#[test]
fn each_group_of_slash_commands_has_help() {
    let groups = COMMANDS.iter().filter_map(|(_, command)| command.about.slash?.split_once(' '));
    groups.for_each(|(group, _)| assert!(group_help(group).is_some(), "group_help lacks {group}"));
}
