//! Open fields with scattered obstacles.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::{BitGrid, Board, Cell, Direction, Tile};
use crate::rng::Stream;

/// Draws cells, and fields of obstacles, for one size of board.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    width: u32,
    height: u32,
    /// How many cells one random word yields, and the number of outcomes that they have together.
    cells_per_word: u32,
    outcomes: u64,
    all_cells: BitGrid,
}

impl Field {
    pub(crate) fn new(width: u16, height: u16) -> Self {
        let cells = u64::from(width) * u64::from(height);
        // Leaving 10 bits unused keeps the share of words that must be drawn again below one in a thousand.
        let cells_per_word = (1u64 << 54).ilog(cells.max(2));
        let outcomes = cells.pow(cells_per_word);
        let all_cells = BitGrid::full(width, height);
        Self { width: width.into(), height: height.into(), cells_per_word, outcomes, all_cells }
    }

    /// Offers uniformly drawn cells to `accept` until it has taken `count` of them.
    #[inline(always)]
    pub(crate) fn draw_cells(&self, count: u32, stream: &mut Stream, mut accept: impl FnMut(Cell) -> bool) {
        let mut wanted = count;
        while wanted > 0 {
            let mut digits = stream.digits(self.outcomes);
            for _ in 0..self.cells_per_word {
                let row = digits.take(self.height) as u16;
                wanted -= u32::from(accept(Cell::new(digits.take(self.width) as u16, row)));
                if wanted == 0 {
                    break;
                }
            }
        }
    }

    /// Makes `floor` a full board, less `draws` cells drawn with replacement from all but the two `ends`.
    #[inline(always)]
    pub(crate) fn scatter(&self, draws: u32, ends: [Cell; 2], stream: &mut Stream, floor: &mut BitGrid) {
        floor.copy_from(&self.all_cells);
        let [start, goal] = ends.map(Cell::bits);
        self.draw_cells(
            draws,
            stream,
            #[inline(always)]
            |cell| {
                floor.remove(cell);
                (cell.bits() != start) & (cell.bits() != goal)
            },
        );
        ends.into_iter().for_each(|end| floor.insert(end));
    }
}

impl Board {
    /// Makes this the board whose floor is `floor`, with every side between two floor cells open.
    #[inline(always)]
    pub(crate) fn lay_floor<S: Simd>(&mut self, simd: S, floor: &BitGrid) {
        let (words, across, stride) = (floor.words(), floor.words_per_row(), self.stride());
        let word_at = |index: usize| words.get(index).copied().unwrap_or(0);
        let zero = u8x64::splat(simd, 0);
        let (mut row_start, mut column) = (stride, 0);
        for (index, &here) in words.iter().enumerate() {
            let ends_row = column + 1 == across;
            let from_left = if column == 0 { 0 } else { word_at(index - 1) >> 63 };
            let from_right = if ends_row { 0 } else { word_at(index + 1) << 63 };
            let mut tiles = zero;
            for (cells, bit) in [
                (here, Tile::FLOOR),
                (here & word_at(index.wrapping_sub(across)), 1 << Direction::Up as u8),
                (here & (here >> 1 | from_right), 1 << Direction::Right as u8),
                (here & word_at(index + across), 1 << Direction::Down as u8),
                (here & (here << 1 | from_left), 1 << Direction::Left as u8),
            ] {
                tiles |= mask8x64::from_bitmask(simd, cells).select(u8x64::splat(simd, bit), zero);
            }
            // What spills past the row's end is zeros, on the border or on tiles that are written later.
            tiles.store_slice(&mut self.tiles[row_start + 64 * column..][..Self::VECTOR_TILES]);
            (row_start, column) = if ends_row { (row_start + stride, 0) } else { (row_start, column + 1) };
        }
        self.finish();
    }
}
