//! What only an officer can settle, each as a question with its answers.

use crate::{
    book::{Asker, Book},
    change::Change,
    ids::{SheetId, TeamId},
    ledger::TeamSheet,
    name::Name,
    night::Night,
    report::{Command, Line, Offer, Section, count, listed},
    resolve::{
        copies::{Settled, Vanished},
        decisions::Trust,
        names::{NameDoubt, Unsure},
        sheets::{Versions, raids_of},
        whose::{Held, WhyHeld},
    },
    say,
    view::{View, raid_names},
};
use std::collections::{BTreeMap, BTreeSet};

/// Enough names to recognise a group by.
const NAMES_SHOWN: usize = 8;
const VANISHED_SHOWN: usize = 10;

/// What a doubt is about, to tell a new one from one that was already open.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum About {
    Sheet(SheetId),
    SheetNight(SheetId),
    Turnover(SheetId),
    Vanished(Night),
    Name(TeamId, Name),
    Held(Night, Option<Name>),
}

pub(crate) struct Doubt {
    pub about: About,
    pub question: Section,
}

fn doubt(about: About, heading: String, lines: Vec<Line>, offers: Vec<Offer>) -> Doubt {
    Doubt { about, question: Section { heading, lines, offers, to_copy: None } }
}

pub(crate) fn some_names(names: impl IntoIterator<Item = String>) -> String {
    let names: BTreeSet<String> = names.into_iter().collect();
    let more = (names.len() > NAMES_SHOWN).then(|| format!("{} more", names.len() - NAMES_SHOWN));
    listed(names.into_iter().take(NAMES_SHOWN).chain(more), "and")
}

impl Book {
    /// The weightiest first.
    pub(crate) fn doubts(&self, asker: &Asker) -> Vec<Doubt> {
        let first = self.first_view(asker);
        let waiting = self.sheets.iter().filter(|(id, _)| self.decisions.trust(id) == Trust::Waiting);
        let mut doubts: Vec<Doubt> = waiting.map(|(id, versions)| first.whose_sheet(id, versions)).collect();
        doubts.extend(
            self.vanished_by_night(Vanished::InDoubt)
                .into_iter()
                .rev()
                .map(|(night, awards)| first.really_taken_back(night, &awards)),
        );
        for view in self.views(asker) {
            doubts.extend(view.ledger.pending().into_iter().rev().map(|sheet| view.which_night(sheet)));
            doubts.extend(view.new_phase());
            doubts.extend(view.ledger.names.unsure.iter().map(|unsure| view.who_is(unsure)));
        }
        doubts.extend(
            self.held
                .iter()
                .rev()
                .filter(|held| held.why != WhyHeld::OfficerSaidSo)
                .map(|held| first.whose_awards(held)),
        );
        doubts
    }

    pub(crate) fn vanished_by_night(&self, state: Vanished) -> BTreeMap<Night, Vec<&Settled>> {
        let mut nights: BTreeMap<Night, Vec<&Settled>> = BTreeMap::new();
        for one in self.awards.iter().filter(|one| one.vanished == Some(state)) {
            nights.entry(self.night_of(one)).or_default().push(one);
        }
        nights
    }

    /// The night of an award that may have no team.
    pub(crate) fn night_of(&self, one: &Settled) -> Night {
        let calendar = self.decisions.server_calendar();
        calendar.night_of(one.award.moment(calendar))
    }
}

