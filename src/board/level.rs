//! A board that is the same in every game.

use std::sync::{Arc, OnceLock};

use super::{BitGrid, Board, Cell, Distances};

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
            let mut allowed = self.board.spawn_area(clear_goal);
            self.spawns.iter().for_each(|&cell| allowed.remove(cell));
            let from_start = Distances::new(&self.board, &[self.board.start]);
            self.board
                .cells()
                .filter(|&cell| allowed.contains(cell) && from_start.get(cell).is_some())
                .collect()
        })
    }
}

impl Board {
    /// No NPC spawns this near to the start, nor, under `npc.clear_goal`, to a goal.
    const SPAWN_CLEARANCE: u16 = 2;

    /// The cells, blocked or not, that are far enough from the start and the goals for a spawn.
    pub(crate) fn spawn_area(&self, clear_goal: bool) -> BitGrid {
        let mut area = BitGrid::full(self.width, self.height);
        let mut clear = |centre: Cell, radius: u16| {
            let around =
                |middle: u16, size: u16| middle.saturating_sub(radius)..size.min(middle + radius + 1);
            for row in around(centre.row, self.height) {
                around(centre.col, self.width).for_each(|col| area.remove(Cell::new(col, row)));
            }
        };
        clear(self.start, Self::SPAWN_CLEARANCE);
        self.goals.iter().for_each(|&goal| clear(goal, if clear_goal { Self::SPAWN_CLEARANCE } else { 0 }));
        area
    }
}
