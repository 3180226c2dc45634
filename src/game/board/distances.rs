//! Steps from every cell to the nearest of some sources.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::{Board, Cell, Sides};

/// For each cell of a board, the fewest steps to one of the sources.
#[derive(Clone, Debug)]
pub struct Distances {
    steps: Vec<u32>,
    stride: usize,
    /// What [`Board::sides_and_steps_around`] reads, made when first needed.
    sides_and_steps: OnceLock<Vec<u8>>,
}

impl Distances {
    const UNREACHED: u32 = u32::MAX;
    /// The least room that the queue is given at a time.
    const QUEUE: usize = 512;

    /// Measures the board breadth first. Sources that are blocked or off the board reach nothing.
    pub fn new(board: &Board, sources: &[Cell]) -> Self {
        let mut steps = vec![Self::UNREACHED; board.tiles.len()];
        let mut queue = Vec::with_capacity(Self::QUEUE);
        for &source in sources.iter().filter(|&&cell| !board.is_blocked(cell)) {
            steps[board.index(source)] = 0;
            queue.push(board.index(source) as u32);
        }
        while !queue.is_empty() {
            Self::spread(board, &mut steps, &mut queue);
        }
        Self { steps, stride: board.stride(), sides_and_steps: OnceLock::new() }
    }

    /// Searches on until the queue is empty or out of room, and leaves in it the tiles that are still to do.
    fn spread(board: &Board, steps: &mut [u32], queue: &mut Vec<u32>) {
        let (tiles, offsets) = (&board.tiles[..steps.len()], board.index_offsets());
        let (mut head, mut tail) = (0, queue.len());
        queue.resize((4 * tail + 4).max(Self::QUEUE), 0);
        while head < tail && tail + 4 <= queue.len() {
            let at = queue[head] as usize;
            let (sides, onward) = (u32::from(tiles[at]), steps[at] + 1);
            head += 1;
            // Branches on the walls would be guessed wrong, so each neighbour is written down before it is judged.
            for (side, offset) in offsets.into_iter().enumerate() {
                let next = at.wrapping_add(offset);
                let is_new = (sides >> side & 1 != 0) & (steps[next] == Self::UNREACHED);
                steps[next] = select_unpredictable(is_new, onward, steps[next]);
                queue[tail] = next as u32;
                tail += usize::from(is_new);
            }
        }
        queue.truncate(tail);
        queue.drain(..head);
    }

    /// The steps from `cell`, or `None` if no source can be reached from it.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        let (col, row) = (usize::from(cell.col), usize::from(cell.row));
        let steps = *self.steps.get((row + 1) * self.stride + col)?;
        (col < self.stride && steps != Self::UNREACHED).then_some(steps)
    }

    /// The neighbours of a cell on the board that are fewer steps away than it is, walls between them or not.
    #[inline(always)]
    pub(crate) fn lower_around(&self, cell: Cell) -> Sides {
        let at = (usize::from(cell.row) + 1) * self.stride + usize::from(cell.col);
        let neighbours = [at - self.stride, at + 1, at + self.stride, at - 1];
        Sides::from_fn(|way| self.steps[neighbours[way as usize]] < self.steps[at])
    }
}

impl Board {
    /// The rows that [`sides_and_steps_around`](Self::sides_and_steps_around) can read above and below a cell.
    const ROWS_OF_MARGIN: usize = 8;

    /// `ROWS` rows of 16 cells, with `centre` in column 8 of the middle row. Each byte has a cell's sides in its
    /// low half, and its steps to the goal, modulo 16, in its high half. Bytes off the board mean nothing.
    #[inline(always)]
    pub(crate) fn sides_and_steps_around<const ROWS: usize>(&self, centre: Cell) -> [&[u8]; ROWS] {
        const { assert!(ROWS / 2 <= Self::ROWS_OF_MARGIN) };
        let (to_goal, stride) = (self.steps_to_goal(), self.stride());
        let margin = Self::ROWS_OF_MARGIN * stride + 8;
        let sides_and_steps = to_goal.sides_and_steps.get_or_init(|| {
            let mut sides_and_steps = vec![0; self.tiles.len() + 2 * margin];
            for ((byte, tile), steps) in
                sides_and_steps[margin..].iter_mut().zip(&self.tiles).zip(&to_goal.steps)
            {
                *byte = (*steps as u8) << 4 | tile & 15;
            }
            sides_and_steps
        });
        let corner = margin + self.index(centre) - ROWS / 2 * stride - 8;
        let mut rows = [&sides_and_steps[..0]; ROWS];
        for (number, row) in rows.iter_mut().enumerate() {
            *row = &sides_and_steps[corner + number * stride..][..16];
        }
        rows
    }
}
