//! The byte that a board keeps for each cell.

use super::{Direction, Sides};

/// From the low bits up: four of sides, two for the kind of cell, and in a carved maze two for the way back.
/// A blocked cell is 0.
#[derive(Clone, Copy)]
pub(crate) struct Tile(pub(super) u8);

impl Tile {
    pub(super) const FLOOR: u8 = 0x10;
    pub(super) const START: u8 = 0x20;
    pub(super) const GOAL: u8 = 0x30;
    const KIND: u8 = 0x30;
    const WAY_BACK_SHIFT: u8 = 6;

    /// The byte of a cell that carving has just entered by a step in this direction.
    #[inline(always)]
    pub(super) fn carved_by(step: Direction) -> u8 {
        const fn byte(back: Direction) -> u8 {
            (back as u8) << Tile::WAY_BACK_SHIFT | Tile::FLOOR | 1 << back as u8
        }
        [byte(Direction::Down), byte(Direction::Left), byte(Direction::Up), byte(Direction::Right)]
            [step as usize]
    }

    /// The byte of this cell as another kind.
    #[inline(always)]
    pub(super) fn marked(self, kind: u8) -> u8 {
        self.0 & !Self::KIND | kind
    }

    /// In a carved maze, the way toward the cell at which carving began.
    #[inline(always)]
    pub(super) fn way_back(self) -> Direction {
        Direction::from_index((self.0 >> Self::WAY_BACK_SHIFT).into())
    }

    #[inline(always)]
    pub(crate) fn sides(self) -> Sides {
        Sides::from_bits(self.0)
    }

    #[inline(always)]
    pub(crate) fn is_blocked(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) fn is_goal(self) -> bool {
        self.0 & Self::KIND == Self::GOAL
    }

    #[inline(always)]
    pub(crate) fn is_dead_end(self) -> bool {
        const PLAIN_FLOOR_WITH_ONE_SIDE: u64 = (1 << 1 | 1 << 2 | 1 << 4 | 1 << 8) << Tile::FLOOR;
        PLAIN_FLOOR_WITH_ONE_SIDE >> (self.0 % 64) & 1 != 0
    }
}

/// How a cell was carved is no part of what it is.
impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        self.0 % 64 == other.0 % 64
    }
}
