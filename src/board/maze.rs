//! Perfect mazes, carved by backtracking.

use super::{Board, Cell, Sides, Tile};
use crate::rng::Stream;

impl Board {
    /// Makes this a perfect maze. `forks` is working memory.
    pub(crate) fn carve_maze(&mut self, stream: &mut Stream, forks: &mut Vec<u32>) {
        let (stride, width, offsets) = (self.stride(), usize::from(self.width), self.index_offsets());
        for row in self.tiles[stride..].chunks_mut(stride).take(self.height.into()) {
            row[..width].fill(Tile::FLOOR);
        }
        let row = stream.below(self.height.into()) as u16;
        let mut at = self.index(Cell::new(stream.below(self.width.into()) as u16, row));
        self.root = Some(at);
        let tiles = &mut self.tiles[..];
        // Only cells that had a choice are worth going back to.
        let mut depth = 0;
        loop {
            let unvisited =
                Sides::from_fn(|way| tiles[at.wrapping_add(offsets[way as usize])] == Tile::FLOOR);
            if unvisited == Sides::NONE {
                if depth == 0 {
                    break;
                }
                depth -= 1;
                at = forks[depth] as usize;
                continue;
            }
            if depth == forks.len() {
                forks.resize(depth + depth / 4 + 64, 0);
            }
            forks[depth] = at as u32;
            depth += usize::from(unvisited.rest() != Sides::NONE);
            let way = unvisited.pick(stream.below(12));
            tiles[at] |= Sides::from(way).bits();
            at = at.wrapping_add(offsets[way as usize]);
            tiles[at] = Tile::carved_by(way);
        }
        self.finish();
    }
}
