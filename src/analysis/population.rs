//! What one win rate of `people` hides: how much its persons differ, and how much rests on assumptions.

use crate::analysis::batch::{Job, Runner};
use crate::analysis::sorting::sort_by;
use crate::analysis::stats::{Estimate, normal_quantile, share_won};
use crate::error::Result;
use crate::game::bots::people::{self, TRAITS, Traits};
use crate::game::bots::{BotSpec, Parameter};

/// How a population fares under one set of rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PeopleSurvey {
    /// The population.
    pub bot: BotSpec,
    /// The win rate of all.
    pub everybody: Estimate,
    /// That of the tenth whose traits suit these rules least.
    pub weakest_tenth: Estimate,
    /// That of the tenth whose traits suit them best.
    pub strongest_tenth: Estimate,
    /// How far the rate falls, and how far it rises, over the plausible values of the assumed parameters. For a
    /// fitted population it is the 90% range of the alternatives in its file.
    pub uncertainty: [f64; 2],
    /// The games that all this took.
    pub games: u64,
}

impl PeopleSurvey {
    /// Whether the bot is a population, and so can be surveyed.
    pub fn suits(bot: &BotSpec) -> bool {
        bot.kind().is_some_and(|kind| kind.name == people::NAME)
    }

    /// Plays the job, and a little more than as many games again with other assumptions.
    pub fn play(job: &Job, runner: &Runner) -> Result<Self> {
        let wins = runner.wins(std::slice::from_ref(job))?.remove(0);
        let [weakest_tenth, strongest_tenth] =
            tenths(&Vec::from_iter(job.seeds.clone().map(Traits::of_seed)), &wins);

        let (uncertainty, more_games) = match &job.bot.alternatives()[..] {
            [] | [_] => range_of_assumptions(job, &wins, runner)?,
            alternatives => range_of_a_fit(job, alternatives, share_won(&wins).value, runner)?,
        };
        Ok(Self {
            bot: job.bot.clone(),
            everybody: share_won(&wins),
            weakest_tenth,
            strongest_tenth,
            uncertainty,
            games: job.games() + more_games,
        })
    }

    /// Whether its range is that of a fit to real players.
    pub fn is_fitted(&self) -> bool {
        self.bot.alternatives().len() > 1
    }

    /// The least and the greatest plausible win rate.
    pub fn plausible_rates(&self) -> Estimate {
        let value = self.everybody.value;
        let [low, high] = self.uncertainty.map(|shift| (value + shift).clamp(0.0, 1.0));
        Estimate { value, low, high }
    }
}

/// How far the rate falls and rises between the extreme assumptions, and the games that this took.
fn range_of_assumptions(job: &Job, wins: &[bool], runner: &Runner) -> Result<([f64; 2], u64)> {
    // All play the same seeds as the job's first games, so that most of the luck cancels.
    let (extremes, searched) = extreme_assumptions(job, job.games() / 12, runner)?;
    let paired = job.games().div_ceil(3);
    let usual = share_won(&wins[..paired as usize]).value;
    let rates = win_rates(job, &extremes, paired, runner)?;
    let shifts = || rates.iter().map(|rate| rate - usual);
    Ok((
        [shifts().fold(0.0, f64::min), shifts().fold(0.0, f64::max)],
        searched + paired * extremes.len() as u64,
    ))
}

/// The same for a fit whose best values win at the `usual` rate. The range comes from the spread of the
/// `alternatives` in log odds, which is steadier than their extremes. Their own luck widens it a little.
fn range_of_a_fit(
    job: &Job,
    alternatives: &[BotSpec],
    usual: f64,
    runner: &Runner,
) -> Result<([f64; 2], u64)> {
    let games = (job.games() / 8).max(300);
    let log_odds = |rate: f64| ((rate * games as f64 + 0.5) / ((1.0 - rate) * games as f64 + 0.5)).ln();
    let all = Vec::from_iter(win_rates(job, alternatives, games, runner)?.into_iter().map(log_odds));
    let mean = all.iter().sum::<f64>() / all.len() as f64;
    let reach = normal_quantile(0.9)
        * (all.iter().map(|one| (one - mean).powi(2)).sum::<f64>() / all.len() as f64).sqrt();
    let [low, high] = [-reach, reach].map(|way| 1.0 / (1.0 + (-log_odds(usual) - way).exp()) - usual);
    Ok(([low.min(0.0), high.max(0.0)], games * all.len() as u64))
}

