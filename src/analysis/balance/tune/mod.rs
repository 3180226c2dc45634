//! Finds the table nearest to the designer's that meets its targets, and proves it on new seeds.

mod approach;
mod bounds;
mod confirm;
mod explain;
mod model;
mod outcome;
mod search;
mod space;
mod trials;

pub use bounds::Bounds;
pub use outcome::{Limit, Miss, Tuned, Tuning, Worth};

use self::bounds::{DEFAULT_KEYS, rises_with_difficulty};
use self::confirm::{BLOCK, Finding, REPORT_BLOCK};
use self::space::{Ladder, Space};
use self::trials::{Goal, Ledger, Trials};
use super::axis::{Knob, check_free, value_in_use};
use crate::analysis::batch::Runner;
use crate::error::{Error, Result};
use crate::formats::scenario::{Difficulty, Scenario};
use crate::game::bots::BotSpec;
use crate::game::rng::{SEED_LIMIT, Seed};
use crate::game::rules::{Key, Value};
use crate::text::grouped;

/// What to tune. The targets are the scenario's own.
#[derive(Clone, Debug)]
pub struct Request {
    /// Who plays.
    pub bot: BotSpec,
    /// The difficulties to tune. If none is named, all that have a target.
    pub difficulties: Vec<String>,
    /// The keys that may move. If none is named, the NPCs' count, timings and sight.
    pub vary: Vec<Bounds>,
    /// How far from its target a win rate may be, as a fraction.
    pub tolerance: f64,
    /// Whether no harder difficulty may be gentler in a varied key.
    pub ordered: bool,
    /// The search's first seed. Confirmations begin whole billions later.
    pub first_seed: Seed,
    /// A confirmation plays at least this many games.
    pub least_games: u64,
}

impl Request {
    /// The usual request: an ordered table, within one point.
    pub fn new(bot: BotSpec) -> Self {
        let (difficulties, vary) = Default::default();
        Self { bot, difficulties, vary, tolerance: 0.01, ordered: true, first_seed: 0, least_games: 0 }
    }

    fn validate(&self) -> Result<()> {
        let seed_limit = SEED_LIMIT - (REPORT_BLOCK + 1) * BLOCK;
        if !(0.001..=0.25).contains(&self.tolerance) {
            Err(Error::input("the tolerance must be from 0.1 to 25 points")
                .help("it counts points of win rate: 1 allows 64% to 66% for a target of 65%"))
        } else if self.first_seed > seed_limit {
            Err(Error::input("too few seeds follow the first one")
                .help(format!("begin at {} or below", grouped(seed_limit))))
        } else if self.least_games > BLOCK {
            Err(Error::input(format!("a confirmation plays at most {} games", grouped(BLOCK)))
                .help("leave the number out, and the tuner chooses it"))
        } else {
            Ok(())
        }
    }
}

/// A request that has been checked against its scenario.
///
/// ```
/// use mazesim::analysis::balance::{Request, Tuner};
/// use mazesim::{BotSpec, Runner, Scenario};
///
/// let scenario = Scenario::from_toml("mine", "[difficulty.fair]\ntarget_win_rate = 0.8")?;
/// let request = Request { tolerance: 0.05, ..Request::new(BotSpec::parse("astar")?) };
/// let tuning = Tuner::new(scenario, request)?.tune(&Runner::new(None)?)?;
/// assert!(tuning.is_met());
/// println!("{}", tuning.scenario.to_toml(".".as_ref())?);
/// # Ok::<(), mazesim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tuner {
    scenario: Scenario,
    request: Request,
    /// The places in the scenario of the difficulties to tune, with their targets, easiest first.
    targets: Vec<(usize, f64)>,
}

impl Tuner {
    /// How many confirmations a difficulty gets, each on new seeds.
    pub const ATTEMPTS: u64 = 5;
    /// The confidence of each, so that all the attempts together risk 5%.
    pub const CONFIDENCE: f64 = 1.0 - 0.05 / Self::ATTEMPTS as f64;

    /// Checks the request. No game is played.
    pub fn new(scenario: Scenario, mut request: Request) -> Result<Self> {
        request.validate()?;
        if request.vary.is_empty() {
            let free = DEFAULT_KEYS.into_iter().filter(|&key| scenario.overrides().get(key).is_none());
            request.vary.extend(free.map(Bounds::usual));
        }
        let knobs: Vec<Knob> = request.vary.iter().map(|bounds| Knob::Setting(bounds.key)).collect();
        check_free(&knobs, &scenario)?;
        Ok(Self { targets: targets(&scenario, &request.difficulties)?, scenario, request })
    }

    /// The keys that may move.
    pub fn keys(&self) -> Vec<Key> {
        self.request.vary.iter().map(|bounds| bounds.key).collect()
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
            let finding = confirm::tune(&mut trials, self.request.least_games)?;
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
            let finding = confirm::check(&mut trials, self.request.least_games)?;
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
        for (index, bounds) in self.request.vary.iter().enumerate() {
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
            for (value, is_upper, other) in limits.into_iter().filter(|_| self.request.ordered) {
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
        let Request { ref bot, tolerance, first_seed, .. } = self.request;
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
        Tuning {
            scenario,
            bot: self.request.bot.clone(),
            tolerance: self.request.tolerance,
            keys,
            difficulties,
        }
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
