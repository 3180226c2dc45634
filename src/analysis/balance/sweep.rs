//! A grid of settings and bot parameters, every point of it played on the same seeds.

use std::ops::Range;
use std::sync::Arc;

use super::axis::{Axis, Knob, check_free, value_in_use};
use crate::analysis::batch::Job;
use crate::analysis::stats::{Estimate, Tally};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::scenario::{Difficulty, Scenario};
use crate::game::bots::BotSpec;
use crate::game::rng::Seed;
use crate::game::rules::{Rules, Settings, Value};
use crate::text::grouped;

/// One combination of values, for one difficulty and bot.
#[derive(Clone, Debug)]
pub struct Point {
    /// A value for each axis.
    pub values: Vec<Value>,
    /// Its games. There are none where its settings contradict each other.
    pub job: Job,
    /// What came of them.
    pub tally: Tally,
    /// Why it has no playable board, if it has none.
    pub unplayable: Option<Error>,
}

impl Point {
    /// Its win rate, unless it is unplayable or had no games.
    pub fn win_rate(&self) -> Option<Estimate> {
        (self.unplayable.is_none() && self.tally.games() > 0).then(|| self.tally.win_rate())
    }
}

/// The whole grid for one difficulty and bot.
#[derive(Clone, Debug)]
pub struct Panel {
    /// The difficulty's name.
    pub difficulty: String,
    /// The difficulty's target, if it has one.
    pub target_win_rate: Option<f64>,
    /// The bot, before any of its parameters is varied.
    pub bot: BotSpec,
    /// Every combination, with the last axis changing fastest.
    pub points: Vec<Point>,
}

/// A grid that is laid out first, so that it is checked before any game, and then given its results.
///
/// ```
/// use mazesim::analysis::balance::Sweep;
/// use mazesim::{BotSpec, Job, Runner, Scenario};
///
/// let (scenario, bots) = (Scenario::from_toml("plain", "")?, [BotSpec::parse("astar")?]);
/// let axes = vec!["npc.count=0,30".parse()?];
/// let mut sweep = Sweep::new(&scenario, scenario.difficulties(), &bots, axes, 0..500)?;
/// let jobs: Vec<Job> = sweep.points().map(|point| point.job.clone()).collect();
/// sweep.record(Runner::new(None)?.tally(&jobs)?.into_iter().map(Ok));
/// assert_eq!(sweep.panels[0].points[0].tally.win_rate().value, 1.0);
/// # Ok::<(), mazesim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sweep {
    /// What is varied.
    pub axes: Vec<Axis>,
    /// A panel for each difficulty and bot, in that order.
    pub panels: Vec<Panel>,
}

impl Sweep {
    /// A sweep has at most this many points, over all its panels.
    pub const MAX_POINTS: usize = 100_000;

    /// Lays out the grid for these difficulties of a scenario.
    pub fn new(
        scenario: &Scenario,
        difficulties: &[Difficulty],
        bots: &[BotSpec],
        axes: Vec<Axis>,
        seeds: Range<Seed>,
    ) -> Result<Self> {
        check_free(&axes.iter().map(|axis| axis.knob().clone()).collect::<Vec<_>>(), scenario)?;
        check_size(&axes, difficulties.len(), bots.len())?;
        let grid = combinations(&axes);
        let players =
            bots.iter().map(|bot| grid.iter().map(|values| varied_bot(bot, &axes, values)).collect());
        let players: Vec<Vec<BotSpec>> = players.collect::<Result<_>>()?;
        let mut panels = Vec::new();
        for difficulty in difficulties {
            let (settings, present) = (scenario.settings(difficulty), scenario.rules(difficulty)?);
            let rules = grid.iter().map(|values| varied_rules(scenario, &settings, &axes, values));
            let rules: Vec<Result<Arc<Rules>>> = rules.collect();
            // Some points may be impossible, but a missing file is a mistake.
            let mut failures = rules.iter().filter_map(|rules| rules.as_ref().err());
            if let Some(error) = failures.find(|error| matches!(error.kind(), ErrorKind::Io(_))) {
                return Err(error.clone());
            }
            for (bot, players) in bots.iter().zip(&players) {
                let points = grid.iter().zip(&rules).zip(players).map(|((values, rules), bot)| {
                    let (bot, unplayable) = (bot.clone(), rules.as_ref().err().cloned());
                    let job = match rules {
                        Ok(rules) => Job::new(rules.clone(), bot, seeds.clone()),
                        Err(_) => Job::new(present.clone(), bot, seeds.start..seeds.start),
                    };
                    Point { values: values.clone(), job, tally: Tally::default(), unplayable }
                });
                panels.push(Panel {
                    difficulty: difficulty.name.clone(),
                    target_win_rate: difficulty.target_win_rate,
                    bot: bot.clone(),
                    points: points.collect(),
                });
            }
        }
        let sweep = Self { axes, panels };
        sweep.axes.iter().try_for_each(|axis| sweep.check_in_use(axis.knob()))?;
        Ok(sweep)
    }

