//! The rules' routes from all cells to one target, found in one search outward from it.
//!
//! Among the shortest ways, A* (see `search`) takes the one whose steps away from the target come latest, and among those
//! the first in direction order. So the rest of a route is itself a route, and one step a cell holds them all.

use crate::game::board::{Board, Cell, Direction, Tile};

/// A breadth-first search that goes only as far as it is asked.
#[derive(Default)]
pub(super) struct Funnel {
    /// For each tile, the best [`Offer`] so far, or 0.
    offers: Vec<u64>,
    /// Every cell that was reached, the first `size` of them. Those from `front` on are the farthest.
    queue: Vec<Cell>,
    front: usize,
    size: usize,
    distance: u64,
    stride: usize,
    /// How many more steps fit in the ranks.
    spare_bits: u32,
}

/// A way from a cell to the target, of which the rules prefer the greater. From the top: how short it is, its rank among
/// ways of that length, and how early its first step comes in direction order.
///
/// Each step adds a bit at the low end of the rank, which is set if it leads away from the target.
struct Offer;

impl Offer {
    const RANK_SHIFT: u32 = 2;
    const LENGTH_SHIFT: u32 = 37;
    const RANK: u64 = (1 << Self::LENGTH_SHIFT) - (1 << Self::RANK_SHIFT);
}

impl Funnel {
    /// How many cells it holds.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Forgets its target.
    pub fn close(&mut self) {
        for cell in &self.queue[..std::mem::take(&mut self.size)] {
            self.offers[(usize::from(cell.row) + 1) * self.stride + usize::from(cell.col)] = 0;
        }
    }

    /// Appends the rules' route, and tells whether there is one. Until it is closed, `board` and `to` stay the same.
    pub fn append_route(&mut self, board: &Board, from: Cell, to: Cell, steps: &mut Vec<Direction>) -> bool {
        if self.size == 0 {
            if self.offers.len() < board.tiles.len() {
                self.offers = vec![0; board.tiles.len()];
            }
            self.queue.splice(..self.queue.len().min(1), [to]);
            (self.front, self.size, self.distance, self.stride) = (0, 1, 0, board.stride());
            self.spare_bits = 0;
            self.offers[board.index(to)] = u64::MAX << Offer::LENGTH_SHIFT;
        }
        let (mut at, target) = (board.index(from), board.index(to));
        while self.offers[at] == 0 {
            if self.front == self.size {
                return false;
            }
            self.advance(board, to);
        }
        while at != target {
            let step = Direction::from_index(!self.offers[at] as u32);
            steps.push(step);
            at = board.index_beside(at, step);
        }
        true
    }

    /// Reaches the cells that are one step farther.
    fn advance(&mut self, board: &Board, to: Cell) {
        let (front, offsets) = (self.front..self.size, board.index_offsets());
        self.distance += 1;
        if self.spare_bits == 0 {
            self.renumber(board);
        }
        self.spare_bits -= 1;
        let length = !self.distance << Offer::LENGTH_SHIFT;
        self.queue.resize(self.queue.len().max(front.end + 4 * front.len() + 1), Cell::default());
        let (tiles, offers, mut size) = (&board.tiles[..], &mut self.offers[..board.tiles.len()], front.end);
        for entry in front.clone() {
            let (cell, tile) = (self.queue[entry], board.index(self.queue[entry]));
            let (open, inward) = (Tile(tiles[tile]).sides(), cell.toward(to));
            let base = length | (offers[tile] & Offer::RANK) << 1;
            // Walls cannot be guessed, so each neighbour is written down before it is judged.
            for way in Direction::ALL {
                let offer =
                    base | u64::from(inward.has(way)) << Offer::RANK_SHIFT | (3 - way.opposite() as u64);
                let known = &mut offers[tile.wrapping_add(offsets[way as usize])];
                self.queue[size] = cell.beside(way);
                size += usize::from(open.has(way) & (*known == 0));
                *known = (offer * u64::from(open.has(way))).max(*known);
            }
        }
        (self.front, self.size) = (front.end, size);
    }

    /// Numbers the ranks of the farthest cells from 0, in the same order.
    fn renumber(&mut self, board: &Board) {
        let (front, offers) = (&mut self.queue[self.front..self.size], &mut self.offers);
        front.sort_unstable_by_key(|&cell| offers[board.index(cell)]);
        let (mut previous, mut rank) = (0, 0);
        for &cell in &*front {
            let offer = &mut offers[board.index(cell)];
            rank += u64::from(std::mem::replace(&mut previous, *offer & Offer::RANK) != *offer & Offer::RANK);
            *offer = *offer & !Offer::RANK | rank << Offer::RANK_SHIFT;
        }
        self.spare_bits = Offer::LENGTH_SHIFT - Offer::RANK_SHIFT - ((rank | 1).ilog2() + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::board::Sides;
    use crate::game::rng::Stream;

    #[test]
    fn the_funnel_gives_the_general_searchs_routes() {
        let (mut random, mut funnel, mut detours) = (Stream::new(1), Funnel::default(), 0);
        for _ in 0..200 {
            let (width, height, share) =
                (2 + random.below(50) as u16, 2 + random.below(30) as u16, random.below(45));
            let sides: Vec<u8> = (0..width * height)
                .map(|_| if random.below(9) == 0 { random.below(16) as u8 } else { 15 })
                .collect();
            let blocked: Vec<bool> =
                (0..width * height).map(|number| number > 1 && random.below(100) < share).collect();
            let number = |cell: Cell| usize::from(cell.row * width + cell.col);
            let sides = |cell| (!blocked[number(cell)]).then(|| Sides::from_bits(sides[number(cell)]));
            let board = Board::from_sides(width, height, Cell::new(0, 0), &[Cell::new(1, 0)], sides);
            let floor: Vec<Cell> = board.cells().filter(|&cell| !board.is_blocked(cell)).collect();
            let to = floor[random.below(floor.len() as u32) as usize];
            funnel.close();
            for &from in &floor {
                let (mut shared, mut searched) = (Vec::new(), Vec::new());
                let found = funnel.append_route(&board, from, to, &mut shared);
                assert_eq!(found, board.append_searched_route(from, to, &mut searched).0, "{from} to {to}");
                assert_eq!(shared, searched, "{from} to {to}");
                detours += usize::from(shared.len() > from.manhattan(to) as usize + 2);
            }
        }
        assert!(detours > 5000, "{detours}");
    }
}
