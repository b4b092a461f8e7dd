//! What every addon is told of a sheet: who reserved what, under which name, and with which bonus.

use crate::{
    game::{
        ItemId, Night, SheetId,
        catalog::{self, Raid},
    },
    loot::{View, roster::Classes},
    records::{Class, Reserver, Sheet, Standing},
    report::{Line, say},
    rules::{resolve::sheets::raids_of, tally::Player},
    text::some_listed,
};
use std::collections::{BTreeMap, BTreeSet};

/// How many players or items a line of instructions names.
pub(super) const MOST_NAMED: usize = 10;

pub(super) struct Outgoing<'a> {
    pub view: View<'a>,
    pub id: &'a SheetId,
    pub sheet: &'a Sheet,
    pub night: Option<Night>,
    pub raids: BTreeSet<Raid>,
    pub hidden: bool,
    pub entries: Vec<Entry<'a>>,
}

pub(super) struct Entry<'a> {
    pub reserver: &'a Reserver,
    pub player: Player,
    /// The character's name as the game spells it, without a realm.
    pub name: String,
    pub class: Option<Class>,
    pub standing: Standing,
    /// Tonight, if the sheet is that of a raid which was announced for tonight.
    during: Option<Night>,
    /// The next night on which the sheet can be used.
    night: Night,
}

impl<'a> Outgoing<'a> {
    pub fn of(view: View<'a>, id: &SheetId) -> Option<Self> {
        let placed = view.ledger.sheet(id).map(|sheet| &sheet.placed);
        let (id, versions) = placed
            .map(|placed| (&placed.id, &placed.versions))
            .or_else(|| view.book.routed.sheets.get_key_value(id))?;
        let sheet: &Sheet = versions.in_force();
        let night = placed.and_then(|placed| placed.nights.first().copied());
        let (names, classes) = (&view.ledger.names, Classes::new(view));
        let during = Some(view.tonight())
            .filter(|tonight| placed.is_some_and(|placed| placed.is_of_a_raid() && placed.nights.contains(tonight)));
        let next = night.unwrap_or(view.tonight()).max(view.coming_night());
        let entry = |reserver: &'a Reserver| {
            let player = names.player(&reserver.name);
            // Addons look reserves up by the name as the game spells it, so a typo is put right, but a character who
            // only shares somebody's bonuses keeps their own name.
            let name =
                if names.has_played(&reserver.name) { reserver.name.written() } else { player.bare().to_owned() };
            let standing = view.ledger.standing_on(&player, night.unwrap_or(view.tonight()).max(view.tonight()));
            Entry {
                reserver,
                name,
                class: classes.of(&player).or(reserver.class),
                standing,
                player,
                during,
                night: next,
            }
        };
        let hidden = placed.map_or(versions.organiser_hid() != Some(false), |placed| placed.hidden);
        let entries = sheet.reservers.iter().map(entry).collect();
        Some(Self { view, id, sheet, night, raids: raids_of(sheet), hidden, entries })
    }

    /// The last month's open nights in the sheet's raids, whose bonuses are still missing.
    pub fn unclosed_before(&self) -> Vec<Night> {
        let (ledger, tonight) = (self.view.ledger, self.view.tonight());
        let until = self.night.unwrap_or(tonight).min(tonight.plus(1));
        let recent = ledger.nights.range(until.plus(-30)..until);
        recent
            .filter(|(date, night)| ledger.is_open(**date) && !night.reserved_raids.is_disjoint(&self.raids))
            .map(|(date, _)| *date)
            .collect()
    }

    /// The pug rule, for an addon that always adds bonuses. `None` if no pug reserved.
    pub fn pug_rule(&self) -> Option<Line> {
        let pugs = self.entries.iter().filter(|entry| entry.standing == Standing::Pug);
        let pugs: Vec<String> = pugs.map(|entry| entry.player.to_string()).collect();
        (!pugs.is_empty()).then(|| {
            say![
                "Apply the pug rule yourself: if a pug ties or beats the guild's best plain roll, no bonus counts. Pugs: ",
                some_listed(pugs.into_iter(), MOST_NAMED),
                "."
            ]
        })
    }
}

impl Entry<'_> {
    /// The name with its realm as the game spells that, if the team knows two characters of this name.
    pub fn full_name(&self) -> String {
        let known = self.player.0.split_once('-');
        // A character who shares another's bonuses need not share their realm.
        let realm = known.filter(|(name, _)| *name == self.name).map(|(_, realm)| realm);
        let realm = realm.or_else(|| self.reserver.name.realm().filter(|_| self.player.bare() != self.name));
        realm.map_or_else(|| self.name.clone(), |realm| format!("{}-{}", self.name, realm.replace([' ', '-'], "")))
    }

    /// Each reserved item as the thing that drops, with how many times it was reserved.
    pub fn drops(&self) -> BTreeMap<ItemId, usize> {
        let mut drops = BTreeMap::new();
        for reserve in &self.reserver.reserves {
            *drops.entry(catalog::as_dropped(reserve.item)).or_default() += 1;
        }
        drops
    }

    /// What is added to the player's roll for the item.
    pub fn bonus(&self, view: View, item: ItemId) -> u32 {
        let (player, item) = (&self.player, catalog::as_dropped(item));
        match self.during {
            _ if !self.standing.earns() => 0,
            Some(night) => view.ledger.bonuses_on(night).during(player, item),
            None => view.ledger.bonuses_on(self.night).of(player, item),
        }
    }
}
