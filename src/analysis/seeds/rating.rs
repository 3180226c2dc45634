//! Plays each layout's rerolls.

use super::features::{self, FEATURES};
use super::proof::{self, Proof};
use crate::analysis::batch::{Job, Runner};
use crate::analysis::context::{Context, Notice};
use crate::analysis::population::PeopleSurvey;
use crate::analysis::stats::{CONFIDENCE, Estimate, wilson};
use crate::error::Result;
use crate::game::bots::Seat;
use crate::game::engine::{GameResult, Layout, Outcome};
use crate::game::rng::Seed;

/// The person of every so-manyth reroll plays a second time, to tell the person from luck.
const REMATCH_EVERY: u64 = 4;
/// Added to a reroll's number, it gives that of the second game.
const REMATCH_REROLLS: u64 = 1 << 40;
/// The layouts that are handed to the threads at a time.
const BATCH: usize = 4096;

/// One seed's layout, and how its rerolls went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rated {
    /// The seed.
    pub seed: Seed,
    /// The games that were played on it, from reroll 0.
    pub rerolls: u64,
    /// Those that were won.
    pub wins: u64,
    /// A game that was won on it, if one was found.
    pub proof: Option<Proof>,
    /// A value for each of [`FEATURES`], unless it has none on this layout.
    pub features: [Option<u64>; FEATURES.len()],
    /// How often a person played it twice, and how often only one of the two games was won.
    pub(super) rematches: (u64, u64),
}

impl Rated {
    /// The share of wins, with Wilson's 95% interval.
    pub fn win_rate(&self) -> Estimate {
        wilson(self.wins, self.rerolls, CONFIDENCE)
    }

    pub(super) fn rate(&self) -> f64 {
        self.wins as f64 / self.rerolls as f64
    }

    /// An unbiased estimate of the variance of a game's outcome on this layout.
    pub(super) fn variance_within(&self) -> f64 {
        self.rate() * (1.0 - self.rate()) * self.rerolls as f64 / (self.rerolls - 1) as f64
    }
}

/// The sums of some of a layout's rerolls.
#[derive(Clone, Copy, Default)]
pub(super) struct Wins {
    pub count: u64,
    /// The first reroll that was won.
    pub first: Option<u64>,
    rematches: u64,
    splits: u64,
}

/// Plays jobs of rerolls. With `rematches`, some of the people play twice.
pub(super) fn count_wins(jobs: &[Job], rematches: bool, runner: &Runner) -> Result<Vec<Wins>> {
    let play = move |_, seat: &mut Seat, reroll: u64, wins: &mut Wins| {
        let won = is_win(seat.play(reroll)?, seat)?;
        wins.count += u64::from(won);
        wins.first = wins.first.or(won.then_some(reroll));
        if rematches && reroll.is_multiple_of(REMATCH_EVERY) {
            wins.rematches += 1;
            wins.splits += u64::from(won != is_win(seat.play_as(REMATCH_REROLLS + reroll, reroll)?, seat)?);
        }
        Ok(())
    };
    let mut all = vec![Wins::default(); jobs.len()];
    runner.run(jobs, play, |chunk| {
        let (whole, part) = (&mut all[chunk.job], chunk.part);
        whole.count += part.count;
        whole.first = whole.first.or(part.first);
        whole.rematches += part.rematches;
        whole.splits += part.splits;
        chunk.error.map_or(Ok(()), Err)
    })?;
    Ok(all)
}

/// An outside bot's failure is an error, since it would pass for a hard layout.
fn is_win(result: GameResult, seat: &Seat) -> Result<bool> {
    seat.unless_failed(result.outcome == Outcome::Win)
}

/// Rates the layout of each of the job's seeds.
pub(super) fn rate(job: &Job, rerolls: u64, context: &Context) -> Result<Vec<Rated>> {
    let is_population = PeopleSurvey::suits(&job.bot);
    let (seeds, mut wins) = (Vec::from_iter(job.seeds.clone()), Vec::new());
    for batch in seeds.chunks(BATCH) {
        let jobs: Vec<Job> = batch.iter().map(|&seed| job.with_rerolls(seed, 0..rerolls)).collect();
        wins.extend(count_wins(&jobs, is_population, &context.runner)?);
    }
    (context.notify)(Notice::Playing(None));
    let first_wins: Vec<_> = seeds.iter().zip(&wins).map(|(&seed, wins)| (seed, wins.first)).collect();
    let proofs = proof::find(job, &first_wins, &context.runner)?;
    let measure = |_, seat: &mut Seat, seed, measured: &mut Vec<_>| {
        let rules = seat.game().rules();
        Layout::of(rules, seed).map(|layout| measured.push(features::of(&layout)))
    };
    let mut features = Vec::new();
    context.runner.run(std::slice::from_ref(job), measure, |chunk| {
        features.extend(chunk.part);
        chunk.error.map_or(Ok(()), Err)
    })?;
    let parts = seeds.into_iter().zip(wins).zip(proofs).zip(features);
    let rated = parts.map(|(((seed, wins), proof), features)| Rated {
        seed,
        rerolls,
        wins: wins.count,
        proof,
        features,
        rematches: (wins.rematches, wins.splits),
    });
    Ok(rated.collect())
}
