//! Tables for the terminal.

use std::fmt;

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Width, presets};
use console::measure_text_width;
use mazesim::text::printable;

/// The space between two columns.
const GAP: usize = 2;
/// Anything longer, such as a path, may be broken to make a table fit.
const LONGEST_UNBROKEN: usize = 24;

/// Text columns on the left, figures on the right. In a narrow terminal text folds between words, and the
/// figures that do not fit go on in a further table below.
pub struct Table {
    text_columns: usize,
    /// The headings come first.
    rows: Vec<Vec<String>>,
    width: Option<usize>,
}

impl Table {
    /// A table whose first `text_columns` columns are text, and whose others are figures.
    pub fn new(text_columns: usize, headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let width = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
        let mut table = Self { text_columns, rows: Vec::new(), width };
        table.row(headings);
        table
    }

    /// Folds at this width even where there is more room.
    pub fn at_most(self, width: usize) -> Self {
        Self { width: Some(self.width.unwrap_or(width).min(width)), ..self }
    }

    pub fn row(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push(texts.into_iter().map(|text| printable(text.as_ref()).into_owned()).collect());
    }

    /// The least width at which a column breaks no word and no figure, with the gap before it.
    fn least_width(&self, column: usize) -> usize {
        let cells = self.rows.iter().filter_map(|row| row.get(column)).enumerate();
        let widths = cells.map(|(row, cell)| match row == 0 || column < self.text_columns {
            true => cell.split(' ').map(measure_text_width).max().unwrap_or(0),
            false => measure_text_width(cell),
        });
        widths.max().unwrap_or(0).min(LONGEST_UNBROKEN) + gap_before(column)
    }

    /// The columns of each part. All parts begin with the columns that tell the rows apart.
    fn parts(&self) -> Vec<Vec<usize>> {
        let labels: Vec<usize> = (0..self.text_columns.max(1)).collect();
        let (mut parts, mut part) = (Vec::new(), labels.clone());
        for column in labels.len()..self.rows[0].len() {
            let needed: usize = part.iter().chain([&column]).map(|&column| self.least_width(column)).sum();
            if part.len() > labels.len() && self.width.is_some_and(|width| needed > width) {
                parts.push(std::mem::replace(&mut part, labels.clone()));
            }
            part.push(column);
        }
        parts.push(part);
        parts
    }

    fn draw(&self, columns: &[usize]) -> String {
        let cells = |row: &Vec<String>| -> Vec<String> {
            columns.iter().filter_map(|&column| row.get(column).cloned()).collect()
        };
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).set_header(cells(&self.rows[0]));
        table.add_rows(self.rows[1..].iter().map(cells));
        table.style_mut().header_separator.fill = Some('─');
        if let Some(width) = self.width {
            table.set_content_arrangement(ContentArrangement::Dynamic).set_width(width as u16);
        }
        for (&index, column) in columns.iter().zip(table.column_iter_mut()) {
            column.set_padding((gap_before(index) as u16, 0));
            column.set_constraint(ColumnConstraint::LowerBoundary(Width::Fixed(
                self.least_width(index) as u16
            )));
            if index >= self.text_columns {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.trim_fmt()
    }
}

fn gap_before(column: usize) -> usize {
    if column == 0 { 0 } else { GAP }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.parts().iter().map(|columns| self.draw(columns)).collect::<Vec<_>>().join("\n\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_table_fits_and_breaks_no_figure() {
        let row = ["normal", "wall-left", "32.0%", "23.7–41.7", "0.42", "1234.5", "6.45 s"];
        for width in 32..80 {
            let mut table =
                Table::new(2, ["difficulty", "bot", "wins", "95% interval", "hearts", "steps", "median win"]);
            table.row(row);
            let text = Table { width: Some(width), ..table }.to_string();
            assert!(row.iter().all(|cell| text.contains(cell)), "{width}:\n{text}");
            assert!(text.lines().all(|line| measure_text_width(line) <= width), "{width}:\n{text}");
        }
    }
}
