//! Tables, with bars for rates. They are part of the markup, so they show where scripts do not run.

use askama::Template;

use crate::analysis::stats::Estimate;
use crate::text::{grouped, percent};

/// A table of a report. It shows its first few hundred rows, and says how many it left out.
#[derive(Template)]
#[template(path = "present/html/templates/table.html", whitespace = "suppress")]
pub struct Table {
    pub(super) title: String,
    pub(super) note: String,
    headings: Vec<String>,
    rows: Vec<Row>,
    left_out: u64,
}

enum Row {
    /// Names the rows below it.
    Band {
        name: String,
        remark: String,
    },
    Entries(Vec<Entry>),
}

/// What stands in one column of a row.
pub enum Entry {
    /// What the row is about.
    Name(String),
    /// Words.
    Text(String),
    /// A number, with any unit.
    Figure(String),
    /// The row's main figure.
    Strong(String),
    /// A rate with its interval, and its target, on a scale from none to all.
    Bar(Estimate, Option<f64>),
    /// A difference with its interval, on a scale that reaches this far to each side of zero.
    Shift(Estimate, f64),
    /// Words with a tick or a cross.
    Status(bool, String),
    /// An old value and a new one.
    Change(String, String),
}

impl Entry {
    /// A [`Name`](Self::Name).
    pub fn name(name: &str) -> Self {
        Self::Name(name.to_owned())
    }

    /// The entries under [`Table::RATE_HEADINGS`].
    pub fn rate(rate: Estimate, target: Option<f64>) -> [Self; 3] {
        [Self::Strong(percent(rate.value)), Self::Bar(rate, target), Self::Figure(rate.interval())]
    }

    /// A figure, or a dash where there is none.
    pub fn maybe(figure: Option<String>) -> Self {
        Self::Figure(figure.unwrap_or_else(|| "–".to_owned()))
    }

    fn class(&self) -> &'static str {
        match self {
            Self::Name(_) | Self::Text(_) | Self::Status(..) => "text",
            Self::Figure(_) | Self::Strong(_) | Self::Change(..) => "figure",
            Self::Bar(..) | Self::Shift(..) => "graphic",
        }
    }
}

impl Table {
    /// The headings over a [rate](Entry::rate).
    pub const RATE_HEADINGS: [&str; 3] = ["wins", "0 to 100%", "95% interval"];
    /// Nobody reads more, and the page must stay small.
    const MOST_ROWS: usize = 600;

    /// A table with no rows yet.
    pub fn new(title: &str, headings: impl IntoIterator<Item = impl ToString>) -> Self {
        Self {
            title: title.to_owned(),
            note: String::new(),
            headings: Vec::new(),
            rows: Vec::new(),
            left_out: 0,
        }
        .and(headings)
    }

    /// This table with more columns.
    #[must_use]
    pub fn and(mut self, headings: impl IntoIterator<Item = impl ToString>) -> Self {
        self.headings.extend(headings.into_iter().map(|heading| heading.to_string()));
        self
    }

    /// This table with a note on how to read it.
    #[must_use]
    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Adds a heading over the rows that follow, with their target win rate.
    pub fn band(&mut self, name: &str, target: Option<f64>) {
        if self.rows.len() < Self::MOST_ROWS {
            let remark = target.map(|target| format!("target {}", percent(target))).unwrap_or_default();
            self.rows.push(Row::Band { name: name.to_owned(), remark });
        }
    }

    /// Adds a row, with an entry for each column.
    pub fn row(&mut self, entries: impl IntoIterator<Item = Entry>) {
        if self.rows.len() < Self::MOST_ROWS {
            self.rows.push(Row::Entries(entries.into_iter().collect()));
        } else {
            self.left_out += 1;
        }
    }

    /// Each heading with the class of the entries below it.
    fn columns(&self) -> impl Iterator<Item = (&String, &'static str)> {
        let first =
            self.rows.iter().find_map(|row| if let Row::Entries(row) = row { Some(row) } else { None });
        self.headings.iter().zip(first.into_iter().flatten().map(Entry::class))
    }

    fn left_out(&self) -> String {
        grouped(self.left_out)
    }
}

/// A share of a bar's length, as CSS.
fn along(share: &f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Where a difference lies along a bar that has zero in its middle.
fn beside_zero(difference: &f64, reach: &f64) -> String {
    along(&(0.5 + difference / reach / 2.0))
}
