//! The one place that reads the time.

use chrono::{DateTime, TimeDelta, Utc};
use raidbook_core::Moment;

#[derive(Debug, Clone, Copy)]
pub struct Clock {
    ahead: TimeDelta,
}

impl Clock {
    /// A clock that reads `start` now, if given, and runs on from there.
    pub fn starting_at(start: Option<DateTime<Utc>>) -> Self {
        Self { ahead: start.map(|start| start - Utc::now()).unwrap_or_default() }
    }

    /// Whether the clock was started at a time that is still to come.
    pub fn is_ahead(self) -> bool {
        self.ahead > TimeDelta::zero()
    }

    pub fn now(self) -> Moment {
        Moment((Utc::now() + self.ahead).timestamp())
    }
}
