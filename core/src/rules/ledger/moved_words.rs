//! An export without times can put a raid on the wrong night until the looter's file comes. What an officer said of
//! players in closing that night was about the raid, so it moves with the raid's awards.

use crate::{
    game::{Moment, Name, Night},
    journal::Close,
    records::Attendance,
    rules::resolve::copies::Settled,
};
use foldhash::HashMap;
use std::collections::BTreeMap;

/// Takes a team's closes and reopenings in order.
pub(super) struct MovedWords<'a> {
    /// The awards that were on each night for a while, with their nights now.
    left: HashMap<Night, Vec<(Night, &'a Settled)>>,
    /// The words that each night has taken over, each with the night on which it was said.
    words: BTreeMap<Night, BTreeMap<Name, (Attendance, Night)>>,
}

impl<'a> MovedWords<'a> {
    pub fn new(awards: &[(Night, &'a Settled)]) -> Self {
        let mut left: HashMap<_, Vec<_>> = HashMap::default();
        for &(night, one) in awards {
            if let Some((date, _)) = one.exported.filter(|(date, _)| *date != night) {
                left.entry(date).or_default().push((night, one));
            }
        }
        Self { left, words: BTreeMap::new() }
    }

    /// The close without any words that have moved. `awards` are those that its night has now.
    pub fn close(&mut self, close: &Close, (date, at): (Night, Option<Moment>), awards: &[(Night, &Settled)]) -> Close {
        let was_here = |(night, one): &&(Night, &Settled)| {
            let exported = one.exported.filter(|(_, until)| at < Some(*until));
            Some(one.arrived) <= at && exported.map_or(*night, |(date, _)| date) == date
        };
        let moved = self.left.get(&date).and_then(|left| left.iter().find(was_here));
        match moved.filter(|_| !awards.iter().any(|award| was_here(&award))) {
            Some((night, _)) => {
                let words = close.words().map(|(name, said)| (name.clone(), (said, date)));
                self.words.entry(*night).or_default().extend(words);
                Close { absent: Default::default(), marked: Default::default(), ..close.clone() }
            }
            None => {
                if let Some(words) = self.words.get_mut(&date) {
                    close.words().for_each(|(name, _)| _ = words.remove(name));
                }
                close.clone()
            }
        }
    }

    pub fn reopen(&mut self, date: Night) {
        self.words.remove(&date);
        self.words.values_mut().for_each(|words| words.retain(|_, (_, said_on)| *said_on != date));
    }

    /// Adds to a night's close the words that have moved to it and still stand.
    pub fn add_to(&self, date: Night, close: &mut Close) {
        self.words.get(&date).into_iter().flatten().for_each(|(name, (said, _))| close.say(name.clone(), *said));
    }
}
