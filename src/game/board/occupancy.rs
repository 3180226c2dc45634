//! What stands on each cell while a game is set up.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::{Board, Cell};
use crate::game::rng::{Die, Stream};

/// The states of a cell. Those from `OBSTACLE` on bar the way.
pub(super) struct Occupant;

impl Occupant {
    const VACANT: u8 = 0;
    /// Too near the start or a goal for an NPC.
    const RESERVED: u8 = 1;
    pub const OBSTACLE: u8 = 2;
    const NPC: u8 = 3;
}

/// A byte for each cell, in reading order with no border between rows, so that a drawn number is an index.
#[derive(Clone)]
pub(crate) struct Occupancy {
    /// The cells, with a row of obstacles and a little more above and below.
    bytes: Vec<u8>,
    cells: Range<usize>,
    width: u32,
    /// Draws from all cells.
    die: Die,
    unreserved: usize,
}

impl Occupancy {
    /// No NPC spawns this near to the start, nor, under `npc.clear_goal`, to a goal.
    const CLEARANCE: u16 = 2;

    /// A board's cells, all vacant whether blocked or not, but with those near the start and the goals reserved.
    pub(crate) fn new(board: &Board, clear_goal: bool) -> Self {
        let width = usize::from(board.width);
        let cells = width + 1..width + 1 + width * usize::from(board.height);
        let mut bytes = vec![Occupant::VACANT; cells.end + width + 1 + Board::VECTOR_TILES];
        bytes[..cells.start].fill(Occupant::OBSTACLE);
        bytes[cells.end..].fill(Occupant::OBSTACLE);
        let (die, unreserved) = (Die::new(cells.len() as u32), cells.len());
        let mut occupancy = Self { bytes, cells, width: width as u32, die, unreserved };
        let goal_clearance = if clear_goal { Self::CLEARANCE } else { 0 };
        let ends =
            board.goals.iter().map(|&goal| (goal, goal_clearance)).chain([(board.start, Self::CLEARANCE)]);
        for (centre, radius) in ends {
            let around =
                |middle: u16, size: u16| middle.saturating_sub(radius)..size.min(middle + radius + 1);
            for row in around(centre.row, board.height) {
                around(centre.col, board.width).for_each(|col| occupancy.reserve(Cell::new(col, row)));
            }
        }
        occupancy
    }

    /// Keeps NPCs off a cell.
    pub(super) fn reserve(&mut self, cell: Cell) {
        self.unreserved -= usize::from(self.is_vacant(cell));
        self.put(cell, Occupant::RESERVED);
    }

    /// How many NPCs fit when there are no obstacles.
    #[inline(always)]
    pub(crate) fn unreserved(&self) -> usize {
        self.unreserved
    }

    /// How many more NPCs fit.
    pub(crate) fn vacancies(&self) -> usize {
        self.cells().iter().filter(|&&occupant| occupant == Occupant::VACANT).count()
    }

    pub(crate) fn is_vacant(&self, cell: Cell) -> bool {
        self.cells()[self.number(cell)] == Occupant::VACANT
    }

    pub(crate) fn occupy(&mut self, cell: Cell) {
        self.put(cell, Occupant::NPC);
    }

    /// Takes NPCs off again. Undoing only what was done keeps a game's cost apart from the board's area.
    pub(crate) fn vacate(&mut self, spawns: &[Cell]) {
        spawns.iter().for_each(|&cell| self.put(cell, Occupant::VACANT));
    }

    /// Puts an NPC on a uniformly drawn vacant cell for each of `spawns`. There must be room. Most crowded fields are thrown
    /// away, so `spawns` hold only the cells' numbers until they are [located](Self::locate).
    #[inline(always)]
    pub(crate) fn draw_spawns(&mut self, stream: &mut Stream, spawns: &mut [Cell]) {
        let (cells, mut placed) = (&mut self.bytes[self.cells.clone()], 0);
        while placed < spawns.len() {
            for number in self.die.roll(stream) {
                let Some(spawn) = spawns.get_mut(placed) else { break };
                // A quarter of the draws miss, so each is written down and then counted or not, without a branch.
                let occupant = &mut cells[number as usize];
                *spawn = Cell::from_bits(number);
                placed += usize::from(*occupant == Occupant::VACANT);
                *occupant = select_unpredictable(*occupant == Occupant::VACANT, Occupant::NPC, *occupant);
            }
        }
    }

    /// Turns drawn spawns into cells.
    #[inline(always)]
    pub(crate) fn locate(&self, spawns: &mut [Cell]) {
        // Multiplying by the reciprocal divides exactly for numbers below 2^32.
        let reciprocal = u128::from(u64::MAX / u64::from(self.width)) + 1;
        for spawn in spawns {
            let row = ((reciprocal * u128::from(spawn.bits())) >> 64) as u32;
            *spawn = Cell::new((spawn.bits() - row * self.width) as u16, row as u16);
        }
    }

    fn put(&mut self, cell: Cell, occupant: u8) {
        let number = self.number(cell);
        self.cells_mut()[number] = occupant;
    }

    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.bytes.copy_from_slice(&other.bytes);
    }

    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        self.width as usize
    }

    pub(super) fn cell_count(&self) -> u32 {
        self.cells.len() as u32
    }

    /// A cell's place in reading order.
    #[inline(always)]
    pub(super) fn number(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.width() + usize::from(cell.col)
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> &[u8] {
        &self.bytes[self.cells.clone()]
    }

    #[inline(always)]
    pub(super) fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.cells.clone()]
    }

    /// The cells with their margins: one row and one cell before them, and a row and a vector after.
    #[inline(always)]
    pub(super) fn with_margins(&self) -> &[u8] {
        &self.bytes
    }
}
