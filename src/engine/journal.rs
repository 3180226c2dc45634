//! Notes on the gap since the player's last action: what contact needs, and the events that were asked for.

use super::{Detail, Event, EventKind, Tick};

/// An NPC came into contact with the player, or left it.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub t: Tick,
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
        self.events.clear();
        self.touches.clear();
        self.spots.clear();
    }

    #[inline(always)]
    pub fn player_event(&mut self, t: Tick, kind: EventKind) {
        if self.detail != Detail::Nothing {
            self.events.push(Event { t, kind });
        }
    }

    /// Merges the NPCs' events in time, and within a tick by index. The player's move stays first.
    #[inline(always)]
    pub fn order_events(&mut self) {
        if self.detail == Detail::Everything {
            self.events.sort_by_key(|event| (event.t, event.kind.npc()));
        }
    }

    /// Puts a hit in its place: after the NPCs' turns before `npcs_before`, and after the player's move.
    pub fn hit(&mut self, t: Tick, npcs_before: Tick, hearts: u8) {
        if self.detail != Detail::Nothing {
            let place = self.events.partition_point(|event| is_before(event, t, npcs_before));
            self.events.insert(place, Event { t, kind: EventKind::Hit { hearts } });
        }
    }

    /// Forgets the NPCs' turns from `npcs_before` on, which a fatal hit at `t` forestalled.
    pub fn cut_short(&mut self, t: Tick, npcs_before: Tick) {
        self.events.retain(|event| is_before(event, t, npcs_before));
        self.spots.retain(|&spot| spot < npcs_before);
    }
}

fn is_before(event: &Event, t: Tick, npcs_before: Tick) -> bool {
    if event.kind.npc().is_some() { event.t < npcs_before } else { event.t <= t }
}
