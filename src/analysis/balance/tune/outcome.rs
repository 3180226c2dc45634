//! What a tuning or a check found. Every figure here comes from seeds that the search never saw.

use std::ops::Range;

use crate::analysis::stats::{Estimate, Tally};
use crate::formats::scenario::Scenario;
use crate::game::board::Cell;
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
    /// The others, in the same order. A check lists those that it passed over for want of a target.
    pub others: Vec<Untuned>,
}

/// A difficulty that was left alone. Overrides apply to it all the same.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Untuned {
    /// Its name.
    pub name: String,
    /// Its target, if it has one.
    pub target: Option<f64>,
    /// Its win rate in the new scenario, with a 95% interval, unless it is unplayable or this is a check.
    pub rate: Option<Estimate>,
    /// The games that were played to find that.
    pub games: u64,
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
    /// The win rate with the new values, and its 99% interval, which allows for when the games stopped.
    pub rate: Estimate,
    /// The games behind that rate.
    pub tally: Tally,
    /// Their seeds.
    pub seeds: Range<Seed>,
    /// How many rows got a confirmation.
    pub attempts: u64,
    /// All the games played for this difficulty: to search, to confirm and to explain.
    pub games_spent: u64,
    /// Why the target is not met, if it is not.
    pub miss: Option<Miss>,
    /// The win rate with the old values, unless they are unplayable or this is a check.
    pub old_rate: Option<Estimate>,
    /// What each key does to the win rate, with the others at their new values.
    pub worth: Vec<Worth>,
    /// The cells of a level's drawn NPCs that a lower count takes away.
    pub dropped_npcs: Vec<Cell>,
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
    /// The rows that were tried, all over the box, fall on the same side of the target.
    OutOfReach {
        /// The ends of keys that are in the way.
        limits: Vec<Limit>,
        /// Whether harder rows were left out, because their boards are unplayable or nearly so.
        is_crowded: bool,
    },
    /// A row within the bounds is on target, but it would put the table out of order.
    Order {
        /// Those that it passes.
        limits: Vec<Limit>,
        /// Its value for each key.
        other: Vec<u64>,
        /// Its win rate.
        rate: Estimate,
    },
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
    /// Why it may go no further.
    pub cause: Cause,
}

/// What sets a [`Limit`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The key's bounds, given or usual.
    Bounds,
    /// The table's order with the difficulty of this name.
    Order(String),
    /// A level's drawn NPCs, which stay unless the count is varied by name.
    DrawnNpcs,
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
