//! The points of a sweep, each worked out from its number. A point's rules take kilobytes, so none are kept.

use super::axis::{Axis, Knob, check_free, value_in_use};
use super::sweep::Sweep;
use crate::analysis::batch::Job;
use crate::analysis::plan::Plan;
use crate::analysis::run::Group;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::output::csv::Labels;
use crate::game::bots::BotSpec;
use crate::game::rules::{Key, Settings, Value};
use crate::text::grouped;

/// Points are numbered by difficulty, then by bot, then by each axis, with the last changing fastest.
#[derive(Clone, Copy)]
pub(crate) struct Grid<'a> {
    pub plan: &'a Plan,
    pub axes: &'a [Axis],
}

impl<'a> Grid<'a> {
    /// Finds mistakes before any game is played.
    pub(super) fn check(self) -> Result<()> {
        let Self { plan, axes } = self;
        if axes.is_empty() {
            return Err(
                Error::input("a sweep needs a key to vary").help("give one, as in npc.count=10..40:5")
            );
        }
        check_free(&axes.iter().map(|axis| axis.knob().clone()).collect::<Vec<_>>(), &plan.scenario)?;
        check_size(axes, plan.difficulties.len(), plan.bots.len())?;
        for (place, axis) in axes.iter().enumerate() {
            // The values of other settings were checked as they were read.
            if matches!(axis.knob(), Knob::Bot(_) | Knob::Setting(Key::File)) {
                for first in (0..self.size()).step_by(self.panel_size()) {
                    let mut along = (first..).step_by(self.stride(place)).take(axis.values().len());
                    along.try_for_each(|point| self.group(point).map(drop))?;
                }
            }
        }
        axes.iter().try_for_each(|axis| self.check_in_use(axis.knob()))
    }

    /// Refuses a number that none of the boards has a use for, or a kind that never has NPCs. Its flat curve would
    /// look like a finding.
    fn check_in_use(self, knob: &Knob) -> Result<()> {
        let (&Knob::Setting(key), scenario) = (knob, &self.plan.scenario) else { return Ok(()) };
        if !knob.is_numeric() && key.kind().is_none() {
            return Ok(());
        }
        let (mut unplayable, mut refusal, mut is_overruled) = (None, None, false);
        for point in 0..self.size() {
            let Group { job: Job { rules, .. }, unplayable: fault, .. } = self.group(point)?;
            if fault.is_some() {
                unplayable = unplayable.or(fault);
            } else if let Some(Err(error)) = key.kind().map(|kind| scenario.check_kind(kind, &rules)) {
                refusal = Some(error);
            } else if knob.is_numeric() && value_in_use(&rules, key).is_none() {
                refusal = Some(
                    Error::input(format!("`{key}` does nothing on this board")).help("vary another key"),
                );
            } else if rules.overrules(key) {
                is_overruled = true;
            } else {
                return Ok(());
            }
        }
        if is_overruled {
            scenario.note_overruled(key);
            return Ok(());
        }
        // A kind may lack NPCs only because no point that has them is playable.
        unplayable.filter(|_| key.kind().is_some()).or(refusal).map_or(Ok(()), Err)
    }

    /// The number of points, over all panels.
    pub fn size(self) -> usize {
        self.plan.difficulties.len() * self.plan.bots.len() * self.panel_size()
    }

    pub fn panel_size(self) -> usize {
        self.stride(0) * self.axes[0].values().len()
    }

    /// How many points lie between one value of an axis and the next.
    pub fn stride(self, axis: usize) -> usize {
        self.axes[axis + 1..].iter().map(|later| later.values().len()).product()
    }

    /// What is varied, and its value at a point.
    pub fn values(self, point: usize) -> impl Iterator<Item = (&'a Knob, &'a Value)> {
        let axes = self.axes.iter().enumerate();
        axes.map(move |(place, axis)| {
            (axis.knob(), &axis.values()[point / self.stride(place) % axis.values().len()])
        })
    }

    /// The same as `KEY=VALUE`.
    pub fn assignments(self, point: usize) -> Vec<String> {
        self.values(point).map(|(knob, value)| format!("{knob}={value}")).collect()
    }

    /// The settings that a point changes.
    pub(super) fn changes(self, point: usize) -> Result<Settings> {
        let mut changes = Settings::default();
        for (knob, value) in self.values(point) {
            if let Knob::Setting(key) = knob {
                changes.set(*key, &value.to_string(), None)?;
            }
        }
        Ok(changes)
    }

    fn bot(self, point: usize) -> Result<BotSpec> {
        let usual = &self.plan.bots[point / self.panel_size() % self.plan.bots.len()];
        self.values(point).try_fold(usual.clone(), |bot, (knob, value)| match knob {
            Knob::Bot(parameter) => bot.with_parameter(parameter, &value.to_string()),
            Knob::Setting(_) => Ok(bot),
        })
    }

    fn difficulty_index(self, point: usize) -> usize {
        point / self.panel_size() / self.plan.bots.len()
    }

    /// A point's names. The further ones are the varied keys with their values.
    pub fn labels(self, point: usize) -> Labels {
        let (difficulty, _) = &self.plan.difficulties[self.difficulty_index(point)];
        let bot = self.bot(point).expect("the check has tried every value of every parameter");
        self.labels_with(&difficulty.name, &bot, point)
    }

    fn labels_with(self, difficulty: &str, bot: &BotSpec, point: usize) -> Labels {
        let more = self.values(point).map(|(knob, value)| (knob.to_string(), value.to_string())).collect();
        Labels { more, ..Labels::new(self.plan.scenario.name(), difficulty, bot.label()) }
    }

    /// A point's games. There are none where its settings contradict each other.
    pub fn group(self, point: usize) -> Result<Group> {
        let Plan { scenario, seeds, difficulties, .. } = self.plan;
        let ((difficulty, usual), bot) = (&difficulties[self.difficulty_index(point)], self.bot(point)?);
        let labels = self.labels_with(&difficulty.name, &bot, point);
        let settings = scenario.settings(difficulty).with(&self.changes(point)?);
        let (job, unplayable) = match scenario.resolve(&settings) {
            Ok(rules) => (Job::new(rules, bot, seeds.clone()), None),
            // Some points may be impossible, but a missing file is a mistake.
            Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => return Err(error),
            Err(error) => (Job::new(usual.clone(), bot, seeds.start..seeds.start), Some(error)),
        };
        Ok(Group { labels, unplayable, ..Group::new(self.plan, &difficulty.name, job) })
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
