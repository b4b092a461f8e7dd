//! What one of a raider's steps does to the raid's sign-ups.

use super::{
    Announced,
    announced::{MOST_SIGN_UPS, SignUp},
    characters::{Raider, is_of, place_of, player_of},
    find,
    last_time::{last_reserves, last_role},
    picks::Picker,
};
use crate::{
    game::ItemId,
    loot::{View, raid_names},
    report::{Line, RaidRefusal, Refusal, Span, say, strong},
    request::raids::{Answer, Request, Role, Step, Whom},
};

const MOST_CHARACTERS: usize = 3;

/// A raid as one step is changing it.
pub(super) struct Draft<'a> {
    view: View<'a>,
    pub raid: Announced,
    raider: &'a Raider,
    /// What the step did.
    pub done: Vec<Line>,
    /// What the asker must agree to first.
    pub warnings: Vec<Line>,
}

impl<'a> Draft<'a> {
    pub fn after(view: View<'a>, raid: &Announced, raider: &'a Raider, request: &Request) -> Result<Self, Refusal> {
        let mut draft = Self { view, raid: raid.clone(), raider, done: Vec::new(), warnings: Vec::new() };
        draft.take(request).map(|()| draft)
    }

    fn take(&mut self, request: &Request) -> Result<(), Refusal> {
        let (view, raid, player) = (self.view, self.raid.clone(), &self.raider.player);
        let picker = Picker::new(view, &raid, player);
        let before = place_of(view, &raid, player).map(|place| &raid.sign_ups[place]);
        let mut picks = before.map(|made| made.picks.clone()).unwrap_or_default();
        let was_out = before.is_some_and(|made| made.answer == Answer::Out);
        let comes_back = was_out
            && match request.step {
                Step::SignUp { answer, .. } => answer.is_some_and(|answer| answer != Answer::Out),
                Step::Reserve(_) | Step::SameAsLastTime => true,
                _ => false,
            };
        if comes_back {
            // The player may have joined another group while these picks were set aside.
            picks.iter().try_for_each(|item| picker.check_groups(*item))?;
        }
        match &request.step {
            &Step::SignUp { answer, role } => return Ok(self.answer(answer, role, request.whom == Whom::Usual)?),
            Step::Reserve(typed) => {
                let item = find::item(view, &raid, typed)?;
                picker.check(&picks, item)?;
                self.done.push(say!["Reserved ", view.item(item), picks.contains(&item).then_some(" again"), "."]);
                picks.push(item);
            }
            Step::Withdraw(typed) => {
                let item = find::item(view, &raid, typed)?;
                let missing =
                    || RaidRefusal::NotReserved { player: player.to_string(), item: view.book.item_label(item) };
                picks.remove(picks.iter().rposition(|pick| *pick == item).ok_or_else(missing)?);
                self.done.push(say!["Withdrew ", view.item(item), "."]);
            }
            Step::SameAsLastTime => self.repeat(&picker, &mut picks)?,
            _ => {
                self.raid
                    .sign_ups
                    .remove(place_of(view, &raid, player).ok_or(RaidRefusal::NotSignedUp(player.to_string()))?);
                self.done.push(say![format!("{player} is off the list.")]);
                return Ok(());
            }
        }
        if !was_out || comes_back {
            self.warn_of_forfeits(&picker, before.map_or(&[], SignUp::reserves), &picks);
        }
        let sign_up = self.sign_up(true)?;
        if comes_back {
            sign_up.answer = Answer::Coming;
        }
        sign_up.picks = picks;
        Ok(())
    }

