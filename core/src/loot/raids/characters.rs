//! Which character a step is for, and whether the asker may act for it.

use super::{
    Announced,
    announced::{LONGEST_NAME, SignUp},
};
use crate::{
    game::{Name, Owner},
    loot::{
        View,
        claims::{Claim, claims_with, own_characters, owner_of},
    },
    report::{RaidRefusal, Refusal},
    request::raids::{Answer, Whom},
    rules::tally::Player,
    text::snippet,
};
use std::cmp::Reverse;

/// A character that the asker may act for.
pub(super) struct Raider {
    pub name: Name,
    pub player: Player,
    /// The member whose character it is, or is about to be.
    pub member: Option<Owner>,
    /// The server's claims as they will be, if acting for the character claims it.
    pub claims: Option<Vec<Claim>>,
    /// Whether the character is a known player whom the asker would take as a further character.
    pub is_a_takeover: bool,
}

/// The player whom a sign-up's name stands for. A guest keeps their realm, which tells them from any namesake.
pub(super) fn player_of(view: View, name: &Name) -> Player {
    match name.realm().filter(|_| !view.ledger.names.knows(name)) {
        Some(realm) => Player(format!("{}-{realm}", name.written()).into()),
        None => view.ledger.names.player(name),
    }
}

pub(super) fn place_of(view: View, raid: &Announced, player: &Player) -> Option<usize> {
    raid.sign_ups.iter().position(|sign_up| player_of(view, &sign_up.character) == *player)
}

pub(super) fn sign_up_of<'a>(view: View, raid: &'a Announced, player: &Player) -> Option<&'a SignUp> {
    place_of(view, raid, player).map(|place| &raid.sign_ups[place])
}

/// Whether a sign-up is this member's. It no longer is once its character has gone to somebody else.
pub(super) fn is_of(view: View, made: &SignUp, member: Option<Owner>) -> bool {
    member.is_some()
        && made.member == member
        && owner_of(view.book, &made.character, view.asker).is_none_or(|owner| Some(owner) == member)
}

pub(super) fn sign_ups_of<'a>(
    view: View<'a>,
    raid: &'a Announced,
    member: Option<Owner>,
) -> impl DoubleEndedIterator<Item = &'a SignUp> {
    raid.sign_ups.iter().filter(move |made| is_of(view, made, member))
}

/// The asker's claimed characters or, with no claim, the unclaimed players that they go by.
pub(super) fn own_names(view: View) -> Vec<Name> {
    let claimed = Vec::from_iter(view.asker.claimed_characters().cloned());
    if !claimed.is_empty() {
        return claimed;
    }
    let named = own_characters(view.book, view.asker).unwrap_or_default();
    named.iter().filter_map(|(view, player)| view.ledger.names.in_full(player)).collect()
}

/// The character that the asker has signed up with, or else did last time, or else their only one.
pub(super) fn usual_name(view: View, raid: &Announced) -> Option<Name> {
    let mut own = own_names(view);
    let mut raids = Vec::from_iter(view.asker.raids.iter().filter(|other| other.team == raid.team));
    raids.sort_by_key(|other| (other.id != raid.id, Reverse(other.starts_at)));
    let is_own = |name: &&Name| own.iter().any(|own| player_of(view, own) == player_of(view, name));
    let signed_up = raids.iter().flat_map(|raid| {
        let mut latest_first = Vec::from_iter(raid.sign_ups_of(view.asker.member).rev());
        latest_first.sort_by_key(|made| made.answer == Answer::Out);
        latest_first
    });
    if let Some(name) = signed_up.map(|sign_up| &sign_up.character).find(is_own) {
        return Some(name.clone());
    }
    if own.len() > 1 {
        own.retain(|name| view.known_player(name).is_some() || place_of(view, raid, &player_of(view, name)).is_some());
    }
    own.dedup_by_key(|name| player_of(view, name));
    own.pop().filter(|_| own.is_empty())
}

