//! Long routes that only go right and down, as from the usual start to the usual goal.
//!
//! Where such a route exists, the rules' route is the first of them in direction order, and no search is needed.

use std::cell::RefCell;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::game::board::bits::{open_to, spread_up};
use crate::game::board::{Board, Cell, Direction};
use crate::game::simd::vectorized;

thread_local! {
    static ONWARD: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

impl Board {
    /// Appends the rules' route if it is a staircase, and tells whether it is. `to` is not above or left of `from`.
    #[inline(never)]
    pub(super) fn append_staircase(&self, from: Cell, to: Cell, steps: &mut Vec<Direction>) -> bool {
        ONWARD.with_borrow_mut(|onward| {
            vectorized!(simd => {
                let exists = self.mark_steps_right(simd, from, to, onward);
                if exists {
                    descend(onward, from, to, steps);
                }
                exists
            })
        })
    }

    /// Marks the cells from which a step right stays on a staircase to `to`, 64 at a time from the bottom right.
    /// Columns count from `from`, and from a word's top bit down, since carries run upward.
    /// Tells whether `from` is on a staircase.
    #[inline(always)]
    fn mark_steps_right<S: Simd>(&self, simd: S, from: Cell, to: Cell, marks: &mut Vec<u64>) -> bool {
        let (columns, rows) = (usize::from(to.col - from.col) + 1, usize::from(to.row - from.row) + 1);
        let across = columns.div_ceil(64);
        marks.resize(rows * across, 0);
        let (corner, stride) = (self.index(from), self.stride());
        let mut leads_on = 0;
        let mut target = 1 << 63 >> ((columns - 1) % 64);
        // Strips go from right to left. Each leaves its first column where the next one's marks will be.
        for word in (0..across).rev() {
            leads_on = 0;
            for row in (0..rows).rev() {
                let tiles = &self.tiles[corner + row * stride + 64 * word..][..Self::VECTOR_TILES];
                let tiles = u8x64::from_slice(simd, tiles).reverse();
                let (right, down) = (open_to(tiles, Direction::Right), open_to(tiles, Direction::Down));
                let from_right = if word + 1 < across { marks[row * across + word] } else { 0 };
                let seeds = target | leads_on & down | from_right & right;
                leads_on = spread_up(seeds, seeds | right);
                marks[row * across + word] = right & (leads_on << 1 | from_right);
                if word > 0 {
                    marks[row * across + word - 1] = leads_on >> 63;
                }
                target = 0;
            }
        }
        leads_on >> 63 != 0
    }
}

/// Goes right as far as the marks allow, then down a row, until `to`.
#[inline(always)]
fn descend(marks: &[u64], from: Cell, to: Cell, steps: &mut Vec<Direction>) {
    let across = usize::from(to.col - from.col) / 64 + 1;
    let first = steps.len();
    steps.resize(first + from.manhattan(to) as usize, Direction::Right);
    let (steps, mut word, mut bit) = (&mut steps[first..], 0, 0);
    for (row, marks) in marks.chunks_exact(across).take((to.row - from.row).into()).enumerate() {
        bit += (marks[word] << bit).leading_ones();
        while bit == 64 {
            word += 1;
            bit = marks[word].leading_ones();
        }
        steps[row + 64 * word + bit as usize] = Direction::Down;
    }
}