    /// The character's sign-up, which is made if it has none.
    fn sign_up(&mut self, is_brought: bool) -> Result<&mut SignUp, RaidRefusal> {
        let (view, Raider { name, player, member, .. }) = (self.view, self.raider);
        let place = match place_of(view, &self.raid, player) {
            Some(place) => place,
            None => {
                // A member who brings another character has changed their mind, unless the first has reserves.
                let is_replaced =
                    |other: &mut SignUp| is_brought && other.picks.is_empty() && is_of(view, other, *member);
                for other in self.raid.sign_ups.extract_if(.., is_replaced) {
                    self.done.push(say![format!("{player} takes the place of {}.", player_of(view, &other.character))]);
                }
                if self.raid.sign_ups_of(*member).count() >= MOST_CHARACTERS {
                    return Err(RaidRefusal::TooManyCharacters(MOST_CHARACTERS));
                }
                if self.raid.sign_ups.len() >= MOST_SIGN_UPS {
                    return Err(RaidRefusal::Full(MOST_SIGN_UPS));
                }
                self.raid.sign_ups.push(SignUp { role: last_role(view, player), ..SignUp::new(name.clone(), None) });
                self.raid.sign_ups.len() - 1
            }
        };
        let sign_up = &mut self.raid.sign_ups[place];
        // Whoever claimed a character late must not see a hidden raid's earlier picks because an officer added one.
        if view.asker.member == *member || sign_up.picks.is_empty() {
            sign_up.member = *member;
        }
        Ok(sign_up)
    }

    /// `is_for_all` says that the member named no character, so that signing out takes all of theirs out.
    fn answer(&mut self, answer: Option<Answer>, role: Option<Role>, is_for_all: bool) -> Result<(), RaidRefusal> {
        let sign_up = self.sign_up(answer != Some(Answer::Out))?;
        (sign_up.answer, sign_up.role) = (answer.unwrap_or(sign_up.answer), role.or(sign_up.role));
        if answer == Some(Answer::Out) && is_for_all {
            let own = self.raid.sign_ups.iter_mut().filter(|other| is_of(self.view, other, self.view.asker.member));
            own.for_each(|other| other.answer = Answer::Out);
        }
        Ok(())
    }

    /// Adds the player's last reserves in each of the raid's instances, but for what they have won or may not have.
    fn repeat(&mut self, picker: &Picker, picks: &mut Vec<ItemId>) -> Result<(), RaidRefusal> {
        let (view, player) = (self.view, &self.raider.player);
        let last = last_reserves(view, &self.raid, player);
        if last.is_empty() {
            return Err(RaidRefusal::NoLastTime {
                player: player.to_string(),
                raids: raid_names(&self.raid.instances()),
            });
        }
        let (mut added, mut left_out) = (Vec::new(), Vec::new());
        for (item, times, since) in last {
            let mut recent = view.ledger.loot.iter().rev().take_while(|loot| loot.night >= since);
            let won = recent
                .find(|loot| loot.winner.as_ref() == Some(player) && (loot.item == item || loot.reserve == Some(item)));
            for _ in picks.iter().filter(|pick| **pick == item).count()..times {
                let why = won.map(|won| format!("It was won on {}.", view.night(won.night)));
                if let Some(why) = why.or_else(|| picker.check(picks, item).err().map(|why| why.to_string())) {
                    left_out.extend([say!["Left out ", view.item(item), "."], say![Span::Detail, why]]);
                    break;
                }
                picks.push(item);
                added.push(item);
            }
        }
        added.dedup();
        self.done.push(match added.len() {
            0 if left_out.is_empty() => say!["Those are reserved already."],
            0 => say!["Nothing was added."],
            _ => say!["Reserved ", Line::join(added.iter().map(|item| view.item(*item)), ", "), "."],
        });
        self.done.extend(left_out);
        Ok(())
    }

    /// Warns of each bonus that the change gives up. Somebody who is reserving their bonuses one by one is not
    /// stopped while there is room for the rest.
    fn warn_of_forfeits(&mut self, picker: &Picker, before: &[ItemId], after: &[ItemId]) {
        let (view, player, was_at_stake) = (self.view, &self.raider.player, picker.at_stake(before));
        let added = after.get(before.len()..).unwrap_or_default();
        let keeps_a_bonus = !added.is_empty() && added.iter().all(|item| view.bonuses().of(player, *item) > 0);
        for (item, bonus) in picker.at_stake(after) {
            let [had_room, has_room] = [before, after].map(|picks| picker.check(picks, item).is_ok());
            let is_new = !was_at_stake.contains(&(item, bonus));
            if (had_room && !has_room) || (is_new && !(keeps_a_bonus && has_room)) {
                let unless = has_room.then_some(", unless it is reserved before the lock");
                self.warnings.push(say![
                    format!("{player} forfeits "),
                    strong(format!("+{bonus}")),
                    " on ",
                    view.item(item),
                    unless,
                    "."
                ]);
            }
        }
    }
}
