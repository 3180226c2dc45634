//! A board that is the same in every game.

use std::sync::{Arc, OnceLock};

use super::{Board, Cell, Distances, Occupancy};

/// A fixed board with its marked spawn cells. What games need of it is prepared once and shared.
#[derive(Debug)]
pub struct Level {
    board: Arc<Board>,
    spawns: Vec<Cell>,
    /// Where further NPCs may spawn, without and with `npc.clear_goal`.
    free_spawns: [OnceLock<Vec<Cell>>; 2],
}

impl Level {
    /// A level whose first NPCs take the `spawns`, in reading order. Spawns off the floor are left out.
    pub fn new(board: Board, mut spawns: Vec<Cell>) -> Self {
        spawns.retain(|&cell| !board.is_blocked(cell));
        spawns.sort_unstable();
        spawns.dedup();
        Self { board: Arc::new(board), spawns, free_spawns: Default::default() }
    }

    /// The board.
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// The marked spawn cells, in reading order.
    pub fn spawns(&self) -> &[Cell] {
        &self.spawns
    }

    /// The unmarked cells where an NPC may spawn, in reading order.
    pub(crate) fn free_spawns(&self, clear_goal: bool) -> &[Cell] {
        self.free_spawns[usize::from(clear_goal)].get_or_init(|| {
            let mut occupancy = Occupancy::new(&self.board, clear_goal);
            self.spawns.iter().for_each(|&cell| occupancy.reserve(cell));
            let from_start = Distances::new(&self.board, &[self.board.start]);
            self.board
                .cells()
                .filter(|&cell| occupancy.is_vacant(cell) && from_start.get(cell).is_some())
                .collect()
        })
    }
}
