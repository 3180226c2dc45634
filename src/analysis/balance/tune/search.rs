//! Noisy root finding: always gives more games to the most promising row, until one has enough.
//!
//! The search uses only arithmetic that IEEE 754 fixes to the bit, so every platform finds the same row.

use super::approach::{approach, scan};
use super::model::{Model, Slopes};
use super::space::Row;
use super::trials::{Reading, Trials};
use crate::error::Result;

// These three are in tolerances.
/// A row this near to the target ends the search.
const AIM: f64 = 0.3;
/// The designer's own row is kept if it is this near.
const KEEP: f64 = 0.6;
/// No affordable number of games confirms a row that is further off.
const CONFIRMABLE: f64 = 0.92;

/// After this many full samples in all, no new row is taken up.
const BUDGET: u64 = 24;
/// Slopes are measured again for a row this many spans from where they were.
const REACH_OF_SLOPES: f64 = 0.2;
/// More than any row that may still be confirmed can cost.
const HOPELESS: f64 = 1e6;

#[derive(Default)]
pub(super) struct Search {
    slopes: Option<Slopes>,
    /// About the change that the target needs, which gives other changes their scale.
    needed_change: f64,
    remeasured: u32,
    has_scanned: bool,
}

impl Search {
    /// The row that is most worth confirming, given all games so far, or `None` if none is.
    pub fn propose(&mut self, trials: &mut Trials) -> Result<Option<Row>> {
        let start = trials.space.start();
        if race(trials, &start, KEEP, 2.5, |trials| trials.reading(&start))? {
            return Ok(Some(start));
        }
        if self.slopes.is_none() {
            let Some(near) = approach(trials)? else { return Ok(None) };
            self.needed_change = trials.space.change(&near).max(0.1);
            self.centre_on(trials, &near)?;
        }
        let found = self.settle(trials)?;
        if found.is_some() || std::mem::replace(&mut self.has_scanned, true) {
            return Ok(found);
        }
        // A timing may cross the target again, far from where its slope points.
        scan(trials, 25)?;
        self.settle(trials)
    }

    fn centre_on(&mut self, trials: &mut Trials, row: &Row) -> Result<()> {
        self.slopes = Some(Slopes::measure(trials, row, 2 * trials.goal.first_sample())?);
        Ok(())
    }

    fn settle(&mut self, trials: &mut Trials) -> Result<Option<Row>> {
        while let Some(slopes) = &self.slopes {
            let cheapest =
                Model::new(trials, slopes).cheapest(|row, estimate| self.cost(trials, row, estimate));
            let Some((row, _)) = cheapest.filter(|&(_, cost)| cost < HOPELESS) else { break };
            if trials.games(&row) >= trials.goal.full_sample() {
                return Ok(Some(row));
            }
            if self.remeasured < 2 && trials.space.distance(&row, &slopes.centre) > REACH_OF_SLOPES {
                self.remeasured += 1;
                self.centre_on(trials, &row)?;
            } else if race(trials, &row, AIM, 1.5, |trials| Model::new(trials, slopes).estimate(&row))? {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// What speaks against a row: its change, its distance from the target, and the games that it still needs.
    fn cost(&self, trials: &Trials, row: &Row, Reading { miss, noise }: Reading) -> f64 {
        let (tolerance, full) = (trials.goal.tolerance, trials.goal.full_sample());
        let (unplayed, samples_spent) = (full.saturating_sub(trials.games(row)), trials.ledger.spent / full);
        if miss.abs() - 2.0 * noise > CONFIRMABLE * tolerance || (unplayed > 0 && samples_spent >= BUDGET) {
            return HOPELESS + miss.abs();
        }
        let change =
            trials.space.change(row) / self.needed_change + 0.02 * trials.space.keys_changed(row) as f64;
        // Steep near the edge of the tolerance, where confirming takes ever more games.
        let off = miss * miss / (tolerance * tolerance + noise * noise);
        let distance = off + 8.0 * off * off * off;
        // The longer the search, the more it holds to the rows that it has paid for.
        let effort = 0.03 * (1 + samples_spent) as f64 * unplayed as f64 / full as f64;
        change + distance + effort
    }
}

/// Doubles a row's sample until it is full, or until its `estimate` is more than `patience` standard errors
/// beyond `aim`. Returns whether it ends within `aim`.
fn race(
    trials: &mut Trials,
    row: &Row,
    aim: f64,
    patience: f64,
    estimate: impl Fn(&Trials) -> Option<Reading>,
) -> Result<bool> {
    let (aim, full) = (aim * trials.goal.tolerance, trials.goal.full_sample());
    loop {
        trials.measure(row, (2 * trials.games(row)).clamp(trials.goal.first_sample(), full))?;
        let Some(Reading { miss, noise }) = estimate(trials) else { return Ok(false) };
        if trials.games(row) >= full || miss.abs() > aim + patience * noise {
            return Ok(miss.abs() <= aim);
        }
    }
}
