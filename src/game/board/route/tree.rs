//! Routes in a carved maze. There is only one, and the ways back to where carving began lead along it.

use super::search::with_search;
use crate::game::board::{Board, Cell, Direction, Tile};

impl Board {
    /// Appends the route between two cells, in time proportional to its length. There always is one.
    #[inline(never)]
    pub(super) fn append_tree_route(&self, root: usize, ends: [Cell; 2], steps: &mut Vec<Direction>) -> bool {
        with_search(self, |search| self.climb_to_junction(root, ends, &mut search.arrivals, steps));
        true
    }

    /// `trodden` has a 0 for each tile, before and after.
    fn climb_to_junction(
        &self,
        root: usize,
        ends: [Cell; 2],
        trodden: &mut [u8],
        steps: &mut Vec<Direction>,
    ) {
        let (tiles, offsets) = (&self.tiles[..], self.index_offsets());
        let trodden = &mut trodden[..tiles.len()];
        let back = |at: usize| at.wrapping_add(offsets[Tile(tiles[at]).way_back() as usize]);
        let [from, to] = ends.map(|end| self.index(end));

        // Both ends climb by turns, until one finds the other's tracks.
        let (mut climber, mut other) = (from, to);
        while std::mem::replace(&mut trodden[climber], 1) == 0 {
            (climber, other) = match (climber == root, other == usize::MAX) {
                (true, _) => (other, usize::MAX),
                (false, true) => (back(climber), other),
                (false, false) => (other, back(climber)),
            };
        }
        let junction = climber;

        let mut climb = |mut at: usize, steps: &mut Vec<Direction>| {
            while at != junction {
                steps.push(Tile(tiles[at]).way_back());
                (trodden[at], at) = (0, back(at));
            }
        };
        climb(from, steps);
        let descent = steps.len();
        climb(to, steps);
        steps[descent..].reverse();
        steps[descent..].iter_mut().for_each(|step| *step = step.opposite());

        let mut overshoot = junction;
        while std::mem::take(&mut trodden[overshoot]) != 0 && overshoot != root {
            overshoot = back(overshoot);
        }
    }
}
