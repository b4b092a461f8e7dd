//! Pools the records of one raid lockout, which differ in language, in clock, and in the nights that they saw.

mod bosses;
mod names;
mod pooling;

pub(super) use names::RaidNames;
pub(super) use pooling::pooled;
