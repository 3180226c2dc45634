//! Setting a game up: the board, and the cells where the NPCs spawn.

use std::sync::Arc;

use fearless_simd::Simd;

use crate::error::{Error, ErrorKind, Result};
use crate::game::board::{Board, Cell, Field, Level, Occupancy};
use crate::game::rng::{Seed, Stream, Streams};
use crate::game::rules::{BoardKind, Rules};
use crate::text::{counted, grouped};

/// What set-up keeps from game to game, so that it allocates nothing.
pub(super) struct Setup {
    occupancy: Occupancy,
    spawns: Vec<Cell>,
    maker: Maker,
    /// How many fields the last set-up threw away.
    pub redraws: u32,
    /// The seed whose board the game has, and whose spawns these are.
    pub made_for: Option<Seed>,
}

enum Maker {
    /// With the number of attempts.
    Field(Field, u32),
    /// With the carver's working memory.
    Maze(Vec<u32>),
    /// With the indexes of the NPCs that have no cell of their own.
    Level(Arc<Level>, Vec<usize>),
}

impl Setup {
    /// Refuses rules that have no room for their NPCs on any board.
    pub fn new(rules: &Rules, board: &Board) -> Result<Self> {
        let mut occupancy = Occupancy::new(board, rules.clear_goal);
        let mut spawns = vec![Cell::default(); rules.npc_total()];
        let (mut drawn, mut room) = (Vec::new(), occupancy.unreserved());
        for (index, spawn) in spawns.iter_mut().enumerate() {
            rules.fixed_spawn(index).map_or_else(|| drawn.push(index), |cell| *spawn = cell);
        }
        if let Some(level) = rules.level().filter(|_| !drawn.is_empty()) {
            rules.cells_of_kinds().iter().for_each(|&cell| occupancy.occupy(cell));
            let free = level.free_spawns(rules.clear_goal).iter().filter(|&&cell| occupancy.is_vacant(cell));
            room = free.take(drawn.len()).count();
        }
        if room < drawn.len() {
            let cause = format!(
                "no room for the NPCs: {} is {}, but the {}×{} board has {} where one may spawn",
                counts(rules),
                grouped(spawns.len() as u64),
                board.width(),
                board.height(),
                counted((spawns.len() - drawn.len() + room) as u64, "cell")
            );
            let help = format!("lower {}, or use a larger board", counts(rules));
            return Err(Error::new(ErrorKind::NoPlayableBoard, cause).help(help));
        }
        let maker = match rules.level() {
            Some(level) => Maker::Level(level.clone(), drawn),
            None if rules.board_kind == BoardKind::Maze => Maker::Maze(Vec::new()),
            None => Maker::Field(Field::new(board, occupancy.clone()), attempts(rules)),
        };
        Ok(Self { occupancy, spawns, maker, made_for: None, redraws: 0 })
    }

    /// Makes the seed's board unless it is there already, and returns its spawn cells.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        rules: &Rules,
        seed: Seed,
        board: &mut Arc<Board>,
    ) -> Result<&[Cell]> {
        if self.made_for.take() == Some(seed) {
            self.made_for = Some(seed);
            return Ok(&self.spawns);
        }
        let (Self { occupancy, spawns, maker, made_for, redraws }, mut stream) =
            (self, Streams::of(seed).board());
        match maker {
            Maker::Level(level, drawn) => {
                for &index in drawn.iter() {
                    spawns[index] = draw_vacant(level.free_spawns(rules.clear_goal), &mut stream, occupancy);
                }
                drawn.iter().for_each(|&index| occupancy.vacate(&spawns[index..=index]));
            }
            Maker::Maze(forks) => {
                let mut stream = stream.clone();
                Arc::make_mut(board).carve_maze(&mut stream, forks);
                occupancy.draw_spawns(&mut stream, spawns);
                occupancy.locate(spawns);
                occupancy.vacate(spawns);
            }
            Maker::Field(field, attempts) => {
                let surely_room = occupancy.unreserved() >= spawns.len() + rules.obstacles as usize;
                let (mut failures, mut cramped) = (0, 0);
                loop {
                    field.scatter(rules.obstacles, &mut stream, occupancy);
                    if surely_room || occupancy.vacancies() >= spawns.len() {
                        occupancy.draw_spawns(&mut stream, spawns);
                        if field.is_passable(simd, occupancy) {
                            break;
                        }
                    } else {
                        cramped += 1;
                    }
                    failures += 1;
                    if failures == *attempts {
                        return Err(no_playable_field(rules, seed, failures, cramped));
                    }
                }
                *redraws = failures;
                occupancy.locate(spawns);
                field.lay_out(simd, occupancy, Arc::make_mut(board));
            }
        }
        *made_for = Some(seed);
        Ok(spawns)
    }
}

/// Puts an NPC on one of the `free` cells, of which one must be vacant.
#[inline(always)]
fn draw_vacant(free: &[Cell], stream: &mut Stream, occupancy: &mut Occupancy) -> Cell {
    loop {
        let cell = free[stream.below(free.len() as u32) as usize];
        if occupancy.is_vacant(cell) {
            occupancy.occupy(cell);
            return cell;
        }
    }
}

/// What a message calls the number of all NPCs.
fn counts(rules: &Rules) -> &'static str {
    if rules.has_kinds() { "the sum of npc.count and the kinds' counts" } else { "npc.count" }
}

/// How many fields are drawn before giving up: a fraction of a second's work, but enough on any size of board
/// that bad luck is no reason.
fn attempts(rules: &Rules) -> u32 {
    let work = 50 + (rules.cell_count() / 16) as u32 + rules.obstacles + 4 * rules.npc_total() as u32;
    // With half as many draws as cells, a large field is all but sure to fall apart.
    let fewest = if 2 * u64::from(rules.obstacles) > rules.cell_count() { 2 } else { 12 };
    (60_000_000 / work).clamp(fewest, 100_000)
}

#[cold]
fn no_playable_field(rules: &Rules, seed: Seed, attempts: u32, cramped: u32) -> Error {
    let reason =
        if cramped > attempts / 2 { "no room for the NPCs" } else { "no way from the start to the goal" };
    let cause = format!(
        "no playable board: board.obstacles={} and {}={} on {}×{} cells left {reason} (seed {seed}, {})",
        rules.obstacles,
        counts(rules),
        rules.npc_total(),
        rules.width,
        rules.height,
        counted(attempts.into(), "attempt")
    );
    Error::new(ErrorKind::NoPlayableBoard, cause)
        .help("lower board.obstacles or npc.count, or use a larger board")
}
