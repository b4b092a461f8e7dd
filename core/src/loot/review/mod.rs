//! What the facts leave open, and the questions that officers are asked about it.

pub(crate) mod doubts;
pub(crate) mod questions;
