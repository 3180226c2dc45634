//! The open sides of sixteen cells at once.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x16};

use super::Board;

/// A small board's sides, which CPUs with the widest vectors look up in registers. The first half of the tiles is in the
/// low four bits of each byte, and the second half in the high four.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct PackedSides(pub [u8; Board::SMALL / 2]);

impl Board {
    /// A board with fewer tiles is padded to this many.
    pub(super) const SMALL: usize = 1024;

    #[inline(always)]
    fn small_tiles(tiles: &[u8]) -> Option<&[u8; Self::SMALL + Self::VECTOR_TILES]> {
        tiles.try_into().ok()
    }

    #[inline(always)]
    pub(super) fn pack_sides<S: Simd>(&mut self, _: S) {
        if let (Some(tiles), 64) = (Self::small_tiles(&self.tiles), S::u8s::LEN) {
            for (index, pair) in self.packed_sides.0.iter_mut().enumerate() {
                *pair = tiles[index] & 15 | tiles[index + Self::SMALL / 2] << 4;
            }
        }
    }

    /// For each of 16 cells' bits, a lane whose low four bits are its sides. For a cell off the board they are any.
    #[inline(always)]
    pub(crate) fn sides_at<S: Simd>(&self, cells: u32x16<S>) -> u32x16<S> {
        let stride = self.stride() as u32;
        let indexes = (cells >> 16) * stride.wrapping_sub(1 << 16) + (cells + stride);
        let mut lanes = indexes.to_array();
        // Plain loops are sure to be inlined here, which `map` is not.
        match Self::small_tiles(&self.tiles) {
            Some(_) if S::u8s::LEN == 64 => return self.packed_sides.look_up(indexes),
            Some(tiles) => {
                for lane in &mut lanes {
                    *lane = tiles[*lane as usize % Self::SMALL].into();
                }
            }
            None => {
                let last = self.tiles.len().checked_sub(1).expect("a board has tiles");
                for lane in &mut lanes {
                    *lane = self.tiles[last.min(*lane as usize)].into();
                }
            }
        }
        u32x16::load_array(cells.simd, lanes)
    }
}

impl PackedSides {
    #[inline(always)]
    fn look_up<S: Simd>(&self, indexes: u32x16<S>) -> u32x16<S> {
        // One shuffle picks among 128 bytes, by an index's low seven bits. Its higher bits then pick a shuffle.
        let (simd, mut picks) = (indexes.simd, [indexes; 4]);
        for (pick, bytes) in picks.iter_mut().zip(self.0.chunks_exact(128)) {
            let (low, high) = (u8x64::from_slice(simd, &bytes[..64]), u8x64::from_slice(simd, &bytes[64..]));
            *pick = low.concat_swizzle_dyn(high, indexes.to_bytes() & 127).bitcast();
        }
        let even = (indexes & 128).simd_eq(0);
        let pairs = (indexes & 256)
            .simd_eq(0)
            .select(even.select(picks[0], picks[1]), even.select(picks[2], picks[3]));
        (indexes & 512).simd_eq(0).select(pairs, pairs >> 4)
    }
}
