//! Stopping a comparison or a ranking as soon as its verdict is settled.

use std::iter::successors;
use std::ops::Range;

use crate::analysis::stats::Estimate;
use crate::error::{Error, Result};
use crate::game::rng::Seed;

/// Plays until two sides are shown to differ, or shown to be within a margin of each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StopRule {
    margin: f64,
}

impl StopRule {
    /// `margin` is the difference in win rate that does not matter, as a fraction.
    pub fn new(margin: f64) -> Result<Self> {
        if !(0.001..=0.5).contains(&margin) {
            return Err(Error::input("the margin must be from 0.1 to 50 points")
                .help("it counts points of win rate: with 1, sides that are within 1 point count as alike"));
        }
        Ok(Self { margin })
    }

    /// The difference in win rate that does not matter.
    pub fn margin(self) -> f64 {
        self.margin
    }

    /// Whether the whole interval of a difference lies within the margin.
    pub fn is_negligible(self, difference: Estimate) -> bool {
        -self.margin < difference.low && difference.high < self.margin
    }
}

/// The stretches of seeds after each of which the verdict is looked at; with no rule, all of them at once.
/// Each adds an eighth. They depend on nothing but the seeds, so the games stop alike at any thread count.
pub(crate) fn stages(rule: Option<StopRule>, seeds: Range<Seed>) -> impl Iterator<Item = Range<Seed>> {
    let Range { start: first, end } = seeds;
    let from = move |start: Seed| {
        let games = if rule.is_some() { ((start - first) / 8).max(16) } else { end - first };
        (start < end).then(|| start..end.min(start + games))
    };
    successors(from(first), move |stage| from(stage.end))
}
