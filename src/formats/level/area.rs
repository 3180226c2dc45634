//! The connected areas of a board: sets of cells that can all reach each other.

use crate::game::board::{Cell, Sides};

#[derive(Clone, Copy)]
pub(super) struct Area {
    pub cells: u64,
    /// Its first and its last cell in reading order.
    pub first: Cell,
    pub last: Cell,
}

/// Finds each area of a board once. `sides` gives a cell's open sides, or `None` if it is blocked.
pub(super) struct Areas<F> {
    width: u16,
    height: u16,
    sides: F,
    seen: Vec<bool>,
    pending: Vec<Cell>,
}

impl<F: Fn(Cell) -> Option<Sides>> Areas<F> {
    pub fn new(width: u16, height: u16, sides: F) -> Self {
        let seen = vec![false; usize::from(width) * usize::from(height)];
        Self { width, height, sides, seen, pending: Vec::new() }
    }

    /// The area around a cell, unless the cell is blocked or its area was found before.
    pub fn around(&mut self, origin: Cell) -> Option<Area> {
        (self.sides)(origin).filter(|_| self.discover(origin))?;
        let mut area = Area { cells: 0, first: origin, last: origin };
        self.pending.push(origin);
        while let Some(cell) = self.pending.pop() {
            let Some(sides) = (self.sides)(cell) else { continue };
            area = Area { cells: area.cells + 1, first: area.first.min(cell), last: area.last.max(cell) };
            for next in sides.iter().map(|way| cell.beside(way)) {
                if self.discover(next) {
                    self.pending.push(next);
                }
            }
        }
        Some(area)
    }

    /// Whether the cell is on the board and is seen for the first time.
    fn discover(&mut self, cell: Cell) -> bool {
        let index = usize::from(cell.row) * usize::from(self.width) + usize::from(cell.col);
        cell.col < self.width && cell.row < self.height && !std::mem::replace(&mut self.seen[index], true)
    }

    /// The area with the most cells, the first in reading order among equals.
    pub fn largest(mut self) -> Option<Area> {
        let width = self.width;
        let cells = (0..self.height).flat_map(|row| (0..width).map(move |col| Cell::new(col, row)));
        cells.filter_map(|cell| self.around(cell)).min_by_key(|area| std::cmp::Reverse(area.cells))
    }
}
