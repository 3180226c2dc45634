//! Moving AI benchmark maps: a header of `type`, `height`, `width` and `map`, then a character a cell.

use super::draft::Draft;
use super::source::{Line, Source, side};
use crate::error::Result;
use crate::game::board::Cell;
use crate::text::counted;

const TERRAIN: &str = "in a Moving AI map . G and S are open ground, and @ O T and W are blocked";
const HEADER: &str = "a Moving AI map begins with the lines `type octile`, `height N`, `width N` and `map`";

/// Whether a line opens such a map. Some files leave the type out.
pub(super) fn is_header(line: Line) -> bool {
    matches!(entry(line).0.as_str(), "type" | "height" | "width")
}

pub(super) fn read<'a>(source: &'a Source) -> Result<Draft<'a>> {
    let mut lines = source.filled_lines().skip_while(|&line| !is_header(line));
    let (width, height) = header(source, &mut lines)?;
    let rows = source.rows(lines, 1)?;
    for &row in &rows {
        if let Some(offset) = row.trimmed().bytes().position(|sign| !(is_open(sign) | is_blocked(sign))) {
            return Err(source.unknown_character(row, offset, TERRAIN));
        }
        let (found, expected) = (row.trimmed().len(), usize::from(width));
        if found != expected {
            let help = "make every row as long as the header's width";
            return Err(source.ragged(row, found.min(expected), "cell", found, expected).help(help));
        }
    }
    if rows.len() != usize::from(height) {
        let cause = format!("the map has {}, but its height is {height}", counted(rows.len() as u64, "row"));
        let line = rows[usize::from(height).min(rows.len() - 1)];
        return Err(source
            .fault_at(line, 0, cause)
            .help("check that the file is whole, or correct its header"));
    }
    let places = rows.clone();
    let locate = move |_, cell: Cell| source.place(places[usize::from(cell.row)], cell.col.into());
    let mut draft = Draft::new(width, height, locate);
    for (line, row) in rows.iter().zip(0..) {
        line.trimmed()
            .bytes()
            .zip(0..)
            .for_each(|(sign, col)| draft.block_if(Cell::new(col, row), !is_open(sign)));
    }
    Ok(draft)
}

/// Ground, and swamp, which can be entered from it.
fn is_open(sign: u8) -> bool {
    matches!(sign.to_ascii_uppercase(), b'.' | b'G' | b'S')
}

/// Out of bounds, trees, and water, which cannot be entered from the ground.
fn is_blocked(sign: u8) -> bool {
    matches!(sign.to_ascii_uppercase(), b'@' | b'O' | b'T' | b'W')
}

/// Reads up to the line `map`, and returns the width and the height.
fn header<'a>(source: &Source, lines: &mut impl Iterator<Item = Line<'a>>) -> Result<(u16, u16)> {
    let (mut width, mut height) = (None, None);
    for line in lines {
        let (key, value) = entry(line);
        let (fault, offset) =
            (|at, cause| source.fault_at(line, at, cause), line.trimmed().len() - value.len());
        let number = || match value.parse() {
            Ok(cells) => side(&key, cells).map_err(|error| error.at(source.place(line, offset))),
            Err(_) => Err(fault(offset, format!("the {key} is not a number of cells")).help(HEADER)),
        };
        match key.as_str() {
            "type" => {}
            "width" => width = Some(number()?),
            "height" => height = Some(number()?),
            "map" => {
                let missing = if width.is_none() { "width" } else { "height" };
                return width
                    .zip(height)
                    .ok_or_else(|| fault(0, format!("the header has no {missing}")).help(HEADER));
            }
            _ => return Err(fault(0, "this line does not belong in the header".to_owned()).help(HEADER)),
        }
    }
    Err(source.fault("the header has no end").help(HEADER))
}

/// A header line's key in lower case, and its value.
fn entry(line: Line<'_>) -> (String, &str) {
    let text = line.text.trim();
    let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (key.chars().take(10).collect::<String>().to_lowercase(), value.trim_start())
}
