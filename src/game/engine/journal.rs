//! Notes on the gap since the player's last action: what contact needs, and the events that were asked for.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

use super::lanes::{LANES, each_lane};
use super::squad::Round;
use super::{Detail, Event, EventKind, Tick};
use crate::game::board::Cell;

/// An NPC came into contact with the player, or left it.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub t: Tick,
    pub npc: u16,
    pub begins: bool,
}

#[derive(Clone, Default)]
pub(super) struct Journal {
    pub detail: Detail,
    pub events: Vec<Event>,
    pub touches: Vec<Touch>,
    /// When NPCs spotted the player.
    pub spots: Vec<Tick>,
}

impl Journal {
    #[inline(always)]
    pub fn clear(&mut self) {
        if !self.events.is_empty() {
            self.drop_events();
        }
        self.touches.clear();
        self.spots.clear();
    }

    /// Hits own memory. Freeing it inline would slow the games that report no events.
    #[cold]
    #[inline(never)]
    fn drop_events(&mut self) {
        self.events.clear();
    }

    #[inline(always)]
    pub fn player_event(&mut self, t: Tick, kind: EventKind) {
        if self.detail != Detail::Nothing {
            self.events.push(Event { t, kind });
        }
    }

    /// Notes a round's events in their order, which mostly leaves nothing to sort.
    /// The squad's NPCs are numbered from `first`, and now stand `at` these cells.
    #[inline(always)]
    pub fn report<S: Simd>(&mut self, simd: S, round: &Round, at: &[u32; LANES], first: usize, epoch: Tick) {
        let eventful = round.spotted | round.chased | round.wandered;
        let keys =
            u32x16::load_array(simd, round.ticks) * LANES as u32 + u32x16::from_fn(simd, |lane| lane as u32);
        let keys = mask32x16::from_bitmask(simd, eventful.into()).select(keys, u32x16::splat(simd, u32::MAX));
        let mut order = [0; LANES];
        for lane in each_lane(eventful) {
            let earlier =
                keys.simd_lt(round.ticks[lane] * LANES as u32 + lane as u32).to_bitmask().count_ones();
            order[earlier as usize % LANES] = lane as u8;
        }
        self.events.extend(order[..eventful.count_ones() as usize].iter().map(|&lane| {
            let lane = usize::from(lane) % LANES;
            let (npc, to) = ((first + lane) as u16, Cell::from_bits(at[lane]));
            let is_in = |lanes: u32| lanes >> lane & 1 != 0;
            let moved = if is_in(round.chased) {
                EventKind::Chase { npc, to }
            } else {
                EventKind::Wander { npc, to }
            };
            let kind = if is_in(round.spotted) { EventKind::Spot { npc } } else { moved };
            Event { t: epoch + Tick::from(round.ticks[lane]), kind }
        }));
    }

    /// Merges the NPCs' events in time, and within a tick by index. The player's move stays first.
    #[inline(always)]
    pub fn order_events(&mut self) {
        if self.detail == Detail::Everything {
            self.events.sort_by(|a, b| a.t.cmp(&b.t).then_with(|| a.kind.npc().cmp(&b.kind.npc())));
        }
    }

    /// Puts a hit in its place: after the NPCs' turns before `npcs_before`, and after the player's move.
    pub fn hit(&mut self, t: Tick, npcs_before: Tick, hit: EventKind) {
        let place = self.events.partition_point(|event| is_before(event, t, npcs_before));
        self.events.insert(place, Event { t, kind: hit });
    }

    /// Forgets the NPCs' turns from `npcs_before` on, since a fatal hit at `t` ended the game before them.
    pub fn cut_short(&mut self, t: Tick, npcs_before: Tick) {
        self.events.retain(|event| is_before(event, t, npcs_before));
        self.spots.retain(|&spot| spot < npcs_before);
    }
}

fn is_before(event: &Event, t: Tick, npcs_before: Tick) -> bool {
    if event.kind.npc().is_some() { event.t < npcs_before } else { event.t <= t }
}
