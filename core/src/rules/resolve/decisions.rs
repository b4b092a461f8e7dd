//! What have the officers decided? Their commands and answers are read from the journal and sorted by subject. Where
//! they said two things about one matter, the later word stands.

use super::{copies::winner_key, rulings::Rulings};
use crate::{
    game::{
        AwardId, BatchId, Calendar, ItemId, Moment, Name, Night, SheetId, StoredNight, TeamId, TimeSpan, catalog::Slot,
    },
    journal::{Close, Correction, Fact, InGame, Journal, Order, PhaseChange, Traded},
    records::{Award, Class, Rule, Standing},
};
use chrono::NaiveTime;
use foldhash::{HashMap, HashSet};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

pub(crate) const FIRST_TEAM_NAME: &str = "Main";
const DEFAULT_DIGEST_TIME: Option<NaiveTime> = NaiveTime::from_hms_opt(6, 0, 0);

#[derive(Default)]
pub(crate) struct Decisions {
    pub teams: BTreeMap<TeamId, TeamDecisions>,
    /// The calendar for awards that have no team yet. A server's teams are taken to share their evenings.
    pub calendar: Calendar,
    pub rulings: Rulings,
    pub trusted_on_arrival: HashMap<SheetId, TeamId>,
    /// The sheets that had to wait, and are trusted now that a roster has grown to hold most of their names.
    pub trusted_since: HashMap<SheetId, TeamId>,
    /// The time of each close that was made in game, by the close's place among the facts.
    pub closed_in_game: HashMap<Order, Moment>,
    trusted_by_officer: HashMap<SheetId, Option<TeamId>>,
    pub sheet_nights: HashMap<SheetId, BTreeSet<Night>>,
    pub turnovers: HashMap<SheetId, bool>,
    pub loot_owners: Vec<(Option<Name>, StoredNight, Option<TeamId>)>,
    pub taken_back: HashMap<AwardId, bool>,
    pub void_awards: HashSet<AwardId>,
    pub slot_picks: HashMap<AwardId, Slot>,
    /// The awards that officers added by hand, each with its team and the time of adding.
    pub added: Vec<(Arc<Award>, TeamId, Moment)>,
    added_to: HashMap<AwardId, TeamId>,
    pub reassigned: HashMap<AwardId, Reassigned>,
    pub item_names: HashMap<ItemId, String>,
    /// How many facts only a later Raidbook understands.
    pub unknown: usize,
}

#[derive(Default)]
pub(crate) struct TeamDecisions {
    pub name: String,
    pub calendar: Calendar,
    pub digest_time: Option<NaiveTime>,
    pub rules: Vec<(Moment, Rule)>,
    pub aliases: Vec<Alias>,
    /// Each character that was made an alt, with its main, or that was made its own person again.
    pub alts: Vec<(Name, Option<Name>)>,
    pub sheets_shown: Vec<(SheetId, bool)>,
    /// The closes and reopenings, each with its batch and its place among all the facts that count.
    pub closings: Vec<(BatchId, Order, Closing)>,
    /// When each of those closes was made.
    pub close_times: HashMap<Order, Moment>,
    pub corrections: Vec<(BatchId, Correction)>,
    pub standings: Vec<(Moment, Name, Standing)>,
    pub repeats: Vec<(Name, ItemId, bool)>,
    pub clears: Vec<Clear>,
    pub openings: Vec<Opening>,
    /// The addon's events, for their corrections and clears.
    pub in_game: Vec<(BatchId, Arc<InGame>)>,
    pub crafted: Vec<(Name, ItemId, Option<Moment>)>,
    pub no_track: Vec<TimeSpan>,
    /// Whether each character is tracked, by bare name and in the order it was said.
    pub tracked: BTreeMap<String, Vec<(Name, bool)>>,
    pub members: Vec<(Name, Moment, bool)>,
    pub classes: Vec<(Name, Option<Class>)>,
    pub phase_changes: Vec<(Moment, PhaseChange)>,
    /// The kill counts that officers set, by raid and boss.
    pub kill_counts: HashMap<(String, String), (Moment, Option<u32>)>,
    is_deleted: bool,
    pub void_nights: Vec<StoredNight>,
    /// For each kill: when the boss died, its encounter id, and when the journal learnt of it.
    pub kills: Vec<(Moment, u32, Moment)>,
    pub sightings: Vec<Sighting>,
}

/// What one copy of the addon saw of the group at a kill.
pub(crate) struct Sighting {
    pub at: Moment,
    pub encounter: u32,
    pub device: String,
    pub joined: Vec<Name>,
    pub gone: Vec<Name>,
}

impl TeamDecisions {
    /// The names that closes took from the sign-ups.
    pub fn signed_up(&self) -> impl Iterator<Item = &Name> {
        let closes = self.closings.iter().filter_map(|(.., closing)| match closing {
            Closing::Close(close) => Some(close),
            Closing::Reopen(_) => None,
        });
        closes.flat_map(|close| close.signed_up.keys())
    }

