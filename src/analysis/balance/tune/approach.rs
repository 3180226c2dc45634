//! The first part of the search: from the designer's row to somewhere near the target, on small samples.

use super::model::Slopes;
use super::space::{Row, with};
use super::trials::Trials;
use crate::error::Result;

/// Returns the row nearest to the target that it met, unless no row is playable.
pub(super) fn approach(trials: &mut Trials) -> Result<Option<Row>> {
    let (space, games) = (trials.space, trials.goal.first_sample());
    let start = trials.measure(&space.start(), games)?;
    // An unplayable board is a crowded one, so the way out of it is towards gentler values.
    let too_easy = start.map_or(-1.0, |reading| reading.miss.signum());
    let meant: Vec<f64> = space.ladders.iter().map(|ladder| too_easy * ladder.harder()).collect();
    if start.is_some() {
        // The least change that moves the win rate by a given amount lies along its gradient.
        let slopes = Slopes::measure(trials, &space.start(), games)?;
        let gradient = slopes.gradient(space).map(|slope| -too_easy * slope);
        walk(trials, &gradient.collect::<Vec<f64>>(), too_easy)?;
    }
    if !trials.is_bracketed() {
        walk(trials, &meant, too_easy)?;
    }
    // No key need be monotone, so the far end of a walk proves nothing. Look along each key in turn.
    for _ in 0..4 {
        let before = trials.closest();
        if trials.is_bracketed() || scan(trials, 7)? == before {
            break;
        }
    }
    Ok(trials.closest())
}

/// Goes ever further in a direction until the win rate leaves its `side` of the target, then bisects.
fn walk(trials: &mut Trials, direction: &[f64], side: f64) -> Result<()> {
    let steepest = direction.iter().fold(0.0, |most: f64, share| most.max(share.abs()));
    if steepest == 0.0 {
        return Ok(());
    }
    let (mut near, mut far) = (0.0, None);
    for _ in 0..14 {
        let length = far.map_or((2.0f64 * near).max(1.0 / 32.0), |far: f64| (near + far) / 2.0);
        let row = trials.space.along(direction, length / steepest);
        match trials.measure(&row, trials.goal.first_sample())? {
            Some(reading) if reading.miss.abs() < reading.noise => break,
            Some(reading) if reading.miss * side > 0.0 => near = length,
            None if trials.readings().next().is_none() => near = length,
            _ => far = Some(length),
        }
    }
    Ok(())
}

/// Tries `count` values of each key in turn, from the closest row so far, and returns the closest after that.
pub(super) fn scan(trials: &mut Trials, count: usize) -> Result<Option<Row>> {
    for (index, ladder) in trials.space.ladders.iter().enumerate() {
        let centre = trials.closest().unwrap_or_else(|| trials.space.start());
        for value in ladder.spread(count) {
            trials.measure(&with(&centre, index, value), trials.goal.first_sample())?;
        }
    }
    Ok(trials.closest())
}
