//! Questions about sheets: whose they are, which night they serve, and which version counts.

use super::{Answer, Wording, change_answer, nights::night_ruling, ours_or_not, ruling_answer, some_names};
use crate::{
    game::{Name, Night, SheetId},
    journal::{NightRuling, Ruling, SheetRuling},
    loot::{
        View, in_raids, raid_names,
        review::doubts::{Doubt, Subject},
    },
    report::{Command, say},
    request::Change,
    rules::{ledger::TeamSheet, resolve::sheets::raids_of},
    text::{count, listed},
};
use std::collections::BTreeSet;

const CHANGES_SHOWN: usize = 6;

fn sheet_answer(
    view: View,
    word: impl ToString,
    label: String,
    id: &SheetId,
    night: Night,
    says: SheetRuling,
) -> Answer {
    let ruling = Ruling::Sheet { sheet: id.clone(), night: view.ledger.stored_night(night), says };
    ruling_answer(view, word, label, [ruling])
}

pub(super) fn whose_sheet(view: View, id: &SheetId, doubt: &Doubt) -> Option<Wording> {
    let (sheet, rosters) = (view.book.routed.sheets.get(id)?.in_force(), &view.book.routed.rosters);
    let names = || sheet.reservers.iter().map(|reserver| &reserver.name);
    let known = rosters.teams.values().map(|roster| roster.knows(names())).max().unwrap_or_default();
    let raids =
        Some(raid_names(&raids_of(sheet))).filter(|raids| !raids.is_empty()).map(|raids| format!(" for {raids}"));
    let nights = doubt.last_night().map(|night| format!(" on {}", view.night(night)));
    let waits = "It earns nobody a bonus until you answer.";
    let why = if view.ledger.sheet(id).is_some() {
        "I have counted it, but a stranger handed out its loot, and it is unlike your other sheets.".to_owned()
    } else if rosters.is_empty() {
        format!("It would be your first sheet, and so your roster, but it does not fit the file's other raids. {waits}")
    } else {
        format!("I know {known} of its {}. {waits}", count(sheet.reservers.len(), "name"))
    };
    let about = (raids.is_some() || nights.is_some()).then(|| say!["It is", raids, nights, ". "]);
    let lines = vec![say![about, format!("It lists {}.", some_names(names().map(Name::written)))], say![why]];
    let heading =
        if view.team_name().is_some() { format!("Whose is sheet {id}?") } else { format!("Is sheet {id} yours?") };
    let answer = |ours| Change::Trust { sheet: id.to_string(), ours };
    Some((heading, lines, ours_or_not(view, "Yes, our sheet", "No, not our sheet", answer)))
}

/// The question names no reserves, since either sheet may be hidden.
pub(super) fn raids_or_sites(view: View, doubt: &Doubt) -> Option<Wording> {
    let Subject::Sheet(place) = doubt.subject else { return None };
    let sheet = view.ledger.sheets.get(place)?;
    let (id, rivalry) = (&sheet.placed.id, sheet.placed.rivalry.as_ref()?);
    let (night, date) = (rivalry.night, view.night(rivalry.night));
    let own: Vec<&TeamSheet> =
        view.ledger.sheets_of(night).filter(|own| rivalry.against.contains(&own.placed.id)).collect();
    let reserves = |sheets: &[&TeamSheet]| -> BTreeSet<_> {
        sheets.iter().flat_map(|sheet| sheet.reserves.keys()).cloned().collect()
    };
    let about = |sheets: &[&TeamSheet]| {
        let players: BTreeSet<_> = reserves(sheets).into_iter().map(|(player, _)| player).collect();
        let place = in_raids(&sheets.iter().flat_map(|sheet| &sheet.raids).copied().collect()).unwrap_or_default();
        format!("{} by {}{place}", count(reserves(sheets).len(), "reserve"), count(players.len(), "player"))
    };
    let shared = reserves(&own).intersection(&reserves(&[sheet])).count();
    let waits = (!view.ledger.is_closed(night)).then_some(", and the night does not close by itself");
    let lines = vec![
        say![format!("The raid in Discord has {}.", about(&own))],
        say![format!("Sheet {id} has {}. They have {shared} in common.", about(&[sheet]))],
        say![
            "Until you answer, only Discord's count",
            waits,
            ". If the sheet is for another night, use ",
            Command::SheetNight,
            "."
        ],
    ];
    let stored = view.ledger.stored_night(night);
    let ruling = |sheet: &SheetId, says| Ruling::Sheet { sheet: sheet.clone(), night: stored, says };
    let of_the_sheet = |says| [id].into_iter().chain(&sheet.placed.absorbed).map(move |id| ruling(id, says));
    let instead = rivalry.against.iter().map(|own| ruling(own, SheetRuling::NotFor));
    let answers = vec![
        ruling_answer(view, "discord", format!("Discord's, not {id}"), of_the_sheet(SheetRuling::GivesWay)),
        ruling_answer(view, "sheet", format!("Sheet {id} instead"), of_the_sheet(SheetRuling::Beside).chain(instead)),
        ruling_answer(view, "both", format!("Both: {id} is another group's"), of_the_sheet(SheetRuling::Beside)),
    ];
    Some((format!("Which reserves count on {date}: Discord's, or sheet {id}?"), lines, answers))
}

