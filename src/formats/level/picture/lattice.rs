//! Where a picture's cells lie: the lattices that fit all its edges, and which of them to believe.

use super::blocks::Blocks;
use super::edges::Edges;
use super::lines::Lines;
use super::pixels::Colour;
use super::shades::{NOISE, Shades, Window};
use crate::error::{Error, Result};

/// Columns and rows, as far as the settings give them.
pub(super) type Size = [Option<u64>; 2];

#[derive(Clone)]
pub(super) struct Lattice {
    /// The pixel in the middle of each column of cells, and of each row.
    pub middles: [Vec<usize>; 2],
    /// If walls lie between the cells: for each upright line and each level one, whether it is closed beside each cell.
    pub sides: Option<[Vec<Vec<bool>>; 2]>,
    /// The pixels from one cell to the next.
    pub pitch: f64,
}

impl Lattice {
    /// The lattice of the `wanted` size if there is one, or else the only one that is likely.
    pub fn of(shades: Shades, edges: &Edges, window: &Window, wanted: Size) -> Result<Self> {
        let (mut likely, possible) = candidates(shades, edges, window);
        let is_wanted = |lattice: &&Self| {
            let agrees = |(count, wanted): (usize, Option<u64>)| wanted.is_none_or(|it| it == count as u64);
            wanted != [None; 2] && lattice.size().into_iter().zip(wanted).all(agrees)
        };
        let chosen: Vec<&Self> = likely.iter().filter(is_wanted).collect();
        if let (&[lattice], _) | ([], Some(lattice)) = (&chosen[..], possible.iter().find(is_wanted)) {
            return Ok(lattice.clone());
        }
        match likely.len() {
            1 => Ok(likely.remove(0)),
            0 => Err(Error::input("no grid of cells clearly fits the picture's walls").help(format!(
                "crop it to the maze, and save it without axes, frame, grid lines or text, and with more pixels \
                 a cell if it is blurred; or, only if you know that it has that many cells, {}",
                choices(&possible)
            ))),
            _ => Err(Error::input("several grids of cells fit the picture's walls")
                .help(format!("say how many cells it has: {}", choices(&likely)))),
        }
    }

    pub fn size(&self) -> [usize; 2] {
        self.middles.each_ref().map(Vec::len)
    }

    /// Whether cells are so small that smoothing has reached their middles, so that a grey one is no sign.
    pub fn has_smudged_cells(&self, shades: Shades) -> bool {
        let [across, down] = &self.middles;
        let is_smudged = |x, y| {
            shades.pixels.at(x, y) == Colour::Grey || (2 * NOISE..=!(2 * NOISE)).contains(&shades.at(x, y))
        };
        self.pitch < 6.0 && down.iter().any(|&y| across.iter().any(|&x| is_smudged(x, y)))
    }
}

/// The lattices that are likely, and others that fit.
fn candidates(shades: Shades, edges: &Edges, window: &Window) -> (Vec<Lattice>, Vec<Lattice>) {
    let blocks = Blocks::of(shades, edges, window);
    let mut fitting: Vec<Lattice> = [blocks.stretched(), blocks.square()].into_iter().flatten().collect();
    fitting.dedup_by_key(|lattice| lattice.size());
    if fitting.is_empty() {
        fitting.extend(blocks.common());
    }
    let (mut possible, mut likely): (Vec<_>, Vec<_>) =
        fitting.into_iter().partition(|it| blocks.is_doubtful(it));
    // So fine a lattice fits many drawings. It is only ever a reason to ask.
    if likely.iter().any(|lattice| lattice.pitch < 2.5) {
        likely.splice(..0, blocks.under_two_pixels());
    }
    if let Some(lines) = Lines::of(shades, edges) {
        let (Lines { wall, cell, .. }, is_maze) = (&lines, lines.has_inner_walls());
        let blur = if edges.is_smoothed { (wall + cell) / 4.0 } else { 0.0 };
        let (is_thin, is_like_blocks) = (*cell > 2.0 * wall + 0.5, (cell - wall).abs() <= blur.max(1.25));
        let bands = Lattice { middles: lines.bands, sides: None, pitch: lines.lattice.pitch / 2.0 };
        let is_bands = |lattice: &Lattice| lattice.size() == bands.size();
        let has_bands = likely.iter().any(is_bands);
        let is_small = lines.lattice.size().iter().any(|&count| count < 3);
        if is_maze && is_thin {
            possible.splice(..0, std::mem::replace(&mut likely, vec![lines.lattice]));
        } else if !is_maze
            || (is_small && !likely.is_empty())
            || (is_like_blocks && has_bands && likely.len() == 1)
        {
            possible.push(lines.lattice);
        } else {
            // Lines about as wide as the cells may as well be blocks that were scaled unevenly.
            likely.retain(|lattice| !is_bands(lattice));
            likely.splice(..0, [lines.lattice].into_iter().chain(is_like_blocks.then_some(bands)));
        }
    }
    possible.retain(|lattice| lattice.pitch > 1.0);
    possible.push(blocks.pixels());
    (likely, possible)
}

fn choices(lattices: &[Lattice]) -> String {
    let choice = |lattice: &Lattice| {
        let ([width, height], pitch) = (lattice.size(), (10.0 * lattice.pitch).round() / 10.0);
        let kind = match lattice.sides {
            Some(_) => "walls between the cells".to_owned(),
            None if pitch == 1.0 => "a cell for each pixel".to_owned(),
            None => format!("blocks of {pitch} pixels"),
        };
        format!("--set board.width={width} --set board.height={height} for {kind}")
    };
    lattices.iter().map(choice).collect::<Vec<_>>().join(", or ")
}
