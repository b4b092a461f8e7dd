//! The ids of a dispute's buttons, menu and forms. Each holds its whole request but for what is typed into a form, so
//! that showing a history stores no reply. Messages hold these ids, so their form is fixed.

use super::tap::{from_word, word};
use raidbook_core::{TeamId, disputes::Request};

pub(super) fn id_of(request: &Request) -> String {
    match request {
        Request::Lines { team, item, page } => {
            format!("dispute:lines:{team}:{page}:{}", item.map(|item| item.to_string()).unwrap_or_default())
        }
        Request::Raise { team, line, .. } => format!("dispute:raise:{team}:{line}"),
        Request::Answer { dispute, verdict, .. } => format!("dispute:answer:{dispute}:{}", word(verdict)),
    }
}

/// The request in an id, with what was `typed` into its form.
pub fn request_in(id: &str, typed: Option<String>) -> Option<Request> {
    Some(match id.strip_prefix("dispute:")?.split(':').collect::<Vec<_>>()[..] {
        ["lines", team, page, item] => Request::Lines {
            team: TeamId(team.parse().ok()?),
            item: if item.is_empty() { None } else { Some(serde_json::from_str(item).ok()?) },
            page: page.parse().ok()?,
        },
        ["raise", team, line] => {
            Request::Raise { team: TeamId(team.parse().ok()?), line: line.to_owned(), note: typed }
        }
        ["answer", dispute, verdict] => {
            Request::Answer { dispute: dispute.to_owned(), verdict: from_word(verdict)?, words: typed }
        }
        _ => return None,
    })
}

#[test]
fn the_ids_that_messages_hold_keep_their_meaning() {
    for (id, meaning) in [
        ("dispute:lines:1:0:", r#"{"lines":{"team":1,"item":null,"page":0}}"#),
        ("dispute:lines:2:3:30627", r#"{"lines":{"team":2,"item":30627,"page":3}}"#),
        ("dispute:raise:1:ab12", r#"{"raise":{"team":1,"line":"ab12"}}"#),
        ("dispute:answer:ab12:", r#"{"answer":{"dispute":"ab12"}}"#),
        ("dispute:answer:ab12:right", r#"{"answer":{"dispute":"ab12","verdict":"right"}}"#),
        ("dispute:answer:ab12:put_right", r#"{"answer":{"dispute":"ab12","verdict":"put_right"}}"#),
    ] {
        let request: Request = serde_json::from_str(meaning).unwrap();
        assert_eq!((id_of(&request), request_in(id, None)), (id.to_owned(), Some(request)));
    }
}