pub(super) fn which_night(view: View, id: &SheetId, doubt: &Doubt) -> Option<Wording> {
    let is_pending = |sheet: &&TeamSheet| sheet.placed.nights.is_empty() && !sheet.placed.is_set_aside();
    let sheet = view.ledger.sheets.iter().filter(is_pending).find(|sheet| sheet.placed.id == *id)?;
    let (nights, served) =
        (view.ledger.proposed_nights(sheet, &doubt.nights, view.asker.now), view.ledger.nights_of(id));
    let version = sheet.placed.versions.chosen().fact;
    let answer = |night: &Night| {
        let label = format!("It is for {}", view.night(*night));
        if served.is_empty() {
            change_answer(view, night, label, Change::DateSheet { sheet: id.to_string(), night: night.to_string() })
        } else {
            sheet_answer(view, night, label, id, *night, SheetRuling::Use(version))
        }
    };
    let unused = ruling_answer(view, "unused", format!("Not used: {id}"), [Ruling::Unused { version }]);
    let answers = nights.iter().map(answer).chain([unused]).collect();
    let otherwise = "If it is for a raid still to come, you need not answer: that raid takes it.";
    Some(match served.last() {
        None => {
            let why = match sheet.placed.in_force().raid_starts_at {
                Some(at) => format!(
                    "It says {}, but another sheet was used then",
                    view.night(view.ledger.calendar.night_of(at))
                ),
                None => "It does not say".to_owned(),
            };
            let guess = format!("{why}. My guess is {}; for another date, use ", view.night(*nights.first()?));
            (
                format!("Which night is sheet {id} for?"),
                vec![say![guess, Command::SheetNight, ". ", otherwise]],
                answers,
            )
        }
        Some(last) => {
            let kept =
                format!("It was edited after {}, and that night keeps the reserves that it had. ", view.night(*last));
            (format!("Which night is the new version of sheet {id} for?"), vec![say![kept, otherwise]], answers)
        }
    })
}

pub(super) fn where_is_the_sheet(view: View, night: Night) -> Wording {
    let (date, ledger, loot) = (view.night(night), view.ledger, view.ledger.loot_of(night));
    let (raids, reserved) =
        ledger.nights.get(&night).map(|own| (own.raids.clone(), own.reserved_raids.clone())).unwrap_or_default();
    let raids = &raids - &reserved;
    let named = loot.iter().filter_map(|loot| loot.award.sheet.as_ref());
    let loaded = named.clone().find(|id| !ledger.sheets_of(night).any(|sheet| sheet.placed.answers_to(id)));
    let fits = |sheet: &&TeamSheet| !sheet.placed.is_unused && (raids.is_empty() || !sheet.raids.is_disjoint(&raids));
    let distance = |sheet: &&TeamSheet| {
        let nights = sheet
            .placed
            .nights
            .iter()
            .copied()
            .chain(sheet.placed.nights.is_empty().then(|| ledger.uploaded_on(sheet)));
        nights.map(|other| ((other.0 - night.0).num_days().abs(), other > night)).min()
    };
    let is_missing = loaded.is_some_and(|id| ledger.sheet(id).is_none());
    let nearest =
        || ledger.sheets.iter().filter(fits).min_by_key(distance).filter(|sheet| distance(sheet) <= Some((7, true)));
    // Another week's sheet is no stand-in for one whose id the awards name.
    let other = loaded
        .and_then(|id| ledger.sheet(id))
        .filter(fits)
        .or_else(|| nearest().filter(|sheet| !is_missing || crate::journal::is_made_up(&sheet.placed.id)));

    let place = in_raids(&raids);
    let which = loaded
        .filter(|_| is_missing)
        .map(|id| format!(" Gargul had sheet {id} loaded, but keeps a sheet for only ten hours."));
    let mut lines = vec![
        say!["Nobody can earn a bonus", place, " without it.", which],
        say!["Send its Gargul string or CSV with ", Command::Upload, format!(", and give the night as {night}.")],
    ];
    let mut answers = Vec::new();
    if let Some(TeamSheet { placed, .. }) = other {
        let id = &placed.id;
        let label = format!("Use sheet {id} for {date}");
        let mut answer = sheet_answer(view, format!("use-{id}"), label, id, night, SheetRuling::For);
        if let Some(&planned) = placed.nights.first().filter(|_| placed.is_of_a_raid()) {
            let (raid, is_loaded) = (view.night(planned), loaded == Some(id));
            let hint = if is_loaded { "Gargul had its reserves loaded, but that may be an old string." } else { "" };
            lines.insert(1, say![format!("Was it the raid that was locked in Discord for {raid}? {hint}").trim_end()]);
            // A raid that shows no loot on its own night may have been held on this one instead.
            if ledger.is_open(planned) && ledger.sheets_without_loot(planned).any(|sheet| sheet.placed.id == *id) {
                let label = format!("The raid of {raid} moved to {date}");
                let mut moved = sheet_answer(view, "moved", label, id, planned, SheetRuling::NotFor);
                moved.facts.extend(answer.facts.iter().cloned());
                answers.push(moved);
            }
            answer.label = format!("Its reserves earn on {date} too");
        }
        answers.push(answer);
    }
    let none = night_ruling(view, night, NightRuling::NoSheet);
    answers.push(ruling_answer(view, "no-sheet", format!("No reserves on {date}"), [none.clone()]));
    if !raids.is_empty() && ledger.sheets.iter().all(|sheet| sheet.raids.is_disjoint(&raids)) && !is_missing {
        let never = raids.iter().map(|raid| Ruling::NeverReserved { raid: raid.name().to_owned() });
        answers.push(ruling_answer(
            view,
            "never",
            format!("We never reserve in {}", raid_names(&raids)),
            never.chain([none]),
        ));
    }
    let first = loot.first().filter(|_| reserved.is_empty());
    answers.extend(first.map(|loot| {
        let night = loot.award.night(&view.book.decisions.calendar).to_string();
        change_answer(view, "not-ours", format!("Not ours: {date}"), Change::Count { night, looter: None, ours: false })
    }));
    (format!("Where is the sheet of {date}?"), lines, answers)
}

