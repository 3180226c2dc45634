//! A board that is the same in every game.

use std::sync::{Arc, OnceLock};

use super::{Board, Cell, Distances, Occupancy};
use crate::game::rules::{NpcKind, Settings};

/// A spawn cell that a level marks for an NPC of a kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Post {
    /// The cell.
    pub at: Cell,
    /// The kind.
    pub kind: NpcKind,
    /// The settings of its kind for which this one NPC has values of its own. Its `periods` has one period.
    pub own: Settings,
}

/// A fixed board with its marked spawn cells. What games need of it is prepared once and shared.
#[derive(Debug)]
pub struct Level {
    board: Arc<Board>,
    spawns: Vec<Cell>,
    posts: Vec<Post>,
    /// Each spawn's random stream. Empty if that is simply its index.
    streams: Vec<u16>,
    /// Each marked spawn's period, if the level fixes them.
    periods: Vec<u64>,
    /// Where further NPCs may spawn, without and with `npc.clear_goal`.
    free_spawns: [OnceLock<Vec<Cell>>; 2],
}

impl Level {
    /// A level whose first NPCs take the `spawns`, in reading order. Spawns off the floor are left out.
    pub fn new(board: Board, mut spawns: Vec<Cell>) -> Self {
        spawns.retain(|&cell| !board.is_blocked(cell));
        spawns.sort_unstable();
        spawns.dedup();
        Self {
            board: Arc::new(board),
            spawns,
            posts: Vec::new(),
            streams: Vec::new(),
            periods: Vec::new(),
            free_spawns: Default::default(),
        }
    }

    /// A level whose NPCs take these floor cells in this order, each with the random stream of the NPC whose index
    /// is given. No level file can say this.
    pub(crate) fn in_order(
        board: Arc<Board>,
        spawns: Vec<Cell>,
        posts: Vec<Post>,
        streams: Vec<u16>,
    ) -> Self {
        Self { board, spawns, posts, streams, periods: Vec::new(), free_spawns: Default::default() }
    }

    /// This level with cells for NPCs of kinds, which each kind takes in reading order. They must be on the floor.
    #[must_use]
    pub fn with_posts(self, mut posts: Vec<Post>) -> Self {
        posts.sort_by_key(|post| (post.kind, post.at));
        Self { posts, ..self }
    }

    /// This level with a period for each of its [`spawns`](Self::spawns).
    pub(crate) fn with_periods(self, periods: Vec<u64>) -> Self {
        Self { periods, ..self }
    }

    /// What `npc.periods` is unless it is given. Most levels have none.
    pub(crate) fn periods(&self) -> &[u64] {
        &self.periods
    }

    /// Whether some NPC may have another index's random stream.
    #[inline(always)]
    pub(crate) fn assigns_streams(&self) -> bool {
        !self.streams.is_empty()
    }

    /// The index whose random stream an NPC has. Those beyond the marked spawns count on from the highest.
    pub(crate) fn stream_of(&self, npc: u16) -> u16 {
        let first_unused = || self.streams.iter().max().map_or(0, |highest| highest + 1);
        let beyond = || first_unused() + npc - self.streams.len() as u16;
        self.streams.get(usize::from(npc)).copied().unwrap_or_else(beyond)
    }

    /// The board.
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// The cells that are marked for kinds, in the order in which NPCs take them.
    pub fn posts(&self) -> &[Post] {
        &self.posts
    }

    /// The spawn cells that are marked for ordinary NPCs, in the order in which they take them.
    pub fn spawns(&self) -> &[Cell] {
        &self.spawns
    }

    /// The cells where an NPC may be drawn unless a kind has them, in reading order.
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
