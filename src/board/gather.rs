//! Sixteen look-ups in a table of bytes at once.

use fearless_simd::prelude::*;
#[cfg(target_arch = "x86_64")]
use fearless_simd::u8x64;
use fearless_simd::u32x16;

/// A table of exactly this length is looked up in registers where the CPU can, which has half a gather's delay.
pub(super) const SMALL_TABLE: usize = 640;

/// For each index, a lane whose low byte is `table[index]`. An index in the last 3 bytes, or past them, gives any.
#[inline(always)]
pub(super) fn gather<S: Simd>(table: &[u8], indices: u32x16<S>) -> u32x16<S> {
    let simd = indices.simd;
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        if let Ok(small) = table.try_into() {
            return look_up_in_registers(small, indices);
        }
        return u32x16::load_array(simd, x86::gather_avx512(avx512, table, indices.to_array()));
    } else if let Some(avx2) = simd.level().as_avx2() {
        let (low, high) = indices.split();
        let half = |indices: [u32; 8]| {
            fearless_simd::u32x8::load_array(simd, x86::gather_avx2(avx2, table, indices))
        };
        return half(low.to_array()).combine(half(high.to_array()));
    }
    let indices = indices.min(table.len() as u32 - 1).to_array();
    u32x16::load_array(simd, indices.map(|index| table[index as usize].into()))
}

#[cfg(target_arch = "x86_64")]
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

/// The gather instructions, which the library does not wrap, and which take a pointer.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "sixteen checked loads make a default game about a fifth slower")]
mod x86 {
    use std::arch::x86_64::{_mm256_i32gather_epi32, _mm512_i32gather_epi32};

    use fearless_simd::prelude::*;
    use fearless_simd::{kernel, u32x8, u32x16};

    /// An offset at or below which four bytes can be read, and which is not negative as an `i32`.
    #[inline(always)]
    fn last_offset(table: &[u8]) -> u32 {
        table.len().checked_sub(4).expect("a table has four bytes") as u32 & i32::MAX as u32
    }

    kernel!(
        #[inline(always)]
        pub fn gather_avx512(simd: Avx512, table: &[u8], indices: [u32; 16]) -> [u32; 16] {
            let offsets = u32x16::load_array(simd, indices).min(last_offset(table));
            // SAFETY: each lane reads four bytes at an offset up to `last_offset`, so within `table`.
            let lanes = unsafe { _mm512_i32gather_epi32::<1>(offsets.into(), table.as_ptr().cast()) };
            u32x16::simd_from(simd, lanes).to_array()
        }
    );

    kernel!(
        #[inline(always)]
        pub fn gather_avx2(simd: Avx2, table: &[u8], indices: [u32; 8]) -> [u32; 8] {
            let offsets = u32x8::load_array(simd, indices).min(last_offset(table));
            // SAFETY: as above.
            let lanes = unsafe { _mm256_i32gather_epi32::<1>(table.as_ptr().cast(), offsets.into()) };
            u32x8::simd_from(simd, lanes).to_array()
        }
    );
}
