//! Finds the table nearest to the designer's that meets its targets, and proves it on new seeds.

mod bounds;
mod choice;
mod confirm;
mod crowding;
mod goal;
mod keys;
mod limits;
mod miss;
mod model;
mod options;
mod outcome;
mod result;
mod search;
mod solve;
mod space;
mod trials;
mod worth;

pub use bounds::Bounds;
pub use options::TuneOptions;
pub use outcome::{Cause, Limit, Miss, Tuned, Tuning, Untuned, Worth};
pub use result::Tune;

use self::goal::Goal;
use self::solve::Finding;
use self::space::settings_of;
use self::trials::{Ledger, Trials};
use super::axis::{Knob, check_free, value_in_use};
use crate::analysis::batch::Runner;
use crate::analysis::plan::Plan;
use crate::analysis::sorting::{distinct, sort_by, sort_by_key};
use crate::error::{Error, Result};
use crate::formats::scenario::{Difficulty, Scenario};
use crate::game::board::Cell;
use crate::game::bots::BotSpec;
use crate::game::rng::Seed;
use crate::game::rules::{Key, Value};

/// Options that have been checked against their plan.
#[derive(Clone, Debug)]
pub struct Tuner {
    /// With the targets of the options.
    scenario: Scenario,
    options: TuneOptions,
    /// The keys that may move, and whether the user named them.
    keys: Vec<Key>,
    are_keys_named: bool,
    /// Whether the user chose the difficulties.
    are_rows_named: bool,
    bot: BotSpec,
    /// The search's first seed. Confirmations begin whole billions later.
    first_seed: Seed,
    /// A confirmation plays at least this many games.
    least_games: u64,
    /// The places in the scenario of the difficulties to tune, with their targets, easiest first.
    targets: Vec<(usize, f64)>,
}

impl Tuner {
    /// How many rows of a difficulty may get a confirmation, each on new seeds.
    pub const ATTEMPTS: u64 = 5;
    /// The confidence of each, so that all the attempts together risk 5%.
    pub const CONFIDENCE: f64 = 1.0 - 0.05 / Self::ATTEMPTS as f64;

    /// Checks the options. No game is played.
    pub fn new(plan: &Plan, options: &TuneOptions) -> Result<Self> {
        let (scenario, mut options) = (options.with_targets(plan)?, options.clone());
        let bot = options.checked_bot(plan)?;
        let (are_keys_named, are_rows_named) = (!options.vary.is_empty(), !plan.named.is_empty());
        let targets = targets(&scenario, &plan.named)?;
        if !are_keys_named {
            let table = targets.iter().map(|&(place, _)| scenario.rules(&scenario.difficulties()[place]));
            let keys = keys::default_keys(&scenario, &table.collect::<Result<Vec<_>>>()?);
            options.vary.extend(keys.into_iter().map(Bounds::usual));
        }
        let keys: Vec<Key> = options.vary.iter().map(|bounds| bounds.key).collect();
        check_free(&Vec::from_iter(keys.iter().copied().map(Knob::Setting)), &scenario)?;
        let (first_seed, least_games) = (plan.seeds.start, plan.games());
        let tuner = Self {
            scenario,
            options,
            keys,
            are_keys_named,
            are_rows_named,
            bot,
            first_seed,
            least_games,
            targets,
        };
        tuner.check_keys().map(|()| tuner)
    }

    /// The keys that may move.
    pub fn keys(&self) -> Vec<Key> {
        self.keys.clone()
    }

    /// Tunes each difficulty in turn, easiest first. The result is the same at any thread count.
    pub fn tune(&self, runner: &Runner) -> Result<Tuning> {
        // Bounds that leave a later difficulty no value are refused before any game.
        self.targets.iter().try_for_each(|&(place, target)| self.space(place, target, &[]).map(drop))?;
        let (mut scenario, mut done) = (self.scenario.clone(), Vec::new());
        for &(place, target) in &self.targets {
            let (difficulty, space) =
                (&self.scenario.difficulties()[place], self.space(place, target, &done)?);
            let mut trials = self.trials(runner, difficulty, target, &self.keys);
            let finding = solve::tune(&mut trials, &space, self.least_games)?;
            let mut tuned = self.tuned(difficulty, &trials, finding)?;
            worth::measure_worth(&mut trials, &space, &mut tuned)?;
            tuned.games_spent = trials.ledger.spent;

            let mut changes = settings_of(&self.keys, &tuned.new)?;
            let given = self.scenario.settings(difficulty);
            for (&key, old) in self.keys.iter().zip(&tuned.old) {
                // A kind's value that is left out would follow a tuned one of `npc`.
                if changes.get(key) == Some(old) && (key.kind().is_none() || given.get(key).is_some()) {
                    changes.remove(key);
                }
            }
            let new = Difficulty { settings: difficulty.settings.with(&changes), ..difficulty.clone() };
            tuned.dropped_npcs = self.dropped_npcs(difficulty, &new)?;
            scenario = scenario.with_difficulty(new);
            done.push(tuned);
        }
        let others = self.left_alone().map(|(_, row)| {
            let mut trials = self.trials(runner, row, 0.5, &[]);
            let rate = worth::present_rate(&mut trials)?;
            Ok(Untuned { rate, games: trials.ledger.spent, ..untuned(row) })
        });
        Ok(self.tuning(scenario, self.keys(), done, others.collect::<Result<_>>()?))
    }

