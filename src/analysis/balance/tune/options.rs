//! What a tuning is asked for, beyond its plan.

use super::Bounds;
use super::confirm::{BLOCK, REPORT_BLOCK};
use crate::analysis::plan::Plan;
use crate::error::{Error, Result};
use crate::formats::scenario::{Difficulty, Scenario};
use crate::game::bots::BotSpec;
use crate::game::rng::SEED_LIMIT;
use crate::text::grouped;

/// What the tuner aims for, and what it may change. Start from the default.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TuneOptions {
    /// Targets in place of the scenario's own, each as `NAME=RATE`. With one difficulty, `RATE` is enough.
    pub targets: Vec<String>,
    /// The keys that may move. By default, the NPCs' count, timings and sight.
    pub vary: Vec<Bounds>,
    /// How far from its target a win rate may be, as a fraction. By default, one point.
    pub tolerance: f64,
    /// Whether a harder difficulty may be gentler than an easier one in a varied key.
    pub unordered: bool,
    /// Whether to judge the present table, and change nothing.
    pub check: bool,
}

impl Default for TuneOptions {
    fn default() -> Self {
        Self {
            targets: Vec::new(),
            vary: Vec::new(),
            tolerance: Scenario::TOLERANCE,
            unordered: false,
            check: false,
        }
    }
}

impl TuneOptions {
    /// The one bot to tune for, if the tolerance and the plan's seeds are within their limits.
    pub(super) fn checked_bot(&self, plan: &Plan) -> Result<BotSpec> {
        let seed_limit = SEED_LIMIT - (REPORT_BLOCK + 1) * BLOCK;
        if plan.bots.len() > 1 {
            Err(Error::input(format!("a table is tuned for one bot, but {} are named", plan.bots.len()))
                .help("choose one; the report shows how `people` fare as well"))
        } else if !(0.001..=0.25).contains(&self.tolerance) {
            Err(Error::input("the tolerance must be from 0.1 to 25 points")
                .help("it counts points of win rate: 1 allows 64% to 66% for a target of 65%"))
        } else if plan.seeds.start > seed_limit {
            Err(Error::input("too few seeds follow the first one")
                .help(format!("begin at {} or below", grouped(seed_limit))))
        } else if plan.games() > BLOCK {
            Err(Error::input(format!("a confirmation plays at most {} games", grouped(BLOCK)))
                .help("leave the number out, and the tuner chooses it"))
        } else if self.checks_for_average(plan) {
            BotSpec::parse("average")
        } else {
            Ok(plan.clone().or_usual_bot()?.bots.remove(0))
        }
    }

    /// Whether this checks a table that does not say whom it was tuned for. Such tables were tuned for `average`.
    pub(super) fn checks_for_average(&self, plan: &Plan) -> bool {
        self.check && plan.bots.is_empty() && plan.scenario.tuned_for().is_none()
    }

    /// The plan's scenario with these targets.
    pub(super) fn with_targets(&self, plan: &Plan) -> Result<Scenario> {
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
