//! Recognises a game that ran under real timers, which fire a few milliseconds off.

use crate::game::engine::{Event, EventKind};
use crate::game::replay::GameStart;

/// Real timers are seldom later than this.
const JITTER_MS: u64 = 25;

/// Whether the times between an NPC's thoughts are mostly near whole periods, often not exactly so, and off by
/// varying amounts. A fault in the rules makes them far off, or off by the same amount in every period.
pub(super) fn looks_like_real_timers(start: &GameStart, events: &[Event]) -> bool {
    let mut last_thought = vec![0; start.spawns.len()];
    let (mut gaps, mut near, mut inexact, mut errors) = (0, 0, 0, Vec::new());
    for event in events {
        let (EventKind::Wander { npc, .. } | EventKind::Spot { npc }) = event.kind else { continue };
        let period = start.spawns[usize::from(npc)].period_ms.max(1);
        let gap = event.t - std::mem::replace(&mut last_thought[usize::from(npc)], event.t);
        let periods = (gap / period + u64::from(gap % period > period / 2)).max(1);
        let error = gap.abs_diff(periods.saturating_mul(period));
        gaps += 1;
        if error <= JITTER_MS {
            near += 1;
            inexact += u64::from(error > 0);
            errors.push(error * 60 / periods);
        }
    }
    10 * near >= 9 * gaps
        && inexact >= 3
        && 5 * inexact >= gaps
        && errors.iter().any(|&error| error != errors[0])
}
