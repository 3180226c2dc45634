//! Boards: their cells, how they are generated, and the routes across them.

mod bits;
mod cell;
mod cost_map;
mod distances;
mod field;
mod flood;
mod gather;
mod level;
mod maze;
mod occupancy;
mod patrol;
mod route;
mod tile;
mod window;

use std::sync::OnceLock;

pub use cell::{Cell, Direction, Sides};
pub(crate) use cost_map::CostMap;
pub use distances::Distances;
pub(crate) use field::Field;
use gather::PackedSides;
pub use level::{Level, Post};
pub(crate) use occupancy::Occupancy;
pub use patrol::Patrol;
pub(crate) use patrol::Stretch;
pub(crate) use route::{Found, Leg};
use tile::Tile;

use crate::game::simd::vectorized;

/// The largest width or height of a board, in cells.
pub const MAX_SIDE: u16 = 10_000;

/// A grid of cells with a start and one or more goals. One form holds both obstacles and thin walls.
///
/// ```
/// use mazesim::{Board, Cell, Direction::*};
///
/// // S # G
/// // . . .
/// let board = Board::from_floor(3, 2, Cell::new(0, 0), &[Cell::new(2, 0)], |cell| cell != Cell::new(1, 0));
/// assert_eq!(board.sides(Cell::new(0, 1)).bits(), 3);
/// assert_eq!(board.solution(), Some(&[Down, Right, Right, Up][..]));
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    width: u16,
    height: u16,
    /// Row by row inside a blocked border, so that every cell has four neighbours to look at.
    tiles: Vec<u8>,
    start: Cell,
    goals: Vec<Cell>,
    /// The tile at which carving began, if this is a carved maze.
    root: Option<usize>,
    solution: OnceLock<Option<Vec<Direction>>>,
    to_goal: OnceLock<Distances>,
    notes: route::Notes,
    packed_sides: PackedSides,
}

impl Board {
    /// Vector code reads and writes this many tiles at once, also at the end of the last row.
    const VECTOR_TILES: usize = 64;

    /// A board of obstacles: every side between two floor cells is open.
    ///
    /// # Panics
    /// As [`from_sides`](Self::from_sides) does.
    pub fn from_floor(
        width: u16,
        height: u16,
        start: Cell,
        goals: &[Cell],
        is_floor: impl Fn(Cell) -> bool,
    ) -> Self {
        Self::from_sides(width, height, start, goals, |cell| is_floor(cell).then_some(!Sides::NONE))
    }

    /// A board from each cell's sides, or `None` where it is blocked. A side is open if both its cells say so.
    ///
    /// # Panics
    /// If a side is longer than [`MAX_SIDE`], there is no goal, or the start or a goal is not on the floor.
    pub fn from_sides(
        width: u16,
        height: u16,
        start: Cell,
        goals: &[Cell],
        sides: impl Fn(Cell) -> Option<Sides>,
    ) -> Self {
        let mut board = Self::blank(width, height, start, goals);
        for cell in board.cells() {
            let index = board.index(cell);
            board.tiles[index] = sides(cell).map_or(0, |sides| Tile::FLOOR | sides.bits());
        }
        for cell in board.cells() {
            let index = board.index(cell);
            let open_back = |way: Direction| {
                Tile(board.tiles[board.index_beside(index, way)]).sides().has(way.opposite())
            };
            board.tiles[index] &= Tile::FLOOR | Sides::from_fn(open_back).bits();
        }
        let on_floor = |&cell: &Cell| !board.is_blocked(cell);
        assert!(
            on_floor(&start) && !goals.is_empty() && goals.iter().all(on_floor),
            "an end is off the floor"
        );
        board.finish();
        board
    }

    /// A board with every cell blocked, for a generator to fill.
    pub(crate) fn blank(width: u16, height: u16, start: Cell, goals: &[Cell]) -> Self {
        assert!(width.max(height) <= MAX_SIDE, "a board is at most {MAX_SIDE} cells a side");
        let length = (usize::from(width) + 1) * (usize::from(height) + 2);
        let tiles = vec![0; length.max(Self::SMALL) + Self::VECTOR_TILES];
        let mut goals = goals.to_vec();
        goals.sort_unstable();
        goals.dedup();
        Self {
            width,
            height,
            tiles,
            start,
            goals,
            root: None,
            solution: OnceLock::new(),
            to_goal: OnceLock::new(),
            notes: route::Notes::default(),
            packed_sides: PackedSides([0; _]),
        }
    }

    /// Marks the start and the goals on fresh tiles, and forgets what was worked out for the old ones.
    #[inline]
    fn finish(&mut self) {
        let start = self.index(self.start);
        self.tiles[start] = Tile(self.tiles[start]).marked(Tile::START);
        for &goal in &self.goals {
            let goal = self.index(goal);
            self.tiles[goal] = Tile(self.tiles[goal]).marked(Tile::GOAL);
        }
        self.solution.take();
        self.to_goal.take();
        self.notes.forget();
        vectorized!(simd => self.pack_sides(simd));
    }

    /// The number of columns.
    #[inline(always)]
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    #[inline(always)]
    pub fn height(&self) -> u16 {
        self.height
    }

