//! The dodger, which reads the NPCs' running chases and the timing of their thoughts.

use super::dodge::{ALL_GAPS, Fears, Forecast, Gaps, HORIZON};
use super::patience::Patience;
use super::{Bot, BotKind};
use crate::game::engine::{Action, NpcView, Tick, View};
use crate::game::rng::Stream;
use crate::game::rules::NpcRules;
use crate::game::simd::vectorized;

pub(super) const KIND: BotKind =
    BotKind::plain("evader", "heads for the goal, and dodges or waits out the NPCs nearby", |_| {
        Box::<Evader>::default()
    });

#[derive(Default)]
struct Evader {
    view_radius: u16,
    clock: Clock,
    patience: Patience,
}

impl Evader {
    const FEARS: Fears = Fears { expected: [80, 50, 30, 16], stray: [20, 14, 9, 5] };
    /// How far beyond contact it watches. Farther costs time and wins next to nothing.
    const WATCH: u16 = 3;
}

impl Bot for Evader {
    fn begin(&mut self, view: &View, _: Stream) {
        *self = Self {
            view_radius: view.rules().reach() + Self::WATCH,
            clock: Clock::new(view.rules().step_ms),
            patience: Patience::default(),
        };
    }

    fn view_radius(&self) -> Option<u16> {
        Some(self.view_radius)
    }

    #[inline]
    fn act(&mut self, view: &View) -> Action {
        self.clock.now = view.now();
        let mut forecast = Forecast::around(view.player());
        for npc in view.npcs() {
            foretell(&npc, view, &self.clock, &mut forecast);
        }
        vectorized!(simd => forecast.best_action(simd, view, Self::FEARS, &mut self.patience))
    }
}

/// Follows the NPC along its chases, and expects it to stray from its first move that is not yet decided.
#[inline(always)]
fn foretell(npc: &NpcView, view: &View, clock: &Clock, forecast: &mut Forecast) {
    let NpcRules { sight, chase_ms, .. } = *npc.rules();
    // A thought that starts a chase does not move the NPC yet.
    let will_chase = npc.at().is_within(sight, view.player());
    let astray = clock.since(npc.next_think() + if will_chase { chase_ms } else { 0 });
    let mut first_step = Tick::MAX;
    for chase in npc.chases() {
        first_step = first_step.min(chase.next_step());
        let (mut due, mut cells) = (chase.next_step(), chase.cells());
        let mut arrived = clock.since(due);
        while arrived != 0
            && let Some(cell) = cells.next()
        {
            due += chase_ms;
            let moved_on = if cells.len() == 0 { 0 } else { clock.since(due) };
            let there = arrived & until(moved_on);
            forecast.expect(cell, there, there & astray);
            arrived = moved_on;
        }
    }
    let there = until(clock.since(first_step));
    forecast.expect(npc.at(), there, there & astray);
}

/// The gaps up to and with the first of `later`.
#[inline(always)]
fn until(later: Gaps) -> Gaps {
    !(later << 1) & ALL_GAPS
}

/// Tells in which of the coming gaps a tick falls.
#[derive(Default)]
struct Clock {
    now: Tick,
    /// The length of all the gaps together.
    horizon_ms: Tick,
    /// 1 / `step_ms`, rounded up, with enough bits to divide any time up to the horizon exactly.
    gaps_per_ms: u64,
}

impl Clock {
    const FRACTION_BITS: u32 = 40;

    fn new(step_ms: Tick) -> Self {
        let gaps_per_ms = (1u64 << Self::FRACTION_BITS).div_ceil(step_ms);
        Self { now: 0, horizon_ms: HORIZON as u64 * step_ms, gaps_per_ms }
    }

    /// The gap of a tick from now on, and all later ones.
    #[inline(always)]
    fn since(&self, tick: Tick) -> Gaps {
        let gap = ((tick - self.now).min(self.horizon_ms) * self.gaps_per_ms) >> Self::FRACTION_BITS;
        ALL_GAPS << gap & ALL_GAPS
    }
}
