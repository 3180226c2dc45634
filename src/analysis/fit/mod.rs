//! Fitting the bot `people` to real games, by the method of simulated moments.
//!
//! Each game, a person's or the model's, is boiled down to the same `figures`. The `model` plays the people's settings
//! with many parameters, which gives the figures' `response` to each. Bayes's rule then turns the gap between the
//! people's figures and the model's into a `belief` about the parameters, and the `search` repeats that until it
//! settles. docs/balance/fit.md gives the reasons.

mod belief;
mod checks;
mod evidence;
mod figures;
mod gather;
mod matrix;
mod model;
mod response;
mod search;

pub use checks::{Habit, LeftOut, Match};
pub use evidence::Evidence;
pub use figures::{Figure, Scale};

use self::belief::{Belief, PACE_MS, SIZE};
use self::model::Model;
use crate::analysis::context::{Context, Notice};
use crate::error::Result;
use crate::formats::bot::population::Values;
use crate::game::bots::Parameter;
use crate::game::bots::people::PARAMETERS;

/// How far the model may be off under settings that nobody played, as a standard deviation of the log odds of a win:
/// where it describes the players, where it does not, and where no game had NPCs.
const MODEL_ERROR: [f64; 3] = [0.12, 0.5, 0.7];
/// The games determine a parameter if they leave less than this share of the prior's spread.
const DETERMINED: f64 = 0.67;
/// The range of a parameter reaches this many standard deviations to each side, which is 90%.
const REACH: f64 = 1.645;

/// What the games say of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    /// They narrow it down.
    Determined,
    /// Most keys came as fast as `player.step_ms` allows, so the true value may be lower.
    AtMost,
    /// It is still mostly the bundled population's assumption.
    Undetermined,
}

/// One parameter of the fitted population.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FittedValue {
    /// Which it is, with the bundled value.
    pub parameter: Parameter,
    /// The best value.
    pub value: u64,
    /// Its 90% range.
    pub range: (u64, u64),
    /// How much of that comes from the games.
    pub support: Support,
}

/// A population fitted to people's games.
#[derive(Debug)]
#[non_exhaustive]
pub struct Fit {
    /// The games.
    pub evidence: Evidence,
    /// One for each parameter of `people`.
    pub parameters: Vec<FittedValue>,
    /// Other populations that the games would also allow.
    pub alternatives: Vec<Values>,
    /// All the games beside the model's.
    pub overall: Match,
    /// The same for each difficulty or board.
    pub difficulties: Vec<Match>,
    /// The same for the first people.
    pub people: Vec<Match>,
    /// How many people there are.
    pub players: usize,
    /// What the keys show, beside the model's.
    pub habits: Vec<Habit>,
    /// The errors on games left out, if there are enough to leave some out.
    pub left_out: Option<LeftOut>,
    /// The games that the model played.
    pub games_played: u64,
}

impl Fit {
    /// Fits the population, and checks it.
    pub fn play(evidence: Evidence, context: &mut Context) -> Result<Self> {
        (context.notify)(Notice::Playing(None));
        let (observed, mut model) = (evidence.sums(|_| true), Model::new(&evidence, &context.runner)?);
        let found = search::search(&evidence, &observed, &mut model)?;
        let (values, forecast) = (found.forecast.values, &found.forecast);

        let matched = |(index, seen): (usize, _)| {
            Match::new(&evidence.groups[index].name, seen, forecast.of_group(index), observed.len())
        };
        let mut fit = Self {
            parameters: parameters(&evidence, &found),
            alternatives: Vec::new(),
            overall: Match::new("all", &response::total(&observed), &forecast.expects(&observed), 1),
            difficulties: observed.iter().enumerate().map(matched).collect(),
            people: checks::people(&evidence, &found, &mut model)?,
            players: evidence.people.len(),
            habits: checks::habits(&observed, &found),
            left_out: checks::left_out(&evidence, &found, &mut model)?,
            games_played: model.games_played,
            evidence,
        };
        let error =
            MODEL_ERROR[if fit.evidence.has_npcs() { usize::from(!fit.describes_players()) } else { 2 }];
        fit.alternatives = found.belief.with_model_error(error).alternatives(&values, found.variety_spread());
        Ok(fit)
    }

    /// The best value of each parameter.
    pub fn values(&self) -> Values {
        std::array::from_fn(|index| self.parameters[index].value)
    }

    /// Whether the model's wins and habits are the players', as far as their games can tell. With enough
    /// games some habit always differs, so one may.
    pub fn describes_players(&self) -> bool {
        !self.difficulties.iter().chain([&self.overall]).any(Match::is_missed)
            && self.habits.iter().filter(|habit| habit.is_missed).count() <= 1
    }
}

fn parameters(evidence: &Evidence, found: &search::Found) -> Vec<FittedValue> {
    let (prior, values) = (Belief::prior(), found.forecast.values);
    let [low, high] = [-REACH, REACH].map(|reach| {
        let variety = values[SIZE] as f64 * (reach * found.variety_spread()).exp();
        belief::Point::of(&values)
            .moved(|index| reach * found.belief.spread(index))
            .values(variety.round() as u64)
    });
    let support = |index| match index {
        // Wins can be explained by many parameters, so a narrow range would come from the prior's choice among them.
        _ if evidence.is_bare() => Support::Undetermined,
        PACE_MS if evidence.is_clamped() => Support::AtMost,
        SIZE if found.paced_players >= 6 => Support::Determined,
        ..SIZE if found.belief.spread(index) < DETERMINED * prior.spread(index) => Support::Determined,
        _ => Support::Undetermined,
    };
    let fitted = |(index, &parameter): (usize, _)| FittedValue {
        parameter,
        value: values[index],
        range: (low[index], high[index]),
        support: support(index),
    };
    PARAMETERS.iter().enumerate().map(fitted).collect()
}
