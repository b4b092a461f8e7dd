//! A raid's card, which stands in the team's channel, and the full list behind it.

use super::{
    Announced,
    announced::{SignUp, State},
    characters::player_of,
    contest::{Reservers, contest, reservers, reservers_among, times},
    panel::shows_rivals,
    picks::terms,
};
use crate::{
    game::ItemId,
    loot::{View, raid_names},
    report::{Line, Offer, Report, Section, Span, Tone, say, strong},
    request::raids::{Answer, Role, Step},
    text::{count, some_listed},
};
use std::{cmp::Reverse, collections::BTreeMap};

const CONTESTED_SHOWN: usize = 5;
/// A card is one message, of 6,000 UTF-16 units. Its lines get this many, and its title and headings the rest.
const ROOM: usize = 5400;

/// When the reserves lock, or why they no longer can be changed.
pub(super) fn schedule(view: View, raid: &Announced) -> Line {
    match raid.state {
        State::Cancelled => say![strong("This raid is cancelled.")],
        _ if raid.is_over(view) => say!["This raid is over."],
        _ if !raid.is_open(view.asker.now) => say![strong("Reserves are locked.")],
        _ if raid.locks_at == raid.starts_at => {
            say!["Reserves lock at the start, ", Span::Relative(raid.locks_at), "."]
        }
        _ => say!["Reserves lock ", Span::Relative(raid.locks_at), ": ", Span::Time(raid.locks_at), "."],
    }
}

/// `view` is the channel's. Nothing on the card depends on the date, which would cost an edit a day.
pub(super) fn card(view: View, raid: &Announced) -> Report {
    let is_cancelled = raid.state == State::Cancelled;
    let night = raid.night(&view.ledger.calendar);
    let title = format!(
        "{}{} · {}",
        if is_cancelled { "Cancelled: " } else { "" },
        night.short(night),
        raid_names(&raid.instances())
    );
    let mut report = Report::new(view.stable_title(title), if is_cancelled { Tone::Refused } else { Tone::Plain });
    report.summary = head(view, raid);
    if is_cancelled {
        return report;
    }
    report.section("Hard reserves", hard_reserves(view, raid));
    let mut contested =
        Vec::from_iter(reservers(view, raid).into_iter().filter(|(_, all)| all.len() > 1 && !raid.hidden));
    contested.sort_by_key(|(_, all)| Reverse(all.len()));
    let contested = contested.iter().take(CONTESTED_SHOWN);
    report.section(
        "Most contested",
        contested.map(|(item, all)| say![view.item(*item), ": ", count(all.len(), "player")]),
    );
    let lines = report.summary.iter().chain(report.sections.iter().flat_map(|section| &section.lines));
    let used: usize = lines.flat_map(|line| &line.0).map(room_for_span).sum();
    report.sections.insert(0, who(view, raid, ROOM.saturating_sub(used)));
    report.offers = buttons(view, raid);
    report
}

/// The most units that a text takes in a message, where any punctuation may have to be escaped.
fn room_for(text: &str) -> usize {
    text.chars().map(|c| c.len_utf16() + usize::from(c.is_ascii_punctuation() && !"-,()".contains(c))).sum()
}

fn room_for_span(span: &Span) -> usize {
    /// Enough for a link's brackets, or for a timestamp.
    const MARKUP: usize = 16;
    match span {
        Span::Text(text) => room_for(text),
        Span::Strong(text) => room_for(text) + MARKUP,
        Span::Link { text, url } => room_for(text) + url.len() + MARKUP,
        _ => MARKUP,
    }
}

fn head(view: View, raid: &Announced) -> Vec<Line> {
    let weekly = raid.weekly.filter(|_| raid.state != State::Cancelled).map(|_| ", and every week");
    let start = say![Span::Time(raid.starts_at), weekly];
    let note = Some(raid.note.as_str()).filter(|note| !note.is_empty()).map(Line::from);
    let hidden = raid.hidden.then_some(" Reserves are hidden.");
    let terms =
        (raid.state != State::Cancelled).then(|| say![format!("Each player has {}.", terms(view, raid)), hidden]);
    [Some(start), note, terms, Some(schedule(view, raid))].into_iter().flatten().collect()
}

fn buttons(view: View, raid: &Announced) -> Vec<Offer> {
    let answer = |answer: Answer| raid.offer(answer.label(), Step::SignUp { answer: Some(answer), role: None });
    let everyone = (!raid.hidden).then(|| raid.offer("All reserves", Step::Everyone));
    let mut buttons = Vec::new();
    if raid.is_over(view) {
        return buttons;
    }
    if raid.is_open(view.asker.now) {
        buttons.push(raid.offer("Reserve", Step::Open));
        buttons.extend(Answer::ALL.map(answer));
        buttons.push(raid.offer("Same as last time", Step::SameAsLastTime));
        buttons.extend(everyone);
        buttons.push(raid.offer("Remind me", Step::Remind(true)));
    } else {
        buttons.push(raid.offer("My reserves", Step::Open));
        buttons.extend(everyone);
        buttons.extend(raid.has_reserves().then(|| raid.offer("Looter's string", Step::String(None))));
    }
    buttons
}

