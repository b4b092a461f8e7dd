//! Which wins lock a slot. Bonuses are not affected.

use super::{AddonCommand, HouseRule, ItemLabel, Topic, Values};
use crate::{
    records::{Rule, SlotLocks},
    rules::tally::Kind,
};

#[derive(Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Slots(pub SlotLocks);

impl Slots {
    pub fn locks(self, kind: Kind) -> bool {
        match self.0 {
            SlotLocks::All => matches!(kind, Kind::SoftReserve | Kind::MainSpec),
            SlotLocks::Reserves => kind == Kind::SoftReserve,
            SlotLocks::Off => false,
        }
    }
}

impl HouseRule for Slots {
    fn stored(&self) -> Rule {
        Rule::Slots(self.0)
    }

    fn values(&self) -> Values {
        Values::Word(&["all", "reserves", "off"])
    }

    fn topic(&self) -> Option<Topic> {
        Some(Topic::Reserving)
    }

    fn sentence(&self, _: ItemLabel) -> String {
        match self.0 {
            SlotLocks::All => "A soft-reserve or main-spec win locks its slot for the phase",
            SlotLocks::Reserves => "Only a soft-reserve win locks its slot for the phase",
            SlotLocks::Off => "No win locks a slot",
        }
        .to_owned()
    }

    fn addon_command(&self) -> Option<AddonCommand> {
        let (on, off) = ("Slot locks are set to %s", "No win locks a slot");
        Some(AddonCommand { place: 9, word: "slots", title: "Slot locks", on, off })
    }
}
