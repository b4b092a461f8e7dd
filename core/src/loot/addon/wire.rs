//! The shapes that the addon and the bot exchange. `store/Facts.lua` is their other half.
//!
//! Saves and strings hold these, so kinds and optional fields are only ever added, and one that
//! moves a bonus needs a new version in `format`. A night is named by an instant within it, which means the
//! same raid in the game's zone and in the team's.

use crate::{
    game::{ItemId, Moment, Night, catalog::Slot},
    records::{Amount, Attendance, Resets, Rule, Standing},
    rules::tally::Trade,
};
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::{collections::BTreeMap, ops::Not};

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum GameFact {
    Award(GameAward),
    /// `Edit`, `Void` and `Pick` carry their award's time, which says what night they touch.
    Edit {
        id: String,
        at: i64,
        winner: Option<String>,
        #[serde(default)]
        off_spec: bool,
    },
    Void {
        id: String,
        at: i64,
    },
    Pick {
        id: String,
        at: i64,
        slot: Slot,
    },
    Sheet(GameSheet),
    Kill {
        at: i64,
        encounter: u32,
        /// Those in the group who were at no earlier kill of the night.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        present: Vec<String>,
        /// Those who were at one, and are not in the group now.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        gone: Vec<String>,
    },
    Close {
        at: i64,
        #[serde(default)]
        sheets: Vec<String>,
        #[serde(default)]
        raids: Vec<String>,
        #[serde(default)]
        absent: Vec<String>,
        /// The officer's word on who was on the bench, late or present.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        marked: BTreeMap<String, Attendance>,
        /// What the sign-ups said. This is only sent to the game.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        signed_up: BTreeMap<String, Attendance>,
    },
    Reopen {
        at: i64,
    },
    VoidNight {
        at: i64,
    },
    /// A correction from the bot also says when it was `made`, which may be before the night that it waits for.
    Correct {
        at: i64,
        made: Option<i64>,
        follows: Option<i64>,
        player: String,
        item: ItemId,
        amount: Amount,
        #[serde(default)]
        opening: bool,
        /// For an opening balance, a number that the rows of one file share.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        batch: Option<u32>,
        /// The correction is part of a clear, which is for this name alone even where characters share their bonuses.
        #[serde(default, skip_serializing_if = "Not::not")]
        of_a_clear: bool,
    },
    Clear {
        at: i64,
        made: Option<i64>,
        follows: Option<i64>,
        player: Option<String>,
        #[serde(default)]
        removal: bool,
    },
    Member {
        at: i64,
        player: String,
        #[serde(default)]
        on: bool,
    },
    Standing {
        from: i64,
        player: String,
        standing: Standing,
    },
    /// Lua has no null, so a rule is a name and, unless it is turned off, a value.
    Rule {
        from: i64,
        name: String,
        #[serde(default)]
        value: Value,
    },
    Repeat {
        player: String,
        item: ItemId,
        #[serde(default)]
        allowed: bool,
    },
    Crafted {
        player: String,
        item: ItemId,
        made: Option<i64>,
    },
    Class {
        player: String,
        class: Option<String>,
    },
    ItemName {
        item: ItemId,
        name: String,
    },
    PhaseStart {
        at: i64,
        night: Option<i32>,
    },
    /// Makes one raid active or inactive, or every raid active if none is named.
    PhaseRaid {
        at: i64,
        raid: Option<String>,
        #[serde(default)]
        active: bool,
    },
    KillCount {
        raid: String,
        boss: String,
        counted: i64,
        count: Option<u32>,
    },
    Alias {
        name: String,
        means: String,
    },
    /// With no `main`, the player is no longer an alt.
    Alt {
        player: String,
        main: Option<String>,
    },
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct GameAward {
    pub id: String,
    pub at: i64,
    pub item: u32,
    pub item_name: Option<String>,
    pub winner: Option<String>,
    pub awarder: Option<String>,
    pub sheet: Option<String>,
    pub reserved: Option<bool>,
    /// The reserved item that this win filled, if that item has another id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reserve: Option<ItemId>,
    pub off_spec: bool,
    pub bonus_loot: bool,
    pub gold: Option<u32>,
    pub boosted: bool,
    /// Each roll's player, amount, time, bracket and class, with 0 or empty text for what is unknown.
    pub rolls: Vec<(String, u32, i64, String, String)>,
    /// The bonus that the addon added to each of `rolls`, if the addon decided the roll-off.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bonuses: Vec<u32>,
    /// The sum of the rolls' times and amounts. The game gets this in place of the rolls, as it is enough to find
    /// repeats.
    pub roll_off: Option<i64>,
    /// Those who rolled and were at no kill of the night. This field and the next are only sent to the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rollers: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trade: Option<GameTrade>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct GameTrade {
    pub from: String,
    pub resets: Resets,
}

impl From<&Trade> for GameTrade {
    fn from(trade: &Trade) -> Self {
        Self { from: trade.from.to_string(), resets: trade.resets }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct GameSheet {
    /// The sheet's id or, if it has none, `csv:` and the time of its import.
    pub id: String,
    pub updated: Option<i64>,
    pub starts: Option<i64>,
    pub imported: Option<i64>,
    pub hidden: bool,
    pub players: Vec<GameReserver>,
    pub hard: Vec<(ItemId, String, String)>,
    /// Whether the sheet did not come through Gargul. This field and those below are only sent to the game.
    pub typed: bool,
    /// The nights that the sheet is known to serve. If `named` is set, it serves no others.
    pub nights: Vec<i32>,
    pub named: bool,
    pub no_turnover: bool,
    /// The sheet is that of a raid in Discord, so its names are exact and the addon's own copies give way to it.
    #[serde(skip_serializing_if = "Not::not")]
    pub locked: bool,
    /// The text that loads such a sheet into Gargul, until its raid is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gargul: Option<String>,
    /// Who had signed up for such a raid when it locked, who was on its bench, and who had signed out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub expected: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bench: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub out: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct GameReserver {
    pub name: String,
    /// The player to whom Gargul gave these reserves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taken_for: Option<String>,
    pub class: Option<String>,
    pub note: String,
    pub plus_ones: Option<u32>,
    pub items: Vec<ItemId>,
}

/// The addon numbers nights from 1 January 1970.
pub(super) fn night_number(night: Night) -> i32 {
    night.0.to_epoch_days()
}

pub(super) fn numbered_night(number: i32) -> Option<Night> {
    Moment::plausible(i64::from(number) * crate::game::DAY).and(NaiveDate::from_epoch_days(number)).map(Night)
}

pub(super) fn rule_fact(from: Moment, rule: Rule) -> GameFact {
    let (name, value) = rule.name_and_value();
    GameFact::Rule { from: from.0, name, value }
}
