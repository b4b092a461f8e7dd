//! Bonuses as a list, by item, step by step, and night by night.

use crate::{
    game::{ItemId, Night, catalog},
    loot::{View, hidden::why_hidden, raid_names, sheet_check::hard_reserve, wowhead},
    report::{Command, Line, Refusal, Report, Span, Tone, say, strong},
    request::{Grouping, Query},
    rules::tally::{Cause, Player, Step},
    text::{count, listed},
};
use serde_json::{Value, json};
use std::{cmp::Reverse, collections::BTreeSet};

const WINS_SHOWN: usize = 5;

pub(super) fn rows_of(characters: &[(View, Player)]) -> Vec<Value> {
    let rows = |(view, player): &(View, Player)| -> Vec<Value> {
        let own = view.listed_bonuses(false).into_iter().filter(|(holder, ..)| *holder == player);
        own.map(|bonus| view.bonus_row(bonus)).collect()
    };
    characters.iter().flat_map(rows).collect()
}

impl<'a> View<'a> {
    /// By player, the highest first.
    fn listed_bonuses(self, all: bool) -> Vec<(&'a Player, ItemId, u32)> {
        let stage = self.ledger.stage(self.asker.now).0;
        let mut bonuses: Vec<_> =
            self.ledger.tally.bonuses().filter(|(_, item, _)| all || stage.shows(*item)).collect();
        bonuses.sort_by_cached_key(|(player, _, bonus)| (player.alphabetical(), Reverse(*bonus)));
        bonuses
    }

    fn bonus_row(self, (player, item, bonus): (&Player, ItemId, u32)) -> Value {
        json!({ "player": player, "item_id": item, "item": self.book.item_name(item), "bonus": bonus, "team": self.ledger.name })
    }

    pub(super) fn bonus_rows(self, all: bool) -> Vec<Value> {
        self.listed_bonuses(all).into_iter().map(|bonus| self.bonus_row(bonus)).collect()
    }

    pub(super) fn bonus_list(self, all: bool) -> Report {
        let bonuses = self.listed_bonuses(all);
        let raids = &self.ledger.stage(self.asker.now).0.raids;
        let mut report = self.report(if all { "Bonuses of every raid" } else { "Bonuses" }, Tone::Plain);
        let scope = if all || raids.is_empty() { String::new() } else { format!(" in {}", raid_names(raids)) };
        report.summary.push(match bonuses.len() {
            0 => say![format!(
                "Nobody has a bonus{scope} yet. They are earned when a night with a reserve sheet is closed."
            )],
            held => say![format!("{}{scope}.", count(held, "bonus"))],
        });
        for own in bonuses.chunk_by(|a, b| a.0 == b.0) {
            let player = own[0].0;
            let heading =
                self.standing_mark(player).map_or_else(|| player.to_string(), |mark| format!("{player} ({mark})"));
            report.section(heading, own.iter().map(|(_, item, bonus)| say![format!("+{bonus} "), self.item(*item)]));
        }
        let hidden = self.ledger.tally.bonuses().count() - bonuses.len();
        report.offers.extend(
            (hidden > 0)
                .then(|| self.offer_query(format!("Show {hidden} from other raids"), Query::Bonuses { all: true })),
        );
        report.notes.splice(0..0, self.freshness());
        report
    }

    /// The same list with each item's holders together, the highest first.
    pub(super) fn bonuses_by_item(self, all: bool) -> Report {
        let mut bonuses = self.listed_bonuses(all);
        bonuses.sort_by_cached_key(|(_, item, bonus)| (self.book.item_label(*item), *item, Reverse(*bonus)));
        let line = |holders: &[(&Player, ItemId, u32)]| {
            let each = holders.iter().map(|(player, _, bonus)| format!("{player} +{bonus}"));
            say![self.item(holders[0].1), ": ", Line::join(each, ", ")]
        };
        let mut report = Report { sections: Vec::new(), offers: Vec::new(), ..self.bonus_list(all) };
        report.section("By item", bonuses.chunk_by(|a, b| a.1 == b.1).map(line));
        report
    }

    /// Both lists, to be posted whole.
    pub(super) fn standings(self) -> Report {
        let line = |own: &[(&Player, ItemId, u32)]| {
            let each = own.iter().map(|(_, item, bonus)| say![format!("+{bonus} "), self.item(*item)]);
            say![strong(own[0].0), ": ", Line::join(each, ", ")]
        };
        let mut report = Report { title: self.titled_for_good("Standings".to_owned()), ..self.bonuses_by_item(false) };
        report.section("By player", self.listed_bonuses(false).chunk_by(|a, b| a.0 == b.0).map(line));
        report.sections.reverse();
        report
    }

