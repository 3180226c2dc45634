//! Guesses the win rate of any row from all the games so far: a Gaussian process.
//!
//! The angle is a sum of a slope in each key, a smooth bend, and a rough part. The rough part stands for the jumps
//! that a timing makes where it passes the player's pace. How smooth and how rough each key is, is learnt.

use super::goal::{GAME_VARIANCE, Guess, angle};
use super::space::Space;
use super::trials::Trials;

// These are angles, or angles for each unit of a key's position.
/// Before any game, a key is expected to work as it is meant to, by this much.
const USUAL_SLOPE: f64 = 0.15;
const SLOPE_SPREAD: f64 = 0.3;
const BEND_SPREAD: f64 = 0.25;
const ROUGH_SPREAD: f64 = 0.08;
/// Even neighbours differ by a little that nothing explains.
const OWN_SPREAD: f64 = 0.001;

/// For each key, how quickly the bend and the rough part change along it.
#[derive(Clone)]
pub(super) struct Roughness {
    rates: Vec<[f64; 2]>,
    usual: [f64; 2],
    /// Keys take turns to be learnt.
    turn: usize,
}

impl Roughness {
    /// For a win rate that is mostly smooth.
    pub fn smooth(keys: usize) -> Self {
        Self::new(keys, [0.5, 0.05])
    }

    /// For a second look, which takes less on trust between the rows that it has seen.
    pub fn rough(keys: usize) -> Self {
        Self::new(keys, [1.0, 1.0])
    }

    fn new(keys: usize, usual: [f64; 2]) -> Self {
        Self { rates: vec![usual; keys], usual, turn: 0 }
    }

    fn covariance(&self, a: &[f64], b: &[f64]) -> f64 {
        let (mut along, mut bend, mut rough) = (0.0, 0.0, 0.0);
        for ((a, b), [bend_rate, rough_rate]) in a.iter().zip(b).zip(&self.rates) {
            along += a * b;
            bend += bend_rate * (a - b) * (a - b);
            rough += rough_rate * (a - b).abs();
        }
        let own = if rough == 0.0 { OWN_SPREAD * OWN_SPREAD } else { 0.0 };
        1.0 + SLOPE_SPREAD * SLOPE_SPREAD * along
            + BEND_SPREAD * BEND_SPREAD / (1.0 + bend)
            + ROUGH_SPREAD * ROUGH_SPREAD / (1.0 + rough)
            + own
    }

    /// The log of its prior probability, up to a constant.
    fn plausibility(&self) -> f64 {
        let strays = self.rates.iter().flat_map(|rates| [0, 1].map(|part| rates[part] / self.usual[part]));
        -strays.map(|ratio| ratio.ln().powi(2)).sum::<f64>() / 4.0
    }
}

pub(super) struct Model<'a> {
    space: &'a Space,
    roughness: Roughness,
    /// Those of the rows that have been played.
    positions: Vec<Vec<f64>>,
    /// The lower triangle L of their covariance, which is L Lᵀ.
    factor: Vec<Vec<f64>>,
    /// L⁻¹ times what they showed beyond the usual slopes.
    surprises: Vec<f64>,
}

impl<'a> Model<'a> {
    /// Fits the games, and moves one key's roughness a step towards what explains them best.
    pub fn learn(space: &'a Space, trials: &Trials, roughness: &mut Roughness) -> Self {
        let key = roughness.turn % roughness.rates.len();
        roughness.turn += 1;
        let mut best = Self::new(space, trials, roughness.clone());
        for (part, ratio) in [(1, 4.0), (1, 0.25), (0, 3.0), (0, 1.0 / 3.0)] {
            let mut changed = best.roughness.clone();
            changed.rates[key][part] *= ratio;
            let other = Self::new(space, trials, changed);
            if other.evidence() > best.evidence() {
                best = other;
            }
        }
        roughness.clone_from(&best.roughness);
        best
    }

    fn new(space: &'a Space, trials: &Trials, roughness: Roughness) -> Self {
        let mut model =
            Self { space, roughness, positions: Vec::new(), factor: Vec::new(), surprises: Vec::new() };
        // Cholesky's method, a row at a time: each sample is set against the guess from those before it.
        for (row, sample) in trials.samples() {
            let position = space.position(row);
            let (guess, mut shared) = model.guess_at(&position);
            let spread = (guess.doubt * guess.doubt + GAME_VARIANCE / sample.games as f64).sqrt();
            shared.push(spread);
            model.surprises.push((angle(sample.rate()) - guess.angle) / spread);
            model.factor.push(shared);
            model.positions.push(position);
        }
        model
    }

    pub fn guess(&self, row: &[u64]) -> Guess {
        self.guess_at(&self.space.position(row)).0
    }

    /// Also returns L⁻¹ times the position's covariance with the rows that have been played.
    fn guess_at(&self, position: &[f64]) -> (Guess, Vec<f64>) {
        let mut shared = Vec::with_capacity(self.factor.len() + 1);
        for (known, line) in self.positions.iter().zip(&self.factor) {
            shared
                .push((self.roughness.covariance(position, known) - dot(line, &shared)) / line[shared.len()]);
        }
        let angle = dot(&shared, &self.surprises) - USUAL_SLOPE * position.iter().sum::<f64>();
        let variance = self.roughness.covariance(position, position) - dot(&shared, &shared);
        (Guess { angle, doubt: variance.max(0.0).sqrt() }, shared)
    }

    /// The log of the roughness's posterior probability, up to a constant.
    fn evidence(&self) -> f64 {
        let spreads: f64 = self.factor.iter().enumerate().map(|(index, line)| line[index].ln()).sum();
        self.roughness.plausibility() - spreads - dot(&self.surprises, &self.surprises) / 2.0
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
