//! The rules' route: A* with the Manhattan distance, first queued first expanded among equal totals.

use std::cell::RefCell;

use super::{Board, Cell, Direction, Sides, Tile};

thread_local! {
    /// Kept between searches, so that a search costs what it visits and not the board's area.
    static SEARCH: RefCell<Search> = const { RefCell::new(Search { arrivals: Vec::new(), queue: Vec::new() }) };
}

impl Board {
    /// The steps of the rules' route between two cells, or `None` if there is none.
    pub fn route(&self, from: Cell, to: Cell) -> Option<Vec<Direction>> {
        if self.is_blocked(from) || self.is_blocked(to) {
            return None;
        }
        let mut steps = Vec::with_capacity(from.manhattan(to) as usize + 64);
        (self.append_direct_route(from, to, &mut steps) || self.append_route(from, to, &mut steps))
            .then_some(steps)
    }

    /// Appends the route between two floor cells to `steps`, and tells whether there is one.
    /// It is for callers who have tried the shortcuts that suit them.
    #[inline(always)]
    pub(crate) fn append_route(&self, from: Cell, to: Cell, steps: &mut Vec<Direction>) -> bool {
        (self.root.is_none() && self.append_windowed_route(from, to, steps))
            || self.append_searched_route(from, to, steps)
    }

    #[inline(never)]
    fn append_searched_route(&self, from: Cell, to: Cell, steps: &mut Vec<Direction>) -> bool {
        SEARCH.with_borrow_mut(|search| {
            if search.arrivals.len() < self.tiles.len() {
                // Zeroed memory costs nothing until it is touched.
                *search = Search { arrivals: vec![0; self.tiles.len()], queue: vec![Cell::default(); 64] };
            }
            match self.root {
                Some(root) => self.append_tree_route(root, [from, to], &mut search.arrivals, steps),
                None => return search.run(self, from, to, steps),
            }
            true
        })
    }
}

/// A* without a heap or costs.
///
/// A step toward the target keeps a cell's total, and any other step adds two. So the search goes in rounds:
/// all that steps toward the target reach, breadth first, then one step away from each of those cells in the
/// same order. That is the order of the heap, and each cell is first met by a shortest way.
struct Search {
    /// For each tile, 0 if it is not reached, or else the side by which it was entered. All 0 between searches.
    arrivals: Vec<u8>,
    queue: Vec<Cell>,
}

impl Search {
    /// The arrival mark of the cell where the search began.
    const ORIGIN: u8 = 0x10;

    fn run(&mut self, board: &Board, from: Cell, to: Cell, steps: &mut Vec<Direction>) -> bool {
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
        found
    }

    /// Marks arrivals until the target is met or nothing is left. Returns how many cells were queued.
    fn explore(&mut self, board: &Board, from: Cell, to: Cell) -> usize {
        let (tiles, offsets) = (&board.tiles[..], board.index_offsets());
        let (arrivals, queue) = (&mut self.arrivals[..tiles.len()], &mut self.queue);
        arrivals[board.index(from)] = Self::ORIGIN;
        queue[0] = from;
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let round_start = head;
            while head < tail {
                let cell = queue[head];
                if cell == to {
                    return tail;
                }
                head += 1;
                make_room(queue, tail);
                let index = board.index(cell);
                let mut ways = Tile(tiles[index]).sides() & cell.toward(to);
                // There are at most two. Branches on them would be guessed wrong, so each is always written down.
                for _ in 0..2 {
                    let way = Direction::from_index(ways.bits().trailing_zeros());
                    let side = ways.bits() & ways.bits().wrapping_neg();
                    let arrival = &mut arrivals[index.wrapping_add(offsets[way as usize])];
                    let news = if *arrival == 0 { side } else { 0 };
                    *arrival |= news;
                    queue[tail] = cell.beside(way);
                    tail += usize::from(news != 0);
                    ways = ways.rest();
                }
            }
            for position in round_start..head {
                let cell = queue[position];
                let index = board.index(cell);
                let unreached =
                    Sides::from_fn(|way| arrivals[index.wrapping_add(offsets[way as usize])] == 0);
                for way in (Tile(tiles[index]).sides() & unreached).iter() {
                    make_room(queue, tail);
                    arrivals[index.wrapping_add(offsets[way as usize])] = Sides::from(way).bits();
                    queue[tail] = cell.beside(way);
                    tail += 1;
                }
            }
        }
        tail
    }
}

/// Makes sure that two more cells fit after `tail`.
#[inline(always)]
fn make_room(queue: &mut Vec<Cell>, tail: usize) {
    if queue.len() < tail + 2 {
        queue.resize(tail + tail / 4 + 64, Cell::default());
    }
}
