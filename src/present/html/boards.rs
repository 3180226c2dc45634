//! The boards of a page, each written once however many games and maps show it, and the looks of the NPCs on them.

use std::sync::Arc;

use serde::Serialize;

use super::packed::{Packed, digit};
use crate::game::board::{Board, Cell, Direction, Level};
use crate::game::rules::Rules;
use crate::present::cast::Looks;

/// A board as `board.js` reads it.
#[derive(PartialEq, Serialize)]
struct BoardData {
    width: u16,
    height: u16,
    cells: String,
    start: Cell,
    goals: Packed<2>,
}

#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Boards {
    all: Vec<BoardData>,
    /// The levels among them, with their indices.
    #[serde(skip)]
    levels: Vec<(Arc<Level>, usize)>,
    #[serde(skip)]
    pub looks: Looks,
}

impl Boards {
    pub fn new(looks: Looks) -> Self {
        Self { all: Vec::new(), levels: Vec::new(), looks }
    }

    fn index_of_level(&self, rules: &Rules) -> Option<usize> {
        let level = rules.level()?;
        self.levels.iter().find(|(known, _)| Arc::ptr_eq(known, level)).map(|&(_, index)| index)
    }

    /// About how much a board of these rules adds to the page.
    pub fn bytes_to_add(&self, rules: &Rules) -> u64 {
        if self.index_of_level(rules).is_some() { 0 } else { rules.cell_count() / 2 }
    }

    /// Adds a board of these rules, and returns its index.
    pub fn add(&mut self, rules: &Rules, board: &Board) -> usize {
        self.index_of_level(rules).unwrap_or_else(|| {
            let mut tiles = board.cells().map(|cell| tile(board, cell));
            let cells = std::iter::from_fn(|| Some(digit(tiles.next()? | tiles.next().unwrap_or(0) << 3)));
            let index = self.intern(rules, cells.collect(), board.start(), board.goals());
            self.levels.extend(rules.level().map(|level| (level.clone(), index)));
            index
        })
    }

    /// Adds only the size, the start and the goals, and returns the index.
    pub fn add_outline(&mut self, rules: &Rules) -> usize {
        let goals = rules.level().map_or(std::slice::from_ref(&rules.goal), |level| level.board().goals());
        self.intern(rules, String::new(), rules.start, goals)
    }

    fn intern(&mut self, rules: &Rules, cells: String, start: Cell, goals: &[Cell]) -> usize {
        let goals = goals.iter().map(|goal| [goal.col.into(), goal.row.into()]).collect();
        let board = BoardData { width: rules.width, height: rules.height, cells, start, goals };
        self.all.iter().position(|known| *known == board).unwrap_or_else(|| {
            self.all.push(board);
            self.all.len() - 1
        })
    }
}

/// 4 for an obstacle. Otherwise 1 for a thin wall on the right, and 2 for one below.
fn tile(board: &Board, cell: Cell) -> u8 {
    let wall = |way| u8::from(!board.sides(cell).has(way) && !board.is_blocked(cell.beside(way)));
    if board.is_blocked(cell) { 4 } else { wall(Direction::Right) | wall(Direction::Down) << 1 }
}
