//! Two sets of rules on the same seeds.

use std::ops::Range;

use crate::analysis::batch::Job;
use crate::analysis::closeup::{Closeup, Closeups};
use crate::analysis::context::{Context, Notice};
use crate::analysis::plan::Plan;
use crate::analysis::stats::{CONFIDENCE, Estimate, PairedMean, PairedWins, SequentialTest, Tally};
use crate::analysis::stopping::{StopRule, stages};
use crate::error::{Error, Result};
use crate::formats::output::csv;
use crate::formats::scenario::Scenario;
use crate::game::engine::{GameResult, Outcome};
use crate::game::rng::Seed;
use crate::game::rules::Settings;

/// The names of the two sides.
pub const SIDES: [&str; 2] = ["A", "B"];
/// Seeds are paired this many at a time, which bounds the memory.
const BLOCK: u64 = 1 << 16;

/// The result of `mazesim compare`: two scenarios, seed by seed.
pub struct Comparison {
    /// What each side played.
    pub plans: [Plan; 2],
    /// One for each matched difficulty and bot.
    pub pairs: Vec<Pair>,
    pub(crate) closeups: Option<Closeups>,
}

/// How the second side differs from the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every game had the same result in every figure.
    Identical,
    /// The games do not show that either is won more often.
    Unclear,
    /// It is won more often.
    Easier,
    /// It is won less often.
    Harder,
}

/// One difficulty and bot on both sides. Each difference is the second side less the first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pair {
    /// The difficulty's name on each side.
    pub names: [String; 2],
    /// Each side's games.
    pub jobs: [Job; 2],
    /// Each side's sums.
    pub tallies: [Tally; 2],
    /// The difference in wins.
    pub wins: PairedWins,
    /// The difference in a game's length.
    pub time_ms: PairedMean,
    /// The difference in steps.
    pub steps: PairedMean,
    /// The difference in hearts left.
    pub hearts: PairedMean,
    /// The difference in chases.
    pub chases: PairedMean,
    /// The number of seeds whose results differ in anything.
    pub changed: u64,
    /// For each side, the first few seeds that only it won.
    pub won_only_by: [Vec<Seed>; 2],
    stop_rule: Option<StopRule>,
}

impl Pair {
    const EXAMPLES: usize = 5;

    fn new(names: [String; 2], jobs: [Job; 2], stop_rule: Option<StopRule>) -> Self {
        let (tallies, wins, time_ms, steps, hearts, chases, changed, won_only_by) = Default::default();
        Self { names, jobs, tallies, wins, time_ms, steps, hearts, chases, changed, won_only_by, stop_rule }
    }

    /// Plays all the seeds, or as many as the stop rule needs.
    fn play(&mut self, context: &mut Context) -> Result<()> {
        for stage in stages(self.stop_rule, self.jobs[0].seeds.clone()) {
            self.play_seeds(stage.clone(), context)?;
            if self.is_settled() {
                self.jobs.iter_mut().for_each(|job| job.seeds.end = stage.end);
                break;
            }
        }
        Ok(())
    }

    /// Plays both sides, and writes a row for each seed that only one of them won.
    fn play_seeds(&mut self, all: Range<Seed>, context: &mut Context) -> Result<()> {
        let name = self.name();
        for start in all.clone().step_by(BLOCK as usize) {
            let seeds = start..all.end.min(start + BLOCK);
            let results =
                context.runner.results(&self.jobs.each_ref().map(|job| job.with_seeds(seeds.clone())))?;
            for (seed, (a, b)) in seeds.zip(results[0].iter().zip(&results[1])) {
                if self.add(seed, a, b)
                    && let Some(file) = &mut context.rows
                {
                    let bot = self.jobs[0].bot.label();
                    file.put(csv::line([&name, bot, &seed.to_string(), a.outcome.name(), b.outcome.name()]))?;
                }
            }
        }
        Ok(())
    }

    /// Counts a seed, and tells whether only one side won it.
    fn add(&mut self, seed: Seed, first: &GameResult, second: &GameResult) -> bool {
        let [first_won, second_won] = [first, second].map(|game| game.outcome == Outcome::Win);
        self.tallies[0].add(first);
        self.tallies[1].add(second);
        self.wins.add(first_won, second_won);
        self.time_ms.add(first.time_ms, second.time_ms);
        self.steps.add(first.steps, second.steps);
        self.hearts.add(first.hearts.into(), second.hearts.into());
        self.chases.add(first.chases, second.chases);
        self.changed += u64::from(first != second);
        let examples = &mut self.won_only_by[usize::from(second_won)];
        if first_won != second_won && examples.len() < Self::EXAMPLES {
            examples.push(seed);
        }
        first_won != second_won
    }

    /// The difficulty's name, or both if they differ.
    pub fn name(&self) -> String {
        let [a, b] = &self.names;
        if a == b { a.clone() } else { format!("{a} / {b}") }
    }

    /// The difference in win rate, with a 95% interval that allows for the stop rule, if there is one.
    pub fn difference(&self) -> Estimate {
        match self.stop_rule {
            Some(_) => SequentialTest::GENERAL.difference(&self.wins.counts(), CONFIDENCE),
            None => self.wins.difference(CONFIDENCE),
        }
    }

