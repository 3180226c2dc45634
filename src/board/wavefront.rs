//! The rules' search on a small window of the board, a whole front of cells at a time.
//!
//! A* expands cells round by round (see `route`), and within a round by their steps since it began. A front is
//! all cells that agree in both. So of all shortest routes, A* takes one whose last run of steps toward the
//! target is shortest, then whose run before that is, and so on; and of those the first in direction order.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64, u32x16, u64x8};

use super::bits::{low_bits, open_to};
use super::{Board, Cell, Direction, Sides};
use crate::simd::vectorized;

/// A set of the cells in a window, whose top left is `[0, 0]`.
trait Cells<S: Simd>: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    /// Both are powers of two.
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
    /// For a cell outside the window, the answer is any.
    fn has(&self, cell: Cell) -> bool;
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
    fn has(&self, cell: Cell) -> bool {
        self.wrapping_shr(u32::from(cell.row) << 3 | u32::from(cell.col) & 7) & 1 != 0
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
    fn has(&self, cell: Cell) -> bool {
        self.as_array()[usize::from(cell.row % 16)].wrapping_shr(cell.col.into()) & 1 != 0
    }
}

/// For each direction, the cells from which some kind of step can be taken.
#[derive(Clone, Copy)]
struct Steps<C>([C; 4]);

impl<C: Copy> Steps<C> {
    /// Where a step from `cells` leads.
    #[inline(always)]
    fn after<S: Simd>(self, cells: C) -> C
    where
        C: Cells<S>,
    {
        let [up, right, down, left] = self.0;
        ((cells & up).moved(Direction::Up) | (cells & down).moved(Direction::Down))
            | ((cells & right).moved(Direction::Right) | (cells & left).moved(Direction::Left))
    }

    /// The same steps, taken backward.
    #[inline(always)]
    fn reversed<S: Simd>(self) -> Self
    where
        C: Cells<S>,
    {
        let [up, right, down, left] = self.0;
        Self([
            down.moved(Direction::Down),
            left.moved(Direction::Left),
            up.moved(Direction::Up),
            right.moved(Direction::Right),
        ])
    }
}

impl Board {
    /// Appends the rules' route if its whole search fits in a window. Otherwise leaves `steps` as they were.
    #[inline(never)]
    pub(super) fn append_windowed_route(&self, from: Cell, to: Cell, steps: &mut Vec<Direction>) -> bool {
        vectorized!(simd => {
            self.search_window::<_, u64>(simd, from, to, steps).is_some()
                || self.search_window::<_, u32x16<_>>(simd, from, to, steps).is_some()
        })
    }

