//! Which features go with a layout's win rate.

use super::{FEATURES, Feature, Rated};
use crate::analysis::sorting::sort_by;
use crate::analysis::stats::{CONFIDENCE, Estimate, normal_quantile};

/// What the features say of the win rate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Predictors {
    /// Each feature that varies, the strongest first.
    pub each: Vec<Predictor>,
    /// The share of the layouts' true differences that a linear model of all features predicts, on layouts that it
    /// was not fitted to.
    pub explained: f64,
}

/// One feature, taken alone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Predictor {
    /// Which it is.
    pub feature: Feature,
    /// Its correlation with the measured win rate, with Fisher's 95% interval.
    pub correlation: Estimate,
    /// Whether that is beyond chance, with Bonferroni's allowance for the number of features.
    pub is_clear: bool,
}

/// Each layout is predicted by a model that was fitted to all folds but its own.
const FOLDS: usize = 5;

impl Predictors {
    /// With fewer layouts, a model of all features says nothing.
    const FEWEST_LAYOUTS: usize = 50;

    pub(super) fn of(layouts: &[Rated]) -> Option<Self> {
        if layouts.len() < Self::FEWEST_LAYOUTS {
            return None;
        }
        let count = layouts.len() as f64;
        let (rates, variance) = standardised(layouts.iter().map(|layout| Some(layout.rate())))?;
        let column = |index: usize| {
            let values = layouts.iter().map(|layout| layout.features[index].map(|value| value as f64));
            Some((FEATURES[index], standardised(values)?.0))
        };
        let (features, columns): (Vec<_>, Vec<_>) = (0..FEATURES.len()).filter_map(column).unzip();
        let error = (count - 3.0).sqrt().recip();
        let bar = normal_quantile(1.0 - (1.0 - CONFIDENCE) / columns.len().max(1) as f64) * error;
        let predictor = |(feature, column): (Feature, &Vec<f64>)| {
            let value = column.iter().zip(&rates).map(|(a, b)| a * b).sum::<f64>() / count;
            let (fisher, margin) = (value.clamp(-1.0, 1.0).atanh(), normal_quantile(CONFIDENCE) * error);
            let correlation =
                Estimate { value, low: (fisher - margin).tanh(), high: (fisher + margin).tanh() };
            Predictor { feature, correlation, is_clear: fisher.abs() > bar }
        };
        let mut each: Vec<Predictor> = features.into_iter().zip(&columns).map(predictor).collect();
        sort_by(&mut each, |a, b| b.correlation.value.abs().total_cmp(&a.correlation.value.abs()));
        // No model can predict the noise of the rerolls, so that part of the variance does not count.
        let noise = layouts.iter().map(|layout| layout.variance_within() / layout.rerolls as f64);
        let true_share = 1.0 - noise.sum::<f64>() / count / variance;
        let missed = (0..FOLDS).map(|fold| held_out_error(&columns, &rates, fold)).sum::<f64>() / count;
        let explained = ((1.0 - missed) / true_share).clamp(0.0, 1.0);
        (!each.is_empty() && true_share > 0.0).then_some(Self { each, explained })
    }
}

/// The values with mean 0 and variance 1, and their variance before, unless they are all alike. A missing value
/// becomes the mean.
fn standardised(values: impl Iterator<Item = Option<f64>> + Clone) -> Option<(Vec<f64>, f64)> {
    let known = values.clone().flatten();
    let mean = known.clone().sum::<f64>() / known.count() as f64;
    let centred: Vec<f64> = values.map(|value| value.map_or(0.0, |value| value - mean)).collect();
    let variance = centred.iter().map(|value| value * value).sum::<f64>() / centred.len() as f64;
    (variance > 1e-12).then(|| (centred.iter().map(|value| value / variance.sqrt()).collect(), variance))
}

/// The squared errors on one fold, of least squares on the others.
fn held_out_error(columns: &[Vec<f64>], rates: &[f64], fold: usize) -> f64 {
    // A slight ridge lets features that say the same thing share their weight.
    const RIDGE: f64 = 1.0;
    let constant = vec![1.0; rates.len()];
    let columns: Vec<&[f64]> = columns.iter().chain([&constant]).map(Vec::as_slice).collect();
    let product = |a: &[f64], b: &[f64]| -> f64 {
        (0..a.len()).filter(|row| row % FOLDS != fold).map(|row| a[row] * b[row]).sum()
    };
    let products: Vec<Vec<f64>> =
        columns.iter().map(|a| columns.iter().map(|b| product(a, b)).collect()).collect();
    let with_rates: Vec<f64> = columns.iter().map(|column| product(column, rates)).collect();
    // Gauss and Seidel's sweeps solve the normal equations.
    let mut weights = vec![0.0; columns.len()];
    for own in (0..columns.len()).cycle().take(500 * columns.len()) {
        weights[own] = 0.0;
        let others: f64 = products[own].iter().zip(&weights).map(|(product, weight)| product * weight).sum();
        weights[own] = (with_rates[own] - others) / (products[own][own] + RIDGE);
    }
    let predicted =
        |row: usize| columns.iter().zip(&weights).map(|(column, weight)| column[row] * weight).sum::<f64>();
    (fold..rates.len()).step_by(FOLDS).map(|row| (rates[row] - predicted(row)).powi(2)).sum()
}

#[test]
fn the_one_feature_that_sets_the_rate_is_found_among_noise() {
    let mut stream = crate::game::rng::Stream::new(2);
    let mut invented = |_| {
        let features = [(); FEATURES.len()].map(|()| Some(u64::from(stream.below(400))));
        // The feature and something unmeasured weigh the same.
        let permille = 900 - features[4].unwrap() as u32 - stream.below(400);
        let wins = (0..20).filter(|_| stream.below(1000) < permille).count() as u64;
        Rated { seed: 0, rerolls: 20, wins, proof: None, features, rematches: (0, 0) }
    };
    let found = Predictors::of(&Vec::from_iter((0..3000).map(&mut invented))).unwrap();
    let clear: Vec<_> =
        found.each.iter().filter(|each| each.is_clear).map(|each| each.feature.name).collect();
    assert_eq!(clear, [FEATURES[4].name]);
    assert!(found.each[0].correlation.high < 0.0 && (found.explained - 0.5).abs() < 0.05, "{found:?}");
}
