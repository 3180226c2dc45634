//! Mazes as pyamaze saves them: a line for each cell, with its `(row, col)` from 1 and which sides are open.

use super::draft::Draft;
use super::source::{Source, side};
use crate::error::Result;
use crate::game::board::{Cell, Direction};

const FORM: &str = r#"each line is a cell and a 0 or 1 for E, W, N and S, as in "(1, 2)",0,1,0,1"#;
const WAYS: [Direction; 4] = [Direction::Right, Direction::Left, Direction::Up, Direction::Down];

pub(super) fn is_header(line: &str) -> bool {
    line.chars()
        .filter(|sign| sign.is_alphanumeric())
        .map(|sign| sign.to_ascii_lowercase())
        .eq("cellewns".chars())
}

pub(super) fn read<'a>(source: &'a Source) -> Result<Draft<'a>> {
    let lines = source.filled_lines().skip_while(|line| !is_header(line)).skip(1);
    let mut cells = Vec::new();
    for line in lines.filter(|line| line.contains(char::is_alphanumeric)) {
        let numbers = line.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty());
        let numbers: Option<Vec<u16>> = numbers.take(7).map(|word| word.parse::<u16>().ok()).collect();
        let Some(&[row @ 1..=u16::MAX, col @ 1..=u16::MAX, e @ 0..2, w @ 0..2, n @ 0..2, s @ 0..2]) =
            numbers.as_deref()
        else {
            return Err(source.fault_in(line, "this line is not a cell with its sides").help(FORM));
        };
        cells.push((Cell::new(col - 1, row - 1), [e, w, n, s].map(|open| open == 1), line));
    }
    cells.sort_by_key(|&(cell, ..)| cell);
    let length = |name, along: fn(Cell) -> u16| {
        let last = cells.iter().map(|&(cell, ..)| u64::from(along(cell)) + 1).max();
        side(name, last.unwrap_or(0)).map_err(|error| error.at(source.whole()))
    };
    let (width, height) = (length("width", |cell| cell.col)?, length("height", |cell| cell.row)?);
    if cells.len() != usize::from(width) * usize::from(height)
        || cells.windows(2).any(|pair| pair[0].0 == pair[1].0)
    {
        let cause = format!("the list does not have each of its {width}×{height} cells once");
        return Err(source.fault(cause).help("check that the file is whole"));
    }
    let mut draft = Draft::new(width, height, |_, _| source.whole());
    draft.reading.format = "list of cells".to_owned();
    for &(cell, open, line) in &cells {
        for (index, way) in WAYS.into_iter().enumerate() {
            let neighbour = cells.binary_search_by_key(&cell.beside(way), |&(cell, ..)| cell);
            // `WAYS` has opposite sides in pairs.
            if neighbour.is_ok_and(|place| cells[place].1[index ^ 1] != open[index]) {
                let cause = format!("a side is open from one cell only: {} of {cell}", way.name());
                return Err(source.fault_in(line, cause).help("open or close it in both cells"));
            }
            draft.close_if(cell, way, !open[index]);
        }
    }
    Ok(draft)
}
