//! The boards of a page, each written once however many games and maps show it.

use serde::Serialize;

use super::packed::{Packed, digit};
use crate::board::{Board, Cell, Direction};
use crate::rules::Rules;

/// A board as `board.js` reads it.
#[derive(PartialEq, Serialize)]
struct BoardData {
    width: u16,
    height: u16,
    cells: String,
    start: Cell,
    goals: Packed<2>,
}

#[derive(Default, Serialize)]
pub(super) struct Boards(Vec<BoardData>);

impl Boards {
    /// About how many bytes the walls of a board under these rules take.
    pub fn bytes(rules: &Rules) -> u64 {
        rules.cell_count() / 2
    }

    /// Returns the board's index.
    pub fn add(&mut self, board: &Board) -> usize {
        let mut tiles = board.cells().map(|cell| tile(board, cell));
        let cells = std::iter::from_fn(|| Some(digit(tiles.next()? | tiles.next().unwrap_or(0) << 3)));
        self.intern([board.width(), board.height()], cells.collect(), board.start(), board.goals())
    }

    /// Adds only the size, the start and the goals, and returns the index.
    pub fn add_outline(&mut self, rules: &Rules) -> usize {
        let goals = rules.level().map_or(std::slice::from_ref(&rules.goal), |level| level.board().goals());
        self.intern([rules.width, rules.height], String::new(), rules.start, goals)
    }

    fn intern(&mut self, [width, height]: [u16; 2], cells: String, start: Cell, goals: &[Cell]) -> usize {
        let goals = goals.iter().map(|goal| [goal.col.into(), goal.row.into()]).collect();
        let board = BoardData { width, height, cells, start, goals };
        self.0.iter().position(|known| *known == board).unwrap_or_else(|| {
            self.0.push(board);
            self.0.len() - 1
        })
    }
}

/// 4 for an obstacle. Otherwise 1 for a thin wall on the right, and 2 for one below.
fn tile(board: &Board, cell: Cell) -> u8 {
    let wall = |way| u8::from(!board.sides(cell).has(way) && !board.is_blocked(cell.beside(way)));
    if board.is_blocked(cell) { 4 } else { wall(Direction::Right) | wall(Direction::Down) << 1 }
}
