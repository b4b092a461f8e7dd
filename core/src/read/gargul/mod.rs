//! Gargul's save and its JSON export.

pub(super) mod awards;
pub(super) mod json;
mod reawards;
pub(super) mod save;
