//! From a command's words to its action, and back again for the commands that a report offers.

use super::{
    args::{PbView, QueryCommand},
    officer_args::{
        AwardCommand, Bonus, BonusCommand, ChangeCommand, Dated, ItemCommand, KillsCommand, NightCommand, PhaseCommand,
        RosterCommand, RuleCommand, SheetCommand, TeamCommand,
    },
};
use crate::app::action::Action;
use raidbook_core::{Amount, Change, ClaimChange, Consent, Query, Rule, Standing, pugs::Owner, report::Next, transfer};

impl From<QueryCommand> for Query {
    fn from(command: QueryCommand) -> Self {
        match command {
            QueryCommand::Pb { view: None | Some(PbView::List), all } => Self::Bonuses { all },
            QueryCommand::Pb { view: Some(PbView::Player { player }), .. } => Self::Player { player },
            QueryCommand::Pb { view: Some(PbView::Item { item }), .. } => Self::Item { item },
            QueryCommand::Pb { view: Some(PbView::History { player, item }), .. } => Self::History { player, item },
            QueryCommand::Pb { view: Some(PbView::Items), all } => Self::BonusesByItem { all },
            QueryCommand::Pb { view: Some(PbView::Standings), .. } => Self::Standings,
            QueryCommand::Fairness => Self::Fairness,
            QueryCommand::Slots { player } => Self::Slots { player },
            QueryCommand::Loot { player, item, raid, night, by } => {
                Self::Loot { player, item, raid, night, by: by.into() }
            }
            QueryCommand::Digest { date, .. } => Self::Digest { night: date },
            QueryCommand::Nights => Self::Nights,
            QueryCommand::Review { all: false } => Self::Review,
            QueryCommand::Review { all: true } => Self::ReviewAll,
            QueryCommand::Log { player, item, last } => Self::Log { player, item, last },
        }
    }
}

impl From<RuleCommand> for Rule {
    fn from(command: RuleCommand) -> Self {
        match command {
            RuleCommand::Cap { points } => Self::Cap(points),
            RuleCommand::Lockout { day } => Self::OncePerLockout(day),
            RuleCommand::Dropped { no } => Self::OnlyIfDropped(!no),
            RuleCommand::Forfeit { no } => Self::Forfeit(!no),
            RuleCommand::Limit { reserves } => Self::ReserveLimit(reserves),
        }
    }
}

