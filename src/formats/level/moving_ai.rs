//! Moving AI benchmark maps: a header of `type`, `height`, `width` and `map`, then a character a cell.

use super::draft::Draft;
use super::grid::{Alphabet, Grid, signs};
use super::legend::Legend;
use super::source::{Source, side};
use crate::error::Result;
use crate::game::board::Cell;
use crate::text::counted;

const HEADER: &str = "a Moving AI map begins with the lines `type octile`, `height N`, `width N` and `map`";

/// Whether a line opens such a map. Some files leave the type out.
pub(super) fn is_header(line: &str) -> bool {
    matches!(entry(line).0.as_str(), "type" | "height" | "width")
}

pub(super) fn read<'a>(source: &'a Source, legend: &Legend) -> Result<Draft<'a>> {
    let mut lines = source.filled_lines().skip_while(|line| !is_header(line));
    let (width, height) = header(source, &mut lines)?;
    let rows = source.rows(lines, 1)?;
    let from = |row: &'a str, col: u16| signs(row, 1).nth(col.into()).unwrap_or(&row[row.trim_end().len()..]);
    let mut grid = Grid::new(width, height);
    for &row in &rows {
        let found = row.trim_end().chars().count();
        if found != usize::from(width) {
            let help = "make every row as long as the header's width";
            return Err(source.ragged(from(row, width), "cell", found, width.into()).help(help));
        }
        grid.push_characters(row, 1);
    }
    if rows.len() != usize::from(height) {
        let cause = format!("the map has {}, but its height is {height}", counted(rows.len() as u64, "row"));
        let line = rows[usize::from(height).min(rows.len() - 1)];
        return Err(source.fault_in(line, cause).help("check that the file is whole, or correct its header"));
    }
    let locate = move |cell: Cell| source.place_of(from(rows[usize::from(cell.row)], cell.col));
    grid.into_draft(legend, |_| Alphabet::of_moving_ai(), locate)
}

/// Reads up to the line `map`, and returns the width and the height.
fn header<'a>(source: &Source, lines: &mut impl Iterator<Item = &'a str>) -> Result<(u16, u16)> {
    let (mut width, mut height) = (None, None);
    for line in lines {
        let (key, value) = entry(line);
        let fault = |part, cause: &str| source.fault_in(part, cause).help(HEADER);
        let number = || match value.parse() {
            Ok(cells) => side(&key, cells).map_err(|error| error.at(source.place_of(value))),
            Err(_) => Err(fault(value, &format!("the {key} is not a number of cells"))),
        };
        match key.as_str() {
            "type" => {}
            "width" => width = Some(number()?),
            "height" => height = Some(number()?),
            "map" => {
                let missing = if width.is_none() { "width" } else { "height" };
                return width.zip(height).ok_or_else(|| fault(line, &format!("the header has no {missing}")));
            }
            _ => return Err(fault(line, "this line does not belong in the header")),
        }
    }
    Err(source.fault("the header has no end").help(HEADER))
}

/// A header line's key in lower case, and its value.
fn entry(line: &str) -> (String, &str) {
    let text = line.trim();
    let (key, value) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    (key.chars().take(10).collect::<String>().to_lowercase(), value.trim_start())
}
