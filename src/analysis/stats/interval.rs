//! Estimates with their intervals.

use std::fmt;

use statrs::distribution::{ContinuousCDF, Normal};

use crate::text::in_points;

/// The confidence of an interval, where nothing else is said.
pub const CONFIDENCE: f64 = 0.95;

/// A measured value and its confidence interval. It displays as a percentage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// What was measured.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// A rate's interval in points, as tables show it: `25.5–36.6`.
    pub fn interval(self) -> String {
        format!("{:.1}–{:.1}", in_points(self.low), in_points(self.high))
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}% ({:.1} to {:.1})", in_points(self.value), in_points(self.low), in_points(self.high))
    }
}

/// How many standard errors a two-sided interval reaches to each side: 1.96 at 95%.
pub fn normal_quantile(confidence: f64) -> f64 {
    Normal::standard().inverse_cdf(0.5 + confidence / 2.0)
}

/// A rate with Wilson's score interval. With no trials, the rate is 0 and could be anything.
///
/// ```
/// let rate = mazesim::stats::wilson(81, 263, 0.95);
/// assert_eq!(rate.to_string(), "30.8% (25.5 to 36.6)");
/// ```
pub fn wilson(successes: u64, trials: u64, confidence: f64) -> Estimate {
    if trials == 0 {
        return Estimate { value: 0.0, low: 0.0, high: 1.0 };
    }
    let (n, z) = (trials as f64, normal_quantile(confidence));
    let value = successes as f64 / n;
    let centre = (value + z * z / (2.0 * n)) / (1.0 + z * z / n);
    let margin = z * (value * (1.0 - value) / n + z * z / (4.0 * n * n)).sqrt() / (1.0 + z * z / n);
    Estimate { value, low: (centre - margin).clamp(0.0, value), high: (centre + margin).clamp(value, 1.0) }
}

/// The share of some games that was won, with Wilson's 95% interval.
pub(crate) fn share_won(wins: &[bool]) -> Estimate {
    wilson(wins.iter().filter(|&&won| won).count() as u64, wins.len() as u64, CONFIDENCE)
}
