//! Plays rows of one difficulty, and remembers what each has shown.

use std::collections::BTreeMap;
use std::ops::Range;

use super::crowding::Crowding;
use super::goal::Goal;
use super::space::{Row, settings_of};
use crate::analysis::batch::{Job, Runner};
use crate::analysis::stats::Tally;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::scenario::Scenario;
use crate::game::bots::BotSpec;
use crate::game::engine::Outcome;
use crate::game::rng::Seed;
use crate::game::rules::{Key, Settings};

/// All the games of one row, its confirmation's included.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub games: u64,
    wins: u64,
}

impl Sample {
    pub fn rate(self) -> f64 {
        self.wins as f64 / self.games as f64
    }
}

pub(super) struct Trials<'a> {
    pub runner: &'a Runner,
    pub scenario: &'a Scenario,
    /// The difficulty's settings as the designer has them.
    pub present: Settings,
    pub bot: &'a BotSpec,
    /// Those that a row has values for.
    pub keys: &'a [Key],
    pub goal: Goal,
    pub first_seed: Seed,
    pub ledger: Ledger,
}

#[derive(Default)]
pub(super) struct Ledger {
    samples: BTreeMap<Row, Sample>,
    /// How many of the search's seeds have been used.
    searched: u64,
    /// Every game played so far.
    pub spent: u64,
    pub crowding: Crowding,
    /// Why the first unplayable row was so.
    first_failure: Option<Error>,
}

impl Trials<'_> {
    /// The difficulty's settings with a row's values.
    pub fn settings(&self, row: &[u64]) -> Result<Settings> {
        Ok(self.present.with(&settings_of(self.keys, row)?))
    }

    /// Seeds that the search has not used. With the luck of each sample its own, that of many averages out.
    pub fn fresh_seeds(&mut self, games: u64) -> Range<Seed> {
        let first = self.first_seed + self.ledger.searched;
        self.ledger.searched += games;
        first..first + games
    }

    /// Plays more games of a row, unless its boards are unplayable or nearly so.
    pub fn measure(&mut self, row: &Row, games: u64) -> Result<()> {
        if self.admit(row)? {
            let seeds = self.fresh_seeds(games);
            self.tally(row, seeds)?;
        }
        Ok(())
    }

    /// Plays a row and learns from it. There is no tally if it has no playable board.
    pub fn tally(&mut self, row: &Row, seeds: Range<Seed>) -> Result<Option<Tally>> {
        let tally = self.play(&self.settings(row)?, seeds, Runner::tally)?;
        match &tally {
            Some(tally) => self.learn(row, tally.games(), tally.count(Outcome::Win)),
            None => self.leave_out(row),
        }
        Ok(tally)
    }

    /// Whether each seed is won, unless the settings leave no playable board.
    pub fn wins(&mut self, settings: &Settings, seeds: Range<Seed>) -> Result<Option<Vec<bool>>> {
        self.play(settings, seeds, Runner::wins)
    }

    fn play<Part>(
        &mut self,
        settings: &Settings,
        seeds: Range<Seed>,
        gather: fn(&Runner, &[Job]) -> Result<Vec<Part>>,
    ) -> Result<Option<Part>> {
        let games = seeds.end - seeds.start;
        let job = self.scenario.resolve(settings).map(|rules| Job::new(rules, self.bot.clone(), seeds));
        let failure = match job.map(|job| gather(self.runner, &[job])) {
            Ok(Ok(mut parts)) => {
                self.ledger.spent += games;
                return Ok(parts.pop());
            }
            Ok(Err(error)) if error.kind() != ErrorKind::NoPlayableBoard => return Err(error),
            Ok(Err(error)) | Err(error) => error,
        };
        self.note_failure(failure);
        Ok(None)
    }

    pub fn learn(&mut self, row: &Row, games: u64, wins: u64) {
        let sample = self.ledger.samples.entry(row.clone()).or_default();
        (sample.games, sample.wins) = (sample.games + games, sample.wins + wins);
    }

    pub fn sample(&self, row: &[u64]) -> Option<Sample> {
        self.ledger.samples.get(row).copied()
    }

    /// Every row that has been played.
    pub fn samples(&self) -> impl Iterator<Item = (&Row, Sample)> {
        self.ledger.samples.iter().map(|(row, &sample)| (row, sample))
    }

    pub fn note_failure(&mut self, failure: Error) {
        self.ledger.first_failure.get_or_insert(failure);
    }

    /// The error for a difficulty in which no row can be played.
    pub fn unplayable(&self) -> Error {
        self.ledger.first_failure.clone().expect("a row that is not playable has left its reason")
    }
}
