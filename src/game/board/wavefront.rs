//! The rules' search on a small window of the board, a whole front of cells at a time.
//!
//! A* expands cells round by round (see `route`), and within a round by their steps since it began. A front is
//! all cells that agree in both. So of all shortest routes, A* takes one whose last run of steps toward the
//! target is shortest, then whose run before that is, and so on; and of those the first in direction order.

use std::ops::Range;

use fearless_simd::{Simd, u32x16};

use super::window::Cells;
use super::{Board, Cell, Direction};
use crate::game::simd::vectorized;

impl Board {
    /// Appends the rules' route and tells whether there is one, or gives `None` if the search outgrows the windows.
    #[inline(never)]
    pub(super) fn append_windowed_route(
        &self,
        from: Cell,
        to: Cell,
        steps: &mut Vec<Direction>,
    ) -> Option<bool> {
        vectorized!(simd => match self.search_window::<_, u64>(simd, from, to, steps) {
            None => self.search_window::<_, u32x16<_>>(simd, from, to, steps),
            found => found,
        })
    }

    #[inline(always)]
    fn search_window<S: Simd, C: Cells<S>>(
        &self,
        simd: S,
        from: Cell,
        to: Cell,
        steps: &mut Vec<Direction>,
    ) -> Option<bool> {
        let window = Window::<C>::around(simd, self, from, to)?;
        let (start, goal) = (C::only(simd, window.local(from)), C::only(simd, window.local(to)));
        let mut fronts = start.fronts();
        let mut waves = Waves { fronts: fronts.as_mut(), last: 0, round_starts: [0; _], round: 0 };
        if !waves.spread(&window, goal)? {
            return Some(false);
        }
        let trail = waves.narrow(&window, goal, from.manhattan(to));
        let mut at = from;
        steps.extend(fronts.as_mut()[trail].iter().map(|cells| {
            let ways = u32::from(self.tile(at).sides().bits()) & cells.around(window.local(at));
            let step = Direction::from_index(ways.trailing_zeros());
            at = at.beside(step);
            step
        }));
        Some(true)
    }
}

/// The part of a board in which a search runs.
struct Window<C> {
    origin: Cell,
    /// Every step that stays inside, and those of them that come nearer to the target.
    any: Steps<C>,
    toward: Steps<C>,
    /// The cells beyond which the board goes on.
    edge: C,
}

impl<C: Copy> Window<C> {
    /// The window centred between two cells, if both fit.
    #[inline(always)]
    fn around<S: Simd>(simd: S, board: &Board, from: Cell, to: Cell) -> Option<Self>
    where
        C: Cells<S>,
    {
        let first = |a: u16, b: u16, length: u16, board: u16| {
            let centred = (a + b + 1).saturating_sub(length - 1) / 2;
            (a.abs_diff(b) < length).then_some(centred.min(board.saturating_sub(length)))
        };
        let col = first(from.col, to.col, C::COLS, board.width)?;
        let origin = Cell::new(col, first(from.row, to.row, C::ROWS, board.height)?);

        let (corner, stride) = (board.index(origin), board.stride());
        let [right, down] = C::openings(simd, |row| board.tiles.get(corner + row * stride..).unwrap_or(&[]));
        let (right, down) = (right & C::left_of(simd, C::COLS - 1), down & C::above(simd, C::ROWS - 1));
        let (up, left) = (down.moved(Direction::Down), right.moved(Direction::Right));
        let (target_col, target_row) = (to.col - origin.col, to.row - origin.row);
        let toward = Steps([
            up & !C::above(simd, target_row + 1),
            right & C::left_of(simd, target_col),
            down & C::above(simd, target_row),
            left & !C::left_of(simd, target_col + 1),
        ]);

        let (more_right, more_below) =
            (origin.col + C::COLS < board.width, origin.row + C::ROWS < board.height);
        let edge = !C::corner(simd, C::COLS - u16::from(more_right), C::ROWS - u16::from(more_below))
            | C::left_of(simd, u16::from(origin.col > 0))
            | C::above(simd, u16::from(origin.row > 0));
        Some(Self { origin, any: Steps([up, right, down, left]), toward, edge })
    }

    #[inline(always)]
    fn local(&self, cell: Cell) -> Cell {
        Cell::from_bits(cell.bits() - self.origin.bits())
    }
}

/// The fronts of a search, in the order in which they were reached. The first is the start.
struct Waves<'a, C> {
    fronts: &'a mut [C],
    last: usize,
    /// Each round's first front. A search of more rounds is left to the general one.
    round_starts: [u8; 32],
    round: usize,
}

impl<C: Copy> Waves<'_, C> {
    /// Adds fronts until one has the goal. Tells whether one has, or gives `None` if the window cannot tell.
    #[inline(always)]
    fn spread<S: Simd>(&mut self, window: &Window<C>, goal: C) -> Option<bool>
    where
        C: Cells<S>,
    {
        let (mut front, mut reached) = (self.fronts[0], self.fronts[0]);
        while (front & goal).is_empty() {
            front = window.toward.after(front) & !reached;
            self.last += 1;
            if front.is_empty() {
                front = window.any.after(reached) & !reached;
                if !(reached & window.edge).is_empty() {
                    return None;
                } else if front.is_empty() {
                    return Some(false);
                }
                self.round += 1;
                *self.round_starts.get_mut(self.round)? = self.last as u8;
            }
            *self.fronts.get_mut(self.last)? = front;
            reached = reached | front;
        }
        Some(true)
    }

    /// Goes back from the goal, keeping of each front only the cells that lead on. These sets, one for each step
    /// of the route, take the place of the last fronts, whose range is returned.
    #[inline(always)]
    fn narrow<S: Simd>(self, window: &Window<C>, goal: C, manhattan: u32) -> Range<usize>
    where
        C: Cells<S>,
    {
        let Self { fronts, mut last, round_starts, mut round } = self;
        let trail = last + 1 - (manhattan as usize + 2 * round)..last + 1;
        let (back, mut cells) = (window.toward.reversed(), goal);
        for slot in trail.clone().rev() {
            fronts[slot] = cells;
            if last > round_starts[round].into() {
                (last, cells) = (last - 1, back.after(cells));
            } else {
                // A round began from the earliest front of the round before that borders on it.
                (round, cells) = (round - 1, window.any.after(cells));
                last = round_starts[round].into();
                while (fronts[last] & cells).is_empty() {
                    last += 1;
                }
            }
            cells = cells & fronts[last];
        }
        trail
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rng::Stream;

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
                    if let Some(found) = board.append_windowed_route(from, to, &mut windowed) {
                        assert_eq!(
                            found,
                            board.append_searched_route(from, to, &mut searched),
                            "{from} to {to}"
                        );
                        compared += 1;
                    }
                    assert!(windowed.drain(..).eq(searched.drain(..)), "{from} to {to}");
                }
            }
        }
        assert!(compared > 500_000, "{compared}");
    }
}
