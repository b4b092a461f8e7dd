//! Adding and removing players, and what is said of them.

use super::{
    Proposal,
    corrections::{made_at, standing_fact},
};
use crate::{
    game::Name,
    journal::Fact,
    loot::{
        View,
        roster::{members, roster_on},
    },
    read,
    records::Standing,
    report::{Command, Refusal, Thing, say},
    request::{Change, RosterGroup},
    rules::tally::{MOST_CHARACTERS, Player},
    text::{count, listed, nearest, snippet},
};

const AFTER_REMOVAL: &str = "Their bonuses are cleared, and their loot stays in the ledger. Earning again on any sheet, tonight's too, puts them back.";

pub(super) fn propose(view: View, change: &Change) -> Option<Result<Proposal, Refusal>> {
    Some(match change {
        Change::AddPlayer { player } => add_player(view, player),
        Change::RemovePlayer { player } => remove_player(view, player),
        Change::ClearRoster { whom } => Ok(clear_roster(view, *whom)),
        Change::Rename { player, to } => rename_player(view, player, to),
        Change::Alt { player, main, linked } => set_alt(view, player, main, *linked),
        Change::Class { player, class } => set_class(view, player, class.as_deref()),
        Change::Track { character, tracked } => set_tracked(view, character, *tracked),
        _ => return None,
    })
}

/// A known player by the team's own spelling, or else a new name as it was typed.
fn any_name(view: View, typed: &str) -> Result<Name, Refusal> {
    let name = Name::new(typed).ok_or_else(|| Refusal::BadName(snippet(typed)))?;
    Ok(view.known_player(&name).and_then(|player| view.ledger.names.in_full(&player)).unwrap_or(name))
}

pub(super) fn memberships(view: View, players: impl IntoIterator<Item = Name>, on_roster: bool) -> Vec<Fact> {
    let (team, at) = (view.ledger.team, made_at(view));
    players.into_iter().map(|player| Fact::Member { team, player, at, on_roster }).collect()
}

fn add_player(view: View, typed: &str) -> Result<Proposal, Refusal> {
    let name = any_name(view, typed)?;
    let player = view.ledger.names.player(&name);
    let is_news = !roster_on(view, view.tonight(), None).contains(&player);
    let facts = memberships(view, is_news.then_some(name), true);
    Ok(Proposal::new(format!("{player} is on the roster"), facts).saying(new_name_warning(view, typed, &player)))
}

fn new_name_warning(view: View, typed: &str, player: &Player) -> Option<String> {
    let alike = resembled(view, typed).filter(|_| !view.ledger.players.contains(player))?;
    Some(format!("That is a new name. If you meant {alike}, undo this."))
}

fn resembled(view: View, typed: &str) -> Option<String> {
    nearest(typed, view.ledger.players.iter().map(Player::to_string)).into_iter().next()
}

fn remove_player(view: View, typed: &str) -> Result<Proposal, Refusal> {
    let (player, name) = view.named_player(typed)?;
    let people = &view.ledger.rules.people;
    let is_sharing = view.ledger.rules_on(view.coming_night()).person.0;
    let others = Vec::from_iter(people.characters(&player).filter(|one| is_sharing && **one != player));
    let what_follows = match others.first() {
        None => say![AFTER_REMOVAL],
        Some(main) if *people.main(&player) != player => {
            say![format!("The bonuses that they share with {main} stay, and so does their loot.")]
        }
        Some(_) => say![
            AFTER_REMOVAL,
            format!(
                " The same bonuses count for {}. To keep them, first make an alt the main with ",
                listed(others, "and")
            ),
            Command::Alt,
            "."
        ],
    };
    Ok(Proposal::new(format!("Removed {player} from the roster"), memberships(view, [name], false))
        .saying(what_follows)
        .sweeping(format!("Remove {player}?")))
}

fn clear_roster(view: View, whom: RosterGroup) -> Proposal {
    let night = view.coming_night();
    let standing = match whom {
        RosterGroup::Everyone => None,
        RosterGroup::Pugs => Some(Standing::Pug),
        RosterGroup::Ineligible => Some(Standing::Ineligible),
    };
    let mut players = members(view);
    players.retain(|player| standing.is_none_or(|standing| view.ledger.standing_on(player, night) == standing));
    let (names, number) =
        (players.iter().filter_map(|player| view.ledger.names.in_full(player)), count(players.len(), "player"));
    if players.is_empty() {
        Proposal::new("There is nobody to clear".to_owned(), [])
    } else if whom == RosterGroup::Ineligible {
        let facts = names.map(|name| standing_fact(view, name, Standing::Eligible, night));
        Proposal::new(format!("From {}: {number} eligible again", night.long()), facts)
            .saying(format!("That is {}.", listed(&players, "and")))
    } else {
        Proposal::new(format!("Removed {number} from the roster"), memberships(view, names, false))
            .saying(format!("That is {}.", listed(&players, "and")))
            .saying(AFTER_REMOVAL)
            .sweeping(format!("Remove {number}?"))
    }
}

