//! Two players, or two sets of rules, on the same seeds.

use statrs::function::beta::beta_reg;
use statrs::function::erf::erfc;

use super::{Estimate, normal_quantile};

/// Wins on shared seeds. Only the seeds on which the two sides differ say which is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PairedWins {
    /// The seeds that both played.
    pub games: u64,
    /// Those that only the second side won.
    pub gained: u64,
    /// Those that only the first side won.
    pub lost: u64,
}

impl PairedWins {
    /// From whether each side won each seed.
    pub(crate) fn of(first: &[bool], second: &[bool]) -> Self {
        let mut paired = Self::default();
        first.iter().zip(second).for_each(|(&first, &second)| paired.add(first, second));
        paired
    }

    /// Counts one seed.
    #[inline]
    pub fn add(&mut self, first_won: bool, second_won: bool) {
        self.games += 1;
        self.gained += u64::from(second_won & !first_won);
        self.lost += u64::from(first_won & !second_won);
    }

    /// Counts another stretch of seeds.
    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.gained += other.gained;
        self.lost += other.lost;
    }

    /// The seeds lost, tied and gained, as a [`SequentialTest`](super::SequentialTest) takes them.
    pub fn counts(&self) -> [u64; 3] {
        [self.lost, self.games - self.lost - self.gained, self.gained]
    }

    /// The second side's win rate less the first's, with Bonett and Price's interval.
    pub fn difference(&self, confidence: f64) -> Estimate {
        let value = (self.gained as f64 - self.lost as f64) / self.games.max(1) as f64;
        let n = self.games as f64 + 2.0;
        let (gained, lost) = ((self.gained as f64 + 1.0) / n, (self.lost as f64 + 1.0) / n);
        let margin = normal_quantile(confidence) * ((gained + lost - (gained - lost).powi(2)) / n).sqrt();
        let (low, high) = (gained - lost - margin, gained - lost + margin);
        Estimate { value, low: low.clamp(-1.0, value), high: high.clamp(value, 1.0) }
    }

    /// The chance of so lopsided a result if neither side were better: McNemar's exact test, two-sided.
    pub fn p_value(&self) -> f64 {
        let (fewer, more) = (self.gained.min(self.lost), self.gained.max(self.lost));
        let p_value = match fewer + more {
            _ if fewer == more => 1.0,
            // statrs cuts its series short for more, where the normal curve agrees to six places.
            flips @ 100_000.. => erfc((more - fewer - 1) as f64 / (2.0 * flips as f64).sqrt()),
            _ => 2.0 * beta_reg(more as f64, fewer as f64 + 1.0, 0.5),
        };
        p_value.min(1.0)
    }
}
