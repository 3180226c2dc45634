//! Planning a few actions ahead around expected danger, as `evader` and `human` do.
//!
//! The cells around the player are rows of 16 bytes, so the cheapest of all plans is found in a few hundred
//! vector operations. They stand in plain loops, since a closure would be compiled without the CPU's features.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8};

use super::patience::Patience;
use crate::game::board::{Cell, Direction};
use crate::game::engine::{Action, View};

/// The actions in a plan. The time from one action to the next is a *gap*.
pub(super) const HORIZON: usize = 4;

/// An NPC farther away cannot touch a plan, even after a step of its own.
pub(super) const RANGE: u16 = HORIZON as u16 + 2;

/// The rows that a plan can reach. The player is in the middle one.
const ROWS: usize = 2 * HORIZON + 1;
/// The player's column.
const CENTRE: usize = 8;
type Rows<S> = [u8x16<S>; ROWS];

/// A set of the coming gaps, with the first in the lowest bit.
pub(super) type Gaps = u8;
pub(super) const ALL_GAPS: Gaps = (1 << HORIZON) - 1;

/// What a bot will pay to avoid contact in each gap, where a wasted action costs [`WASTE`].
#[derive(Clone, Copy)]
pub(super) struct Fears {
    /// Contact with an NPC that is where it is expected.
    pub expected: [u8; HORIZON],
    /// Contact with one that has strayed a step from there.
    pub stray: [u8; HORIZON],
}

const WASTE: u8 = 4;

impl Fears {
    /// What is left of them at this caution, and with the player's invincibility.
    #[inline(always)]
    fn tempered(mut self, caution: u32, view: &View) -> Self {
        for gap in 0..HORIZON {
            let is_safe = view.now() + (gap as u64 + 1) * view.rules().step_ms <= view.safe_until();
            let caution = if is_safe { 0 } else { caution };
            for fear in [&mut self.expected[gap], &mut self.stray[gap]] {
                *fear = (u32::from(*fear) * caution / Patience::FULL) as u8;
            }
        }
        self
    }

    /// The price of standing on each cell of a row during a gap.
    #[inline(always)]
    fn price<S: Simd>(&self, danger: u8x16<S>, gap: usize) -> u8x16<S> {
        let expected = by_bit(danger & ALL_GAPS, gap, [0, self.expected[gap]]);
        expected.max(by_bit(danger >> HORIZON as u32, gap, [0, self.stray[gap]]))
    }
}

/// Where NPCs are expected around the player.
pub(super) struct Forecast {
    player: Cell,
    is_clear: bool,
    /// For each cell, the gaps in which an NPC stands there, and in the high half those in which it may stray.
    /// The last row is never read, and takes whatever is out of range.
    cells: [[u8; 16]; 2 * RANGE as usize + 2],
}

impl Forecast {
    #[inline(always)]
    pub fn around(player: Cell) -> Self {
        Self { player, is_clear: true, cells: Default::default() }
    }

    /// Expects an NPC on `cell` in the gaps `there`, and on or beside it in the gaps `astray`.
    #[inline(always)]
    pub fn expect(&mut self, cell: Cell, there: Gaps, astray: Gaps) {
        let row = cell.row.wrapping_sub(self.player.row).wrapping_add(RANGE);
        let col = cell.col.wrapping_sub(self.player.col).wrapping_add(CENTRE as u16);
        let row = if col < 16 { row } else { u16::MAX }.min(2 * RANGE + 1);
        self.cells[usize::from(row)][usize::from(col % 16)] |= there | astray << HORIZON;
        self.is_clear &= there | astray == 0;
    }

    /// The first action of the cheapest plan. Among equals it goes toward the goal, and else waits.
    #[inline(always)]
    pub fn best_action<S: Simd>(
        &self,
        simd: S,
        view: &View,
        fears: Fears,
        patience: &mut Patience,
    ) -> Action {
        let to_goal = view.board().steps_to_goal();
        let Some(steps_left) = to_goal.get(self.player) else { return Action::Wait };
        let caution = patience.caution(view, steps_left);
        if self.is_clear {
            return (view.board().sides(self.player) & to_goal.lower_around(self.player)).first().into();
        }
        let fears = fears.tempered(caution, view);
        self.plan(simd, view, steps_left, &fears)
    }

