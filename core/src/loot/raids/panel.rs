//! One character's place in a raid: their answer, their reserves with the odds, and the menus that change them.

use super::{
    Announced,
    announced::SignUp,
    card::schedule,
    characters::{player_of, sign_up_of, sign_ups_of},
    contest::{contest, reservers, times},
    last_time::last_reserves,
    menus,
    picks::{Picker, most_picks, terms},
};
use crate::{
    game::ItemId,
    loot::View,
    records::Standing,
    report::{Line, Menu, Next, Offer, Offerable, Report, Span, Tone, say, strong},
    request::raids::{Answer, Request, Role, Step, Whom},
    rules::tally::Player,
    text::{listed, some_listed},
};

const RIVALS_NAMED: usize = 8;

/// A step for this character, whoever presses it.
pub(super) fn offer_for(raid: &Announced, player: &Player, label: impl Into<String>, step: Step) -> Offer {
    Next::Raid(Request { whom: Whom::Named(player.to_string()), ..raid.request(step) }).offered(label)
}

pub(super) fn shows_rivals(view: View, raid: &Announced) -> bool {
    !raid.hidden || view.asker.sees_hidden
}

pub(super) fn report(view: View, raid: &Announced, player: &Player) -> Report {
    let (sign_up, picker) = (sign_up_of(view, raid, player), Picker::new(view, raid, player));
    let mut report = Report::new(view.titled(raid.title(view)), Tone::Plain);
    report.summary.push(say![strong(player), " ", state(sign_up), "."]);
    let others = sign_ups_of(view, raid, sign_up.and_then(|own| own.member)).filter(|other| Some(*other) != sign_up);
    let others = Vec::from_iter(others.map(|other| player_of(view, &other.character)));
    report.summary.extend((!others.is_empty()).then(|| say![format!("Also on the list: {}.", listed(&others, "and"))]));
    let standing = view.ledger.standing_on(player, raid.night(&view.ledger.calendar));
    if !standing.earns() {
        let marked = if standing == Standing::Pug { "a pug" } else { "ineligible" };
        report
            .summary
            .push(say![format!("{player} is marked as {marked}, and so rolls with no bonus and earns none.")]);
    }

    let (picks, most) = (sign_up.map_or(&[][..], |own| &own.picks), most_picks(view, raid));
    let is_out = sign_up.is_some_and(|own| own.answer == Answer::Out);
    let heading =
        if is_out { "Set aside while out".to_owned() } else { format!("Reserves: {} of {most}", picks.len()) };
    report.section(heading, pick_lines(view, raid, player, &picker, picks));
    for (item, bonus) in picker.at_stake(sign_up.map_or(&[], SignUp::reserves)) {
        report.summary.push(say![
            strong(format!("+{bonus}")),
            " on ",
            view.item(item),
            " is forfeited unless it is reserved."
        ]);
    }
    report.notes.push(schedule(view, raid));
    if picks.is_empty() && raid.is_open(view.asker.now) {
        report.notes.push(say![format!("Each player has {}.", terms(view, raid))]);
    }

    let now = view.asker.now;
    let may_reserve = raid.is_on(view) && (raid.is_open(now) || view.asker.is_officer);
    if may_reserve && picks.len() < most {
        report.menus.push(menus::bosses(view, raid, player));
    }
    if may_reserve && !picks.is_empty() {
        let withdraw =
            |item: ItemId| offer_for(raid, player, view.book.item_label(item), Step::Withdraw(item.to_string()));
        let items = distinct(picks).into_iter().take(menus::ONE_MENU);
        report.menus.push(Menu::new("Withdraw a reserve", items.map(withdraw)));
    }
    if may_reserve || (raid.is_on(view) && now < raid.starts_at && sign_up.is_some() && !is_out) {
        report.menus.push(answers(raid, player, sign_up, may_reserve));
    }
    if may_reserve && picks.is_empty() && !last_reserves(view, raid, player).is_empty() {
        report.offers.push(offer_for(raid, player, "Same as last time", Step::SameAsLastTime));
    }
    if may_reserve && view.asker.member.is_some() {
        report.offers.push(raid.offer("Another character", Step::Characters));
    }
    let take_off = |other: &Player| offer_for(raid, other, format!("Take {other} off the list"), Step::Leave);
    report.offers.extend(others.iter().filter(|_| may_reserve).map(take_off));
    report
}

