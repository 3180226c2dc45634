//! Pictures in which each cell is a block of one colour, so that every edge lies between two cells.

use super::edges::Edges;
use super::lattice::Lattice;
use super::shades::{HALF, NOISE, Shades, Window};

/// A lattice that fits only roughly is believed if the odds against its doing so by chance are 2 to this power.
const CONVINCING_BITS: f64 = 8.0;
/// With fewer bands than this, an axis says little about the size of its own cells.
const TELLING_BANDS: usize = 5;

pub(super) struct Blocks<'a> {
    shades: Shades<'a>,
    window: &'a Window,
    /// On each axis, where the bands between its edges begin, and where the last ends.
    cuts: [Vec<f64>; 2],
    is_smoothed: bool,
}

/// An axis divided into cells.
struct Division {
    middles: Vec<usize>,
    pitch: f64,
    /// How unlikely the edges are to fit so well by chance; infinite if they fit exactly.
    bits: f64,
}

impl<'a> Blocks<'a> {
    pub fn of(shades: Shades<'a>, edges: &Edges, window: &'a Window) -> Self {
        // Smoothing moves an edge a little from row to row.
        let near = if edges.is_smoothed { 1.25 } else { 0.0 };
        let cuts = [0, 1].map(|axis| {
            let (start, end) = (window[axis].start as f64, window[axis].end as f64);
            let inner = edges.axes[axis].iter().map(|edge| edge.at);
            let inner: Vec<f64> = inner.filter(|&at| at > start + near && at < end - near).collect();
            let cuts = inner.chunk_by(|a, b| b - a <= near).map(|run| run[0].midpoint(run[run.len() - 1]));
            [start].into_iter().chain(cuts).chain([end]).collect()
        });
        Self { shades, window, cuts, is_smoothed: edges.is_smoothed }
    }

    fn widths(&self, axis: usize) -> impl Iterator<Item = f64> + Clone {
        self.cuts[axis].windows(2).map(|band| band[1] - band[0])
    }

    fn is_telling(&self) -> bool {
        self.cuts.iter().all(|cuts| cuts.len() > TELLING_BANDS)
    }

    /// Square cells as wide as the narrowest bands, which is right for nearly every maze.
    pub fn square(&self) -> Option<Lattice> {
        let [across, down] = self.divide([narrowest(self.widths(0).chain(self.widths(1))); 2])?;
        let is_square = (across.pitch - down.pitch).abs() <= across.pitch / 16.0;
        (is_square && across.bits + down.bits >= CONVINCING_BITS).then(|| self.redrawn([across, down]))?
    }

    /// The cells of a picture that was scaled more one way than the other.
    pub fn stretched(&self) -> Option<Lattice> {
        let axes = self.divide([0, 1].map(|axis| narrowest(self.widths(axis))))?;
        let is_convincing = axes.iter().all(|axis| axis.bits >= CONVINCING_BITS / 2.0);
        (is_convincing && self.is_telling()).then(|| self.redrawn(axes))?
    }

    /// The largest cells of which every band is a multiple. Among many bands, though, one would be a single cell.
    pub fn common(&self) -> Option<Lattice> {
        let widths = self.widths(0).chain(self.widths(1));
        let least = widths.clone().fold(f64::MAX, f64::min);
        let divides = |&unit: &f64| widths.clone().all(|width| width % unit == 0.0);
        let unit = (1..=least as usize).rev().map(|unit| unit as f64).find(divides)?;
        let is_too_fine = unit < least && self.is_telling();
        if self.is_smoothed || is_too_fine { None } else { self.redrawn(self.divide([unit; 2])?) }
    }

    /// Cells of one or two pixels, if the edges lie just where scaling by less than two would leave them.
    pub fn under_two_pixels(&self) -> Option<Lattice> {
        let [width, height] = self.window.each_ref().map(ExactSizeIterator::len);
        let has_odd = |axis| self.widths(axis).any(|width| width % 2.0 == 1.0);
        let has_wide = |axis| self.widths(axis).any(|width| width > 1.0);
        if self.is_smoothed || !(0..2).all(|axis| has_odd(axis) && has_wide(axis)) {
            return None;
        }
        // Each size that is tried is another chance of a fit.
        let needed = CONVINCING_BITS + (2.0 * width as f64).log2();
        (width / 2 + 1..width).find_map(|columns| {
            let across = self.scaled(0, columns)?;
            let rows = height * columns / width;
            let down = (rows.max(2) - 1..=rows + 1).find_map(|rows| self.scaled(1, rows))?;
            (across.bits + down.bits >= needed).then(|| self.redrawn([across, down]))?
        })
    }

    /// Whether a lattice may fit only because it is finer than the drawing: unless cells are whole pixels wide, most
    /// bands must be single cells.
    pub fn is_doubtful(&self, lattice: &Lattice) -> bool {
        let (mut single, mut all, mut is_exact) = (0, 0, !self.is_smoothed);
        for (axis, count) in lattice.size().into_iter().enumerate() {
            let pitch = self.window[axis].len() as f64 / count as f64;
            is_exact &= self.widths(axis).all(|width| width % pitch == 0.0);
            single += self.widths(axis).filter(|&width| width < 1.5 * pitch).count();
            all += self.widths(axis).count();
        }
        if is_exact { lattice.pitch < 3.0 && self.is_coarse(lattice.pitch) } else { 5 * single <= 3 * all }
    }

