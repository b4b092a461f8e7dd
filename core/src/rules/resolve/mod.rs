//! The first stage of the rules: from facts that may disagree to one account for each team.
//!
//! In order: `decisions` reads what officers said, `copies` settles each award, `ownership` sends awards
//! to teams, and then for each team `placing` gives sheets their nights and versions, `names` says
//! who is who and `phases` finds the turnovers.

pub(crate) mod copies;
pub(crate) mod decisions;
mod edits;
pub(crate) mod files;
pub(crate) mod hiding;
pub(crate) mod names;
pub(crate) mod openings;
pub(crate) mod ownership;
pub(crate) mod phases;
pub(crate) mod placing;
mod redirects;
pub(crate) mod rosters;
mod rulings;
pub(crate) mod sheet_nights;
pub(crate) mod sheets;
mod taken_back;
pub(crate) mod typos;
