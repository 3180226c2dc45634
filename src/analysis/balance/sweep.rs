//! A grid of settings and bot parameters, every point of it played on the same seeds.

use super::axis::Axis;
use super::grid::Grid;
use crate::analysis::closeup::{Closeup, Closeups};
use crate::analysis::context::Context;
use crate::analysis::plan::Plan;
use crate::analysis::rejections::Rejections;
use crate::analysis::run::{Extras, Group, Ongoing, Run};
use crate::analysis::stats::{Estimate, Tally};
use crate::error::{Error, Result};
use crate::formats::scenario::Difficulty;
use crate::game::bots::BotSpec;
use crate::game::rules::{Settings, Value};

/// Points are played this many at a time, which bounds the memory.
const BLOCK: usize = 256;

/// The result of `mazesim sweep`: the win rate at every combination of some values.
#[non_exhaustive]
pub struct Sweep {
    /// What is varied.
    pub axes: Vec<Axis>,
    /// The games, with a group for each of the [panels](Self::panels) that sums up its points.
    pub run: Run,
    /// The points of all the panels.
    pub points: Vec<Point>,
    /// For each panel, the settings that are the same at all its playable points. A key that is not varied may
    /// still follow one that is.
    pub(crate) unvaried: Vec<Option<Settings>>,
    /// The points at which most boards were drawn again.
    #[doc(hidden)]
    pub rejections: Rejections,
}

/// What came of one combination of [values](Sweep::values).
#[derive(Clone, Debug)]
pub struct Point {
    /// The sums of its games.
    pub tally: Tally,
    /// Why it has no playable board, if so. It then has no games.
    pub unplayable: Option<Error>,
    pub(crate) number: usize,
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
    pub points: &'a [Point],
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
        let grid = Grid { plan: &plan, axes: &axes };
        grid.check()?;
        let mut all = (0..grid.size()).map(|point| grid.group(point).map(|group| (group.labels, group.job)));
        let extras = Extras { skips_unplayable: true, ..Extras::default() };
        let mut ongoing = Ongoing::begin(&plan, &mut all, extras, context)?;

        let blank = |number| Point { tally: Tally::default(), unplayable: None, number };
        let (run, points) = (Run::new(plan.clone()), (0..grid.size()).map(blank).collect());
        let (unvaried, rejections) = (vec![None; run.groups.len()], Rejections::default());
        let mut sweep = Self { axes: axes.clone(), run, points, unvaried, rejections };
        for first in (0..grid.size()).step_by(BLOCK) {
            let block = (first..grid.size()).take(BLOCK).map(|point| grid.group(point));
            let panels = std::mem::replace(&mut sweep.run.groups, block.collect::<Result<_>>()?);
            sweep.run.play_block(&|_, _| false, &mut ongoing, context)?;
            let played = std::mem::replace(&mut sweep.run.groups, panels);
            (first..).zip(played).for_each(|(point, group)| sweep.keep(point, group));
            if sweep.run.is_interrupted {
                break;
            }
        }
        if sweep.points.iter().all(|point| point.unplayable.is_some()) {
            return Err(sweep.points.swap_remove(0).unplayable.expect("no point is playable"));
        }
        if context.closeups && sweep.run.is_whole() {
            let games = sweep.run.groups.iter().map(|panel| panel.tally.games()).sum();
            sweep.run.closeups = Some(sweep.notable_points()?.sampled(games, context)?);
        }
        Ok(sweep)
    }

    /// Keeps the little that is needed of a point that has been played.
    fn keep(&mut self, number: usize, Group { labels, job, tally, unplayable, boards_drawn, .. }: Group) {
        let (panel, settings) = (number / self.grid().panel_size(), job.rules.settings());
        self.run.groups[panel].tally.merge(&tally);
        if unplayable.is_none() {
            let grid = Grid { plan: &self.run.plan, axes: &self.axes };
            let name = || format!("{} with {}", labels.difficulty, grid.assignments(number).join(" "));
            self.rejections.add(&name, &job.rules, tally.games(), boards_drawn);
            let same = self.unvaried[panel].get_or_insert_with(|| settings.clone());
            let differing = same.iter().filter(|&(key, value)| settings.get(key) != Some(value));
            Vec::from_iter(differing.map(|(key, _)| key)).into_iter().for_each(|key| same.remove(key));
        }
        self.points[number] = Point { tally: tally.finished(), unplayable, number };
    }

    pub(crate) fn grid(&self) -> Grid<'_> {
        Grid { plan: &self.run.plan, axes: &self.axes }
    }

    /// Each axis's value at a point.
    pub fn values(&self, point: &Point) -> Vec<&Value> {
        self.grid().values(point.number).map(|(_, value)| value).collect()
    }

    /// A panel for each difficulty and bot, in that order.
    pub fn panels(&self) -> Vec<Panel<'_>> {
        let plan = &self.run.plan;
        let pairs = plan.difficulties.iter().flat_map(|(row, _)| plan.bots.iter().map(move |bot| (row, bot)));
        let grids = self.points.chunks(self.grid().panel_size());
        pairs.zip(grids).map(|((difficulty, bot), points)| Panel { difficulty, bot, points }).collect()
    }

    /// The index of the panel that a report leads with. It has games, unless none has.
    pub(crate) fn leading_panel(&self) -> Option<usize> {
        let (plan, panels) = (&self.run.plan, self.panels());
        let mut candidates = [plan.leading_group()].into_iter().chain(0..panels.len());
        candidates.find(|&index| !panels[index].notable().is_empty())
    }

    fn notable_points(&self) -> Result<Closeups> {
        let (mut groups, mut first, leading) = (Vec::new(), 0, self.leading_panel());
        for (index, panel) in self.panels().into_iter().enumerate() {
            if leading == Some(index) {
                first = groups.len();
            }
            for (title, point) in panel.notable() {
                let (job, changes) =
                    (self.grid().group(point.number)?.job, self.grid().changes(point.number)?);
                let names = vec![panel.difficulty.name.clone(), panel.bot.title(), title.to_owned()];
                groups.push(Closeup::new(&self.run.plan.scenario, names, job, &changes));
            }
        }
        Ok(Closeups::new(&["Difficulty", "Bot", "Point"], groups, first))
    }
}

impl Point {
    /// Its win rate, unless it has no games.
    pub fn win_rate(&self) -> Option<Estimate> {
        (self.tally.games() > 0).then(|| self.tally.win_rate())
    }
}

impl<'a> Panel<'a> {
    /// The point whose win rate is nearest to `rate`, and of equals the first.
    pub fn nearest(&self, rate: f64) -> Option<&'a Point> {
        let distances =
            self.points.iter().filter_map(|point| Some((point, (point.win_rate()?.value - rate).abs())));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point)
    }

    /// The points that a report names, each with its title.
    pub(crate) fn notable(&self) -> Vec<(&'static str, &'a Point)> {
        let target = self.difficulty.target_win_rate;
        let rates = [("nearest the target", target), ("fewest wins", Some(0.0)), ("most wins", Some(1.0))];
        rates.into_iter().filter_map(|(title, rate)| Some((title, self.nearest(rate?)?))).collect()
    }
}
