//! The bot `people` playing the settings that the people played.

use std::array::from_fn;
use std::sync::Arc;

use super::belief::{Belief, Point, SIZE};
use super::evidence::Evidence;
use super::figures::{COUNT, Meter, Sums};
use super::matrix::Matrix;
use super::response::Probe;
use crate::analysis::batch::{Job, Runner};
use crate::error::Result;
use crate::formats::bot::population::Values;
use crate::game::bots::people::{self, Person, Traits};
use crate::game::bots::{BotSpec, Fitted, Seat};
use crate::game::engine::Detail;
use crate::game::rng::{SEED_LIMIT, Seed, Stream};

/// Far from the seeds that users play, so that they judge a fit on other games than it was made with.
const FIRST_SEED: Seed = SEED_LIMIT / 2;
const SEEDS_A_GROUP: Seed = 1 << 24;
const FEWEST_GAMES_A_GROUP: u64 = 4;
/// A probe tries other parameters after this many games.
const GAMES_A_TRY: u64 = 4;
/// A probe's parameters scatter by this share of the prior's spread.
const PROBE_WIDTH: f64 = 0.8;

/// A population's figures in each group.
#[derive(Clone)]
pub(super) struct Forecast {
    pub values: Values,
    groups: Vec<Sums>,
}

impl Forecast {
    /// What it expects of as many games in each group as were `observed`.
    pub fn expects(&self, observed: &[Sums]) -> Sums {
        let mut sum = Sums::default();
        for (played, observed) in
            self.groups.iter().zip(observed).filter(|(_, observed)| observed.games() > 0.0)
        {
            sum.add(played, observed.games() / played.games());
        }
        sum
    }

    /// The sums of its own games in one group.
    pub fn of_group(&self, group: usize) -> &Sums {
        &self.groups[group]
    }

    /// The variance of that expectation, as a share of the observed games' own.
    pub fn sampling_share(&self, observed: &[Sums]) -> f64 {
        let pairs = || self.groups.iter().zip(observed).filter(|(_, observed)| observed.games() > 0.0);
        let squares: f64 = pairs().map(|(played, observed)| observed.games().powi(2) / played.games()).sum();
        squares / pairs().map(|(_, observed)| observed.games()).sum::<f64>()
    }
}

pub(super) struct Model<'a> {
    evidence: &'a Evidence,
    runner: &'a Runner,
    people: BotSpec,
    /// Multiplies the games that are asked for.
    effort: f64,
    pub games_played: u64,
}

impl<'a> Model<'a> {
    pub fn new(evidence: &'a Evidence, runner: &'a Runner) -> Result<Self> {
        // Much evidence deserves more games. Large boards and crowds cost more a game, and tell more.
        let (mut games, mut cost) = (0.0, 0.0);
        for (group, observed) in evidence.groups.iter().zip(evidence.sums(|_| true)) {
            let rules = &group.rules[0];
            let size =
                (rules.cell_count() as f64 / 1000.0).max(1.0) * (rules.npc_total() as f64 / 50.0).max(1.0);
            (games, cost) = (games + observed.games(), cost + observed.games() * size);
        }
        let effort = (games / 100.0_f64).sqrt().clamp(1.0, 6.0) * (games / cost).max(0.05);
        Ok(Self { evidence, runner, people: BotSpec::parse(people::NAME)?, effort, games_played: 0 })
    }

    /// Lets a population play about this many `games`, shared among the groups as the `observed` ones are.
    pub fn forecast(&mut self, values: Values, observed: &[Sums], games: u64) -> Result<Forecast> {
        let mut groups = vec![Sums::default(); observed.len()];
        self.play(observed, games, u64::MAX, &mut || values, &mut |group, _, _, game| {
            groups[group].add(&game, 1.0)
        })?;
        Ok(Forecast { values, groups })
    }

