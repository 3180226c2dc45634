//! The general search, which suits any board: A* with the Manhattan distance, first queued first expanded among equal totals.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use crate::game::board::{Board, Cell, Direction, Sides, Tile};

thread_local! {
    /// Kept between searches, so that a search costs what it visits and not the board's area.
    static SEARCH: RefCell<Search> = RefCell::default();
}

impl Board {
    /// Appends the rules' route. Tells whether there is one, and how many cells were visited.
    #[inline(never)]
    pub(super) fn append_searched_route(
        &self,
        from: Cell,
        to: Cell,
        steps: &mut Vec<Direction>,
    ) -> (bool, usize) {
        with_search(self, |search| search.run(self, from, to, steps))
    }
}

/// Lends this thread's search, with room for the board.
#[inline(always)]
pub(super) fn with_search<T>(board: &Board, work: impl FnOnce(&mut Search) -> T) -> T {
    SEARCH.with_borrow_mut(|search| {
        if search.arrivals.len() < board.tiles.len() {
            // Zeroed memory costs nothing until it is touched.
            search.arrivals = vec![0; board.tiles.len()];
        }
        work(search)
    })
}

/// A* without a heap or costs.
///
/// A step toward the target keeps a cell's total, and any other step adds two. So the search goes in rounds:
/// all that steps toward the target reach, breadth first, then one step away from each of those cells in the
/// same order. That is the order of the heap, and each cell is first met by a shortest way.
#[derive(Default)]
pub(super) struct Search {
    /// For each tile, 0 if it is not reached, or else the side by which it was entered. All 0 between searches.
    pub arrivals: Vec<u8>,
    queue: Vec<Cell>,
    /// The cells of this round that have ways away from the target, with those ways.
    detours: Vec<(Cell, Sides)>,
}

impl Search {
    /// The arrival mark of the cell where the search began.
    const ORIGIN: u8 = 0x10;

    fn run(&mut self, board: &Board, from: Cell, to: Cell, steps: &mut Vec<Direction>) -> (bool, usize) {
        let reached = self.explore(board, from, to);
        let found = self.arrivals[board.index(to)] != 0;
        if found {
            let (first, mut at) = (steps.len(), board.index(to));
            while let Some(step) = Sides::from_bits(self.arrivals[at]).first() {
                steps.push(step);
                at = board.index_beside(at, step.opposite());
            }
            steps[first..].reverse();
        }
        if reached > board.tiles.len() / 32 {
            self.arrivals[..board.tiles.len()].fill(0);
        } else {
            self.queue[..reached].iter().for_each(|&cell| self.arrivals[board.index(cell)] = 0);
        }
        (found, reached)
    }

    /// Marks arrivals until the target is met or nothing is left. Returns how many cells were queued.
    fn explore(&mut self, board: &Board, from: Cell, to: Cell) -> usize {
        let (tiles, offsets) = (&board.tiles[..], board.index_offsets());
        let (arrivals, queue, detours) =
            (&mut self.arrivals[..tiles.len()], &mut self.queue, &mut self.detours);
        make_room(queue, 0);
        (queue[0], arrivals[board.index(from)]) = (from, Self::ORIGIN);
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let mut put_off = 0;
            while head < tail {
                let cell = queue[head];
                if cell == to {
                    return tail;
                }
                head += 1;
                make_room(queue, tail);
                make_room(detours, put_off);
                let index = board.index(cell);
                let onward = Tile(tiles[index]).sides() & !Sides::from_bits(arrivals[index]).opposites();
                let (toward, away) = (onward & cell.toward(to), onward & !cell.toward(to));
                for way in toward.iter() {
                    let arrival = &mut arrivals[index.wrapping_add(offsets[way as usize])];
                    if *arrival == 0 {
                        (*arrival, queue[tail]) = (Sides::from(way).bits(), cell.beside(way));
                        tail += 1;
                    }
                }
                // Detours cannot be guessed, so here and below an entry is always written, and then counted or not.
                detours[put_off] = (cell, away);
                put_off += usize::from(away != Sides::NONE);
            }
            for &(cell, ways) in &detours[..put_off] {
                make_room(queue, tail);
                for way in ways.iter() {
                    let arrival = &mut arrivals[board.index(cell).wrapping_add(offsets[way as usize])];
                    queue[tail] = cell.beside(way);
                    tail += usize::from(*arrival == 0);
                    *arrival = select_unpredictable(*arrival == 0, Sides::from(way).bits(), *arrival);
                }
            }
        }
        tail
    }
}

/// Makes sure that four more entries fit after the first `used`.
#[inline(always)]
fn make_room<T: Clone + Default>(list: &mut Vec<T>, used: usize) {
    if list.len() < used + 4 {
        list.resize(used + used / 4 + 64, T::default());
    }
}