    /// The p-value of that difference, likewise.
    pub fn p_value(&self) -> f64 {
        match self.stop_rule {
            Some(_) => SequentialTest::GENERAL.p_value(&self.wins.counts()),
            None => self.wins.p_value(),
        }
    }

    /// Whether a stop rule needs no more games: one side is easier, or they are within its margin.
    pub fn is_settled(&self) -> bool {
        self.stop_rule.is_some_and(|rule| {
            matches!(self.verdict(), Verdict::Easier | Verdict::Harder)
                || rule.is_negligible(self.difference())
        })
    }

    /// Easier or harder only if both the 95% interval and the test say so.
    pub fn verdict(&self) -> Verdict {
        let difference = self.difference();
        match self.p_value() < 1.0 - CONFIDENCE {
            _ if self.changed == 0 => Verdict::Identical,
            true if difference.low > 0.0 => Verdict::Easier,
            true if difference.high < 0.0 => Verdict::Harder,
            _ => Verdict::Unclear,
        }
    }
}

impl Comparison {
    /// The command's default number of games.
    pub const GAMES: u64 = 10_000;

    /// Plays the plan on its own scenario and on `second`; by default, with its [usual bot](Plan::or_usual_bot).
    pub fn play(plan: Plan, second: Scenario, context: &mut Context) -> Result<Self> {
        let first = plan.or_usual_bot()?;
        let second =
            Plan { bots: first.bots.clone(), ..Plan::new(second, &first.named, first.seeds.clone())? };
        let mut pairs = pairs(&first, &second)?;
        let games = first.games().saturating_mul(2 * pairs.len() as u64);
        (context.notify)(Notice::Playing(first.stop_rule.is_none().then_some(games)));
        context.rows.iter_mut().try_for_each(|file| file.put("difficulty,bot,seed,outcome_a,outcome_b\n"))?;
        pairs.iter_mut().try_for_each(|pair| pair.play(context))?;
        let mut comparison = Self { plans: [first, second], pairs, closeups: None };
        let played = || comparison.pairs.iter().map(|pair| pair.wins.games);
        let (games, most) = (2 * played().sum::<u64>(), played().max().unwrap_or(0));
        comparison.plans.iter_mut().for_each(|plan| plan.seeds.end = plan.seeds.start + most);
        if context.closeups {
            comparison.closeups = Some(comparison.both_sides()?.sampled(games, context)?);
        }
        Ok(comparison)
    }

    fn both_sides(&self) -> Result<Closeups> {
        let mut groups = Vec::new();
        for pair in &self.pairs {
            let flips = ["Won only in A", "Won only in B"].into_iter().zip(&pair.won_only_by);
            let flips: Vec<_> = flips.filter_map(|(title, seeds)| Some((title, *seeds.first()?))).collect();
            for (side, job) in pair.jobs.iter().enumerate() {
                let names = vec![pair.names[side].clone(), job.bot.title(), SIDES[side].to_owned()];
                let changes = self.replay_overrides(side, &pair.names[side])?;
                let mut group = Closeup::new(&self.plans[side].scenario, names, job.clone(), &changes);
                (group.names[0], group.chosen_seeds) = (pair.name(), flips.clone());
                groups.push(group);
            }
        }
        Ok(Closeups::new(&["Difficulty", "Bot", "Side"], groups, 1))
    }

    /// `replay` takes one table, but B may have laid its own over A's. Then all of the row's settings are spelt out.
    fn replay_overrides(&self, side: usize, difficulty: &str) -> Result<Settings> {
        let scenario = &self.plans[side].scenario;
        Ok(match self.plans[0].scenario.table_path() {
            Some(first) if scenario.table_path() != Some(first) => {
                scenario.difficulty(difficulty)?.settings.with(scenario.overrides())
            }
            _ => Settings::default(),
        })
    }
}

/// Matches difficulties by name. Where no name is shared, a side's only difficulty meets each of the other's.
fn pairs(first: &Plan, second: &Plan) -> Result<Vec<Pair>> {
    let all = || first.difficulties.iter().flat_map(|a| second.difficulties.iter().map(move |b| (a, b)));
    let mut matched: Vec<_> = all().filter(|(a, b)| a.0.is_named(&b.0.name)).collect();
    if matched.is_empty() && first.difficulties.len().min(second.difficulties.len()) == 1 {
        matched.extend(all());
    }
    if matched.is_empty() {
        let [a, b] =
            [first, second].map(|plan| Vec::from_iter(plan.chosen().into_iter().map(|row| row.name)));
        let cause =
            format!("no difficulty is on both sides: A has {}, and B has {}", a.join(", "), b.join(", "));
        return Err(Error::input(cause).help("give the difficulties to be compared the same names"));
    }
    let mut pairs = Vec::new();
    for (a, b) in matched {
        for bot in &first.bots {
            let jobs = [a, b].map(|(_, rules)| Job::new(rules.clone(), bot.clone(), first.seeds.clone()));
            pairs.push(Pair::new([a.0.name.clone(), b.0.name.clone()], jobs, first.stop_rule));
        }
    }
    Ok(pairs)
}
