//! Setting a game up: the board, and the cells where the NPCs spawn.

use std::sync::Arc;

use fearless_simd::Simd;

use crate::board::{BitGrid, Board, Cell, Field, Level};
use crate::error::{Error, ErrorKind, Result};
use crate::rng::{Seed, Stream, Streams};
use crate::rules::{BoardKind, Rules};
use crate::text::{counted, grouped};

/// What set-up keeps from game to game, so that it allocates nothing.
pub(super) struct Setup {
    field: Field,
    /// The cells that are far enough from the start and the goal.
    spawn_area: BitGrid,
    /// The cells that can still take an NPC.
    vacant: BitGrid,
    floor: BitGrid,
    flood: Vec<u64>,
    forks: Vec<u32>,
    /// One longer than the NPCs, so that a drawn cell can be written down before it is judged.
    spawns: Vec<Cell>,
}

impl Setup {
    /// Refuses rules that have no room for their NPCs on any board.
    pub fn new(rules: &Rules, board: &Board) -> Result<Self> {
        let field = Field::new(board.width(), board.height());
        let spawn_area = board.spawn_area(rules.clear_goal);
        let wanted = rules.npc_count as usize;
        let room = match rules.level() {
            Some(level) if wanted <= level.spawns().len() => wanted,
            Some(level) => level.spawns().len() + level.free_spawns(rules.clear_goal).len(),
            None => spawn_area.count(),
        };
        if room < wanted {
            let cause = format!(
                "no room for the NPCs: npc.count is {}, but the {}×{} board has only {} where one may spawn",
                grouped(wanted as u64),
                board.width(),
                board.height(),
                counted(room as u64, "cell")
            );
            return Err(
                Error::new(ErrorKind::NoPlayableBoard, cause).help("lower npc.count, or use a larger board")
            );
        }
        let (vacant, floor) = (spawn_area.clone(), BitGrid::default());
        let spawns = vec![Cell::default(); wanted + 1];
        Ok(Self { field, spawn_area, vacant, floor, flood: Vec::new(), forks: Vec::new(), spawns })
    }

    /// Makes the seed's board, and returns its spawn cells.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        rules: &Rules,
        seed: Seed,
        board: &mut Arc<Board>,
    ) -> Result<&[Cell]> {
        let stream = &mut Streams::of(seed).board();
        if let Some(level) = rules.level() {
            self.spawn_on_level(level, rules, stream);
        } else if rules.board_kind == BoardKind::Maze {
            Arc::make_mut(board).carve_maze(stream, &mut self.forks);
            self.vacant.copy_from(&self.spawn_area);
            self.spawn_on_vacant(rules.npc_count, stream);
        } else {
            self.draw_playable_field(rules, seed, stream)?;
            Arc::make_mut(board).lay_floor(simd, &self.floor);
        }
        Ok(&self.spawns[..rules.npc_count as usize])
    }

    #[inline(always)]
    fn draw_playable_field(&mut self, rules: &Rules, seed: Seed, stream: &mut Stream) -> Result<()> {
        let (count, attempts) = (rules.npc_count as usize, attempts(rules));
        let mut cramped = 0;
        for _ in 0..attempts {
            self.field.scatter(rules.obstacles, [rules.start, rules.goal], stream, &mut self.floor);
            self.vacant.copy_from(&self.spawn_area);
            self.vacant.intersect(&self.floor);
            if self.vacant.count() < count {
                cramped += 1;
                continue;
            }
            self.spawn_on_vacant(rules.npc_count, stream);
            self.spawns[..count].iter().for_each(|&spawn| self.floor.remove(spawn));
            if self.floor.connects(rules.start, rules.goal, &mut self.flood) {
                self.spawns[..count].iter().for_each(|&spawn| self.floor.insert(spawn));
                return Ok(());
            }
        }
        Err(no_playable_field(rules, seed, attempts, cramped))
    }

    #[inline(always)]
    fn spawn_on_vacant(&mut self, count: u32, stream: &mut Stream) {
        let (vacant, spawns, mut placed) = (&mut self.vacant, &mut self.spawns[..], 0);
        self.field.draw_cells(
            count,
            stream,
            #[inline(always)]
            |cell| {
                let taken = vacant.take(cell);
                spawns[placed] = cell;
                placed += usize::from(taken);
                taken
            },
        );
    }

    fn spawn_on_level(&mut self, level: &Level, rules: &Rules, stream: &mut Stream) {
        let spawns = &mut self.spawns[..rules.npc_count as usize];
        let (marked, drawn) = spawns.split_at_mut(level.spawns().len().min(spawns.len()));
        marked.copy_from_slice(&level.spawns()[..marked.len()]);
        for spawn in drawn.iter_mut() {
            let free = level.free_spawns(rules.clear_goal);
            *spawn = loop {
                let cell = free[stream.below(free.len() as u32) as usize];
                if self.vacant.take(cell) {
                    break cell;
                }
            };
        }
        // Giving back only what was taken keeps a game's cost apart from the level's area.
        drawn.iter().for_each(|&spawn| self.vacant.insert(spawn));
    }
}

/// How many fields are drawn before giving up: a fraction of a second's work, but enough on any size of board
/// that bad luck is no reason.
#[inline(always)]
fn attempts(rules: &Rules) -> u32 {
    let work = 50 + (rules.cell_count() / 16) as u32 + rules.obstacles + 4 * rules.npc_count;
    (60_000_000 / work).clamp(12, 100_000)
}

#[cold]
fn no_playable_field(rules: &Rules, seed: Seed, attempts: u32, cramped: u32) -> Error {
    let reason =
        if cramped > attempts / 2 { "no room for the NPCs" } else { "no way from the start to the goal" };
    let cause = format!(
        "no playable board: board.obstacles={} and npc.count={} on {}×{} cells left {reason} (seed {seed}, {})",
        rules.obstacles,
        rules.npc_count,
        rules.width,
        rules.height,
        counted(attempts.into(), "attempt")
    );
    Error::new(ErrorKind::NoPlayableBoard, cause)
        .help("lower board.obstacles or npc.count, or use a larger board")
}
