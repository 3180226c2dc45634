//! What a report keeps of a group's games, beyond their sums.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::batch::{Job, Runner};
use crate::board::Cell;
use crate::bots::Seat;
use crate::engine::{Detail, Event, EventKind, GameResult, Outcome, Tick};
use crate::error::Result;
use crate::rng::Seed;

/// When games ended, where hearts were lost, and which games are worth watching. No order of adding or merging
/// changes it, and its memory does not grow with the number of games.
#[derive(Clone, Debug, Default)]
pub struct Study {
    pub(super) games: u64,
    /// The games that were [watched](Self::watch).
    pub(super) watched: u64,
    /// The hearts that those lost on each cell.
    pub(super) hearts_lost: FxHashMap<Cell, u64>,
    /// The games that ended with each number of hearts.
    hearts_left: FxHashMap<u8, u64>,
    /// The wins and losses in each of the player's turns.
    turns: FxHashMap<u64, Turn>,
    closest_win: Option<Played>,
    quickest_loss: Option<Played>,
    first_timeout: Option<Played>,
}

/// A game's seed and how it ended.
pub(super) type Played = (Seed, GameResult);

#[derive(Clone, Copy, Debug, Default)]
struct Turn {
    wins: u64,
    losses: u64,
    first_win: Option<Played>,
}

/// The charts' data, as `endings.js` reads it.
#[derive(Serialize)]
pub(super) struct Endings {
    games: u64,
    bin_ms: Tick,
    wins: Vec<u64>,
    losses: Vec<u64>,
    hearts: Vec<u64>,
}

/// Keeps whichever game has the lesser key, and of equal ones the lower seed.
fn keep<K: Ord>(kept: &mut Option<Played>, other: Option<Played>, key: impl Fn(&GameResult) -> K) {
    let order = |(seed, result): &Played| (key(result), *seed);
    if other.as_ref().is_some_and(|other| kept.as_ref().is_none_or(|kept| order(other) < order(kept))) {
        *kept = other;
    }
}

fn safety(win: &GameResult) -> impl Ord + use<> {
    (win.hearts, Reverse(win.chases), Reverse(win.time_ms))
}

impl Study {
    /// Watches all the games of each job.
    pub fn of_jobs(runner: &Runner, jobs: &[Job]) -> Result<Vec<Self>> {
        let mut studies = vec![Self::default(); jobs.len()];
        let watch = |_, seat: &mut Seat, seed, study: &mut Self| study.watch(seat, seed).map(drop);
        runner.run(jobs, watch, |chunk| {
            studies[chunk.job].merge(&chunk.part);
            chunk.error.map_or(Ok(()), Err)
        })?;
        Ok(studies)
    }

    /// Plays a game and counts it, with the cells where it lost hearts. That is slower than playing it unseen.
    pub fn watch(&mut self, seat: &mut Seat, seed: Seed) -> Result<GameResult> {
        let rules = seat.game().rules();
        let (mut at, mut left) = (rules.start, rules.hearts);
        let result = seat.watch(seed, Detail::Player, &mut |event: &Event| match event.kind {
            EventKind::Move { to } => at = to,
            EventKind::Hit { hearts } => {
                *self.hearts_lost.entry(at).or_default() += u64::from(left - hearts);
                left = hearts;
            }
            _ => {}
        })?;
        self.watched += 1;
        self.add(seat, seed, result);
        Ok(result)
    }

    /// Counts a game that the seat played unseen.
    #[inline]
    pub fn add(&mut self, seat: &Seat, seed: Seed, result: GameResult) {
        self.games += 1;
        *self.hearts_left.entry(result.hearts).or_default() += 1;
        let (game, turn) =
            (Some((seed, result)), result.time_ms.saturating_sub(1) / seat.game().rules().step_ms);
        match result.outcome {
            Outcome::Win => {
                let turn = self.turns.entry(turn).or_default();
                turn.wins += 1;
                keep(&mut turn.first_win, game, |_| ());
                keep(&mut self.closest_win, game, safety);
            }
            Outcome::Loss => {
                self.turns.entry(turn).or_default().losses += 1;
                keep(&mut self.quickest_loss, game, |loss| loss.time_ms);
            }
            Outcome::Timeout => keep(&mut self.first_timeout, game, |_| ()),
            Outcome::Error => {}
        }
    }

    /// Counts the games of other seeds.
    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.watched += other.watched;
        other.hearts_lost.iter().for_each(|(&at, lost)| *self.hearts_lost.entry(at).or_default() += lost);
        other
            .hearts_left
            .iter()
            .for_each(|(&left, games)| *self.hearts_left.entry(left).or_default() += games);
        for (&number, more) in &other.turns {
            let turn = self.turns.entry(number).or_default();
            (turn.wins, turn.losses) = (turn.wins + more.wins, turn.losses + more.losses);
            keep(&mut turn.first_win, more.first_win, |_| ());
        }
        keep(&mut self.closest_win, other.closest_win, safety);
        keep(&mut self.quickest_loss, other.quickest_loss, |loss| loss.time_ms);
        keep(&mut self.first_timeout, other.first_timeout, |_| ());
    }

    /// The first turn by which this share of the counted games has ended.
    fn quantile(&self, share: f64, count: impl Fn(&Turn) -> u64) -> Option<(u64, &Turn)> {
        let mut turns: Vec<_> = self.turns.iter().map(|(&number, turn)| (number, turn)).collect();
        turns.sort_unstable_by_key(|&(number, _)| number);
        let (all, mut so_far) = (self.turns.values().map(&count).sum::<u64>(), 0);
        turns.into_iter().find(|(_, turn)| {
            so_far += count(turn);
            so_far as f64 >= share * all as f64
        })
    }

    /// The games worth watching, each with its title.
    pub(super) fn telling_games(&self) -> Vec<(&'static str, Played)> {
        let typical = self.quantile(0.5, |turn| turn.wins).and_then(|(_, turn)| turn.first_win);
        let closest = self.closest_win.filter(|&closest| Some(closest) != typical);
        let is_safe = self.hearts_lost.is_empty() && closest.is_some_and(|(_, win)| win.chases == 0);
        let games = [
            ("A typical win", typical),
            (if is_safe { "The slowest win" } else { "The closest call" }, closest),
            ("The quickest loss", self.quickest_loss),
            ("A timeout", self.first_timeout),
        ];
        games.into_iter().filter_map(|(title, game)| Some((title, game?))).collect()
    }

    pub(super) fn endings(&self, step_ms: Tick, hearts: u8) -> Endings {
        const MOST_BINS: u64 = 48;
        // A few very long games would squeeze all the others into one bar.
        let turns = 1 + self.quantile(0.995, |turn| turn.wins + turn.losses).map_or(0, |(last, _)| last);
        // Every way to a goal has the same parity, so bins of an odd number of turns would make a comb.
        let width = turns.div_ceil(MOST_BINS).next_multiple_of(2);
        let bins = (turns.div_ceil(width) + 1) as usize;
        let (mut wins, mut losses) = (vec![0; bins], vec![0; bins]);
        for (number, turn) in &self.turns {
            let bin = (number / width) as usize;
            if bin < bins {
                wins[bin] += turn.wins;
                losses[bin] += turn.losses;
            }
        }
        let hearts = (0..=hearts).map(|left| self.hearts_left.get(&left).copied().unwrap_or(0)).collect();
        Endings { games: self.games, bin_ms: width * step_ms, wins, losses, hearts }
    }
}
