//! Finding the population whose games look like the people's.

use super::belief::{Belief, PACE_MS, Point, SIZE, bundled};
use super::evidence::Evidence;
use super::figures::{PACE, Ratio, Sums};

use super::model::{Forecast, Model};
use super::response::{Probe, Response};
use crate::analysis::sorting::distinct;
use crate::error::Result;
use crate::formats::bot::population::Values;
use crate::game::bots::people::SPREADS;

/// The games of a forecast and of a probe while the answer is far away, and near it.
const ROUGH_GAMES: (u64, u64) = (1000, 2000);
const FINE_GAMES: (u64, u64) = (3000, 8000);
const MOST_ROUGH_ROUNDS: usize = 5;
/// The linear model is trusted for this many of the prior's standard deviations a round, in the rough rounds and after.
const LONGEST_STEPS: (f64, f64) = (2.5, 1.0);
/// The bundled `variety_percent` counts for as much as this many players.
const PRIOR_PLAYERS: f64 = 4.0;

/// Where the search ended.
pub(super) struct Found {
    pub belief: Belief,
    pub forecast: Forecast,
    /// That of the bundled population.
    pub bundled: Forecast,
    pub probe: Probe,
    pub response: Response,
    /// How many players' paces went into `variety_percent`.
    pub paced_players: usize,
}

impl Found {
    /// The standard deviation of the logarithm of `variety_percent`.
    pub fn variety_spread(&self) -> f64 {
        (2.0 * (PRIOR_PLAYERS + self.paced_players.saturating_sub(1) as f64)).sqrt().recip()
    }
}

/// The method of Gauss and Newton. Every round plays the same seeds, so that it settles.
pub(super) fn search(evidence: &Evidence, observed: &[Sums], model: &mut Model) -> Result<Found> {
    let prior = Belief::prior();
    let start = model.forecast(bundled(), observed, FINE_GAMES.0)?;
    let mut forecast = start.clone();
    for _ in 0..MOST_ROUGH_ROUNDS {
        let response = Response::new(&model.probe(&forecast.values, observed, ROUGH_GAMES.1)?, observed);
        let belief = response.update(&prior, observed, &forecast);
        let (values, length) = step(&forecast.values, &belief.values(forecast.values[SIZE]), LONGEST_STEPS.0);
        forecast = model.forecast(values, observed, ROUGH_GAMES.0)?;
        if length < 1.0 {
            break;
        }
    }
    let probe = model.probe(&forecast.values, observed, FINE_GAMES.1)?;
    let response = Response::new(&probe, observed);
    let (variety_percent, paced_players) = variety(evidence, observed, &forecast, &response);
    let mut belief = response.update(&prior, observed, &forecast);
    for _ in 0..2 {
        let (values, _) = step(&forecast.values, &belief.values(variety_percent), LONGEST_STEPS.1);
        forecast = model.forecast(values, observed, FINE_GAMES.0)?;
        belief = response.update(&prior, observed, &forecast);
    }
    Ok(Found { belief, forecast, bundled: start, probe, response, paced_players })
}

/// Goes toward the `aim`. Also gives the whole way's length, in the prior's standard deviations.
fn step(from: &Values, aim: &Values, longest: f64) -> (Values, f64) {
    let (prior, start, end) = (Belief::prior(), Point::of(from), Point::of(aim));
    let way = |index: usize| (end.0[index] - start.0[index]) / prior.spread(index);
    let length = (0..SIZE).map(|index| way(index).abs()).fold(0.0, f64::max);
    (start.moved(|index| way(index).clamp(-longest, longest) * prior.spread(index)).values(aim[SIZE]), length)
}

/// `variety_percent`, from how much the games' paces differ beyond chance, and the number of their players. Each game
/// of the model draws a new person, so one player's change from game to game counts too.
fn variety(evidence: &Evidence, observed: &[Sums], forecast: &Forecast, response: &Response) -> (u64, usize) {
    let (usual, slope) = (bundled()[SIZE], response.slopes[(PACE, PACE_MS)]);
    let paced = evidence.parts.iter().filter(|(_, sums)| sums.pace_ms().is_some());
    let players = distinct(paced.map(|(part, _)| part.person)).len();
    // Where `player.step_ms` hides the pace, players look more alike than they are.
    if players < 2 || slope < 0.5 || evidence.is_clamped() {
        return (usual, 0);
    }
    let (mut games, mut beyond, mut squares) = (0.0, 0.0, evidence.pace_squares);
    for (group, Sums(sums)) in observed.iter().enumerate() {
        let Ratio { amount, occasions } = sums[PACE];
        let expected = forecast.of_group(group).0[PACE].value().or(sums[PACE].value()).unwrap_or(0.0);
        (games, beyond) = (games + occasions, beyond + amount - expected * occasions);
        squares += expected * (expected * occasions - 2.0 * amount);
    }
    let variance = squares / games - (beyond / games).powi(2) - games * response.noise[(PACE, PACE)];
    let in_bundled_variances = variance.max(0.0) / (slope * SPREADS[PACE_MS] as f64 / 100.0).powi(2);
    let shrunk =
        (players as f64 * in_bundled_variances + PRIOR_PLAYERS) / (players as f64 - 1.0 + PRIOR_PLAYERS);
    ((usual as f64 * shrunk.sqrt()).round() as u64, players)
}
