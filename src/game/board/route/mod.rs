//! The rules' route between two cells, by the cheapest means that applies. All of them give the very same route.

mod leg;
mod search;
mod staircase;
mod tree;
mod wavefront;
mod window;

pub(crate) use leg::Leg;

use super::{Board, Cell, Direction};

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
        match self.find_route(from, to, &mut steps) {
            Found::Short(leg) => steps.extend((0..leg.len()).map(|index| leg.step(index))),
            Found::Appended => {}
            Found::NoRoute => return None,
        }
        Some(steps)
    }

    /// Finds the route between two floor cells. This is the one place that chooses among the means.
    #[inline(always)]
    pub(crate) fn find_route(&self, from: Cell, to: Cell, steps: &mut Vec<Direction>) -> Found {
        let is_near = from.manhattan(to) as usize <= Leg::MAX_STEPS;
        if is_near && let Some(leg) = self.walk_straight(from, to) {
            return Found::Short(leg);
        }
        let found = match self.root {
            Some(root) => self.append_tree_route(root, [from, to], steps),
            _ if !is_near && self.append_staircase(from, to, steps) => true,
            _ => match self.append_windowed_route(from, to, steps) {
                Some(found) => found,
                None => self.append_searched_route(from, to, steps),
            },
        };
        if found { Found::Appended } else { Found::NoRoute }
    }

    /// Always takes the first open side that leads nearer. If that arrives, no route is shorter or comes first.
    #[inline(always)]
    fn walk_straight(&self, mut at: Cell, to: Cell) -> Option<Leg> {
        let mut leg = Leg::EMPTY;
        while let Some(step) = (self.tile(at).sides() & at.toward(to)).first() {
            (leg, at) = (leg.then(step), at.beside(step));
        }
        (at == to).then_some(leg)
    }
}
