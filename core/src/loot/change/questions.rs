//! Answering an open question by its id, as its buttons do.

use super::{Plan, Proposal};
use crate::{
    loot::{Asker, Book, review::questions::id_of},
    report::Refusal,
    request::{Change, Consent},
    text::snippet,
};

impl Book {
    pub(super) fn answer_question(
        &self,
        id: &str,
        word: &str,
        consent: Consent,
        asker: &Asker,
    ) -> Result<Plan, Refusal> {
        let mut agenda = self.agenda(asker).into_iter().chain(self.open_doubts(asker).map(|doubt| vec![doubt]));
        let doubts = agenda.find(|doubts| id_of(doubts).eq_ignore_ascii_case(id.trim()));
        let question = doubts.and_then(|doubts| self.question(doubts, asker)).ok_or(Refusal::NoSuchDoubt)?;
        let Some(answer) =
            question.answers.iter().find(|answer| answer.word.to_lowercase() == word.trim().to_lowercase())
        else {
            let words = question.answers.iter().map(|answer| answer.word.clone()).collect();
            return Err(Refusal::NoSuchAnswer { typed: snippet(word), words });
        };
        if let ([(team, change)], [_]) = (&answer.changes[..], &question.doubts[..]) {
            return self.plan(change, consent, &Asker { team: None, implied_team: Some(*team), ..asker.clone() });
        }
        let mut proposal = Proposal::new(answer.label.clone(), answer.facts.clone())
            .saying(format!("That answers “{}”", question.heading));
        for (team, change) in &answer.changes {
            proposal.facts.extend(Self::propose(self.view_of(*team, asker), change)?.facts);
        }
        if question.doubts.len() > 1 {
            proposal = proposal.perhaps_sweeping(format!("{}?", answer.label));
        }
        let change = Change::Answer { question: id.to_owned(), answer: word.to_owned() };
        Ok(self.view_of(question.doubts[0].team, asker).carry_out(proposal, &change, consent))
    }
}