    pub fn voided_nights(&self) -> BTreeSet<Night> {
        self.void_nights.iter().map(|stored| self.calendar.night_of_stored(*stored)).collect()
    }

    pub fn is_tracked(&self, name: &Name) -> bool {
        let last_word = || self.tracked.get(&name.bare_key())?.iter().rfind(|(character, _)| character.could_be(name));
        self.tracked.is_empty() || last_word().is_none_or(|(_, tracked)| *tracked)
    }
}

pub(crate) struct Reassigned {
    pub winner: Option<Name>,
    pub off_spec: bool,
    pub trade: Option<Traded>,
    pub reason: Option<String>,
}

pub(crate) struct Alias {
    pub name: Name,
    /// Whom the name stands for. `None` says that the name means nobody but itself.
    pub means: Option<Name>,
    /// True if one player took a new name, and false if two players were merged.
    pub is_rename: bool,
}

pub(crate) struct Clear {
    pub batch: BatchId,
    pub at: Moment,
    pub player: Option<Name>,
    pub reason: String,
    /// The clear came with the player's removal from the roster.
    pub is_removal: bool,
}

pub(crate) struct Opening {
    pub batch: BatchId,
    pub night: StoredNight,
    pub balances: Vec<(Name, ItemId, u32)>,
}

pub(crate) enum Closing {
    Close(Close),
    Reopen(StoredNight),
}

/// Whether a sheet belongs to one of our teams, belongs to strangers, or waits for an officer to say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trust {
    Team(TeamId),
    Foreign,
    Waiting,
}

