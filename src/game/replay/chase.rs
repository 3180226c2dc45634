//! A chase's route and timing. Events name neither, so this is where screens and pages get them.

use super::Tracker;
use crate::game::board::{Board, Cell, Direction};
use crate::game::engine::Tick;

/// One NPC's run along a route.
#[derive(Clone, Debug)]
pub struct Chase {
    /// The NPC's index.
    pub npc: u16,
    /// When it spotted the player.
    pub begins: Tick,
    from: Cell,
    route: Box<[Direction]>,
    chase_ms: Tick,
}

impl Chase {
    /// The chase of an NPC that spots the player now, if there is a route to take.
    pub(super) fn begin(
        npc: u16,
        begins: Tick,
        chase_ms: Tick,
        board: &Board,
        now: &Tracker,
    ) -> Option<Self> {
        let from = now.cell_of(Some(npc));
        let route = board.route(from, now.player).filter(|route| !route.is_empty())?;
        Some(Self { npc, begins, from, route: route[..].into(), chase_ms })
    }

    /// When the NPC reaches the route's last cell, which may be after the end of the game.
    pub fn ends(&self) -> Tick {
        self.begins + self.route.len() as Tick * self.chase_ms
    }

    /// Each cell of the route, with the tick at which the NPC reaches it.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = (Tick, Cell)> {
        let mut step = (self.begins, self.from);
        self.route.iter().map(move |&way| {
            step = (step.0 + self.chase_ms, step.1.beside(way));
            step
        })
    }
}