impl View<'_> {
    /// `Thu 27 Aug: Tsunami Talisman → Isquith`, for an award that need not be counted.
    pub fn raw_award(self, one: &Settled) -> Line {
        let winner = one.award.winner.as_ref().map_or("disenchanted".to_owned(), Name::written);
        say![
            format!("{}: ", self.night(self.book.night_of(one))),
            self.book.awarded_item(&one.award),
            format!(" → {winner}")
        ]
    }

    /// A yes for each team, and a no.
    fn ours_or_not(self, yes: &str, no: &str, answer: impl Fn(bool) -> Change) -> Vec<Offer> {
        let ours = |view: View| view.offer_change(view.titled(yes), answer(true));
        self.book.views(self.asker).map(ours).chain([self.offer_change(no, answer(false))]).collect()
    }

    fn whose_sheet(self, id: &SheetId, versions: &Versions) -> Doubt {
        let sheet = versions.in_force();
        let names = || sheet.reservers.iter().map(|reserver| &reserver.name);
        let known = self.book.rosters.0.values().map(|roster| roster.knows(names())).max().unwrap_or_default();
        let lines = vec![
            say![format!("It lists {}.", some_names(names().map(Name::written)))],
            say![format!(
                "I know {known} of its {}. It earns nobody a bonus until you answer.",
                count(sheet.reservers.len(), "name")
            )],
        ];
        let heading =
            if self.team_name().is_some() { format!("Whose is sheet {id}?") } else { format!("Is sheet {id} yours?") };
        let offers = self
            .ours_or_not("Yes, our sheet", "No, not our sheet", |ours| Change::Trust { sheet: id.to_string(), ours });
        doubt(About::Sheet(id.clone()), heading, lines, offers)
    }

    fn really_taken_back(self, night: Night, awards: &[&Settled]) -> Doubt {
        let mut lines = vec![say!["Gone from the looter's newer file, but still counted until you answer:"]];
        lines.extend(awards.iter().take(VANISHED_SHOWN).map(|one| self.raw_award(one)));
        lines.extend(
            (awards.len() > VANISHED_SHOWN).then(|| say![format!("…and {} more.", awards.len() - VANISHED_SHOWN)]),
        );
        let answer = |label: &str, confirmed| {
            self.offer_change(
                format!("{label}: {}", self.night(night)),
                Change::TakeBack { night: night.to_string(), confirmed },
            )
        };
        let heading = format!(
            "{} {} of {} taken back?",
            if awards.len() == 1 { "Was" } else { "Were" },
            count(awards.len(), "award"),
            self.night(night)
        );
        doubt(
            About::Vanished(night),
            heading,
            lines,
            vec![answer("Yes, taken back", true), answer("No, keep them", false)],
        )
    }

    fn which_night(self, sheet: &TeamSheet) -> Doubt {
        let id = &sheet.placed.id;
        let nights = self.ledger.proposed_nights(sheet, self.asker.now);
        let line = say![
            format!(
                "It does not say. My guess is {}; for another date, use ",
                nights.first().map(|night| self.night(*night)).unwrap_or_default()
            ),
            Command::SheetNight,
            ". Otherwise the next night that you close without a sheet takes it."
        ];
        let answer = |night: Night| {
            self.offer_change(
                format!("It is for {}", self.night(night)),
                Change::DateSheet { sheet: id.to_string(), night: night.to_string() },
            )
        };
        doubt(
            About::SheetNight(id.clone()),
            self.titled(format!("Which night is sheet {id} for?")),
            vec![line],
            nights.into_iter().map(answer).collect(),
        )
    }

    /// The last turnover stays open to objection until an officer has answered it.
    fn new_phase(self) -> Option<Doubt> {
        let (stage, _) = self.ledger.stages.last()?;
        let (night, sheet) =
            stage.start.as_ref().filter(|(_, sheet)| !self.book.decisions.turnovers.contains_key(sheet))?;
        let phase = stage.phase?;
        let lines = vec![
            say![format!("Sheet {sheet} is for {}.", raid_names(&raids_of(self.book.sheets.get(sheet)?.in_force())))],
            say![
                "From that night, slot locks start afresh. Bonuses from other raids are kept, and ",
                Command::AllBonuses,
                " shows them."
            ],
        ];
        let answer =
            |label: &str, allowed| self.offer_change(label, Change::Turnover { sheet: sheet.to_string(), allowed });
        let heading = self.titled(format!("{phase} starts on {}", self.night(*night)));
        Some(doubt(
            About::Turnover(sheet.clone()),
            heading,
            lines,
            vec![answer("Yes, new phase", true), answer("No, same phase", false)],
        ))
    }

    fn who_is(self, unsure: &Unsure) -> Doubt {
        let typed = &unsure.typed;
        let answer = |label: String, means: Option<&Name>| {
            self.offer_change(label, Change::Identify { name: typed.to_string(), means: means.map(Name::to_string) })
        };
        let mut offers: Vec<Offer> =
            unsure.could_be.iter().map(|name| answer(format!("{typed} is {name}"), Some(name))).collect();
        let could_be = listed(&unsure.could_be, "or");
        let (heading, line) = match unsure.doubt {
            NameDoubt::Accents => (
                format!("I took {typed} to be {could_be}"),
                format!("A sheet says {typed}, and the game knows {could_be}."),
            ),
            NameDoubt::Ambiguous => (
                format!("Who is {typed}?"),
                format!(
                    "On a sheet, it could be {could_be}. For now it counts as {}.",
                    self.ledger.names.player(typed)
                ),
            ),
        };
        if unsure.could_be.iter().all(|name| name.realm().is_none()) {
            offers.push(answer(format!("{typed} is someone else"), None));
        }
        doubt(About::Name(self.ledger.team, typed.clone()), self.titled(heading), vec![say![line]], offers)
    }

    fn whose_awards(self, held: &Held) -> Doubt {
        let awards = || held.awards.iter().map(|&place| &self.book.awards[place].award);
        let raids: BTreeSet<_> = awards().filter_map(|award| crate::catalog::only_raid(award.item)).collect();
        let place = if raids.is_empty() { String::new() } else { format!(" in {}", raid_names(&raids)) };
        let looter = held.awarder.as_ref().map(|name| format!(" by {}", name.written())).unwrap_or_default();
        let winners = some_names(awards().filter_map(|award| award.winner.as_ref()).map(Name::written));
        let winners = if winners.is_empty() { "all disenchanted".to_owned() } else { format!("to {winners}") };
        let why = match held.why {
            WhyHeld::Strangers { .. } if awards().all(|award| award.winner.is_none()) => {
                "I don't know the looter".to_owned()
            }
            WhyHeld::Strangers { known: 0, winners: 1 } => "I don't know the winner, so it looks like a pug".to_owned(),
            WhyHeld::Strangers { known, winners } => {
                format!("I know {known} of the {}, so it looks like a pug", count(winners, "winner"))
            }
            WhyHeld::SeveralTeams | WhyHeld::OfficerSaidSo => "The winners fit more than one team".to_owned(),
        };
        let lines = vec![
            say![format!("{}{looter}{place}, {winners}.", count(held.awards.len(), "award"))],
            say![format!("{why}. They are kept, but not counted.")],
        ];
        let date = self.night(held.night);
        let answer = |ours| Change::Count {
            night: held.night.to_string(),
            looter: held.awarder.as_ref().map(Name::to_string),
            ours,
        };
        // Buttons stand together under the message, so two looters of one night must differ in them.
        let is_one_of_several = self.book.held.iter().filter(|other| other.night == held.night).count() > 1;
        let which = if is_one_of_several { format!("{date}{looter}") } else { date.clone() };
        let offers = self.ours_or_not(&format!("Count {which}"), &format!("Not ours: {which}"), answer);
        doubt(
            About::Held(held.night, held.awarder.clone()),
            format!("Held aside: was {date} your raid?"),
            lines,
            offers,
        )
    }
}
