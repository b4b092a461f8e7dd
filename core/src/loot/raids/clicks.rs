//! Raiders' steps that change only drafts, taken one after another so that many can be stored at once.

use super::{Announced, announced::State};
use crate::{
    loot::{Asker, Book, claims::Claim},
    report::{Refusal, Report},
    request::raids::Request,
};
use std::sync::Arc;

/// What a click can change.
#[derive(Clone)]
pub struct Drafts {
    pub raids: Arc<[Announced]>,
    pub claims: Vec<Claim>,
}

impl Book {
    /// Takes a raider's step, which needs only a snapshot. `None` if the step has to do with a lock, and so needs the
    /// journal. The drafts are then left as they were.
    pub fn click(&self, drafts: &mut Drafts, request: &Request, asker: &Asker) -> Result<Option<Report>, Refusal> {
        if !self.raids_to_lock(&drafts.raids, asker.now).is_empty() {
            return Ok(None);
        }
        let Drafts { raids, claims } = drafts.clone();
        let outcome = self.plan_raid(request, &Asker { raids, claims, ..asker.clone() })?;
        if let Some(raid) = outcome.raid {
            let is_a_draft =
                |old: &Announced| old.id == raid.id && (raid.state == State::Open || old.has_the_sheet_of(&raid));
            let Some(place) = drafts.raids.iter().position(is_a_draft) else { return Ok(None) };
            Arc::make_mut(&mut drafts.raids)[place] = raid;
        }
        if let Some(claims) = outcome.claims {
            drafts.claims = claims;
        }
        Ok(Some(outcome.report))
    }
}
