//! Raidbook_Keys.lua. The addon's `Store.lua` describes the format, and keeps chat in another file.

use super::{
    PugFileError,
    fields::{Fields, label, player_guid},
    pugroster::settings,
};
use crate::{
    game::{Guid, Moment},
    read::{
        lua::LuaNode,
        node::{Key, Node},
        skipped_rows::SkippedRows,
    },
    records::{
        filter::Filter,
        pugs::{
            Addon, CharacterRecord, Details, Fight, Figures, MOST_PULLS, MOST_SEATS, Outcome, Private, Pull, Run, Save,
            Seat, Template, Tier,
        },
    },
};
use std::{collections::BTreeMap, sync::Arc};

const VERSION: u32 = 1;

pub(in crate::read) fn read(root: &LuaNode, skipped: &mut SkippedRows) -> Result<Save, PugFileError> {
    let mut save = Save::new(Addon::RaidbookKeys);
    if root.whole(Key::Version).is_some_and(|version| version > VERSION) {
        return Err(PugFileError::Newer(save.addon.label().to_owned()));
    }
    save.at = root.moment(Key::SavedAt).unwrap_or(Moment(0));
    save.season = root.positive(Key::Season);
    let keys = [Key::MinRuns, Key::LastSeason, Key::Older];
    save.settings = Some(root.get(Key::Settings).map(|saved| settings(&saved, keys, skipped)).unwrap_or_default());
    // A key whose end the recorder missed may have been finished, so it rates nobody.
    save.runs = root.list(Key::Runs, |entry| {
        (!entry.is(Key::Unseen)).then(|| kept(run(entry), entry.label(Key::Dungeon), "A key", skipped))?
    });
    save.fights = root.list(Key::Visits, |entry| kept(fight(entry), entry.label(Key::Zone), "A fight", skipped));
    people(root, &mut save, skipped);
    save.categories.extend(root.map(Key::Tags, |tag, category| Some((label(tag)?, label(&category.head(256)?)?))));
    save.groups.extend(root.map(Key::Groups, |name, filter| group(name, filter, skipped)));
    save.templates.extend(root.list(Key::Templates, |entry| Some((entry.label(Key::Name)?, template(entry)?))));
    Ok(save)
}

fn kept<T>(row: Result<T, &str>, place: Option<String>, what: &str, skipped: &mut SkippedRows) -> Option<Arc<T>> {
    let which = place.map_or(what.to_owned(), |place| format!("{what} in {place}"));
    row.inspect_err(|why| skipped.add(which, why)).ok().map(Arc::new)
}

fn run(entry: &impl Node) -> Result<Run, &'static str> {
    let map = entry.whole(Key::Map).ok_or("it has no dungeon")?;
    let outcome = match entry.text(Key::Outcome).as_deref() {
        Some("timed") => Outcome::Timed(entry.whole(Key::Upgrade).unwrap_or(1).min(3) as u8),
        Some("overTime") => Outcome::OverTime,
        Some("abandoned" | "reset") => Outcome::Abandoned,
        Some("disbanded") => Outcome::Disbanded,
        _ => return Err("it has no outcome"),
    };
    Ok(Run {
        map,
        dungeon: entry.label(Key::Dungeon).unwrap_or_else(|| format!("Map {map}")).into(),
        level: entry.whole(Key::Level).unwrap_or(0),
        season: entry.whole(Key::Season),
        started: entry.moment(Key::Started).ok_or("it has no start time")?,
        outcome,
        elapsed_ms: entry.positive(Key::ElapsedMs),
        par_ms: entry.positive(Key::ParMs),
        combat_ms: entry.positive(Key::CombatMs),
        // These two say how the recorder's evening went, which means nothing to another reader.
        reason: entry.label(Key::Reason).filter(|why| why != "left the group" && why != "left the dungeon"),
        affixes: entry.affixes(),
        wipes: entry.positive(Key::Wipes),
        seats: Some(seats(entry)).filter(|seats| (1..=MOST_SEATS).contains(&seats.len())).ok_or("it has no group")?,
    })
}

fn fight(entry: &impl Node) -> Result<Fight, &'static str> {
    let started = entry.moment(Key::Started).ok_or("it has no start time")?;
    let mut seats = seats(entry);
    // A raid that replaced people all evening can have had more than a group holds.
    seats.sort_by_key(|seat| std::cmp::Reverse(seat.figures.damage.max(seat.figures.healing)));
    seats.truncate(MOST_SEATS);
    seats.sort_by(|a, b| a.guid.cmp(&b.guid));
    Ok(Fight {
        content: entry.label(Key::Content).ok_or("it does not say what it was")?,
        zone: entry.label(Key::Zone).ok_or("it does not say where it was")?,
        started,
        ended: entry.moment(Key::Ended).unwrap_or(started),
        combat_ms: entry.positive(Key::CombatMs),
        seats,
        pulls: entry.list(Key::Pulls, boss_pull).into_iter().take(MOST_PULLS).collect(),
    })
}