impl Decisions {
    pub fn read(journal: &Journal) -> Self {
        let mut all = Self::default();
        all.team(TeamId::FIRST);
        let mut counted = HashSet::default();
        let mut event = None;
        let mut members: HashMap<BatchId, HashSet<&Name>> = HashMap::default();
        for (order, (batch, id, fact)) in journal.live_facts() {
            event = fact.event().map(|event| (id, event)).or(event).filter(|(outer, _)| *outer == id);
            if let (Fact::Close(_), Some((_, event))) = (fact, event) {
                all.closed_in_game.insert(order, event.at);
            }
            match fact.clone() {
                Fact::Award(_) | Fact::Rolls { .. } | Fact::Sheet(_) | Fact::Undo { .. } => {}
                Fact::Unknown => all.unknown += 1,
                Fact::InGame(event) => {
                    all.team(event.team).members.extend(event.members.iter().cloned());
                    all.team(event.team).in_game.push((batch.id, event));
                }
                Fact::Trust { sheet, team, automatic: true } => {
                    all.trusted_on_arrival.extend(team.map(|team| (sheet, team)))
                }
                Fact::Trust { sheet, team, automatic: false } => _ = all.trusted_by_officer.insert(sheet, team),
                Fact::SheetNights { sheet, nights } => {
                    all.rulings.forget_nights_of(&sheet);
                    all.sheet_nights.insert(sheet, nights);
                }
                Fact::SheetShown { team, sheet, shown } => all.team(team).sheets_shown.push((sheet, shown)),
                Fact::Ruling { team, ruling } => all.rulings.add(team, ruling),
                Fact::Turnover { sheet, allowed } => _ = all.turnovers.insert(sheet, allowed),
                Fact::Ownership { awarder, night, team } => all.loot_owners.push((awarder, night, team)),
                Fact::TakenBack { award, confirmed } => _ = all.taken_back.insert(award, confirmed),
                Fact::VoidAward { award } => _ = all.void_awards.insert(award),
                Fact::SlotPick { award, slot } => _ = all.slot_picks.insert(award, slot),
                Fact::Kill { team, at, encounter, joined, gone } => {
                    let device = event.map(|(_, event)| event.id.device.clone()).unwrap_or_default();
                    all.team(team).kills.push((at, encounter, batch.at));
                    all.team(team).sightings.push(Sighting { at, encounter, device, joined, gone });
                }
                Fact::Alt { team, player, main } => all.team(team).alts.push((player, main)),
                Fact::Alias { team, name, means } => {
                    let members = members.entry(batch.id).or_insert_with(|| {
                        let players = journal.decisions(batch).filter_map(|fact| match fact {
                            Fact::Member { player, .. } => Some(player),
                            _ => None,
                        });
                        players.collect()
                    });
                    let is_rename = means.as_ref().is_some_and(|means| members.contains(means));
                    all.team(team).aliases.push(Alias { name, means, is_rename })
                }
                Fact::Close(close) => {
                    let at = all.closed_in_game.get(&order).copied().unwrap_or(batch.at);
                    let team = all.team(close.team);
                    team.close_times.insert(order, at);
                    team.closings.push((batch.id, order, Closing::Close(close)));
                }
                Fact::Reopen { team, night } => all.team(team).closings.push((batch.id, order, Closing::Reopen(night))),
                Fact::Correction(correction) => {
                    // A correction is the only fact that would do harm by counting twice when two batches name it.
                    if counted.insert(id) {
                        all.team(correction.team).corrections.push((batch.id, correction));
                    }
                }
                Fact::Standing { team, from, player, standing } => {
                    all.team(team).standings.push((from, player, standing))
                }
                Fact::Repeat { team, player, item, allowed } => all.team(team).repeats.push((player, item, allowed)),
                Fact::Opening { team, night, balances } => {
                    all.team(team).openings.push(Opening { batch: batch.id, night, balances })
                }
                Fact::Added { team, award } => {
                    all.added_to.entry(award.id.clone()).or_insert(team);
                    all.added.push((award, team, batch.at))
                }
                Fact::Reassign { award, winner, off_spec, mut trade, mut reason } => {
                    // An edit in game cannot tell of a trade, so one that agrees on the winner leaves it standing.
                    let agrees =
                        |earlier: &Reassigned| event.is_some() && winner_key(&earlier.winner) == winner_key(&winner);
                    if let Some(earlier) = all.reassigned.remove(&award).filter(agrees) {
                        (trade, reason) = (earlier.trade, earlier.reason);
                    }
                    all.reassigned.insert(award, Reassigned { winner, off_spec, trade, reason });
                }
                Fact::ItemName { item, name } => _ = all.item_names.insert(item, name),
                Fact::Crafted { team, player, item, at } => all.team(team).crafted.push((player, item, at)),
                Fact::NoTrack { team, span } => all.team(team).no_track.push(span),
                Fact::Tracked { team, character, tracked } => {
                    all.team(team).tracked.entry(character.bare_key()).or_default().push((character, tracked))
                }
                Fact::Clear { team, at, player, reason } => {
                    all.team(team).clears.push(Clear { batch: batch.id, at, player, reason, is_removal: false })
                }
                Fact::Member { team, player, at, on_roster } => {
                    let clear = Clear {
                        batch: batch.id,
                        at,
                        player: Some(player.clone()),
                        reason: "removed from the roster".to_owned(),
                        is_removal: true,
                    };
                    all.team(team).clears.extend((!on_roster).then_some(clear));
                    all.team(team).members.push((player, at, on_roster));
                }
                Fact::Class { team, player, class } => all.team(team).classes.push((player, class)),
                Fact::Phase { team, at, change } => {
                    // A change that was made in game may be uploaded after a later one.
                    let changes = &mut all.team(team).phase_changes;
                    changes.insert(changes.partition_point(|(other, _)| *other <= at), (at, change));
                }
                Fact::KillCount { team, raid, boss, at, count } => {
                    _ = all.team(team).kill_counts.insert((raid, boss), (at, count))
                }
                Fact::TeamDeleted { team } => all.team(team).is_deleted = true,
                Fact::VoidNight { team, night } => all.team(team).void_nights.push(night),
                Fact::Team { team, name } => all.team(team).name = name,
                Fact::Rule { team, from, rule } => all.team(team).rules.push((from, rule)),
                Fact::Zone { team, zone } => all.team(team).calendar.zone = Some(zone),
                Fact::DigestTime { team, time } => all.team(team).digest_time = time,
            }
        }
        all.teams.retain(|id, team| !team.is_deleted || *id == TeamId::FIRST);
        all.calendar = all.team(TeamId::FIRST).calendar.clone();
        all
    }

    fn team(&mut self, id: TeamId) -> &mut TeamDecisions {
        self.teams.entry(id).or_insert_with(|| TeamDecisions {
            name: if id == TeamId::FIRST { FIRST_TEAM_NAME.to_owned() } else { format!("Team {id}") },
            digest_time: DEFAULT_DIGEST_TIME,
            ..TeamDecisions::default()
        })
    }

    /// The team that an officer added this award to. `None` if the award came from a file.
    pub fn added_to(&self, id: &AwardId) -> Option<TeamId> {
        self.added_to.get(id).copied()
    }

    pub fn is_decided_by_officer(&self, sheet: &SheetId) -> bool {
        self.trusted_by_officer.contains_key(sheet)
    }

    pub fn trust(&self, sheet: &SheetId) -> Trust {
        // A deleted team's sheets must not fall to the teams that remain.
        let of_team = |team| if self.teams.contains_key(&team) { Trust::Team(team) } else { Trust::Foreign };
        match self.trusted_by_officer.get(sheet) {
            Some(verdict) => verdict.map_or(Trust::Foreign, of_team),
            None => self
                .trusted_on_arrival
                .get(sheet)
                .or(self.trusted_since.get(sheet))
                .copied()
                .map_or(Trust::Waiting, of_team),
        }
    }
}
