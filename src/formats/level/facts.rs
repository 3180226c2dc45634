//! The figures that `mazesim board` prints: open cells, dead ends and the shortest route.

use super::area::Areas;
use crate::game::board::Board;

/// A board's figures.
///
/// ```
/// use mazesim::{Board, Cell, formats::level::Facts};
///
/// // S . G
/// // # . #
/// let is_floor = |cell: Cell| cell.row == 0 || cell.col == 1;
/// let facts = Facts::of(&Board::from_floor(3, 2, Cell::new(0, 0), &[Cell::new(2, 0)], is_floor));
/// assert_eq!((facts.open_cells, facts.dead_ends, facts.shortest_steps), (4, 1, Some(2)));
/// assert!(facts.is_perfect);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facts {
    /// The cells that are not blocked.
    pub open_cells: u64,
    /// The cells with one open side, apart from the start and the goals.
    pub dead_ends: u64,
    /// The steps from the start to the nearest goal, if one can be reached.
    pub shortest_steps: Option<u64>,
    /// Whether exactly one way leads from any open cell to any other.
    pub is_perfect: bool,
}

impl Facts {
    /// Measures a board.
    pub fn of(board: &Board) -> Self {
        let (mut open_cells, mut dead_ends, mut open_sides) = (0, 0, 0);
        (0..board.height()).flat_map(|row| board.tiles_in_row(row)).for_each(|tile| {
            open_cells += u64::from(!tile.is_blocked());
            dead_ends += u64::from(tile.is_dead_end());
            open_sides += u64::from(tile.sides().count());
        });
        let is_connected = || {
            let mut areas = Areas::new(board.width(), board.height(), |cell| Some(board.sides(cell)));
            areas.around(board.start()).is_some_and(|area| area.cells == open_cells)
        };
        // A tree has one passage fewer than cells, and each passage is a side of two of them.
        let is_perfect = open_sides / 2 + 1 == open_cells && (board.is_carved() || is_connected());
        let shortest_steps = board.solution().map(|route| route.len() as u64);
        Self { open_cells, dead_ends, shortest_steps, is_perfect }
    }
}
