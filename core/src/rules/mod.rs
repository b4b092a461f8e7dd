//! The loot rules, as functions from the journal's facts to each team's ledger.
//!
//! `resolve` settles facts that disagree, `tally` counts bonuses, and `ledger` runs both for one team.

pub(crate) mod ledger;
pub(crate) mod odds;
pub(crate) mod resolve;
pub(crate) mod tally;
