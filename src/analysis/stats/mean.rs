//! The mean difference in a figure between two sides on the same seeds.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::{Estimate, normal_quantile};

/// Sums of paired differences. They are whole numbers, so no order of adding changes a figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PairedMean {
    pairs: u64,
    sum: i128,
    squares: u128,
}

impl PairedMean {
    /// Counts one seed.
    #[inline]
    pub fn add(&mut self, first: u64, second: u64) {
        self.pairs += 1;
        self.sum += i128::from(second) - i128::from(first);
        self.squares += u128::from(second.abs_diff(first)).pow(2);
    }

    /// The second side's mean less the first's, with Student's interval, which is infinite below two pairs.
    pub fn difference(&self, confidence: f64) -> Estimate {
        let (n, value) = (self.pairs as f64, self.sum as f64 / self.pairs.max(1) as f64);
        let variance = ((self.squares as f64 - n * value * value) / (n - 1.0)).max(0.0);
        let margin = match StudentsT::new(0.0, 1.0, n - 1.0) {
            Err(_) => f64::INFINITY,
            // The two quantiles agree to four places here, and statrs's t loses accuracy further on.
            Ok(_) if n > 50_000.0 => normal_quantile(confidence) * (variance / n).sqrt(),
            Ok(student) => student.inverse_cdf(0.5 + confidence / 2.0) * (variance / n).sqrt(),
        };
        Estimate { value, low: value - margin, high: value + margin }
    }
}