/// Who is coming, by role, and who is not sure to. Names beyond `room` units are counted and not named.
fn who(view: View, raid: &Announced, mut room: usize) -> Section {
    let mut line = |label: &str, is_in_it: &dyn Fn(&SignUp) -> bool| {
        let name = |made: &SignUp| {
            let late = if made.answer == Answer::Late { " (late)" } else { "" };
            format!("{}{late}", player_of(view, &made.character))
        };
        let names = Vec::from_iter(raid.sign_ups.iter().filter(|made| is_in_it(made)).map(name));
        let fits = |name: &&String| room.checked_sub(room_for(name) + 2).inspect(|left| room = *left).is_some();
        let shown = names.iter().take_while(fits).count();
        let (is_empty, heading) = (names.is_empty(), strong(format!("{label} ({})", names.len())));
        (!is_empty).then(|| say![heading, (shown > 0).then(|| format!(": {}", some_listed(names.into_iter(), shown)))])
    };
    let roles = Role::ALL.map(Some).into_iter().chain([None]);
    let label = |role: Option<Role>| role.map_or("No role yet", Role::label);
    let mut lines =
        Vec::from_iter(roles.filter_map(|role| line(label(role), &|made| made.is_coming() && made.role == role)));
    lines.extend(
        [Answer::Bench, Answer::Maybe, Answer::Out]
            .into_iter()
            .filter_map(|answer| line(answer.label(), &|made| made.answer == answer)),
    );
    if lines.is_empty() {
        return Section::new("", [say!["Nobody has signed up yet."]]);
    }
    Section::new(turnout(raid), lines)
}

/// `23 coming, 2 maybe, 20 have reserved`
pub(super) fn turnout(raid: &Announced) -> String {
    let coming = raid.sign_ups.iter().filter(|made| made.is_coming()).count();
    let reserved = raid.sign_ups.iter().filter(|made| !made.reserves().is_empty()).count();
    let maybe = raid.sign_ups.iter().filter(|made| made.answer == Answer::Maybe).count();
    let maybe = if maybe > 0 { format!(", {maybe} maybe") } else { String::new() };
    format!("{coming} coming{maybe}, {reserved} {} reserved", if reserved == 1 { "has" } else { "have" })
}

/// The players who are expected, but have not reserved.
pub(super) fn without_reserves(view: View, raid: &Announced) -> Vec<String> {
    let waiting = raid
        .sign_ups
        .iter()
        .filter(|made| !matches!(made.answer, Answer::Out | Answer::Bench) && made.picks.is_empty());
    waiting.map(|made| player_of(view, &made.character).to_string()).collect()
}

fn hard_reserves(view: View, raid: &Announced) -> Vec<Line> {
    raid.hard_reserves.iter().map(|hard| say![view.item(hard.item), hard.for_whom()]).collect()
}

/// Every sign-up, and every item's reservers with their odds.
pub(super) fn in_full(view: View, raid: &Announced) -> Report {
    let mut report = Report { summary: head(view, raid), ..Report::new(view.titled(raid.title(view)), Tone::Plain) };
    report.sections.push(who(view, raid, usize::MAX));
    report.section("Hard reserves", hard_reserves(view, raid));
    let shown = |by_item: BTreeMap<ItemId, Reservers>| {
        let mut items = Vec::from_iter(by_item.into_iter().filter(|_| shows_rivals(view, raid)));
        items.sort_by_cached_key(|(item, _)| view.book.item_label(*item));
        items.into_iter()
    };
    let lines = shown(reservers(view, raid)).flat_map(|(item, all)| {
        let contenders = contest(view, raid.odds_night(view), item, &all);
        let with_odds = contenders.iter().map(|one| match contenders.len() {
            1 => one.label(),
            _ => format!("{} ({})", one.label(), one.percent()),
        });
        [say![view.item(item)], say![Span::Detail, Line::join(with_odds, ", ")]]
    });
    report.section("Reserves", lines);
    let bench = reservers_among(view, raid.sign_ups.iter().filter(|made| made.is_benched()));
    let lines = shown(bench).flat_map(|(item, all)| {
        let names = all.iter().map(|(player, picks)| format!("{player}{}", times(*picks)));
        [say![view.item(item)], say![Span::Detail, Line::join(names, ", ")]]
    });
    report.section("Reserves of the bench", lines);
    let waiting = without_reserves(view, raid);
    report.section("No reserves yet", (!waiting.is_empty()).then(|| Line::join(waiting, ", ")));
    if raid.is_open(view.asker.now) {
        report.offers.push(raid.offer("Reserve", Step::Open));
    }
    report
}
