//! The rules' route between two cells, by the cheapest means that applies. All of them give the very same route.

mod funnel;
mod leg;
mod repeated;
mod search;
mod staircase;
mod tree;
mod wavefront;

pub(crate) use leg::Leg;
pub(super) use repeated::Notes;

use super::{Board, Cell, Direction, Tile};

/// Where [`Board::find_route`] has put a route.
pub(crate) enum Found {
    /// In one word, as most chases' routes are.
    Short(Leg),
    /// At the end of the list that it was given.
    Appended,
    NoRoute,
}

impl Board {
    /// The steps of the rules' route between two cells, or `None` if there is none.
    pub fn route(&self, from: Cell, to: Cell) -> Option<Vec<Direction>> {
        if self.is_blocked(from) || self.is_blocked(to) {
            return None;
        }
        let mut steps = Vec::with_capacity(from.manhattan(to) as usize + 64);
        self.append_route(from, to, &mut steps).then_some(steps)
    }

    /// Appends the route between two floor cells, and tells whether there is one.
    pub(crate) fn append_route(&self, from: Cell, to: Cell, steps: &mut Vec<Direction>) -> bool {
        match self.find_route(from, to, steps) {
            Found::Short(leg) => steps.extend((0..leg.len()).map(|index| leg.step(index))),
            Found::Appended => {}
            Found::NoRoute => return false,
        }
        true
    }

    /// Finds the route between two floor cells. This is the one place that chooses among the means.
    #[inline(always)]
    pub(crate) fn find_route(&self, from: Cell, to: Cell, steps: &mut Vec<Direction>) -> Found {
        let is_near = from.manhattan(to) as usize <= Leg::MAX_STEPS;
        let mut leg = Leg::EMPTY;
        if is_near && self.walk_straight(from, to, |step| leg = leg.then(step)) {
            return Found::Short(leg);
        }
        let found = match self.root {
            Some(root) => self.append_tree_route(root, [from, to], steps),
            _ if self.notes.are_walled_apart(from, to) => false,
            _ if !is_near && self.append_long_direct_route(from, to, steps) => true,
            _ => match self.append_windowed_route(from, to, steps) {
                Some(true) => true,
                Some(false) => self.note_failure(None),
                None => self.append_searched_or_shared_route(from, to, steps),
            },
        };
        if found { Found::Appended } else { Found::NoRoute }
    }

    /// Appends the route if it never steps away from `to`, and one of the shortcuts for that finds it.
    #[inline(never)]
    fn append_long_direct_route(&self, from: Cell, to: Cell, steps: &mut Vec<Direction>) -> bool {
        if to.col >= from.col && to.row >= from.row {
            return self.append_staircase(from, to, steps);
        }
        let first = steps.len();
        let arrived = self.walk_straight(from, to, |step| steps.push(step));
        if !arrived {
            steps.truncate(first);
        }
        arrived
    }

    /// Always takes the first open side that leads nearer. If that arrives, no route is shorter or comes first.
    #[inline(always)]
    fn walk_straight(&self, from: Cell, to: Cell, mut take: impl FnMut(Direction)) -> bool {
        let (mut at, mut index, offsets) = (from, self.index(from), self.index_offsets());
        // The steps are counted, so the CPU knows where the walk ends without waiting for its tiles.
        for _ in 0..from.manhattan(to) {
            let Some(step) = (Tile(self.tiles[index]).sides() & at.toward(to)).first() else { return false };
            take(step);
            (at, index) = (at.beside(step), index.wrapping_add(offsets[step as usize]));
        }
        true
    }
}
