//! Each reserver's chance of winning an item, if one copy drops and all of them roll.
//!
//! Splitting a tie evenly is the same as adding a random fraction to each total. Given a player's total and fraction,
//! the chance of beating everyone is a product, which is a polynomial in the fraction. That is integrated exactly.

use std::{cmp::Reverse, collections::BTreeMap, f64::consts::PI};

/// The game's highest roll.
const SIDES: u32 = 100;
/// This many points are exact for 256 rollers, and for the largest sheet their error is still below a float's.
const MOST_POINTS: usize = 128;

/// One reserver of the item.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Roller {
    pub bonus: u32,
    /// How many times they roll, of which the best counts. Everyone rolls at least once.
    pub rolls: usize,
    pub is_pug: bool,
}

/// Each roller's chance, in the same order.
pub(crate) fn chances(rollers: &[Roller]) -> Vec<f64> {
    chances_with_die(rollers, SIDES)
}

fn chances_with_die(rollers: &[Roller], sides: u32) -> Vec<f64> {
    let rollers: Vec<Roller> = rollers.iter().map(|roller| Roller { rolls: roller.rolls.max(1), ..*roller }).collect();
    let (pugs, guild): (Vec<Roller>, Vec<Roller>) = rollers.iter().partition(|roller| roller.is_pug);
    let always = [(sides, 1.0)];
    if pugs.is_empty() {
        return wins(&rollers, sides, &always);
    }
    // Bonuses count only when the guild's best plain roll beats every pug's. That is always, less each case in which
    // the pugs' best is some face and none of the guild rolls above it.
    let pug_rolls = pugs.iter().map(|pug| pug.rolls as f64).sum();
    let pugs_best = |face| at_most(face, sides, pug_rolls) - at_most(face - 1, sides, pug_rolls);
    let guild_leads: Vec<_> = (1..=sides).map(|face| (face, -pugs_best(face))).chain(always).collect();
    let plain = |rollers: &[Roller]| Vec::from_iter(rollers.iter().map(|roller| Roller { bonus: 0, ..*roller }));
    let (with_bonuses, without) = (wins(&guild, sides, &guild_leads), wins(&plain(&guild), sides, &guild_leads));
    let mut chances = wins(&plain(&rollers), sides, &always);
    let of_guild = chances.iter_mut().zip(&rollers).filter(|(_, roller)| !roller.is_pug);
    for ((chance, _), (with_bonuses, without)) in of_guild.zip(with_bonuses.into_iter().zip(without)) {
        *chance = (*chance - without + with_bonuses).max(0.0);
    }
    chances
}

/// The chance that none of these rolls is above `face`.
fn at_most(face: u32, sides: u32, rolls: f64) -> f64 {
    (f64::from(face) / f64::from(sides)).powf(rolls)
}

/// Rollers with the same bonus and number of rolls, who have the same chance.
struct Group {
    /// How far their bonus is below the highest.
    behind: u32,
    players: i32,
    /// The chance that one player's best roll is at most each face, from 0.
    at_most: Vec<f64>,
}

