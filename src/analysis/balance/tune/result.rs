//! The tuner's findings, with what a report needs beside them.

use std::time::{Duration, Instant};

use super::{TuneOptions, Tuner, Tuning};
use crate::analysis::batch::Job;
use crate::analysis::closeup::{Closeup, Closeups};
use crate::analysis::context::{Context, Notice};
use crate::analysis::plan::Plan;
use crate::error::Result;
use crate::game::rules::Settings;

/// The result of `mazesim tune`: the table nearest to the designer's that meets its targets.
pub struct Tune {
    /// What was asked for.
    pub plan: Plan,
    /// What was found.
    pub tuning: Tuning,
    pub(crate) took: Duration,
    pub(crate) closeups: Option<Closeups>,
}

impl Tune {
    /// The command's default number of games, which leaves their number to the tuner.
    pub const GAMES: u64 = 1;

    /// Tunes for the plan's one bot; by default `average`. The search begins at the plan's first seed, and a
    /// confirmation plays at least as many games as the plan has.
    pub fn play(plan: Plan, options: &TuneOptions, context: &mut Context) -> Result<Self> {
        let (tuner, began) = (Tuner::new(&plan, options)?, Instant::now());
        (context.notify)(Notice::Playing(None));
        let tuning = if options.check { tuner.check(&context.runner) } else { tuner.tune(&context.runner) }?;
        let mut tune = Self { plan, tuning, took: began.elapsed(), closeups: None };
        if context.closeups {
            tune.closeups = Some(tune.old_and_new()?.sampled(tune.games(), context)?);
        }
        Ok(tune)
    }

    /// All the games that it took.
    pub fn games(&self) -> u64 {
        self.tuning.difficulties.iter().map(|tuned| tuned.games_spent).sum()
    }

    pub(crate) fn is_check(&self) -> bool {
        self.tuning.keys.is_empty()
    }

    fn old_and_new(&self) -> Result<Closeups> {
        let (Self { plan, tuning, .. }, mut groups) = (self, Vec::new());
        for tuned in &tuning.difficulties {
            let changes = tuning.keys.iter().zip(&tuned.new).map(|(key, new)| format!("{key}={new}"));
            let new = (
                if self.is_check() { "present" } else { "new" },
                &tuning.scenario,
                Settings::parse(changes)?,
            );
            let old = tuned.old_rate.map(|_| ("old", &plan.scenario, Settings::default()));
            for (table, scenario, changes) in [new].into_iter().chain(old) {
                let rules = scenario.rules(scenario.difficulty(&tuned.name)?)?;
                let job = Job::new(rules, tuning.bot.clone(), tuned.seeds.clone());
                groups.push(Closeup::new(
                    &plan.scenario,
                    vec![tuned.name.clone(), table.into()],
                    job,
                    &changes,
                ));
            }
        }
        Ok(Closeups::new(&["Difficulty", "Table"], groups, 0))
    }
}
