//! Steps from every cell to the nearest of some sources.

use std::collections::VecDeque;

use super::{Board, Cell, Tile};

/// For each cell of a board, the fewest steps to one of the sources.
#[derive(Clone, Debug)]
pub struct Distances {
    steps: Vec<u32>,
    stride: usize,
}

impl Distances {
    const UNREACHED: u32 = u32::MAX;

    /// Measures the board breadth first. Sources that are blocked or off the board reach nothing.
    pub fn new(board: &Board, sources: &[Cell]) -> Self {
        let mut steps = vec![Self::UNREACHED; board.tiles.len()];
        let on_floor = sources.iter().filter(|&&cell| !board.is_blocked(cell));
        let mut queue: VecDeque<usize> = on_floor.map(|&cell| board.index(cell)).collect();
        queue.iter().for_each(|&source| steps[source] = 0);
        while let Some(at) = queue.pop_front() {
            for way in Tile(board.tiles[at]).sides().iter() {
                let next = board.index_beside(at, way);
                if steps[next] == Self::UNREACHED {
                    steps[next] = steps[at] + 1;
                    queue.push_back(next);
                }
            }
        }
        Self { steps, stride: board.stride() }
    }

    /// The steps from `cell`, or `None` if no source can be reached from it.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        let (col, row) = (usize::from(cell.col), usize::from(cell.row));
        let steps = *self.steps.get((row + 1) * self.stride + col)?;
        (col < self.stride && steps != Self::UNREACHED).then_some(steps)
    }
}
