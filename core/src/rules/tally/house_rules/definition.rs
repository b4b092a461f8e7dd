//! What a house rule declares, and what the tally shows it.

use super::InForce;
use crate::{
    game::{ItemId, Night, pack::PackedAs},
    records::Rule,
    rules::tally::{Cause, Player, Reserved, Tally},
};
use serde_json::Value;
use std::{fmt, ops::RangeInclusive, sync::LazyLock};

/// A house rule with its setting. The type's `Default` is the setting of a team that has never changed the rule.
pub(crate) trait HouseRule {
    /// The setting as the journal stores it. The addon knows the rule by the same name.
    fn stored(&self) -> Rule;

    fn values(&self) -> Values;

    /// The setting as `/rules show` and the log word it, without a full stop.
    fn sentence(&self) -> String;

    /// The rule's part of `/pb rules` in game, if it has one.
    fn addon_command(&self) -> Option<AddonCommand> {
        None
    }

    /// Every cause that `withhold` and `after_close` can give.
    fn causes(&self) -> &'static [RuleCause] {
        &[]
    }

    /// The reason why a lost reserve earns nothing, if this rule gives one.
    fn withhold(&self, _: &Earning) -> Option<Cause> {
        None
    }

    /// Takes a bonus before it earns, and the total that the increment and the earlier rules give it. If this rule
    /// changes that total, returns the new one, and the reason as a history words it.
    fn adjust(&self, _before: u32, _total: u32) -> Option<(u32, &'static str)> {
        None
    }

    /// Runs for each player who may earn, after all of a night's earning. Returns changed bonuses with their totals.
    fn after_close(&self, _: &PlayerNight) -> Vec<(ItemId, Cause, u32)> {
        Vec::new()
    }

    fn set(&mut self, setting: Self) -> &Self
    where
        Self: Sized,
    {
        *self = setting;
        self
    }
}

/// The settings that an officer may choose for a rule.
pub(crate) enum Values {
    Switch,
    Number(RangeInclusive<u32>),
    /// A number from 1 up to this one, or off. The bot takes 0 for off.
    NumberOrOff(u32),
    WeekdayOrOff,
}

/// How `/pb rules` sets and shows a rule.
pub(crate) struct AddonCommand {
    /// Where `/pb rules` lists the rule, from 1.
    pub place: u8,
    pub word: &'static str,
    pub title: &'static str,
    /// The reply to setting the rule, with `%s` for the value.
    pub on: &'static str,
    pub off: &'static str,
}

/// A reserve that would earn if there were no house rules.
pub(crate) struct Earning<'a> {
    pub tally: &'a Tally,
    pub night: Night,
    pub reserved: &'a Reserved,
    /// Whether the item dropped that night, under its own id or a linked one.
    pub dropped: bool,
    pub before: u32,
}

/// One player's reserves on a night that is being closed.
pub(crate) struct PlayerNight<'a> {
    pub tally: &'a Tally,
    pub player: &'a Player,
    pub reserves: &'a [Reserved],
}

/// The wording of one reason why a house rule withheld or took points.
#[derive(Debug, PartialEq)]
pub(crate) struct RuleCause {
    /// The `cause` in JSON rows.
    pub name: &'static str,
    /// The reason in a bonus's history. `{before}` is the bonus before, and `{night}` is the night that the cause names.
    pub history: &'static str,
    pub summary: Summary,
    /// The cause as the addon's function returns it, and as the addon counts it after a close.
    pub addon_name: &'static str,
    /// The heading in the addon's receipt.
    pub addon_heading: &'static str,
}

/// How digests and receipts sum up a night's steps of one cause, with the label that they use.
#[derive(Debug, PartialEq)]
pub(crate) enum Summary {
    /// Nothing was earned, and the players are named.
    Players(&'static str),
    /// Nothing was earned, and the reserves are counted.
    Reserves(&'static str),
    /// Points were lost. A digest lists each bonus, and a receipt counts them.
    Losses(&'static str),
}

impl RuleCause {
    /// The causes of every rule, in the order of the rules.
    pub fn all() -> &'static [&'static Self] {
        static ALL: LazyLock<Vec<&RuleCause>> =
            LazyLock::new(|| InForce::default().in_order().flat_map(|rule| rule.causes()).collect());
        &ALL
    }

    pub fn is_loss(&self) -> bool {
        matches!(self.summary, Summary::Losses(_))
    }
}

impl PackedAs for &'static RuleCause {
    type Packed = u8;

    fn packed(&self) -> u8 {
        RuleCause::all().iter().position(|cause| cause == self).expect("its rule should list the cause") as u8
    }

    fn unpacked(position: u8) -> Option<Self> {
        RuleCause::all().get(usize::from(position)).copied()
    }
}

impl Rule {
    /// The setting to store for what an officer asked, or the range that the number is outside.
    pub(crate) fn checked(self) -> Result<Self, RangeInclusive<u32>> {
        let (name, value) = self.name_and_value();
        let number = value.as_u64().and_then(|number| u32::try_from(number).ok());
        match (InForce::default().set(self).values(), number) {
            (Values::Number(range), Some(number)) if !range.contains(&number) => Err(range),
            (Values::NumberOrOff(most), Some(number)) if number > most => Err(0..=most),
            (Values::NumberOrOff(_), Some(0)) => Ok(Self::named(&name, &Value::Null).unwrap_or(self)),
            _ => Ok(self),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&InForce::default().set(*self).sentence())
    }
}
