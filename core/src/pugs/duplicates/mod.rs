//! One key, fight or raid in several files counts once. Nothing in them is a shared id, and clocks differ.

pub(crate) mod clocks;
mod keys;
mod lockouts;

pub(super) use keys::{fights, runs};
pub(super) use lockouts::lockouts;

use crate::game::Owner;

/// How far apart two players' clocks may be, in seconds.
const CLOCK_SLACK: i64 = 300;
/// More records than this that look alike are not compared further.
const NEIGHBOURS: usize = 50;

/// Each file's record of one event, with whose file it was.
pub(super) type Copies<T> = Vec<(Owner, T)>;
