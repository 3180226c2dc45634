//! What a ranking needs to know of one bot's games at one difficulty.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::analysis::stats::Tally;
use crate::error::Result;
use crate::game::bots::Seat;
use crate::game::engine::{GameResult, Outcome};
use crate::game::rng::Seed;

/// One bot's games at one difficulty: their sums, and a bit for each seed that it won.
#[derive(Clone, Debug, Default)]
pub struct Score {
    pub(super) sums: Sums,
    /// The wins among seeds `64 × key` and up, a bit each.
    pub(super) wins: FxHashMap<u64, u64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sums {
    pub tally: Tally,
    steps_in_wins: u64,
    shortest_in_wins: u64,
    timed_moves: u64,
    time: Duration,
}

impl Score {
    /// Plays a game, times it and counts it.
    #[inline]
    pub fn play(&mut self, seat: &mut Seat, seed: Seed) -> Result<GameResult> {
        let began = Instant::now();
        let result = seat.play(seed)?;
        if result.outcome != Outcome::Error {
            self.sums.time += began.elapsed();
            self.sums.timed_moves += result.time_ms / seat.game().rules().step_ms;
        }
        self.add(seed, &result, seat.game().board().solution().map(|route| route.len() as u64));
        Ok(result)
    }

    /// Counts a game that was played elsewhere.
    #[inline]
    pub fn add(&mut self, seed: Seed, game: &GameResult, shortest_steps: Option<u64>) {
        self.sums.tally.add(game);
        if game.outcome == Outcome::Win {
            *self.wins.entry(seed / 64).or_default() |= 1 << (seed % 64);
            if let Some(shortest) = shortest_steps {
                self.sums.steps_in_wins = self.sums.steps_in_wins.saturating_add(game.steps);
                self.sums.shortest_in_wins = self.sums.shortest_in_wins.saturating_add(shortest);
            }
        }
    }

    /// Counts the games of other seeds.
    pub fn merge(&mut self, other: &Self) {
        self.sums.merge(&other.sums);
        other.wins.iter().for_each(|(&block, wins)| *self.wins.entry(block).or_default() |= wins);
    }
}

impl Sums {
    pub fn merge(&mut self, other: &Self) {
        self.tally.merge(&other.tally);
        self.steps_in_wins = self.steps_in_wins.saturating_add(other.steps_in_wins);
        self.shortest_in_wins = self.shortest_in_wins.saturating_add(other.shortest_in_wins);
        self.timed_moves += other.timed_moves;
        self.time += other.time;
    }

    pub fn steps_ratio(&self) -> Option<f64> {
        (self.shortest_in_wins > 0).then(|| self.steps_in_wins as f64 / self.shortest_in_wins as f64)
    }

    pub fn time_per_move(&self) -> Option<Duration> {
        (self.timed_moves > 0).then(|| self.time.div_f64(self.timed_moves as f64))
    }
}
