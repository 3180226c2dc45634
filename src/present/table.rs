//! The one kind of table. A cell keeps its number beside the way to write it, so it reads the same in any format.

use std::fmt;

use crate::analysis::stats::Estimate;
use crate::present::figures::millionths;
use crate::text::{grouped, percent};

/// What stands in one column of a row.
#[derive(Clone)]
pub enum Cell {
    /// What the row is about.
    Name(String),
    /// Words.
    Text(String),
    /// Words that pass or fail.
    Status(bool, &'static str),
    /// A setting's value, or other text that lines up with figures.
    Value(String),
    /// A setting's old value and its new one.
    Change(String, String),
    /// A whole number.
    Count(u64),
    /// A number, and the way to write it.
    Number(f64, fn(f64) -> String),
    /// The row's main number.
    Strong(f64, fn(f64) -> String),
    /// An interval, and the way to write it.
    Interval(Estimate, fn(Estimate) -> String),
    /// A figure that does not exist.
    Missing,
    /// A picture of a rate and its target, on a scale from none to all. Only pages show pictures.
    Bar(Estimate, Option<f64>),
    /// A picture of a difference, on a scale that reaches this far to each side of zero.
    Shift(Estimate, f64),
}

impl Cell {
    pub(crate) fn name(name: &str) -> Self {
        Self::Name(name.to_owned())
    }

    pub(crate) fn maybe(number: Option<f64>, write: fn(f64) -> String) -> Self {
        number.map_or(Self::Missing, |number| Self::Number(number, write))
    }

    /// An estimate's value and the ends of its interval, for a CSV file.
    pub(crate) fn estimate(estimate: Option<Estimate>) -> [Self; 3] {
        let parts = estimate.map(|Estimate { value, low, high }| [value, low, high]);
        [0, 1, 2].map(|part| Self::maybe(parts.map(|parts| parts[part]), millionths))
    }

    /// The cells under [`Table::RATE_HEADINGS`].
    pub(crate) fn rate(rate: Estimate, target: Option<f64>) -> Vec<Self> {
        vec![
            Self::Strong(rate.value, percent),
            Self::Bar(rate, target),
            Self::Interval(rate, Estimate::interval),
        ]
    }

    pub(super) fn is_text(&self) -> bool {
        matches!(self, Self::Name(_) | Self::Text(_) | Self::Status(..))
    }

    pub(super) fn is_picture(&self) -> bool {
        matches!(self, Self::Bar(..) | Self::Shift(..))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(text) | Self::Text(text) | Self::Value(text) => f.write_str(text),
            Self::Status(_, text) => f.write_str(text),
            Self::Change(old, new) if old == new => f.write_str(new),
            Self::Change(old, new) => write!(f, "{old} → {new}"),
            Self::Count(count) => f.write_str(&grouped(*count)),
            Self::Number(number, write) | Self::Strong(number, write) => f.write_str(&write(*number)),
            Self::Interval(estimate, write) => f.write_str(&write(*estimate)),
            Self::Missing => f.write_str("–"),
            Self::Bar(..) | Self::Shift(..) => Ok(()),
        }
    }
}

/// Rows of cells under headings, in bands that may have names.
#[derive(Default)]
pub struct Table {
    pub(super) title: &'static str,
    /// Sentences on how to read it.
    pub(super) notes: Vec<String>,
    /// What the bands' names stand for. With it, a terminal shows them as a column; without, as titles.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(super) band_heading: &'static str,
    /// One for each column.
    pub headings: Vec<String>,
    pub(super) bands: Vec<Band>,
}

/// Rows that belong together.
#[derive(Default)]
pub(super) struct Band {
    pub name: String,
    pub target: Option<f64>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    /// The headings over a [rate](Cell::rate).
    pub(crate) const RATE_HEADINGS: &[&str] = &["wins", "0 to 100%", "95% interval"];

    pub(crate) fn new(title: &'static str, headings: &[&str]) -> Self {
        Self { title, ..Self::default() }.and(headings)
    }

    /// This table with more columns.
    pub(crate) fn and(mut self, headings: &[&str]) -> Self {
        self.headings.extend(headings.iter().map(|&heading| heading.to_owned()));
        self
    }

    pub(crate) fn banded_by(self, band_heading: &'static str) -> Self {
        Self { band_heading, ..self }
    }

    pub(crate) fn with_note(mut self, sentence: &str) -> Self {
        self.notes.push(sentence.to_owned());
        self
    }

    /// Names the rows that follow, and gives their target win rate. The same name again goes on with its band.
    pub(crate) fn band(&mut self, name: &str, target: Option<f64>) {
        if self.bands.last().is_none_or(|band| band.name != name) {
            self.bands.push(Band { name: name.to_owned(), target, rows: Vec::new() });
        }
    }

    /// Adds a row, given as stretches of cells that together fill the columns.
    pub(crate) fn row(&mut self, stretches: &[&[Cell]]) {
        let row = stretches.concat();
        debug_assert_eq!(
            row.len(),
            self.headings.len(),
            "a row of `{}` has a cell for each column",
            self.title
        );
        match self.bands.last_mut() {
            Some(band) => band.rows.push(row),
            None => self.bands.push(Band { rows: vec![row], ..Band::default() }),
        }
    }

    /// The rows of all the bands.
    pub fn rows(&self) -> impl Iterator<Item = &Vec<Cell>> {
        self.bands.iter().flat_map(|band| &band.rows)
    }
}
