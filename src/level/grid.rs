//! Text grids: `#` wall, `.` or space floor, `S` start, `G` goal, `N` spawn.

use crate::board::{Board, Cell, Level};
use crate::error::{Error, Place, Result};

pub(super) fn read(text: &str, source: &Place) -> Result<Level> {
    let rows: Vec<&[u8]> = text.lines().filter(|line| !line.trim().is_empty()).map(str::as_bytes).collect();
    let width = rows.first().map_or(0, |row| row.len());
    let refuse = |cause: &str| Err(Error::input(cause).at(source.clone()));
    if rows.iter().any(|row| row.len() != width) {
        return refuse("the rows differ in length");
    }
    let sign = |cell: Cell| rows[usize::from(cell.row)][usize::from(cell.col)];
    let cells =
        || (0..rows.len() as u16).flat_map(|row| (0..width as u16).map(move |col| Cell::new(col, row)));
    let marked = |mark: u8| cells().filter(|&cell| sign(cell) == mark).collect::<Vec<_>>();
    let (&[start], goals @ [_, ..]) = (&marked(b'S')[..], &marked(b'G')[..]) else {
        return refuse("a level needs one S and at least one G");
    };
    let board = Board::from_floor(width as u16, rows.len() as u16, start, goals, |cell| sign(cell) != b'#');
    Ok(Level::new(board, marked(b'N')))
}