pub(super) fn right_version(view: View, night: Night, id: &SheetId, doubt: &Doubt) -> Option<Wording> {
    let sheet = view.ledger.sheets_of(night).find(|sheet| sheet.placed.id == *id)?;
    let (version, date) = (sheet.placed.versions.chosen(), view.night(night));
    let dated = view.night(view.ledger.calendar.night_of(version.sheet.imported_at.unwrap_or(version.time())));
    let odd = doubt.among(view.ledger.loot_of(night)).into_iter();
    let why = if doubt.awards.is_empty() {
        format!("The nearest copy that I have is of {dated}")
    } else {
        let winners = some_names(odd.filter_map(|loot| loot.winner.as_ref()).map(ToString::to_string));
        format!("Gargul and my copy disagree on whether {winners} had reserved what they won")
    };
    let lines = vec![
        say![why, ". A sheet keeps its id when it is edited, so that night's reserves may have been different."],
        say!["If so, send that night's version with ", Command::Upload, format!(", and give the night as {night}.")],
    ];
    let answers = vec![
        sheet_answer(view, "right", format!("Same reserves on {date}"), id, night, SheetRuling::Use(version.fact)),
        sheet_answer(view, "wrong", format!("Other reserves on {date}"), id, night, SheetRuling::NotFor),
    ];
    Some((format!("Is my copy of sheet {id} right for {date}?"), lines, answers))
}

pub(super) fn use_newer_version(view: View, night: Night, id: &SheetId, doubt: &Doubt) -> Option<Wording> {
    let sheet = view.ledger.sheets_of(night).find(|sheet| sheet.placed.id == *id)?;
    let (_, version) = sheet.placed.too_late.iter().find(|(other, _)| *other == night)?;
    let date = view.night(night);
    let mut lines =
        vec![say!["The night keeps the reserves that it was closed with, unless you say so. In the newer version:"]];
    lines.extend(doubt.lines.iter().take(CHANGES_SHOWN).filter_map(|(player, item)| {
        let verb = if sheet.reserves.contains_key(&(player.clone(), (*item)?)) { "no longer has" } else { "has" };
        Some(say![format!("{player} {verb} "), view.item((*item)?)])
    }));
    let others = doubt.lines.iter().skip(CHANGES_SHOWN).map(|(player, _)| player.to_string());
    lines
        .extend((doubt.lines.len() > CHANGES_SHOWN).then(|| say![format!("…and changes for {}.", some_names(others))]));
    let answers = vec![
        sheet_answer(view, "keep", format!("Keep {date} as closed"), id, night, SheetRuling::Ignore(version.fact)),
        sheet_answer(view, "use", format!("Use the newer for {date}"), id, night, SheetRuling::Use(version.fact)),
    ];
    Some((format!("Does the newer sheet count for {date}?"), lines, answers))
}

pub(super) fn new_phase(view: View, id: &SheetId) -> Option<Wording> {
    let (stage, _) = view.ledger.stages.last()?;
    let raids = listed(raids_of(view.book.routed.sheets.get(id)?.in_force()).iter().map(|raid| raid.name()), "and");
    let lines = vec![
        say![format!("Sheet {id} is for {raids}.")],
        say![
            "From that night, slot locks start afresh. Bonuses from other raids are kept, and ",
            Command::AllBonuses,
            " shows them."
        ],
    ];
    let answer = |word, label: &str, allowed| {
        change_answer(view, word, label.to_owned(), Change::Turnover { sheet: id.to_string(), allowed })
    };
    let heading = format!("{} starts on {}", stage.phase?, view.night(stage.start.as_ref()?.0));
    Some((heading, lines, vec![answer("new", "Yes, new phase", true), answer("same", "No, same phase", false)]))
}