    #[inline(always)]
    fn search_window<S: Simd, C: Cells<S>>(
        &self,
        simd: S,
        from: Cell,
        to: Cell,
        steps: &mut Vec<Direction>,
    ) -> Option<()> {
        let first = |a: u16, b: u16, window: u16, board: u16| {
            (a.abs_diff(b) < window)
                .then(|| ((a + b + 1).saturating_sub(window - 1) / 2).min(board.saturating_sub(window)))
        };
        let origin = Cell::new(
            first(from.col, to.col, C::COLS, self.width)?,
            first(from.row, to.row, C::ROWS, self.height)?,
        );
        let local = |cell: Cell| Cell::from_bits(cell.bits().wrapping_sub(origin.bits()));
        let (start, target) = (local(from), local(to));
        let left_of = |col| C::corner(simd, col, C::ROWS);
        let above = |row| C::corner(simd, C::COLS, row);
        let only =
            |cell: Cell| C::corner(simd, cell.col + 1, cell.row + 1) & !left_of(cell.col) & !above(cell.row);

        let (first_tile, stride) = (self.index(origin), self.stride());
        let [right, down] =
            C::openings(simd, |row| self.tiles.get(first_tile + row * stride..).unwrap_or(&[]));
        let (right, down) = (right & left_of(C::COLS - 1), down & above(C::ROWS - 1));
        let (up, left) = (down.moved(Direction::Down), right.moved(Direction::Right));
        let any = Steps([up, right, down, left]);
        let toward = Steps([
            up & !above(target.row + 1),
            right & left_of(target.col),
            down & above(target.row),
            left & !left_of(target.col + 1),
        ]);
        // The edge of the window, where the board goes on.
        let inside = C::corner(
            simd,
            C::COLS - u16::from(origin.col + C::COLS < self.width),
            C::ROWS - u16::from(origin.row + C::ROWS < self.height),
        );
        let edge = !inside | left_of(u16::from(origin.col > 0)) | above(u16::from(origin.row > 0));

        let (mut front, goal) = (only(start), only(target));
        let (mut fronts, mut reached, mut count) = (front.fronts(), front, 0);
        let fronts = fronts.as_mut();
        // Each round's first front. Runs of zero steps aside, eight rounds outgrow any window.
        let (mut rounds, mut round) = ([0; 8], 0);
        while (front & goal).is_empty() {
            front = toward.after(front) & !reached;
            count += 1;
            if front.is_empty() {
                front = any.after(reached) & !reached;
                if front.is_empty() | !(reached & edge).is_empty() {
                    return None;
                }
                round += 1;
                *rounds.get_mut(round)? = count;
            }
            *fronts.get_mut(count)? = front;
            reached = reached | front;
        }

        // Going back, keep of each front only what leads on. `trail[n]` is for the route's step n.
        let length = from.manhattan(to) as usize + 2 * round;
        let (mut trail, back, mut cells) = (goal.fronts(), toward.reversed(), goal);
        for slot in trail.as_mut().get_mut(..length)?.iter_mut().rev() {
            *slot = cells;
            if count > rounds[round] {
                count -= 1;
                cells = back.after(cells) & fronts[count];
            } else {
                round -= 1;
                cells = any.after(cells);
                count = (rounds[round]..count).find(|&earlier| !(fronts[earlier] & cells).is_empty())?;
                cells = cells & fronts[count];
            }
        }

        let mut at = from;
        steps.extend(trail.as_mut()[..length].iter().map(|cells| {
            let in_window = |cell: Cell| cell.bits() & !Cell::new(C::COLS - 1, C::ROWS - 1).bits() == 0;
            let on_trail = Sides::from_fn(|way| {
                let next = local(at).beside(way);
                in_window(next) & cells.has(next)
            });
            let step = Direction::from_index((self.tile(at).sides() & on_trail).bits().trailing_zeros());
            at = at.beside(step);
            step
        }));
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Stream;

    /// The naive rules are too slow for a million routes, so here the general search is the judge.
    #[test]
    fn windows_give_the_general_searchs_routes() {
        let (mut random, mut compared) = (Stream::new(1), 0);
        for _ in 0..150 {
            let (width, height) = (20 + random.below(20) as u16, 12 + random.below(8) as u16);
            let blocked: Vec<bool> =
                (0..width * height).map(|number| number > 1 && random.below(4) == 0).collect();
            let is_floor = |cell: Cell| !blocked[usize::from(cell.row * width + cell.col)];
            let board = Board::from_floor(width, height, Cell::new(0, 0), &[Cell::new(1, 0)], is_floor);
            let floor: Vec<Cell> = board.cells().filter(|&cell| is_floor(cell)).collect();
            let (mut windowed, mut searched) = (Vec::new(), Vec::new());
            for &from in &floor {
                let far = floor[random.below(floor.len() as u32) as usize];
                for &to in floor.iter().filter(|&&to| from.apart(to) <= 3).chain([&far]) {
                    if board.append_windowed_route(from, to, &mut windowed) {
                        board.append_searched_route(from, to, &mut searched);
                        compared += 1;
                    }
                    assert!(windowed.drain(..).eq(searched.drain(..)), "{from} to {to}");
                }
            }
        }
        assert!(compared > 500_000, "{compared}");
    }
}
