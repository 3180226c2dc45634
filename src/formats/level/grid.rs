//! Text grids: `#` wall, `.` or space floor, `S` start, `G` goal, `N` spawn.

use super::draft::{Draft, Role};
use super::source::{Line, Source, side, usual_length};
use super::write::ARROWS;
use crate::error::Result;
use crate::game::board::Cell;

const SIGNS: &str = "a text grid has # for a wall, . or a space for floor, S start, G goal and N spawn";

pub(super) fn read<'a>(source: &'a Source) -> Result<Draft<'a>> {
    // A drawing is indented to suit its scenario. In a file, spaces on the left are floor.
    let margin = source.path.is_none().then(|| source.filled_lines().map(Line::indentation).min());
    let lines = source.lines().map(|line| line.dedented(margin.flatten().unwrap_or(0)));
    // Where dots are the floor, blanks after a row or between rows mean nothing.
    let spaces_are_floor =
        !source.text.contains('.') || lines.clone().any(|line| line.trimmed().contains(' '));
    let rows = source.rows(lines.filter(|line| spaces_are_floor || !line.is_blank()), 1)?;
    rows.iter().try_for_each(|&row| check_signs(source, row))?;
    let width = width(source, &rows, spaces_are_floor)?;
    let places = rows.clone();
    let locate = move |_, cell: Cell| source.place(places[usize::from(cell.row)], cell.col.into());
    let mut draft = Draft::new(width, rows.len() as u16, locate);
    for (line, row) in rows.iter().zip(0..) {
        for (sign, col) in line.trimmed().bytes().zip(0..) {
            draft.block_if(Cell::new(col, row), sign == b'#');
            if let Some(role) = Role::of_letter(sign) {
                draft.mark(role, Cell::new(col, row));
            }
        }
    }
    Ok(draft)
}

fn check_signs(source: &Source, row: Line) -> Result<()> {
    let is_plain = |sign| (sign == b'#') | (sign == b'.') | (sign == b' ');
    let is_known = |sign| is_plain(sign) || Role::of_letter(sign).is_some() || ARROWS.contains(&sign);
    let unknown = row.trimmed().bytes().position(|sign| !is_known(sign));
    unknown.map_or(Ok(()), |offset| Err(source.unknown_character(row, offset, SIGNS)))
}

/// The cells in each row. Trailing spaces may fill a row up, but never widen the board.
fn width(source: &Source, rows: &[Line], spaces_are_floor: bool) -> Result<u16> {
    let lengths: Vec<usize> = rows.iter().map(|row| row.trimmed().len()).collect();
    let misfit = |width: usize| {
        let room = |row: &Line| if spaces_are_floor { row.text.len() } else { row.trimmed().len() };
        rows.iter().find(|row| !(row.trimmed().len()..=room(row)).contains(&width))
    };
    let (longest, usual) = (lengths.iter().copied().max().unwrap_or(0), usual_length(&lengths));
    match misfit(longest).map(|&row| misfit(usual).map_or((row, longest), |&row| (row, usual))) {
        None => side("width", longest as u64).map_err(|error| error.at(source.place(rows[0], 0))),
        Some((row, expected)) => {
            let found = row.trimmed().len();
            let help = "make every row the same length; write floor at the end of a row as dots";
            Err(source.ragged(row, found.min(expected), "cell", found, expected).help(help))
        }
    }
}
