//! Completions for a raid, and for an item to reserve.

use super::{
    announced::State,
    characters::{player_of, raider, sign_up_of},
    find::{self, items_of, label},
    menus::{Prospects, items_with_a_bonus},
};
use crate::{
    game::ItemId,
    loot::{Asker, Book, View, find::suggest::Topic},
    report::Suggestion,
    request::raids::{Request, Step, Whom},
    text::{fit, searchable},
};
use foldhash::HashSet;

pub(crate) fn raid_choices(view: View) -> Vec<Suggestion> {
    let raids = find::raids(view.book, view.asker).unwrap_or_default();
    let choice = |&(view, raid): &find::Found| {
        let state = match raid.state {
            State::Cancelled => " · cancelled",
            _ if raid.is_open(view.asker.now) => "",
            _ => " · locked",
        };
        Suggestion { label: view.titled(label(view, raid) + state), value: raid.id.to_string() }
    };
    raids.iter().filter(|(view, raid)| !raid.is_over(*view)).map(choice).collect()
}

/// The asker's own characters, and then those that have signed up for a raid to come.
pub(crate) fn raider_choices(view: View) -> Vec<String> {
    let raids = find::raids(view.book, view.asker).unwrap_or_default();
    let signed_up = raids.iter().filter(|(view, raid)| raid.is_on(*view)).flat_map(|(_, raid)| &raid.sign_ups);
    let names = view.asker.claimed_characters().chain(signed_up.map(|made| &made.character));
    names.map(|name| player_of(view, name).to_string()).collect()
}

impl Book {
    /// At most `most` items for a request to reserve or withdraw, whose item is half typed. The character's own
    /// bonuses come first, and each choice says what it would bring.
    pub fn suggest_picks(&self, request: &Request, asker: &Asker, most: usize) -> Vec<Suggestion> {
        let (Step::Reserve(typed) | Step::Withdraw(typed)) = &request.step else { return Vec::new() };
        let mut raids = match &request.raid {
            Some(named) => Vec::from_iter(find::raid(self, asker, Some(named), |_| ())),
            None => find::raids(self, asker).unwrap_or_default(),
        };
        if !asker.is_officer {
            find::keep_own_teams(&mut raids);
        }
        let is_for_the_asker = request.whom == Whom::Usual && request.raid.is_none();
        raids
            .retain(|&(view, raid)| raid.is_on(view) && !(is_for_the_asker && find::is_in_another_group((view, raid))));
        raids.sort_by_key(|(_, raid)| !raid.is_open(asker.now));
        let raiders =
            Vec::from_iter(raids.iter().map(|&(view, raid)| raider(view, raid, &request.whom).ok().flatten()));

        let (search, mut seen) = (searchable(typed), HashSet::default());
        let mut found: Vec<((usize, u8), usize, ItemId)> = Vec::new();
        // Nicknames, initials and other languages are only looked up if no English name fits.
        for in_other_words in [false, true] {
            let meant = in_other_words.then(|| self.suggest(Topic::Item, typed, asker, most));
            let fit = |item: ItemId| match &meant {
                Some(meant) => meant.iter().any(|choice| choice.value == item.to_string()).then_some(0),
                None => fit(&self.item_label(item), &search),
            };
            for (place, (&(view, raid), raider)) in raids.iter().zip(&raiders).enumerate() {
                let player = raider.as_ref().map(|raider| &raider.player);
                let (own, mut others) = match request.step {
                    Step::Withdraw(_) => (
                        player.and_then(|player| sign_up_of(view, raid, player)).map(|own| own.picks.clone()),
                        Vec::new(),
                    ),
                    _ => (player.map(|player| items_with_a_bonus(view, raid, player)), Vec::from_iter(items_of(raid))),
                };
                others.sort_by_cached_key(|item| self.item_label(*item));
                let ranked =
                    own.into_iter().flatten().map(|item| (0, item)).chain(others.into_iter().map(|item| (1, item)));
                let fitting = ranked.filter_map(|(rank, item)| Some(((rank, fit(item)? * rank as u8), place, item)));
                found.extend(fitting.filter(|(.., item)| seen.insert(*item)));
            }
            if !found.is_empty() || search.is_empty() || raids.is_empty() {
                break;
            }
        }
        found.sort_by_key(|(rank, ..)| *rank);
        found.truncate(most);

        let wants_prospects = matches!(request.step, Step::Reserve(_));
        let prospects = raids.iter().zip(&raiders).map(|(&(view, raid), raider)| {
            raider.as_ref().filter(|_| wants_prospects).map(|raider| Prospects::new(view, raid, &raider.player))
        });
        let prospects = Vec::from_iter(prospects);
        let choice = |(_, place, item): (_, usize, ItemId)| {
            let (view, raid) = raids[place];
            let parts = [
                Some(self.item_label(item)),
                prospects[place].as_ref().map(|all| all.of(item)),
                (raids.len() > 1).then(|| raid.date(view)),
            ];
            let parts = Vec::from_iter(parts.into_iter().flatten().filter(|part| !part.is_empty()));
            Suggestion { label: parts.join(" · "), value: item.to_string() }
        };
        found.into_iter().map(choice).collect()
    }
}