    /// Where the player begins.
    #[inline(always)]
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The cells that win the game, in reading order.
    #[inline(always)]
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |col| Cell::new(col, row)))
    }

    /// The tiles of a row, from the left. It panics if the board has no such row.
    #[inline(always)]
    pub(crate) fn tiles_in_row(&self, row: u16) -> impl ExactSizeIterator<Item = Tile> {
        assert!(row < self.height, "the board has no row {row}");
        self.tiles[self.index(Cell::new(0, row))..][..self.width.into()].iter().map(|&tile| Tile(tile))
    }

    /// The open sides of a row's cells, from the left. It panics if the board has no such row.
    #[inline(always)]
    pub fn sides_in_row(&self, row: u16) -> impl ExactSizeIterator<Item = Sides> {
        self.tiles_in_row(row).map(Tile::sides)
    }

    /// Whether this is a generated maze, all of whose cells are joined.
    pub(crate) fn is_carved(&self) -> bool {
        self.root.is_some()
    }

    /// A row's cells, eight to a word from the low byte up: the sides plus 16, or 0 if blocked or past the edge.
    /// Golden files digest these words, so they must stay the same whatever the layout of the tiles.
    #[inline(always)]
    pub(crate) fn row_words(&self, row: u16) -> impl Iterator<Item = u64> {
        let (tiles, width) = (&self.tiles[self.index(Cell::new(0, row))..], usize::from(self.width));
        tiles.as_chunks().0[..width.div_ceil(8)].iter().enumerate().map(move |(word, &tiles)| {
            let past_edge = (8 * word + 8).saturating_sub(width);
            // Either bit of a tile's kind makes it floor.
            let tiles = u64::from_le_bytes(tiles);
            (tiles | tiles >> 1 & 0x1010_1010_1010_1010) & 0x1f1f_1f1f_1f1f_1f1f >> (8 * past_edge)
        })
    }

    /// Whether the cell lies on the board.
    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.col < self.width && cell.row < self.height
    }

    /// A cell's open sides. A cell off the board has none.
    #[inline(always)]
    pub fn sides(&self, cell: Cell) -> Sides {
        self.tile_or_blocked(cell).sides()
    }

    /// Whether the cell is an obstacle, or off the board.
    #[inline(always)]
    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.tile_or_blocked(cell).is_blocked()
    }

    /// Whether reaching the cell wins the game.
    #[inline(always)]
    pub fn is_goal(&self, cell: Cell) -> bool {
        self.tile_or_blocked(cell).is_goal()
    }

    /// Whether the cell has one open side, and is neither the start nor a goal.
    #[inline(always)]
    pub fn is_dead_end(&self, cell: Cell) -> bool {
        self.tile_or_blocked(cell).is_dead_end()
    }

    /// Whether some side between two floor cells is closed, as in a maze.
    pub fn has_thin_walls(&self) -> bool {
        let floor_around = |cell: Cell| Sides::from_fn(|way| !self.is_blocked(cell.beside(way)));
        self.cells().any(|cell| !self.is_blocked(cell) && self.sides(cell) != floor_around(cell))
    }

    /// The rules' route from the start to the nearest goal, or `None` if no goal can be reached.
    /// It is worked out once a board.
    #[inline]
    pub fn solution(&self) -> Option<&[Direction]> {
        self.solution.get_or_init(|| self.route(self.start, self.nearest_goal()?)).as_deref()
    }

    /// Every cell's steps to its nearest goal. They are worked out once a board.
    #[inline]
    pub fn steps_to_goal(&self) -> &Distances {
        self.to_goal.get_or_init(|| Distances::new(self, &self.goals))
    }

    /// The goal fewest steps from the start, the first in reading order among equals.
    fn nearest_goal(&self) -> Option<Cell> {
        if let [only] = self.goals[..] {
            return Some(only);
        }
        let from_start = Distances::new(self, &[self.start]);
        self.goals.iter().filter_map(|&goal| Some((from_start.get(goal)?, goal))).min().map(|(_, goal)| goal)
    }

    #[inline(always)]
    fn tile_or_blocked(&self, cell: Cell) -> Tile {
        if self.contains(cell) { self.tile(cell) } else { Tile(0) }
    }

    /// The tile of a cell that is known to be on the board.
    #[inline(always)]
    pub(crate) fn tile(&self, cell: Cell) -> Tile {
        Tile(self.tiles[self.index(cell)])
    }

    /// From a row to the next. One border column serves as both the left and the right edge.
    #[inline(always)]
    fn stride(&self) -> usize {
        usize::from(self.width) + 1
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        (usize::from(cell.row) + 1) * self.stride() + usize::from(cell.col)
    }

    /// What a step in each direction adds to an index, wrapping.
    #[inline(always)]
    fn index_offsets(&self) -> [usize; 4] {
        [self.stride().wrapping_neg(), 1, self.stride(), usize::MAX]
    }

    #[inline(always)]
    fn index_beside(&self, index: usize, direction: Direction) -> usize {
        index.wrapping_add(self.index_offsets()[direction as usize])
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.width, self.height) == (other.width, other.height)
            && self.tiles.iter().zip(&other.tiles).all(|(&a, &b)| Tile(a) == Tile(b))
    }
}

impl Eq for Board {}