    /// Lets many populations around this one play, to learn how the figures respond to each parameter.
    pub fn probe(&mut self, around: &Values, observed: &[Sums], games: u64) -> Result<Probe> {
        let (prior, centre, mut stream) = (Belief::prior(), Point::of(around), Stream::new(FIRST_SEED));
        let mut try_another = || {
            let signs = stream.word();
            let step = |index: usize| {
                PROBE_WIDTH * prior.spread(index) * if signs >> index & 1 == 0 { 1.0 } else { -1.0 }
            };
            centre.moved(step).values(around[SIZE].min(100))
        };
        let mut played: Vec<Vec<(Point, Sums)>> = vec![Vec::new(); observed.len()];
        self.play(observed, games, GAMES_A_TRY, &mut try_another, &mut |group, values, seed, game| {
            played[group].push((Point::of_person(&Person::new(values, &Traits::of_seed(seed))), game));
        })?;
        Ok(Probe {
            groups: played.iter().map(|games| moments(games)).collect(),
            has_npcs: self.evidence.has_npcs(),
        })
    }

    /// Hands each game to `take`, in an order that no number of threads changes.
    fn play(
        &mut self,
        observed: &[Sums],
        games: u64,
        games_a_job: u64,
        next_values: &mut dyn FnMut() -> Values,
        take: &mut dyn FnMut(usize, &Values, Seed, Sums),
    ) -> Result<()> {
        let scale = self.effort * games as f64 / observed.iter().map(Sums::games).sum::<f64>();
        let (mut jobs, mut origins) = (Vec::new(), Vec::new());
        for (index, observed) in observed.iter().enumerate().filter(|(_, observed)| observed.games() > 0.0) {
            let (layouts, first) =
                (&self.evidence.groups[index].rules, FIRST_SEED + index as Seed * SEEDS_A_GROUP);
            let games = ((scale * observed.games()) as u64).max(FEWEST_GAMES_A_GROUP);
            let length = games.div_ceil(layouts.len() as u64).min(games_a_job);
            for (start, rules) in (first..first + games).step_by(length as usize).zip(layouts.iter().cycle())
            {
                let values = next_values();
                let bot = self.people.with_fitted(Fitted { values: values.to_vec(), ..Fitted::default() });
                jobs.push(Job::new(Arc::clone(rules), bot, start..start + length));
                origins.push((index, values));
                self.games_played += length;
            }
        }
        let play = |_, seat: &mut Seat, seed, (meter, games): &mut (Meter, Vec<(Seed, Sums)>)| {
            seat.watch(seed, Detail::Everything, meter)?;
            games.push((seed, meter.finish(seat.game().board())));
            Ok(())
        };
        self.runner.run(&jobs, play, |chunk| {
            let (group, values) = &origins[chunk.job];
            for (seed, game) in chunk.part.1 {
                take(*group, values, seed, self.evidence.groups[*group].tells(game));
            }
            chunk.error.map_or(Ok(()), Err)
        })
    }
}

/// The games' sums, and the covariance in one game of the person's parameters and of the amounts beyond the usual.
fn moments(games: &[(Point, Sums)]) -> (Sums, Matrix) {
    let (mut sums, mut squares) = (Sums::default(), Matrix::zero(SIZE + COUNT, SIZE + COUNT));
    games.iter().for_each(|(_, game)| sums.add(game, 1.0));
    let usual = sums.0.map(|ratio| ratio.value().unwrap_or(0.0));
    let mean: [f64; SIZE] =
        from_fn(|index| games.iter().map(|(person, _)| person.0[index]).sum::<f64>() / games.len() as f64);
    let weight = (games.len().max(2) as f64 - 1.0).sqrt().recip();
    for (Point(person), Sums(game)) in games {
        squares.add_square(&from_fn::<_, { SIZE + COUNT }, _>(|index| match index.checked_sub(SIZE) {
            None => weight * (person[index] - mean[index]),
            Some(figure) => weight * (game[figure].amount - usual[figure] * game[figure].occasions),
        }));
    }
    (sums, squares)
}
