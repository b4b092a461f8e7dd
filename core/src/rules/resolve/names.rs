//! Who is who within a team? One player is `Gorrim-ExampleRealm` on an award, `Gorrim` on a roll and `gorrim` on a
//! sheet, while a visitor from another realm may be a Gorrim too. Officers' answers outrank every guess.

use super::{copies::Settled, decisions::Alias, placing::Placed, redirects::Redirects, typos};
use crate::{
    game::{Character, Name, Night},
    records::{Award, Roll},
    rules::tally::Player,
    text::unaccented,
};
use borsh::{BorshDeserialize, BorshSerialize};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
};

/// Everything known of one bare name.
#[derive(Default, BorshSerialize, BorshDeserialize)]
struct BareName {
    written: String,
    /// The realms that the name has been met on, beginning with the realm that the bare name means.
    realms: Vec<Realm>,
    /// The nights on which somebody of this name won or rolled.
    seen: BTreeSet<Night>,
}

#[derive(BorshSerialize, BorshDeserialize)]
struct Realm {
    key: String,
    written: String,
    seen: BTreeSet<Night>,
}

/// A name on a sheet that may mean somebody else.
#[derive(Debug, Clone, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(crate) struct UncertainName {
    pub typed: Name,
    pub could_be: Vec<Name>,
    pub why: Uncertainty,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(crate) enum Uncertainty {
    /// The name can mean only one player: it lacks accents or a last name, or is a typo that Gargul put right.
    Corrected,
    /// Gargul gave this name's reserves to somebody who is known to be another player. Here they stay with this name.
    NotMerged,
    /// The name fits several characters.
    Ambiguous,
    /// The name may be a typo for another, and counts as a player of its own until an officer says so.
    Similar,
    /// Gargul took the name for another, but it counts as a player of its own until an officer agrees.
    RepairedByGargul,
}

impl Uncertainty {
    /// Whether an officer has to answer. Otherwise the name is settled, and officers are only told.
    pub fn is_open(self) -> bool {
        !matches!(self, Self::Corrected | Self::NotMerged)
    }
}

#[derive(Default, BorshSerialize, BorshDeserialize)]
pub(crate) struct Names {
    known: HashMap<String, BareName>,
    /// Redirects join characters as `qualified` gives them, so that `Gorrim` and `Gorrim-Home` move together.
    redirects: Redirects,
    pub uncertain: Vec<UncertainName>,
}