    fn holders(self, item: ItemId) -> Vec<(&'a Player, ItemId, u32)> {
        let mut holders: Vec<_> = self.ledger.tally.bonuses().filter(|(_, held, _)| *held == item).collect();
        holders.sort_by_key(|(.., bonus)| Reverse(*bonus));
        holders
    }

    pub(super) fn item_rows(self, item: ItemId) -> Vec<Value> {
        self.holders(item).into_iter().map(|bonus| self.bonus_row(bonus)).collect()
    }

    pub(super) fn item_report(self, item: ItemId) -> Report {
        let mut report = self.report(self.book.item_label(item), Tone::Plain);
        let drops = catalog::item(item).map_or(&[][..], |item| &item.drops);
        let bosses: BTreeSet<&str> = drops.iter().map(|(_, boss)| boss.as_str()).collect();
        let raids: BTreeSet<_> = drops.iter().map(|(raid, _)| raid).collect();
        let source = (!drops.is_empty()).then(|| format!("{}, {} · ", listed(bosses, "or"), raid_names(raids)));
        report.summary.push(say![source, Span::Link { text: "Wowhead".to_owned(), url: wowhead(item) }]);

        let line = |player: &Player, bonus: u32, times: usize| {
            let won = self.ledger.loot.iter().rfind(|loot| loot.item == item && loot.winner.as_ref() == Some(player));
            let marks = [
                (times > 1).then(|| format!("×{times}")),
                self.standing_mark(player).map(str::to_owned),
                won.map(|loot| format!("won {}", self.night(loot.night))),
            ];
            let marks: Vec<String> = marks.into_iter().flatten().collect();
            say![
                strong(format!("+{bonus}")),
                format!(" {player}"),
                (!marks.is_empty()).then(|| format!(" ({})", marks.join(", ")))
            ]
        };
        let mut shown = BTreeSet::new();
        for (night, sheet) in self.ledger.current_sheets(self.asker.now) {
            let heading = self.reserves_heading("Reserved", night);
            if self.may_show(sheet, item) {
                let reservers = self.reservers(sheet, item);
                let hard = hard_reserve(sheet, item).map(|hard| say![strong("Hard-reserved"), hard.for_whom(), "."]);
                shown.extend(reservers.iter().map(|(player, ..)| *player));
                let nobody =
                    (reservers.is_empty() && hard.is_none() && catalog::drops_in(item, &sheet.raids) == Some(true))
                        .then(|| say!["Nobody."]);
                let reservers = reservers.into_iter().map(|(player, bonus, times)| line(player, bonus, times));
                report.section(heading, hard.into_iter().chain(reservers).chain(nobody));
            } else if catalog::drops_in(item, &sheet.raids) != Some(false) {
                report.section(heading, [why_hidden(sheet)]);
            }
        }
        let others: Vec<Line> = self
            .holders(item)
            .into_iter()
            .filter(|(player, ..)| !shown.contains(player))
            .map(|(player, _, bonus)| line(player, bonus, 1))
            .collect();
        if shown.is_empty() && others.is_empty() {
            report.summary.push(say!["Nobody has a bonus on it."]);
        }
        report.section(if shown.is_empty() { "Bonuses" } else { "Others with a bonus" }, others);

        let wins: Vec<_> = self.ledger.loot.iter().rev().filter(|loot| loot.item == item && !loot.repeat).collect();
        let win =
            |loot: &&crate::rules::ledger::Loot| say![format!("{}: {}", self.night(loot.night), self.outcome(loot))];
        let heading = if wins.len() > WINS_SHOWN {
            format!("Last {WINS_SHOWN} of {} drops", wins.len())
        } else {
            "Drops".to_owned()
        };
        report.section(heading, wins.iter().take(WINS_SHOWN).map(win));
        let rolls =
            Query::Loot { player: None, item: Some(item.to_string()), raid: None, night: None, by: Grouping::Night };
        report.offers.extend((!wins.is_empty()).then(|| self.offer_query("All drops and rolls", rolls)));
        report.notes.splice(0..0, self.freshness());
        report
    }

    /// Newest first, and the words for whose they are.
    fn history(self, player: Option<&str>, item: Option<&str>) -> Result<(Vec<&'a Step>, String), Refusal> {
        let item = item.map(|typed| self.find_item(typed)).transpose()?;
        let players: Vec<Player> = match (player, item) {
            (Some(typed), _) => vec![self.player(typed)?],
            (None, Some(_)) => Vec::new(),
            (None, None) => self
                .book
                .own_characters(self.asker)?
                .into_iter()
                .filter(|(view, _)| view.ledger.team == self.ledger.team)
                .map(|(_, player)| player)
                .collect(),
        };
        let is_meant = |step: &&Step| {
            item.is_none_or(|item| step.item == item) && (players.is_empty() || players.contains(&step.player))
        };
        let steps =
            self.ledger.tally.steps.iter().rev().filter(is_meant).filter(|step| self.may_show_step(step)).collect();
        let whose = players
            .iter()
            .map(Player::to_string)
            .chain(item.map(|item| self.book.item_label(item)))
            .collect::<Vec<_>>()
            .join(", ");
        Ok((steps, whose))
    }