impl ChangeCommand {
    pub fn action(self, consent: Consent) -> Action {
        let correct = |Bonus { player, item, reason }, amount| Change::Correct { player, item, amount, reason };
        let standing = |Dated { player, from }, standing| Change::Standing { player, standing, from };
        let change = match self {
            Self::Close { date, raids, absent, preview: true } => Change::PreviewClose { night: date, raids, absent },
            Self::Close { date, raids, absent, preview: false } => Change::Close { night: date, raids, absent },
            Self::Reopen { date } => Change::Reopen { night: date },
            Self::Answer { question, answer } => Change::Answer { question, answer },
            Self::Undo { change } => Change::Undo { change },
            Self::Night(NightCommand::Count { date, looter, no }) => Change::Count { night: date, looter, ours: !no },
            Self::Night(NightCommand::TakeBack { date, no }) => Change::TakeBack { night: date, confirmed: !no },
            Self::Night(NightCommand::Post { date }) => Change::PostDigest { night: date },
            Self::Night(NightCommand::Void { date }) => Change::VoidNight { night: date },
            Self::Sheet(SheetCommand::String { sheet }) => return Action::Ask(Query::SheetString { sheet }),
            Self::Sheet(SheetCommand::Trust { sheet, no }) => Change::Trust { sheet, ours: !no },
            Self::Sheet(SheetCommand::Night { sheet, dates }) => Change::DateSheet { sheet, night: dates },
            Self::Sheet(SheetCommand::Show { sheet, no }) => Change::ShowSheet { sheet, shown: !no },
            Self::Sheet(SheetCommand::Phase { sheet, no }) => Change::Turnover { sheet, allowed: !no },
            Self::Bonus(BonusCommand::Set { bonus, points }) => correct(bonus, Amount::Set(points)),
            Self::Bonus(BonusCommand::Add { bonus, points: Some(points) }) => correct(bonus, Amount::Add(points)),
            Self::Bonus(BonusCommand::Add { bonus: Bonus { player, item, reason }, points: None }) => {
                Change::Grant { player, item, reason }
            }
            Self::Bonus(BonusCommand::Increment { points, from }) => {
                Change::Rule { rule: Rule::Increment(points), from }
            }
            Self::Bonus(BonusCommand::Opening { sheet: None, .. }) => return Action::Ask(Query::MovingIn),
            Self::Bonus(BonusCommand::Opening { sheet: Some(sheet), night }) => {
                Change::OpeningFromSheet { sheet, night }
            }
            Self::Bonus(BonusCommand::Reset(bonus)) => correct(bonus, Amount::Set(0)),
            Self::Bonus(BonusCommand::Clear { player, reason }) => Change::ClearBonuses { player, reason },
            Self::Sheet(SheetCommand::Check { sheet }) => return Action::Ask(Query::SheetCheck { sheet }),
            Self::Sheet(SheetCommand::Allow { player, item, no }) => Change::AllowRepeat { player, item, allowed: !no },
            Self::Rules { rule: None, .. } => return Action::Ask(Query::Rules),
            Self::Rules { rule: Some(rule), from } => Change::Rule { rule: rule.into(), from },
            Self::Roster(RosterCommand::Eligible(dated)) => standing(dated, Standing::Eligible),
            Self::Roster(RosterCommand::Ineligible(dated)) => standing(dated, Standing::Ineligible),
            Self::Roster(RosterCommand::Pug(dated)) => standing(dated, Standing::Pug),
            Self::Roster(RosterCommand::Identify { name, means }) => Change::Identify { name, means },
            Self::Award(AwardCommand::Void { award }) => Change::VoidAward { award },
            Self::Award(AwardCommand::Slot { award, slot }) => Change::PickSlot { award, slot },
            Self::Night(NightCommand::Audit { date }) => return Action::Ask(Query::Audit { night: date }),
            Self::Night(NightCommand::Receipt { date }) => return Action::Ask(Query::Receipt { night: date }),
            Self::Night(NightCommand::Ignore { date, from, until }) => Change::NoTrack { night: date, from, until },
            Self::Roster(RosterCommand::List) => return Action::Ask(Query::Roster),
            Self::Roster(RosterCommand::Add { player }) => Change::AddPlayer { player },
            Self::Roster(RosterCommand::Remove { player }) => Change::RemovePlayer { player },
            Self::Roster(RosterCommand::Clear { whom }) => whom.into(),
            Self::Roster(RosterCommand::Rename { player, to }) => Change::Rename { player, to },
            Self::Roster(RosterCommand::Merge { player, into }) => Change::Identify { name: player, means: Some(into) },
            Self::Roster(RosterCommand::Class { player, class }) => Change::Class { player, class },
            Self::Roster(RosterCommand::Track { character, no }) => Change::Track { character, tracked: !no },
            Self::Roster(RosterCommand::Claim { member, character, no }) => {
                return Action::Claims(ClaimChange::Decide { member: Owner(member.0), character, theirs: !no });
            }
            Self::Roster(RosterCommand::Friend(dated)) => standing(dated, Standing::Friend),
            Self::Award(AwardCommand::Add { date, item, player, off_spec }) => {
                Change::AddAward { item, player, night: date, off_spec }
            }
            Self::Award(AwardCommand::Reassign { award, player, off_spec }) => {
                Change::Reassign { award, player, off_spec }
            }
            Self::Award(AwardCommand::Craft { player, item, date, no }) => {
                Change::Craft { player, item, night: date, locks: !no }
            }
            Self::Phase(PhaseCommand::Show) => return Action::Ask(Query::Phase),
            Self::Phase(PhaseCommand::Start { date }) => Change::PhaseStart { night: date },
            Self::Phase(PhaseCommand::Raid { raid, no }) => Change::ActiveRaid { raid, active: !no },
            Self::Phase(PhaseCommand::AllRaids) => Change::AllRaids,
            Self::Kills(KillsCommand::Show { boss, raid }) => return Action::Ask(Query::Kills { raid, boss }),
            Self::Kills(KillsCommand::Set { boss, kills }) => Change::CountKills { boss, kills },
            Self::Item(ItemCommand::Name { item, name }) => Change::NameItem { item, name },
            Self::Item(ItemCommand::Missing) => return Action::Ask(Query::NamelessItems),
            Self::Team(TeamCommand::List) => return Action::Ask(Query::Teams),
            Self::Team(TeamCommand::Rename { name }) => Change::RenameTeam { name },
            Self::Team(TeamCommand::Delete) => Change::DeleteTeam,
            Self::Team(TeamCommand::Create { name }) => Change::CreateTeam { name },
        };
        Action::Change(change, consent)
    }
}

