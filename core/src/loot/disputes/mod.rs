//! A raider's dispute of a line of their own history, and the officers' answer. Users read of it as a query.
//!
//! A dispute changes no number. It is a member's own text, so it is kept outside the journal, where it can be erased.

mod lines;
mod wording;

pub use crate::request::disputes::{Request, Verdict};
pub(super) use lines::offer_to_dispute;
pub use wording::notice;
pub(super) use wording::{add_to_card, to_review};

use super::{Asker, Book};
use crate::{
    game::{DAY, Hash, ItemId, Moment, Name, Night, Owner, TeamId},
    report::{Refusal, Report},
    text::tidy,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The most characters in a member's note, and in an officer's answer.
pub const LONGEST_TEXT: u16 = 300;
const MOST_OPEN_FOR_A_MEMBER: usize = 3;
const MOST_OPEN_FOR_A_SERVER: usize = 100;
/// A member's oldest answered dispute makes room for a new one.
const MOST_KEPT_FOR_A_MEMBER: usize = 5;
/// How long a dispute is kept after it was raised or, if it has an answer, after that.
const DAYS_KEPT: i64 = 60;
/// Short enough to type, and long enough that two disputes or two of a member's lines do not share one.
const ID_LENGTH: usize = 12;

/// This is a stored format: add optional fields, and change nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dispute {
    pub id: String,
    pub member: Owner,
    at: Moment,
    pub team: TeamId,
    character: Name,
    night: Night,
    item: ItemId,
    /// The line as anybody could read it then, such as `20 → 30: +10, it went to Bob`.
    line: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answer: Option<Answer>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Answer {
    at: Moment,
    verdict: Option<Verdict>,
    words: Option<String>,
}

pub struct Outcome {
    pub report: Report,
    /// The server's disputes as they will be.
    pub disputes: Vec<Dispute>,
    /// The dispute that was answered, and the direct message for its member.
    pub answered: Option<(Dispute, Report)>,
}

impl Dispute {
    fn is_open(&self) -> bool {
        self.answer.is_none()
    }

    fn last_touched(&self) -> Moment {
        self.answer.as_ref().map_or(self.at, |answer| answer.at)
    }

    /// The dispute as its member's export has it.
    pub fn row(&self) -> Value {
        let answer = self
            .answer
            .as_ref()
            .map(|Answer { at, verdict, words }| json!({ "at": at.rfc3339(), "verdict": verdict, "words": words }));
        json!({
            "at": self.at.rfc3339(), "character": self.character, "night": self.night, "item_id": self.item,
            "line": self.line, "note": self.note, "answer": answer,
        })
    }
}

/// The disputes that have not expired, oldest first.
fn current(asker: &Asker) -> Vec<&Dispute> {
    let is_current = |dispute: &&Dispute| asker.now < dispute.last_touched().plus(DAYS_KEPT * DAY);
    let mut all = Vec::from_iter(asker.disputes.iter().filter(is_current));
    all.sort_by_key(|dispute| (dispute.at, &dispute.id));
    all
}

fn short_id(of: &Value) -> String {
    Hash::of(&of.to_string()).to_string().chars().take(ID_LENGTH).collect()
}

fn checked(typed: Option<&str>) -> Result<Option<String>, Refusal> {
    let text = tidy(typed.unwrap_or_default());
    if text.chars().count() > LONGEST_TEXT.into() {
        return Err(Refusal::LongText(LONGEST_TEXT));
    }
    Ok(Some(text).filter(|text| !text.is_empty()))
}

impl Book {
    /// A request that may change something needs all of the server's disputes in `asker`.
    pub fn plan_dispute(&self, request: &Request, asker: &Asker) -> Result<Outcome, Refusal> {
        let mut disputes = Vec::from_iter(current(asker).into_iter().cloned());
        let of_team = |team: &TeamId| self.try_view(*team, asker).ok_or(Refusal::NoSuchLine);
        let (report, answered) = match request {
            Request::Lines { team, item, page } => (lines::menu(of_team(team)?, *item, *page)?, None),
            Request::Raise { team, line, note } => {
                let new =
                    lines::dispute_of(of_team(team)?, line, checked(note.as_deref())?).ok_or(Refusal::NoSuchLine)?;
                let report = wording::raised(self, &new, asker);
                add(&mut disputes, new)?;
                (report, None)
            }
            Request::Answer { dispute, verdict, words } => {
                let is_meant = |one: &&mut Dispute| one.is_open() && one.id.eq_ignore_ascii_case(dispute.trim());
                let dispute = disputes.iter_mut().find(is_meant).ok_or(Refusal::NoSuchDispute)?;
                let words = checked(words.as_deref())?;
                if verdict.is_none() && words.is_none() {
                    return Err(Refusal::EmptyAnswer);
                }
                dispute.answer = Some(Answer { at: asker.now, verdict: *verdict, words });
                let message = wording::message(self, dispute, asker.now);
                (wording::answered(self, dispute, asker), Some((dispute.clone(), message)))
            }
        };
        Ok(Outcome { report, disputes, answered })
    }
}

/// Adds a dispute in place of the same member's open one about that line, if there is room.
fn add(disputes: &mut Vec<Dispute>, new: Dispute) -> Result<(), Refusal> {
    let subject = |one: &Dispute| (one.member, one.team, one.character.clone(), one.night, one.item, one.line.clone());
    disputes.retain(|old| old.id != new.id && !(old.is_open() && subject(old) == subject(&new)));
    let open = || disputes.iter().filter(|one| one.is_open());
    if open().filter(|one| one.member == new.member).count() >= MOST_OPEN_FOR_A_MEMBER {
        return Err(Refusal::TooManyDisputes(MOST_OPEN_FOR_A_MEMBER));
    } else if open().count() >= MOST_OPEN_FOR_A_SERVER {
        return Err(Refusal::DisputesFull);
    }
    let own = || disputes.iter().enumerate().filter(|(_, one)| one.member == new.member);
    let oldest = own().filter(|(_, one)| !one.is_open()).min_by_key(|(_, one)| one.last_touched());
    if let Some((place, _)) = oldest.filter(|_| own().count() >= MOST_KEPT_FOR_A_MEMBER) {
        disputes.remove(place);
    }
    disputes.push(new);
    Ok(())
}
