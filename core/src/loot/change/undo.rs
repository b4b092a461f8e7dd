//! Undoing one batch. An undo is a batch too, so it survives restarts and can itself be undone.

use super::Proposal;
use crate::{
    game::BatchId,
    journal::{Batch, Fact},
    loot::View,
    report::{Refusal, Span, Thing, say},
    request::Change,
    text::label_start,
};

pub(super) fn propose(view: View, change: &Change) -> Option<Result<Proposal, Refusal>> {
    let Change::Undo { change } = change else { return None };
    Some(undo_batch(view, change.as_deref()))
}

fn undo_batch(view: View, number: Option<&str>) -> Result<Proposal, Refusal> {
    let journal = &view.book.journal;
    let batch = match number {
        // Repeating the command walks back through history, and never undoes its own undo.
        None => journal
            .live()
            .rfind(|batch| journal.undoes(batch).is_none() && may_undo(view, batch))
            .ok_or(Refusal::NothingToUndo)?,
        Some(typed) => {
            let number = label_start(typed).trim_start_matches('#').parse().ok();
            number
                .and_then(|number| journal.batch(BatchId(number)))
                .ok_or_else(|| Refusal::unknown(Thing::Change, typed, Vec::new()))?
        }
    };
    if journal.undone_by(batch.id).is_some() {
        return Err(Refusal::AlreadyUndone(batch.id));
    } else if !may_undo(view, batch) {
        return Err(Refusal::AdminsChange(batch.id));
    }
    let proposal = Proposal::new(format!("Undid change {}", batch.id), [Fact::Undo { batch: batch.id }])
        .saying(say![format!("That was “{}”, by {}, ", batch.summary, batch.by), Span::Relative(batch.at), "."])
        .sweeping(format!("Undo change {}?", batch.id));
    Ok(Proposal { pinned: Some(Change::Undo { change: Some(batch.id.to_string()) }), ..proposal })
}

/// Only an admin may take back a setting, or the undo of one.
fn may_undo(view: View, batch: &Batch) -> bool {
    let journal = &view.book.journal;
    let original = std::iter::successors(Some(batch), |batch| {
        journal.batch(journal.undoes(batch).filter(|earlier| *earlier < batch.id)?)
    })
    .last();
    let first_fact = original.and_then(|batch| journal.decisions(batch).next());
    view.asker.is_admin || !matches!(first_fact, Some(Fact::Zone { .. } | Fact::DigestTime { .. }))
}
