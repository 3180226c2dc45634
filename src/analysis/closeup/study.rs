//! What a report keeps of a group's games, beyond their sums.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::analysis::batch::{Job, Runner};
use crate::analysis::hits::{HitsByKind, PlacedHit, play_for_hits};
use crate::analysis::stats::quantile;
use crate::error::Result;
use crate::game::board::Cell;
use crate::game::bots::Seat;
use crate::game::engine::{GameResult, Outcome, Tick};
use crate::game::rng::Seed;

/// When games ended, where hearts were lost, and which games are worth watching. It is the same in any order of
/// adding and merging. Its memory grows with the board and the longest game, not with the number of games.
#[derive(Clone, Debug, Default)]
pub struct Study {
    pub(crate) games: u64,
    /// The games that were [watched](Self::watch), and who hit in them.
    pub(crate) watched: HitsByKind,
    /// The hearts that those lost on each cell.
    pub(crate) hearts_lost: FxHashMap<Cell, u64>,
    /// The games that ended with each number of hearts.
    hearts_left: FxHashMap<u8, u64>,
    /// For each pair of hearts left and final turn: how many games were won so, and the first of them.
    wins: FxHashMap<(u8, u64), (u64, Option<Played>)>,
    /// The losses in each turn.
    losses: FxHashMap<u64, u64>,
    closest_win: Option<Played>,
    quickest_loss: Option<Played>,
    first_timeout: Option<Played>,
}

/// A game's seed and how it ended.
pub(crate) type Played = (Seed, GameResult);

/// The charts' data, as `endings.js` reads it.
#[derive(Serialize)]
pub(crate) struct Endings {
    games: u64,
    bin_ms: Tick,
    wins: Vec<u64>,
    losses: Vec<u64>,
    hearts: Vec<u64>,
    hearts_in_wins: Vec<u64>,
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

fn add_counts<K: Copy + Eq + Hash>(counts: &mut FxHashMap<K, u64>, more: &FxHashMap<K, u64>) {
    more.iter().for_each(|(&key, more)| *counts.entry(key).or_default() += more);
}

/// Sums counts into bins of `width` turns. Later turns are left out.
fn binned(counts: impl Iterator<Item = (u64, u64)>, width: u64, bins: usize) -> Vec<u64> {
    let mut sums = vec![0; bins];
    for (turn, count) in counts {
        sums.get_mut((turn / width) as usize).into_iter().for_each(|sum| *sum += count);
    }
    sums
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

    /// Plays a game and counts it, with the cells where it lost hearts. That is slower than playing it unwatched.
    pub fn watch(&mut self, seat: &mut Seat, seed: Seed) -> Result<(GameResult, Vec<PlacedHit>)> {
        let (result, hits) = play_for_hits(seat, seed, drop)?;
        hits.iter()
            .for_each(|hit| *self.hearts_lost.entry(hit.at).or_default() += u64::from(hit.hearts_lost));
        self.watched.add(seat.game().rules(), &hits);
        self.add(seat, seed, result);
        Ok((result, hits))
    }

    /// Counts a game that the seat played unwatched.
    #[inline]
    pub fn add(&mut self, seat: &Seat, seed: Seed, result: GameResult) {
        self.games += 1;
        *self.hearts_left.entry(result.hearts).or_default() += 1;
        let (game, turn) =
            (Some((seed, result)), result.time_ms.saturating_sub(1) / seat.game().rules().step_ms);
        match result.outcome {
            Outcome::Win => {
                let (wins, first) = self.wins.entry((result.hearts, turn)).or_default();
                *wins += 1;
                keep(first, game, |_| ());
                keep(&mut self.closest_win, game, safety);
            }
            Outcome::Loss => {
                *self.losses.entry(turn).or_default() += 1;
                keep(&mut self.quickest_loss, game, |loss| loss.time_ms);
            }
            Outcome::Timeout => keep(&mut self.first_timeout, game, |_| ()),
            Outcome::Error | Outcome::Abandoned => {}
        }
    }

    /// Counts the games of other seeds.
    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.watched.merge(&other.watched);
        add_counts(&mut self.hearts_lost, &other.hearts_lost);
        add_counts(&mut self.hearts_left, &other.hearts_left);
        add_counts(&mut self.losses, &other.losses);
        for (&kind, &(more, other_first)) in &other.wins {
            let (wins, first) = self.wins.entry(kind).or_default();
            *wins += more;
            keep(first, other_first, |_| ());
        }
        keep(&mut self.closest_win, other.closest_win, safety);
        keep(&mut self.quickest_loss, other.quickest_loss, |loss| loss.time_ms);
        keep(&mut self.first_timeout, other.first_timeout, |_| ());
    }

    /// Among the wins with the median hearts, one of the median length.
    fn typical_win(&self) -> Option<Played> {
        let wins = || self.wins.iter().map(|(&(left, turn), &(wins, _))| (left, turn, wins));
        let hearts = quantile(0.5, wins().map(|(left, _, wins)| (left.into(), wins)).collect())? as u8;
        let turns = wins().filter(|&(left, ..)| left == hearts).map(|(_, turn, wins)| (turn, wins));
        self.wins[&(hearts, quantile(0.5, turns.collect())?)].1
    }

    /// The games worth watching, each with its title.
    pub(super) fn examples(&self) -> Vec<(&'static str, Played)> {
        let typical = self.typical_win();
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

    pub(crate) fn endings(&self, step_ms: Tick, hearts: u8) -> Endings {
        const MOST_BINS: u64 = 48;
        let wins = || self.wins.iter().map(|(&(_, turn), &(wins, _))| (turn, wins));
        let losses = || self.losses.iter().map(|(&turn, &losses)| (turn, losses));
        // A few very long games would squeeze all the others into one bar.
        let turns = 1 + quantile(0.995, wins().chain(losses()).collect()).unwrap_or(0);
        // All routes to a goal are even in length, or all odd. Bins of an odd width would be high and low by turns.
        let width = turns.div_ceil(MOST_BINS).next_multiple_of(2);
        let bins = (turns.div_ceil(width) + 1) as usize;
        let (wins, losses) = (binned(wins(), width, bins), binned(losses(), width, bins));
        let wins_by_hearts = self.wins.iter().map(|(&(left, _), &(wins, _))| (left.into(), wins));
        let hearts_in_wins = binned(wins_by_hearts, 1, usize::from(hearts) + 1);
        let hearts = (0..=hearts).map(|left| self.hearts_left.get(&left).copied().unwrap_or(0)).collect();
        Endings { games: self.games, bin_ms: width * step_ms, wins, losses, hearts, hearts_in_wins }
    }
}
