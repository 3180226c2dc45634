//! What it costs to reach a goal from each cell on a screen, when cells near NPCs have a price.

use std::hint::select_unpredictable;

use super::{Board, Cell, Direction, Sides, Tile};
use crate::game::simd::vectorized;

/// Dijkstra's search from the goals, over a part of a board. It runs only as far as it is asked.
///
/// Prices are paid for cells, not for sides, so the first way to reach a cell is the cheapest.
#[derive(Default)]
pub(crate) struct CostMap {
    /// The screen's top left cell, and the first cell past its bottom right.
    origin: Cell,
    end: Cell,
    stride: usize,
    /// These lists have an entry for each cell of the screen, row by row inside a border, as a board's tiles do.
    sides: Vec<u8>,
    /// What entering a cell costs: one step, and more near an NPC.
    prices: Vec<u16>,
    /// The prices of a cell and of those after it on the cheapest way.
    costs: Vec<u32>,
    /// The next cell in the same bucket.
    links: Vec<u16>,
    spare_prices: Vec<u16>,
    /// For each cost, modulo their number, the latest cell that was reached at that cost. 0 is none.
    buckets: Vec<u16>,
    queued: usize,
    /// Cells that cost less have had their neighbours reached.
    level: u32,
    /// The goals and the ways off the screen that the search has yet to start from, each with the steps beyond it,
    /// dearest first.
    exits: Vec<(u32, u16)>,
}

impl CostMap {
    /// The most columns and rows of a screen.
    pub const SCREEN: u16 = 64;
    const UNREACHED: u32 = u32::MAX;
    const BUCKETS: usize = 256;
    /// One NPC's weight before it is smeared. Four cells of fifteen NPCs each still add up within 16 bits.
    pub const ONE_NPC: u16 = 1 << 10;

    /// Begins a map of the screen around `centre`. The `npcs` are cells with weights, and passing [`ONE_NPC`](Self::ONE_NPC)
    /// in a corridor costs `npc_price` steps.
    pub fn plan(&mut self, board: &Board, centre: Cell, npcs: &[(Cell, u16)], npc_price: u32) {
        self.copy_screen(board, centre);
        self.prices.clear();
        self.prices.resize(self.sides.len(), 0);
        for &(npc, weight) in npcs {
            if self.contains(npc) {
                let index = self.index(npc);
                self.prices[index] = (self.prices[index] + weight).min(15 * Self::ONE_NPC);
            }
        }
        vectorized!(_simd => self.spread_prices(npc_price));
        self.costs.clear();
        self.costs.resize(self.sides.len(), Self::UNREACHED);
        self.links.resize(self.sides.len(), 0);
        self.buckets.clear();
        self.buckets.resize(Self::BUCKETS + 4, 0);
        (self.queued, self.level) = (0, 0);
        self.find_exits(board);
    }

    fn copy_screen(&mut self, board: &Board, centre: Cell) {
        let first = |middle: u16, size: u16| {
            middle.saturating_sub(Self::SCREEN / 2).min(size.saturating_sub(Self::SCREEN))
        };
        self.origin = Cell::new(first(centre.col, board.width), first(centre.row, board.height));
        let (cols, rows) = (board.width.min(Self::SCREEN), board.height.min(Self::SCREEN));
        self.end = Cell::new(self.origin.col + cols, self.origin.row + rows);
        let (cols, stride) = (usize::from(cols), usize::from(cols) + 1);
        self.stride = stride;
        self.sides.clear();
        self.sides.resize(stride * (usize::from(rows) + 2), 0);
        let close = |tile: &mut u8, way: Direction| *tile &= !Sides::from(way).bits();
        for (row, sides) in (self.origin.row..self.end.row).zip(self.sides[stride..].chunks_mut(stride)) {
            sides[..cols]
                .copy_from_slice(&board.tiles[board.index(Cell::new(self.origin.col, row))..][..cols]);
            close(&mut sides[0], Direction::Left);
            close(&mut sides[cols - 1], Direction::Right);
        }
        self.sides[stride..][..cols].iter_mut().for_each(|tile| close(tile, Direction::Up));
        self.sides[stride * usize::from(rows)..][..cols]
            .iter_mut()
            .for_each(|tile| close(tile, Direction::Down));
    }

