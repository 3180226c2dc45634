//! A target with its tolerance, on the scale in which the search works.
//!
//! That scale is the *angle*, asin √rate. A game's noise is the same at every angle, so that one set of sample
//! sizes serves a target of 2% as well as one of 50%.

use crate::analysis::stats::Estimate;

/// The variance of the angle that one game shows.
pub(super) const GAME_VARIANCE: f64 = 0.25;
/// How many standard errors a confirmation's interval reaches to each side.
const CONFIRMING_ERRORS: f64 = 3.4;

pub(super) fn angle(rate: f64) -> f64 {
    rate.clamp(0.0, 1.0).sqrt().asin()
}

/// What is believed of a row's angle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub angle: f64,
    /// The standard error of that.
    pub doubt: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub target: f64,
    pub tolerance: f64,
    /// The angle to aim for.
    pub centre: f64,
    /// The tolerance as an angle.
    pub reach: f64,
}

impl Goal {
    pub fn new(target: f64, tolerance: f64) -> Self {
        let [low, own, high] = [-tolerance, 0.0, tolerance].map(|shift| angle(target + shift));
        // A tolerance that takes in 0 or 100% has only one edge.
        let (centre, reach) = match () {
            () if target + tolerance >= 1.0 => (own, own - low),
            () if target - tolerance <= 0.0 => (own, high - own),
            () => ((low + high) / 2.0, (high - low) / 2.0),
        };
        Self { target, tolerance, centre, reach }
    }

    /// How far an angle lies from the centre towards an edge of the tolerance. It is positive if too easy.
    pub fn miss(self, angle: f64) -> f64 {
        let miss = angle - self.centre;
        let has_edge =
            if miss > 0.0 { self.target + self.tolerance < 1.0 } else { self.target - self.tolerance > 0.0 };
        if has_edge { miss } else { 0.0 }
    }

    /// The games that confirm a row which is exactly on target: 29,000 for 50% within 1 point.
    pub fn least_proof(self) -> u64 {
        (GAME_VARIANCE * (CONFIRMING_ERRORS / self.reach).powi(2)).ceil() as u64
    }

    /// The games after which a confirmation is given up.
    pub fn most_games(self) -> u64 {
        (128 * self.least_proof()).max(2_000_000)
    }

    /// The games that confirm a row which is this many tolerances off, in least proofs, up to the most.
    pub fn proofs(self, miss: f64) -> f64 {
        (1.0 - miss.clamp(0.0, self.confirmable())).powi(-2)
    }

    /// How many tolerances off a row may be, and still be confirmed: 0.9 or more.
    pub fn confirmable(self) -> f64 {
        1.0 - (1.28 * self.least_proof() as f64 / self.most_games() as f64).sqrt()
    }

    /// Whether the whole interval lies within the tolerance.
    pub fn contains(self, rate: Estimate) -> bool {
        self.target - self.tolerance <= rate.low && rate.high <= self.target + self.tolerance
    }

    /// Whether none of it does.
    pub fn excludes(self, rate: Estimate) -> bool {
        rate.high < self.target - self.tolerance || self.target + self.tolerance < rate.low
    }
}
