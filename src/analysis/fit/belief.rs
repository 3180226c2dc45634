//! What is believed of the parameters: a bell curve over their logarithms.

use std::array::from_fn;

use super::matrix::Matrix;
use crate::formats::bot::population::Values;
use crate::game::bots::people::{PARAMETERS, Person, SPREADS};

/// The parameters that describe one person, which is all but the last: `variety_percent`.
pub(super) const SIZE: usize = PARAMETERS.len() - 1;
pub(super) const PACE_MS: usize = 0;

/// The parameters that do nothing without NPCs.
pub(super) const ABOUT_NPCS: [usize; 3] = [4, 5, 6];

/// Added before the logarithm is taken, so that a parameter can reach 0, and wins change about evenly on the way.
const OFFSETS: [f64; SIZE] = [0.0, 20.0, 100.0, 15.0, 50.0, 1.0, 10.0, 0.0, 10.0];
/// How far the median of some group of players may lie from the bundled one, as a standard deviation. For the
/// assumed parameters it is about their plausible range. Hands get more room than the measured people needed,
/// since others play on phones, hold keys down, or are children.
const PRIOR_SPREADS: [f64; SIZE] = [0.25, 0.6, 0.7, 0.3, 0.33, 0.25, 0.6, 0.45, 0.27];
/// More overshoots and less even keys, by as much as costs about 1 in the log odds of a win. The parameters of eyes
/// and caution move wins too little to stand for players who dodge much better or worse than the model. These can.
pub(super) const CLUMSINESS: [f64; SIZE] = [0.0, 0.0, 0.0, 0.25, 0.0, 0.0, 0.0, 0.0, 0.25];

/// The logarithms of one person's parameters, or of the median person's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point(pub [f64; SIZE]);

impl Point {
    pub fn of(values: &Values) -> Self {
        Self(from_fn(|index| (values[index] as f64 + OFFSETS[index]).ln()))
    }

    pub fn of_person(person: &Person) -> Self {
        let values = [
            person.pace_ms as f64,
            person.turn_ms as f64,
            person.first_pause_ms as f64,
            f64::from(person.overshoot_permille) / 10.0,
            person.reaction_ms as f64,
            person.attention_cells.into(),
            person.caution_steps.into(),
            person.glance_steps.into(),
            person.uneven_percent as f64,
        ];
        Self(from_fn(|index| (values[index] + OFFSETS[index]).ln()))
    }

    /// The nearest values that the bot takes.
    pub fn values(&self, variety_percent: u64) -> Values {
        from_fn(|index| {
            let value =
                self.0.get(index).map_or(variety_percent, |log| (log.exp() - OFFSETS[index]).round() as u64);
            value.clamp(PARAMETERS[index].low, PARAMETERS[index].high)
        })
    }

    pub fn moved(&self, by: impl Fn(usize) -> f64) -> Self {
        Self(from_fn(|index| self.0[index] + by(index)))
    }
}

/// The bundled population.
pub(super) fn bundled() -> Values {
    PARAMETERS.map(|parameter| parameter.default)
}

#[derive(Clone, Debug)]
pub(super) struct Belief {
    pub mean: Point,
    pub covariance: Matrix,
}

impl Belief {
    /// How many alternatives a fitted file has.
    const ALTERNATIVES: usize = 32;

    /// About the median person, before any game is seen.
    pub fn prior() -> Self {
        Self {
            mean: Point::of(&bundled()),
            covariance: Matrix::diagonal(&PRIOR_SPREADS.map(|spread| spread * spread)),
        }
    }

    /// About one person of a population, before their own games are seen.
    pub fn of_a_member(values: &Values) -> Self {
        let variety = values[SIZE].max(50) as f64 / 100.0;
        let spread = |index: usize| {
            let (own, value) =
                (SPREADS.get(index).map_or(0.0, |&percent| percent as f64 / 100.0), values[index] as f64);
            variety * own * (value + OFFSETS[index] / 4.0) / (value + OFFSETS[index])
        };
        Self {
            mean: Point::of(values),
            covariance: Matrix::diagonal(&from_fn::<_, SIZE, _>(|index| spread(index).powi(2))),
        }
    }

    pub fn spread(&self, index: usize) -> f64 {
        self.covariance[(index, index)].max(0.0).sqrt()
    }

    /// Bayes's rule for figures that are `slopes` × the distance from the mean, plus `noise`.
    pub fn updated(&self, figures: &Matrix, slopes: &Matrix, noise: &Matrix) -> Self {
        let shared = slopes.times(&self.covariance);
        let gain = shared.times(&slopes.transposed()).plus(noise, 1.0).solve(&shared).transposed();
        let shift = gain.times(figures);
        let covariance = self.covariance.clone().plus(&gain.times(&shared), -1.0);
        Self { mean: self.mean.moved(|index| shift[(index, 0)]), covariance }
    }

    /// The best values. Where one is cut off at its limit, or rounded far as a cell of attention is, the others
    /// make up for that.
    pub fn values(&self, variety_percent: u64) -> Values {
        let mut belief = self.clone();
        for index in (0..SIZE).chain(0..SIZE) {
            let rounding = Point::of(&belief.mean.values(variety_percent)).0[index] - belief.mean.0[index];
            if rounding.abs() > 0.03 {
                let slopes = Matrix::from_fn(1, SIZE, |_, other| f64::from(other == index));
                belief = belief.updated(&Matrix::column(&[rounding]), &slopes, &Matrix::diagonal(&[1e-4]));
            }
        }
        belief.mean.values(variety_percent)
    }

    /// This belief, with room for the model itself to be wrong by about `log_odds` of a win.
    pub fn with_model_error(&self, log_odds: f64) -> Self {
        // Clumsiness stops at 0, so some of the error goes into the pace, which leaves room for better players.
        let way = |index: usize| if index == PACE_MS { 0.12 } else { 0.6 * CLUMSINESS[index] };
        let mut belief = self.clone();
        belief.covariance.add_square(&from_fn::<_, SIZE, _>(|index| log_odds * way(index)));
        belief
    }

    /// Points around `centre` that together have exactly this covariance. Their signs are the rows of Hadamard's
    /// matrix, and the opposites. The last sign of each is for `variety_percent`.
    pub fn alternatives(&self, centre: &Values, variety_spread: f64) -> Vec<Values> {
        let root = self.covariance.root();
        let alternative = |number: usize| {
            let sign = |index: usize| {
                if (number & (16 + index)).count_ones().is_multiple_of(2) { 1.0 } else { -1.0 }
            };
            let variety = centre[SIZE] as f64 * (variety_spread * sign(SIZE)).exp();
            Point::of(centre)
                .moved(|index| (0..SIZE).map(|k| root[(index, k)] * sign(k)).sum())
                .values(variety.round() as u64)
        };
        (0..Self::ALTERNATIVES).map(alternative).collect()
    }
}
