//! The next few steps of a route, in one word.

use crate::game::board::Direction;

/// Two bits a step, the first lowest, below a set bit that marks their end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Leg(pub u32);

impl Leg {
    pub const EMPTY: Self = Self(1);
    pub const MAX_STEPS: usize = 15;

    /// The leg with one more step at its end.
    #[inline(always)]
    pub fn then(self, step: Direction) -> Self {
        // The end mark becomes the step, and moves up two bits.
        Self(self.0 + ((3 + step as u32) << self.0.ilog2()))
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.ilog2() / 2
    }

    #[inline(always)]
    pub fn step(self, index: u32) -> Direction {
        Direction::from_index(self.0 >> (2 * index))
    }
}
