//! Open fields with scattered obstacles.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::bits::low_bits;
use super::flood::Flood;
use super::plots::{Plot, Plots};
use super::{Board, Cell, Direction, Sides, Tile};
use crate::game::rng::{Die, Stream};

/// Draws fields of obstacles for one size of board, with one start and goal.
pub(crate) struct Field {
    /// The plots before any draw.
    empty: Plots,
    ends: [Cell; 2],
    /// Draws from all cells but two.
    die: Die,
    /// For each column, the tile that it has when no obstacle is near.
    open_row: Vec<u8>,
    flood: Flood,
}

impl Field {
    /// `empty` are the plots of `board`, with nothing on them.
    pub(crate) fn new(board: &Board, empty: Plots) -> Self {
        let width = usize::from(board.width);
        let mut open_row = vec![Tile::FLOOR | (!Sides::NONE).bits(); width];
        open_row[0] &= !Sides::from(Direction::Left).bits();
        open_row[width - 1] &= !Sides::from(Direction::Right).bits();
        open_row.resize(width.next_multiple_of(64), 0);
        let (die, flood) = (Die::new(empty.cell_count() - 2), Flood::new(width, board.height.into()));
        Self { empty, ends: [board.start, board.goals[0]], die, open_row, flood }
    }

    /// Clears `plots`, and blocks `draws` cells drawn with replacement from all but the start and the goal.
    #[inline(always)]
    pub(crate) fn scatter(&self, draws: u32, stream: &mut Stream, plots: &mut Plots) {
        plots.copy_from(&self.empty);
        let [a, b] = self.ends.map(|end| plots.number(end));
        let (cells, empty) = (plots.cells_mut(), self.empty.cells());
        self.die.roll_times(draws, stream, |number| cells[number as usize] = Plot::OBSTACLE);
        // The last two cells are never drawn. An end that is drawn stands in for one of them.
        for (end, last) in [(a.min(b), cells.len() - 2), (a.max(b), cells.len() - 1)] {
            cells[last] = select_unpredictable(cells[end] == Plot::OBSTACLE, Plot::OBSTACLE, empty[last]);
            cells[end] = empty[end];
        }
    }

    /// Whether a way leads from the start to the goal past both the obstacles and the NPCs.
    #[inline(always)]
    pub(crate) fn is_passable<S: Simd>(&mut self, simd: S, plots: &Plots) -> bool {
        let (width, plots) = (plots.width(), &plots.with_margins()[plots.width() + 1..]);
        self.flood.connects(
            self.ends,
            #[inline(always)]
            |row, col| {
                stretch(simd, plots, row * width + col).simd_lt(Plot::OBSTACLE).to_bitmask()
                    & low_bits(width - col)
            },
        )
    }

    /// Makes `board` the field on `plots`, with every side between two floor cells open.
    #[inline(always)]
    pub(crate) fn lay_out<S: Simd>(&self, simd: S, plots: &Plots, board: &mut Board) {
        let (width, height, stride) = (plots.width(), usize::from(board.height), board.stride());
        let (plots, tiles, zero) = (plots.with_margins(), &mut board.tiles[..], u8x64::splat(simd, 0));
        let side = |way: Direction| u8x64::splat(simd, Sides::from(way).bits());
        // A strip spills zeros past the end of each row, onto the next one's beginning, so the right goes first.
        for (strip, open) in self.open_row.chunks_exact(64).enumerate().rev() {
            let (col, open) = (64 * strip, u8x64::from_slice(simd, open));
            let [mut above, mut here] =
                [obstacles(simd, plots, col + 1), obstacles(simd, plots, width + col + 1)];
            for row in 1..height + 1 {
                // From the plot left of this stretch to the end of the stretch below.
                let around = &plots[row * width + col..][..width + 65];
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
fn stretch<S: Simd>(simd: S, plots: &[u8], first: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &plots[first..][..Board::VECTOR_TILES])
}

#[inline(always)]
fn obstacles<S: Simd>(simd: S, plots: &[u8], first: usize) -> mask8x64<S> {
    stretch(simd, plots, first).simd_eq(Plot::OBSTACLE)
}
