//! Groups of games on shared seeds: the whole of `run`, and the first step of `bench` and `sweep`.

mod gather;
mod play;

use std::time::Duration;

pub(crate) use self::gather::Extras;
pub(crate) use self::play::Ongoing;
use crate::analysis::batch::Job;
use crate::analysis::closeup::{Closeup, Closeups, Study};
use crate::analysis::context::{Completion, Context};
use crate::analysis::hits::HitsByKind;
use crate::analysis::plan::Plan;
use crate::analysis::shards::Shard;
use crate::analysis::stats::Tally;
use crate::error::{Error, Result};
use crate::formats::output::csv::Labels;
use crate::game::engine::Outcome;
use crate::game::rules::Settings;

/// The games behind one row of a summary.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// Its names.
    pub labels: Labels,
    /// Its games.
    pub job: Job,
    /// What came of them.
    pub tally: Tally,
    /// Why it has no playable board. Only a sweep goes on after that.
    pub(crate) unplayable: Option<Error>,
    pub(crate) boards_drawn: u64,
    /// Who hit in its first games, if those were watched.
    pub(crate) hits: HitsByKind,
}

impl Group {
    pub(crate) fn new(plan: &Plan, difficulty: &str, job: Job) -> Self {
        let labels = Labels::new(plan.scenario.name(), difficulty, job.bot.label());
        Self {
            labels,
            job,
            tally: Tally::default(),
            unplayable: None,
            boards_drawn: 0,
            hits: HitsByKind::default(),
        }
    }
}

/// The result of `mazesim run`: the sums of each difficulty and bot.
pub struct Run {
    /// What was to be played.
    pub plan: Plan,
    /// By difficulty, then by bot.
    pub groups: Vec<Group>,
    /// Whether the runner's monitor stopped it. The tallies then count the games that were finished.
    pub is_interrupted: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) took: Duration,
    pub(crate) threads: usize,
    pub(crate) closeups: Option<Closeups>,
}

/// An outside bot that failed in some of its games.
pub(crate) struct FailedBot<'a> {
    pub label: &'a str,
    pub errors: u64,
    pub games: u64,
    pub is_given_up: bool,
}

impl Run {
    /// The command's default number of games.
    pub const GAMES: u64 = 10_000;

    /// Plays each difficulty with each bot; by default, with a few quick ones, `people`, and the bot that the
    /// scenario was tuned for, if that is at hand.
    pub fn play(plan: Plan, context: &mut Context) -> Result<Self> {
        let tuned_for = plan.scenario.tuned_for_bot().and_then(Result::ok).filter(|_| plan.bots.is_empty());
        let plan = plan.or_bots(&["astar", "wall-left", "average", "people"])?;
        let mut run = Self::new(tuned_for.into_iter().fold(plan, Plan::with_bot));
        let extras = Extras { studies: context.closeups, hits_by_kind: true, ..Extras::default() };
        let (_, studies) = run.play_groups(&|_, _| false, extras, context)?;
        run.add_closeups(studies, run.plan.leading_bot(), context)?;
        Ok(run)
    }

    /// A run that is yet to be played, with a group for each difficulty and bot.
    pub(crate) fn new(plan: Plan) -> Self {
        let mut groups = Vec::new();
        for (difficulty, rules) in &plan.difficulties {
            let jobs = plan.bots.iter().map(|bot| Job::new(rules.clone(), bot.clone(), plan.seeds.clone()));
            groups.extend(jobs.map(|job| Group::new(&plan, &difficulty.name, job)));
        }
        Self {
            plan,
            groups,
            is_interrupted: false,
            shard: None,
            took: Duration::ZERO,
            threads: 0,
            closeups: None,
        }
    }

    /// Makes a closer look of each group's study, if any were gathered. The one shown first is that of `bot`.
    pub(crate) fn add_closeups(&mut self, studies: Vec<Study>, bot: usize, context: &Context) -> Result<()> {
        if studies.is_empty() || self.is_interrupted {
            return Ok(());
        }
        let groups = self.groups.iter().zip(studies).map(|(Group { labels, job, .. }, study)| {
            let names = vec![labels.difficulty.clone(), job.bot.title()];
            Closeup { study, ..Closeup::new(&self.plan.scenario, names, job.clone(), &Settings::default()) }
        });
        let closeups = Closeups::new(&["Difficulty", "Bot"], groups.collect(), self.plan.middle_group(bot));
        self.closeups = Some(closeups.with_examples(context)?);
        Ok(())
    }

    /// Whether all of the plan was played here, and not just a shard or a beginning.
    pub(crate) fn is_whole(&self) -> bool {
        self.shard.is_none() && !self.is_interrupted
    }

    pub(crate) fn failed_bots(&self) -> Vec<FailedBot<'_>> {
        let mut bots: Vec<FailedBot> = Vec::new();
        for group in self.groups.iter().filter(|group| group.tally.count(Outcome::Error) > 0) {
            let label = &*group.labels.bot;
            let own = || self.groups.iter().filter(|group| group.labels.bot == label);
            if bots.iter().all(|bot| bot.label != label) {
                bots.push(FailedBot {
                    label,
                    errors: own().map(|group| group.tally.count(Outcome::Error)).sum(),
                    games: own().map(|group| group.tally.games()).sum(),
                    is_given_up: own().any(|group| group.job.bot.is_given_up()),
                });
            }
        }
        bots
    }

    pub(crate) fn completion(&self) -> Completion {
        match &self.failed_bots()[..] {
            _ if self.is_interrupted => Completion::Interrupted,
            [] => Completion::Done,
            bots if bots.iter().any(|bot| bot.errors == bot.games) => Completion::BotNeverWorked,
            _ => Completion::BotFailed,
        }
    }
}