/// The old name goes on meaning the same player, on old sheets and new ones.
fn rename_player(view: View, typed: &str, to: &str) -> Result<Proposal, Refusal> {
    let (player, old) = view.named_player(typed)?;
    let new = Name::new(to).filter(|new| !new.bare().contains(' ')).ok_or_else(|| Refusal::BadName(snippet(to)))?;
    match view.known_player(&new) {
        Some(other) if other != player => return Err(Refusal::NameTaken(other.to_string())),
        _ if new.could_be(&old) => return Ok(Proposal::new(format!("{player} keeps that name"), [])),
        _ => {}
    }
    // They stay on their realm, so a visitor of that name is somebody else.
    let at_home = old.realm().filter(|_| new.realm().is_none());
    let new = at_home.and_then(|realm| Name::new(&format!("{}-{realm}", new.bare()))).unwrap_or(new);
    let team = view.ledger.team;
    // A name that they had before must stop leading to the present one.
    let freed = view.ledger.names.knows(&new).then(|| Fact::Alias { team, name: new.clone(), means: None });
    let renamed = Fact::Alias { team, name: old, means: Some(new.clone()) };
    let facts = freed.into_iter().chain(memberships(view, [new.clone()], true)).chain([renamed]);
    Ok(Proposal::new(format!("{player} is now {}", new.written()), facts)
        .saying("Their bonuses, loot and claims follow them, and a sheet may use either name."))
}

/// Either character may be new, so that its first night already counts for its person. A main that resembles a known
/// player is taken for a slip.
fn set_alt(view: View, typed: &str, typed_main: &str, linked: bool) -> Result<Proposal, Refusal> {
    let (people, team) = (&view.ledger.rules.people, view.ledger.team);
    let find = |typed, may_be_new: bool| {
        let name = match view.try_player(typed)? {
            None if may_be_new => any_name(view, typed)?,
            _ => view.stored_name(typed)?,
        };
        Ok::<_, Refusal>((view.ledger.names.player(&name), name))
    };
    let (alt, name) = find(typed, linked)?;
    let (main, main_name) = find(typed_main, linked && resembled(view, typed_main).is_none())?;
    if alt == main {
        return Err(Refusal::OwnAlt(alt.to_string()));
    }
    let is_one_person = people.main(&alt) == people.main(&main);
    let is_sharing = view.ledger.rules_on(view.coming_night()).person.0;
    if !linked {
        // Whichever of the two is an alt leaves the person.
        let leaving = if *people.main(&alt) == alt { main_name } else { name };
        let fact = is_one_person.then_some(Fact::Alt { team, player: leaving, main: None });
        return Ok(Proposal::new(format!("{alt} and {main} are two people"), fact)
            .sweeping_if_it_moves(format!("Count {alt} and {main} apart, on past nights too?")));
    }
    let joining = if *people.main(&alt) == alt { people.characters(&alt).count() } else { 1 };
    if !is_one_person && people.characters(&main).count() + joining > MOST_CHARACTERS {
        return Err(Refusal::TooManyAlts(MOST_CHARACTERS));
    }
    let main = Some(people.main(&main)).filter(|root| **root != alt).unwrap_or(&main);
    let fact = (people.main(&alt) != main).then_some(Fact::Alt { team, player: name, main: Some(main_name) });
    let bonuses = if is_sharing {
        say!["They share their bonuses too."]
    } else {
        say!["Each keeps its own bonuses, unless you turn on ", Command::SharedBonuses, "."]
    };
    Ok(Proposal::new(format!("{alt} is an alt of {main}"), fact)
        .saying(say!["Attendance and fairness count them as one person. ", bonuses])
        .saying(new_name_warning(view, typed, &alt))
        .sweeping_if_it_moves(format!("Count {alt} and {main} as one person, on past nights too?")))
}

fn set_class(view: View, typed: &str, class: Option<&str>) -> Result<Proposal, Refusal> {
    let class = class
        .map(|class| read::class(class).ok_or_else(|| Refusal::unknown(Thing::Class, class, Vec::new())))
        .transpose()?;
    let (player, name) = view.named_player(typed)?;
    let summary =
        format!("{player}'s class is {}", class.map_or("what their sheets say".to_owned(), |class| class.label()));
    Ok(Proposal::new(summary, [Fact::Class { team: view.ledger.team, player: name, class }]))
}

fn set_tracked(view: View, typed: &str, tracked: bool) -> Result<Proposal, Refusal> {
    let name = any_name(view, typed)?;
    let fact = (view.decisions().is_tracked(&name) != tracked).then(|| Fact::Tracked {
        team: view.ledger.team,
        character: name.clone(),
        tracked,
    });
    let is_known = view
        .book
        .routed
        .awards
        .iter()
        .any(|one| one.award.winner.iter().chain(&one.award.awarder).any(|other| other.could_be(&name)));
    if tracked {
        return Ok(Proposal::new(format!("{name} is tracked"), fact));
    }
    Ok(Proposal::new(format!("{name} is never tracked"), fact)
        .saying(say![
            "No award counts that they won or handed out, past or future.",
            (!is_known).then_some(" I have never seen that name, so check its spelling.")
        ])
        .sweeping(format!("Stop tracking {name}?")))
}
