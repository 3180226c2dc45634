//! The rules' search on a small window of the board, a whole front of cells at a time.
//!
//! A* expands cells in rounds (see `search`), and within a round in order of their steps since the round began. A
//! *front* is all cells with the same round and the same number of such steps. This search notes the fronts going
//! forward, then goes back from the target to keep the cells that lead to it, and takes the first way through them.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::prelude::*;

use crate::game::board::window::{COLS, Cells, ROWS, Steps, above, is_empty, left_of, neighbours_in, only};
use crate::game::board::{Board, Cell, Direction};
use crate::game::simd::vectorized;

/// A search with more fronts is left to the general one.
const MOST_FRONTS: usize = 128;

/// A set of [`Cells`] in memory.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Front([u32; ROWS as usize]);

impl Front {
    #[inline(always)]
    fn cells<S: Simd>(&self, simd: S) -> Cells<S> {
        Cells::load_array_ref(simd, &self.0)
    }
}

thread_local! {
    /// Clearing these on the stack would take longer than most searches.
    static FRONTS: RefCell<[Front; MOST_FRONTS]> = const { RefCell::new([Front([0; _]); _]) };
}

impl Board {
    /// Appends the rules' route and tells whether there is one, or gives `None` if the search outgrows the window.
    #[inline(never)]
    pub(super) fn append_windowed_route(
        &self,
        from: Cell,
        to: Cell,
        steps: &mut Vec<Direction>,
    ) -> Option<bool> {
        FRONTS.with_borrow_mut(
            |fronts| vectorized!(simd => self.search_window(simd, [from, to], fronts, steps)),
        )
    }

    #[inline(always)]
    fn search_window<S: Simd>(
        &self,
        simd: S,
        [from, to]: [Cell; 2],
        fronts: &mut [Front; MOST_FRONTS],
        steps: &mut Vec<Direction>,
    ) -> Option<bool> {
        let window = Window::around(simd, self, from, to)?;
        let (start, goal) = (only(simd, window.local(from)), only(simd, window.local(to)));
        fronts[0] = Front(start.to_array());
        let mut waves = Waves { fronts, last: 0, round_starts: [0; _], round: 0 };
        if !waves.spread(&window, start, goal)? {
            return Some(false);
        }
        let trail = waves.narrow(&window, goal, from.manhattan(to));
        let mut at = from;
        let first = steps.len();
        steps.resize(first + trail.len(), Direction::Up);
        for (step, cells) in steps[first..].iter_mut().zip(&fronts[trail]) {
            let ways = u32::from(self.tile(at).sides().bits()) & neighbours_in(&cells.0, window.local(at));
            *step = Direction::from_index(ways.trailing_zeros());
            at = at.beside(*step);
        }
        Some(true)
    }
}

/// The part of a board in which a search runs.
struct Window<S: Simd> {
    origin: Cell,
    /// Every step that stays inside, and those of them that come nearer to the target.
    any: Steps<S>,
    toward: Steps<S>,
    /// The cells beyond which the board goes on.
    edge: Cells<S>,
}

impl<S: Simd> Window<S> {
    /// The window centred between two cells, if both fit.
    #[inline(always)]
    fn around(simd: S, board: &Board, from: Cell, to: Cell) -> Option<Self> {
        let first = |a: u16, b: u16, length: u16, board: u16| {
            let centred = (a + b + 1).saturating_sub(length - 1) / 2;
            (a.abs_diff(b) < length).then_some(centred.min(board.saturating_sub(length)))
        };
        let col = first(from.col, to.col, COLS, board.width)?;
        let origin = Cell::new(col, first(from.row, to.row, ROWS, board.height)?);

        let any @ Steps([up, right, down, left]) = Steps::within(simd, board, origin);
        let (target_col, target_row) = (to.col - origin.col, to.row - origin.row);
        let toward = Steps([
            up & !above(simd, target_row + 1),
            right & left_of(simd, target_col),
            down & above(simd, target_row),
            left & !left_of(simd, target_col + 1),
        ]);

        let (more_right, more_below) = (origin.col + COLS < board.width, origin.row + ROWS < board.height);
        let edge = !left_of(simd, COLS - u16::from(more_right))
            | !above(simd, ROWS - u16::from(more_below))
            | left_of(simd, u16::from(origin.col > 0))
            | above(simd, u16::from(origin.row > 0));
        Some(Self { origin, any, toward, edge })
    }

    #[inline(always)]
    fn local(&self, cell: Cell) -> Cell {
        Cell::from_bits(cell.bits() - self.origin.bits())
    }
}

/// The fronts of a search, in the order in which they were reached. The first is the start.
struct Waves<'a> {
    fronts: &'a mut [Front; MOST_FRONTS],
    last: usize,
    /// Each round's first front. A search of more rounds is left to the general one.
    round_starts: [u8; 32],
    round: usize,
}

impl Waves<'_> {
    /// Adds fronts until one has the goal. Tells whether one has, or gives `None` if the window cannot tell.
    #[inline(always)]
    fn spread<S: Simd>(&mut self, window: &Window<S>, start: Cells<S>, goal: Cells<S>) -> Option<bool> {
        let (mut front, mut reached) = (start, start);
        while is_empty(front & goal) {
            front = window.toward.after(front) & !reached;
            self.last += 1;
            if is_empty(front) {
                front = window.any.after(reached) & !reached;
                if !is_empty(reached & window.edge) {
                    return None;
                } else if is_empty(front) {
                    return Some(false);
                }
                self.round += 1;
                *self.round_starts.get_mut(self.round)? = self.last as u8;
            }
            *self.fronts.get_mut(self.last)? = Front(front.to_array());
            reached |= front;
        }
        Some(true)
    }

    /// Goes back from the goal, keeping of each front only the cells that lead on. These sets, one for each step
    /// of the route, take the place of the last fronts, whose range is returned.
    #[inline(always)]
    fn narrow<S: Simd>(self, window: &Window<S>, goal: Cells<S>, manhattan: u32) -> Range<usize> {
        let Self { fronts, mut last, round_starts, mut round } = self;
        let trail = last + 1 - (manhattan as usize + 2 * round)..last + 1;
        let (back, mut cells) = (window.toward.reversed(), goal);
        for slot in trail.clone().rev() {
            fronts[slot] = Front(cells.to_array());
            if last > round_starts[round].into() {
                (last, cells) = (last - 1, back.after(cells));
            } else {
                // A round began from the earliest front of the round before that borders on it.
                (round, cells) = (round - 1, window.any.after(cells));
                last = round_starts[round].into();
                while is_empty(fronts[last].cells(goal.simd) & cells) {
                    last += 1;
                }
            }
            cells &= fronts[last].cells(goal.simd);
        }
        trail
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rng::Stream;

    /// The naive rules are too slow for a million routes, so here the general search is the judge.
    #[test]
    fn the_window_gives_the_general_searchs_routes() {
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
                            board.append_searched_route(from, to, &mut searched).0,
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
