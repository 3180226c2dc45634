//! The keys that the tuner may move, and how far.

use std::str::FromStr;
use std::sync::Arc;

use crate::analysis::balance::{Axis, Knob};
use crate::error::{Error, Result};
use crate::game::rules::{Key, Rules, Value};

/// A key that may move, read from `KEY=LOW..HIGH[:STEP]`, `KEY=A,B,C`, or `KEY` alone for its usual values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub(super) key: Key,
    /// In rising order.
    given: Option<Vec<u64>>,
}

impl FromStr for Bounds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refuse = |cause: String| Error::input(cause).help("`mazesim sweep` can vary it");
        let key = match text.split('=').next().unwrap_or(text).parse()? {
            knob @ Knob::Setting(key) if knob.is_numeric() => key,
            Knob::Setting(key) => {
                return Err(refuse(format!("`{key}` is not a number, so it cannot be tuned")));
            }
            knob => return Err(refuse(format!("`{knob}` belongs to the player, not to a difficulty table"))),
        };
        if !text.contains('=') {
            return Ok(Self::usual(key));
        }
        let numbers: Option<Vec<u64>> = text.parse::<Axis>()?.values().iter().map(Value::as_number).collect();
        let mut numbers = numbers.ok_or_else(|| refuse(format!("`{key}` can be tuned only to numbers")))?;
        numbers.sort_unstable();
        Ok(Self { key, given: Some(numbers) })
    }
}

impl Bounds {
    pub(super) fn usual(key: Key) -> Self {
        Self { key, given: None }
    }

    /// Whether it allows any value above 0.
    pub(super) fn reaches_above_zero(&self) -> bool {
        self.given.as_ref().is_none_or(|values| values.last() > Some(&0))
    }

    pub(super) fn is_usual(&self) -> bool {
        self.given.is_none()
    }

    /// The allowed values in rising order. The usual ones take in whatever the `table` has now.
    pub(super) fn values(&self, table: &[Arc<Rules>]) -> Vec<u64> {
        if let Some(given) = &self.given {
            return given.clone();
        }
        let present: Vec<u64> =
            table.iter().filter_map(|row| row.settings().get(self.key)?.as_number()).collect();
        let least = present.iter().copied().min().unwrap_or(0);
        let most = present.iter().copied().max().unwrap_or(0);
        let cells = table.iter().map(|row| row.cell_count()).min().unwrap_or(0);
        let (low, high, step) = match self.key.ordinary() {
            Key::NpcCount => (0, (4 * most).max(90).min(cells / 5), 1),
            Key::MoveMs => (100, 1500, 10),
            Key::ChaseMs => (50, 500, 10),
            Key::Sight => (1, 6, 1),
            Key::Leash => (0, 10, 1),
            Key::Obstacles => (0, cells / 3, (cells / 1000).max(1)),
            Key::Hearts => (1, 9, 1),
            Key::StepMs => (80, 400, 5),
            Key::InvincibleMs => (100, 2000, 20),
            _ => (least / 2, 2 * most, (least / 100).max(most / 10_000).max(1)),
        };
        let steps = (low..=high.max(most)).step_by(step as usize);
        let mut values: Vec<u64> = steps.filter(|&value| allows(self.key, value)).chain(present).collect();
        values.sort_unstable();
        values.dedup();
        values
    }
}

/// Whether a setting can have this value at all.
pub(super) fn allows(key: Key, value: u64) -> bool {
    key.parse(&value.to_string()).is_ok()
}

/// Whether a greater value is meant to be harder. The table is ordered by this, whatever the games show.
pub(super) fn rises_with_difficulty(key: Key) -> bool {
    !matches!(key.ordinary(), Key::MoveMs | Key::ChaseMs | Key::Hearts | Key::InvincibleMs | Key::TimeLimitMs)
}
