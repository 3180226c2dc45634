//! Where a picture's cells lie, found from the places at which its walls begin and end.

use std::ops::Range;

use super::pixels::{Colour, Pixels};

/// Columns and rows of pixels.
pub(super) type Window = [Range<usize>; 2];

pub(super) struct Lattice {
    /// The pixel in the middle of each column of cells, and of each row.
    pub middles: [Vec<usize>; 2],
    /// If walls are thin, the pixels across each line between and around the columns, and the rows.
    pub lines: Option<[Vec<Range<usize>>; 2]>,
    /// The pixels from one cell to the next.
    pub pitch: f64,
    /// Whether the cells are much finer than what is drawn, as when a title leaves no unit but the pixel.
    pub is_too_fine: bool,
}

/// The part within a margin of `paper`, if there is one and it surrounds a wall that has few doors.
pub(super) fn inside_margin(pixels: &Pixels, ink: Colour, paper: Colour) -> Option<Window> {
    let is_drawn = |colour: &Colour| !colour.is_like(paper);
    let rows = || (0..pixels.height).map(|y| pixels.row(y));
    let (top, bottom) =
        (rows().position(|row| row.iter().any(is_drawn))?, rows().rposition(|row| row.iter().any(is_drawn))?);
    let left = rows().filter_map(|row| row.iter().position(is_drawn)).min()?;
    let right = rows().filter_map(|row| row.iter().rposition(is_drawn)).max()?;
    let across = (left..=right).flat_map(|x| [(x, top), (x, bottom)]);
    let ring = across.chain((top..=bottom).flat_map(|y| [(left, y), (right, y)]));
    let is_walled =
        4 * ring.clone().filter(|&(x, y)| pixels.at(x, y).is_like(ink)).count() >= 3 * ring.count();
    let has_room = (top..=bottom).any(|y| pixels.row(y)[left..=right].contains(&paper));
    let has_margin = right - left + 1 < pixels.width || bottom - top + 1 < pixels.height;
    (has_margin && is_walled && has_room).then_some([left..right + 1, top..bottom + 1])
}

impl Lattice {
    pub fn of(pixels: &Pixels, window: &Window, ink: Colour) -> Self {
        let bands = bands(pixels, window, ink);
        // Scaling leaves cells of unequal widths, so walls nearly as wide as the cells are tried second.
        let widest = bands.iter().flatten().map(Range::len).max().unwrap_or(0);
        let limits = [(2 * widest).div_ceil(3), widest.saturating_sub(1)];
        if let Some(lattice) = limits.into_iter().find_map(|limit| thin_walls(&bands, limit)) {
            return lattice;
        }
        // Cells are square, unless the picture was stretched: then only each axis by itself has bands of one cell.
        let widths = bands.each_ref().map(|bands| bands.iter().map(Range::len).collect::<Vec<_>>());
        let (square, own) = (unit(&widths.concat()), widths.each_ref().map(|widths| unit(widths)));
        let lacks_unit = !square.is_narrowest && widths.iter().all(|widths| widths.len() >= 5);
        let is_stretched = lacks_unit && own.iter().all(|unit| unit.is_narrowest);
        let pitches = if is_stretched { own.map(|unit| unit.pixels) } else { [square.pixels; 2] };
        let middles = [0, 1].map(|axis| {
            let cells = |band: &Range<usize>| {
                let (start, width, count) =
                    (band.start, band.len(), (band.len() as f64 / pitches[axis]).round() as usize);
                (0..count).map(move |cell| start + (2 * cell + 1) * width / (2 * count))
            };
            bands[axis].iter().flat_map(cells).collect()
        });
        let pitch = pitches[0];
        let is_coarse =
            || widths.iter().any(|widths| is_mostly_wide(widths, pitch)) || is_spacious(pixels, window, ink);
        let is_too_fine = (lacks_unit && !is_stretched) || (pitch < 3.0 && is_coarse());
        Self { middles, lines: None, pitch, is_too_fine }
    }

    /// Whether thin walls part cells most of which have this colour.
    pub fn has_lines_on(&self, pixels: &Pixels, paper: Colour) -> bool {
        let [across, down] = &self.middles;
        let cells = down.iter().flat_map(|&y| across.iter().map(move |&x| pixels.at(x, y)));
        self.lines.is_some()
            && 2 * cells.filter(|&colour| colour == paper).count() > across.len() * down.len()
    }
}

/// Whether several bands of four cells or more make up most of an axis.
fn is_mostly_wide(widths: &[usize], pitch: f64) -> bool {
    let wide = || widths.iter().filter(|&&width| width as f64 >= 4.0 * pitch);
    wide().count() >= 4 && 2 * wide().sum::<usize>() > widths.iter().sum::<usize>()
}

