//! Plays rows of one difficulty, and remembers what each has shown.

use std::collections::BTreeMap;
use std::ops::Range;

use super::space::{Row, Space};
use crate::analysis::batch::{Job, Runner};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::scenario::Scenario;
use crate::game::bots::BotSpec;
use crate::game::engine::{GameResult, Outcome};
use crate::game::rng::Seed;
use crate::game::rules::Settings;

/// A target with its tolerance, from which all sample sizes follow.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub target: f64,
    pub tolerance: f64,
}

impl Goal {
    /// The variance of one game's outcome, at the noisiest rate within the tolerance.
    pub fn variance(self) -> f64 {
        let rate = 0.5f64.clamp(self.target - self.tolerance, self.target + self.tolerance);
        rate * (1.0 - rate)
    }

    /// The sample at which the search trusts a row: its standard error is a quarter of the tolerance.
    pub fn full_sample(self) -> u64 {
        (32 * self.first_sample())
            .min((16.0 * self.variance() / (self.tolerance * self.tolerance)) as u64 + 256)
    }

    /// The sample with which a row begins.
    pub fn first_sample(self) -> u64 {
        ((0.5 * self.variance() / (self.tolerance * self.tolerance)) as u64).max(256)
    }
}

/// What is known of a row's win rate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    /// The rate less the target.
    pub miss: f64,
    /// The standard error of that.
    pub noise: f64,
}

#[derive(Default)]
struct Sample {
    /// How many of the shared seeds it has played.
    searched: u64,
    /// These also count its failed confirmations, which may guide the search once they are spent.
    games: u64,
    wins: u64,
    unplayable: bool,
}

pub(super) struct Trials<'a> {
    pub runner: &'a Runner,
    pub scenario: &'a Scenario,
    /// The difficulty's settings as the designer has them.
    pub present: Settings,
    pub bot: &'a BotSpec,
    pub space: &'a Space,
    pub goal: Goal,
    pub first_seed: Seed,
    pub ledger: Ledger,
}

#[derive(Default)]
pub(super) struct Ledger {
    samples: BTreeMap<Row, Sample>,
    /// Every game played so far.
    pub spent: u64,
    /// Why the first unplayable row was so.
    pub first_failure: Option<Error>,
}

impl Trials<'_> {
    /// The difficulty's settings with a row's values.
    pub fn settings(&self, row: &[u64]) -> Result<Settings> {
        Ok(self.present.with(&self.space.settings(row)?))
    }

    /// Folds the results of some games, or returns `None` if the settings leave no playable board.
    pub fn play<Part: Default + Send + 'static>(
        &mut self,
        (settings, bot, seeds): (&Settings, &BotSpec, Range<Seed>),
        add: fn(&mut Part, GameResult),
        merge: fn(&mut Part, Part),
    ) -> Result<Option<Part>> {
        let games = seeds.end - seeds.start;
        let job = self.scenario.resolve(settings).map(|rules| Job::new(rules, bot.clone(), seeds));
        let failure = match job.map(|job| self.runner.gather(&[job], add, merge)) {
            Ok(Ok(mut parts)) => {
                self.ledger.spent += games;
                return Ok(parts.pop());
            }
            Ok(Err(error)) if error.kind() != ErrorKind::NoPlayableBoard => return Err(error),
            Ok(Err(error)) | Err(error) => error,
        };
        self.ledger.first_failure.get_or_insert(failure);
        Ok(None)
    }

    /// Grows a row's sample to the first `games` of the shared seeds.
    pub fn measure(&mut self, row: &Row, games: u64) -> Result<Option<Reading>> {
        let sample = self.ledger.samples.entry(row.clone()).or_default();
        if sample.games < games && !sample.unplayable {
            let more = games - sample.games;
            let first = self.first_seed + sample.searched;
            sample.searched += more;
            let count = |wins: &mut u64, game: GameResult| *wins += u64::from(game.outcome == Outcome::Win);
            let games = (&self.settings(row)?, self.bot, first..first + more);
            let wins = self.play(games, count, |wins, later| *wins += later)?;
            self.learn(row, more, wins);
        }
        Ok(self.reading(row))
    }

    /// Counts some games of a row. No count of wins means that it is unplayable.
    pub fn learn(&mut self, row: &Row, games: u64, wins: Option<u64>) {
        let sample = self.ledger.samples.entry(row.clone()).or_default();
        sample.games += games;
        sample.wins += wins.unwrap_or(0);
        sample.unplayable |= wins.is_none();
    }

    pub fn games(&self, row: &[u64]) -> u64 {
        self.ledger.samples.get(row).map_or(0, |sample| sample.games)
    }

    pub fn is_unplayable(&self, row: &[u64]) -> bool {
        self.ledger.samples.get(row).is_some_and(|sample| sample.unplayable)
    }

    pub fn reading(&self, row: &[u64]) -> Option<Reading> {
        let sample = self.ledger.samples.get(row).filter(|sample| !sample.unplayable && sample.games > 0)?;
        let games = sample.games as f64;
        let miss = sample.wins as f64 / games - self.goal.target;
        Some(Reading { miss, noise: (self.goal.variance() / games).sqrt() })
    }

    /// Every playable row that has been tried.
    pub fn readings(&self) -> impl Iterator<Item = (&Row, Reading)> {
        self.ledger.samples.keys().filter_map(|row| Some((row, self.reading(row)?)))
    }

    /// The row that is most surely near the target; among equals, the least changed.
    pub fn closest(&self) -> Option<Row> {
        let rank = |(row, reading): &(&Row, Reading)| {
            reading.miss.abs() + reading.noise + 1e-9 * self.space.change(row)
        };
        self.readings().min_by(|a, b| rank(a).total_cmp(&rank(b))).map(|(row, _)| row.clone())
    }

    /// Whether rows have been seen on both sides of the target.
    pub fn is_bracketed(&self) -> bool {
        self.readings().any(|(_, reading)| reading.miss >= 0.0)
            && self.readings().any(|(_, reading)| reading.miss <= 0.0)
    }
}
