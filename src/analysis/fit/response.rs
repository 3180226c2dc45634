//! How the figures respond to the parameters, and what observed figures therefore say about those.

use std::array::from_fn;

use super::belief::{ABOUT_NPCS, Belief, CLUMSINESS, Point, SIZE};
use super::figures::{COUNT, FIGURES, HEARTS, PACE, Scale, Sums};
use super::matrix::Matrix;
use super::model::Forecast;

/// A slope within this many standard errors of 0 is taken as 0, or chance in the probe would pass for knowledge.
const CLEAR_SLOPE: f64 = 2.5;
/// A figure that stays off by more standard deviations than this loses weight.
const OUTLIER: f64 = 2.0;

/// Games of many different people. For each group it has their sums, and one game's covariance of the parameters
/// and then the figures' amounts.
pub(super) struct Probe {
    pub groups: Vec<(Sums, Matrix)>,
    pub has_npcs: bool,
}

/// A linear model of the figures of some observed games, each on its own scale.
pub(super) struct Response {
    /// A row for each figure, and a column for each parameter.
    pub slopes: Matrix,
    /// The figures' covariance if the same people played as many games again.
    pub noise: Matrix,
    /// How far the keys' figures may move together, so that the model dodges as well as the people do.
    skill: [f64; COUNT],
}

impl Response {
    /// Regresses the figures on the parameters, with the groups weighted as the `observed` games are.
    pub fn new(probe: &Probe, observed: &[Sums]) -> Self {
        let (mut all, mut expected) = (Matrix::zero(SIZE + COUNT, SIZE + COUNT), Sums::default());
        let mut squared_weights = 0.0;
        for ((played, covariance), observed) in
            probe.groups.iter().zip(observed).filter(|(_, seen)| seen.games() > 0.0)
        {
            all = all.plus(covariance, observed.games());
            expected.add(played, observed.games() / played.games());
            squared_weights += observed.games().powi(2) / played.games();
        }
        let games = expected.games();
        let ridge = Matrix::diagonal(&[1e-4 * games; SIZE]);
        let inverse = Matrix::from_fn(SIZE, SIZE, |row, col| all[(row, col)])
            .plus(&ridge, 1.0)
            .solve(&Matrix::diagonal(&[1.0; SIZE]));
        let shared = Matrix::from_fn(COUNT, SIZE, |figure, index| all[(SIZE + figure, index)]);
        let effects = shared.times(&inverse);
        let unexplained = Matrix::from_fn(COUNT, COUNT, |row, col| all[(SIZE + row, SIZE + col)])
            .plus(&effects.times(&shared.transposed()), -1.0);

        let steepness: [f64; COUNT] = from_fn(|figure| {
            let ratio = expected.0[figure];
            ratio.value().map_or(0.0, |value| FIGURES[figure].scaled(value, ratio.occasions).1)
        });
        let slopes = Matrix::from_fn(COUNT, SIZE, |figure, index| {
            let variance =
                inverse[(index, index)] * unexplained[(figure, figure)] * squared_weights / (games * games);
            let is_clear = effects[(figure, index)].powi(2) > CLEAR_SLOPE.powi(2) * variance;
            let can_matter = probe.has_npcs || !ABOUT_NPCS.contains(&index);
            if is_clear && can_matter { games * effects[(figure, index)] * steepness[figure] } else { 0.0 }
        });
        let noise = Matrix::from_fn(COUNT, COUNT, |row, col| {
            // What the probe never saw may still happen once.
            let unseen = if row == col && FIGURES[row].scale != Scale::Time { 0.5 } else { 0.0 };
            (unexplained[(row, col)] + unseen) * steepness[row] * steepness[col]
        });
        let clumsiness = slopes.times(&Matrix::column(&CLUMSINESS));
        let skill = from_fn(|figure| {
            if probe.has_npcs && figure != PACE && figure < HEARTS { clumsiness[(figure, 0)] } else { 0.0 }
        });
        Self { slopes, noise, skill }
    }

    /// How far each observed figure lies from the forecast, where both exist.
    pub fn surprises(observed: &[Sums], forecast: &Forecast) -> [Option<f64>; COUNT] {
        let (seen, expected) = (total(observed), forecast.expects(observed));
        from_fn(|figure| {
            let scaled = |sums: &Sums| {
                Some(FIGURES[figure].scaled(sums.0[figure].value()?, seen.0[figure].occasions).0)
            };
            Some(scaled(&seen)? - scaled(&expected)?)
        })
    }

    /// The standard deviation of a figure's surprise, if the model is right.
    pub fn usual_surprise(&self, figure: usize, observed: &[Sums], forecast: &Forecast) -> f64 {
        let chance = self.noise[(figure, figure)] * (1.0 + forecast.sampling_share(observed));
        (chance + FIGURES[figure].tolerance.powi(2)).sqrt()
    }

    /// What to believe after the `observed` games. The `forecast` must be of a population near the answer.
    ///
    /// People do things that the model cannot. A figure that no parameters explain is given less weight, so that it
    /// does not drag the others along. Pace, hits and wins always keep theirs, since they are what is to be predicted.
    pub fn update(&self, prior: &Belief, observed: &[Sums], forecast: &Forecast) -> Belief {
        let surprises = Self::surprises(observed, forecast);
        let known: Vec<(usize, f64)> =
            (0..COUNT).filter_map(|figure| Some((figure, surprises[figure]?))).collect();
        let slopes = Matrix::from_fn(known.len(), SIZE, |row, index| self.slopes[(known[row].0, index)]);
        let centre = Point::of(&forecast.values);
        let surprises_at = |Point(point): &Point| {
            let moved =
                slopes.times(&Matrix::column(&from_fn::<_, SIZE, _>(|index| point[index] - centre.0[index])));
            Matrix::from_fn(known.len(), 1, |row, _| known[row].1 - moved[(row, 0)])
        };
        let with_forecast = 1.0 + forecast.sampling_share(observed);
        let chance = Matrix::from_fn(known.len(), known.len(), |row, col| {
            with_forecast * self.noise[(known[row].0, known[col].0)]
        });
        let mut noise = chance.clone();
        noise.add_square(&Vec::from_iter(known.iter().map(|&(figure, _)| self.skill[figure])));
        let mut slack: Vec<f64> =
            known.iter().map(|&(figure, _)| FIGURES[figure].tolerance.powi(2)).collect();
        let mut belief = prior.clone();
        for _ in 0..6 {
            belief = prior.updated(
                &surprises_at(&prior.mean),
                &slopes,
                &Matrix::diagonal(&slack).plus(&noise, 1.0),
            );
            let left = surprises_at(&belief.mean);
            for (row, &(figure, _)) in
                known.iter().enumerate().filter(|&(_, &(figure, _))| figure != PACE && figure < HEARTS)
            {
                let tolerance = FIGURES[figure].tolerance.powi(2);
                let usual = tolerance + chance[(row, row)];
                // Beyond the limit its pull falls, as under Student's t.
                slack[row] = tolerance + (left[(row, 0)].powi(2) - OUTLIER.powi(2) * usual).max(0.0);
            }
        }
        belief
    }
}

pub(super) fn total(groups: &[Sums]) -> Sums {
    let mut sum = Sums::default();
    groups.iter().for_each(|group| sum.add(group, 1.0));
    sum
}
