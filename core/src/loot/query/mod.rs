//! Every question that can be asked of a book. None of them changes anything.

mod audit;
mod bonuses;
mod fairness;
mod log;
pub(super) mod loot;
mod officers;
mod player;
pub(super) mod progress;
pub(super) mod receipt;
pub(super) mod roster;
mod rules;
mod slots;
mod table;

pub use officers::TeamSettings;
pub use table::{Listing, Table};

use super::{
    Asker, Book,
    addon::export::{addon_report, addon_string},
    claims::own_characters,
};
use crate::{
    report::{Line, Refusal, Report, Tone},
    request::Query,
};
use serde_json::Value;

impl Book {
    pub fn answer(&self, query: &Query, asker: &Asker) -> Result<Report, Refusal> {
        let view = self.view_to_read(asker)?;
        match query {
            Query::Me => player::me(self, asker),
            Query::Player { player } => Ok(player::card(&self.find_everywhere(player, asker)?)),
            Query::Item { item } => Ok(bonuses::item_report(view, view.find_item(item)?)),
            Query::Bonuses { all } => Ok(bonuses::bonus_list(view, *all)),
            Query::BonusesByItem { all } => Ok(bonuses::bonuses_by_item(view, *all)),
            Query::Standings => Ok(bonuses::standings(view)),
            Query::Fairness => Ok(fairness::fairness_report(view)),
            Query::History { player, item } => bonuses::history_report(view, player.as_deref(), item.as_deref()),
            Query::Slots { player } => slots::slots_report(view, player.as_deref()),
            Query::Loot { player, item, raid, night, by } => {
                Ok(loot::loot_report(view, &loot::loot_filter(view, player, item, raid, night)?, *by))
            }
            Query::Digest { night } => bonuses::digest_report(view, night.as_deref()),
            Query::Rules => Ok(rules::rules_report(view)),
            Query::SheetCheck { sheet } => rules::check_report(view, sheet.as_deref()),
            Query::Nights => Ok(officers::nights_report(view)),
            Query::Review | Query::ReviewAll => Ok(officers::review(view, *query == Query::ReviewAll)),
            Query::Log { player, item, last } => log::log_report(view, player.as_deref(), item.as_deref(), *last),
            Query::Audit { night } => audit::audit_report(view, night),
            Query::Receipt { night } => receipt::receipt_by_player(view, night.as_deref()),
            Query::Roster => Ok(roster::roster_report(view)),
            Query::Teams => Ok(roster::teams_report(view)),
            Query::MovingIn => Ok(progress::moving_in(view)),
            Query::AddonString => Ok(addon_report(view)),
            Query::Phase => Ok(progress::phase_report(view)),
            Query::Kills { raid, boss } => progress::kills_report(view, raid.as_deref(), boss.as_deref()),
            Query::NamelessItems => Ok(audit::nameless_report(view)),
            Query::SheetString { sheet } => officers::sheet_string(view, sheet.as_deref()),
        }
    }

    /// What every report would warn of, such as a missing time zone.
    pub fn warnings(&self, asker: &Asker) -> Result<Vec<Line>, Refusal> {
        Ok(self.view_to_read(asker)?.report("", Tone::Plain).notes)
    }

    /// The same answer as JSON rows, for scripts. Fields are only ever added.
    pub fn rows(&self, query: &Query, asker: &Asker) -> Result<Vec<Value>, Refusal> {
        let view = self.view_to_read(asker)?;
        Ok(match query {
            Query::Me => bonuses::rows_of(&own_characters(self, asker)?),
            Query::Player { player } => bonuses::rows_of(&self.find_everywhere(player, asker)?),
            Query::Item { item } => bonuses::item_rows(view, view.find_item(item)?),
            Query::Bonuses { all } | Query::BonusesByItem { all } => bonuses::bonus_rows(view, *all),
            Query::Standings => bonuses::bonus_rows(view, false),
            Query::Fairness => fairness::fairness_rows(view),
            Query::History { player, item } => bonuses::history_rows(view, player.as_deref(), item.as_deref())?,
            Query::Slots { player } => slots::slot_rows(view, player.as_deref())?,
            Query::Loot { player, item, raid, night, .. } => {
                loot::loot_rows(view, &loot::loot_filter(view, player, item, raid, night)?)
            }
            Query::Digest { night } | Query::Receipt { night } => bonuses::digest_rows(view, night.as_deref())?,
            Query::Rules => rules::rule_rows(view),
            Query::SheetCheck { sheet } => rules::check_rows(view, sheet.as_deref())?,
            Query::Nights => officers::night_rows(view),
            Query::Review | Query::ReviewAll => officers::review_rows(view, *query == Query::ReviewAll),
            Query::Log { player, item, last } => log::log_rows(view, player.as_deref(), item.as_deref(), *last)?,
            Query::Audit { night } => audit::audit_rows(view, night)?,
            Query::Roster => roster::roster_rows(view),
            Query::Teams => roster::team_rows(view),
            Query::Phase | Query::MovingIn => progress::phase_rows(view),
            Query::Kills { raid, boss } => progress::kill_rows(view, raid.as_deref(), boss.as_deref())?,
            Query::NamelessItems => audit::nameless_rows(view),
            Query::AddonString => vec![serde_json::json!({ "string": addon_string(view) })],
            Query::SheetString { sheet } => officers::sheet_string_rows(view, sheet.as_deref())?,
        })
    }
}
