//! Missing a raid so many times in a row takes points off the bonuses in that raid, or resets them.

use super::{AddonCommand, Detail, HouseRule, ItemLabel, PlayerNight, RuleCause, Summary, Topic, Values};
use crate::{
    game::ItemId,
    records::{Absence, Rule},
    rules::tally::Cause,
};

#[derive(Default, serde::Serialize)]
pub(crate) struct AbsenceCost(pub Option<Absence>);

const MISSED: RuleCause = RuleCause {
    name: "missed",
    history: "absent from its raid ({count} in a row)",
    summary: Summary::Warnings("Absent, with a bonus at stake"),
    addon_name: "missed",
    addon_heading: "Absent, with a bonus at stake",
};
const LOST: RuleCause = RuleCause {
    name: "lost_to_absence",
    history: "absent from its raid ({count} in a row), which costs {lost}",
    summary: Summary::Losses("Lost to absence"),
    addon_name: "lost to absence",
    addon_heading: "Lost to absence",
};

impl HouseRule for AbsenceCost {
    fn stored(&self) -> Rule {
        Rule::Absence(self.0)
    }

    fn values(&self) -> Values {
        Values::AbsenceOrOff { nights: 20, points: 1000 }
    }

    fn topic(&self) -> Option<Topic> {
        self.0.map(|_| Topic::Losing)
    }

    fn sentence(&self, _: ItemLabel) -> String {
        let Some(Absence { nights, lose }) = self.0 else { return "Absence costs no points".to_owned() };
        match (nights, lose) {
            (1, None) => "An absence from a raid resets every bonus in that raid".to_owned(),
            (1, Some(points)) => format!("Each absence from a raid takes {points} off every bonus in that raid"),
            (_, None) => format!("{nights} absences in a row from a raid reset every bonus in that raid"),
            (_, Some(points)) => {
                format!("Every {nights} absences in a row from a raid take {points} off every bonus in that raid")
            }
        }
    }

    fn addon_command(&self) -> Option<AddonCommand> {
        let (on, off) = ("Absence costs points (%s)", "Absence costs no points");
        Some(AddonCommand { place: 7, word: "absence", title: "Absence", on, off })
    }

    fn causes(&self) -> &'static [RuleCause] {
        &[MISSED, LOST]
    }

    fn after_close(&self, &PlayerNight { tally, player, missed, .. }: &PlayerNight) -> Vec<(ItemId, Cause, u32)> {
        let Some(Absence { nights, lose }) = self.0 else { return Vec::new() };
        let step = |&(item, in_a_row): &(ItemId, u32)| {
            let bonus = tally.bonus(player, item);
            let (why, total) = if in_a_row.is_multiple_of(nights) {
                (&LOST, lose.map_or(0, |points| bonus.saturating_sub(points)))
            } else {
                (&MISSED, bonus)
            };
            // Another rule may have taken the whole bonus tonight.
            (bonus > 0).then_some((item, Cause::HouseRule { why, detail: Detail::Count(in_a_row) }, total))
        };
        missed.iter().filter_map(step).collect()
    }
}
