//! Finds the few NPCs that matter, 16 at a time.
//!
//! An NPC that is not chasing stays within its leash of home. While the player is too far from that home to be
//! seen or touched, all its thoughts are wanders, and can be made up later with the same result.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u64x8};

use super::Tick;
use super::npc::{NEVER, Npc};
use crate::board::{Cell, MAX_SIDE};

/// The NPCs in one [`Sector`].
pub(super) const LANES: usize = 16;

/// What the radar knows of 16 NPCs. Its tests return a bit for each.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Sector {
    next_turn: [Tick; LANES],
    at: Cells,
    home: Cells,
    /// How far from home the NPC may be, now or before it next sees the player.
    range: [i16; LANES],
}

#[derive(Clone, Copy)]
struct Cells {
    cols: [i16; LANES],
    rows: [i16; LANES],
}

impl Cells {
    /// Farther from every board than any radius, and still near enough for 16 bits.
    const NOWHERE: Self = Self { cols: [-2 * MAX_SIDE as i16; LANES], rows: [0; LANES] };

    #[inline(always)]
    fn set(&mut self, lane: usize, cell: Cell) {
        (self.cols[lane], self.rows[lane]) = (cell.col as i16, cell.row as i16);
    }

    #[inline(always)]
    fn apart<S: Simd>(&self, simd: S, cell: Cell) -> i16x16<S> {
        let cols = (i16x16::from_slice(simd, &self.cols) - cell.col as i16).abs();
        let rows = (i16x16::from_slice(simd, &self.rows) - cell.row as i16).abs();
        cols.max(rows)
    }
}

impl Sector {
    pub const EMPTY: Self =
        Self { next_turn: [NEVER; LANES], at: Cells::NOWHERE, home: Cells::NOWHERE, range: [0; LANES] };

    #[inline(always)]
    pub fn track(&mut self, lane: usize, npc: &Npc, leash: u16) {
        self.next_turn[lane] = npc.next_turn();
        self.at.set(lane, npc.at);
        self.home.set(lane, npc.home);
        self.range[lane] = if npc.chases.is_empty() { leash } else { MAX_SIDE } as i16;
    }

    /// The NPCs with a turn before `tick`.
    #[inline(always)]
    pub fn due_before<S: Simd>(&self, simd: S, tick: Tick) -> u32 {
        let (low, high) = self.next_turn.split_at(8);
        let low = u64x8::from_slice(simd, low).simd_lt(tick).to_bitmask();
        let high = u64x8::from_slice(simd, high).simd_lt(tick).to_bitmask();
        (low | high << 8) as u32
    }

    /// The NPCs last seen at most `radius` from `cell`.
    #[inline(always)]
    pub fn within<S: Simd>(&self, simd: S, radius: u16, cell: Cell) -> u32 {
        self.at.apart(simd, cell).simd_le(radius as i16).to_bitmask() as u32
    }

    /// The NPCs that may have come to at most `radius` from `cell`, however long they have wandered.
    #[inline(always)]
    pub fn may_be_within<S: Simd>(&self, simd: S, radius: u16, cell: Cell) -> u32 {
        let range = i16x16::from_slice(simd, &self.range);
        self.home.apart(simd, cell).simd_le(range + radius as i16).to_bitmask() as u32
    }
}

/// The lanes whose bits are set, in order.
#[inline(always)]
pub(super) fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % LANES);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
