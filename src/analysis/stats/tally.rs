//! The sums of many games.

use rustc_hash::FxHashMap;

use super::quantile::quantile;
use super::{CONFIDENCE, Estimate, wilson};
use crate::game::engine::{GameResult, Outcome, Tick};

/// Sums over games. They are whole numbers, so no order of adding or merging changes a figure.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    outcomes: [u64; 5],
    time_ms: u128,
    steps: u128,
    hearts: u64,
    chases: u128,
    /// How many wins took each time.
    win_times: FxHashMap<Tick, u64>,
}

impl Tally {
    /// Counts a game.
    #[inline]
    pub fn add(&mut self, game: &GameResult) {
        self.outcomes[game.outcome as usize] += 1;
        self.time_ms += u128::from(game.time_ms);
        self.steps += u128::from(game.steps);
        self.hearts += u64::from(game.hearts);
        self.chases += u128::from(game.chases);
        if game.outcome == Outcome::Win {
            *self.win_times.entry(game.time_ms).or_default() += 1;
        }
    }

    /// Counts another tally's games.
    pub fn merge(&mut self, other: &Self) {
        self.outcomes.iter_mut().zip(other.outcomes).for_each(|(count, more)| *count += more);
        self.time_ms += other.time_ms;
        self.steps += other.steps;
        self.hearts += other.hearts;
        self.chases += other.chases;
        other.win_times.iter().for_each(|(&time, wins)| *self.win_times.entry(time).or_default() += wins);
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    /// The number of games with an outcome.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.outcomes[outcome as usize]
    }

    /// The share of wins, with Wilson's 95% interval.
    pub fn win_rate(&self) -> Estimate {
        wilson(self.count(Outcome::Win), self.games(), CONFIDENCE)
    }

    /// The mean length of a game.
    pub fn mean_time_ms(&self) -> f64 {
        self.mean(self.time_ms)
    }

    /// The mean steps of a game.
    pub fn mean_steps(&self) -> f64 {
        self.mean(self.steps)
    }

    /// The mean hearts left at the end.
    pub fn mean_hearts(&self) -> f64 {
        self.mean(self.hearts.into())
    }

    /// The mean sightings of the player in a game.
    pub fn mean_chases(&self) -> f64 {
        self.mean(self.chases)
    }

    fn mean(&self, sum: u128) -> f64 {
        sum as f64 / self.games().max(1) as f64
    }

    /// The same figures in a few bytes: of the wins' times only the median is left. It can take no more games.
    pub(crate) fn finished(self) -> Self {
        let median = self.median_win_ms().map(|time| (time, self.count(Outcome::Win)));
        Self { win_times: median.into_iter().collect(), ..self }
    }

    /// The time of the middle win, the earlier of the two if their number is even.
    pub fn median_win_ms(&self) -> Option<Tick> {
        quantile(0.5, self.win_times.iter().map(|(&time, &wins)| (time, wins)).collect())
    }
}
