//! Planning a few actions ahead around expected danger, as `evader` and `human` do.
//!
//! The cells around the player are rows of 16 bytes, so the cheapest of all plans is found in a few hundred
//! vector operations, without a branch.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use super::patience::Patience;
use crate::board::{Cell, Direction, Sides};
use crate::engine::{Action, Tick, View};

/// The actions in a plan. The time from one action to the next is a *gap*.
pub(super) const HORIZON: usize = 4;

/// An NPC farther away cannot touch a plan, even after one step of its own.
pub(super) const RANGE: u16 = HORIZON as u16 + 2;

/// The rows that a plan can reach.
const ROWS: usize = 2 * HORIZON + 1;
/// The player's column.
const CENTRE: usize = 8;

/// A set of the coming gaps, with the first in the lowest bit.
pub(super) type Gaps = u8;
pub(super) const ALL_GAPS: Gaps = (1 << HORIZON) - 1;

/// What a bot will pay to avoid contact in each gap, where [`WAIT`] is the price of one wasted action.
#[derive(Clone, Copy)]
pub(super) struct Fears {
    /// With an NPC that is where it is expected.
    pub expected: [u8; HORIZON],
    /// With one that has strayed a step from there.
    pub stray: [u8; HORIZON],
}

const WAIT: u8 = 4;

/// Where NPCs are expected around the player.
pub(super) struct Forecast {
    centre: Cell,
    /// For each cell, the gaps in which an NPC stands there, and in the high half those in which one may leave it.
    cells: [[u8; 16]; 2 * RANGE as usize + 2],
}

impl Forecast {
    #[inline(always)]
    pub fn around(centre: Cell) -> Self {
        Self { centre, cells: Default::default() }
    }

    /// Expects an NPC on `cell` in the gaps `there`, and perhaps beside it in the gaps `astray`.
    #[inline(always)]
    pub fn expect(&mut self, cell: Cell, there: Gaps, astray: Gaps) {
        let row = cell.row.wrapping_sub(self.centre.row).wrapping_add(RANGE);
        let col = cell.col.wrapping_sub(self.centre.col).wrapping_add(CENTRE as u16);
        // The last row is never read, and takes whatever is out of range.
        let row = if col < 16 { row } else { u16::MAX }.min(2 * RANGE + 1);
        self.cells[usize::from(row)][usize::from(col % 16)] |= there | astray << HORIZON;
    }

    /// The first action of the cheapest plan. Among equals it goes toward the goal, and else waits.
    #[inline(always)]
    pub fn best_action(&self, view: &View, fears: &Fears, patience: &mut Patience) -> Action {
        let Some(steps_left) = view.board().steps_to_goal().get(self.centre) else { return Action::Wait };
        let caution = patience.caution(view, steps_left);
        let mut gap_end = view.now();
        let mut fears = *fears;
        for gap in 0..HORIZON {
            gap_end += view.rules().step_ms as Tick;
            let caution = if gap_end <= view.safe_until() { 0 } else { caution };
            for fear in [&mut fears.expected[gap], &mut fears.stray[gap]] {
                *fear = (u32::from(*fear) * caution / Patience::FULL) as u8;
            }
        }
        dispatch!(Level::new(), simd => self.plan(simd, view, steps_left, &fears))
    }

    #[inline(always)]
    fn plan<S: Simd>(&self, simd: S, view: &View, steps_left: u32, fears: &Fears) -> Action {
        let bytes = |byte: u8| u8x16::splat(simd, byte);
        let relief = view.board().relief_around::<ROWS>(self.centre).map(|row| u8x16::from_slice(simd, row));
        let mut danger = self.danger(simd, view.rules().reach() > 0);

        // A plan that ends on a cell has wasted this many actions, from 0 to twice the horizon.
        let ideal = (steps_left as u8).wrapping_sub(HORIZON as u8) << 4;
        let wasted = relief.map(|row| (row - ideal) >> 4);
        if let Some(at_goal) = (HORIZON as u32).checked_sub(steps_left) {
            // Nothing can hit a player who has won.
            for row in 0..ROWS {
                danger[row] = wasted[row].simd_eq(at_goal as u8).select(bytes(0), danger[row]);
            }
        }
        let price = |row: usize, gap: usize| {
            let fear =
                |bit: usize, fear: u8| (danger[row] & (1 << bit)).simd_eq(0).select(bytes(0), bytes(fear));
            fear(gap, fears.expected[gap]).max(fear(HORIZON + gap, fears.stray[gap]))
        };

        // From the last gap back to the first: the least cost from each cell on, for the rows within reach by then.
        let mut cost: [_; ROWS] =
            std::array::from_fn(|row| (wasted[row] * WAIT).saturating_add(price(row, HORIZON - 1)));
        for gap in (0..HORIZON - 1).rev() {
            let later = cost;
            for row in HORIZON - 1 - gap..=HORIZON + 1 + gap {
                let through = |way: Direction, beyond: u8x16<S>| {
                    (relief[row] & Sides::from(way).bits()).simd_eq(0).select(bytes(u8::MAX), beyond)
                };
                let upright =
                    through(Direction::Up, later[row - 1]).min(through(Direction::Down, later[row + 1]));
                let sideways = through(Direction::Left, from_left(later[row]))
                    .min(through(Direction::Right, from_right(later[row])));
                cost[row] = later[row].min(upright).min(sideways).saturating_add(price(row, gap));
            }
        }

        let open = view.board().sides(self.centre);
        let rank = |action: usize, row: usize, col: usize| {
            let closed = action < 4 && !open.has(Direction::ALL[action]);
            u32::from_be_bytes([closed.into(), cost[row][col], wasted[row][col], action as u8])
        };
        let best = rank(0, HORIZON - 1, CENTRE)
            .min(rank(1, HORIZON, CENTRE + 1))
            .min(rank(2, HORIZON + 1, CENTRE))
            .min(rank(3, HORIZON, CENTRE - 1))
            .min(rank(4, HORIZON, CENTRE));
        Action::ALL[usize::from(best as u8)]
    }

    /// For each cell that a plan can reach, the gaps of expected contact, and in the high half of possible contact.
    #[inline(always)]
    fn danger<S: Simd>(&self, simd: S, by_touch: bool) -> [u8x16<S>; ROWS] {
        let marks = |row: usize| u8x16::from_slice(simd, &self.cells[row]);
        let npcs: [_; ROWS + 2] = std::array::from_fn(|row| {
            let here = marks(row + 1);
            here | (marks(row) | marks(row + 2) | from_left(here) | from_right(here)) & !ALL_GAPS
        });
        if !by_touch {
            return std::array::from_fn(|row| npcs[row + 1]);
        }
        std::array::from_fn(|row| {
            let column = npcs[row] | npcs[row + 1] | npcs[row + 2];
            column | from_left(column) | from_right(column)
        })
    }
}

/// Each cell's left neighbour.
#[inline(always)]
fn from_left<S: Simd>(row: u8x16<S>) -> u8x16<S> {
    row.shift_elements_right::<1>(0)
}

/// Each cell's right neighbour.
#[inline(always)]
fn from_right<S: Simd>(row: u8x16<S>) -> u8x16<S> {
    row.shift_elements_left::<1>(0)
}
