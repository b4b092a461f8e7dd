//! Is a name on a sheet a typo for one of our raiders? Left alone, the misspelt name would earn a bonus even when the
//! real player won the item. Only the surest cases are corrected, and an officer is asked about the rest.

use super::{
    copies::Settled,
    decisions::Alias,
    names::{Names, UncertainName, Uncertainty},
    placing::Placed,
};
use crate::{
    game::{ItemId, Name, Night, SheetId, catalog},
    records::Class,
    rules::tally::Player,
    text::{Letters, unaccented},
};
use foldhash::{HashMap, HashSet};
use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
};

/// Gargul repairs a name by up to this many letters.
const GARGULS_REACH: usize = 4;
/// The most players offered for one name. The question has a button for each.
const MOST_CANDIDATES: usize = 3;
/// Each new name is compared with this many of the best known, so that the cost stays linear.
const COMPARED: usize = 200;
/// The search for like names ends once it has compared this many pairs of letters. Ten years of raids need under a
/// million, and only thousands of long names that are made of the same letters need more.
const MOST_WORK: usize = 50_000_000;

/// All that is known of one player's name.
struct Person<'a> {
    name: Name,
    /// The name without case, accents or spaces.
    plain: String,
    letters: Letters,
    class: Option<Class>,
    /// The sheets that list this player, as places.
    sheets: BTreeSet<usize>,
    /// The nights on which this player won or rolled.
    played: BTreeSet<Night>,
    /// An officer has added this player, or given them a bonus.
    is_member: bool,
    /// Whom Gargul took this player for, and on which sheets.
    taken_for: BTreeMap<Player, BTreeSet<&'a SheetId>>,
    /// This player's reserves, each with its sheet's place. Filled only if this player has never been seen in game.
    reserves: Vec<(usize, ItemId)>,
}

struct People<'a> {
    names: &'a Names,
    all: BTreeMap<Player, Person<'a>>,
    /// Folding a name is the slow part, so each spelling is folded once.
    players: HashMap<Name, Player>,
    /// The winners of each item that somebody who has never been seen in game reserved, by its sheet's place.
    winners: HashMap<(usize, ItemId), BTreeSet<Player>>,
    work: Cell<usize>,
}

impl<'a> People<'a> {
    fn player(&mut self, name: &Name) -> Player {
        let new = || self.names.player(name);
        self.players.get(name).cloned().unwrap_or_else(|| self.players.entry(name.clone()).or_insert_with(new).clone())
    }

    fn get(&mut self, name: &Name) -> &mut Person<'a> {
        let player = self.player(name);
        self.all.entry(player).or_insert_with_key(|player| {
            let plain = unaccented(player.bare()).replace(' ', "");
            Person {
                name: Name::new(&player.0).unwrap_or_else(|| name.clone()),
                letters: Letters::of(&plain),
                plain,
                class: None,
                sheets: BTreeSet::new(),
                played: BTreeSet::new(),
                is_member: false,
                taken_for: BTreeMap::new(),
                reserves: Vec::new(),
            }
        })
    }

    /// Whether two names may be within this many edits of each other, and there is time to find out.
    fn may_compare(&self, one: Letters, other: Letters, edits: usize) -> bool {
        let is_worth_it = one.fewest_edits(other) <= edits && self.work.get() < MOST_WORK;
        if is_worth_it {
            self.work.update(|work| work + one.length() * other.length());
        }
        is_worth_it
    }

    fn are_within(&self, one: &Person, other: &Person, edits: usize) -> bool {
        self.may_compare(one.letters, other.letters, edits) && one.distance(other) <= edits
    }

    /// Whether the names are a letter or two apart, or one is a short form, as `Thorn` is of `Thornwick`.
    fn are_alike(&self, one: &Person, other: &Person) -> bool {
        let is_short_for = |short: &Person, long: &Person| short.length() >= 4 && long.plain.starts_with(&short.plain);
        let edits = match one.length().max(other.length()) {
            ..4 => 0,
            4 => 1,
            5.. => 2,
        };
        is_short_for(one, other) || is_short_for(other, one) || self.are_within(one, other, edits)
    }
}

