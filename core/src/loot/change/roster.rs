//! Adding and removing players, and what is said of them.

use super::Proposal;
use crate::{
    game::Name,
    journal::Fact,
    loot::View,
    read,
    records::Standing,
    report::{Refusal, Thing, say},
    request::Whom,
    rules::tally::Player,
    text::{count, listed, nearest, snippet},
};

const AFTER_REMOVAL: &str = "Their bonuses are cleared, and their loot stays in the ledger. Earning again on any sheet, tonight's too, puts them back.";

impl View<'_> {
    /// A known player by the team's own spelling, or else a new name as it was typed.
    fn any_name(self, typed: &str) -> Result<Name, Refusal> {
        let name = Name::new(typed).ok_or_else(|| Refusal::BadName(snippet(typed)))?;
        Ok(self.known_player(&name).and_then(|player| self.ledger.names.in_full(&player)).unwrap_or(name))
    }

    pub(super) fn membership(self, player: Name, on_roster: bool) -> Fact {
        Fact::Member { team: self.ledger.team, player, at: self.asker.now, on_roster }
    }

    pub(super) fn add_player(self, typed: &str) -> Result<Proposal, Refusal> {
        let name = self.any_name(typed)?;
        let player = self.ledger.names.player(&name);
        let is_news = !self.roster(self.tonight(), None).contains(&player);
        let fact = self.membership(name, true);
        let proposal = Proposal::new(format!("{player} is on the roster"), is_news.then_some(fact));
        let alike = nearest(typed, self.ledger.players.iter().map(Player::to_string))
            .into_iter()
            .next()
            .filter(|_| !self.ledger.players.contains(&player));
        Ok(match alike {
            Some(alike) => proposal.saying(format!("That is a new name. If you meant {alike}, undo this.")),
            None => proposal,
        })
    }

    pub(super) fn remove_player(self, typed: &str) -> Result<Proposal, Refusal> {
        let (player, name) = self.named_player(typed)?;
        Ok(Proposal::new(format!("Removed {player} from the roster"), [self.membership(name, false)])
            .saying(AFTER_REMOVAL)
            .sweeping(format!("Remove {player}?")))
    }

    pub(super) fn clear_roster(self, whom: Whom) -> Proposal {
        let night = self.coming_night();
        let standing = match whom {
            Whom::Everyone => None,
            Whom::Pugs => Some(Standing::Pug),
            Whom::Ineligible => Some(Standing::Ineligible),
        };
        let mut players = self.members();
        players.retain(|player| standing.is_none_or(|standing| self.ledger.standing_on(player, night) == standing));
        let (names, number) =
            (players.iter().filter_map(|player| self.ledger.names.in_full(player)), count(players.len(), "player"));
        if players.is_empty() {
            Proposal::new("There is nobody to clear".to_owned(), [])
        } else if whom == Whom::Ineligible {
            let facts = names.map(|name| self.standing_fact(name, Standing::Eligible, night));
            Proposal::new(format!("From {}: {number} eligible again", night.long()), facts)
                .saying(format!("That is {}.", listed(&players, "and")))
        } else {
            Proposal::new(format!("Removed {number} from the roster"), names.map(|name| self.membership(name, false)))
                .saying(format!("That is {}.", listed(&players, "and")))
                .saying(AFTER_REMOVAL)
                .sweeping(format!("Remove {number}?"))
        }
    }

    /// The old name goes on meaning the same player, on old sheets and new ones.
    pub(super) fn rename_player(self, typed: &str, to: &str) -> Result<Proposal, Refusal> {
        let (player, old) = self.named_player(typed)?;
        let new = Name::new(to).filter(|new| !new.bare().contains(' ')).ok_or_else(|| Refusal::BadName(snippet(to)))?;
        match self.known_player(&new) {
            Some(other) if other != player => return Err(Refusal::NameTaken(other.to_string())),
            _ if new.could_be(&old) => return Ok(Proposal::new(format!("{player} keeps that name"), [])),
            _ => {}
        }
        // They stay on their realm, so a visitor of that name is somebody else.
        let at_home = old.realm().filter(|_| new.realm().is_none());
        let new = at_home.and_then(|realm| Name::new(&format!("{}-{realm}", new.bare()))).unwrap_or(new);
        let team = self.ledger.team;
        // A name that they had before must stop leading to the present one.
        let freed = self.ledger.names.knows(&new).then(|| Fact::Alias { team, name: new.clone(), means: None });
        let facts = freed
            .into_iter()
            .chain([self.membership(new.clone(), true), Fact::Alias { team, name: old, means: Some(new.clone()) }]);
        Ok(Proposal::new(format!("{player} is now {}", new.written()), facts)
            .saying("Their bonuses, loot and claims follow them, and a sheet may use either name."))
    }

    pub(super) fn set_class(self, typed: &str, class: Option<&str>) -> Result<Proposal, Refusal> {
        let class = class
            .map(|class| read::class(class).ok_or_else(|| Refusal::unknown(Thing::Class, class, Vec::new())))
            .transpose()?;
        let (player, name) = self.named_player(typed)?;
        let summary =
            format!("{player}'s class is {}", class.map_or("what their sheets say".to_owned(), |class| class.label()));
        Ok(Proposal::new(summary, [Fact::Class { team: self.ledger.team, player: name, class }]))
    }

    pub(super) fn set_tracked(self, typed: &str, tracked: bool) -> Result<Proposal, Refusal> {
        let name = self.any_name(typed)?;
        let fact = (self.decided().is_tracked(&name) != tracked).then(|| Fact::Tracked {
            team: self.ledger.team,
            character: name.clone(),
            tracked,
        });
        let is_known = self
            .book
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
}
