//! The rows that one difficulty may take, and how far each is from the designer's.

use super::bounds::{allows, rises_with_difficulty};
use super::outcome::Limit;
use crate::error::Result;
use crate::game::rules::{Key, Settings};

/// A value for each key that may move.
pub(super) type Row = Vec<u64>;

/// A row with one value replaced.
pub(super) fn with(row: &[u64], index: usize, value: u64) -> Row {
    let mut changed = row.to_vec();
    changed[index] = value;
    changed
}

/// The values that one key may take.
#[derive(Clone, Debug)]
pub(super) struct Ladder {
    pub key: Key,
    /// The designer's value, which need not be allowed.
    pub origin: f64,
    /// The width of its bounds: the unit in which changes to different keys are compared.
    pub span: f64,
    /// In rising order.
    values: Vec<u64>,
    /// The difficulties that have narrowed its lower and its upper end.
    held_by: [Option<String>; 2],
}

impl Ladder {
    /// `present` is `None` for no limit at all, as a leash may have.
    pub fn new(key: Key, values: Vec<u64>, present: Option<u64>) -> Self {
        let (low, high) = (values[0], values[values.len() - 1]);
        let (origin, span) = (present.unwrap_or(high) as f64, (high - low).max(1) as f64);
        Self { key, origin, span, values, held_by: [None, None] }
    }

    /// Keeps the values up to, or from, another difficulty's. Returns whether any is left.
    pub fn hold(&mut self, limit: u64, is_upper: bool, difficulty: &str) -> bool {
        let before = self.values.len();
        self.values.retain(|&value| if is_upper { value <= limit } else { value >= limit });
        if self.values.len() < before {
            self.held_by[usize::from(is_upper)] = Some(difficulty.to_owned());
        }
        !self.values.is_empty()
    }

    /// The allowed values on either side of any number. They are the same at a rung, and beyond the ends.
    pub fn around(&self, wanted: f64) -> [u64; 2] {
        let below = self.values.partition_point(|&value| value as f64 <= wanted).saturating_sub(1);
        let above = self.values.partition_point(|&value| (value as f64) < wanted).min(self.values.len() - 1);
        [self.values[below], self.values[above]]
    }

    pub fn nearest(&self, wanted: f64) -> u64 {
        let [below, above] = self.around(wanted);
        if wanted - below as f64 <= above as f64 - wanted { below } else { above }
    }

    /// The value a signed `share` of the span away: at least one rung, unless the ladder ends.
    pub fn stride(&self, from: u64, share: f64) -> u64 {
        let (from, far) = (from as f64, self.nearest(from as f64 + share * self.span));
        if share > 0.0 { far.max(self.around(from + 0.5)[1]) } else { far.min(self.around(from - 0.5)[0]) }
    }

    /// About `count` values, evenly spread from end to end.
    pub fn spread(&self, count: usize) -> impl Iterator<Item = u64> {
        (0..count).map(move |place| self.values[place * (self.values.len() - 1) / (count - 1)])
    }

    /// 1 if greater values are meant to be harder, and −1 if lesser ones are.
    pub fn harder(&self) -> f64 {
        if rises_with_difficulty(self.key) { 1.0 } else { -1.0 }
    }

    /// The end that lies in a direction, if `value` is at or near it and the setting itself goes further.
    pub fn limit(&self, value: u64, direction: f64) -> Option<Limit> {
        let (end, is_upper) = (self.nearest(direction * f64::MAX), direction > 0.0);
        let beyond = if is_upper { end + 1 } else { end.checked_sub(1)? };
        let binds = end.abs_diff(value) as f64 <= 0.15 * self.span && allows(self.key, beyond);
        let held_by = self.held_by[usize::from(is_upper)].clone();
        binds.then_some(Limit { key: self.key, value: end, is_upper, held_by })
    }
}

/// A ladder for each key.
#[derive(Clone, Debug)]
pub(super) struct Space {
    pub ladders: Vec<Ladder>,
}

impl Space {
    /// A row as settings.
    pub fn settings(&self, row: &[u64]) -> Result<Settings> {
        Settings::parse(self.ladders.iter().zip(row).map(|(ladder, value)| format!("{}={value}", ladder.key)))
    }

    /// The allowed row nearest to the designer's.
    pub fn start(&self) -> Row {
        self.ladders.iter().map(|ladder| ladder.nearest(ladder.origin)).collect()
    }

    /// The allowed row nearest to the designer's moved `length` times by `direction`, in spans.
    pub fn along(&self, direction: &[f64], length: f64) -> Row {
        let moved =
            |(ladder, share): (&Ladder, &f64)| ladder.nearest(ladder.origin + length * share * ladder.span);
        self.ladders.iter().zip(direction).map(moved).collect()
    }

    /// The size of the change from the designer's row, in spans.
    pub fn change(&self, row: &[u64]) -> f64 {
        self.length(self.ladders.iter().zip(row).map(|(ladder, &value)| value as f64 - ladder.origin))
    }

    /// How many keys differ from the designer's.
    pub fn keys_changed(&self, row: &[u64]) -> usize {
        self.ladders.iter().zip(row).filter(|&(ladder, &value)| value as f64 != ladder.origin).count()
    }

    /// How far two rows are apart, in spans.
    pub fn distance(&self, a: &[u64], b: &[u64]) -> f64 {
        self.length(a.iter().zip(b).map(|(&a, &b)| a.abs_diff(b) as f64))
    }

    fn length(&self, differences: impl Iterator<Item = f64>) -> f64 {
        let shares = differences.zip(&self.ladders).map(|(difference, ladder)| difference / ladder.span);
        shares.map(|share| share * share).sum::<f64>().sqrt()
    }
}