/// The names on sheets that may mean somebody else. `members` are the names that officers' decisions mention, and
/// `exact` are the bare names on raids' own sheets, which are never corrected unasked.
pub(super) fn find(
    names: &Names,
    awards: &[(Night, &Settled)],
    sheets: &[Placed],
    aliases: &[Alias],
    members: &[&Name],
    exact: &HashSet<String>,
) -> Vec<UncertainName> {
    let mut people = People {
        names,
        all: BTreeMap::new(),
        players: HashMap::default(),
        winners: HashMap::default(),
        work: Cell::new(0),
    };
    names.active().for_each(|(name, nights)| people.get(&name).played.extend(nights));
    members.iter().for_each(|name| people.get(name).is_member = true);
    let mut spelt: BTreeMap<Player, &Name> = BTreeMap::new();
    for (place, placed) in sheets.iter().enumerate() {
        for reserver in &placed.in_force().reservers {
            let taken_for = reserver.taken_for.as_ref().map(|other| {
                people.get(other);
                people.player(other)
            });
            spelt.entry(people.player(&reserver.name)).or_insert(&reserver.name);
            let person = people.get(&reserver.name);
            person.sheets.insert(place);
            person.class = reserver.class.or(person.class);
            taken_for.into_iter().for_each(|other| _ = person.taken_for.entry(other).or_default().insert(&placed.id));
        }
    }
    let mut of_night: HashMap<Night, BTreeSet<usize>> = HashMap::default();
    for (place, placed) in sheets.iter().enumerate() {
        placed.nights.iter().for_each(|night| _ = of_night.entry(*night).or_default().insert(place));
    }
    note_flagged_wins(&mut people, awards, sheets, &of_night);
    note_losses(&mut people, awards, sheets, &of_night);

    let mut regulars: Vec<&Person> = people.all.values().collect();
    regulars.sort_by_key(|one| std::cmp::Reverse(one.sheets.len() + one.played.len() + usize::from(one.is_member)));
    regulars.truncate(COMPARED);
    let answered: HashSet<String> = aliases.iter().map(|alias| alias.name.bare_key()).collect();
    let asked: HashSet<String> = names.uncertain.iter().map(|uncertain| uncertain.typed.bare_key()).collect();
    let judge = |(player, typed): (&Player, &&Name)| {
        let person = &people.all[player];
        let key = person.name.bare_key();
        if answered.contains(&key) || asked.contains(&key) {
            return None;
        }
        let alike = || by_likeness(person, &people, &regulars, sheets).or_else(|| by_a_win(person, &people));
        let (mut why, mut meant) = if person.sheets.iter().all(|&place| sheets[place].is_of_a_raid()) {
            by_an_unlisted_winner(person, &people)?
        } else {
            by_first_name(person, typed, &regulars)
                .or_else(|| by_gargul(player, person, &people, sheets))
                .or_else(alike)?
        };
        if why == Uncertainty::Corrected && exact.contains(&key) {
            why = Uncertainty::Similar;
        }
        // One answer settles the name, so the question must offer everyone whom it may mean.
        if why == Uncertainty::RepairedByGargul {
            let others = alike().into_iter().flat_map(|(_, others)| others);
            meant.extend(Vec::from_iter(others.filter(|other| meant.iter().all(|one| one.name != other.name))));
        }
        let typed = if typed.realm().is_some() { (*typed).clone() } else { person.name.clone() };
        Some(UncertainName {
            typed,
            could_be: meant.iter().take(MOST_CANDIDATES).map(|one| one.name.clone()).collect(),
            why,
        })
    };
    spelt.iter().filter_map(judge).collect()
}

/// If Gargul flags a win as a reserve but the sheet lacks the winner, it has repaired some reserver's name to theirs.
fn note_flagged_wins<'a>(
    people: &mut People<'a>,
    awards: &[(Night, &Settled)],
    sheets: &'a [Placed],
    of_night: &SheetsByNight,
) {
    let flagged: Vec<_> = awards.iter().filter(|(_, one)| one.award.reserved == Some(true)).collect();
    for wins in flagged.chunk_by(|a, b| a.0 == b.0) {
        let Some(places) = of_night.get(&wins[0].0) else { continue };
        let mut listed = None;
        for award in wins.iter().map(|(_, one)| &one.award) {
            let Some(winner) = &award.winner else { continue };
            if !people.get(winner).sheets.is_disjoint(places) {
                continue;
            }
            let listed = listed.get_or_insert_with(|| Listed::on(places.iter().map(|&place| &sheets[place]), people));
            let (plain, letters) = (people.get(winner).plain.clone(), people.get(winner).letters);
            let winner = people.player(winner);
            let Some(suspects) =
                listed.unseen.get(&family(award.item)).filter(|_| !listed.repaired_to.contains(&winner))
            else {
                continue;
            };
            // A looter can also put any name right by hand, which shows if only one reserver is unaccounted for.
            let meant = if let [only] = &suspects[..] {
                Some((only.name, only.sheet))
            } else {
                let near = suspects
                    .iter()
                    .take(COMPARED)
                    .filter(|one| people.may_compare(one.letters, letters, GARGULS_REACH));
                let nearest = near.map(|one| (strsim::levenshtein(&one.plain, &plain), one.name, one.sheet)).min();
                nearest.filter(|(distance, ..)| *distance <= GARGULS_REACH).map(|(_, name, sheet)| (name, sheet))
            };
            if let Some((name, sheet)) = meant {
                people.get(name).taken_for.entry(winner).or_default().insert(sheet);
            }
        }
    }
}

