//! The rows that one difficulty may take, and how far each is from the designer's.

use super::bounds::{allows, rises_with_difficulty};
use super::crowding::crowds;
use super::outcome::{Cause, Limit};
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

/// A row as settings.
pub(super) fn settings_of(keys: &[Key], row: &[u64]) -> Result<Settings> {
    Settings::parse(keys.iter().zip(row).map(|(key, value)| format!("{key}={value}")))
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
    /// What sets its lower and its upper end.
    causes: [Cause; 2],
    /// Its values before the table's order narrowed them.
    unordered: Vec<u64>,
}

impl Ladder {
    /// `present` is `None` for no limit at all, as a leash may have.
    pub fn new(key: Key, values: Vec<u64>, present: Option<u64>) -> Self {
        let (low, high) = (values[0], values[values.len() - 1]);
        let (origin, span) = (present.unwrap_or(high) as f64, (high - low).max(1) as f64);
        Self { key, origin, span, unordered: values.clone(), values, causes: [Cause::Bounds, Cause::Bounds] }
    }

    /// Keeps the counts that leave this many of a level's drawn NPCs in place.
    pub fn keep_drawn_npcs(&mut self, count: u64) {
        if self.narrow(count, false, Cause::DrawnNpcs) {
            self.unordered.clone_from(&self.values);
        }
    }

    /// Keeps the values up to, or from, a limit. Returns whether any is left.
    pub fn narrow(&mut self, limit: u64, is_upper: bool, cause: Cause) -> bool {
        let before = self.values.len();
        self.values.retain(|&value| if is_upper { value <= limit } else { value >= limit });
        if self.values.len() < before {
            self.causes[usize::from(is_upper)] = cause;
        }
        !self.values.is_empty()
    }

    /// The allowed values on either side of any number. They are the same at a rung, and beyond the ends.
    fn around(&self, wanted: f64) -> [u64; 2] {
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

    /// The value at a share of the way from its first rung to its last.
    fn rung(&self, share: f64) -> u64 {
        self.values[((share * self.values.len() as f64) as usize).min(self.values.len() - 1)]
    }

    /// Where the model puts a value: 0 at the designer's, and rising as it is meant to get harder. The scale is
    /// logarithmic, since 10 ms or one NPC matters more where there are few.
    fn position(&self, value: u64) -> f64 {
        let floor = 0.5 + self.span / 30.0;
        self.harder() * ((value as f64 + floor) / (self.origin + floor)).ln()
    }

    /// 1 if greater values are meant to be harder, and −1 if lesser ones are.
    pub fn harder(&self) -> f64 {
        if rises_with_difficulty(self.key) { 1.0 } else { -1.0 }
    }

    /// The end that lies in a direction, if `value` is at or near it.
    pub fn end_near(&self, value: u64, direction: f64) -> Option<u64> {
        let end = self.nearest(direction.signum() * f64::MAX);
        (end.abs_diff(value) as f64 <= 0.15 * self.span).then_some(end)
    }

    /// The end that lies in a direction, if the setting itself goes further.
    pub fn limit(&self, direction: f64) -> Option<Limit> {
        let (value, is_upper) = (self.nearest(direction.signum() * f64::MAX), direction > 0.0);
        let beyond = if is_upper { value + 1 } else { value.checked_sub(1)? };
        let cause = self.causes[usize::from(is_upper)].clone();
        allows(self.key, beyond).then_some(Limit { key: self.key, value, is_upper, cause })
    }
}

/// A ladder for each key.
#[derive(Clone, Debug)]
pub(super) struct Space {
    pub ladders: Vec<Ladder>,
}

impl Space {
    /// The same box without the limits of the table's order, if it has any.
    pub fn without_order(&self) -> Option<Self> {
        let free = |ladder: &Ladder| Ladder { values: ladder.unordered.clone(), ..ladder.clone() };
        let is_held = self.ladders.iter().any(|ladder| ladder.values.len() < ladder.unordered.len());
        is_held.then(|| Self { ladders: self.ladders.iter().map(free).collect() })
    }

    pub fn contains(&self, row: &[u64]) -> bool {
        self.ladders.iter().zip(row).all(|(ladder, value)| ladder.values.binary_search(value).is_ok())
    }

    pub fn position(&self, row: &[u64]) -> Vec<f64> {
        self.ladders.iter().zip(row).map(|(ladder, &value)| ladder.position(value)).collect()
    }

    /// The allowed row nearest to the designer's.
    pub fn start(&self) -> Row {
        self.ladders.iter().map(|ladder| ladder.nearest(ladder.origin)).collect()
    }

    /// The designer's row with as much room on the board as the bounds allow.
    pub fn roomiest(&self) -> Row {
        let wanted = |ladder: &Ladder| match ladder.key {
            Key::Width | Key::Height => f64::MAX,
            key if crowds(key) => 0.0,
            _ => ladder.origin,
        };
        self.ladders.iter().map(|ladder| ladder.nearest(wanted(ladder))).collect()
    }

    /// Every row, if there are at most `count`. Otherwise the gentlest, the hardest, up to 16 more corners, and
    /// `count` rows that fill the box evenly.
    pub fn spread(&self, count: usize) -> Vec<Row> {
        let row = |share: &dyn Fn(usize, &Ladder) -> f64| -> Row {
            self.ladders.iter().enumerate().map(|(index, ladder)| ladder.rung(share(index, ladder))).collect()
        };
        let sizes = || self.ladders.iter().map(|ladder| ladder.values.len());
        if let Some(all) = sizes().try_fold(1, usize::checked_mul).filter(|&all| all <= count) {
            let digit = |number: usize, index| number / sizes().take(index).product::<usize>();
            let value =
                |number, index, ladder: &Ladder| ladder.values[digit(number, index) % ladder.values.len()];
            let values =
                |number| self.ladders.iter().enumerate().map(move |(at, ladder)| value(number, at, ladder));
            return (0..all).map(|number| values(number).collect()).collect();
        }
        let extremes = [-1.0, 1.0].map(|side| row(&|_, ladder| (side * ladder.harder()).max(0.0)));
        let corners = (0..16).map(|number| row(&|index, _| f64::from(number >> (index % 4) & 1)));
        // The multiples of the square roots of primes fall evenly, and each key's apart from the others'.
        let step = |index: usize| f64::from([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37][index % 12]).sqrt();
        let inner = (1..=count).map(|number| row(&|index, _| (number as f64 * step(index)).fract()));
        extremes.into_iter().chain(corners).chain(inner).collect()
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
