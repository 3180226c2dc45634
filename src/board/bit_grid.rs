//! One bit a cell, so that a whole stretch of a row is handled in one operation.

use super::Cell;

/// A set of cells. Each row starts a new word, with column 0 in the lowest bit.
#[derive(Clone, Debug, Default)]
pub(crate) struct BitGrid {
    words: Vec<u64>,
    words_per_row: usize,
}

impl BitGrid {
    /// Every cell of a board of this size.
    pub(crate) fn full(width: u16, height: u16) -> Self {
        let row =
            (0..u32::from(width)).step_by(64).map(|col| low_bits(u32::from(width) - col)).collect::<Vec<_>>();
        Self { words: row.repeat(height.into()), words_per_row: row.len() }
    }

    /// Becomes `other`, keeping its own memory.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.words.clone_from(&other.words);
        self.words_per_row = other.words_per_row;
    }

    #[inline(always)]
    fn locate(&self, cell: Cell) -> (usize, u16) {
        (usize::from(cell.row) * self.words_per_row + usize::from(cell.col / 64), cell.col % 64)
    }

    #[inline(always)]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        let (word, bit) = self.locate(cell);
        self.words[word] >> bit & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, cell: Cell) {
        let (word, bit) = self.locate(cell);
        self.words[word] |= 1 << bit;
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, cell: Cell) {
        let (word, bit) = self.locate(cell);
        self.words[word] &= !(1 << bit);
    }

    /// Removes a cell, and tells whether it was there.
    #[inline(always)]
    pub(crate) fn take(&mut self, cell: Cell) -> bool {
        let present = self.contains(cell);
        self.remove(cell);
        present
    }

    /// Keeps only the cells that `other` has too.
    #[inline(always)]
    pub(crate) fn intersect(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= other);
    }

    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline(always)]
    pub(super) fn words_per_row(&self) -> usize {
        self.words_per_row
    }

    /// Whether a way leads from one cell to the other through this set. `reached` is working memory.
    #[inline(always)]
    pub(crate) fn connects(&self, from: Cell, to: Cell, reached: &mut Vec<u64>) -> bool {
        // Empty rows above and below spare the flood all tests for the edge.
        let across = self.words_per_row;
        let margin = across + 1;
        reached.clear();
        reached.resize(self.words.len() + 2 * margin, 0);
        let ((from_word, from_bit), (to_word, to_bit)) = (self.locate(from), self.locate(to));
        reached[margin + from_word] = 1 << from_bit;
        // Where a row fills its last word, that word's top bit must not spill into the next row.
        let spills = |word: usize| across > 1 && !word.is_multiple_of(across);
        let spread = |reached: &mut [u64], word: usize| {
            let at = margin + word;
            let old = reached[at];
            let mut seeds = old | reached[at - across] | reached[at + across];
            if spills(word) {
                seeds |= reached[at - 1] >> 63;
            }
            if spills(word + 1) {
                seeds |= reached[at + 1] << 63;
            }
            let open = self.words[word];
            reached[at] = spread_left(spread_right(seeds & open, open), open);
            reached[at] ^ old
        };
        loop {
            let downward = (0..self.words.len()).fold(0, |news, word| news | spread(reached, word));
            if reached[margin + to_word] >> to_bit & 1 != 0 {
                return true;
            }
            let upward = (0..self.words.len()).rev().fold(0, |news, word| news | spread(reached, word));
            if upward | downward == 0 {
                return false;
            }
        }
    }
}

/// A word whose lowest `count` bits are set: all of them from 64 on.
#[inline(always)]
pub(super) fn low_bits(count: u32) -> u64 {
    1u64.checked_shl(count).map_or(u64::MAX, |bit| bit - 1)
}

/// Extends each seed to the right end of its run of `open` bits: the carry of an addition walks the run.
#[inline(always)]
fn spread_right(seeds: u64, open: u64) -> u64 {
    (open & !open.wrapping_add(seeds)) | seeds
}

/// Extends each seed leftward over `open` bits, in strides that double.
#[inline(always)]
pub(super) fn spread_left(mut seeds: u64, mut open: u64) -> u64 {
    for stride in [1, 2, 4, 8, 16, 32] {
        seeds |= open & (seeds >> stride);
        open &= open >> stride;
    }
    seeds
}
