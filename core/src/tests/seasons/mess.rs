//! The kinds of mess, and the dice that decide when each one happens.

use std::{collections::BTreeSet, ops::RangeInclusive};

macro_rules! kinds {
    ($($kind:ident),* $(,)?) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Mess { $($kind),* }
        pub const KINDS: &[Mess] = &[$(Mess::$kind),*];
    };
}

kinds! {
    WrongZone, PastMidnight, PastSix, ConsecutiveDays, SaveClock, AwardClock,
    ReusedSheet, TwoNightSheet, Csv, MissingSheet, LateSheet, Cancelled, OtherRaid,
    Misspelt, MisspeltAndRepaired, RepairSteals, Pug, PugFirst,
    SeveralLooters, SecondPc, RaiderCopy, Export, LateUpload, MissingUpload,
    Edit, AssistantEdit, CorrectedExport, Unaward, AwardedTwice, TwoCopies, Heroic, ForgottenBonus,
}

pub struct Dice {
    rng: fastrand::Rng,
    pub switched_on: BTreeSet<Mess>,
    pub occurred: BTreeSet<Mess>,
}

impl Dice {
    /// Every fourth season is clean. The others run from a few kinds of mess to half of them.
    pub fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let percent = [0, 10, 25, 50][(seed % 4) as usize];
        let switched_on = KINDS.iter().copied().filter(|_| rng.u32(0..100) < percent).collect();
        Self { rng, switched_on, occurred: BTreeSet::new() }
    }

    /// Whether a kind of mess is switched on, for a kind that then happens every time.
    pub fn always(&mut self, mess: Mess) -> bool {
        self.sometimes(mess, 100)
    }

    /// Whether this mess happens here. A yes counts as an occurrence, so test this after any other condition.
    pub fn sometimes(&mut self, mess: Mess, percent: u32) -> bool {
        let happens = self.switched_on.contains(&mess) && self.chance(percent);
        self.occurred.extend(happens.then_some(mess));
        happens
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(0..100) < percent
    }

    pub fn between(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.rng.i64(range)
    }

    pub fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        // The generator's `usize` depends on the platform, and a seed must not.
        from[self.rng.u32(0..from.len() as u32) as usize]
    }

    /// Up to `count` different elements of `from`, in any order.
    pub fn several<T: Copy>(&mut self, from: &[T], count: i64) -> Vec<T> {
        let mut all = from.to_vec();
        all.sort_by_cached_key(|_| self.rng.u32(..));
        all.truncate(count as usize);
        all
    }

    pub fn checksum(&mut self) -> String {
        self.rng.u128(10_u128.pow(19)..10_u128.pow(20)).to_string()
    }

    pub fn sheet_id(&mut self) -> String {
        (0..8).map(|_| self.rng.alphanumeric()).collect()
    }
}