/// What one night's sheets say about a winner whom they lack.
#[derive(Default)]
struct Listed<'a> {
    /// The players to whom Gargul is known to have given a reserver's reserves.
    repaired_to: HashSet<Player>,
    /// The reservers of each family of items who have never been seen in game.
    unseen: HashMap<ItemId, Vec<Suspect<'a>>>,
}

struct Suspect<'a> {
    name: &'a Name,
    sheet: &'a SheetId,
    plain: String,
    letters: Letters,
}

impl<'a> Listed<'a> {
    fn on(sheets: impl Iterator<Item = &'a Placed>, people: &mut People) -> Self {
        let mut listed = Self::default();
        for placed in sheets.filter(|placed| !placed.is_of_a_raid()) {
            for reserver in &placed.in_force().reservers {
                listed.repaired_to.extend(reserver.taken_for.as_ref().map(|name| people.player(name)));
                let person = people.get(&reserver.name);
                let reserves = reserver.reserves.iter().filter(|_| person.played.is_empty());
                for item in BTreeSet::from_iter(reserves.map(|own| family(own.item))) {
                    let (plain, letters) = (person.plain.clone(), person.letters);
                    listed.unseen.entry(item).or_default().push(Suspect {
                        name: &reserver.name,
                        sheet: &placed.id,
                        plain,
                        letters,
                    });
                }
            }
        }
        listed
    }
}

fn family(item: ItemId) -> ItemId {
    catalog::family(item).unwrap_or(catalog::as_dropped(item))
}

fn note_losses(people: &mut People, awards: &[(Night, &Settled)], sheets: &[Placed], of_night: &SheetsByNight) {
    let mut winners: HashMap<(usize, ItemId), BTreeSet<Player>> = HashMap::default();
    for (place, placed) in sheets.iter().enumerate() {
        for reserver in &placed.in_force().reservers {
            let person = people.get(&reserver.name);
            for reserve in reserver.reserves.iter().filter(|_| person.played.is_empty()) {
                let reserve = (place, catalog::as_dropped(reserve.item));
                person.reserves.push(reserve);
                winners.entry(reserve).or_default();
            }
        }
    }
    for (night, one) in if winners.is_empty() { &[] } else { awards } {
        let (Some(winner), Some(places)) = (&one.award.winner, of_night.get(night)) else { continue };
        let item = catalog::as_dropped(one.award.item);
        for &place in places {
            if let Some(winners) = winners.get_mut(&(place, item)).filter(|winners| winners.len() < COMPARED) {
                winners.insert(people.player(winner));
            }
        }
    }
    people.winners = winners;
}

type SheetsByNight = HashMap<Night, BTreeSet<usize>>;
type Verdict<'p> = Option<(Uncertainty, Vec<&'p Person<'p>>)>;

/// In WoW Forever a character has a last name and no realm, and a sheet may leave it out or join it on.
fn by_first_name<'p>(person: &Person, typed: &Name, regulars: &[&'p Person]) -> Verdict<'p> {
    let last = typed.realm_key().map(|last| unaccented(&last));
    let is_meant = |other: &&Person| {
        let Some((first, _)) = other.name.bare().split_once(' ') else { return false };
        let is_whole = other.plain == person.plain.clone() + last.as_deref().unwrap_or_default();
        let is_alike = is_whole || (last.is_none() && unaccented(first) == person.plain);
        is_alike && !other.played.is_empty() && other.sheets.is_disjoint(&person.sheets)
    };
    let meant: Vec<&Person> =
        regulars.iter().copied().take_while(|_| person.played.is_empty()).filter(is_meant).collect();
    (!meant.is_empty())
        .then_some((if meant.len() == 1 { Uncertainty::Corrected } else { Uncertainty::Ambiguous }, meant))
}

