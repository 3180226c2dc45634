//! Waiting for a patrol to pass.
//!
//! A person knows a patrol's round and its pace, but not the tick of its next step. They picture the next steps of their own
//! route against it, and stand still for as long as that keeps them out of its sight.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::{Person, reputation};
use crate::game::board::{Cell, CostMap, Direction, Stretch};
use crate::game::engine::lanes::{LANES, are_within, radius_bits};
use crate::game::engine::{NpcView, Tick, View};
use crate::game::simd::vectorized;

/// How many steps of their route they picture, and the longest that they wait, both in beats of their pace.
const STEPS: usize = 20;
const LONGEST_WAIT: usize = 40;

/// One person's watch on the patrols in one game.
#[derive(Default)]
pub(super) struct Lookout {
    has_patrols: bool,
    /// For how many more decisions they mean to wait, and then to walk before they look again.
    waiting: usize,
    walking: u32,
    spare: Vec<Direction>,
}

impl Lookout {
    const DECISIONS_BETWEEN_LOOKS: u32 = 5;
    /// So many beats in a guard's sight are as bad as passing an NPC in a corridor.
    const BEATS_PER_NPC: u32 = 4;

    pub fn begin(&mut self, view: &View) {
        let has_patrols = view.rules().has_kinds() && view.rules().npcs().any(|npc| npc.patrol.is_some());
        (self.has_patrols, self.waiting, self.walking) = (has_patrols, 0, 0);
    }

    pub fn give_up(&mut self) {
        self.waiting = 0;
    }

    /// The cells that a guard on its round will walk to, in order. Others have none.
    pub fn round_of(&mut self, npc: &NpcView, view: &View) -> Option<[Cell; Stretch::STEPS]> {
        let patrol = npc.rules().patrol.as_ref().filter(|_| !npc.is_chasing())?;
        let (ways, mut at) =
            (patrol.stretch(view.board(), npc.at(), npc.waypoint()?, &mut self.spare).ways, npc.at());
        Some(std::array::from_fn(|step| {
            at = at.beside(Direction::from_index((ways >> (2 * step)) as u32));
            at
        }))
    }

    /// Whether they stand still at this decision. They would go the `meant` way.
    #[inline(always)]
    pub fn waits(&mut self, view: &View, map: &CostMap, meant: Direction, person: &Person) -> bool {
        if self.has_patrols && self.waiting == 0 && self.walking == 0 {
            (self.waiting, self.walking) =
                (self.best_wait(view, map, meant, person), Self::DECISIONS_BETWEEN_LOOKS);
        }
        let waits = self.waiting > 0;
        (self.waiting, self.walking) =
            (self.waiting.saturating_sub(1), self.walking.saturating_sub(u32::from(!waits)));
        waits
    }

    #[inline(never)]
    fn best_wait(&mut self, view: &View, map: &CostMap, meant: Direction, person: &Person) -> usize {
        let mut route = [view.player(); 2 * LANES];
        map.follow(view.player(), meant, STEPS, |step, cell| route[step..].fill(cell));
        let beat_ms = person.pace_ms.max(view.rules().step_ms) + person.turn_ms / 4;
        let (longest, mut watched) =
            (LONGEST_WAIT.min(person.caution_steps as usize), [0; LONGEST_WAIT + STEPS]);
        vectorized!(simd => self.mark_watched(simd, view, &route, beat_ms, &mut watched[..longest + STEPS]));
        Self::cheapest_wait(&watched, longest, person.caution_steps)
    }

    /// For each beat, sets a bit for each cell of the route that a guard then watches.
    #[inline(always)]
    fn mark_watched<S: Simd>(
        &mut self,
        simd: S,
        view: &View,
        route: &[Cell; 2 * LANES],
        beat_ms: Tick,
        watched: &mut [u32],
    ) {
        // Nothing threatens a player who has won.
        let steps = route[..STEPS].iter().take_while(|&&cell| !view.board().is_goal(cell)).count();
        let route = route.map(Cell::bits);
        let (first, last) =
            (u32x16::from_slice(simd, &route[..LANES]), u32x16::from_slice(simd, &route[LANES..]));
        for guard in view.npcs_within(CostMap::SCREEN / 2) {
            let Some(round) = self.round_of(&guard, view) else { continue };
            let too_near = u32x16::splat(simd, radius_bits(reputation::too_near(guard.rules())));
            let (mut at, mut next_step, mut round) = (guard.at(), guard.period_ms() / 2, round.into_iter());
            for (beat, watched) in (0..).zip(&mut *watched) {
                while next_step <= beat * beat_ms
                    && let Some(cell) = round.next()
                {
                    (at, next_step) = (cell, next_step + guard.period_ms());
                }
                let at = u32x16::splat(simd, at.bits());
                let near =
                    are_within(too_near, first, at).bits() | are_within(too_near, last, at).bits() << LANES;
                *watched |= near & ((1 << steps) - 1);
            }
        }
    }

    /// The wait of up to `longest` beats after which walking on costs least.
    fn cheapest_wait(watched: &[u32], longest: usize, caution_steps: u32) -> usize {
        let (mut best, mut seen_waiting) = ((u32::MAX, 0), 0);
        for wait in 0..=longest {
            let seen_walking: u32 = (0..STEPS).map(|step| watched[wait + step] >> step & 1).sum();
            let cost = wait as u32 + (seen_waiting + seen_walking) * caution_steps / Self::BEATS_PER_NPC;
            best = best.min((cost, wait));
            if wait as u32 >= best.0 {
                break;
            }
            seen_waiting += watched[wait] & 1;
        }
        best.1
    }
}
