//! The CSV renderer.

use super::table::{Cell, Table};
use crate::formats::output::csv::line;

impl Table {
    /// The headings and rows. Counts have no separators here, and a missing figure is an empty field.
    pub(super) fn csv(&self) -> String {
        line(&self.headings) + &self.csv_rows()
    }

    /// The rows alone.
    pub(super) fn csv_rows(&self) -> String {
        let field = |cell: &Cell| match cell {
            Cell::Count(count) => count.to_string(),
            Cell::Missing => String::new(),
            cell => cell.to_string(),
        };
        self.rows().map(|row| line(row.iter().map(field))).collect()
    }
}
