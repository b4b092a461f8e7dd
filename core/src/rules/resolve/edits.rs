//! Copies of one award that name different winners. Gargul keeps no time for an edit, so the files
//! around it have to show which copy is the edit.

use super::{
    copies::{Copies, Copy, awarders, winner_key},
    files::{File, Files},
};
use crate::{
    game::{Character, DAY, Name},
    records::{Award, Source},
};
use std::{
    cell::OnceCell,
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

pub(super) struct Edit<'a> {
    pub believed: &'a Award,
    /// The winner whom it is known to have been taken from.
    pub was: Option<Option<Name>>,
    /// The other winners who may be the right one.
    pub rivals: Vec<Option<Name>>,
}

/// One file's word on who won.
struct Claim<'a> {
    copy: &'a Copy<'a>,
    file: &'a File<'a>,
    winner: Option<String>,
    /// The file is of somebody who awarded or edited it.
    is_own: bool,
}

pub(super) struct Editors<'a> {
    files: &'a Files<'a>,
    copies: &'a Copies<'a>,
    /// How many awards each character made on each day, counted only if an award needs it.
    made: OnceCell<HashMap<(Character, i64), usize>>,
}

impl<'a> Editors<'a> {
    pub fn new(files: &'a Files<'a>, copies: &'a Copies<'a>) -> Self {
        Self { files, copies, made: OnceCell::new() }
    }

    /// `None` if every copy names the same winner. `rejected` are those whom an officer has ruled out.
    pub fn compare(&self, copies: &'a [Copy<'a>], rejected: &[Option<Name>]) -> Option<Edit<'a>> {
        let first = &copies.first()?.award.winner;
        if copies.iter().all(|copy| copy.award.winner == *first || winner_key(&copy.award.winner) == winner_key(first))
        {
            return None;
        }
        let awarders = awarders(copies);
        let claims_of = |copy: &'a Copy<'a>| {
            let awarders = &awarders;
            self.files.latest(copy.holders).map(move |file| Claim {
                copy,
                file,
                winner: winner_key(&copy.award.winner),
                is_own: file.is_owned_by(awarders),
            })
        };
        let all: Vec<Claim> = copies.iter().flat_map(claims_of).collect();
        let mut standing: Vec<&Claim> = all.iter().collect();
        // Our addon keeps an award as it was first made, and its edits as facts of their own.
        strike(&mut standing, |claim| claim.file.source == Source::Addon);
        strike(&mut standing, |claim| rejected.iter().any(|winner| winner_key(winner) == claim.winner));
        let replaced: Vec<&Claim> = all.iter().filter(|claim| all.iter().any(|later| replaces(later, claim))).collect();
        strike(&mut standing, |claim| {
            // Whoever left the group before an edit keeps the old winner for good.
            let is_put_back = || all.iter().any(|other| replaces(claim, other));
            let is_stale = |old: &&Claim| old.is_own && old.winner == claim.winner && !is_put_back();
            replaced.iter().any(|old| std::ptr::eq(*old, claim) || is_stale(old))
        });
        if let Some(looter) = self.looter(copies, &awarders) {
            let is_by_another =
                |claim: &Claim| claim.copy.award.awarder.as_ref().is_some_and(|by| by.character() != *looter);
            let edits: Vec<&Claim> = standing.iter().copied().filter(|claim| is_by_another(claim)).collect();
            let looters: Vec<&Claim> = all.iter().filter(|claim| !is_by_another(claim)).collect();
            // If the looter's word has changed too, or came only afterwards, either edit may be the last.
            let came_first = |claim: &Claim, edit: &Claim| {
                // Somebody who hands out loot on other nights may have made this award, and the looter the edit.
                let by = edit.copy.award.awarder.as_ref().map(Name::character);
                let is_a_looter_too = by.is_some_and(|by| edit.file.owners.contains(&by));
                let sent = Some(self.files.all[claim.copy.holders.first].arrived);
                claim.copy.award.awarder.is_some()
                    && (if is_a_looter_too { sent } else { claim.copy.holders.since }) <= edit.copy.holders.since
            };
            let is_original = edits.iter().any(|edit| edit.is_own)
                && looters.iter().all(|claim| claim.winner == looters[0].winner)
                && looters.iter().any(|claim| edits.iter().all(|edit| came_first(claim, edit)));
            strike(&mut standing, |claim| is_original && !is_by_another(claim));
        }

        // While it is in doubt, the newcomer changes nothing, unless it is the awarder's own save.
        let weight = |claim: &&&Claim| (claim.is_own && claim.file.is_save(), Reverse(claim.copy.holders.first));
        let believed = standing.iter().max_by_key(weight)?;
        let others = |claims: &[&Claim]| -> Vec<Option<Name>> {
            let others = claims.iter().filter(|claim| claim.winner != believed.winner);
            let named = others.map(|claim| (&claim.winner, claim.copy.award.winner.clone()));
            BTreeMap::from_iter(named).into_values().collect()
        };
        let rivals = others(&standing);
        let was = others(&Vec::from_iter(&all)).into_iter().next().filter(|_| rivals.is_empty());
        Some(Edit { believed: believed.copy.award, was, rivals })
    }

    /// Of several awarders, the one who made the award: nobody else of them handed out loot in that raid.
    fn looter<'c>(&self, copies: &[Copy], awarders: &'c [Character]) -> Option<&'c Character> {
        let day = |copy: &Copy| Some(copy.award.at.exactly()?.0 / DAY);
        let today = copies.iter().find_map(day).filter(|_| awarders.iter().any(|other| *other != awarders[0]))?;
        let made = self.made.get_or_init(|| {
            let mut made = HashMap::new();
            for copies in self.copies.values() {
                let mut by = super::copies::awarders(copies);
                by.dedup();
                if let (Some(only), true, Some(day)) = (by.pop(), by.is_empty(), copies.iter().find_map(day)) {
                    *made.entry((only, day)).or_default() += 1;
                }
            }
            made
        });
        let count =
            |who: &Character| (today - 1..=today + 1).filter_map(|day| made.get(&(who.clone(), day))).sum::<usize>();
        let most = awarders.iter().max_by_key(|who| count(who))?;
        (count(most) > 0 && awarders.iter().all(|other| other == most || count(other) == 0)).then_some(most)
    }
}

/// Takes out the claims that are known to be out of date, unless that would leave none.
fn strike(claims: &mut Vec<&Claim>, is_outdated: impl Fn(&Claim) -> bool) {
    if !claims.iter().all(|claim| is_outdated(claim)) {
        claims.retain(|claim| !is_outdated(claim));
    }
}

/// Whether `later` is an awarder's word, and came from the account of `claim` at a later time.
fn replaces(later: &Claim, claim: &Claim) -> bool {
    let (new, old) = (later.file, claim.file);
    let is_later = if new.is_save() && old.is_save() && claim.is_own {
        new.is_owned_by(&old.owners) && new.follows(old) == Some(true) && old.follows(new) == Some(false)
    } else {
        // Somebody else's edit may never have reached this awarder.
        let awarder = claim.copy.award.awarder.as_ref().map(Name::character);
        new.written > Some(old.arrived) && awarder.is_some_and(|by| new.owners.contains(&by))
    };
    later.is_own && later.winner != claim.winner && is_later
}
