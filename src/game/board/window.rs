//! Sets of the cells in a small window of a board, held in one vector.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u32x16};

use super::bits::{low_bits, open_to};
use super::{Board, Cell, Direction};

pub(super) const COLS: u16 = 32;
pub(super) const ROWS: u16 = 16;

/// A set of the cells in a window, whose top left is `[0, 0]`: a lane for each row, and a bit for each column.
pub(super) type Cells<S> = u32x16<S>;

/// Whether a board of this size fits in one window.
#[inline(always)]
pub(super) fn fits(width: usize, height: usize) -> bool {
    width <= COLS.into() && height <= ROWS.into()
}

/// For each direction, the cells from which some kind of step can be taken.
#[derive(Clone, Copy)]
pub(super) struct Steps<S: Simd>(pub [Cells<S>; 4]);

impl<S: Simd> Steps<S> {
    /// Every step that stays inside the window whose top left is `origin`. Beyond the board's edges some may be false,
    /// but no step leads there.
    #[inline(always)]
    pub fn within(simd: S, board: &Board, origin: Cell) -> Self {
        let (corner, stride) = (board.index(origin), board.stride());
        let (mut right, mut down) = ([0; 16], [0; 16]);
        for row in 0..16 {
            let tiles = board.tiles.get(corner + row * stride..).unwrap_or(&[]);
            let tiles = u8x32::load_array_ref(simd, tiles.first_chunk().unwrap_or(&[0; 32]));
            (right[row], down[row]) =
                (open_to(tiles, Direction::Right) as u32, open_to(tiles, Direction::Down) as u32);
        }
        let right = Cells::load_array(simd, right) & left_of(simd, COLS - 1);
        let down = Cells::load_array(simd, down) & above(simd, ROWS - 1);
        Self([moved(down, Direction::Down), right, down, moved(right, Direction::Right)])
    }

    /// Where a step from `cells` leads.
    #[inline(always)]
    pub fn after(self, cells: Cells<S>) -> Cells<S> {
        let [up, right, down, left] = self.0;
        (moved(cells & up, Direction::Up) | moved(cells & down, Direction::Down))
            | (moved(cells & right, Direction::Right) | moved(cells & left, Direction::Left))
    }

    /// The same steps, taken backward.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        let [up, right, down, left] = self.0;
        Self([
            moved(down, Direction::Down),
            moved(left, Direction::Left),
            moved(up, Direction::Up),
            moved(right, Direction::Right),
        ])
    }
}

#[inline(always)]
pub(super) fn left_of<S: Simd>(simd: S, col: u16) -> Cells<S> {
    Cells::splat(simd, low_bits(col.into()) as u32)
}

#[inline(always)]
pub(super) fn above<S: Simd>(simd: S, row: u16) -> Cells<S> {
    Cells::from_fn(simd, |row| row as u32).simd_lt(u32::from(row)).to_vector().bitcast()
}

#[inline(always)]
pub(super) fn only<S: Simd>(simd: S, Cell { col, row }: Cell) -> Cells<S> {
    above(simd, row + 1) & !above(simd, row) & 1 << col
}

/// Every cell moved one step. Those that would leave the window must not be in the set.
#[inline(always)]
pub(super) fn moved<S: Simd>(cells: Cells<S>, way: Direction) -> Cells<S> {
    match way {
        Direction::Up => cells.rotate_elements_left::<1>(),
        Direction::Right => cells << 1,
        Direction::Down => cells.rotate_elements_right::<1>(),
        Direction::Left => cells >> 1,
    }
}

#[inline(always)]
pub(super) fn is_empty<S: Simd>(cells: Cells<S>) -> bool {
    cells.simd_eq(0).all_true()
}

/// The [`Sides`](crate::Sides), as bits, on which a cell has a neighbour in the set.
#[inline(always)]
pub(super) fn neighbours_in(rows: &[u32; ROWS as usize], Cell { col, row }: Cell) -> u32 {
    let bits_of = |row: u16| rows.get(usize::from(row)).copied().unwrap_or(0);
    let [above, level, below] = [bits_of(row.wrapping_sub(1)), bits_of(row), bits_of(row + 1)];
    above >> col & 1 | level >> col & 2 | (below >> col & 1) << 2 | (level << 1 >> col & 1) << 3
}