    #[inline(always)]
    fn plan<S: Simd>(&self, simd: S, view: &View, steps_left: u32, fears: &Fears) -> Action {
        let sides_and_steps = view.board().sides_and_steps_around::<ROWS>(self.player);
        let zeros = [u8x16::splat(simd, 0); ROWS];
        let (mut sides, mut wasted, mut cost) = (zeros, zeros, zeros);
        let mut danger = self.danger(simd, view.rules().reach() > 0);

        // A plan that ends on a cell has wasted from 0 to twice `HORIZON` actions, which fits the 4 bits of steps.
        let ideal = (steps_left as u8).wrapping_sub(HORIZON as u8);
        for row in 0..ROWS {
            sides[row] = u8x16::from_slice(simd, sides_and_steps[row]);
            wasted[row] = (sides[row] - (ideal << 4)) & 0xf0;
        }
        if steps_left <= HORIZON as u32 {
            // Nothing can hit a player who has won.
            for (danger, wasted) in danger.iter_mut().zip(wasted) {
                *danger = wasted.simd_eq(ideal.wrapping_neg() << 4).select(zeros[0], *danger);
            }
        }
        for row in 0..ROWS {
            // The low halves are empty, so no bit passes from one byte to the next.
            let waste: u8x16<S> = (wasted[row].bitcast::<u16x8<S>>() >> (4 - WASTE.ilog2())).bitcast();
            cost[row] = waste.saturating_add(fears.price(danger[row], HORIZON - 1));
        }
        let cost = one_gap_earlier::<S, 2>(&cost, &sides, &danger, fears);
        let cost = one_gap_earlier::<S, 1>(&cost, &sides, &danger, fears);
        let cost = one_gap_earlier::<S, 0>(&cost, &sides, &danger, fears);

        const TARGETS: [(isize, isize); 5] = [(0, -1), (1, 0), (0, 1), (-1, 0), (0, 0)];
        let closed = !view.board().sides(self.player);
        let mut best = u32::MAX;
        for (action, (right, down)) in TARGETS.into_iter().enumerate() {
            let (row, col) = (HORIZON.wrapping_add_signed(down), CENTRE.wrapping_add_signed(right));
            let rank = [closed.bits() >> action & 1, cost[row][col], wasted[row][col], action as u8];
            best = best.min(u32::from_be_bytes(rank));
        }
        Action::ALL[usize::from(best as u8)]
    }

    /// For each cell that a plan can reach, the gaps of expected contact, and in the high half of possible contact.
    #[inline(always)]
    fn danger<S: Simd>(&self, simd: S, by_touch: bool) -> Rows<S> {
        let mut npcs = [u8x16::splat(simd, 0); ROWS + 2];
        for (npcs, marks) in npcs.iter_mut().zip(self.cells.windows(3)) {
            let above_or_below = u8x16::from_slice(simd, &marks[0]) | u8x16::from_slice(simd, &marks[2]);
            let here = u8x16::from_slice(simd, &marks[1]);
            *npcs = here | (above_or_below | from_left(here) | from_right(here)) & !ALL_GAPS;
        }
        let mut danger = [npcs[0]; ROWS];
        danger.copy_from_slice(&npcs[1..=ROWS]);
        if by_touch {
            for (danger, npcs) in danger.iter_mut().zip(npcs.windows(3)) {
                let column = npcs[0] | npcs[1] | npcs[2];
                *danger = column | from_left(column) | from_right(column);
            }
        }
        danger
    }
}

/// The least cost of a plan that spends gap `GAP` on each cell, from the same for the gap after it.
/// Only the rows that the player can reach by then are worked out.
#[inline(always)]
fn one_gap_earlier<S: Simd, const GAP: usize>(
    later: &Rows<S>,
    sides: &Rows<S>,
    danger: &Rows<S>,
    fears: &Fears,
) -> Rows<S> {
    let mut cost = *later;
    for row in HORIZON - 1 - GAP..HORIZON + 2 + GAP {
        let mut least = later[row];
        let beside = [later[row - 1], from_right(least), later[row + 1], from_left(least)];
        for way in Direction::ALL {
            least = least.min(beside[way as usize] | by_bit(sides[row] & 15, way as usize, [u8::MAX, 0]));
        }
        cost[row] = least.saturating_add(fears.price(danger[row], GAP));
    }
    cost
}

/// For each byte, which must be below 16, one of two values: for its `bit` being clear, and for it being set.
#[inline(always)]
fn by_bit<S: Simd>(bytes: u8x16<S>, bit: usize, [if_clear, if_set]: [u8; 2]) -> u8x16<S> {
    let simd = bytes.simd;
    // A table of all sixteen is quicker, but x86's baseline has no instruction to look bytes up.
    let has_look_up = !cfg!(target_arch = "x86_64") || S::u8s::LEN > 16;
    let tested = if has_look_up { u8x16::from_fn(simd, |byte| byte as u8) } else { bytes };
    let values =
        (tested & 1 << bit).simd_eq(0).select(u8x16::splat(simd, if_clear), u8x16::splat(simd, if_set));
    if has_look_up { values.swizzle_dyn_within_blocks(bytes) } else { values }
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
