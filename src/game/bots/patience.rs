//! What keeps a careful bot from dithering: the longer it gets nowhere, the less it minds a hit.

use crate::game::engine::View;

/// One game's store of patience.
pub(super) struct Patience {
    /// The fewest steps from the goal so far.
    record: u32,
    /// Grows with each action that sets no record.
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
    /// The frustration that a new record takes away.
    const RELIEF: u32 = 4;
    /// A bot that has lost all patience stays reckless for a few steps, which takes it past what held it up.
    const MOST_FRUSTRATION: u32 = Self::FULL + 4 * Self::RELIEF;

    /// How much danger counts in this action, from 0 to [`FULL`](Self::FULL). Call it once an action.
    #[inline(always)]
    pub fn caution(&mut self, view: &View, steps_left: u32) -> u32 {
        // A step the wrong way costs two actions. With no time for one, it runs for the goal.
        let arrival_after_detour = view.now() + (u64::from(steps_left) + 1) * view.rules().step_ms;
        let caution = self.note_progress(steps_left, 1);
        if arrival_after_detour <= view.rules().time_limit_ms { caution } else { 0 }
    }

    /// As [`caution`](Self::caution), for a player who does not mind the time limit, and whose frustration grows
    /// by `annoyance` if this is no record.
    #[inline(always)]
    pub fn note_progress(&mut self, steps_left: u32, annoyance: u32) -> u32 {
        self.frustration = if steps_left < self.record {
            self.frustration.saturating_sub(Self::RELIEF)
        } else {
            (self.frustration + annoyance).min(Self::MOST_FRUSTRATION)
        };
        self.record = self.record.min(steps_left);
        Self::FULL.saturating_sub(self.frustration)
    }

    /// Whether it has never been so near the goal.
    #[inline(always)]
    pub fn is_record(&self, steps_left: u32) -> bool {
        steps_left < self.record
    }

    /// Measures progress afresh, as on a new route. The frustration stays.
    pub fn forget_record(&mut self) {
        self.record = u32::MAX;
    }
}
