//! Finds the table nearest to the designer's that meets its targets, and proves it on new seeds.

mod approach;
mod bounds;
mod confirm;
mod explain;
mod model;
mod options;
mod outcome;
mod result;
mod search;
mod space;
mod trials;

pub use bounds::Bounds;
pub use options::TuneOptions;
pub use outcome::{Limit, Miss, Tuned, Tuning, Worth};
pub use result::Tune;

use self::bounds::{DEFAULT_KEYS, rises_with_difficulty};
use self::confirm::Finding;
use self::space::{Ladder, Space};
use self::trials::{Goal, Ledger, Trials};
use super::axis::{Knob, check_free, value_in_use};
use crate::analysis::batch::Runner;
use crate::analysis::plan::Plan;
use crate::error::{Error, Result};
use crate::formats::scenario::{Difficulty, Scenario};
use crate::game::bots::BotSpec;
use crate::game::rng::Seed;
use crate::game::rules::{Key, Value};

/// Options that have been checked against their plan.
#[derive(Clone, Debug)]
pub struct Tuner {
    /// With the targets of the options.
    scenario: Scenario,
    options: TuneOptions,
    bot: BotSpec,
    /// The search's first seed. Confirmations begin whole billions later.
    first_seed: Seed,
    /// A confirmation plays at least this many games.
    least_games: u64,
    /// The places in the scenario of the difficulties to tune, with their targets, easiest first.
    targets: Vec<(usize, f64)>,
}

impl Tuner {
    /// How many confirmations a difficulty gets, each on new seeds.
    pub const ATTEMPTS: u64 = 5;
    /// The confidence of each, so that all the attempts together risk 5%.
    pub const CONFIDENCE: f64 = 1.0 - 0.05 / Self::ATTEMPTS as f64;

    /// Checks the options. No game is played.
    pub fn new(plan: &Plan, options: &TuneOptions) -> Result<Self> {
        let (scenario, mut options) = (options.with_targets(plan)?, options.clone());
        let bot = options.checked_bot(plan)?;
        if options.vary.is_empty() {
            let free = DEFAULT_KEYS.into_iter().filter(|&key| scenario.overrides().get(key).is_none());
            options.vary.extend(free.map(Bounds::usual));
        }
        let knobs: Vec<Knob> = options.vary.iter().map(|bounds| Knob::Setting(bounds.key)).collect();
        check_free(&knobs, &scenario)?;
        let targets = targets(&scenario, &plan.named)?;
        Ok(Self { scenario, options, bot, first_seed: plan.seeds.start, least_games: plan.games(), targets })
    }

    /// The keys that may move.
    pub fn keys(&self) -> Vec<Key> {
        self.options.vary.iter().map(|bounds| bounds.key).collect()
    }

    /// Tunes each difficulty in turn, easiest first. The result is the same at any thread count.
    pub fn tune(&self, runner: &Runner) -> Result<Tuning> {
        // Bounds that leave a later difficulty no value are refused before any game.
        self.targets.iter().try_for_each(|&(place, target)| self.space(place, target, &[]).map(drop))?;
        let (mut scenario, mut done) = (self.scenario.clone(), Vec::new());
        for &(place, target) in &self.targets {
            let (difficulty, space) =
                (&self.scenario.difficulties()[place], self.space(place, target, &done)?);
            let mut trials = self.trials(runner, difficulty, target, &space);
            let finding = confirm::tune(&mut trials, self.least_games)?;
            let mut tuned = self.tuned(difficulty, &trials, finding)?;
            explain::explain(&mut trials, &mut tuned)?;
            tuned.games_spent = trials.ledger.spent;

            let mut changes = space.settings(&tuned.new)?;
            for (key, old) in self.keys().into_iter().zip(&tuned.old) {
                if changes.get(key) == Some(old) {
                    changes.remove(key);
                }
            }
            let settings = difficulty.settings.with(&changes);
            scenario = scenario.with_difficulty(Difficulty { settings, ..difficulty.clone() });
            done.push(tuned);
        }
        Ok(self.tuning(scenario, self.keys(), done))
    }

    /// Judges the table as it is, by the standard that a tuned one must meet.
    pub fn check(&self, runner: &Runner) -> Result<Tuning> {
        let space = Space { ladders: Vec::new() };
        let judged = self.targets.iter().map(|&(place, target)| {
            let difficulty = &self.scenario.difficulties()[place];
            let mut trials = self.trials(runner, difficulty, target, &space);
            let finding = confirm::check(&mut trials, self.least_games)?;
            self.tuned(difficulty, &trials, finding)
        });
        Ok(self.tuning(self.scenario.clone(), Vec::new(), judged.collect::<Result<_>>()?))
    }

    fn present(&self, difficulty: &Difficulty, key: Key) -> Result<Value> {
        value_in_use(&*self.scenario.rules(difficulty)?, key).cloned().ok_or_else(|| {
            Error::input(format!("`{key}` does nothing on the board of `{}`", difficulty.name))
                .help("vary another key")
        })
    }

