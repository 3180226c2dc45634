//! Perfect mazes, carved by backtracking.
//!
//! Each step tries the four directions in a drawn order and takes the first that leads to an uncarved cell, which
//! is a uniform choice among those. The order is known before the cell is, so a step waits for one load alone.

use std::hint::select_unpredictable;

use super::{Board, Cell, Direction, Sides, Tile};
use crate::game::rng::{Die, Stream};

/// The orders of the four directions, sorted.
const ORDERS: [[Direction; 4]; 24] = {
    let (mut orders, mut found, mut number) = ([Direction::ALL; 24], 0, 0);
    while number < 256 {
        let [a, b, c, d] = [number / 64, number / 16 % 4, number / 4 % 4, number % 4];
        if 1 << a | 1 << b | 1 << c | 1 << d == 15 {
            orders[found] = [Direction::ALL[a], Direction::ALL[b], Direction::ALL[c], Direction::ALL[d]];
            found += 1;
        }
        number += 1;
    }
    orders
};

/// How many orders are drawn ahead. A word gives eleven, so no draw is dropped between batches.
const BATCH: usize = 11 * 48;

/// How many of the latest forks are remembered. Older ones are found by the ways back, so a maze of any size
/// needs no memory but its own.
const FORKS: usize = 1024;

/// A bit that no carved tile has until the ends are marked.
const UNCARVED: u8 = Tile::START;

/// A step in one word: the tile that it leads to, the side that it opens, and the new tile's byte.
#[derive(Clone, Copy)]
struct Step(u64);

impl Step {
    /// A step from tile 0, which [`from`](Self::from) moves to any other with one addition.
    fn new(way: Direction, offset: usize) -> Self {
        let bytes = u64::from(Tile::carved_by(way)) << 40 | u64::from(Sides::from(way).bits()) << 32;
        Self(bytes.wrapping_add_signed(offset as isize as i64))
    }

    #[inline(always)]
    fn from(self, at: usize) -> Self {
        Self(self.0.wrapping_add(at as u64))
    }

    #[inline(always)]
    fn target(self) -> usize {
        self.0 as u32 as usize
    }
}

struct Carver<'a> {
    tiles: &'a mut [u8],
    offsets: [usize; 4],
    at: usize,
    /// A ring of the cells on the way back that had a choice: those numbered `oldest..depth`.
    forks: &'a mut [u32; FORKS],
    oldest: usize,
    depth: usize,
}

impl Board {
    /// Makes this a perfect maze. `forks` is working memory.
    pub(crate) fn carve_maze(&mut self, stream: &mut Stream, forks: &mut Vec<u32>) {
        let (stride, width, offsets) = (self.stride(), usize::from(self.width), self.index_offsets());
        for row in self.tiles[stride..].chunks_mut(stride).take(self.height.into()) {
            row[..width].fill(UNCARVED);
        }
        let row = stream.below(self.height.into()) as u16;
        let at = self.index(Cell::new(stream.below(self.width.into()) as u16, row));
        self.root = Some(at);
        self.tiles[at] = Tile::FLOOR;

        forks.resize(FORKS, 0);
        let forks = forks.first_chunk_mut().expect("it has just this length");
        let mut carver = Carver { tiles: &mut self.tiles, offsets, at, forks, oldest: 0, depth: 0 };
        let steps = Direction::ALL.map(|way| Step::new(way, offsets[way as usize]));
        let orders = ORDERS.map(|order| order.map(|way| steps[way as usize]));
        let (die, mut draws) = (Die::new(ORDERS.len() as u32), [0; BATCH]);
        let mut uncarved = width * usize::from(self.height) - 1;
        while uncarved > 0 {
            let mut drawn = 0;
            die.roll_times(uncarved.min(BATCH) as u32, stream, |draw| {
                draws[drawn] = draw as u8;
                drawn += 1;
            });
            draws[..drawn].iter().for_each(|&draw| carver.carve_one(&orders[usize::from(draw)]));
            uncarved -= drawn;
        }
        self.finish();
    }
}

impl Carver<'_> {
    /// Carves one more cell. There must be one left.
    #[inline(always)]
    fn carve_one(&mut self, order: &[Step; 4]) {
        let (steps, uncarved) = loop {
            let (steps, uncarved) = self.look(order);
            if uncarved.iter().sum::<u32>() != 0 {
                break (steps, uncarved);
            }
            self.go_back();
        };
        self.forks[self.depth % FORKS] = self.at as u32;
        self.depth += usize::from(uncarved.iter().sum::<u32>() > UNCARVED.into());
        let step = select_unpredictable(
            uncarved[0] | uncarved[1] != 0,
            select_unpredictable(uncarved[0] != 0, steps[0], steps[1]),
            select_unpredictable(uncarved[2] != 0, steps[2], steps[3]),
        );
        self.tiles[self.at] |= (step.0 >> 32) as u8;
        self.at = step.target();
        self.tiles[self.at] = (step.0 >> 40) as u8;
    }

    /// The steps from here, each with its target's [`UNCARVED`] bit.
    #[inline(always)]
    fn look(&self, order: &[Step; 4]) -> ([Step; 4], [u32; 4]) {
        let steps = order.map(|step| step.from(self.at));
        (steps, steps.map(|step| (self.tiles[step.target()] & UNCARVED).into()))
    }

    /// Goes back to the latest cell that may have an uncarved neighbour.
    #[inline(always)]
    fn go_back(&mut self) {
        // The slot after the newest fork is written on every step, so one fewer than the ring's length are kept.
        self.oldest = self.oldest.max(self.depth.saturating_sub(FORKS - 1));
        if self.depth > self.oldest {
            self.depth -= 1;
            self.at = self.forks[self.depth % FORKS] as usize;
        } else {
            self.at = self.at.wrapping_add(self.offsets[Tile(self.tiles[self.at]).way_back() as usize]);
        }
    }
}