/// The character that a request means. `None` if the asker has yet to say which is theirs.
pub(super) fn raider(view: View, raid: &Announced, whom: &Whom) -> Result<Option<Raider>, Refusal> {
    let asker = view.asker;
    let name = match whom {
        Whom::Named(typed) | Whom::Own(typed) => name_in(view, raid, typed)?,
        _ if asker.member.is_none() => return Err(RaidRefusal::NoCharacter.into()),
        Whom::ToType => return Ok(None),
        Whom::Usual => match usual_name(view, raid) {
            Some(name) => name,
            None => return Ok(None),
        },
    };
    let player = player_of(view, &name);
    // Another spelling of a name must not lead to the sign-up of a member who has claimed it.
    let made = sign_up_of(view, raid, &player);
    let listed = made.map(|made| &made.character).filter(|listed| **listed != name);
    let owner = listed.into_iter().chain([&name]).find_map(|name| owner_of(view.book, name, asker));
    if player.0.encode_utf16().count() > LONGEST_NAME {
        return Err(Refusal::BadName(snippet(&player.0)));
    }
    let mut raider = Raider { name, player, member: owner, claims: None, is_a_takeover: false };
    let own = own_names(view);
    let is_own = own.iter().any(|own| player_of(view, own) == raider.player);
    if asker.is_officer && matches!(whom, Whom::Named(_)) && !is_own {
        return Ok(Some(raider));
    }
    if owner.is_some() && owner != asker.member {
        return Err(RaidRefusal::AnothersCharacter(raider.player.to_string()).into());
    }
    // Anyone can claim a character that nobody has, which must not give a hidden raid's reserves away.
    let entered = made.filter(|made| made.member != asker.member);
    if raid.hidden && !asker.is_officer && entered.is_some_and(|made| !made.picks.is_empty()) {
        return Err(RaidRefusal::EnteredByAnother(raider.player.to_string()).into());
    }
    if owner.is_none() {
        let is_somebody = entered.is_some() || (!own.is_empty() && view.known_player(&raider.name).is_some());
        raider.is_a_takeover = matches!(whom, Whom::Named(_)) && !is_own && is_somebody;
        (raider.member, raider.claims) = (asker.member, Some(claims_with(view.book, raider.name.clone(), asker)?));
    }
    Ok(Some(raider))
}

/// A typed name as it is stored: as the raid or the ledger spells it, or as it was typed if it is new to both.
fn name_in(view: View, raid: &Announced, typed: &str) -> Result<Name, Refusal> {
    let bad = || Refusal::BadName(snippet(typed));
    let name = Name::new(typed).ok_or_else(bad)?;
    let mut listed = raid.sign_ups.iter().map(|sign_up| &sign_up.character).chain(view.asker.claimed_characters());
    if let Some(listed) = listed.find(|listed| listed.character() == name.character()) {
        return Ok(listed.clone());
    }
    if let Some(known) = view.try_player(typed)?.and_then(|player| view.ledger.names.in_full(&player)) {
        // Eloise is no misspelling of Éloise if another member plays Éloise.
        let is_anothers = owner_of(view.book, &known, view.asker).is_some_and(|owner| Some(owner) != view.asker.member);
        if view.asker.is_officer || !is_anothers || view.known_player(&name).is_some() {
            return Ok(known);
        }
    }
    if let Some(made) = sign_up_of(view, raid, &player_of(view, &name)).filter(|made| made.character.could_be(&name)) {
        return Ok(made.character.clone());
    }
    // The ledger will take a guest's name with and without its realm for one character.
    let sign_ups = [raid].into_iter().chain(view.asker.raids.iter()).flat_map(|raid| &raid.sign_ups);
    let claimed = view.asker.claims.iter().map(|claim| &claim.character);
    let mut met = view.asker.claimed_characters().chain(sign_ups.map(|made| &made.character)).chain(claimed);
    if let Some(guest) = met.find(|met| met.could_be(&name) && !view.ledger.names.knows(met)) {
        return Ok(guest.clone());
    }
    let is_a_name = name.as_str().chars().all(|c| c.is_alphanumeric() || " -'".contains(c))
        && name.as_str().starts_with(char::is_alphabetic);
    let in_full = [Some(name.written()), name.realm().map(str::to_owned)];
    Name::new(&Vec::from_iter(in_full.into_iter().flatten()).join("-")).filter(|_| is_a_name).ok_or_else(bad)
}