    /// Smears each NPC along the open sides around it, as a few wanders would, and turns the shares into prices.
    /// So a way through a corridor pays for all of an NPC, a way across a field for little, and walls shield.
    #[inline(always)]
    fn spread_prices(&mut self, npc_price: u32) {
        const WANDERS: usize = 3;
        let (stride, length) = (self.stride, self.sides.len() - 2 * self.stride);
        self.spare_prices.clone_from(&self.prices);
        for _ in 0..WANDERS {
            let (sides, old) = (&self.sides[stride..][..length], &self.prices[..]);
            let here = &old[stride..][..length];
            let beside = [
                &old[..length],
                &old[stride + 1..][..length],
                &old[2 * stride..][..length],
                &old[stride - 1..][..length],
            ];
            for (index, share) in self.spare_prices[stride..][..length].iter_mut().enumerate() {
                let from = |way: usize| {
                    select_unpredictable(sides[index] >> way & 1 != 0, beside[way][index], here[index])
                };
                // A quarter stays, which keeps the shares from forming a chequerboard.
                *share = (from(0) + from(1) + from(2) + from(3)) / 16 * 3 + here[index] / 4;
            }
            std::mem::swap(&mut self.prices, &mut self.spare_prices);
        }
        for price in &mut self.prices {
            let extra =
                (u32::from(*price) * npc_price + u32::from(Self::ONE_NPC / 2)) / u32::from(Self::ONE_NPC);
            *price = 1 + extra.min(Self::BUCKETS as u32 - 2) as u16;
        }
    }

    /// Beyond the screen no NPCs are known, so a way off it costs just its steps.
    fn find_exits(&mut self, board: &Board) {
        self.exits.clear();
        for &goal in &board.goals {
            if self.contains(goal) {
                self.exits.push((0, self.index(goal) as u16));
            }
        }
        if !self.shows_all_of(board) {
            let (to_goal, origin, end) = (board.steps_to_goal(), self.origin, self.end);
            let across = (origin.col..end.col)
                .flat_map(|col| [origin.row, end.row - 1].map(|row| Cell::new(col, row)));
            let down = (origin.row..end.row)
                .flat_map(|row| [origin.col, end.col - 1].map(|col| Cell::new(col, row)));
            for cell in across.chain(down) {
                let leads_off = board.sides(cell) & !self.sides(cell) & to_goal.lower_around(cell);
                if let Some(steps) = to_goal.get(cell).filter(|_| leads_off != Sides::NONE) {
                    self.exits.push((steps, self.index(cell) as u16));
                }
            }
        }
        self.exits.sort_unstable_by(|a, b| b.cmp(a));
    }

    /// Whether the board fits on the screen.
    pub fn shows_all_of(&self, board: &Board) -> bool {
        board.width.max(board.height) <= Self::SCREEN
    }

    /// How many cells lie between this one and the nearest edge beyond which the board goes on.
    #[inline(always)]
    pub fn room_around(&self, board: &Board, cell: Cell) -> u16 {
        let room = |at: u16, first: u16, end: u16, size: u16| {
            let before = if first == 0 { u16::MAX } else { at - first };
            before.min(if end == size { u16::MAX } else { end - 1 - at })
        };
        let across = room(cell.col, self.origin.col, self.end.col, board.width);
        across.min(room(cell.row, self.origin.row, self.end.row, board.height))
    }

    /// The cost from a cell on the screen, or `None` if it leads to no goal. Its neighbours' are then known too.
    #[inline(always)]
    pub fn search_to(&mut self, cell: Cell) -> Option<u32> {
        let index = self.index(cell);
        if self.costs[index] >= self.level {
            self.search(index);
        }
        Some(self.costs[index]).filter(|&cost| cost != Self::UNREACHED)
    }

