//! Tricks on a stretch of 64 cells of a row, one bit each.

use fearless_simd::prelude::*;

use super::{Direction, Sides};

/// A bit for each of the tiles that is open in a direction.
#[inline(always)]
pub(super) fn open_to<S: Simd>(tiles: impl SimdInt<S, Element = u8>, direction: Direction) -> u64 {
    (tiles & Sides::from(direction).bits()).simd_ne(0).to_bitmask()
}

/// A word whose lowest `count` bits are set: all of them from 64 on.
#[inline(always)]
pub(super) fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// Extends each seed to the top of its run of `open` bits: the carry of an addition walks the run.
#[inline(always)]
pub(super) fn spread_up(seeds: u64, open: u64) -> u64 {
    (open & !open.wrapping_add(seeds)) | seeds
}
