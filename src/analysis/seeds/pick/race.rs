//! Chooses a layout for each target. Only the likeliest candidate plays on, so poor ones cost few games.

use rustc_hash::FxHashSet;

use crate::analysis::batch::{Job, Runner};
use crate::analysis::seeds::Survey;
use crate::analysis::seeds::rating::count_wins;
use crate::error::Result;
use crate::game::rng::Seed;

/// A layout is chosen only on this many rerolls, which give its rate within a point.
const DECIDING_REROLLS: u64 = 10_000;
/// The candidates that a target looks at, on each side of it.
const NEIGHBOURS: usize = 100;

/// A layout that may be picked, and its rerolls so far.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub survey: usize,
    pub seed: Seed,
    wins: u64,
    games: u64,
}

impl Candidate {
    /// Laplace's estimate, which leaves some doubt after nothing but wins.
    fn rate(&self) -> f64 {
        (self.wins + 1) as f64 / (self.games + 2) as f64
    }

    fn is_decided(&self) -> bool {
        self.games >= DECIDING_REROLLS
    }

    /// The logarithm of how likely its true rate is near the target, unless it is out of the running.
    fn promise(&self, target: f64, window: f64) -> Option<f64> {
        let (gap, variance) =
            ((self.rate() - target).abs(), self.rate() * (1.0 - self.rate()) / self.games as f64);
        let doubt = if self.is_decided() { 0.0 } else { 2.0 * variance.sqrt() };
        let blurred = variance + window * window / 3.0;
        (gap <= window + doubt).then(|| -gap * gap / blurred - blurred.ln())
    }
}

pub(super) struct Race<'a> {
    surveys: &'a [Survey],
    pool: Vec<Candidate>,
    /// Difficulties share their seeds' obstacles, so a pack has no seed twice.
    used: FxHashSet<Seed>,
}

impl<'a> Race<'a> {
    pub fn new(surveys: &'a [Survey]) -> Self {
        let pool = surveys.iter().enumerate().flat_map(|(survey, Survey { layouts, .. })| {
            let winnable = layouts.iter().filter(|layout| layout.proof.is_some());
            winnable.map(move |layout| Candidate {
                survey,
                seed: layout.seed,
                wins: layout.wins,
                games: layout.rerolls,
            })
        });
        Self { surveys, pool: pool.collect(), used: FxHashSet::default() }
    }

    /// For each target, a layout that was never chosen before and is within `window` of it, if there is one.
    pub fn choose(
        &mut self,
        targets: &[f64],
        window: f64,
        runner: &Runner,
    ) -> Result<Vec<Option<Candidate>>> {
        let mut chosen = vec![None; targets.len()];
        loop {
            self.pool.sort_by(|a, b| a.rate().total_cmp(&b.rate()));
            let mut playing = Vec::new();
            for (&target, choice) in targets.iter().zip(&mut chosen).filter(|(_, choice)| choice.is_none()) {
                let Some(place) = self.likeliest(target, window) else { continue };
                self.used.insert(self.pool[place].seed);
                if self.pool[place].is_decided() {
                    *choice = Some(self.pool[place]);
                } else {
                    playing.push(place);
                }
            }
            if playing.is_empty() {
                return Ok(chosen);
            }
            let jobs: Vec<Job> = playing.iter().map(|&place| self.next_rerolls(&self.pool[place])).collect();
            for ((place, job), wins) in playing.into_iter().zip(&jobs).zip(count_wins(&jobs, false, runner)?)
            {
                let candidate = &mut self.pool[place];
                (candidate.wins, candidate.games) = (candidate.wins + wins.count, job.seeds.end);
                self.used.remove(&candidate.seed);
            }
        }
    }

    /// The place in the sorted pool of the target's best free candidate. One that is decided comes first.
    fn likeliest(&self, target: f64, window: f64) -> Option<usize> {
        let middle = self.pool.partition_point(|candidate| candidate.rate() < target);
        let is_free = |&place: &usize| !self.used.contains(&self.pool[place].seed);
        let below = (0..middle).rev().filter(is_free).take(NEIGHBOURS);
        let near = below.chain((middle..self.pool.len()).filter(is_free).take(NEIGHBOURS));
        let judged = near.filter_map(|place| {
            Some((self.pool[place].is_decided(), self.pool[place].promise(target, window)?, place))
        });
        judged.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., place)| place)
    }

    fn next_rerolls(&self, candidate: &Candidate) -> Job {
        let end = (2 * candidate.games).clamp(100, DECIDING_REROLLS);
        self.surveys[candidate.survey].job.with_rerolls(candidate.seed, candidate.games..end)
    }
}
