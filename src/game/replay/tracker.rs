//! Where everybody stands, worked out from a game's events.

use crate::game::board::Cell;
use crate::game::engine::{Event, EventKind, Observer, View};

/// An observer that knows how things stand after the latest event.
#[derive(Clone, Debug, Default)]
pub struct Tracker {
    /// The player's cell.
    pub player: Cell,
    /// The hearts left.
    pub hearts: u8,
    /// The NPCs' cells, in index order.
    pub npcs: Vec<Cell>,
}

impl Tracker {
    /// The cell of an NPC, or else of the player.
    pub fn cell_of(&self, npc: Option<u16>) -> Cell {
        npc.map_or(self.player, |npc| self.npcs[usize::from(npc)])
    }

    /// The NPCs that are at most `reach` apart from the player.
    pub fn npcs_within(&self, reach: u16) -> Box<[u16]> {
        (0..).zip(&self.npcs).filter(|(_, at)| at.apart(self.player) <= reach).map(|(npc, _)| npc).collect()
    }
}

impl Observer for Tracker {
    fn begin(&mut self, view: &View) {
        let npcs = view.npcs().map(|npc| npc.at()).collect();
        *self = Self { player: view.player(), hearts: view.hearts(), npcs };
    }

    #[inline]
    fn event(&mut self, event: &Event) {
        match event.kind {
            EventKind::Move { to } => self.player = to,
            EventKind::Wander { npc, to } | EventKind::Chase { npc, to } => self.npcs[usize::from(npc)] = to,
            EventKind::Hit { hearts, .. } => self.hearts = hearts,
            EventKind::Bump { .. } | EventKind::Spot { .. } | EventKind::End { .. } => {}
        }
    }
}