fn boss_pull(entry: &impl Node) -> Option<Pull> {
    Some(Pull {
        boss: entry.label(Key::Boss)?,
        killed: entry.flag(Key::Killed),
        combat_ms: entry.positive(Key::CombatMs),
    })
}

fn seats(entry: &impl Node) -> Vec<Seat> {
    entry.map(Key::Players, |guid, seat| {
        let [deaths, interrupts, dispels, control] =
            [Key::Deaths, Key::Interrupts, Key::Dispels, Key::Control].map(|key| seat.whole(key));
        let [damage, healing, avoidable] = [Key::Damage, Key::Healing, Key::Avoidable].map(|key| seat.total(key));
        Some(Seat {
            guid: player_guid(guid).filter(|_| seat.is_table())?,
            figures: Figures { deaths, interrupts, dispels, damage, healing, avoidable, control },
            details: details(seat),
            left_at: seat.moment(Key::LeftAt),
            left_early: seat.is(Key::LeftEarly),
            joined_late: seat.is(Key::JoinedLate),
        })
    })
}

fn details(entry: &impl Node) -> Details {
    Details {
        name: entry.character(Key::Name),
        class: entry.class(Key::Class),
        role: entry.role(Key::Role),
        spec: entry.label(Key::Spec).map(Into::into),
        ilvl: entry.positive(Key::Ilvl),
        rio: entry.positive(Key::Rio),
    }
}

fn people(root: &impl Node, save: &mut Save, skipped: &mut SkippedRows) {
    let opinions = root.map(Key::People, |id, person| {
        let tags = person.map(Key::Tags, |tag, on| label(tag).filter(|_| on.as_boolean() == Some(true)));
        let tier = person.text(Key::Tier).and_then(|tier| Tier::parse(&tier));
        Some((id.to_owned(), (tags, tier, person.free_text(Key::Note))))
    });
    let opinions = BTreeMap::from_iter(opinions);
    let mut private = Private::default();
    // Links made by BattleTag come from the friends list, so only those made by hand can be shared.
    let mut by_hand: BTreeMap<String, Vec<Guid>> = BTreeMap::new();
    let characters = root.map(Key::Characters, |key, entry| {
        let Some(guid) = player_guid(key).filter(|_| entry.is_table()) else {
            skipped.add("A character", "it is not a player's");
            return None;
        };
        let person = entry.text(Key::Person).unwrap_or_else(|| key.to_owned());
        let (tags, tier, note) = opinions.get(&person).cloned().unwrap_or_default();
        save.own.extend(entry.is(Key::Mine).then(|| guid.clone()));
        private.friends.extend(entry.is(Key::Friend).then(|| guid.clone()));
        let battle_tag = entry.label(Key::BattleTag).filter(|_| !entry.is(Key::Apart));
        private.battle_tags.extend(battle_tag.map(|tag| (guid.clone(), tag)));
        private.notes.extend(note.map(|note| (guid.clone(), note)));
        by_hand.entry(person).or_default().extend(entry.is(Key::Linked).then(|| guid.clone()));
        let seen = entry.moment(Key::Played);
        Some((guid, CharacterRecord { details: details(entry), seen, tags: tags.into_iter().collect(), tier }))
    });
    save.characters.extend(characters);
    save.alts.extend(by_hand.into_values().map(|mut alts| {
        alts.sort();
        alts
    }));
    save.private = Some(private);
}

fn group(name: &str, filter: &impl Node, skipped: &mut SkippedRows) -> Option<(String, String)> {
    let name = label(name)?;
    let filter = filter.head(4 * crate::records::pugs::LONGEST_NOTE).filter(|text| Filter::parse(text).is_ok());
    if filter.is_none() {
        skipped.add(format!("The group {name}"), "its filter makes no sense");
    }
    Some((name, filter?))
}

fn template(entry: &impl Node) -> Option<Template> {
    let key = entry.positive(Key::Level).zip(entry.label(Key::Dungeon));
    Some(Template { text: entry.free_text(Key::Text)?, key: key.map(|(level, dungeon)| format!("+{level} {dungeon}")) })
}
