//! What keeps a careful bot from dithering: the longer it gets nowhere, the less it minds a hit.

use crate::engine::View;

/// One game's store of patience.
pub(super) struct Patience {
    /// The fewest steps from the goal so far.
    record: u32,
    /// Grows with each action that sets no record, and shrinks with each that does.
    frustration: u32,
}

impl Default for Patience {
    fn default() -> Self {
        Self { record: u32::MAX, frustration: 0 }
    }
}

impl Patience {
    /// The greatest caution.
    pub const FULL: u32 = 64;

    /// How much danger counts in this action, from 0 to [`FULL`](Self::FULL). Call it once an action.
    #[inline(always)]
    pub fn caution(&mut self, view: &View, steps_left: u32) -> u32 {
        let progress = steps_left < self.record;
        self.record = self.record.min(steps_left);
        self.frustration = if progress {
            self.frustration.saturating_sub(4)
        } else {
            (self.frustration + 2).min(Self::FULL + 16)
        };
        // A detour costs up to two actions. With no time for one, only running can still win.
        let arrival_after_detour = view.now() + (u64::from(steps_left) + 1) * view.rules().step_ms;
        if arrival_after_detour > view.rules().time_limit_ms {
            0
        } else {
            Self::FULL.saturating_sub(self.frustration)
        }
    }
}
