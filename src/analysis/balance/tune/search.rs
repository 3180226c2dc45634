//! Noisy root finding: gives games to the most promising row, until one is known well enough to be confirmed.
//!
//! It first solves the problem for a wide tolerance, where samples are small and rows can be tried freely, and
//! then halves that down to the true one.

use super::choice::Chooser;
use super::goal::{GAME_VARIANCE, Goal, Guess};
use super::model::{Model, Roughness};
use super::space::{Row, Space, with};
use super::trials::Trials;
use crate::error::Result;

/// The first tolerance, as an angle: 8 points at a rate of a half.
const FIRST_REACH: f64 = 0.08;
const LEAST_SAMPLE: u64 = 200;
/// The most samples at each wider tolerance.
const EARLY_SAMPLES: u64 = 10;
/// At the true tolerance: the most samples, and the most games as a multiple of [`Goal::least_proof`]. The budget
/// begins again after the look at the whole box.
const BUDGET: (u64, u64) = (60, 4);
/// A row that is surely this many tolerances off is so dear to confirm that the whole box is looked at first.
const DEAR: f64 = 0.6;
const BOX_ROWS: usize = 64;

pub(super) struct Search<'a> {
    pub space: &'a Space,
    roughness: Roughness,
    /// The tolerance of the present stage, and the samples and games that the stage has had.
    reach: f64,
    samples: u64,
    games: u64,
    /// How many budgets the search may have. A row that is dear to confirm makes a better one worth more games.
    budgets: u64,
    has_seen_box: bool,
}

impl<'a> Search<'a> {
    pub fn new(space: &'a Space) -> Self {
        let roughness = Roughness::smooth(space.ladders.len());
        Self { space, roughness, reach: FIRST_REACH, samples: 0, games: 0, budgets: 1, has_seen_box: false }
    }

    pub fn model(&mut self, trials: &Trials) -> Model<'a> {
        Model::learn(self.space, trials, &mut self.roughness)
    }

    /// Tries each key by itself, in the direction that is meant to help.
    pub fn probe(&self, trials: &mut Trials, from: &Row) -> Result<()> {
        let too_easy = trials.sample(from).is_some_and(|sample| sample.rate() > trials.goal.target);
        for (index, ladder) in self.space.ladders.iter().enumerate() {
            let value = ladder.stride(from[index], ladder.harder() * if too_easy { 0.15 } else { -0.15 });
            trials.measure(&with(from, index, value), 2 * LEAST_SAMPLE)?;
        }
        Ok(())
    }

    /// The row that is most worth confirming, or `None` if no row in the box is.
    /// `progress` gives the games of a row's confirmation, or `None` if the row is not to be proposed.
    pub fn propose(
        &mut self,
        trials: &mut Trials,
        progress: &dyn Fn(&Row) -> Option<u64>,
    ) -> Result<Option<Row>> {
        loop {
            trials.runner.check_interrupt()?;
            let goal = Goal { reach: self.reach.max(trials.goal.reach), ..trials.goal };
            let is_last = goal.reach == trials.goal.reach;
            let most_games = self.budgets * (BUDGET.1 * goal.least_proof()).max(20_000);
            let is_spent = match is_last {
                true => self.samples >= self.budgets * BUDGET.0 || self.games >= most_games,
                false => self.samples >= EARLY_SAMPLES,
            };
            let (model, space) = (self.model(trials), self.space);
            let progress = |row: &Row| progress(row).filter(|_| trials.may_play(row));
            let chooser = Chooser { space, model: &model, goal, progress: &progress };
            let tried = trials.samples().map(|(row, _)| row.clone()).filter(|row| space.contains(row));
            let Some(row) = (if is_spent { chooser.among(tried) } else { chooser.around(tried) }) else {
                return Ok(None);
            };
            let guess = model.guess(&row);
            let is_hopeless = chooser.is_hopeless(guess);
            let [miss, doubt] = [goal.miss(guess.angle).abs(), guess.doubt].map(|size| size / goal.reach);
            // The nearer the edge, the more a small error costs in games to confirm.
            let enough = if is_last && !is_hopeless { (0.7 * (1.0 - miss)).clamp(0.12, 0.45) } else { 0.45 };
            let is_known = is_spent || (doubt <= enough && guess.doubt <= 0.02);
            let is_dear = miss - doubt > DEAR;
            if is_last && is_dear && !is_hopeless {
                self.budgets = self.budgets.max((goal.proofs(miss - doubt) as u64 / 10).min(4));
            }
            if !is_known && (!is_hopeless || doubt > 1.0) {
                self.sample(trials, &row, guess)?;
            } else if !is_last {
                (self.reach, self.samples, self.games) = (self.reach / 2.0, 0, 0);
            } else if is_dear && !self.has_seen_box {
                self.look_at_box(trials)?;
            } else if is_hopeless {
                return Ok(None);
            } else if trials.sample(&row).is_some() {
                return Ok(Some(row));
            } else {
                // The model cannot tell whether a row is playable at all.
                self.sample(trials, &row, guess)?;
            }
        }
    }

    /// Plays about as many games as halve the variance of the guess.
    fn sample(&mut self, trials: &mut Trials, row: &Row, guess: Guess) -> Result<()> {
        let wanted = (GAME_VARIANCE / (guess.doubt * guess.doubt)) as u64;
        let games = wanted.min(self.budgets * trials.goal.least_proof() / 6).max(LEAST_SAMPLE);
        (self.samples, self.games) = (self.samples + 1, self.games + games);
        trials.measure(row, games)
    }

    /// No key need be monotone, so what lies near the designer's row proves nothing of the rest.
    fn look_at_box(&mut self, trials: &mut Trials) -> Result<()> {
        let games = (trials.goal.least_proof() / 64).max(LEAST_SAMPLE);
        for row in self.space.spread(BOX_ROWS) {
            if trials.sample(&row).is_none() {
                trials.measure(&row, games)?;
            }
        }
        self.roughness = Roughness::rough(self.space.ladders.len());
        // A turn for each key, so that no verdict rests on a roughness that has not been learnt.
        (0..2 * self.space.ladders.len()).for_each(|_| drop(self.model(trials)));
        (self.samples, self.games, self.has_seen_box) = (0, 0, true);
        Ok(())
    }
}