/// `is coming (healer)`
pub(super) fn state(sign_up: Option<&SignUp>) -> String {
    let Some(SignUp { answer, role, .. }) = sign_up else { return "has not signed up".to_owned() };
    let role = role.map(|role| format!(" ({})", role.label().to_lowercase())).unwrap_or_default();
    match answer {
        Answer::Coming => format!("is coming{role}"),
        Answer::Late => format!("is coming late{role}"),
        Answer::Maybe => format!("may come{role}"),
        Answer::Out => "is out".to_owned(),
        Answer::Bench => format!("is on the bench{role}"),
    }
}

fn distinct(picks: &[ItemId]) -> Vec<ItemId> {
    picks.iter().enumerate().filter(|(place, item)| !picks[..*place].contains(item)).map(|(_, item)| *item).collect()
}

fn pick_lines(view: View, raid: &Announced, player: &Player, picker: &Picker, picks: &[ItemId]) -> Vec<Line> {
    let (by_item, night) = (reservers(view, raid), raid.odds_night(view));
    let (excluded, mut lines) = (view.ledger.rules_on(night).excluded.0, Vec::new());
    for item in distinct(picks) {
        let mut contenders = by_item.get(&item).map(|all| contest(view, night, item, all)).unwrap_or_default();
        let Some(own) = contenders.iter().position(|one| one.player == *player).map(|at| contenders.remove(at)) else {
            lines.push(say![view.item(item), times(picks.iter().filter(|pick| **pick == item).count())]);
            continue;
        };
        lines.push(say![strong(format!("+{}", own.bonus)), " ", view.item(item), times(own.rolls)]);
        if shows_rivals(view, raid) {
            let rivals = some_listed(contenders.iter().map(|rival| rival.label()), RIVALS_NAMED);
            let rivals =
                if contenders.is_empty() { ", with no rivals".to_owned() } else { format!(" against {rivals}") };
            lines.push(say![Span::Detail, own.percent(), " to win", rivals]);
        }
        lines.extend(excluded.contains(&item).then(|| say![Span::Detail, "It is excluded, so it earns no bonus."]));
        // The player may have won something since they reserved.
        lines.extend(picker.check_past(item).err().map(|why| say![Span::Detail, why.to_string()]));
    }
    if !shows_rivals(view, raid) && !lines.is_empty() {
        lines.push(say!["This raid hides rivals and odds."]);
    }
    lines
}

/// The roles and answers that the character does not have. After the lock, it cannot just leave the list.
fn answers(raid: &Announced, player: &Player, sign_up: Option<&SignUp>, may_leave: bool) -> Menu {
    let (own_answer, own_role) = (sign_up.map(|own| own.answer), sign_up.and_then(|own| own.role));
    let offer = |label: &str, answer, role| offer_for(raid, player, label, Step::SignUp { answer, role });
    let is_out = own_answer == Some(Answer::Out);
    let roles = Role::ALL.into_iter().filter(|role| Some(*role) != own_role && !is_out);
    let answers = Answer::ALL.into_iter().filter(|answer| Some(*answer) != own_answer);
    let leave = (may_leave && sign_up.is_some()).then(|| offer_for(raid, player, "Take off the list", Step::Leave));
    let choices = (roles.map(|role| offer(role.label(), None, Some(role))))
        .chain(answers.map(|answer| offer(answer.label(), Some(answer), None)))
        .chain(leave);
    let prompt = match sign_up {
        None => "Sign up: pick a role",
        Some(_) if own_role.is_none() && !is_out => "Pick a role, or change the answer",
        Some(_) => "Change role or answer",
    };
    Menu::new(prompt, choices)
}