/// For each roller, a weighted sum over `caps` of the chance that they win and no die is above that cap.
fn wins(rollers: &[Roller], sides: u32, caps: &[(u32, f64)]) -> Vec<f64> {
    let key = |roller: &Roller| (Reverse(roller.bonus), roller.rolls);
    let mut counts = BTreeMap::new();
    rollers.iter().for_each(|roller| *counts.entry(key(roller)).or_insert(0) += 1);
    let highest = rollers.iter().map(|roller| roller.bonus).max().unwrap_or_default();
    // The groups that can reach the leader's lowest total, highest bonus first, and the rolls of all who follow each.
    let (mut groups, mut rolls_after) = (Vec::new(), Vec::new());
    let mut rolls_left: f64 = rollers.iter().map(|roller| roller.rolls as f64).sum();
    for (&(Reverse(bonus), rolls), &players) in counts.iter().take_while(|((bonus, _), _)| highest - bonus.0 < sides) {
        let at_most = (0..=sides).map(|face| at_most(face, sides, rolls as f64)).collect();
        groups.push(Group { behind: highest - bonus, players, at_most });
        rolls_left -= rolls as f64 * f64::from(players);
        rolls_after.push(rolls_left);
    }
    let contenders: usize = groups.iter().map(|group| group.players as usize).sum();
    let points = gauss_legendre(contenders.div_ceil(2).min(MOST_POINTS));
    let mut chances = vec![0.0; groups.len()];
    for face in 1..=sides {
        // The winning total is the highest bonus plus `face`. Under a cap, only the first few groups can reach it, and
        // the rest need only keep under the cap.
        let reaching = |cap| groups.partition_point(|group| face + group.behind <= cap);
        let mut weights = vec![0.0; reaching(sides)];
        for &(cap, weight) in caps {
            if let Some(last) = reaching(cap).checked_sub(1) {
                weights[last] += weight * at_most(cap, sides, rolls_after[last]);
            }
        }
        add_wins(&mut chances, &groups[..weights.len()], face, &weights, &points);
    }
    let by_key: BTreeMap<_, f64> = counts.into_keys().zip(chances).collect();
    rollers.iter().map(|roller| by_key.get(&key(roller)).copied().unwrap_or_default()).collect()
}

/// Adds each group's chance of winning with the total that `face` gives the leader. `weights[last]` is the weight of
/// the contest among the groups up to `last`.
fn add_wins(chances: &mut [f64], groups: &[Group], face: u32, weights: &[f64], points: &[(f64, f64)]) {
    let below_and_tied = |group: &Group| {
        let face = (face + group.behind) as usize;
        (group.at_most[face - 1], group.at_most[face] - group.at_most[face - 1])
    };
    let odds: Vec<(f64, f64)> = groups.iter().map(below_and_tied).collect();
    // For each group, the chance that one of it beats all up to and including it, and that all of it are beaten.
    let mut steps = vec![(0.0, 0.0); groups.len()];
    for &(fraction, mut earlier_lose) in points {
        for ((group, (below, tied)), step) in groups.iter().zip(&odds).zip(&mut steps) {
            let loses = below + fraction * tied;
            let fellows_lose = if group.players == 1 { 1.0 } else { loses.powi(group.players - 1) };
            *step = (tied * earlier_lose * fellows_lose, fellows_lose * loses);
            earlier_lose *= step.1;
        }
        let mut later_lose = 0.0;
        for ((chance, (leads, all_lose)), weight) in chances.iter_mut().zip(&steps).zip(weights).rev() {
            later_lose += weight;
            *chance += leads * later_lose;
            later_lose *= all_lose;
        }
    }
}

