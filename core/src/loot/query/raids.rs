//! The queries about announced raids, and about odds.

use super::{LazyAnswer, both};
use crate::{
    loot::{
        View,
        raids::{list_report, list_rows, odds_report, odds_rows, raid_report, raid_rows},
    },
    request::Query,
};

pub(super) fn answer<'a>(view: View<'a>, query: &'a Query) -> Option<LazyAnswer<'a>> {
    match query {
        Query::Raids => both(move || list_report(view), move || list_rows(view)),
        Query::Raid { raid } => {
            both(move || raid_report(view, raid.as_deref()), move || raid_rows(view, raid.as_deref()))
        }
        Query::Odds { item } => both(move || odds_report(view, item), move || odds_rows(view, item)),
        _ => None,
    }
}
