//! What a raider does: signing up, reserving and withdrawing.

use super::{
    Announced, Outcome,
    announced::{MOST_SIGN_UPS, SignUp},
    characters::{Raider, place_of, player_of, raider},
    find, menus, panel,
    picks::Picker,
    question,
};
use crate::{
    game::{ItemId, Night, catalog},
    loot::{View, hidden::may_show, raid_names, roster::reserves_of},
    report::{Line, RaidRefusal, Refusal, Report, Span, Tone, say, strong},
    request::raids::{Answer, Request, Role, Step, Whom},
    rules::tally::Player,
    text::nearest,
};

const MOST_CHARACTERS: usize = 3;

pub(super) fn plan(view: View, raid: &Announced, request: &Request) -> Result<Outcome, Refusal> {
    let (step, asker) = (&request.step, view.asker);
    if !step.only_shows() || step.leads_to_a_pick() {
        raid.check_is_on(view)?;
        let is_an_answer = matches!(step, Step::SignUp { .. }) && asker.now < raid.starts_at;
        if !raid.is_open(asker.now) && !asker.is_officer && !is_an_answer {
            return Err(RaidRefusal::Locked(raid.date(view)).into());
        }
    }
    if *step == Step::Characters {
        return Ok(menus::characters(view, raid, &Step::Back).into());
    }
    let Some(raider) = raider(view, raid, &request.whom)? else {
        raid.check_is_on(view)?;
        return Ok(menus::characters(view, raid, &with_id(view, raid, step)?).into());
    };
    if step.only_shows() {
        let report = match *step {
            Step::Instance(place) => menus::instance(view, raid, &raider.player, place),
            Step::Boss { place, page } => menus::boss(view, raid, &raider.player, place, page),
            Step::Bonuses => menus::bonuses(view, raid, &raider.player),
            _ => panel::report(view, raid, &raider.player),
        };
        return Ok(Outcome { claims: raider.claims.filter(|_| request.may_change()), ..report.into() });
    }

    let mut draft = Draft { view, raid: raid.clone(), raider: &raider, done: Vec::new(), warnings: Vec::new() };
    draft.take(request)?;
    let Draft { raid: after, done, mut warnings, .. } = draft;
    if !raid.is_open(asker.now) && after.sheet(asker.now) != raid.sheet(asker.now) {
        let is_signing_out = matches!(step, Step::SignUp { answer: Some(Answer::Out), .. })
            && place_of(view, raid, &raider.player).is_some();
        if !asker.is_officer && !is_signing_out {
            return Err(RaidRefusal::Locked(raid.date(view)).into());
        }
        warnings.push(say![if asker.is_officer {
            "The reserves are locked. This makes a new version of the sheet, which the looter may need to paste."
        } else {
            "The reserves are locked, so only an officer can sign you back in."
        }]);
    }
    if raider.is_a_takeover {
        warnings.push(say![strong(&raider.player), " is not one of your characters yet. Go on only if it is yours."]);
    }
    if !warnings.is_empty() && !request.confirmed {
        let whom = match request.whom {
            Whom::Usual => Whom::Usual,
            Whom::Own(_) => Whom::Own(raider.player.to_string()),
            _ => Whom::Named(raider.player.to_string()),
        };
        let mut report = question(view, raid, warnings, Request { whom, ..raid.request(with_id(view, raid, step)?) });
        report.offers.push(match raider.is_a_takeover {
            true => raid.offer("No, go back", Step::Back),
            false => panel::offer_for(raid, &raider.player, "No, go back", Step::Back),
        });
        return Ok(report.into());
    }

    let mut report = Report { tone: Tone::Done, ..panel::report(view, &after, &raider.player) };
    report.summary.splice(0..0, done);
    if place_of(view, raid, &raider.player).is_none() {
        report.notes.extend(newcomer(view, &raider));
    }
    if raider.is_newly_named {
        report.notes.push(say![format!("{} now counts as yours. If that is wrong, use /pb unclaim.", raider.player)]);
    }
    Ok(Outcome { report, raid: Some(after), claims: raider.claims })
}