    /// Judges the table as it is, by the standard that a tuned one must meet.
    pub fn check(&self, runner: &Runner) -> Result<Tuning> {
        let judged = self.targets.iter().map(|&(place, target)| {
            let difficulty = &self.scenario.difficulties()[place];
            let mut trials = self.trials(runner, difficulty, target, &[]);
            let finding = solve::check(&mut trials, self.least_games)?;
            self.tuned(difficulty, &trials, finding)
        });
        let aimless = self.left_alone().filter(|_| !self.are_rows_named).map(|(_, row)| untuned(row));
        Ok(self.tuning(self.scenario.clone(), Vec::new(), judged.collect::<Result<_>>()?, aimless.collect()))
    }

    /// The difficulties that are not to be tuned, with their places.
    fn left_alone(&self) -> impl Iterator<Item = (usize, &Difficulty)> {
        let rows = self.scenario.difficulties().iter().enumerate();
        rows.filter(|&(place, _)| self.targets.iter().all(|&(tuned, _)| tuned != place))
    }

    fn dropped_npcs(&self, old: &Difficulty, new: &Difficulty) -> Result<Vec<Cell>> {
        let drawn = |row| -> Result<Vec<Cell>> {
            let rules = self.rules_of(row)?;
            Ok(Vec::from_iter((0..rules.npc_total()).filter_map(|index| rules.fixed_spawn(index))))
        };
        let kept = distinct(drawn(new)?);
        Ok(drawn(old)?.into_iter().filter(|cell| kept.binary_search(cell).is_err()).collect())
    }

    fn present(&self, difficulty: &Difficulty, key: Key) -> Result<Value> {
        value_in_use(&*self.rules_of(difficulty)?, key).cloned().ok_or_else(|| {
            Error::input(format!("`{key}` does nothing on the board of `{}`", difficulty.name))
                .help("vary another key")
        })
    }

    fn trials<'a>(
        &'a self,
        runner: &'a Runner,
        row: &Difficulty,
        target: f64,
        keys: &'a [Key],
    ) -> Trials<'a> {
        let (scenario, bot, first_seed) = (&self.scenario, &self.bot, self.first_seed);
        let present = if keys.is_empty() { scenario.settings(row) } else { self.settings_of(row) };
        let goal = Goal::new(target, self.options.tolerance);
        Trials { runner, scenario, present, bot, keys, goal, first_seed, ledger: Ledger::default() }
    }

    fn tuned(&self, difficulty: &Difficulty, trials: &Trials, finding: Finding) -> Result<Tuned> {
        let Finding { attempt, attempts, miss } = finding;
        Ok(Tuned {
            name: difficulty.name.clone(),
            target: trials.goal.target,
            old: trials.keys.iter().map(|&key| self.present(difficulty, key)).collect::<Result<_>>()?,
            rate: attempt.rate(),
            seeds: attempt.seeds(),
            new: attempt.row,
            tally: attempt.tally,
            attempts,
            games_spent: trials.ledger.spent,
            miss,
            old_rate: None,
            worth: Vec::new(),
            dropped_npcs: Vec::new(),
        })
    }

    fn tuning(
        &self,
        scenario: Scenario,
        keys: Vec<Key>,
        mut rows: Vec<Tuned>,
        others: Vec<Untuned>,
    ) -> Tuning {
        sort_by_key(&mut rows, |tuned| scenario.difficulties().iter().position(|row| row.name == tuned.name));
        let (bot, tolerance) = (self.bot.clone(), self.options.tolerance);
        Tuning { scenario, bot, tolerance, keys, difficulties: rows, others }
    }
}

fn untuned(row: &Difficulty) -> Untuned {
    Untuned { name: row.name.clone(), target: row.target_win_rate, rate: None, games: 0 }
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
    sort_by(&mut targets, |a, b| b.1.total_cmp(&a.1));
    Ok(targets)
}
