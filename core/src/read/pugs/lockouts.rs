//! Raidbook_Lockouts.lua, whose format is in docs/formats.md.

use super::{
    PugFileError,
    fields::{Fields, label, player_guid},
};
use crate::{
    game::{HOUR, Moment},
    read::{
        lua::LuaNode,
        node::{Field, Node, SHORT},
        skipped_rows::SkippedRows,
    },
    records::pugs::{
        Addon, Contact, Kill, Lockout, LockoutNotes, MOST_KILLS, MOST_RAIDERS, Private, Raider, Save, Service,
    },
    text::excerpt,
};
use std::collections::{HashMap, btree_map::Entry};

const VERSION: u32 = 1;

/// Each GUID's contacts: the service, the handle, and whether the handle is a guess.
type Handles = HashMap<String, Vec<(Service, String, bool)>>;

pub(in crate::read) fn read(root: &LuaNode, skipped: &mut SkippedRows) -> Result<Save, PugFileError> {
    let mut save = Save::new(Addon::RaidbookLockouts);
    if root.whole(Field::Version).is_some_and(|version| version > VERSION) {
        return Err(PugFileError::Newer(save.addon.label().to_owned()));
    }
    let (handles, mut private) = (handles(root), Private::default());
    let entries = root.list(Field::Lockouts, |entry| {
        let which = || {
            entry.text(Field::Raid).map_or("A lockout".to_owned(), |raid| format!("A lockout of {}", excerpt(&raid)))
        };
        let lockout = lockout(entry).inspect_err(|why| skipped.add(which(), why)).ok()?;
        save.own.extend(entry.text(Field::Recorder).as_deref().and_then(player_guid));
        Some((notes(entry, &lockout, &handles), lockout))
    });
    for (notes, lockout) in entries {
        if let Entry::Vacant(place) = private.lockouts.entry(lockout.key()) {
            place.insert(notes);
            save.lockouts.push(lockout);
        } else {
            skipped.add(format!("A lockout of {}", lockout.raid), "it has the id of an earlier one");
        }
    }
    save.at = root.moment(Field::SavedAt).unwrap_or(save.at);
    save.private = Some(private);
    Ok(save)
}

fn lockout(entry: &impl Node) -> Result<Lockout, &'static str> {
    let named = entry.label(Field::Raid).zip(entry.label(Field::Difficulty));
    let (raid, difficulty) = named.ok_or("it does not say which raid it was")?;
    let joined = entry.moment(Field::Joined).ok_or("it has no date")?;
    let resets = entry.moment(Field::ResetsAt).ok_or("its reset is unknown")?;
    let (raiders, kills) = (entry.map(Field::Members, raider), entry.list(Field::Kills, kill));
    if raiders.len() > MOST_RAIDERS || kills.len() > MOST_KILLS {
        return Err("it has more players or kills than a raid can");
    }
    let seen = entry.moment(Field::Seen).unwrap_or(joined);
    let leader = entry.text(Field::Leader).as_deref().and_then(player_guid);
    let leader = raiders.iter().find(|raider| leader.is_some() && raider.guid == leader);
    let labels = |key| entry.list(key, |text| label(&text.head(SHORT)?));
    let mut lockout = Lockout {
        raid,
        instance: entry.positive(Field::Map),
        difficulty,
        resets: Moment((resets.0 + HOUR / 2) / HOUR * HOUR),
        drift: 0,
        // The addon's id holds the recorder's GUID, which must not outlive their erasure.
        group: Some(group(&entry.text(Field::Id).ok_or("it has no id")?)),
        absorbed: labels(Field::Merged).iter().take(MOST_KILLS).map(|id| group(id)).collect(),
        joined,
        seen,
        // Whoever saw the last fight stayed, however long the recorder lingered after it.
        refreshed: Some(entry.moment(Field::Fought).unwrap_or(seen)),
        leader: leader.map(|raider| raider.name.clone()),
        raiders: Vec::new(),
        kills: Vec::new(),
        bosses: entry.positive(Field::Bosses),
        stars: entry.positive(Field::Stars).map(|stars| stars.min(5) as u8),
        tags: Vec::new(),
    };
    lockout.add_raiders(&raiders);
    lockout.add_kills(&kills);
    lockout.add_tags(&labels(Field::Tags));
    Ok(lockout)
}

fn group(id: &str) -> String {
    crate::game::Hash::of(id).to_string()
}

fn raider(guid: &str, entry: &impl Node) -> Option<Raider> {
    Some(Raider {
        name: entry.character(Field::Name)?,
        guid: player_guid(guid),
        class: entry.class(Field::Class),
        role: entry.role(Field::Role),
        present: entry.moment(Field::First).zip(entry.moment(Field::Last)),
        came_late: entry.moment(Field::CameLate),
        left_early: entry.moment(Field::WentEarly),
    })
}

fn kill(entry: &impl Node) -> Option<Kill> {
    Some(Kill {
        boss: entry.label(Field::Boss)?,
        encounter: entry.positive(Field::Encounter),
        at: entry.moment(Field::At),
    })
}

fn handles(root: &impl Node) -> Handles {
    let of_each = root.map(Field::Contacts, |guid, contact| {
        let services = [(Service::BattleTag, Field::BattleTag), (Service::Discord, Field::Discord)];
        let handles = services.into_iter().filter_map(|(service, key)| {
            let handle = contact.get(key)?;
            let is_certain = matches!(handle.text(Field::Source).as_deref(), Some("typed" | "friend"));
            Some((service, handle.label(Field::Value)?, !is_certain))
        });
        Some((guid.to_owned(), handles.collect()))
    });
    of_each.into_iter().collect()
}

fn notes(entry: &impl Node, lockout: &Lockout, handles: &Handles) -> LockoutNotes {
    let mut contacts = Vec::new();
    for Raider { name, guid, .. } in &lockout.raiders {
        let known = guid.as_ref().and_then(|guid| handles.get(&*guid.0)).into_iter().flatten().cloned();
        contacts.extend(known.map(|(service, handle, is_guess)| Contact {
            name: name.clone(),
            service,
            handle,
            is_guess,
        }));
    }
    LockoutNotes { note: entry.free_text(Field::Note).unwrap_or_default(), contacts }
}
