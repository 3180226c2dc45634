//! The test behind sight, leash and contact.

use std::ops::{Add, BitAnd, Sub};

use super::{Cell, MAX_SIDE};

/// A distance, in a form that tests a column and a row at once, each in its half of a word.
///
/// Each half holds 2^15 plus the distance. Adding a difference of coordinates, and subtracting it, both leave
/// bit 15 set exactly if that difference is small enough. Boards are too small for any carry between halves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Radius(pub(crate) u32);

impl Radius {
    /// The bits that [`margins`](Self::margins) keeps set for cells in range.
    pub(crate) const IN_RANGE: u32 = 0x8000_8000;
    pub(crate) const EVERYWHERE: Self = Self::new(MAX_SIDE);

    #[inline(always)]
    pub(crate) const fn new(cells: u16) -> Self {
        let cells = if cells < MAX_SIDE { cells } else { MAX_SIDE };
        Self(Self::IN_RANGE + Cell::new(cells, cells).bits())
    }

    /// Whether two cells, on a board or just off it, are at most this far [apart](Cell::apart).
    #[inline(always)]
    pub(crate) fn covers(self, a: Cell, b: Cell) -> bool {
        let [radius, a, b] = [self.0, a.bits(), b.bits()].map(std::num::Wrapping);
        Self::margins(radius, a - b).0 & Self::IN_RANGE == Self::IN_RANGE
    }

    /// The arithmetic of the test, for one word or for a vector of them.
    #[inline(always)]
    pub(crate) fn margins<W>(radius: W, difference: W) -> W
    where
        W: Copy + Add<Output = W> + Sub<Output = W> + BitAnd<Output = W>,
    {
        (radius + difference) & (radius - difference)
    }
}
