//! Mazes as pyamaze saves them: a line for each cell, with its `(row, col)` from 1 and which sides are open.

use super::draft::Draft;
use super::legend::plain;
use super::source::{Source, side};
use crate::error::Result;
use crate::game::board::{Cell, Direction};

const FORM: &str = r#"each line is a cell and a 0 or 1 for E, W, N and S, as in "(1, 2)",0,1,0,1"#;
const WAYS: [Direction; 4] = [Direction::Right, Direction::Left, Direction::Up, Direction::Down];

pub(super) fn is_header(line: &str) -> bool {
    places(line).is_some()
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|sign: char| !sign.is_alphanumeric() && !".+-_".contains(sign)).filter(|word| !word.is_empty())
}

/// Which words of the lines below a header are the row, the column, E, W, N and S, and how many words they have.
fn places(header: &str) -> Option<([usize; 6], usize)> {
    let [cell, e, w, n, s] = ["cell", "e", "w", "n", "s"]
        .map(|name| words(header).position(|word| word.eq_ignore_ascii_case(name)));
    // A cell is two words under one heading.
    let cell = cell?;
    let place = |heading: Option<usize>| heading.map(|at| at + usize::from(at > cell));
    Some(([cell, cell + 1, place(e)?, place(w)?, place(n)?, place(s)?], words(header).count() + 1))
}

pub(super) fn read<'a>(source: &'a Source) -> Result<Draft<'a>> {
    let mut lines = source.filled_lines();
    let (places, count) = lines.find_map(places).expect("the format was told by its header");
    let mut cells = Vec::new();
    for line in lines.filter(|line| line.contains(char::is_alphanumeric)) {
        let words: Vec<&str> = words(line).take(count + 1).collect();
        let number = |word: &str| word.parse::<u16>().or_else(|_| plain(word).parse()).ok();
        let numbers: Option<Vec<u16>> =
            places.iter().map(|&at| number(words.get(at).filter(|_| words.len() == count)?)).collect();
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