    pub(super) fn history_report(self, player: Option<&str>, item: Option<&str>) -> Result<Report, Refusal> {
        let (steps, whose) = self.history(player, item)?;
        if whose.is_empty() && !self.asker.nicknames.is_empty() {
            return Ok(self.who_are_you());
        }
        let mut report = self.report(
            if whose.is_empty() { "Bonus history".to_owned() } else { format!("Bonus history: {whose}") },
            Tone::Plain,
        );
        if steps.is_empty() {
            report.summary.push(say!["Nothing has been earned, won or corrected yet."]);
        }
        let is_one_player = player.is_some()
            || steps.iter().all(|step| Some(&step.player) == steps.first().map(|first| &first.player))
                && item.is_none();
        for of_night in steps.chunk_by(|a, b| a.night == b.night) {
            let lines = of_night.iter().flat_map(|step| {
                let change = if step.before == step.after {
                    Span::Text(format!("stays {}", step.after))
                } else {
                    strong(format!("{} → {}", step.before, step.after))
                };
                let who = (!is_one_player).then(|| format!("{}: ", step.player));
                [say![who, self.item(step.item), " ", change], say![Span::Detail, self.reason(step)]]
            });
            report.section(self.night_heading(of_night[0].night), lines);
        }
        report.notes.splice(0..0, self.freshness());
        Ok(report)
    }

    pub(super) fn history_rows(self, player: Option<&str>, item: Option<&str>) -> Result<Vec<Value>, Refusal> {
        Ok(self.history(player, item)?.0.into_iter().rev().map(|step| self.step_row(step)).collect())
    }

    fn step_row(self, step: &Step) -> Value {
        let (cause, award, change) = match &step.cause {
            Cause::Earned => ("earned", None, None),
            Cause::Won { award, .. } => ("won", Some(award), None),
            Cause::Corrected { batch, .. } => ("corrected", None, Some(batch)),
            Cause::AlreadyWon(_) => ("already_won", None, None),
            Cause::HouseRule { why, .. } => (why.name, None, None),
            Cause::Ineligible => ("ineligible", None, None),
            Cause::Pug => ("pug", None, None),
            Cause::Absent => ("absent", None, None),
            Cause::NotRun => ("not_run", None, None),
        };
        json!({
            "night": step.night, "player": step.player, "item_id": step.item, "item": self.book.item_name(step.item),
            "before": step.before, "after": step.after, "cause": cause, "reason": self.reason(step), "award_id": award, "change": change,
        })
    }

    fn digest_night(self, typed: Option<&str>) -> Result<Option<Night>, Refusal> {
        let Some(typed) = typed else {
            return Ok(self.ledger.last_closed());
        };
        let night = self.find_night(typed)?;
        if self.ledger.nights.contains_key(&night) { Ok(Some(night)) } else { Err(Refusal::EmptyNight(night.long())) }
    }

    pub(super) fn digest_report(self, typed: Option<&str>) -> Result<Report, Refusal> {
        let night = self.digest_night(typed)?;
        if let Some(night) = night.filter(|night| self.ledger.is_closed(*night)) {
            let mut digest = self.digest(night);
            digest.notes.extend(self.report("", Tone::Plain).notes);
            return Ok(digest);
        }
        let mut report = self.report(
            night.map_or("No digest yet".to_owned(), |night| format!("No digest yet for {}", night.long())),
            Tone::Plain,
        );
        report.summary.push(say![
            "A night gets its digest when it is closed, by the bot or by an officer's ",
            Command::Close,
            "."
        ]);
        let loot = Query::Loot {
            player: None,
            item: None,
            raid: None,
            night: Some(night.map_or("latest".to_owned(), |night| night.to_string())),
            by: Grouping::Night,
        };
        report.offers.extend((!self.ledger.loot.is_empty()).then(|| self.offer_query("See the loot so far", loot)));
        Ok(report)
    }

    pub(super) fn digest_rows(self, typed: Option<&str>) -> Result<Vec<Value>, Refusal> {
        let night = self.digest_night(typed)?.filter(|night| self.ledger.is_closed(*night));
        Ok(night.into_iter().flat_map(|night| self.steps_of(night)).map(|step| self.step_row(step)).collect())
    }
}
