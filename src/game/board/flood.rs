//! Whether two cells are connected, found by flooding 64 cells at a time.

use fearless_simd::prelude::*;

use super::bits::spread_up;
use super::window::{self, Cells, is_empty, moved, only};
use super::{Cell, Direction};

/// A stretch of 64 cells of a row, with the leftmost in the lowest bit.
#[derive(Clone, Copy, Default)]
struct Stretch {
    open: u64,
    reached: u64,
}

/// A board as strips 64 columns wide, each from top to bottom.
pub(super) struct Flood {
    stretches: Vec<Stretch>,
    height: usize,
    fits_window: bool,
}

impl Flood {
    pub fn new(width: usize, height: usize) -> Self {
        let stretches = vec![Stretch::default(); width.div_ceil(64) * height];
        // A spare row keeps the flood from wrapping round.
        Self { stretches, height, fits_window: window::fits(width, height + 1) }
    }

    /// Whether a way joins the `ends`. `open` gives the open cells of a row from a column on.
    #[inline(always)]
    pub fn connects<S: Simd>(
        &mut self,
        simd: S,
        ends: [Cell; 2],
        open: impl Fn(usize, usize) -> u64,
    ) -> bool {
        let height = self.height;
        // The flood runs best to the right.
        let [from, to] = if ends[0].col <= ends[1].col { ends } else { [ends[1], ends[0]] };
        if self.fits_window {
            let mut rows = [0; window::ROWS as usize];
            for (row, cells) in rows[..height].iter_mut().enumerate() {
                *cells = open(row, 0) as u32;
            }
            return meet_in_window(Cells::load_array(simd, rows), [only(simd, from), only(simd, to)]);
        }
        let strips = self.stretches.len() / height;
        for strip in 0..strips {
            for (row, stretch) in self.stretches[strip * height..][..height].iter_mut().enumerate() {
                *stretch = Stretch { open: open(row, 64 * strip), reached: 0 };
            }
        }
        let locate =
            |cell: Cell| (usize::from(cell.col / 64) * height + usize::from(cell.row), 1 << (cell.col % 64));
        let ((source, source_bit), (target, target_bit)) = (locate(from), locate(to));
        self.stretches[source].reached = source_bit;
        loop {
            let mut news = 0;
            for strip in 0..strips {
                if strips > 1 {
                    news |= self.take_in_from_neighbours(strip);
                }
                let rows = strip * height..(strip + 1) * height;
                news |= flood_rows(self.stretches[rows.clone()].iter_mut());
                if self.stretches[target].reached & target_bit != 0 {
                    return true;
                }
                news |= flood_rows(self.stretches[rows].iter_mut().rev());
            }
            if news == 0 {
                return false;
            }
        }
    }

    /// Lets the flood in over a strip's left and right edges. Returns nonzero if it reached anything new.
    fn take_in_from_neighbours(&mut self, strip: usize) -> u64 {
        let mut news = 0;
        for index in strip * self.height..(strip + 1) * self.height {
            let reached = |index: usize| self.stretches.get(index).map_or(0, |stretch| stretch.reached);
            let inflow = reached(index.wrapping_sub(self.height)) >> 63 | reached(index + self.height) << 63;
            let stretch = &mut self.stretches[index];
            news |= inflow & stretch.open & !stretch.reached;
            stretch.reached |= inflow & stretch.open;
        }
        news
    }
}

/// Floods all rows at once, from both ends, until the floods meet or one is shut in.
#[inline(always)]
fn meet_in_window<S: Simd>(open: Cells<S>, mut floods: [Cells<S>; 2]) -> bool {
    loop {
        let before = floods;
        for _ in 0..4 {
            for flood in &mut floods {
                let beside = moved(*flood, Direction::Up)
                    | moved(*flood, Direction::Down)
                    | moved(*flood, Direction::Left);
                let seeds = *flood | beside & open;
                *flood = open & !(open + seeds) | seeds;
            }
        }
        let have_met = !is_empty(floods[0] & floods[1]);
        if have_met | is_empty(floods[0] ^ before[0]) | is_empty(floods[1] ^ before[1]) {
            return have_met;
        }
    }
}

/// Floods from row to row and along each. Returns nonzero if it reached anything new.
#[inline(always)]
fn flood_rows<'a>(rows: impl Iterator<Item = &'a mut Stretch>) -> u64 {
    let (mut previous, mut news) = (0, 0);
    for Stretch { open, reached } in rows {
        // Ways seldom lead far to the left, and later passes follow those that do.
        let seeds = *reached | previous & *open;
        previous = spread_up(seeds, *open) | seeds >> 1 & *open | seeds >> 2 & (*open & *open >> 1);
        news |= previous ^ *reached;
        *reached = previous;
    }
    news
}
