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
use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};
use std::{
    borrow::Cow,
    cell::LazyCell,
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

/// A name without accents is compared with this many spellings of it, so that the cost stays linear.
const SPELLINGS_COMPARED: usize = 20;

/// Everything known of one bare name.
#[derive(Default, BorshSerialize, BorshDeserialize)]
struct BareName {
    written: String,
    /// The realms that the name has been met on, in order of key.
    realms: Vec<Realm>,
    /// The place of the realm that the bare name means.
    usual: usize,
    /// The nights on which somebody of this name won or rolled.
    seen: BTreeSet<Night>,
}

#[derive(BorshSerialize, BorshDeserialize)]
struct Realm {
    key: String,
    written: String,
    seen: BTreeSet<Night>,
    /// The realm's place among the name's realms, the likeliest first. Until they are ranked, the first met is first.
    rank: usize,
}

impl BareName {
    /// Where a realm is among the name's realms, or else where it would go.
    fn place_of(&self, key: &str) -> Result<usize, usize> {
        self.realms.binary_search_by(|realm| realm.key.as_str().cmp(key))
    }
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
    /// The player of each spelling that has been met, since a few dozen names come up thousands of times.
    players: HashMap<Name, Player>,
}

impl Names {
    pub fn learn<'a>(
        awards: &[(Night, &Settled)],
        sheets: &[Placed],
        aliases: &[Alias],
        others: impl Iterator<Item = &'a Name>,
    ) -> Self {
        let mut names = Self::default();
        let in_game = names.note_awards(awards);
        let others: Vec<&Name> = others.collect();
        let reservers = sheets.iter().flat_map(|placed| &placed.in_force().reservers);
        let on_sheets = reservers.flat_map(|reserver| reserver.taken_for.iter().chain([&reserver.name]));
        let signed_up = sheets.iter().flat_map(|placed| &placed.in_force().signed_up).flat_map(|all| all.everybody());
        let typed = spellings(on_sheets.chain(others.iter().copied()).chain(signed_up));
        for name in &typed {
            names.note(name);
        }
        for alias in aliases {
            alias.means.iter().chain([&alias.name]).for_each(|name| _ = names.note(name));
        }
        names.rank_realms(awards, aliases);
        let exact = exact_names(sheets);
        names.guess_accents(sheets, aliases, &exact);
        names.follow(aliases);
        names.find_namesakes(sheets, aliases);
        for typo in typos::find(&names, awards, sheets, aliases, &others, &exact) {
            if let (Uncertainty::Corrected, [meant]) = (typo.why, &typo.could_be[..]) {
                let [from, to] = [&typo.typed, meant].map(|name| names.qualified(name.character()));
                names.redirects.join(from, to, false);
            }
            names.uncertain.push(typo);
        }
        let met = in_game.iter().chain(typed);
        names.players = met.map(|name| (name.clone(), names.player(name))).collect();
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

    /// Returns the spellings of those who won or rolled.
    fn note_awards(&mut self, awards: &[(Night, &Settled)]) -> Vec<Name> {
        let mut spellings: IndexMap<Cow<Name>, Vec<Night>, RandomState> = IndexMap::default();
        for (night, one) in awards {
            let rollers = one.rolls.iter().map(roller(&one.award, &one.rolls));
            for name in one.award.winner.iter().map(Cow::Borrowed).chain(rollers) {
                let nights = spellings.entry(name).or_default();
                nights.extend((nights.last() != Some(night)).then_some(night));
            }
        }
        for (name, nights) in &spellings {
            let key = name.realm_key();
            let known = self.note(name);
            known.seen.extend(nights);
            if let Some(place) = key.and_then(|key| known.place_of(&key).ok()) {
                known.realms[place].seen.extend(nights);
            }
        }
        spellings.into_keys().map(Cow::into_owned).collect()
    }

    /// A bare name means whom an officer said, or who was renamed to it. Failing that it is the
    /// regular and not the visitor: whoever was seen on more nights, or else is from a looter's
    /// realm, or else was met first.
    fn rank_realms(&mut self, awards: &[(Night, &Settled)], aliases: &[Alias]) {
        let looters = spellings(awards.iter().filter_map(|(_, one)| one.award.awarder.as_ref()));
        let home: HashSet<String> = looters.into_iter().filter_map(Name::realm_key).collect();
        let mut said: HashMap<String, Option<String>> = HashMap::default();
        for Alias { name, means, is_rename } in aliases {
            match means {
                Some(to) if *is_rename || picks_realm(name, Some(to)) => _ = said.insert(to.bare_key(), to.realm_key()),
                None if name.realm().is_none() => _ = said.remove(&name.bare_key()),
                _ => {}
            }
        }
        for (key, known) in &mut self.known {
            let said = said.get(key).and_then(Option::as_ref);
            let mut ranked: Vec<(usize, &mut Realm)> = known.realms.iter_mut().enumerate().collect();
            ranked.sort_by_key(|(_, realm)| {
                (Reverse((said == Some(&realm.key), realm.seen.len(), home.contains(&realm.key))), realm.rank)
            });
            known.usual = ranked.first().map_or(0, |(place, _)| *place);
            ranked.into_iter().enumerate().for_each(|(rank, (_, realm))| realm.rank = rank);
        }
    }

    fn note(&mut self, name: &Name) -> &mut BareName {
        let known = self.known.entry(name.bare_key()).or_default();
        if known.written.is_empty() {
            known.written = name.written();
        }
        if let (Some(key), Some(realm)) = (name.realm_key(), name.realm())
            && let Err(place) = known.place_of(&key)
        {
            let (written, rank) = (realm.replace([' ', '-'], ""), known.realms.len());
            known.realms.insert(place, Realm { key, written, seen: BTreeSet::new(), rank });
        }
        known
    }

    /// `Eloise` on a sheet is the `Eloìse` who rolled that night, unless both exist. If a raid's sheet has that spelling
    /// too, it is among the `exact` names, and an officer has to say.
    fn guess_accents<'a>(&mut self, sheets: &'a [Placed], aliases: &[Alias], exact: &HashSet<String>) {
        let mut active: HashMap<String, Vec<(&String, &BareName)>> = HashMap::default();
        for (key, known) in self.known.iter().filter(|(_, known)| !known.seen.is_empty()) {
            active.entry(unaccented(key)).or_default().push((key, known));
        }
        for spellings in active.values_mut() {
            spellings.sort_by_key(|(key, known)| (Reverse(known.seen.len()), *key));
            spellings.truncate(SPELLINGS_COMPARED);
        }
        // Only a name that was never seen in game can mean another, so most sheets need no look.
        let typed = |placed: &'a Placed| {
            placed.in_force().reservers.iter().flat_map(|reserver| reserver.typed_as.iter().chain([&reserver.name]))
        };
        let mut unseen = spellings(sheets.iter().flat_map(typed));
        unseen.retain(|name| !self.has_played(name));
        let sheets = Vec::from_iter(sheets.iter().filter(|placed| typed(placed).any(|name| unseen.contains(name))));
        let rosters: Vec<HashSet<String>> = sheets
            .iter()
            .map(|placed| placed.in_force().reservers.iter().map(|reserver| reserver.name.bare_key()).collect())
            .collect();

        let mut meant: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for (placed, on_sheet) in sheets.iter().zip(&rosters).filter(|(placed, _)| !placed.is_of_a_raid()) {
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

        let answered: HashSet<String> = aliases.iter().map(|alias| alias.name.bare_key()).collect();
        for (typed, mut candidates) in meant {
            if self.known.get(&typed).is_none_or(|known| !known.seen.is_empty()) || answered.contains(&typed) {
                continue;
            }
            candidates
                .retain(|other| !rosters.iter().any(|on_sheet| on_sheet.contains(&typed) && on_sheet.contains(other)));
            if candidates.is_empty() {
                continue;
            }
            let character = Character { name: typed, realm: None };
            let could_be = candidates.iter().map(|name| Character { name: name.clone(), realm: None }).collect();
            let why = match candidates.len() {
                1 if exact.contains(&character.name) => Uncertainty::Similar,
                1 => Uncertainty::Corrected,
                _ => Uncertainty::Ambiguous,
            };
            self.ask(&character, could_be, why);
            let Some(only) = candidates.first().filter(|_| why == Uncertainty::Corrected) else { continue };
            let realms = self.realms(&character.name).iter().map(|realm| Some(realm.key.clone()));
            for realm in realms.chain([None]).collect::<Vec<_>>() {
                let typed = Character { name: character.name.clone(), realm: realm.clone() };
                self.redirects.join(typed, self.qualified(Character { name: only.clone(), realm }), false);
            }
        }
    }

    fn find_namesakes(&mut self, sheets: &[Placed], aliases: &[Alias]) {
        let reservers = sheets.iter().flat_map(|placed| &placed.in_force().reservers);
        let typed = spellings(reservers.map(|reserver| &reserver.name)).into_iter().map(Name::character);
        let bare: BTreeSet<Character> = typed.filter(|typed| typed.realm.is_none()).collect();
        let answers =
            aliases.iter().filter(|alias| alias.means.is_none() || picks_realm(&alias.name, alias.means.as_ref()));
        let answered: HashSet<Character> = answers.map(|alias| alias.name.character()).collect();
        for typed in bare {
            if self.is_shared(&typed.name) && !answered.contains(&typed) {
                self.ask(&typed, self.namesakes(&typed.name).collect(), Uncertainty::Ambiguous);
            }
        }
    }

    fn realms(&self, bare: &str) -> &[Realm] {
        self.known.get(bare).map_or(&[], |known| &known.realms)
    }

    /// The characters of this name, beginning with the one that the bare name means.
    fn namesakes(&self, bare: &str) -> impl Iterator<Item = Character> {
        let mut realms = Vec::from_iter(self.realms(bare));
        realms.sort_by_key(|realm| realm.rank);
        realms.into_iter().map(move |realm| Character { name: bare.to_owned(), realm: Some(realm.key.clone()) })
    }

    /// Whether different players have had this name, on different realms.
    fn is_shared(&self, bare: &str) -> bool {
        let player = |realm: &Realm| {
            self.redirects.resolve(&Character { name: bare.to_owned(), realm: Some(realm.key.clone()) }).clone()
        };
        self.realms(bare).windows(2).any(|pair| player(&pair[0]) != player(&pair[1]))
    }

    fn ask(&mut self, typed: &Character, could_be: Vec<Character>, why: Uncertainty) {
        let could_be = could_be.iter().filter_map(|character| Name::new(&self.spell(character, true))).collect();
        self.uncertain.extend(Name::new(&self.spell(typed, true)).map(|typed| UncertainName { typed, could_be, why }));
    }

    fn spell(&self, character: &Character, with_realm: bool) -> String {
        let Some(known) = self.known.get(&character.name) else { return character.name.clone() };
        let realm =
            character.realm.as_ref().filter(|_| with_realm).and_then(|key| known.realms.get(known.place_of(key).ok()?));
        realm.map_or_else(|| known.written.clone(), |realm| format!("{}-{}", known.written, realm.written))
    }

    /// The character with the realm that its bare name means, if it has none and the team has met the name on a realm.
    fn qualified(&self, who: Character) -> Character {
        let usual = |known: &BareName| Some(known.realms.get(known.usual)?.key.clone());
        let realm = who.realm.or_else(|| usual(self.known.get(&who.name)?));
        Character { name: who.name, realm }
    }

    fn identify(&self, name: &Name) -> Character {
        self.redirects.resolve(&self.qualified(name.character())).clone()
    }

    pub fn player(&self, name: &Name) -> Player {
        if let Some(player) = self.players.get(name) {
            return player.clone();
        }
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
            name.realm_key().is_none_or(|realm| known.realms.is_empty() || known.place_of(&realm).is_ok())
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

/// The bare names on raids' own sheets. Their players chose them in Discord, so no guess joins one to another.
fn exact_names(sheets: &[Placed]) -> HashSet<String> {
    let reservers = sheets.iter().filter(|placed| placed.is_of_a_raid()).flat_map(|own| &own.in_force().reservers);
    spellings(reservers.map(|reserver| &reserver.name)).into_iter().map(Name::bare_key).collect()
}

/// Each spelling once, in order of appearance, because folding a name is the slow part.
fn spellings<'a>(names: impl Iterator<Item = &'a Name>) -> IndexSet<&'a Name, RandomState> {
    let mut spellings = IndexSet::default();
    names.for_each(|name| _ = spellings.insert(name));
    spellings
}