/// Points between 0 and 1, with the weights that integrate any polynomial of a degree below twice their count.
fn gauss_legendre(count: usize) -> Vec<(f64, f64)> {
    let degree = count as f64;
    let value_and_slope = |x: f64| {
        let next = |(last, value): (f64, f64), k: f64| (value, ((2.0 * k - 1.0) * x * value - (k - 1.0) * last) / k);
        let (last, value) = (1..=count).map(|k| k as f64).fold((0.0, 1.0), next);
        (value, degree * (x * value - last) / (x * x - 1.0))
    };
    let point = |place: usize| {
        // The guess has two right digits, and each of Newton's steps doubles them.
        let mut root = (PI * (place as f64 + 0.75) / (degree + 0.5)).cos();
        for _ in 0..4 {
            let (value, slope) = value_and_slope(root);
            root -= value / slope;
        }
        ((root + 1.0) / 2.0, 1.0 / ((1.0 - root * root) * value_and_slope(root).1.powi(2)))
    };
    (0..count).map(point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn member(bonus: u32, rolls: usize) -> Roller {
        Roller { bonus, rolls, is_pug: false }
    }

    fn pug(rolls: usize) -> Roller {
        Roller { bonus: 0, rolls, is_pug: true }
    }

    /// Plays every way in which the dice can fall, and counts in whole shares.
    fn brute_force(rollers: &[Roller], sides: u32) -> Vec<f64> {
        /// Any tie of up to six players divides this.
        const SHARES: u64 = 60;
        let outcomes = u64::from(sides).pow(rollers.iter().map(|roller| roller.rolls as u32).sum());
        let (mut shares, mut best) = (vec![0; rollers.len()], vec![0; rollers.len()]);
        for mut outcome in 0..outcomes {
            let mut roll = |_| {
                let face = outcome % u64::from(sides) + 1;
                outcome /= u64::from(sides);
                face
            };
            for (best, roller) in best.iter_mut().zip(rollers) {
                *best = (0..roller.rolls).map(&mut roll).max().unwrap();
            }
            let (_, is_led_by_a_pug) = best.iter().zip(rollers).map(|(best, of)| (*best, of.is_pug)).max().unwrap();
            if !is_led_by_a_pug {
                best.iter_mut().zip(rollers).for_each(|(best, roller)| *best += u64::from(roller.bonus));
            }
            let top = *best.iter().max().unwrap();
            let tied = best.iter().filter(|total| **total == top).count() as u64;
            shares.iter_mut().zip(&best).filter(|(_, total)| **total == top).for_each(|(won, _)| *won += SHARES / tied);
        }
        shares.into_iter().map(|won| won as f64 / (outcomes * SHARES) as f64).collect()
    }

    #[track_caller]
    fn assert_close(found: &[f64], expected: &[f64], case: impl std::fmt::Debug) {
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(expected) {
            assert!((found - expected).abs() < 1e-12, "{found} is not {expected} for {case:?}");
            assert_eq!(*found == 0.0, *expected == 0.0, "{found} is not {expected} for {case:?}");
        }
    }

    #[test]
    fn the_odds_equal_brute_force_with_small_dice() {
        for seed in 0..600 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (sides, mut rolls_left, mut rollers) = (random.u32(1..=6), random.usize(1..=6), Vec::new());
            while rolls_left > 0 {
                let rolls = [1, 1, 1, 2, 2, 3][random.usize(..6)].min(rolls_left);
                let bonus = [0, random.u32(..=2), random.u32(..=sides), random.u32(..=3 * sides)][random.usize(..4)];
                rollers.push(if seed % 2 == 0 && random.u8(..3) == 0 { pug(rolls) } else { member(bonus, rolls) });
                rolls_left -= rolls;
            }
            assert_close(&chances_with_die(&rollers, sides), &brute_force(&rollers, sides), (seed, sides, &rollers));
        }
    }

    #[test]
    fn the_odds_equal_brute_force_with_the_games_die() {
        for rollers in [
            &[member(0, 1), member(10, 1)][..],
            &[member(0, 1), member(99, 1)],
            &[member(0, 1), member(100, 1)],
            &[member(u32::MAX, 1), member(u32::MAX - 1, 1)],
            &[member(40, 1), pug(1)],
            &[member(0, 2), member(20, 1)],
            &[member(30, 1), member(0, 1), member(30, 1)],
            &[member(250, 1), pug(1), member(10, 1)],
            &[member(20, 1), member(10, 1), pug(1)],
        ] {
            assert_close(&chances(rollers), &brute_force(rollers, SIDES), rollers);
        }
    }

    #[test]
    fn nobody_has_no_odds_and_one_roller_is_sure() {
        assert!(chances(&[]).is_empty());
        for roller in [member(0, 1), member(30, 2), member(0, 0), pug(1)] {
            assert_close(&chances(&[roller]), &[1.0], roller);
        }
    }

    #[test]
    fn a_crowd_loses_no_precision() {
        for size in [40, 257, 2000, 20_000] {
            let even = vec![1.0 / f64::from(size); size as usize];
            assert_close(&chances(&vec![member(10, 2); size as usize]), &even, size);
        }
        let steps =
            |spread: u32| Vec::from_iter((0..2000).map(|place| member(place % spread, 1 + place as usize % 3 / 2)));
        for rollers in [steps(2000), steps(50), [steps(2000), vec![pug(2); 5]].concat()] {
            let chances = chances(&rollers);
            assert!(chances.iter().all(|chance| (0.0..=1.0).contains(chance)));
            assert_close(&[chances.iter().sum()], &[1.0], rollers.len());
        }
    }
}
