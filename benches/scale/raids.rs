//! Announcing the invented guild's nights to come in Discord.

use crate::{
    guild::{Night, Raider},
    stage::{Stage, Timed},
};

pub const INSTANCES: &str = "ssc, tk";

/// A night's start, as an officer would type it.
pub fn when(night: &Night) -> String {
    format!("{} 20:00 UTC", night.date())
}

/// Returns the raid's id.
pub fn announce(stage: &Stage, night: &Night) -> String {
    let line = format!("/raid create raids:{INSTANCES} when:{}", when(night));
    let reply = Timed::run(&stage.admin(), &line, []).ok().answer;
    let (_, cancel) = reply.button_ids().remove(0);
    cancel.split(':').nth(1).unwrap().to_owned()
}

/// A guild that never leaves its phase has every slot locked, so its reserves need an officer's leave.
pub fn allow_reserves(stage: &Stage, raiders: &[Raider]) {
    for Raider { name, reserves } in raiders {
        for (item, _) in reserves {
            Timed::run(&stage.admin(), &format!("/sheet allow player:{name} item:{item}"), []).ok();
        }
    }
}
