//! Shortcuts to routes that never step away from their target.
//!
//! Where such a route exists, the rules' route is the first of them in direction order, and no search is needed.

use std::cell::RefCell;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::bits::{open_to, spread_up};
use super::{Board, Cell, Direction};
use crate::simd::vectorized;

thread_local! {
    static ONWARD: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

impl Board {
    /// Beyond this many steps, walking blindly seldom arrives.
    const SHORT_WALK: u32 = 12;

    /// Appends the rules' route if a shortcut finds it. Otherwise leaves `steps` as they were.
    #[inline(always)]
    pub(crate) fn append_direct_route(&self, from: Cell, to: Cell, steps: &mut Vec<Direction>) -> bool {
        if from.manhattan(to) > Self::SHORT_WALK && to.col >= from.col && to.row >= from.row {
            return self.append_staircase(from, to, steps);
        }
        let first = steps.len();
        let arrived = self.walk_toward(from, to, |step| steps.push(step));
        if !arrived {
            steps.truncate(first);
        }
        arrived
    }

    /// Takes the first step toward `to` for as long as there is one. If that arrives, it is the rules' route.
    #[inline(always)]
    pub(crate) fn walk_toward(&self, mut at: Cell, to: Cell, mut take: impl FnMut(Direction)) -> bool {
        while let Some(step) = (self.tile(at).sides() & at.toward(to)).first() {
            take(step);
            at = at.beside(step);
        }
        at == to
    }

    /// The route that only goes right and down, as from the usual start to the usual goal.
    #[inline(never)]
    fn append_staircase(&self, from: Cell, to: Cell, steps: &mut Vec<Direction>) -> bool {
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
        marks.resize((rows + 1) * across, 0);
        let (marks, leads_on) = marks.split_at_mut(rows * across);
        leads_on.fill(0);
        let mut target = 1 << 63 >> ((columns - 1) % 64);
        let (corner, stride) = (self.index(from), self.stride());
        for (row, marks) in marks.chunks_exact_mut(across).enumerate().rev() {
            let mut from_right = 0;
            for word in (0..across).rev() {
                let tiles = &self.tiles[corner + row * stride + 64 * word..][..Self::VECTOR_TILES];
                let tiles = u8x64::from_slice(simd, tiles).reverse();
                let (right, down) = (open_to(tiles, Direction::Right), open_to(tiles, Direction::Down));
                let seeds = target | leads_on[word] & down | from_right & right;
                leads_on[word] = spread_up(seeds, seeds | right);
                marks[word] = right & (leads_on[word] << 1 | from_right);
                (from_right, target) = (leads_on[word] >> 63, 0);
            }
        }
        leads_on[0] >> 63 != 0
    }
}

/// Goes right as far as the marks allow, then down a row, until `to`.
#[inline(always)]
fn descend(marks: &[u64], from: Cell, to: Cell, steps: &mut Vec<Direction>) {
    let across = usize::from(to.col - from.col) / 64 + 1;
    let first = steps.len();
    steps.resize(first + from.manhattan(to) as usize, Direction::Right);
    let mut column = 0;
    for row in 0..usize::from(to.row - from.row) {
        loop {
            let run = (marks[row * across + column / 64] << (column % 64)).leading_ones() as usize;
            let ends_in_word = column % 64 + run < 64;
            column += run;
            if ends_in_word {
                break;
            }
        }
        steps[first + row + column] = Direction::Down;
    }
}
