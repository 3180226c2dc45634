//! How far layouts differ once the noise of their few rerolls is taken out, and what decides a game.

use std::collections::BTreeMap;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};
use statrs::function::beta::beta_reg;

use super::Rated;
use crate::analysis::stats::{CONFIDENCE, Estimate, wilson};
use crate::formats::scenario::Difficulty;

/// The true win rates of all the layouts that the rules can make. Every interval is at 95%.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spread {
    /// Their mean.
    pub mean: Estimate,
    /// Their standard deviation.
    pub deviation: Estimate,
    /// The rate that one layout in twenty is below.
    pub low_end: Estimate,
    /// The rate that one layout in twenty is above.
    pub high_end: Estimate,
    /// The share within [`NEAR`](Self::NEAR) of the difficulty's target, or of the mean if it has none.
    pub near: Estimate,
    /// The difficulty with the next higher target, and the share of layouts above that.
    pub easier_than: Option<(String, Estimate)>,
    /// The difficulty with the next lower target, and the share of layouts below that.
    pub harder_than: Option<(String, Estimate)>,
    /// What decides a game.
    pub sources: Sources,
}

/// The shares of the variance of winning, which add up to 1.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sources {
    /// What knowing the layout takes away.
    pub layout: Estimate,
    /// What knowing the person then takes away. A bot that is one player has none.
    pub person: Option<Estimate>,
    /// What is left: the wander draws, and the player's slips.
    pub luck: Estimate,
}

impl Spread {
    /// How far from its target a layout still counts as near it.
    pub const NEAR: f64 = 0.10;
    /// Fewer layouts than this give no intervals that can be trusted.
    pub const FEWEST_LAYOUTS: usize = 20;

    pub(super) fn of(layouts: &[Rated], difficulty: &Difficulty, table: &[Difficulty]) -> Option<Self> {
        let sample = (layouts.len() >= Self::FEWEST_LAYOUTS).then(|| Jackknife::new(layouts))?;
        if sample.whole.total == 0.0 {
            return None;
        }
        // Where hardly any layout is counted, the jackknife sees no doubt, but Wilson's interval does.
        let share = |of: &dyn Fn(&Population) -> f64| {
            let (found, count) = (sample.estimate(of), layouts.len() as u64);
            let counted = wilson((found.value * count as f64).round() as u64, count, CONFIDENCE);
            Estimate { low: found.low.min(counted.low), high: found.high.max(counted.high), ..found }
        };
        let target = difficulty.target_win_rate;
        let neighbour = |sign: f64| {
            let gaps = table.iter().filter_map(|row| Some((row, sign * (row.target_win_rate? - target?))));
            let (row, _) = gaps.filter(|&(_, gap)| gap > 0.0).min_by(|a, b| a.1.total_cmp(&b.1))?;
            Some((row.name.clone(), row.target_win_rate?))
        };
        let variance = sample.estimate(&|all| all.total - all.within);
        let layout = sample.estimate(&|all| all.part(all.total - all.within));
        let has_people = layouts[0].rematches.0 > 0;
        let person = has_people.then(|| sample.estimate(&|all| all.part(all.within - all.luck)));
        // Luck is what is left, also where another share was raised to zero.
        let value = (1.0 - layout.value - person.map_or(0.0, |person| person.value)).max(0.0);
        let luck = sample.estimate(&|all| all.part(all.luck));
        let luck = Estimate { value, low: luck.low.min(value), high: luck.high.max(value) };
        Some(Self {
            mean: sample.estimate(&|all| all.mean),
            deviation: Estimate {
                value: variance.value.sqrt(),
                low: variance.low.sqrt(),
                high: variance.high.sqrt(),
            },
            low_end: sample.estimate(&|all| all.quantile(0.05)),
            high_end: sample.estimate(&|all| all.quantile(0.95)),
            near: share(&|all| {
                let centre = target.unwrap_or(all.mean);
                all.share_below(centre + Self::NEAR) - all.share_below(centre - Self::NEAR)
            }),
            easier_than: neighbour(1.0).map(|(name, rate)| (name, share(&|all| 1.0 - all.share_below(rate)))),
            harder_than: neighbour(-1.0).map(|(name, rate)| (name, share(&|all| all.share_below(rate)))),
            sources: Sources { layout, person, luck },
        })
    }
}

/// What some rated layouts say of all layouts.
struct Population {
    mean: f64,
    /// The variance of a game's outcome: over all games, on one layout, and on one layout for one person.
    total: f64,
    within: f64,
    luck: f64,
    /// The share of the layouts with each count of wins and of other games.
    records: BTreeMap<(u64, u64), f64>,
}

