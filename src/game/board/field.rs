//! Open fields with scattered obstacles.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::bits::low_bits;
use super::flood::Flood;
use super::occupancy::{Occupancy, Occupant};
use super::{Board, Cell, Direction, Sides, Tile};
use crate::game::rng::{Die, Stream};

/// Draws fields of obstacles for one size of board, with one start and goal.
pub(crate) struct Field {
    /// The occupancy before any draw.
    empty: Occupancy,
    ends: [Cell; 2],
    /// Draws from all cells but two.
    die: Die,
    /// For each column, the tile that it has when no obstacle is near.
    open_row: Vec<u8>,
    flood: Flood,
}

impl Field {
    /// `empty` is the occupancy of `board` with nothing on it.
    pub(crate) fn new(board: &Board, empty: Occupancy) -> Self {
        let width = usize::from(board.width);
        let mut open_row = vec![Tile::FLOOR | (!Sides::NONE).bits(); width];
        open_row[0] &= !Sides::from(Direction::Left).bits();
        open_row[width - 1] &= !Sides::from(Direction::Right).bits();
        open_row.resize(width.next_multiple_of(64), 0);
        let (die, flood) = (Die::new(empty.cell_count() - 2), Flood::new(width, board.height.into()));
        Self { empty, ends: [board.start, board.goals[0]], die, open_row, flood }
    }

    /// Clears `occupancy`, and blocks `draws` cells drawn with replacement from all but the start and the goal.
    #[inline(always)]
    pub(crate) fn scatter(&self, draws: u32, stream: &mut Stream, occupancy: &mut Occupancy) {
        occupancy.copy_from(&self.empty);
        let [a, b] = self.ends.map(|end| occupancy.number(end));
        let (cells, empty) = (occupancy.cells_mut(), self.empty.cells());
        self.die.roll_times(draws, stream, |number| cells[number as usize] = Occupant::OBSTACLE);
        // The die has two faces too few, so it misses the last two cells. A draw of the start or the goal counts
        // for one of those instead.
        for (end, last) in [(a.min(b), cells.len() - 2), (a.max(b), cells.len() - 1)] {
            cells[last] =
                select_unpredictable(cells[end] == Occupant::OBSTACLE, Occupant::OBSTACLE, empty[last]);
            cells[end] = empty[end];
        }
    }

    /// Whether a way leads from the start to the goal past both the obstacles and the NPCs.
    #[inline(always)]
    pub(crate) fn is_passable<S: Simd>(&mut self, simd: S, occupancy: &Occupancy) -> bool {
        let (width, occupancy) = (occupancy.width(), &occupancy.with_margins()[occupancy.width() + 1..]);
        self.flood.connects(
            simd,
            self.ends,
            #[inline(always)]
            |row, col| {
                stretch(simd, occupancy, row * width + col).simd_lt(Occupant::OBSTACLE).to_bitmask()
                    & low_bits(width - col)
            },
        )
    }

    /// Makes `board` the field on `occupancy`, with every side between two floor cells open.
    #[inline(always)]
    pub(crate) fn lay_out<S: Simd>(&self, simd: S, occupancy: &Occupancy, board: &mut Board) {
        let (width, height, stride) = (occupancy.width(), usize::from(board.height), board.stride());
        let (occupancy, tiles, zero) =
            (occupancy.with_margins(), &mut board.tiles[..], u8x64::splat(simd, 0));
        let side = |way: Direction| u8x64::splat(simd, Sides::from(way).bits());
        // A strip spills zeros past the end of each row, onto the next one's beginning, so the right goes first.
        for (strip, open) in self.open_row.chunks_exact(64).enumerate().rev() {
            let (col, open) = (64 * strip, u8x64::from_slice(simd, open));
            let [mut above, mut here] =
                [obstacles(simd, occupancy, col + 1), obstacles(simd, occupancy, width + col + 1)];
            for row in 1..height + 1 {
                // From the cell left of this stretch to the end of the stretch below.
                let around = &occupancy[row * width + col..][..width + 65];
                let below = obstacles(simd, around, width + 1);
                let closed = above.select(side(Direction::Up), zero)
                    | obstacles(simd, around, 2).select(side(Direction::Right), zero)
                    | below.select(side(Direction::Down), zero)
                    | obstacles(simd, around, 0).select(side(Direction::Left), zero);
                here.select(zero, open & !closed)
                    .store_slice(&mut tiles[row * stride + col..][..Board::VECTOR_TILES]);
                (above, here) = (here, below);
            }
        }
        board.finish();
    }
}

#[inline(always)]
fn stretch<S: Simd>(simd: S, occupancy: &[u8], first: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &occupancy[first..][..Board::VECTOR_TILES])
}

#[inline(always)]
fn obstacles<S: Simd>(simd: S, occupancy: &[u8], first: usize) -> mask8x64<S> {
    stretch(simd, occupancy, first).simd_eq(Occupant::OBSTACLE)
}
