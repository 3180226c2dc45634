//! Judges rows on seeds that the search never saw.

use std::ops::Range;

use super::Tuner;
use super::outcome::Miss;
use super::search::Search;
use super::space::Row;
use super::trials::{Goal, Reading, Trials};
use crate::analysis::stats::{Estimate, Tally, wilson};
use crate::error::{Error, Result};
use crate::game::engine::Outcome;
use crate::game::rng::Seed;

/// Seeds come in blocks of this many: one for the search, one for each attempt, and one for the report.
pub(super) const BLOCK: u64 = 1_000_000_000;
pub(super) const REPORT_BLOCK: u64 = Tuner::ATTEMPTS + 1;

/// The standard errors that must fit between a rate and the edge of the tolerance: 2.58 for its interval, and
/// 1.28 more so that nine attempts in ten succeed.
const CLEARANCE: f64 = 3.86;

/// A row's games on one block of seeds.
pub(super) struct Judged {
    pub row: Row,
    pub tally: Tally,
    pub seeds: Range<Seed>,
}

impl Judged {
    pub fn rate(&self) -> Estimate {
        wilson(self.tally.count(Outcome::Win), self.tally.games(), Tuner::CONFIDENCE)
    }

    fn is_within(&self, goal: Goal) -> bool {
        goal.target - goal.tolerance <= self.rate().low && self.rate().high <= goal.target + goal.tolerance
    }

    fn is_outside(&self, goal: Goal) -> bool {
        self.rate().high < goal.target - goal.tolerance || goal.target + goal.tolerance < self.rate().low
    }
}

/// How a difficulty ends.
pub(super) struct Finding {
    pub judged: Judged,
    pub attempts: u64,
    pub miss: Option<Miss>,
}

/// Searches and confirms by turns, until a row is confirmed or the attempts are used up.
pub(super) fn tune(trials: &mut Trials, least_games: u64) -> Result<Finding> {
    let (mut search, mut attempts) = (Search::default(), 0);
    while attempts < Tuner::ATTEMPTS
        && let Some(row) = search.propose(trials)?
    {
        attempts += 1;
        let games = games_to_confirm(trials, &row).max(least_games);
        if let Some(judged) =
            judge(trials, &row, attempts, games)?.filter(|judged| judged.is_within(trials.goal))
        {
            return Ok(Finding { judged, attempts, miss: None });
        }
    }
    let judged = nearest(trials)?;
    Ok(Finding { miss: Some(obstacle(trials, &judged)?), judged, attempts })
}

/// Plays ever more games of the present row, until its interval is on one side of the tolerance's edge.
pub(super) fn check(trials: &mut Trials, least_games: u64) -> Result<Finding> {
    let (row, goal, mut attempts) = (trials.space.start(), trials.goal, 0);
    loop {
        attempts += 1;
        let games = games_to_confirm(trials, &row).max(least_games);
        let judged = judge(trials, &row, attempts, games)?.ok_or_else(|| unplayable(trials))?;
        let miss = match (judged.is_within(goal), judged.is_outside(goal)) {
            (true, _) => None,
            (_, true) => Some(Miss::OffTarget),
            _ if attempts == Tuner::ATTEMPTS => Some(Miss::Unconfirmed),
            _ => continue,
        };
        return Ok(Finding { judged, attempts, miss });
    }
}

/// The size of an attempt, fixed before its first game from what earlier games say of the row.
fn games_to_confirm(trials: &Trials, row: &Row) -> u64 {
    let Goal { tolerance, .. } = trials.goal;
    let Reading { miss, noise } =
        trials.reading(row).unwrap_or(Reading { miss: 0.0, noise: 0.3 * tolerance });
    let room = (tolerance - (miss * miss + noise * noise).sqrt()).abs().max(0.1 * tolerance);
    let wanted = trials.goal.variance() * (CLEARANCE / room) * (CLEARANCE / room);
    // A row near the edge may yet prove hopeless, so the stakes rise by stages.
    let most = 4 * trials.games(row).max(trials.goal.full_sample());
    (wanted as u64).clamp(trials.goal.full_sample(), most).next_multiple_of(100)
}

fn judge(trials: &mut Trials, row: &Row, block: u64, games: u64) -> Result<Option<Judged>> {
    let first = trials.first_seed + block * BLOCK;
    let (settings, seeds) = (trials.settings(row)?, first..first + games);
    let add = |tally: &mut Tally, game| tally.add(&game);
    let tally =
        trials.play((&settings, trials.bot, seeds.clone()), add, |tally, later| tally.merge(&later))?;
    trials.learn(row, games, tally.as_ref().map(|tally| tally.count(Outcome::Win)));
    Ok(tally.map(|tally| Judged { row: row.clone(), tally, seeds }))
}

fn unplayable(trials: &Trials) -> Error {
    trials.ledger.first_failure.clone().expect("a row that is not playable has left its reason")
}

/// The row that came nearest, measured afresh, since it may have come nearest by luck.
fn nearest(trials: &mut Trials) -> Result<Judged> {
    while let Some(row) = trials.closest() {
        if let Some(judged) =
            judge(trials, &row, REPORT_BLOCK, trials.goal.full_sample().next_multiple_of(100))?
        {
            return Ok(judged);
        }
    }
    Err(unplayable(trials))
}

fn obstacle(trials: &mut Trials, nearest: &Judged) -> Result<Miss> {
    let (space, miss) = (trials.space, nearest.rate().value - trials.goal.target);
    if miss.abs() <= trials.goal.tolerance {
        return Ok(Miss::Unconfirmed);
    }
    let is_across = |reading: &Reading| -miss.signum() * reading.miss > reading.noise;
    let across = trials.readings().filter(|(_, reading)| is_across(reading)).map(|(row, _)| row.clone());
    let distance = |row: &Row| space.distance(row, &nearest.row);
    if let Some(other) = across.min_by(|a, b| distance(a).total_cmp(&distance(b)))
        && let Some(judged) = judge(trials, &other, REPORT_BLOCK, nearest.tally.games())?
        && (judged.rate().value - trials.goal.target) * miss < 0.0
    {
        return Ok(Miss::BetweenSteps { rate: judged.rate(), other });
    }
    let ladders = space.ladders.iter().zip(&nearest.row);
    let limits = ladders.filter_map(|(ladder, &value)| ladder.limit(value, miss.signum() * ladder.harder()));
    Ok(Miss::OutOfReach(limits.collect()))
}