    /// What a difficulty may become, given those that are `done` and those that stay as they are.
    fn space(&self, place: usize, target: f64, done: &[Tuned]) -> Result<Space> {
        let all = self.scenario.difficulties();
        let table = all.iter().map(|row| self.scenario.rules(row)).collect::<Result<Vec<_>>>()?;
        let (name, mut ladders) = (&all[place].name, Vec::new());
        // No leash at all is longer than any.
        let size = |value: &Value| value.as_number().unwrap_or(u64::MAX);
        for (index, bounds) in self.options.vary.iter().enumerate() {
            let (key, present) = (bounds.key, self.present(&all[place], bounds.key)?);
            if bounds.is_usual() && present.as_number().is_none() {
                let cause = format!("`{key}` is {present} in `{name}`, and a tuned value is always a number");
                return Err(Error::input(cause).help(format!("to replace it, give values: {key}=LOW..HIGH")));
            }
            let rises = rises_with_difficulty(key);
            let easier = done.iter().filter(|other| other.target > target);
            let mut limits: Vec<_> =
                easier.map(|other| (Value::Number(other.new[index]), !rises, &*other.name)).collect();
            for (at, other) in
                all.iter().enumerate().filter(|&(at, _)| self.targets.iter().all(|row| row.0 != at))
            {
                let Some(value) = value_in_use(&table[at], key) else { continue };
                let is_upper = other.target_win_rate.map_or(at > place, |rate| rate < target) == rises;
                // A difficulty that is left alone holds only an order that the table already has.
                let (lower, upper) = if is_upper { (&present, value) } else { (value, &present) };
                if size(lower) <= size(upper) {
                    limits.push((value.clone(), is_upper, &other.name));
                }
            }
            let mut ladder = Ladder::new(key, bounds.values(&table), present.as_number());
            for (value, is_upper, other) in limits.into_iter().filter(|_| !self.options.unordered) {
                if !ladder.hold(size(&value), is_upper, other) {
                    let cause = format!(
                        "no allowed `{key}` keeps `{name}` in order with `{other}`, which has {value}"
                    );
                    return Err(Error::input(cause).help("widen its bounds, or give --unordered"));
                }
            }
            ladders.push(ladder);
        }
        Ok(Space { ladders })
    }

    fn trials<'a>(
        &'a self,
        runner: &'a Runner,
        difficulty: &Difficulty,
        target: f64,
        space: &'a Space,
    ) -> Trials<'a> {
        let (bot, tolerance, first_seed) = (&self.bot, self.options.tolerance, self.first_seed);
        let (scenario, goal) = (&self.scenario, Goal { target, tolerance });
        let (present, ledger) = (scenario.settings(difficulty), Ledger::default());
        Trials { runner, scenario, present, bot, space, goal, first_seed, ledger }
    }

    fn tuned(&self, difficulty: &Difficulty, trials: &Trials, finding: Finding) -> Result<Tuned> {
        let old = trials.space.ladders.iter().map(|ladder| self.present(difficulty, ladder.key));
        Ok(Tuned {
            name: difficulty.name.clone(),
            target: trials.goal.target,
            old: old.collect::<Result<_>>()?,
            rate: finding.judged.rate(),
            new: finding.judged.row,
            tally: finding.judged.tally,
            seeds: finding.judged.seeds,
            attempts: finding.attempts,
            games_spent: trials.ledger.spent,
            miss: finding.miss,
            old_rate: None,
            worth: Vec::new(),
            presets: Vec::new(),
        })
    }

    fn tuning(&self, scenario: Scenario, keys: Vec<Key>, mut difficulties: Vec<Tuned>) -> Tuning {
        difficulties
            .sort_by_key(|tuned| scenario.difficulties().iter().position(|row| row.name == tuned.name));
        Tuning { scenario, bot: self.bot.clone(), tolerance: self.options.tolerance, keys, difficulties }
    }
}

/// The place and target of each difficulty to tune, easiest first.
fn targets(scenario: &Scenario, names: &[String]) -> Result<Vec<(usize, f64)>> {
    let named = names.iter().map(|name| scenario.difficulty(name)).collect::<Result<Vec<_>>>()?;
    let rows = scenario.difficulties().iter().enumerate();
    let chosen = rows.filter(|(_, row)| named.is_empty() || named.contains(row));
    let mut targets: Vec<_> = chosen.filter_map(|(place, row)| Some((place, row.target_win_rate?))).collect();
    let aimless = named.into_iter().find(|row| row.target_win_rate.is_none());
    if let Some(Difficulty { name, .. }) =
        aimless.or(scenario.difficulties().first().filter(|_| targets.is_empty()))
    {
        return Err(Error::input(format!("the difficulty `{name}` has no target"))
            .help(format!("give it a target_win_rate, or give --target {name}=65%")));
    }
    targets.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(targets)
}
