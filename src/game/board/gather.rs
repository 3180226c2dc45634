//! Sixteen look-ups in a table of bytes at once.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x16};

/// A table of exactly this length is looked up in registers, on CPUs that can shuffle so many bytes.
pub(super) const SMALL_TABLE: usize = 640;

/// For each index, a lane whose low byte is `table[index]`. An index past the end gives any.
#[inline(always)]
pub(super) fn gather<S: Simd>(table: &[u8], indices: u32x16<S>) -> u32x16<S> {
    if let Ok(small) = table.try_into()
        && S::u8s::LEN == 64
    {
        return look_up_in_registers(small, indices);
    }
    // A plain loop is sure to be inlined here, which `map` is not.
    let mut lanes = indices.min(table.len() as u32 - 1).to_array();
    for lane in &mut lanes {
        *lane = table[*lane as usize].into();
    }
    u32x16::load_array(indices.simd, lanes)
}

#[inline(always)]
fn look_up_in_registers<S: Simd>(table: &[u8; SMALL_TABLE], indices: u32x16<S>) -> u32x16<S> {
    // One shuffle picks among 128 bytes, by an index's low seven bits. Its higher bits then pick a shuffle.
    let mut picks = [indices; SMALL_TABLE / 128];
    for (pick, bytes) in picks.iter_mut().zip(table.chunks_exact(128)) {
        let (low, high) =
            (u8x64::from_slice(indices.simd, &bytes[..64]), u8x64::from_slice(indices.simd, &bytes[64..]));
        *pick = low.concat_swizzle_dyn(high, indices.to_bytes() & 127).bitcast();
    }
    let even = (indices & 128).simd_eq(0);
    let first_four =
        (indices & 256).simd_eq(0).select(even.select(picks[0], picks[1]), even.select(picks[2], picks[3]));
    (indices & 512).simd_eq(0).select(first_four, picks[4])
}
