//! Sets of the cells in a small window of a board, held in one register.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64, u32x16, u64x8};

use super::bits::{low_bits, open_to};
use super::{Cell, Direction};

/// A set of the cells in a window, whose top left is `[0, 0]`.
pub(super) trait Cells<S: Simd>:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const COLS: u16;
    const ROWS: u16;
    /// Room for the fronts of a search.
    type Fronts: AsMut<[Self]>;

    fn fronts(self) -> Self::Fronts;
    /// The cells that are open to the right, and those that are open downward. `row` gives a row's tiles.
    fn openings<'a>(simd: S, row: impl Fn(usize) -> &'a [u8]) -> [Self; 2];
    /// The cells left of a column and above a row.
    fn corner(simd: S, cols: u16, rows: u16) -> Self;
    /// Every cell moved one step. Those that would leave the window must not be in the set.
    fn moved(self, way: Direction) -> Self;
    fn is_empty(self) -> bool;
    /// A bit for each column of a row. A row outside the window has none.
    fn row(&self, row: u16) -> u32;

    /// The [`Sides`](super::Sides), as bits, on which a cell has a neighbour in the set.
    #[inline(always)]
    fn around(&self, Cell { col, row }: Cell) -> u32 {
        let [above, level, below] = [self.row(row.wrapping_sub(1)), self.row(row), self.row(row + 1)];
        above >> col & 1 | level >> col & 2 | (below >> col & 1) << 2 | (level << 1 >> col & 1) << 3
    }

    #[inline(always)]
    fn left_of(simd: S, col: u16) -> Self {
        Self::corner(simd, col, Self::ROWS)
    }

    #[inline(always)]
    fn above(simd: S, row: u16) -> Self {
        Self::corner(simd, Self::COLS, row)
    }

    #[inline(always)]
    fn only(simd: S, Cell { col, row }: Cell) -> Self {
        Self::corner(simd, col + 1, row + 1) & !Self::left_of(simd, col) & !Self::above(simd, row)
    }
}

/// Eight by eight, enough for most chases.
impl<S: Simd> Cells<S> for u64 {
    const COLS: u16 = 8;
    const ROWS: u16 = 8;
    type Fronts = [Self; 24];

    #[inline(always)]
    fn fronts(self) -> Self::Fronts {
        [self; _]
    }

    #[inline(always)]
    fn openings<'a>(simd: S, row: impl Fn(usize) -> &'a [u8]) -> [Self; 2] {
        let mut rows = [0; 8];
        for (index, tiles) in rows.iter_mut().enumerate() {
            *tiles = u64::from_ne_bytes(*row(index).first_chunk().unwrap_or(&[0; 8]));
        }
        let tiles: u8x64<S> = u64x8::load_array(simd, rows).bitcast();
        [open_to(tiles, Direction::Right), open_to(tiles, Direction::Down)]
    }

    #[inline(always)]
    fn corner(_: S, cols: u16, rows: u16) -> Self {
        (low_bits(cols.into()) * 0x0101_0101_0101_0101) & low_bits(8 * usize::from(rows))
    }

    #[inline(always)]
    fn moved(self, way: Direction) -> Self {
        [self >> 8, self << 1, self << 8, self >> 1][way as usize]
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == 0
    }

    #[inline(always)]
    fn row(&self, row: u16) -> u32 {
        self.unbounded_shr(8 * u32::from(row)) as u32 & 0xff
    }
}

/// 32 by 16, a row in each lane.
impl<S: Simd> Cells<S> for u32x16<S> {
    const COLS: u16 = 32;
    const ROWS: u16 = 16;
    type Fronts = [Self; 128];

    #[inline(always)]
    fn fronts(self) -> Self::Fronts {
        [self; _]
    }

    #[inline(always)]
    fn openings<'a>(simd: S, row: impl Fn(usize) -> &'a [u8]) -> [Self; 2] {
        let (mut right, mut down) = ([0; 16], [0; 16]);
        for index in 0..16 {
            let tiles = u8x32::load_array_ref(simd, row(index).first_chunk().unwrap_or(&[0; 32]));
            (right[index], down[index]) =
                (open_to(tiles, Direction::Right) as u32, open_to(tiles, Direction::Down) as u32);
        }
        [Self::load_array(simd, right), Self::load_array(simd, down)]
    }

    #[inline(always)]
    fn corner(simd: S, cols: u16, rows: u16) -> Self {
        let above = Self::from_fn(simd, |row| row as u32).simd_lt(u32::from(rows));
        above.select(Self::splat(simd, low_bits(cols.into()) as u32), Self::splat(simd, 0))
    }

    #[inline(always)]
    fn moved(self, way: Direction) -> Self {
        match way {
            Direction::Up => self.rotate_elements_left::<1>(),
            Direction::Right => self << 1,
            Direction::Down => self.rotate_elements_right::<1>(),
            Direction::Left => self >> 1,
        }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.simd_eq(0).all_true()
    }

    #[inline(always)]
    fn row(&self, row: u16) -> u32 {
        self.as_array().get(usize::from(row)).copied().unwrap_or(0)
    }
}
