//! Following a game as it is played.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

use super::squad::NEVER;
use super::{Event, Game, View};

/// Something that follows a game. A closure that takes an [`Event`] is one.
pub trait Observer {
    /// Sees the board and all the NPCs before the first tick.
    fn begin(&mut self, view: &View) {
        let _ = view;
    }

    /// Hears of the next event.
    fn event(&mut self, event: &Event);
}

impl<F: FnMut(&Event)> Observer for F {
    #[inline]
    fn event(&mut self, event: &Event) {
        self(event);
    }
}

#[doc(hidden)]
impl Game {
    /// Sixteen NPCs at a time, for drawing them without a branch on each: their columns, their rows, and who is
    /// chasing. A lane without one is far off any board.
    #[inline(always)]
    pub fn npcs_in_lanes<S: Simd>(
        &self,
        simd: S,
    ) -> impl Iterator<Item = (u32x16<S>, u32x16<S>, mask32x16<S>)> {
        self.npcs.squads.iter().map(
            #[inline(always)]
            move |squad| {
                let at = u32x16::from_slice(simd, &squad.at);
                (at & 0xffff, at >> 16, u32x16::from_slice(simd, &squad.next_step).simd_lt(NEVER))
            },
        )
    }
}
