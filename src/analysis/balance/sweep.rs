//! A grid of settings and bot parameters, every point of it played on the same seeds.

use std::sync::Arc;

use super::axis::{Axis, Knob, check_free, value_in_use};
use crate::analysis::batch::Job;
use crate::analysis::closeup::{Closeup, Closeups};
use crate::analysis::context::Context;
use crate::analysis::plan::Plan;
use crate::analysis::run::{Extras, Group, Run};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::scenario::{Difficulty, Scenario};
use crate::game::bots::BotSpec;
use crate::game::rules::{Rules, Settings, Value};
use crate::text::grouped;

/// The result of `mazesim sweep`: the win rate at every combination of some values.
#[non_exhaustive]
pub struct Sweep {
    /// What is varied.
    pub axes: Vec<Axis>,
    /// The games. Its groups are the points of all the [panels](Self::panels).
    pub run: Run,
}

/// The whole grid for one difficulty and bot.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Panel<'a> {
    /// The difficulty, before any of its settings is varied.
    pub difficulty: &'a Difficulty,
    /// The bot, before any of its parameters is varied.
    pub bot: &'a BotSpec,
    /// Every combination, with the last axis changing fastest.
    pub points: &'a [Group],
}

impl Sweep {
    /// The command's default number of games at each point.
    pub const GAMES: u64 = 2000;
    /// A sweep has at most this many points, over all its panels.
    pub const MAX_POINTS: usize = 100_000;

    /// Plays the grid for each of the plan's difficulties and bots; by default, for its [usual bot](Plan::or_usual_bot).
    /// A point with no playable board is marked so, and the others go on.
    pub fn play(plan: Plan, axes: Vec<Axis>, context: &mut Context) -> Result<Self> {
        let plan = plan.or_usual_bot()?;
        let groups = points(&plan, &axes)?;
        axes.iter().try_for_each(|axis| check_in_use(axis.knob(), &groups))?;
        let mut run = Run { groups, ..Run::new(plan) };
        run.play_groups(Extras { skips_unplayable: true, ..Extras::default() }, context)?;
        if run.groups.iter().all(|point| point.unplayable.is_some()) {
            return Err(run.groups.swap_remove(0).unplayable.expect("no point is playable"));
        }
        let mut sweep = Self { axes, run };
        if context.closeups && sweep.run.is_whole() {
            let games = sweep.run.groups.iter().map(|point| point.tally.games()).sum();
            sweep.run.closeups = Some(sweep.notable_points()?.sampled(games, context)?);
        }
        Ok(sweep)
    }

    /// A panel for each difficulty and bot, in that order.
    pub fn panels(&self) -> Vec<Panel<'_>> {
        let Run { plan, groups, .. } = &self.run;
        let pairs = plan.difficulties.iter().flat_map(|(row, _)| plan.bots.iter().map(move |bot| (row, bot)));
        let grids = groups.chunks(self.axes.iter().map(|axis| axis.values().len()).product());
        pairs.zip(grids).map(|((difficulty, bot), points)| Panel { difficulty, bot, points }).collect()
    }

    /// The index of the panel that a report leads with. It has games, unless none has.
    pub(crate) fn leading_panel(&self) -> Option<usize> {
        let (plan, panels) = (&self.run.plan, self.panels());
        let mut candidates = [plan.middle_group(plan.leading_bot())].into_iter().chain(0..panels.len());
        candidates.find(|&index| !panels[index].notable().is_empty())
    }

    fn notable_points(&self) -> Result<Closeups> {
        let (mut groups, mut first, leading) = (Vec::new(), 0, self.leading_panel());
        for (index, panel) in self.panels().into_iter().enumerate() {
            if leading == Some(index) {
                first = groups.len();
            }
            for (title, point) in panel.notable() {
                let values = self.axes.iter().zip(point.labels.assignments());
                let settings = values.filter(|(axis, _)| matches!(axis.knob(), Knob::Setting(_)));
                let changes = Settings::parse(settings.map(|(_, assignment)| assignment))?;
                let names = vec![panel.difficulty.name.clone(), panel.bot.title(), title.to_owned()];
                groups.push(Closeup::new(&self.run.plan.scenario, names, point.job.clone(), &changes));
            }
        }
        Ok(Closeups::new(&["Difficulty", "Bot", "Point"], groups, first))
    }
}

impl<'a> Panel<'a> {
    /// The point whose win rate is nearest to `rate`, and of equals the first.
    pub fn nearest(&self, rate: f64) -> Option<&'a Group> {
        let distances =
            self.points.iter().filter_map(|point| Some((point, (point.win_rate()?.value - rate).abs())));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point)
    }

    /// The points that a report names, each with its title.
    pub(crate) fn notable(&self) -> Vec<(&'static str, &'a Group)> {
        let target = self.difficulty.target_win_rate;
        let rates = [("nearest the target", target), ("fewest wins", Some(0.0)), ("most wins", Some(1.0))];
        rates.into_iter().filter_map(|(title, rate)| Some((title, self.nearest(rate?)?))).collect()
    }
}

/// Lays out the grid for each difficulty and bot.
fn points(plan: &Plan, axes: &[Axis]) -> Result<Vec<Group>> {
    if axes.is_empty() {
        return Err(Error::input("a sweep needs a key to vary").help("give one, as in npc.count=10..40:5"));
    }
    check_free(&axes.iter().map(|axis| axis.knob().clone()).collect::<Vec<_>>(), &plan.scenario)?;
    check_size(axes, plan.difficulties.len(), plan.bots.len())?;
    let (grid, mut points) = (combinations(axes), Vec::new());
    let bots = plan.bots.iter().flat_map(|bot| grid.iter().map(|values| varied_bot(bot, axes, values)));
    let bots: Vec<BotSpec> = bots.collect::<Result<_>>()?;
    for (difficulty, present) in &plan.difficulties {
        let settings = plan.scenario.settings(difficulty);
        let rules: Vec<_> =
            grid.iter().map(|values| varied_rules(&plan.scenario, &settings, axes, values)).collect();
        for (bot, (values, rules)) in bots.iter().zip(grid.iter().zip(&rules).cycle()) {
            let job = match rules {
                Ok(rules) => Job::new(rules.clone(), bot.clone(), plan.seeds.clone()),
                // Some points may be impossible, but a missing file is a mistake.
                Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => return Err(error.clone()),
                Err(_) => Job::new(present.clone(), bot.clone(), plan.seeds.start..plan.seeds.start),
            };
            let mut point = Group::new(plan, &difficulty.name, job);
            let varied =
                axes.iter().zip(values).map(|(axis, value)| (axis.knob().to_string(), value.to_string()));
            point.labels.more = varied.collect();
            point.unplayable = rules.as_ref().err().cloned();
            points.push(point);
        }
    }
    Ok(points)
}

/// Refuses a number that none of the boards has a use for, whose flat curve would look like a finding.
fn check_in_use(knob: &Knob, points: &[Group]) -> Result<()> {
    let Knob::Setting(key) = *knob else { return Ok(()) };
    if knob.is_numeric() && points.iter().all(|point| value_in_use(&point.job.rules, key).is_none()) {
        return Err(Error::input(format!("`{key}` does nothing on this board")).help("vary another key"));
    }
    Ok(())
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