impl Population {
    fn of<'a>(layouts: impl Iterator<Item = &'a Rated> + Clone) -> Self {
        let count = layouts.clone().count() as f64;
        let average = |of: &dyn Fn(&Rated) -> f64| layouts.clone().map(of).sum::<f64>() / count;
        let mean = average(&Rated::rate);
        let mut records = BTreeMap::new();
        for layout in layouts.clone() {
            *records.entry((layout.wins, layout.rerolls - layout.wins)).or_default() += 1.0 / count;
        }
        Self {
            mean,
            // The second term is the variance of `mean`, by which the first falls short.
            total: mean * (1.0 - mean) + average(&|layout| (layout.rate() - mean).powi(2)) / (count - 1.0),
            within: average(&Rated::variance_within),
            luck: average(&|layout| match layout.rematches {
                (0, _) => layout.variance_within(),
                (rematches, splits) => splits as f64 / rematches as f64 / 2.0,
            }),
            records,
        }
    }

    fn part(&self, variance: f64) -> f64 {
        if self.total > 0.0 { variance / self.total } else { 0.0 }
    }

    /// The share of layouts whose true rate is below `rate`. Each layout counts by its chance of that, given its
    /// rerolls and a beta prior with the layouts' mean and variance.
    fn share_below(&self, rate: f64) -> f64 {
        if rate <= 0.0 || rate >= 1.0 || self.total == 0.0 {
            return f64::from(rate >= 1.0 || rate > self.mean);
        }
        let prior_games = (1.0 / self.part(self.total - self.within).max(1e-6) - 1.0).max(1e-6);
        let below = |(&(wins, others), share): (&(u64, u64), &f64)| {
            let prior_wins = prior_games * self.mean;
            share * beta_below(wins as f64 + prior_wins, others as f64 + prior_games - prior_wins, rate)
        };
        self.records.iter().map(below).sum()
    }

    fn quantile(&self, share: f64) -> f64 {
        let halve = |(low, high): (f64, f64), _| match low.midpoint(high) {
            middle if self.share_below(middle) < share => (middle, high),
            middle => (low, middle),
        };
        let (low, high) = (0..16).fold((0.0, 1.0), halve);
        low.midpoint(high)
    }
}

fn beta_below(a: f64, b: f64, rate: f64) -> f64 {
    // statrs cuts its continued fraction short, which shows once both numbers are large.
    if a.min(b) < 500.0 {
        return beta_reg(a, b, rate);
    }
    let mean = a / (a + b);
    Normal::standard().cdf((rate - mean) / (mean * (1.0 - mean) / (a + b + 1.0)).sqrt())
}

/// All the layouts, and the same without each of some groups in turn. Layouts are independent, and each brings the
/// noise of its own rerolls, so this gives intervals that allow for both kinds of sampling.
struct Jackknife {
    whole: Population,
    parts: Vec<Population>,
    /// The whole as its prior has it, before any layout's own rerolls count.
    prior: Population,
    /// How much error of the prior's shape may be left, for each unit that the rerolls have corrected.
    shape_doubt: f64,
}

impl Jackknife {
    const GROUPS: usize = 40;

    fn new(layouts: &[Rated]) -> Self {
        let groups = Self::GROUPS.min(layouts.len());
        let without = |group| {
            let kept = layouts.iter().enumerate().filter(move |(place, _)| place % groups != group);
            Population::of(kept.map(|(_, layout)| layout))
        };
        let whole = Population::of(layouts.iter());
        let mut prior = Population { records: BTreeMap::new(), ..whole };
        prior.records.insert((0, 0), 1.0);
        // The prior has the first two moments right. Of an error in the higher ones, the posteriors mend only a share,
        // which is a power of the ratings' reliability. The power and the cap were set by simulation.
        let between = (whole.total - whole.within).max(1e-9);
        let shape_doubt =
            ((1.0 + whole.within / layouts[0].rerolls as f64 / between).powi(8) - 1.0).min(10.0);
        Self { whole, parts: (0..groups).map(without).collect(), prior, shape_doubt }
    }

    /// A figure that lies between 0 and 1, with Student's interval.
    fn estimate(&self, figure: &dyn Fn(&Population) -> f64) -> Estimate {
        let (value, groups) = (figure(&self.whole), self.parts.len() as f64);
        let squares: f64 = self.parts.iter().map(|part| (figure(part) - value).powi(2)).sum();
        let student = StudentsT::new(0.0, 1.0, groups - 1.0).expect("there are several groups");
        let margin = student.inverse_cdf(0.5 + CONFIDENCE / 2.0) * (squares * (groups - 1.0) / groups).sqrt();
        let margin = margin + self.shape_doubt * (figure(&self.prior) - value).abs();
        // An unbiased variance can fall below zero. Its margin then counts from zero, so that doubt remains.
        let value = value.clamp(0.0, 1.0);
        Estimate { value, low: (value - margin).max(0.0), high: (value + margin).min(1.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rng::Stream;

    /// A layout's rate is uniform from 20% to 80%, and a person adds or takes 15 points.
    fn invented(rerolls: u64, stream: &mut Stream) -> Rated {
        let permille = 200 + stream.below(601);
        let (mut wins, mut splits) = (0, 0);
        for _ in 0..rerolls {
            let own = permille + 300 * stream.below(2) - 150;
            let [first, second] = [(); 2].map(|()| stream.below(1000) < own);
            (wins, splits) = (wins + u64::from(first), splits + u64::from(first != second));
        }
        let (proof, features) = Default::default();
        Rated { seed: 0, rerolls, wins, proof, features, rematches: (rerolls, splits) }
    }

    #[test]
    fn intervals_cover_a_known_truth_even_with_few_rerolls() {
        let (mut stream, mut covered) = (Stream::new(1), [0; 7]);
        for _ in 0..600 {
            let layouts: Vec<Rated> = (0..100).map(|_| invented(20, &mut stream)).collect();
            let spread = Spread::of(&layouts, &Difficulty::new("any"), &[]).unwrap();
            let truths = [
                (spread.mean, 0.5),
                (spread.deviation, 0.03f64.sqrt()),
                (spread.low_end, 0.23),
                (spread.near, 1.0 / 3.0),
                (spread.sources.layout, 0.12),
                (spread.sources.person.unwrap(), 0.09),
                (spread.sources.luck, 0.79),
            ];
            for (count, (found, truth)) in covered.iter_mut().zip(truths) {
                *count += u32::from((found.low..=found.high).contains(&truth));
            }
        }
        assert!(covered.iter().all(|&count| count >= 546), "{covered:?}");
        assert!(covered.iter().any(|&count| count < 588), "{covered:?}");
    }
}