/// A length of which every band is a multiple.
struct Unit {
    pixels: f64,
    /// Whether the narrowest band is one unit, as it is in nearly every maze.
    is_narrowest: bool,
}

fn unit(widths: &[usize]) -> Unit {
    let narrowest = widths.iter().copied().min().unwrap_or(1);
    let divides = |&unit: &usize| widths.iter().all(|width| width % unit == 0);
    let common = (1..=narrowest).rev().find(divides).unwrap_or(1);
    // Scaling by a fraction leaves some cells a pixel wider than others.
    let single = || widths.iter().filter(|&&width| width <= narrowest + 1);
    let mean = single().sum::<usize>() as f64 / single().count() as f64;
    let fits = |&width: &usize| (width as f64 / mean - (width as f64 / mean).round()).abs() <= 0.3;
    let is_fraction = common < narrowest && common < 3 && widths.iter().all(fits);
    Unit {
        pixels: if is_fraction { mean } else { common as f64 },
        is_narrowest: is_fraction || common == narrowest,
    }
}

/// The lattice of a maze in which narrow bands of walls and wide bands of cells take turns, if this is one.
/// A band is narrow if it has fewer pixels than `limit`.
fn thin_walls(bands: &[Vec<Range<usize>>; 2], limit: usize) -> Option<Lattice> {
    let is_narrow = |band: &Range<usize>| band.len() < limit;
    // The ends and the smoothed edges of lines cut a wall's band into several.
    let bands = bands.each_ref().map(|bands| {
        let runs = bands.chunk_by(|a, b| is_narrow(a) && is_narrow(b));
        runs.map(|run| run[0].start..run[run.len() - 1].end).collect::<Vec<_>>()
    });
    if !bands.iter().all(|bands| bands.len() % 2 == 1 && bands.len() >= 5) {
        return None;
    }
    // The outer wall may be thicker than the rest, or cut in half by the picture's edge.
    let widths = |first| {
        bands.iter().flat_map(move |bands| bands[first..bands.len() - 1].iter().step_by(2)).map(Range::len)
    };
    let (wall, cell) = (widths(2).max()?, widths(1).min()?);
    // At one pixel a cell, corridors of two cells are common. So a cell must be wider than two walls, or no multiple.
    let is_wide = cell > 2 * wall || (wall > 1 && cell > wall + 1 && cell % wall != 0);
    let slack = cell / 4;
    let is_even =
        widths(2).all(|width| width + slack >= wall) && widths(1).all(|width| width <= cell + slack);
    let is_framed = bands.iter().all(|bands| is_narrow(&bands[0]) && is_narrow(&bands[bands.len() - 1]));
    let middle = |band: &Range<usize>| band.start + band.len() / 2;
    let middles = bands.each_ref().map(|bands| bands.iter().skip(1).step_by(2).map(middle).collect());
    let lines = Some(bands.each_ref().map(|bands| bands.iter().step_by(2).cloned().collect()));
    let mean = |first| widths(first).sum::<usize>() as f64 / widths(first).count() as f64;
    let pitch = mean(1) + mean(2);
    (is_wide && is_even && is_framed).then_some(Lattice { middles, lines, pitch, is_too_fine: false })
}

/// Whether hardly any corridor is under six pixels wide, so that a cell is unlikely to be a pixel or two.
fn is_spacious(pixels: &Pixels, [columns, rows]: &Window, ink: Colour) -> bool {
    let runs = rows
        .clone()
        .flat_map(|y| pixels.row(y)[columns.clone()].chunk_by(|a, b| a.is_like(ink) == b.is_like(ink)));
    let (mut narrow, mut all) = (0, 0);
    for corridor in runs.filter(|run| !run[0].is_like(ink)) {
        (narrow, all) = (narrow + usize::from(corridor.len() < 6), all + 1);
    }
    20 * narrow < all && all > 2 * rows.len()
}

/// The runs of columns in which the walls are the same, and the runs of such rows.
fn bands(pixels: &Pixels, [columns, rows]: &Window, ink: Colour) -> [Vec<Range<usize>>; 2] {
    let (mut begins_across, mut begins_down) = (vec![false; columns.len()], vec![false; rows.len()]);
    let mut above: Vec<bool> = Vec::new();
    for (y, begins) in rows.clone().zip(&mut begins_down) {
        let walls: Vec<bool> =
            pixels.row(y)[columns.clone()].iter().map(|colour| colour.is_like(ink)).collect();
        *begins = walls != above;
        for (pair, begins) in walls.windows(2).zip(&mut begins_across[1..]) {
            *begins |= pair[0] != pair[1];
        }
        above = walls;
    }
    [(begins_across, columns.start), (begins_down, rows.start)].map(|(begins, mut next)| {
        let runs = begins.chunk_by(|_, &begins| !begins);
        runs.map(|run| {
            next += run.len();
            next - run.len()..next
        })
        .collect()
    })
}
