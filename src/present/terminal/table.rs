//! Tables for the terminal.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Width, presets};
use console::measure_text_width;

use super::bold;
use crate::present::table::{Band, Cell, Table};
use crate::text::printable;

/// The space between two columns.
const GAP: usize = 2;
/// Anything longer, such as a path, may be broken to make a table fit.
const LONGEST_UNBROKEN: usize = 24;

impl Table {
    /// The table for a terminal of this width, or of any. Words go to the left and figures to the right.
    pub fn text(&self, width: Option<usize>) -> String {
        if !self.band_heading.is_empty() || self.bands.iter().all(|band| band.name.is_empty()) {
            return Grid::new(self, &self.bands, width).text();
        }
        let titled = |band: &Band| {
            format!("{}\n{}", bold(&band.name), Grid::new(self, std::slice::from_ref(band), width).text())
        };
        Vec::from_iter(self.bands.iter().map(titled)).join("\n\n")
    }
}

/// A table's texts. Where room is short, words fold, and the columns that do not fit go on in a further part below.
struct Grid {
    /// The headings come first.
    rows: Vec<Vec<String>>,
    /// For each column, whether it has words and not figures.
    is_text: Vec<bool>,
    width: Option<usize>,
}

impl Grid {
    fn new(table: &Table, bands: &[Band], width: Option<usize>) -> Self {
        let Some(first) = table.rows().next() else {
            return Self { rows: Vec::new(), is_text: Vec::new(), width };
        };
        let shown: Vec<usize> = (0..first.len()).filter(|&column| !first[column].is_picture()).collect();
        let has_band_column = !table.band_heading.is_empty();
        let row = |band: &str, text: &dyn Fn(usize) -> String| -> Vec<String> {
            let texts =
                has_band_column.then(|| band.to_owned()).into_iter().chain(shown.iter().copied().map(text));
            texts.map(|text| printable(&text).into_owned()).collect()
        };
        let mut rows = vec![row(table.band_heading, &|column| table.headings[column].clone())];
        for band in bands {
            rows.extend(band.rows.iter().map(|cells| row(&band.name, &|column| cells[column].to_string())));
        }
        let is_text = shown.iter().map(|&column| &first[column]).map(Cell::is_text);
        Self { rows, is_text: has_band_column.then_some(true).into_iter().chain(is_text).collect(), width }
    }

    fn text(&self) -> String {
        if self.rows.is_empty() {
            return String::new();
        }
        Vec::from_iter(self.parts().iter().map(|columns| self.draw(columns))).join("\n\n")
    }

    /// The least width at which a column breaks no word and no figure, with the gap before it.
    fn least_width(&self, column: usize) -> usize {
        let cells = self.rows.iter().filter_map(|row| row.get(column)).enumerate();
        let widths = cells.map(|(row, cell)| match row == 0 || self.is_text[column] {
            true => cell.split(' ').map(measure_text_width).max().unwrap_or(0),
            false => measure_text_width(cell),
        });
        widths.max().unwrap_or(0).min(LONGEST_UNBROKEN) + gap_before(column)
    }

    /// The columns of each part. All parts begin with the columns that tell the rows apart.
    fn parts(&self) -> Vec<Vec<usize>> {
        let labels: Vec<usize> =
            (0..self.is_text.iter().take_while(|&&is_text| is_text).count().max(1)).collect();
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
            if !self.is_text[index] {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.trim_fmt()
    }
}

fn gap_before(column: usize) -> usize {
    if column == 0 { 0 } else { GAP }
}

#[test]
fn a_narrow_table_fits_and_breaks_no_figure() {
    let figures = ["32.0%", "23.7–41.7", "0.42", "1234.5", "6.45 s"];
    let mut table =
        Table::new("", &["difficulty", "bot", "wins", "95% interval", "hearts", "steps", "median win"]);
    table.row(&[&["normal", "wall-left"].map(Cell::name), &figures.map(|figure| Cell::Value(figure.into()))]);
    for width in 32..80 {
        let text = table.text(Some(width));
        assert!(table.rows().flatten().all(|cell| text.contains(&cell.to_string())), "{width}:\n{text}");
        assert!(text.lines().all(|line| measure_text_width(line) <= width), "{width}:\n{text}");
    }
}