    fn is_coarse(&self, pitch: f64) -> bool {
        (0..2).any(|axis| self.is_mostly_wide(axis, pitch)) || self.is_spacious()
    }

    /// A cell for each pixel, which fits any picture.
    pub fn pixels(&self) -> Lattice {
        Lattice { middles: self.window.clone().map(Vec::from_iter), sides: None, pitch: 1.0 }
    }

    fn divide(&self, units: [f64; 2]) -> Option<[Division; 2]> {
        let [across, down] = [0, 1].map(|axis| {
            let (cuts, counts) =
                (&self.cuts[axis], self.widths(axis).map(|width| (width / units[axis]).round()));
            let pitch = self.window[axis].len() as f64 / counts.clone().sum::<f64>();
            let (mut middles, mut early, mut late) = (Vec::new(), 0.0, 0.0);
            for (band, count) in cuts.windows(2).zip(counts) {
                let step = (band[1] - band[0]) / count;
                middles
                    .extend((0..count as usize).map(|cell| (band[0] + (cell as f64 + 0.5) * step) as usize));
                let miss = band[1] - cuts[0] - middles.len() as f64 * pitch;
                (early, late) = (f64::max(early, -miss), f64::max(late, miss));
            }
            let is_exact = early + late == 0.0 && !self.is_smoothed;
            let each = (pitch / f64::max(early + late, 1.0)).log2();
            let bits = if is_exact { f64::INFINITY } else { each * (cuts.len() - 2) as f64 };
            let fits = pitch >= 2.0 && early + late <= (0.45 * pitch).clamp(1.0, 2.0).max(pitch / 6.0);
            (is_exact || fits).then_some(Division { middles, pitch, bits })
        });
        Some([across?, down?])
    }

    /// An axis as `count` cells that were scaled to its length, rounding down, to the nearest pixel, or up.
    fn scaled(&self, axis: usize, count: usize) -> Option<Division> {
        let (start, length) = (self.window[axis].start, self.window[axis].len());
        let (inner, bands) = (&self.cuts[axis][1..], self.cuts[axis].len() - 1);
        // Places are counted in parts of a pixel, `count` to each, so that a cell begins at a multiple of `length`.
        let fits = |&rounding: &usize| {
            inner.iter().all(|&cut| ((cut as usize - start) * count + rounding) % length <= count)
        };
        let rounding =
            (bands..length).contains(&count).then(|| [count / 2, count, 0].into_iter().find(fits))??;
        let middle = |cell: usize| ((2 * cell + 1) * length + count - 2 * rounding) / (2 * count);
        Some(Division {
            middles: (0..count).map(|cell| start + middle(cell).min(length - 1)).collect(),
            pitch: length as f64 / count as f64,
            bits: (1..bands).map(|edge| ((length - edge) as f64 / (count - edge) as f64).log2()).sum(),
        })
    }

    /// The lattice, if its cells drawn again give the picture. Sharp edges have shown that already, but between the
    /// middles of two smoothed cells there must be only the shades between theirs.
    fn redrawn(&self, [across, down]: [Division; 2]) -> Option<Lattice> {
        let lattice = Lattice { pitch: across.pitch, middles: [across.middles, down.middles], sides: None };
        let agrees = |axis: usize| {
            lattice.middles[1 - axis].iter().all(|&across| {
                let shade = |along| self.shades.on(axis, along, across);
                lattice.middles[axis].windows(2).all(|pair| {
                    let (from, to) = (shade(pair[0]), shade(pair[1]));
                    let between = from.min(to).saturating_sub(NOISE)..=from.max(to).saturating_add(NOISE);
                    (pair[0]..pair[1]).all(|along| between.contains(&shade(along)))
                })
            })
        };
        let is_clear = || agrees(0) && agrees(1) && !lattice.has_smudged_cells(self.shades);
        (!self.is_smoothed || is_clear()).then_some(lattice)
    }

    /// Whether several bands of four cells or more make up most of an axis.
    fn is_mostly_wide(&self, axis: usize, pitch: f64) -> bool {
        let wide = self.widths(axis).filter(|&width| width >= 4.0 * pitch);
        wide.clone().count() >= 4 && 2.0 * wide.sum::<f64>() > self.window[axis].len() as f64
    }

    /// Whether hardly any corridor is under six pixels wide, so that a cell is unlikely to be a pixel or two.
    fn is_spacious(&self) -> bool {
        let [columns, rows] = self.window;
        let (mut narrow, mut all) = (0, 0);
        for y in rows.clone() {
            let walls: Vec<bool> = columns.clone().map(|x| self.shades.at(x, y) >= HALF).collect();
            for corridor in walls.split(|&is_wall| is_wall).filter(|run| !run.is_empty()) {
                (narrow, all) = (narrow + usize::from(corridor.len() < 6), all + 1);
            }
        }
        20 * narrow < all && all > 2 * rows.len()
    }
}

/// The mean of the narrowest widths. Scaling by a fraction leaves some cells a pixel or so wider than others.
fn narrowest(widths: impl Iterator<Item = f64> + Clone) -> f64 {
    let least = widths.clone().fold(f64::MAX, f64::min);
    let single = widths.filter(|&width| width <= 1.5 * least);
    single.clone().sum::<f64>() / single.count() as f64
}
