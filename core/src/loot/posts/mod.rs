//! What Raidbook posts by itself, and when.

mod digest;
pub(crate) mod lists;
pub(crate) mod news_nights;
pub(crate) mod schedule;
