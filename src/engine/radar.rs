//! Finds the few NPCs that matter, 16 at a time.
//!
//! An NPC that is not chasing stays within its leash of home. While the player is too far from that home to be
//! seen or touched, all its thoughts are wanders, and can be made up later with the same result.

use fearless_simd::prelude::*;
use fearless_simd::{u32x16, u64x8};

use super::Tick;
use super::npc::{NEVER, Npc};
use crate::board::{Cell, MAX_SIDE, Radius};

/// The NPCs in one [`Sector`].
pub(super) const LANES: usize = 16;

/// What the radar knows of 16 NPCs. Its tests return a bit for each.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Sector {
    next_turn: [Tick; LANES],
    at: [u32; LANES],
    home: [u32; LANES],
    /// How far from home the NPC may be, now or before it next sees the player.
    range: [u32; LANES],
}

impl Sector {
    /// Farther from every board than any radius.
    const NOWHERE: u32 = Cell::new(2 * MAX_SIDE + 1, 0).bits();
    pub const EMPTY: Self =
        Self { next_turn: [NEVER; LANES], at: [Self::NOWHERE; LANES], home: [0; LANES], range: [0; LANES] };

    #[inline(always)]
    pub fn track(&mut self, lane: usize, npc: &Npc, leash: Radius) {
        self.next_turn[lane] = npc.next_turn();
        self.at[lane] = npc.at.bits();
        self.home[lane] = npc.home.bits();
        self.range[lane] =
            std::hint::select_unpredictable(npc.chases.is_empty(), leash, Radius::EVERYWHERE).0;
    }

    /// The NPCs with a turn before `tick`.
    #[inline(always)]
    pub fn due_before<S: Simd>(&self, simd: S, tick: Tick) -> u32 {
        let (low, high) = self.next_turn.split_at(8);
        let low = u64x8::from_slice(simd, low).simd_lt(tick).to_bitmask();
        let high = u64x8::from_slice(simd, high).simd_lt(tick).to_bitmask();
        (low | high << 8) as u32
    }

    /// The NPCs last seen within `radius` of `cell`.
    #[inline(always)]
    pub fn within<S: Simd>(&self, simd: S, radius: Radius, cell: Cell) -> u32 {
        covered(u32x16::splat(simd, radius.0), u32x16::from_slice(simd, &self.at), cell)
    }

    /// The NPCs that may have come within `radius` of `cell`, however long they have wandered.
    #[inline(always)]
    pub fn may_be_within<S: Simd>(&self, simd: S, radius: Radius, cell: Cell) -> u32 {
        let both = u32x16::from_slice(simd, &self.range) + (radius.0 - Radius::IN_RANGE);
        covered(both, u32x16::from_slice(simd, &self.home), cell)
    }
}

/// [`Radius::covers`] in each lane.
#[inline(always)]
fn covered<S: Simd>(radii: u32x16<S>, cells: u32x16<S>, centre: Cell) -> u32 {
    (!Radius::margins(radii, cells - centre.bits()) & Radius::IN_RANGE).simd_eq(0).to_bitmask() as u32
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
