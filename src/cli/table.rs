//! Tables for the terminal.

use std::fmt;

use comfy_table::{CellAlignment, ContentArrangement, presets};
use mazesim::text::printable;
pub use mazesim::text::{interval, percent, seconds};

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
