//! Raidbook_Lockouts.lua, whose format is in docs/addon-lockouts.md.

use super::{
    PugFileError,
    fields::{Fields, label, player_guid},
};
use crate::{
    game::{HOUR, Moment},
    read::{
        lua::LuaNode,
        node::{Key, Node, SHORT},
        skipped_rows::SkippedRows,
    },
    records::pugs::{
        Addon, Contact, Kill, Lockout, LockoutNotes, MOST_KILLS, MOST_RAIDERS, Private, Raider, Save, Service,
    },
    text::excerpt,
};
use std::collections::{HashMap, btree_map::Entry};

const VERSION: u32 = 1;

/// By GUID: the service, the handle, and whether it is a guess.
type Handles = HashMap<String, Vec<(Service, String, bool)>>;

pub(in crate::read) fn read(root: &LuaNode, skipped: &mut SkippedRows) -> Result<Save, PugFileError> {
    let mut save = Save::new(Addon::RaidbookLockouts);
    if root.whole(Key::Version).is_some_and(|version| version > VERSION) {
        return Err(PugFileError::Newer(save.addon.label().to_owned()));
    }
    let (handles, mut private) = (handles(root), Private::default());
    let entries = root.list(Key::Lockouts, |entry| {
        let which =
            || entry.text(Key::Raid).map_or("A lockout".to_owned(), |raid| format!("A lockout of {}", excerpt(&raid)));
        let lockout = lockout(entry).inspect_err(|why| skipped.add(which(), why)).ok()?;
        save.own.extend(entry.text(Key::Recorder).as_deref().and_then(player_guid));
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
    save.at = root.moment(Key::SavedAt).unwrap_or(save.at);
    save.private = Some(private);
    Ok(save)
}

fn lockout(entry: &impl Node) -> Result<Lockout, &'static str> {
    let named = entry.label(Key::Raid).zip(entry.label(Key::Difficulty));
    let (raid, difficulty) = named.ok_or("it does not say which raid it was")?;
    let joined = entry.moment(Key::Joined).ok_or("it has no date")?;
    let resets = entry.moment(Key::ResetsAt).ok_or("its reset is unknown")?;
    let (raiders, kills) = (entry.map(Key::Members, raider), entry.list(Key::Kills, kill));
    if raiders.len() > MOST_RAIDERS || kills.len() > MOST_KILLS {
        return Err("it has more players or kills than a raid can");
    }
    let seen = entry.moment(Key::Seen).unwrap_or(joined);
    let leader = entry.text(Key::Leader).as_deref().and_then(player_guid);
    let leader = raiders.iter().find(|raider| leader.is_some() && raider.guid == leader);
    let labels = |key| entry.list(key, |text| label(&text.head(SHORT)?));
    let mut lockout = Lockout {
        raid,
        instance: entry.positive(Key::Map),
        difficulty,
        resets: Moment((resets.0 + HOUR / 2) / HOUR * HOUR),
        drift: 0,
        // The addon's id holds the recorder's GUID, which must not outlive their erasure.
        group: Some(group(&entry.text(Key::Id).ok_or("it has no id")?)),
        absorbed: labels(Key::Merged).iter().take(MOST_KILLS).map(|id| group(id)).collect(),
        joined,
        seen,
        // Whoever saw the last fight stayed, however long the recorder lingered after it.
        refreshed: Some(entry.moment(Key::Fought).unwrap_or(seen)),
        leader: leader.map(|raider| raider.name.clone()),
        raiders: Vec::new(),
        kills: Vec::new(),
        bosses: entry.positive(Key::Bosses),
        stars: entry.positive(Key::Stars).map(|stars| stars.min(5) as u8),
        tags: Vec::new(),
    };
    lockout.add_raiders(&raiders);
    lockout.add_kills(&kills);
    lockout.add_tags(&labels(Key::Tags));
    Ok(lockout)
}

fn group(id: &str) -> String {
    crate::game::Hash::of(id).to_string()
}

fn raider(guid: &str, entry: &impl Node) -> Option<Raider> {
    Some(Raider {
        name: entry.character(Key::Name)?,
        guid: player_guid(guid),
        class: entry.class(Key::Class),
        role: entry.role(Key::Role),
        present: entry.moment(Key::First).zip(entry.moment(Key::Last)),
        came_late: entry.moment(Key::CameLate),
        left_early: entry.moment(Key::WentEarly),
    })
}

fn kill(entry: &impl Node) -> Option<Kill> {
    Some(Kill { boss: entry.label(Key::Boss)?, encounter: entry.positive(Key::Encounter), at: entry.moment(Key::At) })
}

fn handles(root: &impl Node) -> Handles {
    let of_each = root.map(Key::Contacts, |guid, contact| {
        let services = [(Service::BattleTag, Key::BattleTag), (Service::Discord, Key::Discord)];
        let handles = services.into_iter().filter_map(|(service, key)| {
            let handle = contact.get(key)?;
            let is_certain = matches!(handle.text(Key::Source).as_deref(), Some("typed" | "friend"));
            Some((service, handle.label(Key::Value)?, !is_certain))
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
    LockoutNotes { note: entry.free_text(Key::Note).unwrap_or_default(), contacts }
}
