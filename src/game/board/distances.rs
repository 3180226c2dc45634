//! Steps from every cell to the nearest of some sources.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32};

use super::window::{self, Cells, Steps, is_empty, only};
use super::{Board, Cell, Sides};
use crate::game::simd::vectorized;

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
        let mut steps = vec![Self::UNREACHED; board.stride() * (usize::from(board.height) + 2) + 32];
        let sources = sources.iter().copied().filter(|&cell| !board.is_blocked(cell));
        if window::fits(board.width.into(), board.height.into()) {
            vectorized!(simd => Self::spread_in_window(simd, board, sources, &mut steps));
        } else {
            let mut queue: Vec<u32> = sources.map(|source| board.index(source) as u32).collect();
            queue.iter().for_each(|&source| steps[source as usize] = 0);
            while !queue.is_empty() {
                Self::spread(board, &mut steps, &mut queue);
            }
        }
        Self { steps, stride: board.stride(), sides_and_steps: OnceLock::new() }
    }

    /// Measures a small board a whole front at a time. Each bit of the steps is kept as a set of cells, so that a
    /// front is noted without visiting its cells.
    #[inline(always)]
    fn spread_in_window<S: Simd>(
        simd: S,
        board: &Board,
        sources: impl Iterator<Item = Cell>,
        steps: &mut [u32],
    ) {
        let (ways, nothing) = (Steps::within(simd, board, Cell::default()), Cells::splat(simd, 0));
        let (mut reached, mut bits, mut count) = (nothing, [nothing; 10], 0u32);
        for source in sources {
            reached |= only(simd, source);
        }
        loop {
            // Only one bit differs between a count and the next in Gray code. It flips for all cells that are left.
            let before = reached;
            for _ in 0..8 {
                count += 1;
                bits[count.trailing_zeros() as usize] ^= !reached;
                reached |= ways.after(reached);
            }
            if is_empty(reached ^ before) {
                break;
            }
        }
        let bits = &mut bits[..=count.ilog2() as usize];
        for bit in (1..bits.len()).rev() {
            bits[bit - 1] ^= bits[bit];
        }
        for row in 0..board.height {
            let cells_in = |set: &Cells<S>| mask16x32::from_bitmask(simd, set[row.into()].into());
            let mut counts = u16x32::splat(simd, 0);
            for set in bits.iter().rev() {
                counts = counts + counts - cells_in(set).to_vector().bitcast::<u16x32<S>>();
            }
            // What is written past the end of a row is unreached, and the next row overwrites it.
            let counts = cells_in(&reached).select(counts, u16x32::splat(simd, u16::MAX)).to_array();
            for (steps, count) in steps[board.index(Cell::new(0, row))..][..32].iter_mut().zip(counts) {
                *steps = i32::from(count.cast_signed()).cast_unsigned();
            }
        }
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
            let mut sides_and_steps = vec![0; to_goal.steps.len() + 2 * margin];
            for ((byte, tile), steps) in
                sides_and_steps[margin..].iter_mut().zip(&self.tiles).zip(&to_goal.steps)
            {
                *byte = (*steps as u8) << 4 | tile & 15;
            }
            sides_and_steps
        });
        let corner = margin + self.index(centre) - ROWS / 2 * stride - 8;
        let all_rows = &sides_and_steps[corner..][..(ROWS - 1) * stride + 16];
        let mut rows = [all_rows; ROWS];
        for (number, row) in rows.iter_mut().enumerate() {
            *row = &all_rows[number * stride..][..16];
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rng::Stream;

    #[test]
    fn steps_are_the_lengths_of_routes_within_a_window_and_beyond() {
        let (mut random, mut longest) = (Stream::new(1), 0);
        for round in 0..120 {
            let (width, height) = ([2, 7, 31, 32, 33][round % 5], [2, 15, 16, 17][round / 5 % 4]);
            let blocked: Vec<bool> =
                (0..width * height).map(|number| number > 1 && random.below(10) < 3).collect();
            // A corridor that winds through the whole board has the most steps.
            let winds =
                |cell: Cell| cell.row.is_multiple_of(2) || cell.col == (width - 1) * (1 - cell.row / 2 % 2);
            let is_floor = |cell: Cell| {
                if round < 20 { winds(cell) } else { !blocked[usize::from(cell.row * width + cell.col)] }
            };
            let board = Board::from_floor(width, height, Cell::new(0, 0), &[Cell::new(1, 0)], is_floor);
            let sources = [Cell::new(0, 0), Cell::new(random.below(width.into()) as u16, 1)];
            let distances = Distances::new(&board, &sources);
            for cell in board.cells().chain([Cell::new(width, 0), Cell::new(0, height)]) {
                let routes = sources.iter().filter_map(|&source| board.route(cell, source));
                assert_eq!(
                    distances.get(cell),
                    routes.map(|route| route.len() as u32).min(),
                    "{cell} in round {round}"
                );
                longest = longest.max(distances.get(cell).unwrap_or(0));
            }
        }
        assert!(longest > 256, "{longest}");
    }
}
