//! Pictures in which lines of walls and bands of cells take turns, whichever are the wider.

use std::ops::Range;

use super::edges::{Edge, Edges};
use super::lattice::Lattice;
use super::shades::{HALF, NOISE, Shades};

pub(super) struct Lines {
    pub lattice: Lattice,
    /// The usual widths of a line and of a cell, in pixels.
    pub wall: f64,
    pub cell: f64,
    /// The pixel in the middle of each line and of each cell between them, across and down.
    pub bands: [Vec<usize>; 2],
}

impl Lines {
    /// The maze, if every edge lies on evenly spaced lines, each side is clearly open or closed, and a wall is around it.
    pub fn of(shades: Shades, edges: &Edges) -> Option<Self> {
        let [across, down] = [0, 1].map(|axis| Axis::of(&edges.with_borders(axis, shades)));
        let axes = [across?, down?];
        let middles = axes.each_ref().map(Axis::middles);
        let [upright, level] = [0, 1].map(|axis| axes[axis].sides(shades, edges.is_smoothed, axis, &middles));
        let (wall, cell) = (axes[0].wall.midpoint(axes[1].wall), axes[0].cell.midpoint(axes[1].cell));
        let lattice =
            Lattice { middles, sides: Some([upright?, level?]), pitch: axes[0].wall + axes[0].cell };
        let is_clear = !edges.is_smoothed || (wall + cell >= 3.0 && !lattice.has_smudged_cells(shades));
        is_clear.then(|| Self { lattice, wall, cell, bands: axes.each_ref().map(Axis::bands) })
    }

    /// Whether there are walls inside the outer one, and not only posts.
    pub fn has_inner_walls(&self) -> bool {
        let mut inner = self.lattice.sides.iter().flatten().flat_map(|lines| &lines[1..lines.len() - 1]);
        inner.any(|line| line.contains(&true))
    }
}

struct Axis {
    /// From the first edge of each line to its last.
    lines: Vec<Range<f64>>,
    wall: f64,
    cell: f64,
}

impl Axis {
    fn of(edges: &[Edge]) -> Option<Self> {
        let gap = |a: &Edge, b: &Edge| b.at - a.at;
        let floors =
            || edges.windows(2).filter(|it| !it[0].begins && it[1].begins).map(|it| gap(&it[0], &it[1]));
        // The caps and the smoothing of lines leave small gaps within them.
        let widest = floors().fold(0.0, f64::max);
        // Where a line shows no edge, or only one, cells look wider and lines narrower than they are.
        let cell = usual(floors().filter(|&floor| floor >= (widest / 3.5).min(2.0)), 1)?;
        // Rounding to pixels takes up to one from a cell, however small it is.
        let narrowest = f64::min(0.6 * cell, cell - 1.0);
        let drawn = edges.chunk_by(|a, b| (a.begins && !b.begins) || gap(a, b) < narrowest);
        let drawn: Vec<Range<f64>> = drawn.map(|line| line[0].at..line[line.len() - 1].at).collect();
        let wall = usual(drawn.get(1..drawn.len() - 1)?.iter().map(width), 3).filter(|&wall| wall >= 0.9)?;
        let mut lines = vec![drawn[0].clone()];
        for pair in drawn.windows(2) {
            // A line along which no wall begins or ends has left no edge.
            let span = pair[1].start - pair[0].end + wall;
            let cells = (span / (wall + cell)).round();
            let ends = (1..cells as usize).map(|line| pair[0].end + line as f64 * span / cells);
            lines.extend(ends.map(|end| end - wall..end).chain([pair[1].clone()]));
        }
        let is_shown = cell > 2.0 * wall || 3 * drawn.len() >= 2 * lines.len();
        // A thick line that was only inferred may reach past the next, and so out of the picture.
        let is_in_order = lines.is_sorted_by(|a, b| a.end <= b.end);
        Some(Self { lines, wall, cell }).filter(|axis| is_shown && is_in_order && axis.is_even())
    }

    fn cells(&self) -> impl Iterator<Item = Range<f64>> {
        self.lines.windows(2).map(|pair| pair[0].end..pair[1].start)
    }

