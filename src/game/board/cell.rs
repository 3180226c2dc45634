//! Cells, directions and sets of open sides.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

use serde::{Deserialize, Serialize};

/// A place on a board, from `[0, 0]` at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[u16; 2]", into = "[u16; 2]")]
#[repr(C, align(4))]
pub struct Cell {
    /// The column, growing to the right.
    pub col: u16,
    /// The row, growing downward.
    pub row: u16,
}

impl Cell {
    /// What a step in each direction adds to a cell's bits, wrapping.
    pub(crate) const OFFSETS: [u32; 4] = [0xffff_0000, 1, 0x1_0000, u32::MAX];

    /// The cell at `[col, row]`.
    #[inline(always)]
    pub const fn new(col: u16, row: u16) -> Self {
        Self { col, row }
    }

    /// The larger of the column and row differences: the measure of sight, leash and touch.
    ///
    /// ```
    /// # use mazesim::Cell;
    /// // a . .
    /// // . . b
    /// let (a, b) = (Cell::new(0, 0), Cell::new(2, 1));
    /// assert_eq!((a.apart(b), a.manhattan(b)), (2, 3));
    /// ```
    #[inline(always)]
    pub fn apart(self, other: Self) -> u16 {
        self.col.abs_diff(other.col).max(self.row.abs_diff(other.row))
    }

    /// Whether the cells are at most `radius` [apart](Self::apart).
    #[inline(always)]
    pub fn is_within(self, radius: u16, other: Self) -> bool {
        self.apart(other) <= radius
    }

    /// The steps between two cells if nothing stood in the way.
    #[inline(always)]
    pub fn manhattan(self, other: Self) -> u32 {
        u32::from(self.col.abs_diff(other.col)) + u32::from(self.row.abs_diff(other.row))
    }

    /// The next cell in a direction. Past the top or left edge it is a cell that no board contains.
    #[inline(always)]
    #[must_use]
    pub fn beside(self, direction: Direction) -> Self {
        Self::from_bits(self.bits().wrapping_add(Self::OFFSETS[direction as usize]))
    }

    /// This cell, and each that these steps lead to.
    pub(crate) fn walk(self, steps: &[Direction]) -> Vec<Self> {
        let mut cells = vec![self];
        steps.iter().for_each(|&way| cells.push(cells[cells.len() - 1].beside(way)));
        cells
    }

    /// The directions in which a step comes nearer to `target`.
    #[inline(always)]
    pub fn toward(self, target: Self) -> Sides {
        Sides::from_fn(|direction| match direction {
            Direction::Up => target.row < self.row,
            Direction::Right => target.col > self.col,
            Direction::Down => target.row > self.row,
            Direction::Left => target.col < self.col,
        })
    }

    /// Both coordinates in one word, which sorts in reading order.
    #[inline(always)]
    pub(crate) const fn bits(self) -> u32 {
        (self.row as u32) << 16 | self.col as u32
    }

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self::new(bits as u16, (bits >> 16) as u16)
    }
}

/// Cells sort in reading order.
impl Ord for Cell {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.bits().cmp(&other.bits())
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl From<[u16; 2]> for Cell {
    fn from([col, row]: [u16; 2]) -> Self {
        Self::new(col, row)
    }
}

impl From<Cell> for [u16; 2] {
    fn from(cell: Cell) -> Self {
        [cell.col, cell.row]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.col, self.row)
    }
}

/// One of the four ways out of a cell, in the order in which the rules try them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// All four, in the rules' order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The direction with this place in [`ALL`](Self::ALL), counting round and round.
    #[inline(always)]
    pub const fn from_index(index: u32) -> Self {
        match index % 4 {
            0 => Self::Up,
            1 => Self::Right,
            2 => Self::Down,
            _ => Self::Left,
        }
    }

    /// The direction after some quarter turns clockwise.
    #[inline(always)]
    #[must_use]
    pub const fn turned(self, quarters: u32) -> Self {
        Self::from_index(self as u32 + quarters)
    }

    /// The way back.
    #[inline(always)]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }
}

/// A set of directions as a number from 0 to 15: up 1, right 2, down 4, left 8.
///
/// ```
/// # use mazesim::{Direction, Sides};
/// // +---+
/// // |
/// // +   +
/// let corner = Sides::from(Direction::Right) | Direction::Down.into();
/// assert_eq!(corner.bits(), 6);
/// assert_eq!(corner.first(), Some(Direction::Right));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides(u8);

impl Sides {
    /// No direction.
    pub const NONE: Self = Self(0);

    /// The set given by the low four bits.
    #[inline(always)]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 15)
    }

    /// The directions that pass a test.
    #[inline(always)]
    pub fn from_fn(mut includes: impl FnMut(Direction) -> bool) -> Self {
        let mut bit = |direction| u8::from(includes(direction)) << direction as u8;
        Self(bit(Direction::Up) | bit(Direction::Right) | bit(Direction::Down) | bit(Direction::Left))
    }

    /// The number from 0 to 15.
    #[inline(always)]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether the direction is in the set.
    #[inline(always)]
    pub const fn has(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 != 0
    }

    /// How many directions the set has.
    #[inline(always)]
    pub const fn count(self) -> u32 {
        // One hex digit for each set, since the oldest CPUs cannot count bits.
        (0x4332_3221_3221_2110_u64 >> (4 * self.0)) as u32 & 15
    }

    /// The first direction in the rules' order.
    #[inline(always)]
    pub const fn first(self) -> Option<Direction> {
        if self.0 == 0 { None } else { Some(Direction::from_index(self.0.trailing_zeros())) }
    }

    /// The set without its first direction.
    #[inline(always)]
    #[must_use]
    pub const fn rest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// The set with each direction turned around.
    #[inline(always)]
    pub(crate) const fn opposites(self) -> Self {
        Self::from_bits(self.0 << 2 | self.0 >> 2)
    }

    /// The directions in the rules' order.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = Direction> {
        std::iter::from_fn(move || {
            let first = self.first();
            self = self.rest();
            first
        })
    }

    /// A uniform choice from a set that is not empty, given a uniform draw below 12, which every size divides.
    #[inline(always)]
    pub(crate) fn pick(self, twelfth: u32) -> Direction {
        const PICKS: [[Direction; 16]; 16] = {
            let mut picks = [[Direction::Up; 16]; 16];
            let mut entry = 16;
            while entry < 256 {
                let mut sides = Sides(entry as u8 / 16);
                let mut skip = entry as u32 % 16 % sides.count();
                while skip > 0 {
                    (sides, skip) = (sides.rest(), skip - 1);
                }
                picks[entry % 16][entry / 16] = Direction::from_index(sides.0.trailing_zeros());
                entry += 1;
            }
            picks
        };
        PICKS[twelfth as usize % 16][usize::from(self.0) % 16]
    }
}

impl From<Direction> for Sides {
    #[inline(always)]
    fn from(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }
}

impl BitAnd for Sides {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Sides {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Sides {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ 15)
    }
}
