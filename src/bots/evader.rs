//! The dodger, which reads the NPCs' running chases and the timing of their thoughts.

use super::dodge::{ALL_GAPS, Fears, Forecast, Gaps, HORIZON};
use super::patience::Patience;
use super::{Bot, BotKind};
use crate::engine::{Action, NpcView, Tick, View};
use crate::rng::Stream;

pub(super) const KIND: BotKind =
    BotKind::plain("evader", "heads for the goal, and dodges or waits out the NPCs nearby", |_| {
        Box::<Evader>::default()
    });

#[derive(Default)]
struct Evader {
    patience: Patience,
}

impl Bot for Evader {
    fn begin(&mut self, _: &View, _: Stream) {
        self.patience = Patience::default();
    }

    fn view_radius(&self) -> Option<u16> {
        Some(4)
    }

    #[inline]
    fn act(&mut self, view: &View) -> Action {
        let fears = Fears { expected: [80, 50, 30, 16], stray: [12, 10, 6, 3] };
        let mut forecast = Forecast::around(view.player());
        view.npcs().for_each(|npc| foretell(&npc, view, &mut forecast));
        forecast.best_action(view, &fears, &mut self.patience)
    }
}

/// Follows the NPC along its chases, and from its next move after those expects it to stray.
#[inline(always)]
fn foretell(npc: &NpcView, view: &View, forecast: &mut Forecast) {
    let rules = view.rules();
    // The gap of a tick, and all later ones.
    let from = |tick: Tick| -> Gaps {
        let ended = (1..=HORIZON as u64).map(|gaps| u8::from(view.now() + gaps * rules.step_ms <= tick));
        ALL_GAPS << ended.sum::<u8>() & ALL_GAPS
    };
    let until = |tick: Tick| !(from(tick) << 1) & ALL_GAPS;
    let sees_player = npc.at().is_within(rules.sight, view.player());
    let astray = from(npc.next_think() + if sees_player { rules.chase_ms } else { 0 });
    let mut first_step = Tick::MAX;
    for chase in npc.chases() {
        first_step = first_step.min(chase.next_step());
        let (mut arrives, mut cells) = (chase.next_step(), chase.cells());
        while from(arrives) != 0
            && let Some(cell) = cells.next()
        {
            let leaves = arrives + rules.chase_ms;
            let there = from(arrives) & if cells.len() == 0 { ALL_GAPS } else { until(leaves) };
            forecast.expect(cell, there, there & astray);
            arrives = leaves;
        }
    }
    let there = until(first_step);
    forecast.expect(npc.at(), there, there & astray);
}
