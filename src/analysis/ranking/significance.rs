//! The statistics of a ranking.
//!
//! One seed gives related boards at different difficulties, so those games are not independent. Over several
//! difficulties the unit of evidence is therefore the seed, with its number of wins.

use rustc_hash::{FxHashMap, FxHashSet};
use statrs::function::erf::erfc;

use super::Score;
use crate::analysis::sorting::sort_by;
use crate::analysis::stats::{CONFIDENCE, Estimate, PairedWins, SequentialTest, Tally, wilson};
use crate::analysis::stopping::StopRule;
use crate::game::engine::Outcome;

/// The corrected p-value of each pair of bots, by the upper one's place and the lower one's.
/// A bot has a score for each difficulty.
///
/// Which bots end up next to each other depends on the results, so the correction covers every pair.
pub(super) fn between_pairs(bots: &[Vec<&Score>], rule: Option<StopRule>) -> FxHashMap<(usize, usize), f64> {
    let pairs: Vec<(usize, usize)> =
        (0..bots.len()).flat_map(|upper| (upper + 1..bots.len()).map(move |lower| (upper, lower))).collect();
    let test = |&(upper, lower): &(usize, usize)| match rule {
        Some(_) => SequentialTest::GENERAL.p_value(&Differences::between(&bots[upper], &bots[lower]).counts),
        None => p_value(&bots[upper], &bots[lower]),
    };
    let p_values: Vec<f64> = pairs.iter().map(test).collect();
    pairs.into_iter().zip(holm(&p_values)).collect()
}

/// The first bot's win rate less the second's. The intervals of this many `pairs` all hold, whenever games stop.
pub(super) fn difference(first: &[&Score], second: &[&Score], pairs: usize) -> Estimate {
    let confidence = 1.0 - (1.0 - CONFIDENCE) / pairs as f64;
    SequentialTest::GENERAL.difference(&Differences::between(first, second).counts, confidence)
}

/// Holm's step-down correction, which bounds the chance of even one false finding.
fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    sort_by(&mut order, |&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut corrected, mut highest) = (vec![1.0; p_values.len()], 0.0_f64);
    for (smaller, index) in order.into_iter().enumerate() {
        highest = highest.max((p_values.len() - smaller) as f64 * p_values[index]);
        corrected[index] = highest.min(1.0);
    }
    corrected
}

/// The two-sided chance of so large a difference between equally good bots.
fn p_value(first: &[&Score], second: &[&Score]) -> f64 {
    let Differences { sum, squares, largest, .. } = Differences::between(first, second);
    if largest <= 1 {
        // Every seed counts for one side or for neither, which is McNemar's exact test.
        let (gained, lost) = ((squares + sum) as u64 / 2, (squares - sum) as u64 / 2);
        return PairedWins { games: squares as u64, gained, lost }.p_value();
    }
    // A sign-flip test on each seed's difference, in its normal approximation with a continuity correction.
    erfc((sum.abs() - largest).max(0) as f64 / (2.0 * squares as f64).sqrt())
}

/// Wilson's interval at the effective sample size: the number of independent games that would vary as much.
pub(super) fn win_rate(scores: &[&Score], total: &Tally) -> Estimate {
    let (games, wins) = (total.games() as f64, total.count(Outcome::Win) as f64);
    if scores.len() == 1 || total.games() == 0 {
        return total.win_rate();
    }
    let (value, seeds) = (wins / games, games / scores.len() as f64);
    let variance = (Differences::between(scores, &[]).squares as f64 - wins * wins / seeds) / (games * games);
    let worth = if variance > 0.0 { (value * (1.0 - value) / variance).clamp(seeds, games) } else { seeds };
    let Estimate { low, high, .. } = wilson((value * worth).round() as u64, worth.round() as u64, CONFIDENCE);
    Estimate { value, low: low.min(value), high: high.max(value) }
}

/// Over all seeds, one side's wins less the other's.
#[derive(Default)]
struct Differences {
    sum: i64,
    squares: i64,
    largest: i64,
    /// How many seeds have each difference, from the least that is possible to the greatest.
    counts: Vec<u64>,
}

impl Differences {
    fn between(first: &[&Score], second: &[&Score]) -> Self {
        let blocks: FxHashSet<u64> =
            first.iter().chain(second).flat_map(|score| score.wins.keys().copied()).collect();
        let tie = first.len();
        let mut all = Self { counts: vec![0; 2 * tie + 1], ..Self::default() };
        all.counts[tie] = first[0].sums.tally.games();
        for block in blocks {
            let wins = |score: &&Score| score.wins.get(&block).copied().unwrap_or(0);
            let mut by_seed = [0_i64; 64];
            for (difficulty, score) in first.iter().enumerate() {
                let (ours, theirs) = (wins(score), second.get(difficulty).map_or(0, wins));
                let mut differing = ours ^ theirs;
                while differing != 0 {
                    let seed = differing.trailing_zeros();
                    by_seed[seed as usize] += 2 * (ours >> seed & 1) as i64 - 1;
                    differing &= differing - 1;
                }
            }
            for difference in by_seed.into_iter().filter(|&difference| difference != 0) {
                all.counts[tie] = all.counts[tie].saturating_sub(1);
                all.counts[(tie as i64 + difference) as usize] += 1;
                all.sum += difference;
                all.squares += difference * difference;
                all.largest = all.largest.max(difference.abs());
            }
        }
        all
    }
}
