//! From a plan to the tuner's request, and from the tuner's findings to the result of `tune`.

use std::time::{Duration, Instant};

use super::{Bounds, DEFAULT_BOT, Request, Tuner, Tuning};
use crate::analysis::batch::Job;
use crate::analysis::closeup::{Closeup, Closeups};
use crate::analysis::context::{Context, Notice};
use crate::analysis::plan::Plan;
use crate::error::{Error, Result};
use crate::formats::scenario::{Difficulty, Scenario};
use crate::game::rules::Settings;

/// What the tuner aims for, and what it may change. Start from the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TuneOptions {
    /// Targets in place of the scenario's own, each as `NAME=RATE`. With one difficulty, `RATE` is enough.
    pub targets: Vec<String>,
    /// The keys that may move. By default, the NPCs' count, timings and sight.
    pub vary: Vec<Bounds>,
    /// How far from its target a win rate may be, as a fraction. By default, one point.
    pub tolerance: Option<f64>,
    /// Whether a harder difficulty may be gentler than an easier one in a varied key.
    pub unordered: bool,
    /// Whether to judge the present table, and change nothing.
    pub check: bool,
}

/// The result of `mazesim tune`: the table nearest to the designer's that meets its targets.
pub struct Tune {
    /// What was asked for.
    pub plan: Plan,
    /// What was found.
    pub tuning: Tuning,
    pub(crate) took: Duration,
    pub(crate) closeups: Option<Closeups>,
}

impl TuneOptions {
    /// Checks the options against the plan. No game is played.
    #[doc(hidden)]
    pub fn tuner(&self, plan: &Plan) -> Result<Tuner> {
        let scenario = self.with_targets(plan)?;
        let bots = plan.clone().or_bots(&[DEFAULT_BOT])?.bots;
        let [bot] = &bots[..] else {
            return Err(Error::input(format!("a table is tuned for one bot, but {} are named", bots.len()))
                .help("choose one; the report shows how the skill presets fare as well"));
        };
        let usual = Request::new(bot.clone());
        let request = Request {
            difficulties: plan.named.clone(),
            vary: self.vary.clone(),
            tolerance: self.tolerance.unwrap_or(usual.tolerance),
            ordered: !self.unordered,
            first_seed: plan.seeds.start,
            least_games: plan.games(),
            ..usual
        };
        Tuner::new(scenario, request)
    }

    fn with_targets(&self, plan: &Plan) -> Result<Scenario> {
        let (mut scenario, chosen) = (plan.scenario.clone(), plan.chosen());
        for target in &self.targets {
            let (name, rate) = match (target.rsplit_once('='), &chosen[..]) {
                (Some((name, rate)), _) => (name.trim(), rate),
                (None, [only]) => (&*only.name, &**target),
                (None, _) => {
                    return Err(Error::input(format!("the target `{target}` is not NAME=RATE"))
                        .help(format!("write, say, --target {}=65%", chosen[0].name)));
                }
            };
            let target_win_rate = Some(Difficulty::parse_rate(rate)?);
            let difficulty = Difficulty { target_win_rate, ..scenario.difficulty(name)?.clone() };
            if !chosen.iter().any(|row| row.is_named(name)) {
                let cause = format!("`{name}` is given a target, but --difficulty leaves it out");
                return Err(Error::input(cause).help("name it with --difficulty too, or drop its target"));
            }
            scenario = scenario.with_difficulty(difficulty);
        }
        Ok(scenario)
    }
}

impl Tune {
    /// The command's default number of games, which leaves their number to the tuner.
    pub const GAMES: u64 = 1;

    /// Tunes for the plan's one bot; by default `average`. The search begins at the plan's first seed, and a
    /// confirmation plays at least as many games as the plan has.
    pub fn play(plan: Plan, options: &TuneOptions, context: &mut Context) -> Result<Self> {
        let (tuner, began) = (options.tuner(&plan)?, Instant::now());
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