/// Whether an answer such as `Ann is Ann-Away` only says which realm a bare name means. That merges no players.
pub(crate) fn picks_realm(name: &Name, means: Option<&Name>) -> bool {
    name.realm().is_none() && means.is_some_and(|means| means.realm().is_some() && means.bare_key() == name.bare_key())
}

/// Says who made each of an award's rolls. A bare name proves nothing about its realm, unless the same roll-off names
/// a namesake with another: then the bare one is from the looter's.
pub(crate) fn roller<'a>(award: &'a Award, rolls: &'a [Roll]) -> impl Fn(&'a Roll) -> Cow<'a, Name> {
    let home = LazyCell::new(|| award.awarder.as_ref().and_then(Name::realm_key));
    let is_visitor = |name: &&Name| name.realm_key().is_some_and(|realm| Some(realm) != *home);
    let visitors: BTreeSet<&str> = rolls.iter().map(|roll| &roll.player).filter(is_visitor).map(Name::bare).collect();
    move |Roll { player, .. }| {
        let is_at_home = !visitors.is_empty() && player.realm().is_none() && visitors.contains(player.bare());
        let realm = award.awarder.as_ref().filter(|_| is_at_home).and_then(Name::realm);
        realm.and_then(|realm| Name::new(&format!("{player}-{realm}"))).map_or(Cow::Borrowed(player), Cow::Owned)
    }
}
