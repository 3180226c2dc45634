//! Arithmetic on sixteen cells, or sixteen truths, at once.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, mask32x16, u16x32, u32x4, u32x16};

use crate::game::board::Cell;

pub(crate) const LANES: usize = 16;
pub(crate) type Lanes = [u32; LANES];

/// A truth for each lane.
///
/// On AVX-512 the library's masks are integers, and combining them moves them to general registers and back. This
/// is a vector of all or no bits instead, which the compiler keeps in mask registers.
#[derive(Clone, Copy)]
pub(crate) struct Flags<S: Simd>(i32x16<S>);

impl<S: Simd> Flags<S> {
    #[inline(always)]
    pub fn of(mask: mask32x16<S>) -> Self {
        Self(mask.to_vector())
    }

    #[inline(always)]
    pub fn select(self, if_true: u32x16<S>, if_false: u32x16<S>) -> u32x16<S> {
        self.0.simd_lt(0).select(if_true, if_false)
    }

    /// A bit for each lane.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0.simd_lt(0).to_bitmask() as u32
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.simd_lt(0).any_true()
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Flags<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}
lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd> Not for Flags<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// A radius as a lane holds it: once for the columns, and once for the rows.
#[inline(always)]
pub(crate) const fn radius_bits(radius: u16) -> u32 {
    Cell::new(radius, radius).bits()
}

/// The lanes whose two cells are at most their [radius](radius_bits) [apart](Cell::apart).
#[inline(always)]
pub(crate) fn are_within<S: Simd>(radii: u32x16<S>, a: u32x16<S>, b: u32x16<S>) -> Flags<S> {
    is_zero(beyond(radii, a, b))
}

/// By how much each lane's cells are farther apart than its radius, in columns and in rows.
#[inline(always)]
pub(super) fn beyond<S: Simd>(radii: u32x16<S>, a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
    let differences: u16x32<S> = (a.bitcast::<i16x32<S>>() - b.bitcast::<i16x32<S>>()).unsigned_abs();
    differences.saturating_sub(radii.bitcast::<u16x32<S>>()).bitcast()
}

#[inline(always)]
pub(super) fn is_zero<S: Simd>(values: u32x16<S>) -> Flags<S> {
    Flags::of(values.simd_eq(0))
}

/// What a step adds to a cell's bits, for the direction in each lane's lowest two bits.
#[inline(always)]
pub(super) fn offsets<S: Simd>(ways: u32x16<S>) -> u32x16<S> {
    let table = u32x16::block_splat(u32x4::load_array(ways.simd, Cell::OFFSETS));
    let bytes_of_entry = (ways & 3) * 0x0404_0404 + u32::from_ne_bytes([0, 1, 2, 3]);
    table.swizzle_dyn_within_blocks(bytes_of_entry.to_bytes())
}

/// The lanes whose bits are set, in order.
#[inline(always)]
pub(crate) fn each_lane(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % LANES);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