impl Names {
    pub fn learn<'a>(
        awards: &[(Night, &Settled)],
        sheets: &[Placed],
        aliases: &[Alias],
        others: impl Iterator<Item = &'a Name>,
    ) -> Self {
        let mut names = Self::default();
        names.note_awards(awards);
        let others: Vec<&Name> = others.collect();
        for reserver in sheets.iter().flat_map(|placed| &placed.in_force().reservers) {
            reserver.taken_for.iter().chain([&reserver.name]).for_each(|name| _ = names.note(name));
        }
        for name in &others {
            names.note(name);
        }
        for alias in aliases {
            alias.means.iter().chain([&alias.name]).for_each(|name| _ = names.note(name));
        }
        names.rank_realms(awards, aliases);
        names.guess_accents(sheets, aliases);
        names.follow(aliases);
        names.find_namesakes(sheets, aliases);
        for typo in typos::find(&names, awards, sheets, aliases, &others) {
            if let (Uncertainty::Corrected, [meant]) = (typo.why, &typo.could_be[..]) {
                let [from, to] = [&typo.typed, meant].map(|name| names.qualified(name.character()));
                names.redirects.join(from, to, false);
            }
            names.uncertain.push(typo);
        }
        names
    }

    /// Applies officers' answers in the order they were given, on top of the guesses.
    fn follow(&mut self, aliases: &[Alias]) {
        for alias in aliases.iter().filter(|alias| !picks_realm(&alias.name, alias.means.as_ref())) {
            let from = self.qualified(alias.name.character());
            match &alias.means {
                Some(means) => self.redirects.join(from, self.qualified(means.character()), alias.is_rename),
                None => self.redirects.remove(&from),
            }
        }
        let mut uncertain = std::mem::take(&mut self.uncertain);
        uncertain.retain(|uncertain| uncertain.why != Uncertainty::Corrected || self.is_merged(&uncertain.typed));
        self.uncertain = uncertain;
    }

    fn note_awards(&mut self, awards: &[(Night, &Settled)]) {
        // Each spelling is handled once, in order of appearance, because folding a name is the slow part.
        let (mut spellings, mut nights) = (Vec::new(), HashMap::new());
        for (night, one) in awards {
            let rollers = one.rolls.iter().map(|roll| roller(roll, &one.award, &one.rolls));
            for name in one.award.winner.iter().cloned().chain(rollers) {
                nights
                    .entry(name)
                    .or_insert_with_key(|name| {
                        spellings.push(name.clone());
                        Vec::new()
                    })
                    .push(*night);
            }
        }
        for name in spellings {
            let (nights, key) = (nights.remove(&name).unwrap_or_default(), name.realm_key());
            let known = self.note(&name);
            known.seen.extend(&nights);
            if let Some(realm) = known.realms.iter_mut().find(|realm| Some(&realm.key) == key.as_ref()) {
                realm.seen.extend(nights);
            }
        }
    }

    /// A bare name means whom an officer said, or who was renamed to it. Failing that it is the
    /// regular and not the visitor: whoever was seen on more nights, or else is from a looter's
    /// realm, or else was met first.
    fn rank_realms(&mut self, awards: &[(Night, &Settled)], aliases: &[Alias]) {
        let looters: HashSet<&Name> = awards.iter().filter_map(|(_, one)| one.award.awarder.as_ref()).collect();
        let home: HashSet<String> = looters.into_iter().filter_map(Name::realm_key).collect();
        let mut said: HashMap<String, Option<String>> = HashMap::new();
        for Alias { name, means, is_rename } in aliases {
            match means {
                Some(to) if *is_rename || picks_realm(name, Some(to)) => _ = said.insert(to.bare_key(), to.realm_key()),
                None if name.realm().is_none() => _ = said.remove(&name.bare_key()),
                _ => {}
            }
        }
        for (key, known) in &mut self.known {
            let said = said.get(key).and_then(Option::as_ref);
            known
                .realms
                .sort_by_key(|realm| Reverse((said == Some(&realm.key), realm.seen.len(), home.contains(&realm.key))));
        }
    }

    fn note(&mut self, name: &Name) -> &mut BareName {
        let known = self.known.entry(name.bare_key()).or_default();
        if known.written.is_empty() {
            known.written = name.written();
        }
        if let (Some(key), Some(realm)) = (name.realm_key(), name.realm())
            && known.realms.iter().all(|other| other.key != key)
        {
            known.realms.push(Realm { key, written: realm.replace([' ', '-'], ""), seen: BTreeSet::new() });
        }
        known
    }

    /// `Eloise` on a sheet is the `Eloìse` who rolled that night, unless both exist.
    fn guess_accents(&mut self, sheets: &[Placed], aliases: &[Alias]) {
        let mut active: HashMap<String, Vec<(&String, &BareName)>> = HashMap::new();
        for (key, known) in self.known.iter().filter(|(_, known)| !known.seen.is_empty()) {
            active.entry(unaccented(key)).or_default().push((key, known));
        }
        let rosters: Vec<HashSet<String>> = sheets
            .iter()
            .map(|placed| placed.in_force().reservers.iter().map(|reserver| reserver.name.bare_key()).collect())
            .collect();

        let mut meant: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for (placed, on_sheet) in sheets.iter().zip(&rosters) {
            for reserver in &placed.in_force().reservers {
                let key = reserver.name.bare_key();
                // Gargul saw the corrected name in the raid, which serves other weeks' sheets too.
                if let Some(typed) = &reserver.typed_as {
                    meant.entry(typed.bare_key()).or_default().insert(key.clone());
                }
                let there = |known: &BareName| !placed.nights.is_disjoint(&known.seen);
                let alike = active.get(&unaccented(&key)).into_iter().flatten();
                let candidates = alike.filter(|(other, known)| !on_sheet.contains(*other) && there(known));
                meant.entry(key).or_default().extend(candidates.map(|(other, _)| (*other).clone()));
            }
        }

        for (typed, mut candidates) in meant {
            candidates
                .retain(|other| !rosters.iter().any(|on_sheet| on_sheet.contains(&typed) && on_sheet.contains(other)));
            let is_real = self.known.get(&typed).is_none_or(|known| !known.seen.is_empty());
            let character = Character { name: typed, realm: None };
            if is_real || candidates.is_empty() || aliases.iter().any(|alias| alias.name.bare_key() == character.name) {
                continue;
            }
            let could_be = candidates.iter().map(|name| Character { name: name.clone(), realm: None }).collect();
            let only = candidates.first().filter(|_| candidates.len() == 1);
            let why = if only.is_some() { Uncertainty::Corrected } else { Uncertainty::Ambiguous };
            self.ask(&character, could_be, why);
            let Some(only) = only else { continue };
            let realms = self.realms(&character.name).iter().map(|realm| Some(realm.key.clone()));
            for realm in realms.chain([None]).collect::<Vec<_>>() {
                let typed = Character { name: character.name.clone(), realm: realm.clone() };
                self.redirects.join(typed, self.qualified(Character { name: only.clone(), realm }), false);
            }
        }
    }

    fn find_namesakes(&mut self, sheets: &[Placed], aliases: &[Alias]) {
        let reservers = sheets.iter().flat_map(|placed| &placed.in_force().reservers);
        let bare: BTreeSet<Character> =
            reservers.map(|reserver| reserver.name.character()).filter(|typed| typed.realm.is_none()).collect();
        for typed in bare {
            let answers = |alias: &Alias| {
                alias.name.character() == typed
                    && (alias.means.is_none() || picks_realm(&alias.name, alias.means.as_ref()))
            };
            if self.is_shared(&typed.name) && !aliases.iter().any(answers) {
                self.ask(&typed, self.namesakes(&typed.name).collect(), Uncertainty::Ambiguous);
            }
        }
    }

    fn realms(&self, bare: &str) -> &[Realm] {
        self.known.get(bare).map_or(&[], |known| &known.realms)
    }

    fn namesakes(&self, bare: &str) -> impl Iterator<Item = Character> {
        self.realms(bare).iter().map(move |realm| Character { name: bare.to_owned(), realm: Some(realm.key.clone()) })
    }

    /// Whether different players have had this name, on different realms.
    fn is_shared(&self, bare: &str) -> bool {
        self.realms(bare).len() > 1
            && self.namesakes(bare).map(|who| self.redirects.resolve(&who).clone()).collect::<HashSet<_>>().len() > 1
    }

    fn ask(&mut self, typed: &Character, could_be: Vec<Character>, why: Uncertainty) {
        let could_be = could_be.iter().filter_map(|character| Name::new(&self.spell(character, true))).collect();
        self.uncertain.extend(Name::new(&self.spell(typed, true)).map(|typed| UncertainName { typed, could_be, why }));
    }

    fn spell(&self, character: &Character, with_realm: bool) -> String {
        let Some(known) = self.known.get(&character.name) else { return character.name.clone() };
        let realm = known.realms.iter().find(|realm| with_realm && Some(&realm.key) == character.realm.as_ref());
        realm.map_or_else(|| known.written.clone(), |realm| format!("{}-{}", known.written, realm.written))
    }

    /// The character with the realm that its bare name means, if it has none and the team has met the name on a realm.
    fn qualified(&self, who: Character) -> Character {
        let realm = who.realm.or_else(|| self.realms(&who.name).first().map(|realm| realm.key.clone()));
        Character { name: who.name, realm }
    }

    fn identify(&self, name: &Name) -> Character {
        self.redirects.resolve(&self.qualified(name.character())).clone()
    }

    pub fn player(&self, name: &Name) -> Player {
        let who = self.identify(name);
        Player(if self.known.contains_key(&who.name) {
            self.spell(&who, self.is_shared(&who.name)).into()
        } else {
            name.written().into()
        })
    }

    /// Whether `from` means `to`, as things stand.
    pub fn leads_to(&self, from: &Name, to: &Name) -> bool {
        self.redirects.leads(&self.qualified(from.character()), &self.qualified(to.character()))
    }

    /// The characters that go, or went, by this very name. There are several only if the name has no realm.
    pub fn bearers(&self, name: &Name) -> Vec<Name> {
        let spelt = |who: Character| Name::new(&self.spell(&who, true));
        if name.realm().is_none() && self.is_shared(&name.bare_key()) {
            self.namesakes(&name.bare_key()).filter_map(spelt).collect()
        } else {
            Vec::from_iter(
                spelt(self.qualified(name.character())).filter(|full| full.realm().is_some()).or(Some(name.clone())),
            )
        }
    }

    /// Whether the team has met this character. A realm that it has never seen the name on is
    /// somebody else.
    pub fn knows(&self, name: &Name) -> bool {
        let on_realm = |known: &BareName| {
            name.realm_key()
                .is_none_or(|realm| known.realms.is_empty() || known.realms.iter().any(|other| other.key == realm))
        };
        self.known.get(&name.bare_key()).is_some_and(on_realm)
    }

    /// Whether the name now stands for a player who was somebody else before.
    pub fn is_merged(&self, name: &Name) -> bool {
        self.redirects.is_merged(&self.qualified(name.character()))
    }

    /// Whether a character of this very spelling has won or rolled.
    pub fn has_played(&self, name: &Name) -> bool {
        self.known.get(&name.bare_key()).is_some_and(|known| !known.seen.is_empty())
    }

    /// Each bare name that has won or rolled, with the nights on which it did.
    pub(super) fn active(&self) -> impl Iterator<Item = (Name, &BTreeSet<Night>)> {
        let active = self.known.values().filter(|known| !known.seen.is_empty());
        active.filter_map(|known| Some((Name::new(&known.written)?, &known.seen)))
    }

    /// The name to store for a player: with the realm, so that it outlasts a namesake's arrival.
    pub fn in_full(&self, player: &Player) -> Option<Name> {
        Name::new(&self.spell(&self.identify(&Name::new(&player.0)?), true))
    }
}

/// Whether an answer such as `Ann is Ann-Away` only says which realm a bare name means. That merges no players.
pub(crate) fn picks_realm(name: &Name, means: Option<&Name>) -> bool {
    name.realm().is_none() && means.is_some_and(|means| means.realm().is_some() && means.bare_key() == name.bare_key())
}

/// Who made a roll. A bare name proves nothing about its realm, unless the same roll-off names
/// a namesake with another: then the bare one is from the looter's.
pub(crate) fn roller(roll: &Roll, award: &Award, rolls: &[Roll]) -> Name {
    let at_home = || {
        let looter = award.awarder.as_ref().filter(|_| roll.player.realm().is_none())?;
        let is_visitor = |other: &Roll| {
            other.player.bare() == roll.player.bare()
                && other.player.realm_key().is_some_and(|realm| Some(realm) != looter.realm_key())
        };
        rolls.iter().any(is_visitor).then(|| Name::new(&format!("{}-{}", roll.player, looter.realm()?)))?
    };
    at_home().unwrap_or_else(|| roll.player.clone())
}