/// Gargul's repair is believed only for a near miss that nobody has ever gone by.
fn by_gargul<'p>(player: &Player, person: &Person, people: &'p People, sheets: &[Placed]) -> Verdict<'p> {
    let others = person.taken_for.keys().filter(|other| *other != player).map(|other| &people.all[other]);
    let (meant, apart): (Vec<&Person>, Vec<&Person>) =
        others.partition(|other| person.played.is_empty() && other.sheets.is_disjoint(&person.sheets));
    let is_always_repaired =
        person.sheets.iter().all(|&place| person.taken_for.values().any(|ids| ids.contains(&sheets[place].id)));
    let is_a_typo = |other: &Person| match (person.distance(other), person.length().min(other.length())) {
        (0, _) | (1, 5..) | (2, 7..) => is_always_repaired && !person.is_member,
        _ => false,
    };
    match meant[..] {
        [] => (!apart.is_empty()).then_some((Uncertainty::NotMerged, apart)),
        [only] if is_a_typo(only) => Some((Uncertainty::Corrected, meant)),
        _ => Some((Uncertainty::RepairedByGargul, meant)),
    }
}

/// Suspects a name never seen in game, if a better known name is like it and is on none of its sheets.
fn by_likeness<'p>(person: &Person, people: &People, regulars: &[&'p Person], sheets: &[Placed]) -> Verdict<'p> {
    let prominence = |one: &Person| {
        (!one.played.is_empty(), one.is_member, one.sheets.len(), std::cmp::Reverse(one.sheets.first().copied()))
    };
    let was_there =
        |other: &Person| person.sheets.iter().any(|&place| !sheets[place].nights.is_disjoint(&other.played));
    let is_meant = |other: &&Person| {
        person.has_class_of(other)
            && prominence(other) > prominence(person)
            && people.are_alike(person, other)
            && other.sheets.is_disjoint(&person.sheets)
            && (other.is_member || !other.sheets.is_empty() || was_there(other))
    };
    let mut meant: Vec<&Person> =
        regulars.iter().copied().take_while(|_| person.played.is_empty()).filter(is_meant).collect();
    // A short form is as far off as the letters that it lacks.
    meant.sort_by_cached_key(|other| {
        let is_cut = person.plain.starts_with(&other.plain) || other.plain.starts_with(&person.plain);
        if is_cut { person.length().abs_diff(other.length()) } else { person.distance(other) }
    });
    (!meant.is_empty()).then_some((Uncertainty::Similar, meant))
}

/// Suspects a name if a like name won the item it reserved. That outweighs another class, or both being on the sheet.
fn by_a_win<'p>(person: &Person, people: &'p People) -> Verdict<'p> {
    let is_meant = |other: &&Person| {
        let is_plausible = other.sheets.is_disjoint(&person.sheets) && person.has_class_of(other);
        people.are_within(person, other, person.length().max(other.length()) / if is_plausible { 3 } else { 5 })
    };
    let winners: BTreeSet<&Player> = person.reserves.iter().flat_map(|reserve| &people.winners[reserve]).collect();
    let winners = winners.into_iter().filter_map(|winner| people.all.get(winner));
    let meant: Vec<&Person> = winners.take_while(|_| !person.is_member).filter(is_meant).collect();
    (!meant.is_empty()).then_some((Uncertainty::Similar, meant))
}

/// A name on raids' own sheets is suspected only if a like name that the sheet lacks won the item that it reserved.
fn by_an_unlisted_winner<'p>(person: &Person, people: &'p People) -> Verdict<'p> {
    let unlisted = person.reserves.iter().flat_map(|reserve| {
        people.winners[reserve]
            .iter()
            .filter(|winner| people.all.get(winner).is_some_and(|one| !one.sheets.contains(&reserve.0)))
    });
    let is_meant = |other: &&Person| {
        let first_name = other.name.bare().split_once(' ').map(|(first, _)| unaccented(first));
        people.are_alike(person, other) || first_name.as_ref() == Some(&person.plain)
    };
    let winners = BTreeSet::from_iter(unlisted).into_iter().map(|winner| &people.all[winner]);
    let meant: Vec<&Person> = winners.filter(is_meant).collect();
    (!meant.is_empty()).then_some((Uncertainty::Similar, meant))
}

impl Person<'_> {
    fn has_class_of(&self, other: &Self) -> bool {
        self.class.zip(other.class).is_none_or(|(one, other)| one == other)
    }

    fn length(&self) -> usize {
        self.letters.length()
    }

    fn distance(&self, other: &Self) -> usize {
        strsim::osa_distance(&self.plain, &other.plain)
    }
}