    /// Refuses a number that none of the boards has a use for, whose flat curve would look like a finding.
    fn check_in_use(&self, knob: &Knob) -> Result<()> {
        let Knob::Setting(key) = *knob else { return Ok(()) };
        if knob.is_numeric() && self.points().all(|point| value_in_use(&point.job.rules, key).is_none()) {
            return Err(Error::input(format!("`{key}` does nothing on this board")).help("vary another key"));
        }
        Ok(())
    }

    /// The points of all the panels, in order.
    pub fn points(&self) -> impl Iterator<Item = &Point> {
        self.panels.iter().flat_map(|panel| &panel.points)
    }

    /// Takes in, for each of the [`points`](Self::points), its sums or the reason why it is unplayable.
    pub fn record(&mut self, results: impl IntoIterator<Item = Result<Tally>>) {
        for (point, result) in self.panels.iter_mut().flat_map(|panel| &mut panel.points).zip(results) {
            match result {
                Ok(tally) => point.tally = tally,
                Err(error) => point.unplayable = Some(error),
            }
        }
    }
}

fn check_size(axes: &[Axis], difficulties: usize, bots: usize) -> Result<()> {
    let lengths = || axes.iter().map(|axis| axis.values().len());
    if lengths().fold(difficulties * bots, usize::saturating_mul) <= Sweep::MAX_POINTS {
        return Ok(());
    }
    let shape = lengths().map(|length| grouped(length as u64)).collect::<Vec<_>>().join(" × ");
    let cause = format!(
        "the grid is too large: {shape} values, for {difficulties} × {bots} difficulties and bots, make more \
         than the limit of {} points",
        grouped(Sweep::MAX_POINTS as u64)
    );
    Err(Error::input(cause).help("take larger steps, as in LOW..HIGH:STEP, or choose one difficulty"))
}

fn combinations(axes: &[Axis]) -> Vec<Vec<Value>> {
    axes.iter().fold(vec![Vec::new()], |grid, axis| {
        let longer = |start: &[Value], value: &Value| start.iter().chain([value]).cloned().collect();
        grid.iter().flat_map(|start| axis.values().iter().map(|value| longer(start, value))).collect()
    })
}

fn varied_bot(bot: &BotSpec, axes: &[Axis], values: &[Value]) -> Result<BotSpec> {
    axes.iter().zip(values).try_fold(bot.clone(), |bot, (axis, value)| match axis.knob() {
        Knob::Bot(parameter) => bot.with_parameter(parameter, &value.to_string()),
        Knob::Setting(_) => Ok(bot),
    })
}

fn varied_rules(
    scenario: &Scenario,
    present: &Settings,
    axes: &[Axis],
    values: &[Value],
) -> Result<Arc<Rules>> {
    let mut changes = Settings::default();
    for (axis, value) in axes.iter().zip(values) {
        if let Knob::Setting(key) = axis.knob() {
            changes.set(*key, &value.to_string(), None)?;
        }
    }
    scenario.resolve(&present.with(&changes))
}