/// A command being spelt out.
pub struct Words(pub Vec<String>);

impl Words {
    pub fn new(command: &str) -> Self {
        Self(command.split(' ').map(str::to_owned).collect())
    }

    pub fn with<'a>(mut self, words: impl IntoIterator<Item = &'a String>) -> Self {
        self.0.extend(words.into_iter().cloned());
        self
    }

    pub fn option(mut self, name: &str, value: &Option<String>) -> Self {
        self.0.extend(value.iter().flat_map(|value| [name.to_owned(), value.clone()]));
        self
    }

    pub fn flag(mut self, name: &str, set: bool) -> Self {
        self.0.extend(set.then(|| name.to_owned()));
        self
    }

    /// `None` for what only Discord can do. A confirmation is the same command with `--yes`.
    pub fn of(next: &Next) -> Option<Self> {
        match next {
            Next::Ask(query) => Self::of_query(query),
            Next::Change(change) => Self::of_change(change),
            Next::Pugs(request) => Self::of_pugs(request),
            Next::Data(transfer::Request::Export) => Some(Self::new("data export --output export.json.gz")),
            Next::Data(transfer::Request::UndoLoad { number, consent: Consent::NotAsked }) => {
                Some(Self::new("data undo").with(&number.map(|number| number.to_string())))
            }
            Next::DecideClaim { member, character, theirs } => {
                Some(Self::new("roster claim").with([&member.to_string(), character]).flag("--no", !theirs))
            }
            Next::Confirm { .. } | Next::LinkSheet(_) | Next::Claim(_) | Next::Data(_) => None,
        }
    }

    fn of_query(query: &Query) -> Option<Self> {
        Some(match query {
            Query::Bonuses { all } => Self::new("pb").flag("--all", *all),
            Query::History { player, item } => Self::new("pb history").with(player).option("--item", item),
            Query::Loot { player, item, raid, night, by } => Self::new("loot")
                .option("--by", &(*by != Default::default()).then(|| format!("{by:?}").to_lowercase()))
                .option("--player", player)
                .option("--item", item)
                .option("--raid", raid)
                .option("--night", night),
            Query::Digest { night } => Self::new("digest").with(night),
            Query::ReviewAll => Self::new("review --all"),
            Query::AddonString => Self::new("export addon"),
            Query::SheetString { sheet } => Self::new("sheet string").with(sheet),
            _ => return None,
        })
    }

    fn of_change(change: &Change) -> Option<Self> {
        Some(match change {
            Change::Close { night, raids, absent } => {
                Self::new("close").with(night).option("--raids", raids).option("--absent", absent)
            }
            Change::PostDigest { night } => Self::new("night post").with(night),
            Change::AllowRepeat { player, item, allowed } => {
                Self::new("sheet allow").with([player, item]).flag("--no", !allowed)
            }
            Change::Answer { question, answer } => Self::new("answer").with([question, answer]),
            Change::Reassign { award, player, off_spec } => {
                Self::new("award reassign").with([award]).with(player).flag("--off-spec", *off_spec)
            }
            Change::Undo { change } => Self::new("undo").with(change),
            Change::Trust { sheet, ours } => Self::new("sheet trust").with([sheet]).flag("--no", !ours),
            Change::DateSheet { sheet, night } => Self::new("sheet night").with([sheet, night]),
            Change::ShowSheet { sheet, shown } => Self::new("sheet show").with(sheet).flag("--no", !shown),
            Change::Turnover { sheet, allowed } => Self::new("sheet phase").with([sheet]).flag("--no", !allowed),
            Change::Count { night, looter, ours } => {
                Self::new("night count").with([night]).option("--looter", looter).flag("--no", !ours)
            }
            Change::TakeBack { night, confirmed } => {
                Self::new("night take-back").with([night]).flag("--no", !confirmed)
            }
            Change::OpeningFromSheet { sheet, night } => {
                Self::new("bonus opening").with([sheet]).option("--night", night)
            }
            Change::Rule { rule: Rule::ReserveLimit(limit), from } => {
                Self::new("rules limit").with([&limit.to_string()]).option("--from", from)
            }
            Change::Identify { name, means } => Self::new("roster identify").with([name]).with(means),
            _ => return None,
        })
    }

    /// Safe to paste into a POSIX shell, whatever a player called themselves.
    pub fn for_shell(&self) -> String {
        let quoted = |word: &String| {
            let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c));
            if is_plain { word.clone() } else { format!("'{}'", word.replace('\'', r"'\''")) }
        };
        format!("raidbook {}", self.0.iter().map(quoted).collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::args::{Arguments, Command};
    use clap::Parser;

    fn parse(words: &[String]) -> Next {
        match Arguments::parse_from(["raidbook".to_owned()].iter().chain(words)).command {
            Command::Query(query) => Next::Ask(query.into()),
            Command::Change(change) => match change.action(Consent::NotAsked) {
                Action::Change(change, _) => Next::Change(change),
                Action::Ask(query) => Next::Ask(query),
                _ => panic!("{words:?}"),
            },
            _ => panic!("{words:?}"),
        }
    }

    #[test]
    fn an_offered_command_is_spelt_as_it_is_parsed() {
        for line in [
            "pb --all",
            "pb history Isquith --item 30627",
            "loot --player A --item B --raid C --night D",
            "digest 2026-08-27",
            "sheet string ab12",
            "close 2026-08-27 --raids ssc --absent A,B",
            "undo 3",
            "review --all",
            "answer 1a2b3c4d stands",
            "award reassign 123 Ann",
            "sheet allow Ann 30627 --no",
            "night post 2026-08-27",
            "sheet trust ab12 --no",
            "sheet night ab12 2026-08-27",
            "sheet phase ab12",
            "sheet show ab12 --no",
            "bonus opening ab12 --night 2026-08-27",
            "rules limit 1 --from 2026-08-27",
            "night count 2026-08-27 --looter A-Realm --no",
            "night take-back 2026-08-27",
            "roster identify Eloise Eloìse",
        ] {
            let words = Words::new(line).0;
            assert_eq!(Words::of(&parse(&words)).map(|words| words.0), Some(words));
        }
    }

    #[test]
    fn a_name_cannot_run_a_command() {
        let words = Words(vec!["roster".into(), "x'; $(reboot)".into()]);
        assert_eq!(words.for_shell(), r"raidbook roster 'x'\''; $(reboot)'");
    }
}
