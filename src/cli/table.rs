//! Tables for the terminal.

use std::fmt;

use comfy_table::{CellAlignment, ContentArrangement, presets};
use mazesim::stats::Estimate;
use mazesim::text::printable;

/// Text columns on the left, figures on the right. It folds to fit a narrow terminal.
pub struct Table {
    text_columns: usize,
    table: comfy_table::Table,
}

impl Table {
    /// A table whose first `text_columns` columns are text, and whose others are figures.
    pub fn new(text_columns: usize, headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).set_header(cells(headings));
        Self { text_columns, table }
    }

    pub fn row(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        self.table.add_row(cells(texts));
    }
}

fn cells(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    texts.into_iter().map(|text| printable(text.as_ref()).into_owned()).collect()
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = self.table.clone();
        table.style_mut().header_separator.fill = Some('─');
        if let Some((_, columns)) = console::Term::stdout().size_checked() {
            table.set_content_arrangement(ContentArrangement::Dynamic).set_width(columns);
        }
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((if index == 0 { 0 } else { 2 }, 0));
            if index >= self.text_columns {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        f.write_str(&table.trim_fmt())
    }
}

/// A rate as a percentage. Only a rate of exactly none or all is shown as 0 or 100.
pub fn percent(rate: f64) -> String {
    match 100.0 * rate {
        points if points > 0.0 && points < 0.05 => "<0.1%".to_owned(),
        points if (99.95..100.0).contains(&points) => ">99.9%".to_owned(),
        points => format!("{points:.1}%"),
    }
}

/// A rate's interval, in points.
pub fn interval(rate: Estimate) -> String {
    format!("{:.1}–{:.1}", 100.0 * rate.low, 100.0 * rate.high)
}

/// A game's time in seconds.
pub fn seconds(time_ms: u64) -> String {
    format!("{}.{:02} s", time_ms / 1000, time_ms % 1000 / 10)
}