/// The step with its item as an id, which is the only form that a button or a menu can hold.
fn with_id(view: View, raid: &Announced, step: &Step) -> Result<Step, Refusal> {
    Ok(match step {
        Step::Reserve(typed) => Step::Reserve(find::item(view, raid, typed)?.to_string()),
        Step::Withdraw(typed) => Step::Withdraw(find::item(view, raid, typed)?.to_string()),
        other => other.clone(),
    })
}

/// A misspelt name would take reserves that its player cannot roll for.
fn newcomer(view: View, raider: &Raider) -> Option<Line> {
    if view.known_player(&raider.name).is_some() {
        return None;
    }
    let alike = nearest(&raider.player.0, view.ledger.players.iter().map(Player::to_string));
    let alike = alike.first().map(|alike| format!(", and is not {alike}"));
    Some(say![raider.player.to_string(), " is new here", alike, ". The name must be spelt as in game."])
}

/// A raid as one step is changing it.
struct Draft<'a> {
    view: View<'a>,
    raid: Announced,
    raider: &'a Raider,
    /// What the step did.
    done: Vec<Line>,
    /// What the asker must agree to first.
    warnings: Vec<Line>,
}

impl Draft<'_> {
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
        let sign_up = self.sign_up()?;
        if comes_back {
            sign_up.answer = Answer::Coming;
        }
        sign_up.picks = picks;
        Ok(())
    }

    /// The character's sign-up, which is made if it has none.
    fn sign_up(&mut self) -> Result<&mut SignUp, RaidRefusal> {
        let (view, Raider { name, player, member, .. }) = (self.view, self.raider);
        let place = match place_of(view, &self.raid, player) {
            Some(place) => place,
            None => {
                // A member who brings another character has changed their mind, unless the first has reserves.
                let is_replaced =
                    |other: &mut SignUp| member.is_some() && other.member == *member && other.picks.is_empty();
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
        let sign_up = self.sign_up()?;
        (sign_up.answer, sign_up.role) = (answer.unwrap_or(sign_up.answer), role.or(sign_up.role));
        if answer == Some(Answer::Out) && is_for_all {
            let own = self.raid.sign_ups.iter_mut().filter(|other| other.member == self.view.asker.member);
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
        let keeps_a_bonus = !added.is_empty() && added.iter().all(|item| view.ledger.tally.bonus(player, *item) > 0);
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

fn last_role(view: View, player: &Player) -> Option<Role> {
    let with_role = |raid: &Announced| {
        let own =
            raid.sign_ups.iter().find(|made| made.role.is_some() && player_of(view, &made.character) == *player)?;
        Some((raid.starts_at, own.role?))
    };
    let raids = view.asker.raids.iter().filter(|raid| raid.team == view.ledger.team);
    raids.filter_map(with_role).max_by_key(|(starts_at, _)| *starts_at).map(|(_, role)| role)
}

/// Each item of the player's last earlier reserves in each instance, with how many times and on which night.
pub(super) fn last_reserves(view: View, raid: &Announced, player: &Player) -> Vec<(ItemId, usize, Night)> {
    let mut all: Vec<(ItemId, usize, Night)> = Vec::new();
    if !view.ledger.players.contains(player) {
        return all;
    }
    for instance in raid.instances() {
        let earlier = view.ledger.nights.range(..raid.night(&view.ledger.calendar)).rev();
        let on = |night: Night| {
            let own = view.ledger.sheets_of(night).flat_map(move |sheet| {
                reserves_of(sheet, player).filter(move |(item, _)| may_show(view, sheet, *item))
            });
            let own = own.filter(|(item, _)| catalog::drops_in(*item, &[instance].into()) == Some(true));
            Some(Vec::from_iter(own.map(|(item, times)| (item, times, night)))).filter(|own| !own.is_empty())
        };
        let last =
            earlier.filter(|(_, night)| night.reserved_raids.contains(&instance)).find_map(|(date, _)| on(*date));
        let new =
            Vec::from_iter(last.into_iter().flatten().filter(|(item, ..)| all.iter().all(|(other, ..)| other != item)));
        all.extend(new);
    }
    // If the limit is lower this time, the largest bonuses are kept.
    all.sort_by_key(|(item, ..)| std::cmp::Reverse(view.ledger.tally.bonus(player, *item)));
    all
}
