//! Intervals and tests that hold however often one looks at them, and whenever one stops.
//!
//! To test a claim about a mean, a gambler stakes a share of their wealth on each trial, at odds that are fair if
//! the claim is true. By Ville's inequality, the chance that they ever multiply their wealth by 1/α is then at
//! most α. The interval holds every mean against which they have not done so.

use super::Estimate;

/// A test that is valid at any stopping time, for trials that score from 0 to 1.
///
/// Its `counts` are those of evenly spaced scores: losses and wins, say, or seeds lost, tied and gained.
///
/// ```
/// let rate = mazesim::stats::SequentialTest::GENERAL.interval(&[182, 81], 0.95);
/// assert!(rate.low < 0.255 && 0.366 < rate.high, "the right to stop makes it wider than Wilson's");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SequentialTest {
    /// The stakes that are expected to pay best, on a mean above the claim and on one below it.
    favourite: Option<[f64; 2]>,
}

impl SequentialTest {
    /// For when nothing is known of the size of the effect.
    pub const GENERAL: Self = Self { favourite: None };

    /// The test that soonest shows a rate to be within `tolerance` of `target`, if it is near that.
    pub fn around(target: f64, tolerance: f64) -> Self {
        // Kelly's stakes against the two edges, lowered a little since no rate is exactly on target.
        let stake = |room: f64| 0.85 * tolerance / (room + tolerance);
        Self { favourite: Some([stake(1.0 - target), stake(target)]) }
    }

    /// The best stake is not known, so the wealth is split among many. These are the stakes with their shares.
    fn stakes(&self, side: usize) -> Vec<(f64, f64)> {
        let ladder = |boldest: f64| (0..12).map(move |rung| (boldest * 0.6f64.powi(rung), rung));
        let mut stakes = Vec::from_iter(ladder(0.8).map(|(stake, _)| (stake, 1.0)));
        if let Some(favourite) = self.favourite {
            stakes.extend(ladder(favourite[side]).map(|(stake, rung)| (stake, 64.0 * 0.5f64.powi(rung))));
        }
        stakes
    }

    /// The mean score. With this confidence, the true mean is in every interval of a growing sample.
    pub fn interval(&self, counts: &[u64], confidence: f64) -> Estimate {
        let total: f64 = scores(counts).map(|(score, count)| score * count).sum();
        let value = total / counts.iter().sum::<u64>().max(1) as f64;
        let enough = (2.0 / (1.0 - confidence)).ln();
        let [low, high] = [(0, 0.0), (1, 1.0)].map(|(side, end)| {
            let (mut inside, mut outside) = (value, end);
            for _ in 0..40 {
                let middle = (inside + outside) / 2.0;
                let is_refuted = middle != end && self.log_wealth(counts, middle, side) >= enough;
                *(if is_refuted { &mut outside } else { &mut inside }) = middle;
            }
            outside
        });
        Estimate { value, low, high }
    }

    /// The same for differences, whose counts run evenly from −1 to 1.
    pub fn difference(&self, counts: &[u64], confidence: f64) -> Estimate {
        let Estimate { value, low, high } = self.interval(counts, confidence);
        let [value, low, high] = [value, low, high].map(|score| 2.0 * score - 1.0);
        Estimate { value, low, high }
    }

    /// The two-sided p-value of the claim that such differences have a mean of 0.
    pub fn p_value(&self, counts: &[u64]) -> f64 {
        let most = self.log_wealth(counts, 0.5, 0).max(self.log_wealth(counts, 0.5, 1));
        (2.0 * (-most).exp()).min(1.0)
    }

    /// What betting on a mean above the `claim` (side 0) or below it (side 1) has made of a wealth of 1.
    fn log_wealth(&self, counts: &[u64], claim: f64, side: usize) -> f64 {
        let payout = |score: f64| if side == 0 { score / claim } else { (1.0 - score) / (1.0 - claim) };
        let log_of = |stake: f64| -> f64 {
            scores(counts).map(|(score, count)| count * (stake * (payout(score) - 1.0)).ln_1p()).sum()
        };
        let parts =
            Vec::from_iter(self.stakes(side).into_iter().map(|(stake, share)| (log_of(stake), share)));
        // Taking out the greatest keeps the sum from overflowing.
        let most = parts.iter().fold(f64::MIN, |most, &(log, _)| most.max(log));
        let wealth: f64 = parts.iter().map(|(log, share)| share * (log - most).exp()).sum();
        most + (wealth / parts.iter().map(|(_, share)| share).sum::<f64>()).ln()
    }
}

fn scores(counts: &[u64]) -> impl Iterator<Item = (f64, f64)> {
    let top = (counts.len() - 1) as f64;
    counts.iter().enumerate().map(move |(index, &count)| (index as f64 / top, count as f64))
}