fn win_rates(job: &Job, bots: &[BotSpec], games: u64, runner: &Runner) -> Result<Vec<f64>> {
    let seeds = job.seeds.start..job.seeds.start + games.max(1);
    let jobs = Vec::from_iter(bots.iter().map(|bot| Job::new(job.rules.clone(), bot.clone(), seeds.clone())));
    Ok(runner.tally(&jobs)?.iter().map(|tally| tally.win_rate().value).collect())
}

/// The win rates of the weakest and the strongest tenth of the persons.
///
/// A person's strength is the sum of their traits, each weighted by how it goes with winning. Each half of the
/// games is ranked by the other half's weights, so that nobody is called strong for having won.
fn tenths(persons: &[Traits], wins: &[bool]) -> [Estimate; 2] {
    let mean = share_won(wins).value;
    let mut weights = [[0.0; TRAITS]; 2];
    for (game, (person, &won)) in persons.iter().zip(wins).enumerate() {
        for (weight, own) in weights[game % 2].iter_mut().zip(person.0) {
            *weight += (f64::from(u8::from(won)) - mean) * f64::from(own);
        }
    }
    let (mut weakest, mut strongest) = (Vec::new(), Vec::new());
    for half in 0..2 {
        let strength = |game: usize| {
            weights[1 - half].iter().zip(persons[game].0).map(|(weight, own)| weight * f64::from(own)).sum()
        };
        let mut ranked: Vec<(f64, bool)> =
            (half..wins.len()).step_by(2).map(|game| (strength(game), wins[game])).collect();
        sort_by(&mut ranked, |a, b| a.0.total_cmp(&b.0));
        let tenth = ranked.len().div_ceil(10);
        weakest.extend(ranked[..tenth].iter().map(|&(_, won)| won));
        strongest.extend(ranked[ranked.len() - tenth..].iter().map(|&(_, won)| won));
    }
    [share_won(&weakest), share_won(&strongest)]
}

/// The populations at the ends of the plausible ranges that win least and most, and the games spent to find them.
/// A parameter that the user has set is no longer an assumption of ours.
fn extreme_assumptions(job: &Job, games: u64, runner: &Runner) -> Result<(Vec<BotSpec>, u64)> {
    let is_open = |parameter: &&Parameter| !job.bot.is_given(parameter.name);
    let assumed: Vec<_> = people::PARAMETERS
        .iter()
        .filter(is_open)
        .filter_map(|parameter| Some((parameter.name, parameter.assumed_range?)))
        .collect();
    let corner = |is_high: &dyn Fn(usize) -> bool| {
        assumed.iter().enumerate().try_fold(job.bot.clone(), |bot, (index, &(name, (low, high)))| {
            bot.with_parameter(name, &if is_high(index) { high } else { low }.to_string())
        })
    };
    // Eight corners, in which each parameter is high in one half, and no two of those halves go together.
    let is_high = |number: usize, index: usize| (number & [1, 2, 4, 7, 3, 5, 6][index]).count_ones() % 2 == 1;
    let corners = (0..8).map(|number| corner(&|index| is_high(number, index))).collect::<Result<Vec<_>>>()?;
    let rates = win_rates(job, &corners, games, runner)?;
    let helps = |index| {
        (0..8).map(|number| if is_high(number, index) { rates[number] } else { -rates[number] }).sum::<f64>()
            > 0.0
    };
    Ok((vec![corner(&|index| !helps(index))?, corner(&helps)?], 8 * games.max(1)))
}