    /// The outer wall may be thicker, or cut by the picture's border.
    fn is_even(&self) -> bool {
        let [first, inner @ .., last] = &self.lines[..] else { return false };
        let pitch = (last.start - first.end + self.wall) / (inner.len() + 1) as f64;
        let slack = (pitch / 8.0).max(1.25);
        let is_in_place = |(line, count): (&Range<f64>, u32)| {
            let end = first.end + f64::from(count) * pitch;
            let beyond = [end - self.wall - line.start, line.end - end];
            // A thin line may be drawn without caps, and any line may show only one of its edges.
            let is_whole = |beyond: f64| self.cell > 2.0 * self.wall || beyond >= -slack;
            let is_one_edge = width(line) <= 1.0 && beyond.into_iter().any(is_whole);
            beyond.iter().all(|&beyond| beyond <= slack && (is_one_edge || is_whole(beyond)))
        };
        inner.iter().zip(1..).all(is_in_place)
            && [first, last].iter().all(|line| width(line) <= self.wall + (0.6 * self.cell).max(1.0))
    }

    fn middles(&self) -> Vec<usize> {
        self.cells().map(|cell| middle(&cell)).collect()
    }

    fn bands(&self) -> Vec<usize> {
        let rest = self.cells().zip(&self.lines[1..]).flat_map(|(cell, line)| [middle(&cell), middle(line)]);
        [middle(&self.lines[0])].into_iter().chain(rest).collect()
    }

    /// For each line, whether it is closed beside each cell.
    fn sides(
        &self,
        shades: Shades,
        is_smoothed: bool,
        axis: usize,
        middles: &[Vec<usize>; 2],
    ) -> Option<Vec<Vec<bool>>> {
        let last = self.lines.len() - 1;
        // Scaling down can lose a narrow line altogether, but it leaves the others uneven.
        let is_exact = self.cells().all(|cell| width(&cell) == self.cell)
            && self.lines[1..last].iter().all(|line| width(line) == self.wall);
        let sides = self.lines.iter().enumerate().map(|(index, line)| {
            let cells = &middles[axis][index.saturating_sub(1)..last.min(index + 1)];
            let pixels = line.start as usize..line.end.ceil() as usize;
            let contrasts = middles[1 - axis].iter().map(|&across| {
                let shade = |along| shades.on(axis, along, across);
                let floor = cells.iter().copied().map(shade).max().filter(|&floor| floor < HALF)?;
                Some(pixels.clone().map(shade).max().unwrap_or(0).saturating_sub(floor))
            });
            let sides = closed_sides(&contrasts.collect::<Vec<_>>())?;
            let gaps = sides.iter().filter(|&&is_closed| !is_closed).count();
            let is_likely = if index == 0 || index == last {
                gaps <= (sides.len() / 4).max(2).min(sides.len() / 2)
            } else {
                gaps < sides.len() || is_exact || self.wall >= if is_smoothed { 2.5 } else { 1.2 }
            };
            is_likely.then_some(sides)
        });
        sides.collect()
    }
}

/// Judges each side of a line by how much darker it is than its cells, or by `None` if one of them is blocked. A line
/// under a pixel wide is faint, but equally so all along. Gives `None` if a side is neither open nor closed.
fn closed_sides(contrasts: &[Option<u8>]) -> Option<Vec<bool>> {
    let darkest = contrasts.iter().flatten().copied().max().unwrap_or(0);
    let judge = |contrast: &Option<u8>| match *contrast {
        Some(contrast) if contrast <= (darkest / 4).max(NOISE / 4) => Some(false),
        Some(contrast) if contrast < (darkest / 2).max(NOISE) => None,
        _ => Some(true),
    };
    contrasts.iter().map(judge).collect()
}

/// The mean of the widths near a quartile, which rounding to pixels has not biased.
fn usual(widths: impl Iterator<Item = f64>, quartile: usize) -> Option<f64> {
    let mut widths: Vec<f64> = widths.collect();
    widths.sort_by(f64::total_cmp);
    let typical = *widths.get(quartile * widths.len() / 4)?;
    widths.retain(|width| (width - typical).abs() <= 1.0);
    Some(widths.iter().sum::<f64>() / widths.len() as f64)
}

fn width(band: &Range<f64>) -> f64 {
    band.end - band.start
}

/// The pixel that holds a band's middle, or the one before it if the middle lies between two.
fn middle(band: &Range<f64>) -> usize {
    (band.start.midpoint(band.end) - 0.01) as usize
}

#[test]
fn no_line_is_inferred_beyond_the_last_edge() {
    let lines = |last: f64| {
        let edges =
            [0.0, 1.0, 11.0, 111.0, last - 1.0, last].into_iter().zip([true, false].into_iter().cycle());
        Axis::of(&Vec::from_iter(edges.map(|(at, begins)| Edge { at, begins }))).map(|axis| axis.lines.len())
    };
    assert_eq!([lines(232.0), lines(207.0)], [Some(4), None]);
}
