//! Every question that can be asked of a book. None of them changes anything.

mod audit;
mod bonuses;
mod fairness;
mod log;
mod loot;
mod officers;
mod player;
mod progress;
mod receipt;
mod roster;
mod rules;
mod slots;
mod table;

pub use officers::TeamSettings;
pub use table::{Listing, Table};

use super::{Asker, Book};
use crate::{
    report::{Line, Refusal, Report, Tone},
    request::Query,
};
use serde_json::Value;

impl Book {
    pub fn answer(&self, query: &Query, asker: &Asker) -> Result<Report, Refusal> {
        let view = self.view_to_read(asker)?;
        match query {
            Query::Me => self.me(asker),
            Query::Player { player } => Ok(player::card(&self.find_everywhere(player, asker)?)),
            Query::Item { item } => Ok(view.item_report(view.find_item(item)?)),
            Query::Bonuses { all } => Ok(view.bonus_list(*all)),
            Query::BonusesByItem { all } => Ok(view.bonuses_by_item(*all)),
            Query::Standings => Ok(view.standings()),
            Query::Fairness => Ok(view.fairness_report()),
            Query::History { player, item } => view.history_report(player.as_deref(), item.as_deref()),
            Query::Slots { player } => view.slots_report(player.as_deref()),
            Query::Loot { player, item, raid, night, by } => {
                Ok(view.loot_report(&view.loot_filter(player, item, raid, night)?, *by))
            }
            Query::Digest { night } => view.digest_report(night.as_deref()),
            Query::Rules => Ok(view.rules_report()),
            Query::SheetCheck { sheet } => view.check_report(sheet.as_deref()),
            Query::Nights => Ok(view.nights_report()),
            Query::Review | Query::ReviewAll => Ok(view.review(*query == Query::ReviewAll)),
            Query::Log { player, item, last } => view.log_report(player.as_deref(), item.as_deref(), *last),
            Query::Audit { night } => view.audit_report(night),
            Query::Receipt { night } => view.receipt_by_player(night.as_deref()),
            Query::Roster => Ok(view.roster_report()),
            Query::Teams => Ok(view.teams_report()),
            Query::MovingIn => Ok(view.moving_in()),
            Query::AddonString => Ok(view.addon_report()),
            Query::Phase => Ok(view.phase_report()),
            Query::Kills { raid, boss } => view.kills_report(raid.as_deref(), boss.as_deref()),
            Query::NamelessItems => Ok(view.nameless_report()),
            Query::SheetString { sheet } => view.sheet_string(sheet.as_deref()),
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
            Query::Me => bonuses::rows_of(&self.own_characters(asker)?),
            Query::Player { player } => bonuses::rows_of(&self.find_everywhere(player, asker)?),
            Query::Item { item } => view.item_rows(view.find_item(item)?),
            Query::Bonuses { all } | Query::BonusesByItem { all } => view.bonus_rows(*all),
            Query::Standings => view.bonus_rows(false),
            Query::Fairness => view.fairness_rows(),
            Query::History { player, item } => view.history_rows(player.as_deref(), item.as_deref())?,
            Query::Slots { player } => view.slot_rows(player.as_deref())?,
            Query::Loot { player, item, raid, night, .. } => {
                view.loot_rows(&view.loot_filter(player, item, raid, night)?)
            }
            Query::Digest { night } | Query::Receipt { night } => view.digest_rows(night.as_deref())?,
            Query::Rules => view.rule_rows(),
            Query::SheetCheck { sheet } => view.check_rows(sheet.as_deref())?,
            Query::Nights => view.night_rows(),
            Query::Review | Query::ReviewAll => view.review_rows(*query == Query::ReviewAll),
            Query::Log { player, item, last } => view.log_rows(player.as_deref(), item.as_deref(), *last)?,
            Query::Audit { night } => view.audit_rows(night)?,
            Query::Roster => view.roster_rows(),
            Query::Teams => view.team_rows(),
            Query::Phase | Query::MovingIn => view.phase_rows(),
            Query::Kills { raid, boss } => view.kill_rows(raid.as_deref(), boss.as_deref())?,
            Query::NamelessItems => view.nameless_rows(),
            Query::AddonString => vec![serde_json::json!({ "string": view.addon_string() })],
            Query::SheetString { sheet } => view.sheet_string_rows(sheet.as_deref())?,
        })
    }
}
