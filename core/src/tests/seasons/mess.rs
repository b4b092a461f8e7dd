//! The kinds of mess and of a guild's own customs, and the dice that decide when each one happens.

use std::{collections::BTreeSet, ops::RangeInclusive};

macro_rules! kinds {
    ($name:ident, $all:ident: $($kind:ident),* $(,)?) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name { $($kind),* }
        pub const $all: &[$name] = &[$($name::$kind),*];
    };
}

kinds! {
    Mess, KINDS:
    WrongZone, PastMidnight, PastSix, ConsecutiveDays, SaveClock, AwardClock,
    ReusedSheet, TwoNightSheet, Csv, MissingSheet, LateSheet, Cancelled, OtherRaid,
    Misspelt, MisspeltAgain, MisspeltAndRepaired, RepairSteals, Pug, PugFirst,
    SeveralLooters, SecondPc, RaiderCopy, Export, LateUpload, MissingUpload,
    Edit, AssistantEdit, CorrectedExport, Unaward, AwardedTwice, TwoCopies, Heroic, ForgottenBonus,
    LateWord, WrongWord, LateRule, LateAlt, LateTrade,
}

// Customs are no mess, so a clean season has them too.
kinds! {
    Custom, CUSTOMS:
    Increment, Cap, OncePerLockout, OnlyIfDropped, Forfeit, Absence, Exclude, EarningLimit, Person, Slots, Preset,
    Standing, MidSeason, ChangedAgain,
    Truant, ListedAbsentee, ListedBench, UnlistedBench, Latecomer, WalkIn, Alt, BothCharacters, Trade,
    ThreeDayRaid, KnownReset,
}

pub struct Dice {
    rng: fastrand::Rng,
    pub switched_on: BTreeSet<Mess>,
    pub occurred: BTreeSet<Mess>,
    pub customs: BTreeSet<Custom>,
    pub followed: BTreeSet<Custom>,
}

impl Dice {
    /// Every fourth season is clean. The others run from a few kinds of mess to half of them. One season in five
    /// has no customs, and the others run from a few to most.
    pub fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let percent = [0, 10, 25, 50][(seed % 4) as usize];
        let switched_on = KINDS.iter().copied().filter(|_| rng.u32(0..100) < percent).collect();
        let percent = [50, 30, 75, 0, 15][(seed % 5) as usize];
        let customs = CUSTOMS.iter().copied().filter(|_| rng.u32(0..100) < percent).collect();
        Self { rng, switched_on, occurred: BTreeSet::new(), customs, followed: BTreeSet::new() }
    }

    /// Whether a custom is followed here. As with `sometimes`, test this after any other condition.
    pub fn follows(&mut self, custom: Custom, percent: u32) -> bool {
        let happens = self.customs.contains(&custom) && self.chance(percent);
        self.followed.extend(happens.then_some(custom));
        happens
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
