//! Judges rows on seeds that the search never saw.

use std::ops::Range;

use super::Tuner;
use super::goal::{GAME_VARIANCE, Goal, angle};
use super::space::Row;
use super::trials::Trials;
use crate::analysis::stats::{Estimate, SequentialTest, Tally};
use crate::error::Result;
use crate::game::engine::Outcome;
use crate::game::rng::Seed;

/// Seeds come in blocks of this many: one for the search, one for each attempt, and one for the report.
pub(super) const BLOCK: u64 = 1_000_000_000;
pub(super) const REPORT_BLOCK: u64 = Tuner::ATTEMPTS + 1;

/// The confirmation of one row, on a block of seeds of its own. It may be paused, and taken up again.
#[derive(Clone)]
pub(super) struct Attempt {
    pub row: Row,
    pub tally: Tally,
    goal: Goal,
    first_seed: Seed,
    /// It gives no verdict with fewer games.
    least_games: u64,
    pub is_unplayable: bool,
}

impl Attempt {
    /// Attempt `number`, from 1.
    pub fn new(trials: &Trials, row: Row, number: u64, least_games: u64) -> Self {
        let (goal, first_seed) = (trials.goal, trials.first_seed + number * BLOCK);
        let least_games = least_games.max(goal.least_proof()).max(200);
        Self { row, tally: Tally::default(), goal, first_seed, least_games, is_unplayable: false }
    }

    pub fn seeds(&self) -> Range<Seed> {
        self.first_seed..self.first_seed + self.tally.games()
    }

    pub fn rate(&self) -> Estimate {
        let wins = self.tally.count(Outcome::Win);
        SequentialTest::around(self.goal.target, self.goal.tolerance)
            .interval(&[self.tally.games() - wins, wins], Tuner::CONFIDENCE)
    }

    pub fn is_met(&self) -> bool {
        self.has_enough() && self.goal.contains(self.rate())
    }

    /// Whether more games would be of no use.
    pub fn is_over(&self) -> bool {
        let is_settled = self.goal.contains(self.rate()) || self.goal.excludes(self.rate());
        let is_spent = self.tally.games() >= self.goal.most_games().min(BLOCK);
        self.is_unplayable || (self.has_enough() && (is_settled || is_spent))
    }

    pub fn has_enough(&self) -> bool {
        self.tally.games() >= self.least_games
    }

    /// How many tolerances the rate is off target, less two standard errors.
    pub fn least_miss(&self) -> f64 {
        let noise = (GAME_VARIANCE / self.tally.games() as f64).sqrt();
        (self.goal.miss(angle(self.tally.win_rate().value)).abs() - 2.0 * noise) / self.goal.reach
    }

    /// Plays some more games, and stops among them if that settles it.
    pub fn play_on(&mut self, trials: &mut Trials) -> Result<()> {
        let games = (self.goal.least_proof().max(self.tally.games()) / 16).next_multiple_of(100).max(100);
        for _ in 0..3 {
            let next = self.seeds().end;
            match trials.tally(&self.row, next..(next + games).min(self.first_seed + BLOCK))? {
                Some(more) => self.tally.merge(&more),
                None => self.is_unplayable = true,
            }
            if self.is_over() {
                break;
            }
        }
        Ok(())
    }

    /// Plays until it is over, or until there is `no_use` in more.
    pub fn play_until(&mut self, trials: &mut Trials, no_use: impl Fn(&Self) -> bool) -> Result<()> {
        while !self.is_over() && !no_use(self) {
            self.play_on(trials)?;
        }
        Ok(())
    }
}
