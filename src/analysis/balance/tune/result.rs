//! The tuner's findings, with what a report needs beside them.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::{TuneOptions, Tuner, Tuning};
use crate::analysis::batch::{Job, Runner};
use crate::analysis::closeup::{Closeup, Closeups};
use crate::analysis::context::{Context, Notice};
use crate::analysis::plan::Plan;
use crate::analysis::population::PeopleSurvey;
use crate::error::{ErrorKind, Result};
use crate::game::bots::{BotSpec, people};
use crate::game::rules::Settings;

/// The result of `mazesim tune`: the table nearest to the designer's that meets its targets.
pub struct Tune {
    /// What was asked for.
    pub plan: Plan,
    /// What was found.
    pub tuning: Tuning,
    /// How `people` fare at each of its difficulties that can be played, by name.
    pub surveys: Vec<(String, PeopleSurvey)>,
    /// Whether `average` played because a checked table does not name its bot.
    pub(crate) assumes_average: bool,
    /// The files that take the table, if it meets its targets.
    pub(crate) table_files: Vec<PathBuf>,
    pub(crate) took: Duration,
    pub(crate) closeups: Option<Closeups>,
}

impl Tune {
    /// The command's default number of games, which leaves their number to the tuner.
    pub const GAMES: u64 = 1;

    /// Tunes for the plan's one bot; by default its [usual one](Plan::or_usual_bot). The search begins at the
    /// plan's first seed, and a confirmation plays at least as many games as the plan has.
    pub fn play(plan: Plan, options: &TuneOptions, context: &mut Context) -> Result<Self> {
        let (tuner, began) = (Tuner::new(&plan, options)?, Instant::now());
        (context.notify)(Notice::Playing(None));
        let mut tuning =
            if options.check { tuner.check(&context.runner) } else { tuner.tune(&context.runner) }?;
        tuning.scenario = tuning.scenario.with_tuned_for(&tuning.bot);
        let (surveys, assumes_average) =
            (surveys(&mut tuning, &context.runner)?, options.checks_for_average(&plan));
        let mut tune = Self {
            plan,
            tuning,
            surveys,
            assumes_average,
            table_files: Vec::new(),
            took: began.elapsed(),
            closeups: None,
        };
        if context.closeups {
            tune.closeups = Some(tune.old_and_new()?.sampled(tune.games(), context)?);
        }
        Ok(tune)
    }

    /// All the games that it took.
    pub fn games(&self) -> u64 {
        let others = self.tuning.others.iter().map(|row| row.games);
        self.tuning.difficulties.iter().map(|tuned| tuned.games_spent).chain(others).sum()
    }

    pub(crate) fn is_check(&self) -> bool {
        self.tuning.keys.is_empty()
    }

    /// What to call the resulting table. One that misses a target is not saved, so it is no new one.
    pub(crate) fn table_word(&self) -> &'static str {
        match self.tuning.is_met() {
            _ if self.is_check() => "present",
            true => "new",
            false => "nearest",
        }
    }

    fn old_and_new(&self) -> Result<Closeups> {
        let (Self { plan, tuning, .. }, mut groups) = (self, Vec::new());
        for tuned in &tuning.difficulties {
            let changes = tuning.keys.iter().zip(&tuned.new).map(|(key, new)| format!("{key}={new}"));
            let new = (self.table_word(), &tuning.scenario, Settings::parse(changes)?);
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

/// Surveys the tuned population, or the bundled one if the table was tuned for another bot.
fn surveys(tuning: &mut Tuning, runner: &Runner) -> Result<Vec<(String, PeopleSurvey)>> {
    let bot =
        if PeopleSurvey::suits(&tuning.bot) { tuning.bot.clone() } else { BotSpec::parse(people::NAME)? };
    let mut surveys = Vec::new();
    for tuned in &mut tuning.difficulties {
        let rules = tuning.scenario.rules(tuning.scenario.difficulty(&tuned.name)?)?;
        // A rough tuning gets a rough survey, which so stays a small share of the time.
        let games = (tuned.games_spent / 10).clamp(1200, 4800);
        let job = Job::new(rules, bot.clone(), tuned.seeds.start..tuned.seeds.start + games);
        let mut survey = match PeopleSurvey::play(&job, runner) {
            Err(error) if error.kind() == ErrorKind::NoPlayableBoard => continue,
            survey => survey?,
        };
        if PeopleSurvey::suits(&tuning.bot) {
            survey.everybody = tuned.rate;
        }
        tuned.games_spent += survey.games;
        surveys.push((tuned.name.clone(), survey));
    }
    Ok(surveys)
}
