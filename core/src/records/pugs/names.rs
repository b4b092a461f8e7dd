//! Characters' names: what counts as one, and how two characters with the same name are told apart.

use super::{Details, Save, Seat};
use crate::{
    game::{Guid, Name},
    text::label_start,
};
use std::sync::Arc;

/// What the game gives in place of a name that has not loaded: its strings `UNKNOWNOBJECT`,
/// `UNKNOWN` and `UKNOWNBEING`, in each client language.
const NOT_LOADED: [&str; 23] = [
    "Unknown",
    "Unknown Being",
    "Unbekannt",
    "Unbekanntes Wesen",
    "Desconocido",
    "Entidad desconocida",
    "Inconnu",
    "Être inconnu",
    "Sconosciuto",
    "Essere sconosciuto",
    "Desconhecido",
    "Ser Desconhecido",
    "Неизвестно",
    "Неизвестное существо",
    "무엇인가",
    "알 수 없음",
    "알 수 없는 존재",
    "未知",
    "未知目标",
    "未知目標",
    "未知生物",
    // Addons that take the spaces out of a whole `Name-Realm` leave these two forms.
    "Entidaddesconocida",
    "알수없음",
];

fn is_loaded(name: &Name) -> bool {
    !NOT_LOADED.iter().any(|word| word.eq_ignore_ascii_case(name.bare()))
}

/// A name as a whisper needs it: addons also spell realms with spaces or hyphens, or as `?`.
pub(crate) fn character_name(text: &str) -> Option<Name> {
    let name = Name::new(text).filter(is_loaded)?;
    let realm = name.realm().filter(|_| name.realm_key().is_some()).map(|realm| realm.replace([' ', '-'], ""));
    match realm {
        Some(realm) => Name::new(&format!("{}-{realm}", name.bare())),
        None => Name::new(name.bare()),
    }
}

/// A GUID that stands for whichever character has this name.
pub(crate) fn placeholder(name: &Name) -> Guid {
    Guid(format!("Name-{}-{}", name.bare_key(), name.realm_key().unwrap_or_default()).into())
}

/// Splits `Orrin-Realm#CB2D` into its name and its mark. A bare GUID is a mark with no name.
/// What follows the mark is dropped, since people paste a choice together with its description.
pub(crate) fn name_and_mark(typed: &str) -> (&str, Option<&str>) {
    let typed = label_start(typed);
    let is_id = |mark: &&str| mark.starts_with(|c: char| c.is_ascii_digit()) && mark.contains('-');
    match typed.split_once('#') {
        Some((name, mark)) => (name.trim_end(), mark.split_whitespace().next()),
        None => typed.strip_prefix("Player-").filter(is_id).map_or((typed, None), |mark| ("", Some(mark))),
    }
}

impl Save {
    /// Release 0.1.0 knew only the English word for a name that has not loaded, so what it stored,
    /// exported or relays can hold the others as names.
    pub(crate) fn forget_unloaded_names(&mut self) {
        let is_unloaded = |details: &Details| details.name.as_ref().is_some_and(|name| !is_loaded(name));
        let has_one = |seats: &[Seat]| seats.iter().any(|seat| is_unloaded(&seat.details));
        let forget = |details: &mut Details| _ = details.name.take_if(|name| !is_loaded(name));
        for run in self.runs.iter_mut().filter(|run| has_one(&run.seats)) {
            Arc::make_mut(run).seats.iter_mut().for_each(|seat| forget(&mut seat.details));
        }
        for fight in self.fights.iter_mut().filter(|fight| has_one(&fight.seats)) {
            Arc::make_mut(fight).seats.iter_mut().for_each(|seat| forget(&mut seat.details));
        }
        self.characters.retain(|guid, character| guid.is_real() || !is_unloaded(&character.details));
        self.characters.values_mut().for_each(|character| forget(&mut character.details));
        for lockout in &mut self.lockouts {
            lockout.leader.take_if(|name| !is_loaded(name));
            lockout.raiders.retain(|raider| is_loaded(&raider.name));
        }
        if let Some(private) = &mut self.private {
            let noted = private.lockouts.values_mut().map(|notes| &mut notes.contacts);
            noted.chain([&mut private.contacts]).for_each(|all| all.retain(|contact| is_loaded(&contact.name)));
        }
    }
}