    #[inline(never)]
    fn search(&mut self, target: usize) {
        let (cells, offsets) = (self.sides.len(), self.offsets());
        let (sides, prices, costs) = (&self.sides[..], &self.prices[..cells], &mut self.costs[..cells]);
        let (links, buckets) = (&mut self.links[..cells], &mut self.buckets[..Self::BUCKETS + 4]);
        let (mut level, mut queued) = (self.level, self.queued);
        while costs[target] >= level {
            match (queued, self.exits.last()) {
                (0, None) => break,
                (0, Some(&(steps, _))) => level = steps,
                _ => {}
            }
            let mut next = usize::from(std::mem::take(&mut buckets[level as usize % Self::BUCKETS]));
            // Branches on the walls would be guessed wrong, so a cell that is not new is queued too: as cell 0, which
            // is in the border, and in a spare bucket. With one for each way, they need not wait for each other.
            let mut reach =
                |cell: usize, is_open: bool, way: usize, links: &mut [u16], queued: &mut usize| {
                    let (is_new, cost) =
                        (is_open & (costs[cell] == Self::UNREACHED), level + u32::from(prices[cell]));
                    let cell = select_unpredictable(is_new, cell, 0);
                    let bucket =
                        select_unpredictable(is_new, cost as usize % Self::BUCKETS, Self::BUCKETS + way);
                    (costs[cell], links[cell], buckets[bucket]) = (cost, buckets[bucket], cell as u16);
                    *queued += usize::from(is_new);
                };
            while let Some((_, exit)) = self.exits.pop_if(|&mut (steps, _)| steps == level) {
                reach(exit.into(), true, 0, links, &mut queued);
            }
            while next != 0 {
                let cell = next;
                (next, queued) = (links[cell].into(), queued - 1);
                for (way, offset) in offsets.into_iter().enumerate() {
                    reach(cell.wrapping_add(offset), sides[cell] >> way & 1 != 0, way, links, &mut queued);
                }
            }
            level += 1;
        }
        (self.level, self.queued) = (level, queued);
    }

    /// The cost from a cell that the search has reached.
    #[inline(always)]
    pub fn cost(&self, cell: Cell) -> u32 {
        self.costs[self.index(cell)]
    }

    /// Whether an NPC was near enough to the cell to raise its price.
    #[inline(always)]
    pub fn is_risky(&self, cell: Cell) -> bool {
        self.prices[self.index(cell)] > 1
    }

    /// The sides by which the cheapest ways leave a cell that the search has reached. A goal has none.
    #[inline(always)]
    pub fn cheapest_ways(&self, cell: Cell) -> Sides {
        self.cheapest_ways_from(self.index(cell))
    }

    #[inline(always)]
    fn cheapest_ways_from(&self, index: usize) -> Sides {
        let stride = self.stride;
        let around = &self.costs[index - stride..=index + stride];
        let onward = around[stride].wrapping_sub(self.prices[index].into());
        let beside = [around[0], around[stride + 1], around[2 * stride], around[stride - 1]];
        Tile(self.sides[index]).sides() & Sides::from_fn(|way| beside[way as usize] == onward)
    }

    /// Visits the first `cells` of a cheapest way from such a cell, which goes straight on where it can and ends at a goal.
    #[inline(always)]
    pub fn follow(
        &self,
        mut at: Cell,
        mut heading: Direction,
        cells: usize,
        mut visit: impl FnMut(usize, Cell),
    ) {
        let (mut index, offsets) = (self.index(at), self.offsets());
        visit(0, at);
        for step in 1..cells {
            let ways = self.cheapest_ways_from(index);
            let Some(first) = ways.first() else { return };
            heading = select_unpredictable(ways.has(heading), heading, first);
            (at, index) = (at.beside(heading), index.wrapping_add(offsets[heading as usize]));
            visit(step, at);
        }
    }

    /// A cell's open sides, without those that lead off the screen.
    #[inline(always)]
    pub fn sides(&self, cell: Cell) -> Sides {
        Tile(self.sides[self.index(cell)]).sides()
    }

    #[inline(always)]
    fn contains(&self, cell: Cell) -> bool {
        (self.origin.col..self.end.col).contains(&cell.col)
            & (self.origin.row..self.end.row).contains(&cell.row)
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        (usize::from(cell.row - self.origin.row) + 1) * self.stride + usize::from(cell.col - self.origin.col)
    }

    #[inline(always)]
    fn offsets(&self) -> [usize; 4] {
        [self.stride.wrapping_neg(), 1, self.stride, usize::MAX]
    }
}
