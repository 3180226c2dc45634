//! What a tuning or a check found. Every figure here comes from seeds that the search never saw.

use std::ops::Range;

use crate::analysis::stats::{Estimate, Tally};
use crate::formats::scenario::Scenario;
use crate::game::bots::BotSpec;
use crate::game::rng::Seed;
use crate::game::rules::{Key, Value};

/// The result for a whole table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// The scenario with the new table. Where a target was missed, it has the nearest row found.
    pub scenario: Scenario,
    /// Who played.
    pub bot: BotSpec,
    /// How far from its target a win rate may be, as a fraction.
    pub tolerance: f64,
    /// The keys that were free to move. A check has none.
    pub keys: Vec<Key>,
    /// The difficulties that have a target, in the scenario's order.
    pub difficulties: Vec<Tuned>,
}

impl Tuning {
    /// Whether every target is met.
    pub fn is_met(&self) -> bool {
        self.difficulties.iter().all(Tuned::is_met)
    }
}

/// The result for one difficulty.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The difficulty's name.
    pub name: String,
    /// The win rate that was wanted.
    pub target: f64,
    /// The value that each of the [`keys`](Tuning::keys) had.
    pub old: Vec<Value>,
    /// The value that each has now.
    pub new: Vec<u64>,
    /// The win rate with the new values, and its 99% interval.
    pub rate: Estimate,
    /// The games behind that rate.
    pub tally: Tally,
    /// Their seeds.
    pub seeds: Range<Seed>,
    /// How many confirmations were tried.
    pub attempts: u64,
    /// All the games played for this difficulty: to search, to confirm and to explain.
    pub games_spent: u64,
    /// Why the target is not met, if it is not.
    pub miss: Option<Miss>,
    /// The win rate with the old values, unless they are unplayable or this is a check.
    pub old_rate: Option<Estimate>,
    /// What each key does to the win rate, with the others at their new values.
    pub worth: Vec<Worth>,
    /// How the other skill presets fare with the new values.
    pub presets: Vec<(&'static str, Estimate)>,
}

impl Tuned {
    /// Whether the whole interval lies within the tolerance of the target.
    pub fn is_met(&self) -> bool {
        self.miss.is_none()
    }
}

/// Why a target is not met.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Miss {
    /// Every row that was tried falls on the same side of the target. These limits are in the way.
    OutOfReach(Vec<Limit>),
    /// The target lies in a gap between the nearest row and this one.
    BetweenSteps {
        /// The other row's value for each key.
        other: Vec<u64>,
        /// Its win rate.
        rate: Estimate,
    },
    /// The rate is too near the edge of the tolerance to be shown on either side of it.
    Unconfirmed,
    /// A check showed the rate to be outside the tolerance.
    OffTarget,
}

/// An end of a key's values, beyond which the win rate should come nearer to the target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limit {
    /// The key.
    pub key: Key,
    /// Its last allowed value.
    pub value: u64,
    /// Whether that is its greatest.
    pub is_upper: bool,
    /// The difficulty that it may not pass, if that is the reason and not its bounds.
    pub held_by: Option<String>,
}

/// The effect of one key: of its change or, if it has not changed, of a step from where it stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Worth {
    /// The key.
    pub key: Key,
    /// One value.
    pub from: Value,
    /// The other.
    pub to: u64,
    /// Whether the new table makes this change.
    pub is_made: bool,
    /// What the change adds to the win rate, with its 95% interval.
    pub gain: Estimate,
}
